//! Fits a plane to nearby values, so that a page's bend can be carried on to its edge.

use super::Point;

/// Holds the slope back, so that one stray neighbour is not extrapolated.
const SLOPE_DAMPING: f32 = 0.3;
/// With no neighbours, the value is zero.
const PRIOR_WEIGHT: f32 = 0.01;

/// Weighted sums for least squares.
#[derive(Default)]
pub struct Trend {
    weight: f32,
    place: Point,
    value: Point,
    /// Of x², xy and y².
    spread: [f32; 3],
    /// Of the value times x, and times y.
    moments: [Point; 2],
}

impl Trend {
    pub fn add(&mut self, place: Point, value: Point, weight: f32) {
        let (Point { x, y }, [xx, xy, yy]) = (place * weight, self.spread);
        self.weight += weight;
        self.place = self.place + place * weight;
        self.value = self.value + value * weight;
        self.spread = [xx + x * place.x, xy + x * place.y, yy + y * place.y];
        self.moments = [self.moments[0] + value * x, self.moments[1] + value * y];
    }

    pub fn at_origin(&self) -> Point {
        let share = (self.weight + PRIOR_WEIGHT).recip();
        let (centre, mean) = (self.place * share, self.value * share);
        let xx = self.spread[0] - self.place.x * centre.x + SLOPE_DAMPING;
        let xy = self.spread[1] - self.place.x * centre.y;
        let yy = self.spread[2] - self.place.y * centre.y + SLOPE_DAMPING;
        let (by_x, by_y) =
            (self.moments[0] - mean * self.place.x, self.moments[1] - mean * self.place.y);
        let (slope_x, slope_y) = (by_x * yy - by_y * xy, by_y * xx - by_x * xy);
        mean - (slope_x * centre.x + slope_y * centre.y) * (xx * yy - xy * xy).recip()
    }
}

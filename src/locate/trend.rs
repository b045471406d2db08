//! Fits a plane to nearby values, so that a page's bend can be carried on to its edge.

use super::Point;

/// With no neighbours, the value is zero.
const PRIOR_WEIGHT: f32 = 0.01;

/// Weighted sums for least squares.
#[derive(Default)]
pub struct Trend {
    /// Holds the slope back, so that one stray neighbour is not extrapolated.
    slope_damping: f32,
    weight: f32,
    place: Point,
    value: Point,
    /// Of x², xy and y².
    spread: [f32; 3],
    /// Of the value times x, and times y.
    moments: [Point; 2],
}

impl Trend {
    pub fn new(slope_damping: f32) -> Self {
        Self { slope_damping, ..Self::default() }
    }

    pub fn add(&mut self, place: Point, value: Point, weight: f32) {
        let (Point { x, y }, [xx, xy, yy]) = (place * weight, self.spread);
        self.weight += weight;
        self.place = self.place + place * weight;
        self.value = self.value + value * weight;
        self.spread = [xx + x * place.x, xy + x * place.y, yy + y * place.y];
        self.moments = [self.moments[0] + value * x, self.moments[1] + value * y];
    }

    /// The value at the origin, and the slopes along x and y.
    pub fn plane(&self) -> (Point, [Point; 2]) {
        let share = (self.weight + PRIOR_WEIGHT).recip();
        let (centre, mean) = (self.place * share, self.value * share);
        let xx = self.spread[0] - self.place.x * centre.x + self.slope_damping;
        let xy = self.spread[1] - self.place.x * centre.y;
        let yy = self.spread[2] - self.place.y * centre.y + self.slope_damping;
        let (by_x, by_y) =
            (self.moments[0] - mean * self.place.x, self.moments[1] - mean * self.place.y);
        let (slope_x, slope_y) = (by_x * yy - by_y * xy, by_y * xx - by_x * xy);
        let slopes = [slope_x, slope_y].map(|slope| slope * (xx * yy - xy * xy).recip());
        (mean - slopes[0] * centre.x - slopes[1] * centre.y, slopes)
    }
}

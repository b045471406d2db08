//! Works out how far a page bends at a crossing from how far it does at those around.

use super::Point;
use super::trend::Trend;

/// Neighbours count up to this many cells away.
pub const REACH: i32 = 2;
const SIDE: usize = 2 * REACH as usize + 1;
/// The say of a neighbour at which a line did not show.
const UNSEEN_TRUST: f32 = 0.2;
/// On a wavy page, the say of the trend against that of the nearest rectangle.
const TREND_WEIGHT: f32 = 0.3;
/// The say of a crossing in the direction of its own lines.
const OWN_WEIGHT: f32 = 2.0;

/// What a page is taken to be like. Following waves also means following pen strokes where the
/// lines are faint, so neither suits every picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Paper {
    NearlyFlat,
    Wavy,
}

pub struct Bend {
    paper: Paper,
    trend: Trend,
    seen: [[Option<Point>; SIDE]; SIDE],
}

impl Bend {
    pub fn new(paper: Paper) -> Self {
        let slope_damping = if paper == Paper::Wavy { 0.05 } else { 0.3 };
        Self { paper, trend: Trend::new(slope_damping), seen: Default::default() }
    }

    /// Takes in the neighbour at this offset in cells, if it is within reach.
    pub fn add(&mut self, (x, y): (i32, i32), bend: Point, is_seen: bool) {
        if (1..=REACH).contains(&x.abs().max(y.abs())) {
            let offset = Point::new(x as f32, y as f32);
            let trust = if is_seen { 1.0 } else { UNSEEN_TRUST };
            self.trend.add(offset, bend, trust / offset.squared().powi(2));
            self.seen[(y + REACH) as usize][(x + REACH) as usize] = is_seen.then_some(bend);
        }
    }

    pub fn at_middle(&self) -> Point {
        let (by_trend, _) = self.trend.plane();
        if self.paper == Paper::NearlyFlat {
            return by_trend;
        }
        // Paper bends one way at a time, so three corners of a rectangle give the fourth.
        let (middle, mut sum, mut total) = (REACH as usize, by_trend * TREND_WEIGHT, TREND_WEIGHT);
        for (x, y) in (0..SIDE).flat_map(|x| (0..SIDE).map(move |y| (x, y))) {
            let corners = [self.seen[middle][x], self.seen[y][middle], self.seen[y][x]];
            if let [Some(in_row), Some(in_column), Some(opposite)] = corners {
                let weight = ((x.abs_diff(middle) * y.abs_diff(middle)) as f32).recip();
                sum = sum + (in_row + in_column - opposite) * weight;
                total += weight;
            }
        }
        sum * total.recip()
    }

    /// The change per cell across and down, given the bend at the middle.
    pub fn slopes(mut self, at_middle: Point) -> [Point; 2] {
        self.trend.add(Point::default(), at_middle, OWN_WEIGHT);
        self.trend.plane().1
    }
}

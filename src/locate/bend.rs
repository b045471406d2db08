//! Works out how far a page bends at a crossing from how far it does at those around.

use itertools::iproduct;
use nalgebra::{Matrix3, Matrix3x2, RowVector2, Vector3};

use super::Point;
use super::index::{Index, position};

/// Neighbours count up to this many cells away.
const REACH: i32 = 2;
const SIDE: usize = 2 * REACH as usize + 1;
/// The weight of a neighbour at which a line did not show.
const UNSEEN_WEIGHT: f32 = 0.2;
/// The weight of the guess that there is no bend, which decides when there are no neighbours.
const PRIOR_WEIGHT: f32 = 0.01;
/// On a wavy page, the weight of the linear fit against that of the nearest rectangle.
const LINEAR_WEIGHT: f32 = 0.3;
/// The weight of a crossing in the direction of its own lines.
const OWN_WEIGHT: f32 = 2.0;

/// What a page is taken to be like. Following waves also means following pen strokes where the
/// lines are faint, so neither suits every picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Surface {
    NearlyFlat,
    Wavy,
}

impl Surface {
    /// Holds a slope back, so that one outlier is not extrapolated.
    fn slope_damping(self) -> f32 {
        match self {
            Self::NearlyFlat => 0.3,
            Self::Wavy => 0.05,
        }
    }
}

/// The bends around a crossing.
pub struct Bend {
    surface: Surface,
    /// The normal equations of a weighted linear fit.
    normal: Matrix3<f32>,
    target: Matrix3x2<f32>,
    seen: [[Option<Point>; SIDE]; SIDE],
}

impl Bend {
    /// `neighbour` gives the bend at an offset in cells, and whether both lines showed there.
    pub fn around(surface: Surface, neighbour: impl Fn(Index) -> Option<(Point, bool)>) -> Self {
        let damping = surface.slope_damping();
        let normal = Matrix3::from_diagonal(&Vector3::new(PRIOR_WEIGHT, damping, damping));
        let mut this =
            Self { surface, normal, target: Matrix3x2::zeros(), seen: Default::default() };
        for y in -REACH..=REACH {
            for x in (-REACH..=REACH).filter(|&x| (x, y) != (0, 0)) {
                let Some((bend, is_seen)) = neighbour((x, y)) else { continue };
                let (offset, weight) =
                    (position((x, y)), if is_seen { 1.0 } else { UNSEEN_WEIGHT });
                this.add(offset, bend, weight / offset.squared().powi(2));
                this.seen[(y + REACH) as usize][(x + REACH) as usize] = is_seen.then_some(bend);
            }
        }
        this
    }

    #[inline]
    fn add(&mut self, offset: Point, bend: Point, weight: f32) {
        let terms = Vector3::new(1.0, offset.x, offset.y);
        let weighted = terms * weight;
        self.normal += weighted * terms.transpose();
        self.target += weighted * RowVector2::new(bend.x, bend.y);
    }

    /// The bend at the middle, and its change per cell across and down.
    fn linear_fit(&self) -> [Point; 3] {
        let fit = self.normal.try_inverse().unwrap_or_default() * self.target;
        [0, 1, 2].map(|term| Point::new(fit[(term, 0)], fit[(term, 1)]))
    }

    pub fn at_middle(&self) -> Point {
        let [linear, ..] = self.linear_fit();
        if self.surface == Surface::NearlyFlat {
            return linear;
        }
        // Paper bends one way at a time, so three corners of a rectangle give the fourth.
        let (middle, mut sum, mut total) = (REACH as usize, linear * LINEAR_WEIGHT, LINEAR_WEIGHT);
        for (x, y) in iproduct!(0..SIDE, 0..SIDE) {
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
        self.add(Point::default(), at_middle, OWN_WEIGHT);
        let [_, across, down] = self.linear_fit();
        [across, down]
    }
}

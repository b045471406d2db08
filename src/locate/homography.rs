//! A least-squares perspective map. imageproc's takes exactly four points, and a mesh has more.

use nalgebra::{SMatrix, SVector};

use super::Point;

/// Holds perspective near zero until enough crossings demand it: one cell's corners are too
/// noisy to extrapolate from.
const PERSPECTIVE_DAMPING: f64 = 1.0;
/// Stops short of the horizon, beyond which points would flip.
const MIN_DEPTH: f32 = 0.2;

#[derive(Clone, Copy)]
pub struct Homography {
    terms: [f32; 8],
    from_centre: Point,
    to_centre: Point,
    scale: f32,
}

impl Homography {
    /// Fits pairs of (position in cells, position in pixels). `None` if they are degenerate.
    pub fn fit(pairs: &[(Point, Point)]) -> Option<Self> {
        let share = 1.0 / pairs.len() as f32;
        let mean = |pick: fn(&(Point, Point)) -> Point| {
            pairs.iter().fold(Point::default(), |sum, pair| sum + pick(pair) * share)
        };
        let (from_centre, to_centre) = (mean(|pair| pair.0), mean(|pair| pair.1));
        let scale = pairs.iter().map(|pair| (pair.1 - to_centre).length()).sum::<f32>()
            / pairs.iter().map(|pair| (pair.0 - from_centre).length()).sum::<f32>();

        // The normal equations of the direct linear transform.
        let (mut normal, mut target) = (SMatrix::<f64, 8, 8>::zeros(), SVector::<f64, 8>::zeros());
        for &(from, to) in pairs {
            let (from, to) = (from - from_centre, (to - to_centre) * scale.recip());
            let [u, v, x, y] = [from.x, from.y, to.x, to.y].map(f64::from);
            let for_x = SVector::from([u, v, 1.0, 0.0, 0.0, 0.0, -u * x, -v * x]);
            let for_y = SVector::from([0.0, 0.0, 0.0, u, v, 1.0, -u * y, -v * y]);
            normal += for_x * for_x.transpose() + for_y * for_y.transpose();
            target += for_x * x + for_y * y;
        }
        normal[(6, 6)] += PERSPECTIVE_DAMPING;
        normal[(7, 7)] += PERSPECTIVE_DAMPING;
        let terms = normal.cholesky()?.solve(&target).cast::<f32>().into();
        Some(Self { terms, from_centre, to_centre, scale })
    }

    pub fn apply(&self, from: Point) -> Point {
        let (Point { x: u, y: v }, h) = (from - self.from_centre, &self.terms);
        let depth = (h[6] * u + h[7] * v + 1.0).max(MIN_DEPTH);
        let flat = Point::new(h[0] * u + h[1] * v + h[2], h[3] * u + h[4] * v + h[5]);
        self.to_centre + flat * (self.scale / depth)
    }

    /// One cell's step across and one down, at a position.
    pub fn axes(&self, at: Point) -> [Point; 2] {
        [Point::new(0.5, 0.0), Point::new(0.0, 0.5)]
            .map(|half| self.apply(at + half) - self.apply(at - half))
    }
}

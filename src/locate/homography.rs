//! A least-squares perspective map. imageproc's takes exactly four points, and a mesh has more.

use super::Point;

/// Holds perspective near zero until enough crossings demand it: one cell's corners are too
/// noisy to extrapolate from.
const PERSPECTIVE_DAMPING: f64 = 1.0;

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

        let mut normal = [[0.0_f64; 9]; 8];
        for &(from, to) in pairs {
            let (from, to) = (from - from_centre, (to - to_centre) * scale.recip());
            let [u, v, x, y] = [from.x, from.y, to.x, to.y].map(f64::from);
            let equations = [
                ([u, v, 1.0, 0.0, 0.0, 0.0, -u * x, -v * x, x], [0, 1, 2, 6, 7]),
                ([0.0, 0.0, 0.0, u, v, 1.0, -u * y, -v * y, y], [3, 4, 5, 6, 7]),
            ];
            for (equation, used) in equations {
                for row in used {
                    for (sum, term) in normal[row].iter_mut().zip(equation) {
                        *sum += equation[row] * term;
                    }
                }
            }
        }
        normal[6][6] += PERSPECTIVE_DAMPING;
        normal[7][7] += PERSPECTIVE_DAMPING;
        Some(Self { terms: eliminate(normal)?, from_centre, to_centre, scale })
    }

    pub fn apply(&self, from: Point) -> Point {
        let (Point { x: u, y: v }, h) = (from - self.from_centre, &self.terms);
        // Stop short of the horizon, beyond which points would flip.
        let depth = (h[6] * u + h[7] * v + 1.0).max(0.2);
        let flat = Point::new(h[0] * u + h[1] * v + h[2], h[3] * u + h[4] * v + h[5]);
        self.to_centre + flat * (self.scale / depth)
    }

    /// One cell's step across and one down, at a position.
    pub fn axes(&self, at: Point) -> [Point; 2] {
        [Point::new(0.5, 0.0), Point::new(0.0, 0.5)]
            .map(|half| self.apply(at + half) - self.apply(at - half))
    }
}

/// Solves normal equations. They are positive definite, so no pivoting is needed.
fn eliminate(mut rows: [[f64; 9]; 8]) -> Option<[f32; 8]> {
    for pivot in 0..8 {
        let lead = Some(rows[pivot][pivot]).filter(|&lead| lead > 1e-6)?;
        let unit = rows[pivot].map(|term| term / lead);
        for row in &mut rows {
            let factor = row[pivot];
            row.iter_mut().zip(unit).for_each(|(term, unit)| *term -= factor * unit);
        }
        rows[pivot] = unit;
    }
    Some(rows.map(|row| row[8] as f32))
}

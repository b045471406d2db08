use std::ops::{Add, Mul, Sub};

/// A position or a step, in pixels. Pixel (0, 0) covers 0 to 1 on each axis.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub fn length(self) -> f32 {
        self.squared().sqrt()
    }

    /// The square of the length.
    pub fn squared(self) -> f32 {
        self.x * self.x + self.y * self.y
    }

    /// Positive if `other` points clockwise of this, as seen on screen.
    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    pub fn towards(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }

    /// Whether this lies in a convex quadrilateral, whichever way round its corners run.
    pub fn is_inside(self, quad: &[Self; 4]) -> bool {
        let sides = [0, 1, 2, 3].map(|i| (quad[(i + 1) % 4] - quad[i]).cross(self - quad[i]));
        sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0)
    }
}

/// Whether a quadrilateral turns the same way at every corner.
pub fn is_convex(quad: &[Point; 4]) -> bool {
    let side = |i: usize| quad[(i + 1) % 4] - quad[i % 4];
    let turns = [0, 1, 2, 3].map(|i| side(i).cross(side(i + 1)));
    turns.iter().all(|&turn| turn > 0.0) || turns.iter().all(|&turn| turn < 0.0)
}

/// The side of the square that has a quadrilateral's area.
pub fn side_of(quad: &[Point; 4]) -> f32 {
    ((quad[2] - quad[0]).cross(quad[3] - quad[1]).abs() / 2.0).sqrt()
}

impl From<(f32, f32)> for Point {
    fn from((x, y): (f32, f32)) -> Self {
        Self::new(x, y)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

//! The sizes that grids come in, in cells along a side.

/// Nearly every grid has this size, so it alone is taken on less than plain evidence.
pub const CLASSIC: i32 = 9;
pub const LARGEST: i32 = 16;

/// The sizes that a mesh may be found to have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sought {
    Any,
    Only(i32),
}

impl Sought {
    /// The size that is taken even where lines are covered, cut off or run on.
    pub fn usual(self) -> i32 {
        match self {
            Self::Any => CLASSIC,
            Self::Only(size) => size,
        }
    }

    /// The largest first, since any part of a grid looks like a smaller one.
    pub fn sizes(self) -> impl Iterator<Item = i32> {
        let sizes = [LARGEST, 12, CLASSIC, 8, 6, 4].into_iter();
        sizes.filter(move |&size| self == Self::Any || self == Self::Only(size))
    }
}

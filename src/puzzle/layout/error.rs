use crate::puzzle::{Cell, Size};

/// Parts that cannot be put together as a [`Layout`](super::Layout).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum LayoutError {
    #[error("the regions name {0} cells, and a grid has 16, 36, 64, 81, 144 or 256")]
    RegionCells(usize),
    #[error("there are {found} regions, and a {size} grid has {}", size.side())]
    RegionCount { found: usize, size: Size },
    #[error("the regions are those of a {found} grid, not a {size} one")]
    RegionSize { found: Size, size: Size },
    #[error("the digits are those of a {found} grid, not a {size} one")]
    GridSize { found: Size, size: Size },
    #[error("a {0} grid needs {side} different letters or numerals as its symbols", side = .0.side())]
    Symbols(Size),
    #[error("a {size} grid has no cell {cell}")]
    Outside { cell: Cell, size: Size },
    #[error("a {size} grid has no digit {value}")]
    Digit { value: u8, size: Size },
    #[error("a cage has no cells")]
    EmptyCage,
    #[error("{0} stands in the cages twice")]
    CagedTwice(Cell),
    #[error("{0} is in no cage")]
    Uncaged(Cell),
    #[error("only a 9×9 grid has windoku windows")]
    Windoku,
    #[error("a samurai is five 9×9 grids with boxes")]
    Samurai,
    #[error("grid {grid} of the samurai and the centre have different givens at its {cell}")]
    SharedCell { grid: usize, cell: Cell },
    #[error("the rules say {0}, but its {1} are missing")]
    Missing(super::Rule, &'static str),
}

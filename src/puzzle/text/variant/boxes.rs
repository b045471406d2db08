//! Tells which way up the boxes of a plain grid lie.

use itertools::Itertools;

use crate::puzzle::text::{Puzzle, Result, Span};
use crate::puzzle::{Layout, Regions};

/// A puzzle's layout with each kind of box, the wide one first.
pub fn either_way(puzzle: &Puzzle) -> impl Iterator<Item = Layout> {
    let boxes = Regions::boxes_either_way(puzzle.givens.size());
    boxes.filter_map(|boxes| puzzle.layout().clone().with_regions(boxes).ok())
}

/// By the bars, rules and spaces between the cells. Without any, they are wide.
pub fn told(puzzle: Puzzle, cells: &[Span<'_>]) -> Result<Puzzle> {
    let (size, side) = (puzzle.givens.size(), puzzle.givens.size().side());
    let widths = cells.chunks(side).filter_map(|row| period(row.windows(2).map(gap)));
    let commonest = widths.sorted().dedup_with_count().max();
    let width = commonest.filter(|&(rows, _)| rows > side / 2).map(|(_, width)| width);
    let lines = cells.chunks(side).map(|row| row[0].source.line);
    let height = period(lines.tuple_windows().map(|(above, below)| below - above));
    let is_marked = |layout: &Layout| {
        let own = size.cells().take(side).filter(|&cell| layout.regions().of(cell) == 0).count();
        width.is_none_or(|width| width == own) && height.is_none_or(|height| height * own == side)
    };
    let marked = either_way(&puzzle).filter(is_marked).collect_vec();
    let conflict = |layout: &Layout| layout.conflicts(&puzzle.givens).into_iter().next();
    match &marked[..] {
        [] => Err(cells[0].error(format!("the separators do not mark the boxes of a {size} grid"))),
        [wide, tall] if let (Some(conflict), None) = (conflict(wide), conflict(tall)) => {
            Err(cells[0].error(format!(
                "this {size} grid has {}, unless its boxes are higher than they are wide; mark \
                 them with | or give its \"regions\"",
                conflict.describe(wide.symbols())
            )))
        }
        [layout, ..] => Ok(puzzle.laid_out(layout.clone(), Vec::new())),
    }
}

/// How strongly two cells of a row are set apart: the bars between them, then how far apart they
/// end, since numbers are aligned to the right. Cells of a JSON array have nothing between them.
fn gap(pair: &[Span<'_>]) -> Option<(usize, usize)> {
    let [start, end] = [pair[0], pair[1]].map(|cell| cell.offset() + cell.text.len());
    let between =
        std::ptr::eq(pair[0].source, pair[1].source).then(|| &pair[0].source.text[start..end])?;
    // Fields are as wide as what they hold.
    let width = if between.contains([',', ';', '\t']) { 0 } else { between.chars().count() };
    Some((between.matches('|').count(), width))
}

/// The number of cells or rows after which the gap is always wider than elsewhere, if there is one.
fn period<T: Ord>(gaps: impl Iterator<Item = T>) -> Option<usize> {
    let gaps = gaps.zip(1..).collect_vec();
    (2..=gaps.len().div_ceil(2)).find(|period| {
        let of = |is_wide| gaps.iter().filter(move |gap| (gap.1 % period == 0) == is_wide);
        of(true).map(|gap| &gap.0).min() > of(false).map(|gap| &gap.0).max()
    })
}

//! What a player must put right before going on: wrong entries, lost marks and stale ones.

use super::logic::words::a;
use super::logic::{Candidates, Cells, Deduction, Geometry, Notes, Width};
use super::{Step, Technique};
use crate::puzzle::{Cell, Digit, Grid, Unit};

pub fn wrong_entry<W: Width>(
    geometry: &Geometry<W>,
    filled: &Grid,
    cell: Cell,
    wrong: Digit,
) -> Step {
    let cells =
        Vec::from_iter(geometry.peers(cell).iter().filter(|&peer| filled[peer] == Some(wrong)));
    let wrong = geometry.symbol(wrong);
    let because = if cells.is_empty() {
        format!("The {wrong} in {cell} is wrong: the puzzle cannot be finished with it.")
    } else {
        format!("The {wrong} in {cell} is wrong: it clashes with {}.", Cell::list(&cells))
    };
    Step { cell: Some(cell), ..Step::new(Technique::Mistake, because, cells) }
}

pub fn lost_mark<W: Width>(geometry: &Geometry<W>, cell: Cell, digit: Digit) -> Step {
    let because = format!(
        "The pencil marks of {cell} lack {}, and the puzzle cannot be finished without it. Put it \
         back.",
        a(geometry.symbol(digit))
    );
    let step = Step::new(Technique::LostMark, because, Vec::new());
    Step { cell: Some(cell), digit: Some(digit), ..step }
}

/// All the `marks` that a filled cell rules out, and where the first is.
pub fn stale_marks<W: Width>(notes: &Notes<W>, marks: Candidates<W>) -> Option<(Step, Unit)> {
    let eliminations = marks - notes.open();
    let unit = notes.geometry.region_of(eliminations.cells().first()?);
    let blockers: Cells<W> =
        eliminations.iter().filter_map(|mark| notes.blocker(mark.cell, mark.digit)).collect();
    let found = Deduction {
        technique: Technique::Tidy,
        unit,
        reason: "Some pencil marks clash with digits that are already placed".into(),
        basis: Candidates::EMPTY,
        links: Vec::new(),
        eliminations,
    };
    Some((Step { cells: blockers.iter().collect(), ..found.into_step(notes) }, unit))
}

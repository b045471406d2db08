//! Which digit of a broken text grid was most likely misread.

use serde::Serialize;

use crate::puzzle::{Cell, Digit, Grid, MIN_CLUES};
use crate::solve::{Solutions, solve, yields_to_propagation};

const MAX_SUSPECTS: usize = 10;
/// Grids solved in the search for pairs of edits. A count, so that speed does not alter results.
const PAIR_BUDGET: usize = 20_000;

/// Digits that OCR takes for each other, and how readily. Any other pair weighs 1.
const LOOKALIKES: [(u8, u8, f32); 15] = [
    (1, 7, 12.0),
    (3, 8, 12.0),
    (5, 6, 12.0),
    (6, 8, 12.0),
    (8, 9, 10.0),
    (4, 9, 8.0),
    (2, 7, 8.0),
    (3, 5, 6.0),
    (5, 8, 6.0),
    (3, 9, 6.0),
    (1, 4, 6.0),
    (5, 9, 4.0),
    (7, 9, 3.0),
    (2, 3, 3.0),
    (2, 8, 2.0),
];
/// The weight of a digit read in an empty cell. Grid lines are mostly taken for a 1.
const INVENTED: f32 = 1.0;
const INVENTED_ONE: f32 = 5.0;
/// A dropped clue is the commonest fault, and says nothing of which digit it was.
const DROPPED: f32 = 12.0;
/// Most published puzzles need no guessing, and a chance repair often does.
const SIMPLE_BONUS: f32 = 4.0;
/// Most published puzzles are symmetric, and a chance repair seldom is.
const SYMMETRY_BONUS: f32 = 30.0;

/// A change to one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Edit {
    /// Where.
    pub cell: Cell,
    /// What the text has.
    pub seen: Option<Digit>,
    /// What it probably should have.
    pub likely: Option<Digit>,
}

/// One or two edits that leave a grid with exactly one solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Suspect {
    /// The edit.
    #[serde(flatten)]
    pub edit: Edit,
    /// A second edit that must be made with it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub with: Option<Edit>,
}

/// The likeliest repairs of a grid that lacks a unique solution, best first, one for each cell.
/// Pairs of edits are tried only if no single one works.
pub fn suspects(grid: &Grid) -> Vec<Suspect> {
    let has_several = match solve(grid) {
        Solutions::One(_) => return Vec::new(),
        _ if grid.count() + 1 < MIN_CLUES => return Vec::new(),
        solutions => solutions != Solutions::None,
    };
    // Only a clue whose removal lets the grid be completed can be the one wrong clue.
    let may_be_wrong =
        |&cell: &Cell| has_several || grid[cell].is_some() && is_solvable(&grid.with(cell, None));
    let singles = Cell::all().filter(may_be_wrong).flat_map(|cell| edits(grid, cell));
    let mut ranked: Vec<_> =
        singles.filter_map(|edit| weigh(grid, Suspect { edit, with: None })).collect();
    if ranked.is_empty() && !has_several {
        ranked = pairs(grid).take(PAIR_BUDGET).filter_map(|suspect| weigh(grid, suspect)).collect();
    }
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut best: Vec<Suspect> = Vec::new();
    for (_, suspect) in ranked {
        let cells = |s: &Suspect| (s.edit.cell, s.with.map(|edit| edit.cell));
        if best.len() < MAX_SUSPECTS && best.iter().all(|other| cells(other) != cells(&suspect)) {
            best.push(suspect);
        }
    }
    best
}

fn is_solvable(grid: &Grid) -> bool {
    solve(grid) != Solutions::None
}

fn edits(grid: &Grid, cell: Cell) -> impl Iterator<Item = Edit> + use<> {
    let seen = grid[cell];
    (0..=9).map(Digit::new).filter(move |&likely| likely != seen).map(move |likely| Edit {
        cell,
        seen,
        likely,
    })
}

fn pairs(grid: &Grid) -> impl Iterator<Item = Suspect> + '_ {
    let clues = grid.filled().map(|(cell, _)| cell);
    let both =
        clues.clone().flat_map(move |a| clues.clone().filter(move |&b| a < b).map(move |b| (a, b)));
    both.filter(|&(a, b)| is_solvable(&grid.with(a, None).with(b, None))).flat_map(move |(a, b)| {
        edits(grid, a).flat_map(move |edit| {
            edits(grid, b).map(move |with| Suspect { edit, with: Some(with) })
        })
    })
}

/// The suspect with its relative likelihood, if it is a repair.
fn weigh(grid: &Grid, suspect: Suspect) -> Option<(f32, Suspect)> {
    let edits = || std::iter::once(suspect.edit).chain(suspect.with);
    let repaired = edits().fold(*grid, |grid, edit| grid.with(edit.cell, edit.likely));
    solve(&repaired).unique()?;
    let is_symmetric =
        repaired.filled().all(|(cell, _)| repaired[Cell::from_index(80 - cell.index())].is_some());
    let bonuses =
        [(yields_to_propagation(&repaired), SIMPLE_BONUS), (is_symmetric, SYMMETRY_BONUS)];
    let earned = bonuses.into_iter().filter_map(|(applies, bonus)| applies.then_some(bonus));
    Some((edits().map(confusion).chain(earned).product(), suspect))
}

fn confusion(edit: Edit) -> f32 {
    match (edit.seen.map(Digit::get), edit.likely.map(Digit::get)) {
        (Some(1), None) => INVENTED_ONE,
        (Some(_), None) => INVENTED,
        (None, _) => DROPPED,
        (Some(a), Some(b)) => LOOKALIKES
            .iter()
            .find(|pair| (pair.0, pair.1) == (a.min(b), a.max(b)))
            .map_or(1.0, |pair| pair.2),
    }
}

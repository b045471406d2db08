//! Whether a grid is right and, if not, where it is wrong.

use serde::Serialize;

use super::input::Input;
use super::summary::Summary;
use crate::compare::{Comparison, Verdict};
use crate::puzzle::{Cell, Digit};
use crate::solve::{Solutions, solve_in, undetermined_in};
use crate::{Status, Suspect, suspects};

/// How far a check goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// Only whether a rule is broken.
    Rules,
    /// Also whether there is exactly one solution.
    Solutions,
    /// Also, if there is not, which cells are to blame.
    Causes,
}

/// The record of `sudolens check`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CheckRecord<'a> {
    /// What every record has.
    #[serde(flatten)]
    pub summary: Summary<'a>,
    /// Repairs that leave a classic puzzle exactly one solution, likeliest first.
    pub suspects: Vec<Suspect>,
    /// The cells in which its solutions differ.
    pub undetermined: Vec<Cell>,
    /// What belongs in the cells that could not be read, as far as that is known.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub resolved: Vec<Resolved>,
    /// What its photo says.
    #[serde(flatten)]
    pub comparison: Option<&'a Comparison>,
    /// `None` for an error, and for a valid grid that was not to be solved.
    #[serde(skip)]
    pub status: Option<Status>,
}

/// What belongs in a cell that could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Resolved {
    /// Where.
    pub cell: Cell,
    /// `None` if it is empty.
    pub digit: Option<Digit>,
    /// How that is known.
    pub by: Witness,
}

/// What tells the content of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Witness {
    /// The picture shows it clearly.
    Photo,
    /// Every solution has it. On the page, the cell may be empty.
    Rules,
}

impl<'a> CheckRecord<'a> {
    /// With a comparison, the input should be [explained by](Input::explained_by) it.
    pub fn new(input: &'a Input, depth: Depth, comparison: Option<&'a Comparison>) -> Self {
        let mut own = Self {
            summary: Summary::new(input, "valid", input.error.clone()),
            suspects: Vec::new(),
            undetermined: Vec::new(),
            resolved: Vec::new(),
            comparison,
            status: None,
        };
        let (Some((puzzle, place)), None) = (input.puzzle(), &input.error) else { return own };
        let (layout, givens) = (puzzle.layout(place), &puzzle.grids()[place].givens);
        let solutions = (depth > Depth::Rules).then(|| solve_in(&layout, givens));
        let status = match &solutions {
            Some(solutions) => Some(puzzle.status(place, solutions)),
            None => (own.summary.valid == Some(false)).then_some(Status::Conflict),
        };
        // It may break the rules that we cannot check, so it is never called right.
        let is_unchecked =
            !puzzle.unchecked_rules.is_empty() && matches!(status, None | Some(Status::Solved));
        own.status = if is_unchecked { Some(Status::UnknownRules) } else { status };
        own.summary.status = own.status.map_or(own.summary.status, Status::name);

        let solutions = solutions.and_then(Result::ok);
        let is_improper = solutions.is_some_and(|solutions| solutions.unique().is_none());
        let seeks_causes =
            is_improper && depth == Depth::Causes && puzzle.unchecked_rules.is_empty();
        if seeks_causes {
            own.undetermined = undetermined_in(&layout, givens);
            own.suspects = if layout.is_classic() { suspects(givens) } else { Vec::new() };
        }
        let solution = match solutions {
            Some(Solutions::One(solution)) => Some(solution),
            // Only for a classic grid is the list of undetermined cells sure to be whole.
            Some(Solutions::Several(one, _)) if seeks_causes && layout.is_classic() => Some(one),
            _ => None,
        };
        let resolve = |&cell: &Cell| match comparison
            .and_then(|it| it.resolved.iter().find(|it| it.0 == cell))
        {
            Some(&(_, digit)) => Some(Resolved { cell, digit, by: Witness::Photo }),
            None if own.undetermined.contains(&cell) => None,
            None => Some(Resolved { cell, digit: solution?[cell], by: Witness::Rules }),
        };
        own.resolved = own.summary.unknown.iter().filter_map(resolve).collect();
        own
    }

    /// That of its comparison.
    pub fn verdict(&self) -> Option<Verdict> {
        self.comparison.map(|comparison| comparison.verdict)
    }

    /// Whether nothing was found against the grid, its answer or its agreement with its photo.
    pub fn is_right(&self) -> bool {
        self.summary.error.is_none()
            && matches!(self.status, None | Some(Status::Solved))
            && matches!(self.verdict(), None | Some(Verdict::Agrees))
            && !self.summary.has_wrong_answer()
    }
}

//! The fields that `check` and `solve` both report.

use std::borrow::Cow;
use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use super::input::Input;
use crate::present::{RecordError, SCHEMA, breaches};
use crate::puzzle::{Cell, Conflict, Grid, Layout};
use crate::solve::solve_in;

/// The start of every record.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary<'a> {
    schema: u32,
    /// The name of the text.
    pub source: &'a str,
    /// The grid's place in it, from 1.
    pub index: usize,
    /// The file name or id that came with the grid.
    pub name: Option<&'a str>,
    /// In the puzzle's own symbols.
    pub givens: Option<String>,
    /// Its size and rules.
    #[serde(flatten)]
    pub layout: Option<Cow<'a, Layout>>,
    /// The rules that the text states and we do not know.
    pub unchecked_rules: &'a [String],
    /// The cells that could not be read.
    pub unknown: &'a [Cell],
    /// The player's pencil marks.
    pub marks: BTreeMap<Cell, String>,
    /// Whether the givens break none of the rules that we know.
    pub valid: Option<bool>,
    /// The digits that stand twice in a unit.
    pub conflicts: Vec<Conflict>,
    /// Those, and whatever else is broken, as clauses.
    #[serde(skip)]
    pub breaches: Vec<String>,
    /// A [`Status`](crate::Status), or `valid` or `error`.
    pub status: &'static str,
    /// The cells in which the text's own answer is wrong. `None` if it states none.
    pub answer_mistakes: Option<Vec<Cell>>,
    /// Why that answer cannot be read. It then gives no open cell its digit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer_error: Option<String>,
    /// Present if the status is `error`.
    pub error: Option<RecordError>,
}

impl<'a> Summary<'a> {
    pub(super) fn new(input: &'a Input, status: &'static str, error: Option<RecordError>) -> Self {
        let (grid, layout) = (input.grid(), input.layout());
        let both = grid.zip(layout.as_deref());
        let conflicts = both.map(|(grid, it)| it.conflicts(&grid.givens)).unwrap_or_default();
        let may_break = both.filter(|(_, layout)| !conflicts.is_empty() || !layout.is_classic());
        let breaches = may_break.map(|(grid, it)| breaches(it, &grid.givens)).unwrap_or_default();
        let mut answers = input.item.iter().flat_map(|item| &item.answers);
        Self {
            schema: SCHEMA,
            source: &input.source,
            index: input.index,
            name: input.name.as_deref(),
            givens: grid.map(|grid| grid.layout.symbols().spell(&grid.givens)),
            unchecked_rules: input.puzzle().map_or(&[], |(puzzle, _)| &puzzle.unchecked_rules),
            unknown: input.item.as_ref().map_or(&[], |item| &item.unknown),
            marks: grid.map(|grid| grid.marks.spell(grid.layout.symbols())).unwrap_or_default(),
            valid: grid.map(|_| breaches.is_empty()),
            status: if error.is_some() { "error" } else { status },
            answer_mistakes: answer_mistakes(input),
            answer_error: answers.find_map(|it| it.as_ref().err()).map(ToString::to_string),
            conflicts,
            breaches,
            layout,
            error,
        }
    }

    /// Whether the text states an answer, and that is not right.
    pub fn has_wrong_answer(&self) -> bool {
        self.answer_error.is_some()
            || self.answer_mistakes.as_ref().is_some_and(|it| !it.is_empty())
    }

    /// Sentences about the rules that are not known, and about the text's own answer.
    pub fn remarks(&self) -> Vec<String> {
        let names = self.unchecked_rules.join(", ");
        let rules = (!names.is_empty())
            .then(|| format!("These rules are not known, and not checked: {names}."));
        let answer =
            self.answer_mistakes.as_deref().map(|cells| match (&self.answer_error, cells) {
                (Some(error), _) => format!("The stated answer cannot be read: {error}."),
                (_, []) if rules.is_some() => {
                    "The stated answer breaks none of the other rules.".into()
                }
                (_, []) => "The stated answer is right.".into(),
                (_, cells) => format!("The stated answer is wrong in {}.", Cell::list(cells)),
            });
        rules.into_iter().chain(answer).collect()
    }
}

/// Of the first stated answer that has any.
pub(super) fn answer_mistakes(input: &Input) -> Option<Vec<Cell>> {
    let answers = Some(&input.item.as_ref()?.answers).filter(|answers| !answers.is_empty())?;
    let (givens, layout) = (&input.grid()?.givens, input.layout()?);
    let answers = answers.iter().map(|answer| answer.as_ref().unwrap_or(givens).or(givens));
    answers.map(|answer| mistakes(&layout, givens, &answer)).find_or_first(|it| !it.is_empty())
}

/// An answer is right if it keeps the givens and breaks no rule. If it is not, the one solution
/// tells its wrong cells from their innocent neighbours.
fn mistakes(layout: &Layout, givens: &Grid, answer: &Grid) -> Vec<Cell> {
    let is_kept =
        |&cell: &Cell| answer[cell].is_some() && givens[cell].or(answer[cell]) == answer[cell];
    let sum = |cells: &[Cell]| {
        cells.iter().filter_map(|&it| answer[it]).map(|it| usize::from(it.get())).sum::<usize>()
    };
    let wrong_sums = layout.cages().iter().filter(|cage| sum(&cage.cells) != usize::from(cage.sum));
    let broken = (answer.cells().filter(|cell| !is_kept(cell)))
        .chain(layout.conflicts(answer).into_iter().flat_map(|conflict| conflict.cells))
        .chain(wrong_sums.flat_map(|cage| cage.cells.clone()));
    let broken = broken.sorted().dedup().collect_vec();
    // A grid of a samurai may be sound in itself, and yet not fit the other four.
    if broken.is_empty() && layout.samurai().is_none() {
        return broken;
    }
    let solution = solve_in(layout, givens).ok().and_then(|all| all.unique());
    solution.map_or(broken, |solution| answer.differences(&solution).collect())
}

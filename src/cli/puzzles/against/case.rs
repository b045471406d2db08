//! A comparison as a case of the review page.

use super::comparison::{Comparison, Verdict};
use crate::cli::puzzles::checked::Checked;
use crate::cli::report::{Board, Body, Case, Group};
use crate::present::Highlight;
use crate::puzzle::{Grid, Layout};

pub fn of(checked: &Checked, comparison: &Comparison, jpeg: Option<String>) -> Case {
    let (group, headline) = match (&checked.common.error, comparison.verdict) {
        (Some(failure), _) => (Group::Error, &*failure.message),
        (None, Verdict::Differs) => (Group::Differs, "the text differs from the photo"),
        (None, Verdict::Unverified) => (Group::Unverified, "unverified"),
        (None, Verdict::Agrees) => (Group::Agrees, "agrees"),
    };
    // The text is turned as the photo is, so that each cell stands where its picture does.
    let turn = comparison.orientation;
    let board = |text: Grid| {
        let givens = text
            .filled()
            .fold(Grid::EMPTY, |grid, (cell, digit)| grid.with(turn.in_photo(cell), Some(digit)));
        let unknown = checked.common.unknown.iter().map(|&cell| (cell, Highlight::Doubtful));
        let differing = comparison.differences.iter().map(|it| (it.cell, Highlight::Mistake));
        let marks = unknown.chain(differing).map(|(cell, mark)| (turn.in_photo(cell), mark));
        Board {
            form: Layout::classic().into(),
            givens,
            entries: Grid::EMPTY,
            answers: Grid::EMPTY,
            highlights: marks.collect(),
            alternatives: Vec::new(),
        }
    };
    Case {
        group,
        rank: comparison.differences.len(),
        title: checked.common.title(),
        original: comparison.photo.as_ref().map(|photo| (photo.into(), comparison.photo_page)),
        target: None,
        body: Body {
            headline: headline.to_owned(),
            is_good: group == Group::Agrees,
            remarks: if group == Group::Error { Vec::new() } else { checked.remarks() },
            board: checked.common.entry.grid.clone().ok().map(board),
            jpeg,
        },
    }
}

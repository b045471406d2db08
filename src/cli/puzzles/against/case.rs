//! A comparison as a case of the review page.

use crate::check::{CheckRecord, Input};
use crate::cli::puzzles::{checked, columns};
use crate::cli::report::{Board, Body, Case, Group};
use crate::compare::{Comparison, Verdict};
use crate::present::Highlight;
use crate::puzzle::PuzzleGrid;

pub fn of(
    input: &Input,
    record: &CheckRecord,
    comparison: &Comparison,
    jpeg: Option<String>,
) -> Case {
    let (group, headline) = match (&input.error, comparison.verdict) {
        (Some(error), _) => (Group::Error, &*error.message),
        (None, Verdict::Differs) => (Group::Differs, "the text differs from the photo"),
        (None, Verdict::Incomplete) => (Group::Differs, "the text lacks digits of the photo"),
        (None, Verdict::Agrees) => (Group::Agrees, "agrees"),
        (None, _) => (Group::Unverified, "unverified"),
    };
    // The text is turned as the photo is, so that each cell stands where its picture does.
    let board = |PuzzleGrid { layout, givens, .. }: &PuzzleGrid| {
        let unknown = record.summary.unknown.iter().map(|&cell| (cell, Highlight::Doubtful));
        let differing = comparison.differences.iter().map(|it| (it.cell, Highlight::Mistake));
        let mut board = Board::new(layout, *givens);
        board.highlights = unknown.chain(differing).collect();
        board.turned(|cell| comparison.orientation.in_photo(cell, layout.size()))
    };
    let judged = input.grid().filter(|_| group != Group::Error);
    Case {
        group,
        rank: comparison.differences.len(),
        title: columns::title(input),
        original: comparison.photo.as_ref().map(|photo| (photo.into(), comparison.photo_page)),
        body: Body {
            headline: headline.to_owned(),
            is_good: group == Group::Agrees,
            remarks: judged
                .map(|it| checked::remarks(record, &it.layout, &it.givens))
                .unwrap_or_default(),
            board: input.grid().map(board),
            jpeg,
            ..Body::default()
        },
    }
}

//! A record of `scan` as cases: one for each grid, or one for what went wrong.

use std::path::Path;

use super::board::Board;
use super::case::{Body, Case, Group, jpeg};
use crate::cli::{describe, record};
use crate::present::{Advice, GridRecord, Record, finding, remarks};
use crate::solve::solve_in;
use crate::{Kind, Picture, Placement, Puzzle, Reveal, Status};

/// More than the cells that can be marked, so that each step of a rank outweighs their number.
const STEP: usize = 300;

/// `picture` has a placement for each of the record's grids.
pub fn cases_of(
    record: &Record,
    original: Option<&Path>,
    picture: Option<(&Picture, Vec<Placement>)>,
) -> Vec<Case> {
    let original = original.map(|path| (path.to_owned(), record.page));
    if let Some(group) = Group::of_trouble(record) {
        let (title, body) = (record::title(record), Body::of_trouble(record));
        return vec![Case { group, rank: 0, title, original, body }];
    }
    let of_grid = |(index, grid): (usize, &GridRecord)| {
        let mut body = Body::of_grid(grid, record.reveal());
        let is_to_judge = !body.is_good || body.board.iter().any(|it| !it.highlights.is_empty());
        body.jpeg = picture.as_ref().map(|(picture, at)| jpeg(picture, &at[index], is_to_judge));
        let (title, original) = (title(record, grid.number), original.clone());
        Case { group: Group::of_grid(grid), rank: rank(grid), title, original, body }
    };
    record.grids.iter().enumerate().map(of_grid).collect()
}

pub fn title(record: &Record, number: usize) -> String {
    format!("{}, grid {number}", record::title(record))
}

impl Body {
    /// For a picture that has no grid, or could not be read.
    pub fn of_trouble(record: &Record) -> Self {
        let (headline, remarks) = match &record.error {
            Some(error) => (error.message.clone(), Vec::new()),
            None => ("no grid found".into(), vec![Advice::NoGrid.to_string()]),
        };
        Self { headline, remarks, ..Self::default() }
    }

    /// Without its picture. `reveal` is what the grid was restricted to.
    pub fn of_grid(grid: &GridRecord, reveal: Reveal) -> Self {
        let reading = &grid.reading;
        let kind = if reading.kind == Kind::AnswerKey { "answer key, " } else { "" };
        let mut remarks = remarks(reading, reveal);
        remarks.extend(grid.rating.map(describe::difficulty));
        remarks.extend(Advice::for_grid(grid).map(|advice| advice.to_string()));
        let is_good = reading.status == Status::Solved;
        let puzzle = Puzzle::new(reading.layout().clone(), reading.givens);
        Self {
            headline: format!("{kind}{}", finding(reading)),
            is_good,
            caption: grid.caption.clone(),
            remarks,
            board: Some(Board::of_reading(reading)),
            jpeg: None,
            play: describe::link(&puzzle).filter(|_| is_good && reading.kind == Kind::Puzzle),
        }
    }
}

/// Unsolved grids go by the effort that they will take, and solved ones come after those with a
/// marked cell.
pub fn rank(grid: &GridRecord) -> usize {
    let reading = &grid.reading;
    let doubts = reading.cells_to_check().chain(reading.layout_to_check()).count();
    let clashes: usize = reading.conflicts.iter().map(|conflict| conflict.cells.len()).sum();
    let marked = (doubts + clashes + reading.mistakes.len()).min(STEP - 1);
    if reading.status == Status::Solved {
        return usize::from(marked == 0);
    }
    let effort = match Advice::for_grid(grid) {
        // It may need only a yes.
        _ if solve_in(reading.layout(), &reading.givens).is_ok_and(|it| it.unique().is_some()) => 0,
        Some(
            Advice::MoveCloser
            | Advice::HoldStill
            | Advice::TooFewGivens
            | Advice::TooFewDigits
            | Advice::UnknownRules,
        ) => 3,
        _ if marked == 0 => 2,
        _ => 1,
    };
    effort * STEP + marked
}

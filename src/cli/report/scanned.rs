//! A record of `scan` as cases: one for each grid, or one for what went wrong.

use super::case::{Board, Body, Case, Group, Target, jpeg};
use crate::cli::{describe, files, record};
use crate::present::{Advice, GridRecord, Record, annotations, finding, remarks};
use crate::puzzle::Grid;
use crate::solve::solve_in;
use crate::{Kind, Picture, Placement, Reveal, Status};

/// More than the cells that can be marked, so that each step of a rank outweighs their number.
const STEP: usize = 300;

/// `picture` has a placement for each of the record's grids.
pub fn cases_of(
    record: &Record,
    reveal: Reveal,
    picture: Option<(&Picture, Vec<Placement>)>,
) -> Vec<Case> {
    let case = |group, body| Case {
        group,
        rank: 0,
        title: record::title(record),
        original: (record.source != files::STDIN)
            .then(|| (record.source.clone().into(), record.page)),
        target: None,
        body,
    };
    if let Some(group) = Group::of_trouble(record) {
        let (headline, remarks) = match &record.error {
            Some(error) => (error.message.clone(), Vec::new()),
            None => ("no grid found".into(), vec![Advice::NoGrid.to_string()]),
        };
        return vec![case(group, Body { headline, remarks, ..Body::default() })];
    }
    let of_grid = |(index, grid): (usize, &GridRecord)| {
        let (reading, board) = (&grid.reading, board(grid));
        let is_good = reading.status == Status::Solved;
        let is_to_judge = !is_good || !board.highlights.is_empty();
        let advice = Advice::for_grid(grid);
        let rank = rank(grid, advice.as_ref(), board.highlights.len());
        let kind = if reading.kind == Kind::AnswerKey { "answer key, " } else { "" };
        let mut remarks = remarks(reading, reveal);
        remarks.extend(grid.rating.map(describe::difficulty));
        remarks.extend(advice.map(|advice| advice.to_string()));
        let body = Body {
            headline: format!("{kind}{}", finding(reading)),
            is_good,
            remarks,
            board: Some(board),
            jpeg: picture.as_ref().map(|(picture, at)| jpeg(picture, &at[index], is_to_judge)),
        };
        let target = Target {
            source: record.source.clone(),
            page: record.page,
            grid: grid.number,
            stated: grid.corrections.clone(),
            givens: reading.givens,
            entries: reading.entries,
            form: Some(reading.layout().into()),
        };
        let title = format!("{}, grid {}", record::title(record), grid.number);
        Case { rank, title, target: Some(target), ..case(Group::of_grid(grid), body) }
    };
    record.grids.iter().enumerate().map(of_grid).collect()
}

fn board(GridRecord { reading, .. }: &GridRecord) -> Board {
    let (cells, size) = (annotations(reading).cells, reading.givens.size());
    Board {
        form: reading.layout().into(),
        givens: reading.givens,
        entries: reading.entries,
        answers: Grid::of_size(size, |cell| cells[size.index(cell)].answer),
        highlights: cells.iter().filter_map(|at| Some((at.cell, at.highlight?))).collect(),
        alternatives: reading.alternatives.clone(),
    }
}

/// Unsolved grids go by the effort that they will take, and solved ones come after those with a
/// marked cell.
fn rank(GridRecord { reading, .. }: &GridRecord, advice: Option<&Advice>, marked: usize) -> usize {
    if reading.status == Status::Solved {
        return usize::from(marked == 0);
    }
    let effort = match advice {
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

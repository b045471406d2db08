//! The stages together, with a fake in place of the model.

use super::*;
use crate::evidence::{CellMarkings, MarkOdds, Markings, Scores};
use crate::puzzle::{Digit, Grid, Rule};
use crate::recognize::fake::{self, CORNERS, Fake, clear, entry, given};

fn puzzle() -> Grid {
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
        .parse()
        .unwrap()
}

fn altered(cell: &str, scores: Scores) -> Evidence {
    let mut evidence = clear(&puzzle());
    evidence[cell.parse().unwrap()] = scores;
    evidence
}

/// The reading, and the slower passes that it took.
fn read(quick: Evidence, careful: Evidence) -> (Reading, Vec<(&'static str, usize)>) {
    let fake = Arc::new(Fake { quick, careful, calls: Default::default() });
    let grid = Scanner::using(fake.clone()).scan_within(&fake::picture().into(), CORNERS).unwrap();
    let calls = fake.calls.lock().unwrap().clone();
    (grid.reading, calls)
}

#[test]
fn a_clear_puzzle_takes_the_quick_pass_alone() {
    let (reading, calls) = read(clear(&puzzle()), clear(&Grid::EMPTY));
    assert_eq!((reading.status, reading.givens, calls), (Status::Solved, puzzle(), vec![]));
}

#[test]
fn only_a_cell_in_doubt_is_read_again() {
    let (reading, calls) = read(altered("r1c2", given(&[(8, 0.6), (3, 0.4)])), clear(&puzzle()));
    assert_eq!((reading.givens, reading.corrected), (puzzle(), vec![]));
    assert_eq!(calls, [("careful", 1)]);
}

#[test]
fn a_fairly_clear_given_is_read_again_only_if_the_answer_hangs_on_it() {
    let grid = puzzle();
    let swaps = itertools::iproduct!(grid.filled(), Digit::all()).filter(|((_, a), b)| a != b);
    for ((cell, read_as), rival) in swaps {
        let quick =
            altered(&cell.to_string(), given(&[(read_as.get(), 0.995), (rival.get(), 0.005)]));
        let matters = crate::solve::solve(&grid.with(cell, Some(rival))).unique().is_some();
        assert_eq!(read(quick, clear(&grid)).1.len(), usize::from(matters), "{cell} as {rival}");
    }
}

#[test]
fn a_puzzle_that_does_not_solve_is_read_again_whole() {
    let (reading, calls) = read(altered("r1c2", given(&[(8, 1.0)])), clear(&puzzle()));
    assert_eq!((reading.status, reading.givens), (Status::Solved, puzzle()));
    assert_eq!(calls, [("together", 30)]);
}

#[test]
fn with_handwriting_on_the_page_even_blank_cells_are_read_again() {
    let mut careful = altered("r1c3", entry(&[(4, 1.0)]));
    careful["r1c4".parse().unwrap()] = entry(&[(2, 1.0)]);
    let (reading, calls) = read(altered("r1c3", entry(&[(4, 1.0)])), careful);
    assert!(reading.entries.to_string().starts_with("..42."));
    assert_eq!(
        (reading.mistakes, calls),
        (vec!["r1c4".parse().unwrap()], vec![("careful", 1), ("together", 81)])
    );
}

#[test]
fn the_whole_grid_decides_a_digit_s_role() {
    let (reading, _) = read(altered("r1c1", entry(&[(5, 1.0)])), clear(&puzzle()));
    assert_eq!((reading.givens, reading.entries), (puzzle(), Grid::EMPTY));
}

#[test]
fn only_the_cells_with_pencil_marks_get_a_closer_look() {
    let [sure, unsure] = ["r1c3", "r1c4"].map(|name| name.parse().unwrap());
    let odds = |of_four| MarkOdds([9.0, 9.0, -9.0, of_four, -9.0, -9.0, -9.0, -9.0, -9.0]);
    let marks = [(sure, odds(9.0)), (unsure, odds(-0.5))].into();
    let (reading, calls) = read(clear(&puzzle()), Evidence { marks, ..clear(&puzzle()) });
    let spelt = reading.marks.spell(reading.layout().symbols());
    assert_eq!(spelt, [(sure, "124".into()), (unsure, "12".into())].into());
    assert_eq!(
        (reading.doubtful_marks, calls),
        (vec![unsure], vec![("together", 32), ("marks", 2)])
    );
}

#[test]
fn a_variant_takes_the_same_route_with_its_markings_first() {
    let cells = ndarray::Array2::from_shape_fn((9, 9), |(row, column)| CellMarkings {
        is_on_diagonal: if row == column || row + column == 8 { 9.0 } else { -9.0 },
        ..CellMarkings::from_array([-9.0; _])
    });
    let markings = Some(Markings { size: Size::CLASSIC, cells, sums: Default::default() });
    let sparse = Grid::from_fn(|cell| puzzle()[cell].filter(|_| cell.row() < 5));
    let (reading, calls) = read(clear(&sparse), Evidence { markings, ..clear(&sparse) });
    assert!(reading.layout().has(Rule::Diagonal));
    assert_eq!(calls, [("markings", 81), ("together", sparse.count())]);
}

use std::collections::BTreeMap;

use super::*;
use crate::evidence::{Ink, Scores};
use crate::solve::Solutions;

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

fn puzzle() -> Grid {
    PUZZLE.parse().unwrap()
}

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

fn printed(odds: &[(u8, f32)]) -> Scores {
    let mut digit = [1e-7; 9];
    odds.iter().for_each(|&(value, p)| digit[usize::from(value - 1)] = p);
    Scores { digit, printed: 1.0, handwritten: 0.0, empty: 1e-7, foreign: 0.0 }
}

fn written(odds: &[(u8, f32)]) -> Scores {
    Scores { printed: 0.0, handwritten: 1.0, ..printed(odds) }
}

fn read(grid: &Grid, altered: &[(Cell, Scores)], options: Options) -> Reading {
    let blank = Scores { printed: 1e-7, empty: 1.0, ..Scores::UNKNOWN };
    let clear = |index| grid[Cell::from_index(index)].map_or(blank, |d| printed(&[(d.get(), 1.0)]));
    let mut evidence = Evidence { scores: std::array::from_fn(clear), ink: [Ink::default(); 81] };
    altered.iter().for_each(|&(cell, scores)| evidence.scores[cell.index()] = scores);
    decode(&evidence, options)
}

static NOTHING: Corrections =
    Corrections { givens: BTreeMap::new(), entries: BTreeMap::new(), confirm: false };
const CORRECTING: Options = Options { correct: true, stated: &NOTHING };

#[test]
fn a_doubtful_digit_is_corrected_and_reported() {
    let altered = [(cell("r1c2"), printed(&[(8, 0.7), (3, 0.3)]))];
    let reading = read(&puzzle(), &altered, CORRECTING);
    assert_eq!((reading.status, reading.givens), (Status::Solved, puzzle()));
    let expected = Correction { cell: cell("r1c2"), seen: Digit::new(8), used: Digit::new(3) };
    assert_eq!(reading.corrected, [expected]);
    assert!((reading.confidence[1] - 0.3).abs() < 1e-6);

    let untouched = read(&puzzle(), &altered, Options { correct: false, ..CORRECTING });
    assert_eq!((untouched.status, untouched.corrected), (Status::Conflict, vec![]));
}

#[test]
fn a_clear_misprint_is_reported_as_printed() {
    let reading =
        read(&puzzle(), &[(cell("r1c2"), printed(&[(8, 0.998), (3, 0.002)]))], CORRECTING);
    assert_eq!((reading.status, reading.solution), (Status::Conflict, None));
    assert_eq!(reading.givens[cell("r1c2")], Digit::new(8));
}

/// A clue, and another digit in its place that also makes a proper puzzle.
fn fateful_clue() -> (Cell, Digit, Digit) {
    let grid = puzzle();
    let swaps =
        grid.filled().flat_map(|(cell, right)| Digit::all().map(move |wrong| (cell, right, wrong)));
    let mut swaps = swaps.filter(|&(_, right, wrong)| right != wrong);
    swaps
        .find(|&(cell, _, wrong)| matches!(solve(&grid.with(cell, Some(wrong))), Solutions::One(_)))
        .unwrap()
}

#[test]
fn a_doubted_clue_could_be_any_digit() {
    let (at, _, wrong) = fateful_clue();
    let fragment = printed(&[(wrong.get(), 1.0)]);
    for scores in [
        Scores { printed: 0.3, empty: 0.7, ..fragment },
        Scores { printed: 0.8, foreign: 0.2, ..fragment },
    ] {
        let reading = read(&puzzle(), &[(at, scores)], CORRECTING);
        assert_eq!((reading.status, reading.solution), (Status::Uncertain, None), "{scores:?}");
        assert!(reading.doubtful.contains(&at));
    }
}

#[test]
fn rival_answers_make_a_grid_uncertain_until_the_user_decides() {
    let (at, right, wrong) = fateful_clue();
    let altered = [(at, printed(&[(wrong.get(), 0.95), (right.get(), 0.05)]))];
    let reading = read(&puzzle(), &altered, CORRECTING);
    assert_eq!(
        (reading.status, reading.solution, reading.doubtful),
        (Status::Uncertain, None, vec![at])
    );

    let stated = &Corrections { givens: [(at, Some(right))].into(), ..Corrections::default() };
    let decided = read(&puzzle(), &altered, Options { stated, ..CORRECTING });
    assert_eq!(decided.solution, solve(&puzzle()).unique());
}

#[test]
fn a_hidden_clue_is_not_guessed() {
    let reading = read(&puzzle(), &[(fateful_clue().0, Scores::UNKNOWN)], CORRECTING);
    assert_eq!((reading.status, reading.solution), (Status::Uncertain, None));
}

#[test]
fn entries_are_right_wrong_or_doubtful() {
    // The first row is 534678912.
    let altered = [
        (cell("r1c3"), written(&[(9, 0.7), (4, 0.3)])),
        (cell("r1c4"), written(&[(2, 1.0)])),
        (cell("r1c6"), written(&[(1, 0.5), (7, 0.5)])),
    ];
    let reading = read(&puzzle(), &altered, CORRECTING);
    assert_eq!(reading.status, Status::Solved);
    assert!(reading.entries.to_string().starts_with("..42....."));
    assert_eq!(reading.mistakes, [cell("r1c4")]);
    assert_eq!(reading.doubtful, [cell("r1c3"), cell("r1c6")]);

    let mut withheld = reading;
    withheld.restrict(Reveal::Mistakes);
    assert!(withheld.entries.to_string().starts_with("...2....."));
}

#[test]
fn a_puzzle_copied_out_by_hand_is_all_givens() {
    let altered: Vec<_> =
        puzzle().filled().map(|(cell, d)| (cell, written(&[(d.get(), 1.0)]))).collect();
    let reading = read(&Grid::EMPTY, &altered, CORRECTING);
    assert_eq!(
        (reading.status, reading.givens, reading.entries),
        (Status::Solved, puzzle(), Grid::EMPTY)
    );
}

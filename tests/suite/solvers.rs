//! The four solvers, the validator and the suspects.

use fastrand::Rng;
use sudolens::puzzle::{Cell, Digit, Grid};
use sudolens::solve::{Csp, ExactCover, Fast, Mip, Solutions, Solver, solve, undetermined};
use sudolens::suspects;

use crate::scene::{classic, puzzle, solution};
use crate::support::{cell, with};

const SOLVERS: [&dyn Solver; 4] = [&Fast, &ExactCover, &Csp, &Mip];

/// How many solutions every solver finds, each of which must be one.
fn agreed_count(grid: &Grid) -> usize {
    let counts = SOLVERS.map(|solver| {
        let found = match solver.solve(grid).unwrap() {
            Solutions::None => vec![],
            Solutions::One(only) => vec![only],
            Solutions::Several(first, second) => vec![first, second],
        };
        for full in &found {
            assert!(
                full.count() == 81
                    && full.is_valid()
                    && grid.filled().all(|(cell, d)| full[cell] == Some(d))
            );
        }
        assert!(found.len() < 2 || found[0] != found[1]);
        found.len()
    });
    assert_eq!(counts, [counts[0]; 4], "{grid}");
    counts[0]
}

/// The puzzle with a further clue that is wrong, and that does or does not break a rule.
fn spoilt(grid: &Grid, stays_valid: bool, rng: &mut Rng) -> Grid {
    let (answer, cells) =
        (solution(grid), Cell::all().filter(|&cell| grid[cell].is_none()).collect::<Vec<_>>());
    let mut tries =
        std::iter::repeat_with(|| (cells[rng.usize(..cells.len())], Digit::new(rng.u8(1..=9))));
    let (cell, digit) = tries
        .find(|&(cell, digit)| {
            answer[cell] != digit && grid.with(cell, digit).is_valid() == stays_valid
        })
        .unwrap();
    grid.with(cell, digit)
}

#[test]
fn all_agree_on_proper_ambiguous_unsolvable_and_conflicting_grids() {
    let mut rng = Rng::with_seed(11);
    for seed in 0..12 {
        let minimal = puzzle(seed, 0);
        assert_eq!(agreed_count(&minimal), 1);
        assert_eq!(agreed_count(&minimal.with(minimal.filled().next().unwrap().0, None)), 2);
        assert_eq!(agreed_count(&spoilt(&minimal, true, &mut rng)), 0);
        assert_eq!(agreed_count(&spoilt(&minimal, false, &mut rng)), 0);
    }
}

#[test]
fn all_cope_with_sparse_and_full_grids() {
    // 1, 5 and 6 have two cells between them in the bottom middle box.
    let clues = [
        ("r1c6", 5),
        ("r2c6", 1),
        ("r4c6", 6),
        ("r2c4", 6),
        ("r5c4", 1),
        ("r6c4", 5),
        ("r7c5", 2),
        ("r8c1", 7),
    ];
    let cornered =
        clues.into_iter().fold(Grid::EMPTY, |grid, (cell, value)| with(grid, cell, value));
    assert!(cornered.is_valid());
    assert_eq!(agreed_count(&cornered), 0);
    assert_eq!(agreed_count(&Grid::EMPTY), 2);
    assert_eq!(agreed_count(&solution(&classic())), 1);
}

#[test]
fn the_fast_solver_agrees_with_exact_cover_on_random_scatterings() {
    let mut rng = Rng::with_seed(12);
    let count = |solutions| {
        matches!(solutions, Solutions::One(_)) as u8
            + 2 * matches!(solutions, Solutions::Several(..)) as u8
    };
    for _ in 0..1500 {
        let mut grid = Grid::EMPTY;
        for _ in 0..rng.usize(10..50) {
            let tried = grid
                .with(Cell::new(rng.u8(1..=9), rng.u8(1..=9)).unwrap(), Digit::new(rng.u8(1..=9)));
            grid = if tried.is_valid() { tried } else { grid };
        }
        assert_eq!(count(solve(&grid)), count(ExactCover.solve(&grid).unwrap()), "{grid}");
    }
}

#[test]
fn every_conflict_is_named() {
    let named: Vec<String> =
        with(classic(), "r1c3", 5).conflicts().iter().map(ToString::to_string).collect();
    assert_eq!(named, ["5 twice in row 1: r1c1, r1c3", "5 twice in box 1: r1c1, r1c3"]);
    assert_eq!(
        with(classic(), "r9c1", 5).conflicts()[0].to_string(),
        "5 twice in column 1: r1c1, r9c1"
    );
}

#[test]
fn the_undetermined_cells_are_just_those_that_can_vary() {
    // These four hold 1 and 3 crosswise, so they can be swapped.
    let rectangle = ["r4c6", "r4c9", "r5c6", "r5c9"].map(cell);
    let grid = rectangle
        .iter()
        .chain(&[cell("r1c1")])
        .fold(solution(&classic()), |grid, &cell| grid.with(cell, None));
    assert_eq!(undetermined(&grid), rectangle);
}

#[test]
fn a_misread_digit_is_the_first_suspect_and_every_suspect_is_a_repair() {
    let misread = with(classic(), "r1c2", 8);
    let found = suspects(&misread);
    assert_eq!((found[0].edit.cell, found[0].edit.likely), (cell("r1c2"), Digit::new(3)));

    let twice_misread = with(misread, "r9c8", 2);
    let pairs = suspects(&twice_misread);
    assert_eq!((pairs[0].edit.cell, pairs[0].with.unwrap().cell), (cell("r1c2"), cell("r9c8")));
    for suspect in pairs {
        let edits = std::iter::once(suspect.edit).chain(suspect.with);
        assert!(
            solve(&edits.fold(twice_misread, |grid, edit| grid.with(edit.cell, edit.likely)))
                .unique()
                .is_some()
        );
    }
    assert_eq!(suspects(&classic()), []);
}

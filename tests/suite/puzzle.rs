//! A puzzle without its picture: vouching, correcting, samurais and storing.

use serde_json::json;
use sudolens::present::{Game, Parsed, Shared};
use sudolens::puzzle::{
    Digit, Grid, Layout, LayoutError, PuzzleGrid, Samurai, Size, Trust, UnitKind,
};
use sudolens::{Corrections, Puzzle, Reading, Reveal, Status};

use crate::scene::{Sheet, Variety, classic, solution};
use crate::support::{cell, with};

fn status(puzzle: &Puzzle) -> Status {
    puzzle.readings()[0].status
}

fn confirmation() -> Corrections {
    let mut corrections = Corrections::default();
    corrections.confirm = true;
    corrections
}

fn samurai_readings() -> Vec<Reading> {
    let grids = Sheet::plain(Variety::Samurai, 1).grids;
    grids.iter().map(|grid| Reading::of_layout(&grid.layout, &grid.givens, &Grid::EMPTY)).collect()
}

#[test]
fn only_a_puzzle_that_is_vouched_for_gets_an_answer() {
    use Status::{Conflict, MultipleSolutions, Solved, Uncertain, UnknownRules};
    for (trust, has_more_rules, expected) in [
        (Trust::Vouched, false, [Solved, Conflict, MultipleSolutions]),
        (Trust::Vouched, true, [Solved, UnknownRules, UnknownRules]),
        (Trust::Unconfirmed, false, [Uncertain, Conflict, MultipleSolutions]),
        (Trust::Unconfirmed, true, [Uncertain, UnknownRules, UnknownRules]),
        (Trust::Uncertain, false, [Uncertain; 3]),
    ] {
        let all = [classic(), with(classic(), "r1c3", 5), Grid::EMPTY];
        for (givens, expected) in all.into_iter().zip(expected) {
            let mut puzzle = Puzzle::from(givens);
            puzzle.trust = trust;
            puzzle.unchecked_rules.extend(has_more_rules.then(|| "thermometer".into()));
            puzzle.first_mut().entries = with(Grid::EMPTY, "r1c4", 2);

            let reading = puzzle.readings().remove(0);
            assert_eq!(reading.status, expected, "{trust:?} {givens}");
            assert_eq!(reading.solution.is_some(), expected == Solved);
            assert_eq!(reading.mistakes.len(), usize::from(expected == Solved));
            assert_eq!(status(&Puzzle::from(&reading)), expected, "without its reading");
        }
    }
}

#[test]
fn a_mended_reading_is_uncertain_until_it_is_confirmed() {
    let misread = Puzzle::from(&Reading::of(&with(classic(), "r1c3", 5), &Grid::EMPTY));
    let mut mending = Corrections::default();
    mending.givens.insert(cell("r1c3"), None);
    let mended = misread.corrected(&[mending.clone()]).unwrap();
    assert_eq!(status(&mended), Status::Uncertain);

    let confirmed = mending.confirming(&mended.readings()[0]).unwrap();
    let read_otherwise = Puzzle::from(with(classic(), "r9c1", 1)).with_status(Status::Uncertain);
    for puzzle in [misread, read_otherwise] {
        let reading =
            puzzle.corrected(std::slice::from_ref(&confirmed)).unwrap().readings().remove(0);
        assert_eq!(reading.solution, Some(solution(&classic())));
    }
}

#[test]
fn a_digit_settles_its_cell_and_takes_the_place_of_its_marks() {
    let mut puzzle = Puzzle::from(classic());
    let (played, noted) = (cell("r1c3"), cell("r1c4"));
    let [two, four, six] = [2, 4, 6].map(|value| Digit::new(value).unwrap());
    let grid = puzzle.first_mut();
    grid.marks = [(played, four), (noted, two)].into_iter().collect();
    (grid.doubtful, grid.doubtful_marks) = (vec![played, noted], vec![noted]);

    let mut corrections = Corrections::default();
    corrections.entries.insert(played, Some(four));
    corrections.marks.insert(noted, vec![six]);
    let reading = puzzle.corrected(&[corrections.clone()]).unwrap().readings().remove(0);
    assert_eq!(reading.entries, with(Grid::EMPTY, "r1c3", 4));
    assert!(reading.marks.iter().eq([(noted, six)]));
    assert_eq!((reading.doubtful, reading.doubtful_marks), (vec![noted], vec![]));

    let small = Puzzle::from(Grid::empty(Size::new(4).unwrap()));
    assert!(matches!(small.corrected(&[corrections]), Err(LayoutError::Digit { value: 6, .. })));
}

#[test]
fn a_samurai_is_one_puzzle() {
    let readings = samurai_readings();
    let [puzzle] = &Puzzle::of_readings(&readings)[..] else { panic!("one puzzle") };
    assert!(puzzle.grids().iter().all(|grid| grid.layout.is_classic()));
    assert_eq!(puzzle.readings(), readings);

    let is_open = |&(corner, at, _): &(usize, _, _)| puzzle.grids()[corner].givens[at].is_none();
    let (corner, at, twin) = Samurai::shared_cells().find(is_open).unwrap();
    let mut corrections = vec![Corrections::default(); 3];
    corrections[Samurai::CENTRE].entries.insert(twin, Digit::new(3));
    assert_eq!(puzzle.corrected(&corrections).unwrap().grids()[corner].entries[at], Digit::new(3));

    let doubted = puzzle.clone().with_status(Status::Uncertain);
    for (count, expected) in [(4, Status::Uncertain), (5, Status::Solved)] {
        assert_eq!(status(&doubted.corrected(&vec![confirmation(); count]).unwrap()), expected);
    }

    let mut grids: [PuzzleGrid; 5] = puzzle.grids().to_vec().try_into().unwrap();
    (grids[corner].givens[at], grids[Samurai::CENTRE].givens[twin]) =
        (Digit::new(1), Digit::new(2));
    assert!(matches!(Puzzle::samurai(grids), Err(LayoutError::SharedCell { .. })));
}

#[test]
fn samurais_side_by_side_are_told_apart_and_a_part_stays_alone() {
    let readings = samurai_readings();
    let sizes = |places: &[usize]| -> Vec<usize> {
        let puzzles = Puzzle::of_readings(places.iter().map(|&place| &readings[place]));
        puzzles.iter().map(|puzzle| puzzle.grids().len()).collect()
    };
    assert_eq!(sizes(&[0, 1, 0, 1, 2, 2, 3, 4, 3, 4]), [5, 5]);
    assert_eq!(sizes(&[0, 1, 3, 4]), [1; 4]);
    assert_eq!(Puzzle::from(&readings[2]).readings()[0].solution, readings[2].solution);
}

#[test]
fn a_stored_puzzle_comes_back_or_is_refused() {
    let mut puzzle = Puzzle::of_readings(&samurai_readings()).remove(0);
    puzzle.first_mut().marks.insert(cell("r1c1"), Digit::new(2).unwrap());
    assert_eq!(serde_json::from_value::<Puzzle>(json!(puzzle)).unwrap(), puzzle);
    for (pointer, value) in [
        ("/grids", json!([])),
        ("/grids/0/entries", json!(".".repeat(16))),
        ("/grids/0/doubtful", json!(["r10c1"])),
        ("/grids/0/marks", json!({"r1c1": [10]})),
    ] {
        let mut stored = json!(puzzle);
        *stored.pointer_mut(pointer).unwrap() = value;
        assert!(serde_json::from_value::<Puzzle>(stored).is_err(), "{pointer}");
    }
}

#[test]
fn a_variant_has_its_own_confidences_and_kinds_of_unit() {
    let empty = Grid::empty(Size::new(6).unwrap());
    let layout = Layout::boxed(empty.size()).with_diagonals(true);
    assert_eq!(Reading::of_layout(&layout, &empty, &empty).confidence, [1.0; 36]);
    assert_eq!(layout.units().last().unwrap().0.kind(), UnitKind::Diagonal);
}

#[test]
fn a_samurai_is_shown_and_shared_as_one() {
    let puzzle = Puzzle::of_readings(&samurai_readings()).remove(0);
    let view = Game::of_puzzle(&puzzle, &[]).unwrap().view(Reveal::Hint, Samurai::CENTRE);
    let shown = |grid: usize, at| view.grids[grid].annotations.cells[Size::CLASSIC.index(at)];
    for (corner, at, twin) in Samurai::shared_cells() {
        let (outer, inner) = (shown(corner, at), shown(Samurai::CENTRE, twin));
        assert_eq!((outer.answer, outer.highlight), (inner.answer, inner.highlight));
        assert_eq!(view.grids[corner].twins[&at].cell, twin);
    }
    assert_eq!(Parsed::new(view.shared.fragment.unwrap().as_bytes()).unwrap().puzzle, puzzle);
    assert_eq!(Shared::new(&puzzle.with_status(Status::Uncertain)).fragment, None);
}

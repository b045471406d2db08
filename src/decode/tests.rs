use std::collections::BTreeMap;

use itertools::iproduct;

use super::*;
use crate::evidence::{Look, Scores};
use crate::puzzle::{Digit, Rules, Samurai};
use crate::recognize::fake::{clear, entry, given};
use crate::solve::{Solutions, solve};

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

fn puzzle() -> Grid {
    PUZZLE.parse().unwrap()
}

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

fn read(grid: &Grid, altered: &[(Cell, Scores)], options: Options) -> Reading {
    let mut evidence = clear(grid);
    altered.iter().for_each(|&(cell, scores)| evidence[cell] = scores);
    decode(&evidence, options)
}

static NOTHING: Corrections = Corrections {
    marks: BTreeMap::new(),
    givens: BTreeMap::new(),
    entries: BTreeMap::new(),
    confirm: false,
    regions: None,
    cages: Vec::new(),
    sums: BTreeMap::new(),
    diagonal: None,
    windoku: None,
};
pub const CORRECTING: Options =
    Options { correct: true, rules: &Rules::Auto, stated: &NOTHING, samurai: None };

#[test]
fn a_doubtful_digit_is_corrected_and_reported() {
    let altered = [(cell("r1c2"), given(&[(8, 0.7), (3, 0.3)]))];
    let reading = read(&puzzle(), &altered, CORRECTING);
    assert_eq!((reading.status, reading.givens), (Status::Solved, puzzle()));
    let expected = Overruled { cell: cell("r1c2"), seen: Digit::new(8), used: Digit::new(3) };
    assert_eq!(reading.corrected, [expected]);
    assert!((reading.confidence[1] - 0.3).abs() < 1e-6);

    let untouched = read(&puzzle(), &altered, Options { correct: false, ..CORRECTING });
    assert_eq!((untouched.status, untouched.corrected), (Status::Conflict, vec![]));
}

#[test]
fn a_clear_misprint_is_reported_as_given() {
    let reading = read(&puzzle(), &[(cell("r1c2"), given(&[(8, 0.998), (3, 0.002)]))], CORRECTING);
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
    let fragment = given(&[(wrong.get(), 1.0)]);
    for scores in [
        Scores { given: 0.3, empty: 0.7, ..fragment },
        Scores { given: 0.8, foreign: 0.2, ..fragment },
        Scores { given: 0.7, hidden: 0.3, ..fragment },
    ] {
        let reading = read(&puzzle(), &[(at, scores)], CORRECTING);
        assert_eq!((reading.status, reading.solution), (Status::Uncertain, None), "{scores:?}");
        assert!(reading.doubtful.contains(&at));
    }
}

#[test]
fn rival_answers_make_a_grid_uncertain_until_the_user_decides() {
    let (at, right, wrong) = fateful_clue();
    let altered = [(at, given(&[(wrong.get(), 0.95), (right.get(), 0.05)]))];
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
    let reading = read(&puzzle(), &[(fateful_clue().0, Scores::HIDDEN)], CORRECTING);
    assert_eq!((reading.status, reading.solution), (Status::Uncertain, None));
}

#[test]
fn entries_are_right_wrong_or_doubtful() {
    // The first row is 534678912.
    let altered = [
        (cell("r1c3"), entry(&[(9, 0.7), (4, 0.3)])),
        (cell("r1c4"), entry(&[(2, 1.0)])),
        (cell("r1c6"), entry(&[(1, 0.5), (7, 0.5)])),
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
fn a_writer_whose_2_has_passed_for_a_7_is_not_blamed_for_another() {
    let (plain, unclear) = (entry(&[(7, 1.0)]), entry(&[(7, 0.7), (2, 0.3)]));
    let alone = read(&puzzle(), &[(cell("r1c9"), plain)], CORRECTING);
    assert_eq!(alone.mistakes, [cell("r1c9")]);
    let both = read(&puzzle(), &[(cell("r1c9"), plain), (cell("r2c3"), unclear)], CORRECTING);
    assert_eq!((both.mistakes, both.doubtful), (vec![], vec![cell("r1c9"), cell("r2c3")]));
}

#[test]
fn a_puzzle_copied_out_by_hand_is_all_givens() {
    let altered: Vec<_> =
        puzzle().filled().map(|(cell, d)| (cell, entry(&[(d.get(), 1.0)]))).collect();
    let reading = read(&Grid::EMPTY, &altered, CORRECTING);
    assert_eq!(
        (reading.status, reading.givens, reading.entries),
        (Status::Solved, puzzle(), Grid::EMPTY)
    );
}

fn solution() -> Grid {
    solve(&puzzle()).unique().unwrap()
}

#[test]
fn a_hidden_clue_that_the_puzzle_can_spare_is_only_doubtful() {
    let is_spare = |&cell: &Cell| solve(&puzzle().with(cell, None)).unique().is_some();
    let spare = puzzle().filled().map(|(cell, _)| cell).find(is_spare).unwrap();
    let reading = read(&puzzle(), &[(spare, Scores::HIDDEN)], CORRECTING);
    assert_eq!((reading.solution, reading.givens[spare]), (Some(solution()), None));
    assert_eq!(reading.doubtful, [spare]);
}

#[test]
fn no_clue_is_changed_to_make_up_for_a_lost_one() {
    let grid = puzzle();
    let clues = || grid.filled().map(|(cell, _)| cell);
    let is_trap = |&(lost, other, digit): &(Cell, Cell, Digit)| {
        let rest = grid.with(lost, None);
        lost != other
            && solve(&rest).unique().is_none()
            && solve(&rest.with(other, Some(digit))).unique().is_some()
    };
    let (lost, other, digit) = iproduct!(clues(), clues(), Digit::all()).find(is_trap).unwrap();
    let unsure = given(&[(grid[other].unwrap().get(), 0.6), (digit.get(), 0.4)]);
    let reading = read(&grid.with(lost, None), &[(other, unsure)], CORRECTING);
    assert_eq!((reading.status, reading.corrected), (Status::MultipleSolutions, vec![]));
}

#[test]
fn many_mistakes_that_one_misread_clue_explains_are_not_blamed() {
    let grid = puzzle();
    let rival = |(cell, digit)| Some((cell, digit, solve(&grid.with(cell, Some(digit))).unique()?));
    let rivals = iproduct!(grid.filled().map(|(cell, _)| cell), Digit::all()).filter_map(rival);
    let (at, wrong, _) =
        rivals.max_by_key(|rival| rival.2.differences(&solution()).count()).unwrap();
    let answer = solution();
    let played = answer.filled().filter(|&(cell, _)| grid[cell].is_none());
    let played = played.map(|(cell, digit)| (cell, entry(&[(digit.get(), 1.0)]))).collect_vec();
    let reading = read(&grid.with(at, Some(wrong)), &played, CORRECTING);
    assert_eq!((reading.status, reading.mistakes), (Status::Uncertain, vec![]));
    assert!(reading.doubtful.contains(&at));
}

#[test]
fn ink_that_may_be_no_entry_is_doubted_and_never_blamed() {
    for digit in [4, 2] {
        let faint = Scores { entry: 0.6, empty: 0.4, ..entry(&[(digit, 1.0)]) };
        let reading = read(&puzzle(), &[(cell("r1c3"), faint)], CORRECTING);
        assert_eq!((reading.doubtful, reading.mistakes), (vec![cell("r1c3")], vec![]));
        assert_eq!(reading.entries[cell("r1c3")], Digit::new(4).filter(|_| digit == 4));
    }
}

#[test]
fn where_roles_are_unclear_the_givens_are_a_set_with_one_solution() {
    let grid = puzzle();
    let unclear = |(cell, digit): (Cell, Digit)| {
        (cell, Scores { given: 0.3, entry: 0.7, ..given(&[(digit.get(), 1.0)]) })
    };
    let altered = grid.filled().step_by(2).map(unclear).collect_vec();
    let reading = read(&grid, &altered, CORRECTING);
    assert_eq!((reading.givens, reading.solution), (grid, Some(solution())));
    assert_eq!(reading.corrected, []);
}

#[test]
fn a_key_stays_a_key_with_a_cell_lost_or_taken_for_an_entry() {
    let altered = [(cell("r1c1"), Scores::EMPTY), (cell("r1c2"), entry(&[(3, 1.0)]))];
    let reading = read(&solution(), &altered, CORRECTING);
    assert_eq!((reading.kind, reading.givens), (Kind::AnswerKey, solution()));
}

#[test]
fn a_puzzle_is_not_called_finished_on_an_entry_that_looks_wrong() {
    let (grid, answer) = (puzzle(), solution());
    let played = answer.filled().filter(|&(cell, _)| grid[cell].is_none());
    let mut played = played.map(|(cell, digit)| (cell, entry(&[(digit.get(), 1.0)]))).collect_vec();
    for (right, is_finished) in [(0.6, true), (0.4, false)] {
        played[0].1 = entry(&[(4, right), (9, 1.0 - right)]);
        let reading = read(&grid, &played, CORRECTING);
        assert_eq!((reading.entries.count(), reading.is_finished()), (51, is_finished));
    }
}

/// The givens and solutions of a samurai in which only the shared boxes are empty.
fn samurai() -> ([Grid; 5], [Grid; 5]) {
    let mut solutions = [Grid::EMPTY; 5];
    for place in [2, 0, 1, 3, 4] {
        let shared = |cell| Samurai::translate(cell, place, 2).and_then(|twin| solutions[2][twin]);
        let Solutions::Several(solution, _) = solve(&Grid::from_fn(shared)) else { panic!() };
        solutions[place] = solution;
    }
    let givens = std::array::from_fn(|place| {
        let is_shared =
            |cell| (0..5).any(|to| to != place && Samurai::translate(cell, place, to).is_some());
        Grid::from_fn(|cell| solutions[place][cell].filter(|_| !is_shared(cell)))
    });
    (givens, solutions)
}

#[test]
fn a_samurai_is_solved_as_one_and_corrected_as_one() {
    let (givens, solutions) = samurai();
    let read = |scores: Scores| {
        let mut evidence = givens.each_ref().map(clear);
        evidence[4][cell("r9c9")] = scores;
        decode_samurai(evidence.each_ref(), [&NOTHING; 5], CORRECTING)
    };
    let right = solutions[4][cell("r9c9")].unwrap().get();
    let wrong = right % 9 + 1;
    let mended = read(given(&[(wrong, 0.7), (right, 0.3)]));
    assert_eq!(mended.each_ref().map(|reading| reading.solution), solutions.map(Some));
    assert_eq!(mended.map(|reading| reading.corrected.len()), [0, 0, 0, 0, 1]);
    assert_eq!(read(given(&[(wrong, 1.0)])).map(|reading| reading.solution), [None; 5]);
}

fn on_paper(level: f32) -> Look {
    Look { paper: [level; 3], ink: [230.0; 3], height: 30, stroke: 3.0, slant: 0.0 }
}

/// A game in an app that shades its givens, with these entries right and the first of them wrong.
/// The network is `sure` of each role, which below a half is to be wrong.
fn game(entered: usize, sure: f32, entry_paper: f32) -> (Evidence, Cell) {
    let (grid, mut evidence) = (puzzle(), clear(&Grid::EMPTY));
    let free = grid.cells().filter(|&cell| grid[cell].is_none()).take(entered).collect_vec();
    for (cell, digit) in solution().filled().filter(|(c, _)| grid[*c].is_some() || free.contains(c))
    {
        // The first row is 534678912, and no given forbids a 2 in r1c3.
        let digit = if cell == free[0] { 2 } else { digit.get() };
        let (role, paper) =
            if grid[cell].is_some() { (sure, 40.0) } else { (1.0 - sure, entry_paper) };
        evidence[cell] = given(&[(digit, 1.0)]).with_role(role);
        evidence.looks.insert(cell, on_paper(paper));
    }
    (evidence, free[0])
}

#[test]
fn the_rules_tell_which_group_is_printed_when_the_network_has_it_backwards() {
    for entered in 1..=50 {
        let (evidence, wrong) = game(entered, 0.3, 60.0);
        let reading = decode(&evidence, CORRECTING);
        assert_eq!((reading.givens, reading.solution), (puzzle(), Some(solution())), "{entered}");
        assert_eq!((reading.mistakes, reading.corrected), (vec![wrong], vec![]), "{entered}");
    }
}

#[test]
fn a_slip_that_is_played_on_does_not_turn_the_entries_into_givens() {
    let mut tried = 0;
    for (clue, digit) in puzzle().filled() {
        // The player's digits all fit an answer that only this clue contradicts.
        let answers = Digit::all()
            .filter(|&other| other != digit)
            .filter_map(|other| solve(&puzzle().with(clue, Some(other))).unique());
        for (answer, role) in iproduct!(answers, [0.3, 0.6]) {
            let mut evidence = game(50, role, 60.0).0;
            for cell in evidence.looks.clone().into_keys().filter(|&cell| puzzle()[cell].is_none())
            {
                evidence[cell].digit = entry(&[(answer[cell].unwrap().get(), 1.0)]).digit;
            }
            let reading = decode(&evidence, CORRECTING);
            assert!(reading.solution.is_none_or(|it| it == solution()), "{clue} at {role}");
            tried += 1;
        }
    }
    assert!(tried > 0);
}

#[test]
fn no_answer_rests_on_a_guess_at_the_roles_under_a_highlight() {
    // The player slipped and played on. Other sixes than the true ones also leave one solution.
    let [givens, entries]: [Grid; 2] = [
        "57..16.....43.......8....4245...8.......7.......2...5893....8.......34.....89..16",
        "..24..98319..8256736.9571....6.3.2918295.1634713.49.....1764.2568512..79247..53..",
    ]
    .map(|digits| digits.parse().unwrap());
    for lit in Digit::all() {
        let mut evidence = clear(&Grid::EMPTY);
        for (cell, digit) in givens.or(&entries).filled() {
            let (role, paper) = match givens[cell] {
                _ if digit == lit => (0.05, 120.0),
                Some(_) => (0.99, 40.0),
                None => (0.01, 60.0),
            };
            evidence[cell] = given(&[(digit.get(), 1.0)]).with_role(role);
            evidence.looks.insert(cell, on_paper(paper));
        }
        let answer = decode(&evidence, CORRECTING).solution;
        assert!(answer.is_none() || answer == solve(&givens).unique(), "with {lit} highlighted");
    }
}

#[test]
fn a_lone_entry_is_told_by_its_look_and_not_called_a_misprint() {
    let (mut evidence, wrong) = game(1, 0.999, 60.0);
    evidence[wrong] = evidence[wrong].with_role(0.999);
    let reading = decode(&evidence, CORRECTING);
    assert_eq!((reading.solution, reading.mistakes), (Some(solution()), vec![wrong]));
}

#[test]
fn where_looks_cannot_tell_no_wrong_answer_is_given_and_the_removable_cells_are_named() {
    for entered in 1..=50 {
        let reading = decode(&game(entered, 0.001, 40.0).0, CORRECTING);
        assert!(reading.solution.is_none_or(|answer| answer == solution()), "{entered}");
    }
    let (evidence, wrong) = game(1, 1.0, 40.0);
    let reading = decode(&evidence.map(|scores| scores.with_role(1.0)), CORRECTING);
    assert_eq!(reading.status, Status::NoSolution);
    assert!(reading.doubtful.contains(&wrong));
}

#[test]
fn a_finished_page_settles_a_clue_that_would_be_in_doubt() {
    let (at, right, wrong) = fateful_clue();
    let (grid, answer) = (puzzle(), solution());
    let played = answer.filled().filter(|&(cell, _)| grid[cell].is_none());
    let mut played = played.map(|(cell, digit)| (cell, entry(&[(digit.get(), 1.0)]))).collect_vec();
    played.push((at, given(&[(right.get(), 0.93), (wrong.get(), 0.07)])));
    assert_eq!(read(&grid, &played, CORRECTING).solution, Some(answer));
}

#[test]
fn a_key_that_lacks_a_column_stays_a_key_and_is_not_filled_in() {
    let cut = Cell::all().filter(|cell| cell.column() == 9).collect_vec();
    let altered = cut.iter().map(|&cell| (cell, Scores::HIDDEN)).collect_vec();
    let reading = read(&solution(), &altered, CORRECTING);
    assert_eq!((reading.kind, reading.status), (Kind::AnswerKey, Status::Uncertain));
    assert_eq!((reading.givens.count(), reading.doubtful), (72, cut));
}

#[test]
fn something_that_lies_on_a_needed_clue_is_named() {
    let is_needed = |&cell: &Cell| solve(&puzzle().with(cell, None)).unique().is_none();
    let needed = puzzle().filled().map(|(cell, _)| cell).find(is_needed).unwrap();
    let disc = Scores { foreign: 1.0, empty: 0.0, ..Scores::EMPTY };
    assert_eq!(read(&puzzle(), &[(needed, disc)], CORRECTING).doubtful, [needed]);
}

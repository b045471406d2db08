//! Hints, nudges and explanations for layouts other than the classic one.

use std::collections::BTreeSet;

use itertools::Itertools;
use sudolens::puzzle::{Cage, Grid, Layout, Size, Symbols};
use sudolens::solve::Technique::{self, *};
use sudolens::solve::{
    HintKind, Step, explain, explain_in, hint, hint_in, nudge, nudge_in, rate, solve,
};

use crate::hints_player::Player;
use crate::scene::{Variant, Variety, classic, merged_killer, puzzle};

/// With as few givens as can be reached quickly, so that the harder techniques are needed.
fn hard(variety: Variety, seed: u64) -> Variant {
    let size = variety.size();
    variety.puzzle_with(seed, if size > Size::CLASSIC { size.area() * 42 / 100 } else { 0 })
}

fn steps(Variant { layout, givens, .. }: &Variant) -> Vec<Step> {
    explain_in(layout, givens, &Grid::empty(layout.size())).unwrap()
}

#[test]
fn an_explanation_proves_every_cell_of_every_kind() {
    let mut used = BTreeSet::new();
    for variety in Variety::all() {
        let is_slow = variety.size() > Size::CLASSIC || variety == Variety::Samurai;
        for seed in 0..if is_slow { 3 } else { 12 } {
            let puzzle = hard(variety, seed);
            let mut player = Player::new(&puzzle.layout, &puzzle.givens, puzzle.solution);
            for step in steps(&puzzle) {
                player.follow(&step);
                used.insert(step.technique);
            }
            assert!(player.is_done(), "{variety:?} {seed}");
        }
    }
    let own = [CageSum, InniesAndOuties, SharedBox, OtherGrid];
    assert!(used.len() >= 28 && own.iter().all(|each| used.contains(each)), "{used:?}");
}

#[test]
fn each_hint_follows_from_its_steps_and_its_nudge_gives_nothing_away() {
    for variety in Variety::all() {
        let Variant { layout, givens, solution } = variety.puzzle(1);
        let mut entries = Grid::empty(layout.size());
        while let Some(hint) = hint_in(&layout, &givens, &entries) {
            assert!(hint.kind == HintKind::Place && hint.because.contains(&hint.cell.to_string()));
            let mut player = Player::new(&layout, &givens.or(&entries), solution);
            hint.steps.iter().for_each(|step| player.follow(step));
            let is_sum = hint.because.contains("cage");
            let last = if is_sum || hint.technique >= OtherGrid { Reveal } else { HiddenSingle };
            player.place((hint.cell, hint.digit.unwrap()), last);

            let nudge = nudge_in(&layout, &givens, &entries).unwrap();
            assert_eq!(nudge.technique, hint.technique);
            assert!(!nudge.text.contains(char::is_numeric), "{}", nudge.text);
            let is_cage = layout.cages().iter().any(|cage| cage.cells == nudge.cells);
            assert!(is_cage || layout.units().contains(&(nudge.unit, nudge.cells)));
            entries[hint.cell] = hint.digit;
        }
        assert_eq!(givens.or(&entries), solution, "{variety:?}");
    }
}

#[test]
fn sentences_use_the_puzzles_own_symbols() {
    let mut puzzle = hard(Variety::Boxes(16), 0);
    let numbered = steps(&puzzle);
    let letters = Symbols::new("ABCDEFGHIJKLMNOP").unwrap();
    puzzle.layout = puzzle.layout.with_symbols(letters).unwrap();
    for (step, numbered) in steps(&puzzle).iter().zip(&numbered) {
        assert_eq!((step.digit, &step.eliminations), (numbered.digit, &numbered.eliminations));
        let words: Vec<&str> = step.because.split([' ', ',', '.', ':']).collect();
        for pair in words.windows(2).filter(|pair| pair[1].parse::<u8>().is_ok()) {
            assert!(["row", "column"].contains(&pair[0]), "{}", step.because);
        }
        for digit in step.eliminations.iter().map(|gone| gone.digit).chain(step.digit) {
            assert!(words.contains(&letters.name(digit).as_str()), "{}", step.because);
        }
    }

    let lettered = Layout::classic().clone().with_symbols(Symbols::new("ABCDEFGHI").unwrap());
    let hint = hint_in(&lettered.unwrap(), &classic(), &Grid::EMPTY).unwrap();
    assert!(hint.because.contains(&format!("for {}:", letters.name(hint.digit.unwrap()))));
}

#[test]
fn further_units_are_named_so_that_they_can_be_found() {
    for (variety, words) in [
        (Variety::Jigsaw(9), "In the region at r"),
        (Variety::Diagonal(9), "the diagonal from the top "),
        (Variety::Windoku, " left window"),
        (Variety::Killer(9), "The digits of the cage at r"),
        (
            Variety::Samurai,
            "This grid cannot be finished on its own. It shares the bottom right box with the centre",
        ),
    ] {
        assert!(
            steps(&hard(variety, 0)).iter().any(|step| step.because.contains(words)),
            "{words}"
        );
    }
}

#[test]
fn the_rule_of_45_uses_the_sum_of_the_grids_own_digits() {
    let size = Size::new(4).unwrap();
    let cage =
        |sum, cells: &str| Cage::new(sum, cells.split(' ').filter_map(|c| size.cell_named(c)));
    let cages = vec![
        cage(6, "r1c1 r1c2 r1c3"),
        cage(6, "r1c4 r2c4"),
        cage(5, "r2c1 r3c1"),
        cage(5, "r2c2 r2c3"),
        cage(4, "r3c2 r4c2"),
        cage(7, "r3c3 r3c4"),
        cage(3, "r4c3 r4c4"),
    ];
    let layout = Layout::boxed(size).with_cages(cages).unwrap();
    let first = hint_in(&layout, &Grid::empty(size), &Grid::empty(size)).unwrap();
    assert_eq!(
        (first.technique, first.because.as_str()),
        (
            InniesAndOuties,
            "The digits of row 1 add up to 10, and the cages wholly inside to 6, which leaves 4 for r1c4."
        )
    );
}

#[test]
fn an_entry_that_repeats_a_digit_of_its_diagonal_is_the_first_thing_to_fix() {
    let Variant { layout, givens, .. } = Variety::Diagonal(9).puzzle(0);
    let (_, diagonal) = layout.units().pop().unwrap();
    let given = *diagonal.iter().find(|&&cell| givens[cell].is_some()).unwrap();
    let empty = *diagonal.iter().rfind(|&&cell| givens[cell].is_none()).unwrap();
    let fix = hint_in(&layout, &givens, &Grid::EMPTY.with(empty, givens[given])).unwrap();
    assert!(fix.kind == HintKind::Fix && fix.cell == empty && fix.cells.contains(&given));
}

#[test]
fn a_grid_of_any_size_has_boxes_unless_a_layout_is_given() {
    for side in [4, 6, 16] {
        let Variant { layout, givens, solution } = Variety::Boxes(side).puzzle(0);
        let none = Grid::empty(layout.size());
        assert_eq!(solve(&givens).unique(), Some(solution));
        assert_eq!(hint(&givens, &none).unwrap(), hint_in(&layout, &givens, &none).unwrap());
        assert!(nudge(&givens, &none).is_some() && explain(&givens, &none).is_some());
        assert_eq!((rate(&givens), hint_in(&layout, &givens, &classic())), (None, None));
        assert_eq!(hint(&puzzle(0, 30), &solution), None);
    }
}

/// Every set of different digits with a cage's sum must be named as left or as excluded.
#[test]
fn a_cage_sum_accounts_for_every_combination() {
    let mut excluded = 0;
    for puzzle in (0..6).map(|seed| hard(Variety::Killer(9), seed)) {
        for step in steps(&puzzle).iter().filter(|step| step.technique == CageSum) {
            let is_its = |cage: &&Cage| cage.cells == step.cells;
            let Some(cage) = puzzle.layout.cages().iter().find(is_its) else { continue };
            let sets = (1..=9_u8).combinations(cage.cells.len());
            let sets = sets.filter(|set| set.iter().sum::<u8>() == cage.sum).collect_vec();
            let is_named = |set: &Vec<u8>| step.because.contains(&set.iter().join("+"));
            assert!(sets.len() > 6 || sets.iter().all(is_named), "{}", step.because);
            excluded += step.because.matches("which excludes").count();
        }
    }
    assert!(excluded > 20, "{excluded}");
}

#[test]
fn a_killer_that_sums_alone_do_not_finish_is_finished_by_supposing() {
    let (mut clashes, mut suppositions) = (0, 0);
    for puzzle in (0..4).map(merged_killer) {
        let mut player = Player::new(&puzzle.layout, &puzzle.givens, puzzle.solution);
        for step in steps(&puzzle) {
            player.follow(&step);
            clashes += usize::from(step.because.contains("There is no making"));
            suppositions += usize::from(step.technique == ForcingNet && step.links.is_empty());
        }
    }
    assert!(clashes > 0 && suppositions > 0, "{clashes} and {suppositions}");
}

#[test]
fn sums_are_among_the_easiest_techniques() {
    let order: [Technique; 8] = [
        NakedSingle,
        CageSum,
        LockedCandidates,
        InniesAndOuties,
        NakedPair,
        ForcingNet,
        OtherGrid,
        Reveal,
    ];
    assert!(order.is_sorted());
}

use std::collections::BTreeSet;

use sudolens::puzzle::Grid;
use sudolens::solve::{HintKind, Technique, hint};

use crate::scene::{classic, entries, puzzle, solution};

#[test]
fn following_hints_solves_any_puzzle_and_none_contradicts_the_solution() {
    let mut used = BTreeSet::new();
    // Few puzzles call for a swordfish; 1343 does.
    for seed in (0..400).chain([1343]) {
        let givens = puzzle(seed, 0);
        let (answer, mut entries) = (solution(&givens), Grid::EMPTY);
        while let Some(hint) = hint(&givens, &entries) {
            assert_eq!((hint.kind, hint.digit), (HintKind::Place, answer[hint.cell]), "{givens}");
            assert!(
                givens[hint.cell].or(entries[hint.cell]).is_none()
                    && hint.because.contains(&hint.cell.to_string())
            );
            for step in &hint.steps {
                assert!(
                    step.eliminations.iter().all(|gone| answer[gone.cell] != Some(gone.digit)),
                    "{}",
                    step.because
                );
                used.insert(step.technique);
            }
            used.insert(hint.technique);
            entries[hint.cell] = hint.digit;
        }
        assert_eq!(givens.count() + entries.count(), 81);
    }
    use Technique::*;
    let all = [
        HiddenSingle,
        NakedSingle,
        LockedCandidates,
        NakedPair,
        HiddenPair,
        NakedTriple,
        HiddenTriple,
        XWing,
        Swordfish,
        XyWing,
        Reveal,
    ];
    assert_eq!(used, all.into());
}

#[test]
fn the_easiest_step_comes_first() {
    let first = hint(&classic(), &Grid::EMPTY).unwrap();
    assert_eq!((first.technique, first.steps.len()), (Technique::HiddenSingle, 0));
    assert!(first.cells.iter().all(|&cell| classic()[cell] == first.digit));
}

#[test]
fn there_is_no_hint_for_a_finished_or_improper_puzzle() {
    assert_eq!(hint(&classic(), &entries(&classic(), 1)), None);
    assert_eq!(hint(&Grid::EMPTY, &Grid::EMPTY), None);
}

//! Hints that go on from a player's own pencil marks.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::json;
use sudolens::present::{annotations, remarks};
use sudolens::puzzle::{Cell, Digit, Grid, Layout, Marks};
use sudolens::solve::{
    Difficulty, Hint, HintKind, Notation, Position, Technique, generate, hint_in,
};
use sudolens::{Reading, Reveal};

use crate::hints_player::Player;
use crate::scene::{Variant, Variety, puzzle, solution};

/// A game in which the player does just what each hint says.
#[derive(Clone)]
struct Game {
    layout: Layout,
    givens: Grid,
    solution: Grid,
    entries: Grid,
    marks: Marks,
}

impl Game {
    /// With every candidate pencilled in.
    fn new(Variant { layout, givens, solution }: Variant) -> Self {
        let marks = Player::new(&layout, &givens, solution).marks();
        Self { entries: Grid::empty(layout.size()), layout, givens, solution, marks }
    }

    fn classic(givens: Grid) -> Self {
        Self::new(Variant {
            layout: Layout::classic().clone(),
            givens,
            solution: solution(&givens),
        })
    }

    fn position(&self) -> Position<'_> {
        Position::new(&self.layout, &self.givens, &self.entries).with_marks(&self.marks, &[])
    }

    fn follow(&mut self, hint: &Hint) {
        if hint.kind == HintKind::Place {
            self.entries[hint.cell] = hint.digit;
            self.marks = self.marks.without(&self.entries);
        }
        let gone = hint.steps.iter().flat_map(|step| &step.eliminations);
        gone.for_each(|gone| self.marks.remove(gone.cell, gone.digit));
    }

    /// Each position of the game in which the marks are tidy, with its hint.
    fn turns(mut self) -> impl Iterator<Item = (Self, Hint)> {
        let all = std::iter::from_fn(move || {
            let (before, hint) = (self.clone(), self.position().hint()?);
            self.follow(&hint);
            Some((before, hint))
        });
        all.filter(|(_, hint)| hint.technique != Technique::Tidy)
    }

    fn answer(&self, cell: Cell) -> Digit {
        self.solution[cell].unwrap()
    }

    /// A cell that keeps a mark when its own digit is rubbed out.
    fn undecided_cell(&self, rng: &mut Rng) -> Option<Cell> {
        rng.choice(Vec::from_iter(self.marks.cells().filter(|&c| self.marks.of(c).count() > 1)))
    }

    /// Plays to the end, checking each hint with a [`Player`], and returns the techniques used.
    fn play_checked(mut self, rng: &mut Rng) -> BTreeSet<Technique> {
        let mut player = Player::new(&self.layout, &self.givens, self.solution);
        let mut used = BTreeSet::new();
        while let Some(hint) = self.position().hint() {
            self.finds_a_lost_mark(rng);
            let nudge = self.position().nudge().unwrap();
            assert_eq!((nudge.kind, nudge.technique), (hint.kind, hint.technique));
            assert!(!nudge.text.contains(char::is_numeric), "{}", nudge.text);
            let is_untidy = self.marks != player.marks();
            assert_eq!(hint.technique == Technique::Tidy, is_untidy, "{}", hint.because);
            match (hint.kind, &hint.steps[..]) {
                (HintKind::Place, []) => {
                    player.place((hint.cell, hint.digit.unwrap()), hint.technique);
                }
                (HintKind::Eliminate, [step]) if is_untidy => {
                    let is_there = |cell, digit| self.marks.contains(cell, digit);
                    assert!(step.eliminations.iter().all(|gone| is_there(gone.cell, gone.digit)));
                }
                (HintKind::Eliminate, [step]) => {
                    assert!(!player.has_single() && hint.digit.is_none(), "{}", hint.because);
                    player.follow(step);
                }
                _ => panic!("{hint:?} is not one step"),
            }
            self.follow(&hint);
            assert!(!is_untidy || self.marks == player.marks(), "tidying is one step");
            used.insert(hint.technique);
        }
        assert_eq!(self.givens.or(&self.entries), self.solution);
        used
    }

    /// Whether a player who notes the digits with two places in a box, and so not this cell's, would
    /// have the very same marks. They get the benefit of the doubt.
    fn could_be_pairs(&self, lost: Cell) -> bool {
        let open = Player::new(&self.layout, &self.givens.or(&self.entries), self.solution).marks();
        let count = |marks: &Marks, mark| places_in_region(&self.layout, marks, mark);
        let noted: Marks = self.marks.iter().filter(|m| open.contains(m.0, m.1)).collect();
        let lost = (lost, self.answer(lost));
        let fewest = if count(&open, lost) > 2 { 1 } else { 2 };
        count(&noted, lost) == 0 && noted.iter().all(|m| (fewest..=2).contains(&count(&noted, m)))
    }

    fn finds_a_lost_mark(&self, rng: &mut Rng) {
        let Some(cell) = self.undecided_cell(rng) else { return };
        let mut slipped = self.clone();
        slipped.marks.remove(cell, self.answer(cell));
        let (position, state) = (slipped.position(), self.givens.or(&self.entries));
        let mistakes = position.check_marks(&self.solution).unwrap().mistakes;
        if mistakes.is_empty() && slipped.could_be_pairs(cell) {
            return;
        }
        assert_eq!(mistakes, [cell], "{cell} of {state} with {:?}", slipped.marks);
        let hint = position.hint().unwrap();
        assert_eq!((hint.kind, hint.cell, hint.digit), (HintKind::Fix, cell, self.solution[cell]));
    }
}

fn places_in_region(layout: &Layout, marks: &Marks, (cell, digit): (Cell, Digit)) -> usize {
    let regions = layout.regions();
    marks
        .iter()
        .filter(|&(other, its)| its == digit && regions.of(other) == regions.of(cell))
        .count()
}

#[test]
fn rated_puzzles_are_played_to_the_end_by_true_new_steps_and_every_lost_mark_is_found() {
    let (mut rng, mut used) = (Rng::with_seed(0), BTreeSet::new());
    for &difficulty in Difficulty::ALL {
        for seed in 0..12 {
            used.extend(Game::classic(generate(difficulty, seed)).play_checked(&mut rng));
        }
    }
    assert!(used.len() >= 20 && !used.contains(&Technique::Reveal), "{used:?}");
}

#[test]
fn so_is_every_other_kind_of_puzzle() {
    let mut rng = Rng::with_seed(0);
    for variety in Variety::all() {
        Game::new(variety.puzzle(2)).play_checked(&mut rng);
    }
}

#[test]
fn a_wrong_entry_comes_before_a_lost_mark_and_that_before_tidying() {
    let mut game = Game::classic(puzzle(3, 0));
    let cells = Vec::from_iter(game.marks.cells().filter(|&c| game.marks.of(c).count() > 1));
    let (wrong, lost, stale) = (cells[0], cells[cells.len() - 1], cells[1]);
    game.entries[wrong] = game.marks.of(wrong).find(|&digit| digit != game.answer(wrong));
    game.marks.remove(lost, game.answer(lost));
    Digit::all().for_each(|digit| game.marks.insert(stale, digit));

    let next = |game: &Game| game.position().hint().map(|hint| (hint.technique, hint.cell));
    assert_eq!(next(&game), Some((Technique::Mistake, wrong)));
    game.entries[wrong] = None;
    assert_eq!(next(&game), Some((Technique::LostMark, lost)));
    game.marks.insert(lost, game.answer(lost));
    assert_eq!(next(&game), Some((Technique::Tidy, stale)));
}

#[test]
fn a_player_who_notes_only_some_candidates_is_never_blamed() {
    let mut partial = 0;
    for (game, _) in (0..20).flat_map(|seed| Game::classic(puzzle(seed, 0)).turns()) {
        let all = Player::classic(&game.givens, &game.entries).marks();
        let is_left = |(cell, digit)| game.marks.contains(cell, digit);
        let styles: [&dyn Fn((Cell, Digit)) -> bool; 6] = [
            &|mark| places_in_region(&game.layout, &all, mark) <= 2,
            &|mark| is_left(mark) && places_in_region(&game.layout, &game.marks, mark) <= 2,
            &|mark| is_left(mark) && places_in_region(&game.layout, &game.marks, mark) == 2,
            &|(cell, _)| all.of(cell).count() == 2,
            &|(cell, _)| cell.row() <= 5,
            &|(_, digit)| digit.get() <= 4 && all.cells().count() > 20,
        ];
        for is_noted in styles {
            let marks = all.iter().filter(|&mark| is_noted(mark)).collect();
            let position = game.position().with_marks(&marks, &[]);
            let Some(check) = position.check_marks(&game.solution) else { continue };
            assert_eq!(check.mistakes, [], "{} with {marks:?}", game.givens.or(&game.entries));
            if check.notation == Notation::Partial {
                assert_eq!(position.hint(), hint_in(&game.layout, &game.givens, &game.entries));
                partial += 1;
            }
        }
    }
    assert!(partial > 3_000, "{partial}");
}

#[test]
fn a_cell_whose_marks_are_doubtful_or_missing_is_not_blamed_and_has_none_struck_out() {
    let mut rng = Rng::with_seed(1);
    let games = (0..8).map(|seed| Game::classic(generate(Difficulty::Hard, seed)));
    for (mut game, hint) in games.flat_map(Game::turns) {
        let (cell, is_doubtful) = (hint.cell, rng.bool());
        if game.marks.cells().count() < 10 {
            continue;
        }
        let rubbed =
            Digit::all().filter(|&digit| !is_doubtful || Some(digit) == game.solution[cell]);
        rubbed.for_each(|digit| game.marks.remove(cell, digit));
        let doubtful = Vec::from_iter(is_doubtful.then_some(cell));
        let position = game.position().with_marks(&game.marks, &doubtful);
        let check = position.check_marks(&game.solution).unwrap();
        assert_eq!((check.notation, check.mistakes), (Notation::Full, vec![]));

        let hint = position.hint().unwrap();
        assert!(
            hint.kind != HintKind::Fix && !doubtful.contains(&hint.cell) && hint.steps.len() < 2
        );
        assert!(hint.digit.is_none() || hint.digit == game.solution[hint.cell]);
        for gone in hint.steps.iter().flat_map(|step| &step.eliminations) {
            assert!(gone.cell != cell && game.marks.contains(gone.cell, gone.digit));
            assert_ne!(gone.digit, game.answer(gone.cell));
        }
    }
}

#[test]
fn marks_that_are_mostly_hard_to_read_are_not_used() {
    let game = Game::classic(puzzle(0, 0));
    let doubtful = Vec::from_iter(game.marks.cells().step_by(2));
    let position = game.position().with_marks(&game.marks, &doubtful);
    assert_eq!(position.check_marks(&game.solution).unwrap().notation, Notation::Illegible);
    assert_eq!(position.hint(), hint_in(&game.layout, &game.givens, &game.entries));
}

#[test]
fn a_cell_that_may_be_filled_is_never_the_target_and_what_is_assumed_of_it_is_said() {
    let mut assumed = 0;
    for (game, _) in (0..10).flat_map(|seed| Game::classic(puzzle(seed, 0)).turns()) {
        let position = Position::new(&game.layout, &game.givens, &game.entries);
        let doubtful = [position.hint().unwrap().cell];
        let Some(hint) = position.with_doubts(&doubtful).hint() else {
            assert_eq!(game.givens.count() + game.entries.count(), 80);
            continue;
        };
        assert_ne!(hint.cell, doubtful[0]);
        let [cell] = doubtful;
        let words =
            format!("This takes {cell}, which is hard to read, to be {}.", game.answer(cell));
        if hint.because.ends_with(&words) {
            assert_eq!(hint.digit, game.solution[hint.cell]);
            assumed += 1;
        } else {
            let mut player = Player::classic(&game.givens, &game.entries);
            hint.steps.iter().for_each(|step| player.follow(step));
            player.place((hint.cell, hint.digit.unwrap()), hint.technique);
        }
    }
    assert!(assumed > 10, "{assumed}");
}

#[test]
fn a_nudge_names_its_technique_and_calls_a_box_what_the_step_does() {
    let mut boxes = BTreeSet::new();
    for side in [4, 6, 8, 9, 12, 16] {
        for (game, hint) in Game::new(Variety::Boxes(side).puzzle(0)).turns() {
            let text = game.position().nudge().unwrap().text;
            assert!(text.contains(hint.technique.name()), "{text}");
            let name = text.split_once(" box ").and_then(|(before, _)| before.split_once(" in "));
            if let Some((_, name)) = name.filter(|_| hint.technique == Technique::HiddenSingle) {
                assert!(hint.because.contains(&format!("{name} box")), "{text} {}", hint.because);
                boxes.insert((side, name.to_owned()));
            }
        }
    }
    assert!(boxes.len() > 45, "{boxes:?}");
}

#[test]
fn a_reading_says_what_it_takes_the_marks_for_and_hides_a_lost_one_with_the_mistakes() {
    let game = Game::classic(puzzle(0, 0));
    let cell = game.undecided_cell(&mut Rng::with_seed(0)).unwrap();
    let mut reading = Reading::of(&game.givens, &game.entries);
    reading.marks = game.marks.clone();
    reading.marks.remove(cell, game.answer(cell));
    let said = |reading: &Reading, reveal| remarks(&reading.restricted(reveal), reveal).join(" ");

    let checked = format!(
        "Your pencil marks are taken to be full: every candidate that is left. The right digit is \
         missing from the pencil marks of {cell}."
    );
    assert_eq!(said(&reading, Reveal::Mistakes), checked);
    assert_eq!(said(&reading, Reveal::None), "");
    for reveal in [Reveal::Solution, Reveal::Hint, Reveal::Nudge, Reveal::Mistakes, Reveal::None] {
        let shown = reading.restricted(reveal);
        let record = serde_json::to_value(&shown).unwrap();
        let (cells, notation) = match reveal {
            Reveal::None => (json!([]), json!(null)),
            _ => (json!([cell]), json!("full")),
        };
        assert_eq!((&record["mark_mistakes"], &record["notation"]), (&cells, &notation));
        assert_eq!(serde_json::from_value::<Reading>(record).unwrap(), shown);
        let answer = annotations(&shown).cells[game.layout.size().index(cell)].answer;
        assert_eq!(answer.is_some(), matches!(reveal, Reveal::Solution | Reveal::Hint));
    }

    reading.marks = reading.marks.iter().filter(|(other, _)| other.row() == cell.row()).collect();
    assert!(
        said(&reading, Reveal::Mistakes).ends_with("partial, so they are not checked or used.")
    );
}

//! What a record's field holds, by its name, and what it adds to the puzzle beside it.

use itertools::Itertools;

use super::draft::Draft;
use super::error::TextErrorKind;
use super::lines::pattern;

/// The fields that may hold a puzzle or a list of them, best first.
pub const PUZZLE_FIELDS: &str = "givens initial_board puzzle puzzles quiz quizzes board grid sudoku \
                                 grids boards question problem prediction";
/// Those that hold other things as often.
pub const VAGUE_FIELDS: &str = "predictions data clues cells rows matrix metadata prompt response \
                                reply output completion choices message content text ocr boxes \
                                res result results";
/// Beside a puzzle, these hold examples or other views of it.
const ASIDE_FIELDS: [&str; 6] = ["question", "problem", "prompt", "clues", "cells", "boxes"];

/// What a field beside the puzzle holds, by its name. Of several answers, the first is scored.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Beside {
    /// A model's: its answer, or its reading of the puzzle.
    Reply,
    Answer,
    /// The same puzzle, its answer, or something else.
    Grid,
    /// Only a full grid counts.
    Unknown,
    /// The player's digits.
    Entries,
}

impl Beside {
    pub fn of(name: &str) -> Self {
        let ends = |ends: &str| {
            let stem = ["grid", "board", "puzzle", "sudoku", "text"]
                .iter()
                .fold(name.trim_end_matches('s'), |name, noun| name.trim_end_matches(noun));
            ends.split(' ').any(|end| stem.trim_end_matches(['_', ' ', '-']).ends_with(end))
        };
        if name == "entries" {
            Self::Entries
        } else if ends("pred prediction predicted response reply output completion choice") {
            Self::Reply
        } else if ends("answer solution solved completed") && !ends("resolution resolved unsolved")
        {
            Self::Answer
        } else if rank(name).is_some() {
            Self::Grid
        } else {
            Self::Unknown
        }
    }

    /// Whether the field is worth reading. `solved` may as well be a flag, and `rows` a count.
    pub fn may_be_in(self, name: &str, text: &str) -> bool {
        let is_layout = || ["region", "zone", "box"].iter().any(|it| name.contains(it));
        let has_answer = || text.contains("solution\"") || text.contains("answer\"");
        match self {
            _ if ASIDE_FIELDS.contains(&name) => false,
            Self::Entries => true,
            Self::Unknown if text.starts_with('{') && has_answer() => true,
            Self::Unknown => {
                text.matches(|it| matches!(it, '1'..='9')).count() == 81 && !is_layout()
            }
            _ => text.len() >= 16 || text.contains("E+") || name == "prediction",
        }
    }

    /// Adds an answer or entries to the puzzle, or makes an error of a record with two puzzles.
    pub fn add(self, puzzle: &mut Draft, mut other: Draft, [first, second]: [&str; 2]) {
        let cells = |draft: &Draft| {
            draft.tokens().iter().map(|it| it.symbol().filter(|_| !it.is_blank())).collect_vec()
        };
        match other.cells {
            Ok(_) if self == Self::Entries => puzzle.played = other.tokens().into(),
            Err(error) if self == Self::Entries => puzzle.cells = Err(error),
            _ if let Some(answer) = other.answers.pop() => puzzle.answers.push(answer),
            _ if self == Self::Answer => puzzle.answers.push(other.cells),
            _ if other.is_full() => puzzle.answers.push(other.cells),
            _ if self == Self::Unknown || puzzle.cells.is_err() || other.words.is_some() => {}
            Err(mut error) if self == Self::Reply => {
                error.cause = format!("under {second:?}, {}", error.cause);
                puzzle.cells = Err(error);
            }
            Ok(_) if cells(puzzle) != cells(&other) => {
                let cause = format!("{first:?} and {second:?} hold different puzzles; keep one");
                puzzle.cells = Err(other.place.error_of(TextErrorKind::TwoPuzzles, cause));
            }
            _ => {}
        }
    }
}

/// A field's place among those that may hold the puzzle.
pub fn rank(name: &str) -> Option<usize> {
    // Models make up names, such as `sudoku_grid`.
    let made_up =
        pattern!("^(sudoku|puzzle|initial|original|extracted|detected)_?(grid|board|puzzle)$");
    let is_made_up = || name.ends_with(['d', 'e']) && name.len() > 9 && made_up.is_match(name);
    let mut listed = PUZZLE_FIELDS.split(' ').chain(VAGUE_FIELDS.split(' '));
    listed.position(|own| own == name).or_else(|| is_made_up().then_some(usize::MAX))
}

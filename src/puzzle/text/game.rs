//! Joins grids that follow each other and are one game: its givens, position, marks and answer.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::draft::{Cells, Draft, Waiting};
use super::symbols::has_candidates;
use crate::puzzle::{Cell, Size};

/// Simple Sudoku's clipboard has the givens, the position and the candidates.
pub const MAX_GRIDS: usize = 3;

/// What a grid is to the one before it, by the heading between them.
#[derive(Clone, Copy)]
pub enum Role {
    Answer,
    Position,
    Marks,
}

/// Adds a grid to the last game, or else lets it stand alone.
pub fn add(games: &mut Waiting, own: Box<Draft>, role: Option<Role>) {
    let Some(last) = games.back_mut() else { return games.push_back(own) };
    let are_loose = own.fields.is_empty() && last.fields.is_empty();
    let is_candidates = matches!(&own.cells, Ok(Cells::Tokens(all)) if has_candidates(all));
    match role.filter(|_| last.cells.is_ok() && !last.is_full()) {
        Some(Role::Answer) if could_be_answer(&own) => last.answers.push(own.cells),
        Some(Role::Position) if own.cells.is_ok() => last.played = own.tokens().into(),
        Some(Role::Marks) if own.count() == 81 => last.marks = marks(&own),
        _ if are_loose && is_candidates && is_part(last, &own) => {
            last.marks = marks(&own);
            if let Some((position, givens)) = games.iter_mut().rev().next_tuple()
                && givens.marks.is_empty()
                && is_part(givens, position)
            {
                givens.played = position.tokens().into();
                givens.marks = std::mem::take(&mut position.marks);
                games.pop_back();
            }
        }
        _ => match (&mut last.words, own.words.as_deref()) {
            // An engine may print a box on each line.
            (Some(words), Some([word])) if are_loose => words.push(word.clone()),
            _ => games.push_back(own),
        },
    }
}

/// A grid with more blanks than an unfinished answer has is another puzzle, or another reading.
fn could_be_answer(grid: &Draft) -> bool {
    grid.tokens().iter().filter(|token| token.is_blank()).count() * 9 <= grid.count()
}

/// Whether the whole has each of the part's digits, of which there are some.
fn is_part(part: &Draft, whole: &Draft) -> bool {
    let (part, whole) = (part.tokens(), whole.tokens());
    let mut digits = part.iter().zip(&*whole).filter(|(own, _)| !own.is_blank()).peekable();
    part.len() == whole.len()
        && digits.peek().is_some()
        && digits.all(|(own, other)| other.candidates() == Some(&own.text))
}

fn marks(grid: &Draft) -> BTreeMap<Cell, String> {
    let tokens = grid.tokens();
    let digits = tokens.iter().map(|it| it.candidates().unwrap_or_default().replace('-', ""));
    Size::CLASSIC.cells().zip(digits).collect()
}

//! Which symbols a grid is written in.

use itertools::Itertools;

use super::Quick;
use super::model::{CHARACTERS, Character};
use crate::evidence::Scores;
use crate::puzzle::{Digit, Size, Symbols};

const ZERO: usize = 16;
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// In many faces these are drawn alike.
const LOOKALIKES: [[char; 2]; 2] = [['1', 'I'], ['0', 'O']];
/// Alphabets other than the numbers need this much more evidence, in nats.
const HANDICAP: f32 = 4.0;
/// No one cell may rule an alphabet out.
const FLOOR: f32 = 0.01;

/// The alphabet that the printed characters fit best.
pub fn likeliest<'a>(size: Size, cells: impl Iterator<Item = &'a Character> + Clone) -> Symbols {
    let support = |symbols: &Symbols| {
        let fit =
            |cell: &Character| cell.printed * (weights(*symbols, cell).sum::<f32>() + FLOOR).ln();
        cells.clone().map(fit).sum::<f32>() - if symbols.are_numbers() { 0.0 } else { HANDICAP }
    };
    let sequences = ["123456789ABCDEFG", "0123456789ABCDEF", LETTERS];
    let sequences = sequences.into_iter().filter_map(|all| Symbols::new(&all[..size.side()]));
    // Of alphabets that fit alike, the last is taken.
    let alphabets = word(size, cells.clone()).into_iter().chain(sequences);
    let best = alphabets.max_by(|a, b| support(a).total_cmp(&support(b)));
    best.filter(|best| support(best) > support(&Symbols::numbers(size)))
        .unwrap_or(Symbols::numbers(size))
}

/// The commonest letters, if as many are seen as there are digits.
fn word<'a>(size: Size, cells: impl Iterator<Item = &'a Character> + Clone) -> Option<Symbols> {
    let count =
        |letter| cells.clone().map(|cell| cell.printed * cell.classes[class(letter)]).sum::<f32>();
    let seen =
        LETTERS.chars().map(|letter| (letter, count(letter))).filter(|(_, count)| *count > 0.5);
    let commonest = seen.k_largest_by(size.side(), |a, b| a.1.total_cmp(&b.1));
    let letters: String = commonest.map(|(letter, _)| letter).sorted().collect();
    Symbols::new(&letters).filter(|symbols| symbols.size() == size)
}

/// A cell as the quick network would have it.
pub fn read(symbols: Symbols, cell: &Character) -> Quick {
    let Character { empty, printed: given, handwritten: entry, illegible: hidden, .. } = *cell;
    let roles = Scores { given, entry, empty, hidden, ..Scores::EMPTY };
    Quick { scores: roles.with_digits(weights(symbols, cell)), blank: empty, turn: cell.turn }
}

/// A character counts for its lookalike too, unless the alphabet has both.
fn weights(symbols: Symbols, cell: &Character) -> impl Iterator<Item = f32> + Clone {
    let weight = move |digit: Digit| {
        let character = symbols.character(digit);
        let own = if symbols.are_numbers() { digit.index() } else { class(character) };
        let twins = LOOKALIKES.into_iter().filter(|pair| pair.contains(&character)).flatten();
        let twins =
            twins.filter(|&twin| symbols.size().digits().all(|d| symbols.character(d) != twin));
        cell.classes[own] + twins.map(|twin| cell.classes[class(twin)]).sum::<f32>()
    };
    symbols.size().digits().map(weight)
}

fn class(character: char) -> usize {
    match character.to_digit(36).unwrap_or(0) as usize {
        0 => ZERO,
        numeral @ 1..=9 => numeral - 1,
        letter => CHARACTERS - LETTERS.len() + (letter - 10),
    }
}

//! Which symbols a grid is written in. The networks have one alphabet, which this masks.

use itertools::Itertools;
use ndarray::Array2;

use super::{Classified, SYMBOLS};
use crate::evidence::Scores;
use crate::puzzle::{Size, Symbols};

const ZERO: usize = 16;
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// In many faces these are drawn alike, the L in lower case.
const LOOKALIKES: [[char; 2]; 3] = [['1', 'I'], ['I', 'L'], ['0', 'O']];
/// Alphabets other than the numbers need this much more evidence, in nats.
const HANDICAP: f32 = 4.0;
/// No one cell may rule an alphabet out.
const FLOOR: f32 = 0.01;

/// The alphabet that the typeset symbols fit best.
pub fn likeliest(size: Size, cells: &Array2<Classified>) -> Symbols {
    let typeset = cells.iter().filter(|cell| cell.typeset > FLOOR).collect_vec();
    let support = |symbols: Symbols| {
        let classes = classes(symbols).concat();
        let share = |cell: &Classified| classes.iter().map(|&c| cell.symbols[c]).sum::<f32>();
        typeset.iter().map(|cell| cell.typeset * (share(cell) + FLOOR).ln()).sum::<f32>()
    };
    let sequences = ["123456789ABCDEFG", "0123456789ABCDEF", LETTERS];
    let sequences = sequences.into_iter().filter_map(|all| Symbols::new(&all[..size.side()]));
    // Of alphabets that fit alike, the last is taken.
    let others = word(size, &typeset).into_iter().chain(sequences);
    let numbers = Symbols::numbers(size);
    let all = others.map(|other| (other, support(other) - HANDICAP));
    let best = all.chain([(numbers, support(numbers))]).max_by(|a, b| a.1.total_cmp(&b.1));
    best.map_or(numbers, |(symbols, _)| symbols)
}

/// The commonest letters, if as many are seen as there are digits.
fn word(size: Size, cells: &[&Classified]) -> Option<Symbols> {
    let count = |letter| cells.iter().map(|c| c.typeset * c.symbols[class(letter)]).sum::<f32>();
    let seen =
        LETTERS.chars().map(|letter| (letter, count(letter))).filter(|(_, count)| *count > 0.5);
    let commonest = seen.k_largest_by(size.side(), |a, b| a.1.total_cmp(&b.1));
    let letters: String = commonest.map(|(letter, _)| letter).sorted().collect();
    Symbols::new(&letters).filter(|symbols| symbols.size() == size)
}

/// Gives the scores of any cell in this alphabet.
pub fn reader(symbols: Symbols) -> impl Fn(&Classified) -> Scores {
    let classes = classes(symbols);
    move |cell| {
        let weight = |own: &Vec<usize>| own.iter().map(|&class| cell.symbols[class]).sum();
        cell.roles.with_digits(classes.iter().map(weight))
    }
}

/// Those of each digit. A symbol counts for its lookalike too, unless the alphabet has both.
fn classes(symbols: Symbols) -> Vec<Vec<usize>> {
    let characters = symbols.size().digits().map(|digit| symbols.character(digit)).collect_vec();
    let of_digit = |(index, character): (usize, &char)| {
        let own = if symbols.are_numbers() { index } else { class(*character) };
        let twins = LOOKALIKES.into_iter().filter(|pair| pair.contains(character)).flatten();
        twins.filter(|twin| !characters.contains(twin)).map(class).chain([own]).collect()
    };
    characters.iter().enumerate().map(of_digit).collect()
}

fn class(character: char) -> usize {
    match character.to_digit(36).unwrap_or(0) as usize {
        0 => ZERO,
        numeral @ 1..=9 => numeral - 1,
        letter => SYMBOLS - LETTERS.len() + (letter - 10),
    }
}

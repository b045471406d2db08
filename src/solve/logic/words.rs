//! The words that all techniques share.

use std::fmt::Display;

use crate::puzzle::{Cell, Size, Unit, UnitKind};

/// The grids of a samurai, in reading order.
pub const SAMURAI_GRIDS: [&str; 5] =
    ["top left", "top right", "centre", "bottom left", "bottom right"];

/// A unit as a reader can find it. Only lines are known by their numbers.
pub fn unit_name(size: Size, unit: Unit, cells: &[Cell]) -> String {
    let place = usize::from(unit.number() - 1);
    match (unit.kind(), cells) {
        (UnitKind::Box, [first, .., last]) => box_name(size, *first, *last),
        (UnitKind::Region | UnitKind::Cage, [first, ..]) => {
            format!("the {} at {first}", unit.kind().name())
        }
        (UnitKind::Diagonal, _) => {
            format!("the diagonal from the top {}", ["left", "right"][place])
        }
        (UnitKind::Window, _) => {
            format!("the {} {} window", ["top", "bottom"][place / 2], ["left", "right"][place % 2])
        }
        _ => unit.to_string(),
    }
}

/// `the top left box`, from its first and last cells.
fn box_name(size: Size, first: Cell, last: Cell) -> String {
    const BANDS: [&[&str]; 3] = [
        &["top", "bottom"],
        &["top", "middle", "bottom"],
        &["top", "upper middle", "lower middle", "bottom"],
    ];
    const STACKS: [&[&str]; 3] = [
        &["left", "right"],
        &["left", "middle", "right"],
        &["left", "centre-left", "centre-right", "right"],
    ];
    let word = |words: [&[&'static str]; 3], from: usize, to: usize| {
        let length = to - from + 1;
        words[size.side() / length - 2][from / length]
    };
    let ((top, left), (bottom, right)) = (first.position(), last.position());
    match (word(BANDS, top, bottom), word(STACKS, left, right)) {
        ("middle", "middle") => "the centre box".into(),
        (band, stack) => format!("the {band} {stack} box"),
    }
}

/// `a 7`, `an 8` or `an F`.
pub fn a(symbol: &str) -> String {
    let starts_with_vowel = symbol == "11" || symbol.starts_with(|c| "8AEFHILMNORSX".contains(c));
    format!("{} {symbol}", if starts_with_vowel { "an" } else { "a" })
}

/// `a, b and c`.
pub fn and(items: impl IntoIterator<Item = impl Display>) -> String {
    listed(items, "and")
}

/// `a, b or c`.
pub fn or(items: impl IntoIterator<Item = impl Display>) -> String {
    listed(items, "or")
}

fn listed(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let names: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => names.concat(),
    }
}

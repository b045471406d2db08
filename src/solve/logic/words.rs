//! The words that all techniques share.

use std::fmt::Display;

use crate::puzzle::{Cell, Unit, UnitKind};

/// The grids of a samurai, in reading order.
pub const SAMURAI_GRIDS: [&str; 5] =
    ["top left", "top right", "centre", "bottom left", "bottom right"];

/// A unit as a reader can find it. Only lines and boxes are known by their numbers.
pub fn unit_name(unit: Unit, cells: &[Cell]) -> String {
    let place = usize::from(unit.number() - 1);
    match (unit.kind(), cells.first()) {
        (UnitKind::Region | UnitKind::Cage, Some(first)) => {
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

//! Fish: a digit's places in some lines, the base, lie in as many crossing lines, the cover.
//!
//! Places outside the cover are fins. Either a fin is true or the fish holds, so a finned fish
//! rules out only what sees every fin.

use super::candidates::Candidates;
use super::deduction::{Deduction, and, or};
use super::notes::Notes;
use super::set::{Cells, Units};
use super::subsets::by_size;
use crate::puzzle::{Digit, Unit, UnitKind};
use crate::solve::Technique::*;

/// Fins lie in one box, so beside the line that they rule on they are in two more at most.
const FIN_LINES: usize = 2;

pub fn plain(notes: &Notes, size: usize) -> Option<Deduction> {
    find(notes, size, 0)
}

pub fn finned(notes: &Notes, size: usize) -> Option<Deduction> {
    find(notes, size, FIN_LINES)
}

fn find(notes: &Notes, size: usize, spare_lines: usize) -> Option<Deduction> {
    for (along, across) in [(UnitKind::Row, UnitKind::Column), (UnitKind::Column, UnitKind::Row)] {
        for digit in Digit::all() {
            let fits = |line| (2..=size + spare_lines).contains(&notes.places(line, digit).len());
            let lines: Units = Unit::of_kind(along).filter(|&line| fits(line)).collect();
            for base in lines.subsets(size) {
                let places = base.union_of(|line| notes.places(line, digit));
                let crossed: Units =
                    places.iter().map(|cell| Unit::holding(cell, across)).collect();
                if crossed.len() > size + spare_lines {
                    continue;
                }
                let found = crossed.subsets(size).find_map(|cover| fish(notes, digit, base, cover));
                if found.is_some() {
                    return found;
                }
            }
        }
    }
    None
}

fn fish(notes: &Notes, digit: Digit, base: Units, cover: Units) -> Option<Deduction> {
    let (in_base, in_cover) = (base.union_of(Cells::in_unit), cover.union_of(Cells::in_unit));
    let fins = notes.cells(digit) & (in_base - in_cover);
    let targets = notes.cells(digit) & (in_cover - in_base) & fins.common_peers();
    if targets.is_empty() {
        return None;
    }
    let mut reason =
        format!("In {}, {digit} can only go in {}", and(base.iter()), and(cover.iter()));
    let mut names = [XWing, Swordfish, Jellyfish];
    if !fins.is_empty() {
        reason += &format!(", unless it is in the fin, {}", or(fins.iter()));
        names = [FinnedXWing, FinnedSwordfish, FinnedJellyfish];
    }
    Some(Deduction {
        technique: by_size(base.len(), names),
        unit: base.first()?,
        reason,
        basis: Candidates::of(digit, in_base),
        links: Vec::new(),
        eliminations: Candidates::of(digit, targets),
    })
}

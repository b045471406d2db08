//! Fish: a digit's places in some lines, the base, lie in as many crossing lines, the cover.
//!
//! Places outside the cover are fins. Either a fin is true or the fish holds, so a finned fish
//! rules out only what sees every fin.

use super::candidates::Candidates;
use super::deduction::Deduction;
use super::notes::Notes;
use super::set::{Units, Width};
use super::subsets::by_size;
use super::words::{and, or};
use crate::puzzle::{Digit, UnitKind};
use crate::solve::Technique::*;

/// Fins in one classic box are in two lines at most, beside the line that they rule on.
const FIN_LINES: usize = 2;

pub fn basic<W: Width>(notes: &Notes<W>, size: usize) -> Option<Deduction<W>> {
    find(notes, size, 0)
}

pub fn finned<W: Width>(notes: &Notes<W>, size: usize) -> Option<Deduction<W>> {
    find(notes, size, FIN_LINES)
}

fn find<W: Width>(notes: &Notes<W>, size: usize, spare_lines: usize) -> Option<Deduction<W>> {
    for (along, across) in [(UnitKind::Row, UnitKind::Column), (UnitKind::Column, UnitKind::Row)] {
        for digit in notes.geometry.digits.iter() {
            let fits = |line| (2..=size + spare_lines).contains(&notes.places(line, digit).len());
            let lines: Units = notes.geometry.of_kind(along).filter(|&line| fits(line)).collect();
            for base in lines.subsets(size) {
                let places = base.union_of(|line| notes.places(line, digit));
                let crossed: Units = places
                    .iter()
                    .map(|cell| notes.geometry.units_of(cell)[across as usize])
                    .collect();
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

fn fish<W: Width>(
    notes: &Notes<W>,
    digit: Digit,
    base: Units,
    cover: Units,
) -> Option<Deduction<W>> {
    let [in_base, in_cover] =
        [base, cover].map(|lines| lines.union_of(|line| notes.geometry.cells_in(line)));
    let fins = notes.cells(digit) & (in_base - in_cover);
    let targets = notes.cells(digit) & (in_cover - in_base) & notes.geometry.common_peers(fins);
    if targets.is_empty() {
        return None;
    }
    let mut reason = format!(
        "In {}, {} can only go in {}",
        and(base.iter()),
        notes.geometry.symbol(digit),
        and(cover.iter())
    );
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

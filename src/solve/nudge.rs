//! Where to look and for what.

use serde::{Deserialize, Serialize};

use super::logic::words::unit_name;
use super::path::{Goal, walk};
use super::{HintKind, Position, Technique};
use crate::puzzle::{Cell, Grid, Layout, Size, Unit, UnitKind};

/// A [`Hint`](super::Hint) without its cell, its digit or its reasoning.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Nudge {
    /// Whether there is something to write or to rub out.
    pub kind: HintKind,
    /// What to look for: the hardest technique that the hint needs.
    pub technique: Technique,
    /// Where to look. In a killer puzzle it may be a cage.
    #[serde(flatten)]
    pub unit: Unit,
    /// The cells of that unit.
    pub cells: Vec<Cell>,
    /// The same as a sentence. It has no numeral, so that none is taken for the digit.
    pub text: String,
}

impl Position<'_> {
    /// Points towards what the [hint](Self::hint) would say, and is `None` when that is.
    pub fn nudge(&self) -> Option<Nudge> {
        let (layout, steps) = (self.layout, walk(self, Goal::NextChange)?);
        let technique = steps.iter().map(|(step, _)| step.technique).max()?;
        let earlier = steps.iter().position(|(step, _)| step.technique == technique)?;
        let unit = steps[earlier].1;
        let mut units = layout.units().into_iter().chain(layout.cage_units());
        let (_, cells) = units.find(|&(other, _)| other == unit)?;
        let text = sentence(technique, &in_words(layout.size(), unit, &cells), earlier > 0);
        Some(Nudge { kind: HintKind::of(&steps.last()?.0), technique, unit, cells, text })
    }
}

/// The [nudge](Position::nudge) for a grid with boxes and no further rules, and no pencil marks.
pub fn nudge(givens: &Grid, entries: &Grid) -> Option<Nudge> {
    nudge_in(&Layout::boxed(givens.size()), givens, entries)
}

/// [`nudge`] for any layout.
pub fn nudge_in(layout: &Layout, givens: &Grid, entries: &Grid) -> Option<Nudge> {
    Position::new(layout, givens, entries).nudge()
}

fn sentence(technique: Technique, place: &str, follows_others: bool) -> String {
    use Technique::*;
    let look = if follows_others { "After some easier eliminations, look" } else { "Look" };
    let name = technique.name();
    let article = if name.starts_with(['a', 'e', 'X']) { "an" } else { "a" };
    match technique {
        Mistake => format!("Check your entries in {place}."),
        LostMark => format!("Check your pencil marks in {place}: a cell has lost its digit."),
        Tidy => format!(
            "Tidy your pencil marks, starting in {place}: some clash with digits that are placed."
        ),
        Reveal => format!(
            "No technique that sudolens teaches applies here; {place} has the cell with the \
             fewest candidates."
        ),
        HiddenSingle => format!(
            "{look} in {place} for a hidden single: a digit that fits in only a single cell."
        ),
        NakedSingle => {
            format!("{look} in {place} for a naked single: a cell that only a single digit fits.")
        }
        CageSum => {
            format!("{look} in {place} for a cage sum: a total that few sets of digits make.")
        }
        InniesAndOuties => {
            format!("{look} for {name}: cells that the cages leave over, starting in {place}.")
        }
        SharedBox => format!("{look} at what the givens of another grid rule out in {place}."),
        OtherGrid => format!(
            "This grid cannot be finished on its own: turn to the grid that shares {place}."
        ),
        LockedCandidates => format!("{look} in {place} for {name}."),
        NakedPair | HiddenPair | NakedTriple | HiddenTriple | NakedQuad | HiddenQuad => {
            format!("{look} in {place} for a {name}.")
        }
        _ => format!("{look} for {article} {name}, starting in {place}."),
    }
}

fn in_words(size: Size, unit: Unit, cells: &[Cell]) -> String {
    #[rustfmt::skip]
    const ORDINALS: [&str; 16] = [
        "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth",
        "tenth", "eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth",
    ];
    let (index, kind) = (usize::from(unit.number() - 1), unit.kind());
    match kind {
        UnitKind::Row | UnitKind::Column => format!("the {} {}", ORDINALS[index], kind.name()),
        UnitKind::Region | UnitKind::Cage => {
            let (row, column) = cells[0].position();
            let (row, column) = (ORDINALS[row], ORDINALS[column]);
            format!("the {} that starts in the {row} row and the {column} column", kind.name())
        }
        UnitKind::Box | UnitKind::Diagonal | UnitKind::Window => unit_name(size, unit, cells),
    }
}

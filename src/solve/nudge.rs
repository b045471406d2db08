//! Where to look and for what.

use serde::{Deserialize, Serialize};

use super::path::{Path, needed};
use super::{HintKind, Technique};
use crate::puzzle::{Cell, Grid, Unit, UnitKind};

/// A [`Hint`](super::Hint) without its cell, its digit or its reasoning.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Nudge {
    /// Whether there is something to write or to rub out.
    pub kind: HintKind,
    /// What to look for: the hardest technique that the hint needs.
    pub technique: Technique,
    /// Where to look.
    #[serde(flatten)]
    pub unit: Unit,
    /// The cells of that unit.
    pub cells: Vec<Cell>,
    /// The same as a sentence. It has no numeral, so that none is taken for the digit.
    pub text: String,
}

/// Points towards what [`hint`](super::hint) would say, and is `None` when that is.
pub fn nudge(givens: &Grid, entries: &Grid) -> Option<Nudge> {
    let moves = needed(Path::new(givens, entries)?.advance());
    let technique = moves.iter().map(|each| each.step.technique).max()?;
    let earlier = moves.iter().position(|each| each.step.technique == technique)?;
    let unit = moves[earlier].unit;
    let text = sentence(technique, &in_words(unit), earlier > 0);
    let (kind, cells) = (HintKind::of(technique), unit.cells().to_vec());
    Some(Nudge { kind, technique, unit, cells, text })
}

fn sentence(technique: Technique, place: &str, follows_others: bool) -> String {
    use Technique::*;
    let look = if follows_others { "After some easier eliminations, look" } else { "Look" };
    let name = technique.name();
    let article = if name.starts_with(['a', 'e', 'X']) { "an" } else { "a" };
    match technique {
        Mistake => format!("Check your entries in {place}."),
        Reveal => format!(
            "No technique that sudolens teaches applies here; {place} has the cell with the \
             fewest candidates."
        ),
        HiddenSingle => format!("{look} in {place} for a digit that fits in only a single cell."),
        NakedSingle => format!("{look} in {place} for a cell that only a single digit fits."),
        LockedCandidates => format!("{look} in {place} for {name}."),
        NakedPair | HiddenPair | NakedTriple | HiddenTriple | NakedQuad | HiddenQuad => {
            format!("{look} in {place} for a {name}.")
        }
        _ => format!("{look} for {article} {name}, starting in {place}."),
    }
}

fn in_words(unit: Unit) -> String {
    const ORDINALS: [&str; 9] =
        ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
    #[rustfmt::skip]
    const BOXES: [&str; 9] = [
        "top left", "top middle", "top right",
        "middle left", "centre", "middle right",
        "bottom left", "bottom middle", "bottom right",
    ];
    let index = usize::from(unit.number() - 1);
    match unit.kind() {
        UnitKind::Row => format!("the {} row", ORDINALS[index]),
        UnitKind::Column => format!("the {} column", ORDINALS[index]),
        UnitKind::Box => format!("the {} box", BOXES[index]),
    }
}

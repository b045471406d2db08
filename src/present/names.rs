//! Layouts and statuses in a few words.

use itertools::Itertools;

use super::breaches;
use crate::puzzle::{Layout, Rule, Size};
use crate::{Reading, Status};

const SAMURAI_PLACES: [&str; 5] =
    ["top left", "top right", "centre", "bottom left", "bottom right"];

/// What players call a layout: `classic`, `6×6 killer`, `diagonal jigsaw`, `samurai (centre)`.
pub fn layout_name(layout: &Layout) -> String {
    if layout.is_classic() {
        return "classic".into();
    }
    let size = (layout.size() != Size::CLASSIC).then(|| layout.size().to_string());
    let rules = layout.rules().into_iter().map(|rule| rule.name().to_owned());
    let place = layout.samurai().map(|samurai| format!("({})", SAMURAI_PLACES[samurai.place()]));
    size.into_iter().chain(rules).chain(place).join(" ")
}

/// The same for a whole puzzle, unless it is classic.
pub fn variant_name(layout: &Layout) -> Option<String> {
    match layout.has(Rule::Samurai) {
        true => Some(Rule::Samurai.to_string()),
        false => (!layout.is_classic()).then(|| layout_name(layout)),
    }
}

/// A status in a few words, in lower case.
pub fn headline(status: Status) -> &'static str {
    match status {
        Status::Solved => "solved",
        Status::Uncertain => "uncertain: the answer depends on something that may be misread",
        Status::Conflict => "not valid: the givens break the rules",
        Status::NoSolution => "no solution, though no rule is broken",
        Status::MultipleSolutions => "several solutions",
        Status::UnknownRules => "not solved: it shows rules that sudolens does not know",
        Status::Undecided => "undecided: the solver gave up",
    }
}

/// A reading's [`headline`], after the [name of its layout](layout_name) unless that is classic.
pub fn finding(reading: &Reading) -> String {
    let layout = reading.layout();
    if layout.is_classic() {
        return headline(reading.status).into();
    }
    let parts = match (layout.has(Rule::Jigsaw), layout.has(Rule::Killer)) {
        (true, true) => "regions or cages",
        (true, false) => "regions",
        _ => "cages",
    };
    let headline = match reading.status {
        Status::Uncertain if !layout.faults().is_empty() => {
            format!("uncertain: its {parts} do not come out right")
        }
        Status::NoSolution if !breaches(layout, &reading.givens).is_empty() => {
            format!("no solution: its {parts} cannot be right")
        }
        status => headline(status).into(),
    };
    format!("{}, {headline}", layout_name(layout))
}

//! A reading as JSON, in which grids are spelt in the puzzle's own symbols.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Alternative, Kind, LayoutOverruled, Overruled, Reading, Status};
use crate::puzzle::{Cell, Conflict, Layout, Marks};
use crate::solve::{Hint, Notation, Nudge};

#[derive(Serialize, Deserialize)]
struct Stored {
    kind: Kind,
    status: Status,
    givens: String,
    entries: String,
    #[serde(default)]
    marks: BTreeMap<Cell, String>,
    #[serde(default)]
    doubtful_marks: Vec<Cell>,
    solution: Option<String>,
    confidence: Vec<f32>,
    corrected: Vec<Overruled>,
    conflicts: Vec<Conflict>,
    doubtful: Vec<Cell>,
    mistakes: Vec<Cell>,
    #[serde(default)]
    mark_mistakes: Vec<Cell>,
    notation: Option<Notation>,
    hint: Option<Hint>,
    nudge: Option<Nudge>,
    #[serde(default)]
    alternatives: Vec<Alternative>,
    #[serde(default)]
    reviewed: bool,
    #[serde(default)]
    finished: bool,
    /// Missing in a record that an earlier release made by the classic rules.
    #[serde(flatten, deserialize_with = "Layout::deserialize_if_present")]
    layout: Option<Layout>,
    #[serde(default)]
    corrected_layout: Vec<LayoutOverruled>,
    #[serde(default)]
    doubtful_layout: Vec<Cell>,
}

impl Serialize for Reading {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored::from(self.clone()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Reading {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Stored::deserialize(deserializer)?.try_into().map_err(de::Error::custom)
    }
}

impl From<Reading> for Stored {
    fn from(reading: Reading) -> Self {
        let symbols = reading.layout().symbols();
        Self {
            kind: reading.kind,
            status: reading.status,
            givens: symbols.spell(&reading.givens),
            entries: symbols.spell(&reading.entries),
            marks: reading.marks.spell(symbols),
            doubtful_marks: reading.doubtful_marks,
            solution: reading.solution.map(|solution| symbols.spell(&solution)),
            confidence: reading.confidence,
            corrected: reading.corrected,
            conflicts: reading.conflicts,
            doubtful: reading.doubtful,
            mistakes: reading.mistakes,
            mark_mistakes: reading.mark_mistakes,
            notation: reading.notation,
            hint: reading.hint,
            nudge: reading.nudge,
            alternatives: reading.alternatives,
            reviewed: reading.reviewed,
            finished: reading.is_finished,
            layout: Some(reading.layout),
            corrected_layout: reading.corrected_layout,
            doubtful_layout: reading.doubtful_layout,
        }
    }
}

impl TryFrom<Stored> for Reading {
    type Error = String;

    fn try_from(stored: Stored) -> Result<Self, String> {
        let layout = stored.layout.as_ref().unwrap_or(Layout::classic());
        let (size, symbols) = (layout.size(), layout.symbols());
        let grid = |text: &str| {
            let fault =
                || format!("a grid is {} characters, each '.' or one of {symbols}", size.area());
            symbols.grid(text).ok_or_else(fault)
        };
        let mut reading = Self {
            kind: stored.kind,
            entries: grid(&stored.entries)?,
            marks: Marks::from_spelt(&stored.marks, symbols).ok_or_else(|| {
                format!("marks are by cell of the grid, and each one of {symbols}")
            })?,
            doubtful_marks: stored.doubtful_marks,
            solution: stored.solution.as_deref().map(grid).transpose()?,
            corrected: stored.corrected,
            conflicts: stored.conflicts,
            doubtful: stored.doubtful,
            mistakes: stored.mistakes,
            mark_mistakes: stored.mark_mistakes,
            notation: stored.notation,
            hint: stored.hint,
            nudge: stored.nudge,
            alternatives: stored.alternatives,
            reviewed: stored.reviewed,
            is_finished: stored.finished,
            corrected_layout: stored.corrected_layout,
            doubtful_layout: stored.doubtful_layout,
            ..Self::unplayed(layout, grid(&stored.givens)?, stored.status)
        };
        if stored.confidence.len() != size.area() {
            return Err(format!(
                "confidence has {} items, not {}",
                stored.confidence.len(),
                size.area()
            ));
        }
        reading.confidence = stored.confidence;
        fits(&reading)
            .then_some(reading)
            .ok_or(format!("it names a cell or digit that no {size} grid has"))
    }
}

/// Whether all that it names is in its grid, so that no index can be out of range.
fn fits(reading: &Reading) -> bool {
    let steps = reading.hint.iter().flat_map(|hint| &hint.steps);
    let links = steps.clone().flat_map(|step| &step.links).flat_map(|link| [&link.from, &link.to]);
    let candidates = (steps
        .clone()
        .flat_map(|step| &step.candidates)
        .map(|c| (c.cell, Some(c.digit))))
    .chain(steps.clone().flat_map(|step| &step.eliminations).map(|e| (e.cell, Some(e.digit))))
    .chain(links.flat_map(|node| node.cells.iter().map(|&cell| (cell, Some(node.digit)))))
    .chain(reading.hint.iter().map(|hint| (hint.cell, hint.digit)))
    .chain(reading.alternatives.iter().map(|rival| (rival.cell, rival.digit)))
    .chain(reading.corrected.iter().flat_map(|fix| [(fix.cell, fix.seen), (fix.cell, fix.used)]))
    .chain(
        reading.conflicts.iter().flat_map(|c| c.cells.iter().map(|&cell| (cell, Some(c.digit)))),
    );
    let cells =
        [&reading.doubtful, &reading.doubtful_layout, &reading.doubtful_marks, &reading.mistakes]
            .into_iter()
            .chain([&reading.mark_mistakes])
            .chain(reading.hint.iter().map(|hint| &hint.cells))
            .chain(reading.nudge.iter().map(|nudge| &nudge.cells))
            .chain(steps.map(|step| &step.cells))
            .flatten()
            .chain(reading.corrected_layout.iter().flat_map(LayoutOverruled::cells));
    let size = reading.givens.size();
    candidates
        .chain(cells.map(|&cell| (cell, None)))
        .all(|(cell, digit)| size.check(cell, digit).is_ok())
}

//! Which digits to draw, and which cells to highlight.

use serde::Serialize;

use super::lesson;
use crate::puzzle::{Cell, Digit};
use crate::solve::{Candidate, Elimination, HintKind, Link};
use crate::{Reading, Status};

/// Why a cell stands out. Where several apply, the later one is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Highlight {
    /// It was hard to read.
    Doubtful,
    /// The rules overruled what it looked like.
    Corrected,
    /// A hint rests on it, or a nudge points to it.
    Reason,
    /// A hint is about it.
    Hint,
    /// Its given stands twice in a row, column or box.
    Conflict,
    /// Its entry is wrong.
    Mistake,
}

/// What to show in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Annotation {
    /// Where.
    pub cell: Cell,
    /// The printed digit.
    pub given: Option<Digit>,
    /// The player's digit.
    pub entry: Option<Digit>,
    /// The solution's or the hint's digit, unless the page surely shows it already.
    pub answer: Option<Digit>,
    /// Why it stands out, if it does.
    pub highlight: Option<Highlight>,
}

impl Annotation {
    /// The digit that was read, whether given or entry.
    pub fn read(&self) -> Option<Digit> {
        self.given.or(self.entry)
    }
}

/// What to show on one grid.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Annotations {
    /// Cells to a side.
    pub size: usize,
    /// If not, the grid as a whole needs a look.
    pub is_solved: bool,
    /// Whether the player has filled every cell, correctly.
    pub is_finished: bool,
    /// Every cell, row by row.
    pub cells: Vec<Annotation>,
    /// The candidates that form a hint's patterns. Of a long hint, only its hardest step is shown.
    pub candidates: Vec<Candidate>,
    /// What those patterns rule out. Draw them last, since one may be among the candidates.
    pub eliminations: Vec<Elimination>,
    /// The links of a chain among them.
    pub links: Vec<Link>,
    /// The words of the hint or nudge, a paragraph a step.
    pub caption: Vec<String>,
}

/// What to show for a reading. To hide the answer, [restrict](Reading::restrict) it first.
pub fn annotations(reading: &Reading) -> Annotations {
    let mut cells: Vec<Annotation> = Cell::all()
        .map(|cell| Annotation {
            cell,
            given: reading.givens[cell],
            entry: reading.entries[cell],
            answer: answer(reading, cell),
            highlight: None,
        })
        .collect();
    let mut mark = |marked: &[Cell], highlight| {
        for cell in marked {
            let shown = &mut cells[cell.index()].highlight;
            *shown = (*shown).max(Some(highlight));
        }
    };
    mark(&reading.doubtful, Highlight::Doubtful);
    reading.corrected.iter().for_each(|fix| mark(&[fix.cell], Highlight::Corrected));
    reading.nudge.iter().for_each(|nudge| mark(&nudge.cells, Highlight::Reason));
    let steps = reading.hint.iter().flat_map(lesson::pictured);
    steps.clone().for_each(|step| mark(&step.cells, Highlight::Reason));
    if let Some(hint) = &reading.hint {
        mark(&hint.cells, Highlight::Reason);
        let is_fix = hint.kind == HintKind::Fix;
        mark(&[hint.cell], if is_fix { Highlight::Mistake } else { Highlight::Hint });
    }
    reading.conflicts.iter().for_each(|conflict| mark(&conflict.cells, Highlight::Conflict));
    mark(&reading.mistakes, Highlight::Mistake);
    Annotations {
        size: cells.len().isqrt(),
        is_solved: reading.status == Status::Solved,
        is_finished: reading.is_finished(),
        cells,
        candidates: steps.clone().flat_map(|step| &step.candidates).copied().collect(),
        eliminations: steps.clone().flat_map(|step| &step.eliminations).copied().collect(),
        links: steps.flat_map(|step| &step.links).cloned().collect(),
        caption: lesson::caption(reading),
    }
}

fn answer(reading: &Reading, cell: Cell) -> Option<Digit> {
    let hinted = reading.hint.as_ref().filter(|hint| hint.cell == cell).and_then(|hint| hint.digit);
    let answer = reading.solution.and_then(|solution| solution[cell]).or(hinted);
    // A doubtful entry may be a smudge or a pencil mark, and then the player needs the digit.
    let sure_entry = reading.entries[cell].filter(|_| !reading.doubtful.contains(&cell));
    answer.filter(|_| answer != reading.givens[cell].or(sure_entry))
}

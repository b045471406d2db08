//! Which digits to draw, and which cells to highlight.

use serde::Serialize;

use super::lesson::{next_step, step_sentence};
use super::{Lines, lines};
use crate::puzzle::{Cell, Digit, Layout};
use crate::solve::{Candidate, Elimination, HintKind, Link, Step};
use crate::{LayoutOverruled, Reading, Status};

/// Why a cell stands out. Where several apply, the later one is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Highlight {
    /// It was hard to read.
    Doubtful,
    /// The rules overruled what it looked like.
    Corrected,
    /// A hint rests on it, or a nudge points to it.
    Reason,
    /// A hint writes in it, or takes a pencil mark from it.
    Hint,
    /// Its given stands twice in a unit, or no digits could fill its region or cage.
    Conflict,
    /// Its entry is wrong, or its pencil marks lack its digit.
    Mistake,
}

/// What to show in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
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
    /// The part of that which is about its sum, cage or region, and not its digit.
    pub layout_highlight: Option<Highlight>,
    /// The sum of the cage that begins here.
    pub sum: Option<u8>,
}

impl Annotation {
    /// The digit that was read, whether given or entry.
    pub fn read(&self) -> Option<Digit> {
        self.given.or(self.entry)
    }
}

/// What to show on one grid.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Annotations {
    /// Cells to a side.
    pub size: usize,
    /// Its regions, cages and further rules.
    pub layout: Layout,
    /// How to draw them.
    pub lines: Lines,
    /// How each digit is printed, from the one of value 1 up.
    pub symbols: Vec<String>,
    /// If not, the grid as a whole needs a look.
    pub is_solved: bool,
    /// Whether the player has filled every cell, correctly.
    pub is_finished: bool,
    /// Every cell, row by row.
    pub cells: Vec<Annotation>,
    /// The candidates that form the pattern of a step. For a hint of several, see
    /// [`panels`](super::panels).
    pub candidates: Vec<Candidate>,
    /// What it rules out. Draw them last, since one may be among the candidates.
    pub eliminations: Vec<Elimination>,
    /// The links of a chain among them.
    pub links: Vec<Link>,
    /// The words of the hint or nudge, a paragraph a step.
    pub caption: Vec<String>,
}

/// What to show for a reading. To hide the answer, [restrict](Reading::restrict) it first.
pub fn annotations(reading: &Reading) -> Annotations {
    let mut shown = without_hint(reading);
    reading.nudge.iter().for_each(|nudge| shown.mark(&nudge.cells, Highlight::Reason));
    match &reading.hint {
        Some(hint) if hint.kind == HintKind::Eliminate => {
            hint.steps.iter().for_each(|step| shown.add(step));
        }
        Some(hint) => {
            let is_fix = hint.kind == HintKind::Fix;
            shown.mark(&hint.cells, Highlight::Reason);
            shown.mark(&[hint.cell], if is_fix { Highlight::Mistake } else { Highlight::Hint });
            let target = &mut shown.cells[reading.givens.size().index(hint.cell)];
            target.answer = target.answer.or(hint.digit);
        }
        None => {}
    }
    Annotations { caption: next_step(reading), ..shown }
}

/// What to show for one step of a reading's hint.
pub(super) fn annotations_of_step(reading: &Reading, step: &Step) -> Annotations {
    let mut shown = without_hint(reading);
    shown.add(step);
    Annotations { caption: vec![step_sentence(step)], ..shown }
}

impl Annotations {
    fn mark(&mut self, cells: &[Cell], highlight: Highlight) {
        for &cell in cells {
            let shown = &mut self.cells[self.layout.size().index(cell)].highlight;
            *shown = (*shown).max(Some(highlight));
        }
    }

    fn add(&mut self, step: &Step) {
        self.mark(&step.cells, Highlight::Reason);
        step.eliminations.iter().for_each(|gone| self.mark(&[gone.cell], Highlight::Hint));
        self.candidates.extend(&step.candidates);
        self.eliminations.extend(&step.eliminations);
        self.links.extend_from_slice(&step.links);
    }
}

fn without_hint(reading: &Reading) -> Annotations {
    let (layout, size) = (reading.layout(), reading.layout().size());
    let mut cells: Vec<Annotation> = size
        .cells()
        .map(|cell| Annotation {
            cell,
            given: reading.givens[cell],
            entry: reading.entries[cell],
            answer: answer(reading, cell),
            highlight: None,
            layout_highlight: None,
            sum: None,
        })
        .collect();
    layout.cages().iter().for_each(|cage| cells[size.index(cage.cells[0])].sum = Some(cage.sum));
    for (cell, highlight) in layout_highlights(reading) {
        let shown = &mut cells[size.index(cell)];
        shown.layout_highlight = shown.layout_highlight.max(Some(highlight));
        shown.highlight = shown.layout_highlight;
    }
    let mut shown = Annotations {
        size: size.side(),
        layout: layout.clone(),
        lines: lines(layout),
        symbols: size.digits().map(|digit| layout.symbols().name(digit)).collect(),
        is_solved: reading.status == Status::Solved,
        is_finished: reading.is_finished(),
        cells,
        candidates: Vec::new(),
        eliminations: Vec::new(),
        links: Vec::new(),
        caption: Vec::new(),
    };
    shown.mark(&reading.doubtful, Highlight::Doubtful);
    reading.corrected.iter().for_each(|fix| shown.mark(&[fix.cell], Highlight::Corrected));
    reading.conflicts.iter().for_each(|conflict| shown.mark(&conflict.cells, Highlight::Conflict));
    shown.mark(&reading.mistakes, Highlight::Mistake);
    shown.mark(&reading.mark_mistakes, Highlight::Mistake);
    shown
}

fn layout_highlights(reading: &Reading) -> impl Iterator<Item = (Cell, Highlight)> {
    let corrected = reading.corrected_layout.iter().flat_map(LayoutOverruled::cells).copied();
    let faulty = reading.layout().faults().into_iter().flat_map(|fault| fault.cells().to_vec());
    let doubtful = reading.doubtful_layout.iter().map(|&cell| (cell, Highlight::Doubtful));
    doubtful
        .chain(corrected.map(|cell| (cell, Highlight::Corrected)))
        .chain(faulty.map(|cell| (cell, Highlight::Conflict)))
}

fn answer(reading: &Reading, cell: Cell) -> Option<Digit> {
    let answer = reading.solution.and_then(|solution| solution[cell]);
    // A doubtful entry may be a smudge or a pencil mark, and then the player needs the digit.
    let sure_entry = reading.entries[cell].filter(|_| !reading.doubtful.contains(&cell));
    answer.filter(|_| answer != reading.givens[cell].or(sure_entry))
}

//! One grid held as text, beside our own reading of one grid in its photo.

use serde::Serialize;

use super::turn::Turn;
use super::words;
use crate::present::{RecordStatus, content};
use crate::puzzle::text::Item;
use crate::puzzle::{Cell, Digit, Grid, Layout, Rule, Size};
use crate::{Reading, Scan, ScannedGrid, Status};

/// Unrelated grids differ in over half their cells. With more than this share, a list helps nobody.
const MANY_DIFFERENCES: f32 = 0.31;

/// How a text stands to its photo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// It has what the photo shows.
    Agrees,
    /// It has something else.
    Differs,
    /// Nothing differs, but a cell that the photo shows filled is unknown in the text.
    Incomplete,
    /// We cannot vouch for our own reading.
    Unverified,
}

impl Verdict {
    /// The verdict as JSON spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Agrees => "agrees",
            Self::Differs => "differs",
            Self::Incomplete => "incomplete",
            Self::Unverified => "unverified",
        }
    }
}

/// What a photo says of a text. It serialises as the fields that `--against` adds to a record.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The outcome.
    pub verdict: Verdict,
    /// The picture's name, for the caller to fill in.
    pub photo: Option<String>,
    /// Its page, likewise.
    pub photo_page: Option<usize>,
    /// The number of the grid that the text was compared with, from 1.
    pub photo_grid: Option<usize>,
    /// That grid's status, or why there is none.
    pub photo_status: &'static str,
    /// How the text is turned.
    pub orientation: Turn,
    /// What differs once it is turned back. Cells are named as in the text.
    pub differences: Vec<Difference>,
    /// The cells whose region, cage or sum differs, if the text gives those.
    pub layout_differences: Vec<Cell>,
    /// What the photo surely holds in the text's unknown cells.
    #[serde(skip)]
    pub resolved: Vec<(Cell, Option<Digit>)>,
    /// The text as its photo explains it: an engine's boxes are in their cells, and bare digits
    /// have the photo's rules.
    #[serde(skip)]
    pub item: Option<Item>,
    #[serde(skip)]
    photo_size: Option<Size>,
}

/// A cell in which a text and its photo differ.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// Where.
    pub cell: Cell,
    /// What the text has.
    pub text: Option<Digit>,
    /// What we read.
    pub photo: Option<Digit>,
    /// How sure of that we are.
    pub confidence: f32,
}

impl Comparison {
    /// For a picture that has no grid or could not be read, or a text that holds none.
    pub fn without_grid(status: RecordStatus) -> Self {
        Self {
            verdict: Verdict::Unverified,
            photo: None,
            photo_page: None,
            photo_grid: None,
            photo_status: status.name(),
            orientation: Turn::Upright,
            differences: Vec::new(),
            layout_differences: Vec::new(),
            resolved: Vec::new(),
            item: None,
            photo_size: None,
        }
    }

    /// With the grid of a scan that is most like the text.
    pub fn nearest(item: &Item, scan: &Scan) -> Self {
        let all = (1..).zip(&scan.grids).map(|(number, grid)| Self::new(item, number, grid));
        all.min_by_key(Self::distance).unwrap_or_else(|| Self::without_grid(RecordStatus::NoGrid))
    }

    /// With a picture's `number`th grid.
    pub fn new(item: &Item, number: usize, grid: &ScannedGrid) -> Self {
        let reading = &grid.reading;
        let mut item = item.words.as_ref().map_or_else(|| item.clone(), |it| words::read(it, grid));
        let Some(text) = item.grid() else { return Self::without_grid(RecordStatus::Error) };
        let (size, is_solved) = (reading.givens.size(), reading.status == Status::Solved);
        let mut own = Self {
            photo_grid: Some(number),
            photo_status: reading.status.name(),
            photo_size: Some(size),
            ..Self::without_grid(RecordStatus::Ok)
        };
        if text.layout.size() != size {
            own.verdict = if is_solved { Verdict::Differs } else { Verdict::Unverified };
            return Self { item: Some(item), ..own };
        }
        own.compare(&text.givens.or(&text.entries), &item.unknown, &text.layout, reading);
        // By boxes alone, a jigsaw's true clues would be blamed.
        let is_bare = text.layout.rules().is_empty() && own.orientation == Turn::Upright;
        if is_bare
            && own.is_same_puzzle()
            && let Ok(puzzle) = &mut item.puzzle
        {
            let layout = &mut puzzle.first_mut().layout;
            let shown = reading.layout().clone().with_symbols(layout.symbols());
            shown.into_iter().for_each(|shown| *layout = shown);
        }
        Self { item: Some(item), ..own }
    }

    fn compare(&mut self, text: &Grid, unknown: &[Cell], layout: &Layout, reading: &Reading) {
        let count = |turn: Turn| differences(text, unknown, reading, turn).count();
        // A turn must explain most of the differences, not just be the luckiest of eight.
        let best = Turn::ALL.into_iter().min_by_key(|&turn| count(turn));
        let turn = best.filter(|&turn| 2 * count(turn) < count(Turn::Upright));
        let turn = turn.unwrap_or(Turn::Upright);
        self.orientation = turn;
        self.differences = differences(text, unknown, reading, turn).collect();
        if turn == Turn::Upright {
            self.layout_differences = layout_differences(layout, reading.layout());
        }

        let in_photo = |cell| turn.in_photo(cell, text.size());
        let is_sure = |cell| reading.cells_to_check().all(|other| other != in_photo(cell));
        // We vouch for the solution even where we doubt the cell.
        let breaks_solution = |&Difference { cell, text, .. }: &Difference| {
            let right = reading.solution.and_then(|solution| solution[in_photo(cell)]);
            text.is_some() && text != right && reading.entries[in_photo(cell)].is_none()
        };
        let is_layout_sure = |cell: &Cell| reading.layout_to_check().all(|other| other != *cell);
        let surely_differs = turn != Turn::Upright
            || self.differences.iter().any(|it| is_sure(it.cell) || breaks_solution(it))
            || self.layout_differences.iter().any(is_layout_sure);
        let may_differ = !self.differences.is_empty() || !self.layout_differences.is_empty();
        self.verdict = if reading.status != Status::Solved {
            Verdict::Unverified
        } else if surely_differs {
            Verdict::Differs
        } else if may_differ {
            Verdict::Unverified
        } else if unknown.iter().any(|&cell| seen(reading, in_photo(cell)).is_some()) {
            Verdict::Incomplete
        } else {
            Verdict::Agrees
        };
        let known = unknown.iter().filter(|&&cell| self.is_same_puzzle() && is_sure(cell));
        self.resolved = known.map(|&cell| (cell, seen(reading, in_photo(cell)))).collect();
    }

    fn is_same_puzzle(&self) -> bool {
        let area = self.photo_size.map_or(0, Size::area);
        self.differences.len() as f32 <= MANY_DIFFERENCES * area as f32
    }

    fn text_size(&self) -> Option<Size> {
        Some(self.item.as_ref()?.grid()?.layout.size())
    }

    /// Of several grids, the one with the least is the one that the text was read from.
    pub fn distance(&self) -> usize {
        match self.photo_size {
            None => usize::MAX,
            size if size != self.text_size() => usize::MAX - 1,
            Some(_) => self.differences.len() + self.layout_differences.len(),
        }
    }

    /// Sentences for a person.
    pub fn remarks(&self) -> Vec<String> {
        let (mut lines, count) = (Vec::new(), self.differences.len());
        let layout = self.item.as_ref().and_then(Item::grid).map(|grid| &grid.layout);
        let symbols = layout.unwrap_or(Layout::classic()).symbols();
        if let Some(size) = self.photo_size.filter(|&size| size != symbols.size()) {
            lines.push(format!("The text is {}, but the photo's grid is {size}.", symbols.size()));
        }
        if self.orientation != Turn::Upright {
            lines.push(format!("The text is the photo's grid {}.", self.orientation.in_words()));
        }
        let sentence = |&Difference { cell, text, photo, confidence }: &Difference| {
            let (text, photo) = (content(text, symbols), content(photo, symbols));
            let sure = (confidence * 100.0).floor();
            format!("{cell} is {text} in the text, but {photo} in the photo ({sure}% sure).")
        };
        match self.is_same_puzzle() {
            true => lines.extend(self.differences.iter().map(sentence)),
            false => lines.push(format!(
                "The text differs from the photo in {count} cells. Is it another puzzle?"
            )),
        }
        if !self.layout_differences.is_empty() {
            let cells = Cell::list(&self.layout_differences);
            lines.push(format!("The regions, cages or sums differ from the photo's at {cells}."));
        }
        lines.extend(match self.verdict {
            Verdict::Agrees => Some("The text matches the photo.".into()),
            Verdict::Differs => None,
            Verdict::Incomplete => Some("The text lacks digits that the photo shows.".into()),
            Verdict::Unverified if self.photo_status == Status::Solved.name() => {
                Some("The photo is hard to read there, so the text may be right.".into())
            }
            Verdict::Unverified => {
                Some(format!("The photo could not be read with certainty ({}).", self.photo_status))
            }
        });
        lines
    }
}

fn seen(reading: &Reading, cell: Cell) -> Option<Digit> {
    reading.givens[cell].or(reading.entries[cell])
}

fn differences(
    text: &Grid,
    unknown: &[Cell],
    reading: &Reading,
    turn: Turn,
) -> impl Iterator<Item = Difference> {
    text.cells().filter(|cell| !unknown.contains(cell)).filter_map(move |cell| {
        let at = turn.in_photo(cell, text.size());
        // The text may hold the player's digits or leave them out.
        (text[cell] != reading.givens[at] && text[cell] != seen(reading, at)).then(|| Difference {
            cell,
            text: text[cell],
            photo: seen(reading, at),
            confidence: (reading.confidence_of(at) * 1e4).round() / 1e4,
        })
    })
}

/// Only in the parts that the text gives.
fn layout_differences(text: &Layout, photo: &Layout) -> Vec<Cell> {
    let from = |rule| if text.has(rule) { photo } else { text };
    let shown = text.clone().with_regions(from(Rule::Jigsaw).regions().clone());
    let shown = shown.and_then(|it| it.with_cages(from(Rule::Killer).cages().into()));
    let mut cells = shown.map(|shown| text.differences(&shown)).unwrap_or_default();
    cells.sort();
    cells.dedup();
    cells
}

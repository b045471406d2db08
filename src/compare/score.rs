//! Pairs readings with labels, and counts.

use std::cmp::Reverse;

use itertools::{Itertools, iproduct};
use serde::Serialize;

use super::fault::{Fault, Misread, Problem};
use crate::present::breaches;
use crate::puzzle::text::Item;
use crate::puzzle::{Cell, Digit, Grid, Layout, PuzzleGrid, Size};
use crate::solve::solve_in;
use crate::{Reading, Status};

/// Categories in which givens cannot always be told from entries, so only the digits count.
const DIGITS_ONLY: [&str; 3] = ["screen", "notes", "invalid"];

/// What a grid in a picture truly holds.
#[derive(Clone, Debug)]
pub struct Label {
    /// In its doubtful cells, any reading is accepted.
    grid: PuzzleGrid,
    solution: Option<Grid>,
}

impl Label {
    /// `None` for an error, and for a puzzle with unchecked rules, which cannot be scored.
    pub fn of(item: &Item) -> Option<Self> {
        item.puzzle.as_ref().ok().filter(|puzzle| puzzle.unchecked_rules.is_empty())?;
        let solution = item.answers.iter().flatten().copied().find(Grid::is_full);
        Some(Self { grid: item.grid()?.clone(), solution })
    }

    /// Its size and rules.
    pub fn layout(&self) -> &Layout {
        &self.grid.layout
    }

    fn is_completed_by(&self, solution: &Grid) -> bool {
        let PuzzleGrid { layout, givens, .. } = &self.grid;
        solution.size() == layout.size()
            && givens.or(solution) == *solution
            && self.solution.map_or(breaches(layout, solution).is_empty(), |it| it == *solution)
    }
}

/// What a reader made of a grid.
#[derive(Clone, Debug)]
pub struct Prediction {
    givens: Grid,
    entries: Grid,
    layout: Layout,
    /// The answer that was presented as right.
    solution: Option<Grid>,
    /// Whether it is just digits, from a reader that knows nothing of entries or rules.
    is_bare: bool,
}

impl From<&Reading> for Prediction {
    fn from(reading: &Reading) -> Self {
        let Reading { givens, entries, solution, .. } = *reading;
        Self { givens, entries, layout: reading.layout().clone(), solution, is_bare: false }
    }
}

impl Prediction {
    /// Text is taken to present its one solution, unless it is a record that says otherwise.
    /// `None` for an item that is an error.
    pub fn of(item: &Item) -> Option<Self> {
        let (puzzle, grid) = (item.puzzle.as_ref().ok()?, item.grid()?);
        let solutions = solve_in(&puzzle.layout(item.place), &grid.givens);
        let mut own = Self::from(&puzzle.reading(item.place, &solutions));
        let status = item.field("status").and_then(|it| serde_json::from_value(it.into()).ok());
        own.solution =
            own.solution.filter(|_| status.is_none_or(|it: Status| it == Status::Solved));
        // A scan's doubtful entries are no part of its puzzle, but they are what it read.
        let written = item.field("entries").map(|entries| entries.replace('/', ""));
        own.entries = written.and_then(|it| own.layout.symbols().grid(&it)).unwrap_or(own.entries);
        own.is_bare = status.is_none() && own.entries.count() == 0;
        Some(own)
    }

    /// Bare digits take their roles from the label, and its rules unless they have their own.
    fn for_label(&self, PuzzleGrid { layout, givens, entries, doubtful, .. }: &PuzzleGrid) -> Self {
        if !self.is_bare {
            return self.clone();
        }
        let is_entry =
            |cell| entries[cell].is_some() || givens[cell].is_none() && doubtful.contains(&cell);
        let entries = Grid::of_size(layout.size(), |it| self.givens[it].filter(|_| is_entry(it)));
        let layout = if self.layout.rules().is_empty() { layout } else { &self.layout }.clone();
        let givens = self.givens.without(&entries);
        let solution = solve_in(&layout, &givens).ok().and_then(|all| all.unique());
        Self { givens, entries, layout, solution, is_bare: true }
    }
}

/// The score of some pictures. It serialises as a record of `sudolens eval`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// The labelled grids.
    pub grids: usize,
    /// Those whose givens and layout were read right.
    pub exact: usize,
    /// Those whose entries were too.
    pub full: usize,
    /// Those that got the right answer.
    pub solved: usize,
    /// Wrong answers that were presented as right.
    pub wrong: usize,
    /// Labelled grids that were not found.
    pub missed: usize,
    /// Grids that have no label.
    pub extra: usize,
    /// Cells of paired grids, by label and then by reading, from 0 for empty to at least 9.
    pub confusion: Vec<Vec<usize>>,
    /// The share of those cells that was read right. `None` if no grid was paired.
    pub cell_accuracy: Option<f64>,
    /// Each grid that fell short.
    #[serde(skip)]
    pub faults: Vec<Fault>,
}

impl Tally {
    /// Counts one picture. In the categories `screen`, `notes` and `invalid`, only the digits are
    /// compared, whether they were read as givens or as entries.
    pub fn add(&mut self, file: &str, category: &str, labels: &[Label], found: &[Prediction]) {
        let digits_only = DIGITS_ONLY.contains(&category);
        let sides = labels.iter().map(|label| label.layout().size().side() + 1);
        let slots = sides.fold(self.confusion.len().max(10), usize::max);
        self.confusion.resize(slots, Vec::new());
        self.confusion.iter_mut().for_each(|row| row.resize(slots, 0));

        let pairs = pair_up(labels, found, digits_only);
        let fault = |grid, (problem, cells)| Fault { file: file.into(), grid, problem, cells };
        for (index, label) in labels.iter().enumerate() {
            let read =
                pairs.iter().find(|it| it.0 == index).map(|it| found[it.1].for_label(&label.grid));
            (self.grids, self.missed) = (self.grids + 1, self.missed + usize::from(read.is_none()));
            let problem = match read {
                Some(read) => self.add_pair(label, &read, digits_only),
                None => Some((Problem::Missed, Vec::new())),
            };
            self.faults.extend(problem.map(|problem| fault(Some(index + 1), problem)));
        }
        for (_, extra) in
            found.iter().enumerate().filter(|it| pairs.iter().all(|pair| pair.1 != it.0))
        {
            // Labels of classic grids leave out those of other sizes, whose answers may be right.
            let mut sizes = labels.iter().map(|it| it.layout().size()).chain([Size::CLASSIC]);
            let should_have_label = sizes.contains(&extra.givens.size());
            let answers_nothing = |it: Grid| !labels.iter().any(|label| label.is_completed_by(&it));
            let is_wrong = should_have_label
                && !extra.givens.is_full()
                && extra.solution.is_some_and(answers_nothing);
            (self.extra, self.wrong) = (self.extra + 1, self.wrong + usize::from(is_wrong));
            let problem = if is_wrong { Problem::Wrong } else { Problem::Extra };
            self.faults.push(fault(None, (problem, Vec::new())));
        }
        let right: usize = (0..slots).map(|slot| self.confusion[slot][slot]).sum();
        let all: usize = self.confusion.iter().flatten().sum();
        self.cell_accuracy = (all > 0).then(|| right as f64 / all as f64);
    }

    /// Returns what is wrong with the reading, if anything is.
    fn add_pair(
        &mut self,
        label: &Label,
        read: &Prediction,
        digits_only: bool,
    ) -> Option<(Problem, Vec<Misread>)> {
        let truth = &label.grid;
        let (labelled, digits) = match digits_only {
            true => (truth.givens.or(&truth.entries), read.givens.or(&read.entries)),
            false => (truth.givens, read.givens),
        };
        let is_legible = |cell: &Cell| !truth.doubtful.contains(cell);
        let misread = |labelled: &Grid, read: &Grid, is_entry: bool| {
            // Whatever an illegible entry is, it is no given.
            let counts = |cell: &Cell| is_legible(cell) || !is_entry && !digits_only;
            let cells = labelled.differences(read).filter(counts);
            cells
                .map(|cell| Misread { cell, is_entry, label: labelled[cell], read: read[cell] })
                .collect_vec()
        };
        let mut cells = misread(&labelled, &digits, false);
        let has_layout = truth.layout.without_samurai().rules()
            == read.layout.without_samurai().rules()
            && truth.layout.differences(&read.layout).is_empty();
        self.exact += usize::from(has_layout && cells.is_empty());
        if !digits_only {
            cells.extend(misread(&truth.entries, &read.entries, true));
        }
        self.full += usize::from(has_layout && cells.is_empty());
        let is_right = read.solution.map(|solution| label.is_completed_by(&solution));
        self.solved += usize::from(is_right == Some(true));
        self.wrong += usize::from(is_right == Some(false));
        let slot = |content: Option<Digit>| usize::from(content.map_or(0, Digit::get));
        for cell in labelled.cells().filter(is_legible) {
            self.confusion[slot(labelled[cell])][slot(digits[cell])] += 1;
        }
        let has_one_solution =
            || solve_in(&truth.layout, &truth.givens).is_ok_and(|it| it.unique().is_some());
        let problem = match is_right {
            Some(false) => Problem::Wrong,
            _ if !cells.is_empty() || !has_layout => Problem::Misread,
            None if label.solution.is_some() || has_one_solution() => Problem::Unsolved,
            _ => return None,
        };
        Some((problem, cells))
    }
}

/// Places of (label, reading), those with most digits in common first. A puzzle never pairs with
/// an answer key, unless a player has filled it.
fn pair_up(labels: &[Label], found: &[Prediction], digits_only: bool) -> Vec<(usize, usize)> {
    let likeness = |label: &PuzzleGrid, read: &Prediction| {
        let (labelled, size) = (label.givens.or(&label.entries), label.layout.size());
        let is_filled = labelled.count() + label.doubtful.len() >= size.area();
        let may_look_like_key = is_filled && (digits_only || read.is_bare);
        let is_same_kind = may_look_like_key || label.givens.is_full() == read.givens.is_full();
        let digits = read.givens.or(&read.entries);
        let shared = || labelled.filled().filter(|&(cell, it)| digits[cell] == Some(it)).count();
        let cages = label.layout.cages().iter().filter(|it| read.layout.cages().contains(it));
        (digits.size() == size && is_same_kind).then(|| shared() + cages.count())
    };
    let candidates = iproduct!(0..labels.len(), 0..found.len())
        .filter_map(|(l, f)| Some((Reverse(likeness(&labels[l].grid, &found[f])?), l, f)));
    let mut pairs: Vec<(usize, usize)> = Vec::new();
    for (_, l, f) in candidates.sorted() {
        if pairs.iter().all(|pair| pair.0 != l && pair.1 != f) {
            pairs.push((l, f));
        }
    }
    pairs
}

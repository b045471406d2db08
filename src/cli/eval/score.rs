//! Pairs readings with labels, and counts.

use serde::Serialize;

use super::faults::{Fault, Misread, Problem};
use super::labels::{Label, Photo};
use crate::Reading;
use crate::puzzle::{Cell, Digit, Grid};
use crate::solve::solve;

/// Categories in which givens cannot always be told from entries, so only the digits count.
const DIGITS_ONLY: [&str; 3] = ["screen", "notes", "invalid"];

#[derive(Clone)]
pub struct Found {
    pub givens: Grid,
    pub entries: Grid,
    /// The answer that was presented as right.
    pub solution: Option<Grid>,
}

impl From<&Reading> for Found {
    fn from(reading: &Reading) -> Self {
        Self { givens: reading.givens, entries: reading.entries, solution: reading.solution }
    }
}

/// A bare reading is taken to present its one solution, if it has one.
impl From<Grid> for Found {
    fn from(givens: Grid) -> Self {
        Self { givens, entries: Grid::EMPTY, solution: solve(&givens).unique() }
    }
}

#[derive(Default, Serialize)]
pub struct Tally {
    pub grids: usize,
    pub exact: usize,
    pub full: usize,
    pub solved: usize,
    pub wrong: usize,
    pub missed: usize,
    pub extra: usize,
    /// Cells of paired grids, by label and then by reading. 0 is empty.
    pub confusion: [[usize; 10]; 10],
    #[serde(skip)]
    pub faults: Vec<Fault>,
}

impl Label {
    fn is_completed_by(&self, solution: &Grid) -> bool {
        self.givens.filled().all(|(cell, digit)| solution[cell] == Some(digit))
    }

    fn accepts(&self, labelled: &Grid, read: &Grid) -> bool {
        labelled.differences(read).all(|cell| self.illegible.contains(&cell))
    }
}

impl Tally {
    pub fn add(&mut self, photo: &Photo, found: &[Found]) {
        let digits_only = DIGITS_ONLY.contains(&&*photo.category);
        let pairs = pair_up(&photo.grids, found, digits_only);
        self.grids += photo.grids.len();
        for (index, label) in photo.grids.iter().enumerate() {
            let fault = match pairs.iter().find(|pair| pair.0 == index) {
                Some(&(_, grid)) => self.add_pair(label, &found[grid], digits_only),
                None => {
                    self.missed += 1;
                    Some((Problem::Missed, Vec::new()))
                }
            };
            let (file, grid) = (photo.file.clone(), Some(index + 1));
            self.faults.extend(fault.map(|(problem, cells)| Fault { file, grid, problem, cells }));
        }
        for (_, grid) in
            found.iter().enumerate().filter(|(index, _)| pairs.iter().all(|pair| pair.1 != *index))
        {
            let answers_nothing =
                |solution: Grid| !photo.grids.iter().any(|label| label.is_completed_by(&solution));
            let is_wrong = grid.givens.count() < 81 && grid.solution.is_some_and(answers_nothing);
            self.extra += 1;
            self.wrong += usize::from(is_wrong);
            let problem = if is_wrong { Problem::Wrong } else { Problem::Extra };
            self.faults.push(Fault {
                file: photo.file.clone(),
                grid: None,
                problem,
                cells: Vec::new(),
            });
        }
    }

    /// Returns what is wrong with the reading, if anything is.
    fn add_pair(
        &mut self,
        label: &Label,
        grid: &Found,
        digits_only: bool,
    ) -> Option<(Problem, Vec<Misread>)> {
        let (labelled, read) = if digits_only {
            (label.givens.or(&label.entries), grid.givens.or(&grid.entries))
        } else {
            (label.givens, grid.givens)
        };
        let is_exact = if digits_only { label.accepts(&labelled, &read) } else { labelled == read };
        self.exact += usize::from(is_exact);
        self.full +=
            usize::from(is_exact && (digits_only || label.accepts(&label.entries, &grid.entries)));
        match grid.solution {
            Some(solution) if label.is_completed_by(&solution) => self.solved += 1,
            Some(_) => self.wrong += 1,
            None => {}
        }
        let slot = |content: Option<Digit>| usize::from(content.map_or(0, Digit::get));
        for cell in Cell::all().filter(|cell| !label.illegible.contains(cell)) {
            self.confusion[slot(labelled[cell])][slot(read[cell])] += 1;
        }

        let misread = |labelled: &Grid, read: &Grid, is_entry| -> Vec<Misread> {
            let cells = labelled.differences(read).filter(|cell| !label.illegible.contains(cell));
            cells
                .map(|cell| Misread { cell, is_entry, label: labelled[cell], read: read[cell] })
                .collect()
        };
        let mut cells = misread(&labelled, &read, false);
        if !digits_only {
            cells.extend(misread(&label.entries, &grid.entries, true));
        }
        let problem = match grid.solution {
            Some(solution) if !label.is_completed_by(&solution) => Problem::Wrong,
            _ if !cells.is_empty() => Problem::Misread,
            None if solve(&label.givens).unique().is_some() => Problem::Unsolved,
            _ => return None,
        };
        Some((problem, cells))
    }

    /// `None` if no grid was paired.
    pub fn cell_accuracy(&self) -> Option<f64> {
        let right: usize = (0..10).map(|slot| self.confusion[slot][slot]).sum();
        let all: usize = self.confusion.as_flattened().iter().sum();
        (all > 0).then(|| right as f64 / all as f64)
    }
}

/// Places of (label, reading), those with most digits in common first. A puzzle never pairs with
/// an answer key.
fn pair_up(labels: &[Label], found: &[Found], digits_only: bool) -> Vec<(usize, usize)> {
    let mut candidates = Vec::new();
    for (l, label) in labels.iter().enumerate() {
        let labelled = label.givens.or(&label.entries);
        let may_look_like_key = digits_only && labelled.count() + label.illegible.len() == 81;
        for (f, grid) in found.iter().enumerate() {
            if may_look_like_key || (label.givens.count() == 81) == (grid.givens.count() == 81) {
                let read = grid.givens.or(&grid.entries);
                let shared =
                    labelled.filled().filter(|&(cell, digit)| read[cell] == Some(digit)).count();
                candidates.push((std::cmp::Reverse(shared), l, f));
            }
        }
    }
    candidates.sort_unstable();
    let mut pairs: Vec<(usize, usize)> = Vec::new();
    for (_, l, f) in candidates {
        if pairs.iter().all(|pair| pair.0 != l && pair.1 != f) {
            pairs.push((l, f));
        }
    }
    pairs
}

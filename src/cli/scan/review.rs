//! Applies what a person has stated to the grids of one picture.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use super::corrections::{CorrectionsFile, Statement};
use super::job::PageName;
use crate::cli::args::ScanArgs;
use crate::cli::describe;
use crate::cli::failure::Failure;
use crate::present::{Advice, GridRecord, Record};
use crate::{Corrections, Scan, ScannedGrid, Scanner};

/// The number of the grid that is meant: the Nth, or else the only puzzle. `None` if there is no
/// such grid.
fn chosen_grid(scan: &Scan, number: Option<NonZeroUsize>) -> Result<Option<usize>, Failure> {
    match (number, scan.puzzles().count()) {
        (None, count @ 2..) => {
            Err(Failure::usage(format!("there are {count} puzzles; say which with --grid N")))
        }
        _ => Ok(Some(number.map_or(1, usize::from)).filter(|&number| number <= scan.grids.len())),
    }
}

pub struct Review<'a> {
    /// By the grid's number.
    statements: BTreeMap<usize, Statement>,
    /// The picture's record in the `--resume` file, which is what the person looked at.
    earlier: Option<&'a Record>,
}

impl<'a> Review<'a> {
    /// A grid keeps what was stated in an earlier run until something else is stated about it.
    pub fn new(
        scan: &Scan,
        args: &ScanArgs,
        file: &CorrectionsFile,
        name: &PageName,
        earlier: Option<&'a Record>,
    ) -> Result<Self, Failure> {
        let mut statements = BTreeMap::new();
        for grid in earlier.iter().flat_map(|record| &record.grids) {
            let fresh = scan.grids.get(grid.number - 1);
            if !fresh.is_some_and(|fresh| lies_at(grid, fresh)) {
                return Err(Failure::usage(format!(
                    "grid {} is no longer where it was; remove the record and scan again",
                    grid.number
                )));
            }
            if let Some(corrections) = grid.corrections.clone() {
                statements.insert(grid.number, Statement { corrections, discard: false });
            }
        }
        for &number in earlier.iter().flat_map(|record| &record.discarded) {
            statements.insert(number, Statement { discard: true, ..Statement::default() });
        }
        for line in file.about(name) {
            let number = chosen_grid(scan, line.grid).ok().flatten().ok_or_else(|| {
                let wish = line.grid.map_or("\"grid\" must say which".into(), |number| {
                    format!("there is no grid {number}")
                });
                let count = describe::counted(scan.grids.len(), "grid");
                file.fault(
                    line.number,
                    Failure::usage(format!("the picture has {count}, so {wish}")),
                )
            })?;
            statements.insert(number, line.statement.clone());
        }
        let corrections = args.stated();
        if !corrections.is_empty() {
            let number = chosen_grid(scan, args.grid)?;
            statements.extend(number.zip(Some(Statement { corrections, discard: false })));
        }
        Ok(Self { statements, earlier })
    }

    /// Corrects the scan's readings, and returns a warning for each statement that looks mistaken.
    pub fn correct(&self, scanner: &Scanner, scan: &mut Scan) -> Result<Vec<String>, Failure> {
        let mut warnings = Vec::new();
        for (number, grid) in (1..).zip(&mut scan.grids) {
            let Some(stated) = self.corrections(number) else { continue };
            let corrected = scanner.correct(grid, &self.as_confirmed(number, grid, stated))?;
            let doubts = Advice::for_corrections(&grid.reading, stated, &corrected.reading);
            warnings.extend(doubts.iter().map(|doubt| describe::with_flags(doubt, &grid.reading)));
            *grid = corrected;
        }
        Ok(warnings)
    }

    /// Drops the discarded grids, and notes what was stated, for a later run to build on.
    pub fn note_in(&self, record: &mut Record) {
        let discarded = self.statements.iter().filter(|(_, statement)| statement.discard);
        record.discarded = discarded.map(|(&number, _)| number).collect();
        record.grids.retain(|grid| !record.discarded.contains(&grid.number));
        for grid in &mut record.grids {
            grid.corrections = self.corrections(grid.number).cloned();
        }
    }

    fn corrections(&self, number: usize) -> Option<&Corrections> {
        let statement = self.statements.get(&number);
        statement.map(|statement| &statement.corrections).filter(|stated| !stated.is_empty())
    }

    /// A person confirms the givens that they were shown. If a cell now reads otherwise, by
    /// another model or without an earlier correction, it is stated as it was shown.
    fn as_confirmed(
        &self,
        number: usize,
        fresh: &ScannedGrid,
        stated: &Corrections,
    ) -> Corrections {
        let mut confirmed = stated.clone();
        let mut grids = self.earlier.iter().flat_map(|record| &record.grids);
        if let Some(shown) = grids.find(|grid| stated.confirm && grid.number == number) {
            for cell in shown.reading.givens.differences(&fresh.reading.givens) {
                if !stated.givens.contains_key(&cell) && !stated.entries.contains_key(&cell) {
                    confirmed.givens.insert(cell, shown.reading.givens[cell]);
                }
            }
        }
        confirmed
    }
}

/// Whether the middle of the recorded grid is in the fresh one.
fn lies_at(recorded: &GridRecord, fresh: &ScannedGrid) -> bool {
    let middle = [0, 1].map(|axis| recorded.corners.iter().map(|at| at[axis]).sum::<f32>() / 4.0);
    fresh.placement().cell_at(middle).is_some()
}

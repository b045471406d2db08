//! Applies what a person has stated to the grids of one picture.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use super::corrections::{CorrectionsFile, Line};
use super::job::PageName;
use crate::cli::args::ScanArgs;
use crate::cli::describe;
use crate::cli::failure::Failure;
use crate::present::{Advice, GridRecord, Record};
use crate::puzzle::{Cage, Layout, Rule, Samurai};
use crate::{Corrections, Picture, Reading, Scan, ScannedGrid, Scanner};

type Corners = [[f32; 2]; 4];

/// The number of the grid that is meant: the Nth, or else the only puzzle. `None` if there is no
/// such grid.
fn chosen_grid(scan: &Scan, number: Option<NonZeroUsize>) -> Result<Option<usize>, Failure> {
    match (number, scan.puzzles().count()) {
        (None, _) if is_one_samurai(scan) => Err(Failure::usage(
            "a samurai is five grids, numbered in reading order; say which with --grid N",
        )),
        (None, count @ 2..) => {
            Err(Failure::usage(format!("there are {count} puzzles; say which with --grid N")))
        }
        _ => Ok(Some(number.map_or(1, usize::from)).filter(|&number| number <= scan.grids.len())),
    }
}

/// The numbers of the grids that are solved as one with the Nth.
pub fn whole_puzzle(scan: &Scan, number: usize) -> RangeInclusive<usize> {
    let samurai = scan.grids.get(number - 1).and_then(|grid| grid.reading.layout().samurai());
    samurai.map_or(number..=number, |samurai| {
        let first = number.saturating_sub(samurai.place());
        first..=first + Samurai::OFFSETS.len() - 1
    })
}

fn is_one_samurai(scan: &Scan) -> bool {
    scan.puzzles().count() > 1 && whole_puzzle(scan, 1) == (1..=scan.puzzles().count())
}

/// What is stated about one grid.
#[derive(Default)]
struct Statement {
    corrections: Corrections,
    discard: bool,
}

pub struct Review<'a> {
    /// Both go by the grid's number.
    statements: BTreeMap<usize, Statement>,
    placed: BTreeMap<usize, Corners>,
    /// The picture's record in the `--resume` file, which is what the person looked at.
    earlier: Option<&'a Record>,
    scanner: &'a Scanner,
    picture: &'a Picture,
}

impl<'a> Review<'a> {
    /// A grid keeps what was stated in an earlier run until something else is stated about it.
    pub fn resume(
        scan: &mut Scan,
        earlier: Option<&'a Record>,
        scanner: &'a Scanner,
        picture: &'a Picture,
    ) -> Result<Self, Failure> {
        let mut review = Self {
            statements: BTreeMap::new(),
            placed: BTreeMap::new(),
            earlier,
            scanner,
            picture,
        };
        let Some(record) = earlier else { return Ok(review) };
        for &corners in &record.stated_corners {
            review.place(scan, corners)?;
        }
        for grid in &record.grids {
            let fresh = scan.grids.get(grid.number - 1);
            if !fresh.is_some_and(|fresh| lies_at(grid, fresh)) {
                return Err(Failure::usage(format!(
                    "grid {} is no longer where it was; remove the record and scan again",
                    grid.number
                )));
            }
            if let Some(corrections) = grid.corrections.clone() {
                review.statements.insert(grid.number, Statement { corrections, discard: false });
            }
        }
        for &number in &record.discarded {
            review.statements.insert(number, Statement { discard: true, ..Statement::default() });
        }
        Ok(review)
    }

    pub fn take_lines(
        &mut self,
        scan: &mut Scan,
        file: &CorrectionsFile,
        name: &PageName,
    ) -> Result<(), Failure> {
        let mut take =
            |line| self.take_line(scan, line).map_err(|cause| file.fault(line.number, cause));
        file.about(name).iter().try_for_each(&mut take)
    }

    fn take_line(&mut self, scan: &mut Scan, line: &Line) -> Result<(), Failure> {
        let placed = line.corners.map(|corners| self.place(scan, corners)).transpose()?;
        if let Some((number, named)) = placed.zip(line.grid).filter(|(a, b)| *a != b.get()) {
            return Err(Failure::usage(format!(
                "the corners are those of grid {number}, not {named}"
            )));
        }
        let number = placed.or(chosen_grid(scan, line.grid).ok().flatten()).ok_or_else(|| {
            let wish = match line.grid {
                Some(number) => format!("there is no grid {number}"),
                None if scan.grids.is_empty() => "\"corners\" must say where it is".into(),
                None => "\"grid\" must say which".into(),
            };
            let count = describe::counted(scan.grids.len(), "grid");
            Failure::usage(format!("the picture has {count}, so {wish}"))
        })?;
        let corrections = line.stated.about(scan.grids[number - 1].reading.layout())?;
        self.statements.insert(number, Statement { corrections, discard: line.discard });
        Ok(())
    }

    pub fn take_flags(&mut self, scan: &Scan, args: &ScanArgs) -> Result<(), Failure> {
        let stated = args.stated();
        let numbers = match args.grid {
            _ if stated.is_empty() => Vec::new(),
            None if is_one_samurai(scan) && stated.is_about_no_cell() => {
                whole_puzzle(scan, 1).collect()
            }
            number => Vec::from_iter(chosen_grid(scan, number)?),
        };
        for number in numbers {
            let corrections = stated.about(scan.grids[number - 1].reading.layout())?;
            self.statements.insert(number, Statement { corrections, discard: false });
        }
        Ok(())
    }

    /// Reads a grid from its corners, in place of one that was found there or else after the
    /// others, and returns its number.
    fn place(&mut self, scan: &mut Scan, corners: Corners) -> Result<usize, Failure> {
        let grid = self.scanner.scan_within(self.picture, corners)?;
        let is_there = |found: &ScannedGrid| found.placement().cell_at(middle(corners)).is_some();
        let index = scan.grids.iter().position(is_there).unwrap_or(scan.grids.len());
        scan.grids.splice(index..scan.grids.len().min(index + 1), [grid]);
        self.placed.insert(index + 1, corners);
        Ok(index + 1)
    }

    /// Corrects the scan's readings, and returns a warning for each statement that looks mistaken.
    pub fn correct(&self, scan: &mut Scan) -> Result<Vec<String>, Failure> {
        if self.statements.keys().all(|&number| self.corrections(number).is_none()) {
            return Ok(Vec::new());
        }
        let numbered = || (1..).zip(scan.grids.iter().map(|grid| &grid.reading));
        let all = numbered().map(|(number, fresh)| self.as_confirmed(number, fresh));
        let corrected = self.scanner.correct_all(scan, &all.collect::<Result<Vec<_>, _>>()?)?;
        let mut warnings = Vec::new();
        for ((number, before), after) in numbered().zip(&corrected.grids) {
            let Some(stated) = self.corrections(number) else { continue };
            let doubts = Advice::for_corrections(before, stated, &after.reading);
            warnings.extend(doubts.iter().map(|doubt| describe::with_flags(doubt, before)));
        }
        *scan = corrected;
        Ok(warnings)
    }

    /// Drops the discarded grids, and notes what was stated, for a later run to build on.
    pub fn note_in(&self, record: &mut Record) {
        let discarded = self.statements.iter().filter(|(_, statement)| statement.discard);
        record.discarded = discarded.map(|(&number, _)| number).collect();
        record.stated_corners = self.placed.values().copied().collect();
        record.grids.retain(|grid| !record.discarded.contains(&grid.number));
        for grid in &mut record.grids {
            grid.corrections = self.corrections(grid.number).cloned();
        }
    }

    fn corrections(&self, number: usize) -> Option<&Corrections> {
        let statement = self.statements.get(&number);
        statement.map(|statement| &statement.corrections).filter(|stated| !stated.is_empty())
    }

    /// A person confirms what they were shown. If a cell or the layout now reads otherwise, by
    /// another model or without an earlier correction, it is stated as it was shown.
    fn as_confirmed(&self, number: usize, fresh: &Reading) -> Result<Corrections, Failure> {
        let Some(stated) = self.corrections(number) else { return Ok(Corrections::default()) };
        let mut confirmed = stated.clone();
        let mut grids = self.earlier.iter().flat_map(|record| &record.grids);
        let shown = grids.find(|grid| stated.confirm && grid.number == number);
        let shown =
            shown.map(|grid| &grid.reading).filter(|it| it.givens.size() == fresh.givens.size());
        let Some(shown) = shown else { return Ok(confirmed) };
        for cell in shown.givens.differences(&fresh.givens) {
            if !stated.givens.contains_key(&cell) && !stated.entries.contains_key(&cell) {
                confirmed.givens.insert(cell, shown.givens[cell]);
            }
        }
        if shown.layout() != fresh.layout() && !fresh.layout().has(Rule::Samurai) {
            state_whole(&mut confirmed, &stated.layout(shown.layout()).map_err(Failure::usage)?);
        }
        Ok(confirmed)
    }
}

/// States all of a layout, whatever was read.
fn state_whole(corrections: &mut Corrections, layout: &Layout) {
    corrections.regions = Some(layout.regions().clone());
    corrections.cages = [&[Cage::new(0, layout.size().cells())], layout.cages()].concat();
    corrections.sums.clear();
    corrections.diagonal = Some(layout.has(Rule::Diagonal));
    corrections.windoku = Some(layout.has(Rule::Windoku));
}

fn middle(corners: Corners) -> [f32; 2] {
    [0, 1].map(|axis| corners.iter().map(|at| at[axis]).sum::<f32>() / 4.0)
}

/// Whether the fresh grid has the recorded one's size, and holds its middle.
fn lies_at(recorded: &GridRecord, fresh: &ScannedGrid) -> bool {
    recorded.reading.givens.size() == fresh.reading.givens.size()
        && fresh.placement().cell_at(middle(recorded.corners)).is_some()
}

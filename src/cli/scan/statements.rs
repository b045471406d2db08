//! Applies what a person has stated to the grids of one picture.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use itertools::Itertools;

use super::corrections::{CorrectionsFile, Line};
use crate::cli::args::ScanArgs;
use crate::cli::describe;
use crate::cli::failure::Failure;
use crate::cli::journal::PageName;
use crate::present::{Advice, GridRecord, Record};
use crate::puzzle::{Rules, Samurai};
use crate::{Corrections, Picture, Placement, Reading, Scan, ScannedGrid, Scanner};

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
pub fn whole_puzzle(scan: &Scan, number: usize) -> Vec<usize> {
    let layouts = scan.grids.iter().map(|grid| grid.reading.layout());
    let groups = Samurai::group((1..).zip(layouts).collect(), |&(_, layout)| layout).into_iter();
    let mut puzzles = groups.map(|grids| grids.iter().map(|grid| grid.0).collect::<Vec<_>>());
    puzzles.find(|numbers| numbers.contains(&number)).unwrap_or_default()
}

fn is_one_samurai(scan: &Scan) -> bool {
    scan.puzzles().count() > 1 && whole_puzzle(scan, 1).len() == scan.puzzles().count()
}

/// What is stated about one grid.
#[derive(Default)]
struct Statement {
    corrections: Corrections,
    discard: bool,
}

pub struct Statements<'a> {
    /// Both go by the grid's number.
    by_grid: BTreeMap<usize, Statement>,
    placed: BTreeMap<usize, Corners>,
    /// The picture's record in the `--resume` file, which is what the person looked at.
    earlier: Option<&'a Record>,
    scanner: &'a Scanner,
    picture: &'a Picture,
}

impl<'a> Statements<'a> {
    /// A grid keeps what was stated in an earlier run until something else is stated about it.
    pub fn resume(
        scan: &mut Scan,
        earlier: Option<&'a Record>,
        scanner: &'a Scanner,
        picture: &'a Picture,
    ) -> Result<Self, Failure> {
        let mut all =
            Self { by_grid: BTreeMap::new(), placed: BTreeMap::new(), earlier, scanner, picture };
        let Some(record) = earlier else { return Ok(all) };
        for &corners in &record.stated_corners {
            all.place(scan, corners)?;
        }
        all.renumber(scan, record)?;
        for grid in &record.grids {
            if let Some(corrections) = grid.corrections.clone() {
                all.by_grid.insert(grid.number, Statement { corrections, discard: false });
            }
        }
        for &number in &record.discarded {
            all.by_grid.insert(number, Statement { discard: true, ..Statement::default() });
        }
        Ok(all)
    }

    /// Gives each grid the number that it has in the record, since corrections go by that. Grids
    /// that only other rules or another model find come after.
    fn renumber(&mut self, scan: &mut Scan, record: &Record) -> Result<(), Failure> {
        let lost = |number| {
            Failure::usage(format!(
                "grid {number} is no longer where it was; remove the record and scan again"
            ))
        };
        let (mut fresh, mut known) =
            ((1..).zip(scan.grids.drain(..)).collect_vec(), BTreeMap::new());
        for grid in &record.grids {
            let found = fresh.iter().position(|(_, fresh)| lies_at(grid, fresh));
            // Another model may not find it, so it is then read where the record has it.
            let within = || self.scanner.scan_within(self.picture, grid.corners).ok();
            let again = || within().filter(|again| lies_at(grid, again)).map(|again| (0, again));
            let found = found.map(|place| fresh.remove(place)).or_else(again);
            known.insert(grid.number, found.ok_or_else(|| lost(grid.number))?);
        }
        // The numbers between are those of grids that the record leaves out, as it does a discard.
        let is_new = |grid: &ScannedGrid| {
            record.read_as == Rules::Classic && !grid.reading.layout().is_classic()
        };
        fresh.sort_by_key(|(_, grid)| is_new(grid));
        let (count, mut others) = (known.len() + fresh.len(), fresh.into_iter());
        let placed = std::mem::take(&mut self.placed);
        for number in 1..=count {
            let (was, grid) =
                known.remove(&number).or_else(|| others.next()).ok_or_else(|| lost(number))?;
            self.placed.extend(placed.get(&was).map(|&corners| (number, corners)));
            scan.grids.push(grid);
        }
        Ok(())
    }

    pub fn take_lines(
        &mut self,
        scan: &mut Scan,
        file: &CorrectionsFile,
        name: &PageName,
        rules: &Rules,
    ) -> Result<(), Failure> {
        let mut take = |line: &Line| {
            let taken = line.corrections.check(rules).and_then(|()| self.take_line(scan, line));
            taken.map_err(|cause| file.fault(line.number, cause))
        };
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
        let corrections = line.corrections.about(scan.grids[number - 1].reading.layout())?;
        self.by_grid.insert(number, Statement { corrections, discard: line.discard });
        Ok(())
    }

    pub fn take_flags(&mut self, scan: &Scan, args: &ScanArgs) -> Result<(), Failure> {
        let stated = args.typed_corrections();
        let numbers = match args.grid {
            _ if stated.is_empty() => Vec::new(),
            None if is_one_samurai(scan) && stated.is_about_no_cell() => whole_puzzle(scan, 1),
            number => Vec::from_iter(chosen_grid(scan, number)?),
        };
        for number in numbers {
            let corrections = stated.about(scan.grids[number - 1].reading.layout())?;
            self.by_grid.insert(number, Statement { corrections, discard: false });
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
        if self.by_grid.keys().all(|&number| self.corrections(number).is_none()) {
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
        let discarded = self.by_grid.iter().filter(|(_, statement)| statement.discard);
        record.discarded = discarded.map(|(&number, _)| number).collect();
        record.stated_corners = self.placed.values().copied().collect();
        record.grids.retain(|grid| !record.discarded.contains(&grid.number));
        for grid in &mut record.grids {
            grid.corrections = self.corrections(grid.number).cloned();
        }
    }

    fn corrections(&self, number: usize) -> Option<&Corrections> {
        let statement = self.by_grid.get(&number);
        statement.map(|statement| &statement.corrections).filter(|stated| !stated.is_empty())
    }

    /// A person confirms what they were shown, even if another model now reads it otherwise.
    fn as_confirmed(&self, number: usize, fresh: &Reading) -> Result<Corrections, Failure> {
        let Some(corrections) = self.corrections(number) else { return Ok(Corrections::default()) };
        let mut grids = self.earlier.iter().flat_map(|record| &record.grids);
        let shown = grids.find(|grid| grid.number == number).map(|grid| &grid.reading);
        match shown.filter(|it| corrections.confirm && it.givens.size() == fresh.givens.size()) {
            Some(shown) => corrections.confirming(shown).map_err(Failure::usage),
            None => Ok(corrections.clone()),
        }
    }
}

/// The place among a record's stated corners of those that gave one of its grids.
pub fn stated_corners(record: &Record, grid: &GridRecord) -> Option<usize> {
    record.stated_corners.iter().position(|&corners| {
        Placement::from_corners(grid.corners).and_then(|it| it.cell_at(middle(corners))).is_some()
    })
}

fn middle(corners: Corners) -> [f32; 2] {
    [0, 1].map(|axis| corners.iter().map(|at| at[axis]).sum::<f32>() / 4.0)
}

/// Whether the fresh grid has the recorded one's size, and holds its middle.
fn lies_at(recorded: &GridRecord, fresh: &ScannedGrid) -> bool {
    recorded.reading.givens.size() == fresh.reading.givens.size()
        && fresh.placement().cell_at(middle(recorded.corners)).is_some()
}

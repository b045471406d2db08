//! What a person does on the page, as a change to what a record states.

use itertools::Itertools;
use serde::Deserialize;

use super::id::Id;
use crate::Corrections;
use crate::cli::failure::Failure;
use crate::cli::scan::stated_corners;
use crate::present::{GridRecord, Record, RecordStatus};
use crate::puzzle::{Cage, Cell, Digit, Layout, Regions, Rule, Rules, Samurai, Size};

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Edit {
    Write {
        cell: Cell,
        digit: Option<Digit>,
        is_entry: bool,
    },
    Sum {
        cell: Cell,
        sum: usize,
    },
    /// A cell that joins itself leaves its cage.
    JoinCage {
        cell: Cell,
        other: Cell,
    },
    JoinRegion {
        cell: Cell,
        other: Cell,
    },
    Diagonal {
        holds: bool,
    },
    Windoku {
        holds: bool,
    },
    DropCages,
    Boxes,
    Corners {
        corners: [[f32; 2]; 4],
    },
    Confirm,
    Discard,
    Undo,
}

impl Edit {
    /// Changes only what the record states, and returns whether its readings are then out of date.
    pub fn state(&self, record: &mut Record, id: Id) -> Result<bool, Failure> {
        match (self, record.status) {
            (Self::Undo, _) if record.confirmed_empty => record.confirmed_empty = false,
            (Self::Undo, _) => return take_back(record, id).map(|()| true),
            (Self::Discard, RecordStatus::Ok) => {
                record.grids.retain(|grid| grid.number != id.number);
                record.discarded =
                    record.discarded.iter().copied().merge([id.number]).dedup().collect();
            }
            (Self::Discard, _) | (Self::Confirm, RecordStatus::NoGrid) => {
                record.confirmed_empty = true
            }
            (Self::Corners { corners }, RecordStatus::NoGrid) => {
                (record.stated_corners, record.confirmed_empty) = (vec![*corners], false);
                return Ok(true);
            }
            _ => return self.state_of_grid(record, id).map(|()| true),
        }
        Ok(false)
    }

    fn state_of_grid(&self, record: &mut Record, id: Id) -> Result<(), Failure> {
        let grid = id.grid(record).ok_or_else(|| Failure::usage("There is no grid to change."))?;
        let (layout, mut stated) =
            (grid.reading.layout().clone(), grid.corrections.clone().unwrap_or_default());
        stated.confirm = matches!(self, Self::Confirm);
        match *self {
            Self::Write { cell, digit, is_entry } => {
                if is_entry && !takes_entries(&layout) {
                    return Err(Failure::usage(
                        "A player's entries are taken only in grids up to 9×9.",
                    ));
                }
                write(&mut stated, cell, digit, is_entry);
                for (twin, cell) in twins(record, id, &layout, cell) {
                    write(twin.corrections.get_or_insert_default(), cell, digit, is_entry);
                }
            }
            Self::Confirm => {}
            _ if takes_layout(record, &layout) => self.state_layout(&mut stated, &layout)?,
            _ => return Err(Failure::usage("The layout of this grid cannot be changed.")),
        }
        stated.layout(&layout).map_err(Failure::usage)?;
        set_corrections(record, id, stated);
        Ok(())
    }

    fn state_layout(&self, stated: &mut Corrections, layout: &Layout) -> Result<(), Failure> {
        let size = layout.size();
        let mut state_cages = |cages: Vec<Cage>| {
            let left = cages.into_iter().filter(|cage| !cage.cells.is_empty());
            stated.cages = std::iter::once(Cage::new(0, size.cells())).chain(left).collect();
            stated.sums.clear();
        };
        match *self {
            Self::DropCages => state_cages(Vec::new()),
            Self::JoinCage { cell, other } => {
                if cell != other && layout.cage_of(other).is_none() {
                    return Err(Failure::usage("That cell is in no cage. Give it a sum first."));
                }
                let moved = |cage: &Cage| {
                    let joins = cell != other && cage.cells.contains(&other);
                    let others = cage.cells.iter().copied().filter(|&own| own != cell);
                    Cage::new(cage.sum, others.chain(joins.then_some(cell)))
                };
                state_cages(layout.cages().iter().map(moved).collect());
            }
            Self::Sum { cell, sum } => {
                let is_possible = (1..=size.side() * (size.side() + 1) / 2).contains(&sum);
                let sum = u8::try_from(sum).ok().filter(|_| is_possible);
                let sum = sum.ok_or_else(|| Failure::usage("No cage has that sum."))?;
                let cage = layout.cage_of(cell).map_or(vec![cell], |cage| cage.cells.clone());
                stated.sums.retain(|own, _| !cage.contains(own));
                stated.cages.push(Cage::new(sum, cage));
            }
            Self::JoinRegion { cell, other } if size.contains(other) => {
                let region = |own| layout.regions().of(if own == cell { other } else { own });
                let regions = Regions::from_names(&size.cells().map(region).collect::<Vec<_>>());
                stated.regions = Some(regions.map_err(Failure::usage)?);
            }
            Self::Boxes => stated.regions = Some(Regions::boxes(size)),
            Self::Diagonal { holds } => stated.diagonal = Some(holds),
            Self::Windoku { holds } => stated.windoku = Some(holds),
            _ => return Err(Failure::usage("That does not fit this grid.")),
        }
        Ok(())
    }

    /// The cell whose digit it states.
    pub fn cell(&self) -> Option<Cell> {
        if let Self::Write { cell, .. } = self { Some(*cell) } else { None }
    }
}

pub fn takes_entries(layout: &Layout) -> bool {
    layout.size() <= Size::CLASSIC
}

pub fn takes_layout(record: &Record, layout: &Layout) -> bool {
    record.read_as != Rules::Classic && !layout.has(Rule::Samurai)
}

fn write(stated: &mut Corrections, cell: Cell, digit: Option<Digit>, is_entry: bool) {
    stated.givens.insert(cell, digit.filter(|_| !is_entry));
    stated.entries.insert(cell, digit.filter(|_| is_entry));
}

fn set_corrections(record: &mut Record, id: Id, stated: Corrections) {
    if let Some(grid) = record.grids.iter_mut().find(|grid| grid.number == id.number) {
        grid.corrections = Some(stated).filter(|stated| !stated.is_empty());
    }
}

/// The other grid of a samurai that shares a cell, and the cell's name there.
fn twins<'a>(
    record: &'a mut Record,
    id: Id,
    layout: &Layout,
    cell: Cell,
) -> Vec<(&'a mut GridRecord, Cell)> {
    let Some(from) = layout.samurai().map(Samurai::place) else { return Vec::new() };
    let puzzles = Samurai::group(record.grids.iter_mut().collect(), |grid| grid.reading.layout());
    let own = puzzles.into_iter().find(|grids| grids.iter().any(|grid| grid.number == id.number));
    let twin = |grid: &'a mut GridRecord| {
        let to = grid.reading.layout().samurai()?.place();
        Some((grid, Samurai::translate(cell, from, to).filter(|_| to != from)?))
    };
    own.into_iter().flatten().filter_map(twin).collect()
}

/// Takes back the last kind of thing that the record states: the decision, or else the edits, or
/// else the corners.
fn take_back(record: &mut Record, id: Id) -> Result<(), Failure> {
    if record.discarded.extract_if(.., |number| *number == id.number).count() > 0 {
        return Ok(());
    }
    let nothing = || Failure::usage("There is nothing to undo.");
    let grid = id.grid(record).ok_or_else(nothing)?.clone();
    match grid.corrections.clone() {
        Some(mut stated) if stated.confirm => {
            stated.confirm = false;
            set_corrections(record, id, stated);
        }
        Some(stated) => {
            for &cell in stated.givens.keys().chain(stated.entries.keys()) {
                for (twin, cell) in twins(record, id, grid.reading.layout(), cell) {
                    let theirs = twin.corrections.get_or_insert_default();
                    theirs.givens.remove(&cell);
                    theirs.entries.remove(&cell);
                }
            }
            set_corrections(record, id, Corrections::default());
        }
        None => {
            let corners = stated_corners(record, &grid).ok_or_else(nothing)?;
            record.stated_corners.remove(corners);
            record.grids.retain(|grid| grid.number != id.number);
        }
    }
    Ok(())
}

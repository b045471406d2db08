//! A case as the page shows it for editing, and what an edit has changed in it.

use itertools::Itertools;
use serde::Serialize;

use super::edit::{Edit, takes_entries, takes_layout};
use super::head::Id;
use super::pages::Page;
use crate::cli::failure::Failure;
use crate::cli::report::{self, Body};
use crate::present::{GridRecord, Record, RecordStatus, breaches, content};
use crate::puzzle::{Cell, Layout, Rule, Samurai};
use crate::solve::solve_in;
use crate::{Reading, Reveal, Status};

#[derive(Default, Serialize)]
pub struct Case {
    version: u32,
    #[serde(flatten)]
    body: Body,
    /// The address of the whole picture.
    original: Option<String>,
    /// The width and height of a picture that has no grid.
    whole: Option<(u32, u32)>,
    editing: Option<Editing>,
    /// Why it cannot be edited.
    obstacle: Option<String>,
}

#[derive(Serialize)]
struct Editing {
    /// What a confirmation would lead to.
    verdict: String,
    is_proper: bool,
    stated: Vec<Cell>,
    /// The cells that hold an entry, or did when they were scanned.
    entries: Vec<Cell>,
    takes_entries: bool,
    takes_layout: bool,
}

impl Case {
    /// The grid's picture is left out unless it is wanted.
    pub fn new(
        id: Id,
        record: &Record,
        page: Result<&Page, &Failure>,
        wants_picture: bool,
    ) -> Self {
        let stored = id.grid(record).filter(|_| record.error.is_none());
        let mut case = Self {
            version: id.version(record),
            body: match stored {
                Some(grid) => Body::of_grid(grid, record.reveal()),
                None if record.status == RecordStatus::Ok => {
                    Body { headline: "discarded".into(), ..Body::default() }
                }
                None => Body::of_trouble(record),
            },
            ..Self::default()
        };
        let shown =
            page.map_err(Clone::clone).and_then(|it| case.show(id, record, it, wants_picture));
        case.obstacle = shown.err().map(|failure| failure.message);
        case
    }

    fn show(
        &mut self,
        id: Id,
        record: &Record,
        page: &Page,
        wants_picture: bool,
    ) -> Result<(), Failure> {
        self.original = Some(format!("pictures/{id}"));
        if record.status == RecordStatus::NoGrid {
            self.whole = Some(page.picture.dimensions());
            self.body.remarks.clear();
            return Ok(());
        }
        let scanned = page.as_scanned(record, id.number)?;
        self.body.jpeg =
            wants_picture.then(|| report::jpeg(&page.picture, scanned.placement(), true));
        match id.grid(record) {
            Some(grid) => self.editing = Some(Editing::new(record, grid, &scanned.reading)),
            None => {
                let unsolved = scanned.reading.restricted(Reveal::None);
                self.body.board = Some(report::Board::of_reading(&unsolved));
            }
        }
        Ok(())
    }
}

impl Editing {
    fn new(record: &Record, grid: &GridRecord, scanned: &Reading) -> Self {
        let (reading, layout) = (&grid.reading, grid.reading.layout());
        let status = match reading.status {
            Status::Solved => Status::Solved,
            _ => Status::of_layout(layout, &reading.givens, &solve_in(layout, &reading.givens)),
        };
        let finding = match status {
            Status::Solved => "has one solution",
            _ if !breaches(layout, &reading.givens).is_empty() => "breaks the rules",
            Status::NoSolution => "has no solution",
            Status::MultipleSolutions => "has several solutions",
            _ => "is more than the solver can decide",
        };
        let stated =
            grid.corrections.iter().flat_map(|it| it.givens.keys().chain(it.entries.keys()));
        let entries = scanned.entries.filled().chain(reading.entries.filled());
        Self {
            verdict: format!("As it stands, the grid {finding}."),
            is_proper: status == Status::Solved,
            stated: stated.copied().unique().collect(),
            entries: entries.map(|(cell, _)| cell).unique().collect(),
            takes_entries: takes_entries(layout),
            takes_layout: takes_layout(record, layout),
        }
    }
}

/// What an edit changed besides what it stated, since the rules may now read a cell otherwise.
#[derive(Default, Serialize)]
pub struct SideEffects {
    /// In the grid that was edited.
    changed: Vec<Cell>,
    remarks: Vec<String>,
}

impl SideEffects {
    pub fn of(edit: &Edit, id: Id, before: &Record, after: &Record) -> Self {
        let mut effects = Self::default();
        let place = |reading: &Reading| reading.layout().samurai().map(Samurai::place);
        let edited = id.grid(before).and_then(|grid| place(&grid.reading));
        for new in &after.grids {
            let Some(old) = (Id { number: new.number, ..id }).grid(before) else { continue };
            let (is_own, old, number, new) =
                (new.number == id.number, &old.reading, new.number, &new.reading);
            let touched = match edited.zip(place(new)) {
                Some((from, to)) if !is_own => {
                    edit.cell().and_then(|it| Samurai::translate(it, from, to))
                }
                _ => edit.cell(),
            };
            let grid = if is_own { String::new() } else { format!(" of grid {number}") };
            for cell in new.givens.cells().filter(|&cell| Some(cell) != touched) {
                let (was, is) = (described(old, cell), described(new, cell));
                if was != is {
                    effects.changed.extend(is_own.then_some(cell));
                    effects.remarks.push(format!("{cell}{grid} was {was}, and is now {is}."));
                }
            }
            if is_own {
                effects.add_layout(edit, old, new);
            }
        }
        effects
    }

    fn add_layout(&mut self, edit: &Edit, old: &Reading, new: &Reading) {
        let (old, new) = (old.layout(), new.layout());
        let sum = |layout: &Layout, cell| layout.cage_of(cell).map(|cage| cage.sum);
        let is_stated = |cell| match *edit {
            Edit::Write { .. }
            | Edit::Diagonal { .. }
            | Edit::Windoku { .. }
            | Edit::JoinRegion { .. }
            | Edit::Boxes => false,
            Edit::Sum { cell: own, .. } => {
                new.cage_of(own).is_some_and(|it| it.cells.contains(&cell))
            }
            _ => true,
        };
        let cells = new.size().cells().filter(|&it| !is_stated(it) && sum(old, it) != sum(new, it));
        let cells = cells.collect_vec();
        if !cells.is_empty() {
            self.remarks
                .push(format!("The cages at {} are now read otherwise.", Cell::list(&cells)));
        }
        self.changed.extend(cells);
        if !matches!(edit, Edit::JoinRegion { .. } | Edit::Boxes) && old.regions() != new.regions()
        {
            self.remarks.push("The regions are now read otherwise.".into());
        }
        let rules = |layout: &Layout| [Rule::Diagonal, Rule::Windoku].map(|it| layout.has(it));
        if !matches!(edit, Edit::Diagonal { .. } | Edit::Windoku { .. }) && rules(old) != rules(new)
        {
            self.remarks.push("Its further rules are now read otherwise.".into());
        }
    }
}

fn described(reading: &Reading, cell: Cell) -> String {
    let symbols = reading.layout().symbols();
    match reading.entries[cell] {
        Some(entry) => format!("the entry {}", symbols.name(entry)),
        None => content(reading.givens[cell], symbols),
    }
}

//! What an edit changed besides what it stated, since the rules may then read a cell otherwise.

use itertools::Itertools;
use serde::Serialize;

use super::edit::Edit;
use super::id::Id;
use crate::Reading;
use crate::present::{Record, content};
use crate::puzzle::{Cell, Layout, Rule, Samurai};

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
            if is_own && !matches!(edit, Edit::Undo) {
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

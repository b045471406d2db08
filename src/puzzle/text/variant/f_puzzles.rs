//! The JSON that an f-puzzles link packs.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

use super::description::whole_number;
use crate::puzzle::text::link::is_rule;
use crate::puzzle::text::{Mark, Puzzle};
use crate::puzzle::{Cage, Cell, Layout, Regions, Size, UnitKind};

#[derive(Deserialize)]
struct Packed {
    grid: Vec<Vec<PackedCell>>,
    #[serde(flatten)]
    rest: BTreeMap<String, Value>,
}

#[derive(Deserialize)]
struct PackedCell {
    #[serde(default)]
    value: Value,
    #[serde(default)]
    given: Value,
    /// `region` counts from 0. It is left out where it is the cell's box, and null for none.
    #[serde(flatten)]
    rest: BTreeMap<String, Value>,
}

/// A cage, or an extra region.
#[derive(Deserialize)]
struct Group {
    cells: Vec<Cell>,
    #[serde(default)]
    value: Value,
}

/// `None` if the JSON is not of this shape.
pub fn puzzle(json: &str) -> Option<Result<Puzzle, String>> {
    serde_json::from_str(json).ok().map(Packed::puzzle)
}

impl Packed {
    fn puzzle(mut self) -> Result<Puzzle, String> {
        let side = self.grid.len();
        let size = Size::new(side).filter(|_| self.grid.iter().all(|row| row.len() == side));
        let size = size.ok_or("this link's grid is not 4, 6, 8, 9, 12 or 16 cells square")?;
        let cells = || self.grid.iter().flatten();
        let marks: Option<Vec<Mark>> = cells().map(|cell| cell.mark(size)).collect();
        let marks =
            marks.ok_or(format!("this link's grid holds a digit that no {size} one has"))?;
        let boxes = Regions::boxes(size);
        let region = |(own, cell): (&PackedCell, Cell)| {
            own.rest.get("region").map_or(Some(boxes.of(cell) as u64), Value::as_u64)
        };
        let regions: Option<Vec<u64>> = cells().zip(size.cells()).map(region).collect();
        let regions = Regions::from_names(&regions.ok_or("this link has a cell in no region")?);
        let layout = regions.and_then(|regions| Layout::boxed(size).with_regions(regions));
        let mut layout = layout.map_err(|cause| format!("in this link {cause}"))?;

        self.rest.retain(|name, value| is_rule(name, value));
        if ["diagonal+", "diagonal-"].iter().all(|&name| self.rest.contains_key(name)) {
            self.rest.retain(|name, _| !name.starts_with("diagonal"));
            layout = layout.with_diagonals(true);
        }
        let mut unknown_rules = Vec::new();
        for (name, value) in self.rest {
            let groups = || Vec::<Group>::deserialize(&value).ok();
            let (known, name) = match &*name {
                "killercage" => (
                    groups().and_then(|it| with_cages(&layout, it)),
                    "cages that overlap or have no sum",
                ),
                "extraregion" => {
                    (groups().and_then(|it| with_windows(&layout, it)), "extra regions")
                }
                "diagonal+" | "diagonal-" => (None, "one diagonal"),
                name => (None, &name[..name.floor_char_boundary(20)]),
            };
            match known {
                Some(known) => layout = known,
                None => unknown_rules.push(name.into()),
            }
        }
        Ok(Puzzle::of_marks(size, marks).laid_out(layout, unknown_rules))
    }
}

impl PackedCell {
    fn mark(&self, size: Size) -> Option<Mark> {
        if Mark::of(&self.value.to_string()) == Mark::Blank {
            return Some(Mark::Blank);
        }
        let digit = size.digit(whole_number(&self.value)?)?;
        Some(if self.given == true { Mark::Given(digit) } else { Mark::Entry(digit) })
    }
}

fn with_cages(layout: &Layout, groups: Vec<Group>) -> Option<Layout> {
    let cages =
        groups.into_iter().map(|group| Some(Cage::new(whole_number(&group.value)?, group.cells)));
    layout.clone().with_cages(cages.collect::<Option<_>>()?).ok()
}

/// If the extra regions are just a windoku's.
fn with_windows(layout: &Layout, groups: Vec<Group>) -> Option<Layout> {
    let layout = layout.clone().with_windows(true).ok()?;
    let windows = layout.units().into_iter().filter(|(unit, _)| unit.kind() == UnitKind::Window);
    let regions = groups.into_iter().map(|group| group.cells.into_iter().sorted().collect_vec());
    regions.sorted().eq(windows.map(|(_, cells)| cells)).then_some(layout)
}

//! Everything that an app shows of one puzzle.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use serde::Serialize;

use super::doubt::{Doubt, doubts};
use super::names::variant_name;
use super::slides::grid_to_hint;
use super::{Advice, Annotations, Shared, finding, headline, remarks, samurai};
use crate::puzzle::{Cell, Regions, Rule, Samurai, Size};
use crate::{Puzzle, Reading, Reveal, Status};

/// Everything that an app shows of one puzzle.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct View {
    /// Its grid, or a samurai's five.
    pub grids: Vec<GridView>,
    /// What kind of puzzle it is, unless it is classic.
    pub name: Option<String>,
    /// Its kind and status, in a few words.
    pub headline: String,
    /// What was found, a line each.
    pub remarks: Vec<String>,
    /// Those of them that say how the player is doing.
    pub progress: Vec<String>,
    /// How to get it solved, or surer.
    pub advice: Vec<String>,
    /// What the user is asked to look at.
    pub doubts: Vec<Doubt>,
    /// Whether it has an answer, shown or not.
    pub is_solved: bool,
    /// Told whatever is revealed, since a finished puzzle has nothing left to spoil.
    pub is_finished: bool,
    /// The puzzle as it now stands, to be saved.
    pub puzzle: Puzzle,
    /// The forms in which to pass it on.
    pub shared: Shared,
    /// The regions to offer in place of those that were read.
    pub boxes: Vec<Boxes>,
}

/// One grid of a [`View`].
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct GridView {
    /// What to show on it.
    pub annotations: Annotations,
    /// The puzzle's rows above the grid, and its columns to the left.
    pub offset: (usize, usize),
    /// The cells that it shares with another grid.
    pub twins: BTreeMap<Cell, Twin>,
}

/// A shared cell, as the other grid has it.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Twin {
    /// That grid's place in the puzzle.
    pub grid: usize,
    /// The cell's name there.
    pub cell: Cell,
    /// Whether that grid draws it, where both are drawn on one picture.
    pub is_drawn_there: bool,
}

/// One way in which boxes can fill a grid.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Boxes {
    /// Such as `3 wide, 2 high`.
    pub name: String,
    /// The boxes.
    pub regions: Regions,
}

impl View {
    pub(super) fn new(
        puzzle: &Puzzle,
        readings: &[Reading],
        advice: &[Option<String>],
        reveal: Reveal,
        focus: usize,
    ) -> Self {
        let hinted = grid_to_hint(readings, focus);
        let reveal_in = |grid| match reveal {
            Reveal::Hint if hinted != Some(grid) => Reveal::Mistakes,
            _ => reveal,
        };
        let shown = readings.iter().enumerate().map(|(grid, it)| it.restricted(reveal_in(grid)));
        let mut shown = shown.collect_vec();
        if reveal == Reveal::None {
            shown.iter_mut().for_each(doubt_dropped_digits);
        }
        let progress = |reading| Some(Advice::for_player(reading, reveal)?.to_string());
        Self {
            grids: grid_views(&shown),
            name: variant_name(shown[0].layout()),
            headline: match &shown[..] {
                [reading] => finding(reading),
                all => format!("{}, {}", Rule::Samurai, headline(gravest(all))),
            },
            remarks: by_grid(shown.iter().map(|reading| remarks(reading, reveal))),
            progress: by_grid(shown.iter().map(progress)),
            advice: by_grid(advice.iter().cloned()),
            doubts: shown.iter().enumerate().flat_map(|(grid, it)| doubts(grid, it)).collect(),
            is_solved: shown.iter().all(|reading| reading.status == Status::Solved),
            is_finished: hinted.is_none()
                && readings.iter().any(|it| it.restricted(Reveal::Mistakes).is_finished()),
            shared: Shared::new(puzzle),
            puzzle: puzzle.clone(),
            boxes: boxes(puzzle.first().layout.size()),
        }
    }
}

/// A digit that the rules need gone may be the player's, and to say why would give a mistake away.
fn doubt_dropped_digits(reading: &mut Reading) {
    let dropped = reading.corrected.extract_if(.., |fix| fix.used.is_none()).map(|fix| fix.cell);
    reading.doubtful = dropped.chain(reading.doubtful.iter().copied()).sorted().dedup().collect();
}

fn boxes(size: Size) -> Vec<Boxes> {
    let named = |regions: Regions| {
        let width = size.cells().take_while(|&cell| regions.of(cell) == 0).count();
        Boxes { name: format!("{width} wide, {} high", size.side() / width), regions }
    };
    Regions::boxes_either_way(size).map(named).collect()
}

/// A conflict in one grid is why the others have no solution.
fn gravest(readings: &[Reading]) -> Status {
    let statuses = readings.iter().map(|reading| reading.status);
    let gravity = |&status: &Status| (status == Status::Conflict, status != Status::Solved);
    statuses.max_by_key(gravity).unwrap_or(Status::Solved)
}

/// What is said of every grid comes once, and the rest under its grid's number.
fn by_grid(said: impl IntoIterator<Item: IntoIterator<Item = String>>) -> Vec<String> {
    let said = said.into_iter().map(|lines| lines.into_iter().collect_vec()).collect_vec();
    let told = |number: usize, line: &String| {
        let is_common = said.iter().all(|lines| lines.contains(line));
        if is_common { line.clone() } else { format!("Grid {number}: {line}") }
    };
    let numbered = (1..).zip(&said).flat_map(|(number, lines)| iproduct!([number], lines));
    numbered.map(|(number, line)| told(number, line)).unique().collect()
}

fn grid_views(readings: &[Reading]) -> Vec<GridView> {
    let placed = samurai::of_puzzle(readings.iter()).into_iter().zip(Samurai::OFFSETS);
    let view = |(annotations, offset)| GridView { annotations, offset, twins: BTreeMap::new() };
    let mut grids = placed.map(view).collect_vec();
    for (corner, cell, twin) in Samurai::shared_cells().filter(|_| readings.len() > 1) {
        let centre = Samurai::CENTRE;
        grids[corner].twins.insert(cell, Twin { grid: centre, cell: twin, is_drawn_there: false });
        grids[centre].twins.insert(twin, Twin { grid: corner, cell, is_drawn_there: true });
    }
    grids
}

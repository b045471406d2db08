//! Everything that the page shows of one puzzle.

use itertools::{Itertools, iproduct};
use serde::Serialize;
use sudolens::present::{
    Advice, Annotations, GridRecord, annotations, finding, headline, layout_name, remarks,
};
use sudolens::puzzle::{Cell, Rule, Samurai};
use sudolens::{Reading, Reveal, ScannedGrid, Status};

use crate::doubt::{Doubt, doubts};
use crate::lesson::grid_to_hint;
use crate::puzzle::Puzzle;
use crate::restricted;
use crate::text::Shared;

const UNVOUCHED: &str = "This reading was in doubt, and its picture is not at hand. Compare it \
                         with the page, correct whatever differs, and confirm it.";

/// A puzzle with all that the user has stated.
pub struct Current {
    pub readings: Vec<Reading>,
    kept: Puzzle,
    /// By grid.
    advice: Vec<Option<String>>,
}

impl Current {
    pub fn of_scanned(grids: &[ScannedGrid], is_confirmed: bool) -> Self {
        let mut kept = Puzzle::of(grids);
        kept.0.iter_mut().for_each(|grid| grid.vouched |= is_confirmed);
        let advice = |grid| Some(Advice::for_grid(&GridRecord::new(1, grid))?.to_string());
        let readings = grids.iter().map(|grid| grid.reading.clone()).collect();
        Self { readings, kept, advice: grids.iter().map(advice).collect() }
    }

    pub fn of_kept(kept: Puzzle) -> Self {
        let readings = kept.readings();
        let advice = |reading: &Reading| {
            if kept.is_vouched() || reading.status == Status::UnknownRules {
                Some(Advice::for_reading(reading)?.to_string())
            } else {
                Some(UNVOUCHED.into())
            }
        };
        Self { advice: readings.iter().map(advice).collect(), readings, kept }
    }
}

#[derive(Serialize)]
pub struct View {
    grids: Vec<GridView>,
    /// What kind of puzzle it is, unless it is classic.
    name: Option<String>,
    headline: String,
    remarks: Vec<String>,
    /// How the player is doing, if that is to be revealed.
    progress: Vec<String>,
    advice: Vec<String>,
    doubts: Vec<Doubt>,
    is_solved: bool,
    /// Told whatever is revealed, since a finished puzzle has nothing left to spoil.
    is_finished: bool,
    /// The form in which to save it.
    kept: Puzzle,
    shared: Shared,
}

#[derive(Serialize)]
struct GridView {
    annotations: Annotations,
    /// The puzzle's rows above the grid, and its columns to the left.
    offset: (usize, usize),
}

impl View {
    /// A samurai gets one hint, in the grid that has the `focus` if possible.
    pub fn new(current: Current, reveal: Reveal, focus: usize) -> serde_json::Result<Self> {
        let Current { readings, kept, advice } = current;
        let hinted = grid_to_hint(&readings, focus);
        let reveal_in = |grid| match reveal {
            Reveal::Hint if hinted != Some(grid) => Reveal::Mistakes,
            _ => reveal,
        };
        let shown = readings.iter().enumerate().map(|(grid, it)| restricted(it, reveal_in(grid)));
        let shown = shown.collect_vec();
        let progress = |reading| Some(Advice::for_player(reading, reveal)?.to_string());
        Ok(Self {
            grids: grid_views(&shown),
            name: name(&shown[0]),
            headline: match &shown[..] {
                [reading] => finding(reading),
                all => format!("{}, {}", Rule::Samurai, headline(gravest(all))),
            },
            remarks: by_grid(shown.iter().map(|reading| remarks(reading, reveal))),
            progress: by_grid(shown.iter().map(progress)),
            advice: by_grid(advice),
            doubts: shown.iter().enumerate().flat_map(|(grid, it)| doubts(grid, it)).collect(),
            is_solved: shown.iter().all(|reading| reading.status == Status::Solved),
            is_finished: hinted.is_none()
                && readings.iter().any(|it| restricted(it, Reveal::Mistakes).is_finished()),
            shared: Shared::new(&kept)?,
            kept,
        })
    }
}

pub fn name(reading: &Reading) -> Option<String> {
    match reading.layout() {
        layout if layout.is_classic() => None,
        layout if layout.has(Rule::Samurai) => Some(Rule::Samurai.to_string()),
        layout => Some(layout_name(layout)),
    }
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

/// A cell that two grids share looks the same in both.
fn grid_views(readings: &[Reading]) -> Vec<GridView> {
    let mut all = readings.iter().map(annotations).collect_vec();
    for (from, to) in iproduct!(0..all.len(), 0..all.len()).filter(|(from, to)| from != to) {
        for cell in Cell::all() {
            let Some(twin) = Samurai::translate(cell, from, to) else { continue };
            let theirs = all[from].cells[cell.index()];
            let own = &mut all[to].cells[twin.index()];
            own.highlight = own.highlight.max(theirs.highlight);
            own.answer = own.answer.or(theirs.answer);
        }
    }
    let placed = all.into_iter().zip(Samurai::OFFSETS);
    placed.map(|(annotations, offset)| GridView { annotations, offset }).collect()
}

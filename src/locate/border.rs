//! Traces a border as one line. Crossing by crossing it is easily lost: a page curls most there,
//! frames and text run beside it, and there are no neighbours beyond it to tell.

use std::array::from_fn;

use itertools::Itertools;

use super::mesh::{GROWING_SLACK, Mesh};
use super::probe::STEPS_PER_CELL;
use super::{Lattice, Point, Turn};

/// A border is looked for in this many places, which are centred this many cells from the first
/// inner line. Where a page curls into its spine, the last cells look half as wide as the rest.
const PLACES: usize = 23;
const MIDDLE: f32 = 0.8;
/// What a path loses, in crossings on a thin line, by moving one place between two crossings.
/// It grows with the square.
const STIFFNESS: f32 = 0.12;
/// A border whose every edge has this share of the thin lines' contrast is left alone.
const CLEAR_SHARE_OF_THIN: f32 = 0.6;
/// The share of a new border's edges that must show.
const MIN_EDGES: f32 = 0.75;
/// It must show this many times as well as the old one.
const MIN_GAIN: f32 = 1.1;
/// Where lines that cross a border are looked for beyond it, in cells.
const BEYOND: [f32; 2] = [0.1, 0.4];

/// Moves each doubtful border onto the line that it has missed, if there is one.
pub fn retrace(lattice: Lattice, mesh: &Mesh) -> Lattice {
    // Each side takes its turn at the top.
    (0..4).fold(lattice, |lattice, _| {
        let lattice = match better_top(&lattice, mesh) {
            Some(top) => Lattice::from_fn(lattice.size(), |row, column| {
                if row == 0 { top[column] } else { lattice.crossing(row, column) }
            }),
            None => lattice,
        };
        lattice.undo(Turn(1))
    })
}

fn better_top(lattice: &Lattice, mesh: &Mesh) -> Option<Vec<Point>> {
    let (size, probe, floor) = (lattice.size(), mesh.probe, mesh.strength.floor());
    let row = |row: usize| &lattice.points()[row * (size + 1)..][..=size];
    let outward = |column: usize| row(1)[column] - row(2)[column];
    let along = |column: usize| lattice.axes(1, column)[0];
    let edges = |line: &[Point]| {
        let edge = |column: usize| probe.edge(line[column], line[column + 1], outward(column));
        (0..size).map(edge).collect_vec()
    };
    let (old, thin) = (edges(row(0)), mesh.strength.thin().max(floor));
    if old.iter().flatten().all(|&contrast| contrast >= CLEAR_SHARE_OF_THIN * thin) {
        return None;
    }

    let middle = |column: usize| row(1)[column] + outward(column) * MIDDLE;
    let merits = (0..=size).map(|column| {
        let contrasts: [f32; PLACES] =
            probe.contrasts(middle(column), along(column), outward(column));
        contrasts.map(|contrast| (contrast / thin).sqrt())
    });
    let traced = best_path(merits).into_iter().enumerate().map(|(column, place)| {
        let offset = (place as f32 - (PLACES / 2) as f32) / STEPS_PER_CELL;
        let at = middle(column) + outward(column) * offset;
        probe.crossing(at, [along(column), outward(column)], GROWING_SLACK, floor).0
    });
    let traced = traced.collect_vec();

    let new = edges(&traced);
    let shown = new.iter().filter(|&&edge| edge >= Some(floor)).count();
    let merit = |edges: &[Option<f32>]| edges.iter().flatten().map(|c| c.sqrt()).sum::<f32>();
    // A column of digits can pass for a line, but the lines between them go on.
    let is_crossed = |&column: &usize| {
        let [from, to] = BEYOND.map(|cells| traced[column] + outward(column) * cells);
        probe.edge(from, to, along(column)) >= Some(floor)
    };
    (shown as f32 >= MIN_EDGES * size as f32
        && merit(&new) > MIN_GAIN * merit(&old)
        && 2 * (1..size).filter(is_crossed).count() < size - 1)
        .then_some(traced)
}

/// The place in each column on the smooth path of most merit, by Viterbi's algorithm.
fn best_path(merits: impl Iterator<Item = [f32; PLACES]>) -> Vec<usize> {
    let best_before = |totals: &[f32; PLACES], place: Option<usize>| {
        let total = |before: usize| {
            let step = place.map_or(0, |place| place.abs_diff(before));
            (before, totals[before] - STIFFNESS * step.pow(2) as f32)
        };
        (0..PLACES).map(total).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    };
    let totals = merits.scan([0.0; PLACES], |totals, merits| {
        *totals = from_fn(|place| merits[place] + best_before(totals, Some(place)).1);
        Some(*totals)
    });
    let backwards = totals.collect_vec().into_iter().rev().scan(None, |place, totals| {
        *place = Some(best_before(&totals, *place).0);
        *place
    });
    backwards.collect_vec().into_iter().rev().collect()
}

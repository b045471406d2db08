//! A closer look at the cells that may hold pencil marks or a cage's sum.

use std::collections::BTreeMap;

use itertools::Itertools;
use ndarray::Array2;

use super::{Classified, ModelError, Recognizer};
use crate::evidence::{LogOdds, MarkOdds, Markings};
use crate::locate::{Lattice, Point, Turn};
use crate::puzzle::{Cell, Size};
use crate::rectify::View;

/// A cell is read closely if it is this likely to hold marks, or has these log odds of a sum.
const MAY_HAVE_MARKS: f32 = 0.15;
const MAY_HAVE_SUM: LogOdds = -5.0;
/// With marks in this many cells, all that hold no digit are.
const NOTED: usize = 3;
/// The likeliest sums, which are asked which way is up.
const VOTERS: usize = 6;
/// Sums that are this legible on average are the right way up, and below the second they are none.
const LEGIBLE: (f32, f32) = (0.8, 0.3);
/// The sum network is never surer than this that a corner holds one, or does not.
const SUREST: f32 = 1e-5;

/// None are read in a grid with more than nine digits.
pub(super) fn marks(
    recognizer: &dyn Recognizer,
    cells: &Array2<Classified>,
    view: View,
    lattice: &Lattice,
) -> Result<BTreeMap<Cell, MarkOdds>, ModelError> {
    if lattice.size() > Size::CLASSIC.side() {
        return Ok(BTreeMap::new());
    }
    // Marks in a corner pass for a sum, which leaves a cell blank.
    let is_noted = cells.iter().filter(|cell| cell.marked > 0.5).count() >= NOTED;
    let is_wanted =
        |cell: &Classified| cell.marked > MAY_HAVE_MARKS || is_noted && cell.roles.empty > 0.5;
    let wanted = cells.indexed_iter().filter(|(_, cell)| is_wanted(cell)).collect_vec();
    let crops = wanted.iter().map(|(at, _)| view.close(lattice, *at)).collect_vec();
    let read = wanted.into_iter().zip(recognizer.marks(&crops)?);
    // Ink that neither look can make out is more often a smudge.
    let shown = read.filter(|((_, cell), odds)| {
        cell.marked > 0.5 || odds.is_clear() && odds.0.iter().any(|&it| it > 0.0)
    });
    Ok(shown.map(|((at, _), odds)| (Cell::at(at), odds)).collect())
}

/// The lattice must be upright.
pub fn with_sums(
    recognizer: &dyn Recognizer,
    markings: &Markings,
    view: View,
    lattice: &Lattice,
) -> Result<Markings, ModelError> {
    let mut read = markings.clone();
    let wanted = markings.size.cells().filter(|&cell| markings.of(cell).has_sum > MAY_HAVE_SUM);
    let crops = wanted.clone().map(|cell| view.corner(lattice, cell.position())).collect_vec();
    for (cell, corner) in wanted.zip(recognizer.sums(&crops)?) {
        let seen = corner.has_sum.clamp(SUREST, 1.0 - SUREST);
        // The two views share their faults, so they are averaged and not added. Seen alone, a
        // corner of a cage or a digit can pass for a sum, so it may only lower the odds.
        let odds = &mut read.cells[cell.position()].has_sum;
        *odds = odds.midpoint((seen / (1.0 - seen)).ln()).min(*odds);
        read.sums.insert(cell, corner.sums);
    }
    Ok(read)
}

/// How the sums appear to be turned. `None` if they are legible in no way.
pub fn turn_of_sums(
    recognizer: &dyn Recognizer,
    markings: &Markings,
    view: View,
    lattice: &Lattice,
) -> Result<Option<Turn>, ModelError> {
    let size = markings.size;
    let places = Lattice::from_fn(size.side(), |row, column| Point::new(column as f32, row as f32));
    let mut best = (None, LEGIBLE.1);
    for turn in (0..Turn::COUNT).map(Turn) {
        let (turned, places) = (lattice.undo(turn), places.undo(turn));
        let has_sum = |cell: &Cell| {
            let (row, column) = cell.position();
            let place = places.at(Point::new(column as f32 + 0.5, row as f32 + 0.5));
            markings.cells[(place.y as usize, place.x as usize)].has_sum
        };
        let voters = size.cells().filter(|cell| has_sum(cell) > 0.0);
        let voters = voters.k_largest_by(VOTERS, |a, b| has_sum(a).total_cmp(&has_sum(b)));
        let crops = voters.map(|cell| view.corner(&turned, cell.position())).collect_vec();
        let corners = recognizer.sums(&crops)?;
        let legible = corners.iter().map(|corner| corner.has_sum * corner.sums.peak());
        let legibility = legible.sum::<f32>() / crops.len() as f32;
        if legibility > best.1 {
            best = (Some(turn), legibility);
        }
        if legibility > LEGIBLE.0 {
            break;
        }
    }
    Ok(best.0)
}

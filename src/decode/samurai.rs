//! Five grids that are solved as one.

use std::array::from_fn;

use itertools::Itertools;

use super::{Corrections, Options, Reading, Status, decode};
use crate::evidence::Evidence;
use crate::puzzle::{Grid, Samurai};

const CENTRE: usize = Samurai::CENTRE;

/// Each grid is decoded with the others' givens as a part of its layout. It is solved only if all
/// are, and so the doubts of each count for all.
pub fn decode_samurai(
    evidence: [&Evidence; 5],
    corrections: [&Corrections; 5],
    options: Options,
) -> [Reading; 5] {
    let (pooled, shared) = (pooled(evidence), Corrections::shared(corrections));
    let among = |givens: &[Grid; 5], correct| -> [Reading; 5] {
        from_fn(|place| {
            let (stated, samurai) = (&shared[place], Samurai::new(place, givens).ok());
            decode(
                &pooled[place],
                Options { stated, correct, samurai: samurai.as_ref(), ..options },
            )
        })
    };
    let seen = among(&[Grid::EMPTY; 5], false).map(|reading| reading.givens);
    let mut readings = among(&seen, options.correct);
    // One grid may mend itself. If two could, each in its own way, they are rivals.
    let solved = (0..5).filter(|&place| readings[place].status == Status::Solved);
    let mut mended = solved.map(|place| with_grid(&seen, place, readings[place].givens));
    if let Some(givens) = mended.all_equal_value().ok().filter(|givens| *givens != seen) {
        readings = among(&givens, options.correct);
    }
    let answer = |place: usize, cell| readings[place].solution.map(|solution| solution[cell]);
    let agree = |(corner, cell, twin)| answer(corner, cell) == answer(CENTRE, twin);
    let givens = readings.each_ref().map(|reading| reading.givens);
    let is_whole = (0..5).all(|place| {
        readings[place].layout().samurai() == Samurai::new(place, &givens).ok().as_ref()
    });
    if !(is_whole && Samurai::shared_cells().all(agree)) {
        readings = among(&seen, false);
        readings.iter_mut().for_each(Reading::withdraw_answer);
    }
    readings
}

/// With one view of each shared cell.
fn pooled(evidence: [&Evidence; 5]) -> [Evidence; 5] {
    let mut pooled = evidence.map(Clone::clone);
    for (corner, cell, twin) in Samurai::shared_cells() {
        let both = evidence[corner][cell].pooled(&evidence[CENTRE][twin], 0.5);
        (pooled[corner][cell], pooled[CENTRE][twin]) = (both, both);
    }
    pooled
}

/// All five, with one replaced in the shared boxes too.
fn with_grid(all: &[Grid; 5], place: usize, grid: Grid) -> [Grid; 5] {
    from_fn(|other| {
        Grid::from_fn(|cell| {
            Samurai::translate(cell, other, place).map_or(all[other][cell], |own| grid[own])
        })
    })
}

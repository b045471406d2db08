//! One form for all the classic puzzles that differ only in the names of their digits, by transposition,
//! and in the order of bands, stacks, and the lines within them.
//!
//! This is individualisation and refinement, as for graphs. Each line gets a colour that depends
//! only on how it stands to the clues, and the colours put the lines in order. Where two lines
//! have one colour, each in turn is given a colour of its own.

use std::array;

use itertools::Itertools;

use crate::puzzle::{Cell, Digit, Grid};

/// Only a nearly empty grid has more ways to break its ties. Stopping early can hide one of its
/// duplicates, but never invents one.
const MAX_ORDERS: usize = 2000;

/// Row, column and digit, from 0.
type Clue = [usize; 3];
/// Of the rows, the columns and the digits.
type Colours = [[u64; 9]; 3];

pub fn canonical(givens: &Grid) -> [u8; 81] {
    let clue = |(cell, digit): (Cell, Digit)| {
        [cell.row(), cell.column(), digit.get()].map(|number| usize::from(number - 1))
    };
    let upright: Vec<Clue> = givens.filled().map(clue).collect();
    let transposed = upright.iter().map(|&[row, column, digit]| [column, row, digit]).collect();
    let [a, b] = [upright, transposed].map(|clues| least(&clues, [[0; 9]; 3], &mut { MAX_ORDERS }));
    a.min(b)
}

/// The least grid, as a string, among those that the colours allow.
fn least(clues: &[Clue], colours: Colours, budget: &mut usize) -> [u8; 81] {
    let colours = refined(clues, colours);
    let tie = |axis: usize| Some((axis, *colours[axis].iter().duplicates().min()?));
    let Some((axis, shared)) = tie(0).or_else(|| tie(1)) else {
        *budget = budget.saturating_sub(1);
        return arranged(clues, &colours);
    };
    let mut best = [u8::MAX; 81];
    // A band's empty lines are all alike, and so are empty bands, so one stands for the others.
    let stands_for = |&line: &usize| match line / 3 {
        _ if clues.iter().any(|clue| clue[axis] == line) => Some(Ok(line)),
        band => clues.iter().any(|clue| clue[axis] / 3 == band).then_some(Err(band)),
    };
    for line in colours[axis].iter().positions(|&colour| colour == shared).unique_by(stands_for) {
        let mut singled_out = colours;
        singled_out[axis][line] = mix(shared, 1);
        best = best.min(least(clues, singled_out, budget));
        if *budget == 0 {
            break;
        }
    }
    best
}

/// Mixes each colour with those around it, until that tells no more apart.
fn refined(clues: &[Clue], mut colours: Colours) -> Colours {
    let classes = |colours: &Colours| {
        let is_first = |axis: &[u64; 9], index: usize| !axis[..index].contains(&axis[index]);
        colours.iter().flat_map(|axis| (0..9).filter(move |&index| is_first(axis, index))).count()
    };
    loop {
        // Sums, since the order of the clues and lines must not count.
        let mut around = [[0_u64; 9]; 3];
        for clue in clues {
            let colour = (0..3).fold(0, |hash, axis| mix(hash, colours[axis][clue[axis]]));
            for (sums, &line) in around.iter_mut().zip(clue) {
                sums[line] = sums[line].wrapping_add(colour);
            }
        }
        let band = |axis: usize, line: usize| {
            let lines = if axis < 2 { &colours[axis][line / 3 * 3..][..3] } else { &[] };
            lines.iter().fold(0_u64, |sum, &colour| sum.wrapping_add(mix(0, colour)))
        };
        let next: Colours = array::from_fn(|axis| {
            array::from_fn(|line| {
                mix(mix(colours[axis][line], around[axis][line]), band(axis, line))
            })
        });
        if classes(&next) <= classes(&colours) {
            return next;
        }
        colours = next;
    }
}

/// With the lines in the order of their colours.
fn arranged(clues: &[Clue], colours: &Colours) -> [u8; 81] {
    let [rows, columns] = [colours[0], colours[1]].map(|colours| {
        let key = |line: usize| (colours[line / 3 * 3..][..3].iter().min(), colours[line]);
        array::from_fn::<_, 9, _>(|line| (0..9).filter(|&other| key(other) < key(line)).count())
    });
    let mut digits = [None; 81];
    for &[row, column, digit] in clues {
        digits[rows[row] * 9 + columns[column]] = Some(digit);
    }
    renamed(digits)
}

/// Numbers the digits as they first appear, from 1.
fn renamed(digits: [Option<usize>; 81]) -> [u8; 81] {
    let (mut names, mut named) = ([None; 9], 0);
    digits.map(|digit| {
        digit.map_or(0, |digit| {
            *names[digit].get_or_insert_with(|| {
                named += 1;
                named
            })
        })
    })
}

/// A hash of an ordered pair.
fn mix(first: u64, second: u64) -> u64 {
    fastrand::Rng::with_seed(first.rotate_left(23).wrapping_mul(3) ^ second).u64(..)
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    fn at(row: usize, column: usize) -> Cell {
        Cell::new(row as u8 + 1, column as u8 + 1).unwrap()
    }

    fn scrambled(grid: &Grid, rng: &mut Rng) -> Grid {
        let mut lines = || {
            let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
            rng.shuffle(&mut bands);
            bands.iter_mut().for_each(|band| rng.shuffle(band));
            bands.concat()
        };
        let (rows, columns, is_transposed) = (lines(), lines(), rng.bool());
        let mut names: Vec<Digit> = Digit::all().collect();
        rng.shuffle(&mut names);
        Grid::from_fn(|cell| {
            let (row, column) = (rows[cell.index() / 9], columns[cell.index() % 9]);
            let digit = grid[if is_transposed { at(column, row) } else { at(row, column) }]?;
            Some(names[usize::from(digit.get() - 1)])
        })
    }

    /// Part of the solution that has the most symmetries, and so the most ties.
    fn patterned(mut is_given: impl FnMut(Cell) -> bool) -> Grid {
        Grid::from_fn(|cell| {
            let (row, column) = (cell.row() - 1, cell.column() - 1);
            Digit::new((row * 3 + row / 3 + column) % 9 + 1).filter(|_| is_given(cell))
        })
    }

    #[test]
    fn equivalent_grids_have_one_form_and_others_do_not() {
        let mut rng = Rng::with_seed(1);
        let mut grids: Vec<Grid> = (0..200).map(|_| patterned(|_| rng.u8(..3) == 0)).collect();
        grids.extend([2, 3, 4].map(|step| patterned(|cell| cell.index() % step == 0)));
        grids.extend([patterned(|_| true), patterned(|cell| cell.row() % 3 != 0), Grid::EMPTY]);
        for grid in &grids {
            for _ in 0..3 {
                assert_eq!(canonical(&scrambled(grid, &mut rng)), canonical(grid), "{grid}");
            }
        }
        assert!(grids.iter().map(canonical).all_unique());
    }

    #[test]
    fn empty_lines_are_not_tried_in_every_order() {
        for clues in [&[][..], &[[4, 4, 0]]] {
            let mut budget = MAX_ORDERS;
            least(clues, [[0; 9]; 3], &mut budget);
            assert_eq!(MAX_ORDERS - budget, 1);
        }
    }

    #[test]
    fn rows_of_different_bands_may_not_change_places() {
        let mut rng = Rng::with_seed(2);
        let grid = patterned(|_| rng.u8(..3) == 0);
        let rows = [3, 1, 2, 0, 4, 5, 6, 7, 8];
        let exchanged = Grid::from_fn(|cell| grid[at(rows[cell.index() / 9], cell.index() % 9)]);
        assert_ne!(canonical(&exchanged), canonical(&grid));
    }
}

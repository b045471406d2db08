//! An OCR engine's boxes to cells, through the lattice of their picture.

use std::collections::BTreeMap;

use itertools::Itertools;
use nalgebra::Vector2;

use crate::puzzle::text::{Item, Word};
use crate::puzzle::{Cell, Digit, Grid, Puzzle};
use crate::{Placement, ScannedGrid};

/// Print that is lower than this share of a cell is a pencil mark or a cage's sum.
const MIN_DIGIT_HEIGHT: f32 = 0.28;
/// How far a digit's middle is from the end of its box, as a share of the box's height.
const HALF_DIGIT_WIDTH: f32 = 0.3;
/// Points along a box: four to a cell in a row of the largest grid.
const SAMPLES: u8 = 64;

/// What the boxes over a grid hold. A cell with a stray, or with two digits, is unknown.
pub fn read(words: &[Word], grid: &ScannedGrid) -> Item {
    let layout = grid.reading.layout();
    let mut found = BTreeMap::<Cell, Vec<Digit>>::new();
    for (cell, text) in words.iter().flat_map(|word| split(word, grid)) {
        match layout.symbols().digit(&text) {
            None if text == "0" => {}
            digit => found.entry(cell).or_default().extend(digit),
        }
    }
    let digit = |cell| found.get(&cell)?.iter().copied().all_equal_value().ok();
    let givens = Grid::of_size(layout.size(), digit);
    let mut item = Item::from(Puzzle::new(layout.clone(), givens));
    item.unknown = found.into_keys().filter(|&cell| givens[cell].is_none()).collect();
    item
}

/// The part of a word that stands in each cell, or `?` where that cannot be told.
fn split(word: &Word, grid: &ScannedGrid) -> Vec<(Cell, String)> {
    // Engines read the grid's lines as bars and brackets.
    let groups = word.text.split(|own: char| !own.is_alphanumeric()).filter(|it| !it.is_empty());
    let groups = groups.map(String::from).collect_vec();
    let characters = groups.concat().chars().map(String::from).collect_vec();
    let cells = cells_under(word, characters.len(), grid.placement());
    let reading = &grid.reading;
    let is_filled = |&cell: &Cell| reading.givens[cell].or(reading.entries[cell]).is_some();
    let filled = cells.iter().copied().filter(is_filled).collect_vec();
    // A run does not say where its blanks are. If it has a digit for each filled cell, they are
    // where the picture's are.
    let ways = [&cells, &filled].into_iter().cartesian_product([&characters, &groups]);
    if let Some((cells, parts)) = ways.into_iter().find(|(cells, parts)| cells.len() == parts.len())
    {
        return cells.iter().copied().zip(parts.iter().cloned()).collect();
    }
    let part = |(index, &cell): (usize, &Cell)| match &characters[..] {
        all if all.len() > cells.len() => Some((cell, "?".into())),
        [first, ..] if index == 0 => Some((cell, first.clone())),
        [.., last] if index == cells.len() - 1 => Some((cell, last.clone())),
        all => (all.len() > 2).then(|| (cell, "?".into())),
    };
    cells.iter().enumerate().filter_map(part).collect()
}

/// The cells from the middle of a word's first character to that of its last.
fn cells_under(word: &Word, characters: usize, placement: &Placement) -> Vec<Cell> {
    let [first, right, last, below] = word.corners.map(Vector2::from);
    let (middle, across, down) = ((first + last) / 2.0, right - first, below - first);
    let least = MIN_DIGIT_HEIGHT * placement.cell_side();
    let is_small = down.norm() < least && (characters > 1 || across.norm() < least);
    if characters == 0 || is_small {
        return Vec::new();
    }
    let is_column = down.norm() > across.norm().max(placement.cell_side());
    let (along, height) = if is_column { (down, across.norm()) } else { (across, down.norm()) };
    let reach = (1.0 - 2.0 * HALF_DIGIT_WIDTH * height / along.norm()).max(0.0);
    let steps = if characters == 1 { SAMPLES / 2..=SAMPLES / 2 } else { 0..=SAMPLES };
    let point = |step| middle + along * reach * (f32::from(step) / f32::from(SAMPLES) - 0.5);
    steps.filter_map(|step| placement.cell_at(point(step).into())).dedup().collect()
}

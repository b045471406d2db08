//! A grid as the page draws it. The page knows no rule, so even its lines come as data.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::present::{CellLines, Highlight, annotations, cell_lines};
use crate::puzzle::{Cell, Grid, Layout, Rule};
use crate::{Alternative, Reading};

/// Grids hold their digits' values.
#[derive(Serialize)]
pub struct Board {
    size: usize,
    /// How each digit is printed, and the key that types it.
    symbols: Vec<String>,
    keys: String,
    rules: Vec<Rule>,
    /// By cell, a bit for each side with a border, from above and clockwise; then the same for
    /// cages; then one for shade.
    lines: Vec<u16>,
    sums: BTreeMap<Cell, u8>,
    /// What each cell is called, if not by where it is drawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    names: Option<Vec<Cell>>,
    givens: Grid,
    entries: Grid,
    answers: Grid,
    pub highlights: BTreeMap<Cell, Highlight>,
    alternatives: Vec<Alternative>,
}

impl Board {
    pub fn new(layout: &Layout, givens: Grid) -> Self {
        let (size, symbols) = (layout.size(), layout.symbols());
        let bits = |(cell, lines): (Cell, CellLines)| {
            let cages = lines.cages.map(|is_side| is_side && layout.cage_of(cell).is_some());
            let is_shaded = lines.is_shaded || lines.diagonals.contains(&true);
            let all = lines.borders.into_iter().chain(cages).chain([is_shaded]);
            all.enumerate().map(|(place, bit)| u16::from(bit) << place).sum::<u16>()
        };
        Self {
            size: size.side(),
            symbols: size.digits().map(|digit| symbols.name(digit)).collect(),
            keys: symbols.to_string(),
            rules: layout.rules(),
            lines: size.cells().zip(cell_lines(layout)).map(bits).collect(),
            sums: layout.cages().iter().map(|cage| (cage.cells[0], cage.sum)).collect(),
            names: None,
            givens,
            entries: Grid::empty(size),
            answers: Grid::empty(size),
            highlights: BTreeMap::new(),
            alternatives: Vec::new(),
        }
    }

    pub fn of_reading(reading: &Reading) -> Self {
        let (cells, size) = (annotations(reading).cells, reading.givens.size());
        Self {
            entries: reading.entries,
            answers: Grid::of_size(size, |cell| cells[size.index(cell)].answer),
            highlights: cells.iter().filter_map(|at| Some((at.cell, at.highlight?))).collect(),
            alternatives: reading.alternatives.clone(),
            ..Self::new(reading.layout(), reading.givens)
        }
    }

    /// With its givens, lines and highlights turned or mirrored. Each cell keeps its name.
    pub fn turned(self, drawn_at: impl Fn(Cell) -> Cell) -> Self {
        let size = self.givens.size();
        let mut names: Vec<Cell> = size.cells().collect();
        names.sort_by_key(|&cell| size.index(drawn_at(cell)));
        // The places of the cells above, right of, below and left of a cell, and of that cell.
        let around = |place| [place - size.side(), place + 1, place + size.side(), place - 1];
        let middle = size.side() + 1;
        let was = |place: usize| size.index(names[place]);
        let inner = names.iter().position(|&cell| size.index(cell) == middle).unwrap_or(middle);
        let sides = around(inner)
            .map(|place| around(middle).iter().position(|&old| old == was(place)).unwrap_or(0));
        let lines = |place| {
            let old = self.lines[was(place)];
            let moved = (0..4).map(|side| (old >> sides[side] & 0x11) << side);
            moved.sum::<u16>() | old & 0x100
        };
        Self {
            lines: (0..size.area()).map(lines).collect(),
            sums: self.sums.iter().map(|(&cell, &sum)| (drawn_at(cell), sum)).collect(),
            givens: Grid::of_size(size, |cell| self.givens[names[size.index(cell)]]),
            highlights: self.highlights.iter().map(|(&cell, &it)| (drawn_at(cell), it)).collect(),
            names: Some(names),
            ..self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Regions, Size};

    #[test]
    fn a_turned_board_has_the_lines_of_the_turned_layout() {
        let size = Size::new(6).unwrap();
        let board = |regions| {
            Board::new(&Layout::boxed(size).with_regions(regions).unwrap(), Grid::empty(size))
        };
        let mut both = Regions::boxes_either_way(size).map(board);
        let turned =
            both.next().unwrap().turned(|it| size.cell(it.column(), 7 - it.row()).unwrap());
        assert_eq!(turned.lines, both.next().unwrap().lines);
        assert_eq!(turned.names.unwrap()[0].to_string(), "r6c1");
    }
}

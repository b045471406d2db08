//! All that a puzzle is besides its digits.

mod cage;
mod error;
mod regions;
mod rules;
mod samurai;
mod stored;
mod symbols;

use std::collections::VecDeque;
use std::sync::{Arc, LazyLock};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub use cage::Cage;
pub use error::LayoutError;
pub use regions::Regions;
pub use rules::{ParseRulesError, Rule, Rules};
pub use samurai::Samurai;
pub use symbols::Symbols;

use super::{Cell, Size, Unit, UnitKind};

static CLASSIC: LazyLock<Layout> = LazyLock::new(|| Layout::boxed(Size::CLASSIC));

/// A puzzle's size, symbols, regions, further units and cages.
///
/// ```
/// use sudolens::puzzle::{Layout, Rule, Size};
///
/// let layout = Layout::boxed(Size::new(6).unwrap()).with_diagonals(true);
/// assert_eq!(layout.rules(), [Rule::Diagonal]);
/// assert_eq!(layout.units().len(), 3 * 6 + 2);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "stored::Stored", into = "stored::LayoutFields")]
pub struct Layout {
    symbols: Symbols,
    regions: Regions,
    has_diagonals: bool,
    has_windows: bool,
    cages: Vec<Cage>,
    samurai: Option<Arc<Samurai>>,
}

impl Layout {
    /// The 9×9 grid with boxes and nothing else.
    pub fn classic() -> &'static Self {
        &CLASSIC
    }

    /// Numbers and [boxes](Regions::boxes), and nothing else.
    pub fn boxed(size: Size) -> Self {
        Self {
            symbols: Symbols::numbers(size),
            regions: Regions::boxes(size),
            has_diagonals: false,
            has_windows: false,
            cages: Vec::new(),
            samurai: None,
        }
    }

    /// With other symbols.
    ///
    /// # Errors
    /// If they are for another size.
    pub fn with_symbols(self, symbols: Symbols) -> Result<Self, LayoutError> {
        if symbols.size() != self.size() {
            return Err(LayoutError::Symbols(self.size()));
        }
        Ok(Self { symbols, ..self })
    }

    /// With other regions.
    ///
    /// # Errors
    /// If they are for another size.
    pub fn with_regions(self, regions: Regions) -> Result<Self, LayoutError> {
        if regions.size() != self.size() {
            return Err(LayoutError::RegionSize { found: regions.size(), size: self.size() });
        }
        Ok(Self { regions, ..self })
    }

    /// With or without the diagonal rule.
    #[must_use]
    pub fn with_diagonals(self, has_diagonals: bool) -> Self {
        Self { has_diagonals, ..self }
    }

    /// With or without the windoku rule.
    ///
    /// # Errors
    /// If there are to be windows in a grid that is not 9×9.
    pub fn with_windows(self, has_windows: bool) -> Result<Self, LayoutError> {
        if has_windows && self.size() != Size::CLASSIC {
            return Err(LayoutError::Windoku);
        }
        Ok(Self { has_windows, ..self })
    }

    /// With these cages in place of its own.
    ///
    /// # Errors
    /// If one is empty, overlaps another or leaves the grid.
    pub fn with_cages(self, mut cages: Vec<Cage>) -> Result<Self, LayoutError> {
        let (size, cells) = (self.size(), cages.iter().flat_map(|cage| &cage.cells).copied());
        if let Some(cell) = cells.clone().find(|&cell| !size.contains(cell)) {
            return Err(LayoutError::Outside { cell, size });
        }
        if let Some(cell) = cells.duplicates().next() {
            return Err(LayoutError::CagedTwice(cell));
        }
        if cages.iter().any(|cage| cage.cells.is_empty()) {
            return Err(LayoutError::EmptyCage);
        }
        cages.iter_mut().for_each(|cage| cage.cells.sort());
        cages.sort_by_key(|cage| cage.cells[0]);
        Ok(Self { cages, ..self })
    }

    /// As one grid of a samurai.
    ///
    /// # Errors
    /// Unless it is 9×9 with boxes.
    pub fn with_samurai(self, samurai: Samurai) -> Result<Self, LayoutError> {
        if self.regions != CLASSIC.regions {
            return Err(LayoutError::Samurai);
        }
        Ok(Self { samurai: Some(Arc::new(samurai)), ..self })
    }

    /// As if it stood alone.
    pub(crate) fn without_samurai(&self) -> Self {
        Self { samurai: None, ..self.clone() }
    }

    /// Its size.
    pub fn size(&self) -> Size {
        self.symbols.size()
    }

    /// How its digits are written.
    pub fn symbols(&self) -> Symbols {
        self.symbols
    }

    /// Its boxes or jigsaw pieces.
    pub fn regions(&self) -> &Regions {
        &self.regions
    }

    /// In the order of their first cells.
    pub fn cages(&self) -> &[Cage] {
        &self.cages
    }

    /// The cage that holds a cell.
    pub fn cage_of(&self, cell: Cell) -> Option<&Cage> {
        self.cages.iter().find(|cage| cage.cells.contains(&cell))
    }

    /// The rest of the samurai, if it is a part of one.
    pub fn samurai(&self) -> Option<&Samurai> {
        self.samurai.as_deref()
    }

    /// Whether this rule holds.
    pub fn has(&self, rule: Rule) -> bool {
        match rule {
            Rule::Diagonal => self.has_diagonals,
            Rule::Windoku => self.has_windows,
            Rule::Jigsaw => self.regions != CLASSIC.regions && !self.regions.are_boxes(),
            Rule::Killer => !self.cages.is_empty(),
            Rule::Samurai => self.samurai.is_some(),
        }
    }

    /// The rules that hold. There are none for boxes alone.
    pub fn rules(&self) -> Vec<Rule> {
        let all = [Rule::Diagonal, Rule::Windoku, Rule::Jigsaw, Rule::Killer, Rule::Samurai];
        all.into_iter().filter(|&rule| self.has(rule)).collect()
    }

    /// Whether it is solved as [`Layout::classic`] is, whatever its symbols.
    pub fn is_classic(&self) -> bool {
        self == &*CLASSIC || self.size() == Size::CLASSIC && self.rules().is_empty()
    }

    /// Each unit that must hold every digit once, with its cells in reading order: the rows,
    /// columns, regions, diagonals and windows.
    pub fn units(&self) -> Vec<(Unit, Vec<Cell>)> {
        let side = self.size().side();
        let lines = |count: usize, position: &dyn Fn(usize, usize) -> (usize, usize)| {
            let line = |place| (0..side).map(|step| Cell::at(position(place, step))).collect();
            (0..count).map(line).collect_vec()
        };
        let diagonal = |place, step| (step, [step, side - 1 - step][place]);
        let window = |place, step| (1 + place / 2 * 4 + step / 3, 1 + place % 2 * 4 + step % 3);
        let region = if self.has(Rule::Jigsaw) { UnitKind::Region } else { UnitKind::Box };
        let shapes = [
            (UnitKind::Row, lines(side, &|row, column| (row, column))),
            (UnitKind::Column, lines(side, &|column, row| (row, column))),
            (region, self.regions.cells()),
            (UnitKind::Diagonal, lines(if self.has_diagonals { 2 } else { 0 }, &diagonal)),
            (UnitKind::Window, lines(if self.has_windows { 4 } else { 0 }, &window)),
        ];
        shapes.into_iter().flat_map(|(shape, cells)| Unit::numbered(shape).zip(cells)).collect()
    }

    /// What the sums must add up to, if the cages cover the grid.
    pub(crate) fn cage_total(&self) -> Option<usize> {
        let (size, caged) = (self.size(), self.cages.iter().map(|cage| cage.cells.len()));
        (caged.sum::<usize>() == size.area()).then(|| size.side() * size.unit_sum())
    }

    /// The cells at which another layout of its size has another border or sum.
    pub(crate) fn differences(&self, other: &Self) -> Vec<Cell> {
        let borders = |layout: &Self, [a, b]: [Cell; 2]| {
            (layout.regions.of(a) != layout.regions.of(b), layout.cage_of(a) != layout.cage_of(b))
        };
        let sum = |layout: &Self, cell| {
            layout.cage_of(cell).filter(|cage| cage.cells[0] == cell).map(|cage| cage.sum)
        };
        let edges = self.size().edges().filter(|&edge| borders(self, edge) != borders(other, edge));
        let sums = self.size().cells().filter(|&cell| sum(self, cell) != sum(other, cell));
        edges.flatten().chain(sums).collect()
    }

    /// Each cage as a unit, with its cells. It need not hold every digit.
    pub(crate) fn cage_units(&self) -> impl Iterator<Item = (Unit, Vec<Cell>)> {
        Unit::numbered(UnitKind::Cage).zip(self.cages.iter().map(|cage| cage.cells.clone()))
    }
}

impl Samurai {
    /// Sorts grids, which are in reading order, into puzzles: the five of each samurai together,
    /// and any other alone. So is each grid of a samurai that lacks some.
    pub fn group<T>(grids: Vec<T>, layout: impl Fn(&T) -> &Layout) -> Vec<Vec<T>> {
        let mut groups: Vec<Vec<T>> = Vec::new();
        // By the place that they lack next. Two samurais may stand side by side.
        let mut waiting: [VecDeque<usize>; 6] = Default::default();
        for grid in grids {
            let place = layout(&grid).samurai().map(Self::place);
            let begun = place.and_then(|place| waiting[place].pop_front());
            let index = begun.unwrap_or_else(|| {
                groups.push(Vec::new());
                groups.len() - 1
            });
            groups[index].push(grid);
            if place.is_some_and(|place| place + 1 == groups[index].len()) {
                waiting[groups[index].len()].push_back(index);
            }
        }
        let whole_or_apart = |group: Vec<T>| match group.len() {
            5 => vec![group],
            _ => group.into_iter().map(|grid| vec![grid]).collect(),
        };
        groups.into_iter().flat_map(whole_or_apart).collect()
    }
}

#[cfg(test)]
mod tests;

//! A layout as the techniques see it: its units, which cells see which, and what things are called.

use std::ops::BitAnd;
use std::sync::LazyLock;

use super::bits::Narrow;
use super::candidates::Candidates;
use super::set::{Cells, Digits, Member, Width};
use super::sum::Sum;
use super::words::unit_name;
use crate::puzzle::{Cell, Digit, Layout, Unit, UnitKind};

static CLASSIC: LazyLock<Geometry<Narrow>> = LazyLock::new(|| Geometry::new(Layout::classic()));

pub struct Geometry<W: Width> {
    pub layout: Layout,
    pub cells: Cells<W>,
    pub digits: Digits,
    pub sums: Vec<Sum<W>>,
    /// Those that hold every digit, and then the cages.
    groups: Vec<Group<W>>,
    /// By kind, where its groups begin.
    starts: [usize; UnitKind::ALL.len()],
    /// By a cell's bit.
    spots: Vec<Spot<W>>,
    digit_names: Vec<String>,
}

struct Group<W> {
    unit: Unit,
    cells: Cells<W>,
    name: String,
}

#[derive(Clone)]
struct Spot<W> {
    /// Its row, column and region, and then any others that hold every digit.
    units: Vec<Unit>,
    cage: Option<Unit>,
    peers: Cells<W>,
}

impl Geometry<Narrow> {
    pub fn classic() -> &'static Self {
        &CLASSIC
    }
}

impl<W: Width> Geometry<W> {
    /// The layout's side must fit the width.
    pub fn new(layout: &Layout) -> Self {
        let size = layout.size();
        let all = layout.units().into_iter().chain(layout.cage_units());
        let group = |(unit, cells): (Unit, Vec<Cell>)| Group {
            unit,
            name: unit_name(size, unit, &cells),
            cells: cells.into_iter().collect(),
        };
        let groups: Vec<Group<W>> = all.map(group).collect();
        let start = |kind| groups.partition_point(|group| (group.unit.kind() as u8) < kind as u8);

        let mut spots =
            vec![Spot { units: Vec::new(), cage: None, peers: Cells::EMPTY }; W::SIDE.pow(2)];
        for &Group { unit, cells, .. } in &groups {
            for cell in cells.iter() {
                let spot = &mut spots[Member::<W>::bit(cell)];
                spot.peers = spot.peers | (cells - Cells::of(cell));
                match unit.kind() {
                    UnitKind::Cage => spot.cage = Some(unit),
                    _ => spot.units.push(unit),
                }
            }
        }
        Self {
            layout: layout.clone(),
            cells: size.cells().collect(),
            digits: size.digits().collect(),
            sums: Sum::all(layout),
            starts: UnitKind::ALL.map(start),
            groups,
            spots,
            digit_names: size.digits().map(|digit| layout.symbols().name(digit)).collect(),
        }
    }

    /// Those that hold every digit, in the layout's order.
    pub fn units(&self) -> impl ExactSizeIterator<Item = Unit> + Clone {
        self.groups[..self.starts[UnitKind::Cage as usize]].iter().map(|group| group.unit)
    }

    /// A unit's place among [`units`](Self::units). The cages follow.
    pub fn place(&self, unit: Unit) -> usize {
        self.starts[unit.kind() as usize] + usize::from(unit.number() - 1)
    }

    pub fn of_kind(&self, kind: UnitKind) -> impl Iterator<Item = Unit> + Clone {
        let units = self.groups[self.starts[kind as usize]..].iter().map(|group| group.unit);
        units.take_while(move |unit| unit.kind() == kind)
    }

    pub fn cells_in(&self, unit: Unit) -> Cells<W> {
        self.groups[self.place(unit)].cells
    }

    /// A cell's row, column and region, and then its diagonals and window.
    pub fn units_of(&self, cell: Cell) -> &[Unit] {
        &self.spot(cell).units
    }

    /// Those, and its cage.
    pub fn groups_of(&self, cell: Cell) -> impl Iterator<Item = Unit> {
        self.units_of(cell).iter().copied().chain(self.spot(cell).cage)
    }

    /// Its box or jigsaw piece.
    pub fn region_of(&self, cell: Cell) -> Unit {
        self.units_of(cell)[2]
    }

    /// The other cells of its units and its cage.
    pub fn peers(&self, cell: Cell) -> Cells<W> {
        self.spot(cell).peers
    }

    /// The cells that see every one of these.
    pub fn common_peers(&self, cells: Cells<W>) -> Cells<W> {
        cells.iter().map(|cell| self.peers(cell)).fold(self.cells, BitAnd::bitand)
    }

    /// The units that hold every one of these.
    pub fn common_units(&self, cells: Cells<W>) -> impl Iterator<Item = Unit> {
        let units = cells.first().map_or(&[][..], |cell| self.units_of(cell)).iter().copied();
        units.filter(move |&unit| cells.is_within(self.cells_in(unit)))
    }

    /// What is false if the digit is in one of these cells.
    pub fn excluded_by(&self, digit: Digit, cells: Cells<W>) -> Candidates<W> {
        let lone = cells.only().map_or(Cells::EMPTY, Cells::of);
        let mut excluded = Candidates::in_cells(lone);
        excluded[digit] = self.common_peers(cells);
        excluded
    }

    /// As the puzzle prints it.
    pub fn symbol(&self, digit: Digit) -> &str {
        &self.digit_names[digit.index()]
    }

    pub fn symbols(&self, digits: Digits) -> impl Iterator<Item = &str> {
        digits.iter().map(|digit| self.symbol(digit))
    }

    pub fn name(&self, unit: Unit) -> &str {
        &self.groups[self.place(unit)].name
    }

    fn spot(&self, cell: Cell) -> &Spot<W> {
        &self.spots[Member::<W>::bit(cell)]
    }
}

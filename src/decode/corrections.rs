//! What the user states about a grid, which outranks the pixels.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Reading;
use crate::puzzle::{
    Cage, Cell, Digit, Grid, Layout, LayoutError, Marks, Puzzle, PuzzleGrid, Regions, Rule,
    Samurai, Trust,
};

/// What the user states about one grid.
///
/// ```
/// use sudolens::puzzle::Digit;
/// use sudolens::{Corrections, Picture, Scanner};
///
/// let scanner = Scanner::new()?;
/// let mut corrections = Corrections::default();
/// corrections.entries.insert("r1c1".parse()?, Digit::new(7));
/// for grid in scanner.scan(&Picture::open("samples/newspaper.jpg")?)?.grids {
///     let corrected = scanner.correct(&grid, &corrections)?;
///     assert_eq!(corrected.reading.entries.count(), 1);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
#[non_exhaustive]
pub struct Corrections {
    /// Givens. A digit replaces whatever was read in its cell. `None` says that the cell has no
    /// given, and leaves an entry there alone.
    #[serde(rename = "set")]
    pub givens: BTreeMap<Cell, Option<Digit>>,
    /// The player's entries. A digit replaces whatever was read in its cell, but not a stated
    /// given. `None` says that the cell has no entry, and leaves a given there alone.
    #[serde(rename = "enter")]
    pub entries: BTreeMap<Cell, Option<Digit>>,
    /// Pencil marks. They replace all that were read in their cell.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub marks: BTreeMap<Cell, Vec<Digit>>,
    /// The other givens and the layout are right as they were reported, and are to be solved as
    /// they stand.
    pub confirm: bool,
    /// The boxes or jigsaw pieces.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub regions: Option<Regions>,
    /// Cages, each of which takes its cells from any other. A cage that loses its first cell is
    /// dropped, and a sum of 0 leaves the cells in none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cages: Vec<Cage>,
    /// The sum of the cage that holds each of these cells.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub sums: BTreeMap<Cell, u8>,
    /// Whether the diagonal rule holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diagonal: Option<bool>,
    /// Whether the windoku rule does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub windoku: Option<bool>,
}

impl Corrections {
    /// Whether they change nothing.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// A layout as these corrections leave it.
    ///
    /// # Errors
    /// If anything stated, a given or an entry included, does not fit it.
    pub fn layout(&self, layout: &Layout) -> Result<Layout, LayoutError> {
        let size = layout.size();
        for (&cell, &digit) in self.givens.iter().chain(&self.entries) {
            size.check(cell, digit)?;
        }
        for (&cell, digits) in &self.marks {
            size.check(cell, digits.iter().copied().max())?;
        }
        let mut cages = layout.cages().to_vec();
        for new in &self.cages {
            new.cells.iter().try_for_each(|&cell| size.check(cell, None))?;
            cages.retain(|old| {
                old.cells.iter().min().is_some_and(|first| !new.cells.contains(first))
            });
            cages.iter_mut().for_each(|old| old.cells.retain(|cell| !new.cells.contains(cell)));
            cages.extend((new.sum > 0).then(|| new.clone()));
        }
        for (&cell, &sum) in &self.sums {
            let cage = cages.iter_mut().find(|cage| cage.cells.contains(&cell));
            cage.ok_or(LayoutError::Uncaged(cell))?.sum = sum;
        }
        let corrected = layout
            .clone()
            .with_regions(self.regions.as_ref().unwrap_or(layout.regions()).clone())?
            .with_diagonals(self.diagonal.unwrap_or(layout.has(Rule::Diagonal)))
            .with_windows(self.windoku.unwrap_or(layout.has(Rule::Windoku)))?
            .with_cages(cages)?;
        layout.samurai().cloned().into_iter().try_fold(corrected, Layout::with_samurai)
    }

    /// With a confirmation of the reading that the user was shown. It is spelt out for every cell and
    /// cage, so that it holds even if the picture is then read otherwise.
    ///
    /// # Errors
    /// As for [`layout`](Self::layout).
    pub fn confirming(&self, shown: &Reading) -> Result<Self, LayoutError> {
        Self { confirm: true, ..self.clone() }.spelt_out(shown.layout(), &shown.givens)
    }

    /// The same, if they confirm it.
    pub(crate) fn about(&self, reported: &Reading) -> Result<Self, LayoutError> {
        self.spelt_out(reported.layout(), &reported.givens)
    }

    fn spelt_out(&self, layout: &Layout, givens: &Grid) -> Result<Self, LayoutError> {
        let layout = self.layout(layout)?;
        if !self.confirm {
            return Ok(self.clone());
        }
        let confirmed = givens.cells().map(|cell| (cell, givens[cell]));
        let uncaged = Cage::new(0, layout.size().cells());
        Ok(Self {
            givens: confirmed.chain(self.stated_givens()).collect(),
            regions: Some(layout.regions().clone()),
            cages: [&[uncaged], layout.cages()].concat(),
            sums: BTreeMap::new(),
            diagonal: Some(layout.has(Rule::Diagonal)),
            windoku: Some(layout.has(Rule::Windoku)),
            ..self.clone()
        })
    }

    /// The corrections to the grids of a samurai, with what is said of a shared cell in both.
    pub fn shared(all: [&Self; 5]) -> [Self; 5] {
        fn share<T: Clone>(
            all: &mut [Corrections; 5],
            of: fn(&mut Corrections) -> &mut BTreeMap<Cell, T>,
        ) {
            for (corner, cell, twin) in Samurai::shared_cells() {
                let places = [(corner, cell), (Samurai::CENTRE, twin)];
                let said =
                    places.iter().find_map(|(place, at)| of(&mut all[*place]).get(at).cloned());
                for (place, at) in places {
                    of(&mut all[place]).extend(said.clone().map(|said| (at, said)));
                }
            }
        }
        let mut all = all.map(Clone::clone);
        share(&mut all, |it| &mut it.givens);
        share(&mut all, |it| &mut it.entries);
        share(&mut all, |it| &mut it.marks);
        all
    }

    /// Puts the marks that the user gives in place of those that were read.
    pub(crate) fn apply_marks(&self, marks: &mut Marks, doubtful: &mut Vec<Cell>) {
        let read = marks.iter().filter(|(cell, _)| !self.marks.contains_key(cell));
        *marks = read.chain(Marks::from(self.marks.clone()).iter()).collect();
        doubtful.retain(|cell| !self.marks.contains_key(cell));
    }

    fn apply(&self, grid: &mut PuzzleGrid) -> Result<(), LayoutError> {
        let said = self.spelt_out(&grid.layout, &grid.givens)?;
        for (&cell, &entry) in &said.entries {
            grid.entries[cell] = entry;
        }
        for (cell, given) in said.stated_givens() {
            grid.givens[cell] = given;
        }
        grid.entries = grid.entries.without(&grid.givens);
        said.apply_marks(&mut grid.marks, &mut grid.doubtful_marks);
        grid.marks = grid.marks.without(&grid.givens.or(&grid.entries));

        // Saying that a cell has no given does not settle what the player wrote there.
        let has_given = |cell: &Cell| said.givens.get(cell).is_some_and(Option::is_some);
        grid.doubtful.retain(|cell| !said.entries.contains_key(cell) && !has_given(cell));
        grid.doubtful_layout.retain(|&cell| match grid.layout.cage_of(cell) {
            Some(cage) => !said.fixes_sum(cage),
            None => said.regions.is_none() && !said.fixes_cage_of(cell),
        });
        grid.layout = said.layout(&grid.layout)?;
        Ok(())
    }

    pub(super) fn fixes_cage_of(&self, cell: Cell) -> bool {
        self.cages.iter().any(|cage| cage.cells.contains(&cell))
    }

    pub(super) fn fixes_sum(&self, cage: &Cage) -> bool {
        cage.cells.iter().any(|&cell| self.sums.contains_key(&cell) || self.fixes_cage_of(cell))
    }

    /// Each cell whose given is known, counting that a cell with an entry has none.
    pub(super) fn stated_givens(&self) -> impl Iterator<Item = (Cell, Option<Digit>)> {
        let entered = self.entries.iter().filter(|(_, entry)| entry.is_some());
        let givens = self.givens.iter().map(|(&cell, &given)| (cell, given));
        entered.map(|(&cell, _)| (cell, None)).chain(givens)
    }
}

impl Puzzle {
    /// With the corrections to each grid in turn, as far as there are any. It is vouched for once
    /// every grid is confirmed. While the picture is at hand, [`Scanner::correct`] does better.
    ///
    /// [`Scanner::correct`]: crate::Scanner::correct
    ///
    /// # Errors
    /// If some corrections do not fit their grid.
    pub fn corrected(&self, corrections: &[Corrections]) -> Result<Self, LayoutError> {
        let (mut puzzle, nothing) = (self.clone(), Corrections::default());
        let of_grid = |place| corrections.get(place).unwrap_or(&nothing);
        let mut all = (0..self.grids().len()).map(of_grid).cloned().collect_vec();
        if let Some(five) = all.iter().collect_array() {
            all = Corrections::shared(five).into();
        }
        for (place, corrections) in all.iter().enumerate() {
            // A samurai's regions cannot change, which only its whole layout knows.
            corrections.layout(&self.layout(place))?;
            corrections.apply(&mut puzzle.grids_mut()[place])?;
        }
        puzzle.vouch_if_confirmed(&all);
        Ok(puzzle)
    }

    pub(crate) fn vouch_if_confirmed(&mut self, by_grid: &[Corrections]) {
        if (0..self.grids().len()).all(|place| by_grid.get(place).is_some_and(|it| it.confirm)) {
            self.trust = Trust::Vouched;
        }
    }
}

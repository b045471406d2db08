//! A puzzle without its picture.

use std::borrow::Cow;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Cell, Grid, Layout, LayoutError, Marks, Samurai};

/// A puzzle without its picture: typed, read from text, saved, or left from a scan.
///
/// It has one grid, or the five of a samurai. It is judged by [`readings`](Self::readings) and
/// changed by [`corrected`](Self::corrected).
///
/// ```
/// use sudolens::puzzle::{Grid, Trust};
/// use sudolens::{Puzzle, Status};
///
/// let givens: Grid =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let mut puzzle = Puzzle::from(givens);
/// assert_eq!(puzzle.readings()[0].status, Status::Solved);
///
/// puzzle.trust = Trust::Unconfirmed;
/// assert_eq!(puzzle.readings()[0].solution, None);
/// # Ok::<(), sudolens::puzzle::ParseGridError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(try_from = "Unchecked")]
pub struct Puzzle {
    grids: Vec<PuzzleGrid>,
    /// Whether anyone stands by its layout and givens.
    pub trust: Trust,
    /// The names of further rules that it has, which no layout can hold.
    pub unchecked_rules: Vec<String>,
}

/// Whether anyone stands by a [`Puzzle`]'s layout and givens. A misreading may leave one solution,
/// a wrong one, so only a puzzle that is vouched for gets an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Trust {
    /// The scanner solved it, or a person typed or confirmed it.
    Vouched,
    /// The scanner found a fault in it. If that is mended it is `uncertain` until it is confirmed.
    Unconfirmed,
    /// The scanner found rival readings. It is `uncertain` until it is confirmed.
    Uncertain,
}

/// One grid of a [`Puzzle`]. Its grids and cells must be of its layout's size.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct PuzzleGrid {
    /// Its own size, symbols, regions and rules. To solve it, use [`Puzzle::layout`].
    pub layout: Layout,
    /// The printed digits.
    pub givens: Grid,
    /// The player's digits. One that was not read for sure is left out, and its cell is doubtful.
    pub entries: Grid,
    /// The player's pencil marks.
    pub marks: Marks,
    /// Cells that were hard to read, or not read at all.
    pub doubtful: Vec<Cell>,
    /// Cells whose region, cage or sum was.
    pub doubtful_layout: Vec<Cell>,
    /// Cells whose marks were.
    pub doubtful_marks: Vec<Cell>,
}

impl PuzzleGrid {
    /// Unplayed, and with nothing in doubt.
    ///
    /// # Panics
    /// If the givens are not of the layout's size.
    #[inline]
    pub fn new(layout: Layout, givens: Grid) -> Self {
        assert_eq!(layout.size(), givens.size(), "the givens must be of the layout's size");
        Self {
            layout,
            givens,
            entries: Grid::empty(givens.size()),
            marks: Marks::default(),
            doubtful: Vec::new(),
            doubtful_layout: Vec::new(),
            doubtful_marks: Vec::new(),
        }
    }

    fn check(&self) -> Result<(), LayoutError> {
        let size = self.layout.size();
        if let Some(grid) = [&self.givens, &self.entries].into_iter().find(|it| it.size() != size) {
            return Err(LayoutError::GridSize { found: grid.size(), size });
        }
        let doubts = [&self.doubtful, &self.doubtful_layout, &self.doubtful_marks];
        doubts.into_iter().flatten().try_for_each(|&cell| size.check(cell, None))?;
        self.marks.iter().try_for_each(|(cell, digit)| size.check(cell, Some(digit)))
    }
}

impl Puzzle {
    /// In [`unchecked_rules`](Self::unchecked_rules), a rule whose marks a picture shows.
    pub const UNNAMED_RULE: &str = "unknown marks";

    /// One unplayed grid, which is vouched for.
    ///
    /// # Panics
    /// If the givens are not of the layout's size.
    #[inline]
    pub fn new(layout: Layout, givens: Grid) -> Self {
        let grids = vec![PuzzleGrid::new(layout, givens)];
        Self { grids, trust: Trust::Vouched, unchecked_rules: Vec::new() }
    }

    /// A samurai, from its grids in reading order. What one has in a shared cell, both get.
    ///
    /// # Errors
    /// Unless they are 9×9 with boxes, or if two have different givens in a shared cell.
    pub fn samurai(mut grids: [PuzzleGrid; 5]) -> Result<Self, LayoutError> {
        for grid in &mut grids {
            grid.check()?;
            if grid.layout.regions() != Layout::classic().regions() {
                return Err(LayoutError::Samurai);
            }
            grid.layout = grid.layout.without_samurai();
        }
        for (corner, cell, twin) in Samurai::shared_cells() {
            let (outer, inner) = (&grids[corner], &grids[Samurai::CENTRE]);
            if outer.givens[cell].zip(inner.givens[twin]).is_some_and(|(a, b)| a != b) {
                return Err(LayoutError::SharedCell { grid: corner + 1, cell });
            }
            let given = outer.givens[cell].or(inner.givens[twin]);
            let entry = outer.entries[cell].or(inner.entries[twin]).filter(|_| given.is_none());
            let marks = outer.marks.of(cell).chain(inner.marks.of(twin)).collect_vec();
            for (place, cell) in [(corner, cell), (Samurai::CENTRE, twin)] {
                (grids[place].givens[cell], grids[place].entries[cell]) = (given, entry);
                marks.iter().for_each(|&digit| grids[place].marks.insert(cell, digit));
            }
        }
        Ok(Self { grids: grids.into(), trust: Trust::Vouched, unchecked_rules: Vec::new() })
    }

    /// Records hold a samurai as five grids, each with the others' givens in its layout. This makes
    /// one puzzle of each such five, and leaves the other puzzles as they are.
    pub fn join(puzzles: Vec<Self>) -> Vec<Self> {
        let joined = |parts: &[Self]| {
            let grids = parts.iter().map(|part| part.first().clone()).collect_array()?;
            let rules = parts.iter().flat_map(|part| &part.unchecked_rules).unique();
            Some(Self {
                trust: parts.iter().map(|part| part.trust).max()?,
                unchecked_rules: rules.cloned().collect(),
                ..Self::samurai(grids).ok()?
            })
        };
        let groups = Samurai::group(puzzles, |puzzle| &puzzle.first().layout).into_iter();
        groups.flat_map(|parts| joined(&parts).map_or(parts, |whole| vec![whole])).collect()
    }

    /// Its grid, or a samurai's five in reading order.
    pub fn grids(&self) -> &[PuzzleGrid] {
        &self.grids
    }

    /// The same, to change. [`corrected`](Self::corrected) also checks the change, and makes it in
    /// both grids that share a cell.
    pub fn grids_mut(&mut self) -> &mut [PuzzleGrid] {
        &mut self.grids
    }

    /// Its only grid, unless it is a samurai.
    pub fn first(&self) -> &PuzzleGrid {
        &self.grids[0]
    }

    /// The same, to change.
    pub fn first_mut(&mut self) -> &mut PuzzleGrid {
        &mut self.grids[0]
    }

    /// All that binds the grid at this place, as solvers and records take it: its own layout, and
    /// the rest of a samurai.
    ///
    /// # Panics
    /// If it has no such grid.
    pub fn layout(&self, place: usize) -> Cow<'_, Layout> {
        let own = &self.grids[place].layout;
        let in_samurai = || {
            let all = <&[PuzzleGrid; 5]>::try_from(&self.grids[..]).ok()?;
            let samurai = Samurai::new(place, &all.each_ref().map(|grid| grid.givens)).ok()?;
            own.clone().with_samurai(samurai).ok()
        };
        in_samurai().map_or(Cow::Borrowed(own), Cow::Owned)
    }
}

impl From<PuzzleGrid> for Puzzle {
    fn from(grid: PuzzleGrid) -> Self {
        Self { grids: vec![grid], trust: Trust::Vouched, unchecked_rules: Vec::new() }
    }
}

/// With [boxes](Layout::boxed), and no further rule.
impl From<Grid> for Puzzle {
    fn from(givens: Grid) -> Self {
        Self::new(Layout::boxed(givens.size()), givens)
    }
}

#[derive(Deserialize)]
struct Unchecked {
    grids: Vec<PuzzleGrid>,
    trust: Trust,
    unchecked_rules: Vec<String>,
}

impl TryFrom<Unchecked> for Puzzle {
    type Error = LayoutError;

    fn try_from(
        Unchecked { grids, trust, unchecked_rules }: Unchecked,
    ) -> Result<Self, LayoutError> {
        let grids = match <[PuzzleGrid; 5]>::try_from(grids) {
            Ok(five) => Self::samurai(five)?.grids,
            Err(one) if one.len() == 1 => one[0].check().map(|()| one)?,
            Err(_) => return Err(LayoutError::Samurai),
        };
        Ok(Self { grids, trust, unchecked_rules })
    }
}

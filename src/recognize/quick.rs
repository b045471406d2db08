//! The first pass over a grid, in grey: which way is up, and whether it is a sudoku at all.

use itertools::Itertools;
use ndarray::Array2;

use super::contrast::{MIDDLE, contrast, is_grainless};
use super::orientation::likeliest_turn;
use super::{ModelError, Quick, Recognizer};
use crate::evidence::{Evidence, Markings, Scores};
use crate::locate::Turn;
use crate::puzzle::{Size, Symbols};
use crate::rectify::{Crop, FlatGrid, SIDE};

/// The cells of highest contrast, which are asked first which way is up. A few mostly settle it.
const FIRST_VOTERS: usize = 8;
/// A cell is bare if its middle varies by less than this share of the digits' contrast, and of
/// the contrast of its own lines, which any glare has faded just as much.
const BARE: (f32, f32) = (0.2, 0.35);
/// By contrast, the rank of a cell that is sure to hold a digit, since a puzzle has at least 17.
const TYPICAL_DIGIT: usize = 11;
/// If the least bare of the bare cells is this surely blank, the rest need no network.
const SURELY_BLANK: f32 = 0.97;
/// A digit this likely counts towards a grid being a sudoku.
const LEGIBLE: f32 = 0.7;
/// Fewer digits than this cannot outvote the cells of highest contrast on which way is up.
const MIN_DIGITS: usize = 8;
/// Of the digits seen in a sudoku most are legible, and beside those few cells are foreign.
const MIN_LEGIBLE_SHARE: f32 = 0.5;
const MAX_FOREIGN_SHARE: f32 = 0.25;
/// Stripes and stray lines read as one digit over and over: more than this many times its share.
const MAX_REPETITION: f32 = 3.6;
/// No poor fit makes letters or pictures of this many cells.
const MANY_FOREIGN: usize = 20;

/// A grid as the quick network reads it, or a variant as the symbol network does.
#[derive(Clone)]
pub struct QuickPass {
    pub flat: FlatGrid,
    pub(super) cells: Array2<Quick>,
    pub symbols: Symbols,
    /// Present if it was read as a variant, though without its sums.
    pub markings: Option<Markings>,
    pub is_screenshot: bool,
}

/// A cell that the picture shows, with the contrast in its middle.
struct Ranked<'a> {
    position: (usize, usize),
    crop: Crop<'a>,
    contrast: f32,
}

impl QuickPass {
    /// Reads a grey grid, having turned it upright.
    pub fn upright(recognizer: &dyn Recognizer, flat: FlatGrid) -> Result<Self, ModelError> {
        let voters =
            by_contrast(&flat).iter().take(FIRST_VOTERS).map(|cell| cell.crop).collect_vec();
        let votes = recognizer.quick(&voters)?;
        let pass = match likeliest_turn(votes.iter(), flat.lattice().is_mirrored()) {
            Turn::NONE => Self::continued(recognizer, flat, votes)?,
            turn => Self::new(recognizer, flat.undo(turn))?,
        };
        match pass.turn() {
            turn if turn == Turn::NONE || pass.digits() < MIN_DIGITS => Ok(pass),
            turn => Self::new(recognizer, pass.flat.undo(turn)),
        }
    }

    /// Reads a grey grid that is known to be upright.
    pub fn new(recognizer: &dyn Recognizer, flat: FlatGrid) -> Result<Self, ModelError> {
        Self::continued(recognizer, flat, Vec::new())
    }

    /// `known` is what the network has said already of the cells of highest contrast.
    fn continued(
        recognizer: &dyn Recognizer,
        flat: FlatGrid,
        known: Vec<Quick>,
    ) -> Result<Self, ModelError> {
        let ranked = by_contrast(&flat);
        let typical = ranked.get(TYPICAL_DIGIT).map_or(0.0, |cell| cell.contrast);
        let (bare, mut wanted): (Vec<_>, Vec<_>) = ranked[known.len()..].iter().partition(|cell| {
            cell.contrast <= BARE.0 * typical
                && cell.contrast <= BARE.1 * contrast::<SIDE>(&cell.crop)
        });
        let mut cells = Array2::from_elem([flat.lattice().size(); 2], Quick::OUTSIDE);
        let read =
            |cells: &[&Ranked]| recognizer.quick(&cells.iter().map(|cell| cell.crop).collect_vec());
        let (least_bare, barer) = bare.split_at(bare.len().min(1));
        wanted.extend(least_bare);
        let mut said = read(&wanted)?;
        match said.last() {
            Some(&blank) if blank.scores.empty >= SURELY_BLANK => {
                said.extend(barer.iter().map(|_| blank));
            }
            _ => said.extend(read(barer)?),
        }
        wanted.extend(barer);
        for (cell, quick) in ranked.iter().zip(known).chain(wanted.into_iter().zip(said)) {
            cells[cell.position] = quick;
        }
        Ok(Self::of_cells(flat, cells, Symbols::numbers(Size::CLASSIC), None))
    }

    pub(super) fn of_cells(
        flat: FlatGrid,
        cells: Array2<Quick>,
        symbols: Symbols,
        markings: Option<Markings>,
    ) -> Self {
        let crops = flat.crops().into_iter().zip(&cells);
        let digits = crops.filter_map(|(crop, cell)| cell.scores.seen().and(crop));
        let is_screenshot =
            digits.map(|crop| if is_grainless(&crop) { 1 } else { -1 }).sum::<i32>() > 0;
        Self { flat, cells, symbols, markings, is_screenshot }
    }

    pub fn evidence(&self) -> Evidence {
        Evidence {
            cells: self.cells.map(|cell| cell.scores),
            symbols: self.symbols,
            markings: self.markings.clone(),
            is_screenshot: self.is_screenshot,
        }
    }

    /// Whether the cells hold upright digits, and little that a sudoku would not. A puzzle with one
    /// solution shows all its digits but one.
    pub fn looks_like_sudoku(&self) -> bool {
        let legible = self.scores().filter(|scores| scores.legibility() > LEGIBLE);
        let counts = legible.filter_map(Scores::seen).counts();
        let legible: usize = counts.values().sum();
        let side = self.cells.nrows();
        let most_of_one = MAX_REPETITION * legible as f32 / side as f32;
        self.turn() == Turn::NONE
            && legible >= side - 1
            && legible as f32 > MIN_LEGIBLE_SHARE * self.digits() as f32
            && (self.foreign() as f32) < MAX_FOREIGN_SHARE * legible as f32
            && counts.values().all(|&count| count as f32 <= most_of_one)
    }

    /// Whether so many cells hold letters or pictures that a poor fit cannot be to blame.
    pub fn is_another_puzzle(&self) -> bool {
        self.foreign() >= MANY_FOREIGN
    }

    /// Whether it is that, with hardly a bare cell, as a lattice that has caught on text is.
    pub fn is_text(&self) -> bool {
        let bare = self.cells.iter().filter(|cell| cell.blank > 0.5).count();
        self.is_another_puzzle() && bare < MIN_DIGITS
    }

    /// Whether as many cells hold something else as a puzzle in letters would have.
    pub fn may_be_lettered(&self) -> bool {
        self.foreign() >= MIN_DIGITS
    }

    /// How the digits still appear to be turned.
    fn turn(&self) -> Turn {
        likeliest_turn(self.cells.iter(), self.flat.lattice().is_mirrored())
    }

    pub fn scores(&self) -> impl Iterator<Item = &Scores> {
        self.cells.iter().map(|cell| &cell.scores)
    }

    fn foreign(&self) -> usize {
        self.scores().filter(|scores| scores.foreign > 0.5).count()
    }

    fn digits(&self) -> usize {
        self.scores().filter_map(Scores::seen).count()
    }
}

/// Highest first.
fn by_contrast(flat: &FlatGrid) -> Vec<Ranked<'_>> {
    let rank = |(position, crop): (_, &Option<_>)| {
        crop.map(|crop| Ranked { position, crop, contrast: contrast::<MIDDLE>(&crop) })
    };
    let mut cells = flat.crops().indexed_iter().filter_map(rank).collect_vec();
    cells.sort_by(|a, b| b.contrast.total_cmp(&a.contrast));
    cells
}

//! The first pass over a grid, in grey: which way is up, and whether it is a sudoku at all.

use itertools::Itertools;
use ndarray::Array2;

use super::contrast::{MIDDLE, contrast, is_grainless};
use super::orientation::likeliest_turn;
use super::{ModelError, Quick, Recognizer};
use crate::evidence::{Evidence, Scores};
use crate::locate::Turn;
use crate::rectify::{Crop, FlatGrid, SIDE};

/// The cells of highest contrast, which are asked first which way is up. A few mostly settle it.
const FIRST_VOTERS: usize = 6;
/// A cell is bare if its middle varies by less than this share of the digits' contrast, and of
/// the contrast of its own lines, which any glare has faded just as much.
const BARE: (f32, f32) = (0.2, 0.35);
/// By contrast, the rank of a cell that is sure to hold a digit, since a puzzle has at least 17.
const TYPICAL_DIGIT: usize = 11;
/// If the least bare of the bare cells is this surely blank, the rest need no network.
const SURELY_BLANK: f32 = 0.97;
/// A digit this likely counts towards a grid being a sudoku.
const LEGIBLE: f32 = 0.7;
/// A lattice with fewer digits than this is an empty table or a pattern.
const MIN_DIGITS: usize = 8;
/// Of the digits seen in a sudoku most are legible, and beside those few cells are foreign.
const MIN_LEGIBLE_SHARE: f32 = 0.5;
const MAX_FOREIGN_SHARE: f32 = 0.25;
/// Stripes and stray lines read as one digit over and over.
const MAX_SHARE_OF_ONE_DIGIT: f32 = 0.4;
/// No poor fit makes letters or pictures of this many cells.
const MANY_FOREIGN: usize = 20;

const OUTSIDE: Quick = Quick { scores: Scores::HIDDEN, blank: 0.0, turn: [0.0; Turn::COUNT] };

/// A grid as the quick network reads it.
pub struct QuickPass {
    pub flat: FlatGrid,
    pub(super) cells: Array2<Quick>,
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
        let mut cells = Array2::from_elem([flat.lattice().size(); 2], OUTSIDE);
        let least_bare = bare.first().map(|cell| cell.crop);
        match recognizer.quick(least_bare.as_slice())?[..] {
            [blank] if blank.scores.empty >= SURELY_BLANK => {
                bare.iter().for_each(|cell| cells[cell.position] = blank);
            }
            _ => wanted.extend(bare),
        }
        let read = recognizer.quick(&wanted.iter().map(|cell| cell.crop).collect_vec())?;
        for (cell, quick) in ranked.iter().zip(known).chain(wanted.into_iter().zip(read)) {
            cells[cell.position] = quick;
        }
        let digits = ranked.iter().filter(|cell| cells[cell.position].scores.seen().is_some());
        let is_screenshot =
            digits.map(|cell| if is_grainless(&cell.crop) { 1 } else { -1 }).sum::<i32>() > 0;
        Ok(Self { flat, cells, is_screenshot })
    }

    pub fn evidence(&self) -> Evidence {
        Evidence { cells: self.cells.map(|cell| cell.scores), is_screenshot: self.is_screenshot }
    }

    /// Whether the cells hold upright digits, and little that a sudoku would not.
    pub fn looks_like_sudoku(&self) -> bool {
        let legible = self.scores().filter(|scores| scores.legibility() > LEGIBLE);
        let counts = legible.filter_map(Scores::seen).counts();
        let legible: usize = counts.values().sum();
        self.turn() == Turn::NONE
            && legible >= MIN_DIGITS
            && legible as f32 > MIN_LEGIBLE_SHARE * self.digits() as f32
            && (self.foreign() as f32) < MAX_FOREIGN_SHARE * legible as f32
            && counts.values().all(|&count| count as f32 <= MAX_SHARE_OF_ONE_DIGIT * legible as f32)
    }

    /// Whether so many cells hold letters or pictures that a poor fit cannot be to blame.
    pub fn is_another_puzzle(&self) -> bool {
        self.foreign() >= MANY_FOREIGN
    }

    /// How the digits still appear to be turned.
    fn turn(&self) -> Turn {
        likeliest_turn(self.cells.iter(), self.flat.lattice().is_mirrored())
    }

    pub(super) fn scores(&self) -> impl Iterator<Item = &Scores> {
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

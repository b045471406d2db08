//! The first pass over a grid, in grey: which way is up, and whether it holds a sudoku's digits.

use itertools::Itertools;
use ndarray::Array2;

use super::contrast::{MIDDLE, contrast};
use super::{Classified, ModelError, Recognizer, alphabet};
use crate::evidence::{Evidence, Markings, Scores};
use crate::locate::Turn;
use crate::puzzle::{Cell, Grid, Size, Symbols};
use crate::rectify::{Crop, FlatGrid, SIDE, View};

/// The cells of highest contrast, which are asked first which way is up. A few mostly settle it.
const FIRST_VOTERS: usize = 8;
/// The further evidence, in nats, that a turned picture needs, and a mirrored one.
const HANDICAPS: (f32, f32) = (0.5, 3.0);
/// No one cell may rule a turn out: a 6 is a good 9 upside down.
const TURN_FLOOR: f32 = 0.02;
/// A cell is bare if its middle varies by less than this share of the digits' contrast, and of
/// the contrast of its own lines, which any glare has faded just as much.
const BARE: (f32, f32) = (0.2, 0.35);
/// By contrast, a cell within this share of the grid holds a digit, as 17 of 81 do at the least.
const SURELY_FILLED: f32 = 0.14;
/// If the least bare of the bare cells is this surely blank, the rest need no network.
const SURELY_BLANK: f32 = 0.97;
/// A digit this likely counts towards a grid being a sudoku.
const LEGIBLE: f32 = 0.7;
/// Of the digits seen in a sudoku most are legible, and beside those few cells are foreign.
const MIN_LEGIBLE_SHARE: f32 = 0.5;
const MAX_FOREIGN_SHARE: f32 = 0.25;
/// Stripes and stray lines read as one digit over and over: more than this many times its share.
const MAX_REPETITION: f32 = 3.6;
/// No poor fit makes letters or pictures of this share of the cells.
const MANY_FOREIGN: f32 = 0.24;

/// A grid as the quick network reads it.
#[derive(Clone)]
pub struct QuickPass {
    pub flat: FlatGrid,
    pub(super) cells: Array2<Classified>,
    /// Any markings in it are without their sums.
    pub evidence: Evidence,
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
        let pass = match likeliest_turn(votes.iter(), &flat) {
            Turn::NONE => Self::continued(recognizer, flat, votes)?,
            turn => Self::new(recognizer, flat.undo(turn))?,
        };
        // Fewer digits cannot outvote the first voters.
        let pass = match pass.turn() {
            turn if turn == Turn::NONE || pass.digits() < FIRST_VOTERS => pass,
            turn => Self::new(recognizer, pass.flat.undo(turn))?,
        };
        // Turned letters look foreign, which leaves the vote to those that are symmetrical.
        let may_be_turned = !pass.evidence.symbols.are_numbers()
            && pass.foreign() as f32 >= MAX_FOREIGN_SHARE * pass.digits() as f32;
        if !may_be_turned || pass.is_text() {
            return Ok(pass);
        }
        for turn in (1..Turn::COUNT).map(Turn) {
            let turned = Self::new(recognizer, pass.flat.undo(turn))?;
            if turned.has_sudoku_digits() {
                return Ok(turned);
            }
        }
        Ok(pass)
    }

    /// Reads a grey grid that is known to be upright.
    pub fn new(recognizer: &dyn Recognizer, flat: FlatGrid) -> Result<Self, ModelError> {
        Self::continued(recognizer, flat, Vec::new())
    }

    /// `known` is what the network has said already of the cells of highest contrast.
    fn continued(
        recognizer: &dyn Recognizer,
        flat: FlatGrid,
        known: Vec<Classified>,
    ) -> Result<Self, ModelError> {
        let (ranked, size) = (by_contrast(&flat), flat.size());
        let typical = ranked.get((SURELY_FILLED * size.area() as f32) as usize);
        let typical = typical.map_or(0.0, |cell| cell.contrast);
        let (bare, mut wanted): (Vec<_>, Vec<_>) = ranked[known.len()..].iter().partition(|cell| {
            cell.contrast <= BARE.0 * typical
                && cell.contrast <= BARE.1 * contrast::<SIDE>(&cell.crop)
        });
        let mut cells = Array2::from_elem([size.side(); 2], Classified::OUTSIDE);
        let read =
            |cells: &[&Ranked]| recognizer.quick(&cells.iter().map(|cell| cell.crop).collect_vec());
        let (least_bare, barer) = bare.split_at(bare.len().min(1));
        wanted.extend(least_bare);
        let mut said = read(&wanted)?;
        match said.last() {
            Some(&last) if last.blank >= SURELY_BLANK => said.extend(barer.iter().map(|_| last)),
            _ => said.extend(read(barer)?),
        }
        wanted.extend(barer);
        for (cell, quick) in ranked.iter().zip(known).chain(wanted.into_iter().zip(said)) {
            cells[cell.position] = quick;
        }
        let evidence = evidence_in(alphabet::likeliest(size, &cells), &cells);
        Ok(Self { flat, cells, evidence })
    }

    /// With its borders, cages and shading.
    pub fn with_markings(
        mut self,
        recognizer: &dyn Recognizer,
        view: View,
    ) -> Result<Self, ModelError> {
        let size = self.flat.size();
        let cells = recognizer.markings(size, &view.sheet(self.flat.lattice()))?;
        self.evidence.markings = Some(Markings { size, cells, sums: Default::default() });
        Ok(self)
    }

    /// Its evidence, were it written in these symbols.
    pub fn evidence_in(&self, symbols: Symbols) -> Evidence {
        Evidence { markings: self.evidence.markings.clone(), ..evidence_in(symbols, &self.cells) }
    }

    /// The digits that are fairly clear.
    pub fn legible(&self) -> Grid {
        let seen = |scores: &Scores| scores.seen().filter(|_| scores.legibility() > LEGIBLE);
        Grid::of_size(self.flat.size(), |cell| seen(&self.evidence[cell]))
    }

    /// Whether the cells hold upright digits, and little that a sudoku would not. A puzzle with one
    /// solution shows all its digits but one.
    pub fn has_sudoku_digits(&self) -> bool {
        let (digits, side) = (self.legible(), self.flat.size().side());
        let (counts, legible) = (digits.filled().counts_by(|(_, digit)| digit), digits.count());
        let most_of_one = MAX_REPETITION * legible as f32 / side as f32;
        // The pencil marks of one box, each in its slot, make nine rows of nine.
        let slot = |cell: Cell| cell.position().0 % 3 * 3 + cell.position().1 % 3;
        let in_slots = digits.filled().filter(|&(cell, digit)| digit.index() == slot(cell)).count();
        self.turn() == Turn::NONE
            && legible >= side - 1
            && legible as f32 > MIN_LEGIBLE_SHARE * self.digits() as f32
            && (self.foreign() as f32) < MAX_FOREIGN_SHARE * legible as f32
            && counts.values().all(|&count| count as f32 <= most_of_one)
            && (self.flat.size() != Size::CLASSIC || 3 * in_slots < 2 * legible)
    }

    /// Whether so many cells hold letters or pictures that a poor fit cannot be to blame.
    pub fn is_another_puzzle(&self) -> bool {
        let lettered = if self.evidence.symbols.are_numbers() { 0 } else { self.digits() };
        (self.foreign() + lettered) as f32 >= MANY_FOREIGN * self.cells.len() as f32
    }

    /// Whether hardly a cell is bare and many are foreign, as when a lattice has caught on text.
    pub fn is_text(&self) -> bool {
        let bare = self.cells.iter().filter(|cell| cell.blank > 0.5).count();
        bare < self.cells.nrows() - 1
            && self.foreign() as f32 >= MANY_FOREIGN * self.cells.len() as f32
    }

    /// The share of what may be typeset that is sure to be one digit.
    pub fn legibility(&self) -> f32 {
        let cells = self.cells.iter().zip(self.evidence.iter());
        let sure: f32 = cells.map(|(cell, scores)| cell.typeset * scores.legibility()).sum();
        sure / self.cells.iter().map(|cell| cell.typeset).sum::<f32>().max(1.0)
    }

    /// How the digits still appear to be turned.
    fn turn(&self) -> Turn {
        likeliest_turn(self.cells.iter(), &self.flat)
    }

    fn foreign(&self) -> usize {
        self.evidence.iter().filter(|scores| scores.foreign > 0.5).count()
    }

    fn digits(&self) -> usize {
        self.evidence.iter().filter_map(Scores::seen).count()
    }
}

pub(super) fn evidence_in(symbols: Symbols, cells: &Array2<Classified>) -> Evidence {
    Evidence::new(cells.map(alphabet::reader(symbols)), symbols)
}

/// By the vote of the digits.
fn likeliest_turn<'a>(cells: impl Iterator<Item = &'a Classified> + Clone, of: &FlatGrid) -> Turn {
    let support = |turn: usize| {
        let vote = |cell: &Classified| cell.roles.has_digit() * (cell.turn[turn] + TURN_FLOOR).ln();
        let ends_mirrored = (turn >= Turn::MIRROR.0) != of.lattice().is_mirrored();
        let handicap = f32::from(turn > 0) * HANDICAPS.0 + f32::from(ends_mirrored) * HANDICAPS.1;
        (Turn(turn), cells.clone().map(vote).sum::<f32>() - handicap)
    };
    let best = (0..Turn::COUNT).map(support).max_by(|a, b| a.1.total_cmp(&b.1));
    best.map_or(Turn::NONE, |(turn, _)| turn)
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

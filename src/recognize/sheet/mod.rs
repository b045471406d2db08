//! One grid's cells, looked at as closely as they need.

mod scrutiny;

use std::array::from_fn;

use super::skim::{self, likeliest_turn};
use super::{Crop, Glance, ModelError, Recognizer, crop, ink, shadow};
use crate::evidence::{Evidence, Ink, Scores};
use crate::locate::{Lattice, Point, Pyramid, Turn};
use crate::puzzle::Digit;

/// A glance that is less certain than this is always followed by a closer look.
const CLEAR: f32 = 0.9;
/// The weight of the closer look. The glance keeps a say, so that disagreement shows as doubt.
const STUDY_SHARE: f32 = 0.85;
/// A lattice with fewer digits than this is an empty table or a pattern.
const MIN_DIGITS: usize = 8;
const MANY_FOREIGN: usize = 20;

pub struct Sheet {
    /// Numbered so that the digits are upright.
    pub lattice: Lattice,
    pub evidence: Evidence,
    crops: Vec<Crop>,
    /// Bare cells whose scores are so far those of the busiest among them.
    unglanced: Vec<usize>,
    /// Cells that have had their closer look, or that cannot be seen at all.
    is_settled: [bool; 81],
    /// How the digits still appear to be turned.
    turn: Turn,
}

impl Sheet {
    /// Glances at every cell, having found which way is up.
    pub fn read(
        recognizer: &dyn Recognizer,
        pyramid: &Pyramid,
        lattice: &Lattice,
    ) -> Result<Self, ModelError> {
        let square = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        let level = lattice.aligned_with(
            &square.map(|(x, y)| lattice.centre() + Point::new(x, y) * (4.5 * lattice.pitch())),
        );
        let crops = cut_all(pyramid, &level);
        let scouted = skim::scout(recognizer, &crops)?;
        let sheet = match likeliest_turn(&scouted, level.is_mirrored()) {
            Turn::NONE => Self::of_crops(recognizer, pyramid, level, crops, scouted)?,
            turn => Self::read_as_numbered(recognizer, pyramid, level.undo(turn))?,
        };
        if sheet.turn == Turn::NONE || sheet.digits() < MIN_DIGITS {
            return Ok(sheet);
        }
        Self::read_as_numbered(recognizer, pyramid, sheet.lattice.undo(sheet.turn))
    }

    /// Glances at every cell of a lattice that is known to be upright.
    pub fn read_as_numbered(
        recognizer: &dyn Recognizer,
        pyramid: &Pyramid,
        lattice: Lattice,
    ) -> Result<Self, ModelError> {
        let crops = cut_all(pyramid, &lattice);
        Self::of_crops(recognizer, pyramid, lattice, crops, Vec::new())
    }

    fn of_crops(
        recognizer: &dyn Recognizer,
        pyramid: &Pyramid,
        lattice: Lattice,
        crops: Vec<Crop>,
        scouted: Vec<Glance>,
    ) -> Result<Self, ModelError> {
        let (glances, mut unglanced) = skim::skim(recognizer, &crops, scouted)?;
        let plane = pyramid.plane_for(lattice.pitch());
        // Part of a digit looks like another digit, so a cell must show all of its middle.
        let is_cut_off: [bool; 81] = from_fn(|cell| {
            let quad = lattice.cell(cell / 9, cell % 9);
            (0..4).any(|corner| !plane.contains(quad[corner].towards(quad[(corner + 2) % 4], 0.33)))
        });
        unglanced.retain(|&cell| !is_cut_off[cell]);
        let scores: [Scores; 81] =
            from_fn(|cell| if is_cut_off[cell] { Scores::UNKNOWN } else { glances[cell].scores });
        let ink = from_fn(|cell| {
            if scores[cell].empty < CLEAR { ink::measure(&crops[cell]) } else { Ink::default() }
        });
        let turn = likeliest_turn(&glances, lattice.is_mirrored());
        Ok(Self {
            lattice,
            evidence: Evidence { scores, ink },
            crops,
            unglanced,
            is_settled: is_cut_off,
            turn,
        })
    }

    /// Whether the cells hold upright digits, and little that a sudoku would not.
    pub fn looks_like_sudoku(&self) -> bool {
        let scores = &self.evidence.scores;
        let legible: Vec<Digit> = scores
            .iter()
            .filter(|scores| scores.legibility() > 0.7)
            .filter_map(Scores::seen)
            .collect();
        // Stripes and stray lines read as one digit over and over.
        let commonest =
            Digit::all().map(|digit| legible.iter().filter(|&&seen| seen == digit).count()).max();
        self.turn == Turn::NONE
            && legible.len() >= MIN_DIGITS
            && 2 * legible.len() > self.digits()
            && 4 * self.foreign() < legible.len()
            && commonest <= Some(2 * legible.len() / 5)
    }

    /// Whether so many cells hold letters or pictures that a poor fit cannot be to blame.
    pub fn is_another_puzzle(&self) -> bool {
        self.foreign() >= MANY_FOREIGN
    }

    fn foreign(&self) -> usize {
        self.evidence.scores.iter().filter(|scores| scores.foreign > 0.5).count()
    }

    fn digits(&self) -> usize {
        self.evidence.scores.iter().filter_map(Scores::seen).count()
    }

    /// Looks closer at the cells that the glance left in doubt.
    pub fn study_doubtful(&mut self, recognizer: &dyn Recognizer) -> Result<(), ModelError> {
        self.study(recognizer, |scores| {
            scores.empty.max(scores.legibility()) < CLEAR || scores.handwritten > 0.3
        })
    }

    fn study(
        &mut self,
        recognizer: &dyn Recognizer,
        is_wanted: impl Fn(&Scores) -> bool,
    ) -> Result<(), ModelError> {
        let scores = &mut self.evidence.scores;
        let cells: Vec<usize> =
            (0..81).filter(|&cell| !self.is_settled[cell] && is_wanted(&scores[cell])).collect();
        let crops: Vec<&Crop> = cells.iter().map(|&cell| &self.crops[cell]).collect();
        for (&cell, studied) in cells.iter().zip(recognizer.study(&crops)?) {
            scores[cell] = scores[cell].mixed(&studied, STUDY_SHARE);
            self.evidence.ink[cell] = ink::measure(&self.crops[cell]);
            self.is_settled[cell] = true;
        }
        Ok(())
    }

    pub fn crops(&self) -> &[Crop] {
        &self.crops
    }
}

fn cut_all(pyramid: &Pyramid, lattice: &Lattice) -> Vec<Crop> {
    let mut crops: Vec<Crop> = (0..81).map(|cell| crop::cut(pyramid, lattice, cell)).collect();
    shadow::lift(&mut crops);
    crops
}

//! Which seeds to try, and when to stop.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

use image::GrayImage;

use super::fit::{self, Found};
use super::geometry::side_of;
use super::index::Index;
use super::mesh::Mesh;
use super::passes::{Pass, passes};
use super::probe::{Filter, Lines, Polarity, Probe};
use super::seeds::Outlines;
use super::size::{CLASSIC, Sought};
use super::threshold::Threshold;
use super::tried::{Tried, is_cell_of, is_spent};
use super::{Lattice, Pyramid, division};

/// A seed is taken for as many cells as show in it, or else for one; then for a box; then a grid.
const SPANS: [i32; 3] = [1, CLASSIC.isqrt(), CLASSIC];
/// Once a grid's cells span this many pixels of a level, any answer key beside it shows too.
const AMPLE_PITCH: f32 = 17.0;
/// At this many, another grid of its own size does.
const PEER_PITCH: f32 = 11.0;
/// Cells smaller than this, in pixels of the full picture, hold no readable digit.
const MIN_PITCH: f32 = 9.0;
/// Crossings that a pass may probe without finding a sudoku: this many, and one more for so many
/// of its pixels. It bounds the time that text and graph paper take.
const BASE_BUDGET: usize = 800;
const PIXELS_PER_PROBE: usize = 400;
/// The same for the other kinds of line, which leave few seeds besides a grid's.
const SMALL_BUDGET: usize = 300;
/// Trying a seed costs about as much as probing this many crossings.
const SEED_COST: usize = 8;

/// Yields lattices one at a time. Tell it which were sudokus, and it stops sooner.
pub struct Search<'a> {
    pyramid: &'a Pyramid<'a>,
    passes: std::vec::IntoIter<Pass>,
    current: Option<Progress>,
    confirmed: Vec<Lattice>,
    /// The polarity in which each of those was found.
    polarities: Vec<Polarity>,
    ruled_out: Vec<Lattice>,
    ample_pitch: f32,
    tried: Vec<Tried>,
    /// Several passes share a thresholded picture.
    outlines: BTreeMap<Threshold, Rc<Outlines>>,
}

/// How far a pass has come.
struct Progress {
    pass: Pass,
    outlines: Rc<Outlines>,
    /// Counts through every seed at each of the spans.
    attempts: usize,
    /// By seed, the columns and rows that show in it, once they have been counted.
    divisions: BTreeMap<usize, Option<Index>>,
    /// Crossings probed since the last sudoku was found.
    work: usize,
    /// Poor fits with the edges that each has missed. They come when the seeds run out.
    deferred: Vec<(usize, Lattice)>,
}

impl<'a> Search<'a> {
    pub fn new(pyramid: &'a Pyramid<'a>) -> Self {
        let (width, height) = pyramid.level(0).dimensions();
        let has_room = width.min(height) as f32 >= (CLASSIC - 1) as f32 * MIN_PITCH;
        Self {
            pyramid,
            passes: if has_room { passes(pyramid) } else { Vec::new() }.into_iter(),
            current: None,
            confirmed: Vec::new(),
            polarities: Vec::new(),
            ruled_out: Vec::new(),
            ample_pitch: AMPLE_PITCH,
            tried: Vec::new(),
            outlines: BTreeMap::new(),
        }
    }

    /// Spares the finer levels, on which only grids smaller than the confirmed ones would show.
    pub fn for_peers(self) -> Self {
        Self { ample_pitch: PEER_PITCH, ..self }
    }

    /// Records that the lattice last yielded is a sudoku.
    pub fn confirm(&mut self, lattice: &Lattice) {
        let mut polarity = Polarity::Dark;
        if let Some(current) = &mut self.current {
            (polarity, current.work) = (current.pass.lines.0, 0);
        }
        // A mesh that ran on into this grid may give its neighbour now.
        self.tried.retain(|tried| !tried.reaches_into(lattice));
        self.confirmed.push(lattice.clone());
        self.polarities.push(polarity);
    }

    /// Records that these cells are plainly no sudoku's. A worse fit of them might pass for one.
    pub fn rule_out(&mut self, lattice: Lattice) {
        self.ruled_out.push(lattice);
    }

    /// The thresholded picture in which the last seed was found.
    pub fn ink(&self) -> Option<&GrayImage> {
        self.current.as_ref().map(|current| &current.outlines.ink)
    }

    /// Once there is a sudoku, only a finer level can add to it, and only one that is small there.
    fn is_worthwhile(&self, pass: Pass) -> bool {
        let Some(searched) = self.current.as_ref().map(|current| current.pass.level) else {
            return true;
        };
        // A classic grid beside one of fewer cells may be just as wide.
        let pitch =
            |lattice: &Lattice| lattice.pitch().min(side_of(&lattice.corners()) / CLASSIC as f32);
        let needs_finer = |(lattice, &polarity): (&Lattice, &Polarity)| {
            pass.lines == Lines(polarity, Filter::Plain)
                && pass.level < searched
                && pitch(lattice) < self.ample_pitch * (1 << searched) as f32
        };
        self.confirmed.is_empty() && !pass.is_for_keys
            || self.confirmed.iter().zip(&self.polarities).any(needs_finer)
    }

    fn start_next_pass(&mut self) -> Option<()> {
        let mut pass = self.passes.next()?;
        while !self.is_worthwhile(pass) {
            pass = self.passes.next()?;
        }
        let threshold = pass.threshold();
        let outlines = self
            .outlines
            .entry(threshold)
            .or_insert_with(|| Rc::new(Outlines::trace(self.pyramid, threshold, &self.confirmed)));
        let outlines = Rc::clone(outlines);
        let (divisions, deferred) = Default::default();
        self.current = Some(Progress { pass, outlines, attempts: 0, divisions, work: 0, deferred });
        Some(())
    }

    fn continue_pass(&mut self) -> Option<Lattice> {
        let Progress { pass, outlines, attempts, divisions, work, deferred } =
            self.current.as_mut()?;
        let budget = match pass.lines {
            Lines(Polarity::Dark | Polarity::Light, Filter::Plain) => {
                BASE_BUDGET + outlines.ink.len() / PIXELS_PER_PROBE
            }
            _ => SMALL_BUDGET,
        };
        let (seeds, spans) = match pass.lines {
            Lines(_, Filter::Wide) => (&outlines.tiles, &SPANS[..1]),
            _ => (&outlines.seeds, &SPANS[..]),
        };
        while *work < budget && *attempts < spans.len() * seeds.len() {
            let (place, span) = (*attempts % seeds.len(), spans[*attempts / seeds.len()]);
            let seed = &seeds[place];
            *attempts += 1;
            let holds_seed = |lattice: &Lattice| seed.centre().is_inside(&lattice.corners());
            let is_its_cell = |lattice| is_cell_of(lattice, seed);
            if self.confirmed.iter().any(holds_seed) || self.ruled_out.iter().any(is_its_cell) {
                continue;
            }
            let count = || division::span(self.pyramid, pass.lines, seed.corners);
            let division = *divisions.entry(place).or_insert_with(count);
            let span = division.filter(|_| span == 1).unwrap_or((span, span));
            let pitch = seed.side / ((span.0 * span.1) as f32).sqrt();
            let is_grid = span.0 == span.1 && Sought::Any.sizes().any(|size| size == span.0);
            if pitch < MIN_PITCH
                || !(seed.is_hole || is_grid)
                || is_spent(&self.tried, seed, pitch, pass.lines)
                // Four cells are not three.
                || span.0 % 3 == 0 && division.is_some_and(|(cells, _)| cells % 3 != 0)
            {
                continue;
            }
            *work += SEED_COST;
            let probe = Probe::new(self.pyramid, pitch, pass.lines);
            let Some(mut mesh) = Mesh::from_seed(probe, Sought::Any, &seed.corners, span) else {
                continue;
            };
            let found = fit::lattice(&mut mesh, &self.confirmed);
            *work += mesh.probed;
            self.tried.push(Tried::new(&mesh, pass.lines));
            let Some(Found { lattice, missed_edges }) = found else { continue };
            match (division::is_subdivided(self.pyramid, pass.lines, &lattice), missed_edges) {
                (false, None) => return Some(lattice),
                (false, Some(missed)) => deferred.push((missed, lattice)),
                // A classic grid may have been drawn by hand on squared paper.
                (true, _) if lattice.size() == CLASSIC as usize => {
                    deferred.push((usize::MAX, lattice));
                }
                (true, _) => {}
            }
        }
        deferred.sort_by_key(|(missed, lattice)| (lattice.size(), Reverse(*missed)));
        deferred.pop().map(|(_, lattice)| lattice)
    }

    fn is_new(&self, lattice: &Lattice) -> bool {
        !lattice.overlaps_any(&self.confirmed)
            && !self.ruled_out.iter().any(|old| old.coincides(lattice))
    }
}

impl Iterator for Search<'_> {
    type Item = Lattice;

    fn next(&mut self) -> Option<Lattice> {
        loop {
            match self.continue_pass() {
                Some(lattice) if self.is_new(&lattice) => return Some(lattice),
                Some(_) => {}
                None => self.start_next_pass()?,
            }
        }
    }
}

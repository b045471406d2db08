//! Which seeds to try, and when to stop.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

use image::GrayImage;

use super::fit::{self, Found};
use super::geometry::side_of;
use super::mesh::Mesh;
use super::passes::{Pass, passes};
use super::probe::{Filter, Lines, Polarity, Probe};
use super::seeds::{Outlines, Seed};
use super::threshold::Threshold;
use super::{Lattice, Point, Pyramid};

/// Cells along a side of the grids that are sought.
const SIZE: i32 = 9;
/// A seed is taken for a cell, then for a box, then for a grid.
const SPANS: [i32; 3] = [1, SIZE.isqrt(), SIZE];
/// Once a grid's cells span this many pixels of a level, any answer key beside it shows too.
const AMPLE_PITCH: f32 = 17.0;
/// At this many, another grid of its own size does.
const PEER_PITCH: f32 = 11.0;
/// Cells smaller than this, in pixels of the full picture, hold no readable digit.
const MIN_PITCH: f32 = 9.0;
/// A seed within this ratio of a mesh's cells may be one of them: an outline lies inside its lines.
const SAME_PITCH: std::ops::Range<f32> = 0.72..1.2;
/// A place where meshes have failed this often at one cell size is left alone.
const TRIES_PER_PLACE: usize = 3;
/// Crossings that a pass may probe without finding a sudoku: this many, and one more for so many
/// of its pixels. It bounds the time that text and graph paper take.
const BASE_BUDGET: usize = 800;
const PIXELS_PER_PROBE: usize = 400;
/// The same for the other filters, which leave few seeds besides a grid's.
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
    /// Crossings probed since the last sudoku was found.
    work: usize,
    /// Poor fits with the edges that each has missed. They come when the seeds run out.
    deferred: Vec<(usize, Lattice)>,
}

/// A mesh that has been grown.
struct Tried {
    outline: [Point; 4],
    pitch: f32,
    lines: Lines,
    is_regular: bool,
}

impl Tried {
    fn new(mesh: &Mesh, lines: Lines) -> Self {
        let (low, high) = mesh.bounds();
        let outline = [low, (high.0, low.1), high, (low.0, high.1)].map(|index| mesh.at(index));
        let cells = ((high.0 - low.0) * (high.1 - low.1)) as f32;
        let pitch = side_of(&outline) / cells.sqrt();
        Self { outline, pitch, lines, is_regular: mesh.is_regular() }
    }

    /// How many tries this counts as, for a seed that is taken to span so many cells.
    fn tries(&self, seed: &Seed, span: i32, lines: Lines) -> usize {
        let has_pitch = |span: i32| SAME_PITCH.contains(&(seed.side / span as f32 / self.pitch));
        if self.lines != lines || !seed.centre().is_inside(&self.outline) {
            0
        } else if self.is_regular && (has_pitch(1) || has_pitch(span)) {
            // Its cells are known: they are no boxes, and eight of them are not nine.
            TRIES_PER_PLACE
        } else {
            usize::from(has_pitch(span))
        }
    }
}

impl<'a> Search<'a> {
    pub fn new(pyramid: &'a Pyramid<'a>) -> Self {
        let (width, height) = pyramid.level(0).dimensions();
        let has_room = width.min(height) as f32 >= (SIZE - 1) as f32 * MIN_PITCH;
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
        self.tried.retain(|tried| !lattice.middles().any(|cell| cell.is_inside(&tried.outline)));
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
        let needs_finer = |(lattice, &polarity): (&Lattice, &Polarity)| {
            pass.lines == Lines(polarity, Filter::Plain)
                && pass.level < searched
                && lattice.pitch() < self.ample_pitch * (1 << searched) as f32
        };
        self.confirmed.is_empty() || self.confirmed.iter().zip(&self.polarities).any(needs_finer)
    }

    fn start_next_pass(&mut self) -> Option<()> {
        let mut pass = self.passes.next()?;
        while !self.is_worthwhile(pass) {
            pass = self.passes.next()?;
        }
        let threshold = pass.threshold();
        let outlines = self.outlines.entry(threshold).or_insert_with(|| {
            Rc::new(Outlines::trace(self.pyramid, threshold, SIZE, &self.confirmed))
        });
        let outlines = Rc::clone(outlines);
        self.current =
            Some(Progress { pass, outlines, attempts: 0, work: 0, deferred: Vec::new() });
        Some(())
    }

    fn continue_pass(&mut self) -> Option<Lattice> {
        let Progress { pass, outlines, attempts, work, deferred } = self.current.as_mut()?;
        let budget = match pass.lines {
            Lines(_, Filter::Plain) => BASE_BUDGET + outlines.ink.len() / PIXELS_PER_PROBE,
            _ => SMALL_BUDGET,
        };
        let (seeds, spans) = match pass.lines {
            Lines(_, Filter::Wide) => (&outlines.tiles, &SPANS[..1]),
            _ => (&outlines.seeds, &SPANS[..]),
        };
        while *work < budget && *attempts < spans.len() * seeds.len() {
            let (seed, span) = (&seeds[*attempts % seeds.len()], spans[*attempts / seeds.len()]);
            *attempts += 1;
            let pitch = seed.side / span as f32;
            let tries = self.tried.iter().map(|tried| tried.tries(seed, span, pass.lines));
            if pitch < MIN_PITCH
                || !seed.is_hole && span != SIZE
                || self.confirmed.iter().any(|lattice| seed.centre().is_inside(&lattice.corners()))
                || tries.sum::<usize>() >= TRIES_PER_PLACE
            {
                continue;
            }
            *work += SEED_COST;
            let probe = Probe::new(self.pyramid, pitch, pass.lines);
            let Some(mut mesh) = Mesh::from_seed(probe, SIZE, &seed.corners, span) else {
                continue;
            };
            let found = fit::lattice(&mut mesh, &self.confirmed);
            *work += mesh.probed;
            self.tried.push(Tried::new(&mesh, pass.lines));
            match found {
                Some(Found { lattice, missed_edges: None }) => return Some(lattice),
                Some(Found { lattice, missed_edges: Some(missed) }) => {
                    deferred.push((missed, lattice));
                }
                None => {}
            }
        }
        deferred.sort_by_key(|&(missed, _)| Reverse(missed));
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

//! Which levels and seeds to try, and when to stop.

use std::cmp::Reverse;

use image::GrayImage;

use super::fit::{self, Found};
use super::geometry::side_of;
use super::mesh::Mesh;
use super::probe::{Polarity, Probe};
use super::seeds::{self, Seed};
use super::{Lattice, Point, Pyramid, threshold};

/// The search starts on the smallest level whose longer side is at least this.
const FIRST_LEVEL_SIDE: u32 = 256;
/// Above this many pixels the full picture is not searched: half size shows cells of 14 pixels.
const MAX_FULL_SIZE_PIXELS: u64 = 200_000;
/// Once a grid's cells span this many pixels of a level, any answer key beside it shows too.
const AMPLE_PITCH: f32 = 17.0;
/// At this many, another grid of its own size does.
const PEER_PITCH: f32 = 11.0;
/// Cells smaller than this, in pixels of the full picture, hold no readable digit.
const MIN_PITCH: f32 = 9.0;
const DARK_PAPER: u8 = 90;
/// A place where meshes have failed this often at one cell size is left alone.
const TRIES_PER_PLACE: usize = 3;
/// Crossings that one pass may probe: this many, and one more for so many of its pixels. It
/// bounds the time that graph paper takes.
const BASE_BUDGET: usize = 1500;
const PIXELS_PER_PROBE: usize = 400;
/// Planting a seed costs about as much as probing this many crossings.
const PLANTING_COST: usize = 8;

/// Yields lattices one at a time. Tell it which were sudokus, and it stops sooner.
pub struct Search<'a> {
    pyramid: &'a Pyramid<'a>,
    /// Still to run, the next one last.
    passes: Vec<(usize, Polarity)>,
    pass: Option<Pass>,
    confirmed: Vec<(Lattice, Polarity)>,
    ruled_out: Vec<Lattice>,
    ample_pitch: f32,
    /// The outline and the cell size of each mesh that has been grown.
    tried: Vec<([Point; 4], f32, Polarity)>,
}

struct Pass {
    level: usize,
    polarity: Polarity,
    ink: GrayImage,
    seeds: Vec<Seed>,
    /// Counts through every seed as a cell, then every seed as a box, then as a grid.
    attempt: usize,
    budget: usize,
    /// Poor fits, each with its shortfall. They are tried, best first, when the seeds run out.
    reserve: Vec<(usize, Lattice)>,
}

impl<'a> Search<'a> {
    pub fn new(pyramid: &'a Pyramid<'a>) -> Self {
        let size = |level: usize| pyramid.level(level).dimensions();
        let is_large = |level: &usize| size(*level).0.max(size(*level).1) >= FIRST_LEVEL_SIDE;
        let first = (0..pyramid.levels()).rfind(is_large).unwrap_or(0);
        let pixels = u64::from(size(0).0) * u64::from(size(0).1);
        let finest = usize::from(pixels > MAX_FULL_SIZE_PIXELS).min(first);
        let both = |level| [(level, Polarity::Dark), (level, Polarity::Light)];
        let mut passes: Vec<_> = (finest..=first).rev().flat_map(both).collect();
        // Light lines need dark paper, so without any the costly levels are spared a second pass.
        let dark = pyramid.level(first).iter().filter(|&&level| level < DARK_PAPER).count();
        let has_dark_paper = dark >= pyramid.level(first).len() / 100;
        passes.retain(|&(level, polarity)| {
            has_dark_paper || level == first || polarity == Polarity::Dark
        });
        // A coarser level closes the gaps in dotted, noisy and badly blurred lines.
        passes.extend((first + 1 < pyramid.levels()).then_some((first + 1, Polarity::Dark)));
        passes.push((first, Polarity::Mixed));
        passes.reverse();
        passes.retain(|_| size(0).0.min(size(0).1) as f32 >= 8.0 * MIN_PITCH);
        Self {
            pyramid,
            passes,
            pass: None,
            confirmed: Vec::new(),
            ruled_out: Vec::new(),
            ample_pitch: AMPLE_PITCH,
            tried: Vec::new(),
        }
    }

    /// Spares the finer levels, on which only grids smaller than the confirmed ones would show.
    pub fn for_peers(self) -> Self {
        Self { ample_pitch: PEER_PITCH, ..self }
    }

    /// Records that the lattice last yielded is a sudoku.
    pub fn confirm(&mut self, lattice: &Lattice) {
        let polarity = self.pass.as_ref().map_or(Polarity::Dark, |pass| pass.polarity);
        self.confirmed.push((lattice.clone(), polarity));
    }

    /// Records that these cells are plainly no sudoku's. A worse fit of them might pass for one.
    pub fn rule_out(&mut self, lattice: Lattice) {
        self.ruled_out.push(lattice);
    }

    /// The thresholded picture in which the last seed was found.
    pub fn ink(&self) -> Option<&GrayImage> {
        self.pass.as_ref().map(|pass| &pass.ink)
    }

    fn start_next_pass(&mut self) -> Option<()> {
        let searched = self.pass.as_ref().map_or(0, |pass| pass.level);
        let is_worthwhile = |&(level, polarity): &(usize, Polarity)| {
            let needs_closer_look = |(lattice, seen_as): &(Lattice, Polarity)| {
                *seen_as == polarity
                    && level < searched
                    && lattice.pitch() < self.ample_pitch * (1 << searched) as f32
            };
            self.pass.is_none()
                || self.confirmed.is_empty()
                || self.confirmed.iter().any(needs_closer_look)
        };
        let (level, polarity) = std::iter::from_fn(|| self.passes.pop()).find(is_worthwhile)?;
        let ink = threshold::ink(self.pyramid.level(level), polarity);
        let seeds = if threshold::is_noise(&ink) {
            Vec::new()
        } else {
            seeds::find(&ink, (1 << level) as f32)
        };
        let budget = BASE_BUDGET + ink.len() / PIXELS_PER_PROBE;
        self.pass =
            Some(Pass { level, polarity, ink, seeds, attempt: 0, budget, reserve: Vec::new() });
        Some(())
    }

    fn continue_pass(&mut self) -> Option<Lattice> {
        let pass = self.pass.as_mut()?;
        while pass.budget > 0 && pass.attempt < 3 * pass.seeds.len() {
            let (seed, span) = (
                &pass.seeds[pass.attempt % pass.seeds.len()],
                [1, 3, 9][pass.attempt / pass.seeds.len()],
            );
            pass.attempt += 1;
            let pitch = side_of(&seed.corners) / span as f32;
            let covers_seed = |(outline, tried_pitch, polarity): &&([Point; 4], f32, Polarity)| {
                *polarity == pass.polarity
                    && (0.72..1.2).contains(&(pitch / tried_pitch))
                    && seed.centre().is_inside(outline)
            };
            if pitch < MIN_PITCH
                || !seed.is_hole && span != 9
                || self
                    .confirmed
                    .iter()
                    .any(|(lattice, _)| seed.centre().is_inside(&lattice.corners()))
                || self.tried.iter().filter(covers_seed).count() >= TRIES_PER_PLACE
            {
                continue;
            }
            pass.budget = pass.budget.saturating_sub(PLANTING_COST);
            let probe = Probe { plane: self.pyramid.plane_for(pitch), polarity: pass.polarity };
            let Some(mut mesh) = Mesh::plant(probe, &seed.corners, span) else { continue };
            let found = fit::lattice(&mut mesh);
            pass.budget = pass.budget.saturating_sub(mesh.probed);
            let (low, high) = mesh.bounds();
            let outline = [low, (high.0, low.1), high, (low.0, high.1)].map(|index| mesh.at(index));
            let cells = ((high.0 - low.0) * (high.1 - low.1)) as f32;
            self.tried.push((outline, side_of(&outline) / cells.sqrt(), pass.polarity));
            match found {
                Some(Found { lattice, shortfall: None }) => return Some(lattice),
                Some(Found { lattice, shortfall: Some(missed) }) => {
                    pass.reserve.push((missed, lattice))
                }
                None => {}
            }
        }
        pass.reserve.sort_by_key(|&(missed, _)| Reverse(missed));
        pass.reserve.pop().map(|(_, lattice)| lattice)
    }

    fn is_new(&self, lattice: &Lattice) -> bool {
        !self.confirmed.iter().any(|(old, _)| old.overlaps(lattice))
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

/// Finds a grid again near where it was, numbered as before, with no search for seeds.
pub fn follow(pyramid: &Pyramid, previous: &Lattice) -> Option<Lattice> {
    let plane = pyramid.plane_for(previous.pitch());
    let unmirrored =
        if previous.is_mirrored() { previous.undo(super::Turn::MIRROR) } else { previous.clone() };
    // The grid may have moved by any part of a cell, and a seed settles from a quarter away.
    let shifts: [(f32, f32); 4] = [(0.0, 0.0), (0.5, 0.0), (0.0, 0.5), (0.5, 0.5)];
    let found =
        [Polarity::Dark, Polarity::Light, Polarity::Mixed].into_iter().find_map(|polarity| {
            shifts.into_iter().find_map(|(x, y)| {
                let corner =
                    |(right, down): (f32, f32)| unmirrored.at(Point::new(x + right, y + down));
                let corners = [(3.0, 3.0), (6.0, 3.0), (6.0, 6.0), (3.0, 6.0)].map(corner);
                fit::lattice(&mut Mesh::plant(Probe { plane, polarity }, &corners, 3)?)
            })
        });
    Some(found?.lattice.aligned_with(&previous.corners()))
}

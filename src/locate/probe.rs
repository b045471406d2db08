//! Looks for grid lines in grey values, near where they are expected.

use super::plane::{Plane, Run};
use super::{Point, Pyramid};

/// Samples across a line are this many to a cell.
pub const STEPS_PER_CELL: f32 = 32.0;
/// A line is compared with the paper this many steps to each side: thin lines, then thick.
const FLANKS: [usize; 2] = [2, 4];
/// How many steps from the expected place a line is looked for. Much more would reach digits.
const REACH: usize = 9;
/// Where a crossing's arms are sampled, in cells. Near its corners a cell holds no digit.
const ARMS: [[f32; 2]; 4] = [[-0.37, -0.48], [-0.13, -0.24], [0.13, 0.24], [0.37, 0.48]];
/// Added to the brightness that contrast is divided by, so that noise in the dark is no line.
const DARK_FLOOR: f32 = 25.0;
/// To average noise out, a level is sampled on which cells are this many times smaller than usual.
const DENOISING_REDUCTION: f32 = 1.7;

/// How lines differ from the cells beside them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Polarity {
    Dark,
    Light,
    /// Either way, or just a change of shade, as in apps that colour their cells.
    Mixed,
}

/// How lines are told from the paper.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Filter {
    Plain,
    /// Only what stands out from the picture's noise counts, which loses faint lines.
    Denoised,
    /// Twice as wide, as the gaps between an app's tiles are.
    Wide,
}

/// What lines are looked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Lines(pub Polarity, pub Filter);

/// A line that was found.
struct Peak {
    /// From the expected place, in cells.
    offset: f32,
    contrast: f32,
}

/// Measures contrast as a share of the brightness, so that shadow does not alter it.
#[derive(Clone, Copy)]
pub struct Probe<'a> {
    pub plane: Plane<'a>,
    polarity: Polarity,
    /// Grey values that are taken off every difference.
    noise: f32,
    /// Of lines and of the search for them, against the usual.
    width: f32,
}

impl<'a> Probe<'a> {
    /// For cells of about this size.
    pub fn new(pyramid: &'a Pyramid, pitch: f32, Lines(polarity, filter): Lines) -> Self {
        let plain = Self { plane: pyramid.plane_for(pitch), polarity, noise: 0.0, width: 1.0 };
        match filter {
            Filter::Plain => plain,
            Filter::Wide => Self { width: 2.0, ..plain },
            Filter::Denoised => {
                let pitch = DENOISING_REDUCTION * pitch;
                let noise = pyramid.noise(pyramid.level_for(pitch));
                Self { plane: pyramid.plane_for(pitch), noise, ..plain }
            }
        }
    }

    /// Whether it looks for lines that only apps draw.
    pub fn is_for_screens(&self) -> bool {
        self.polarity == Polarity::Mixed || self.width > 1.0
    }

    /// Moves a crossing onto whichever of its lines reach `floor`, and says whether both do.
    /// `slack` is how far off it may well be, in cells.
    pub fn crossing(
        &self,
        expected: Point,
        [right, down]: [Point; 2],
        slack: f32,
        floor: f32,
    ) -> (Point, bool) {
        let (mut at, mut shows) = (expected, true);
        for (along, across) in [(right, down * self.width), (down, right * self.width)] {
            match self.line(at, along, across, slack) {
                Some(peak) if peak.contrast >= floor => at = at + across * peak.offset,
                _ => shows = false,
            }
        }
        (at, shows)
    }

    /// The line that runs `along` through a crossing.
    fn line(&self, at: Point, along: Point, across: Point, slack: f32) -> Option<Peak> {
        let contrast: [f32; 2 * REACH + 1] = self.contrasts(at, along, across);
        let offset_of = |index: usize| (index as f32 - REACH as f32) / STEPS_PER_CELL;
        let merit = |index: usize| contrast[index] / (1.0 + (offset_of(index) / slack).powi(2));
        let is_peak = |&index: &usize| {
            contrast[index] > 0.0
                && contrast[index] >= larger(contrast[index - 1], contrast[index + 1])
        };
        let best = (1..2 * REACH).filter(is_peak).max_by(|&a, &b| merit(a).total_cmp(&merit(b)))?;
        let [before, peak, after] = [contrast[best - 1], contrast[best], contrast[best + 1]];
        let fraction = 0.5 * (after - before) / (2.0 * peak - before - after).max(1e-6);
        Some(Peak { offset: offset_of(best) + fraction / STEPS_PER_CELL, contrast: peak })
    }

    /// The contrast of a line that runs `along`, at each of `N` steps across a crossing.
    pub fn contrasts<const N: usize>(&self, at: Point, along: Point, across: Point) -> [f32; N] {
        // Summing square roots lets a faint line that runs all the way through beat a bold pen
        // stroke that does not.
        let mut support = [0.0_f32; N];
        for half_arm in ARMS {
            let stations = half_arm.map(|distance| at + along * distance);
            let Some(profile) = self.profile::<N>(&stations, across) else { continue };
            let (thin, thick) =
                (self.ridges::<N>(&profile, FLANKS[0]), self.ridges::<N>(&profile, FLANKS[1]));
            for ((sum, thin), thick) in support.iter_mut().zip(thin).zip(thick) {
                *sum += (thin + thick).sqrt();
            }
        }
        // On the border only one arm is there, so scale by three half-arms and not four.
        support.map(|sum| (sum / 3.0).powi(2) / 1.5)
    }

    /// The contrast of a cell's edge, which three quarters of it must reach. `None` if it lies
    /// mostly outside the picture.
    pub fn edge(&self, from: Point, to: Point, across: Point) -> Option<f32> {
        let (mut lowest, mut next, mut seen) = (f32::MAX, f32::MAX, 0);
        for middle in [0.2, 0.4, 0.6, 0.8] {
            let stations = [-0.065, 0.0, 0.065].map(|shift| from.towards(to, middle + shift));
            let Some(profile) = self.profile::<3>(&stations, across * self.width) else { continue };
            let ridges = [self.ridges::<3>(&profile, FLANKS[0]), self.ridges(&profile, FLANKS[1])];
            let contrast =
                ridges.as_flattened().iter().fold(0.0, |best, &ridge| larger(best, ridge));
            (lowest, next, seen) = (lowest.min(contrast), next.min(lowest.max(contrast)), seen + 1);
            if next == 0.0 {
                break;
            }
        }
        (seen >= 2).then_some(if seen == 2 { lowest } else { next })
    }

    /// Mean brightness over several stations along a line, at `N` places across it and on their
    /// flanks.
    fn profile<const N: usize>(&self, stations: &[Point], across: Point) -> Option<Run> {
        if !self.plane.contains(stations[stations.len() / 2]) {
            return None;
        }
        let (step, length) = (across * STEPS_PER_CELL.recip(), N + 2 * FLANKS[1]);
        let starts = stations.iter().map(|&station| station - step * (length / 2) as f32);
        Some(self.plane.mean_run(starts, step, length))
    }

    /// How far each of the middle `N` samples stands out from both its flanks, or else 0.
    #[inline(always)]
    fn ridges<const N: usize>(&self, profile: &Run, flank: usize) -> [f32; N] {
        // Polarities are measured whole and then joined, so that each loop vectorises.
        let shifted = |start: usize| -> [f32; N] { tabulate(|at| profile[start + at]) };
        let (line, before, after) =
            (shifted(FLANKS[1]), shifted(FLANKS[1] - flank), shifted(FLANKS[1] + flank));
        match self.polarity {
            Polarity::Dark => self.relative(zip(before, after, smaller), line),
            Polarity::Light => self.relative(line, zip(before, after, larger)),
            Polarity::Mixed => {
                let dark = self.relative(zip(before, after, smaller), line);
                let light = self.relative(line, zip(before, after, larger));
                let (before, after) = (shifted(FLANKS[1] - 1), shifted(FLANKS[1] + 1));
                let step = self.relative(zip(before, after, larger), zip(before, after, smaller));
                tabulate(|at| larger(dark[at] + light[at], step[at] / 2.0))
            }
        }
    }

    #[inline(always)]
    fn relative<const N: usize>(&self, high: [f32; N], low: [f32; N]) -> [f32; N] {
        zip(high, low, |high, low| larger((high - low - self.noise) / (high + DARK_FLOOR), 0.0))
    }

    /// The contrast along a cell's diagonals near its middle, where a digit would be.
    pub fn content(&self, [a, b, c, d]: [Point; 4]) -> f32 {
        const SAMPLES: usize = 16;
        let runs = [(a, c), (b, d)].map(|(from, to)| {
            self.plane.run::<SAMPLES>(from.towards(to, 0.25), (to - from) * (0.5 / SAMPLES as f32))
        });
        let greys = runs.as_flattened().iter().copied();
        let (low, high) = (greys.clone().fold(f32::MAX, smaller), greys.fold(0.0, larger));
        (high - low) / (high + DARK_FLOOR)
    }
}

/// `array::from_fn`, which is not inlined.
#[inline(always)]
fn tabulate<const N: usize>(value: impl Fn(usize) -> f32) -> [f32; N] {
    let mut values = [0.0; N];
    for (at, slot) in values.iter_mut().enumerate() {
        *slot = value(at);
    }
    values
}

#[inline(always)]
fn zip<const N: usize>(a: [f32; N], b: [f32; N], join: impl Fn(f32, f32) -> f32) -> [f32; N] {
    tabulate(|at| join(a[at], b[at]))
}

// `f32::max` and `min` take care over NaN, which keeps these loops from vectorising well.
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

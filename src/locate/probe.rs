//! Looks for grid lines in grey levels, near where they are expected.

use super::Point;
use super::pyramid::Plane;

/// Samples across a line are this many to a cell.
const STEPS_PER_CELL: f32 = 32.0;
/// A line is compared with the paper this many steps to each side: thin lines, then thick.
const FLANKS: [usize; 2] = [2, 4];
/// How many steps from the expected place a line is looked for. Much more would reach digits.
const REACH: usize = 9;
/// Where a crossing's arms are sampled, in cells. Near its corners a cell holds no digit.
const ARM: [[f32; 2]; 2] = [[0.13, 0.24], [0.37, 0.48]];
/// Added to the brightness that contrast is divided by, so that noise in the dark is no line.
const DARK_FLOOR: f32 = 25.0;

/// How lines differ from the cells beside them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Polarity {
    Dark,
    Light,
    /// Either way, or just a change of shade, as in apps that colour their cells.
    Mixed,
}

/// A line that was found. Contrast is a share of the brightness, so shadow does not alter it.
#[derive(Clone, Copy)]
pub struct Sighting {
    /// From the expected place, in cells.
    pub offset: f32,
    pub contrast: f32,
}

#[derive(Clone, Copy)]
pub struct Probe<'a> {
    pub plane: Plane<'a>,
    pub polarity: Polarity,
}

impl Probe<'_> {
    /// The line that runs `along` through a crossing. `slack` is how far off it may well be,
    /// in cells.
    pub fn line(&self, at: Point, along: Point, across: Point, slack: f32) -> Sighting {
        const PLACES: usize = 2 * REACH + 1;
        const WIDTH: usize = PLACES + 2 * FLANKS[1];
        // Summing square roots lets a faint line that runs all the way through beat a bold pen
        // stroke that does not.
        let mut support = [0.0_f32; PLACES];
        for (half_arm, direction) in ARM.into_iter().flat_map(|half| [(half, -1.0), (half, 1.0)]) {
            let stations = half_arm.map(|distance| at + along * (distance * direction));
            let Some(profile) = self.profile::<WIDTH>(&stations, across) else { continue };
            let [thin, thick] = FLANKS.map(|flank| self.ridges::<PLACES>(&profile, flank));
            for ((sum, thin), thick) in support.iter_mut().zip(thin).zip(thick) {
                *sum += (thin + thick).sqrt();
            }
        }
        // On the border only one arm is there, so scale by three half-arms and not four.
        let contrast = support.map(|sum| (sum / 3.0).powi(2) / 1.5);
        let offset_of = |index: usize| (index as f32 - REACH as f32) / STEPS_PER_CELL;
        let merit = |index: usize| contrast[index] / (1.0 + (offset_of(index) / slack).powi(2));
        let is_peak =
            |&index: &usize| contrast[index] >= contrast[index - 1].max(contrast[index + 1]);
        let best = (1..2 * REACH).filter(is_peak).max_by(|&a, &b| merit(a).total_cmp(&merit(b)));
        let Some(best) = best else { return Sighting { offset: 0.0, contrast: 0.0 } };
        let [before, peak, after] = [contrast[best - 1], contrast[best], contrast[best + 1]];
        let fraction = 0.5 * (after - before) / (2.0 * peak - before - after).max(1e-6);
        Sighting { offset: offset_of(best) + fraction / STEPS_PER_CELL, contrast: peak }
    }

    /// The contrast of a cell's edge, which three quarters of it must reach. `None` if it lies
    /// mostly outside the picture.
    pub fn edge(&self, from: Point, to: Point, across: Point) -> Option<f32> {
        const WIDTH: usize = 2 * (1 + FLANKS[1]) + 1;
        let (mut lowest, mut next, mut seen) = (f32::MAX, f32::MAX, 0);
        for middle in [0.2, 0.4, 0.6, 0.8] {
            let stations = [-0.065, 0.0, 0.065].map(|shift| from.towards(to, middle + shift));
            let Some(profile) = self.profile::<WIDTH>(&stations, across) else { continue };
            let ridges = FLANKS.map(|flank| self.ridges::<3>(&profile, flank));
            let contrast =
                ridges.as_flattened().iter().fold(0.0, |best, &ridge| larger(best, ridge));
            (lowest, next, seen) = (lowest.min(contrast), next.min(lowest.max(contrast)), seen + 1);
            if next == 0.0 {
                break;
            }
        }
        (seen >= 2).then_some(if seen == 2 { lowest } else { next })
    }

    /// Mean brightness across a line, over several stations along it.
    fn profile<const N: usize>(&self, stations: &[Point], across: Point) -> Option<[f32; N]> {
        if !self.plane.contains(stations[stations.len() / 2]) {
            return None;
        }
        let (step, share) = (across * STEPS_PER_CELL.recip(), (stations.len() as f32).recip());
        let mut profile = [0.0; N];
        for &station in stations {
            let run = self.plane.run::<N>(station - step * (N / 2) as f32, step);
            profile.iter_mut().zip(run).for_each(|(mean, sample)| *mean += sample * share);
        }
        Some(profile)
    }

    /// How far each of the middle `N` samples stands out from both its flanks, or else 0.
    #[inline]
    fn ridges<const N: usize>(&self, profile: &[f32], flank: usize) -> [f32; N] {
        let shifted = |by: isize| &profile[FLANKS[1].wrapping_add_signed(by)..][..N];
        let (left, line, right) = (shifted(-(flank as isize)), shifted(0), shifted(flank as isize));
        let relative = |high: f32, low: f32| larger((high - low) / (high + DARK_FLOOR), 0.0);
        let dark = |i: usize| relative(smaller(left[i], right[i]), line[i]);
        let light = |i: usize| relative(line[i], larger(left[i], right[i]));
        let step = |i: usize| {
            let (before, after) = (shifted(-1)[i], shifted(1)[i]);
            relative(larger(before, after), smaller(before, after)) / 2.0
        };
        let mut ridges = [0.0; N];
        let places = ridges.iter_mut().enumerate();
        match self.polarity {
            Polarity::Dark => places.for_each(|(i, ridge)| *ridge = dark(i)),
            Polarity::Light => places.for_each(|(i, ridge)| *ridge = light(i)),
            Polarity::Mixed => {
                places.for_each(|(i, ridge)| *ridge = larger(dark(i) + light(i), step(i)))
            }
        }
        ridges
    }
}

// `f32::max` and `min` take care over NaN, which keeps these loops from vectorising well.
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

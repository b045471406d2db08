//! A hint told a little at a time: the nudge, each elimination, and then the digit.

use serde::Serialize;
use sudolens::present::{Annotations, Highlight, annotations};
use sudolens::puzzle::{Cell, Digit};
use sudolens::solve::Step;
use sudolens::{Reading, Reveal, Status};

use crate::restricted;

#[derive(Serialize)]
pub struct Lesson {
    /// Its place among the puzzle's grids.
    grid: usize,
    slides: Vec<Slide>,
}

#[derive(Serialize)]
struct Slide {
    title: &'static str,
    text: String,
    annotations: Annotations,
    /// What the player is to do, on the last slide.
    action: Option<Action>,
}

#[derive(Serialize)]
struct Action {
    cell: Cell,
    /// `None` rubs the cell out.
    digit: Option<Digit>,
}

/// The first grid that is not filled in correctly, from the one that has the `focus` on.
pub fn grid_to_hint(readings: &[Reading], focus: usize) -> Option<usize> {
    let is_done = |reading: &Reading| {
        let shown = restricted(reading, Reveal::Mistakes);
        shown.status == Status::Solved && (shown.is_finished() || shown.givens.is_full())
    };
    let mut grids = (0..readings.len()).map(|step| (focus + step) % readings.len());
    grids.find(|&grid| !is_done(&readings[grid]))
}

/// `None` if there is no hint to give.
pub fn lesson(readings: &[Reading], focus: usize) -> Option<Lesson> {
    let grid = grid_to_hint(readings, focus)?;
    let reading = &readings[grid];
    let (nudged, mut hinted) =
        (restricted(reading, Reveal::Nudge), restricted(reading, Reveal::Hint));
    let (nudge, hint) = (nudged.nudge.as_ref()?, hinted.hint.as_mut()?);

    let mut slides = vec![Slide::new("where to look", &nudge.text, &nudged)];
    let plain = restricted(reading, Reveal::None);
    slides.extend(hint.steps.drain(..).map(|step| Slide::of_step(step, &plain)));

    let (action, because) = (Action { cell: hint.cell, digit: hint.digit }, hint.because.clone());
    let title = if slides.len() == 1 { hint.technique.name() } else { "what follows" };
    slides.push(Slide { action: Some(action), ..Slide::new(title, &because, &hinted) });
    Some(Lesson { grid, slides })
}

impl Slide {
    fn new(title: &'static str, text: &str, reading: &Reading) -> Self {
        Self { title, text: text.into(), annotations: annotations(reading), action: None }
    }

    fn of_step(step: Step, reading: &Reading) -> Self {
        let mut slide = Self::new(step.technique.name(), &step.because, reading);
        let shown = &mut slide.annotations;
        for cell in step.cells {
            shown.cells[reading.givens.size().index(cell)].highlight = Some(Highlight::Reason);
        }
        shown.candidates = step.candidates;
        shown.eliminations = step.eliminations;
        shown.links = step.links;
        slide
    }
}

//! A hint told a little at a time: the nudge, each elimination, and then the digit.

use serde::Serialize;
use sudolens::present::{Annotations, Highlight, annotations};
use sudolens::puzzle::{Cell, Digit};
use sudolens::solve::Step;
use sudolens::{Reading, Reveal};

use crate::restricted;

#[derive(Serialize)]
pub struct Slide {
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

/// Empty if there is no hint to give.
pub fn slides(reading: &Reading) -> Vec<Slide> {
    let (nudged, mut hinted) =
        (restricted(reading, Reveal::Nudge), restricted(reading, Reveal::Hint));
    let (Some(nudge), Some(hint)) = (&nudged.nudge, &mut hinted.hint) else { return Vec::new() };

    let mut slides = vec![Slide::new("where to look", &nudge.text, &nudged)];
    let plain = restricted(reading, Reveal::None);
    slides.extend(hint.steps.drain(..).map(|step| Slide::of_step(step, &plain)));

    let (action, because) = (Action { cell: hint.cell, digit: hint.digit }, hint.because.clone());
    let title = if slides.len() == 1 { hint.technique.name() } else { "what follows" };
    slides.push(Slide { action: Some(action), ..Slide::new(title, &because, &hinted) });
    slides
}

impl Slide {
    fn new(title: &'static str, text: &str, reading: &Reading) -> Self {
        Self { title, text: text.into(), annotations: annotations(reading), action: None }
    }

    fn of_step(step: Step, reading: &Reading) -> Self {
        let mut slide = Self::new(step.technique.name(), &step.because, reading);
        let shown = &mut slide.annotations;
        for cell in step.cells {
            shown.cells[cell.index()].highlight = Some(Highlight::Reason);
        }
        shown.candidates = step.candidates;
        shown.eliminations = step.eliminations;
        shown.links = step.links;
        slide
    }
}

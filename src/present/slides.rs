//! A hint told a little at a time: the nudge, each elimination, and then the digit.

use serde::Serialize;

use super::annotations::{Annotations, annotations, annotations_of_step};
use crate::puzzle::{Cell, Digit, Marks};
use crate::solve::Step;
use crate::{Reading, Reveal, Status};

/// A hint, told a little at a time.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Lesson {
    /// The place of its grid in the puzzle.
    pub grid: usize,
    /// The nudge, each elimination, and then the digit.
    pub slides: Vec<Slide>,
}

/// One step of a [`Lesson`].
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Slide {
    /// A few words, in lower case.
    pub title: &'static str,
    /// The reasoning.
    pub text: String,
    /// What the board shows meanwhile.
    pub annotations: Annotations,
    /// What the player is to do, on the last slide.
    pub action: Option<Action>,
}

/// The move that a [`Lesson`] leads to.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Action {
    /// Where.
    pub cell: Cell,
    /// `None` rubs the cell out.
    pub digit: Option<Digit>,
}

/// The first grid that is not filled in correctly, from the one that has the `focus` on.
pub fn grid_to_hint(readings: &[Reading], focus: usize) -> Option<usize> {
    let is_done = |reading: &Reading| {
        let shown = reading.restricted(Reveal::Mistakes);
        shown.status == Status::Solved && (shown.is_finished() || shown.givens.is_full())
    };
    let mut grids = (0..readings.len()).map(|step| (focus + step) % readings.len());
    grids.find(|&grid| !is_done(&readings[grid]))
}

/// `None` if there is no hint to give.
pub fn lesson(readings: &[Reading], focus: usize) -> Option<Lesson> {
    let grid = grid_to_hint(readings, focus)?;
    // An action fills or empties a cell, so the hint must not be one about pencil marks.
    let mut reading = readings[grid].clone();
    reading.marks = Marks::default();
    let (nudged, mut hinted) =
        (reading.restricted(Reveal::Nudge), reading.restricted(Reveal::Hint));
    let (nudge, hint) = (nudged.nudge.as_ref()?, hinted.hint.as_mut()?);

    let mut slides = vec![Slide::new("where to look", &nudge.text, &nudged)];
    let bare = reading.restricted(Reveal::None);
    slides.extend(hint.steps.drain(..).map(|step| Slide::of_step(&step, &bare)));

    let (action, because) = (Action { cell: hint.cell, digit: hint.digit }, hint.because.clone());
    let title = if slides.len() == 1 { hint.technique.name() } else { "what follows" };
    slides.push(Slide { action: Some(action), ..Slide::new(title, &because, &hinted) });
    Some(Lesson { grid, slides })
}

impl Slide {
    fn new(title: &'static str, text: &str, reading: &Reading) -> Self {
        Self { title, text: text.into(), annotations: annotations(reading), action: None }
    }

    fn of_step(step: &Step, reading: &Reading) -> Self {
        let (title, text) = (step.technique.name(), step.because.clone());
        Self { title, text, annotations: annotations_of_step(reading, step), action: None }
    }
}

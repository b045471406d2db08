//! A hint told a little at a time: the nudge, each elimination, and then the digit.

use serde::Serialize;

use super::annotations::{Annotations, annotations, annotations_of_step};
use super::moves::Move;
use crate::solve::{HintKind, Step};
use crate::{Reading, Reveal, Status};

/// A hint, told a little at a time.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Lesson {
    /// The place of its grid in the puzzle.
    pub grid: usize,
    /// The nudge, each elimination, and then any digit.
    pub slides: Vec<Slide>,
    /// What it leads to.
    pub action: Move,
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
    let reading = &readings[grid];
    let (nudged, mut hinted) =
        (reading.restricted(Reveal::Nudge), reading.restricted(Reveal::Hint));
    let (nudge, hint) = (nudged.nudge.as_ref()?, hinted.hint.as_mut()?);

    let (cell, digit) = (hint.cell, hint.digit);
    let eliminations = hint.steps.iter().flat_map(|step| &step.eliminations);
    let action = match (hint.kind, digit) {
        (HintKind::Eliminate, _) => {
            Move::Eliminate { marks: eliminations.map(|gone| (gone.cell, gone.digit)).collect() }
        }
        (HintKind::Fix, Some(digit)) => Move::ToggleMark { cell, digit },
        _ => Move::Write { cell, digit },
    };

    let mut slides = vec![Slide::new("where to look", &nudge.text, &nudged)];
    let bare = reading.restricted(Reveal::None);
    slides.extend(hint.steps.drain(..).map(|step| Slide::of_step(&step, &bare)));
    if hint.kind != HintKind::Eliminate {
        let title = if slides.len() == 1 { hint.technique.name() } else { "what follows" };
        let because = hint.because.clone();
        slides.push(Slide::new(title, &because, &hinted));
    }
    Some(Lesson { grid, slides, action })
}

impl Slide {
    fn new(title: &'static str, text: &str, reading: &Reading) -> Self {
        Self { title, text: text.into(), annotations: annotations(reading) }
    }

    fn of_step(step: &Step, reading: &Reading) -> Self {
        let (title, text) = (step.technique.name(), step.because.clone());
        Self { title, text, annotations: annotations_of_step(reading, step) }
    }
}

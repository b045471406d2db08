//! A hint in words, and the part of it that fits one picture.

use crate::Reading;
use crate::solve::{Hint, Step, Technique};

/// One picture can show this many steps, if no more than one of them is a chain.
const STEPS_IN_A_PICTURE: usize = 3;

/// The hint's sentences, or the nudge's, or none.
pub fn next_step(reading: &Reading) -> Vec<String> {
    let nudge = reading.nudge.iter().map(|nudge| format!("Nudge: {}", nudge.text));
    let unread = reading.hint.iter().filter(|hint| reading.doubtful.contains(&hint.cell));
    let caveat =
        unread.map(|hint| format!("{} is hard to read, so it may be filled already.", hint.cell));
    reading.hint.iter().flat_map(hint_sentences).chain(caveat).chain(nudge).collect()
}

/// A hint's reasoning, a step a line, each under the name of its technique.
pub fn hint_sentences(hint: &Hint) -> Vec<String> {
    // After other steps, the hint's technique is one of theirs.
    let last = match hint.steps[..] {
        [] => named(hint.technique, &hint.because),
        _ => hint.because.clone(),
    };
    let reasons = hint.steps.iter().map(step_sentence).chain([last]);
    let openings = std::iter::once("Hint:").chain(std::iter::repeat("Then:"));
    openings.zip(reasons).map(|(opening, reason)| format!("{opening} {reason}")).collect()
}

/// A step's reasoning, after the name of its technique.
pub fn step_sentence(step: &Step) -> String {
    named(step.technique, &step.because)
}

fn named(technique: Technique, because: &str) -> String {
    if matches!(technique, Technique::Mistake | Technique::Reveal) {
        return because.to_owned();
    }
    let (initial, rest) = technique.name().split_at(1);
    format!("{}{rest}. {because}", initial.to_uppercase())
}

/// All of a hint's steps if they can be told apart in one picture, and otherwise the hardest.
pub(super) fn pictured(hint: &Hint) -> &[Step] {
    hardest_alone(hint).map_or(&hint.steps, |index| &hint.steps[index..=index])
}

/// As [`next_step`], but for the steps that are [`pictured`].
pub(super) fn caption(reading: &Reading) -> Vec<String> {
    let crowded = reading.hint.as_ref().and_then(|hint| Some((hint, hardest_alone(hint)?)));
    let Some((hint, index)) = crowded else { return next_step(reading) };
    let (number, count) = (index + 1, hint.steps.len());
    vec![
        format!("Hint, step {number} of {count}: {}", step_sentence(&hint.steps[index])),
        format!("After all {count}: {}", hint.because),
    ]
}

fn hardest_alone(hint: &Hint) -> Option<usize> {
    let chains = hint.steps.iter().filter(|step| !step.links.is_empty()).count();
    let is_crowded = hint.steps.len() > STEPS_IN_A_PICTURE || chains > 1;
    hint.steps.iter().position(|step| is_crowded && step.technique == hint.technique)
}

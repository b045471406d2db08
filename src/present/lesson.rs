//! A hint in words.

use crate::Reading;
use crate::solve::{Hint, HintKind, Step, Technique};

/// The hint's sentences, or the nudge's, or none.
pub fn next_step(reading: &Reading) -> Vec<String> {
    let nudge = reading.nudge.iter().map(|nudge| format!("Nudge: {}", nudge.text));
    reading.hint.iter().flat_map(hint_sentences).chain(nudge).collect()
}

/// A hint's reasoning, a step a line, each under the name of its technique.
pub fn hint_sentences(hint: &Hint) -> Vec<String> {
    let openings = std::iter::once("Hint:").chain(std::iter::repeat("Then:"));
    openings
        .zip(hint_paragraphs(hint))
        .map(|(opening, words)| format!("{opening} {words}"))
        .collect()
}

/// The same, without the words that join them.
pub(super) fn hint_paragraphs(hint: &Hint) -> impl Iterator<Item = String> {
    let last = match hint.steps[..] {
        _ if hint.kind == HintKind::Eliminate => None,
        [] => Some(named(hint.technique, &hint.because)),
        // After other steps, the hint's technique is one of theirs.
        _ => Some(hint.because.clone()),
    };
    hint.steps.iter().map(step_sentence).chain(last)
}

/// A step's reasoning, after the name of its technique.
pub fn step_sentence(step: &Step) -> String {
    named(step.technique, &step.because)
}

fn named(technique: Technique, because: &str) -> String {
    if matches!(technique, Technique::Mistake | Technique::LostMark | Technique::Reveal) {
        return because.to_owned();
    }
    let (initial, rest) = technique.name().split_at(1);
    format!("{}{rest}. {because}", initial.to_uppercase())
}

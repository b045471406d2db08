//! Reads the player's digits, and marks the wrong ones.

use super::belief::ENTRY_IS_RIGHT;
use super::{DOUBTFUL_BELOW, Options};
use crate::evidence::{Evidence, Scores};
use crate::puzzle::{Cell, Digit, Grid, Size};

/// Ink that is less likely than this to be an entry is passed over without a word.
const MAYBE_AN_ENTRY: f32 = 0.25;
/// If no digit is this likely, taking the solution's would be inventing an entry.
const READABLE: f32 = 0.2;
/// A mistake must be likelier than a right entry or none, once it is counted that players are mostly
/// right. Digits that are struck or rubbed out are this much rarer than in training.
const NO_ENTRY_WEIGHT: f32 = 0.25;
/// How often this player is right starts from how often players are, as if seen in so many entries.
const PRIOR_ENTRIES: f32 = 30.0;
/// Only entries that are this legible count towards it.
const SURE: f32 = 0.97;
/// A typeset digit need be only this legible to be taken as it stands.
const CLEAR_TYPE: f32 = 0.9;
/// On a page with marks in no more cells than this, they may all be small entries.
const FEW_MARKS: usize = 3;

pub struct Played {
    pub entries: Grid,
    pub mistakes: Vec<Cell>,
    pub doubtful: Vec<Cell>,
}

enum Finding {
    Clear(Option<Digit>),
    Doubtful(Option<Digit>),
}

pub fn read(
    evidence: &Evidence,
    givens: &Grid,
    solution: Option<&Grid>,
    options: Options,
) -> Played {
    let mut played =
        Played { entries: Grid::empty(givens.size()), mistakes: Vec::new(), doubtful: Vec::new() };
    let sure = solution.map_or(Vec::new(), |solution| sure_entries(evidence, givens, solution));
    // Handwritten numbers beyond 9, and letters, are not read.
    let reads_handwriting = givens.size() <= Size::CLASSIC && evidence.symbols.are_numbers();
    let is_typed = |cell| evidence.looks.contains_key(&cell);
    for cell in givens.cells().filter(|&cell| givens[cell].is_none()) {
        let right = solution.and_then(|solution| solution[cell]);
        let finding = match options.stated.entries.get(&cell) {
            Some(&stated) => Finding::Clear(stated),
            None if !reads_handwriting && !is_typed(cell) => Finding::Clear(None),
            None if is_typed(cell) && evidence[cell].legibility() > CLEAR_TYPE => {
                Finding::Clear(evidence[cell].seen())
            }
            // What may be a pencil mark is never taken for the solution's digit.
            None if evidence.marks.contains_key(&cell) && evidence[cell].seen().is_none() => {
                let is_alone = evidence.marks.len() <= FEW_MARKS;
                let is_right = Some(evidence[cell].likeliest_digit()) == right;
                match is_alone && is_right && evidence[cell].entry >= MAYBE_AN_ENTRY {
                    true => Finding::Doubtful(right),
                    false => Finding::Clear(None),
                }
            }
            // With no other entry on the page, faint ink that fits the solution does so by chance.
            None if sure.is_empty()
                && (MAYBE_AN_ENTRY..0.5).contains(&evidence[cell].has_digit()) =>
            {
                Finding::Doubtful(None)
            }
            None => weigh(&evidence[cell], right, error_rate(&sure, cell), options.correct),
        };
        match finding {
            Finding::Clear(entry) => {
                played.entries[cell] = entry;
                played.mistakes.extend(entry.zip(right).filter(|(a, b)| a != b).map(|_| cell));
            }
            Finding::Doubtful(entry) => {
                played.entries[cell] = entry;
                played.doubtful.push(cell);
            }
        }
    }
    if let Some(solution) = solution {
        played.excuse_look_alikes(evidence, solution, options);
    }
    played
}

impl Played {
    /// Where one of a writer's 2s has passed for a 7, another that does is no sure mistake.
    fn excuse_look_alikes(&mut self, evidence: &Evidence, solution: &Grid, options: Options) {
        let misreading = |cell: Cell| (evidence[cell].seen(), solution[cell]);
        let settled = self.doubtful.iter().filter(|&&cell| self.entries[cell] == solution[cell]);
        let known: Vec<_> = settled.map(|&cell| misreading(cell)).collect();
        let is_excused = |cell: &mut Cell| {
            let is_by_hand = !evidence.looks.contains_key(cell);
            is_by_hand
                && !options.stated.entries.contains_key(cell)
                && known.contains(&misreading(*cell))
        };
        for cell in self.mistakes.extract_if(.., is_excused) {
            self.entries[cell] = solution[cell];
            self.doubtful.push(cell);
        }
    }
}

/// The entries that leave no doubt, and whether each is wrong.
fn sure_entries(evidence: &Evidence, givens: &Grid, solution: &Grid) -> Vec<(Cell, bool)> {
    let is_sure = |&cell: &Cell| givens[cell].is_none() && evidence[cell].legibility() >= SURE;
    let sure = givens.cells().filter(is_sure);
    sure.map(|cell| (cell, evidence[cell].seen() != solution[cell])).collect()
}

/// How often this player is wrong in other cells. One wrong step leads to many wrong digits, so
/// pages differ widely.
fn error_rate(sure: &[(Cell, bool)], judged: Cell) -> f32 {
    let others = sure.iter().filter(|(cell, _)| *cell != judged);
    let wrong = others.clone().filter(|(_, is_wrong)| *is_wrong).count() as f32;
    (wrong + PRIOR_ENTRIES * (1.0 - ENTRY_IS_RIGHT)) / (others.count() as f32 + PRIOR_ENTRIES)
}

/// `right` is the solution's digit, and `correct` whether it may overrule the pixels.
fn weigh(scores: &Scores, right: Option<Digit>, error_rate: f32, correct: bool) -> Finding {
    if scores.entry < MAYBE_AN_ENTRY {
        return Finding::Clear(None);
    }
    let (seen, digits) = (scores.likeliest_digit(), scores.digit.len() as f32);
    let is_clear = scores.of_content(Some(seen)) >= DOUBTFUL_BELOW;
    let as_seen = (scores.entry > 0.5 || is_clear).then_some(seen);
    let Some(right) = right else {
        return if is_clear { Finding::Clear(as_seen) } else { Finding::Doubtful(as_seen) };
    };
    // The scores take all digits for equally likely, which a player's are not.
    let is_right = scores.has_digit() * scores.of(right) * (1.0 - error_rate) * digits;
    let is_wrong =
        scores.has_digit() * (1.0 - scores.of(right)) * error_rate * digits / (digits - 1.0);
    let is_none = 1.0 - scores.has_digit();
    if is_clear && seen == right
        || is_wrong > is_right + NO_ENTRY_WEIGHT * is_none && scores.of(seen) > 0.5
    {
        Finding::Clear(Some(seen))
    } else if correct {
        let is_plausible = is_right > is_wrong + is_none && scores.of(seen) >= READABLE;
        Finding::Doubtful(is_plausible.then_some(right))
    } else {
        Finding::Doubtful(as_seen)
    }
}

//! Tells givens from entries by what the whole grid shows: givens share one size, place and ink.

use super::colour;
use crate::evidence::{Evidence, Ink, Scores};

/// Log odds beyond which the classifier is taken to be sure of a digit's kind.
const SURE: f32 = 2.0;
/// With fewer printed digits than this, the handwriting must be the puzzle itself.
const MIN_PRINTED: f32 = 12.0;
/// No puzzle has this many givens, so such a grid is an answer key with some cells unread.
const KEY_DIGITS: usize = 66;
/// Log odds in favour of print on a page that shows no handwriting at all.
const UNPLAYED_BONUS: f32 = 4.0;
/// The most that a digit's look may add to or take from its log odds.
const MAX_SWAY: f32 = 6.0;

const FEATURES: usize = 6;
/// The least spread of each feature among printed digits: the noise of measuring it.
const PRINT_SPREAD: [f32; FEATURES] = [0.08, 0.025, 0.025, 0.018, 0.07, 0.07];
/// The least spread among handwritten ones.
const HAND_SPREAD: [f32; FEATURES] = [0.14, 0.06, 0.05, 0.04, 0.1, 0.1];

fn features(ink: &Ink) -> [f32; FEATURES] {
    let [red, blue] = ink.tint.unwrap_or_default();
    [(ink.contrast + 0.02).ln(), ink.height, ink.offset[0], ink.offset[1], red, blue]
}

/// The scores with `printed` meaning a given, and `handwritten` an entry.
pub fn sort_out(evidence: &Evidence) -> [Scores; 81] {
    let digits: Vec<usize> =
        (0..81).filter(|&cell| evidence.scores[cell].has_digit() > 0.5).collect();
    let mut odds = evidence.scores.map(|s| ((s.printed + 1e-4) / (s.handwritten + 1e-4)).ln());
    let sure = |sign: f32| {
        digits.iter().copied().filter(|&cell| sign * odds[cell] > SURE).collect::<Vec<_>>()
    };
    let (printed, written) = (sure(1.0), sure(-1.0));
    let expected_printed: f32 = digits.iter().map(|&cell| share(odds[cell])).sum();

    if expected_printed < MIN_PRINTED
        || printed.is_empty()
        || is_one_typeface(evidence, &printed, &written)
    {
        odds = [f32::INFINITY; 81];
    } else if written.is_empty() {
        odds = odds.map(|odds| odds + UNPLAYED_BONUS);
    } else {
        let print = Look::of(evidence, &printed, PRINT_SPREAD);
        let hand = Look::of(evidence, &written, HAND_SPREAD);
        let prior = (printed.len() as f32 / written.len() as f32).ln().clamp(0.0, 2.0);
        for (odds, ink) in odds.iter_mut().zip(&evidence.ink) {
            *odds += prior + (print.fit(ink) - hand.fit(ink)).clamp(-MAX_SWAY, MAX_SWAY);
        }
    }

    let typeset: Vec<usize> = digits.iter().copied().filter(|&cell| odds[cell] > 0.0).collect();
    let recoloured = colour::entries_among(evidence, &typeset);
    recoloured.iter().for_each(|&cell| odds[cell] = f32::NEG_INFINITY);
    let is_key = recoloured.is_empty()
        && typeset.len() >= KEY_DIGITS
        && evidence.scores.iter().all(|s| s.empty < 0.99);
    std::array::from_fn(|cell| {
        let scores = evidence.scores[cell];
        if is_key {
            return Scores { printed: 1.0, handwritten: 0.0, empty: 0.0, foreign: 0.0, ..scores };
        }
        let whole = scores.has_digit();
        Scores {
            printed: whole * share(odds[cell]),
            handwritten: whole * share(-odds[cell]),
            ..scores
        }
    })
}

fn share(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// A face that imitates handwriting gives itself away by being as regular as the print.
fn is_one_typeface(evidence: &Evidence, printed: &[usize], written: &[usize]) -> bool {
    if written.len() < 4 {
        return false;
    }
    let (print, hand) =
        (Look::of(evidence, printed, PRINT_SPREAD), Look::of(evidence, written, PRINT_SPREAD));
    (0..FEATURES).all(|f| {
        (print.middle[f] - hand.middle[f]).abs() < 1.5 * print.spread[f]
            && hand.spread[f] < 1.5 * print.spread[f]
    })
}

/// What a group of digits looks like, by medians, so that a few strays do not count.
struct Look {
    middle: [f32; FEATURES],
    spread: [f32; FEATURES],
}

impl Look {
    fn of(evidence: &Evidence, cells: &[usize], least_spread: [f32; FEATURES]) -> Self {
        let median = |value: &dyn Fn([f32; FEATURES]) -> f32| {
            let mut values: Vec<f32> =
                cells.iter().map(|&cell| value(features(&evidence.ink[cell]))).collect();
            *values.select_nth_unstable_by(cells.len() / 2, f32::total_cmp).1
        };
        let middle: [f32; FEATURES] = std::array::from_fn(|f| median(&|all| all[f]));
        // A handful of digits says little about the next.
        let wariness = 1.0 + 2.0 / cells.len() as f32;
        let spread = |f: usize| {
            (1.48 * median(&|all| (all[f] - middle[f]).abs())).max(least_spread[f]) * wariness
        };
        Self { middle, spread: std::array::from_fn(spread) }
    }

    /// Log likelihood, with heavy tails: glare or a crease can throw any one feature far off.
    fn fit(&self, ink: &Ink) -> f32 {
        let measured = if ink.tint.is_some() { FEATURES } else { FEATURES - 2 };
        let term = |(f, value): (usize, f32)| {
            let deviation = (value - self.middle[f]) / self.spread[f];
            -2.0 * (deviation * deviation / 3.0).ln_1p() - self.spread[f].ln()
        };
        features(ink).into_iter().enumerate().take(measured).map(term).sum()
    }
}

//! Tells givens from entries by what the whole grid shows: givens share one size, place and ink.

use super::{colour, median};
use crate::evidence::{Evidence, Ink, Scores};

/// Log odds beyond which the classifier is taken to be sure of a digit's kind.
const SURE: f32 = 2.0;
/// With fewer printed digits than this, the handwriting must be the puzzle itself.
const MIN_PRINTED: f32 = 12.0;
/// No puzzle has this many givens, so such a grid is an answer key with some cells unread.
const KEY_DIGITS: usize = 66;
/// On paper, this many make a key even if the rest look empty, as under glare. On a screen it may
/// be a game that is nearly over.
const SURELY_KEY_DIGITS: usize = 74;
/// Log odds in favour of print on a page that shows no handwriting at all.
const UNPLAYED_BONUS: f32 = 4.0;
/// The most that a digit's look may add to or take from its log odds.
const MAX_SWAY: f32 = 12.0;
/// Where givens lie symmetrically, as in most published puzzles, a cell's opposite says this
/// much about it.
const SYMMETRY_SWAY: f32 = 3.0;

const FEATURES: usize = 8;
/// The least spread of each feature among printed digits: the noise of measuring it.
const PRINT_SPREAD: [f32; FEATURES] = [0.08, 0.025, 0.08, 0.025, 0.018, 0.07, 0.07, 0.4];
/// The least spread among handwritten ones.
const HAND_SPREAD: [f32; FEATURES] = [0.14, 0.06, 0.12, 0.05, 0.04, 0.1, 0.1, 0.4];

fn features(ink: &Ink) -> [Option<f32>; FEATURES] {
    [
        Some((ink.contrast + 0.02).ln()),
        Some(ink.height),
        Some((ink.stroke + 0.01).ln()),
        Some(ink.offset[0]),
        Some(ink.offset[1]),
        ink.tint.map(|[red, _]| red),
        ink.tint.map(|[_, blue]| blue),
        ink.likeness.map(|likeness| (1.02 - likeness).ln()),
    ]
}

/// The scores with `printed` meaning a given, and `handwritten` an entry.
pub fn sort_out(evidence: &Evidence) -> [Scores; 81] {
    let digits: Vec<usize> =
        (0..81).filter(|&cell| evidence.scores[cell].has_digit() > 0.5).collect();
    let mut odds = odds_of_given(evidence, &digits);
    let typeset: Vec<usize> = digits.iter().copied().filter(|&cell| odds[cell] > 0.0).collect();
    let recoloured = colour::entries_among(evidence, &typeset);
    recoloured.iter().for_each(|&cell| odds[cell] = f32::NEG_INFINITY);
    let is_key = recoloured.is_empty()
        && typeset.len() >= KEY_DIGITS
        && (evidence.scores.iter().all(|s| s.empty < 0.99)
            || typeset.len() >= SURELY_KEY_DIGITS && !evidence.is_screenshot());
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

/// For each cell, the log odds that its digit is a given and not an entry.
fn odds_of_given(evidence: &Evidence, digits: &[usize]) -> [f32; 81] {
    let alone = evidence.scores.map(|s| ((s.printed + 1e-4) / (s.handwritten + 1e-4)).ln());
    let split = |odds: &[f32; 81]| {
        [1.0, -1.0].map(|sign| {
            digits.iter().copied().filter(|&cell| sign * odds[cell] > SURE).collect::<Vec<_>>()
        })
    };
    let [printed, written] = split(&alone);
    let expected_printed: f32 = digits.iter().map(|&cell| share(alone[cell])).sum();
    if expected_printed < MIN_PRINTED
        || printed.is_empty()
        || is_one_typeface(evidence, &printed, &written)
    {
        return [f32::INFINITY; 81];
    }
    if written.is_empty() {
        return alone.map(|odds| odds + UNPLAYED_BONUS);
    }
    // Each round learns the two looks from better-sorted digits.
    let mut odds = alone;
    for _ in 0..2 {
        let [printed, written] = split(&odds);
        if printed.is_empty() || written.is_empty() {
            break;
        }
        let (print, hand) =
            (Look::of(evidence, &printed, PRINT_SPREAD), Look::of(evidence, &written, HAND_SPREAD));
        let prior = (printed.len() as f32 / written.len() as f32).ln().clamp(0.0, 2.0);
        let sway = |ink| print.advantage_over(&hand, ink).clamp(-MAX_SWAY, MAX_SWAY);
        odds = std::array::from_fn(|cell| alone[cell] + prior + sway(&evidence.ink[cell]));
    }
    with_symmetry(evidence, odds)
}

fn with_symmetry(evidence: &Evidence, odds: [f32; 81]) -> [f32; 81] {
    let given: [f32; 81] =
        std::array::from_fn(|cell| evidence.scores[cell].has_digit() * share(odds[cell]));
    let paired: f32 = (0..81).map(|cell| given[cell] * given[80 - cell]).sum();
    let is_symmetric = paired >= 0.85 * given.iter().sum::<f32>();
    let sway = |cell: usize| {
        if is_symmetric && cell != 40 {
            SYMMETRY_SWAY * (2.0 * given[80 - cell] - 1.0)
        } else {
            0.0
        }
    };
    std::array::from_fn(|cell| odds[cell] + sway(cell))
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
    print.0.iter().zip(hand.0).all(|pair| match pair {
        (Some(print), Some(hand)) => {
            (print.middle - hand.middle).abs().max(hand.spread) < 1.5 * print.spread
        }
        _ => true,
    })
}

/// One feature of a group of digits, by medians, so that a few strays do not count.
#[derive(Clone, Copy)]
struct Trait {
    middle: f32,
    spread: f32,
}

impl Trait {
    fn of(values: &[f32], least_spread: f32) -> Option<Self> {
        let middle = median(values.iter().copied())?;
        let deviation = median(values.iter().map(|value| (value - middle).abs()))?;
        // A handful of digits says little about the next.
        let wariness = 1.0 + 2.0 / values.len() as f32;
        Some(Self { middle, spread: (1.48 * deviation).max(least_spread) * wariness })
    }

    /// Log likelihood, with heavy tails: glare or a crease can throw any one feature far off.
    fn fit(self, value: f32) -> f32 {
        -2.5 * (((value - self.middle) / self.spread).powi(2) / 4.0).ln_1p() - self.spread.ln()
    }
}

/// What a group of digits looks like.
struct Look([Option<Trait>; FEATURES]);

impl Look {
    fn of(evidence: &Evidence, cells: &[usize], least_spread: [f32; FEATURES]) -> Self {
        let measured: Vec<_> = cells.iter().map(|&cell| features(&evidence.ink[cell])).collect();
        let values =
            |feature: usize| measured.iter().filter_map(|all| all[feature]).collect::<Vec<_>>();
        Self(std::array::from_fn(|feature| Trait::of(&values(feature), least_spread[feature])))
    }

    /// The log odds that a digit has this look and not the other.
    fn advantage_over(&self, other: &Self, ink: &Ink) -> f32 {
        let term = |(f, value): (usize, Option<f32>)| {
            Some(self.0[f]?.fit(value?) - other.0[f]?.fit(value?))
        };
        features(ink).into_iter().enumerate().filter_map(term).sum()
    }
}

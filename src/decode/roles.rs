//! What the number of givens says about which digits they are.

use crate::evidence::{Distribution, Evidence, Scores, UNPLAYED_BIAS};
use crate::puzzle::{Layout, Rule, Size};

/// With fewer givens than this, what looks like the player's must be a classic puzzle itself.
const MIN_GIVENS: f32 = 12.0;
/// No puzzle has givens in this share of its cells, so a grid that does, and is full, is an answer key.
const KEY_GIVENS: f32 = 55.0 / 81.0;
/// On paper, this share makes a key even if the rest look empty, as under glare.
const SURELY_KEY_GIVENS: f32 = 74.0 / 81.0;
const PLAINLY_EMPTY: f32 = 0.9;
/// Factors on the odds that each digit is a given, mildest first.
const BIASES: [f32; 2] = [7.0, 50.0];

/// The same for any layout. Further rules make do with fewer givens, and cages with none.
fn min_givens(layout: &Layout) -> f32 {
    match layout.size() {
        _ if layout.is_classic() => MIN_GIVENS,
        size if size > Size::CLASSIC || layout.has(Rule::Killer) => 0.0,
        size => size.side() as f32 / 2.0,
    }
}

/// The evidence, mended if it has far too few givens for a puzzle or far too many. With no entry
/// on the page, a misprint is not to be explained away as the only one.
///
/// `layout` is `None` under unknown rules, which may need no givens at all.
pub fn by_count(evidence: &Evidence, layout: Option<&Layout>) -> Evidence {
    let givens = evidence.expected(|scores| scores.given);
    let share = givens / evidence.size().area() as f32;
    let is_full = evidence.iter().all(|scores| scores.empty < PLAINLY_EMPTY);
    if givens < layout.map_or(0.0, min_givens) {
        evidence.map(|scores| Scores { given: scores.has_digit(), entry: 0.0, ..*scores })
    } else if is_full && share >= KEY_GIVENS
        || !evidence.is_screenshot && share >= SURELY_KEY_GIVENS
    {
        evidence.map(|scores| {
            let unread = (1.0 - scores.has_digit()).max(0.0);
            let by_chance = unread / scores.digit.len() as f32;
            let digit =
                Distribution::of(scores.digit.iter().map(|p| p * scores.has_digit() + by_chance));
            Scores { digit, given: 1.0, empty: 0.0, ..Scores::EMPTY }
        })
    } else if evidence.iter().all(|scores| scores.entry < 0.5) {
        let is_given = |scores: &Scores| scores.given > 0.5;
        evidence.map(|scores| {
            scores.favouring_given(if is_given(scores) { UNPLAYED_BIAS } else { 1.0 })
        })
    } else {
        evidence.clone()
    }
}

/// For givens that leave several solutions. Where roles are hard to tell, they are mistaken for
/// many digits alike, so the odds of all are moved together.
pub fn with_more_givens(evidence: &Evidence) -> impl Iterator<Item = Evidence> {
    BIASES.into_iter().map(|bias| evidence.map(|scores| scores.favouring_given(bias)))
}

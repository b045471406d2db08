//! Weighs whether faint or odd ink is an entry at all, by what the rest of the grid shows.
//!
//! A cell alone cannot tell a smudge from a faint digit, or a large pencil mark from a small entry.

use crate::evidence::{Evidence, Ink, Scores};

/// A cell that is this surely one digit, or this surely empty, sets the standard for the others.
const SURE: f32 = 0.9;
/// Bounds on the log odds that come from how full of entries the grid is.
const FULLNESS: (f32, f32) = (-3.0, 2.5);
/// The log odds against ink that is far fainter than the sure digits, or tucked into a corner.
const ODD_INK: f32 = 4.0;
/// Far fainter is less than this share of their contrast.
const FAINT: f32 = 0.4;
/// A mark is tucked away if it is this far from the cell's middle both ways, and this small.
const OFF_CENTRE: f32 = 0.12;
const MARK_HEIGHT: f32 = 0.45;

pub fn weigh(evidence: &Evidence) -> Evidence {
    let is_sure = |scores: &Scores| scores.legibility() > SURE;
    let contrasts = |is_wanted: &dyn Fn(&Scores) -> bool| {
        let cells = evidence
            .scores
            .iter()
            .zip(&evidence.ink)
            .filter(|(scores, _)| is_sure(scores) && is_wanted(scores));
        let mut contrasts: Vec<f32> = cells.map(|(_, ink)| ink.contrast).collect();
        contrasts.sort_by(f32::total_cmp);
        contrasts
    };
    let (written, all) =
        (contrasts(&|scores| scores.handwritten > scores.printed), contrasts(&|_| true));
    let empty = evidence.scores.iter().filter(|scores| scores.empty > SURE).count();
    let fullness =
        ((written.len() as f32 + 0.1) / (empty as f32 + 0.1)).ln().clamp(FULLNESS.0, FULLNESS.1);
    let usual_contrast = [written, all]
        .iter()
        .find_map(|sorted| sorted.get(sorted.len() / 2).copied())
        .unwrap_or(0.0);

    let mut weighed = evidence.clone();
    for (scores, ink) in weighed.scores.iter_mut().zip(&evidence.ink) {
        let is_odd =
            is_tucked_away(ink) || !is_sure(scores) && ink.contrast < FAINT * usual_contrast;
        // A digit that is plain to read needs no company.
        let company = if is_sure(scores) { fullness.max(0.0) } else { fullness };
        let total = scores.handwritten + scores.empty + scores.foreign;
        let written =
            scores.handwritten * if is_odd { company.min(0.0) - ODD_INK } else { company }.exp();
        let scale = total / (written + scores.empty + scores.foreign).max(f32::MIN_POSITIVE);
        (scores.handwritten, scores.empty, scores.foreign) =
            (written * scale, scores.empty * scale, scores.foreign * scale);
    }
    weighed
}

fn is_tucked_away(ink: &Ink) -> bool {
    ink.height < MARK_HEIGHT && ink.offset.iter().all(|offset| offset.abs() > OFF_CENTRE)
}

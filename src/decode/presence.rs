//! Weighs whether faint or odd ink is an entry at all, by what the rest of the grid shows.
//!
//! A cell alone cannot tell a smudge from a faint digit, or a large pencil mark from a small entry.

use super::median;
use crate::evidence::{Evidence, Ink, Scores};

/// A cell that is this surely one digit, or this surely empty, sets the standard for the others.
const SURE: f32 = 0.9;
/// Bounds on the log odds that come from how full of entries the grid is.
const FULLNESS: (f32, f32) = (-3.0, 4.0);
/// The log odds against ink that is far fainter than the sure digits, or tucked into a corner.
const ODD_INK: f32 = 4.0;
/// Far fainter is less than this share of their contrast.
const FAINT: f32 = 0.4;
/// Ink is tucked away if it is this far from the cell's middle both ways, in cells, and less than
/// this share of the sure digits' height.
const OFF_CENTRE: f32 = 0.12;
const SMALL: f32 = 0.75;

pub fn weigh(evidence: &Evidence) -> Evidence {
    let is_sure = |scores: &Scores| scores.legibility() > SURE;
    let sure = || {
        evidence
            .scores
            .iter()
            .zip(&evidence.ink)
            .filter(|(scores, ink)| is_sure(scores) && !is_off_centre(ink))
    };
    let written: Vec<&Ink> = sure()
        .filter(|(scores, _)| scores.handwritten > scores.printed)
        .map(|(_, ink)| ink)
        .collect();
    let empty = evidence.scores.iter().filter(|scores| scores.empty > SURE).count();
    let fullness =
        ((written.len() as f32 + 0.1) / (empty as f32 + 0.1)).ln().clamp(FULLNESS.0, FULLNESS.1);
    let standard = if written.is_empty() { sure().map(|(_, ink)| ink).collect() } else { written };
    let usual =
        |feature: fn(&Ink) -> f32| median(standard.iter().map(|ink| feature(ink))).unwrap_or(0.0);
    let (usual_contrast, usual_height) = (usual(|ink| ink.contrast), usual(|ink| ink.height));

    let mut weighed = evidence.clone();
    for (scores, ink) in weighed.scores.iter_mut().zip(&evidence.ink) {
        let is_tucked_away = is_off_centre(ink) && ink.height < SMALL * usual_height;
        let is_odd = is_tucked_away || !is_sure(scores) && ink.contrast < FAINT * usual_contrast;
        // A digit that is plain to read needs no company.
        let company = if is_sure(scores) { fullness.max(0.0) } else { fullness };
        let total = scores.handwritten + scores.empty + scores.foreign;
        let written = scores.handwritten * if is_odd { company - ODD_INK } else { company }.exp();
        let scale = total / (written + scores.empty + scores.foreign).max(f32::MIN_POSITIVE);
        (scores.handwritten, scores.empty, scores.foreign) =
            (written * scale, scores.empty * scale, scores.foreign * scale);
    }
    weighed
}

fn is_off_centre(ink: &Ink) -> bool {
    ink.offset.iter().all(|offset| offset.abs() > OFF_CENTRE)
}

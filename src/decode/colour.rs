//! Apps set the player's digits in the same type as the givens, but in another colour.

use crate::evidence::{Evidence, Ink};
use crate::puzzle::{Grid, MIN_CLUES};
use crate::solve::solve;

/// Digits this close in colour belong together, in a screenshot and in a photo.
const SAME_ON_SCREEN: f32 = 0.13;
const SAME_IN_PHOTO: f32 = 0.3;

/// Those of the typeset cells that are the player's. Some papers print givens in two colours,
/// so a colour counts as the givens' only if it makes a proper puzzle alone.
pub fn entries_among(evidence: &Evidence, typeset: &[usize]) -> Vec<usize> {
    let is_screenshot = evidence.is_screenshot();
    let mut groups = group(evidence, typeset, is_screenshot);
    if groups.len() < 2 {
        return Vec::new();
    }
    // Givens are the plainest and strongest.
    let plainness = |group: &Vec<usize>| {
        let merit = |ink: &Ink| ink.contrast - ink.tint.map_or(0.0, |[red, blue]| red.hypot(blue));
        group.iter().map(|&cell| merit(&evidence.ink[cell])).sum::<f32>() / group.len() as f32
    };
    groups.sort_by(|a, b| plainness(b).total_cmp(&plainness(a)));
    let is_proper = |cells: &[usize]| {
        let grid = Grid::from_fn(|cell| {
            evidence.scores[cell.index()].seen().filter(|_| cells.contains(&cell.index()))
        });
        cells.len() >= MIN_CLUES && solve(&grid).unique().is_some()
    };
    // Highlighting can split the givens into several shades.
    let plainest = (2..groups.len()).map(|count| groups[..count].concat());
    let Some(givens) = groups.iter().cloned().chain(plainest).find(|cells| is_proper(cells)) else {
        return Vec::new();
    };
    let others: Vec<usize> =
        typeset.iter().copied().filter(|cell| !givens.contains(cell)).collect();
    // In a photo, a stain or a reflection can recolour a digit or two.
    if is_screenshot || others.len() >= 3 { others } else { Vec::new() }
}

/// Single-linkage clusters, so that a gradual shift of light does not split one ink.
fn group(evidence: &Evidence, cells: &[usize], is_screenshot: bool) -> Vec<Vec<usize>> {
    let are_alike = |a: usize, b: usize| {
        let (a, b) = (&evidence.ink[a], &evidence.ink[b]);
        let ([a_red, a_blue], [b_red, b_blue]) =
            (a.tint.unwrap_or_default(), b.tint.unwrap_or_default());
        let hue = (a_red - b_red).hypot(a_blue - b_blue);
        if is_screenshot {
            hue.hypot(a.level - b.level) < SAME_ON_SCREEN
        } else {
            hue < SAME_IN_PHOTO
        }
    };
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for &cell in cells {
        let near = groups.extract_if(.., |group| group.iter().any(|&other| are_alike(cell, other)));
        let joined = near.flatten().chain([cell]).collect();
        groups.push(joined);
    }
    groups
}

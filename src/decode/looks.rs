//! The groups into which typeset digits fall by their colours, their weight or their slant.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::evidence::Look;
use crate::puzzle::Cell;

type Trait = fn(&Look, &Look) -> f32;

/// How far apart two looks are in each trait, in units of the least step that a theme would use.
const TRAITS: [Trait; 4] = [
    |a, b| apart(a.paper, b.paper) / 4.0,
    |a, b| apart(a.ink, b.ink) / 14.0,
    |a, b| (a.stroke / b.stroke).ln().abs() / 0.08,
    |a, b| (a.slant - b.slant).abs() / 0.08,
];
/// Groups lie this many times further apart than any two neighbours within one.
const CLEAR_GAP: f32 = 1.8;
/// Givens, entries and mistakes, each with and without a highlight.
const MAX_GROUPS: usize = 6;

/// For each trait that parts the digits, its groups.
pub fn groupings(looks: &BTreeMap<Cell, Look>) -> impl Iterator<Item = Vec<Vec<Cell>>> {
    TRAITS.into_iter().filter_map(|distance| {
        let tree = spanning_tree(looks, distance);
        let gaps = tree.iter().map(|joint| joint.gap).sorted_by(|a, b| b.total_cmp(a));
        let steps = gaps.tuple_windows().take(MAX_GROUPS - 1);
        let (least, _) = steps.filter(|&(gap, next)| gap >= (CLEAR_GAP * next).max(1.0)).last()?;
        let mut firsts = BTreeMap::new();
        for Joint { cell, to, gap } in tree {
            let first = firsts.get(&to).copied().filter(|_| gap < least);
            firsts.insert(cell, first.unwrap_or(cell));
        }
        let heads = firsts.values().copied().unique();
        Some(
            heads
                .map(|head| looks.keys().copied().filter(|c| firsts[c] == head).collect())
                .collect(),
        )
    })
}

struct Joint {
    cell: Cell,
    /// One that comes before it in the tree, or itself if it is the first.
    to: Cell,
    gap: f32,
}

/// By Prim's algorithm. Cutting its longest joints leaves the groups of single linkage.
fn spanning_tree(looks: &BTreeMap<Cell, Look>, distance: Trait) -> Vec<Joint> {
    let mut loose = looks.keys().map(|&cell| Joint { cell, to: cell, gap: f32::MAX }).collect_vec();
    let mut tree = Vec::new();
    while let Some(nearest) = loose.iter().position_min_by(|a, b| a.gap.total_cmp(&b.gap)) {
        let joint = loose.swap_remove(nearest);
        for other in &mut loose {
            let gap = distance(&looks[&joint.cell], &looks[&other.cell]);
            if gap < other.gap {
                (other.to, other.gap) = (joint.cell, gap);
            }
        }
        tree.push(Joint { gap: if tree.is_empty() { 0.0 } else { joint.gap }, ..joint });
    }
    tree
}

fn apart(a: [f32; 3], b: [f32; 3]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}

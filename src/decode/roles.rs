//! Which digits are the givens. Roles are mistaken for many digits alike, so each hypothesis is
//! about the whole page, and its cost says how well it fits their looks and their number.

use std::slice::from_ref;

use itertools::Itertools;
use ndarray::Array2;

use super::looks::groupings;
use crate::evidence::{Evidence, Scores};
use crate::puzzle::{Cell, Layout, Rule, Size};

/// With fewer givens than this, what looks like the player's must be a classic puzzle itself.
const MIN_GIVENS: usize = 12;
const TOO_FEW_COST: f32 = 10.0;
/// Few puzzles have givens in a greater share of their cells. The cost of all the rest as well.
const MANY_GIVENS: (f32, f32) = (0.58, 10.5);
/// Unless all its digits are typeset, a key has at least this share that look like givens.
const KEY_GIVENS: f32 = 0.68;
/// The cost of a key, of its first cell that looks empty, as under glare, and of each further one.
const KEY_COSTS: [f32; 3] = [1.0, 4.0, 0.5];
const PLAINLY_EMPTY: f32 = 0.9;
/// The cost of roles that no one trait of the digits' looks accounts for.
const UNEXPLAINED_COST: f32 = 2.0;
/// The network's mistakes on one page share a cause, so departing from it costs only this many
/// times the logarithm of what it would if they were independent.
const DOUBT_WEIGHT: f32 = 1.5;
/// The cost of supposing that it has the groups of typeset digits right, but the wrong way round.
const EXCHANGE_COST: f32 = 4.0;
/// How surely a digit has the role of its group. A small group may be a highlight on both kinds.
const OF_GROUP: f32 = 0.995;
const OF_SMALL_GROUP: f32 = 0.92;
/// On a page that shows no entry, a digit is this many times likelier to be a given than it looks,
/// which is too clear to overrule. So no misprint is explained away as the only entry.
const UNPLAYED_BIAS: f32 = 150.0;
/// Factors on the odds that each digit is a given, for when the likeliest givens are too few.
const BIASES: [f32; 2] = [7.0, 50.0];

pub struct Hypothesis {
    /// By row and column, the probability that a digit there is a given.
    roles: Array2<f32>,
    /// The digits that may be under a highlight, which hides their role.
    pub highlighted: Vec<Cell>,
    /// In nats.
    pub cost: f32,
    pub is_key: bool,
}

impl Hypothesis {
    /// The evidence with these roles.
    pub fn applied(&self, evidence: &Evidence) -> Evidence {
        let mut applied = evidence.clone();
        applied.cells.zip_mut_with(&self.roles, |scores, &role| {
            // A key has a digit in every cell, so one that does not show is hidden.
            let hidden = if self.is_key { 1.0 - scores.has_digit() } else { scores.hidden };
            let rest = f32::from(!self.is_key);
            let (empty, foreign) = (rest * scores.empty, rest * scores.foreign);
            *scores = Scores { hidden, empty, foreign, ..scores.with_role(role) };
        });
        applied
    }
}

/// Cheapest first, and at least one. `layout` is `None` under unknown rules, which may need no
/// givens at all. `correct` is whether the rules may overrule the pixels.
pub fn hypotheses(evidence: &Evidence, layout: Option<&Layout>, correct: bool) -> Vec<Hypothesis> {
    let size = evidence.size();
    let digits = size.cells().filter(|&cell| evidence[cell].seen().is_some()).collect_vec();
    let givens = |roles: &Array2<f32>| {
        digits.iter().copied().filter(|cell| roles[cell.position()] > 0.5).collect_vec()
    };
    let biased = |bias| evidence.cells.map(|scores| scores.favouring_given(bias).role());
    let all = |role| Array2::from_elem(evidence.cells.dim(), role);
    let seen = match evidence.iter().all(|scores| scores.entry < 0.5) {
        true => evidence.cells.map(|scores| {
            scores.favouring_given(if scores.given > 0.5 { UNPLAYED_BIAS } else { 1.0 }).role()
        }),
        false => biased(1.0),
    };
    let doubt = |roles: &Array2<f32>, is_exchanged: bool| {
        let against = |cell: &Cell| {
            let role = evidence[*cell].role().clamp(1e-4, 1.0 - 1e-4);
            let is_given = (roles[cell.position()] > 0.5) != is_exchanged;
            -(if is_given { role } else { 1.0 - role }).ln()
        };
        DOUBT_WEIGHT * digits.iter().map(against).sum::<f32>().ln_1p()
    };
    let is_typeset = evidence.is_typeset();
    let exchange = if is_typeset { EXCHANGE_COST } else { f32::INFINITY };
    let departure = |roles: &Array2<f32>| doubt(roles, false).min(exchange + doubt(roles, true));
    let (least, seen_givens) = (layout.map_or(0, min_givens), givens(&seen).len());

    let traits = groupings(&evidence.looks).collect_vec();
    let mut found = Vec::new();
    for groups in &traits {
        found.extend(by_looks(evidence, groups).map(|roles| (roles, 0.0, from_ref(groups))));
    }
    if is_typeset && found.is_empty() || seen_givens < least {
        found.push((all(1.0), 0.0, &traits));
    }
    found.push((seen, if found.is_empty() { 0.0 } else { UNEXPLAINED_COST }, &traits));
    let others = (BIASES.map(biased).into_iter().filter(|_| correct))
        .chain(is_typeset.then(|| all(1.0)))
        .chain(layout.filter(|layout| layout.has(Rule::Killer)).map(|_| all(0.0)));
    // These fit neither a trait nor the network.
    found.extend(others.map(|roles| (roles, 2.0 * UNEXPLAINED_COST, &traits[..])));

    let puzzles = found.into_iter().map(|(roles, cost, traits)| {
        let count = givens(&roles).len();
        let excess = (count as f32 / size.area() as f32 - MANY_GIVENS.0) / (1.0 - MANY_GIVENS.0);
        let of_count = if count < least { TOO_FEW_COST } else { excess.max(0.0) * MANY_GIVENS.1 };
        let small = traits.iter().flatten().filter(|group| is_small(group, size));
        let highlighted = small.flatten().copied().unique().collect();
        Hypothesis { cost: cost + of_count + departure(&roles), roles, highlighted, is_key: false }
    });
    let key = key_cost(evidence, seen_givens).map(|cost| Hypothesis {
        cost: cost + departure(&all(1.0)),
        roles: all(1.0),
        highlighted: Vec::new(),
        is_key: true,
    });
    let sorted = puzzles.chain(key).sorted_by(|a, b| a.cost.total_cmp(&b.cost));
    sorted
        .unique_by(|each| (givens(&each.roles), each.is_key && digits.len() < size.area()))
        .collect()
}

/// Further rules make do with fewer givens, and cages with none.
fn min_givens(layout: &Layout) -> usize {
    match layout.size() {
        _ if layout.is_classic() => MIN_GIVENS,
        size if size > Size::CLASSIC || layout.has(Rule::Killer) => 0,
        size => size.side() / 2,
    }
}

/// Each way to take some groups of one trait for the givens, and the other groups for entries.
fn by_looks(evidence: &Evidence, groups: &[Vec<Cell>]) -> impl Iterator<Item = Array2<f32>> {
    (1..(1 << groups.len()) - 1).map(move |chosen: u32| {
        let mut roles = evidence.cells.map(Scores::role);
        for (place, group) in groups.iter().enumerate() {
            let sure = if is_small(group, evidence.size()) { OF_SMALL_GROUP } else { OF_GROUP };
            for cell in group {
                let role = &mut roles[cell.position()];
                let is_given = chosen >> place & 1 == 1;
                *role = if is_given { role.max(sure) } else { role.min(1.0 - sure) };
            }
        }
        roles
    })
}

/// Whether it could be one digit wherever that stands, as apps highlight it.
fn is_small(group: &[Cell], size: Size) -> bool {
    group.len() <= size.side()
}

/// `None` if it can be no answer key. No glare takes a digit from a screenshot.
fn key_cost(evidence: &Evidence, givens: usize) -> Option<f32> {
    let empty = evidence.iter().filter(|scores| scores.empty >= PLAINLY_EMPTY).count();
    let may_be_key = match evidence.looks.len() {
        0 => givens as f32 >= KEY_GIVENS * evidence.size().area() as f32,
        typeset => empty == 0 && typeset as f32 >= KEY_GIVENS * evidence.size().area() as f32,
    };
    let [key, first, further] = KEY_COSTS;
    may_be_key.then(|| key + if empty > 0 { first + further * (empty - 1) as f32 } else { 0.0 })
}

//! Weighs the hypotheses about roles by the rules: givens have one solution, and players are mostly
//! right. Another hypothesis is a rival like any other misreading.

use itertools::Itertools;

use super::belief::Beliefs;
use super::layout::Layouts;
use super::roles::Hypothesis;
use super::search::{self, Doubts, Proper};
use super::{MARGIN, Options, rivals};
use crate::evidence::Evidence;
use crate::solve::Budget;

/// The work that weighing one grid's readings may take, in the budgets of single solves.
const SOLVES: u32 = 3;
/// The cost of supposing a misprint or a lost clue, where other roles would need neither: on
/// paper, and in an app.
const IMPROPER_COSTS: [f32; 2] = [10.0, 14.0];

pub struct Verdict<'a> {
    /// With the roles that were chosen.
    pub evidence: Evidence,
    pub beliefs: Beliefs,
    pub is_key: bool,
    /// `None` if no plausible reading has exactly one solution.
    pub proper: Option<Proper<'a>>,
    /// What decides between different answers, if there are any.
    pub doubts: Option<Doubts>,
    cost: f32,
    has_mistakes: bool,
}

/// Only the first hypothesis may be left without a solution.
pub fn weigh<'a>(
    from_pixels: &Evidence,
    hypotheses: &[Hypothesis],
    layouts: &'a Layouts,
    options: Options,
) -> Verdict<'a> {
    let budget = &mut Budget::of_solves(SOLVES);
    let improper = IMPROPER_COSTS[usize::from(!from_pixels.looks.is_empty())];
    let mut judge = |hypothesis: &Hypothesis| {
        let evidence = hypothesis.applied(from_pixels);
        let beliefs = Beliefs::new(&evidence, options.stated);
        let (proper, doubts) =
            search::judge(&layouts.candidates, &beliefs, options.correct, budget).unzip();
        let mistakes = proper.as_ref().map(|it| beliefs.cost_of_mistakes(&it.givens, &it.solution));
        let cost = proper.as_ref().zip(mistakes).map_or(improper, |(it, more)| it.cost + more);
        Verdict {
            evidence,
            beliefs,
            is_key: hypothesis.is_key,
            proper,
            doubts: doubts.flatten(),
            cost: hypothesis.cost + cost,
            has_mistakes: mistakes > Some(0.0),
        }
    };
    let (mut best, mut others) = (judge(&hypotheses[0]), Vec::new());
    for hypothesis in &hypotheses[1..] {
        // An answer that every digit on the page agrees with has no rival among their subsets.
        if hypothesis.cost > best.cost + if best.has_mistakes { MARGIN } else { 0.0 } {
            break;
        }
        let mut other = judge(hypothesis);
        if other.proper.is_some() && other.cost < best.cost {
            std::mem::swap(&mut best, &mut other);
        }
        others.push(other);
    }
    let Some(proper) = best.proper.as_ref().filter(|_| best.doubts.is_none()) else { return best };
    let close = others.iter().filter(|other| other.cost <= best.cost + MARGIN);
    let rival = close
        .filter_map(|other| other.proper.as_ref())
        .find(|rival| rival.solution != proper.solution);
    let givens = match rival {
        Some(rival) => {
            // The digits that only one of the two answers agrees with.
            let decides = |&cell: &_| {
                let is_right = |it: &Proper| from_pixels[cell].seen() == it.solution[cell];
                is_right(rival) != is_right(proper)
            };
            proper.givens.cells().filter(decides).collect_vec()
        }
        None => rivals::disputed(&best.evidence, proper, options.stated, budget),
    };
    let is_contested = rival.is_some() || !givens.is_empty();
    best.doubts = is_contested.then(|| Doubts { givens, ..Doubts::default() });
    best
}

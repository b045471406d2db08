//! Weighs the hypotheses about roles by the rules: givens have one solution, and players are mostly
//! right. Another hypothesis is a rival like any other misreading.

use itertools::Itertools;

use super::belief::{Beliefs, MISTAKE_COST};
use super::layout::Layouts;
use super::roles::Hypothesis;
use super::search::{self, Doubts, Proper};
use super::{MARGIN, Options, rivals};
use crate::evidence::Evidence;
use crate::puzzle::Cell;
use crate::solve::Budget;

/// The work that weighing one grid's readings may take, in the budgets of single solves.
const SOLVES: u32 = 3;
/// The cost of supposing a misprint or a lost clue, where other roles would need neither: on
/// paper, and in an app.
const IMPROPER_COSTS: [f32; 2] = [10.0, 14.0];
/// Digits at random from a full classic grid have one solution once in e to this power, if they are
/// so many. With each so many more, the power falls by a factor of e.
const COINCIDENCE: (f32, usize, f32) = (9.0, 26, 6.0);
/// The true roles may be none of the hypotheses, and a slip that was played on then shows as one
/// mistake, in a clue. So a lone mistake in an app is not shown by a reading that costs more than
/// this, unless its givens are at least this much of a coincidence.
const FAR_FETCHED: (f32, f32) = (9.0, 1.0);

pub struct Verdict<'a> {
    /// With the roles that were chosen.
    pub evidence: Evidence,
    pub beliefs: Beliefs,
    pub is_key: bool,
    /// `None` if no plausible reading has exactly one solution.
    pub proper: Option<Proper<'a>>,
    /// What decides between different answers, if there are any.
    pub doubts: Option<Doubts>,
    highlighted: Vec<Cell>,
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
    let is_typeset = from_pixels.is_typeset();
    let improper = IMPROPER_COSTS[usize::from(is_typeset)];
    let mut judge = |hypothesis: &Hypothesis| {
        let evidence = hypothesis.applied(from_pixels);
        let beliefs = Beliefs::new(&evidence, options.stated);
        let (proper, doubts) =
            search::judge(&layouts.candidates, &beliefs, options.correct, budget).unzip();
        let mistakes = proper.as_ref().map(|it| beliefs.cost_of_mistakes(&it.givens, &it.solution));
        let cost = proper.as_ref().zip(mistakes).map_or(improper, |(it, more)| {
            it.cost + more - if is_typeset && more > 0.0 { coincidence(it) } else { 0.0 }
        });
        Verdict {
            evidence,
            beliefs,
            is_key: hypothesis.is_key,
            proper,
            doubts: doubts.flatten(),
            highlighted: hypothesis.highlighted.clone(),
            cost: hypothesis.cost + cost,
            has_mistakes: mistakes > Some(0.0),
        }
    };
    let (mut best, mut others) = (judge(&hypotheses[0]), Vec::new());
    for hypothesis in &hypotheses[1..] {
        // An answer that every digit on the page agrees with has no rival among their subsets.
        let reach = if best.has_mistakes { MARGIN + COINCIDENCE.0 - MISTAKE_COST } else { 0.0 };
        if hypothesis.cost > best.cost + reach {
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
    let mistakes = best.beliefs.mistakes(&proper.givens, &proper.solution);
    let is_far_fetched =
        mistakes.len() == 1 && best.cost > FAR_FETCHED.0 && coincidence(proper) < FAR_FETCHED.1;
    let may_have_played_on = is_typeset && mistakes.len() > 1;
    let mut by_hidden_roles = || {
        rivals::by_hidden_roles(&best.beliefs, proper, &best.highlighted, options.stated, budget)
    };
    let givens = match rival {
        Some(rival) => {
            // The digits that only one of the two answers agrees with.
            let decides = |&cell: &_| {
                let is_right = |it: &Proper| from_pixels[cell].seen() == it.solution[cell];
                is_right(rival) != is_right(proper)
            };
            proper.givens.cells().filter(decides).collect_vec()
        }
        None if is_typeset && is_far_fetched => mistakes,
        None if may_have_played_on && let Some(unsure) = by_hidden_roles() => unsure,
        None => rivals::disputed(&best.evidence, proper, options.stated, budget),
    };
    let is_contested = rival.is_some() || !givens.is_empty();
    best.doubts = is_contested.then(|| Doubts { givens, ..Doubts::default() });
    best
}

/// How unlikely it is, in nats, that these givens would have one solution if they were a player's
/// entries. A wrong step that is played on gives many that do, but a setter needs few.
fn coincidence(Proper { candidate, givens, .. }: &Proper) -> f32 {
    let (most, few, scale) = COINCIDENCE;
    let spare = givens.count().saturating_sub(few) as f32;
    if candidate.value.is_classic() { most * (-spare / scale).exp() } else { 0.0 }
}

//! A layout is a reading like any other: there is a likeliest one, and there are rivals.

mod cages;
mod candidates;
mod partition;
mod regions;
mod review;

use itertools::iproduct;

pub use candidates::{Candidate, Candidates};
pub use review::review;

use super::Options;
use crate::evidence::{Evidence, Markings};
use crate::puzzle::{Cell, Layout, Regions, Rule, Rules};
use regions::Shapes;

/// The cost of taking shaded diagonals or windows for decoration. The givens show that they are, by
/// having one solution without the rule and none with it.
const DECORATION_COST: f32 = 2.0;

pub struct Layouts {
    /// The likeliest by its looks, with each sum as it was read. It may have faults.
    pub seen: Layout,
    /// Those without faults.
    pub candidates: Candidates<Layout>,
}

pub fn read(evidence: &Evidence, options: Options) -> Layouts {
    let markings = evidence.markings.as_ref();
    let drawn = drawn(evidence, options);
    let stated = drawn.and_then(|layout| {
        Candidates::new(options.stated.layout(layout).ok().map(|layout| (layout, 0.0)))
    });
    let candidates = stated.and_then(|layout| match markings {
        Some(markings) if layout.has(Rule::Killer) => cages::sums(layout, markings, options.stated),
        _ => Candidates::new(layout.faults().is_empty().then(|| (layout.clone(), 0.0))),
    });
    let seen = stated.likeliest().or(drawn.likeliest());
    let seen = seen.cloned().unwrap_or_else(|| Layout::boxed(evidence.size()));
    Layouts { seen, candidates: candidates.rebased() }
}

/// Whether a grid with these markings is read as a classic one.
pub fn is_classic(markings: &Markings) -> bool {
    let regions = regions::read(markings, Shapes::Either);
    regions.likeliest() == Some(Layout::classic().regions())
        && !(markings.shows_cages() || markings.hints_at_unknown_rules())
        && !(markings.shows(Rule::Diagonal) || markings.shows(Rule::Windoku))
}

/// Whether its borders make boxes or a jigsaw with hardly a fault, as stray lines never do.
pub fn has_clear_regions(markings: &Markings) -> bool {
    regions::read(markings, Shapes::Either).likeliest().is_some_and(|regions| {
        let size = markings.size;
        let is_misfit = |&[a, b]: &[Cell; 2]| {
            (markings.region_border([a, b]) > 0.0) != (regions.of(a) != regions.of(b))
        };
        regions.cells().iter().all(|cells| cells.len() == size.side())
            && size.edges().filter(is_misfit).count() < size.side() / 2
    })
}

/// Whether the borders that show make no regions, and mostly part the digits from the empty cells, as
/// shading does.
fn outlines_digits(evidence: &Evidence, markings: &Markings) -> bool {
    let parts_them =
        |[a, b]: [Cell; 2]| evidence[a].seen().is_some() != evidence[b].seen().is_some();
    markings.shows_regions()
        && regions::mostly(markings, parts_them)
        && !has_clear_regions(markings)
}

/// The layouts that the page may show, with each sum as it seems.
fn drawn(evidence: &Evidence, options: Options) -> Candidates<Layout> {
    let (symbols, markings) = (evidence.symbols, evidence.markings.as_ref());
    let size = symbols.size();
    let is_stated = |rule| match options.rules {
        Rules::Only(rules) => Some(rules.contains(&rule)),
        _ => None,
    };
    let choices = |rule| match is_stated(rule) {
        Some(holds) => vec![(holds, 0.0)],
        None if markings.is_some_and(|markings| markings.shows(rule)) => {
            vec![(true, 0.0), (false, DECORATION_COST)]
        }
        None => vec![(false, 0.0)],
    };
    let further_units = iproduct!(choices(Rule::Diagonal), choices(Rule::Windoku));
    let further_units = Candidates::new(further_units.map(|(a, b)| ((a.0, b.0), a.1 + b.1)));
    let shapes = match is_stated(Rule::Jigsaw) {
        Some(true) => Shapes::Jigsaw,
        Some(false) => Shapes::Boxes,
        None => Shapes::Either,
    };
    let regions = match markings.filter(|_| options.samurai.is_none()) {
        Some(markings) if shapes != Shapes::Jigsaw && outlines_digits(evidence, markings) => {
            Candidates::new(Regions::boxes_either_way(size).map(|boxes| (boxes, 0.0)))
        }
        Some(markings) => regions::read(markings, shapes),
        None => Candidates::new([(Regions::boxes(size), 0.0)]),
    };
    let cages =
        match markings.filter(|shown| is_stated(Rule::Killer).unwrap_or(shown.shows_cages())) {
            Some(markings) => cages::outlines(markings),
            None => Candidates::new([(Vec::new(), 0.0)]),
        };
    regions.and_then(|regions| {
        cages.and_then(|cages| {
            further_units.and_then(|&(has_diagonals, has_windows)| {
                let layout = || {
                    let layout = Layout::boxed(size)
                        .with_symbols(symbols)?
                        .with_regions(regions.clone())?
                        .with_diagonals(has_diagonals)
                        .with_windows(has_windows && size == Layout::classic().size())?
                        .with_cages(cages.clone())?;
                    options.samurai.cloned().into_iter().try_fold(layout, Layout::with_samurai)
                };
                Candidates::new(layout().ok().map(|layout| (layout, 0.0)))
            })
        })
    })
}

#[cfg(test)]
mod tests;

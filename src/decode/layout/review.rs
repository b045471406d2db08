//! Where a layout departs from what the page seems to show.

use super::cages::is_sum;
use crate::decode::{LayoutOverruled, Options};
use crate::evidence::{LogOdds, Markings, probability};
use crate::puzzle::{Cell, Layout, Rule};

#[derive(Default)]
pub struct Review {
    pub corrected: Vec<LayoutOverruled>,
    pub doubtful: Vec<Cell>,
}

/// What is less likely than `sure` to be as the layout has it is doubtful, unless the user has
/// stated it.
pub fn review(layout: &Layout, markings: &Markings, options: Options, sure: f32) -> Review {
    let (mut review, stated) = (Review::default(), options.stated);
    for (rule, said) in [(Rule::Diagonal, stated.diagonal), (Rule::Windoku, stated.windoku)] {
        let is_read = options.reads_rules() && said.is_none();
        let is_overruled = is_read && markings.shows(rule) && !layout.has(rule);
        review.corrected.extend(is_overruled.then_some(LayoutOverruled::Decoration { rule }));
    }
    let mut weigh = |part: LayoutOverruled, likelihood: f32, is_as_seen: bool| {
        review.doubtful.extend(part.cells().iter().filter(|_| likelihood < sure));
        review.corrected.extend((!is_as_seen).then_some(part));
    };
    let likelihood = |is_so: bool, odds: LogOdds| probability(if is_so { odds } else { -odds });
    let is_read = |cell| layout.cage_of(cell).is_some() && !stated.fixes_cage_of(cell);
    for cells @ [a, b] in layout.size().edges() {
        if layout.has(Rule::Jigsaw) && stated.regions.is_none() {
            let used = layout.regions().of(a) != layout.regions().of(b);
            let likelihood = likelihood(used, markings.region_border(cells));
            weigh(LayoutOverruled::RegionBorder { cells, used }, likelihood, likelihood >= 0.5);
        }
        if is_read(a) && is_read(b) {
            let used = layout.cage_of(a) != layout.cage_of(b);
            let likelihood = likelihood(used, markings.cage_border(cells));
            weigh(LayoutOverruled::CageBorder { cells, used }, likelihood, likelihood >= 0.5);
        }
    }
    for cage in layout.cages().iter().filter(|cage| !stated.fixes_sum(cage)) {
        for &cell in &cage.cells {
            let sums = markings.sums.get(&cell);
            let seen = sums.filter(|_| is_sum(markings, cell)).map(|s| s.likeliest() as u8 + 1);
            let used = (cell == cage.cells[0]).then_some(cage.sum);
            let of_sum = |sum: u8| sums.and_then(|sums| sums.get(usize::from(sum).checked_sub(1)?));
            let likelihood = likelihood(used.is_some(), markings.of(cell).has_sum)
                * used.map_or(1.0, |sum| of_sum(sum).copied().unwrap_or(0.0));
            weigh(LayoutOverruled::Sum { cell, seen, used }, likelihood, seen == used);
        }
    }
    review
}

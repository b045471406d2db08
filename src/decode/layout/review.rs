//! Where a layout departs from what the page seems to show.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::cages::is_sum;
use crate::decode::Options;
use crate::evidence::{LogOdds, Markings, probability};
use crate::puzzle::{Cell, Layout, Rule};

/// A part of the layout on which the rules overruled the classifier. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "part", rename_all = "snake_case")]
#[non_exhaustive]
pub enum LayoutOverruled {
    /// A cage's sum.
    Sum {
        /// The cell in whose corner it stands.
        cell: Cell,
        /// The classifier's first choice.
        seen: Option<u8>,
        /// What is reported instead.
        used: Option<u8>,
    },
    /// The edge between two cells of a jigsaw.
    RegionBorder {
        /// The cells.
        cells: [Cell; 2],
        /// Whether it is reported as a border.
        used: bool,
    },
    /// The edge between two caged cells.
    CageBorder {
        /// The cells.
        cells: [Cell; 2],
        /// Whether it is reported as a border.
        used: bool,
    },
    /// Diagonals or windows that are drawn, and that the one solution of the givens does not obey.
    Decoration {
        /// The rule that they would stand for.
        rule: Rule,
    },
}

impl LayoutOverruled {
    /// The cells that it is about.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::Sum { cell, .. } => std::slice::from_ref(cell),
            Self::RegionBorder { cells, .. } | Self::CageBorder { cells, .. } => cells,
            Self::Decoration { .. } => &[],
        }
    }
}

impl fmt::Display for LayoutOverruled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([a, b], group, is_border) = match *self {
            Self::RegionBorder { cells, used } => (cells, "region", used),
            Self::CageBorder { cells, used } => (cells, "cage", used),
            Self::Decoration { rule } => {
                return write!(
                    f,
                    "The page looks like a {rule} puzzle, but the givens have one solution, which breaks that rule. It was taken for decoration; if it is not, check the givens."
                );
            }
            Self::Sum { cell, seen, used } => {
                let [seen, used] =
                    [seen, used].map(|sum| sum.map_or("none".into(), |s| s.to_string()));
                return write!(
                    f,
                    "Corrected the sum at {cell}: it looked like {seen}, but the rules need {used}."
                );
            }
        };
        let (seen, used) = if is_border { ("joined", "different") } else { ("parted", "the same") };
        let plural = if is_border { "s" } else { "" };
        write!(
            f,
            "Corrected {a} and {b}: they looked {seen}, but the rules need them in {used} {group}{plural}."
        )
    }
}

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

//! Cages and their sums, from the outlines and the small numbers that a page shows.

use itertools::Itertools;

use super::candidates::Candidates;
use super::partition::{Borders, Edge, Groups, cost_of, search};
use crate::decode::combinations::{Change, Combinations};
use crate::decode::{Corrections, MAX_CHANGE_COST};
use crate::evidence::{Markings, Sums};
use crate::puzzle::{Cage, Cell, Layout};

/// What misread sums may cost. Their total and the solver both check them, so one that is fairly
/// clear may yet be overruled.
const MAX_COST_OF_SUMS: f32 = 2.0 * MAX_CHANGE_COST;
/// The choices of sums that are tried.
const MAX_CHOICES: usize = 3000;
/// If this share of the cells looks caged, all are.
const COVERED: f32 = 0.9;
/// The group of the cells that are in no cage.
const UNCAGED: usize = usize::MAX;

/// Each way to draw the cages, with the sum that each seems to have. Never empty.
pub fn outlines(markings: &Markings) -> Candidates<Vec<Cage>> {
    let (size, cells) = (markings.size, markings.size.cells().collect_vec());
    let caged = size.cells().filter(|&cell| markings.of(cell).is_caged > 0.0);
    let is_covered = caged.count() as f32 >= COVERED * size.area() as f32;
    let borders = Borders::new(size, |edge| markings.cage_border(edge));
    // A cell twice over stands for whether it holds a sum.
    let corners = markings.sums.keys().map(|&cell| ([cell; 2], markings.of(cell).has_sum));
    let doubts = borders.edges.iter().copied().chain(corners).collect_vec();
    let group = |flipped: &[Edge]| {
        let has_sum = |cell| is_sum(markings, cell) != flipped.contains(&[cell; 2]);
        // A cage has one sum. Where all cells are caged, a group without any joins its neighbour
        // even across a border.
        let join = |(a, a_sum): (usize, bool), (b, b_sum): (usize, bool), is_open| {
            let may_join = !(a_sum && b_sum) && (is_open || is_covered && a_sum != b_sum);
            (may_join && a + b <= size.side()).then_some((a + b, a_sum || b_sum))
        };
        let groups = borders.groups(flipped, |cell| (1, has_sum(cell)), join);
        let is_cage = |first: usize| is_covered || has_sum(cells[first]);
        let groups = groups.into_iter().map(|first| if is_cage(first) { first } else { UNCAGED });
        let groups = groups.collect_vec();
        let cell_costs = cells.iter().zip(&groups).enumerate().map(|(place, (&cell, &group))| {
            let shown = markings.of(cell);
            cost_of(group == place, shown.has_sum) + cost_of(group != UNCAGED, shown.is_caged)
        });
        let cost = borders.cost(|cell| groups[size.index(cell)]) + cell_costs.sum::<f32>();
        (groups, cost)
    };
    // A cage whose sum does not show is left out, which can lead to no wrong answer.
    let cages = |groups: &Groups| {
        let cage = |(&first, sums): (&Cell, &Sums)| {
            let cells = size.cells().filter(|&cell| groups[size.index(cell)] == size.index(first));
            let cage = Cage::new(sums.likeliest() as u8 + 1, cells);
            (!cage.cells.is_empty()).then_some(cage)
        };
        markings.sums.iter().filter_map(cage).collect_vec()
    };
    let mut found = search(size, &doubts, group, |groups| Some(cages(groups))).rebased();
    if found.likeliest().is_none() {
        found.add(cages(&group(&[]).0), 0.0);
        found.cut_off(0.0);
    }
    found
}

pub fn is_sum(markings: &Markings, cell: Cell) -> bool {
    markings.sums.contains_key(&cell) && markings.of(cell).has_sum > 0.0
}

/// The layout with each choice of sums that its cages could have.
pub fn sums(layout: &Layout, markings: &Markings, stated: &Corrections) -> Candidates<Layout> {
    let (size, cages) = (layout.size(), layout.cages());
    let mut changes = Vec::new();
    for (place, cage) in cages.iter().enumerate().filter(|(_, cage)| !stated.fixes_sum(cage)) {
        let Some(sums) = markings.sums.get(&cage.cells[0]) else { continue };
        let rivals = (1..).zip(sums.iter()).filter(|&(sum, _)| {
            sum != cage.sum && Cage::new(sum, cage.cells.iter().copied()).is_possible(size)
        });
        let cost = |probability: f32| (sums.peak() / probability).ln();
        changes.extend(rivals.map(|(sum, &p)| Change { place, content: sum, cost: cost(p) }));
    }
    let total = |cages: &[Cage]| cages.iter().map(|cage| isize::from(cage.sum)).sum::<isize>();
    let shortfall = layout.cage_total().map(|expected| expected as isize - total(cages));
    let gain = |change: &Change<usize, u8>| {
        isize::from(change.content) - isize::from(cages[change.place].sum)
    };
    let mut found = Candidates::new([]);
    for (tried, (changes, cost)) in Combinations::new(changes, f32::INFINITY).enumerate() {
        if tried == MAX_CHOICES || !found.is_within_reach(cost, MAX_COST_OF_SUMS) {
            found.cut_off(cost);
            break;
        }
        if shortfall.is_none_or(|shortfall| shortfall == changes.iter().map(gain).sum::<isize>()) {
            let mut cages = cages.to_vec();
            changes.iter().for_each(|change| cages[change.place].sum = change.content);
            let chosen = layout.clone().with_cages(cages).into_iter();
            chosen
                .filter(|chosen| chosen.faults().is_empty())
                .for_each(|chosen| found.add(chosen, cost));
        }
    }
    found
}

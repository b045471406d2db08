//! The arithmetic of killer puzzles: the digits that make a sum, and the rule of 45.

use std::sync::LazyLock;

use itertools::{Itertools, chain, iproduct};

use super::masks::ones;
use super::model::Model;
use crate::puzzle::Size;

/// One more than the largest sum of different digits.
const SUMS: usize = Size::LARGEST.unit_sum() + 1;

/// Every set of digits, ascending, by their number and sum.
static COMBINATIONS: LazyLock<Vec<Vec<u16>>> = LazyLock::new(|| {
    let mut table = vec![Vec::new(); (Size::LARGEST.side() + 1) * SUMS];
    for digits in 0..=u16::MAX {
        let sum: usize = ones(digits).map(|index| index + 1).sum();
        table[digits.count_ones() as usize * SUMS + sum].push(digits);
    }
    table
});

/// The sets of `count` different digits that add up to `sum`.
pub fn combinations(size: Size, count: usize, sum: usize) -> &'static [u16] {
    let all = COMBINATIONS.get(count * SUMS + sum).filter(|_| sum < SUMS);
    all.map_or(&[], |all| &all[..all.partition_point(|&set| u32::from(set) >> size.side() == 0)])
}

/// What the rule of 45 says of some units that share no cell: their digits have a known sum, so
/// the `innies` less the `outies` make what the cages do not account for.
#[derive(Clone)]
pub struct Balance {
    /// Places in [`Model::units`].
    pub units: Vec<usize>,
    /// Which cages are counted.
    pub counted: Share,
    /// The variables of those units that are in none of the cages counted.
    pub innies: Vec<usize>,
    /// The variables of the cages counted that are in none of those units.
    pub outies: Vec<usize>,
    pub difference: isize,
}

/// How much of a cage lies in some units.
#[derive(Clone, Copy)]
pub enum Share {
    Whole,
    Most,
    Any,
}

/// The balances of each unit, of each run of rows or columns, and of each two regions.
pub fn balances(model: &Model) -> Vec<Balance> {
    if model.cages.is_empty() {
        return Vec::new();
    }
    let side = model.size.side();
    let runs = iproduct!(2..side, [0, side]).flat_map(|(length, lines)| {
        (lines..=lines + side - length).map(move |first| (first..first + length).collect())
    });
    let (single, regions) = ((0..model.units.len()).map(|unit| vec![unit]), 2 * side..3 * side);
    let areas = chain!(single, runs, regions.combinations(2));
    areas.flat_map(|units| balances_of(model, &units)).collect()
}

/// Counts the cages that lie wholly in the units, then those that lie mostly in them, then all.
fn balances_of(model: &Model, units: &[usize]) -> Vec<Balance> {
    let mut is_inside = vec![false; model.givens.len()];
    units.iter().flat_map(|&unit| &model.units[unit]).for_each(|&each| is_inside[each] = true);
    let mut is_innie = is_inside.clone();
    let mut balance = Balance {
        units: units.to_vec(),
        counted: Share::Whole,
        innies: Vec::new(),
        outies: Vec::new(),
        difference: (units.len() * model.size.unit_sum()) as isize,
    };
    let mut by_share = [Vec::new(), Vec::new(), Vec::new()];
    for cage in &model.cages {
        let inside = cage.variables.iter().filter(|&&each| is_inside[each]).count();
        let outside = cage.variables.len() - inside;
        if inside > 0 {
            by_share[usize::from(outside > 0) + usize::from(outside >= inside)].push(cage);
        }
    }
    let shares = [Share::Whole, Share::Most, Share::Any].into_iter().zip(by_share);
    let balances = shares.filter(|(_, cages)| !cages.is_empty()).map(|(counted, cages)| {
        for cage in cages {
            balance.difference -= cage.sum as isize;
            balance.outies.extend(cage.variables.iter().filter(|&&each| !is_inside[each]));
            cage.variables.iter().for_each(|&each| is_innie[each] = false);
        }
        balance.outies.sort_unstable();
        Balance {
            counted,
            innies: is_innie.iter().positions(|&is| is).collect(),
            ..balance.clone()
        }
    });
    balances.collect()
}

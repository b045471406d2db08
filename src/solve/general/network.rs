//! The constraints of a puzzle, explicit and implied, in the form in which they are propagated.

use std::ops::BitOrAssign;

use arrayvec::ArrayVec;
use itertools::{Itertools, chain};

use crate::puzzle::Size;
use crate::solve::model::Model;
use crate::solve::sums::{Balance, balances, combinations};

pub const MOST_MEMBERS: usize = Size::LARGEST.side();

/// Room for the 442 of a 16×16 grid or a samurai with a cage for each cell. Implied ones get the rest.
const MOST_CONSTRAINTS: usize = 512;

/// A longer sum of digits that may repeat costs more to propagate than it rules out.
const MOST_TERMS: usize = 5;

pub struct Network {
    pub size: Size,
    /// Cheaper ones come first.
    pub constraints: Vec<Constraint>,
    /// For each variable, the constraints on it.
    pub watchers: Vec<Constraints>,
}

pub struct Constraint {
    pub members: ArrayVec<u16, MOST_MEMBERS>,
    pub demand: Demand,
    pub overlaps: Vec<Overlap>,
}

pub enum Demand {
    /// The members hold each digit of one of these sets once. A unit has one set, of all digits.
    Combination(&'static [u16]),
    /// The first `added` members, less the others, make `difference`.
    Balance { added: usize, difference: isize },
}

/// Two or more members that a combination shares with another.
pub struct Overlap {
    pub other: usize,
    /// A bit for each member that is shared.
    pub shared: u16,
    /// A bit for each of the other's members that is not.
    pub beyond: u16,
}

impl Network {
    /// The units and cages.
    pub fn new(model: &Model) -> Self {
        let size = model.size;
        let mut network = Self {
            size,
            constraints: Vec::with_capacity(model.units.len() + model.cages.len()),
            watchers: vec![Constraints::default(); model.givens.len()],
        };
        model.units.iter().for_each(|unit| network.add_combination(unit, size.unit_sum()));
        model.cages.iter().for_each(|cage| network.add_combination(&cage.variables, cage.sum));
        network
    }

    /// Adds what the rule of 45 says, and notes where combinations overlap. False if the rule
    /// shows that the sums are wrong.
    pub fn add_implied(&mut self, model: &Model) -> bool {
        let mut balances = balances(model);
        for Balance { innies, outies, difference, .. } in &mut balances {
            if innies.is_empty() {
                std::mem::swap(innies, outies);
                *difference = -*difference;
            }
        }
        if balances.iter().any(|each| each.innies.is_empty() && each.difference != 0) {
            return false;
        }
        balances.sort_by_key(|balance| balance.innies.len() + balance.outies.len());
        let balances =
            balances.iter().filter(|each| (1..self.size.side()).contains(&each.innies.len()));
        let (hidden_cages, others): (Vec<&Balance>, Vec<&Balance>) = balances
            .unique_by(|each| (&each.innies, &each.outies, each.difference))
            .partition(|each| each.outies.is_empty() && self.must_differ(&each.innies));

        for cage in hidden_cages {
            self.add_combination(&cage.innies, cage.difference.max(0) as usize);
        }
        for index in 0..self.constraints.len() {
            self.constraints[index].overlaps = self.overlaps(index, model);
        }
        for Balance { innies, outies, difference, .. } in others {
            if innies.len() + outies.len() <= MOST_TERMS {
                let demand = Demand::Balance { added: innies.len(), difference: *difference };
                self.add(&chain(innies, outies).copied().collect_vec(), demand);
            }
        }
        true
    }

    pub fn all(&self) -> Constraints {
        let mut all = Constraints::default();
        (0..self.constraints.len()).for_each(|index| all.insert(index));
        all
    }

    fn add_combination(&mut self, variables: &[usize], sum: usize) {
        self.add(variables, Demand::Combination(combinations(self.size, variables.len(), sum)));
    }

    fn add(&mut self, variables: &[usize], demand: Demand) {
        let index = self.constraints.len();
        if index < MOST_CONSTRAINTS {
            variables.iter().for_each(|&variable| self.watchers[variable].insert(index));
            let members = variables.iter().map(|&variable| variable as u16).collect();
            self.constraints.push(Constraint { members, demand, overlaps: Vec::new() });
        }
    }

    /// Holds only while every constraint is a combination.
    fn must_differ(&self, variables: &[usize]) -> bool {
        let mut pairs = variables.iter().array_combinations();
        pairs.all(|[&one, &other]| self.watchers[one].meets(&self.watchers[other]))
    }

    /// Those with a unit or cage on one side at least.
    fn overlaps(&self, index: usize, model: &Model) -> Vec<Overlap> {
        let explicit = model.units.len() + model.cages.len();
        let within = |one: usize, other: usize| {
            let members = self.constraints[one].members.iter().rev();
            members.fold(0_u16, |bits, &member| {
                bits << 1 | u16::from(self.watchers[usize::from(member)].contains(other))
            })
        };
        let mut neighbours = Constraints::default();
        for &member in &self.constraints[index].members {
            neighbours |= &self.watchers[usize::from(member)];
        }
        let others = std::iter::from_fn(|| neighbours.pop());
        let others = others.filter(|&other| other != index && index.min(other) < explicit);
        let overlaps = others.filter_map(|other| {
            let shared = Some(within(index, other)).filter(|shared| shared.count_ones() > 1)?;
            let all = u16::MAX >> (MOST_MEMBERS - self.constraints[other].members.len());
            Some(Overlap { other, shared, beyond: all & !within(other, index) })
        });
        overlaps.collect()
    }
}

/// A set of places in [`Network::constraints`].
#[derive(Clone, Copy, Default)]
pub struct Constraints([u64; MOST_CONSTRAINTS / 64]);

impl Constraints {
    pub fn insert(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }

    pub fn remove(&mut self, index: usize) {
        self.0[index / 64] &= !(1 << (index % 64));
    }

    fn contains(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).any(|(ours, theirs)| ours & theirs != 0)
    }

    /// Takes out the first.
    pub fn pop(&mut self) -> Option<usize> {
        let (place, word) = self.0.iter_mut().find_position(|word| **word != 0)?;
        let bit = word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(place * 64 + bit)
    }
}

impl BitOrAssign<&Self> for Constraints {
    fn bitor_assign(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(ours, theirs)| *ours |= theirs);
    }
}

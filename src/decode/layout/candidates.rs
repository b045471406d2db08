//! The plausible readings of one part of a layout.

use crate::decode::{MARGIN, MAX_CHANGE_COST};

/// No reading that costs this much more than the likeliest can be adopted, or be a rival.
const REACH: f32 = MAX_CHANGE_COST + MARGIN;
/// So many are kept. A page that allows more is too blurred to vouch for.
const MAX_CANDIDATES: usize = 40;

#[derive(Clone)]
pub struct Candidate<T> {
    pub value: T,
    /// In nats.
    pub cost: f32,
}

/// Different values, cheapest first.
#[derive(Clone)]
pub struct Candidates<T> {
    list: Vec<Candidate<T>>,
    /// Those that cost this or more may be missing.
    horizon: f32,
}

impl<T: PartialEq> Candidates<T> {
    /// From values with their costs, in any order.
    pub fn new(values: impl IntoIterator<Item = (T, f32)>) -> Self {
        let mut candidates = Self { list: Vec::new(), horizon: f32::INFINITY };
        values.into_iter().for_each(|(value, cost)| candidates.add(value, cost));
        candidates
    }

    /// Whether a value of this cost could yet be adopted, or be a rival. With none so far, that is
    /// up to `limit`.
    pub fn is_within_reach(&self, cost: f32, limit: f32) -> bool {
        cost <= self.least_cost().map_or(limit, |least| least + REACH)
    }

    /// Notes that the search stopped short of this cost.
    pub fn cut_off(&mut self, cost: f32) {
        self.horizon = self.horizon.min(cost);
    }

    pub fn add(&mut self, value: T, cost: f32) {
        match self.list.iter().position(|old| old.value == value) {
            Some(place) if self.list[place].cost <= cost => return,
            Some(place) => drop(self.list.remove(place)),
            None => {}
        }
        self.list
            .insert(self.list.partition_point(|old| old.cost <= cost), Candidate { value, cost });
        if self.list.len() > MAX_CANDIDATES {
            self.list.pop().into_iter().for_each(|dropped| self.cut_off(dropped.cost));
        }
    }

    /// Goes on from each value within reach, adding the costs.
    pub fn and_then<U: PartialEq>(
        &self,
        mut next: impl FnMut(&T) -> Candidates<U>,
    ) -> Candidates<U> {
        let mut all = Candidates { list: Vec::new(), horizon: self.horizon };
        for Candidate { value, cost } in &self.list {
            if !all.is_within_reach(*cost, all.horizon) {
                break;
            }
            let more = next(value);
            all.cut_off(cost + more.horizon);
            more.list.into_iter().for_each(|each| all.add(each.value, cost + each.cost));
        }
        all
    }

    /// With costs that count from the likeliest.
    pub fn rebased(mut self) -> Self {
        let least = self.least_cost().unwrap_or(0.0);
        self.list.iter_mut().for_each(|candidate| candidate.cost -= least);
        Self { horizon: self.horizon - least, ..self }
    }

    pub fn likeliest(&self) -> Option<&T> {
        self.list.first().map(|candidate| &candidate.value)
    }

    pub fn up_to(&self, limit: f32) -> impl Iterator<Item = &Candidate<T>> {
        self.list.iter().take_while(move |candidate| candidate.cost <= limit)
    }

    pub fn is_complete_to(&self, limit: f32) -> bool {
        limit < self.horizon
    }

    fn least_cost(&self) -> Option<f32> {
        self.list.first().map(|candidate| candidate.cost)
    }
}

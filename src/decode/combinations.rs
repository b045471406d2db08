//! Departures from the likeliest reading, cheapest first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Another content for one place. Its cost is the log of how many times less likely it is, in nats.
#[derive(Clone, Copy)]
pub struct Change<Place, Content> {
    pub place: Place,
    pub content: Content,
    pub cost: f32,
}

/// Every combination of changes to different places up to a cost, with that cost, starting with none.
pub struct Combinations<Place, Content> {
    changes: Vec<Change<Place, Content>>,
    limit: f32,
    /// The cost's bits, which sort as it does, and ascending places in `changes`.
    queue: BinaryHeap<Reverse<(u32, Vec<usize>)>>,
}

impl<Place: Copy + PartialEq, Content: Copy> Combinations<Place, Content> {
    pub fn new(changes: impl IntoIterator<Item = Change<Place, Content>>, limit: f32) -> Self {
        let mut changes: Vec<_> = changes.into_iter().filter(|each| each.cost <= limit).collect();
        changes.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        Self { changes, limit, queue: BinaryHeap::from([Reverse((0, Vec::new()))]) }
    }

    /// Queues `kept` with the cheapest change from `from` on that touches another place.
    fn queue_extension(&mut self, kept: &[usize], from: usize) {
        let changes = &self.changes;
        let is_free = |&next: &usize| kept.iter().all(|&k| changes[k].place != changes[next].place);
        let Some(next) = (from..changes.len()).find(is_free) else { return };
        let chosen = [kept, &[next]].concat();
        let cost: f32 = chosen.iter().map(|&index| changes[index].cost).sum();
        if cost <= self.limit {
            self.queue.push(Reverse((cost.abs().to_bits(), chosen)));
        }
    }
}

impl<Place: Copy + PartialEq, Content: Copy> Iterator for Combinations<Place, Content> {
    type Item = (Vec<Change<Place, Content>>, f32);

    fn next(&mut self) -> Option<Self::Item> {
        let Reverse((cost, chosen)) = self.queue.pop()?;
        self.queue_extension(&chosen, chosen.last().map_or(0, |last| last + 1));
        if let Some((last, rest)) = chosen.split_last() {
            self.queue_extension(rest, last + 1);
        }
        Some((chosen.iter().map(|&index| self.changes[index]).collect(), f32::from_bits(cost)))
    }
}

//! How likely each given is, and what it costs to depart from the likeliest.

use super::Corrections;
use crate::evidence::Evidence;
use crate::puzzle::{Cell, Digit, Grid};

/// How often a player's entry is right.
pub const ENTRY_IS_RIGHT: f32 = 0.97;

/// Another given for a cell. Its cost is the log of how many times less likely it is, in nats.
#[derive(Clone, Copy)]
pub struct Change {
    pub cell: Cell,
    pub content: Option<Digit>,
    pub cost: f32,
}

#[derive(Clone)]
pub struct Beliefs {
    /// By cell: the probability of no given, then of each digit as the given.
    given: [[f32; 10]; 81],
    /// By cell: the probability of each digit as an entry, which is part of "no given".
    entry: [[f32; 9]; 81],
}

fn slot(content: Option<Digit>) -> usize {
    content.map_or(0, |digit| digit.get().into())
}

fn contents() -> impl Iterator<Item = Option<Digit>> {
    (0..=9).map(Digit::new)
}

impl Beliefs {
    pub fn new(evidence: &Evidence, stated: &Corrections) -> Self {
        let mut beliefs = Self { given: [[0.0; 10]; 81], entry: [[0.0; 9]; 81] };
        for cell in Cell::all() {
            let scores = &evidence[cell];
            for content in contents() {
                beliefs.given[cell.index()][slot(content)] = scores.of_given(content);
            }
            beliefs.entry[cell.index()] = scores.digit.map(|digit| digit * scores.entry);
        }
        for (cell, content) in stated.stated_givens() {
            beliefs.given[cell.index()] =
                std::array::from_fn(|other| f32::from(other == slot(content)));
            beliefs.entry[cell.index()] = [0.0; 9];
        }
        beliefs
    }

    pub fn of(&self, cell: Cell, content: Option<Digit>) -> f32 {
        self.given[cell.index()][slot(content)]
    }

    pub fn first_choices(&self) -> Grid {
        Grid::from_fn(|cell| {
            contents().max_by(|&a, &b| self.of(cell, a).total_cmp(&self.of(cell, b))).flatten()
        })
    }

    /// Every departure from the first choices that costs no more than `limit`, cheapest first.
    pub fn changes(&self, limit: f32) -> Vec<Change> {
        let (first, least_ratio) = (self.first_choices(), (-limit).exp());
        let mut changes = Vec::new();
        for cell in Cell::all() {
            for content in contents().filter(|&content| content != first[cell]) {
                let ratio = self.of(cell, content) / self.of(cell, first[cell]);
                if ratio >= least_ratio {
                    changes.push(Change { cell, content, cost: -ratio.ln() });
                }
            }
        }
        changes.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        changes
    }

    /// The cost of a whole reading over the first choices.
    pub fn cost(&self, givens: &Grid) -> f32 {
        let first = self.first_choices();
        first
            .differences(givens)
            .map(|cell| (self.of(cell, first[cell]) / self.of(cell, givens[cell])).ln())
            .sum()
    }

    /// The beliefs for weighing answers rather than readings. If one of these givens were really
    /// an entry, it would still most likely be right, and support the same answer.
    ///
    /// Doubt that a given is there also counts for every other digit. A clue that is half hidden can look
    /// a little like one digit and not at all like its own.
    pub fn about_answer(&self, givens: &Grid) -> Self {
        let mut beliefs = self.clone();
        for (cell, digit) in givens.filled() {
            let support = ENTRY_IS_RIGHT * self.entry[cell.index()][digit.index()];
            beliefs.given[cell.index()][slot(Some(digit))] += support;
            beliefs.given[cell.index()][0] -= support;
            let belief = self.of(cell, Some(digit));
            let floor = (beliefs.of(cell, None) / 9.0).min(belief);
            for rival in &mut beliefs.given[cell.index()][1..] {
                *rival = rival.max(floor);
            }
        }
        beliefs
    }
}

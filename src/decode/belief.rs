//! How likely each given is, and what it costs to depart from the likeliest.

use std::iter::once;

use ndarray::Array3;

use super::Corrections;
use super::combinations::Change;
use crate::evidence::Evidence;
use crate::puzzle::{Cell, Digit, Grid, Size};

/// How often a player's entry is right.
pub const ENTRY_IS_RIGHT: f32 = 0.97;

/// The cost of a player's first mistake.
pub const MISTAKE_COST: f32 = 5.0;
/// What e times as many add: one wrong step leads to more. On paper they are more often a sign of a
/// misread given than in an app.
const FURTHER_MISTAKES: [f32; 2] = [4.0, 1.5];
/// A digit this likely bears witness for or against an answer.
const WITNESS: f32 = 0.9;

pub type GivenChange = Change<Cell, Option<Digit>>;

#[derive(Clone)]
pub struct Beliefs {
    size: Size,
    /// By row and column: the probability of no given, then of each digit as the given.
    given: Array3<f32>,
    /// Likewise of each digit as an entry, which is part of "no given".
    entry: Array3<f32>,
    /// The clear digits on the page. A stated entry may have been played on our own reading.
    witnesses: Grid,
    further_mistakes: f32,
}

fn slot(cell: Cell, content: Option<Digit>) -> (usize, usize, usize) {
    let (row, column) = cell.position();
    (row, column, content.map_or(0, |digit| digit.get().into()))
}

/// Nothing, and then each digit.
pub fn contents(size: Size) -> impl Iterator<Item = Option<Digit>> {
    once(None).chain(size.digits().map(Some))
}

impl Beliefs {
    pub fn new(evidence: &Evidence, stated: &Corrections) -> Self {
        let size = evidence.size();
        let zeros = Array3::zeros((size.side(), size.side(), size.side() + 1));
        let is_witness =
            |cell| evidence[cell].legibility() > WITNESS && !stated.entries.contains_key(&cell);
        let witnesses = Grid::of_size(size, |c| evidence[c].seen().filter(|_| is_witness(c)));
        let further_mistakes = FURTHER_MISTAKES[usize::from(evidence.is_typeset())];
        let mut beliefs =
            Self { size, given: zeros.clone(), entry: zeros, witnesses, further_mistakes };
        for cell in size.cells() {
            let scores = &evidence[cell];
            for content in contents(size) {
                beliefs.given[slot(cell, content)] = scores.of_given(content);
                beliefs.entry[slot(cell, content)] =
                    content.map_or(0.0, |digit| scores.of(digit) * scores.entry);
            }
        }
        for (cell, given) in stated.stated_givens() {
            for content in contents(size) {
                beliefs.given[slot(cell, content)] = f32::from(content == given);
                beliefs.entry[slot(cell, content)] = 0.0;
            }
        }
        beliefs
    }

    pub fn of(&self, cell: Cell, content: Option<Digit>) -> f32 {
        self.given[slot(cell, content)]
    }

    pub fn first_choices(&self) -> Grid {
        Grid::of_size(self.size, |cell| {
            let likelier = |a: &_, b: &_| self.of(cell, *a).total_cmp(&self.of(cell, *b));
            contents(self.size).max_by(likelier).flatten()
        })
    }

    /// Every departure from the first choices that costs no more than `limit`, cheapest first.
    pub fn changes(&self, limit: f32) -> Vec<GivenChange> {
        let (first, least_ratio) = (self.first_choices(), (-limit).exp());
        let mut changes = Vec::new();
        for cell in self.size.cells() {
            for content in contents(self.size).filter(|&content| content != first[cell]) {
                let ratio = self.of(cell, content) / self.of(cell, first[cell]);
                if ratio >= least_ratio {
                    changes.push(Change { place: cell, content, cost: -ratio.ln() });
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

    /// The player's clear entries, if these are the givens.
    pub fn entries(&self, givens: &Grid) -> Grid {
        self.witnesses.without(givens)
    }

    /// Those of them that differ from an answer.
    pub fn mistakes(&self, givens: &Grid, answer: &Grid) -> Vec<Cell> {
        let entries = self.entries(givens);
        entries.differences(answer).filter(|&cell| entries[cell].is_some()).collect()
    }

    pub fn cost_of_mistakes(&self, givens: &Grid, answer: &Grid) -> f32 {
        match self.mistakes(givens, answer).len() {
            0 => 0.0,
            count => MISTAKE_COST + self.further_mistakes * (count as f32).ln(),
        }
    }

    /// The beliefs for weighing answers rather than readings. If one of these givens were really
    /// an entry, it would still most likely be right, and support the same answer.
    ///
    /// Doubt that a given is there also counts for every other digit. A clue that is half hidden can look
    /// a little like one digit and not at all like its own.
    pub fn about_answer(&self, givens: &Grid) -> Self {
        let mut beliefs = self.clone();
        for (cell, digit) in givens.filled() {
            let support = ENTRY_IS_RIGHT * self.entry[slot(cell, Some(digit))];
            beliefs.given[slot(cell, Some(digit))] += support;
            beliefs.given[slot(cell, None)] -= support;
            let belief = self.of(cell, Some(digit));
            let floor = (beliefs.of(cell, None) / self.size.side() as f32).min(belief);
            for rival in self.size.digits() {
                beliefs.given[slot(cell, Some(rival))] = beliefs.of(cell, Some(rival)).max(floor);
            }
        }
        beliefs
    }
}

//! Forcing chains and nets: suppose a candidate, and follow singles to a contradiction.

use arrayvec::ArrayVec;

use super::constraint::Constraint;
use super::deduction::{Deduction, emptied, forced};
use super::geometry::Geometry;
use super::graph::Claim;
use super::notes::Notes;
use super::set::{Cells, Width};
use crate::solve::{Candidate, Link, Technique};

/// Which singles may be followed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// Those of the supposed digit alone, known as Nishio.
    OneDigit,
    /// Those along strong links, so that each has one cause.
    Chains,
    /// All of them.
    Net,
}

/// How many times longer a proof may be if it leads straight to a digit. A player would rather
/// follow one long proof than several short ones.
const WORTH_OF_A_PLACEMENT: usize = 3;

/// The contradiction with the shortest proof.
pub fn shortest<W: Width>(notes: &Notes<W>, reach: Reach) -> Option<Deduction<W>> {
    Board::new(notes).best(reach, 1)
}

/// The contradiction that brings a player on most for its length.
pub fn most_useful<W: Width>(notes: &Notes<W>, reach: Reach) -> Option<Deduction<W>> {
    Board::new(notes).best(reach, WORTH_OF_A_PLACEMENT)
}

/// The notes as lists. Candidates are known by their place in `marks`, constraints by their index.
struct Board<'a, W: Width> {
    geometry: &'a Geometry<W>,
    marks: Vec<Mark>,
    /// For each constraint, its open candidates.
    members: Vec<Vec<usize>>,
}

struct Mark {
    candidate: Candidate,
    constraints: ArrayVec<(usize, Constraint), { Constraint::MOST_PER_CANDIDATE }>,
}

/// What follows from one supposition.
#[derive(Default)]
struct Trial {
    /// The candidates found true, each with the constraint that forced it. First the supposition.
    placed: Vec<(usize, Option<Constraint>)>,
    is_placed: Vec<bool>,
    /// For a candidate found false, the place in `placed` of what excludes it.
    excluded_by: Vec<Option<usize>>,
    /// For each constraint, how many candidates are not yet found false.
    left: Vec<usize>,
}

struct Proof {
    supposed: usize,
    /// In order, each constraint that takes part, and the candidate that it has left. The last has
    /// none.
    stages: Vec<(Constraint, Option<usize>)>,
    /// True candidates, what each excludes, and what that helps to force.
    inferences: Vec<(usize, usize, Option<usize>)>,
}

impl<'a, W: Width> Board<'a, W> {
    fn new(notes: &Notes<'a, W>) -> Self {
        let geometry = notes.geometry;
        let mut members = vec![Vec::new(); Constraint::count(geometry)];
        let mut marks = Vec::new();
        for candidate in notes.open().iter() {
            let constraints: ArrayVec<_, _> = Constraint::holding(geometry, candidate)
                .map(|each| (each.index(geometry), each))
                .collect();
            constraints.iter().for_each(|&(index, _)| members[index].push(marks.len()));
            marks.push(Mark { candidate, constraints });
        }
        Self { geometry, marks, members }
    }

    fn best(&self, reach: Reach, worth_of_a_placement: usize) -> Option<Deduction<W>> {
        let mut trial = Trial::default();
        let proofs = (0..self.marks.len()).filter_map(|supposed| {
            let emptied = self.follow(supposed, reach, &mut trial)?;
            Some(self.proof(&trial, emptied))
        });
        let cost = |proof: &Proof| {
            let constraints = &self.marks[proof.supposed].constraints;
            let places = constraints.iter().any(|&(index, _)| self.members[index].len() == 2);
            let length = proof.stages.len() + proof.inferences.len();
            if places { length } else { length * worth_of_a_placement }
        };
        Some(self.explained(&proofs.min_by_key(cost)?, reach))
    }

    /// The first constraint that the supposition leaves without a candidate.
    fn follow(&self, supposed: usize, reach: Reach, trial: &mut Trial) -> Option<Constraint> {
        trial.restart(self);
        trial.place(supposed, None);
        // A candidate's first constraint is its cell, which is the only way to another digit.
        let skipped = usize::from(reach == Reach::OneDigit);
        let constraints = |mark: usize| &self.marks[mark].constraints[skipped..];
        let mut next = 0;
        while let Some(&(on, _)) = trial.placed.get(next) {
            for &off in constraints(on).iter().flat_map(|&(index, _)| &self.members[index]) {
                if off == on || trial.excluded_by[off].is_some() {
                    continue;
                }
                trial.excluded_by[off] = Some(next);
                for &(index, constraint) in constraints(off) {
                    let members = &self.members[index];
                    trial.left[index] -= 1;
                    match trial.left[index] {
                        0 => return Some(constraint),
                        1 if reach != Reach::Chains || members.len() == 2 => {
                            let last = members.iter().find(|&&m| trial.excluded_by[m].is_none());
                            trial.place(*last?, Some(constraint));
                        }
                        _ => {}
                    }
                }
            }
            next += 1;
        }
        None
    }

    /// The part of a trial that the contradiction rests on.
    fn proof(&self, trial: &Trial, emptied: Constraint) -> Proof {
        let mut proof =
            Proof { supposed: trial.placed[0].0, stages: Vec::new(), inferences: Vec::new() };
        let mut is_needed = vec![false; trial.placed.len()];
        let mut add = |constraint: Constraint, left: Option<usize>, is_needed: &mut [bool]| {
            proof.stages.push((constraint, left));
            for &off in
                self.members[constraint.index(self.geometry)].iter().filter(|&&m| Some(m) != left)
            {
                if let Some(cause) = trial.excluded_by[off] {
                    is_needed[cause] = true;
                    proof.inferences.push((trial.placed[cause].0, off, left));
                }
            }
        };
        add(emptied, None, &mut is_needed);
        for (place, &(on, by)) in trial.placed.iter().enumerate().rev() {
            if let Some(constraint) = by.filter(|_| is_needed[place]) {
                add(constraint, Some(on), &mut is_needed);
            }
        }
        proof.stages.reverse();
        proof.inferences.reverse();
        proof
    }

    fn explained(&self, proof: &Proof, reach: Reach) -> Deduction<W> {
        let geometry = self.geometry;
        let candidate = |mark: usize| self.marks[mark].candidate;
        let claim = |mark| Claim::<W> {
            digit: candidate(mark).digit,
            cells: Cells::of(candidate(mark).cell),
        };
        let words = |&(constraint, left): &(Constraint, Option<usize>)| match left {
            Some(mark) => forced(geometry, constraint, claim(mark).digit, claim(mark).cells),
            None => emptied(geometry, constraint),
        };
        let consequences: Vec<String> = proof.stages.iter().map(words).collect();
        let link =
            |from, to, strong| Link { from: claim(from).into(), to: claim(to).into(), strong };
        let links = proof.inferences.iter().flat_map(|&(on, off, forced)| {
            [Some(link(on, off, false)), forced.map(|forced| link(off, forced, true))]
        });
        let supposed @ Candidate { cell, digit } = candidate(proof.supposed);
        Deduction {
            technique: if reach == Reach::Chains {
                Technique::ForcingChain
            } else {
                Technique::ForcingNet
            },
            unit: geometry.region_of(cell),
            reason: format!(
                "If {cell} is {}, then {}",
                geometry.symbol(digit),
                consequences.join(", then ")
            ),
            basis: proof.stages.iter().map(|(each, _)| each.candidates(geometry)).collect(),
            links: links.flatten().collect(),
            eliminations: supposed.into(),
        }
    }
}

impl Trial {
    fn restart<W: Width>(&mut self, board: &Board<W>) {
        self.placed.clear();
        self.is_placed.clear();
        self.is_placed.resize(board.marks.len(), false);
        self.excluded_by.clear();
        self.excluded_by.resize(board.marks.len(), None);
        self.left.clear();
        self.left.extend(board.members.iter().map(Vec::len));
    }

    fn place(&mut self, mark: usize, by: Option<Constraint>) {
        if !std::mem::replace(&mut self.is_placed[mark], true) {
            self.placed.push((mark, by));
        }
    }
}

//! The closing summary, and the run's outcome.

use crate::Kind;
use crate::cli::describe::counted;
use crate::cli::failure::Outcome;
use crate::cli::report::Group;
use crate::cli::terminal;
use crate::present::{Record, RecordStatus};

#[derive(Default)]
pub struct Summary {
    pictures: Tally,
    puzzles: Tally,
    keys: Tally,
    has_pages: bool,
    /// How many of the pictures the `--resume` file held already.
    earlier: usize,
    outcome: Outcome,
}

#[derive(Default)]
struct Tally(std::collections::HashMap<Group, usize>);

impl Tally {
    fn add(&mut self, group: Group) {
        *self.0.entry(group).or_default() += 1;
    }

    fn of(&self, group: Group) -> usize {
        self.0.get(&group).copied().unwrap_or(0)
    }

    fn total(&self) -> usize {
        self.0.values().sum()
    }

    /// `good` is the word for those that need nothing, and `more` goes on the list.
    fn line(&self, noun: &str, good: &str, more: &str) -> String {
        let if_any = |group, words| match self.of(group) {
            0 => String::new(),
            count => format!(", {count} {words}"),
        };
        let faulty = if_any(Group::Faulty, "confirmed faulty");
        let empty = if_any(Group::Discarded, "with no puzzle");
        let (solved, to_check) = (self.of(Group::Solved), self.of(Group::ToCheck));
        format!(
            "{}: {solved} {good}, {to_check} to check{more}{faulty}{empty}",
            counted(self.total(), noun)
        )
    }
}

impl Summary {
    pub fn add(&mut self, record: &Record) {
        let groups = record.grids.iter().map(Group::of_grid);
        let group = Group::of_trouble(record).or(groups.min()).unwrap_or(Group::Solved);
        self.pictures.add(if record.confirmed_empty { Group::Discarded } else { group });
        for grid in &record.grids {
            let is_puzzle = grid.reading.kind == Kind::Puzzle;
            let tally = if is_puzzle { &mut self.puzzles } else { &mut self.keys };
            tally.add(Group::of_grid(grid));
        }
        self.has_pages |= record.page.is_some();
        self.outcome = self.outcome.max(match record.status {
            RecordStatus::Error if !record.confirmed_empty => Outcome::Failed,
            _ => Outcome::answered_if(record.is_answered()),
        });
    }

    pub fn add_earlier(&mut self, record: &Record) {
        self.earlier += 1;
        self.add(record);
    }

    /// One picture needs no summary.
    pub fn finish(self) -> Outcome {
        if self.pictures.total() == 1 && self.earlier == 0 {
            return self.outcome;
        }
        let (no_grid, errors) = (self.pictures.of(Group::NoGrid), self.pictures.of(Group::Error));
        let trouble = format!(", {no_grid} no grid, {}", counted(errors, "error"));
        let noun = if self.has_pages { "page" } else { "picture" };
        let resumed = match self.earlier {
            0 => String::new(),
            count => format!(" ({count} from earlier runs)"),
        };
        terminal::note(&(self.pictures.line(noun, "solved", &trouble) + &resumed));
        terminal::note(&self.puzzles.line("puzzle", "solved", ""));
        if self.keys.total() > 0 {
            terminal::note(&self.keys.line("answer key", "valid", ""));
        }
        self.outcome
    }
}

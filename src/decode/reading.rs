mod puzzle;

use serde::{Deserialize, Serialize};

use super::{LayoutOverruled, Overruled, Status};
use crate::puzzle::{Cell, Conflict, Digit, Grid, Layout, Marks, Puzzle, PuzzleGrid};
use crate::solve::{Hint, Notation, Nudge, Position, solve_in};

/// What a grid is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// A puzzle, played or not.
    Puzzle,
    /// A grid with every digit printed.
    AnswerKey,
}

impl Kind {
    /// The kind as JSON spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Puzzle => "puzzle",
            Self::AnswerKey => "answer_key",
        }
    }
}

/// How much of the answer is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reveal {
    /// The solution, the mistakes and any answer keys.
    #[default]
    Solution,
    /// The next step, and the mistakes.
    Hint,
    /// Only which entries are wrong.
    Mistakes,
    /// Only what was read.
    None,
    /// Where to look for the next step, with no digit, and the mistakes.
    Nudge,
}

impl Reveal {
    /// Whether a grid of this kind is shown at all.
    pub fn shows(self, kind: Kind) -> bool {
        self == Self::Solution || kind == Kind::Puzzle
    }
}

/// Something that a doubtful cell may hold.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Alternative {
    /// Where.
    pub cell: Cell,
    /// `None` for no digit.
    pub digit: Option<Digit>,
    /// From pixels alone.
    pub probability: f32,
}

/// What one grid holds, and what follows from it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    /// A puzzle or an answer key.
    pub kind: Kind,
    /// Whether it is solved, or why not.
    pub status: Status,
    /// The printed digits.
    pub givens: Grid,
    /// The player's digits. Pencil marks are neither givens nor entries.
    pub entries: Grid,
    /// The player's pencil marks, in cells that hold no digit.
    pub marks: Marks,
    /// Cells whose marks are hard to read.
    pub doubtful_marks: Vec<Cell>,
    /// Present only if the status is [`Status::Solved`].
    pub solution: Option<Grid>,
    /// Row by row, the probability from pixels alone of what is reported in each cell.
    pub confidence: Vec<f32>,
    /// Every given on which the rules overruled the classifier.
    pub corrected: Vec<Overruled>,
    /// Every sum and border on which they did.
    pub corrected_layout: Vec<LayoutOverruled>,
    /// Every breach of the layout rule among the givens.
    pub conflicts: Vec<Conflict>,
    /// Cells worth a second look.
    pub doubtful: Vec<Cell>,
    /// Cells whose region, cage or sum is worth one.
    pub doubtful_layout: Vec<Cell>,
    /// Entries that differ from the solution.
    pub mistakes: Vec<Cell>,
    /// Cells whose marks lack the right digit, if the marks are full.
    pub mark_mistakes: Vec<Cell>,
    /// What the marks are taken to be, if there are any and the player is judged.
    pub notation: Option<Notation>,
    /// The next step, after [`Reveal::Hint`].
    pub hint: Option<Hint>,
    /// Where to look, after [`Reveal::Nudge`].
    pub nudge: Option<Nudge>,
    /// The likeliest contents of each doubtful cell, by cell and then likeliest first.
    pub alternatives: Vec<Alternative>,
    /// Whether the user has corrected or confirmed it.
    pub reviewed: bool,
    pub(super) is_finished: bool,
    pub(super) layout: Layout,
}

impl Reading {
    /// The reading of a puzzle with boxes that is known for sure, such as one typed in. An entry in
    /// the cell of a given is dropped.
    pub fn of(givens: &Grid, entries: &Grid) -> Self {
        Self::of_layout(&Layout::boxed(givens.size()), givens, entries)
    }

    /// The same for any layout.
    ///
    /// # Panics
    /// If a grid is not of the layout's size.
    pub fn of_layout(layout: &Layout, givens: &Grid, entries: &Grid) -> Self {
        let grid = PuzzleGrid { entries: *entries, ..PuzzleGrid::new(layout.clone(), *givens) };
        Puzzle::from(grid).reading(0, &solve_in(layout, givens))
    }

    /// Takes the solution, if there is one to show, and judges the player by it.
    fn judge(&mut self, solution: Option<Grid>) {
        let entries = self.entries;
        let is_wrong = |&cell: &Cell| solution.is_some_and(|right| right[cell] != entries[cell]);
        self.mistakes = entries.filled().map(|(cell, _)| cell).filter(is_wrong).collect();
        self.solution = solution;
        self.is_finished = self.shows_solution();
        self.judge_marks();
    }

    /// Judges the pencil marks by the solution, if there is one.
    pub(super) fn judge_marks(&mut self) {
        let check = self.solution.and_then(|solution| self.position().check_marks(&solution));
        self.notation = check.as_ref().map(|check| check.notation);
        self.mark_mistakes = check.map(|check| check.mistakes).unwrap_or_default();
    }

    /// What a hint starts from.
    pub fn position(&self) -> Position<'_> {
        Position::new(&self.layout, &self.givens, &self.entries)
            .with_marks(&self.marks, &self.doubtful_marks)
            .with_doubts(&self.doubtful)
    }

    /// With no entry, solution or doubt.
    pub(super) fn unplayed(layout: &Layout, givens: Grid, status: Status) -> Self {
        let size = givens.size();
        Self {
            kind: if givens.is_full() { Kind::AnswerKey } else { Kind::Puzzle },
            status,
            givens,
            entries: Grid::empty(size),
            marks: Marks::default(),
            doubtful_marks: Vec::new(),
            solution: None,
            confidence: vec![1.0; size.area()],
            corrected: Vec::new(),
            corrected_layout: Vec::new(),
            conflicts: layout.conflicts(&givens),
            doubtful: Vec::new(),
            doubtful_layout: Vec::new(),
            mistakes: Vec::new(),
            mark_mistakes: Vec::new(),
            notation: None,
            hint: None,
            nudge: None,
            alternatives: Vec::new(),
            reviewed: false,
            is_finished: false,
            layout: layout.clone(),
        }
    }

    /// Its size, symbols, regions and rules.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The [`confidence`](Self::confidence) in one cell.
    pub fn confidence_of(&self, cell: Cell) -> f32 {
        self.confidence[self.givens.size().index(cell)]
    }

    /// Whether the player has filled every cell, correctly. False after [`Reveal::None`].
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// Leaves exactly what `reveal` shows, with a hint or a nudge if it asks for one.
    ///
    /// The outcome follows from what was read, so it is the same for a reading that was stored or
    /// restricted before. Only an entry that was withheld does not come back.
    pub fn restrict(&mut self, reveal: Reveal) {
        if self.status != Status::Solved {
            return;
        }
        if self.solution.is_none() {
            self.judge(solve_in(&self.layout, &self.givens).ok().and_then(|all| all.unique()));
        }
        if reveal == Reveal::None {
            self.mistakes.clear();
        }
        if reveal != Reveal::Solution {
            self.withhold_doubtful_entries();
        }
        match reveal {
            Reveal::None => (self.mark_mistakes, self.notation) = (Vec::new(), None),
            _ => self.judge_marks(),
        }
        self.is_finished = reveal != Reveal::None && self.shows_solution();
        self.solution = self.solution.filter(|_| reveal == Reveal::Solution);
        let position = self.position();
        (self.hint, self.nudge) = (
            (reveal == Reveal::Hint).then(|| position.hint()).flatten(),
            (reveal == Reveal::Nudge).then(|| position.nudge()).flatten(),
        );
    }

    /// A copy that is [restricted](Self::restrict).
    #[must_use]
    pub fn restricted(&self, reveal: Reveal) -> Self {
        let mut reading = self.clone();
        reading.restrict(reveal);
        reading
    }

    /// Makes a solved reading uncertain, with all that followed from its solution.
    pub(super) fn withdraw_answer(&mut self) {
        if self.status == Status::Solved {
            self.restrict(Reveal::None);
            self.status = Status::Uncertain;
        }
    }

    /// Whether the entries complete the puzzle, none of them only by the benefit of the doubt.
    pub(super) fn shows_solution(&self) -> bool {
        let filled = self.givens.or(&self.entries);
        let is_as_seen = |(cell, digit)| {
            let likeliest = self.alternatives.iter().find(|rival| rival.cell == cell);
            likeliest.is_none_or(|likeliest| likeliest.digit == Some(digit))
        };
        self.solution == Some(filled)
            && filled != self.givens
            && self.entries.filled().all(is_as_seen)
    }

    /// The solution settled these entries, so they would give it away. So would their confidence,
    /// since it singles out one of the alternatives.
    fn withhold_doubtful_entries(&mut self) {
        for cell in self.doubtful.clone() {
            if !self.mistakes.contains(&cell) && self.entries[cell].take().is_some() {
                let empty = self.alternatives.iter().find(|a| a.cell == cell && a.digit.is_none());
                let (place, empty) = (self.givens.size().index(cell), empty.map(|a| a.probability));
                self.confidence[place] = empty.unwrap_or(0.0);
            }
        }
    }
}

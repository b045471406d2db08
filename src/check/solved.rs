//! A grid's solution, or as much of it as is asked for.

use serde::{Serialize, Serializer};

use super::input::Input;
use super::summary::{self, Summary};
use crate::present::{RecordError, rating};
use crate::puzzle::text::{Site, link};
use crate::puzzle::{Cell, Grid, Puzzle};
use crate::solve::{Hint, Notation, Nudge, Rating, Solutions, Solver, Step, explain_in};
use crate::{Reading, Reveal, Status};

/// What is wanted of a puzzle.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// How much of the answer is shown.
    pub reveal: Reveal,
    /// Whether it is rated.
    pub rate: bool,
    /// Whether every step is listed. They spell out the solution, so only where that is shown.
    pub explain: bool,
    /// The site for which a link is made.
    pub link: Option<Site>,
}

/// The record of `sudolens solve`. What is quick to leave out is worked out only on demand.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolveRecord<'a> {
    /// What it is about.
    pub input: &'a Input,
    /// Whether it is solved, or why not.
    pub status: Result<Status, RecordError>,
    /// Present if it is solved, and that is to be shown.
    pub solution: Option<Grid>,
    /// Present if it is solved, and there is a player's work to judge or a next step to give.
    pub game: Option<Box<Reading>>,
    /// How hard it is.
    pub rating: Option<Rating>,
    /// Every step to the solution.
    pub steps: Option<Vec<Step>>,
    /// The link that opens it elsewhere.
    pub link: Option<String>,
    reveal: Reveal,
    /// The one solution that the solver found, whether or not it is shown.
    unique: Option<Grid>,
}

impl<'a> SolveRecord<'a> {
    /// Solves a grid with this back end.
    #[inline]
    pub fn new(input: &'a Input, request: &Request, solver: &dyn Solver) -> Self {
        let mut own = Self {
            input,
            status: input.error.clone().map_or(Ok(Status::Undecided), Err),
            solution: None,
            game: None,
            rating: None,
            steps: None,
            link: None,
            reveal: request.reveal,
            unique: None,
        };
        if let (Some((puzzle, place)), None) = (input.puzzle(), &input.error) {
            own.solve(puzzle, place, request, solver);
        }
        own
    }

    fn solve(&mut self, puzzle: &Puzzle, place: usize, request: &Request, solver: &dyn Solver) {
        let (layout, grid) = (puzzle.layout(place), &puzzle.grids()[place]);
        let solutions = solver.solve_in(&layout, &grid.givens);
        if let Ok(Solutions::One(solution)) = &solutions {
            self.unique = Some(*solution);
        }
        let error = |code: &str, message: String| Err(RecordError { code: code.into(), message });
        let link = request.link.map(|site| link(puzzle, site)).transpose();
        self.status = match (link, &solutions) {
            (Err(cause), _) => error("usage", cause.to_string()),
            // No back end has a budget for a classic puzzle, so it has failed.
            (_, Err(cause)) if layout.is_classic() => error("solver_failed", cause.to_string()),
            (Ok(link), solutions) => {
                self.link = link;
                // A full grid leaves nothing to solve, so `solved` could only mean that it is right.
                let is_unchecked = !puzzle.unchecked_rules.is_empty() && grid.givens.is_full();
                Ok(if is_unchecked {
                    Status::UnknownRules
                } else {
                    puzzle.status(place, solutions)
                })
            }
        };
        if !matches!(self.status, Ok(Status::Solved)) {
            return;
        }
        if request.reveal == Reveal::Solution {
            self.solution = self.unique;
        }
        let is_played = grid.entries.count() > 0 || !grid.marks.is_empty();
        if is_played || matches!(request.reveal, Reveal::Hint | Reveal::Nudge) {
            self.game = self.reading().map(Box::new);
        }
        if request.rate {
            self.rating = rating(&layout, &grid.givens);
        }
        if request.explain && self.solution.is_some() {
            self.steps = explain_in(&layout, &grid.givens, &grid.entries);
        }
    }

    /// The grid as a reading, with just what is to be shown. `None` for an error.
    pub fn reading(&self) -> Option<Reading> {
        let ((puzzle, place), &status) = (self.input.puzzle()?, self.status.as_ref().ok()?);
        self.game.as_deref().cloned().or_else(|| {
            let solutions = self.unique.map_or(Solutions::None, Solutions::One);
            let mut reading = puzzle.reading(place, &Ok(solutions));
            (reading.status, reading.solution) =
                (status, reading.solution.filter(|_| status == Status::Solved));
            reading.restrict(self.reveal);
            Some(reading)
        })
    }

    /// What every record has.
    pub fn summary(&self) -> Summary<'a> {
        let name = self.status.as_ref().map_or("error", |status| status.name());
        Summary::new(self.input, name, self.status.clone().err())
    }

    /// Whether the text states an answer, and that is not right.
    pub fn has_wrong_answer(&self) -> bool {
        summary::answer_mistakes(self.input).is_some_and(|cells| !cells.is_empty())
    }

    /// The player's digits.
    pub fn entries(&self) -> Option<&Grid> {
        self.input.grid().map(|grid| &grid.entries)
    }

    /// Those of them that are wrong.
    pub fn mistakes(&self) -> &[Cell] {
        self.game.as_ref().map_or(&[], |game| &game.mistakes)
    }

    /// The cells whose pencil marks, if those are full, lack the right digit.
    pub fn mark_mistakes(&self) -> &[Cell] {
        self.game.as_ref().map_or(&[], |game| &game.mark_mistakes)
    }

    /// Where to look for the next step.
    pub fn nudge(&self) -> Option<&Nudge> {
        self.game.as_ref()?.nudge.as_ref()
    }
}

impl Serialize for SolveRecord<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            #[serde(flatten)]
            summary: Summary<'a>,
            solution: Option<String>,
            hint: Option<&'a Hint>,
            nudge: Option<&'a Nudge>,
            entries: Option<String>,
            mistakes: &'a [Cell],
            mark_mistakes: &'a [Cell],
            notation: Option<Notation>,
            finished: bool,
            #[serde(flatten)]
            rating: Option<Rating>,
            #[serde(skip_serializing_if = "Option::is_none")]
            steps: Option<&'a [Step]>,
            #[serde(skip_serializing_if = "Option::is_none")]
            link: Option<&'a str>,
        }

        let spell = |grid: Option<&Grid>| Some(self.input.grid()?.layout.symbols().spell(grid?));
        let fields = Fields {
            summary: self.summary(),
            solution: spell(self.solution.as_ref()),
            hint: self.game.as_ref().and_then(|game| game.hint.as_ref()),
            nudge: self.nudge(),
            entries: spell(self.entries()),
            mistakes: self.mistakes(),
            mark_mistakes: self.mark_mistakes(),
            notation: self.game.as_ref().and_then(|game| game.notation),
            finished: self.game.as_deref().is_some_and(Reading::is_finished),
            rating: self.rating,
            steps: self.steps.as_deref(),
            link: self.link.as_deref(),
        };
        fields.serialize(serializer)
    }
}

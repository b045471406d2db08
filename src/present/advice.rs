//! What to do next.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use super::{GridRecord, Record, lesson};
use crate::puzzle::{Cell, Conflict, Digit, MIN_CLUES, Rule, Size, Symbols};
use crate::solve::Notation;
use crate::{Corrections, Kind, Reading, Reveal, Status};

/// Below this many pixels a cell, coming closer helps more than anything else.
const SMALL_CELL: f32 = 18.0;
/// With more doubtful cells than this in 81, the picture is at fault and not some one cell.
const MANY_DOUBTS: usize = 6;

/// What a person should do next. It displays as a sentence that suits any interface.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Advice {
    /// The picture shows no grid.
    NoGrid,
    /// The video shows no grid yet.
    PointCamera,
    /// The cells have too few pixels.
    MoveCloser,
    /// So many cells are doubtful that only a better picture helps.
    HoldStill,
    /// More frames may settle these cells.
    KeepReading {
        /// The doubtful cells.
        cells: Vec<Cell>,
    },
    /// The grid is not solved, and one of these cells is probably why.
    CheckCells {
        /// The doubtful cells.
        cells: Vec<Cell>,
    },
    /// The grid is not solved, and a sum, cage or region is probably why.
    CheckLayout {
        /// Where they are in doubt or at fault. None, if only the total of the sums is wrong.
        cells: Vec<Cell>,
    },
    /// The grid is solved, though these cells were hard to read.
    WorthALook {
        /// The doubtful cells.
        cells: Vec<Cell>,
    },
    /// No proper classic puzzle has so few givens.
    TooFewGivens,
    /// Two digits are nowhere among the givens, so they could change places.
    TooFewDigits,
    /// The page shows marks of a rule that is not known.
    UnknownRules,
    /// The solver gave up.
    Undecided,
    /// Every digit is clear, and there are several solutions.
    CoveredClue,
    /// Every digit is clear, and there is no solution.
    Misprint,
    /// The grid is not solved with what the user has stated.
    CheckStated,
    /// The user stated a given, and probably meant the entry that is there.
    MeantEntry {
        /// Where.
        cell: Cell,
        /// What they stated.
        digit: Option<Digit>,
        /// How the puzzle prints it.
        #[serde(skip)]
        symbols: Symbols,
    },
    /// The user stated an entry, and probably meant the given that is there.
    MeantGiven {
        /// Where.
        cell: Cell,
        /// What they stated.
        digit: Option<Digit>,
        /// How the puzzle prints it.
        #[serde(skip)]
        symbols: Symbols,
    },
    /// The givens break a rule.
    Conflict {
        /// The first breach.
        conflict: Conflict,
        /// How the puzzle prints its digits.
        #[serde(skip)]
        symbols: Symbols,
    },
    /// There is a hint or a nudge to follow.
    FollowHint {
        /// Its first sentence.
        sentence: String,
    },
    /// Some entries are wrong.
    FixMistakes {
        /// The wrong entries.
        cells: Vec<Cell>,
    },
    /// Some cells' pencil marks, which are full, lack the right digit.
    FixMarks {
        /// Those cells.
        cells: Vec<Cell>,
    },
    /// Every entry so far is right, and no mark is known to be lost.
    CarryOn,
    /// As far as is known, but some entries could not be read.
    NoLegibleMistake,
    /// Every cell is filled, correctly.
    Finished,
    /// The puzzle is solved, and there is no more to say.
    Solved,
}

impl Advice {
    /// How to get a reading solved, or surer. `None` if it needs nothing.
    pub fn for_reading(reading: &Reading) -> Option<Self> {
        let (layout, mut cells) = (reading.layout(), reading.doubtful.clone());
        // What an entry says cannot keep a puzzle from being solved.
        if matches!(reading.status, Status::Conflict | Status::NoSolution) {
            cells.retain(|&cell| reading.entries[cell].is_none());
        }
        let (faults, doubtful_layout) = (layout.faults(), reading.doubtful_layout.iter().copied());
        // A fault's first cell is enough to find it by.
        let faulty = faults.iter().filter_map(|fault| fault.cells().first().copied());
        let in_layout = doubtful_layout.chain(faulty).sorted().dedup().collect_vec();
        let many_doubts =
            MANY_DOUBTS.max(MANY_DOUBTS * layout.size().area() / Size::CLASSIC.area());
        Some(match reading.status {
            Status::Solved if cells.is_empty() && in_layout.is_empty() => return None,
            Status::Solved => {
                Self::WorthALook { cells: cells.into_iter().merge(in_layout).dedup().collect() }
            }
            Status::UnknownRules => Self::UnknownRules,
            _ if cells.len() > many_doubts && !reading.reviewed => Self::HoldStill,
            _ if !faults.is_empty() || cells.is_empty() && !in_layout.is_empty() => {
                Self::CheckLayout { cells: in_layout }
            }
            _ if !cells.is_empty() => Self::CheckCells { cells },
            Status::Undecided => Self::Undecided,
            Status::MultipleSolutions if let Some(advice) = Self::for_sparse(reading) => advice,
            _ if reading.reviewed => Self::CheckStated,
            Status::MultipleSolutions => Self::CoveredClue,
            _ => Self::Misprint,
        })
    }

    /// `None` unless the givens are too few, wherever they stand.
    fn for_sparse(reading: &Reading) -> Option<Self> {
        let (layout, givens) = (reading.layout(), &reading.givens);
        if layout.is_classic() {
            return (givens.count() < MIN_CLUES).then_some(Self::TooFewGivens);
        }
        let stands_alone = !layout.has(Rule::Killer) && !layout.has(Rule::Samurai);
        let digits = givens.filled().map(|(_, digit)| digit).unique().count();
        (stands_alone && digits + 1 < layout.size().side()).then_some(Self::TooFewDigits)
    }

    /// As [`Advice::for_reading`], but it also knows how large the grid is in its picture.
    pub fn for_grid(grid: &GridRecord) -> Option<Self> {
        let (reading, [a, b, c, d]) = (&grid.reading, grid.corners);
        let sides = [(a, b), (b, c), (c, d), (d, a)].map(|(p, q)| (p[0] - q[0]).hypot(p[1] - q[1]));
        let cell_side = sides.iter().sum::<f32>() / (4 * reading.layout().size().side()) as f32;
        // Keys are printed small, and a reading that a person has checked needs no more pixels.
        let needs_pixels =
            reading.status != Status::Solved && reading.kind == Kind::Puzzle && !reading.reviewed;
        if needs_pixels && cell_side < SMALL_CELL {
            Some(Self::MoveCloser)
        } else {
            Self::for_reading(reading)
        }
    }

    /// How the player is doing. `None` if there are no entries or full marks to judge, or `reveal` hides it.
    pub fn for_player(reading: &Reading, reveal: Reveal) -> Option<Self> {
        let is_judged = reveal != Reveal::None && reading.status == Status::Solved;
        let has_work = reading.entries.count() > 0 || reading.notation == Some(Notation::Full);
        if !is_judged || !has_work {
            None
        } else if reading.is_finished() {
            Some(Self::Finished)
        } else if !reading.mistakes.is_empty() {
            Some(Self::FixMistakes { cells: reading.mistakes.clone() })
        } else if !reading.mark_mistakes.is_empty() {
            Some(Self::FixMarks { cells: reading.mark_mistakes.clone() })
        } else if reading.doubtful.iter().any(|&cell| reading.givens[cell].is_none()) {
            Some(Self::NoLegibleMistake)
        } else {
            Some(Self::CarryOn)
        }
    }

    /// The one line to show under a video, about the puzzle that most needs it.
    ///
    /// `reveal` is what the record was [restricted](Record::restrict) to.
    pub fn for_frame(record: &Record, reveal: Reveal) -> Self {
        let neediest = record.puzzles().min_by_key(|grid| grid.reading.status == Status::Solved);
        let Some(grid @ GridRecord { reading, .. }) = neediest.or(record.grids.first()) else {
            return Self::PointCamera;
        };
        if let Some(sentence) = lesson::next_step(reading).into_iter().next() {
            return Self::FollowHint { sentence };
        }
        match (Self::for_grid(grid), reading.conflicts.first()) {
            (None | Some(Self::WorthALook { .. }), _) => {
                Self::for_player(reading, reveal).unwrap_or(Self::Solved)
            }
            (Some(advice @ (Self::MoveCloser | Self::HoldStill | Self::UnknownRules)), _) => advice,
            (Some(Self::CheckLayout { cells }), _) if !cells.is_empty() => {
                Self::KeepReading { cells }
            }
            (_, Some(conflict)) => {
                Self::Conflict { conflict: conflict.clone(), symbols: reading.layout().symbols() }
            }
            (Some(Self::CheckCells { cells }), None) => Self::KeepReading { cells },
            (Some(advice), None) => advice,
        }
    }

    /// The corrections that took an entry for a given, or the reverse, and so changed nothing or
    /// left the puzzle unsolved. `before` and `after` are the readings without and with them.
    pub fn for_corrections(before: &Reading, stated: &Corrections, after: &Reading) -> Vec<Self> {
        let is_futile = |digit: Option<Digit>| digit.is_none() || after.status != Status::Solved;
        let symbols = before.layout().symbols();
        let meant_entries = stated
            .givens
            .iter()
            .filter(|&(&cell, &digit)| before.entries[cell].is_some() && is_futile(digit))
            .filter(|(cell, _)| !stated.entries.contains_key(cell))
            .map(|(&cell, &digit)| Self::MeantEntry { cell, digit, symbols });
        let meant_givens = stated
            .entries
            .iter()
            .filter(|&(&cell, &digit)| before.givens[cell].is_some() && is_futile(digit))
            .filter(|(cell, _)| !stated.givens.contains_key(cell))
            .map(|(&cell, &digit)| Self::MeantGiven { cell, digit, symbols });
        meant_entries.chain(meant_givens).collect()
    }

    /// The cells that it is about.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::KeepReading { cells }
            | Self::CheckCells { cells }
            | Self::CheckLayout { cells }
            | Self::WorthALook { cells }
            | Self::FixMarks { cells }
            | Self::FixMistakes { cells } => cells,
            Self::MeantEntry { cell, .. } | Self::MeantGiven { cell, .. } => {
                std::slice::from_ref(cell)
            }
            Self::Conflict { conflict, .. } => &conflict.cells,
            _ => &[],
        }
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = match self {
            Self::KeepReading { cells } | Self::CheckLayout { cells }
                if cells.len() > MANY_DOUBTS =>
            {
                format!(
                    "{} and {} more",
                    Cell::list(&cells[..MANY_DOUBTS]),
                    cells.len() - MANY_DOUBTS
                )
            }
            _ => Cell::list(self.cells()),
        };
        f.write_str(&match self {
            Self::NoGrid => "Get the whole grid into the picture, in focus and evenly lit.".into(),
            Self::PointCamera => "Point the camera at a sudoku, with the whole grid in view.".into(),
            Self::MoveCloser => "The grid is too small to read: move closer.".into(),
            Self::HoldStill => "The digits are too blurred or dim: hold still, in more light.".into(),
            Self::KeepReading { .. } => format!("Reading. Hold still; unsure of {cells}."),
            Self::CheckCells { .. } => format!("Check {cells} on the page, and state what is there."),
            Self::CheckLayout { .. } if cells.is_empty() => "Compare the cages' sums with the page, and state what is there.".into(),
            Self::CheckLayout { .. } => format!("Check the borders and any sums at {cells} on the page, and state what is there."),
            Self::WorthALook { .. } => format!("Hard to read, so worth a look: {cells}."),
            Self::TooFewGivens => format!("A proper puzzle has at least {MIN_CLUES} givens. Is part of it covered?"),
            Self::TooFewDigits => "A proper puzzle shows all its digits but one. Is part of it covered, or has it further rules?".into(),
            Self::UnknownRules => "Besides rows, columns and boxes, only diagonal, windoku, jigsaw, killer and samurai rules are known.".into(),
            Self::Undecided => "A published puzzle seldom takes so long, so something is probably misread. If so, correct it.".into(),
            Self::CoveredClue => "A clue may be covered or cut off. If so, add it.".into(),
            Self::Misprint => "Every digit was clear, so it may be a misprint. If one is misread, correct it.".into(),
            Self::CheckStated => "Compare what you stated with the page. If they agree, the puzzle is faulty.".into(),
            Self::MeantEntry { digit: None, .. } => format!("{cells} holds a player's entry, so there is no given to clear. You probably meant to clear the entry."),
            Self::MeantEntry { digit: Some(digit), symbols, .. } => format!("{cells} holds a player's entry, and with a given {} there the puzzle is not solved. You probably meant to correct the entry.", symbols.name(*digit)),
            Self::MeantGiven { digit: None, .. } => format!("{cells} holds a given, so there is no entry to clear. You probably meant to clear the given."),
            Self::MeantGiven { digit: Some(digit), symbols, .. } => format!("{cells} holds a given, and with an entry {} in its place the puzzle is not solved. You probably meant to correct the given.", symbols.name(*digit)),
            Self::Conflict { conflict, symbols } => format!("Conflict: {}.", conflict.describe(*symbols)),
            Self::FollowHint { sentence } => sentence.clone(),
            Self::FixMistakes { cells: wrong } if wrong.len() == 1 => format!("1 mistake: {cells}."),
            Self::FixMistakes { cells: wrong } => format!("{} mistakes: {cells}.", wrong.len()),
            Self::FixMarks { .. } => format!("The right digit is missing from the pencil marks of {cells}."),
            Self::CarryOn => "No mistakes so far.".into(),
            Self::NoLegibleMistake => "No mistakes in the cells that could be read.".into(),
            Self::Finished => "Finished, and all correct.".into(),
            Self::Solved => "Solved.".into(),
        })
    }
}

//! Grids drawn in text. Every mark shows without colour too.

use anstyle::{AnsiColor, Style};

use crate::Reading;
use crate::present::{Annotation, Highlight, annotations};
use crate::puzzle::{Cell, Digit, Grid};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Given,
    Solved,
    Entry,
    Doubt,
    Fault,
    Reason,
    Hint,
}

impl Mark {
    fn look(self) -> (char, char, Style) {
        match self {
            Self::Given => (' ', ' ', Style::new().bold()),
            Self::Solved => (' ', ' ', AnsiColor::BrightBlue.on_default()),
            Self::Entry => (' ', '\'', Style::new()),
            Self::Doubt => (' ', '?', AnsiColor::Yellow.on_default().bold()),
            Self::Fault => ('[', ']', AnsiColor::Red.on_default().bold()),
            Self::Reason => ('(', ')', AnsiColor::Cyan.on_default()),
            Self::Hint => ('>', '<', AnsiColor::Green.on_default().bold()),
        }
    }
}

impl From<Highlight> for Mark {
    fn from(highlight: Highlight) -> Self {
        match highlight {
            Highlight::Reason => Self::Reason,
            Highlight::Hint => Self::Hint,
            Highlight::Conflict | Highlight::Mistake => Self::Fault,
            _ => Self::Doubt,
        }
    }
}

/// Each cell's digit and mark, row by row.
pub struct Board(Vec<(Option<Digit>, Mark)>);

impl Board {
    pub fn of(givens: &Grid) -> Self {
        Self(Cell::all().map(|cell| (givens[cell], Mark::Given)).collect())
    }

    /// What was read, with its highlights and a hint's digit.
    pub fn as_read(reading: &Reading) -> Self {
        let look = |cell: &Annotation| {
            let hinted = cell.answer.filter(|_| cell.highlight == Some(Highlight::Hint));
            let plain = if cell.entry.is_some() { Mark::Entry } else { Mark::Given };
            (hinted.or(cell.read()), cell.highlight.map_or(plain, Mark::from))
        };
        Self(annotations(reading).cells.iter().map(look).collect())
    }

    /// The givens, and the solution in the other cells.
    pub fn solved(reading: &Reading) -> Self {
        let solution = reading.solution.unwrap_or(reading.givens);
        let mut board = Self::of(&solution);
        board.mark(solution.differences(&reading.givens), Mark::Solved);
        board
    }

    pub fn mark(&mut self, cells: impl IntoIterator<Item = Cell>, mark: Mark) {
        cells.into_iter().for_each(|cell| self.0[cell.index()].1 = mark);
    }

    fn row(&self, row: usize) -> String {
        let mut line = String::from("|");
        for (column, &(digit, mark)) in (1..).zip(&self.0[row * 9..][..9]) {
            let (open, close, style) = mark.look();
            let digit = digit.map_or('.', |digit| char::from(b'0' + digit.get()));
            let rule = if column % 3 == 0 { "|" } else { "" };
            line += &format!("{style}{open}{digit}{close}{style:#}{rule}");
        }
        line
    }
}

/// Boards side by side, with rows and columns numbered.
pub fn draw(boards: &[Board]) -> String {
    let line = |label: String, part: &dyn Fn(&Board) -> String| {
        let parts: Vec<String> = boards.iter().map(part).collect();
        format!("{label:>4} {}", parts.join("   ")).trim_end().to_owned() + "\n"
    };
    let rule = line(String::new(), &|_| "+---------+---------+---------+".into());
    let mut text = line(String::new(), &|_| " c1 c2 c3  c4 c5 c6  c7 c8 c9  ".into()) + &rule;
    for row in 0..9 {
        text += &line(format!("r{}", row + 1), &|board| board.row(row));
        text += if row % 3 == 2 { &rule } else { "" };
    }
    text
}

//! Grids drawn in text. Every mark shows without colour too.

use anstyle::{AnsiColor, Style};

use crate::puzzle::{Cell, Grid};
use crate::solve::Hint;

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

pub struct Board {
    digits: Grid,
    marks: [Mark; 81],
}

impl Board {
    /// The givens, with the other cells filled from `rest` and marked so.
    pub fn new(givens: &Grid, rest: &Grid, mark: Mark) -> Self {
        let digits = Grid::from_fn(|cell| givens[cell].or(rest[cell]));
        let mut board = Self { digits, marks: [Mark::Given; 81] };
        board.mark(digits.differences(givens), mark);
        board
    }

    pub fn mark(&mut self, cells: impl IntoIterator<Item = Cell>, mark: Mark) {
        cells.into_iter().for_each(|cell| self.marks[cell.index()] = mark);
    }

    pub fn show_hint(&mut self, hint: &Hint) {
        self.mark(
            hint.steps.iter().flat_map(|step| &step.cells).chain(&hint.cells).copied(),
            Mark::Reason,
        );
        if hint.digit.is_some() {
            self.digits[hint.cell] = hint.digit;
            self.mark([hint.cell], Mark::Hint);
        }
    }

    fn row(&self, row: usize) -> String {
        let mut line = String::from("|");
        for index in row * 9..row * 9 + 9 {
            let (open, close, style) = self.marks[index].look();
            let digit = self.digits[Cell::from_index(index)]
                .map_or('.', |digit| char::from(b'0' + digit.get()));
            line += &format!(
                "{style}{open}{digit}{close}{style:#}{}",
                if index % 3 == 2 { "|" } else { "" }
            );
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

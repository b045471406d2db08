//! Grids drawn in text. Every mark shows without colour too.

use anstyle::{AnsiColor, Style};
use itertools::Itertools;

use crate::Reading;
use crate::present::{Annotation, CellLines, Highlight, annotations, cell_lines};
use crate::puzzle::{Cell, Digit, Grid, Layout, Rule, Size};

/// Boards that would be wider than this side by side go one under another.
const MAX_WIDTH: usize = 84;
/// The room for a row's number, and between two boards.
const MARGIN: usize = 5;
const GAP: &str = "   ";
/// Sides of a cell, as [`CellLines`] counts them.
const ABOVE: usize = 0;
const LEFT: usize = 3;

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
    fn look(self) -> (Option<char>, char, Style) {
        match self {
            Self::Given => (None, ' ', Style::new().bold()),
            Self::Solved => (None, ' ', AnsiColor::BrightBlue.on_default()),
            Self::Entry => (None, '\'', Style::new()),
            Self::Doubt => (None, '?', AnsiColor::Yellow.on_default().bold()),
            Self::Fault => (Some('['), ']', AnsiColor::Red.on_default().bold()),
            Self::Reason => (Some('('), ')', AnsiColor::Cyan.on_default()),
            Self::Hint => (Some('>'), '<', AnsiColor::Green.on_default().bold()),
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

/// What parts two cells.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Border {
    None,
    Single,
    /// In a killer: of a region and a cage at once.
    Double,
    /// In a killer: of a region, inside a cage.
    Dotted,
}

impl Border {
    /// Between two columns, and between two rows.
    fn look(self) -> [char; 2] {
        match self {
            Self::None => [' ', ' '],
            Self::Single => ['|', '-'],
            Self::Double => ['‖', '='],
            Self::Dotted => [':', '·'],
        }
    }
}

pub struct Board<'a> {
    layout: &'a Layout,
    lines: Vec<CellLines>,
    /// Each cell's digit and mark, row by row.
    cells: Vec<(Option<Digit>, Mark)>,
}

impl<'a> Board<'a> {
    pub fn of(layout: &'a Layout, givens: &Grid) -> Self {
        Self {
            layout,
            lines: cell_lines(layout),
            cells: givens.cells().map(|cell| (givens[cell], Mark::Given)).collect(),
        }
    }

    /// What was read, with its highlights and a hint's digit.
    pub fn as_read(reading: &'a Reading) -> Self {
        let look = |cell: &Annotation| {
            let hinted = cell.answer.filter(|_| cell.highlight == Some(Highlight::Hint));
            let role = if cell.entry.is_some() { Mark::Entry } else { Mark::Given };
            (hinted.or(cell.read()), cell.highlight.map_or(role, Mark::from))
        };
        Self {
            layout: reading.layout(),
            lines: cell_lines(reading.layout()),
            cells: annotations(reading).cells.iter().map(look).collect(),
        }
    }

    /// The givens, and the solution in the other cells.
    pub fn solved(reading: &'a Reading) -> Self {
        let solution = reading.solution.unwrap_or(reading.givens);
        let mut board = Self::of(reading.layout(), &solution);
        board.mark(solution.differences(&reading.givens), Mark::Solved);
        board
    }

    pub fn mark(&mut self, cells: impl IntoIterator<Item = Cell>, mark: Mark) {
        cells.into_iter().for_each(|cell| self.cells[self.layout.size().index(cell)].1 = mark);
    }

    /// Above or left of a place, which may lie just outside the grid.
    fn border(&self, (row, column): (u8, u8), side: usize) -> Border {
        let layout = self.layout;
        let before = if side == ABOVE { (row - 1, column) } else { (row, column - 1) };
        let side_of = |(row, column), side: usize| {
            let lines = self.lines[layout.size().index(layout.size().cell(row, column)?)];
            Some((lines.borders[side], lines.cages[side]))
        };
        let opposite = (side + 2) % 4;
        match side_of((row, column), side).or(side_of(before, opposite)).unwrap_or_default() {
            (false, false) => Border::None,
            (true, true) if layout.has(Rule::Killer) => Border::Double,
            (true, false) if layout.has(Rule::Killer) => Border::Dotted,
            _ => Border::Single,
        }
    }

    fn left_of(&self, row: u8, column: u8) -> Border {
        self.border((row, column), LEFT)
    }

    fn above(&self, row: u8, column: u8) -> Border {
        self.border((row, column), ABOVE)
    }

    /// Its lines, each after the number of its row if it is one. Boxes have no room
    /// for borders inside them.
    fn lines(&self) -> Vec<(Option<u8>, String)> {
        let (size, last) = (self.layout.size(), self.layout.size().side() as u8);
        let width = if size > Size::CLASSIC { 4 } else { 3 };
        let is_irregular = self.layout.has(Rule::Jigsaw) || self.layout.has(Rule::Killer);
        let is_ruled = |border: &dyn Fn(u8) -> Border| {
            is_irregular || (1..=last).any(|at| border(at) != Border::None)
        };
        let ruled_columns = (1..=last + 1)
            .filter(|&column| is_ruled(&|row| self.left_of(row, column)))
            .collect_vec();
        let line = |between: &dyn Fn(u8) -> char, within: &dyn Fn(u8) -> String| {
            let mut line = String::new();
            for column in 1..=last + 1 {
                line.extend(ruled_columns.contains(&column).then(|| between(column)));
                line.extend((column <= last).then(|| within(column)));
            }
            line
        };
        let mut lines =
            vec![(None, line(&|_| ' ', &|column| format!("{:>width$}", format!("c{column} "))))];
        for row in 1..=last + 1 {
            if is_ruled(&|column| self.above(row, column)) {
                let rule = line(&|column| self.crossing(row, column), &|column| {
                    self.rule(row, column, width)
                });
                lines.push((None, rule));
            }
            if row <= last {
                let cell = |column| {
                    size.cell(row, column).map(|cell| self.cell(cell, width)).unwrap_or_default()
                };
                lines.push((Some(row), line(&|column| self.left_of(row, column).look()[0], &cell)));
            }
        }
        lines
    }

    /// At the top left of a cell.
    fn crossing(&self, row: u8, column: u8) -> char {
        let (up, down) = (self.left_of(row - 1, column), self.left_of(row, column));
        let (left, right) = (self.above(row, column - 1), self.above(row, column));
        match [up, down, left, right] {
            [Border::None, Border::None, _, _] if left == right => left.look()[1],
            [_, _, Border::None, Border::None] if up == down => up.look()[0],
            _ => '+',
        }
    }

    /// The border above a cell, with the sum of a cage that begins there.
    fn rule(&self, row: u8, column: u8, width: usize) -> String {
        let cell = self.layout.size().cell(row, column);
        let cage = self.layout.cages().iter().find(|cage| cage.cells.first() == cell.as_ref());
        let sum = cage.map(|cage| cage.sum.to_string()).unwrap_or_default();
        sum.chars()
            .chain(std::iter::repeat(self.above(row, column).look()[1]))
            .take(width)
            .collect()
    }

    fn cell(&self, cell: Cell, width: usize) -> String {
        let (digit, mark) = self.cells[self.layout.size().index(cell)];
        let (open, close, style) = mark.look();
        let name = digit.map_or(".".into(), |digit| self.layout.symbols().name(digit));
        let (open, width) = (open.unwrap_or_else(|| self.unit_sign(cell)), width - 2);
        format!("{style}{open}{name:>width$}{close}{style:#}")
    }

    /// What shows that a cell lies on a diagonal or in a window.
    fn unit_sign(&self, cell: Cell) -> char {
        let lines = self.lines[self.layout.size().index(cell)];
        match lines.diagonals {
            [true, true] => 'x',
            [true, false] => '\\',
            [false, true] => '/',
            _ if lines.is_shaded => '*',
            _ => ' ',
        }
    }
}

/// Boards of one layout, with rows and columns numbered, and a legend if it needs one.
pub fn draw(boards: &[Board]) -> String {
    let drawn = boards.iter().map(Board::lines).collect_vec();
    let Some((first, lines)) = boards.first().zip(drawn.first()) else { return String::new() };
    let abreast = (MAX_WIDTH - MARGIN + GAP.len()) / (lines[0].1.len() + GAP.len());
    let mut text = String::new();
    for group in drawn.chunks(abreast.max(1)) {
        for (index, (row, _)) in lines.iter().enumerate() {
            let label = row.map(|row| format!("r{row} ")).unwrap_or_default();
            let parts = group.iter().map(|lines| &lines[index].1).join(GAP);
            text.extend([format!("{label:>MARGIN$}{parts}").trim_end(), "\n"]);
        }
    }
    let legends = [
        (Rule::Diagonal, "  \\ and / mark the diagonals.\n"),
        (Rule::Windoku, "  * marks the windows.\n"),
        (
            Rule::Killer,
            "  Solid lines part the cages, each under its sum. Double and dotted lines part the regions.\n",
        ),
    ];
    text.extend(
        legends.iter().filter(|(rule, _)| first.layout.has(*rule)).map(|(_, legend)| *legend),
    );
    text
}

//! Grids written as rows: gathers the rows, tells their size, and decides where each grid ends.

mod cells;
mod row;
mod separators;

use itertools::Itertools;
pub use row::Row;
use row::counts_up;

use super::draft::Draft;
use super::error::miscounted;
use super::token::Token;
use crate::puzzle::Size;

/// Grids with nothing between them are cut apart once this many lines have piled up.
const MAX_LINES_HELD: usize = 9000;
const UNCLEAR_ROWS: &str = "cannot tell the empty rows from the separators; write empty cells as 0";

/// Rows that follow each other, with the rules and blank lines among them.
#[derive(Default)]
pub struct Block {
    rows: Vec<Row>,
    /// Where the rows after the last blank line begin.
    paragraph: usize,
}

impl Block {
    /// The number of cells in its last row.
    pub fn width(&self) -> Option<usize> {
        self.last().map(|row| row.cells.len())
    }

    fn last(&self) -> Option<&Row> {
        self.rows.iter().rev().take(4).find(|row| row.is_written)
    }

    /// Gives the grids that this line shows to be whole.
    pub fn push(&mut self, row: Row) -> Vec<Draft> {
        let continues = |last: &Row| {
            last.cells.len().abs_diff(row.cells.len()) <= 1
                && (last.has_letters() || last.cells.len() > 10)
        };
        let is_title = row.may_be_title && !self.last().is_some_and(continues);
        let mut found = if is_title { self.finish() } else { Vec::new() };
        let is_blank = row.text.trim_matches(' ').is_empty();
        if !self.rows.is_empty() || !row.text.is_empty() {
            self.rows.push(row);
        }
        if self.rows.len() >= MAX_LINES_HELD {
            self.rows.retain(Row::is_certain);
            let side = Shape::of(&self.rows).side;
            let rest = self.rows.split_off(self.rows.len() / side * side);
            found.extend(grids(&std::mem::replace(self, Self { rows: rest, paragraph: 0 }).rows));
        } else if is_blank {
            found.extend(self.end_paragraph());
        }
        found
    }

    pub fn finish(&mut self) -> Vec<Draft> {
        if self.rows.is_empty() {
            return Vec::new();
        }
        let mut found = self.end_paragraph();
        found.extend(grids(&std::mem::take(self).rows));
        found
    }

    /// A blank line may fall between boxes or between grids. The count of rows tells which.
    fn end_paragraph(&mut self) -> Vec<Draft> {
        let start = std::mem::replace(&mut self.paragraph, self.rows.len());
        let own = self.rows[start..].iter().filter(|row| row.is_certain()).count();
        if own == 0 {
            return Vec::new();
        }
        let shape = Shape::of(&self.rows);
        let body = self.rows.iter().skip_while(|row| shape.is_heading(row));
        let count = body.filter(|row| row.is_certain()).count();
        // A paragraph of more rows than two bands of boxes have is a grid, whole or not.
        let is_apart = || own > shape.side * 2 / 3 || shape.readings(&self.rows).is_empty();
        if count > own && count > shape.side && is_apart() {
            let earlier = self.rows.drain(..start).collect_vec();
            self.paragraph = 0;
            grids(&earlier).into_iter().chain(self.end_paragraph()).collect()
        } else if count >= shape.side {
            grids(&std::mem::take(self).rows)
        } else {
            Vec::new()
        }
    }
}

/// What most rows of a block agree on.
struct Shape {
    side: usize,
    has_letters: bool,
}

impl Shape {
    /// A row may have one cell more, for a label or a last delimiter. Rows of another width are a
    /// classic grid's, damaged or padded, unless their digits fit that width.
    fn of(rows: &[Row]) -> Self {
        let written = rows.iter().filter(|row| row.is_written).collect_vec();
        let widths = written.iter().map(|row| row.cells.len()).sorted().dedup_with_count();
        let width = widths.max().filter(|&(rows, _)| rows > 1 && 2 * rows >= written.len());
        let fits = |&side: &usize| {
            let cells =
                written.iter().filter(|row| row.cells.len() >= side).flat_map(|row| &row.cells);
            let is_too_high = |cell: &&Token| {
                cell.is_digit() && cell.text.parse().is_ok_and(|it: usize| it > side)
            };
            match side {
                10.. => cells.filter(|cell| cell.is_beyond_nine()).count() > 1,
                _ => cells.filter(is_too_high).count() < 2,
            }
        };
        let size = width.and_then(|(_, width)| Size::new(width).or(Size::new(width.max(1) - 1)));
        let side = size.map(Size::side).filter(fits).unwrap_or(9);
        let lettered = written.iter().filter(|row| row.has_letters()).count();
        Self { side, has_letters: side > 9 || 2 * lettered > written.len() }
    }

    /// Whether a line above a grid could be a title, a page number or the numbers of the columns.
    fn is_heading(&self, row: &Row) -> bool {
        let (count, side) = (row.cells.len(), self.side);
        let is_number = row.is_written && count <= (side / 2).max(3) && !row.text.contains("  ");
        let is_title = row.may_be_title && (!self.has_letters || count.abs_diff(side) > 1);
        let is_header = count <= side + 1 && counts_up(row.cells.iter().tail(side), side);
        !row.is_certain() || is_number || is_title || is_header
    }

    /// The ways to take the lines as whole grids. Headings are left out only if they must be.
    fn readings<'a>(&self, rows: &'a [Row]) -> Vec<Vec<&'a Row>> {
        let could_be_row = |row: &&Row| {
            let count = row.cells.len();
            let is_near = count.abs_diff(self.side) <= 2 && !row.text.contains('-');
            let is_as_wide = [0, self.side].contains(&count) || row.is_delimited || is_near;
            row.is_written || is_as_wide && !row.is_frame()
        };
        let rows = rows.iter().filter(could_be_row).collect_vec();
        let headings = rows.iter().take_while(|row| self.is_heading(row)).count();
        let titles = rows[..headings].iter().rposition(|row| row.may_be_title && !self.has_letters);
        let starts = [titles.map_or(0, |last| last + 1), headings].into_iter().dedup();
        let mut ways = starts.map(|start| separators::readings(&rows[start..], self.side));
        ways.find(|ways| !ways.is_empty()).unwrap_or_default()
    }
}

fn grids(rows: &[Row]) -> Vec<Draft> {
    if !rows.iter().any(Row::is_certain) {
        return Vec::new();
    }
    let shape = Shape::of(rows);
    let body = rows.iter().skip_while(|row| shape.is_heading(row)).collect_vec();
    let is_row = |row: &Row| row.is_certain() || row.is_delimited && !row.is_frame();
    let count = body.iter().filter(|row| is_row(row)).count();
    let are_titles =
        count < shape.side - 1 && body.iter().all(|row| row.may_be_title || !row.is_written);
    let (first, cause) = match (&shape.readings(rows)[..], body.iter().find(|row| row.is_written)) {
        ([way], _) | ([way, ..], None) => return way.chunks(shape.side).map(cells::grid).collect(),
        ([], None) => return Vec::new(),
        ([], _) if are_titles => return Vec::new(),
        ([], Some(row)) if count == 1 => (row, miscounted(row.cells.len(), "cell", "puzzle", 81)),
        ([], Some(row)) => (row, miscounted(count, "row", "grid", shape.side)),
        (_, Some(row)) => (row, UNCLEAR_ROWS.into()),
    };
    let stray = cells::first_stray(body.iter().copied().filter(|row| row.is_written), shape.side);
    vec![Draft::failed(stray.unwrap_or_else(|| first.place.error(cause)))]
}

/// The grid in a table, whose every row is known to be one. `None` for a table of something else.
pub fn table(mut rows: Vec<Row>) -> Option<Draft> {
    let is_rule = |cell: &Token| {
        cell.text.len() > 1 && cell.text.trim_matches(['-', '=', '+', ':']).is_empty()
    };
    rows.retain(|row| !row.cells.is_empty() && (row.is_written || !row.cells.iter().any(is_rule)));
    let cells = rows.iter().flat_map(|row| &row.cells).collect_vec();
    let is_cell =
        |it: &Token| it.symbol().is_some() || it.candidates().is_some() || it.text.starts_with('<');
    let are_cells = cells.iter().filter(|it| is_cell(it)).count() * 4 >= cells.len() * 3;
    // In a grid that is cut short, the header outweighs the cells.
    let is_cut = matches!(&rows[..], [header, row, rest @ ..]
        if header.cells.len() >= 6 && rest.len() < 4 && row.cells.iter().all(|it| it.symbol().is_some()));
    if !is_cut && (cells.len() < 12 || rows.len() < 3 || !are_cells) {
        return None;
    }
    // Empty columns may set the boxes apart.
    let is_gap = |at: usize| rows.iter().all(|it| it.cells.len() == 11 && !it.cells[at].is_digit());
    if is_gap(3) && is_gap(7) {
        rows.iter_mut().for_each(|row| _ = (row.cells.remove(7), row.cells.remove(3)));
    }
    let shape = Shape::of(&rows);
    let has_words = rows[0].cells.iter().filter(|cell| cell.symbol().is_none()).count() > 3;
    let is_header = has_words && !rows[0].cells.iter().all(|cell| cell.candidates().is_some());
    if is_header || rows.len() > shape.side && shape.is_heading(&rows[0]) {
        rows.remove(0);
    }
    let rows = rows.iter().collect_vec();
    Some(match rows.len() == shape.side {
        true => cells::grid(&rows),
        false => {
            Draft::failed(rows[0].place.error(miscounted(rows.len(), "row", "grid", shape.side)))
        }
    })
}

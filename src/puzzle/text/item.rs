//! What is read of one grid. Here a draft's size, symbols and layout are inferred, once.

use std::mem::swap;
use std::sync::Arc;

use itertools::{Itertools, chain};

use super::draft::{Cells, Draft, Fields, Form, NAME_FIELDS, Word, picture_in};
use super::error::{Place, Result, TextError, miscounted};
use super::symbols::{self, Contents};
use super::token::Token;
use crate::puzzle::{
    Cell, Digit, Grid, Layout, Marks, Puzzle, PuzzleGrid, Regions, Size, Symbols, Trust,
};

/// Those of `scan` that may stand in a line for a solution.
const STATUSES: [&str; 7] = [
    "solved",
    "uncertain",
    "conflict",
    "no_solution",
    "multiple_solutions",
    "unknown_rules",
    "undecided",
];

/// What becomes of a character that stands in a cell's place, and is neither digit nor blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strays {
    /// It is an error.
    Refuse,
    /// The cell is unknown, as it is for `?`.
    Unknown,
}

/// A grid or the failure to read one, with what stood beside it.
#[derive(Clone, Debug)]
pub struct Item {
    /// The puzzle. A samurai gives five items, each of which holds all of it.
    pub puzzle: Result<Puzzle, TextError>,
    /// Which of the puzzle's grids this is, from 0.
    pub place: usize,
    /// The cells that could not be read, and are left empty.
    pub unknown: Vec<Cell>,
    /// The answers that the text states, or why each cannot be read.
    pub answers: Vec<Result<Grid, TextError>>,
    /// An OCR engine's boxes. They make a puzzle only with their picture, so there is an error too.
    pub words: Option<Vec<Word>>,
    fields: Vec<Arc<Fields>>,
    comment: String,
}

/// What the output of `scan` or `catalog` says of where a grid was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Origin<'a> {
    /// The picture.
    pub source: &'a str,
    /// The page of a document.
    pub page: Option<usize>,
    /// The grid's number on it, if that is given.
    pub number: Option<usize>,
    /// The grid's status, or the picture's if it has no grid.
    pub status: &'a str,
}

impl From<Puzzle> for Item {
    fn from(puzzle: Puzzle) -> Self {
        Self::bare(Ok(puzzle))
    }
}

impl Item {
    fn bare(puzzle: Result<Puzzle>) -> Self {
        let (unknown, answers, fields, comment) = Default::default();
        Self { puzzle, place: 0, unknown, answers, words: None, fields, comment }
    }

    /// Its own grid of the puzzle.
    pub fn grid(&self) -> Option<&PuzzleGrid> {
        self.puzzle.as_ref().ok()?.grids().get(self.place)
    }

    /// A column of its row in a CSV list, or a member of the nearest JSON object around it that has
    /// one of this name, in any case. Strings in an array are joined by `", "`. `#` is its place in
    /// a JSON list, from 1.
    pub fn field(&self, name: &str) -> Option<&str> {
        field_in(&self.fields, &name.to_lowercase())
    }

    /// The rest of the line, if the puzzle stood on one.
    pub fn comment(&self) -> &str {
        &self.comment
    }

    /// The file name or id that came with it.
    pub fn name(&self) -> Option<&str> {
        let named = NAME_FIELDS.iter().find_map(|name| field_in(&self.fields, name));
        named.or_else(|| Some(self.origin()?.source)).or_else(|| picture_in(&self.comment))
    }

    /// `None` unless the text is what `scan` or `catalog` wrote, in any format.
    pub fn origin(&self) -> Option<Origin<'_>> {
        let field = |name| field_in(&self.fields, name);
        // pandas writes 2 as `2.0` in a column that has blanks.
        let whole = |text: &str| text.trim_end_matches(".0").parse().ok();
        // The records of `check` and `solve` have a source too, which is no picture, and an index.
        if let (Some(source), None) = (field("source"), field("index")) {
            let number = ["number", "grid"].iter().find_map(|name| whole(field(name)?));
            let page = field("page").and_then(whole);
            return Some(Origin { source, page, number, status: field("status")? });
        }
        let (status, rest) = self.comment.split_once(['\t'])?;
        let mut fields = rest.split('\t');
        let source = fields.next()?;
        let is_solution = Size::of_area(status.len()).is_some()
            && status.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_uppercase());
        let page = fields.next().and_then(whole);
        let is_ours = is_solution || STATUSES.contains(&status);
        is_ours.then_some(Origin { source, page, number: None, status })
    }

    pub(super) fn of(mut draft: Box<Draft>, strays: Strays) -> Self {
        let givens = draft.only_digits();
        let mut item = Self::bare(match givens {
            Some(givens) => Ok(Puzzle::new(Layout::classic().clone(), givens)),
            None => Err(Place::START.error("")),
        });
        swap(&mut item.fields, &mut draft.fields);
        swap(&mut item.comment, &mut draft.comment);
        if item.puzzle.is_err() {
            item.words = draft.words.take();
            item.puzzle = item.puzzle_of(*draft, strays);
        }
        item.keep_doubts();
        item
    }

    fn puzzle_of(&mut self, draft: Draft, strays: Strays) -> Result<Puzzle> {
        let Draft { place, form, constraints, played, .. } = draft;
        draft.damage.filter(|_| strays == Strays::Refuse).map_or(Ok(()), Err)?;
        let (size, named) = (constraints.size, constraints.symbols);
        let size =
            size.or(named.map(Symbols::size)).or(constraints.regions.as_ref().map(Regions::size));
        let (contents, symbols) = read(&draft.cells?, size, named, place, strays)?;
        if form != Form::Rows && size.is_none() && !is_whole(&contents) {
            return Err(place.error(miscounted(symbols.size().area(), "cell", "puzzle", 81)));
        }
        let read_as_it =
            |cells: &Cells| read(cells, Some(symbols.size()), Some(symbols), place, strays);
        let (givens, mut entries, mut doubtful) = (contents.digits, contents.entries, Vec::new());
        if !played.is_empty() {
            let (played, _) = read_as_it(&Cells::Tokens(played))?;
            (entries, doubtful) =
                (played.digits.or(&played.entries).without(&givens), played.unknown);
        }
        let answers = draft.answers.into_iter().map(|cells| Ok(read_as_it(&cells?)?.0.digits));
        self.answers = answers.filter_ok(|answer: &Grid| answer.count() > 0).collect();

        let (layout, unchecked) =
            constraints.layout(symbols, &givens).map_err(|it| place.error(it))?;
        let marks = Marks::from_spelt(&draft.marks, symbols);
        let marks = marks
            .ok_or_else(|| place.error("its marks are not of the grid's cells and symbols"))?;
        let mut grid = PuzzleGrid::new(layout, givens);
        let left = candidates_left(&grid.layout, &givens.or(&entries), &draft.eliminated);
        grid.marks = contents.marks.iter().chain(marks.iter()).chain(left).collect();
        if !grid.marks.is_empty() {
            grid.marks = grid.marks.without(&givens.or(&entries));
        }
        (grid.entries, grid.doubtful, self.unknown) = (entries, doubtful, contents.unknown);
        let mut puzzle = Puzzle::from(grid);
        puzzle.unchecked_rules = unchecked;
        Ok(puzzle)
    }

    /// A record of ours must not come back surer than it was written.
    fn keep_doubts(&mut self) {
        let status = field_in(&self.fields, "status").or_else(|| self.comment.split(['\t']).next());
        let status = STATUSES.into_iter().find(|&it| Some(it) == status);
        let trust = match status {
            None | Some("solved") => Trust::Vouched,
            Some("uncertain") => Trust::Uncertain,
            // Mending one misread clue may leave another, and with it one wrong solution.
            Some(status) if status == "undecided" || self.origin().is_some() => Trust::Unconfirmed,
            Some(_) => Trust::Vouched,
        };
        let Ok(puzzle) = &mut self.puzzle else { return };
        puzzle.trust = trust;
        if status == Some("unknown_rules") && puzzle.unchecked_rules.is_empty() {
            puzzle.unchecked_rules.push(Puzzle::UNNAMED_RULE.into());
        }
        if self.fields.is_empty() && self.unknown.is_empty() {
            return;
        }
        let grid = puzzle.first_mut();
        let size = grid.layout.size();
        let cells = |field| {
            let names =
                field_in(&self.fields, field).into_iter().flat_map(|list| list.split([',', ' ']));
            names.filter_map(|name| size.cell_named(name)).sorted().dedup().collect_vec()
        };
        // A scan judged these entries by the solution, and neither blamed the player for them nor,
        // unless it says so, took them to finish the puzzle.
        let (doubtful, mistakes, unknown) =
            (cells("doubtful"), cells("mistakes"), cells("unknown"));
        for &cell in doubtful.iter().filter(|cell| !mistakes.contains(cell)) {
            let is_finished = field_in(&self.fields, "finished")
                .is_some_and(|it| it.eq_ignore_ascii_case("true"));
            grid.entries[cell] = grid.entries[cell].filter(|_| is_finished);
        }
        (grid.doubtful_layout, grid.doubtful_marks) =
            (cells("doubtful_layout"), cells("doubtful_marks"));
        let unknown = unknown.into_iter().filter(|&cell| grid.givens[cell].is_none());
        self.unknown = self.unknown.iter().copied().merge(unknown).dedup().collect();
        grid.doubtful =
            chain!(&grid.doubtful, &doubtful, &self.unknown).copied().sorted().dedup().collect();
    }
}

#[inline]
fn field_in<'a>(fields: &'a [Arc<Fields>], name: &str) -> Option<&'a str> {
    fields.iter().filter_map(|it| it.get(name)).map(String::as_str).find(|it| !it.is_empty())
}

/// Cells in the size and symbols that are stated, or else in those that they show.
fn read(
    cells: &Cells,
    size: Option<Size>,
    named: Option<Symbols>,
    place: Place,
    strays: Strays,
) -> Result<(Contents, Symbols)> {
    let classic = Layout::classic().symbols();
    if let Cells::Digits(bytes) = cells
        && size.is_none_or(|size| size == Size::CLASSIC)
        && named.is_none_or(|named| named == classic)
        && let Some(grid) = Grid::from_ascii(bytes)
    {
        return Ok((Contents::of(grid), classic));
    }
    let tokens = cells.tokens(place);
    let shown = Size::of_area(tokens.len()).filter(|&shown| size.is_none_or(|size| size == shown));
    let shown = shown.ok_or_else(|| miscount(&tokens, size.unwrap_or(Size::CLASSIC), place))?;
    let symbols = match named.map_or_else(|| symbols::infer(shown, &tokens), Ok) {
        Ok(symbols) if symbols.size() == shown => symbols,
        Ok(_) => return Err(place.error(format!("its symbols are not those of a {shown} grid"))),
        Err(_) if size.is_some() => Symbols::numbers(shown),
        Err(cause) => return Err(place.error(cause)),
    };
    let mut contents = Contents::read(&tokens, symbols);
    // So many strays are no slips: the size or the symbols are wrong.
    let are_too_many = symbols != classic && contents.strays.len() >= shown.side();
    if !contents.strays.is_empty() && (strays == Strays::Refuse || are_too_many) {
        return Err(contents.strays.remove(0));
    }
    Ok((contents, symbols))
}

fn miscount(tokens: &[Token], size: Size, place: Place) -> TextError {
    let count = miscounted(tokens.len(), "cell", "puzzle", size.area());
    let is_number = tokens.first().is_some_and(Token::is_digit)
        && tokens.iter().all(|token| token.text.parse::<u8>().is_ok())
        && tokens.iter().any(Token::is_blank);
    match tokens.iter().find(|token| size == Size::CLASSIC && !token.is_cell()).map(Token::fault) {
        Some(fault) => TextError { cause: format!("{count}, and {}", fault.cause), ..fault },
        None if is_number && tokens.len() < size.area() => {
            place.error(count + "; a spreadsheet may have dropped leading zeros")
        }
        None => place.error(count),
    }
}

/// The start of a classic puzzle breaks the rules of a smaller one all over, whereas one slip
/// breaks them around one cell.
fn is_whole(contents: &Contents) -> bool {
    let (givens, size) = (&contents.digits, contents.digits.size());
    let has_one_slip = |layout: Layout| {
        let conflicts = layout.conflicts(givens);
        size.cells().any(|cell| conflicts.iter().all(|it| it.cells.contains(&cell)))
    };
    let layouts = Regions::boxes_either_way(size).map(|it| Layout::boxed(size).with_regions(it));
    size >= Size::CLASSIC || contents.strays.is_empty() && layouts.flatten().any(has_one_slip)
}

/// The marks of a program that stores only which candidates were struck out.
fn candidates_left(layout: &Layout, filled: &Grid, eliminated: &Marks) -> Vec<(Cell, Digit)> {
    if eliminated.is_empty() {
        return Vec::new();
    }
    let units = layout.units();
    let is_left = |&(cell, digit): &(Cell, _)| {
        let mut peers = units.iter().filter(|(_, unit)| unit.contains(&cell)).flat_map(|it| &it.1);
        !eliminated.contains(cell, digit) && peers.all(|&peer| filled[peer] != Some(digit))
    };
    filled.cells().cartesian_product(filled.size().digits()).filter(is_left).collect()
}

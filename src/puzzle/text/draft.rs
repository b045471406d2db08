//! What every parser gives: cells, and all that is stated about them, not yet made sense of.

use std::borrow::Cow;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use itertools::Itertools;

use super::constraints::Constraints;
use super::error::{Place, Result, TextError, TextErrorKind, miscounted};
use super::lines::pattern;
use super::token::Token;
use crate::puzzle::{Cell, Grid, Marks, Size, Symbols};

/// One more than any grid has.
pub const MAX_CELLS: usize = Size::LARGEST.area() + 1;

/// The fields that may name a grid, best first.
pub const NAME_FIELDS: [&str; 6] = ["file", "filename", "image", "path", "name", "id"];

/// The first name of a picture in some text.
pub fn picture_in(text: &str) -> Option<&str> {
    let picture = pattern!(r#"(?i)[^\s,;"]+\.(jpe?g|png|webp|bmp|gif|tiff?|heic|pdf)\b"#);
    let has_ending =
        text.as_bytes().windows(2).any(|it| it[0] == b'.' && it[1].is_ascii_alphabetic());
    Some(picture.find(has_ending.then_some(text)?)?.as_str())
}

/// The values of a record, by their names in lower case.
pub type Fields = BTreeMap<Arc<str>, String>;

/// Some text that an OCR engine has found in a picture.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Word {
    /// What it read.
    pub text: String,
    /// The corners of its box as x and y in pixels, clockwise from the top left.
    pub corners: [[f32; 2]; 4],
}

#[derive(Clone)]
pub enum Cells {
    /// Just digits and dots. Lists of these run to millions of lines.
    Digits([u8; 81]),
    Tokens(Vec<Token>),
}

impl Cells {
    pub fn tokens(&self, place: Place) -> Cow<'_, [Token]> {
        let token = |&byte: &u8| Token::new(char::from(byte).encode_utf8(&mut [0; 4]), place);
        match self {
            Self::Digits(bytes) => bytes.iter().map(token).collect(),
            Self::Tokens(tokens) => tokens.into(),
        }
    }

    pub fn count(&self) -> usize {
        if let Self::Tokens(tokens) = self { tokens.len() } else { 81 }
    }

    /// In hexadecimal a 0 is a digit, but then it stands once in a row at most.
    pub fn is_full(&self) -> bool {
        match self {
            Self::Digits(bytes) => bytes.iter().all(|byte| *byte > b'0'),
            Self::Tokens(tokens) => {
                let blanks = tokens.iter().filter(|token| token.is_blank());
                let zeros = if tokens.len() > 100 { tokens.len().isqrt() } else { 0 };
                blanks.enumerate().all(|(index, token)| index < zeros && &*token.text == "0")
            }
        }
    }
}

/// How much the way in which cells are written says of their grid's size.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Rows,
    /// One run of cells, which may be the start of a classic puzzle.
    Run,
    /// The same, in a format that would not show if it were cut short.
    BareRun,
}

/// Those that are found, but perhaps not yet whole. They are boxed, being large and often moved.
pub type Waiting = VecDeque<Box<Draft>>;

pub struct Draft {
    pub place: Place,
    pub cells: Result<Cells>,
    /// A row with too few or too many cells. They cannot be placed, so all of its are unknown.
    pub damage: Option<TextError>,
    pub form: Form,
    pub constraints: Constraints,
    /// The player's digits, with or without the givens. It is empty if there are none.
    pub played: Vec<Token>,
    pub marks: BTreeMap<Cell, String>,
    /// Candidates that the player has struck out. The others are then their marks.
    pub eliminated: Marks,
    pub answers: Vec<Result<Cells>>,
    pub words: Option<Vec<Word>>,
    /// Those of each record around it, the nearest first.
    pub fields: Vec<Arc<Fields>>,
    pub comment: String,
}

impl Draft {
    #[inline]
    pub fn new(cells: Result<Cells>, place: Place) -> Self {
        Self {
            place,
            cells,
            damage: None,
            form: Form::Rows,
            constraints: Constraints::default(),
            played: Vec::new(),
            marks: BTreeMap::new(),
            eliminated: Marks::default(),
            answers: Vec::new(),
            words: None,
            fields: Vec::new(),
            comment: String::new(),
        }
    }

    /// From rows with nothing but cells in them, each with its place.
    pub fn of_bare_rows(rows: Vec<(Place, Vec<Token>)>, place: Place) -> Self {
        let widths = rows.iter().map(|(_, cells)| cells.len()).sorted().dedup_with_count().max();
        let side = widths.and_then(|(_, width)| Size::new(width)).map_or(9, Size::side);
        if rows.len() != side {
            return Self::failed(place.error(miscounted(rows.len(), "row", "grid", side)));
        }
        let whole = |(place, cells): (Place, Vec<Token>)| match cells.len() {
            count if count == side => Ok(cells),
            count => Err(place.error(miscounted(count, "cell", "row", side))),
        };
        Self::of_rows(rows.into_iter().map(whole).collect(), place)
    }

    pub fn of_rows(rows: Vec<Result<Vec<Token>>>, place: Place) -> Self {
        let (side, mut faults) = (rows.len(), rows.iter().filter_map(|row| row.clone().err()));
        let damage = faults.next();
        if let Some(error) = damage.clone().filter(|_| faults.count() >= side / 2) {
            return Self::failed(error);
        }
        let cells =
            rows.into_iter().flat_map(|row| row.unwrap_or(vec![Token::new("?", place); side]));
        Self { damage, ..Self::new(Ok(Cells::Tokens(cells.collect())), place) }
    }

    pub fn failed(error: TextError) -> Self {
        let place = Place { line: error.line, ..Place::START };
        Self::new(Err(error), place)
    }

    pub fn empty(place: Place, cause: impl ToString) -> Self {
        Self::failed(place.error_of(TextErrorKind::NoPuzzle, cause))
    }

    pub fn of_words(words: Vec<Word>, place: Place) -> Self {
        let cause = "these are an OCR engine's boxes, which give pixels and not cells, so the \
                     picture is needed: use `sudolens check --against PICTURE`";
        Self { words: Some(words), ..Self::failed(place.error(cause)) }
    }

    /// From the numbers of an app's givens and entries, with its size.
    pub fn of_numbers<T: ToString>(
        numbers: impl IntoIterator<Item = (T, T)>,
        place: Place,
    ) -> Option<(Self, Size)> {
        let tokens = |pair: (T, T)| {
            <[T; 2]>::from(pair).map(|number| Token::new(&number.to_string(), place)).into()
        };
        let (givens, played): (Vec<_>, _) = numbers.into_iter().take(MAX_CELLS).map(tokens).unzip();
        let size = Size::of_area(givens.len())?;
        let mut draft = Self { played, ..Self::new(Ok(Cells::Tokens(givens)), place) };
        (draft.constraints.size, draft.constraints.symbols) =
            (Some(size), Some(Symbols::numbers(size)));
        Some((draft, size))
    }

    /// Pencils in the digits of a mask, whose lowest bit is 1.
    pub fn mark(&mut self, cell: Cell, mask: u64) {
        let numbers = (1..=16).filter(|number| mask >> (number - 1) & 1 == 1);
        self.marks
            .entry(cell)
            .or_default()
            .extend(numbers.filter_map(|it| char::from_digit(it, 17)));
    }

    /// Its grid, if it is a line of 81 digits and neither rules nor play are stated.
    #[inline]
    pub fn only_digits(&self) -> Option<Grid> {
        let Ok(Cells::Digits(bytes)) = &self.cells else { return None };
        let is_alone = self.answers.is_empty() && self.constraints == Constraints::default();
        let is_unplayed =
            self.played.is_empty() && self.marks.is_empty() && self.eliminated.is_empty();
        if is_alone && is_unplayed { Grid::from_ascii(bytes) } else { None }
    }

    pub fn tokens(&self) -> Cow<'_, [Token]> {
        self.cells.as_ref().map_or(Cow::Borrowed(&[]), |cells| cells.tokens(self.place))
    }

    pub fn count(&self) -> usize {
        self.cells.as_ref().map_or(0, Cells::count)
    }

    pub fn is_full(&self) -> bool {
        self.cells.as_ref().is_ok_and(Cells::is_full)
    }

    pub fn has_no_puzzle(&self) -> bool {
        self.cells.as_ref().is_err_and(|error| error.kind == TextErrorKind::NoPuzzle)
    }
}

//! Hands each line to the parser of its format, and gives the drafts that come of that.

use std::io::BufRead;

use itertools::Itertools;

use super::draft::{Draft, Fields, Form, Waiting};
use super::error::{MAX_RECORDS, Place, Result};
use super::format::{self, Format};
use super::game::{self, Role};
use super::lines::{Lines, Passage};
use super::list::List;
use super::prose::{self, Prose};
use super::rows::{Block, Row};
use super::{apps, json, markup, ocr, one_line, record};

/// The lines that may pass between a puzzle and a grid that belongs to it.
const PATIENCE: usize = 100;
/// How often a field may lie within a field.
const MAX_FIELD_DEPTH: usize = 4;
const NO_PUZZLE: &str = "no puzzle found; expected 81 cells on a line, nine rows of nine, a table, \
                         JSON, XML, or a link that holds the digits, since none is opened";

pub struct Drafts<R> {
    lines: Lines<R>,
    pub patience: usize,
    field_depth: usize,
    pub waiting: Waiting,
    lines_since_found: usize,
    block: Block,
    list: Option<List>,
    role: Option<Role>,
    prose: Prose,
    is_after_json: bool,
    /// What to say if the input ends with nothing found.
    no_puzzle: Option<String>,
    has_ended: bool,
}

impl<R: BufRead> Iterator for Drafts<R> {
    type Item = Box<Draft>;

    fn next(&mut self) -> Option<Box<Draft>> {
        while !self.has_ended && self.may_grow() {
            if let Err(error) = self.advance() {
                self.end_block();
                self.waiting.push_back(Draft::failed(error).into());
                self.has_ended = true;
            }
        }
        self.waiting.pop_front()
    }
}

impl<R: BufRead> Drafts<R> {
    pub fn new(reader: R, place: Place) -> Self {
        Self {
            lines: Lines::new(reader, place),
            patience: PATIENCE,
            field_depth: 0,
            waiting: Waiting::new(),
            lines_since_found: 0,
            block: Block::default(),
            list: None,
            role: None,
            prose: Prose::default(),
            is_after_json: false,
            no_puzzle: Some(NO_PUZZLE.into()),
            has_ended: false,
        }
    }

    fn may_grow(&self) -> bool {
        let is_patient = self.lines_since_found < self.patience;
        self.waiting.is_empty() || self.waiting.len() < game::MAX_GRIDS && is_patient
    }

    fn advance(&mut self) -> Result<()> {
        let Some(line) = self.lines.next()? else {
            self.end_block();
            self.has_ended = true;
            self.prose.finish(&mut self.waiting);
            let no_puzzle = self.no_puzzle.take().filter(|_| self.waiting.is_empty());
            self.waiting.extend(no_puzzle.map(|cause| Draft::empty(Place::START, cause).into()));
            return Ok(());
        };
        self.lines_since_found += 1;
        let (place, found) = (line.place, self.parse(line)?);
        if let Some(found) = found {
            place.limit(found.len(), MAX_RECORDS, "records")?;
            self.end_block();
            found.into_iter().for_each(|draft| self.add(draft.into()));
        }
        Ok(())
    }

    /// What a line and those that go with it hold. `None` if that is added already, or if a grid's
    /// rows may go on after it.
    fn parse(&mut self, line: Passage) -> Result<Option<Vec<Draft>>> {
        let (text, place, depth) = (line.text.trim(), line.place, self.field_depth + 1);
        let read_field = |field: &Passage| read_field(field, depth);
        self.list.take_if(|_| ends_list(&line));
        match &mut self.list {
            Some(_) if format::is_comment(text) => return Ok(None),
            Some(list) => return list.read(line, &mut self.lines, &read_field).map(Some),
            None if let Some(draft) = one_line::digits(text, place).map(Box::new) => {
                self.end_block();
                self.add(draft);
                return Ok(None);
            }
            None => {}
        }
        if let Some(rules) = prose::rules_in(text) {
            self.end_block();
            self.prose.read_rules(rules, &mut self.lines)?;
        }
        let format = Format::of(&line, self.is_after_json);
        if !text.is_empty() && !matches!(format, Format::Comment) {
            self.is_after_json = matches!(format, Format::Json | Format::BrokenJson);
        }
        Ok(Some(match format {
            Format::Heading(role, rest) => {
                self.end_block();
                self.role = Some(role);
                self.lines.put_back([rest]);
                Vec::new()
            }
            Format::Comment => {
                self.no_puzzle =
                    self.no_puzzle.take().map(|it| apps::unread_code(text).unwrap_or(it));
                return Ok(None);
            }
            Format::OwnLine(tab) => own_line(&line, tab),
            Format::Record(mut list) => list.read(line, &mut self.lines, &read_field)?,
            Format::Json => json::read(&line, &mut self.lines, &read_field)?,
            Format::BrokenJson => vec![Draft::failed(place.error(json::NOT_JSON))],
            Format::Save(error) => return Err(error),
            Format::Tesseract => ocr::tesseract(place, &mut self.lines)?,
            Format::Html => markup::html(line, &mut self.lines)?,
            Format::Latex => markup::latex(line, &mut self.lines)?,
            Format::Move => {
                self.end_block();
                self.lines_since_found = 0;
                self.waiting.back_mut().into_iter().for_each(|game| apps::play(game, text));
                Vec::new()
            }
            Format::Unmarked => return self.parse_unmarked(&line),
        }))
    }

    fn parse_unmarked(&mut self, line: &Passage) -> Result<Option<Vec<Draft>>> {
        let opens_table = |next: &Passage| markup::is_markdown(&line.text, &next.text);
        if line.text.contains('|') && self.lines.peek()?.is_some_and(opens_table) {
            return markup::markdown(line, &mut self.lines).map(Some);
        }
        let found = apps::find(line).unwrap_or_else(|| one_line::find(line));
        // Sixteen cells are a 4×4 puzzle, unless they stand beside another row of sixteen.
        let is_row = |next: &Passage| {
            Row::of(next).is_some_and(|row| (15..=17).contains(&row.cells.len()))
                && one_line::find(next).is_empty()
        };
        let is_sixteen = matches!(&found[..], [it] if it.count() == 16 && it.form == Form::BareRun);
        let is_among_rows = is_sixteen
            && (self.block.width() >= Some(15) || self.lines.peek()?.is_some_and(is_row));
        if !found.is_empty() && !is_among_rows {
            return Ok(Some(found));
        }
        if prose::is_about_picture(line) {
            self.end_block();
            self.prose.add_picture(line, &mut self.waiting);
            self.no_puzzle.take_if(|_| !self.waiting.is_empty());
            return Ok(None);
        }
        self.list = List::under(&line.text);
        let Some(row) = Row::of(line).filter(|_| self.list.is_none()) else {
            return Ok(Some(Vec::new()));
        };
        self.block.push(row).into_iter().for_each(|draft| self.add(draft.into()));
        Ok(None)
    }

    fn end_block(&mut self) {
        self.block.finish().into_iter().for_each(|draft| self.add(draft.into()));
    }

    fn add(&mut self, mut draft: Box<Draft>) {
        self.prose.apply(&mut draft, &mut self.waiting);
        (self.lines_since_found, self.no_puzzle) = (0, None);
        game::add(&mut self.waiting, draft, self.role.take());
    }
}

/// Another header ends a list. So does a grid's row: the header was then a title with a comma.
fn ends_list(line: &Passage) -> bool {
    let is_other =
        || List::under(&line.text).is_some() || Row::of(line).is_some_and(|it| it.is_whole());
    line.text.len() < 81 && is_other() || line.text.starts_with("{\"")
}

/// The givens, further fields and the layout, with tabs between them.
fn own_line(line: &Passage, tab: usize) -> Vec<Draft> {
    let (before, layout) = line.text.split_at(tab);
    let (givens, comment) = before.split_once('\t').unwrap_or((before, ""));
    let fields = [("givens", givens), ("layout", layout)].map(|it| (it.0.into(), it.1.into()));
    let draft = || Draft { comment: comment.into(), ..one_line::run(line, givens) };
    record::read(Fields::from(fields), |_| Some(vec![draft()]), line.place)
}

/// The text of a field goes through the same reader as a file's.
fn read_field(field: &Passage, depth: usize) -> Vec<Draft> {
    let (text, mut place) = (&*field.text, field.place);
    if let Some(draft) = one_line::digits(text, place).or_else(|| one_line::whole(field)) {
        return vec![draft];
    }
    let text = if depth <= MAX_FIELD_DEPTH { text } else { "" };
    if text.trim().contains(['\n', '\r']) {
        place = Place { column: 1, inner_line: 1, ..place };
    }
    let drafts =
        Drafts { field_depth: depth, no_puzzle: None, ..Drafts::new(text.as_bytes(), place) };
    let mut drafts = drafts.take(MAX_RECORDS + 1).map(|draft| *draft).collect_vec();
    if drafts.is_empty() {
        let cause = format!("no puzzle in the field {:?}", format!("{:.30}", field.text.trim()));
        drafts.push(Draft::empty(field.place, cause));
    }
    drafts
}

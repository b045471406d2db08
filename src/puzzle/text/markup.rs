//! Tables in Markdown, LaTeX and HTML, and OpenSudoku's XML.

use std::io::BufRead;

use html5gum::{DefaultEmitter, Token as Markup, Tokenizer};
use itertools::Itertools;
use pulldown_cmark::{Event, Options, Parser, Tag};

use super::draft::{Draft, MAX_CELLS};
use super::error::{MAX_RECORDS, Place, Result};
use super::lines::{Lines, Passage, pattern};
use super::one_line;
use super::rows::{self, Row};
use super::token::{MARK_TAGS, Token};

/// A table with more rows holds no grid, and need not be kept to find that out.
const MAX_ROWS: usize = 100;

/// The text of each cell, by row.
#[derive(Default)]
struct Table(Vec<(Place, Vec<String>)>);

impl Table {
    fn add_row(&mut self, place: Place) {
        self.0.truncate(MAX_ROWS);
        self.0.push((place, Vec::new()));
    }

    fn add_cell(&mut self) {
        let row = self.0.last_mut().filter(|(_, cells)| cells.len() < MAX_CELLS);
        row.into_iter().for_each(|(_, cells)| cells.push(String::new()));
    }

    fn write(&mut self, text: &str) {
        self.0
            .last_mut()
            .and_then(|(_, cells)| cells.last_mut())
            .into_iter()
            .for_each(|it| *it += text);
    }

    /// Keeps a tag that makes a pencil mark of the cell, so that it cannot pass for a given.
    fn add_tag(&mut self, name: &str) {
        let tag = format!("<{}>", name.to_lowercase());
        let cell = self.0.last().and_then(|(_, cells)| cells.last());
        if MARK_TAGS.contains(&&*tag) && cell.is_some_and(|it| it.trim().is_empty()) {
            self.write(&tag);
        }
    }

    fn grid(self) -> Option<Draft> {
        let row = |(place, cells): (Place, Vec<String>)| {
            Row::of_table(cells.iter().map(|cell| Token::new(cell, place)).collect(), place)
        };
        rows::table(self.0.into_iter().map(row).collect())
    }
}

/// Markup that holds no table of cells may still list puzzles.
fn or_listed(grids: impl IntoIterator<Item = Draft>, markup: &Passage) -> Vec<Draft> {
    let mut found = Vec::from_iter(grids);
    if found.is_empty() {
        let lines = markup.text.lines().map(|line| Passage::new(line, markup.place_of(line)));
        found.extend(lines.flat_map(|line| one_line::find(&line)).take(MAX_RECORDS + 1));
    }
    found
}

/// Whether a line and the next open a Markdown table that is wide enough for a grid.
pub fn is_markdown(line: &str, next: &str) -> bool {
    let is_rule = next.contains('-') && next.chars().all(|own| "|-: ".contains(own));
    let first = is_rule.then(|| format!("{}\n{}", line.trim(), next.trim()));
    let first =
        first.as_ref().and_then(|text| Parser::new_ext(text, Options::ENABLE_TABLES).next());
    // Four columns may as well be the boxes of a 16×16 grid.
    let has_groups = || {
        line.split('|').any(|field| field.split_whitespace().count() > 2 || field.trim().len() == 4)
    };
    let Some(Event::Start(Tag::Table(columns))) = first else { return false };
    columns.len() > 4 || columns.len() == 4 && !has_groups()
}

pub fn markdown(first: &Passage, lines: &mut Lines<impl BufRead>) -> Result<Vec<Draft>> {
    let mut markup = Passage::new(first.text.trim(), first.place);
    while let Some(line) = lines.next()? {
        if !line.text.contains('|') {
            lines.put_back([line]);
            break;
        }
        markup.push_line(line.text.trim())?;
    }
    let (mut table, mut widths) = (Table::default(), Vec::new());
    for (event, range) in Parser::new_ext(&markup.text, Options::ENABLE_TABLES).into_offset_iter() {
        match event {
            _ if widths.len() > MAX_ROWS => break,
            Event::Start(Tag::TableHead | Tag::TableRow) => {
                table.add_row(markup.place_at(range.start));
                let text = markup.text[range].trim().replace("\\|", " ");
                let text = text.strip_prefix('|').unwrap_or(&text);
                widths.push(text.strip_suffix('|').unwrap_or(text).split('|').count());
            }
            Event::Start(Tag::TableCell) => table.add_cell(),
            Event::Text(text) | Event::Code(text) => table.write(&text),
            Event::InlineHtml(tag) => {
                table.add_tag(tag.split(['<', ' ', '>']).nth(1).unwrap_or(""))
            }
            _ => {}
        }
    }
    // Markdown pads a short row and cuts a long one, which would hide a cell that is lost or added.
    for ((_, cells), width) in table.0.iter_mut().zip(widths) {
        cells.resize(width.min(MAX_CELLS), "?".into());
    }
    Ok(or_listed(table.grid(), &markup))
}

pub fn is_latex(line: &str) -> bool {
    line.contains("\\begin{") && pattern!(r"\\begin\{(array|tabular|\w*matrix)").is_match(line)
}

pub fn latex(first: Passage, lines: &mut Lines<impl BufRead>) -> Result<Vec<Draft>> {
    let markup = lines.until(first, |line| line.contains("\\end{"))?;
    let body = pattern!(
        r"(?sx) \\begin\{ (?: \w*matrix\} | (?:array|tabular)\}
            \s* \{ (?: [^{}] | \{ (?: [^{}] | \{[^{}]*\} )* \} )* \} )
        (.*?) (?: \\end\{ | $ )"
    );
    // Commands go with the arguments that do not show, and leave those that do.
    let commands = pattern!(
        r"(?x) \\(?: [hv]?phantom | \w*color | cline | [hv]space | Xhline ) \{[^{}]*\}
        | ^\[[^\]]*\] | \\[a-zA-Z]+ | \\. | [{}$~]"
    );
    let grid = |body: &str| {
        let mut table = Table::default();
        for row in body.split("\\\\").filter(|row| row.contains('&')) {
            table.add_row(markup.place_of(row.trim_start()));
            for cell in row.split('&').take(MAX_CELLS) {
                table.add_cell();
                if pattern!(r"\\(tiny|script|textsu[bp]|cancel|sout)").is_match(cell) {
                    table.add_tag("small");
                }
                table.write(&commands.replace_all(cell, ""));
            }
        }
        table.grid()
    };
    let bodies = body.captures_iter(&markup.text).filter_map(|found| found.get(1));
    Ok(or_listed(bodies.filter_map(|body| grid(body.as_str())), &markup))
}

/// Whether a line opens an HTML table, or OpenSudoku's list of games.
pub fn is_html(line: &str) -> bool {
    line.contains('<') && pattern!(r"(?i)<(table|opensudoku|folder|game)(\s|>|$)").is_match(line)
}

pub fn html(first: Passage, lines: &mut Lines<impl BufRead>) -> Result<Vec<Draft>> {
    let is_table = first.text.to_ascii_lowercase().contains("<table");
    let is_last = |line: &str| {
        let line = line.to_ascii_lowercase();
        is_table && line.rfind("</table") > line.rfind("<table") || line.contains("</opensudoku")
    };
    let markup = lines.until(first, is_last)?;
    let (mut found, mut table, mut is_open) = (Vec::new(), Table::default(), false);
    let tokens =
        Tokenizer::new_with_emitter(&*markup.text, DefaultEmitter::<usize>::new_with_span());
    for token in tokens.flatten() {
        match token {
            _ if found.len() > MAX_RECORDS => break,
            Markup::StartTag(tag) => {
                let place = markup.place_at(tag.span.start);
                let value = |name: &str| {
                    tag.attributes.get(name.as_bytes()).map(|it| String::from_utf8_lossy(it))
                };
                match &tag.name[..] {
                    b"opensudoku" => is_open = true,
                    b"tr" => table.add_row(place),
                    b"td" | b"th" => table.add_cell(),
                    b"input" => table.write(&value("value").unwrap_or_default()),
                    b"game" => {
                        found.push(game(&Passage::new(value("data").unwrap_or_default(), place)))
                    }
                    name => table.add_tag(&String::from_utf8_lossy(name)),
                }
            }
            Markup::String(text) => table.write(&String::from_utf8_lossy(&text)),
            Markup::EndTag(tag) if tag.name == b"table" => {
                found.extend(std::mem::take(&mut table).grid())
            }
            Markup::EndTag(tag) if tag.name == b"opensudoku" => is_open = false,
            _ => {}
        }
    }
    found.extend(table.grid());
    let end = markup.place_at(usize::MAX);
    found.extend(is_open.then(|| Draft::failed(end.error("the XML is cut short"))));
    Ok(or_listed(found, &markup))
}

/// 81 digits, or as the app exports it: a version, then `value|notes|editable|` for each cell.
fn game(data: &Passage) -> Draft {
    if !data.text.starts_with("version") {
        return one_line::run(data, data.text.trim());
    }
    let fields = data.text.split([' ', '\n']).next_back().unwrap_or_default();
    let fields = fields.split_terminator('|').take(MAX_CELLS * 4).collect_vec();
    let cells = fields.chunks((fields.len() / 81).max(1));
    let numbers = cells.clone().map_while(|cell| match *cell {
        [value, _, .., "0"] => Some((value, "0")),
        [value, _, .., "1"] => Some(("0", value)),
        _ => None,
    });
    let Some((mut draft, size)) =
        Draft::of_numbers(numbers, data.place).filter(|it| it.1.side() == 9)
    else {
        return Draft::failed(data.place.error("this game does not have 81 cells"));
    };
    for (cell, fields) in size.cells().zip(cells) {
        // The first version lists the notes, and later ones give a mask.
        for notes in &fields[1..fields.len() - 1] {
            match notes.parse() {
                Ok(mask) => draft.mark(cell, mask),
                Err(_) => {
                    draft.marks.entry(cell).or_default().extend(notes.matches(char::is_numeric))
                }
            }
        }
    }
    draft
}

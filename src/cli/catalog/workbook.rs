//! The catalog as a spreadsheet. Grids are text cells, so that nothing rounds them to 3.2E+80.

use std::io::{self, Write};
use std::panic;

use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};

use super::listing::{COLUMNS, LAST_COLUMNS, row};
use super::problems::Problem;
use crate::catalog::{AnswerKey, Listing};
use crate::cli::describe::{self, or_blank};
use crate::cli::fields::LAYOUT_COLUMNS;
use crate::puzzle::{Layout, Puzzle, Symbols};

const KEY_COLUMNS: &[&str] = &["source", "page", "grid", "digits", "caption"];
const PROBLEM_COLUMNS: &[&str] = &["source", "page", "grid", "caption", "problem"];
/// Excel's limits. A link past them stays text.
const MAX_LINKS: u32 = 65_530;
const MAX_LINK_LENGTH: usize = 2079;

pub struct Contents<'a> {
    pub listings: &'a [Listing],
    pub strays: &'a [AnswerKey],
    pub problems: &'a [Problem],
}

/// The library keeps a sheet's rows in a temporary file, and panics if it cannot.
pub fn write(file: &mut dyn Write, contents: &Contents) -> io::Result<()> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let made = panic::catch_unwind(panic::AssertUnwindSafe(|| bytes(contents)));
    panic::set_hook(hook);
    let bytes = made.map_err(|_| {
        let folder = std::env::temp_dir();
        io::Error::other(format!("the temporary folder {} is full or missing", folder.display()))
    })?;
    file.write_all(&bytes.map_err(io::Error::other)?)
}

fn bytes(&Contents { listings, strays, problems }: &Contents) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet_with_constant_memory().set_name("Puzzles")?;
    let has_variants = listings.iter().any(|listing| listing.layout() != Layout::classic());
    let layout: &[&str] = if has_variants { &LAYOUT_COLUMNS } else { &[] };
    let header = [COLUMNS, layout, &LAST_COLUMNS, &["link"]].concat();
    let with_link = |listing: &Listing| {
        let mut fields = row(listing, Symbols::spell);
        let mut puzzle = Puzzle::new(listing.layout().clone(), listing.givens());
        puzzle.unchecked_rules.clone_from(&listing.unchecked_rules);
        let link = listing.solution().and_then(|_| describe::link(&puzzle));
        fields.drain(COLUMNS.len() + layout.len()..COLUMNS.len() + LAYOUT_COLUMNS.len());
        fields.push(link.unwrap_or_default());
        fields
    };
    fill(sheet, &header, listings.iter().map(with_link))?;
    if !strays.is_empty() {
        let fields = |key @ AnswerKey { place, symbols, caption, .. }: &AnswerKey| {
            let (page, digits) = (or_blank(place.page), symbols.spell(&key.digits()));
            vec![
                place.source.clone(),
                page,
                place.grid.to_string(),
                digits,
                or_blank(caption.as_ref()),
            ]
        };
        let sheet =
            workbook.add_worksheet_with_constant_memory().set_name("Keys with no puzzle")?;
        fill(sheet, KEY_COLUMNS, strays.iter().map(fields))?;
    }
    let fields = |Problem { source, page, grid, caption, cause, .. }: &Problem| {
        vec![
            source.clone(),
            or_blank(*page),
            or_blank(*grid),
            or_blank(caption.as_ref()),
            cause.clone(),
        ]
    };
    let sheet = workbook.add_worksheet_with_constant_memory().set_name("To check")?;
    fill(sheet, PROBLEM_COLUMNS, problems.iter().map(fields))?;
    workbook.save_to_buffer()
}

fn fill(
    sheet: &mut Worksheet,
    header: &[&str],
    rows: impl ExactSizeIterator<Item = Vec<String>>,
) -> Result<(), XlsxError> {
    // With the format "@", a cell stays text even after it is edited.
    let text = Format::new().set_num_format("@");
    let grid = text.clone().set_font_name("Courier New").set_font_size(9);
    let is_grid = |name: &str| ["givens", "solution", "digits"].contains(&name);
    let is_number = |name: &str| ["page", "grid", "rating"].contains(&name);
    for (column, &name) in (0..).zip(header) {
        let width = match name {
            "problem" => 86,
            _ if is_grid(name) => 86,
            _ if is_number(name) => 9,
            "source" | "caption" | "key" | "duplicate_of" => 30,
            _ => 18,
        };
        sheet.set_column_width(column, width)?;
    }
    sheet.set_freeze_panes(1, 0)?.autofilter(0, 0, rows.len() as u32, header.len() as u16 - 1)?;
    sheet.write_row_with_format(0, 0, header.iter().copied(), &Format::new().set_bold())?;
    for (row, fields) in (1..).zip(rows) {
        for ((column, &name), field) in (0..).zip(header).zip(fields) {
            match field.parse::<f64>() {
                _ if field.is_empty() => continue,
                Ok(number) if is_number(name) => sheet.write_number(row, column, number)?,
                _ if name == "link" && row <= MAX_LINKS && field.len() <= MAX_LINK_LENGTH => {
                    sheet.write_url(row, column, field.as_str())?
                }
                _ => {
                    let format = if is_grid(name) { &grid } else { &text };
                    sheet.write_string_with_format(row, column, field, format)?
                }
            };
        }
    }
    Ok(())
}

//! The catalog as a spreadsheet. Grids are text cells, so that nothing rounds them to 3.2E+80.

use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};

use super::listing::{COLUMNS, row};
use crate::catalog::{AnswerKey, Listing};
use crate::cli::describe::or_blank;
use crate::cli::fields::LAYOUT_COLUMNS;
use crate::puzzle::{Layout, Symbols};

const KEY_COLUMNS: &[&str] = &["source", "page", "grid", "digits"];

pub fn bytes(listings: &[Listing], strays: &[AnswerKey]) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet_with_constant_memory().set_name("Puzzles")?;
    let has_variants = listings.iter().any(|listing| listing.layout() != Layout::classic());
    let header = [COLUMNS, if has_variants { &LAYOUT_COLUMNS } else { &[] }].concat();
    fill(sheet, &header, listings.iter().map(|listing| row(listing, Symbols::spell)))?;
    if !strays.is_empty() {
        let fields = |key @ AnswerKey { place, symbols, .. }: &AnswerKey| {
            vec![
                place.source.clone(),
                or_blank(place.page),
                place.grid.to_string(),
                symbols.spell(&key.digits()),
            ]
        };
        let sheet = workbook.add_worksheet().set_name("Keys with no puzzle")?;
        fill(sheet, KEY_COLUMNS, strays.iter().map(fields))?;
    }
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
            _ if is_grid(name) => 86,
            _ if is_number(name) => 9,
            "source" | "key" | "duplicate_of" => 30,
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
                _ => {
                    let format = if is_grid(name) { &grid } else { &text };
                    sheet.write_string_with_format(row, column, field, format)?
                }
            };
        }
    }
    Ok(())
}

//! A grid, a rating, a nudge and a layout as fields of the `csv` and `line` formats.

use itertools::Itertools;
use serde_json::json;

use crate::present::layout_name;
use crate::puzzle::{Grid, Layout, Symbols};
use crate::solve::{Nudge, Rating};

/// They end every table.
pub const LAYOUT_COLUMNS: [&str; 2] = ["variant", "layout"];

/// A command's own columns, and those of the layout.
pub fn header(own: &[&'static str]) -> Vec<&'static str> {
    [own, &LAYOUT_COLUMNS].concat()
}

/// A grid as a field of CSV. A spreadsheet would round a run of digits, so `/` parts the rows.
pub fn grid(symbols: Symbols, grid: &Grid) -> String {
    symbols
        .spell(grid)
        .chars()
        .chunks(grid.size().side())
        .into_iter()
        .map(String::from_iter)
        .join("/")
}

/// Its name and its JSON, or two blanks.
pub fn layout(layout: Option<&Layout>) -> [String; 2] {
    layout
        .map(|it| [layout_name(it), serde_json::to_string(it).unwrap_or_default()])
        .unwrap_or_default()
}

/// The last field of a line, after its tab. A classic grid in numerals has none.
pub fn layout_in_line(of_grid: &Layout) -> String {
    if of_grid == Layout::classic() {
        return String::new();
    }
    let [_, json] = layout(Some(of_grid));
    format!("\t{json}")
}

/// `rating`, `difficulty` and `hardest`, spelt as in JSON, or three blanks.
pub fn rating(rating: Option<Rating>) -> [String; 3] {
    let Some(Rating { value, difficulty, hardest, .. }) = rating else { return Default::default() };
    let hardest = json!(hardest);
    [format!("{value:.1}"), difficulty.to_string(), hardest.as_str().unwrap_or_default().to_owned()]
}

/// What `--rate` and `--reveal nudge` add to the end of a line, each field after a tab.
pub fn line_ending(rated: Option<Rating>, nudge: Option<&Nudge>) -> String {
    let rated = rated.map(|rated| format!("\t{}", rating(Some(rated)).join("\t")));
    nudge.iter().fold(rated.unwrap_or_default(), |ending, nudge| ending + "\t" + &nudge.text)
}

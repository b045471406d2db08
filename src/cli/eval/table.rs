//! The scores, in each format.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::cli::args::Format;
use crate::cli::escape::{csv_line, escape, json_line};
use crate::compare::{Fault, Tally};
use crate::present::SCHEMA;

pub const CSV_HEADER: &[&str] =
    &["category", "grids", "exact", "full", "solved", "wrong", "missed", "extra", "cell_accuracy"];

#[derive(Serialize)]
struct Row<'a> {
    schema: u32,
    category: &'a str,
    #[serde(flatten)]
    tally: &'a Tally,

    #[serde(skip_serializing_if = "Option::is_none")]
    failures: Option<&'a [Fault]>,
}

pub fn render(tallies: &BTreeMap<&str, Tally>, format: Format, with_failures: bool) -> String {
    let aligned = |fields: &[&str]| {
        format!(
            "{:16}{}{:>15}\n",
            fields[0],
            fields[1..8].iter().map(|f| format!("{f:>8}")).collect::<String>(),
            fields[8]
        )
    };
    let mut text = if format == Format::Text { aligned(CSV_HEADER) } else { String::new() };
    for (&category, tally) in tallies {
        let counts = [
            tally.grids,
            tally.exact,
            tally.full,
            tally.solved,
            tally.wrong,
            tally.missed,
            tally.extra,
        ]
        .map(|n| n.to_string());
        let name = escape(category);
        let accuracy = tally.cell_accuracy.map(|share| format!("{share:.4}")).unwrap_or_default();
        let fields: Vec<&str> = [&*name]
            .into_iter()
            .chain(counts.iter().map(String::as_str))
            .chain([&*accuracy])
            .collect();
        text += &match format {
            Format::Text => aligned(&fields),
            Format::Json => {
                let failures = with_failures.then_some(&*tally.faults);
                json_line(&Row { schema: SCHEMA, category, tally, failures })
            }
            Format::Line => fields.join("\t") + "\n",
            Format::Csv => csv_line(&fields),
        };
    }
    if format == Format::Text { text + &confusion(tallies) } else { text }
}

fn confusion(tallies: &BTreeMap<&str, Tally>) -> String {
    let slots = tallies.values().map(|tally| tally.confusion.len()).max().unwrap_or(0);
    let name = |slot: usize| if slot == 0 { "empty".to_owned() } else { slot.to_string() };
    let line = |label: String, value: &dyn Fn(usize) -> String| {
        format!(
            "{label:>6}{}\n",
            (0..slots).map(|read| format!("{:>7}", value(read))).collect::<String>()
        )
    };
    let count = |label: usize, read: usize| {
        tallies.values().filter_map(|tally| tally.confusion.get(label)?.get(read)).sum::<usize>()
    };
    let rows: String =
        (0..slots).map(|label| line(name(label), &|read| count(label, read).to_string())).collect();
    format!("\nCells by label (down) and reading (across):\n{}{rows}", line(String::new(), &name))
}

//! What the output of `check` and `solve` has in common.

use crate::check::{Input, Summary};
use crate::cli::{describe, escape, fields};
use crate::puzzle::{Cell, Grid};

const FIRST: [&str; 6] = ["source", "index", "givens", "valid", "status", "conflicts"];
const LAST: [&str; 3] = ["unchecked_rules", "answer_mistakes", "marks"];

/// A command's own columns stand after the first shared ones. Scripts may count columns, so the
/// newest come after those of the layout.
pub fn header(own: &[&'static str], newest: &[&'static str]) -> Vec<&'static str> {
    [&fields::header(&[&FIRST, own].concat()), &LAST[..], newest].concat()
}

pub fn csv(input: &Input, summary: &Summary, own: &[String], newest: &[String]) -> String {
    let first = [
        summary.source.to_owned(),
        summary.index.to_string(),
        grid(input, input.grid().map(|grid| &grid.givens)),
        describe::or_blank(summary.valid),
        summary.status.to_owned(),
        summary.breaches.join(". "),
    ];
    let answer = summary.answer_mistakes.as_deref();
    let last = [
        summary.unchecked_rules.join(", "),
        describe::or_blank(
            answer.map(|it| if it.is_empty() { "none".into() } else { Cell::list(it) }),
        ),
        describe::or_blank(serde_json::to_string(&summary.marks).ok().filter(|it| it != "{}")),
    ];
    let all = [&first, own, &fields::layout(summary.layout.as_deref()), &last, newest];
    escape::csv_line(&all.into_iter().flatten().map(String::as_str).collect::<Vec<_>>())
}

pub fn grid(input: &Input, grid: Option<&Grid>) -> String {
    describe::or_blank(
        input.grid().zip(grid).map(|(own, it)| fields::grid(own.layout.symbols(), it)),
    )
}

pub fn error(summary: &Summary) -> String {
    describe::or_blank(summary.error.as_ref().map(|error| &error.message))
}

pub fn title(input: &Input) -> String {
    let name = input.name.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
    escape::escape(&format!("{}, puzzle {}{name}", input.source, input.index)).into_owned()
}

/// They may quote the text.
pub fn remarks(summary: &Summary) -> Vec<String> {
    summary.remarks().iter().map(|remark| escape::escape(remark).into_owned()).collect()
}

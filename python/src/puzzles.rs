//! Puzzles as text, to the records of `solve`, `check` and `generate`.

use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use serde::Serialize;
use sudolens::Reveal;
use sudolens::check::{CheckRecord, Depth, Input, Request, SolveRecord};
use sudolens::compare::Comparison;
use sudolens::present::{Generated, Lines, RecordStatus, lines};
use sudolens::puzzle::text::{Strays, items};
use sudolens::puzzle::{Layout, Rules};
use sudolens::solve::{Difficulty, Fast};

use crate::errors::{detached, internal, json, usage};
use crate::scanning::Scan;

/// So many records are made between two looks for Ctrl-C.
const CHUNK: usize = 16;

/// A text, and how it is to be read.
#[derive(FromPyObject)]
pub struct Text {
    data: PyBackedBytes,
    name: PyBackedStr,
    rules: PyBackedStr,
    lenient: bool,
}

impl Text {
    /// A record for each grid.
    fn records(
        &self,
        py: Python<'_>,
        record: &(dyn Fn(Input) -> PyResult<String> + Sync),
    ) -> PyResult<Vec<String>> {
        let rules: Rules = self.rules.parse().map_err(usage)?;
        let strays = if self.lenient { Strays::Unknown } else { Strays::Refuse };
        let (name, mut records) = (&*self.name, Vec::new());
        let items = items(&self.data[..], strays).with_rules(rules).zip(1..);
        let mut rest = items.map(|(item, index)| record(Input::new(name, index, item))).fuse();
        loop {
            let chunk: Vec<String> = detached(py, || rest.by_ref().take(CHUNK).collect())?;
            if chunk.is_empty() {
                return Ok(records);
            }
            records.extend(chunk);
            py.check_signals()?;
        }
    }
}

pub fn reveal_named(name: &str) -> PyResult<Reveal> {
    serde_json::from_value(name.into()).map_err(|cause| usage(format!("reveal: {cause}")))
}

#[pyfunction]
pub fn solve(
    py: Python<'_>,
    text: Text,
    reveal: &str,
    rate: bool,
    explain: bool,
) -> PyResult<Vec<String>> {
    let mut request = Request::default();
    (request.reveal, request.rate, request.explain) = (reveal_named(reveal)?, rate, explain);
    if explain && request.reveal != Reveal::Solution {
        return Err(usage("explain spells out the solution, which this reveal hides"));
    }
    text.records(py, &|input| json(&SolveRecord::new(&input, &request, &Fast)))
}

#[pyfunction]
pub fn check(py: Python<'_>, text: Text, rules_only: bool) -> PyResult<Vec<String>> {
    let depth = if rules_only { Depth::Rules } else { Depth::Causes };
    text.records(py, &|input| json(&CheckRecord::new(&input, depth, None)))
}

#[pyfunction]
pub fn compare(py: Python<'_>, text: Text, scan: &Scan) -> PyResult<Vec<String>> {
    text.records(py, &|input| {
        let mut comparison = Comparison::without_grid(RecordStatus::Error);
        if let Some(item) = input.item.as_ref().filter(|it| it.puzzle.is_ok() || it.words.is_some())
        {
            comparison = Comparison::nearest(item, &scan.scan);
            comparison.photo = Some(scan.record.source.clone());
            comparison.photo_page = comparison.photo_grid.and(scan.record.page);
        }
        let input = input.explained_by(&comparison);
        json(&CheckRecord::new(&input, Depth::Causes, Some(&comparison)))
    })
}

#[pyfunction]
pub fn generate(py: Python<'_>, difficulty: &str, seed: u64) -> PyResult<String> {
    let difficulty: Difficulty = difficulty.parse().map_err(usage)?;
    detached(py, || json(&Generated::new(difficulty, seed, 1)))
}

/// How to draw the layout of a record: its lines, and how each digit is printed.
#[pyfunction]
pub fn board(py: Python<'_>, record: &str) -> PyResult<String> {
    #[derive(Serialize)]
    struct Board {
        #[serde(flatten)]
        lines: Lines,
        names: Vec<String>,
    }

    detached(py, || {
        let layout: Layout = serde_json::from_str(record).map_err(internal)?;
        let names = layout.size().digits().map(|digit| layout.symbols().name(digit)).collect();
        json(&Board { lines: lines(&layout), names })
    })
}

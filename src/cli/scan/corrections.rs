//! The `--corrections` file: what a person states about the grids of a batch.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::cli::failure::{Code, Failure};
use crate::cli::files;
use crate::cli::journal::PageName;
use crate::cli::typed::{Printed, TypedCorrections};
use crate::present::SCHEMA;
use crate::puzzle::{Cage, Cell, Regions, Rules};

/// A misspelt field is refused, or a correction would be lost without a word.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LineJson {
    schema: Option<Whole>,
    source: String,
    page: Option<Whole>,
    grid: Option<Whole>,
    corners: Option<[[f32; 2]; 4]>,
    set: Option<BTreeMap<Cell, Printed>>,
    enter: Option<BTreeMap<Cell, Printed>>,
    sums: Option<BTreeMap<Cell, u8>>,
    cages: Option<Vec<Cage>>,
    regions: Option<Regions>,
    diagonal: Option<bool>,
    windoku: Option<bool>,
    confirm: Option<bool>,
    discard: Option<bool>,
}

/// A number from 1. A script may write it as `"2"`, or as `2.0`, as pandas does beside blanks.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
struct Whole(NonZeroUsize);

impl TryFrom<Value> for Whole {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let number = value.to_string().trim_matches('"').trim_end_matches(".0").parse();
        number.map(Self).map_err(|_| "invalid number")
    }
}

/// What is stated about one grid.
pub struct Line {
    pub number: usize,
    pub grid: Option<NonZeroUsize>,
    pub corners: Option<[[f32; 2]; 4]>,
    pub corrections: TypedCorrections,
    pub discard: bool,
}

#[derive(Default)]
pub struct CorrectionsFile {
    path: PathBuf,
    lines: BTreeMap<PageName, Vec<Line>>,
}

impl CorrectionsFile {
    pub fn read(path: &Path, rules: &Rules) -> Result<Self, Failure> {
        let mut file = Self { path: path.to_owned(), lines: BTreeMap::new() };
        let text = files::read_text(path)?.replace("\r\n", "\n");
        let lines = (1..).zip(text.split(['\n', '\r']));
        let is_comment = |line: &str| ["#", "//", "```"].iter().any(|it| line.starts_with(it));
        let lines = lines.map(|(number, line)| (number, line.trim()));
        for (number, line) in lines.filter(|(_, line)| !line.is_empty() && !is_comment(line)) {
            let (name, line) = parse(number, line)
                .map_err(|cause| file.fault(number, Failure::new(Code::ParseError, cause)))?;
            line.corrections.check(rules).map_err(|failure| file.fault(number, failure))?;
            file.lines.entry(name).or_default().push(line);
        }
        Ok(file)
    }

    /// The pages that it names, those of one source together.
    pub fn pages(&self) -> impl Iterator<Item = &PageName> {
        self.lines.keys()
    }

    pub fn sources(&self) -> impl Iterator<Item = &str> {
        self.pages().map(|name| &*name.source).dedup()
    }

    pub fn about(&self, name: &PageName) -> &[Line] {
        self.lines.get(name).map_or(&[], Vec::as_slice)
    }

    /// Puts the file's name and the line's number before a message.
    pub fn fault(&self, line: usize, failure: Failure) -> Failure {
        Failure::new(failure.code, format!("line {line}: {}", failure.message)).about(&self.path)
    }

    pub fn unmatched(&self, name: &PageName) -> Failure {
        let line = self.about(name).first().map_or(0, |line| line.number);
        let cause = format!("nothing matches {name}; spell the source and page as its record does");
        self.fault(line, Failure::usage(cause))
    }
}

fn parse(number: usize, text: &str) -> Result<(PageName, Line), String> {
    let json: LineJson = serde_json::from_str(text).map_err(|_| fault_in(text))?;
    if let Some(Whole(schema)) = json.schema.filter(|it| it.0.get() != SCHEMA as usize) {
        return Err(format!("schema {schema} needs a newer sudolens"));
    }
    let mut corrections = TypedCorrections::default();
    corrections.givens = json.set.unwrap_or_default();
    corrections.entries = json.enter.unwrap_or_default();
    corrections.rest.sums = json.sums.unwrap_or_default();
    corrections.rest.cages = json.cages.unwrap_or_default();
    corrections.rest.regions = json.regions;
    (corrections.rest.diagonal, corrections.rest.windoku) = (json.diagonal, json.windoku);
    corrections.rest.confirm = json.confirm.unwrap_or(false);
    let name = PageName { source: json.source, page: json.page.map(|it| it.0.get()) };
    let (grid, discard) = (json.grid.map(|it| it.0), json.discard.unwrap_or(false));
    Ok((name, Line { number, grid, corners: json.corners, corrections, discard }))
}

/// What is wrong with a line that does not parse, found by trying each of its fields alone.
fn fault_in(text: &str) -> String {
    const EXAMPLE: &str = r#"a line is written like {"source": "a.jpg", "set": {"r1c2": 7}}"#;
    let Ok(fields) = serde_json::from_str::<Map<String, Value>>(text) else {
        return format!("this is no JSON object; {EXAMPLE}");
    };
    let fault = |(name, value): (&String, &Value)| {
        let alone = json!({"source": "", name: value});
        let cause = serde_json::from_value::<LineJson>(alone).err()?.to_string();
        Some(match cause.split(' ').next() {
            Some("unknown") => format!("a correction has no field {name:?}"),
            Some("invalid" | "missing") => format!("{name:?} cannot be {:.60}", value.to_string()),
            _ => format!("in {name:?}, {cause}"),
        })
    };
    let cause =
        if fields.contains_key("source") { "a field stands twice" } else { "it has no \"source\"" };
    fields.iter().find_map(fault).unwrap_or_else(|| format!("{cause}; {EXAMPLE}"))
}

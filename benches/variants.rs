//! CPU time to solve puzzles of other layouts, and to give their hints.
//!
//!     cargo bench --bench variants -- [LABELS]
//!
//! LABELS is the `labels.jsonl` of a folder of published puzzles. The run fails if the default
//! solver takes too long over one of those.

#[path = "../tests/scene/mod.rs"]
mod scene;

use std::collections::BTreeMap;
use std::error::Error;
use std::process::ExitCode;

use cpu_time::ThreadTime;
use scene::{Variant, Variety, merged_killer};
use serde::Deserialize;
use sudolens::puzzle::{Cage, Grid, Layout, Size, Symbols};
use sudolens::solve::{Csp, ExactCover, Fast, Mip, Solver, Technique, hint_in};

const SLOWEST_PUBLISHED_MS: f64 = 100.0;

/// Puzzles of each hard kind. Hints are walked for the first few, and for every published one.
const GENERATED: u64 = 50;
const WALKED: usize = 5;

#[derive(Deserialize)]
struct Picture {
    category: String,
    grids: Vec<Label>,
}

#[derive(Deserialize)]
struct Label {
    size: Size,
    symbols: Option<String>,
    #[serde(default)]
    cages: Vec<Cage>,
    givens: String,
    solution: String,
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut holds = true;
    println!("CPU ms                  count  solve: median    most  hint: median    most  reveal");
    if let Some(path) = std::env::args().skip(1).find(|argument| !argument.starts_with('-')) {
        for (category, puzzles) in published(&std::fs::read_to_string(path)?)? {
            holds &= report(&format!("published {category}"), &puzzles, puzzles.len())?
                < SLOWEST_PUBLISHED_MS;
        }
    }
    let large = (0..GENERATED).map(|seed| Variety::Boxes(16).puzzle_with(seed, 0));
    report("16x16, no clue to spare", &Vec::from_iter(large), WALKED)?;
    report("killer, cages merged", &Vec::from_iter((0..GENERATED).map(merged_killer)), WALKED)?;

    println!("\nmean CPU ms over 5 seeded puzzles: fast, exact-cover, csp, mip");
    for variety in [Variety::Jigsaw(9), Variety::Killer(9), Variety::Boxes(16)] {
        let puzzles = Vec::from_iter((0..5).map(|seed| variety.puzzle(seed)));
        print!("{:12}", format!("{variety:?}"));
        for solver in [&Fast as &dyn Solver, &ExactCover, &Csp, &Mip] {
            print!(" {:9.2}", solving_times(solver, &puzzles)?.iter().sum::<f64>() / 5.0);
        }
        println!();
    }
    Ok(if holds { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The 16×16 and killer puzzles, by category.
fn published(labels: &str) -> Result<BTreeMap<String, Vec<Variant>>, Box<dyn Error>> {
    let mut puzzles: BTreeMap<String, Vec<Variant>> = BTreeMap::new();
    for line in labels.lines() {
        let Picture { category, grids } = serde_json::from_str(line)?;
        for label in
            grids.into_iter().filter(|label| label.size == Size::LARGEST || !label.cages.is_empty())
        {
            let stated = label.symbols.and_then(|symbols| Symbols::new(&symbols));
            let symbols = stated.unwrap_or(Symbols::numbers(label.size));
            puzzles.entry(category.clone()).or_default().push(Variant {
                layout: Layout::boxed(label.size).with_cages(label.cages)?,
                givens: symbols.grid(&label.givens).ok_or("the givens are no grid")?,
                solution: symbols.grid(&label.solution).ok_or("the solution is no grid")?,
            });
        }
    }
    Ok(puzzles)
}

/// Prints a line, and returns the longest time that a solve took.
fn report(name: &str, puzzles: &[Variant], walked: usize) -> Result<f64, Box<dyn Error>> {
    let (mut hints, mut revealed) = (Vec::new(), 0);
    for Variant { layout, givens, .. } in &puzzles[..walked] {
        let (mut entries, mut is_revealed) = (Grid::empty(layout.size()), false);
        while let (Some(hint), ms) = timed(|| hint_in(layout, givens, &entries)) {
            entries[hint.cell] = hint.digit;
            is_revealed |= hint.technique == Technique::Reveal;
            hints.push(ms);
        }
        revealed += usize::from(is_revealed);
    }
    let [solve, hint] = [solving_times(&Fast, puzzles)?, hints].map(|mut times| {
        times.sort_by(f64::total_cmp);
        (times[times.len() / 2], times[times.len() - 1])
    });
    println!(
        "{name:23} {:5} {:14.2} {:7.2} {:13.2} {:7.2}  {revealed} of {walked}",
        puzzles.len(),
        solve.0,
        solve.1,
        hint.0,
        hint.1
    );
    Ok(solve.1)
}

fn solving_times(solver: &dyn Solver, puzzles: &[Variant]) -> Result<Vec<f64>, Box<dyn Error>> {
    let time = |Variant { layout, givens, solution }: &Variant| {
        let (found, ms) = timed(|| solver.solve_in(layout, givens));
        let is_right = found?.unique() == Some(*solution);
        is_right.then_some(ms).ok_or_else(|| format!("{givens} is solved wrongly").into())
    };
    puzzles.iter().map(time).collect()
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = ThreadTime::now();
    (work(), start.elapsed().as_secs_f64() * 1e3)
}

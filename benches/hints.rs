//! How far hints reach, how long they take, and how well ratings agree with listed ones.
//!
//!     cargo bench --bench hints -- RATED
//!
//! Each line of RATED is a puzzle and its rating on Sudoku Explainer's scale. The run fails if a
//! figure misses its floor.

use std::collections::BTreeMap;
use std::error::Error;
use std::ops::Range;
use std::process::ExitCode;

use cpu_time::ThreadTime;
use sudolens::puzzle::{Grid, Layout};
use sudolens::solve::{Difficulty, Position, Technique, generate, hint, rate};

/// Bands of listed ratings, and the share of each that may need a digit revealed.
const BANDS: [(&str, Range<f64>, f64); 3] = [
    ("below 5.0", 0.0..4.95, 0.02),
    ("5.0 to 7.0", 4.95..7.05, 0.1),
    ("above 7.0", 7.05..99.0, 0.1),
];
const LEAST_AGREEMENT: f64 = 0.85;
const LEAST_CORRELATION: f64 = 0.93;
/// For the 99th percentile of all hints. The few that need more than a single get ten times that.
const SLOWEST_HINT_MS: f64 = 5.0;

/// One puzzle, rated and then walked hint by hint, without pencil marks and with full ones.
struct Walk {
    listed: f64,
    ours: f64,
    rating_ms: f64,
    hints: Vec<Timed>,
    from_marks: Vec<Timed>,
}

struct Timed {
    technique: Technique,
    steps: usize,
    ms: f64,
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let Some(path) = std::env::args().skip(1).find(|argument| !argument.starts_with('-')) else {
        eprintln!("skipped: give a file of rated puzzles");
        return Ok(ExitCode::SUCCESS);
    };
    let walks: Vec<Walk> =
        std::fs::read_to_string(path)?.lines().map(walk).collect::<Result<_, _>>()?;
    let mut holds = true;

    println!("listed      puzzles  reveal  within 0.5  exact  ms to rate");
    for (index, (name, range, most_revealed)) in BANDS.into_iter().enumerate() {
        let band: Vec<&Walk> = walks.iter().filter(|walk| range.contains(&walk.listed)).collect();
        let mean =
            |of: &dyn Fn(&Walk) -> f64| band.iter().map(|w| of(w)).sum::<f64>() / band.len() as f64;
        let within = |gap: f64| mean(&|walk| ((walk.ours - walk.listed).abs() < gap + 0.05).into());
        let revealed =
            mean(&|walk| walk.hints.iter().any(|h| h.technique == Technique::Reveal).into());
        println!(
            "{name:10} {:8} {:6.1}% {:10.1}% {:5.1}% {:11.2}",
            band.len(),
            100.0 * revealed,
            100.0 * within(0.5),
            100.0 * within(0.0),
            mean(&|walk| walk.rating_ms)
        );
        holds &= revealed < most_revealed && (index > 0 || within(0.5) >= LEAST_AGREEMENT);
    }
    let correlation = correlation(&ranks(&walks, |w| w.listed), &ranks(&walks, |w| w.ours));
    let band = |rating: f64| [2.5, 4.0, 5.0, 7.5].partition_point(|&least| least < rating + 0.05);
    let misplaced = walks.iter().filter(|walk| band(walk.ours) != band(walk.listed)).count();
    println!("in another difficulty than listed: {misplaced}");
    holds &= misplaced == 0;
    println!("rank correlation (Spearman): {correlation:.3}\n");
    holds &= correlation >= LEAST_CORRELATION;

    let hints: Vec<&Timed> = walks.iter().flat_map(|walk| &walk.hints).collect();
    let beyond_singles = hints.iter().filter(|hint| hint.technique > Technique::NakedSingle);
    println!("CPU ms a hint    hints  median     p99    most  median steps");
    for (name, some, slowest) in [
        ("no marks", hints.clone(), SLOWEST_HINT_MS),
        ("past singles", beyond_singles.copied().collect(), 10.0 * SLOWEST_HINT_MS),
        ("full marks", walks.iter().flat_map(|walk| &walk.from_marks).collect(), SLOWEST_HINT_MS),
    ] {
        let [median, p99, most] = [0.5, 0.99, 1.0].map(|share| quantile(&some, share, |h| h.ms));
        let steps = quantile(&some, 0.5, |hint| hint.steps as f64);
        println!("{name:13} {:8} {median:7.2} {p99:7.2} {most:7.2} {steps:13}", some.len());
        holds &= p99 < slowest;
    }

    let mut counts = BTreeMap::new();
    hints.iter().for_each(|hint| *counts.entry(hint.technique).or_insert(0) += 1);
    println!("\nhints by their hardest technique");
    counts.iter().for_each(|(technique, count)| println!("{technique:28} {count:6}"));

    println!("\nCPU ms to generate a puzzle, as the mean of 50");
    for &difficulty in Difficulty::ALL {
        let (_, ms) = timed(|| (0..50).map(|seed| generate(difficulty, seed)).collect::<Vec<_>>());
        println!("{difficulty:8} {:6.1}", ms / 50.0);
    }
    Ok(if holds { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn walk(line: &str) -> Result<Walk, Box<dyn Error>> {
    let (givens, listed) = line.split_once(' ').ok_or("a line is a puzzle and its rating")?;
    let (givens, mut entries): (Grid, Grid) = (givens.parse()?, Grid::EMPTY);
    let (rating, rating_ms) = timed(|| rate(&givens));
    let ours = rating.ok_or_else(|| format!("{givens} is no proper puzzle"))?.value;
    let mut hints = Vec::new();
    while let (Some(hint), ms) = timed(|| hint(&givens, &entries)) {
        entries[hint.cell] = hint.digit;
        hints.push(Timed { technique: hint.technique, steps: hint.steps.len(), ms });
    }
    Ok(Walk {
        listed: listed.trim().parse()?,
        ours,
        rating_ms,
        hints,
        from_marks: walk_from_marks(&givens),
    })
}

/// The player keeps their marks tidy, so that the quick hints to do so are not counted.
fn walk_from_marks(givens: &Grid) -> Vec<Timed> {
    let mut marks = Position::new(Layout::classic(), givens, &Grid::EMPTY).candidates();
    let (mut entries, mut hints) = (Grid::EMPTY, Vec::new());
    while let (Some(hint), ms) =
        timed(|| Position::new(Layout::classic(), givens, &entries).with_marks(&marks, &[]).hint())
    {
        entries[hint.cell] = hint.digit;
        marks = marks.without(&entries);
        let gone = hint.steps.iter().flat_map(|step| &step.eliminations);
        gone.for_each(|gone| marks.remove(gone.cell, gone.digit));
        if hint.technique != Technique::Tidy {
            hints.push(Timed { technique: hint.technique, steps: hint.steps.len(), ms });
        }
    }
    hints
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = ThreadTime::now();
    (work(), start.elapsed().as_secs_f64() * 1e3)
}

fn quantile(hints: &[&Timed], share: f64, of: fn(&Timed) -> f64) -> f64 {
    let mut values: Vec<f64> = hints.iter().map(|hint| of(hint)).collect();
    values.sort_by(f64::total_cmp);
    let rank = (values.len() as f64 * share).ceil() as usize;
    values.get(rank.saturating_sub(1)).copied().unwrap_or(0.0)
}

/// Equal values share the mean of their ranks.
fn ranks(walks: &[Walk], of: fn(&Walk) -> f64) -> Vec<f64> {
    let mut sorted: Vec<f64> = walks.iter().map(of).collect();
    sorted.sort_by(f64::total_cmp);
    let rank =
        |value| sorted.partition_point(|&v| v < value) + sorted.partition_point(|&v| v <= value);
    walks.iter().map(|walk| rank(of(walk)) as f64 / 2.0).collect()
}

fn correlation(xs: &[f64], ys: &[f64]) -> f64 {
    let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
    let covariance = |a: &[f64], b: &[f64]| {
        mean(&a.iter().zip(b).map(|(x, y)| x * y).collect::<Vec<_>>()) - mean(a) * mean(b)
    };
    covariance(xs, ys) / (covariance(xs, xs) * covariance(ys, ys)).sqrt()
}

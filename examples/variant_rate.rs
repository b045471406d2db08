//! Measures how often each kind of puzzle is solved, on rendered photos of newspapers.
//!
//! Takes the number of photos of each kind, and optionally a folder for those that were not solved
//! and a part of the kinds' names.

#[path = "../tests/scene/mod.rs"]
mod scene;

use itertools::Itertools;
use scene::{Extra, Sheet, Variety, jpeg};
use sudolens::puzzle::{Grid, Layout, Rules};
use sudolens::{Document, Scan, Scanner, Status};

/// Pixels along a cell's side.
const PITCH: f32 = 40.0;

type Kind = (Variety, Option<Extra>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Outcome {
    /// For a puzzle with other rules, this means that it was told to be one.
    Solved,
    Refused,
    Wrong,
}

fn kinds() -> Vec<Kind> {
    let marked = [Extra::Decoration, Extra::Highlight, Extra::Thermometers, Extra::Dots];
    let mut kinds = Variety::all().into_iter().map(|variety| (variety, None)).collect_vec();
    kinds.extend(marked.map(|extra| (Variety::Boxes(9), Some(extra))));
    kinds.extend([6, 9].map(|side| (Variety::Killer(side), Some(Extra::KenKen))));
    kinds
}

fn name((variety, extra): Kind) -> String {
    let size = variety.size();
    extra.map_or_else(|| format!("{variety:?}"), |extra| format!("{extra:?}({})", size.side()))
}

fn sheet((variety, extra): Kind, seed: u64) -> Sheet {
    let mut sheet = Sheet { extra, ..Sheet::random(variety, seed) };
    if matches!(extra, Some(Extra::Thermometers | Extra::Dots)) {
        // So few givens cannot do without the marks.
        let givens = sheet.grids[0].givens;
        let kept = givens.filled().step_by(2);
        sheet.grids[0].givens =
            kept.fold(Grid::EMPTY, |grid, (cell, it)| grid.with(cell, Some(it)));
    }
    sheet
}

fn outcome(sheet: &Sheet, scan: &Scan) -> Outcome {
    let readings = scan.grids.iter().map(|grid| &grid.reading);
    let spell = |layout: &Layout, grid: &Grid| layout.symbols().spell(grid);
    let answers = readings.clone().filter_map(|it| Some(spell(it.layout(), it.solution.as_ref()?)));
    let answers = answers.collect_vec();
    let truths = sheet.grids.iter().map(|it| spell(&it.layout, &it.solution)).collect_vec();
    let statuses = readings.map(|reading| reading.status).collect_vec();
    let (is_right, may_answer) = match sheet.extra {
        Some(Extra::Thermometers | Extra::Dots) => (statuses == [Status::UnknownRules], false),
        Some(Extra::KenKen) => (statuses.iter().all(|&it| it == Status::UnknownRules), false),
        _ => (truths.iter().all(|truth| answers.contains(truth)), true),
    };
    if answers.iter().any(|answer| !may_answer || !truths.contains(answer)) {
        Outcome::Wrong
    } else if is_right {
        Outcome::Solved
    } else {
        Outcome::Refused
    }
}

fn trial(scanner: &Scanner, kind: Kind, seed: u64, folder: Option<&str>) -> Outcome {
    let sheet = sheet(kind, seed);
    let file = jpeg(&sheet.photo(PITCH, seed), 85);
    let picture = Document::from_reader(&file[..]).and_then(|document| document.picture(1));
    let scan = scanner.scan(&picture.expect("our own JPEG")).expect("the embedded model");
    let outcome = outcome(&sheet, &scan);
    if let Some(folder) = folder.filter(|_| outcome != Outcome::Solved) {
        let path = format!("{folder}/{outcome:?}-{}-{seed}.jpg", name(kind));
        std::fs::write(path.replace(['(', ')'], ""), file).expect("a folder to write in");
    }
    outcome
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let photos: u64 = arguments.next().map_or(Ok(40), |count| count.parse())?;
    let (folder, part) = (arguments.next(), arguments.next().unwrap_or_default());
    let (folder, scanner) = (folder.as_deref(), &Scanner::new()?.with_rules(Rules::Auto));
    println!("kind                  photos  solved refused   wrong");
    std::thread::scope(|scope| {
        let tally = |kind| (0..photos).map(|seed| trial(scanner, kind, seed, folder)).counts();
        let kinds = kinds().into_iter().filter(|&kind| name(kind).contains(&part));
        let threads = kinds.map(|kind| (kind, scope.spawn(move || tally(kind)))).collect_vec();
        for (kind, thread) in threads {
            let counts = thread.join().expect("a kind that finishes");
            let [solved, refused, wrong] = [Outcome::Solved, Outcome::Refused, Outcome::Wrong]
                .map(|outcome| counts.get(&outcome).copied().unwrap_or(0));
            println!("{:20}{photos:8}{solved:8}{refused:8}{wrong:8}", name(kind));
        }
    });
    Ok(())
}

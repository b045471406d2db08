//! Measures how often `solved` is wrong, on rendered scenes degraded until reading fails.
//!
//! Takes the number of scenes, and optionally a folder for the pictures that were answered wrongly.

#[path = "../tests/scene/mod.rs"]
mod scene;

use fastrand::Rng;
use scene::{Border, Camera, Face, Page, Print, between, jpeg, puzzle, solution};
use sudolens::puzzle::Cell;
use sudolens::{Document, Scanner};

const LEVELS: u64 = 5;

/// `severity` runs from 0 to 1.
fn photograph(seed: u64, severity: f32) -> (Print, Vec<u8>) {
    let rng = &mut Rng::with_seed(seed ^ 0x5eed);
    // Half the puzzles have no clue to spare, which is when a misreading is most dangerous.
    let print = Print {
        face: Face::PRINTED[rng.usize(..4)],
        height: between(rng, 0.42, 0.7),
        ink: if rng.u8(..5) == 0 { [200, 50, 50] } else { [rng.u8(10..80); 3] },
        thin: between(rng, 0.3, 1.0),
        border: [Border::Thick, Border::Thick, Border::Thin, Border::Absent][rng.usize(..4)],
        shade: (rng.u8(..5) == 0).then_some([185, 195, 205]),
        ..Print::of(puzzle(seed, if rng.bool() { 0 } else { rng.usize(26..36) }))
    };
    let mut page = Page::newspaper(std::slice::from_ref(&print));
    if rng.f32() < 0.25 * severity {
        let clues: Vec<Cell> = print.givens.filled().map(|(cell, _)| cell).collect();
        let (x, y) = print.middle_of(clues[rng.usize(..clues.len())]);
        let at = (x + between(rng, -40.0, 40.0), y + between(rng, -40.0, 40.0));
        page.cover(at, between(rng, 30.0, 60.0), [205, 150, 125]);
    }
    let zoom = between(rng, 0.6 - 0.4 * severity, 0.62);
    let camera = Camera {
        size: ((900.0 * zoom) as u32, (860.0 * zoom) as u32),
        zoom,
        degrees: between(rng, -20.0, 20.0) + 90.0 * f32::from(rng.u8(..4)),
        tilt: between(rng, -0.3, 0.3),
        bend: between(rng, 0.0, 18.0),
        blur: 0.5 + zoom * severity * between(rng, 1.0, 6.0),
        noise: 2.0 + severity * between(rng, 0.0, 12.0),
        exposure: between(rng, 1.0 - 0.7 * severity, 1.0),
        shadow: between(rng, 0.0, 0.6),
        glare: if rng.u8(..4) == 0 { severity * between(rng, 0.6, 1.0) } else { 0.0 },
        seed,
        ..Camera::default()
    };
    (print, jpeg(&camera.shoot(&page), 90 - (severity * between(rng, 0.0, 70.0)) as u8))
}

/// How many answers were given at one level of severity, and how many were wrong.
fn tally(scanner: &Scanner, level: u64, scenes: u64, folder: Option<&str>) -> (usize, usize) {
    let (mut solved, mut wrong) = (0, 0);
    for seed in (level..scenes).step_by(LEVELS as usize) {
        let (print, file) = photograph(seed, (level + 1) as f32 / LEVELS as f32);
        let picture = Document::from_reader(&file[..]).and_then(|document| document.picture(1));
        let scan = scanner.scan(&picture.expect("our own JPEG")).expect("the embedded model");
        for answer in scan.grids.iter().filter_map(|grid| grid.reading.solution) {
            solved += 1;
            if answer != solution(&print.givens) {
                wrong += 1;
                if let Some(folder) = folder {
                    std::fs::write(format!("{folder}/{seed}-{}.jpg", print.givens), &file)
                        .expect("a folder to write in");
                }
            }
        }
    }
    (solved, wrong)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let scenes: u64 = arguments.next().map_or(Ok(1000), |count| count.parse())?;
    let (folder, scanner) = (arguments.next(), &Scanner::new()?);
    let folder = folder.as_deref();
    println!("severity  scenes  solved  wrong");
    std::thread::scope(|scope| {
        let levels: Vec<_> = (0..LEVELS)
            .map(|level| scope.spawn(move || tally(scanner, level, scenes, folder)))
            .collect();
        for (level, thread) in (1..).zip(levels) {
            let (solved, wrong) = thread.join().expect("a level that finishes");
            println!("{level:8}{:8}{solved:8}{wrong:7}", scenes / LEVELS);
        }
    });
    Ok(())
}

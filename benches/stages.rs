//! Time on one thread for a photo, a tracked frame and each solver.

#![allow(missing_docs)]

#[path = "../tests/scene/mod.rs"]
mod scene;

use criterion::{Criterion, criterion_group, criterion_main};
use scene::{Camera, Page, Print, classic, jpeg, puzzle};
use sudolens::solve::{Csp, ExactCover, Fast, Mip, Solver};
use sudolens::{Document, Overlay, Picture, Scanner, Tracker};

fn scanning(criterion: &mut Criterion) {
    let scanner = Scanner::new().unwrap();
    let page = Page::newspaper(&[Print::of(classic())]);
    let file = jpeg(&Camera::default().shoot(&page), 85);
    let scan =
        || scanner.scan(&Document::from_reader(&file[..]).unwrap().picture(1).unwrap()).unwrap();
    assert!(scan().is_answered());
    criterion.bench_function("scan a 640x480 JPEG", |bencher| bencher.iter(scan));

    let shaken = |frame: u64| {
        let (sin, cos) = (frame as f32 * std::f32::consts::TAU / 24.0).sin_cos();
        Camera {
            size: (1280, 720),
            zoom: 1.05,
            shift: (20.0 * sin, 12.0 * cos),
            seed: frame,
            ..Camera::default()
        }
    };
    let frames: Vec<_> = (0..24).map(|frame| shaken(frame).shoot(&page)).collect();
    let (mut frames, mut tracker) = (frames.iter().cycle(), Tracker::new(scanner.clone()));
    criterion.bench_function("track and draw a 1280x720 frame", |bencher| {
        bencher.iter(|| {
            let picture = Picture::from(frames.next().unwrap().clone());
            let scan = tracker.update(&picture).unwrap();
            assert!(scan.is_answered());
            let mut image = picture.into_rgb();
            Overlay::default().draw(&mut image, &scan);
            image
        });
    });
}

fn solving(criterion: &mut Criterion) {
    let puzzles: Vec<_> = (0..20).map(|seed| puzzle(seed, 0)).collect();
    let solvers: [(&str, &dyn Solver); 4] =
        [("fast", &Fast), ("exact-cover", &ExactCover), ("csp", &Csp), ("mip", &Mip)];
    let mut group = criterion.benchmark_group("solve 20 minimal puzzles");
    for (name, solver) in solvers {
        let solve_all =
            || puzzles.iter().filter_map(|grid| solver.solve(grid).unwrap().unique()).count();
        group.sample_size(10).bench_function(name, |bencher| bencher.iter(solve_all));
    }
}

criterion_group!(benches, scanning, solving);
criterion_main!(benches);

//! Following puzzles over frames, through the library.

use image::RgbImage;
use sudolens::Tracker;
use sudolens::puzzle::{Cell, Digit, Grid};
use sudolens::solve::solve;

use crate::scene::{Camera, Page, Print, classic, puzzle, solution};
use crate::support::{SCANNER, scan, with};

fn shaken(frame: usize) -> Camera {
    let time = frame as f32;
    Camera {
        shift: (14.0 * (time * 0.9).sin(), 9.0 * (time * 0.7).cos()),
        degrees: 4.0 * (time * 0.3).sin(),
        seed: frame as u64,
        ..Camera::default()
    }
}

fn page(givens: Grid) -> Page {
    Page::newspaper(&[Print::of(givens)])
}

/// The solutions shown on each frame.
fn answers(frames: impl IntoIterator<Item = RgbImage>) -> Vec<Vec<Grid>> {
    let mut tracker = Tracker::new(SCANNER.clone());
    let shown = |frame: RgbImage| {
        tracker
            .update(&frame.into())
            .unwrap()
            .grids
            .iter()
            .filter_map(|grid| grid.reading.solution)
            .collect()
    };
    frames.into_iter().map(shown).collect()
}

#[test]
fn the_answer_survives_shake_a_blurred_frame_and_a_finger() {
    let frames = (0..14).map(|frame| {
        let mut page = page(classic());
        if (7..12).contains(&frame) {
            (0..6).for_each(|step| {
                page.cover(
                    (100.0 * frame as f32 - 450.0, 480.0 + 50.0 * step as f32),
                    55.0,
                    [205, 150, 125],
                )
            });
        }
        Camera { blur: if frame == 4 { 12.0 } else { 0.8 }, ..shaken(frame) }.shoot(&page)
    });
    assert_eq!(answers(frames), vec![vec![solution(&classic())]; 14]);
}

#[test]
fn the_old_answer_goes_within_two_frames_of_a_swap() {
    let mut edits = classic()
        .filled()
        .flat_map(|(cell, _)| Digit::all().map(move |digit| (cell, digit)))
        .collect::<Vec<(Cell, Digit)>>();
    edits.retain(|&(cell, digit)| {
        classic()[cell] != Some(digit)
            && solve(&classic().with(cell, Some(digit))).unique().is_some()
    });
    let one_clue_apart = classic().with(edits[0].0, Some(edits[0].1));
    let (misprinted, further_wrong_clue) = (with(classic(), "r1c2", 8), with(classic(), "r1c3", 1));
    let clue_lost = classic().with(edits[0].0, None);
    let changes = [puzzle(5, 30), one_clue_apart, misprinted, further_wrong_clue, clue_lost];
    for next in changes.map(Some).into_iter().chain([None]) {
        let pages = [page(classic()), next.map_or(Page::newspaper(&[]), page)];
        let shown = answers((0..8).map(|frame| shaken(frame).shoot(&pages[frame / 4])));
        assert_eq!(shown[3], [solution(&classic())]);
        let answer = next.and_then(|next| solve(&next).unique());
        assert_eq!(shown[6..], vec![Vec::from_iter(answer); 2], "{next:?}");
    }
}

#[test]
fn frames_together_read_what_none_does_alone() {
    let print = Print::of(puzzle(9, 0));
    let clues: Vec<Cell> = print.givens.filled().map(|(cell, _)| cell).collect();
    let frame = |index: usize| {
        let mut page = page(print.givens);
        page.cover(print.middle_of(clues[index * 2]), 24.0, [232, 228, 218]);
        shaken(index).shoot(&page)
    };
    let frames: Vec<RgbImage> = (0..8).map(frame).collect();
    assert!(frames.iter().all(|frame| !scan(frame).is_answered()));
    assert_eq!(answers(frames)[7], [solution(&print.givens)]);
}

#[test]
fn frames_together_read_a_feed_that_is_too_noisy_for_each() {
    let (givens, noise) = (puzzle(9, 0), 9.5);
    let frame =
        |index| Camera { zoom: 0.4, exposure: 0.2, noise, ..shaken(index) }.shoot(&page(givens));
    let frames: Vec<RgbImage> = (0..18).map(frame).collect();
    let alone = frames.iter().filter(|frame| scan(frame).is_answered()).count();
    let shown = answers(frames);
    assert!(2 * alone < shown.len(), "{alone}");
    assert_eq!(shown[15..], vec![vec![solution(&givens)]; 3]);
}

#[test]
fn after_a_long_wait_an_answer_is_at_most_a_frame_late() {
    let (wall, photo) = (RgbImage::new(160, 120), shaken(0).shoot(&page(classic())));
    for (wait, lateness) in [(29, 0), (40, 0), (41, 1)] {
        let frames = std::iter::repeat_n(wall.clone(), wait).chain([photo.clone(), photo.clone()]);
        let first = answers(frames).iter().position(|shown| *shown == [solution(&classic())]);
        assert_eq!(first, Some(wait + lateness));
    }
}

#[test]
fn two_puzzles_are_followed_at_once() {
    let grids = [classic(), puzzle(4, 30)];
    let prints = [(grids[0], 50.0), (grids[1], 480.0)].map(|(grid, x)| Print {
        corner: (x, 270.0),
        pitch: 40.0,
        ..Print::of(grid)
    });
    let page = Page::newspaper(&prints);
    let shown = answers(
        (0..5).map(|frame| Camera { size: (900, 500), zoom: 0.95, ..shaken(frame) }.shoot(&page)),
    );
    assert_eq!(shown, vec![grids.map(|grid| solution(&grid)).to_vec(); 5]);
}

#[test]
fn the_lattice_keeps_up_with_the_page() {
    let (mut tracker, page) = (Tracker::new(SCANNER.clone()), page(classic()));
    for camera in (0..8).map(shaken) {
        let [x, y] = tracker.update(&camera.shoot(&page).into()).unwrap().grids[0].corners()[0];
        let (x, y) = camera.on_page(x, y);
        assert!((x - 180.0).hypot(y - 180.0) < 5.0, "the first corner is at {x}, {y}");
    }
}

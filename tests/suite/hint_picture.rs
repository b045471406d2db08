//! What the overlay draws for a hint, a nudge and a finished puzzle.

use std::sync::LazyLock;

use image::{Rgb, RgbImage, imageops};
use sudolens::present::panels;
use sudolens::puzzle::{Cell, Digit, Grid};
use sudolens::solve::{Elimination, Hint, Technique, hint};
use sudolens::{Overlay, Reading, Reveal, Scan};

use crate::scene::{Page, Print, classic, entries, puzzle};
use crate::support::{scan, with};

const GROUND: [u8; 3] = [200; 3];
const CANDIDATE: [u8; 3] = [0, 95, 150];
const STRUCK: [u8; 3] = [230, 20, 30];
const PLATE: [u8; 3] = [24, 26, 30];
const LINK: [u8; 3] = [140, 30, 190];

/// A grid with room below it. Only its place is used.
static FOUND: LazyLock<Scan> = LazyLock::new(|| {
    let mut page = Page::blank([255; 3]);
    page.print(&Print { corner: (150.0, 40.0), pitch: 64.0, ..Print::of(classic()) });
    scan(&page.0)
});

fn restricted(givens: &Grid, played: &Grid, reveal: Reveal) -> Reading {
    let mut reading = Reading::of(givens, played);
    reading.restrict(reveal);
    reading
}

fn drawn(reading: &Reading, (width, height): (u32, u32), ground: [u8; 3]) -> RgbImage {
    let (mut found, mut image) = (FOUND.clone(), RgbImage::from_pixel(width, height, Rgb(ground)));
    found.grids[0].reading = reading.clone();
    Overlay::default().draw(&mut image, &found);
    image
}

/// The first position in the seeded puzzles whose hint is like this.
fn stuck(is_wanted: impl Fn(&Hint) -> bool) -> Reading {
    for givens in (0..500).map(|seed| puzzle(seed, 0)) {
        let mut played = Grid::EMPTY;
        while let Some(hint) = hint(&givens, &played) {
            if is_wanted(&hint) {
                return restricted(&givens, &played, Reveal::Hint);
            }
            played[hint.cell] = hint.digit;
        }
    }
    panic!("no such hint");
}

/// The pixels within `reach` of a place that is given in cells.
fn around(image: &RgbImage, (column, row): (f32, f32), reach: i32) -> Vec<[u8; 3]> {
    let [x, y] = FOUND.grids[0].placement().point(column, row).map(|value| value as i32);
    let places = (-reach..=reach).flat_map(|down| (-reach..=reach).map(move |right| (right, down)));
    places.map(|(right, down)| image.get_pixel((x + right) as u32, (y + down) as u32).0).collect()
}

fn pencil_place(cell: Cell, digit: Digit) -> (f32, f32) {
    let offset = |place: u8| 0.3 * f32::from(place) - 0.8;
    let index = digit.get() - 1;
    (f32::from(cell.column()) + offset(index % 3), f32::from(cell.row()) + offset(index / 3))
}

/// The first position of a game from full marks whose hint is of this technique.
fn stuck_with_marks(technique: Technique) -> Reading {
    for givens in (0..500).map(|seed| puzzle(seed, 0)) {
        let mut reading = Reading::of(&givens, &Grid::EMPTY);
        reading.marks = reading.position().candidates();
        while let Some(hint) = reading.position().hint() {
            if hint.technique == technique {
                return reading.restricted(Reveal::Hint);
            }
            reading.entries[hint.cell] = hint.digit;
            reading.marks = reading.marks.without(&reading.entries);
            let gone = hint.steps.iter().flat_map(|step| &step.eliminations);
            gone.for_each(|gone| reading.marks.remove(gone.cell, gone.digit));
        }
    }
    panic!("no such hint");
}

fn count(image: &RgbImage, (left, top): (u32, u32), colour: [u8; 3]) -> usize {
    image
        .enumerate_pixels()
        .filter(|&(x, y, pixel)| x >= left && y >= top && pixel.0 == colour)
        .count()
}

#[test]
fn a_chain_is_drawn_over_the_marks_with_labels_beside_it_and_words_below() {
    let reading = stuck_with_marks(Technique::WWing);
    let (hint, image) = (reading.hint.as_ref().unwrap(), drawn(&reading, (900, 900), GROUND));
    let shows =
        |cell, digit, colour| around(&image, pencil_place(cell, digit), 6).contains(&colour);
    let step = &hint.steps[0];
    assert!(step.candidates.iter().all(|each| shows(each.cell, each.digit, CANDIDATE)));
    assert!(step.eliminations.iter().all(|gone| shows(gone.cell, gone.digit, STRUCK)));
    assert!(count(&image, (0, 0), LINK) > 100);

    for along in (0..9_u8).map(|line| f32::from(line) + 0.5) {
        assert!(
            [(-0.34, along), (along, -0.34)]
                .iter()
                .all(|&at| around(&image, at, 8).contains(&PLATE))
        );
    }
    assert!(image.width() == 900 && count(&image, (0, 900), [255; 3]) > 500);
    assert!(panels(&reading)[0].annotations.caption[0].starts_with("Hint: W-wing. If "));
}

#[test]
fn each_step_of_a_long_hint_has_a_panel_that_keeps_the_eliminations_before_it() {
    let reading = stuck(|hint| hint.steps.len() > 3);
    let (hint, panels) = (reading.hint.as_ref().unwrap(), panels(&reading));
    assert_eq!(panels.len(), hint.steps.len() + 1);
    let mut earlier = Vec::<Elimination>::new();
    for (panel, step) in panels.iter().zip(&hint.steps) {
        let shown = &panel.annotations;
        assert_eq!((&shown.candidates, &shown.links), (&step.candidates, &step.links));
        assert!(panel.earlier == earlier && shown.caption[0].ends_with(&step.because));
        assert!(shown.cells.iter().all(|cell| cell.answer.is_none()));
        assert!(step.eliminations.iter().all(|gone| panel.marks.contains(gone.cell, gone.digit)));
        assert!(earlier.iter().all(|gone| !panel.marks.contains(gone.cell, gone.digit)));
        earlier.extend(step.eliminations.iter().copied());
    }
    assert_eq!(panels[hint.steps.len()].earlier, earlier);

    let image = drawn(&reading, (900, 900), GROUND);
    let own = imageops::crop_imm(&image, 0, 0, 900, 900).to_image();
    assert!(count(&own, (0, 0), STRUCK) == 0 && count(&image, (0, 0), STRUCK) > 100);
    assert!(image.len() > own.len() + 3 * panels.len() * 640 * 640);
}

#[test]
fn a_nudge_is_drawn_with_words_and_no_digit_even_where_the_grid_fills_the_picture() {
    let reading = restricted(&classic(), &Grid::EMPTY, Reveal::Nudge);
    let image = drawn(&reading, (730, 618), GROUND);
    assert!(count(&image, (0, 618), [255; 3]) > 200);
    for cell in Cell::all() {
        let middle =
            around(&image, (f32::from(cell.column()) - 0.5, f32::from(cell.row()) - 0.5), 20);
        assert!(middle.iter().all(|pixel| *pixel == middle[0]), "{cell} is not bare");
        assert_eq!(middle[0] != GROUND, reading.nudge.as_ref().unwrap().cells.contains(&cell));
    }
}

#[test]
fn a_frame_of_video_keeps_its_size_and_has_words_only_beside_the_grid() {
    let mut found = FOUND.clone();
    found.grids[0].reading = restricted(&classic(), &Grid::EMPTY, Reveal::Hint);
    for (width, height) in [(900, 900), (730, 618), (1, 1), (900, 5), (0, 0)] {
        let mut frame = RgbImage::from_pixel(width, height, Rgb(GROUND));
        Overlay::default().draw_on_frame(&mut frame, &found);
        assert_eq!(frame.dimensions(), (width, height));
        assert_eq!(count(&frame, (0, 640), PLATE) > 1000, height == 900);
        Overlay::default().draw(&mut frame, &found);
        assert!(frame.width() < 2000 && frame.height() < 2000);
    }
}

#[test]
fn a_frame_shows_on_any_ground_even_of_its_own_colour() {
    let reading = restricted(&classic(), &Grid::EMPTY, Reveal::Hint);
    let cell = reading.hint.as_ref().unwrap().cells[0];
    let edge = (f32::from(cell.column()) - 0.93, f32::from(cell.row()) - 0.5);
    let level = |pixel: &[u8; 3]| pixel.iter().map(|&each| u32::from(each)).sum::<u32>() / 3;
    for ground in [[0, 170, 210], [170, 220, 240], [128; 3], [0; 3], [255; 3]] {
        let pixels = around(&drawn(&reading, (900, 900), ground), edge, 5);
        let contrast = pixels.iter().map(|pixel| level(pixel).abs_diff(level(&ground))).max();
        assert!(contrast > Some(80), "{contrast:?} on {ground:?}");
    }
}

#[test]
fn only_a_finished_and_correct_puzzle_is_ticked() {
    let is_ticked = |played: &Grid, reveal| {
        let image = drawn(&restricted(&classic(), played, reveal), (900, 900), GROUND);
        let [red, green, _] = around(&image, (3.7, 6.2), 0)[0];
        green > red.saturating_add(60)
    };
    let finished = entries(&classic(), 1);
    assert!(
        [Reveal::Solution, Reveal::Hint, Reveal::Mistakes].iter().all(|&r| is_ticked(&finished, r))
    );
    assert!(!is_ticked(&finished, Reveal::None));
    assert!(!is_ticked(&with(finished, "r1c3", 2), Reveal::Mistakes));
    assert!(!is_ticked(&entries(&classic(), 2), Reveal::Solution));
}

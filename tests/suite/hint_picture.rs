//! What the overlay draws for a hint, a nudge and a finished puzzle.

use std::sync::LazyLock;

use image::{Rgb, RgbImage};
use sudolens::present::annotations;
use sudolens::puzzle::{Cell, Digit, Grid};
use sudolens::solve::{Hint, Technique, hint};
use sudolens::{Overlay, Reading, Reveal, Scan};

use crate::scene::{Page, Print, classic, entries, puzzle};
use crate::support::{scan, with};

const GROUND: [u8; 3] = [200; 3];
const CANDIDATE: [u8; 3] = [0, 95, 150];
const STRUCK: [u8; 3] = [230, 20, 30];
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

/// The rows that hold some of a caption's dark plate.
fn caption_rows(image: &RgbImage) -> Vec<u32> {
    let is_plate = |pixel: &&Rgb<u8>| pixel.0.iter().all(|level| (35..55).contains(level));
    let plated =
        (0..).zip(image.rows()).filter(|(_, row)| row.clone().filter(is_plate).count() > 80);
    plated.map(|(y, _)| y).collect()
}

#[test]
fn a_chain_is_drawn_with_its_candidates_eliminations_links_and_words() {
    let reading = stuck(|hint| hint.technique == Technique::WWing && hint.steps.len() == 1);
    let (hint, image) = (reading.hint.as_ref().unwrap(), drawn(&reading, (900, 900), GROUND));
    let shows =
        |cell, digit, colour| around(&image, pencil_place(cell, digit), 6).contains(&colour);
    let step = &hint.steps[0];
    let mut others = step.candidates.iter().filter(|each| each.cell != hint.cell);
    assert!(others.all(|each| shows(each.cell, each.digit, CANDIDATE)));
    assert!(step.eliminations.iter().all(|gone| shows(gone.cell, gone.digit, STRUCK)));
    assert!(image.pixels().filter(|pixel| pixel.0 == LINK).count() > 100);

    let rows = caption_rows(&image);
    assert!(rows.len() > 60 && rows[0] > 40 + 9 * 64, "the words are below the grid");
    assert!(annotations(&reading).caption[0].starts_with("Hint: W-wing. If "));
}

#[test]
fn of_a_long_hint_the_hardest_step_is_shown() {
    let reading = stuck(|hint| hint.steps.len() > 3);
    let (hint, shown) = (reading.hint.as_ref().unwrap(), annotations(&reading));
    let hardest = hint.steps.iter().find(|step| step.technique == hint.technique).unwrap();
    assert_eq!((&shown.candidates, &shown.links), (&hardest.candidates, &hardest.links));
    assert!(
        shown.caption[0].ends_with(&hardest.because) && shown.caption[1].ends_with(&hint.because)
    );
}

#[test]
fn a_nudge_is_drawn_with_words_and_no_digit() {
    let reading = restricted(&classic(), &Grid::EMPTY, Reveal::Nudge);
    let image = drawn(&reading, (900, 900), GROUND);
    assert!(!caption_rows(&image).is_empty());
    for cell in Cell::all() {
        let middle =
            around(&image, (f32::from(cell.column()) - 0.5, f32::from(cell.row()) - 0.5), 20);
        assert!(middle.iter().all(|pixel| *pixel == middle[0]), "{cell} is not bare");
        assert_eq!(middle[0] != GROUND, reading.nudge.as_ref().unwrap().cells.contains(&cell));
    }
}

#[test]
fn words_with_no_room_keep_clear_of_the_hint_and_within_the_picture() {
    let reading = restricted(&classic(), &Grid::EMPTY, Reveal::Hint);
    let (image, cell) = (drawn(&reading, (730, 618), GROUND), reading.hint.as_ref().unwrap().cell);
    let rows = caption_rows(&image);
    assert!(!rows.is_empty() && !rows.contains(&(8 + 64 * u32::from(cell.row()))));
    for size in [(1, 1), (900, 5), (5, 900)] {
        assert_eq!(
            drawn(&reading, size, GROUND),
            RgbImage::from_pixel(size.0, size.1, Rgb(GROUND))
        );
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

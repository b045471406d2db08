//! Finding grids whose lines are hard to follow, and placing their cells.

use image::{DynamicImage, RgbImage, Rgba, RgbaImage};
use sudolens::puzzle::{Cell, Grid};
use sudolens::{Picture, ScannedGrid};

use crate::scene::{Border, Camera, Face, Page, Print, classic, puzzle, solution};
use crate::support::{SCANNER, scan};

/// Shows a page as it is, as a screenshot does.
fn screenshot() -> Camera {
    let still = Camera { degrees: 0.0, tilt: 0.0, bend: 0.0, shadow: 0.0, ..Camera::default() };
    Camera { size: (600, 600), zoom: 2.0 / 3.0, blur: 0.0, noise: 0.0, exposure: 1.0, ..still }
}

/// How far the worst placed cell's middle is from the printed one's, in cells.
fn misplacement(grid: &ScannedGrid, camera: &Camera, print: &Print) -> f32 {
    let distance = |cell: Cell| {
        let (column, row) = (f32::from(cell.column()) - 0.5, f32::from(cell.row()) - 0.5);
        let [x, y] = grid.placement().point(column, row);
        let (found, printed) = (camera.on_page(x, y), print.middle_of(cell));
        (found.0 - printed.0).hypot(found.1 - printed.1) / print.pitch
    };
    Cell::all().map(distance).fold(0.0, f32::max)
}

/// The page's grids are found, in this order and in their places, and nothing else is.
#[track_caller]
fn assert_locates(what: &str, camera: Camera, page: &Page, prints: &[Print]) {
    let grids = scan(&camera.shoot(page)).grids;
    assert_eq!(grids.len(), prints.len(), "grids found: {what}");
    for (grid, print) in grids.iter().zip(prints) {
        let error = misplacement(grid, &camera, print);
        assert!(error < 0.1, "a cell is {error} of its side from its place: {what}");
    }
}

#[test]
fn noise_and_moire_hide_no_grid() {
    let (prints, mut page) = ([Print { thin: 0.5, ..Print::of(classic()) }], Page::blank([235; 3]));
    page.print(&prints[0]);
    let usual = Camera { size: (660, 660), zoom: 0.9, ..Camera::default() };
    for (what, camera) in [
        ("moiré", Camera { moire: 0.3, ..usual }),
        (
            "dim and noisy",
            Camera { size: (470, 470), zoom: 0.5, exposure: 0.5, noise: 17.0, ..usual },
        ),
    ] {
        assert_locates(what, camera, &page, &prints);
    }
}

#[test]
fn a_border_is_followed_into_the_spine() {
    let prints = [Print::of(classic())];
    let mut page = Page::blank([235; 3]);
    page.print(&prints[0]);
    // The edges of the pages beneath lie about where a flat page would have its border.
    page.fill((136.0, 100.0), (139.0, 800.0), [150; 3], 1.0);
    for curl in [0.4, 0.7] {
        assert_locates(
            &format!("curl {curl}"),
            Camera { curl, ..Camera::default() },
            &page,
            &prints,
        );
    }
}

#[test]
fn touching_puzzles_are_told_apart() {
    for (columns, rows, gap) in [(2, 1, 0.0), (1, 2, 3.0), (3, 1, 0.0), (2, 2, 0.0)] {
        let print = |index: u8| {
            let [x, y] =
                [index % columns, index / columns].map(|n| 45.0 + (270.0 + gap) * f32::from(n));
            Print { corner: (x, y), pitch: 30.0, ..Print::of(puzzle(index.into(), 30)) }
        };
        let prints: Vec<Print> = (0..columns * rows).map(print).collect();
        let mut page = Page::blank([235; 3]);
        prints.iter().for_each(|print| page.print(print));
        let camera =
            Camera { size: (940, 940), zoom: 1.0, tilt: 0.0, degrees: 1.0, ..Camera::default() };
        assert_locates(&format!("{columns} by {rows}"), camera, &page, &prints);
    }
}

#[test]
fn every_grid_on_a_crowded_page_is_found() {
    let mut page = Page::blank([255; 3]);
    page.print(&Print::of(classic()));
    let one = Camera { size: (200, 200), zoom: 0.32, ..screenshot() }.shoot(&page);
    let crowded = RgbImage::from_fn(1200, 1200, |x, y| one[(x % 200, y % 200)]);
    assert_eq!(scan(&crowded).grids.len(), 36);
}

#[test]
fn tiles_need_no_lines_between_them() {
    for (paper, tile, ink) in [(240, 200, 20), (30, 70, 240)] {
        let print = Print { ink: [ink; 3], ..Print::of(classic()) };
        let mut page = Page::blank([paper; 3]);
        Cell::all().for_each(|cell| page.tile(print.middle_of(cell), 45.0, 14.0, [tile; 3]));
        page.digits(&print);
        assert_locates(&format!("tiles of grey {tile}"), screenshot(), &page, &[print]);
    }
}

#[test]
fn box_lines_are_enough() {
    let boxes = Print { thin: 0.0, ..Print::of(classic()) };
    let open = Print { border: Border::Absent, ..boxes.clone() };
    let mut page = Page::blank([235; 3]);
    page.print(&open);
    assert_locates("no border", Camera::default(), &page, &[open]);

    let mut page = Page::blank([235; 3]);
    let squares =
        Print { corner: (0.0, 0.0), cells: (15, 15), thin: 0.2, ..Print::of(Grid::EMPTY) };
    page.print(&squares);
    page.print(&boxes);
    let camera = Camera { size: (640, 640), ..Camera::default() };
    assert_locates("on squared paper", camera, &page, &[boxes]);
}

#[test]
fn a_keypad_is_no_grid_of_boxes() {
    let mut page = Page::blank([235; 3]);
    page.print(&Print { thin: 0.0, ..Print::of(Grid::EMPTY) });
    for key in 0..9 {
        let [x, y] = [key % 3, key / 3].map(|n| 270.0 + 180.0 * f32::from(n));
        page.write(char::from(b'1' + key), Face::Sans, (x, y), 36.0, [30; 3]);
    }
    assert_locates("keypad", screenshot(), &page, &[]);
}

#[test]
fn eight_cells_a_side_are_not_stretched_into_nine() {
    let full = Print::of(solution(&classic()));
    let mut page = Page::blank([235; 3]);
    page.print(&Print { cells: (8, 8), ..full });
    assert_locates("8×8", Camera::default(), &page, &[]);
}

#[test]
fn ink_of_any_shade_shows_on_a_transparent_page() {
    let mut page = Page::blank([0; 3]);
    page.print(&Print { ink: [255; 3], lines: [255; 3], ..Print::of(classic()) });
    for ink in [0, 255] {
        let image = RgbaImage::from_fn(Page::SIDE, Page::SIDE, |x, y| {
            Rgba([ink, ink, ink, page.0[(x, y)][0]])
        });
        let grids = SCANNER.scan(&Picture::from(DynamicImage::from(image))).unwrap().grids;
        assert_eq!(grids.iter().map(|grid| grid.reading.givens).collect::<Vec<_>>(), [classic()]);
    }
}

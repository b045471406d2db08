//! What a program that embeds the library needs: its own pixels, geometry and corrections.

use image::{DynamicImage, imageops};
use sudolens::puzzle::{Cell, Digit, Grid};
use sudolens::{
    Corrections, Observer, Picture, Placement, Reading, ScanError, ScannedGrid, Stage, Status,
    Tracker,
};

use crate::scene::{Camera, Page, Print, classic, entries, puzzle, solution};
use crate::support::{PHOTO, SCANNER, cell, photo_of, scan, with};

fn corrections(json: &str) -> Corrections {
    serde_json::from_str(json).unwrap()
}

fn corrected(grid: &ScannedGrid, json: &str) -> Reading {
    SCANNER.correct(grid, &corrections(json)).unwrap().reading
}

#[test]
fn borrowed_pixels_may_have_padded_rows() {
    let (photo, (width, height)) = (DynamicImage::from(PHOTO.clone()), PHOTO.dimensions());
    let padded = |bytes: &[u8]| {
        let rows: Vec<&[u8]> = bytes.chunks(bytes.len() / height as usize).collect();
        (rows.join(&[7; 13][..]), rows[0].len() + 13)
    };
    let ((rgba, rgba_stride), (luma, stride)) =
        (padded(&photo.to_rgba8()), padded(&photo.to_luma8()));
    for picture in [
        Picture::from_rgba(&rgba, width, height, rgba_stride),
        Picture::from_luma(&luma, width, height, stride),
    ] {
        assert_eq!(SCANNER.scan(&picture.unwrap()).unwrap().grids[0].reading.givens, classic());
    }
    for (bytes, width, stride) in
        [(&luma[1..], width, stride), (&luma, width, 0), (&luma, width, 100), (&luma, 0, stride)]
    {
        assert!(Picture::from_luma(bytes, width, height, stride).is_err());
    }
}

#[test]
fn cells_are_placed_through_the_bend_of_the_page() {
    let (print, camera) = (Print::of(classic()), Camera { bend: 24.0, ..Camera::default() });
    let photo = camera.shoot(&Page::newspaper(std::slice::from_ref(&print)));
    let grid = scan(&photo).grids.remove(0);
    let placement = grid.placement();
    for cell in Cell::all() {
        let outline = placement.outline(cell);
        let middle = [0, 1].map(|axis| outline.iter().map(|at| at[axis]).sum::<f32>() / 4.0);
        let ((x, y), expected) = (camera.on_page(middle[0], middle[1]), print.middle_of(cell));
        assert!((x - expected.0).hypot(y - expected.1) < 5.0, "{cell}");
        assert_eq!(placement.cell_at(middle), Some(cell));
    }
    assert_eq!((placement.size(), placement.cell_at([1.0, 1.0])), (9, None));

    let flat = placement.straighten(&photo.into(), 40);
    assert_eq!(flat.dimensions(), (360, 360));
    let corners = [[0.0, 0.0], [360.0, 0.0], [360.0, 360.0], [0.0, 360.0]];
    assert_eq!(SCANNER.scan_within(&flat.into(), corners).unwrap().reading.givens, classic());
}

#[test]
fn given_corners_may_start_anywhere_but_must_make_a_quadrilateral() {
    let photo = imageops::rotate90(&*PHOTO);
    let [a, b, c, d] = scan(&photo).grids[0].corners();
    let picture = Picture::from(photo);
    for corners in [[a, b, c, d], [c, d, a, b], [d, c, b, a]] {
        assert_eq!(SCANNER.scan_within(&picture, corners).unwrap().reading.givens, classic());
    }
    let outside = [a, b, c, d].map(|[x, y]| [x + 5000.0, y]);
    for corners in [[a, c, b, d], [a; 4], [a, b, c, [f32::NAN; 2]], [a, b, [1e30; 2], d], outside] {
        assert!(matches!(SCANNER.scan_within(&picture, corners), Err(ScanError::Corners)));
    }
    let huge = Placement::from_corners([[-9e5, -9e5], [9e5, -9e5], [9e5, 9e5], [-9e5, 9e5]]);
    assert_eq!(huge.unwrap().straighten(&picture, 0).dimensions(), (9, 9));
}

#[test]
fn givens_and_entries_are_corrected_apart() {
    let played = with(entries(&classic(), 3), "r1c3", 2);
    let print = Print { entries: played, ..Print::of(with(classic(), "r1c2", 8)) };
    let grid = scan(&photo_of(print)).grids.remove(0);
    assert_eq!((grid.reading.status, grid.reading.reviewed), (Status::Conflict, false));

    let reading = corrected(&grid, r#"{"set": {"r1c2": 3}}"#);
    assert_eq!((reading.solution, reading.reviewed), (Some(solution(&classic())), true));
    assert_eq!(reading.mistakes, [cell("r1c3")]);

    let reading = corrected(&grid, r#"{"set": {"r1c2": 3}, "enter": {"r1c3": 4, "r1c4": 1}}"#);
    assert_eq!(reading.entries, with(with(played, "r1c3", 4), "r1c4", 1));
    assert_eq!(reading.mistakes, [cell("r1c4")]);

    let reading =
        corrected(&grid, r#"{"set": {"r1c2": 3}, "enter": {"r1c3": null, "r1c1": null}}"#);
    assert_eq!((reading.givens, reading.entries), (classic(), with(played, "r1c3", 0)));

    let reading = corrected(&grid, r#"{"set": {"r1c3": 4}, "enter": {"r1c2": 8}}"#);
    assert_eq!(
        (reading.givens[cell("r1c3")], reading.entries[cell("r1c3")]),
        (Digit::new(4), None)
    );
    assert_eq!(
        (reading.givens[cell("r1c2")], reading.entries[cell("r1c2")]),
        (None, Digit::new(8))
    );

    let confirmed = corrected(&grid, r#"{"confirm": true}"#);
    assert_eq!((confirmed.status, confirmed.givens), (Status::Conflict, grid.reading.givens));
}

#[test]
fn a_tracker_keeps_corrections_until_the_page_changes() {
    let mut tracker = Tracker::new(SCANNER.clone());
    let shown = |tracker: &mut Tracker, givens: Grid| {
        let frame = photo_of(Print::of(givens)).into();
        tracker.update(&frame).unwrap();
        tracker.update(&frame).unwrap().grids.remove(0).reading
    };
    let misprint = with(classic(), "r1c2", 8);
    assert_eq!(shown(&mut tracker, misprint).status, Status::Conflict);
    let stated = corrections(r#"{"set": {"r1c2": 3}, "confirm": true}"#);
    assert!(tracker.correct(1, &stated).unwrap().is_none());
    assert_eq!(tracker.correct(0, &stated).unwrap().unwrap().reading.givens, classic());
    assert_eq!(shown(&mut tracker, misprint).solution, Some(solution(&classic())));
    assert_eq!(shown(&mut tracker, puzzle(5, 30)).givens, puzzle(5, 30));
}

#[test]
fn an_observer_is_told_of_each_stage() {
    #[derive(Default)]
    struct Log(Vec<Stage>, Vec<Stage>, Vec<&'static str>);
    impl Observer for Log {
        fn started(&mut self, stage: Stage) {
            assert_eq!(self.0, self.1);
            self.0.push(stage);
        }
        fn finished(&mut self, stage: Stage) {
            self.1.push(stage);
        }
        fn picture(&mut self, name: &'static str, draw: &dyn Fn() -> DynamicImage) {
            assert!(draw().width() > 100);
            self.2.push(name);
        }
    }
    let mut log = Log::default();
    SCANNER.scan_observed(&PHOTO.clone().into(), &mut log).unwrap();
    assert_eq!((log.0.first(), log.1.last()), (Some(&Stage::Locate), Some(&Stage::Decode)));
    assert_eq!(log.2, ["threshold", "lattice", "straightened", "cells"]);
}

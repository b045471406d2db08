//! Reading other sizes and rules from rendered photos, through the library.

use std::sync::LazyLock;

use image::{RgbImage, imageops};
use itertools::Itertools;
use sudolens::puzzle::{Cage, Cell, Digit, Grid, Rules};
use sudolens::{Corrections, Scan, ScanError, Scanner, Status, Tracker};

use crate::scene::{Camera, Extra, Sheet, Variant, Variety};
use crate::support::SCANNER;

static AUTO: LazyLock<Scanner> = LazyLock::new(|| SCANNER.clone().with_rules(Rules::Auto));

fn photo(sheet: &Sheet) -> RgbImage {
    sheet.photo(48.0, 1)
}

fn read(picture: RgbImage) -> Scan {
    AUTO.scan(&picture.into()).unwrap()
}

fn answers(scan: &Scan) -> Vec<Option<Grid>> {
    scan.grids.iter().map(|grid| grid.reading.solution).collect()
}

fn solutions(sheet: &Sheet) -> Vec<Option<Grid>> {
    sheet.grids.iter().map(|grid| Some(grid.solution)).collect()
}

#[test]
fn each_kind_is_told_from_the_picture_alone() {
    use Variety::*;
    let kinds = [
        Boxes(4),
        Boxes(6),
        UprightBoxes(8),
        Boxes(12),
        Diagonal(9),
        Windoku,
        Jigsaw(9),
        Killer(6),
        Killer(9),
        PartlyCaged(9),
        Samurai,
    ];
    let lettered = [(9, "ABCDEFGHI"), (16, "0123456789ABCDEF"), (16, "ABCDEFGHIJKLMNOP")];
    let lettered =
        lettered.map(|(side, symbols)| Sheet::plain(Boxes(side), 1).with_symbols(symbols));
    for sheet in kinds.map(|kind| Sheet::plain(kind, 1)).iter().chain(&lettered) {
        let scan = read(photo(sheet));
        let read = scan.grids.iter().map(|grid| (grid.reading.layout(), grid.reading.givens));
        let printed = sheet.grids.iter().map(|grid| (&grid.layout, grid.givens));
        assert_eq!(read.collect_vec(), printed.collect_vec());
        assert_eq!(answers(&scan), solutions(sheet));
    }
}

#[test]
fn sums_or_letters_tell_which_way_is_up() {
    let lettered = Sheet::plain(Variety::Boxes(6), 2).with_symbols("ABCDEF");
    for sheet in [Sheet::plain(Variety::Killer(9), 2), lettered] {
        let upright = photo(&sheet);
        for turned in [imageops::rotate90(&upright), imageops::flip_horizontal(&upright)] {
            assert_eq!(answers(&read(turned)), solutions(&sheet));
        }
    }
}

#[test]
fn a_player_s_mistake_in_a_variant_is_marked() {
    for variety in [Variety::Boxes(6), Variety::Jigsaw(9), Variety::Killer(9)] {
        let mut sheet = Sheet::plain(variety, 3).played(3);
        let entries = sheet.entries.as_mut().unwrap();
        let (cell, _) = entries.filled().find(|(_, digit)| digit.get() != 3).unwrap();
        entries[cell] = entries.size().digit(3);
        let reading = read(photo(&sheet)).grids.remove(0).reading;
        assert_eq!((reading.solution, reading.mistakes), (solutions(&sheet)[0], vec![cell]));
    }
}

#[test]
fn marks_that_are_no_known_rule_are_not_taken_for_one() {
    let with =
        |variety, extra| read(photo(&Sheet { extra: Some(extra), ..Sheet::plain(variety, 4) }));
    for extra in [Extra::Decoration, Extra::Highlight] {
        let reading = with(Variety::Boxes(9), extra).grids.remove(0).reading;
        assert_eq!((reading.status, reading.layout().rules()), (Status::Solved, vec![]));
    }
    for extra in [Extra::Thermometers, Extra::Dots] {
        let mut sheet = Sheet { extra: Some(extra), ..Sheet::plain(Variety::Boxes(9), 4) };
        let givens = &mut sheet.grids[0].givens;
        *givens = Grid::from_fn(|cell| givens[cell].filter(|_| cell.row() > 2));
        assert_eq!(read(photo(&sheet)).grids[0].reading.status, Status::UnknownRules, "{extra:?}");
    }
    assert!(with(Variety::Killer(6), Extra::KenKen).grids.is_empty());
}

#[test]
fn a_rule_that_the_page_does_not_show_needs_the_user_s_word() {
    let mut sheet = Sheet::plain(Variety::Diagonal(9), 5);
    sheet.grids[0].layout = sheet.grids[0].layout.clone().with_diagonals(false);
    let unmarked = read(photo(&sheet));
    assert_eq!(unmarked.grids[0].reading.status, Status::MultipleSolutions);

    let told = SCANNER.clone().with_rules("diagonal".parse().unwrap());
    assert_eq!(answers(&told.scan(&photo(&sheet).into()).unwrap()), solutions(&sheet));
    let mut stated = Corrections::default();
    stated.diagonal = Some(true);
    assert_eq!(answers(&AUTO.correct_all(&unmarked, &[stated]).unwrap()), solutions(&sheet));
}

#[test]
fn corners_placed_by_hand_tell_no_size() {
    for variety in [Variety::Boxes(6), Variety::Killer(9), Variety::Boxes(12)] {
        let sheet = Sheet::plain(variety, 7);
        let corners = read(photo(&sheet)).grids[0].corners().map(|[x, y]| [x + 3.0, y - 2.0]);
        let grid = AUTO.scan_within(&photo(&sheet).into(), corners).unwrap();
        assert_eq!(vec![grid.reading.solution], solutions(&sheet));
    }
}

#[test]
fn a_correction_must_fit_its_grid() {
    let grid = read(photo(&Sheet::plain(Variety::Boxes(6), 1))).grids.remove(0);
    let mut corrections = Corrections::default();
    corrections.givens.insert(Cell::new(7, 1).unwrap(), None);
    let error = AUTO.correct(&grid, &corrections).unwrap_err();
    assert!(matches!(error, ScanError::Layout(_)));
    assert_eq!(error.to_string(), "a 6×6 grid has no cell r7c1");
}

#[test]
fn a_tracked_killer_s_answer_goes_when_only_its_sums_change() {
    let first = Sheet::plain(Variety::Killer(9), 8);
    let mut second = first.clone();
    let Variant { layout, solution, .. } = &mut second.grids[0];
    *solution = Grid::from_fn(|cell| Digit::new(10 - solution[cell].unwrap().get()));
    let mirrored =
        |cage: &Cage| Cage::new(10 * cage.cells.len() as u8 - cage.sum, cage.cells.clone());
    *layout = layout.clone().with_cages(layout.cages().iter().map(mirrored).collect()).unwrap();
    let mut tracker = Tracker::new(AUTO.clone());
    for sheet in [&first, &second] {
        let mut show = || answers(&tracker.update(&photo(sheet).into()).unwrap());
        assert_eq!([show(), show()][1], solutions(sheet));
    }
}

#[test]
fn a_tracked_variant_s_answer_goes_when_the_page_changes() {
    for variety in [Variety::Killer(9), Variety::Boxes(6), Variety::Samurai] {
        let (mut tracker, sheets) =
            (Tracker::new(AUTO.clone()), [8, 9].map(|seed| Sheet::plain(variety, seed)));
        for sheet in &sheets {
            let (page, mut shown) = (sheet.page(), Vec::new());
            for frame in 0..3 {
                let camera =
                    Camera { shift: (frame as f32, 0.0), seed: frame, ..sheet.camera(40.0, 1) };
                shown = answers(&tracker.update(&camera.shoot(&page).into()).unwrap());
            }
            assert_eq!(shown, solutions(sheet), "{variety:?}");
        }
    }
}

use image::{GrayImage, Luma, imageops};
use itertools::{Itertools, iproduct};

use super::{Lattice, Point, Pyramid, Search, Turn, follow, refits};

const MARGIN: u32 = 60;
const PAPER: u8 = 230;
/// The columns and rows of a box, for every size.
const BOXES: [(u32, u32); 8] = [(2, 2), (3, 2), (2, 3), (4, 2), (3, 3), (3, 4), (4, 3), (4, 4)];

/// How an empty grid is ruled.
#[derive(Clone, Copy)]
struct Ruling {
    boxes: (u32, u32),
    pitch: u32,
    /// The width in pixels and the grey of each kind of line.
    thin: (u32, u8),
    thick: (u32, u8),
}

impl Ruling {
    fn of(boxes: (u32, u32)) -> Self {
        Self { boxes, pitch: 30, thin: (2, 140), thick: (2, 20) }
    }

    fn size(self) -> u32 {
        self.boxes.0 * self.boxes.1
    }

    /// A page with a grid at each of these columns and rows, and their lattices.
    fn page(self, corners: &[(u32, u32)]) -> (GrayImage, Vec<Lattice>) {
        let (size, at) = (self.size(), |line: u32| MARGIN + line * self.pitch);
        let last = corners.iter().map(|&(column, row)| column.max(row)).max().unwrap() + size;
        let mut page = GrayImage::from_pixel(at(last) + MARGIN, at(last) + MARGIN, Luma([PAPER]));
        for (&(left, top), line, is_row) in iproduct!(corners, 0..=size, [false, true]) {
            let per_box = if is_row { self.boxes.1 } else { self.boxes.0 };
            let (width, grey) = if line.is_multiple_of(per_box) { self.thick } else { self.thin };
            for (along, across) in iproduct!(0..size * self.pitch, 0..width) {
                let across = line * self.pitch + across;
                let (x, y) = if is_row { (along, across) } else { (across, along) };
                let pixel = &mut page[(at(left) + x - width / 2, at(top) + y - width / 2)];
                pixel[0] = grey.min(pixel[0]);
            }
        }
        let lattice = |&(left, top): &(u32, u32)| {
            Lattice::from_fn(size as usize, |row, column| {
                Point::new(at(left + column as u32) as f32, at(top + row as u32) as f32)
            })
        };
        (page, corners.iter().map(lattice).collect())
    }

    fn grid(self) -> (GrayImage, Lattice) {
        let (page, mut lattices) = self.page(&[(0, 0)]);
        (page, lattices.remove(0))
    }
}

fn is_near(a: &Lattice, b: &Lattice) -> bool {
    let limit = (0.04 * b.pitch()).max(1.0);
    a.size() == b.size()
        && a.points().iter().zip(b.points()).all(|(&a, &b)| (a - b).length() < limit)
}

/// What a search yields if every lattice is taken for a sudoku.
fn confirmed(picture: &GrayImage) -> Vec<Lattice> {
    let pyramid = Pyramid::new(picture);
    let mut search = Search::new(&pyramid);
    std::iter::from_fn(|| search.next().inspect(|lattice| search.confirm(lattice))).collect()
}

/// Each grid is found once and followed, and nothing else is found.
#[track_caller]
fn assert_locates(what: &str, picture: &GrayImage, truths: &[Lattice]) {
    let (found, pyramid) = (confirmed(picture), Pyramid::new(picture));
    let sizes = |lattices: &[Lattice]| lattices.iter().map(Lattice::size).collect_vec();
    assert_eq!(sizes(&found), sizes(truths), "{what}");
    for truth in truths {
        let is_it = |lattice: &Lattice| is_near(&lattice.aligned_with(&truth.corners()), truth);
        assert!(found.iter().any(is_it), "{what}: misplaced");
        let turned = truth.undo(Turn(5));
        let moved = turned.map(|at| at + Point::new(0.43, -0.23) * truth.pitch());
        assert!(follow(&pyramid, &moved).is_some_and(|it| is_near(&it, &turned)), "{what}: lost");
    }
}

#[test]
fn every_size_is_measured_and_followed() {
    for (boxes, pitch) in iproduct!(BOXES, [13, 30]) {
        let (picture, truth) = Ruling { pitch, ..Ruling::of(boxes) }.grid();
        assert_locates(&format!("{boxes:?} at {pitch}"), &picture, &[truth]);
    }
}

#[test]
fn hairlines_between_thick_lines_are_enough() {
    for boxes in [(2, 2), (3, 2), (2, 4)] {
        let (picture, truth) = Ruling { boxes, pitch: 100, thin: (1, 180), thick: (6, 0) }.grid();
        assert_locates(&format!("{boxes:?}"), &picture, &[truth]);
    }
}

#[test]
fn a_large_grid_holds_no_smaller_one() {
    for boxes in [(4, 3), (4, 4)] {
        let (picture, truth) = Ruling { thin: (1, 170), thick: (4, 0), ..Ruling::of(boxes) }.grid();
        let pyramid = Pyramid::new(&picture);
        let sizes = Search::new(&pyramid).map(|lattice| lattice.size());
        assert_eq!(sizes.dedup().collect_vec(), [truth.size()]);
    }
}

#[test]
fn a_samurai_is_five_grids() {
    let (picture, truths) = Ruling::of((3, 3)).page(&[(0, 0), (12, 0), (6, 6), (0, 12), (12, 12)]);
    assert_locates("samurai", &picture, &truths);
}

#[test]
fn part_of_a_classic_grid_is_no_smaller_grid() {
    let (picture, truth) = Ruling::of((3, 3)).grid();
    for cells in [4.6, 6.6, 8.7] {
        let side = truth.at(Point::new(cells, cells)).x as u32;
        let found = confirmed(&imageops::crop_imm(&picture, 0, 0, side, side).to_image());
        assert!(found.iter().all(|lattice| lattice.size() == 9), "cut off after {cells}");
    }
}

#[test]
fn a_lattice_that_has_slipped_is_refitted_and_a_true_one_is_not() {
    let (picture, truth) = Ruling::of((3, 3)).grid();
    let (pyramid, truth) = (Pyramid::new(&picture), truth.undo(Turn(6)));
    assert_eq!(refits(&pyramid, &truth).count(), 0);

    let in_a_corner = Lattice::from_fn(9, |row, column| {
        let slip = if row > 5 && column > 5 { 12.0 } else { 0.0 };
        truth.crossing(row, column) + Point::new(slip, 0.0)
    });
    let by_a_row = truth.map(|at| at + Point::new(0.0, truth.pitch()));
    for slipped in [in_a_corner, by_a_row] {
        assert_eq!(refits(&pyramid, &slipped).filter(|refit| is_near(refit, &truth)).count(), 1);
    }
}

#[test]
fn cage_outlines_do_not_pull_the_lattice() {
    let ruling = Ruling { pitch: 60, thin: (2, 205), thick: (4, 20), ..Ruling::of((3, 3)) };
    let (mut picture, truth) = ruling.grid();
    // Cages of three cells, across and down by turns.
    for (band, stack, place) in iproduct!(0..3, 0..3, 0..3) {
        for (along, across) in iproduct!(5..175, 5..55) {
            let is_outline = !(7..173).contains(&along) || !(7..53).contains(&across);
            let across = across + 60 * place;
            let (x, y) = if (band + stack) % 2 == 0 { (along, across) } else { (across, along) };
            if is_outline && (x + y) % 9 < 6 {
                picture[(MARGIN + 180 * stack + x, MARGIN + 180 * band + y)] = Luma([60]);
            }
        }
    }
    assert_locates("killer", &picture, &[truth]);
}

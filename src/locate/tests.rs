use image::{GrayImage, Luma};

use super::mesh::Mesh;
use super::probe::{Filter, Lines, Polarity, Probe};
use super::{Lattice, Point, Pyramid, Turn, fit, follow, refits};

const PITCH: u32 = 30;
const MARGIN: u32 = 60;

/// An empty grid with boxes of so many columns and rows, and its lattice.
fn ruled(columns: u32, rows: u32) -> (GrayImage, Lattice) {
    let size = columns * rows;
    let ink = |across: u32, along: u32, per_box: u32| {
        let place = (across + 1).checked_sub(MARGIN).filter(|place| place % PITCH < 2)?;
        let is_inside = (MARGIN..MARGIN + size * PITCH).contains(&along) && place / PITCH <= size;
        is_inside.then_some(if (place / PITCH).is_multiple_of(per_box) { 20 } else { 140 })
    };
    let side = 2 * MARGIN + size * PITCH;
    let picture = GrayImage::from_fn(side, side, |x, y| {
        Luma([ink(x, y, columns).unwrap_or(230).min(ink(y, x, rows).unwrap_or(230))])
    });
    let at = |line: usize| (MARGIN + line as u32 * PITCH) as f32;
    (picture, Lattice::from_fn(size as usize, |row, column| Point::new(at(column), at(row))))
}

fn is_near(a: &Lattice, b: &Lattice) -> bool {
    a.size() == b.size() && a.points().iter().zip(b.points()).all(|(&a, &b)| (a - b).length() < 1.0)
}

#[test]
fn a_grid_of_any_size_is_fitted_as_that_size_alone_and_followed() {
    for (columns, rows) in [(2, 2), (3, 2), (3, 3), (3, 4), (4, 4)] {
        let (picture, truth) = ruled(columns, rows);
        let pyramid = Pyramid::new(&picture);
        let probe = Probe::new(&pyramid, PITCH as f32, Lines(Polarity::Dark, Filter::Plain));
        let fitted = |size: usize| {
            let mut mesh = Mesh::from_seed(probe, size as i32, &truth.cell(1, 2), 1)?;
            Some(fit::lattice(&mut mesh, &[])?.lattice)
        };
        assert!(is_near(&fitted(truth.size()).unwrap(), &truth), "{columns} by {rows}");
        assert_eq!(fitted(9).is_some(), truth.size() == 9, "{columns} by {rows}");

        let turned = truth.undo(Turn(5));
        let moved = turned.map(|at| at + Point::new(13.0, -7.0));
        assert!(is_near(&follow(&pyramid, &moved).unwrap(), &turned), "{columns} by {rows}");
    }
}

#[test]
fn a_lattice_that_has_slipped_is_refitted_and_a_true_one_is_not() {
    let (picture, truth) = ruled(3, 3);
    let (pyramid, truth) = (Pyramid::new(&picture), truth.undo(Turn(6)));
    assert_eq!(refits(&pyramid, &truth).count(), 0);

    let in_a_corner = Lattice::from_fn(9, |row, column| {
        let slip = if row > 5 && column > 5 { 12.0 } else { 0.0 };
        truth.crossing(row, column) + Point::new(slip, 0.0)
    });
    let by_a_row = truth.map(|at| at + Point::new(0.0, PITCH as f32));
    for slipped in [in_a_corner, by_a_row] {
        assert_eq!(refits(&pyramid, &slipped).filter(|refit| is_near(refit, &truth)).count(), 1);
    }
}

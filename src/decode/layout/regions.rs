//! Boxes or jigsaw pieces, from the borders that a page shows.

use super::candidates::Candidates;
use super::partition::{Borders, Edge, search};
use crate::evidence::Markings;
use crate::puzzle::{Cell, Regions};

/// Any one jigsaw is this much less likely than boxes, in nats.
const JIGSAW_COST: f32 = 8.0;
/// Borders that make no jigsaw are something else, badly seen, if this share lies along it.
const MOST: f32 = 0.7;

/// What the user has said of the regions' shape.
#[derive(Clone, Copy, PartialEq)]
pub enum Shapes {
    Boxes,
    Jigsaw,
    Either,
}

/// Never empty. If the borders make no regions of the right size, it holds the nearest miss.
pub fn read(markings: &Markings, shapes: Shapes) -> Candidates<Regions> {
    let size = markings.size;
    let boxes = Regions::boxes_either_way(size);
    if !markings.shows_regions() && shapes != Shapes::Jigsaw {
        return Candidates::new(boxes.map(|boxes| (boxes, 0.0)));
    }
    let borders = Borders::new(size, |edge| markings.region_border(edge));
    let mut found = Candidates::new([]);
    if shapes != Shapes::Boxes {
        let group = |flipped: &[Edge]| {
            let join = |a, b, _| Some(a + b).filter(|&cells| cells <= size.side());
            let groups = borders.groups(flipped, |_| 1, join);
            let cost = borders.cost(|cell| groups[size.index(cell)]);
            (groups, cost)
        };
        found = search(size, &borders.edges, group, |groups| Regions::from_names(groups).ok());
    }
    let is_jigsaw = found.likeliest().is_some();
    // Boxes need not be marked at all.
    let unmarked = borders.cost(|_| ());
    for boxes in boxes.filter(|_| shapes != Shapes::Jigsaw) {
        let fits = unmarked < JIGSAW_COST || mostly(markings, |[a, b]| boxes.of(a) != boxes.of(b));
        if fits || is_jigsaw || shapes == Shapes::Boxes {
            let cost = borders.cost(|cell| boxes.of(cell)).min(unmarked);
            found.add(boxes, cost - JIGSAW_COST);
        }
    }
    if found.likeliest().is_some_and(Regions::are_boxes) {
        // As in a classic grid, a jigsaw that nothing points to is no rival.
        found = Candidates::new(found.up_to(f32::MAX).map(|each| (each.value.clone(), each.cost)));
    }
    if found.likeliest().is_none() {
        found.add(nearest_miss(&borders, markings), 0.0);
    }
    found.rebased()
}

/// Whether most of the borders that show are among these edges.
pub fn mostly(markings: &Markings, is_among: impl Fn([Cell; 2]) -> bool) -> bool {
    let seen = markings.size.edges().filter(|&edge| markings.region_border(edge) > 0.0);
    seen.clone().filter(|&edge| is_among(edge)).count() as f32 / seen.count() as f32 >= MOST
}

/// The right number of regions, for the user to mend.
fn nearest_miss(borders: &Borders, markings: &Markings) -> Regions {
    let size = markings.size;
    let joins = std::cell::Cell::new(size.area() - size.side());
    // Groups are told apart by their first cells, so that only true joins are counted.
    let join = |a: Cell, b: Cell, _| {
        let left = joins.get().checked_sub(1).filter(|_| a != b)?;
        joins.set(left);
        Some(a.min(b))
    };
    let groups = borders.groups(&[], |cell| cell, join);
    Regions::from_names(&groups).unwrap_or_else(|_| Regions::boxes(size))
}

//! What stands round a grid that has a hint: labels, words and further panels. The picture grows
//! to the right and downwards for them, so positions in it stay as the record gives them.

use image::{Rgb, RgbImage, imageops};
use itertools::{Itertools, iproduct};

use super::caption::{PLATE, Text};
use crate::locate::{Lattice, Point};
use crate::puzzle::Size;
use crate::rectify::straighten;

/// These are in cells: the height of a label's type, how far its middle is from the grid, and the
/// room that it takes.
const LABEL_TYPE: f32 = 0.32;
const LABEL_DISTANCE: f32 = 0.34;
const LABEL_ROOM: f32 = 0.7;
/// The height of the words, in cells of a classic grid, and that of the key beside theirs.
const WORDS_TYPE: f32 = 0.36;
const KEY_TYPE: f32 = 0.75;
/// With fewer pixels to a cell, pencil marks cannot be drawn legibly.
const LEAST_PITCH: f32 = 48.0;
/// The most that the rows may slope for upright words to go with them: about 20 degrees.
const MOST_SLOPE: f32 = 0.36;
/// The width for its height at which a sheet fills a screen.
const ASPECT: f32 = 1.5;

/// Whether a step can be followed where the grid lies: upright, large enough, and in the picture.
pub fn is_fit_to_draw_on(image: &RgbImage, lattice: &Lattice) -> bool {
    let ([first, second, ..], pitch) = (lattice.corners(), lattice.pitch());
    let along = second - first;
    let is_upright = along.y.abs() < MOST_SLOPE * along.x && !lattice.is_mirrored();
    let is_within = |at: f32, limit: u32| (-pitch..limit as f32 + pitch).contains(&at);
    let is_inside = |at: &Point| is_within(at.x, image.width()) && is_within(at.y, image.height());
    is_upright && pitch >= LEAST_PITCH && lattice.corners().iter().all(is_inside)
}

/// The grid cut out, flat and upright, with room for labels, and where it lies in that.
pub fn cut_out(image: &RgbImage, lattice: &Lattice, pitch: usize) -> (RgbImage, Lattice) {
    let flat = straighten(image, lattice, pitch);
    let margin = (LABEL_ROOM * pitch as f32) as u32;
    let side = flat.width() + margin + margin / 2;
    let mut panel = RgbImage::from_pixel(side, side - margin / 2, Rgb(PLATE));
    imageops::replace(&mut panel, &flat, margin.into(), margin.into());
    let at = |line: usize| (line * pitch) as f32 + margin as f32;
    (panel, Lattice::from_fn(lattice.size(), |row, column| Point::new(at(column), at(row))))
}

/// Labels the grid, and puts the words and the key to its marks under the picture.
pub fn explain(image: &mut RgbImage, lattice: &Lattice, words: &[String], key: &[String]) {
    let labels = labels(lattice);
    let far = |(text, corner): &(Text, Point)| *corner + Point::new(text.width, text.height);
    let (width, height) = (image.width() as f32, image.height() as f32);
    let width = labels.iter().map(|label| far(label).x).fold(width, f32::max);
    let top = labels.iter().map(|label| far(label).y).fold(height, f32::max);
    let size = type_size(lattice);
    let (words, key) = (Text::new(words, size, width), Text::new(key, size * KEY_TYPE, width));
    grow(image, width.ceil() as u32, (top + words.height + key.height).ceil() as u32);
    labels.iter().for_each(|(text, corner)| text.paint(image, *corner));
    // Under the grid, as far as they fit.
    let left = lattice.corners()[0].x.min(width - words.width.max(key.width)).max(0.0);
    words.paint(image, Point::new(left, top));
    key.paint(image, Point::new(left, top + words.height));
}

/// The same without growing: the words go beside the grid if there is room, and else are left out.
pub fn explain_within(image: &mut RgbImage, lattice: &Lattice, words: &[String]) {
    labels(lattice).iter().for_each(|(text, corner)| text.paint(image, *corner));
    let (width, height) = (image.width() as f32, image.height() as f32);
    let extent = |axis: fn(Point) -> f32| {
        let (corners, room) = (lattice.corners().map(axis), LABEL_ROOM * lattice.pitch());
        (
            corners.into_iter().fold(f32::MAX, f32::min) - room,
            corners.into_iter().fold(0.0, f32::max) + room,
        )
    };
    let ((left, right), (top, bottom)) = (extent(|at| at.x), extent(|at| at.y));
    let rooms = [
        (Point::new(0.0, bottom), width, height - bottom),
        (Point::new(0.0, 0.0), width, top),
        (Point::new(right, 0.0), width - right, height),
        (Point::new(0.0, 0.0), left, height),
    ];
    let mut choices = iproduct!([1.0, KEY_TYPE], rooms);
    let fitting = choices.find_map(|(scale, (corner, wide, high))| {
        let text = Text::new(words, scale * type_size(lattice), wide);
        (text.width <= wide && text.height <= high).then_some((text, corner))
    });
    fitting.iter().for_each(|(text, corner)| text.paint(image, *corner));
}

/// Adds panels in rows, beside the picture or under it, whichever makes the handier sheet.
pub fn append(image: &mut RgbImage, panels: &[RgbImage]) {
    let Some(step) = panels.iter().map(RgbImage::width).max() else { return };
    let (width, height) = image.dimensions();
    let row_height = |row: &[RgbImage]| row.iter().map(RgbImage::height).max().unwrap_or(0);
    let choices =
        iproduct!([(width, 0), (0, height)], 1..=panels.len()).map(|((left, top), columns)| {
            let rows: u32 = panels.chunks(columns).map(row_height).sum();
            (left, top, columns, width.max(left + step * columns as u32), height.max(top + rows))
        });
    let best =
        choices.min_by_key(|&(.., wide, high)| (wide.max((high as f32 * ASPECT) as u32), high));
    let Some((left, mut top, columns, wide, high)) = best else { return };
    grow(image, wide, high);
    for row in panels.chunks(columns) {
        for (place, panel) in (0..).zip(row) {
            imageops::replace(image, panel, (left + place * step).into(), top.into());
        }
        top += row_height(row);
    }
}

/// `r1` to the left of the first row and `c1` above the first column, or on the far side where the
/// picture has no room. Each comes with its top left.
fn labels(lattice: &Lattice) -> Vec<(Text, Point)> {
    let (count, size) = (lattice.size(), LABEL_TYPE * lattice.pitch());
    let side = |initial: char, distance: f32| {
        let label = |line: usize| {
            let (text, along) =
                (Text::label(format!("{initial}{}", line + 1), size), line as f32 + 0.5);
            let place = if initial == 'r' { (distance, along) } else { (along, distance) };
            let corner = lattice.at(place.into()) - Point::new(text.width, text.height) * 0.5;
            (text, corner)
        };
        (0..count).map(label).collect_vec()
    };
    let labels = ['r', 'c'].map(|initial| {
        let near = side(initial, -LABEL_DISTANCE);
        let fits = near.iter().all(|(_, corner)| corner.x >= 0.0 && corner.y >= 0.0);
        if fits { near } else { side(initial, count as f32 + LABEL_DISTANCE) }
    });
    labels.into_iter().flatten().collect()
}

/// It goes by the whole grid, however many cells that has.
fn type_size(lattice: &Lattice) -> f32 {
    let cells = lattice.size().max(Size::CLASSIC.side() * 2 / 3) as f32;
    WORDS_TYPE * lattice.pitch() * cells / Size::CLASSIC.side() as f32
}

fn grow(image: &mut RgbImage, width: u32, height: u32) {
    let mut grown = RgbImage::from_pixel(width, height, Rgb(PLATE));
    imageops::replace(&mut grown, image, 0, 0);
    *image = grown;
}

//! Words on the picture, put where they hide least.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont, point};
use image::RgbImage;
use itertools::iproduct;

use super::colour::{WHITE, blend};

static FONT: LazyLock<FontRef> = LazyLock::new(|| {
    FontRef::try_from_slice(dejavu::sans_condensed::regular()).expect("the font is built in")
});

const PLATE: [u8; 3] = [24, 26, 30];
const PLATE_OPACITY: f32 = 0.9;
/// Heights of the type, in cells, best first.
const TYPE_SIZES: [f32; 5] = [0.44, 0.35, 0.28, 0.22, 0.18];
/// Smaller type, in pixels, cannot be read.
const SMALLEST_TYPE: f32 = 12.0;
/// These are in heights of the type.
const LEADING: f32 = 1.15;
const PADDING: f32 = 0.5;
const SHORTEST_LINE: f32 = 9.0;
const USUAL_LINE: f32 = 22.0;
const LONGEST_LINE: f32 = 50.0;
/// Type one size smaller is as bad as hiding this many cells that the hint does not use.
const COST_OF_SMALLER_TYPE: f32 = 1.0;

/// An upright box, in pixels.
#[derive(Clone, Copy)]
pub struct Area {
    left: f32,
    top: f32,
    right: f32,
    bottom: f32,
}

impl Area {
    pub fn around(points: [[f32; 2]; 4]) -> Self {
        let extreme = |axis: usize, pick: fn(f32, f32) -> f32| {
            points.iter().fold(points[0][axis], |most, point| pick(most, point[axis]))
        };
        let (left, right) = (extreme(0, f32::min), extreme(0, f32::max));
        Self { left, right, top: extreme(1, f32::min), bottom: extreme(1, f32::max) }
    }

    fn share_under(self, other: Self) -> f32 {
        let width = self.right.min(other.right) - self.left.max(other.left);
        let height = self.bottom.min(other.bottom) - self.top.max(other.top);
        let whole = (self.right - self.left) * (self.bottom - self.top);
        width.max(0.0) * height.max(0.0) / whole.max(1.0)
    }
}

/// Something that a caption should not hide, and how bad it is to hide all of it.
pub struct Obstacle {
    pub area: Area,
    pub cost: f32,
}

/// Paragraphs broken into lines.
struct Text {
    lines: Vec<String>,
    size: f32,
    width: f32,
    height: f32,
}

/// Writes paragraphs by a grid whose cells are `cell_side` pixels wide, and returns where.
pub fn draw(
    image: &mut RgbImage,
    paragraphs: &[String],
    (grid, cell_side): (Area, f32),
    obstacles: &[Obstacle],
) -> Option<Area> {
    let (width, height) = (image.width() as f32, image.height() as f32);
    let mut texts = Vec::new();
    for (smaller, share) in TYPE_SIZES.into_iter().enumerate() {
        let size = (share * cell_side).max(SMALLEST_TYPE).round();
        let beside = grid.left.max(width - grid.right) - size;
        let rooms = [USUAL_LINE * size, beside.min(USUAL_LINE * size), LONGEST_LINE * size];
        let rooms = rooms.into_iter().map(|room| room.min(width));
        for room in rooms.filter(|&room| room >= SHORTEST_LINE * size) {
            texts.push((Text::new(paragraphs, size, room), smaller as f32 * COST_OF_SMALLER_TYPE));
        }
    }
    let fitting = texts.iter().filter(|(text, _)| text.height <= height);
    let choices = fitting.flat_map(|(text, cost)| {
        text.places(grid, (width, height)).map(move |area| {
            let hidden = obstacles.iter().map(|each| each.cost * each.area.share_under(area));
            (text, area, cost + hidden.sum::<f32>())
        })
    });
    let (text, area, _) = choices.min_by(|a, b| a.2.total_cmp(&b.2))?;
    text.paint(image, area);
    Some(area)
}

impl Text {
    fn new(paragraphs: &[String], size: f32, room: f32) -> Self {
        let font = FONT.as_scaled(size);
        let length =
            |text: &str| text.chars().map(|c| font.h_advance(font.glyph_id(c))).sum::<f32>();
        let margins = 2.0 * PADDING * size;
        let mut lines: Vec<(String, f32)> = Vec::new();
        for (index, word) in paragraphs.iter().flat_map(|each| each.split(' ').enumerate()) {
            let (alone, spaced) = (length(word), length(" ") + length(word));
            match lines.last_mut() {
                Some((line, used)) if index > 0 && *used + spaced + margins <= room => {
                    line.extend([" ", word]);
                    *used += spaced;
                }
                _ => lines.push((word.to_owned(), alone)),
            }
        }
        let width = lines.iter().map(|&(_, used)| used).fold(0.0, f32::max) + margins;
        let height = lines.len() as f32 * LEADING * size + margins;
        Self { lines: lines.into_iter().map(|(line, _)| line).collect(), size, width, height }
    }

    /// Below the grid, above it, beside it and at last over each of its rows, within the picture.
    fn places(&self, grid: Area, (width, height): (f32, f32)) -> impl Iterator<Item = Area> {
        let gap = PADDING * self.size;
        let centred = (grid.left + grid.right - self.width) / 2.0;
        let lefts = [centred, grid.right + gap, grid.left - gap - self.width];
        let rows = (0..9).map(move |row| grid.top + (grid.bottom - grid.top) * row as f32 / 9.0);
        let outside = iproduct!([centred], [grid.bottom + gap, grid.top - gap - self.height]);
        outside.chain(iproduct!(lefts, rows)).map(move |(left, top)| {
            let left = left.min(width - self.width).max(0.0).floor();
            let top = top.min(height - self.height).max(0.0).floor();
            Area { left, top, right: left + self.width, bottom: top + self.height }
        })
    }

    fn paint(&self, image: &mut RgbImage, area: Area) {
        let mut put = |x: u32, y: u32, colour, cover| {
            if let Some(pixel) = image.get_pixel_mut_checked(x, y) {
                blend(&mut pixel.0, colour, cover);
            }
        };
        let (columns, rows) =
            (area.left as u32..area.right as u32, area.top as u32..area.bottom as u32);
        for (y, x) in iproduct!(rows, columns.clone()) {
            put(x, y, PLATE, PLATE_OPACITY);
        }
        let (font, padding) = (FONT.as_scaled(self.size), PADDING * self.size);
        for (row, line) in self.lines.iter().enumerate() {
            let top =
                area.top + padding + (row as f32 * LEADING + (LEADING - 1.0) / 2.0) * self.size;
            let mut pen = point(area.left + padding, (top + font.ascent()).round());
            for id in line.chars().map(|c| font.glyph_id(c)) {
                if let Some(glyph) = font.outline_glyph(id.with_scale_and_position(self.size, pen))
                {
                    let corner = glyph.px_bounds().min;
                    let (left, top) = (corner.x as u32, corner.y as u32);
                    glyph.draw(|x, y, cover| put(left + x, top + y, WHITE, cover.min(1.0)));
                }
                pen.x += font.h_advance(id);
            }
        }
    }
}

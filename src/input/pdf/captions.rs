//! Gives each grid the line or two of words that stand closest above or below it.

use hayro::kurbo::{Affine, Point};
use itertools::Itertools;

use super::words::Word;
use crate::input::pages::Corners;

/// How far the middle of a caption's first line may be from its grid, in ems.
const MAX_GAP: f64 = 3.0;
/// How far it may run on past the grid's side, in sides.
const MAX_OVERHANG: f64 = 0.25;
/// The most ems between the middles of two lines of one caption.
const MAX_LEADING: f64 = 1.6;
/// Words on the far side of a grid belong to it too if they are no more than this many times as far.
const MAX_IMBALANCE: f64 = 1.5;
const MAX_CHARACTERS: usize = 200;

/// A grid's own coordinates, in pixels along its rows and down its columns, however it is turned.
pub struct Square {
    from_pixels: Affine,
    side: f64,
}

impl Square {
    pub fn new(corners: &Corners) -> Self {
        let [origin, right, _, below] = corners.map(|[x, y]| Point::new(x.into(), y.into()));
        let (across, down) = ((right - origin).normalize(), (below - origin).normalize());
        let to_pixels = Affine::new([across.x, across.y, down.x, down.y, origin.x, origin.y]);
        Self { from_pixels: to_pixels.inverse(), side: origin.distance(below) }
    }

    pub fn contains(&self, point: Point) -> bool {
        self.outside(point) == [0.0; 2]
    }

    /// How far a point lies beside it, and how far above or below.
    fn outside(&self, point: Point) -> [f64; 2] {
        let Point { x, y } = self.from_pixels * point;
        [x, y].map(|at| (-at).max(at - self.side).max(0.0))
    }
}

struct Line {
    text: String,
    /// From its middle to the grid.
    gap: f64,
    em: f64,
}

pub fn captions(words: &[Word], grids: &[Corners]) -> Vec<Option<String>> {
    let squares = grids.iter().map(Square::new).collect_vec();
    let mut near = vec![Vec::new(); grids.len()];
    for word in words {
        let outside = squares.iter().map(|square| square.outside(word.middle())).enumerate();
        let nearest =
            outside.min_by(|(_, a), (_, b)| a[0].hypot(a[1]).total_cmp(&b[0].hypot(b[1])));
        if let Some((grid, [beside, gap])) = nearest
            && gap > 0.0
            && beside <= MAX_OVERHANG * squares[grid].side
        {
            near[grid].push(word);
        }
    }
    squares.iter().zip(near).map(|(square, words)| caption(square, words)).collect()
}

fn caption(square: &Square, words: Vec<&Word>) -> Option<String> {
    let (above, below) =
        words.into_iter().partition(|it| (square.from_pixels * it.middle()).y < 0.0);
    let [mut above, below] = [above, below].map(|words| closest_lines(square, words));
    let gap = |lines: &[Line]| lines.first().map_or(f64::INFINITY, |line| line.gap);
    let reach = MAX_IMBALANCE * gap(&above).min(gap(&below));
    let is_near = [gap(&above) <= reach, gap(&below) <= reach];
    above.reverse();
    let sides = [above, below].into_iter().zip(is_near).filter(|side| side.1);
    let text = sides.flat_map(|side| side.0).map(|line| line.text).join(" ");
    (!text.is_empty()).then(|| text.chars().take(MAX_CHARACTERS).collect())
}

/// Of the words on one side of a grid: the nearest line, and one more of its size that follows.
fn closest_lines(square: &Square, mut words: Vec<&Word>) -> Vec<Line> {
    let gap = |word: &Word| square.outside(word.middle())[1];
    let along = |word: &Word| (square.from_pixels * word.middle()).x;
    words.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
    let line = |words: &mut [&Word]| {
        let (gap, em) = (gap(words[0]), words[0].em());
        words.sort_by(|a, b| along(a).total_cmp(&along(b)));
        // Bold or outlined type may be drawn twice.
        let is_repeat =
            |a: &&&Word, b: &&&Word| a.text == b.text && a.middle().distance(b.middle()) < em / 4.0;
        let text = words.iter().dedup_by(is_repeat).map(|word| &word.text).join(" ");
        let are_column_names = words.len() >= 4 && words.iter().all(|word| word.text.len() <= 1);
        (!are_column_names && text.contains(char::is_alphanumeric)).then_some(Line {
            text,
            gap,
            em,
        })
    };
    let mut lines = words.chunk_by_mut(|a, b| gap(b) - gap(a) < a.em() / 2.0).filter_map(line);
    let Some(first) = lines.next().filter(|line| line.gap <= MAX_GAP * line.em) else {
        return Vec::new();
    };
    let second = lines.next().filter(|next| {
        let is_alike = (next.em - first.em).abs() < first.em / 4.0;
        is_alike && next.gap - first.gap <= MAX_LEADING * first.em
    });
    std::iter::once(first).chain(second).collect()
}

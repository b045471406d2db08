//! The choices that a publisher makes once for all its puzzles. Lengths are in cells.

use fastrand::Rng;

use super::{Face, between};

pub type Colour = [u8; 3];

#[derive(Clone, Copy, PartialEq)]
pub enum Stroke {
    Solid,
    /// The length of a dash, and of a dash with its gap.
    Broken(f32, f32),
}

#[derive(Clone, Copy)]
pub struct Style {
    pub face: Face,
    /// Of the givens.
    pub height: f32,
    pub ink: Colour,
    pub lines: Colour,
    /// The widths of the lines between cells, between regions and round the grid.
    pub widths: [f32; 3],
    /// How strong the thin lines are, from 0 to 1.
    pub thin: f32,
    /// For diagonals, windows and decoration.
    pub shade: Colour,
    /// Diagonals are shaded if they have no stroke.
    pub diagonal: Option<Stroke>,
    pub has_jigsaw_lines: bool,
    pub has_jigsaw_colours: bool,
    /// Cages are coloured if they have no stroke.
    pub cage: Option<Stroke>,
    /// How far a cage's outline lies inside its cells.
    pub inset: f32,
    pub sum_face: Face,
    pub sum_height: f32,
    /// How strong the colours of regions and cages are, from 0 to 1.
    pub tint: f32,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            face: Face::Sans,
            height: 0.52,
            ink: [30, 30, 34],
            lines: [35, 35, 40],
            widths: [0.028, 0.075, 0.075],
            thin: 0.8,
            shade: [186, 192, 200],
            diagonal: None,
            has_jigsaw_lines: true,
            has_jigsaw_colours: false,
            cage: Some(Stroke::Broken(0.08, 0.14)),
            inset: 0.1,
            sum_face: Face::Sans,
            sum_height: 0.2,
            tint: 0.4,
        }
    }
}

impl Style {
    pub fn random(rng: &mut Rng) -> Self {
        let dashed = Stroke::Broken(between(rng, 0.06, 0.1), between(rng, 0.13, 0.17));
        let dotted = Stroke::Broken(0.03, between(rng, 0.06, 0.085));
        let thin = between(rng, 0.018, 0.034);
        let thick = thin + between(rng, 0.03, 0.065);
        let (has_jigsaw_lines, has_jigsaw_colours) =
            pick(rng, [(true, false), (true, false), (true, true), (false, true)]);
        Self {
            face: pick(rng, Face::PRINTED),
            height: between(rng, 0.42, 0.6),
            ink: pick(rng, [[20; 3], [35; 3], [55; 3], [20, 40, 100]]),
            lines: pick(rng, [[20; 3], [35; 3], [70; 3], [25, 70, 130], [130, 35, 40]]),
            widths: [thin, thick, thick * between(rng, 1.0, 1.4)],
            thin: between(rng, 0.5, 1.0),
            shade: pick(
                rng,
                [[175; 3], [200; 3], [170, 200, 225], [230, 205, 130], [225, 175, 180]],
            ),
            diagonal: pick(rng, [None, None, Some(Stroke::Solid), Some(dashed)]),
            has_jigsaw_lines,
            has_jigsaw_colours,
            cage: pick(rng, [Some(dashed), Some(dashed), Some(dotted), Some(dotted), None]),
            inset: between(rng, 0.085, 0.13),
            sum_face: pick(rng, Face::PRINTED),
            sum_height: between(rng, 0.17, 0.23),
            tint: between(rng, 0.3, 0.55),
        }
    }
}

pub fn pick<T: Copy, const N: usize>(rng: &mut Rng, choices: [T; N]) -> T {
    choices[rng.usize(..N)]
}

//! The numerals and capital letters, as a pen would draw them.
//!
//! Each is one unit high, centred on the origin, with y downwards.

use crate::locate::Point;

type Stroke = Vec<Point>;

/// Part of an ellipse, between two angles in degrees clockwise from the right.
fn arc((x, y): (f32, f32), (wide, high): (f32, f32), from: f32, to: f32) -> Stroke {
    let angles = (0..=20).map(|step| (from + (to - from) * step as f32 / 20.0).to_radians());
    angles.map(|angle| Point::new(x + wide * angle.cos(), y + high * angle.sin())).collect()
}

fn line(points: &[(f32, f32)]) -> Stroke {
    points.iter().map(|&(x, y)| Point::new(x, y)).collect()
}

/// From a letter's stem round to the stem again, as in B, D and P.
fn bowl(top: f32, bottom: f32, right: f32) -> Stroke {
    let (middle, high) = ((top + bottom) / 2.0, (bottom - top) / 2.0);
    let wide = high.min(0.4);
    let curve = arc((right - wide, middle), (wide, high), -90.0, 90.0);
    [line(&[(-0.28, top)]), curve, line(&[(-0.28, bottom)])].concat()
}

#[rustfmt::skip]
pub fn of(character: char) -> Vec<Stroke> {
    let six = || {
        let spine = [arc((0.05, 0.0), (0.35, 0.5), -55.0, -180.0), line(&[(-0.3, 0.19)])].concat();
        vec![spine, arc((0.0, 0.19), (0.3, 0.31), 0.0, 360.0)]
    };
    let stem = || line(&[(-0.28, -0.5), (-0.28, 0.5)]);
    let bar = |y: f32, right: f32| line(&[(-0.28, y), (right, y)]);
    let ring = |wide: f32| arc((0.0, 0.0), (wide, 0.5), 0.0, 360.0);
    match character {
        '0' => vec![ring(0.28)],
        '1' => vec![line(&[(-0.2, -0.3), (0.07, -0.5), (0.07, 0.5)])],
        '2' => vec![[arc((0.0, -0.24), (0.28, 0.26), -170.0, 35.0), line(&[(-0.29, 0.5), (0.3, 0.5)])].concat()],
        '3' => vec![arc((-0.02, -0.265), (0.27, 0.235), -155.0, 95.0), arc((-0.02, 0.235), (0.3, 0.265), -95.0, 158.0)],
        '4' => vec![line(&[(0.15, 0.5), (0.15, -0.5), (-0.33, 0.22), (0.33, 0.22)])],
        '5' => vec![[line(&[(0.25, -0.5), (-0.19, -0.5)]), arc((-0.02, 0.18), (0.31, 0.32), -135.0, 152.0)].concat()],
        '6' => six(),
        '7' => vec![line(&[(-0.3, -0.5), (0.3, -0.5), (-0.1, 0.5)])],
        '8' => vec![arc((0.0, -0.27), (0.25, 0.23), 0.0, 360.0), arc((0.0, 0.23), (0.3, 0.27), 0.0, 360.0)],
        '9' => six().iter().map(|stroke| stroke.iter().map(|&point| point * -1.0).collect()).collect(),
        'A' => vec![line(&[(-0.36, 0.5), (0.0, -0.5), (0.36, 0.5)]), line(&[(-0.25, 0.2), (0.25, 0.2)])],
        'B' => vec![stem(), bowl(-0.5, -0.03, 0.27), bowl(-0.03, 0.5, 0.33)],
        'C' => vec![arc((0.04, 0.0), (0.38, 0.5), 42.0, 318.0)],
        'D' => vec![stem(), bowl(-0.5, 0.5, 0.35)],
        'E' => vec![stem(), bar(-0.5, 0.28), bar(-0.02, 0.22), bar(0.5, 0.28)],
        'F' => vec![stem(), bar(-0.5, 0.28), bar(-0.02, 0.2)],
        'G' => vec![[arc((0.02, 0.0), (0.38, 0.5), 315.0, 35.0), line(&[(0.33, 0.04), (0.06, 0.04)])].concat()],
        'H' => vec![stem(), bar(-0.02, 0.3), line(&[(0.3, -0.5), (0.3, 0.5)])],
        'I' => vec![line(&[(0.0, -0.5), (0.0, 0.5)]), line(&[(-0.16, -0.5), (0.16, -0.5)]), line(&[(-0.16, 0.5), (0.16, 0.5)])],
        'J' => vec![[line(&[(0.22, -0.5)]), arc((-0.03, 0.22), (0.25, 0.28), 0.0, 170.0)].concat()],
        'K' => vec![stem(), line(&[(0.29, -0.5), (-0.28, 0.13)]), line(&[(-0.08, -0.08), (0.32, 0.5)])],
        'L' => vec![stem(), bar(0.5, 0.28)],
        'M' => vec![line(&[(-0.37, 0.5), (-0.37, -0.5), (0.0, 0.25), (0.37, -0.5), (0.37, 0.5)])],
        'N' => vec![line(&[(-0.3, 0.5), (-0.3, -0.5), (0.3, 0.5), (0.3, -0.5)])],
        'O' => vec![ring(0.38)],
        'P' => vec![stem(), bowl(-0.5, 0.08, 0.31)],
        'Q' => vec![ring(0.38), line(&[(0.08, 0.2), (0.37, 0.52)])],
        'R' => vec![stem(), bowl(-0.5, 0.04, 0.29), line(&[(0.03, 0.04), (0.32, 0.5)])],
        'S' => vec![[arc((0.0, -0.26), (0.28, 0.24), -25.0, -270.0), arc((0.0, 0.24), (0.3, 0.26), -90.0, 155.0)].concat()],
        'T' => vec![line(&[(-0.33, -0.5), (0.33, -0.5)]), line(&[(0.0, -0.5), (0.0, 0.5)])],
        'U' => vec![[line(&[(0.3, -0.5)]), arc((0.0, 0.18), (0.3, 0.32), 0.0, 180.0), line(&[(-0.3, -0.5)])].concat()],
        'V' => vec![line(&[(-0.34, -0.5), (0.0, 0.5), (0.34, -0.5)])],
        'W' => vec![line(&[(-0.42, -0.5), (-0.22, 0.5), (0.0, -0.25), (0.22, 0.5), (0.42, -0.5)])],
        'X' => vec![line(&[(-0.32, -0.5), (0.32, 0.5)]), line(&[(0.32, -0.5), (-0.32, 0.5)])],
        'Y' => vec![line(&[(-0.33, -0.5), (0.0, 0.05), (0.33, -0.5)]), line(&[(0.0, 0.05), (0.0, 0.5)])],
        _ => vec![line(&[(-0.3, -0.5), (0.3, -0.5), (-0.3, 0.5), (0.3, 0.5)])],
    }
}

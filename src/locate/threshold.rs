//! Marks pixels that are darker, or lighter, than their surroundings.
//!
//! This is imageproc's `adaptive_threshold` on running sums. On the half-size level of a 640×480
//! photo theirs takes 0.5 ms, about 8% of a scan, and ten times as many instructions as this.

use image::GrayImage;

use super::Pyramid;

/// Small, so that a thick line does not hide a faint one beside it.
const RADIUS: usize = 4;
const WINDOW: usize = 2 * RADIUS + 1;
/// Grey values by which ink must differ from the mean: just above the noise of a reduced photo.
const MARGIN: u16 = 2;
/// In a picture that is nearly all darker than this, a thin line is fainter than that margin.
const DIM: u8 = 64;
/// Dark paper with a light line on it is no lighter than this on average.
const DARK_MEAN: u8 = 130;
/// The margin over noise, in mean deviations. Stripes peak at 1.6.
const NOISE_MARGIN: f32 = 1.7;

/// Changes between ink and paper per pixel: small print gives about 0.25, and pure noise 0.45.
const MAX_CHANGES: f32 = 0.36;
/// One pixel in this many is enough to judge a whole picture by.
const SAMPLING: usize = 13;

/// One way of telling ink from paper.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Threshold {
    pub level: usize,
    pub is_dark: bool,
    /// Ink must also stand out from the level's noise.
    pub is_denoised: bool,
    /// Only ink on dark paper counts. Elsewhere, light ink is mostly the paper around print.
    pub needs_dark_paper: bool,
}

impl Threshold {
    /// Ink is 255. A frame of one blank pixel is added, since `find_contours` mistakes a shape
    /// that touches the left edge for a hole.
    pub fn apply(self, pyramid: &Pyramid) -> GrayImage {
        let picture = pyramid.level(self.level);
        let margin = if self.is_denoised {
            MARGIN.max((NOISE_MARGIN * pyramid.noise(self.level)) as u16)
        } else if is_dim(picture) {
            0
        } else {
            MARGIN
        };
        ink(picture, self.is_dark, margin, if self.needs_dark_paper { DARK_MEAN } else { u8::MAX })
    }
}

fn ink(picture: &GrayImage, is_dark: bool, margin: u16, lightest_mean: u8) -> GrayImage {
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let row = |y: usize| &picture.as_raw()[y.min(height - 1) * width..][..width];
    let mut ink = GrayImage::new(picture.width() + 2, picture.height() + 2);
    let mut columns = vec![0_u16; width + 2 * RADIUS];
    for y in 0..WINDOW {
        let sums = columns[RADIUS..].iter_mut();
        sums.zip(row(y.saturating_sub(RADIUS))).for_each(|(sum, &p)| *sum += u16::from(p));
    }
    let area = (WINDOW * WINDOW) as u16;
    let ceiling = u16::from(lightest_mean) * area;
    let mut totals = vec![0_u16; width];
    for (y, out) in ink.chunks_exact_mut(width + 2).skip(1).take(height).enumerate() {
        let (first, last) = (columns[RADIUS], columns[RADIUS + width - 1]);
        columns[..RADIUS].fill(first);
        columns[RADIUS + width..].fill(last);
        totals.fill(0);
        for shift in 0..WINDOW {
            totals.iter_mut().zip(&columns[shift..]).for_each(|(total, sum)| *total += sum);
        }
        for ((out, &pixel), &total) in out[1..].iter_mut().zip(row(y)).zip(&totals) {
            let own = u16::from(pixel) * area;
            let (low, high) = if is_dark { (own, total) } else { (total, own) };
            *out = u8::from((low.saturating_add((margin + 1) * area) <= high) & (total <= ceiling))
                * 255;
        }
        let (entering, leaving) = (row(y + RADIUS + 1), row(y.saturating_sub(RADIUS)));
        for ((sum, &new), &old) in columns[RADIUS..].iter_mut().zip(entering).zip(leaving) {
            *sum = *sum + u16::from(new) - u16::from(old);
        }
    }
    ink
}

fn is_dim(picture: &GrayImage) -> bool {
    let samples = picture.iter().step_by(SAMPLING);
    20 * samples.clone().filter(|&&grey| grey > DIM).count() < samples.len()
}

/// Whether ink and paper alternate so often that this is noise, in which no outline survives and
/// tracing them all would take long.
pub fn is_noise(ink: &GrayImage) -> bool {
    let pairs = ink.windows(2).step_by(SAMPLING);
    pairs.clone().filter(|pair| pair[0] != pair[1]).count() as f32
        > MAX_CHANGES * pairs.len() as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_imageproc_away_from_the_edge() {
        let mut rng = fastrand::Rng::with_seed(3);
        let picture = GrayImage::from_fn(61, 47, |x, _| [x as u8 * 3 + rng.u8(..20)].into());
        let theirs =
            imageproc::contrast::adaptive_threshold(&picture, RADIUS as u32, MARGIN.into());
        let ours = ink(&picture, true, MARGIN, u8::MAX);
        for (x, y) in (4..57).flat_map(|x| (4..43).map(move |y| (x, y))) {
            assert_eq!(ours[(x + 1, y + 1)][0], !theirs[(x, y)][0], "at {x}, {y}");
        }
    }
}

//! Samples one level of a pyramid along straight lines.

use image::GrayImage;

use super::Point;

/// The most samples in a run.
const MAX_RUN: usize = 32;
/// The most runs in a mean, whose sums must fit 16 bits.
const MAX_STARTS: u16 = 4;
/// Positions are in fixed point, which keeps conversions out of the loops.
const FRACTION_BITS: u32 = 16;

/// Grey values along a line. Those past its length are zero.
pub type Run = [f32; MAX_RUN];

/// One level, addressed in the pixels of the full picture.
#[derive(Clone, Copy)]
pub struct Plane<'a> {
    pixels: &'a [u8],
    width: usize,
    height: usize,
    scale: f32,
}

impl<'a> Plane<'a> {
    /// `image` is the full picture halved `level` times.
    pub(super) fn new(image: &'a GrayImage, level: usize) -> Self {
        let (width, height) = (image.width() as usize, image.height() as usize);
        Self { pixels: image.as_raw(), width, height, scale: 0.5_f32.powi(level as i32) }
    }

    pub fn contains(&self, point: Point) -> bool {
        let Point { x, y } = point * self.scale;
        (0.0..self.width as f32).contains(&x) && (0.0..self.height as f32).contains(&y)
    }

    /// `N` bilinear samples in a line.
    pub fn run<const N: usize>(&self, start: Point, step: Point) -> [f32; N] {
        let run = self.mean_run([start].into_iter(), step, N);
        std::array::from_fn(|index| run[index])
    }

    /// The mean of parallel runs, each of `length` bilinear samples. Beyond the picture, its edge
    /// repeats.
    #[inline(always)]
    pub(super) fn mean_run(
        &self,
        starts: impl ExactSizeIterator<Item = Point>,
        step: Point,
        length: usize,
    ) -> Run {
        let fixed = |Point { x, y }| [x, y].map(|part| (part * (1 << FRACTION_BITS) as f32) as i64);
        let ([dx, dy], share) =
            (fixed(step * self.scale), f32::from(MAX_STARTS) / (256.0 * starts.len() as f32));
        let (end_x, end_y) =
            ((self.width as i64 - 1) << FRACTION_BITS, (self.height as i64 - 1) << FRACTION_BITS);
        let is_inside = |(x, y)| (0..end_x).contains(&x) && (0..end_y).contains(&y);
        let mut sums = [0; MAX_RUN];
        for start in starts {
            let [x, y] = fixed(start * self.scale - Point::new(0.5, 0.5));
            let place = |index: usize| {
                (
                    x.wrapping_add(dx.wrapping_mul(index as i64)),
                    y.wrapping_add(dy.wrapping_mul(index as i64)),
                )
            };
            let clamped = |(x, y): (i64, i64)| (x.min(end_x - 1).max(0), y.min(end_y - 1).max(0));
            if is_inside(place(0)) && is_inside(place(length - 1)) {
                self.add_samples(&mut sums, length, place);
            } else {
                self.add_samples(&mut sums, length, |index| clamped(place(index)));
            }
        }
        let mut means = [0.0; MAX_RUN];
        for index in 0..length.next_multiple_of(4) {
            means[index] = f32::from(sums[index]) * share;
        }
        means
    }

    /// Adds each sample, in fixed point. It fetches first and blends after, in 16 bits and in whole
    /// vectors, since locating spends most of its time here.
    #[inline(always)]
    fn add_samples(
        &self,
        sums: &mut [u16; MAX_RUN],
        length: usize,
        place: impl Fn(usize) -> (i64, i64),
    ) {
        let (mut upper, mut lower) = ([0_u16; MAX_RUN], [0_u16; MAX_RUN]);
        let (mut right, mut down) = ([0_u16; MAX_RUN], [0_u16; MAX_RUN]);
        let below = self.pixels.get(self.width..).unwrap_or_default();
        let above = &self.pixels[..below.len()];
        let Some(last) = below.len().checked_sub(2) else { return };
        for index in 0..length {
            let (x, y) = place(index);
            let at = (y >> FRACTION_BITS) as usize * self.width + (x >> FRACTION_BITS) as usize;
            // Never past the last, but saying so spares the checks of each index.
            let at = at.min(last);
            upper[index] = u16::from_le_bytes([above[at], above[at + 1]]);
            lower[index] = u16::from_le_bytes([below[at], below[at + 1]]);
            (right[index], down[index]) = (x as u16, y as u16);
        }
        for index in 0..length.next_multiple_of(8) {
            let (right, down) = (right[index] >> 8, down[index]);
            let across = |pair: u16| (pair & 255) * (256 - right) + (pair >> 8) * right;
            let part =
                |value: u16, share: u16| ((u32::from(value) * u32::from(share)) >> 16) as u16;
            let blend = part(across(upper[index]), !down) + part(across(lower[index]), down);
            sums[index] += blend / MAX_STARTS;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_interpolates_and_repeats_the_edge() {
        let ramp = GrayImage::from_fn(20, 10, |x, y| [(8 * x + 5 * y) as u8].into());
        let step = Point::new(0.7, 0.3);
        for start in [Point::new(2.2, 1.6), Point::new(-3.0, 7.0), Point::new(15.0, -2.0)] {
            for (index, sample) in Plane::new(&ramp, 0).run::<11>(start, step).iter().enumerate() {
                let Point { x, y } = start + step * index as f32;
                let exact = 8.0 * (x - 0.5).clamp(0.0, 19.0) + 5.0 * (y - 0.5).clamp(0.0, 9.0);
                assert!((sample - exact).abs() < 0.1, "{sample} against {exact}");
            }
        }
    }
}

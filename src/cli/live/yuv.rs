//! Between RGB and the luma and chroma that cameras and videos carry (BT.601).

use image::RgbImage;

/// One kind of sample within a frame's bytes.
#[derive(Clone, Copy)]
pub struct Samples<'a> {
    /// From the first sample on.
    pub bytes: &'a [u8],
    /// Bytes from one sample to the next, and from one row to the next.
    pub step: usize,
    pub stride: usize,
    /// Each sample covers 2 to the power of these many pixels, across and down.
    pub shift: (u32, u32),
}

impl Samples<'_> {
    /// The chroma of a grey picture.
    pub const NEUTRAL: Samples<'static> =
        Samples { bytes: &[128], step: 0, stride: 0, shift: (0, 0) };

    /// Fills `row` with one sample for each pixel. `None` if the bytes run out.
    fn spread(&self, y: usize, row: &mut [u8]) -> Option<()> {
        let last = ((row.len() - 1) >> self.shift.0) * self.step;
        let bytes = self.bytes.get((y >> self.shift.1) * self.stride..)?.get(..=last)?;
        match (self.step, self.shift.0) {
            (1, 0) => row.copy_from_slice(bytes),
            _ => row
                .iter_mut()
                .enumerate()
                .for_each(|(x, sample)| *sample = bytes[(x >> self.shift.0) * self.step]),
        }
        Some(())
    }
}

/// `None` if the frame is short of bytes. Video mostly spans 16 to 235 and not the full range.
pub fn to_rgb(
    (width, height): (u32, u32),
    planes: [Samples; 3],
    is_full_range: bool,
) -> Option<RgbImage> {
    // In 64ths, so that the arithmetic fits 16 bits and vectorises.
    let (black, [gain, red_v, green_u, green_v, blue_u]) =
        if is_full_range { (0, [64, 90, 22, 46, 113]) } else { (16, [75, 102, 25, 52, 129]) };
    let mut image = RgbImage::new(width, height);
    let width = std::num::NonZeroUsize::new(width as usize)?.get();
    let mut rows = [vec![0; width], vec![0; width], vec![0; width]];
    for (y, out) in image.chunks_exact_mut(3 * width).enumerate() {
        planes.iter().zip(&mut rows).try_for_each(|(plane, row)| plane.spread(y, row))?;
        let [first, second, third] = &mut rows;
        for ((a, b), c) in first.iter_mut().zip(second.iter_mut()).zip(third.iter_mut()) {
            let (luma, u, v) =
                ((i16::from(*a) - black) * gain + 32, i16::from(*b) - 128, i16::from(*c) - 128);
            let level = |chroma: i16| (luma.saturating_add(chroma) >> 6).clamp(0, 255) as u8;
            (*a, *b, *c) = (level(red_v * v), level(-green_u * u - green_v * v), level(blue_u * u));
        }
        for (((pixel, &red), &green), &blue) in
            out.as_chunks_mut().0.iter_mut().zip(&*first).zip(&*second).zip(&*third)
        {
            *pixel = [red, green, blue];
        }
    }
    Some(image)
}

/// Planes of 4:2:0, from 16 to 235.
pub fn from_rgb(image: &RgbImage) -> [Vec<u8>; 3] {
    let weigh = |pixel: &[u8; 3], weights: [i32; 3], offset: i32| {
        let sum: i32 =
            pixel.iter().zip(weights).map(|(&level, weight)| i32::from(level) * weight).sum();
        (((sum + 128) >> 8) + offset) as u8
    };
    let pixels = image.as_chunks().0;
    let sparse =
        || pixels.chunks(image.width() as usize).step_by(2).flat_map(|row| row.iter().step_by(2));
    [
        pixels.iter().map(|pixel| weigh(pixel, [66, 129, 25], 16)).collect(),
        sparse().map(|pixel| weigh(pixel, [-38, -74, 112], 128)).collect(),
        sparse().map(|pixel| weigh(pixel, [112, -94, -18], 128)).collect(),
    ]
}

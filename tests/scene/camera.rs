//! Photographs a page.

use fastrand::Rng;
use image::codecs::jpeg::JpegEncoder;
use image::{Rgb, RgbImage, imageops};

use super::Page;

const TABLE: [f32; 3] = [96.0, 74.0, 56.0];

#[derive(Clone, Copy)]
pub struct Camera {
    pub size: (u32, u32),
    /// Pixels of the photo to a pixel of the page.
    pub zoom: f32,
    /// Of the page's middle from the photo's.
    pub shift: (f32, f32),
    pub degrees: f32,
    /// How much nearer the page's bottom is than its middle, as a share.
    pub tilt: f32,
    /// How far the page bows, in its own pixels.
    pub bend: f32,
    /// The height of shorter waves along the page, in its own pixels.
    pub ripple: f32,
    /// How steeply the page curls away at its left, as into a book's spine.
    pub curl: f32,
    /// The share of light lost in the stripes that a screen's pixels make with the sensor's.
    pub moire: f32,
    pub is_mirrored: bool,
    pub blur: f32,
    pub noise: f32,
    pub exposure: f32,
    /// The share of light lost in a shadow across one side.
    pub shadow: f32,
    /// The width of that shadow's edge, as a share of the photo's.
    pub penumbra: f32,
    /// The share of contrast lost at the heart of a reflection.
    pub glare: f32,
    pub seed: u64,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            size: (640, 480),
            zoom: 0.7,
            shift: (0.0, 0.0),
            degrees: 3.0,
            tilt: 0.08,
            bend: 4.0,
            ripple: 0.0,
            curl: 0.0,
            moire: 0.0,
            penumbra: 1.0 / 12.0,
            is_mirrored: false,
            blur: 0.7,
            noise: 3.0,
            exposure: 0.9,
            shadow: 0.15,
            glare: 0.0,
            seed: 1,
        }
    }
}

impl Camera {
    pub fn shoot(&self, page: &Page) -> RgbImage {
        let (width, height) = self.size;
        // Reducing the page first keeps its thin lines from falling between pixels.
        let side = (Page::SIDE as f32 * (1.5 * self.zoom).min(1.0)) as u32;
        let (reduced, scale) =
            (imageops::thumbnail(&page.0, side, side), side as f32 / Page::SIDE as f32);
        let sharp = RgbImage::from_fn(width, height, |x, y| {
            let place = self.on_page(x as f32 + 0.5, y as f32 + 0.5);
            let colour = sample(&reduced, (place.0 * scale, place.1 * scale));
            let (across, down) = (x as f32 / width as f32, y as f32 / height as f32);
            let shade =
                1.0 - self.shadow * ((across + 0.4 * down - 0.75) / self.penumbra).clamp(0.0, 1.0);
            let stripe = (x as f32 * (0.6 + 0.2 * across) + y as f32 * 0.3).sin();
            let shade = shade * (1.0 - self.moire * (0.5 + 0.5 * stripe));
            let glare = self.glare
                * (1.0 - ((across - 0.42).powi(2) + (down - 0.4).powi(2)).sqrt() * 6.0)
                    .clamp(0.0, 0.7)
                / 0.7;
            Rgb(colour
                .map(|level| ((level + (255.0 - level) * glare) * shade * self.exposure) as u8))
        });
        let mut photo = if self.blur > 0.0 { imageops::blur(&sharp, self.blur) } else { sharp };
        let mut rng = Rng::with_seed(self.seed);
        for pixel in photo.pixels_mut() {
            let noise = (rng.f32() + rng.f32() + rng.f32() - 1.5) * 2.0 * self.noise;
            pixel.0 = pixel.0.map(|level| (f32::from(level) + noise + 0.5) as u8);
        }
        photo
    }

    /// The place on the page that a place in the photo shows.
    pub fn on_page(&self, x: f32, y: f32) -> (f32, f32) {
        let half = Page::SIDE as f32 / 2.0;
        let x = (x - self.size.0 as f32 / 2.0 - self.shift.0) / self.zoom
            * if self.is_mirrored { -1.0 } else { 1.0 };
        let y = (y - self.size.1 as f32 / 2.0 - self.shift.1) / self.zoom;
        let (sin, cos) = self.degrees.to_radians().sin_cos();
        let (x, y) = (x * cos + y * sin, y * cos - x * sin);
        let depth = (1.0 + self.tilt * y / half).max(0.05);
        let (x, y) = (x / depth, y / depth);
        let fall = self.curl * ((-x - 230.0) / 30.0).min(3.0).exp();
        let (x, y) = (x - 30.0 * fall, y - 10.0 * fall);
        (
            x + half + 0.3 * self.bend * (y / 130.0).sin() + 0.3 * self.ripple * (x / 55.0).sin(),
            y + half + self.bend * (x / 150.0 + 0.6).cos() + self.ripple * (x / 110.0).sin(),
        )
    }
}

fn sample(page: &RgbImage, (x, y): (f32, f32)) -> [f32; 3] {
    let (x, y) = (x - 0.5, y - 0.5);
    if x < 0.0 || y < 0.0 || x >= (page.width() - 1) as f32 || y >= (page.height() - 1) as f32 {
        return TABLE;
    }
    let (left, top) = (x as u32, y as u32);
    let mix = |a: f32, b: f32, share: f32| a + (b - a) * share;
    [0, 1, 2].map(|channel| {
        let row = |top| {
            mix(
                page[(left, top)][channel].into(),
                page[(left + 1, top)][channel].into(),
                x - left as f32,
            )
        };
        mix(row(top), row(top + 1), y - top as f32)
    })
}

pub fn jpeg(image: &RgbImage, quality: u8) -> Vec<u8> {
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, quality).encode_image(image).unwrap();
    bytes
}

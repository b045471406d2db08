//! Mixing colours.

pub const BLACK: [u8; 3] = [0; 3];
pub const WHITE: [u8; 3] = [255; 3];

pub fn brightness([red, green, blue]: [u8; 3]) -> u32 {
    (77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8
}

/// Black or white, whichever shows better beside this colour.
pub fn contrasting(colour: [u8; 3]) -> [u8; 3] {
    if brightness(colour) > 150 { BLACK } else { WHITE }
}

pub fn blend(pixel: &mut [u8; 3], colour: [u8; 3], cover: f32) {
    if cover > 0.0 {
        mix(pixel, colour, (cover * 256.0) as i32);
    }
}

/// `share` is in 256ths.
pub fn mix(pixel: &mut [u8; 3], colour: [u8; 3], share: i32) {
    for (level, target) in pixel.iter_mut().zip(colour) {
        let (from, to) = (i32::from(*level), i32::from(target));
        *level = (from + (((to - from) * share + 128) >> 8)) as u8;
    }
}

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
        let share = (cover * 256.0) as i32;
        for (level, target) in pixel.iter_mut().zip(colour) {
            *level = (i32::from(*level)
                + (((i32::from(target) - i32::from(*level)) * share + 128) >> 8))
                as u8;
        }
    }
}

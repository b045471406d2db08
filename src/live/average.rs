//! The mean of a grid's pixels over frames. Noise differs from frame to frame, and the page does not.

use crate::recognize::{ModelError, QuickPass, Recognizer};
use crate::rectify::FlatGrid;

/// Older frames fade beyond this many. It takes about two thirds of the noise away.
const MAX_FRAMES: u32 = 6;

pub struct Average {
    /// In colour.
    pub flat: FlatGrid,
    frames: u32,
}

impl Average {
    pub fn of(frame: &FlatGrid, earlier: Option<Self>) -> Self {
        let Some(earlier) = earlier else { return Self { flat: frame.clone(), frames: 1 } };
        let frames = (earlier.frames + 1).min(MAX_FRAMES);
        Self { flat: frame.blended(&earlier.flat, 1.0 - (frames as f32).recip()), frames }
    }

    /// `None` while there is only one frame, which has had its own.
    pub fn quick_pass(&self, recognizer: &dyn Recognizer) -> Result<Option<QuickPass>, ModelError> {
        (self.frames > 1).then(|| QuickPass::new(recognizer, self.flat.in_grey())).transpose()
    }
}

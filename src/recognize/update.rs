//! Reading a grid in a later frame, where most cells look as they did.

use itertools::{Itertools, izip};

use super::contrast::{MIDDLE, contrast, difference};
use super::{ModelError, QuickPass, Recognizer};
use crate::rectify::{Crop, FlatGrid, SIDE};

/// The side of the square in which a digit may differ from another.
const DIGIT: usize = 20;
/// A cell is unchanged if no pixel differs by this share of the contrast of the grid's ink. A
/// stroke that is added or lost differs by most of it.
const UNCHANGED: f32 = 0.3;

impl QuickPass {
    /// This grid in a new view, with the network run only on the cells that have changed. `None` if
    /// it needs a pass of its own, as a variant does after any change.
    pub fn updated(
        &self,
        recognizer: &dyn Recognizer,
        flat: FlatGrid,
    ) -> Result<Option<Self>, ModelError> {
        let (old, new) = (self.flat.crops(), flat.crops());
        let (is_variant, limit) =
            (self.evidence.markings.is_some(), UNCHANGED * self.ink_contrast());
        let apart = if is_variant { difference::<SIDE> } else { difference::<DIGIT> };
        let mut changed: Vec<(_, Crop)> = Vec::new();
        for ((position, old), new) in old.indexed_iter().zip(&new) {
            match (old, new) {
                (Some(old), Some(new)) if apart(old, new) < limit => {}
                (None, None) => {}
                (_, Some(new)) if !is_variant => changed.push((position, *new)),
                _ => return Ok(None),
            }
        }
        let mut cells = self.cells.clone();
        let read = recognizer.quick(&changed.iter().map(|cell| cell.1).collect_vec())?;
        izip!(changed, read).for_each(|((position, _), quick)| cells[position] = quick);
        drop(new);
        let mut pass = Self { flat, cells, evidence: self.evidence.clone() };
        pass.evidence = pass.evidence_in(self.evidence.symbols);
        Ok(Some(pass))
    }

    /// The median over the digits, or where there are none over the cells with their lines.
    fn ink_contrast(&self) -> f32 {
        let crops = self.flat.crops();
        let digits =
            izip!(&crops, self.evidence.iter()).filter_map(|(crop, cell)| cell.seen().and(*crop));
        let mut contrasts = digits.map(|crop| contrast::<MIDDLE>(&crop)).collect_vec();
        if contrasts.is_empty() {
            contrasts.extend(crops.iter().flatten().map(contrast::<SIDE>));
        }
        contrasts.sort_by(f32::total_cmp);
        contrasts.get(contrasts.len() / 2).copied().unwrap_or(0.0)
    }
}

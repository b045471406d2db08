//! The first pass over a grid of another size, or with other symbols or markings.

use image::RgbImage;
use itertools::Itertools;
use ndarray::Array2;

use super::model::Character;
use super::{LayoutModel, ModelError, Quick, QuickPass, alphabet};
use crate::evidence::{Distribution, Markings, Scores};
use crate::locate::Turn;
use crate::puzzle::Size;
use crate::rectify::{FlatGrid, enlarged, undone};

/// A small grid may keep the type of a 9×9 one, which is then tiny in its cells. If its print is
/// less legible than this on average, it is read again enlarged.
const LEGIBLE: f32 = 0.97;
/// The cells that are asked which way is up.
const VOTERS: usize = 12;

impl QuickPass {
    /// Reads every cell of a grid, given in grey and in colour, with the symbol network.
    pub fn of_variant(
        model: &LayoutModel,
        (flat, colour): (FlatGrid, &FlatGrid),
        picture: &RgbImage,
        markings: Markings,
    ) -> Result<Self, ModelError> {
        let (size, crops) = (markings.size, colour.crops());
        let (positions, shown): (Vec<_>, Vec<_>) =
            crops.indexed_iter().filter_map(|(position, &crop)| Some((position, crop?))).unzip();
        let mut characters = model.characters(&shown)?;
        if size < Size::CLASSIC && legibility(&characters) < LEGIBLE {
            let crops =
                positions.iter().map(|&at| enlarged(picture, flat.lattice(), at)).collect_vec();
            let closer = model.characters(&crops.iter().map(|crop| crop.view()).collect_vec())?;
            if legibility(&closer) > legibility(&characters) {
                // With no lines in sight, bare paper looks like something that covers it.
                let printed =
                    characters.iter_mut().zip(closer).filter(|(_, closer)| closer.printed > 0.5);
                printed.for_each(|(character, closer)| *character = closer);
            }
        }
        let symbols = alphabet::likeliest(size, characters.iter());
        let scores = Scores { digit: Distribution::uniform(size.side()), ..Scores::HIDDEN };
        let mut cells = Array2::from_elem(crops.dim(), Quick { scores, ..Quick::OUTSIDE });
        for (position, character) in positions.into_iter().zip(&characters) {
            cells[position] = alphabet::read(symbols, character);
        }
        Ok(Self::of_cells(flat, cells, symbols, Some(markings)))
    }

    /// The turn whose undoing makes the symbols look most upright and legible. Many letters are
    /// symmetric, so the network knows an upright one better than it tells how one is turned.
    pub fn turn_of_symbols(&self, model: &LayoutModel) -> Result<Turn, ModelError> {
        let crops = self.flat.crops().into_iter().zip(self.scores());
        let inked = crops.filter_map(|(crop, scores)| Some((crop?, 1.0 - scores.empty)));
        let voters = inked
            .k_largest_by(VOTERS, |a, b| a.1.total_cmp(&b.1))
            .filter(|cell| cell.1 > 0.5)
            .collect_vec();
        let mut best = (Turn::NONE, f32::MIN);
        for turn in (0..Turn::COUNT).map(Turn) {
            let read =
                model.characters(&voters.iter().map(|cell| undone(cell.0, turn)).collect_vec())?;
            let upright = read.iter().map(|cell| cell.turn[Turn::NONE.0]).sum::<f32>();
            let support = upright * legibility(&read);
            if support > best.1 {
                best = (turn, support);
            }
        }
        Ok(best.0)
    }
}

/// The share of what may be print that is sure to be one character.
fn legibility(cells: &[Character]) -> f32 {
    let printed = cells.iter().map(|cell| cell.printed);
    let peaks = cells.iter().map(|cell| cell.classes.into_iter().fold(0.0, f32::max));
    let sure = printed.clone().zip(peaks).map(|(printed, peak)| printed * printed * peak);
    sure.sum::<f32>() / printed.sum::<f32>().max(1.0)
}

//! Which of a picture's lattices are sudokus.

use super::{Observer, Scanner, Stage, pictures};
use crate::locate::{Lattice, Point, Pyramid, Search, follow};
use crate::recognize::{ModelError, QuickPass};
use crate::rectify::FlatGrid;

/// Lattices that may turn out not to be sudokus before a picture is given up on.
const MAX_FALSE_LATTICES: usize = 12;

impl Scanner {
    /// The lattices of a search that hold digits as a sudoku does, each upright and read once.
    pub(crate) fn detect(
        &self,
        pyramid: &Pyramid,
        mut search: Search,
        observer: &mut dyn Observer,
    ) -> Result<Vec<QuickPass>, ModelError> {
        let (mut found, mut false_lattices) = (Vec::new(), 0);
        while false_lattices < MAX_FALSE_LATTICES {
            let Some(lattice) = Stage::Locate.run(observer, || search.next()) else { break };
            let pass = Stage::Recognize.run(observer, || self.upright(pyramid, &lattice))?;
            if pass.looks_like_sudoku() {
                pictures::threshold(observer, search.ink());
                search.confirm(&lattice);
                found.push(pass);
            } else {
                pictures::rejected(observer, pyramid.level(0), &lattice);
                false_lattices += 1;
                if pass.is_another_puzzle() {
                    search.rule_out(lattice);
                }
            }
        }
        if found.is_empty() {
            pictures::threshold(observer, search.ink());
        }
        Ok(found)
    }

    /// Reads a grid from corners that were placed by hand, through its own lines if they can be
    /// found there and show the cells better.
    pub(super) fn snapped(
        &self,
        pyramid: &Pyramid,
        rough: &Lattice,
    ) -> Result<QuickPass, ModelError> {
        let as_given = self.upright(pyramid, rough)?;
        let Some(fitted) = follow(pyramid, rough).filter(|fitted| fitted.coincides(rough)) else {
            return Ok(as_given);
        };
        let snapped = self.upright(pyramid, &fitted)?;
        let is_better = snapped.evidence().certainty() > as_given.evidence().certainty();
        Ok(if is_better { snapped } else { as_given })
    }

    /// Reads a lattice that may be numbered any way round.
    fn upright(&self, pyramid: &Pyramid, lattice: &Lattice) -> Result<QuickPass, ModelError> {
        // Most pictures are upright, so their own axes are tried first.
        let reach = lattice.pitch() * lattice.size() as f32 / 2.0;
        let square = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(x, y)| lattice.centre() + Point::new(x, y) * reach);
        QuickPass::upright(
            &*self.recognizer,
            FlatGrid::grey(pyramid, lattice.aligned_with(&square)),
        )
    }

    /// Reads a lattice that is known to be upright.
    pub(crate) fn quick_pass(
        &self,
        pyramid: &Pyramid,
        lattice: Lattice,
        observer: &mut dyn Observer,
    ) -> Result<QuickPass, ModelError> {
        Stage::Recognize
            .run(observer, || QuickPass::new(&*self.recognizer, FlatGrid::grey(pyramid, lattice)))
    }
}

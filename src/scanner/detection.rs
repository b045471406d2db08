//! Which of a picture's lattices are sudokus.

use super::escalation::PLAIN;
use super::{Observer, Scanner, Stage, View, pictures};
use crate::evidence::Markings;
use crate::locate::{Lattice, Point, Search, follow, shows_cells};
use crate::puzzle::Size;
use crate::recognize::{ModelError, QuickPass};
use crate::rectify::FlatGrid;

/// 9×9 lattices that may turn out not to be sudokus before a picture is given up on.
const MAX_FALSE_LATTICES: usize = 12;
/// The same for the slower look for variants, at lattices of any size.
const MAX_FALSE_VARIANTS: usize = 4;

/// The sudokus of a picture, each upright and read once.
#[derive(Default)]
pub struct Detected {
    pub grids: Vec<QuickPass>,
    /// Variants under classic rules, and otherwise those with no clues that lie beside a puzzle.
    pub passed_over: Vec<QuickPass>,
}

impl Scanner {
    /// The lattices of a search that hold digits or cages as a sudoku does. Variants are looked for
    /// if they are to be read, or named as passed over.
    pub(crate) fn detect(
        &self,
        view: View,
        mut search: Search,
        names_variants: bool,
        observer: &mut dyn Observer,
    ) -> Result<Detected, ModelError> {
        let (mut found, mut false_lattices, mut false_variants) = (Detected::default(), 0, 0);
        let seeks_variants = names_variants || self.reads_variants();
        while false_lattices < MAX_FALSE_LATTICES {
            let Some(lattice) = Stage::Locate.run(observer, || search.next()) else { break };
            let classic = Stage::Recognize.run(observer, || self.upright(view, &lattice))?;
            let is_another_puzzle = classic.as_ref().is_some_and(QuickPass::is_another_puzzle);
            let is_classic_size = classic.is_some();
            let is_known =
                found.passed_over.iter().any(|old| old.flat.lattice().overlaps(&lattice));
            let pass = match classic {
                Some(pass) if pass.looks_like_sudoku() => Some(pass),
                _ if !seeks_variants || is_known || false_variants == MAX_FALSE_VARIANTS => None,
                classic => Stage::Recognize.run(observer, || {
                    self.second_look(view, &lattice, classic.as_ref(), &mut false_variants)
                })?,
            };
            match pass {
                Some(pass)
                    if pass.markings.is_none() || self.reads_variants() && has_clues(&pass) =>
                {
                    pictures::threshold(observer, search.ink());
                    search.confirm(&lattice);
                    found.grids.push(pass);
                }
                variant => {
                    pictures::rejected(observer, view.pyramid.level(0), &lattice);
                    found.passed_over.extend(variant);
                    false_lattices += usize::from(is_classic_size);
                    if is_another_puzzle || !is_classic_size {
                        search.rule_out(lattice);
                    }
                }
            }
        }
        if self.reads_variants() && found.grids.is_empty() {
            found.grids = std::mem::take(&mut found.passed_over);
        }
        if found.grids.is_empty() {
            pictures::threshold(observer, search.ink());
        }
        Ok(found)
    }

    /// Reads a grid from corners that were placed by hand, through its own lines if they can be
    /// found there and show the cells better.
    pub(super) fn snapped(&self, view: View, rough: &Lattice) -> Result<QuickPass, ModelError> {
        let fit = |rough: &Lattice| follow(view.pyramid, rough).filter(|fit| fit.coincides(rough));
        let upright = |lattice: &Lattice| self.upright_classic(view, lattice);
        let (mut pass, fitted) = (upright(rough)?, fit(rough));
        if let Some(snapped) = fitted.as_ref().map(upright).transpose()?
            && snapped.evidence().certainty() > pass.evidence().certainty()
        {
            pass = snapped;
        }
        if !self.reads_variants() || fitted.is_some() && pass.looks_like_sudoku() {
            return Ok(pass);
        }
        let corners = rough.corners().map(|corner| [corner.x, corner.y]);
        let of_size = |size: Size| fit(&Lattice::from_corners(corners, size.side())?);
        for lattice in Size::all().filter_map(of_size).chain([rough.clone()]) {
            if let Some(variant) = self.upright_variant(view, &as_pictured(&lattice), true)? {
                return Ok(variant);
            }
        }
        Ok(pass)
    }

    /// Reads a lattice that is known to be upright, with the same networks as for a grid of its kind.
    pub(crate) fn first_pass(
        &self,
        view: View,
        lattice: Lattice,
        is_variant: bool,
        observer: &mut dyn Observer,
    ) -> Result<Option<QuickPass>, ModelError> {
        Stage::Recognize.run(observer, || {
            if is_variant {
                return self.variant(view, &lattice);
            }
            QuickPass::new(&*self.recognizer, FlatGrid::grey(view.pyramid, lattice)).map(Some)
        })
    }

    /// For a lattice that is no classic sudoku, as which it has been read if it is 9×9.
    fn second_look(
        &self,
        view: View,
        lattice: &Lattice,
        classic: Option<&QuickPass>,
        failures: &mut usize,
    ) -> Result<Option<QuickPass>, ModelError> {
        let may_be_lettered = classic.is_some_and(QuickPass::may_be_lettered);
        // A variant's markings lie along the edges of its cells.
        if !shows_cells(view.pyramid, lattice) {
            return Ok(None);
        }
        if let Some(classic) = classic
            && (classic.is_text() || !may_be_lettered && self.plainness(classic)? >= PLAIN)
        {
            return Ok(None);
        }
        let variant = self.upright_variant(view, &as_pictured(lattice), may_be_lettered)?;
        *failures += usize::from(variant.is_none());
        Ok(variant)
    }

    /// `None` unless it is 9×9.
    fn upright(&self, view: View, lattice: &Lattice) -> Result<Option<QuickPass>, ModelError> {
        let is_classic = lattice.size() == Size::CLASSIC.side();
        is_classic.then(|| self.upright_classic(view, lattice)).transpose()
    }

    /// Reads a 9×9 lattice that may be numbered any way round.
    fn upright_classic(&self, view: View, lattice: &Lattice) -> Result<QuickPass, ModelError> {
        QuickPass::upright(&*self.recognizer, FlatGrid::grey(view.pyramid, as_pictured(lattice)))
    }
}

/// A grid with nothing but unknown marks may be some other puzzle, and must not end the search.
fn has_clues(pass: &QuickPass) -> bool {
    pass.looks_like_sudoku() || pass.markings.as_ref().is_some_and(Markings::shows_cages)
}

/// Numbered by the picture's own axes, since most pictures are upright.
fn as_pictured(lattice: &Lattice) -> Lattice {
    let reach = lattice.pitch() * lattice.size() as f32 / 2.0;
    let square = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|(x, y)| lattice.centre() + Point::new(x, y) * reach);
    lattice.aligned_with(&square)
}

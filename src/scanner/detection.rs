//! Which of a picture's lattices are sudokus.

use itertools::Itertools;

use super::plan::CLASSIC;
use super::{Observer, Scanner, Stage, pictures};
use crate::decode::has_clear_regions;
use crate::evidence::Markings;
use crate::locate::{Lattice, Point, Search, Turn, follow, shows_cells};
use crate::puzzle::{Grid, Layout, Regions, Size};
use crate::recognize::{ModelError, QuickPass, turn_of_sums};
use crate::rectify::{FlatGrid, View};
use crate::solve::solve_in;

/// 9×9 lattices that may turn out not to be sudokus before a picture is given up on.
const MAX_FALSE_LATTICES: usize = 12;
/// The same for the slower look at the markings of lattices of any size.
const MAX_FALSE_MARKINGS: usize = 4;
/// A small grid whose type is less legible than this on average is tried enlarged.
const LEGIBLE: f32 = 0.97;

enum Identity {
    Sudoku(QuickPass),
    /// It shows signs of a rule but no clues, or cages but no clear regions. It may be another
    /// puzzle or a poor fit, so it counts only where no sudoku is found.
    Maybe(QuickPass),
    /// A better fit of the same cells may yet be a sudoku.
    Unclear,
    Other,
}

impl Scanner {
    /// The sudokus among the lattices of a search, each upright and read once.
    pub(crate) fn detect(
        &self,
        view: View,
        mut search: Search,
        observer: &mut dyn Observer,
    ) -> Result<Vec<QuickPass>, ModelError> {
        let (mut found, mut maybes) = (Vec::new(), Vec::<QuickPass>::new());
        let (mut false_lattices, mut tries) = (0, MAX_FALSE_MARKINGS);
        while false_lattices < MAX_FALSE_LATTICES {
            let Some(lattice) = Stage::Locate.run(observer, || search.next()) else { break };
            let identity =
                Stage::Recognize.run(observer, || self.identify(view, &lattice, &mut tries))?;
            if let Identity::Sudoku(pass) = identity {
                pictures::threshold(observer, search.ink());
                search.confirm(&lattice);
                found.push(pass);
                // A page of many grids has as many chances of a poor fit.
                (false_lattices, tries) = (0, MAX_FALSE_MARKINGS);
                continue;
            }
            pictures::rejected(observer, view.pyramid.level(0), &lattice);
            false_lattices += usize::from(lattice.size() == Size::CLASSIC.side());
            let is_new = maybes.iter().all(|old| !old.flat.lattice().overlaps(&lattice));
            match identity {
                Identity::Maybe(pass) if is_new => maybes.push(pass),
                Identity::Maybe(_) | Identity::Other => search.rule_out(lattice),
                _ => {}
            }
        }
        if found.is_empty() {
            pictures::threshold(observer, search.ink());
        }
        let is_apart = |pass: &QuickPass| {
            let has_cages = pass.evidence.markings.as_ref().is_some_and(Markings::shows_cages);
            let overlaps = |other: &QuickPass| other.flat.lattice().overlaps(pass.flat.lattice());
            found.is_empty() || has_cages && !found.iter().any(overlaps)
        };
        maybes.retain(is_apart);
        found.append(&mut maybes);
        Ok(found)
    }

    /// Reads a lattice that may be numbered any way round. `tries` counts down the times that
    /// markings may be read in vain.
    fn identify(
        &self,
        view: View,
        lattice: &Lattice,
        tries: &mut usize,
    ) -> Result<Identity, ModelError> {
        let is_nine = lattice.size() == Size::CLASSIC.side();
        // Markings lie along the edges of cells.
        let may_have_markings = || *tries > 0 && shows_cells(view.pyramid, lattice);
        if !is_nine && !may_have_markings() {
            return Ok(Identity::Other);
        }
        let pass = self.upright(view, lattice)?;
        let (has_digits, in_numbers) =
            (pass.has_sudoku_digits(), pass.evidence.symbols.are_numbers());
        if is_nine && has_digits && in_numbers {
            return Ok(Identity::Sudoku(pass));
        }
        let refusal =
            if is_nine && !pass.is_another_puzzle() { Identity::Unclear } else { Identity::Other };
        if pass.is_text()
            || is_nine && !may_have_markings()
            || !has_digits && self.odds_of_classic(&pass)? >= CLASSIC
        {
            return Ok(refusal);
        }
        let identity = self.by_markings(pass.with_markings(&*self.recognizer, view)?, view)?;
        *tries -= usize::from(identity.is_none());
        Ok(identity.unwrap_or(refusal))
    }

    fn by_markings(&self, pass: QuickPass, view: View) -> Result<Option<Identity>, ModelError> {
        let (Some(markings), lattice) = (&pass.evidence.markings, pass.flat.lattice()) else {
            return Ok(None);
        };
        if markings.is_another_puzzle() && !has_clear_regions(markings) {
            return Ok(None);
        }
        if markings.shows_cages() {
            let Some(turn) = turn_of_sums(&*self.recognizer, markings, view, lattice)? else {
                return Ok(None);
            };
            let identity =
                if has_clear_regions(markings) { Identity::Sudoku } else { Identity::Maybe };
            let upright =
                (turn != Turn::NONE).then(|| self.refitted(&pass, view, lattice.undo(turn)));
            return Ok(Some(identity(upright.transpose()?.unwrap_or(pass))));
        }
        let has_digits = pass.has_sudoku_digits();
        Ok(if markings.shows_unknown_rules() && has_clear_regions(markings) {
            Some(if has_digits { Identity::Sudoku(pass) } else { Identity::Maybe(pass) })
        } else {
            let is_sudoku = has_digits && obeys_rules(&pass.legible(), markings.shows_regions());
            is_sudoku.then_some(Identity::Sudoku(pass))
        })
    }

    fn upright(&self, view: View, lattice: &Lattice) -> Result<QuickPass, ModelError> {
        let (recognizer, lattice) = (&*self.recognizer, as_pictured(lattice));
        let pass = QuickPass::upright(recognizer, FlatGrid::grey(view, lattice.clone()))?;
        if pass.flat.size() >= Size::CLASSIC || pass.legibility() >= LEGIBLE {
            return Ok(pass);
        }
        let closer = QuickPass::upright(recognizer, FlatGrid::enlarged(view, lattice))?;
        let is_better = closer.has_sudoku_digits() && closer.legibility() > pass.legibility();
        Ok(if is_better { closer } else { pass })
    }

    /// Reads a grid from corners that were placed by hand, through its own lines if they can be
    /// found there and show the cells better.
    pub(super) fn snapped(
        &self,
        view: View,
        rough: &Lattice,
        sizes: &[Size],
    ) -> Result<QuickPass, ModelError> {
        let fit = |rough: &Lattice| follow(view.pyramid, rough).filter(|fit| fit.coincides(rough));
        let (mut pass, fitted) = (self.upright(view, rough)?, fit(rough));
        if let Some(snapped) = fitted.as_ref().map(|fit| self.upright(view, fit)).transpose()?
            && snapped.evidence.certainty() > pass.evidence.certainty()
        {
            pass = snapped;
        }
        if fitted.is_some() && pass.has_sudoku_digits() {
            return Ok(pass);
        }
        let corners = rough.corners().map(|corner| [corner.x, corner.y]);
        let of_size = |size: &Size| fit(&Lattice::from_corners(corners, size.side())?);
        for lattice in sizes.iter().filter_map(of_size) {
            if let Identity::Sudoku(found) | Identity::Maybe(found) =
                self.identify(view, &lattice, &mut 1)?
            {
                return Ok(found);
            }
        }
        Ok(pass)
    }
}

/// Many a table, keypad or other puzzle has digits in a square. A sudoku repeats few in a row or
/// column, and one that marks no regions must also have one solution.
fn obeys_rules(digits: &Grid, shows_regions: bool) -> bool {
    let size = digits.size();
    if shows_regions {
        let lines = digits.filled().flat_map(|(cell, digit)| {
            [(Some(cell.row()), None, digit), (None, Some(cell.column()), digit)]
        });
        return lines.duplicates().count() < 3 * size.side() / 2;
    }
    let layouts =
        Regions::boxes_either_way(size).map(|boxes| Layout::boxed(size).with_regions(boxes));
    layouts
        .flatten()
        .any(|layout| solve_in(&layout, digits).is_ok_and(|all| all.unique().is_some()))
}

/// Numbered by the picture's own axes, since most pictures are upright.
fn as_pictured(lattice: &Lattice) -> Lattice {
    let reach = lattice.pitch() * lattice.size() as f32 / 2.0;
    let square = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|(x, y)| lattice.centre() + Point::new(x, y) * reach);
    lattice.aligned_with(&square)
}

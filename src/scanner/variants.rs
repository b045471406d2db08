//! Grids of other sizes, and those with other symbols or rules.

use super::escalation::{Decoded, PLAIN};
use super::{Observer, Scanner, Stage, View};
use crate::decode::{self, Corrections, Status};
use crate::evidence::Markings;
use crate::locate::{Lattice, Turn};
use crate::puzzle::{Layout, Rules, Size};
use crate::recognize::{ModelError, QuickPass};
use crate::rectify::FlatGrid;

impl Scanner {
    /// The same, but for reading whatever the page shows.
    pub(super) fn for_variants(&self) -> Self {
        let rules = if self.reads_variants() { self.rules.clone() } else { Rules::Auto };
        self.clone().with_rules(rules)
    }

    /// The probability that a 9×9 grid shows boxes and nothing else.
    pub(super) fn plainness(&self, pass: &QuickPass) -> Result<f32, ModelError> {
        self.layouts.plain(pass.flat.pixels())
    }

    /// Reads a lattice that may be numbered any way round, if it holds a variant. `may_be_lettered`
    /// lets it be an otherwise classic one.
    pub(super) fn upright_variant(
        &self,
        view: View,
        lattice: &Lattice,
        may_be_lettered: bool,
    ) -> Result<Option<QuickPass>, ModelError> {
        let Some(markings) = self.markings(view, lattice)? else { return Ok(None) };
        let is_classic = decode::is_classic(&markings);
        if markings.is_another_puzzle() && !decode::has_clear_regions(&markings)
            || is_classic && !(may_be_lettered && markings.shows_regions())
        {
            return Ok(None);
        }
        let (shows_cages, mut pass) = (markings.shows_cages(), None);
        let turn = if shows_cages {
            self.layouts.turn_of_sums(&markings, view.picture.colour(), lattice)?
        } else {
            let first = pass.insert(self.with_characters(view, lattice, markings)?);
            Some(if first.looks_like_sudoku() {
                Turn::NONE
            } else {
                first.turn_of_symbols(&self.layouts)?
            })
        };
        let Some(turn) = turn else { return Ok(None) };
        if turn != Turn::NONE || pass.is_none() {
            pass = self.variant(view, &lattice.undo(turn))?;
        }
        Ok(pass.filter(|pass| !(is_classic && pass.symbols.are_numbers()) && self.is_sudoku(pass)))
    }

    /// Reads an upright lattice with the networks for variants, whatever it holds.
    pub(super) fn variant(
        &self,
        view: View,
        lattice: &Lattice,
    ) -> Result<Option<QuickPass>, ModelError> {
        let markings = self.markings(view, lattice)?;
        markings.map(|markings| self.with_characters(view, lattice, markings)).transpose()
    }

    /// Reads a grid that passed for classic again, unless its markings are.
    pub(super) fn as_variant(
        &self,
        view: View,
        pass: &QuickPass,
    ) -> Result<Option<QuickPass>, ModelError> {
        let lattice = pass.flat.lattice();
        let markings = self.markings(view, lattice)?.filter(|shown| !decode::is_classic(shown));
        markings.map(|markings| self.with_characters(view, lattice, markings)).transpose()
    }

    /// Goes on from a variant's first pass, to its sums and its player's entries.
    pub(super) fn read_variant(
        &self,
        pass: &QuickPass,
        view: View,
        observer: &mut dyn Observer,
    ) -> Result<Decoded, ModelError> {
        let (lattice, colour) = (pass.flat.lattice(), view.picture.colour());
        let evidence = Stage::Recognize.run(observer, || {
            let mut evidence = pass.evidence();
            if pass.symbols.are_numbers() && pass.symbols.size() <= Size::CLASSIC {
                let flat = view.in_colour(&pass.flat);
                evidence = pass.reread_together(&*self.recognizer, &flat)?;
            }
            if let Some(markings) = evidence.markings.as_mut().filter(|shown| shown.shows_cages()) {
                *markings = self.layouts.with_sums(markings, colour, lattice)?;
            }
            Ok::<_, ModelError>(evidence)
        })?;
        Ok(self.decoded(lattice, evidence, observer))
    }

    /// Under classic rules, what those of these grids that are variants would have been read as.
    pub(crate) fn passed_over<'a>(
        &self,
        passes: impl Iterator<Item = &'a QuickPass>,
        view: View,
        observer: &mut dyn Observer,
    ) -> Result<Vec<Layout>, ModelError> {
        let layout = |pass| Stage::Recognize.run(observer, || self.variant_layout(pass, view));
        passes.map(layout).filter_map(Result::transpose).collect()
    }

    fn variant_layout(&self, pass: &QuickPass, view: View) -> Result<Option<Layout>, ModelError> {
        let layout = |pass: &QuickPass| {
            Ok(self.for_variants().read_variant(pass, view, &mut ())?.reading.layout().clone())
        };
        if pass.markings.is_some() {
            return layout(pass).map(Some);
        }
        if self.plainness(pass)? >= PLAIN {
            return Ok(None);
        }
        self.as_variant(view, pass)?.as_ref().map(layout).transpose()
    }

    fn is_sudoku(&self, pass: &QuickPass) -> bool {
        let Some(markings) = &pass.markings else { return false };
        // Many a table, keypad or other puzzle has digits in a square. A sudoku repeats few in a
        // row, and if it marks no boxes it must also solve.
        let obeys_rules = || {
            let reading = self.for_variants().decode(&pass.evidence(), &Corrections::default());
            let is_plausible = reading.conflicts.len() < 2 * markings.size.side();
            reading.status == Status::Solved || is_plausible && markings.shows_regions()
        };
        markings.shows_cages()
            || markings.shows_unknown_rules() && decode::has_clear_regions(markings)
            || pass.looks_like_sudoku() && obeys_rules()
    }

    fn markings(&self, view: View, lattice: &Lattice) -> Result<Option<Markings>, ModelError> {
        let read = |size| self.layouts.read_markings(view.picture.colour(), lattice, size);
        Size::new(lattice.size()).map(read).transpose()
    }

    fn with_characters(
        &self,
        view: View,
        lattice: &Lattice,
        markings: Markings,
    ) -> Result<QuickPass, ModelError> {
        let flat = FlatGrid::grey(view.pyramid, lattice.clone());
        let colour = view.in_colour(&flat);
        QuickPass::of_variant(&self.layouts, (flat, &colour), view.picture.colour(), markings)
    }
}

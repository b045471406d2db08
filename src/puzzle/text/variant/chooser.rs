//! Holds what the text shows to the rules that the caller asks for.

use std::collections::VecDeque;
use std::sync::Arc;

use itertools::Itertools;

use super::{Laid, Variant, samurai};
use crate::puzzle::text::{Item, Items, Puzzle, TextError, TextErrorKind, miscounted};
use crate::puzzle::{Layout, LayoutError, Regions, Rule, Rules, Size};

impl<R> Items<R> {
    /// Reads other sizes and rules too, unless these are [`Rules::Classic`], as they are at first.
    ///
    /// ```
    /// use sudolens::puzzle::Rules;
    /// use sudolens::puzzle::text::{Strays, items};
    ///
    /// let text = "1. ..\n.. 2.\n\n.3 ..\n.. .4";
    /// let item = items(text.as_bytes(), Strays::Refuse).with_rules(Rules::Auto).next().unwrap();
    /// assert_eq!(item.puzzle?.layout().size().side(), 4);
    /// # Ok::<(), sudolens::puzzle::text::TextError>(())
    /// ```
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { chooser: Chooser { rules, ..Chooser::default() }, ..self }
    }
}

#[derive(Default)]
pub struct Chooser {
    rules: Rules,
    /// The stated rules on a classic grid, which every line of a long list then shares.
    on_classic: Option<Arc<Laid>>,
    has_seen_classic: bool,
}

impl Chooser {
    /// Settles what the first item is.
    pub fn choose_first(&mut self, found: &mut VecDeque<Item>) {
        samurai::join_first(found);
        let Some(item) = found.front_mut() else { return };
        self.has_seen_classic |= item.puzzle.is_ok();
        if self.has_seen_classic && item.variant.as_ref().is_some_and(|it| it.may_be_cut) {
            refuse_as_cut(item);
        }
        if self.rules == Rules::Classic {
            if let (Some(Variant { puzzle: Ok(variant), .. }), Err(error)) =
                (item.variant.as_deref(), &mut item.puzzle)
            {
                error.cause = refusal(variant);
            }
        } else if let Some(variant) = item.variant.take() {
            item.puzzle = variant.puzzle;
        }
        if let Ok(puzzle) = &mut item.puzzle
            && let Err(cause) = self.impose(puzzle)
        {
            item.puzzle =
                Err(TextError::of_kind(TextErrorKind::Malformed, item.line, cause.to_string()));
        }
    }

    fn impose(&mut self, puzzle: &mut Puzzle) -> Result<(), LayoutError> {
        let Rules::Only(rules) = &self.rules else { return Ok(()) };
        let laid = |shown| {
            stated(shown, rules).map(|layout| Arc::new(Laid { layout, unknown_rules: Vec::new() }))
        };
        puzzle.laid = Some(match (&puzzle.laid, &self.on_classic) {
            (Some(_), _) => laid(puzzle.layout())?,
            (None, Some(shared)) => Arc::clone(shared),
            (None, None) => Arc::clone(self.on_classic.insert(laid(Layout::classic())?)),
        });
        Ok(())
    }
}

/// Among classic puzzles, a shorter one is more likely cut short than small.
pub fn refuse_as_cut(item: &mut Item) {
    if let (Some(Ok(small)), Err(error)) =
        (item.variant.take().map(|it| it.puzzle), &mut item.puzzle)
    {
        let size = small.givens.size();
        let count = miscounted(size.area(), "cell", "puzzle", 81);
        error.cause =
            format!("{count}; if it is {size}, write it as rows, or apart from classic ones");
    }
}

/// Just these rules, with the regions and cages that the text shows.
fn stated(shown: &Layout, rules: &[Rule]) -> Result<Layout, LayoutError> {
    let parts =
        [(Rule::Jigsaw, "regions"), (Rule::Killer, "cages"), (Rule::Samurai, "other grids")];
    let is_stated = |rule| rules.contains(&rule);
    if let Some(&(rule, part)) = parts.iter().find(|it| is_stated(it.0) && !shown.has(it.0)) {
        return Err(LayoutError::Missing(rule, part));
    }
    let keeps_regions = is_stated(Rule::Jigsaw) == shown.has(Rule::Jigsaw);
    let regions =
        if keeps_regions { shown.regions().clone() } else { Regions::boxes(shown.size()) };
    let layout = Layout::boxed(shown.size())
        .with_symbols(shown.symbols())?
        .with_regions(regions)?
        .with_diagonals(is_stated(Rule::Diagonal))
        .with_windows(is_stated(Rule::Windoku))?
        .with_cages(if is_stated(Rule::Killer) { shown.cages().into() } else { Vec::new() })?;
    let samurai = shown.samurai().filter(|_| is_stated(Rule::Samurai));
    samurai.into_iter().cloned().try_fold(layout, Layout::with_samurai)
}

/// Why a variant is not read as a classic puzzle.
pub fn refusal(puzzle: &Puzzle) -> String {
    let layout = puzzle.layout();
    let size = (layout.size() != Size::CLASSIC).then(|| layout.size().to_string());
    let letters =
        (size.is_none() && !layout.symbols().are_numbers()).then(|| "other symbols".into());
    let rules = layout.rules().into_iter().map(|rule| rule.to_string());
    let mut traits =
        size.into_iter().chain(letters).chain(rules).chain(puzzle.unknown_rules().to_vec());
    format!("this puzzle is not a classic one ({})", traits.join(", "))
}

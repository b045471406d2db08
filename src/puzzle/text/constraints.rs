//! What a text states of a puzzle's rules. Each ends up in its layout, or is named as unchecked.

use itertools::Itertools;

use crate::puzzle::{
    Cage, Cell, Grid, Layout, LayoutError, Regions, Rule, Samurai, Size, Symbols, UnitKind,
};

/// More names than this tell a person nothing more.
const MAX_NAMES: usize = 32;
const IN_WORDS: &str = "rules in words";
/// Words that say only what holds of every sudoku, and those that also need a rule of the layout.
const WORDS: [(Option<Rule>, &str); 5] = [
    (
        None,
        "a all an and any appear applie apply are be bold box boxe by can cannot cell classic \
         column complete contain digit do doe duplicate each empty every exactly fill from grid \
         have in include into is it just may must no none normal not number of on once one only or \
         ordinary outlined place plain puzzle region regular repeat repeated repetition row rule \
         so solve square standard subgrid such sudoku that the through to usual with within \
         without x",
    ),
    (Some(Rule::Diagonal), "along also both diagonal long main marked two"),
    (Some(Rule::Windoku), "extra four gray grey hyper shaded windoku window"),
    (Some(Rule::Jigsaw), "irregular jigsaw shaped"),
    (
        Some(Rule::Killer),
        "add cage clue corner given indicated killer left show shown small sum their top total up",
    ),
];

#[derive(Clone, Default, PartialEq)]
pub struct Constraints {
    pub size: Option<Size>,
    pub symbols: Option<Symbols>,
    pub box_width: Option<usize>,
    pub box_height: Option<usize>,
    pub regions: Option<Regions>,
    /// Its regions are among the groups, if it has any.
    pub has_no_boxes: bool,
    pub rules: Vec<Rule>,
    pub samurai: Option<Box<Samurai>>,
    cages: Vec<Cage>,
    /// Cells whose digits differ.
    groups: Vec<Vec<Cell>>,
    /// The rules that its words speak of.
    mentioned: Vec<Rule>,
    unchecked: Vec<String>,
}

impl Constraints {
    pub fn name(&mut self, rule: &str) {
        let rule = format!("{:.40}", rule.trim());
        if self.unchecked.len() < MAX_NAMES && !rule.is_empty() && !self.unchecked.contains(&rule) {
            self.unchecked.push(rule);
        }
    }

    /// Cells whose digits differ, and may have a sum.
    pub fn add_group(&mut self, cells: Vec<Cell>, sum: Option<u8>) {
        let cells = cells.into_iter().sorted().dedup().collect_vec();
        let overlaps = |cage: &Cage| cage.cells.iter().any(|cell| cells.contains(cell));
        match sum {
            _ if cells.is_empty() => {}
            Some(_) if self.cages.iter().any(overlaps) => self.name("cages that overlap"),
            Some(sum) => self.cages.push(Cage::new(sum, cells)),
            None if self.groups.len() < Size::LARGEST.area() => self.groups.push(cells),
            None => self.name("extra regions"),
        }
    }

    pub fn add_diagonal(&mut self, size: Size, is_rising: bool) {
        let column = |row| if is_rising { size.side() - 1 - row } else { row };
        self.add_group((0..size.side()).map(|row| Cell::at((row, column(row)))).collect(), None);
    }

    /// Rules in prose are harmless only if every word is known to be.
    pub fn add_words(&mut self, prose: &str) {
        let prose = prose.to_lowercase();
        for word in prose.split(|own: char| !own.is_alphabetic()).filter(|word| word.len() > 1) {
            let is_it = |known: &str| known == word || word.strip_suffix('s') == Some(known);
            match WORDS.iter().find(|(_, words)| words.split(' ').any(is_it)) {
                Some((rule, _)) => {
                    self.mentioned.extend(rule.filter(|it| !self.mentioned.contains(it)))
                }
                None => return self.name(IN_WORDS),
            }
        }
    }

    pub fn has_cages(&self) -> bool {
        !self.cages.is_empty()
    }

    /// Adds what the record around the puzzle states.
    pub fn inherit(&mut self, outer: &Self) {
        self.size = self.size.or(outer.size);
        self.symbols = self.symbols.or(outer.symbols);
        self.box_width = outer.box_width.or(self.box_width);
        self.box_height = outer.box_height.or(self.box_height);
        self.regions = self.regions.take().or_else(|| outer.regions.clone());
        self.samurai = self.samurai.take().or_else(|| outer.samurai.clone());
        self.rules.extend(&outer.rules);
        self.mentioned.extend(&outer.mentioned);
        if self.cages.is_empty() {
            self.cages.clone_from(&outer.cages);
        }
        outer.groups.iter().for_each(|cells| self.add_group(cells.clone(), None));
        outer.unchecked.iter().for_each(|name| self.name(name));
    }

    /// The layout, and the names of the rules that it cannot hold.
    pub fn layout(
        mut self,
        symbols: Symbols,
        givens: &Grid,
    ) -> Result<(Layout, Vec<String>), String> {
        let size = symbols.size();
        if self == Self::default() && symbols == Layout::classic().symbols() {
            return Ok((Layout::classic().clone(), Vec::new()));
        }
        let boxed = Layout::boxed(size);
        let diagonals = self.take_units(&boxed.clone().with_diagonals(true), UnitKind::Diagonal);
        let windoku = boxed.clone().with_windows(true);
        let windows = windoku.is_ok_and(|layout| self.take_units(&layout, UnitKind::Window));
        self.rules.extend(diagonals.then_some(Rule::Diagonal));
        self.rules.extend(windows.then_some(Rule::Windoku));
        self.groups.retain(|cells| !is_in_line(cells));
        let regions = match self.regions.take() {
            Some(regions) => Ok(regions),
            None if self.has_no_boxes => self.regions_among_groups(size),
            None if self.rules.contains(&Rule::Jigsaw) => {
                Err(LayoutError::Missing(Rule::Jigsaw, "regions"))
            }
            None => Ok(self.boxes(symbols, givens)?),
        };
        let layout = regions.and_then(|regions| self.build(symbols, regions));
        let layout = layout.map_err(|cause| format!("in its layout, {cause}"))?;
        let units = layout.units();
        for cells in std::mem::take(&mut self.groups) {
            let is_diagonal =
                |offset: fn(Cell) -> u8| cells.iter().copied().map(offset).all_equal();
            let is_diagonal = is_diagonal(|cell| cell.row() + cell.column())
                || is_diagonal(|cell| cell.row().wrapping_sub(cell.column()));
            if !units.iter().any(|(_, unit)| cells.iter().all(|cell| unit.contains(cell))) {
                self.name(match cells.len() == size.side() {
                    true if is_diagonal => "one diagonal",
                    true => "extra regions",
                    false => "cages without a sum",
                });
            }
        }
        if self.rules.contains(&Rule::Killer) && self.cages.is_empty() {
            self.name("cages that are not given");
        }
        if self.mentioned.iter().any(|&rule| !layout.has(rule)) {
            self.name(IN_WORDS);
        }
        Ok((layout, self.unchecked))
    }

    fn build(&self, symbols: Symbols, regions: Regions) -> Result<Layout, LayoutError> {
        let layout = Layout::boxed(symbols.size())
            .with_symbols(symbols)?
            .with_regions(regions)?
            .with_diagonals(self.rules.contains(&Rule::Diagonal))
            .with_windows(self.rules.contains(&Rule::Windoku))?
            .with_cages(self.cages.clone())?;
        self.samurai.as_deref().cloned().into_iter().try_fold(layout, Layout::with_samurai)
    }

    /// Whether all of a layout's units of one kind are among the groups, which then lose them.
    fn take_units(&mut self, layout: &Layout, kind: UnitKind) -> bool {
        let units = layout.units().into_iter().filter(|(unit, _)| unit.kind() == kind);
        let units = units.map(|(_, cells)| cells).collect_vec();
        let has_all = units.iter().all(|cells| self.groups.contains(cells));
        self.groups.retain(|cells| !has_all || !units.contains(cells));
        has_all
    }

    /// The first groups, if they part the grid. If not, the rows stand in, as they add no rule.
    fn regions_among_groups(&mut self, size: Size) -> Result<Regions, LayoutError> {
        let place = |cell| self.groups.iter().position(|cells| cells.contains(&cell));
        let places: Option<Vec<usize>> = size.cells().map(place).collect();
        places.and_then(|places| Regions::from_names(&places).ok()).map(Ok).unwrap_or_else(|| {
            self.name("regions other than boxes");
            Regions::from_names(&size.cells().map(Cell::row).collect_vec())
        })
    }

    /// As the separators mark them. Without any they are wide, unless that is plainly in doubt.
    fn boxes(&self, symbols: Symbols, givens: &Grid) -> Result<Regions, String> {
        let (size, side) = (givens.size(), givens.size().side());
        let is_marked = |boxes: &Regions| {
            let width = size.cells().take(side).filter(|&cell| boxes.of(cell) == 0).count();
            self.box_width.is_none_or(|own| own == width)
                && self.box_height.is_none_or(|own| own == side / width)
        };
        let marked = Regions::boxes_either_way(size).filter(is_marked).collect_vec();
        let conflict = |boxes: &Regions| {
            Layout::boxed(size)
                .with_regions(boxes.clone())
                .ok()?
                .conflicts(givens)
                .into_iter()
                .next()
        };
        match &marked[..] {
            [] => Err(format!("the separators do not mark the boxes of a {size} grid")),
            [wide, tall]
                if self.symbols.is_none()
                    && let (Some(fault), None) = (conflict(wide), conflict(tall)) =>
            {
                Err(format!(
                    "this {size} grid has {}, unless its boxes are higher than they are wide; mark \
                 them with | or give its \"regions\"",
                    fault.describe(symbols)
                ))
            }
            [boxes, ..] => Ok(boxes.clone()),
        }
    }
}

fn is_in_line(cells: &[Cell]) -> bool {
    [Cell::row, Cell::column].iter().any(|line| cells.iter().copied().map(line).all_equal())
}

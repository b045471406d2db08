//! A check of steps that shares no code with the techniques.

use std::collections::{BTreeMap, BTreeSet};

use sudolens::puzzle::{Cell, Digit, Grid, Layout, Marks};
use sudolens::solve::{Node, Step, Technique};

use crate::scene::solution;

type Mark = (Cell, Digit);

/// Pencil marks kept without the library, holding only what the steps shown have ruled out.
pub struct Player {
    /// By cell, the cells of each of its units.
    units: BTreeMap<Cell, Vec<Vec<Cell>>>,
    /// By the places of two cells, whether they share a unit or a cage.
    sees: Vec<Vec<bool>>,
    marks: BTreeSet<Mark>,
    answer: Grid,
}

fn marks_of(node: &Node) -> Vec<Mark> {
    node.cells.iter().map(|&cell| (cell, node.digit)).collect()
}

impl Player {
    pub fn classic(givens: &Grid, entries: &Grid) -> Self {
        Self::new(Layout::classic(), &givens.or(entries), solution(givens))
    }

    pub fn new(layout: &Layout, position: &Grid, answer: Grid) -> Self {
        let size = layout.size();
        let mut units: BTreeMap<Cell, Vec<Vec<Cell>>> = BTreeMap::new();
        let mut sees = vec![vec![false; size.area()]; size.area()];
        let mut join = |cells: &[Cell]| {
            for &cell in cells {
                cells.iter().for_each(|&other| sees[size.index(cell)][size.index(other)] = true);
            }
        };
        for (_, cells) in layout.units() {
            join(&cells);
            cells.iter().for_each(|&cell| units.entry(cell).or_default().push(cells.clone()));
        }
        layout.cages().iter().for_each(|cage| join(&cage.cells));
        let marks = size.cells().flat_map(|cell| size.digits().map(move |d| (cell, d))).collect();
        let mut player = Self { units, sees, marks, answer };
        position.filled().for_each(|mark| player.write(mark));
        player
    }

    pub fn is_done(&self) -> bool {
        self.marks.is_empty()
    }

    pub fn marks(&self) -> Marks {
        self.marks.iter().copied().collect()
    }

    pub fn has_single(&self) -> bool {
        self.marks.iter().any(|&mark| self.rivals(mark).iter().any(|rivals| rivals.len() == 1))
    }

    fn clash(&self, a: Mark, b: Mark) -> bool {
        let size = self.answer.size();
        a != b && (a.0 == b.0 || a.1 == b.1 && self.sees[size.index(a.0)][size.index(b.0)])
    }

    /// Whether a mark can be taken from each list, with no clash among them or with `taken`.
    fn can_be_met(&self, lists: &[Vec<Mark>], taken: Mark) -> bool {
        let open = lists.iter().filter(|list| !list.contains(&taken));
        let left =
            |list: &Vec<Mark>| list.iter().copied().filter(|&m| !self.clash(m, taken)).collect();
        let lists: Vec<Vec<Mark>> = open.map(left).collect();
        let shortest = lists.iter().min_by_key(|list| list.len());
        shortest.is_none_or(|list| list.iter().any(|&mark| self.can_be_met(&lists, mark)))
    }

    fn write(&mut self, written: Mark) {
        assert_eq!(self.answer[written.0], Some(written.1));
        assert!(self.marks.remove(&written), "{written:?} is not open");
        let mut marks = std::mem::take(&mut self.marks);
        marks.retain(|&mark| !self.clash(mark, written));
        self.marks = marks;
    }

    /// The marks of this one's cell, and of its digit in each of its units.
    fn rivals(&self, (cell, digit): Mark) -> Vec<Vec<Mark>> {
        let in_cell = self.answer.size().digits().map(|digit| (cell, digit)).collect::<Vec<_>>();
        let in_units =
            self.units[&cell].iter().map(|unit| unit.iter().map(|&cell| (cell, digit)).collect());
        let open = |list: Vec<Mark>| list.into_iter().filter(|m| self.marks.contains(m)).collect();
        in_units.chain([in_cell]).map(open).collect()
    }

    pub fn place(&mut self, mark: Mark, technique: Technique) {
        let is_single = self.rivals(mark).iter().any(|rivals| rivals.len() == 1);
        assert!(is_single || rests_on_more(technique), "{mark:?} does not follow");
        self.write(mark);
    }

    /// Checks a step against the solution, and that its own candidates prove it.
    pub fn follow(&mut self, step: &Step) {
        if let Some(mark) = step.cell.zip(step.digit) {
            return self.place(mark, step.technique);
        }
        let because = &step.because;
        let shown: BTreeSet<Mark> = step.candidates.iter().map(|c| (c.cell, c.digit)).collect();
        assert!(shown.is_subset(&self.marks) && !step.eliminations.is_empty(), "{because}");
        let mut lists: Vec<Vec<Mark>> = shown.iter().flat_map(|&mark| self.rivals(mark)).collect();
        lists.retain(|list| list.iter().all(|mark| shown.contains(mark)));
        for link in &step.links {
            let (from, to) = (marks_of(&link.from), marks_of(&link.to));
            let is_net = step.technique >= Technique::ForcingChain;
            let holds = if link.strong {
                lists.iter().any(|list| {
                    from.iter().chain(&to).all(|mark| list.contains(mark))
                        && (is_net || list.len() == from.len() + to.len())
                })
            } else {
                from.iter().all(|&a| to.iter().all(|&b| self.clash(a, b)))
            };
            assert!(holds, "{link:?} in {because}");
        }
        for gone in &step.eliminations {
            assert_ne!(self.answer[gone.cell], Some(gone.digit), "{because}");
            let follows_sums = step.technique == Technique::ForcingNet && step.links.is_empty();
            assert!(
                rests_on_more(step.technique)
                    || follows_sums
                    || !self.can_be_met(&lists, (gone.cell, gone.digit)),
                "{because}"
            );
            assert!(self.marks.remove(&(gone.cell, gone.digit)), "{because}");
        }
    }
}

/// Whether it needs more than the units: uniqueness, sums, other grids or the solution.
fn rests_on_more(technique: Technique) -> bool {
    use Technique::*;
    [UniqueRectangle, UniqueLoop, Bug, CageSum, InniesAndOuties, SharedBox, OtherGrid, Reveal]
        .contains(&technique)
}

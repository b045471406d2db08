//! The sets of different digits that make a sum in some cells, and why the others do not.

use arrayvec::ArrayVec;
use itertools::Itertools;

use super::candidates::Candidates;
use super::notes::Notes;
use super::set::{Cells, Digits, Width};
use super::sum::{Equation, Sum};
use super::words::{a, and, or};
use crate::puzzle::{Digit, Size};
use crate::solve::Candidate;
use crate::solve::masks::place_singles;
use crate::solve::sums::combinations;

/// More combinations than this are counted, and not spelt out.
const MOST_LISTED: usize = 6;

/// The candidates of each of some cells, in their order.
pub type Members = ArrayVec<u16, { Size::LARGEST.side() }>;

/// A set of digits that makes a sum, and the candidates that take part.
#[derive(Clone)]
pub struct Way {
    pub digits: Digits,
    members: Members,
}

/// The ways to fill the empty cells of a sum, which must all differ.
#[derive(Clone)]
pub struct Combinations<'a, W: Width> {
    pub sum: &'a Sum<W>,
    pub cells: Cells<W>,
    /// Those that the cells' candidates allow, and that have not been excluded since.
    pub ways: Vec<Way>,
    /// Every set of digits with that sum.
    sets: &'static [u16],
    /// Each reason for which some were [excluded](Self::exclude), and those.
    excluded: Vec<(String, Vec<Digits>)>,
}

impl<'a, W: Width> Combinations<'a, W> {
    /// `None` unless the sum's empty cells are all added, and all see each other.
    pub fn of(notes: &Notes<W>, sum: &'a Sum<W>) -> Option<Self> {
        let Equation { added: cells, taken, total } = sum.rest(notes.grid());
        let sees_the_rest = |cell| (cells - Cells::of(cell)).is_within(notes.geometry.peers(cell));
        if !taken.is_empty() || !cells.iter().all(sees_the_rest) {
            return None;
        }
        let offered = notes.digits_of(cells).bits();
        let sets = combinations(notes.grid().size(), cells.len(), total.try_into().ok()?);
        let ways = sets.iter().filter(|&set| set & !offered == 0).filter_map(|&set| {
            let mut members: Members =
                cells.iter().map(|cell| notes.digits(cell).bits() & set).collect();
            place_singles(&mut members, set)
                .then(|| Way { digits: Digits::from_bits(set), members })
        });
        Some(Self { sum, cells, ways: ways.collect(), sets, excluded: Vec::new() })
    }

    /// Drops the ways that fail for a reason outside the sum, given as the start of a sentence.
    pub fn exclude(&mut self, reason: String, fails: impl Fn(Digits) -> bool) {
        let gone = self.ways.extract_if(.., |way| fails(way.digits)).map(|way| way.digits);
        self.excluded.push((reason, gone.collect()));
    }

    /// The candidates of the cells that take part in none of the ways.
    pub fn unused(&self, notes: &Notes<W>) -> Candidates<W> {
        let mut unused = Candidates::EMPTY;
        for (place, cell) in self.cells.iter().enumerate() {
            let used = self.ways.iter().fold(0, |used, way| used | way.members[place]);
            for digit in (notes.digits(cell) - Digits::from_bits(used)).iter() {
                unused[digit] = unused[digit] | Cells::of(cell);
            }
        }
        unused
    }

    /// The digits that every way has.
    pub fn needed(&self) -> Digits {
        self.ways.iter().map(|way| way.digits).reduce(|all, one| all & one).unwrap_or(Digits::EMPTY)
    }

    /// Whether some way has the digit.
    pub fn has(&self, digit: Digit) -> bool {
        self.ways.iter().any(|way| way.digits.contains(digit))
    }

    /// The sum, why each other combination is excluded, and which are left. It has no full stop.
    pub fn account(&self, notes: &Notes<W>) -> String {
        let left = self.ways.iter().map(|way| way.digits).collect_vec();
        let is_accounted = |set: &Digits| {
            left.contains(set) || self.excluded.iter().any(|(_, its)| its.contains(set))
        };
        let others =
            self.sets.iter().map(|&set| Digits::from_bits(set)).filter(|set| !is_accounted(set));
        let offered = notes.digits_of(self.cells);
        let (fitting, lacking): (Vec<_>, Vec<_>) = others.partition(|set| set.is_within(offered));

        let mut reasons: Vec<(String, Vec<Digits>)> = Vec::new();
        if let Some(absent) = lacking.iter().map(|&set| set - offered).reduce(|all, one| all | one)
        {
            let reason = format!("No cell there can be {}", or(notes.geometry.symbols(absent)));
            reasons.push((reason, lacking));
        }
        for set in fitting {
            let reason = obstacle(notes, self.cells, set, "Only");
            match reasons.iter_mut().find(|(known, _)| *known == reason) {
                Some((_, sets)) => sets.push(set),
                None => reasons.push((reason, vec![set])),
            }
        }
        let exclusions = reasons.iter().chain(&self.excluded).map(|(reason, sets)| {
            format!("{reason}, which excludes {}. ", spelt(notes, sets, and))
        });
        let exclusions: String = exclusions.collect();
        let verb = if exclusions.is_empty() { "takes" } else { "leaves" };
        let statement = self.sum.statement(notes.grid());
        let one_of = if left.len() > MOST_LISTED { "one of " } else { "" };
        format!("{statement}. {exclusions}That {verb} {one_of}{}", spelt(notes, &left, or))
    }

    /// Why a digit that some ways have cannot go in this cell. It has no full stop.
    pub fn why_not(&self, notes: &Notes<W>, Candidate { cell, digit }: Candidate) -> String {
        let (geometry, others) = (notes.geometry, self.cells - Cells::of(cell));
        let having = self.ways.iter().rev().filter(|way| way.digits.contains(digit));
        let mut needs = having.map(|way| {
            let rest = way.digits - Digits::of(digit);
            let obstacle = obstacle(notes, others, rest, "of those only");
            format!("{}, but {obstacle}", and(geometry.symbols(rest)))
        });
        format!(
            "With {} in {cell} the rest must be {}",
            a(geometry.symbol(digit)),
            needs.join("; or ")
        )
    }
}

/// Why as many cells as digits cannot take one each. By Hall's theorem, some of the digits have too
/// few places or some of the cells too few digits, and the fewest such are the easiest to see.
fn obstacle<W: Width>(notes: &Notes<W>, cells: Cells<W>, set: Digits, only: &str) -> String {
    let symbols = |digits| or(notes.geometry.symbols(digits));
    let of_size = |size: usize| {
        let crowded = set.subsets(size).find_map(|digits| {
            let places = digits.union_of(|digit| notes.cells(digit)) & cells;
            (places.len() < size).then(|| match places.len() {
                0 => format!("{} cannot be {}", and(cells.iter()), symbols(digits)),
                _ => format!("{only} {} can be {}", and(places.iter()), symbols(digits)),
            })
        });
        crowded.or_else(|| {
            let few = cells.subsets(size).find(|&few| (notes.digits_of(few) & set).len() < size)?;
            Some(format!("{} can only be {}", and(few.iter()), symbols(notes.digits_of(few))))
        })
    };
    (1..=cells.len()).find_map(of_size).unwrap_or_else(|| "they do not fit".into())
}

/// `1+5 or 2+4`, from sets in the order of [`combinations`].
fn spelt<W: Width>(notes: &Notes<W>, sets: &[Digits], list: fn(Vec<String>) -> String) -> String {
    if sets.len() > MOST_LISTED {
        return format!("{} combinations", sets.len());
    }
    list(sets.iter().rev().map(|&set| notes.geometry.symbols(set).join("+")).collect())
}

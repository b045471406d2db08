//! How hard a puzzle is, on Sudoku Explainer's scale.
//!
//! The puzzle is solved by always taking the step that the scale rates lowest. That is not quite
//! the order in which hints teach: the scale has no W-wing, for one.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::logic::chains::{self, LONGEST, MIXED, MIXED_GROUPED, ONE_DIGIT, ONE_DIGIT_GROUPED};
use super::logic::forcing::{self, Reach};
use super::logic::{
    Deduction, Finder, Geometry, Narrow, Notes, Single, fish, singles, subsets, uniqueness, wings,
};
use super::{Technique, solve_in};
use crate::puzzle::UnitKind::{Box, Column, Row};
use crate::puzzle::{Grid, Layout, Unit};

/// A band of ratings, as a word for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Difficulty {
    /// Below 2.5: no pencil marks are needed.
    Easy,
    /// From 2.5: locked candidates, pairs, triples and basic fish.
    Medium,
    /// From 4.0: two-link patterns, small wings and unique rectangles and loops.
    Hard,
    /// From 5.0: larger patterns, and chains.
    Expert,
    /// From 7.5: forcing chains and nets.
    Extreme,
}

impl Difficulty {
    /// Every band, easiest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];

    /// The word, as in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
            Self::Extreme => "extreme",
        }
    }

    fn of(tenths: Tenths) -> Self {
        match tenths {
            ..25 => Self::Easy,
            25..40 => Self::Medium,
            40..50 => Self::Hard,
            50..75 => Self::Expert,
            75.. => Self::Extreme,
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The text does not name a difficulty.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a difficulty is easy, medium, hard, expert or extreme")]
#[non_exhaustive]
pub struct ParseDifficultyError;

impl FromStr for Difficulty {
    type Err = ParseDifficultyError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = Self::ALL.iter().find(|each| each.name().eq_ignore_ascii_case(text));
        named.copied().ok_or(ParseDifficultyError)
    }
}

/// The hardest step that a puzzle needs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Rating {
    /// Its number on Sudoku Explainer's scale, from 1.0 to 9.5 in tenths.
    #[serde(rename = "rating")]
    pub value: f64,
    /// The band of that number.
    pub difficulty: Difficulty,
    /// Its technique. [`Technique::Reveal`] means that the puzzle is beyond them all.
    pub hardest: Technique,
}

/// As in `hard (4.2, XY-wing)`.
impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { value, difficulty, hardest } = self;
        match hardest {
            Technique::Reveal => write!(f, "{difficulty} (about {value:.1} or more)"),
            _ => write!(f, "{difficulty} ({value:.1}, {hardest})"),
        }
    }
}

/// Rates a classic puzzle. `None` unless it has exactly one solution and an empty cell.
pub fn rate(givens: &Grid) -> Option<Rating> {
    solve_in(Layout::classic(), givens).ok()?.unique()?;
    rate_up_to(givens, Difficulty::Extreme)
}

/// Rates a proper puzzle, but gives up as soon as it proves harder than `limit`.
pub(super) fn rate_up_to(givens: &Grid, limit: Difficulty) -> Option<Rating> {
    let mut notes = Notes::new(Geometry::classic(), givens);
    let mut hardest = None;
    while !notes.empty_cells().is_empty() {
        let step = place(&mut notes).or_else(|| eliminate(&mut notes, limit));
        hardest = hardest.max(step.or(Some((BEYOND, Technique::Reveal))));
        if step.is_none() {
            break;
        }
    }
    let (tenths, hardest) = hardest?;
    let difficulty = Difficulty::of(tenths);
    (difficulty <= limit).then_some(Rating { value: f64::from(tenths) / 10.0, difficulty, hardest })
}

type Tenths = u8;
type SingleFinder = fn(&Notes<Narrow>) -> Option<Single>;

/// For a puzzle that no technique here finishes. The scale's nested chains start here.
const BEYOND: Tenths = 95;

/// The steps that write a digit.
const PLACEMENTS: &[(Tenths, Technique, SingleFinder)] = &[
    (10, Technique::HiddenSingle, singles::last_in_unit),
    (12, Technique::HiddenSingle, |notes| singles::hidden(notes, Unit::of_kind(Box)).next()),
    (15, Technique::HiddenSingle, |notes| singles::hidden(notes, lines()).next()),
    (17, Technique::LockedCandidates, |notes| {
        direct(notes, subsets::locked(notes, Unit::of_kind(Box)), |unit| Unit::of_kind(unit.kind()))
    }),
    (19, Technique::LockedCandidates, |notes| {
        direct(notes, subsets::locked(notes, lines()), |unit| Unit::of_kind(unit.kind()))
    }),
    (20, Technique::HiddenPair, |notes| direct(notes, subsets::hidden(notes, 2), |unit| [unit])),
    (23, Technique::NakedSingle, |notes| singles::naked(notes).next()),
    (25, Technique::HiddenTriple, |notes| direct(notes, subsets::hidden(notes, 3), |unit| [unit])),
];

/// The steps that rule candidates out. From [`CHAINS`] up, length adds to the number.
const ELIMINATIONS: &[(Tenths, Finder<Narrow>)] = &[
    (26, |notes| subsets::locked(notes, Unit::of_kind(Box)).next()),
    (28, |notes| subsets::locked(notes, lines()).next()),
    (30, |notes| subsets::naked(notes, 2)),
    (32, |notes| fish::basic(notes, 2)),
    (34, |notes| subsets::hidden(notes, 2).next()),
    (36, |notes| subsets::naked(notes, 3)),
    (38, |notes| fish::basic(notes, 3)),
    (40, |notes| subsets::hidden(notes, 3).next()),
    (40, |notes| two_links(notes, Technique::Skyscraper)),
    (41, |notes| two_links(notes, Technique::TwoStringKite)),
    (42, |notes| chains::shortest(notes, ONE_DIGIT, 2)),
    (42, |notes| wings::all(notes, 3).find(|wing| wing.technique == Technique::XyWing)),
    (43, |notes| chains::shortest(notes, ONE_DIGIT_GROUPED, 2)),
    (44, |notes| wings::all(notes, 3).next()),
    (45, |notes| uniqueness::unique_loop(notes, 4)),
    (46, |notes| uniqueness::unique_loop(notes, 6)),
    (47, |notes| uniqueness::unique_loop(notes, 8)),
    (50, |notes| subsets::naked(notes, 4)),
    (52, |notes| fish::basic(notes, 4)),
    (54, |notes| subsets::hidden(notes, 4).next()),
    (54, |notes| chains::shortest(notes, ONE_DIGIT, 3)),
    (55, |notes| wings::all(notes, 4).next()),
    (56, uniqueness::grave),
    (57, |notes| chains::shortest(notes, ONE_DIGIT_GROUPED, 3)),
    (58, |notes| chains::shortest(notes, ONE_DIGIT, 4)),
    (61, |notes| chains::shortest(notes, ONE_DIGIT_GROUPED, 4)),
    (63, |notes| wings::all(notes, 5).next()),
    (66, |notes| chains::shortest(notes, ONE_DIGIT, LONGEST)),
    (70, |notes| chains::shortest(notes, MIXED, LONGEST)),
    (75, |notes| forcing::shortest(notes, Reach::OneDigit)),
    (80, |notes| forcing::shortest(notes, Reach::Chains)),
    (85, |notes| chains::shortest(notes, MIXED_GROUPED, LONGEST)),
    (85, |notes| forcing::shortest(notes, Reach::Net)),
];

const CHAINS: Tenths = 66;

/// A chain gains a tenth for each of these that its number of links reaches.
const LENGTHS: [usize; 9] = [4, 6, 8, 12, 16, 24, 32, 48, 64];

fn place(notes: &mut Notes<Narrow>) -> Option<(Tenths, Technique)> {
    PLACEMENTS.iter().find_map(|&(tenths, technique, find)| {
        notes.place(find(notes)?.candidate);
        Some((tenths, technique))
    })
}

fn eliminate(notes: &mut Notes<Narrow>, limit: Difficulty) -> Option<(Tenths, Technique)> {
    let mut allowed = ELIMINATIONS.iter().take_while(|(base, _)| Difficulty::of(*base) <= limit);
    let (base, found) = allowed.find_map(|&(base, find)| Some((base, find(notes)?)))?;
    notes.eliminate(found.eliminations);
    let reached = LENGTHS.iter().filter(|&&length| base >= CHAINS && found.links.len() >= length);
    Some((base + reached.count() as Tenths, found.technique))
}

fn lines() -> impl Iterator<Item = Unit> {
    Unit::of_kind(Row).chain(Unit::of_kind(Column))
}

fn two_links(notes: &Notes<Narrow>, technique: Technique) -> Option<Deduction<Narrow>> {
    chains::shortest(notes, ONE_DIGIT, 2).filter(|chain| chain.technique == technique)
}

/// A hidden single that one pattern uncovers close by, which a player sees without pencil marks.
fn direct<Units: IntoIterator<Item = Unit>>(
    notes: &Notes<Narrow>,
    mut patterns: impl Iterator<Item = Deduction<Narrow>>,
    close_to: fn(Unit) -> Units,
) -> Option<Single> {
    patterns.find_map(|pattern| {
        let mut after = notes.clone();
        after.eliminate(pattern.eliminations);
        singles::hidden(&after, close_to(pattern.unit)).next()
    })
}

//! The order in which hints try the techniques that rule candidates out.

use super::Technique::{self, CageSum, InniesAndOuties};
use super::logic::chains::{self, LONGEST, MIXED, MIXED_GROUPED, ONE_DIGIT, ONE_DIGIT_GROUPED};
use super::logic::forcing::{self, Reach};
use super::logic::{Finder, Width, cages, fish, samurai, subsets, trial, uniqueness, wings};

/// Those within a unit or a sum, which are quick to find.
pub fn basic<W: Width>() -> &'static [Finder<W>] {
    &[
        samurai::shared_box,
        |notes| cages::combination(notes, CageSum),
        |notes| cages::needed_digit(notes, CageSum),
        |notes| subsets::locked(notes, notes.geometry.units()).next(),
        subsets::seen_from_afar,
        |notes| cages::locked_digit(notes, CageSum),
        |notes| cages::combination(notes, InniesAndOuties),
        |notes| cages::needed_digit(notes, InniesAndOuties),
        cages::out_of_reach,
        |notes| cages::locked_digit(notes, InniesAndOuties),
        |notes| subsets::naked(notes, 2),
        |notes| subsets::hidden(notes, 2).next(),
        |notes| subsets::naked(notes, 3),
        |notes| subsets::hidden(notes, 3).next(),
        cages::clash,
    ]
}

/// The rest, in the order of [`Technique`].
pub fn advanced<W: Width>() -> &'static [Finder<W>] {
    &[
        |notes| fish::basic(notes, 2),
        |notes| fish::basic(notes, 3),
        |notes| wings::all(notes, 3).find(|wing| wing.technique == Technique::XyWing),
        |notes| chains::shortest(notes, ONE_DIGIT, 2),
        |notes| fish::finned(notes, 2),
        |notes| chains::shortest(notes, ONE_DIGIT_GROUPED, 2),
        |notes| wings::all(notes, 3).next(),
        |notes| {
            chains::shortest(notes, MIXED, 3).filter(|chain| chain.technique == Technique::WWing)
        },
        |notes| uniqueness::unique_loop(notes, 4),
        |notes| uniqueness::unique_loop(notes, 6).or_else(|| uniqueness::unique_loop(notes, 8)),
        |notes| subsets::naked(notes, 4),
        |notes| subsets::hidden(notes, 4).next(),
        |notes| fish::basic(notes, 4),
        uniqueness::grave,
        |notes| fish::finned(notes, 3),
        |notes| wings::all(notes, 4).next(),
        |notes| fish::finned(notes, 4),
        |notes| chains::shortest(notes, MIXED_GROUPED, LONGEST),
        |notes| wings::all(notes, 5).chain(wings::all(notes, 6)).next(),
        |notes| forcing::most_useful(notes, Reach::Chains),
        |notes| forcing::most_useful(notes, Reach::Net),
        trial::shortest,
    ]
}

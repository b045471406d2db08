//! The names of the techniques.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The reasoning behind a [`Hint`](super::Hint) or a [`Step`](super::Step).
///
/// They compare as listed: easiest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Technique {
    /// An entry differs from the solution.
    Mistake,
    /// A cell's pencil marks lack its digit.
    LostMark,
    /// Digits that are already placed rule out some pencil marks.
    Tidy,
    /// A digit has one place left in a unit.
    HiddenSingle,
    /// A cell has one digit left.
    NakedSingle,
    /// Only some digits can make the sum of a cage.
    CageSum,
    /// A given in another grid of a samurai sees cells of the box that it shares with this one.
    SharedBox,
    /// A digit's places in one unit all lie in another.
    LockedCandidates,
    /// The rule of 45: a unit's digits have a known sum, and so have the cells by which its cages
    /// fall short of it or stick out.
    InniesAndOuties,
    /// Two cells of a unit share two digits and have no others.
    NakedPair,
    /// Two digits share two cells of a unit and have no others.
    HiddenPair,
    /// Three cells of a unit share three digits and have no others.
    NakedTriple,
    /// Three digits share three cells of a unit and have no others.
    HiddenTriple,
    /// A digit's places in two lines lie in the same two crossing lines.
    XWing,
    /// A digit's places in three lines lie in the same three crossing lines.
    Swordfish,
    /// Either digit of a two-digit cell forces the same third digit into one of two others.
    XyWing,
    /// A digit has two places in each of two parallel lines, and one of each lies in a third.
    Skyscraper,
    /// A digit has two places in a row and in a column, and one of each lies in the same box.
    TwoStringKite,
    /// Any other chain of two strong links on one digit.
    TurbotFish,
    /// An X-wing but for further places in one box.
    FinnedXWing,
    /// A chain of two strong links, one of them between a row and a column of a box.
    EmptyRectangle,
    /// An XY-wing whose middle cell may also be the third digit.
    XyzWing,
    /// Two cells have the same two digits, and a unit keeps one of the digits out of one of them.
    WWing,
    /// Four cells must not be left with two digits that could be swapped.
    UniqueRectangle,
    /// The same for a loop of six or eight cells.
    UniqueLoop,
    /// Four cells of a unit share four digits and have no others.
    NakedQuad,
    /// Four digits share four cells of a unit and have no others.
    HiddenQuad,
    /// A digit's places in four lines lie in the same four crossing lines.
    Jellyfish,
    /// The grid must not be left with two digits in every cell: the bivalue universal grave.
    Bug,
    /// A swordfish but for further places in one box.
    FinnedSwordfish,
    /// A wing of four cells and four digits.
    WxyzWing,
    /// A jellyfish but for further places in one box.
    FinnedJellyfish,
    /// A chain of three or more strong links on one digit.
    XChain,
    /// A chain through cells that have two digits each.
    XyChain,
    /// Any other chain of alternating strong and weak links.
    AlternatingChain,
    /// A wing of five or six cells.
    AlmostLockedSet,
    /// Chains from one candidate rule out all that a cell, or a digit in a unit, has left.
    ForcingChain,
    /// The singles that follow from one candidate end in a contradiction.
    ForcingNet,
    /// This grid of a samurai cannot be finished on its own, so a digit of a shared box comes from
    /// the solution of the whole.
    OtherGrid,
    /// No technique here applies, so the digit comes from the solution.
    Reveal,
}

impl Technique {
    /// What players call it, as written within a sentence.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Mistake => "mistake",
            Self::LostMark => "lost mark",
            Self::Tidy => "tidying",
            Self::HiddenSingle => "hidden single",
            Self::NakedSingle => "naked single",
            Self::LockedCandidates => "locked candidates",
            Self::NakedPair => "naked pair",
            Self::HiddenPair => "hidden pair",
            Self::NakedTriple => "naked triple",
            Self::HiddenTriple => "hidden triple",
            Self::XWing => "X-wing",
            Self::Swordfish => "swordfish",
            Self::XyWing => "XY-wing",
            Self::Reveal => "reveal",
            Self::Skyscraper => "skyscraper",
            Self::TwoStringKite => "two-string kite",
            Self::TurbotFish => "turbot fish",
            Self::FinnedXWing => "finned X-wing",
            Self::EmptyRectangle => "empty rectangle",
            Self::XyzWing => "XYZ-wing",
            Self::WWing => "W-wing",
            Self::UniqueRectangle => "unique rectangle",
            Self::UniqueLoop => "unique loop",
            Self::NakedQuad => "naked quad",
            Self::HiddenQuad => "hidden quad",
            Self::Jellyfish => "jellyfish",
            Self::Bug => "bivalue universal grave",
            Self::FinnedSwordfish => "finned swordfish",
            Self::WxyzWing => "WXYZ-wing",
            Self::FinnedJellyfish => "finned jellyfish",
            Self::XChain => "X-chain",
            Self::XyChain => "XY-chain",
            Self::AlternatingChain => "alternating inference chain",
            Self::AlmostLockedSet => "almost locked set",
            Self::ForcingChain => "forcing chain",
            Self::ForcingNet => "forcing net",
            Self::CageSum => "cage sum",
            Self::InniesAndOuties => "innies and outies",
            Self::SharedBox => "shared box",
            Self::OtherGrid => "other grid",
        }
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

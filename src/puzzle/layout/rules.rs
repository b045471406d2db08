use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// A way in which a puzzle differs from rows, columns and boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Rule {
    /// Each long diagonal holds every digit.
    Diagonal,
    /// So do four windows of a 9×9 grid.
    Windoku,
    /// The regions are not boxes.
    Jigsaw,
    /// There are cages with sums.
    Killer,
    /// The grid is one of five that share their corner boxes.
    Samurai,
}

impl Rule {
    /// The rule as JSON spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Diagonal => "diagonal",
            Self::Windoku => "windoku",
            Self::Jigsaw => "jigsaw",
            Self::Killer => "killer",
            Self::Samurai => "samurai",
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Which puzzles are read, and by what rules. As text it is `classic`, `auto`, or the names of
/// rules joined by commas.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rules {
    /// Only 9×9 grids, by rows, columns and boxes.
    Classic,
    /// Any size, by the rules that the picture or file shows.
    #[default]
    Auto,
    /// Any size, by just these rules. Regions and cages still come from the picture or file.
    Only(Vec<Rule>),
}

/// The text does not name [`Rules`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("rules are auto, classic, or any of diagonal, windoku, jigsaw and killer joined by commas")]
#[non_exhaustive]
pub struct ParseRulesError;

impl FromStr for Rules {
    type Err = ParseRulesError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let rule = |name: &str| {
            let rules = [Rule::Diagonal, Rule::Windoku, Rule::Jigsaw, Rule::Killer];
            rules.into_iter().find(|rule| rule.name() == name.trim()).ok_or(ParseRulesError)
        };
        match text.to_ascii_lowercase().as_str() {
            "classic" => Ok(Self::Classic),
            "auto" => Ok(Self::Auto),
            names => names.split(',').map(rule).try_collect().map(Self::Only),
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Classic => f.write_str("classic"),
            Self::Auto => f.write_str("auto"),
            Self::Only(rules) => f.write_str(&rules.iter().join(",")),
        }
    }
}

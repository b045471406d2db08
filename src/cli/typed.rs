//! Corrections as a person types them, by flag or in a file, with digits as the puzzle prints them.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Deserializer, de};

use super::failure::Failure;
use crate::Corrections;
use crate::puzzle::{Cell, Digit, Layout, LayoutError, Rules, Size, Symbols};

/// The content of a cell: `7`, `12` or `C`.
#[derive(Clone)]
pub struct Printed(pub String);

impl<'de> Deserialize<'de> for Printed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match serde_json::Value::deserialize(deserializer)? {
            serde_json::Value::Number(number) => {
                Ok(Self(number.to_string().trim_end_matches(".0").into()))
            }
            serde_json::Value::String(text) => Ok(Self(text)),
            serde_json::Value::Null => Ok(Self(".".into())),
            _ => Err(de::Error::custom("a digit is written like 7 or \"C\", or null for none")),
        }
    }
}

impl Printed {
    /// `.` is no digit, and nor is `0` unless it is a symbol.
    fn digit(&self, symbols: Symbols) -> Result<Option<Digit>, Failure> {
        match symbols.digit(&self.0) {
            None if ![".", "0"].contains(&&*self.0) => {
                let digits = match symbols.are_numbers() {
                    true => format!("go from 1 to {}", symbols.size().side()),
                    false => format!("are {}", symbols.to_string().chars().join(" ")),
                };
                Err(Failure::usage(format!(
                    "the puzzle has no digit {}; its digits {digits}",
                    self.0
                )))
            }
            digit => Ok(digit),
        }
    }
}

#[derive(Clone, Default)]
pub struct TypedCorrections {
    pub givens: BTreeMap<Cell, Printed>,
    pub entries: BTreeMap<Cell, Printed>,
    /// All that holds no digit.
    pub rest: Corrections,
}

impl TypedCorrections {
    pub fn is_empty(&self) -> bool {
        self.is_about_no_cell() && !self.rest.confirm
    }

    /// Whether it could be said of any grid.
    pub fn is_about_no_cell(&self) -> bool {
        self.givens.is_empty() && self.entries.is_empty() && !self.is_about_layout()
    }

    fn is_about_layout(&self) -> bool {
        let mut rest = self.rest.clone();
        rest.confirm = false;
        !rest.is_empty()
    }

    /// Refuses what could fit no grid that is read under these rules.
    pub fn check(&self, rules: &Rules) -> Result<(), Failure> {
        if *rules != Rules::Classic {
            return Ok(());
        }
        if self.is_about_layout() {
            return Err(Failure::usage("--rules classic takes no regions, cages or rules"));
        }
        self.about(Layout::classic()).map(drop)
    }

    /// As corrections to a grid that was read with this layout.
    pub fn about(&self, layout: &Layout) -> Result<Corrections, Failure> {
        let size = layout.size();
        let digits = |printed: &BTreeMap<Cell, Printed>| {
            let digit = |(&cell, printed): (&Cell, &Printed)| match size.contains(cell) {
                true => Ok((cell, printed.digit(layout.symbols())?)),
                false => Err(Failure::usage(LayoutError::Outside { cell, size })),
            };
            printed.iter().map(digit).collect::<Result<BTreeMap<_, _>, Failure>>()
        };
        let mut corrections = self.rest.clone();
        (corrections.givens, corrections.entries) = (digits(&self.givens)?, digits(&self.entries)?);
        if size > Size::CLASSIC && corrections.entries.values().any(Option::is_some) {
            return Err(Failure::usage("a player's entries are taken only in grids up to 9×9"));
        }
        corrections.layout(layout).map_err(Failure::usage)?;
        Ok(corrections)
    }
}

//! A layout as the fields of a JSON object.

use serde::{Deserialize, Deserializer, Serialize, de};

use super::{Cage, Layout, LayoutError, Regions, Rule, Samurai, Symbols};
use crate::puzzle::Size;

/// Only `size` must be there.
#[derive(Deserialize)]
pub struct Stored {
    size: Size,
    symbols: Option<String>,
    #[serde(default)]
    lettered: bool,
    #[serde(default)]
    rules: Vec<Rule>,
    regions: Option<Regions>,
    #[serde(default)]
    cages: Vec<Cage>,
    samurai: Option<Samurai>,
}

/// A puzzle's size, symbols, regions, further units and cages.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct LayoutFields {
    size: Size,
    /// One character for each digit, with A to G for 10 to 16.
    symbols: String,
    /// The symbols `A` to `G` are printed as such, and not as 10 to 16.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    lettered: bool,
    rules: Vec<Rule>,
    regions: Regions,
    cages: Vec<Cage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    samurai: Option<Samurai>,
}

impl Layout {
    /// From among other fields, where it may be missing. A flattened `Option` would hide errors.
    pub(crate) fn deserialize_if_present<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Option<Self>, D::Error> {
        let fields = serde_json::Value::deserialize(deserializer)?;
        let layout = fields.get("size").map(|_| Self::deserialize(&fields));
        layout.transpose().map_err(de::Error::custom)
    }
}

impl From<Layout> for LayoutFields {
    fn from(layout: Layout) -> Self {
        let (size, symbols) = (layout.size(), layout.symbols.to_string());
        Self {
            size,
            lettered: !layout.symbols.are_numbers()
                && symbols == Symbols::numbers(size).to_string(),
            symbols,
            rules: layout.rules(),
            samurai: layout.samurai().cloned(),
            regions: layout.regions,
            cages: layout.cages,
        }
    }
}

impl TryFrom<Stored> for Layout {
    type Error = LayoutError;

    fn try_from(stored: Stored) -> Result<Self, LayoutError> {
        let Stored { size, symbols, lettered, rules, regions, cages, samurai } = stored;
        let parts = [
            (Rule::Jigsaw, "regions", regions.is_some()),
            (Rule::Killer, "cages", !cages.is_empty()),
            (Rule::Samurai, "other grids", samurai.is_some()),
        ];
        if let Some(&(rule, part, _)) = parts.iter().find(|part| rules.contains(&part.0) && !part.2)
        {
            return Err(LayoutError::Missing(rule, part));
        }
        let numbers = Symbols::numbers(size);
        let symbols = match symbols {
            Some(text) if lettered || !text.eq_ignore_ascii_case(&numbers.to_string()) => {
                Symbols::new(&text).ok_or(LayoutError::Symbols(size))?
            }
            _ => numbers,
        };
        let layout = Self::boxed(size)
            .with_symbols(symbols)?
            .with_regions(regions.unwrap_or_else(|| Regions::boxes(size)))?
            .with_diagonals(rules.contains(&Rule::Diagonal))
            .with_windows(rules.contains(&Rule::Windoku))?
            .with_cages(cages)?;
        samurai.into_iter().try_fold(layout, Self::with_samurai)
    }
}

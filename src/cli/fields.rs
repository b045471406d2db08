//! A rating and a nudge as fields of the `csv` and `line` formats.

use crate::solve::{Nudge, Rating};

/// `rating`, `difficulty` and `hardest`, spelt as in JSON, or three blanks.
pub fn rating(rating: Option<Rating>) -> [String; 3] {
    let Some(Rating { value, difficulty, hardest, .. }) = rating else { return Default::default() };
    let hardest = serde_json::json!(hardest);
    [format!("{value:.1}"), difficulty.to_string(), hardest.as_str().unwrap_or_default().to_owned()]
}

/// What `--rate` and `--reveal nudge` add to the end of a line, each field after a tab.
pub fn line_ending(rated: Option<Rating>, nudge: Option<&Nudge>) -> String {
    let rated = rated.into_iter().flat_map(|rated| rating(Some(rated)));
    rated.chain(nudge.map(|nudge| nudge.text.clone())).map(|field| format!("\t{field}")).collect()
}

//! Links that open a puzzle on another site.

use itertools::Itertools;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use crate::puzzle::{Cell, Puzzle, PuzzleGrid, Regions, Rule, Trust, UnitKind};

/// A site on which a puzzle can be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Site {
    /// It takes any puzzle but a samurai.
    SudokuPad,
    /// It takes classic puzzles.
    SudokuCoach,
    /// So does this.
    SudokuWiki,
}

/// Why a link would open another puzzle than the one that is meant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum LinkError {
    #[error("a link to this site holds only a classic puzzle; SudokuPad takes other kinds")]
    NotClassic,
    #[error("no link holds a samurai")]
    Samurai,
    #[error("a link would leave out the rules that are not known: {0}")]
    UncheckedRules(String),
    #[error("its reading is not vouched for, and a link would not say so")]
    NotVouched,
}

/// A link to a puzzle's givens and rules, with nothing that would spoil it. Its digits are numbers,
/// whatever its symbols. [`items`](super::items) reads it back.
///
/// # Errors
/// If the link could not hold all of the puzzle.
pub fn link(puzzle: &Puzzle, site: Site) -> Result<String, LinkError> {
    let grid = puzzle.first();
    // Messengers take a final full stop for the end of the sentence.
    let digits = || grid.givens.to_string().replace('.', "0");
    match site {
        _ if puzzle.layout(0).has(Rule::Samurai) => Err(LinkError::Samurai),
        _ if puzzle.trust != Trust::Vouched => Err(LinkError::NotVouched),
        _ if !puzzle.unchecked_rules.is_empty() => {
            Err(LinkError::UncheckedRules(puzzle.unchecked_rules.join(", ")))
        }
        Site::SudokuPad => {
            let code = lz_str::compress_to_base64(&f_puzzles(grid).to_string());
            Ok(format!(
                "https://sudokupad.app/fpuzzles{}",
                utf8_percent_encode(&code, NON_ALPHANUMERIC)
            ))
        }
        _ if !grid.layout.is_classic() => Err(LinkError::NotClassic),
        Site::SudokuCoach => Ok(format!("https://sudoku.coach/en/play/{}", digits())),
        Site::SudokuWiki => Ok(format!("https://www.sudokuwiki.org/sudoku.htm?bd={}", digits())),
    }
}

fn f_puzzles(PuzzleGrid { layout, givens, .. }: &PuzzleGrid) -> Value {
    let (size, regions) = (layout.size(), layout.regions());
    let has_own_regions = *regions != Regions::boxes(size);
    let cell = |cell| {
        let mut own =
            givens[cell].map_or(json!({}), |digit| json!({"value": digit, "given": true}));
        if has_own_regions {
            own["region"] = regions.of(cell).into();
        }
        own
    };
    let names = |cells: &[Cell]| cells.iter().map(|it| it.to_string().to_uppercase()).collect_vec();
    let cages = layout
        .cages()
        .iter()
        .map(|it| json!({"cells": names(&it.cells), "value": it.sum.to_string()}));
    let windows = layout.units().into_iter().filter(|(unit, _)| unit.kind() == UnitKind::Window);
    let mut members = json!({
        "size": size,
        "grid": size.cells().map(cell).collect_vec().chunks(size.side()).collect_vec(),
        "diagonal+": layout.has(Rule::Diagonal),
        "diagonal-": layout.has(Rule::Diagonal),
        "killercage": cages.collect_vec(),
        "extraregion": windows.map(|(_, cells)| json!({"cells": names(&cells)})).collect_vec(),
    });
    // SudokuPad draws a diagonal whose member is there at all.
    members
        .as_object_mut()
        .into_iter()
        .for_each(|all| all.retain(|_, it| *it != false && *it != json!([])));
    members
}

//! One puzzle in the ipuz format, which has room for other sizes and rules.

use serde_json::{Value, json};

use crate::catalog::Listing;
use crate::puzzle::{Cell, Grid, Regions, Rule, UnitKind};

const KINDS: [(Rule, &str); 4] = [
    (Rule::Diagonal, "diagonalsudoku"),
    (Rule::Windoku, "hypersudoku"),
    (Rule::Jigsaw, "jigsawsudoku"),
    (Rule::Killer, "killersudoku"),
];

pub fn document(puzzle: &Listing) -> Value {
    let (layout, symbols) = (puzzle.layout(), puzzle.layout().symbols());
    let size = layout.size();
    // The format's usual 0 may be one of the symbols.
    let empty = if symbols.are_numbers() { json!(0) } else { json!(".") };
    let rows = |grid: Grid| {
        let content = |cell| match grid[cell] {
            Some(digit) if symbols.are_numbers() => json!(digit.get()),
            Some(digit) => json!(symbols.name(digit)),
            None => empty.clone(),
        };
        json!(Vec::from_iter(size.cells().map(content).collect::<Vec<_>>().chunks(size.side())))
    };
    let places =
        |cells: &[Cell]| json!(Vec::from_iter(cells.iter().map(|it| [it.column(), it.row()])));

    let has_boxes = *layout.regions() == Regions::boxes(size);
    let regions = layout.regions().cells().into_iter().filter(|_| !has_boxes);
    let is_further = |kind| matches!(kind, UnitKind::Diagonal | UnitKind::Window);
    let further = layout.units().into_iter().filter(|(unit, _)| is_further(unit.kind()));
    let zones = (regions.map(|cells| json!({"cells": places(&cells)}))).chain(
        further.map(|(_, cells)| json!({"cells": places(&cells), "style": {"highlight": true}})),
    );
    let cages =
        layout.cages().iter().map(|it| json!({"cells": places(&it.cells), "value": it.sum}));
    let kinds = KINDS.iter().filter(|kind| layout.has(kind.0)).map(|kind| format!("/{}", kind.1));
    let kinds = std::iter::once(String::new()).chain(kinds);

    let mut document = json!({
        "version": "http://ipuz.org/v2",
        "kind": Vec::from_iter(kinds.map(|kind| format!("http://ipuz.org/sudoku{kind}#1"))),
        "title": puzzle.caption,
        "difficulty": puzzle.rating.map(|rating| rating.difficulty),
        "charset": (!symbols.are_numbers()).then(|| symbols.to_string()),
        "empty": (!symbols.are_numbers()).then_some(&empty),
        "boxes": has_boxes,
        "zones": Vec::from_iter(zones),
        "cages": Vec::from_iter(cages),
        "puzzle": rows(puzzle.givens()),
        "solution": puzzle.solution().map(rows),
    });
    if let Some(members) = document.as_object_mut() {
        members.retain(|_, value| !value.is_null() && *value != json!([]));
    }
    document
}

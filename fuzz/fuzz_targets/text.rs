//! No bytes may make the text reader panic, hang or say nothing, under any rules.

#![no_main]

#[allow(dead_code, unused_imports)]
#[path = "../../src/puzzle/mod.rs"]
mod puzzle;

use puzzle::text::{Strays, items};
use puzzle::{Layout, Rule, Rules};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (rules, strays) = match bytes.len() % 4 {
        0 => (Rules::Classic, Strays::Refuse),
        1 => (Rules::Auto, Strays::Refuse),
        2 => (Rules::Auto, Strays::Unknown),
        _ => (Rules::Only(vec![Rule::Diagonal]), Strays::Unknown),
    };
    let found: Vec<_> = items(bytes, strays).with_rules(rules.clone()).collect();
    assert!(!found.is_empty());
    for item in found {
        let Some(grid) = item.grid() else {
            let error = item.puzzle.unwrap_err();
            assert!(error.line >= 1 && error.column >= 1 && !error.cause.is_empty());
            continue;
        };
        let (size, symbols) = (grid.layout.size(), grid.layout.symbols());
        assert!(rules != Rules::Classic || grid.layout == *Layout::classic());
        for digits in [&grid.givens, &grid.entries].into_iter().chain(item.answers.iter().flatten())
        {
            assert_eq!(symbols.grid(&symbols.spell(digits)), Some(*digits));
        }
        let mut cells =
            grid.doubtful.iter().chain(&item.unknown).copied().chain(grid.marks.cells());
        assert!(cells.all(|cell| size.contains(cell)));
    }
});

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
        match item.puzzle {
            Ok(puzzle) => {
                let (layout, symbols) = (puzzle.layout(), puzzle.layout().symbols());
                assert!(rules != Rules::Classic || layout == Layout::classic());
                for grid in [puzzle.givens, puzzle.entries] {
                    assert_eq!(symbols.grid(&symbols.spell(&grid)), Some(grid));
                }
                assert!(puzzle.unknown.iter().all(|&cell| layout.size().contains(cell)));
            }
            Err(error) => assert!(error.line >= 1 && error.column >= 1),
        }
    }
});

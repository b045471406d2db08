//! No bytes may make the text reader panic, hang or say nothing.

#![no_main]

#[allow(dead_code, unused_imports)]
#[path = "../../src/puzzle/mod.rs"]
mod puzzle;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let results: Vec<_> = puzzle::text::read(bytes).collect();
    assert!(!results.is_empty());
    for result in results {
        match result {
            Ok(grid) => assert_eq!(grid.to_string().parse(), Ok(grid)),
            Err(error) => assert!(error.line >= 1 && error.column >= 1),
        }
    }
});

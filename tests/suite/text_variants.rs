//! Text that holds other sizes and rules, through the library.

use fastrand::Rng;
use serde_json::{Value, json};
use sudolens::puzzle::text::{Item, Site, Strays, TextError, items, link, read};
use sudolens::puzzle::{
    Cage, Cell, Grid, Layout, Puzzle, Regions, Rule, Rules, Samurai, Size, Symbols,
};

use crate::scene::{CLASSIC, classic, solution};

const JIGSAW: &str = "aaabbbaaabbbcccdddccdddecffeeeffffee";

fn under(rules: &str, text: &str) -> Vec<Item> {
    items(text.as_bytes(), Strays::Refuse).with_rules(rules.parse().unwrap()).collect()
}

fn only(rules: &str, text: &str) -> Result<Puzzle, TextError> {
    let found = under(rules, text);
    assert_eq!(found.len(), 1, "{text}\n{found:?}");
    found[0].puzzle.clone()
}

fn sized(side: usize) -> Size {
    Size::new(side).unwrap()
}

/// The width of the first box.
fn box_width(layout: &Layout) -> usize {
    layout.regions().cells()[0].iter().filter(|cell| cell.row() == 1).count()
}

/// Two thirds of a full grid that obeys a layout's boxes.
fn givens(layout: &Layout) -> Grid {
    let (size, width) = (layout.size(), box_width(layout));
    let height = size.side() / width;
    Grid::of_size(size, |cell| {
        let (row, column) = (usize::from(cell.row() - 1), usize::from(cell.column() - 1));
        let value = (row % height * width + row / height + column) % size.side() + 1;
        size.digit(value as u8).filter(|_| (row + 2 * column) % 3 > 0)
    })
}

fn lettered(layout: Layout, symbols: &str) -> Layout {
    let symbols = Symbols::new(&symbols[..layout.size().side()]).unwrap();
    layout.with_symbols(symbols).unwrap()
}

fn cells(layout: &Layout, blank: &str) -> Vec<Vec<String>> {
    let grid = givens(layout);
    let name = |cell| grid[cell].map_or(blank.into(), |digit| layout.symbols().name(digit));
    let names: Vec<String> = grid.cells().map(name).collect();
    names.chunks(layout.size().side()).map(<[_]>::to_vec).collect()
}

fn boxed(layout: &Layout, between: &str, bar: &str, rule: &str) -> String {
    let (width, room) = (box_width(layout), if between.is_empty() { 1 } else { 2 });
    let line = |row: &Vec<String>| {
        let row: Vec<String> = row.iter().map(|cell| format!("{cell:>room$}")).collect();
        row.chunks(width).map(|part| part.join(between)).collect::<Vec<_>>().join(bar) + "\n"
    };
    let rows = cells(layout, ".");
    let bands = rows.chunks(rows.len() / width).map(|band| band.iter().map(line).collect());
    bands.collect::<Vec<String>>().join(rule)
}

fn assert_reads_as(layout: &Layout, text: &str) {
    let twice = format!("{text}\n\n{text}");
    let titled = format!("\u{feff}Sudoku\r\nGrid 01\r\n{}\r\nEasy\r\n", text.replace('\n', "\r\n"));
    for (text, count) in [(text, 1), (&twice, 2), (&titled, 1)] {
        let found = under("auto", text);
        let is_right = |item: &Item| {
            item.puzzle.as_ref().is_ok_and(|own| {
                own.first().givens == givens(layout) && &own.first().layout == layout
            })
        };
        assert!(found.len() == count && found.iter().all(is_right), "{text}\n{found:?}");
        let refused = under("classic", text);
        assert!(refused.iter().all(|item| item.puzzle.is_err()), "{text}");
    }
}

#[test]
fn plain_text_shows_its_size_and_symbols() {
    let plain = |side| Layout::boxed(sized(side));
    let mut layouts = [4, 6, 8, 12, 16].map(plain).to_vec();
    layouts.extend([4, 6, 9, 12, 16].map(|side| lettered(plain(side), "ABCDEFGHIJKLMNOP")));
    layouts.extend([12, 16].map(|side| lettered(plain(side), "0123456789ABCDEF")));
    layouts.extend([12, 16].map(|side| lettered(plain(side), "123456789ABCDEFG")));
    layouts.push(lettered(plain(9), "ACEHIMNRT"));
    for layout in layouts {
        let joined = |blank, between, end| {
            let rows = cells(&layout, blank).into_iter().map(|row| row.join(between));
            rows.collect::<Vec<_>>().join(end)
        };
        let mut texts = vec![
            joined(".", " ", "\n"),
            joined("", ",", "\n"),
            joined("", "\t", "\n"),
            joined("_", ";", "\n"),
            format!("{0}x{0}\n{1}", layout.size().side(), joined(".", " ", "\n")),
            joined(".", " ", " "),
            boxed(&layout, " ", " | ", "------+------\n"),
            json!(cells(&layout, ".")).to_string(),
        ];
        if layout.size().side() < 10 || !layout.symbols().are_numbers() {
            let line = joined(".", "", "");
            texts.extend([joined(".", "", "\n"), joined("-", "", "\n"), format!("{line} # easy")]);
            texts.push(joined(".", "", "/"));
            texts.extend([format!("{{\"grid\": \"{line}\"}}"), line.to_lowercase(), line]);
        }
        if layout.symbols().are_numbers() {
            texts.push(format!("[[{}]]", joined("0", ", ", "],\n [")));
            texts.push(joined("0", " ", "\n"));
        }
        texts.iter().for_each(|text| assert_reads_as(&layout, text));
    }
}

#[test]
fn separators_tell_which_way_up_boxes_lie() {
    for size in [6, 8, 12].map(sized) {
        for boxes in Regions::boxes_either_way(size) {
            let layout = lettered(Layout::boxed(size).with_regions(boxes).unwrap(), "123456789ABC");
            for (between, bar, rule) in
                [("", "|", "--+--\n"), ("", " ", "\n"), (" ", " | ", ""), (" ", " ", "---\n")]
            {
                assert_reads_as(&layout, &boxed(&layout, between, bar, rule));
            }
        }
    }
}

#[test]
fn what_is_ambiguous_or_damaged_names_its_cause() {
    let six = Layout::boxed(sized(6));
    let tall = six.clone().with_regions(Regions::boxes_either_way(sized(6)).last().unwrap());
    let hexadecimal = boxed(&lettered(Layout::boxed(sized(16)), "0123456789ABCDEF"), "", "", "");
    let small = givens(&six).to_string();
    for (text, cause) in [
        (boxed(&tall.unwrap(), "", "", ""), "unless its boxes are higher"),
        (
            boxed(&six, "", "|", "")
                .replacen('\n', "\n\n", 6)
                .replace("\n\n", "\n")
                .replacen('2', "7", 1),
            "\"7\" is none",
        ),
        ("12.|...\n...|...\n..3|...\n\n...|4..\n...|.5.\n...|..6".into(), "separators do not mark"),
        ("4x4\n1..4\n..1\n.1..\n4..1".into(), "3 cells where a row has 4"),
        (format!("givens,layout\n{small},\"{{\"\"size\"\":6,\""), "not valid JSON"),
        (hexadecimal.replace('0', "."), "neither 0 nor G"),
        (hexadecimal.replacen('A', "", 1), "15 cells where a row has 16"),
        (hexadecimal.replacen('A', "Q", 1), "\"Q\" is none"),
        (hexadecimal[17..].into(), "15 rows where a grid has 16"),
        (format!(r#"{{"size": 9, "givens": "{small}"}}"#), "36 cells where a puzzle has 81"),
        (format!(r#"{{"givens": "{small}", "rules": ["jigsaw"]}}"#), "regions are missing"),
        (format!(r#"{{"givens": "{small}", "rules": ["windoku"]}}"#), "only a 9×9"),
        (format!(r#"{{"givens": "{small}", "cages": [{{"sum": 3, "cells": ["r7c1"]}}]}}"#), "r7c1"),
        (format!(r#"{{"givens": "{CLASSIC}", "rules": ["samurai"]}}"#), "this one has 1"),
    ] {
        let error = only("auto", &text).expect_err(&text);
        assert!(error.cause.contains(cause), "{text}\n{error}");
    }
}

#[test]
fn a_damaged_classic_puzzle_is_no_other_size() {
    let small = givens(&Layout::boxed(sized(6))).to_string();
    let mut texts = vec![
        format!("{CLASSIC}\n\n{small}"),
        format!("{small}\n\n{CLASSIC}"),
        format!("id,puzzle\n1,{CLASSIC}\n2,{small}"),
        format!("{small}\n{}", &CLASSIC[36..]),
    ];
    let (mut rng, full) = (Rng::with_seed(1), solution(&classic()));
    for _ in 0..40 {
        let line = Grid::from_fn(|cell| full[cell].filter(|_| rng.u8(..3) == 0)).to_string();
        let rows: Vec<&str> = (0..9).map(|row| &line[row * 9..][..9]).collect();
        for side in [4, 6, 8] {
            let narrow: Vec<&str> = rows.iter().map(|row| &row[..side]).collect();
            texts.extend([narrow.join("\n"), rows[..side].join("\n")]);
            texts.push(format!("{}\n{line}", &line[..side * side]));
        }
        texts.extend([36, 64].map(|length| line[..length].into()));
        texts.extend([144, 256].map(|length| line.repeat(4)[..length].into()));
    }
    for text in texts {
        let is_classic = |own: &Puzzle| &own.first().layout == Layout::classic();
        let found = under("auto", &text);
        assert!(found.iter().all(|item| item.puzzle.iter().all(is_classic)), "{text}");
        assert!(found.iter().any(|item| item.puzzle.is_err()), "{text}");
    }
}

fn six_with_everything() -> Layout {
    let cage = Cage::new(7, [(1, 1), (2, 1)].map(|(row, column)| Cell::new(row, column).unwrap()));
    let layout = Layout::boxed(sized(6)).with_regions(JIGSAW.parse().unwrap()).unwrap();
    layout.with_diagonals(true).with_cages(vec![cage]).unwrap()
}

#[test]
fn a_layout_reads_back_from_json_csv_and_a_line() {
    let samurai = Samurai::new(2, &[classic(); 5]).unwrap();
    for layout in [
        six_with_everything(),
        Layout::classic().clone().with_windows(true).unwrap(),
        Layout::classic().clone().with_samurai(samurai).unwrap(),
        Layout::boxed(sized(16)),
        lettered(Layout::boxed(sized(16)), "0123456789ABCDEF"),
        lettered(Layout::boxed(sized(12)), "123456789ABC"),
        lettered(Layout::boxed(sized(9)), "SUDOKWXYZ"),
    ] {
        let grid = givens(&Layout::boxed(layout.size()));
        let played =
            Grid::empty(layout.size()).with(Cell::new(1, 1).unwrap(), layout.size().digit(1));
        let [spelt, entries] = [grid, played].map(|grid| layout.symbols().spell(&grid));
        let stored = serde_json::to_string(&layout).unwrap();
        let record = format!(r#"{{"givens":"{spelt}","entries":"{entries}",{}"#, &stored[1..]);
        let quoted = stored.replace('"', "\"\"");
        for text in [
            format!(r#"{{"source": "a.png", "grids": [{record}]}}"#),
            format!("givens,entries,layout\n{spelt},{entries},\"{quoted}\""),
            format!("{spelt}\tuncertain\ta.png\t{stored}"),
        ] {
            let found = only("auto", &text).expect(&text);
            assert_eq!((found.first().givens, &*found.layout(0)), (grid, &layout), "{text}");
            assert!(found.first().entries == played || text.contains('\t'), "{text}");
            assert!(under("classic", &text)[0].puzzle.is_err(), "{text}");
        }
    }
}

#[test]
fn a_written_record_needs_only_what_is_not_plain() {
    let rules = |fields: &str| {
        let text = format!(r#"{{"givens": "{CLASSIC}", {fields}}}"#);
        let found = only("auto", &text).expect(&text);
        assert_eq!(
            read(text.as_bytes()).all(|it| it == Ok(classic())),
            found.first().layout.is_classic()
        );
        (found.first().layout.rules(), found.unchecked_rules.join(","))
    };
    assert_eq!(rules(r#""rules": ["diagonal"]"#), (vec![Rule::Diagonal], "".into()));
    assert_eq!(rules(r#""rules": "Windoku, thermo""#), (vec![Rule::Windoku], "thermo".into()));
    assert_eq!(rules(r#""status": "unknown_rules""#), (vec![], Puzzle::UNNAMED_RULE.into()));
    assert_eq!(rules(r#""rules": "Fill the grid.", "size": 81"#), (vec![], "".into()));
    let prose = r#""rules": "Normal sudoku rules apply. Digits rise along thermometers.""#;
    assert_eq!(rules(prose), (vec![], "rules in words".into()));
    assert_eq!(rules(r#""rules": "Both diagonals contain 1 to 9.""#).1, "rules in words");
    assert_eq!(rules(r#""visual_elements": "[{}]", "thermos": []"#).1, "visual_elements");
    assert_eq!(rules(r#""rules": ["killer"]"#), (vec![], "cages that are not given".into()));
    assert_eq!(rules(r#""diagonal": true"#), (vec![Rule::Diagonal], "".into()));
    let cages = r#""cages": [{"cells": ["r1c3", "r4c4"]}, {"sum": 8, "cells": ["r1c1", "r1c2"]}]"#;
    assert_eq!(rules(cages), (vec![Rule::Killer], "cages without a sum".into()));
    let line = only("auto", &format!("{CLASSIC}\tunknown_rules\ta.png")).unwrap();
    assert_eq!(line.unchecked_rules, [Puzzle::UNNAMED_RULE]);
    let killer =
        only("auto", r#"{"size": "4", "cages": [{"sum": 3.0, "cells": ["r1c1", "r1c2"]}]}"#);
    assert_eq!(
        killer.map(|it| (it.first().givens, it.first().layout.rules())),
        Ok((Grid::empty(sized(4)), vec![Rule::Killer]))
    );
    let numbered: Vec<u8> = JIGSAW.bytes().map(|name| name - b'a').collect();
    let jigsaw = json!({"grid": ".".repeat(36), "regions": numbered.chunks(6).collect::<Vec<_>>()});
    assert_eq!(
        only("auto", &jigsaw.to_string()).unwrap().first().layout.regions().to_string(),
        JIGSAW
    );
}

#[test]
fn five_records_make_a_samurai_and_share_their_corners() {
    let [corner, centre] = [(9, 9), (3, 3)].map(|(row, column)| Cell::new(row, column).unwrap());
    let mut grids = [Grid::EMPTY; 5];
    grids[0][corner] = Size::CLASSIC.digit(4);
    let lines = |grids: &[Grid]| -> String {
        grids
            .iter()
            .map(|grid| format!("{}\n", json!({"givens": grid, "rules": ["samurai"]})))
            .collect()
    };
    let listed = json!({"rules": ["samurai"], "grids": grids}).to_string();
    for text in [lines(&grids).repeat(2), format!("{listed}\n{listed}")] {
        let found = under("auto", &text);
        assert_eq!(
            found.iter().map(|it| it.place).collect::<Vec<_>>(),
            [0, 1, 2, 3, 4, 0, 1, 2, 3, 4]
        );
        assert_eq!(found[2].grid().unwrap().givens[centre], grids[0][corner]);
        assert_eq!(found[4].puzzle.as_ref().unwrap().first().givens, grids[0]);
    }
    grids[2][centre] = Size::CLASSIC.digit(5);
    let error = under("auto", &lines(&grids)).remove(0).puzzle.unwrap_err();
    assert!(error.cause.contains("r9c9"), "{error}");
}

fn f_puzzles(layout: &Layout, mut members: Value) -> String {
    let (grid, boxes) = (givens(&Layout::boxed(layout.size())), Regions::boxes(layout.size()));
    let cell = |cell| {
        let mut own = grid[cell].map_or(json!({}), |digit| json!({"value": digit, "given": true}));
        if layout.regions().of(cell) != boxes.of(cell) {
            own["region"] = layout.regions().of(cell).into();
        }
        own
    };
    let cells: Vec<Value> = grid.cells().map(cell).collect();
    members["size"] = json!(layout.size());
    members["grid"] = json!(cells.chunks(layout.size().side()).collect::<Vec<_>>());
    format!("https://f-puzzles.com/?load={}", lz_str::compress_to_base64(&members.to_string()))
}

#[test]
fn an_f_puzzles_link_gives_its_rules_and_names_the_rest() {
    let (plain, windoku) =
        (Layout::classic(), Layout::classic().clone().with_windows(true).unwrap());
    let windows: Vec<Value> =
        windoku.units()[27..].iter().rev().map(|it| json!({"cells": it.1})).collect();
    let cages = json!([{"cells": ["R2C1", "R1C1"], "value": "7"}]);
    for (layout, members, unknown) in [
        (
            &six_with_everything(),
            json!({"diagonal+": true, "diagonal-": true, "killercage": cages}),
            "",
        ),
        (&Layout::boxed(sized(16)), json!({"title": "Large", "antiknight": false}), ""),
        (&windoku, json!({"extraregion": windows}), ""),
        (plain, json!({"extraregion": windows[1..]}), "extra regions"),
        (plain, json!({"diagonal-": true, "antiknight": true}), "antiknight,one diagonal"),
        (plain, json!({"thermometer": [{"lines": [["R1C1", "R1C2"]]}]}), "thermometer"),
        (plain, json!({"killercage": [{"cells": ["R1C1", "R4C4"]}]}), "cages without a sum"),
    ] {
        let link = f_puzzles(layout, members);
        for link in [link.replace("f-puzzles.com/?load=", "sudokupad.app/fpuzzles"), link] {
            let found = only("auto", &link).unwrap();
            assert_eq!(
                (&found.first().layout, &*found.unchecked_rules.join(",")),
                (layout, unknown)
            );
            assert_eq!(found.first().givens, givens(&Layout::boxed(layout.size())));
            assert_eq!(only("classic", &link).is_ok(), layout == plain);
        }
    }
}

#[test]
fn a_link_reads_back_or_is_refused() {
    let tall = Regions::boxes_either_way(sized(8)).last().unwrap();
    for layout in [
        Layout::classic().clone(),
        Layout::classic().clone().with_windows(true).unwrap(),
        six_with_everything(),
        Layout::boxed(sized(8)).with_regions(tall).unwrap(),
        Layout::boxed(sized(16)),
    ] {
        let puzzle = Puzzle::new(layout.clone(), givens(&Layout::boxed(layout.size())));
        for site in [Site::SudokuPad, Site::SudokuCoach, Site::SudokuWiki] {
            let back = link(&puzzle, site).ok().map(|link| only("auto", &link).unwrap());
            assert_eq!(
                back.as_ref(),
                (site == Site::SudokuPad || layout.is_classic()).then_some(&puzzle)
            );
        }
    }
    let mut partial = Puzzle::from(classic());
    partial.unchecked_rules.push("thermometer".into());
    assert!(link(&partial, Site::SudokuPad).unwrap_err().to_string().contains("thermometer"));
}

#[test]
fn stated_rules_are_the_only_ones() {
    let everything = six_with_everything();
    let link = f_puzzles(
        &everything,
        json!({"antiking": true, "killercage": [{"cells": ["R1C1"], "value": "2"}]}),
    );
    for (rules, text) in
        [("killer", &*link), ("diagonal,jigsaw", &link), ("diagonal,windoku", CLASSIC)]
    {
        let found = only(rules, text).unwrap();
        assert_eq!(Rules::Only(found.first().layout.rules()).to_string(), rules);
        assert!(found.unchecked_rules.is_empty());
    }
    let error = only("killer", &format!("Title\n{CLASSIC}")).unwrap_err();
    assert_eq!(
        error.to_string(),
        "line 2, column 1: the rules say killer, but its cages are missing"
    );
}

#[test]
fn no_damage_makes_a_variant_panic_or_outgrow_its_layout() {
    let (six, large) = (six_with_everything(), Layout::boxed(sized(12)));
    let stored = serde_json::to_string(&six).unwrap();
    let small = givens(&Layout::boxed(sized(6)));
    let seeds = [
        boxed(&large, " ", " | ", "---\n"),
        boxed(&Layout::boxed(sized(4)), "", " ", "\n"),
        format!("{{\"givens\":\"{small}\",\"entries\":\"{small}\",{}", &stored[1..]),
        format!("{small}\tsolved\ta.png\t{stored}\n{small}\n{CLASSIC}"),
    ];
    let mut rng = Rng::with_seed(3);
    for _ in 0..3000 {
        let mut text = seeds[rng.usize(..seeds.len())].clone();
        for _ in 0..rng.usize(1..4) {
            let (at, from) = (rng.usize(..text.len() - 2), rng.usize(..text.len() - 2));
            let patch = text[from..from + rng.usize(..3)].to_owned();
            text.replace_range(at..at + rng.usize(..3), &patch);
        }
        for puzzle in under("auto", &text).into_iter().flat_map(|item| item.puzzle) {
            let grid = puzzle.first();
            assert_eq!([grid.givens.size(), grid.entries.size()], [grid.layout.size(); 2]);
        }
    }
}

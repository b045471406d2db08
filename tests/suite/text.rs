//! The text layouts, through the library.

use std::io::Read;

use fastrand::Rng;
use sudolens::puzzle::text::{Item, Strays, TextError, TextErrorKind, items, read};
use sudolens::puzzle::{Cell, Grid};

use crate::scene::{CLASSIC, classic, puzzle, solution};

fn parsed(bytes: impl AsRef<[u8]>) -> Vec<Result<Grid, TextError>> {
    read(bytes.as_ref()).collect()
}

/// Each row's cells, joined.
pub fn rows(grid: &Grid, blank: &str, between: &str) -> Vec<String> {
    let cells: Vec<String> =
        Cell::all().map(|cell| grid[cell].map_or(blank.into(), |d| d.to_string())).collect();
    cells.chunks(9).map(|row| row.join(between)).collect()
}

pub fn boxed(grid: &Grid, blank: &str, bar: &str, rule: &str) -> String {
    let lines: Vec<String> = rows(grid, blank, "")
        .iter()
        .map(|row| [&row[..3], &row[3..6], &row[6..]].join(bar))
        .collect();
    lines.chunks(3).map(|band| band.join("\n")).collect::<Vec<_>>().join(&format!("\n{rule}\n"))
}

fn layouts(grid: &Grid) -> Vec<String> {
    let (line, zeros) = (grid.to_string(), rows(grid, "0", "").concat());
    let lines = |blank, between| rows(grid, blank, between).join("\n");
    let array = |blank, between| format!("[[{}]]", rows(grid, blank, between).join("], ["));
    let quoted = format!("[['{}']]", rows(grid, ".", "', '").join("'], ['"));
    let mut layouts = vec![
        format!("{line} # rated 7.2, 2024"),
        format!("{zeros};12345"),
        rows(grid, ".", "").join("/"),
        format!("a.jpg,{},easy", rows(grid, "0", "").join("/")),
        format!("a.jpg,{}", rows(grid, ".", " ").join(" ")),
        format!("source,givens\na.jpg,{}", rows(grid, ".", "").join("/")),
        format!(
            "#A someone\n#B 01-02-2024\n[Puzzle]\n{}\n[State]\n{}",
            lines(".", ""),
            lines("1", "")
        ),
        format!("Grid 01\n{}", lines("0", "")),
        format!("phone 5\n640x480:24 JPG\n{}", lines("0", " ")),
        format!("2024-01-05\n{}", lines("0", " ")),
        lines("0", "").replace('\n', "\n\n"),
        boxed(grid, ".", "|", "---+---+---"),
        boxed(grid, ".", " ", "---------"),
        boxed(grid, ".", " │ ", "────┼─────┼────"),
        boxed(grid, "0", " ", ""),
        format!(".---.---.---.\n{}\n'---'---'---'", boxed(grid, ".", "|", ":---+---+---:")),
        format!("quizzes,solutions\n{zeros},{}", "1".repeat(81)),
        format!("id;solution;puzzle;note\n7;{};\"{line}\";\"two\nlines\";", "1".repeat(81)),
        format!("```csv\nid,puzzle\n1,{line}\n```"),
        format!("1,2,3,4,5,6,7,8,9\n{}.0", lines("0", ".0,")),
        rows(grid, "0", ",")
            .iter()
            .enumerate()
            .fold(",0,1,2,3,4,5,6,7,8".into(), |text, (n, row)| format!("{text}\n{n},{row}")),
        format!("Sudoku, easy\n{}", lines(".", "")),
        format!("12.3.2024\n[code]{}[/code]", lines(".", "")),
        format!("<ann> try <b>this</b>\n> {}", lines(".", " ").replace('\n', "\n> ")),
        format!("Puzzle: {line}\nSolution: {}", "1".repeat(81)),
        format!("{},{line}", "1".repeat(81)),
        rows(grid, ".", " ")
            .iter()
            .zip('A'..)
            .map(|(row, label)| format!("{label} | {row} |\n"))
            .collect(),
        rows(grid, "0", "")
            .iter()
            .zip(1..)
            .map(|(row, label)| format!("Row {label}: {row}\n"))
            .collect(),
        format!("grid = np.array({}, dtype=uint8)", array("0", ", ")),
        format!("[[{}.]]", rows(grid, "0", ". ").join(".]\n [")),
        array("0", ", ").replace('[', "(").replace(']', ")"),
        array("0", ", "),
        array("null", ","),
        array("-1.0", ","),
        format!("grid = {}", array("None", ", ")),
        array("nil", ", ").replace("], ", "],\n "),
        format!("[[{}]]", rows(grid, "0", " ").join("]\n [")),
        format!("{{\"board\": {}}}", quoted.replace('\'', "\"")),
        format!("board = {quoted}"),
        format!("[\n  \"{}\",\n]", rows(grid, ".", "").join("\",\n  \"")),
        format!("[{}]", rows(grid, "0", ",").join(",")),
        format!("[{{\"puzzle\": \"{line}\"}}]"),
        format!("{{\"schema\":1,\"grids\":[{{\"givens\":\"{line}\",\"solution\":null}}]}}"),
        format!(
            "<?xml version=\"1.0\"?>\n<opensudoku><folder name=\"a\">\n<game data=\"{zeros}\"/></folder></opensudoku>"
        ),
        format!("https://sudoku.coach/en/play/{zeros}"),
        format!("https://sudokuexchange.com/play/?s={zeros}&d=2"),
        format!("https://www.sudokuwiki.org/sudoku.htm?bd={zeros}"),
        format!("See https://example.com/sudoku/{zeros}.html"),
        format!("Try sudoku.coach/en/play/{zeros}."),
        format!("Can you solve {line}?"),
        format!("https://example.com/?p={}", line.replace('.', "%2E")),
        format!("https://example.com/sudoku/2024-05-01/a-hard-one\n{}", lines(".", "")),
        format!("ipuz({{\"kind\": [\"sudoku#1\"], \"puzzle\": {}}})", array("0", ", ")),
        format!("{{\"clues\": {}, \"solution\": \"{}\"}}", array("-1", ","), "1".repeat(81)),
        format!("{{\"clues\": 30, \"cells\": [{}]}}", rows(grid, "0", ",").join(",")),
        boxed(grid, ".", "|", "---+---+---")
            .chars()
            .map(|c| {
                if c == '.' {
                    " 148 ".into()
                } else if c.is_numeric() {
                    format!(" {c} ")
                } else {
                    c.to_string()
                }
            })
            .collect(),
        zeros.chars().map(|digit| char::from_u32(digit as u32 + 0xfee0).unwrap()).collect(),
    ];
    layouts.extend([".", "0", "_", "-", "*", "x", "X", "?", " "].into_iter().flat_map(|blank| {
        [lines(blank, ""), lines(blank, "").replace('\n', ""), lines(blank, " ")]
    }));
    layouts.extend(
        [",", ";", "\t"].into_iter().flat_map(|between| [lines("", between), lines("0", between)]),
    );
    layouts
}

pub fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    vec![
        text.into(),
        format!("{text}\n").replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("\u{feff}{text}").into(),
        [b"Caf\xe9 puzzles, week 12\n\n", text.as_bytes(), b"\n\n\n"].concat(),
        utf16(&format!("\u{feff}{text}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
    ]
}

#[test]
fn every_layout_round_trips_however_it_is_saved() {
    let with_empty_row = Grid::from_fn(|cell| classic()[cell].filter(|_| cell.row() != 5));
    let mut faults = Vec::new();
    for grid in (0..8).map(|seed| puzzle(seed, 30)).chain([with_empty_row]) {
        for layout in layouts(&grid) {
            faults.extend(
                as_saved(&layout)
                    .into_iter()
                    .map(parsed)
                    .find(|found| *found != [Ok(grid)])
                    .map(|found| format!("{layout}\n{found:?}\n")),
            );
        }
    }
    assert!(
        faults.is_empty(),
        "{} faults:\n{}",
        faults.len(),
        faults[..faults.len().min(12)].concat()
    );
}

fn each_cell(givens: &Grid, entries: &Grid, write: impl Fn(u8, u8) -> String) -> Vec<String> {
    let value = |grid: &Grid, cell| grid[cell].map_or(0, sudolens::puzzle::Digit::get);
    Cell::all().map(|cell| write(value(givens, cell), value(entries, cell))).collect()
}

fn f_puzzles(givens: &Grid, entries: &Grid, member: &str) -> String {
    let cells = each_cell(givens, entries, |given, entry| match (given, entry) {
        (0, 0) => "{}".into(),
        _ => format!("{{\"value\":{},\"given\":{}}}", given + entry, given > 0),
    });
    let rows: Vec<String> = cells.chunks(9).map(|row| row.join(",")).collect();
    let json = format!("{{\"size\":9,\"{member}\":true,\"grid\":[[{}]]}}", rows.join("],["));
    format!("https://f-puzzles.com/?load={}", lz_str::compress_to_base64(&json))
}

/// A game in each format that tells the player's digits from the givens.
fn games(givens: &Grid, entries: &Grid) -> Vec<String> {
    let cells = |write: fn(u8, u8) -> String| each_cell(givens, entries, write);
    let hodoku =
        cells(|given, entry| if entry > 0 { format!("+{entry}") } else { given.to_string() });
    let sdx = cells(|given, entry| match (given, entry) {
        (0, 0) => "2579".into(),
        (0, entry) => format!("u{entry}"),
        (given, _) => given.to_string(),
    });
    let open_sudoku =
        cells(|given, entry| format!("{}|0|{}|", given + entry, u8::from(given == 0)));
    let wiki = cells(|given, entry| match (given, entry) {
        (0, 0) => "4e".into(),
        (0, entry) => format!("0{}", char::from(b'a' + entry - 1)),
        (given, _) => format!("0{given}"),
    });
    let coach =
        format!("{{\"gridSize\":9,\"givenDigits\":\"{givens}\",\"userDigits\":\"{entries}\"}}");
    let coach = miniz_oxide::deflate::compress_to_vec_zlib(coach.as_bytes(), 6);
    let coach = base32::encode(base32::Alphabet::Rfc4648HexLower { padding: false }, &coach);
    let state = Grid::from_fn(|cell| givens[cell].or(entries[cell]));
    let link = f_puzzles(givens, entries, "title");
    vec![
        format!(":0000:x:{}:::", hodoku.concat()),
        sdx.chunks(9).map(|row| row.join(" ") + "\n").collect(),
        format!(
            "<opensudoku><game data=\"version: 3&#10;{}\" /></opensudoku>",
            open_sudoku.concat()
        ),
        format!("https://www.sudokuwiki.org/sudoku.htm?bd=S9B{}", wiki.concat()),
        format!("SCv7_32_{coach}"),
        format!("Play it at https://sudoku.coach/en/construct/SCv7_32_{coach}."),
        link.replace("f-puzzles.com/?load=", "sudokupad.app/fpuzzles").replace('+', "%2B"),
        link,
        format!(
            "[Puzzle]\n{}\n[State]\n{}",
            rows(givens, ".", "").join("\n"),
            rows(&state, ".", "").join("\n")
        ),
        format!("{{\"grids\":[{{\"givens\":\"{givens}\",\"entries\":\"{entries}\"}}]}}"),
        format!("source,givens,entries\na.jpg,{givens},{entries}"),
    ]
}

#[test]
fn a_game_in_progress_keeps_its_entries_apart() {
    let (givens, answer) = (classic(), solution(&classic()));
    let entries =
        Grid::from_fn(|cell| answer[cell].filter(|_| givens[cell].is_none() && cell.row() < 4));
    for text in games(&givens, &entries) {
        for file in as_saved(&text) {
            let found: Vec<_> = items(&file[..], Strays::Refuse).map(|item| item.puzzle).collect();
            let [Ok(game)] = &found[..] else { panic!("{text}\n{found:?}") };
            assert_eq!((game.first().givens, game.first().entries), (givens, entries), "{text}");
        }
    }
}

#[test]
fn a_short_link_counts_the_blanks_after_each_digit() {
    let link = "https://sudokuexchange.com/play/?s=5NlQ19j9mGca3OIN1bWGk2m41TjS79";
    let expected =
        "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
    assert_eq!(parsed(link), [Ok(expected.parse().unwrap())]);
}

#[test]
fn strays_can_be_unknown_cells_and_names_come_along() {
    let misread = CLASSIC.replacen("53.", "?|a", 1);
    let short = &CLASSIC[1..];
    for text in [
        format!("File;grid\na.jpg;{misread}\nb.jpg;{short}"),
        format!(
            "[{{\"file\": \"a.jpg\", \"grid\": \"{misread}\"}}, {{\"file\": \"b.jpg\", \"grids\": [\"{short}\"]}}]"
        ),
    ] {
        let found: Vec<Item> = items(text.as_bytes(), Strays::Unknown).collect();
        assert_eq!(
            found.iter().map(|item| item.field("file").unwrap()).collect::<Vec<_>>(),
            ["a.jpg", "b.jpg"]
        );
        let puzzle = found[0].grid().unwrap();
        assert_eq!(found[0].unknown, Cell::all().take(3).collect::<Vec<_>>());
        assert!(puzzle.givens.count() == 28 && found[1].puzzle.is_err());
        assert!(parsed(&text).iter().all(Result::is_err));
    }
    let listed = format!(r#"{{"givens": "{CLASSIC}", "doubtful": ["r1c1", "r2c1"]}}"#);
    let record = items(listed.as_bytes(), Strays::Refuse).next().unwrap();
    assert_eq!(record.field("doubtful"), Some("r1c1, r2c1"));
    for text in [format!("{CLASSIC} a.jpg"), format!("a.jpg {misread}")] {
        assert_eq!(items(text.as_bytes(), Strays::Unknown).next().unwrap().comment(), "a.jpg");
    }
}

#[test]
fn many_puzzles_to_a_file() {
    let grids = [puzzle(1, 30), puzzle(2, 30), puzzle(3, 30)];
    let joined =
        |write: &dyn Fn(&Grid) -> String, between: &str| grids.each_ref().map(write).join(between);
    let array = |grid: &Grid| format!("[[{}]]", rows(grid, "0", ",").join("],["));
    for text in [
        joined(&Grid::to_string, "\n"),
        joined(&|grid| rows(grid, "0", "").join("\n"), "\n"),
        joined(&|grid| rows(grid, "", ",").join("\n"), "\n,,,,,,,,\n"),
        joined(&|grid| boxed(grid, ".", " ", ""), "\n\n"),
        joined(&Grid::to_string, " "),
        joined(&|grid| f_puzzles(grid, &Grid::EMPTY, "title"), " "),
        joined(&|grid| format!("{grid}\n[Solution]\n{}", rows(grid, "1", "").join("\n")), "\n"),
        joined(&array, "\n"),
        format!("[\n{}\n]", joined(&array, ",\n")),
    ] {
        assert_eq!(parsed(&text), grids.map(Ok), "{text}");
    }
}

#[test]
fn an_ambiguous_puzzle_names_its_place_and_cause_and_spares_the_next() {
    let nine = rows(&classic(), ".", "").join("\n");
    let array = format!("[[{}]]", rows(&classic(), "0", ",").join("],["));
    for (text, place, cause) in [
        (nine.replacen("195", "l95", 1), (2, 4), "misread a 1"),
        (nine.replacen(".98", "98", 1), (3, 9), "8 cells"),
        (nine[10..].to_owned(), (1, 1), "8 rows"),
        (CLASSIC.replace('.', "O"), (1, 3), "misread a 0"),
        (nine.replace('.', "O"), (1, 3), "misread a 0"),
        (nine.replacen("8...6...3", "---------", 1), (1, 1), "8 rows"),
        (rows(&classic(), "0", " ").join(" ")[2..].to_owned(), (1, 1), "80 cells"),
        (CLASSIC[1..].to_owned(), (1, 1), "80 cells"),
        (CLASSIC.replacen('8', "B", 1), (1, 21), "misread a 8"),
        (rows(&classic(), "0", " ").join("\n").replacen('0', "124", 1), (1, 5), "pencil marks"),
        (CLASSIC.replacen('8', "|", 1), (1, 21), "\"|\" is neither"),
        (CLASSIC.replacen('8', "\u{fffd}", 1), (1, 21), "UTF-8"),
        (format!("https://sudokupad.app/scl{}", "N4IgSSS5".repeat(12)), (1, 1), "copy the puzzle"),
        ("https://sudokupad.app/a1b2c3d4e5".to_owned(), (1, 1), "names a puzzle"),
        (rows(&classic(), ".", "").join("/").replacen(".98", "98", 1), (1, 21), "8 cells"),
        (
            format!("https://www.sudokuwiki.org/jigsaw.aspx?bd=J9B{}", "0a".repeat(81)),
            (1, 1),
            "packs",
        ),
        (f_puzzles(&classic(), &Grid::EMPTY, "title")[..100].to_owned(), (1, 1), "cut short"),
        ("puzzle,solution\n4.3E+80,8.6E+80".to_owned(), (2, 1), "spreadsheet"),
        (rows(&classic(), "", ",").join("\n").replacen('9', "#REF!", 1), (2, 7), "#REF"),
        (rows(&classic(), "", ",").join("\n").replacen('5', "#DIV/0!", 1), (1, 1), "#DIV"),
        ("id,puzzle\n#REF!,#REF!".to_owned(), (2, 1), "#REF!"),
        ("id,puzzle\n1,\"53".to_owned(), (2, 3), "quote"),
        (array.replacen("[6,0,", "[6,", 1), (1, 22), "8 cells"),
        (array.replacen('7', "17", 1), (1, 11), "several digits"),
    ] {
        let next = if text.starts_with("id") { format!("2,{CLASSIC}") } else { CLASSIC.to_owned() };
        let found = parsed(format!("{text}\n{next}"));
        let [Err(error), Ok(grid)] = &found[..] else { panic!("{text}\n{found:?}") };
        assert!(
            (error.line, error.column) == place && error.cause.contains(cause),
            "{text}\n{error}"
        );
        assert_eq!(*grid, classic());
    }
    for cut in [100, 101, 102, 103] {
        let found = parsed(format!("{array}\n{}\n{array}\n{array}", &array[..cut]));
        assert_eq!(found.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true, true]);
    }
}

#[test]
fn limits_end_endless_input() {
    let kind = |input: &mut dyn Read| read(input).next().unwrap().unwrap_err().kind;
    assert_eq!(kind(&mut std::io::repeat(b'1')), TextErrorKind::TooLarge);
    assert_eq!(kind(&mut "[".repeat(100).as_bytes()), TextErrorKind::TooLarge);
    // A short code of one letter, over and over.
    let bomb =
        format!("https://f-puzzles.com/?load={}", lz_str::compress_to_base64(&"a".repeat(300_000)));
    assert_eq!(kind(&mut bomb.as_bytes()), TextErrorKind::TooLarge);
    assert_eq!(kind(&mut &b"5\x003\x00"[..]), TextErrorKind::NoPuzzle);
    let empty_records = format!("[{}{{}}]", "{},".repeat(400_000));
    assert_eq!(kind(&mut empty_records.as_bytes()), TextErrorKind::TooLarge);
    assert_eq!(kind(&mut "just words\n".as_bytes()), TextErrorKind::NoPuzzle);
    assert_eq!(kind(&mut std::io::empty()), TextErrorKind::NoPuzzle);
}

#[test]
fn rows_with_nothing_between_them_have_no_limit() {
    let grids = parsed((rows(&classic(), ".", "").join("\n") + "\n").repeat(1100));
    assert!(grids.len() == 1100 && grids.iter().all(|grid| *grid == Ok(classic())));
}

#[test]
fn lines_are_read_lazily() {
    assert_eq!(
        read(format!("{CLASSIC}\n").as_bytes().chain(std::io::repeat(b'\n'))).next(),
        Some(Ok(classic()))
    );
}

#[test]
fn no_damage_makes_the_reader_panic_or_fall_silent() {
    let (mut rng, seeds) =
        (Rng::with_seed(2), [layouts(&classic()), games(&classic(), &Grid::EMPTY)].concat());
    for _ in 0..20_000 {
        let mut bytes = seeds[rng.usize(..seeds.len())].clone().into_bytes();
        for _ in 0..rng.usize(1..6) {
            let donor = seeds[rng.usize(..seeds.len())].as_bytes();
            let (at, from) = (rng.usize(..=bytes.len()), rng.usize(..donor.len()));
            let patch = if rng.bool() {
                vec![rng.u8(..)]
            } else {
                donor[from..(from + rng.usize(..30)).min(donor.len())].to_vec()
            };
            bytes.splice(at..(at + rng.usize(..4)).min(bytes.len()), patch);
        }
        assert!(!parsed(&bytes).is_empty());
    }
}

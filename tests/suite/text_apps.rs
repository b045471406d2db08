//! The files, codes and links of sudoku programs, through the library.

use itertools::Itertools;
use serde_json::{Value, json};
use sudolens::puzzle::text::{Strays, items};
use sudolens::puzzle::{Cell, Digit, Grid, Marks, Puzzle, Rule};

use crate::scene::{CLASSIC, classic, solution};
use crate::text::{boxed, rows};
use crate::text_replies::only;

const JIGSAW: &str =
    "111111222113444422133455442334455222366657777366559997366659977386858997888888997";

#[track_caller]
fn read(text: &str) -> Puzzle {
    only(text).puzzle.expect(text)
}

/// Its rules, and the names of those that are not checked.
#[track_caller]
fn rules(text: &str) -> (Vec<Rule>, String) {
    let puzzle = read(text);
    assert_eq!(puzzle.first().givens, classic(), "{text}");
    (puzzle.first().layout.rules(), puzzle.unchecked_rules.join(", "))
}

fn with(mut document: Value, members: Value) -> Value {
    document.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
    document
}

fn square(cell: impl Fn(Cell) -> Value) -> Value {
    json!(Cell::all().map(cell).collect_vec().chunks(9).collect_vec())
}

/// The cells of each region of a map.
fn regions(map: &str, write: fn(Cell) -> Value) -> Vec<Vec<Value>> {
    map.chars().zip(Cell::all().map(write)).into_group_map().into_values().collect()
}

fn candidates(filled: &Grid) -> Marks {
    let is_left = |&(cell, digit): &(Cell, Digit)| {
        filled[cell].is_none() && filled.with(cell, Some(digit)).is_valid()
    };
    Cell::all().cartesian_product(Digit::all()).filter(is_left).collect()
}

fn coach(members: Value) -> String {
    let json = with(json!({"gridSize": 9, "givenDigits": CLASSIC.replace('.', "0")}), members);
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(json.to_string().as_bytes(), 6);
    format!(
        "SCv7_32_{}",
        base32::encode(base32::Alphabet::Rfc4648HexLower { padding: false }, &packed)
    )
}

#[test]
fn candidates_are_kept_as_marks() {
    let (givens, marks) = (classic(), candidates(&classic()));
    let digits = |cell| givens[cell].into_iter().chain(marks.of(cell)).collect_vec();
    let mask = |cell| digits(cell).iter().map(|digit| 1 << digit.get()).sum::<u32>();
    let in_base = |value: u32, base| {
        [value / base, value % base].map(|it| char::from_digit(it, base).unwrap())
    };
    let flagged = Cell::all().map(|cell| {
        format!(
            "{}{}",
            ["", "*", "#", "-"][digits(cell).len().saturating_sub(1) % 4],
            digits(cell).iter().join("")
        )
    });
    let places = Cell::all().cartesian_product(Digit::all());
    let wiki = |value: &dyn Fn(Cell) -> u32, base| {
        Cell::all().flat_map(|it| in_base(value(it), base)).join("")
    };
    // Nothing tells a last candidate from a digit in these.
    let several: Marks = marks.iter().filter(|&(cell, _)| marks.of(cell).count() > 1).collect();
    for (text, expected) in [
        (flagged.collect_vec().chunks(9).map(|row| format!("| {} |\n", row.join("  "))).join(""), &several),
        (places.map(|(cell, it)| if digits(cell).contains(&it) { it.to_string() } else { ".".into() }).join(""), &several),
        (format!("sudokuwiki.org/sudoku.htm?bd={}", wiki(&|it| mask(it) | u32::from(givens[it].is_some()), 32)), &several),
        (format!("S9B{}", wiki(&|it| givens[it].map_or(mask(it) / 2 + 18, |it| it.get().into()), 36)), &marks),
        (coach(json!({"userBoxCandidates": Cell::all().map(mask).join("-"), "userColours": "1,,"})), &marks),
        (json!({"givens": CLASSIC, "marks": marks.spell(read(CLASSIC).first().layout.symbols())}).to_string(), &marks),
    ] {
        assert_eq!(&read(&text).first().marks, expected, "{text}");
    }
}

#[test]
fn simple_sudokus_clipboard_and_save_are_one_game_each() {
    let (cell, answer) = (Cell::new(1, 3).unwrap(), solution(&classic()));
    let position = classic().with(cell, answer[cell]);
    let (mut marks, struck) =
        (candidates(&position), (Cell::new(1, 4).unwrap(), Digit::new(2).unwrap()));
    marks.remove(struck.0, struck.1);
    let framed = |grid| {
        format!(" *-----------*\n{}\n *-----------*\n\n\n", boxed(grid, ".", "|", "---+---+---"))
    };
    let shown =
        Cell::all().map(|it| position[it].into_iter().chain(marks.of(it)).join("")).collect_vec();
    let shown: String = shown.chunks(9).map(|row| format!(" | {} |\n", row.join("  "))).collect();
    let givens = classic();
    for text in [
        framed(&givens) + &framed(&position) + &shown,
        framed(&givens) + "I024\nE03002\n",
        format!(":0000:x:{}:214::", CLASSIC.replacen('.', "+4", 1)),
    ] {
        let game = read(&text).first().clone();
        assert_eq!((game.givens, game.entries), (givens, position.without(&givens)), "{text}");
        assert_eq!(game.marks, marks, "{text}");
    }
}

#[test]
fn ipuz_gives_its_rules_and_names_the_rest() {
    let ipuz = |kind: &str, members| {
        let puzzle = square(|cell| json!(classic()[cell].map_or(0, Digit::get)));
        let kinds = ["http://ipuz.org/sudoku#1".into(), format!("http://ipuz.org/sudoku/{kind}#1")];
        with(json!({"version": "http://ipuz.org/v2", "kind": kinds, "puzzle": puzzle}), members)
            .to_string()
    };
    let zones = regions(JIGSAW, |cell| json!([cell.column(), cell.row()]));
    let zones = zones.iter().map(|cells| json!({"cells": cells})).collect_vec();
    let windows =
        [[2, 2], [6, 2], [2, 6], [6, 6]].map(|[x, y]| json!({"rect": [x, y, x + 2, y + 2]}));
    let cage = |operator| json!({"cages": [{"cells": [[1, 1], [2, 1]], "value": 8, "operator": operator}]});
    for (kind, members, known, unknown) in [
        ("diagonalsudoku", json!({"title": "X"}), vec![Rule::Diagonal], ""),
        ("jigsawsudoku", json!({"boxes": false, "zones": zones}), vec![Rule::Jigsaw], ""),
        ("sudoku", json!({"zones": windows}), vec![Rule::Windoku], ""),
        ("sudoku", json!({"zones": windows[1..]}), vec![], "extra regions"),
        ("killersudoku", cage("+"), vec![Rule::Killer], ""),
        ("calcudoku", cage("*"), vec![], "calcudoku, cages that are not sums"),
        ("sudoku", json!({"boxes": false}), vec![Rule::Jigsaw], "regions other than boxes"),
    ] {
        assert_eq!(rules(&ipuz(kind, members)), (known, unknown.into()), "{kind}");
    }
    let jigsaw = read(&ipuz("jigsawsudoku", json!({"zones": zones})));
    assert_eq!(*jigsaw.first().layout.regions(), JIGSAW.parse().unwrap());
    let answer = solution(&classic());
    let game = read(&ipuz("sudoku", json!({"saved": square(|cell| json!(answer[cell]))})));
    assert_eq!(game.first().entries, answer.without(&classic()));
}

#[test]
fn a_link_gives_its_rules_and_names_the_rest() {
    let digits = CLASSIC.replace('.', "0");
    let wiki =
        |page: &str, more: &str| format!("https://www.sudokuwiki.org/{page}?bd={digits}{more}");
    let scl = |members| {
        let cells = square(|cell| classic()[cell].map_or(json!({}), |it| json!({"value": it})));
        let boxes = read(CLASSIC).first().layout.regions().to_string();
        let boxes = regions(&boxes, |cell| json!([cell.row() - 1, cell.column() - 1]));
        with(json!({"id": "a", "cells": cells, "regions": boxes}), members).to_string()
    };
    let pad =
        |json: String| format!("https://sudokupad.app/scl{}", lz_str::compress_to_base64(&json));
    let short = |json: String| {
        let names = [
            ("{}", ""),
            ("\"cells\"", "ce"),
            ("\"value\"", "v"),
            ("\"regions\"", "re"),
            ("\"lines\"", "l"),
            ("\"", "'"),
        ];
        pad(names.iter().fold(json, |json, (long, short)| json.replace(long, short)))
    };
    let cages =
        json!({"cages": [{"cells": [[0, 0], [0, 1]], "value": "8"}, {"value": "title: A"}]});
    let constraints = |kinds: &[&str]| json!({"givenConstraints": kinds.iter().map(|it| json!({"type": it})).collect_vec()});
    for (text, known, unknown) in [
        (wiki("SudokuX.aspx", ""), vec![Rule::Diagonal], ""),
        (wiki("jigsaw.aspx", &format!("&shape=33&jigmap={JIGSAW}")), vec![Rule::Jigsaw], ""),
        (wiki("jigsaw.aspx", "&shape=4"), vec![Rule::Jigsaw], "regions other than boxes"),
        (wiki("ColourSudoku.aspx", ""), vec![], "coloursudoku"),
        (coach(json!({"regions": []})), vec![Rule::Jigsaw], "regions other than boxes"),
        (coach(constraints(&["diagonalPositive", "diagonalNegative"])), vec![Rule::Diagonal], ""),
        (coach(constraints(&["antiKnight"])), vec![], "antiKnight"),
        (pad(scl(json!({"metadata": {"rules": "Normal sudoku rules apply."}}))), vec![], ""),
        (
            pad(scl(json!({"metadata": {"rules": "Cells a knight's move apart differ."}}))),
            vec![],
            "rules in words",
        ),
        (short(scl(cages)), vec![Rule::Killer], ""),
        (short(scl(json!({"lines": [{"wp": [[0.5, 0.5], [0.5, 2.5]]}]}))), vec![], "lines"),
        ("https://sudokupad.app/scf5NlQ19j9mGca3OIN1bWGk2m41TjS79".into(), vec![], ""),
    ] {
        assert_eq!(rules(&text), (known, unknown.into()), "{text}");
    }
}

#[test]
fn no_short_link_vanishes_from_a_list() {
    // One has no numeral, and one looks like SudokuWiki's code.
    let list = ["LMNOPQRSTLMNOPQRSTLMNOPQRST", "S9BLMNOPQRSTLMNOPQRSTLMNOPQR"];
    let list = list.map(|code| format!("https://sudokuexchange.com/play/?s={code}\n")).concat();
    assert_eq!(items(list.as_bytes(), Strays::Refuse).filter(|it| it.puzzle.is_ok()).count(), 2);
}

#[test]
fn a_killer_code_has_each_cells_cage_and_sum() {
    let answer = solution(&classic());
    let third = |cell: Cell| (cell.row() - 1) * 3 + (cell.column() - 1) / 3;
    let sum = |cage| {
        answer
            .filled()
            .filter(|it| third(it.0) == cage)
            .map(|it| u16::from(it.1.get()))
            .sum::<u16>()
    };
    let code = Cell::all().map(|cell| sum(third(cell)) << 8 | u16::from(third(cell))).join(":");
    let layout = read(&format!("3x3:d:k:{code}:")).first().layout.clone();
    assert_eq!((layout.rules(), layout.cages().len()), (vec![Rule::Diagonal, Rule::Killer], 27));
    assert_eq!(
        (layout.cages()[0].sum, &layout.cages()[0].cells),
        (12, &Cell::all().take(3).collect())
    );
}

#[test]
fn an_apps_own_save_gets_one_error_in_our_words() {
    let cells = Cell::all()
        .map(|it| json!({"position": [it.row(), it.column()], "value": 1, "earmarks": []}));
    for (text, cause) in [
        (format!("{:#}", json!({"cells": cells.collect_vec()})), "GNOME Sudoku"),
        (json!({"cells": vec![json!({"digit": 1}); 81]}).to_string(), "an app's own save"),
        (
            format!("<!DOCTYPE ksudoku>\n<ksudoku>\n{}", rows(&classic(), "_", "").join("\n")),
            "KSudoku",
        ),
        ("SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nPARAMS  :3:3x3".into(), "Solo"),
        (format!(r#"{{"givens": "{CLASSIC}", "cages": [5]}}"#), "a cage is written like"),
        (format!(r#"{{"givens": "{CLASSIC}" "id": 1}}"#), "not valid JSON"),
    ] {
        let error = only(&text).puzzle.unwrap_err();
        assert!(error.cause.contains(cause) && !error.cause.contains("expected"), "{error}");
    }
}

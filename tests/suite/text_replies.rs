//! What models and OCR engines write, and the answers that a text states, through the library.

use serde_json::json;
use sudolens::puzzle::text::{Item, Strays, TextErrorKind, items};
use sudolens::puzzle::{Grid, Rule};

use crate::scene::{CLASSIC, classic, puzzle, solution};
use crate::text::{as_saved, rows};

#[track_caller]
pub fn only(text: &str) -> Item {
    let mut found: Vec<Item> = items(text.as_bytes(), Strays::Refuse).collect();
    assert_eq!(found.len(), 1, "{text}\n{found:?}");
    found.remove(0)
}

fn each_row(
    grid: &Grid,
    blank: &str,
    between: &str,
    write: impl Fn(usize, &str) -> String,
) -> String {
    rows(grid, blank, between).iter().zip(1..).map(|(row, number)| write(number, row)).collect()
}

fn bold(text: &str, [open, close]: [&str; 2]) -> String {
    let cell =
        |own: char| if own.is_numeric() { format!("{open}{own}{close}") } else { own.into() };
    text.chars().map(cell).collect()
}

fn tables(grid: &Grid) -> Vec<String> {
    let rule = |columns| format!("|{}\n", ":-:|".repeat(columns));
    let markdown = |blank| each_row(grid, blank, " | ", |_, row| format!("| {row} |\n"));
    let headed = |names: &str| {
        format!("| {} |\n{}", names.replace(',', " | "), rule(names.split(',').count()))
    };
    let labelled = |label: fn(usize) -> String| {
        each_row(grid, " ", " | ", |number, row| format!("| {} | {row} |\n", label(number)))
    };
    let latex = |blank| each_row(grid, blank, " & ", |_, row| format!("{row} \\\\ \\hline\n"));
    let html =
        |blank| each_row(grid, blank, "</td><td>", |_, row| format!("<tr><td>{row}</td></tr>\n"));
    let array = |blank| rows(grid, blank, ", ").join("],\n    [");
    let banded = |number: usize, row: &str| {
        format!("| {row} |\n{}", if [3, 6].contains(&number) { rule(9) } else { String::new() })
    };
    vec![
        markdown(" ").replacen('\n', &format!("\n{}", rule(9)), 1),
        headed(",,,,,,,,") + &bold(&markdown(" "), ["**", "**"]),
        headed(",,,,,,,,") + &each_row(grid, "·", " | ", banded),
        headed("1,2,3,4,5,6,7,8,9") + &markdown("0"),
        headed("A,B,C,D,E,F,G,H,I") + &bold(&markdown("."), ["`", "`"]),
        headed("C1,C2,C3,C4,C5,C6,C7,C8,C9") + &markdown("_"),
        headed("Row,Col 1,Col 2,Col 3,Col 4,Col 5,Col 6,Col 7,Col 8,Col 9")
            + &labelled(|it| format!("**Row {it}**")),
        headed(",1,2,3,4,5,6,7,8,9") + &labelled(|it| it.to_string()),
        headed(",0,1,2,3,4,5,6,7,8") + &labelled(|it| (it - 1).to_string()),
        format!(
            "$$\\begin{{array}}{{|c|c|c||c|c|c||c|c|c|}}\\hline\n{}\\end{{array}}$$",
            latex(" ")
        ),
        format!(
            "\\[\n\\begin{{bmatrix}}\n{}\\end{{bmatrix}}\n\\]",
            bold(&latex("\\cdot"), ["\\mathbf{", "}"])
        ),
        format!(
            "\\begin{{tabular}}{{*{{9}}{{c}}}} {} \\end{{tabular}}",
            latex("\\phantom{0}").replace('\n', "")
        ),
        format!(
            "<!-- image -->\n<table border=1>\n{}</table>",
            bold(&html("&nbsp;"), ["<b>", "</b>"])
        ),
        format!(
            "<html><body><TABLE>{}</TABLE></body></html>",
            html("").replace("</td>", "").replace('\n', "")
        ),
        each_row(grid, ".", " ", |number, row| format!("- **Row {number}:** {row}\n")),
        each_row(grid, "0", ", ", |number, row| format!("Row {number}: [{row}]\n")),
        each_row(grid, "_", " ", |number, row| format!("R{number} {}\n", bold(row, ["**", "**"]))),
        each_row(grid, "NaN", " ", |number, row| {
            format!("{} {}\n", number - 1, bold(row, ["", ".0"]))
        }),
        format!("```python\ngrid = [  # 9 rows\n    [{}],\n]\n```", array("0")),
        format!("array([[{}]], dtype=int32)", array("0")),
        format!("const board = {{ grid: [[{}]] }};", array("_")),
        format!("The grid is `[[{}]]` (0 is empty).", array("0").replace('\n', "")),
        format!("The digits are **{grid}**, row by row."),
    ]
}

#[test]
fn a_reply_is_read_in_a_file_and_in_a_field() {
    let without = |row| Grid::from_fn(|cell| classic()[cell].filter(|_| cell.row() != row));
    for grid in [puzzle(1, 30), without(1), without(5), solution(&classic())] {
        for table in tables(&grid) {
            let reply = format!(
                "Sure! Here is the 9x9 grid (blank = empty):\n\n{table}\n\nThere are 30 clues, I think.\n"
            );
            let quoted = reply.replace('"', "\"\"");
            for text in [
                json!({"file": "a.jpg", "response": reply}).to_string(),
                json!({"id": 1, "choices": [{"message": {"content": reply}}]}).to_string(),
                format!("file,output\na.jpg,\"{quoted}\""),
                format!("a.jpg,\"{quoted}\""),
                reply,
            ] {
                for file in as_saved(&text) {
                    let found = items(&file[..], Strays::Refuse)
                        .map(|it| it.puzzle.map(|it| it.first().givens));
                    assert_eq!(found.collect::<Vec<_>>(), [Ok(grid)], "{text}");
                }
            }
        }
    }
}

#[test]
fn a_row_that_is_short_or_long_is_an_error_or_all_unknown() {
    let table = tables(&classic()).remove(3);
    let array = format!("[[{}]]", rows(&classic(), "0", ",").join("],["));
    for text in [
        table.replacen("| 6 | 0 |", "| 6 |", 1),
        table.replacen("| 6 | 0 |", "| 6 | 0 | 0 |", 1),
        array.replacen("[6,0,", "[6,", 1),
        rows(&classic(), ".", " ").join("\n").replacen("6 . ", "6 ", 1),
    ] {
        assert!(
            only(&text).puzzle.unwrap_err().cause.contains("cells where a row has nine"),
            "{text}"
        );
        let item = items(text.as_bytes(), Strays::Unknown).next().unwrap();
        assert!(
            item.unknown.len() == 9 && item.unknown.iter().all(|cell| cell.row() == 2),
            "{text}"
        );
    }
    let refusal = only(r#"{"file": "a.jpg", "grid": "I cannot read that image."}"#);
    assert_eq!(
        (refusal.name(), refusal.puzzle.as_ref().unwrap_err().kind),
        (Some("a.jpg"), TextErrorKind::NoPuzzle)
    );
}

#[test]
fn a_stated_answer_stays_with_its_puzzle() {
    let answer = solution(&classic());
    let [puzzle, solved] = [classic(), answer].map(|grid| rows(&grid, "_", " ").join("\n"));
    let table = tables(&answer).remove(1);
    for text in [
        format!("Puzzle:\n{puzzle}\n\nSolution:\n{solved}"),
        format!("{puzzle}\n\nI went row by row.\n\n### Final answer\n\n```\n{solved}\n```"),
        format!("{puzzle}\n\nHere is the solved grid:\n\n{table}"),
        format!("{CLASSIC}\n**Solution:** {answer}"),
        format!("{CLASSIC},{answer}"),
        format!("{answer} {CLASSIC}"),
        format!("{CLASSIC}:1:{answer}"),
        format!("quizzes,solutions\n{CLASSIC},{answer}"),
        format!("quizzes,solutions\n{CLASSIC},{answer}.0"),
        json!({"question": format!("Solve this:\n{puzzle}\nReply with the grid."), "answer": solved}).to_string(),
        json!({"initial_board": CLASSIC, "solution": rows(&answer, "", "")}).to_string(),
        json!({"puzzles": [CLASSIC], "solutions": [answer]}).to_string(),
    ] {
        let item = only(&text);
        assert_eq!((item.grid().unwrap().givens, &item.answers[..]), (classic(), &[Ok(answer)][..]), "{text}");
    }
    for unread in [&answer.to_string()[1..], "8.6E+80"] {
        assert!(only(&format!("puzzle,solution\n{CLASSIC},{unread}")).answers[0].is_err());
    }
    for none in [json!(null), json!(""), json!("It has no solution."), json!(0)] {
        assert!(only(&json!({"puzzle": CLASSIC, "solution": none}).to_string()).answers.is_empty());
    }
    // A heading does not make an answer of another puzzle.
    let chat = format!("Answer: {CLASSIC}\nAnswer: {}", crate::scene::puzzle(1, 30));
    assert_eq!(items(chat.as_bytes(), Strays::Refuse).filter(|it| it.puzzle.is_ok()).count(), 2);
}

#[test]
fn an_engines_boxes_are_kept_and_ask_for_their_picture() {
    let quad = |left: u8| json!([[left, 10], [left + 20, 10], [left + 20, 40], [left, 40]]);
    let header = "level\tpage_num\tblock_num\tpar_num\tline_num\tword_num\tleft\ttop\twidth\theight\tconf\ttext";
    let printed = |left: u8| quad(left).to_string().replace("40", "np.int32(40)");
    for text in [
        json!([[quad(5), "5", 0.9], [quad(55), "37", 0.8]]).to_string(),
        format!("[({}, '5', np.float64(0.9)), ({}, '37', 0.8)]", printed(5), printed(55)),
        format!("({}, '5', 0.9)\n({}, '37', 0.8)", quad(5), quad(55)),
        json!([[[quad(5), ["5", 0.9]], [quad(55), ["37", 0.8]]]]).to_string(),
        json!([{"boxes": quad(5), "text": "5"}, {"boxes": quad(55), "text": "37"}]).to_string(),
        json!({"res": {"rec_texts": ["5", "37"], "rec_boxes": [[5, 10, 25, 40], [55, 10, 75, 40]]}}).to_string(),
        json!({"file": "a.jpg", "result": [[quad(5), "5", 0.9], [quad(55), "37", 0.8]]}).to_string(),
        format!("{header}\n5\t1\t1\t1\t1\t1\t5\t10\t20\t30\t96\t5\n5\t1\t1\t1\t1\t2\t55\t10\t20\t30\t91\t37\n"),
    ] {
        let Item { puzzle, words, .. } = only(&text);
        assert!(puzzle.unwrap_err().cause.contains("picture is needed"), "{text}");
        let words: Vec<_> = words.unwrap().into_iter().map(|it| (it.text, it.corners[2])).collect();
        assert_eq!(words, [("5".into(), [25.0, 40.0]), ("37".into(), [75.0, 40.0])], "{text}");
    }
}

/// Each item's name, and whether it has a puzzle.
fn named(text: &str) -> Vec<(String, bool)> {
    let found = items(text.as_bytes(), Strays::Refuse);
    found.map(|it| (it.name().unwrap_or_default().into(), it.puzzle.is_ok())).collect()
}

#[test]
fn an_answer_is_found_under_any_name() {
    let (right, wrong) = (solution(&classic()), solution(&puzzle(1, 30)));
    let reply = format!("Solution:\n{}", rows(&wrong, "", " ").join("\n"));
    for text in [
        json!({"puzzle": CLASSIC, "solved": wrong}).to_string(),
        json!({"puzzle": CLASSIC, "finalAnswer": reply}).to_string(),
        json!({"puzzle": CLASSIC, "result": {"solution": wrong, "ms": 12}}).to_string(),
        json!({"puzzle": CLASSIC, "run": {"solution": wrong, "ms": 12}}).to_string(),
        json!({"question": CLASSIC, "prediction": wrong}).to_string(),
        json!({"question": CLASSIC, "answer": right, "response": reply}).to_string(),
        format!("puzzle,solved,third try\n{CLASSIC},1,{wrong}"),
    ] {
        let item = only(&text);
        assert_eq!(
            (item.grid().unwrap().givens, &item.answers[0]),
            (classic(), &Ok(wrong)),
            "{text}"
        );
    }
}

#[test]
fn a_label_does_not_stand_in_for_the_prediction_beside_it() {
    let other = puzzle(1, 30);
    for text in [
        json!({"grid": CLASSIC, "prediction": other}).to_string(),
        format!("grid,prediction\n{CLASSIC},{other}"),
    ] {
        let error = only(&text).puzzle.unwrap_err();
        assert!(error.cause.starts_with(r#""grid" and "prediction" hold different"#), "{error}");
    }
    for failed in [json!(null), json!("I cannot read it."), json!(CLASSIC[1..])] {
        assert!(only(&json!({"grid": CLASSIC, "prediction": failed}).to_string()).puzzle.is_err());
    }
    let same = json!({"grid": CLASSIC, "prediction": rows(&classic(), "0", ""), "prompt": other});
    assert_eq!(only(&same.to_string()).grid().unwrap().givens, classic());
}

#[test]
fn a_picture_without_a_grid_keeps_its_place_in_a_list() {
    let expected = [("d.jpg", false), ("c.jpg", true), ("b.jpg", false), ("a.png", false)];
    for text in [
        format!("d.jpg: timeout\nc.jpg {CLASSIC}\nb.jpg FAILED\na.png"),
        format!(r#"{{"d.jpg": "timeout", "c.jpg": "{CLASSIC}", "b.jpg": null, "a.png": ""}}"#),
    ] {
        assert_eq!(named(&text), expected.map(|(name, is_read)| (name.into(), is_read)), "{text}");
    }
    let stems = json!({"a": CLASSIC, "b": CLASSIC}).to_string();
    assert_eq!(named(&stems), [("a".into(), true), ("b".into(), true)]);
    let grid = rows(&classic(), ".", " ").join("\n");
    for text in [format!("a.jpg\n{grid}"), format!("{grid}\na.jpg")] {
        assert!(only(&text).puzzle.is_ok());
    }
}

#[test]
fn rules_beside_a_grid_are_used_or_named() {
    let grid = rows(&classic(), ".", " ").join("\n");
    let rules = |text: String| {
        let puzzle = only(&text).puzzle.unwrap();
        (puzzle.first().layout.has(Rule::Diagonal), puzzle.unchecked_rules.len())
    };
    for (stated, expected) in [
        ("Rules: diagonal", (true, 0)),
        ("# Type: Sudoku X", (true, 0)),
        ("**Rules:** No digit repeats a knight's move away.", (false, 1)),
        ("## Rules\n\nNormal rules apply.\nDigits grow along a thermometer.", (false, 1)),
        ("Rules: Normal sudoku rules apply.\nType: easy", (false, 0)),
    ] {
        assert_eq!(rules(format!("{stated}\n{CLASSIC}")), expected, "{stated}");
        assert_eq!(rules(format!("{stated}\n{grid}")), expected, "{stated}");
        assert_eq!(rules(format!("{grid}\n{stated}")), expected, "{stated}");
    }
    for (kind, expected) in
        [("x-sudoku", (true, 0)), ("anti-king", (false, 1)), ("text", (false, 0))]
    {
        assert_eq!(rules(json!({"puzzle": CLASSIC, "type": kind}).to_string()), expected, "{kind}");
    }
}

#[test]
fn a_cut_table_and_small_print_are_errors() {
    let tables = tables(&classic());
    for lines in 3..10 {
        let cut: Vec<_> = tables[6].lines().take(lines).collect();
        let text = format!("{}\nAnd the next:\n\n{}", tables[6], cut.join("\n"));
        assert_eq!(named(&text), [(String::new(), true), (String::new(), false)], "{text}");
    }
    for text in [
        tables[3].replacen("| 6 | 0 |", "| 6 | <sub>4</sub> |", 1),
        tables[3].replace("| 0 ", "| <small>4</small> "),
        tables[13].replacen("<td><td>", "<td><sup>4</sup><td>", 1),
        tables[11].replacen("\\phantom{0}", "{\\tiny 4}", 1),
        rows(&classic(), ".", " ").join("\n").replacen('.', "<sub>4</sub>", 1),
    ] {
        assert!(only(&text).puzzle.is_err(), "{text}");
    }
}

fn causes(text: &str) -> Vec<String> {
    items(text.as_bytes(), Strays::Refuse).filter_map(|it| Some(it.puzzle.err()?.cause)).collect()
}

#[test]
fn a_name_that_stands_twice_loses_neither_value() {
    let (other, answer) = (puzzle(1, 30), solution(&classic()));
    for name in ["a.jpg", "a"] {
        let text = format!(r#"{{"{name}": "{CLASSIC}", "{name}": "{other}"}}"#);
        let found: Vec<_> = sudolens::puzzle::text::read(text.as_bytes()).collect();
        assert_eq!(found, [Ok(classic()), Ok(other)], "{text}");
    }
    for (name, text) in [
        ("puzzle", format!(r#"{{"puzzle": "{CLASSIC}", "puzzle": "{other}"}}"#)),
        ("puzzles", format!(r#"{{"puzzles": ["{CLASSIC}"], "Puzzles": ["{other}"]}}"#)),
        ("rules", format!(r#"{{"puzzle": "{CLASSIC}", "rules": "diagonal", "rules": ""}}"#)),
        ("puzzle", format!("puzzle,puzzle\n{CLASSIC},{other}")),
        ("answer", format!("puzzle,answer,answer\n{CLASSIC},{answer},{}", solution(&other))),
    ] {
        let cause = format!("this record has two different fields named {name:?}; keep one");
        assert_eq!(causes(&text), [cause], "{text}");
    }
    let harmless = format!("puzzle,puzzle,note,note,,\n{CLASSIC},{CLASSIC},a,b,c,d");
    assert_eq!(only(&harmless).grid().unwrap().givens, classic());
}

#[test]
fn lists_side_by_side_are_paired_or_give_an_error() {
    let grids = [classic(), puzzle(1, 30), puzzle(2, 30)];
    let [a, b, c] = grids.map(|grid| solution(&grid));
    let answers = |text: String| -> Vec<Vec<Grid>> {
        let found = items(text.as_bytes(), Strays::Refuse);
        found.map(|it| it.answers.into_iter().flatten().collect()).collect()
    };
    let gap = json!({"puzzles": grids, "solutions": [a, null, c]});
    assert_eq!(answers(gap.to_string()), [vec![a], vec![], vec![c]]);
    assert_eq!(answers(json!({"puzzle": CLASSIC, "solutions": [b, a]}).to_string()), [[b, a]]);
    let puzzles = json!({"a": grids[0], "b": grids[1]});
    let reversed = format!(r#"{{"puzzles": {puzzles}, "solutions": {{"b": "{b}", "a": "{a}"}}}}"#);
    assert_eq!(answers(reversed), [[a], [b]]);

    for name in ["solutions", "predictions", "entries"] {
        for listed in [vec![a], vec![a, b], vec![a, b, c, a]] {
            let text = json!({"puzzles": grids, name: listed}).to_string();
            let count = listed.len();
            let cause = format!(
                r#""puzzles" has 3 items and "{name}" has {count}, so they cannot be paired"#
            );
            assert_eq!(causes(&text), [cause]);
            assert_eq!(named(&text).len(), 4);
        }
    }
    let none = json!({"puzzles": grids, "solutions": [], "data": [10, 20, 30, 40, 50, 60, 70]});
    assert_eq!(causes(&none.to_string()), [""; 0]);
}

#[test]
fn a_failed_picture_is_found_anywhere_in_its_line() {
    let grid = rows(&classic(), ".", " ").join("\n");
    let read = |text: &str| -> Vec<bool> { named(text).into_iter().map(|it| it.1).collect() };
    let failures = [
        "my scan (2).jpg FAILED",
        "ERROR: could not read b.jpg.",
        "[2/3] b.jpg timed out",
        "file=b.jpg status=no_grid",
    ];
    for line in failures.into_iter().chain(["my scan 2.jpg: blurred", "2\tb.jpg\t-"]) {
        for text in [
            format!("a.jpg {CLASSIC}\n{line}\nc.jpg {CLASSIC}"),
            format!("1. a.jpg\n{grid}\n{line}\n3. c.jpg\n{grid}"),
        ] {
            assert_eq!(read(&text), [true, false, true], "{text}");
            assert!(causes(&text)[0].ends_with(line), "{text}");
        }
    }
    for line in failures {
        assert_eq!(read(&format!("{CLASSIC}\n{line}\n{CLASSIC}")), [true, false, true], "{line}");
    }
    for text in [
        format!("Reading a.jpg...\na.jpg {CLASSIC}"),
        format!("error.jpg\n{grid}"),
        format!("I cannot be sure, but a.jpg has:\n{grid}\nIt is like the one in book.pdf."),
        format!("![page](a.png)\n<img src=\"b.png\">\nimread('c.png')\nd.png {CLASSIC}"),
    ] {
        assert_eq!(read(&text), [true], "{text}");
    }
}

#[test]
fn a_rule_counts_as_a_type_and_as_a_field() {
    for name in ["knight", "odd_even", "greater_than", "thermo"] {
        for text in
            [json!({"puzzle": CLASSIC, "type": name}), json!({"puzzle": CLASSIC, name: true})]
        {
            assert_eq!(only(&text.to_string()).puzzle.unwrap().unchecked_rules, [name]);
        }
    }
}

//! Tiny models that follow contract 1, and a picture that they can read.
//!
//! A model finds the glyph nearest to its input and looks its outputs up in a table. The tables
//! rename the digits, so a scan shows which outputs it used, and the glyphs match only if the crop
//! is cut and normalised as the contract says.

use image::{GrayImage, Luma};
use serde_json::json;
use sudolens::puzzle::Grid;
use sudolens::{Reading, Scanner, Status};

use super::shape::{assert_items, assert_shape};
use super::{PUZZLE, SOLUTION, grid};
use crate::support::Folder;

/// Five rows of three dots each, an octal digit a row. `?` is a smudge, `w` is handwritten, and
/// `v` is a digit upside down.
const GLYPHS: [(char, u16); 18] = [
    ('.', 0),
    ('1', 0o26227),
    ('2', 0o61247),
    ('3', 0o61216),
    ('4', 0o55711),
    ('5', 0o74616),
    ('6', 0o34757),
    ('7', 0o71222),
    ('8', 0o75257),
    ('9', 0o75716),
    ('?', 0o25552),
    ('w', 0o55255),
    ('v', 0o72232),
    ('v', 0o71243),
    ('v', 0o34243),
    ('v', 0o44755),
    ('v', 0o34317),
    ('v', 0o22247),
];
const CELL: u32 = 50;
const SIDE: usize = 32;
/// A logit that leaves no doubt.
const SURE: f32 = 20.0;

/// At a place in a cell, which spans 0 to 1.
fn is_ink(dots: u16, x: f32, y: f32) -> bool {
    let (column, row) = ((x - 0.32) / 0.12, (y - 0.2) / 0.12);
    (0.0..3.0).contains(&column)
        && (0.0..5.0).contains(&row)
        && dots >> (14 - 3 * row as u16 - column as u16) & 1 == 1
}

/// A grid of 81 glyphs, with a margin of one cell.
pub fn picture(cells: &str) -> GrayImage {
    GrayImage::from_fn(11 * CELL, 11 * CELL, |x, y| {
        let is_on_line = |at: u32| (at + 1) % CELL < 2;
        let is_in_grid = [x, y].iter().all(|at| (CELL - 1..=10 * CELL).contains(at));
        let is_glyph = || {
            let name = cells.as_bytes()[((y / CELL - 1) * 9 + x / CELL - 1) as usize];
            let (_, dots) = GLYPHS.into_iter().find(|glyph| glyph.0 == char::from(name)).unwrap();
            let within = |at: u32| ((at % CELL) as f32 + 0.5) / CELL as f32;
            is_ink(dots, within(x), within(y))
        };
        Luma([if is_in_grid && (is_on_line(x) || is_on_line(y) || is_glyph()) { 30 } else { 225 }])
    })
}

/// Weights that correlate a crop with a glyph, leaving out the grid's lines.
fn template(dots: u16) -> Vec<f32> {
    let place = |pixel: usize| (pixel as f32 + 0.5) / SIDE as f32 * 1.2 - 0.1;
    let level = |index: usize| {
        let (x, y) = (place(index % SIDE), place(index / SIDE));
        let is_inside = (0.25..0.75).contains(&x) && (0.15..0.85).contains(&y);
        is_inside.then(|| -f32::from(is_ink(dots, x, y)))
    };
    let inside: Vec<f32> = (0..SIDE * SIDE).filter_map(level).collect();
    let mean = inside.iter().sum::<f32>() / inside.len() as f32;
    let length = inside.iter().map(|level| (level - mean).powi(2)).sum::<f32>().sqrt().max(1.0);
    let weight = |index| level(index).map_or(0.0, |level| SURE * (level - mean) / length);
    (0..SIDE * SIDE).map(weight).collect()
}

fn one_of(count: usize, chosen: usize, logit: f32) -> Vec<f32> {
    (0..count).map(|index| if index == chosen { logit } else { 0.0 }).collect()
}

/// Logits that call each digit `shift` more than it is.
fn digit(glyph: char, shift: usize, logit: f32) -> Vec<f32> {
    let named = |digit: usize, logit| one_of(9, (digit - 1 + shift) % 9, logit);
    match glyph {
        '1'..='9' => named(glyph as usize - '0' as usize, logit),
        // A little likelier a 3 than a 5.
        '?' => named(3, logit).iter().zip(named(5, logit * 0.97)).map(|(a, b)| a + b).collect(),
        _ => named(1, logit),
    }
}

fn kind(glyph: char) -> Vec<f32> {
    let (blank, printed, handwritten) = (0, 1, 2);
    let kind = match glyph {
        '.' => blank,
        'w' => handwritten,
        _ => printed,
    };
    one_of(5, kind, SURE)
}

fn shifted(cells: &str, shift: u8) -> Grid {
    let rename = |byte: u8| if byte == b'.' { byte } else { (byte - b'1' + shift) % 9 + b'1' };
    grid(&cells.bytes().map(rename).map(char::from).collect::<String>())
}

type Output<'a> = (&'a str, &'a dyn Fn(char) -> Vec<f32>);

fn model(outputs: &[Output], contract: Option<&str>) -> Vec<u8> {
    use onnx::{Graph, tensor};
    let templates = GLYPHS.map(|(_, dots)| template(dots));
    let by_pixel = (0..SIDE * SIDE).map(|pixel| templates.iter().map(|t| t[pixel]).collect());
    let mut graph = Graph::with_input("cell", &[1, 1, SIDE, SIDE]);
    graph.node("Flatten", &["cell"], "pixels");
    graph.constant(tensor("templates", &by_pixel.collect::<Vec<_>>()));
    // A cell is blank unless a glyph matches better than this.
    graph.constant(tensor("bias", &[one_of(GLYPHS.len(), 0, 5.0 * SURE)]));
    graph.node("Gemm", &["pixels", "templates", "bias"], "likeness");
    graph.node("Softmax", &["likeness"], "glyph");
    for (name, logits) in outputs {
        let (table, rows) = (format!("{name} table"), GLYPHS.map(|(glyph, _)| logits(glyph)));
        graph.constant(tensor(&table, &rows));
        graph.node("MatMul", &["glyph", &table], name);
        graph.output(name, &[1, rows[0].len()]);
    }
    graph.into_model(contract)
}

const TURN: Output = ("turn", &|glyph| one_of(8, if glyph == 'v' { 2 } else { 0 }, SURE));

/// Calls each digit one more than it is, and states no contract.
pub fn without_careful_outputs() -> Vec<u8> {
    model(&[("digit", &|glyph| digit(glyph, 1, SURE)), ("kind", &kind), TURN], None)
}

fn read(model: &[u8], cells: &str) -> Reading {
    let mut scan = Scanner::from_onnx(model).unwrap().scan(&picture(cells).into()).unwrap();
    assert_eq!(scan.grids.len(), 1);
    scan.grids.remove(0).reading
}

#[test]
fn the_digits_are_the_models() {
    let reading = read(&without_careful_outputs(), PUZZLE);
    assert_eq!((reading.givens, reading.status), (shifted(PUZZLE, 1), Status::Solved));
    assert_eq!(reading.solution, Some(shifted(SOLUTION, 1)));
}

#[test]
fn the_careful_outputs_settle_what_the_quick_ones_doubt() {
    let outputs: [Output; 5] = [
        ("careful_kind", &kind),
        ("careful_digit", &|glyph| digit(glyph, 2, SURE)),
        TURN,
        ("kind", &kind),
        ("digit", &|glyph| digit(glyph, 1, 3.0)),
    ];
    let reading = read(&model(&outputs, Some("1")), PUZZLE);
    assert_eq!(reading.givens, shifted(PUZZLE, 2));
}

#[test]
fn the_turn_is_the_models() {
    let mut picture = picture(PUZZLE);
    image::imageops::rotate180_in_place(&mut picture);
    let scan =
        Scanner::from_onnx(&without_careful_outputs()).unwrap().scan(&picture.into()).unwrap();
    assert_eq!(scan.grids[0].reading.givens, shifted(PUZZLE, 1));
    assert!(scan.grids[0].corners()[0].iter().all(|&at| at > 9.0 * CELL as f32));
}

#[test]
fn its_doubts_and_kinds_reach_the_record() {
    let folder = Folder::new();
    folder.write("model.onnx", without_careful_outputs());
    picture(&PUZZLE.replacen("53.", "53w", 1).replacen("195", "19?", 1))
        .save(folder.path("played.png"))
        .unwrap();
    let record = folder.run("scan played.png --model model.onnx --format json").exits(0).record();
    let grid = &record["grids"][0];
    let entries = format!("..2{}", ".".repeat(78));
    assert_shape(grid, &json!({"givens": shifted(PUZZLE, 1).to_string(), "entries": entries}));
    assert_items(&grid["corrected"], json!({"cell": "r2c6", "seen": 4, "used": 6}));
    assert_items(&grid["mistakes"], json!("r1c3"));
}

#[test]
fn a_model_that_breaks_the_contract_is_refused() {
    let refusal = |model: Vec<u8>| Scanner::from_onnx(&model).err().unwrap().to_string();
    assert!(refusal(model(&[("kind", &kind), TURN], Some("1"))).contains("digit"));
    assert!(refusal(model(&[("digit", &kind), ("kind", &kind), TURN], None)).contains("digit"));
}

/// As much of ONNX's protobuf as these models need. The numbers are those of onnx.proto's fields.
pub mod onnx {
    const FLOAT: usize = 1;

    fn varint(value: usize) -> Vec<u8> {
        match value {
            ..0x80 => vec![value as u8],
            _ => [vec![value as u8 | 0x80], varint(value >> 7)].concat(),
        }
    }

    pub fn number(field: usize, value: usize) -> Vec<u8> {
        [varint(field << 3), varint(value)].concat()
    }

    pub fn bytes(field: usize, value: impl AsRef<[u8]>) -> Vec<u8> {
        [&varint(field << 3 | 2), &varint(value.as_ref().len()), value.as_ref()].concat()
    }

    pub fn tensor(name: &str, rows: &[Vec<f32>]) -> Vec<u8> {
        let data: Vec<u8> = rows.concat().into_iter().flat_map(f32::to_le_bytes).collect();
        let shape = [number(1, rows.len()), number(1, rows[0].len())].concat();
        [shape, number(2, FLOAT), bytes(8, name), bytes(9, data)].concat()
    }

    fn value(name: &str, shape: &[usize]) -> Vec<u8> {
        let shape: Vec<u8> = shape.iter().flat_map(|&size| bytes(1, number(1, size))).collect();
        [bytes(1, name), bytes(2, bytes(1, [number(1, FLOAT), bytes(2, shape)].concat()))].concat()
    }

    pub struct Graph(pub Vec<u8>);

    impl Graph {
        pub fn with_input(name: &str, shape: &[usize]) -> Self {
            Self(bytes(11, value(name, shape)))
        }

        pub fn node(&mut self, operator: &str, inputs: &[&str], output: &str) {
            let inputs = inputs.iter().flat_map(|input| bytes(1, input)).collect();
            self.0.extend(bytes(1, [inputs, bytes(2, output), bytes(4, operator)].concat()));
        }

        pub fn constant(&mut self, tensor: Vec<u8>) {
            self.0.extend(bytes(5, tensor));
        }

        pub fn output(&mut self, name: &str, shape: &[usize]) {
            self.0.extend(bytes(12, value(name, shape)));
        }

        pub fn into_model(self, contract: Option<&str>) -> Vec<u8> {
            let stated =
                |version| bytes(14, [bytes(1, "sudolens.contract"), bytes(2, version)].concat());
            let (ir_version, opset) = (number(1, 8), bytes(8, number(2, 17)));
            [ir_version, bytes(7, self.0), opset, contract.map(stated).unwrap_or_default()].concat()
        }
    }
}

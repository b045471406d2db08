//! `scan`, `live` and the review page on other sizes and rules.

use std::sync::LazyLock;

use image::{Rgb, RgbImage};
use itertools::Itertools;
use serde_json::{Value, json};
use sudolens::present::{Advice, Highlight, annotations, annotations_of_scan, finding, remarks};
use sudolens::puzzle::{Cage, Grid, Rules};
use sudolens::{Overlay, Reading, Reveal, Scan};

use crate::browser::Browser;
use crate::review::Served;
use crate::scene::{CLASSIC, Sheet, Variant, Variety};
use crate::support::{Folder, SCANNER, blue_pixels, column, records, with};

static KILLER: LazyLock<Sheet> = LazyLock::new(|| Sheet::plain(Variety::Killer(6), 1));
static SAMURAI: LazyLock<Sheet> = LazyLock::new(|| Sheet::plain(Variety::Samurai, 1));

/// Holding `a.png`.
fn with_page(sheet: &Sheet) -> Folder {
    let folder = Folder::new();
    sheet.page().0.save(folder.path("a.png")).unwrap();
    folder
}

fn scanned(sheet: &Sheet) -> Scan {
    SCANNER.clone().with_rules(Rules::Auto).scan(&sheet.page().0.into()).unwrap()
}

fn first_grid(folder: &Folder, flags: &str) -> Value {
    folder.run(&format!("scan a.png --format json {flags}")).record()["grids"][0].take()
}

#[test]
fn a_variant_is_read_by_default_in_every_format() {
    let folder = with_page(&KILLER);
    folder.run("scan a.png -o out.png").exits(0).says("a.png: 6×6 killer, solved");
    assert!(blue_pixels(&folder.image("out.png")) > 1000);
    folder.run("scan a.png --resume log.jsonl").exits(0);
    folder.run("scan a.png --rules classic").exits(1).says("no grid found");
    for format in ["json", "csv", "line"] {
        let printed = folder.run(&format!("scan a.png --format {format}")).exits(0).stdout;
        let solved = folder.pipe("solve --format line", printed).exits(0);
        assert_eq!(solved.stdout.trim(), KILLER.grids[0].solution.to_string());
    }
    folder
        .shell(
            "ffmpeg -v error -loop 1 -i a.png -vf scale=640:-2 -frames:v 4 -pix_fmt yuv420p a.y4m",
        )
        .exits(0);
    folder.run("live --video a.y4m --headless").exits(0).says("6×6 killer, solved");
    folder.run("live --video a.y4m --headless --format line").exits(0).says("killer");
}

#[test]
fn digits_are_stated_as_the_puzzle_prints_them() {
    let sheet = Sheet::plain(Variety::Boxes(16), 1).with_symbols("0123456789ABCDEF");
    let folder = with_page(&sheet);
    let grid = first_grid(&folder, "--set r1c1=0 --set r1c2=. --set r16c16=f");
    let givens = grid["givens"].as_str().unwrap();
    assert!(givens.starts_with("0.") && givens.ends_with('F'), "{givens}");
    folder.write(
        "fix.jsonl",
        json!({"source": "a.png", "set": {"r1c1": 0, "r1c2": null, "r16c16": "F"}}).to_string(),
    );
    assert_eq!(first_grid(&folder, "--corrections fix.jsonl"), grid);
    folder.run("scan a.png --set r1c1=G").exits(2).complains("no digit G");
    folder.run("scan a.png --enter r1c1=A").exits(2).complains("up to 9×9");
}

#[test]
fn sums_cages_and_regions_are_stated_by_flag() {
    let (folder, Variant { layout, .. }) = (with_page(&KILLER), &KILLER.grids[0]);
    let Cage { sum, cells, .. } = &layout.cages()[0];
    let run = folder.run(&format!("scan a.png --confirm --sum {}={}", cells[0], sum + 1)).exits(1);
    run.says("the cages add up to 127, not 126").says("--sum");
    let uncaged = first_grid(&folder, &format!("--cage 0={}", cells.iter().join(",")));
    assert_eq!(uncaged["cages"], json!(layout.cages()[1..]));
    let rows = "aaaaaabbbbbbccccccddddddeeeeeeffffff";
    assert_eq!(first_grid(&folder, &format!("--regions {rows}"))["regions"], rows);
    folder.run("scan a.png --sum r7c1=3").exits(2);
    folder.run("scan a.png --set r7c1=3").exits(2).complains("a 6×6 grid has no cell r7c1");
    folder.run("scan a.png --sum r1c1=3 --rules classic").exits(2).complains("takes no regions");
}

#[test]
fn a_samurai_is_corrected_as_one() {
    let folder = with_page(&SAMURAI);
    folder.run("scan a.png --set r1c1=1").exits(2).complains("--grid N");
    let centre = &SAMURAI.grids[2];
    let shared =
        centre.givens.cells().find(|&at| at.column() <= 3 && centre.givens[at].is_none()).unwrap();
    let digit = centre.solution[shared].unwrap();
    let run = folder.run(&format!("scan a.png --format json --grid 3 --set {shared}={digit}"));
    let grids = run.exits(0).record()["grids"].as_array().unwrap().clone();
    assert_eq!(
        column(&grids, "/solution"),
        SAMURAI.grids.iter().map(|it| it.solution.to_string()).collect_vec()
    );
    let twin = format!("r{}c{}", shared.row() + 6, shared.column() + 6);
    assert_eq!(grids[0]["givens"], json!(with(SAMURAI.grids[0].givens, &twin, digit.get())));
}

#[test]
fn a_run_is_resumed_only_on_records_that_it_can_trust() {
    let folder = Folder::with_photo();
    folder.run("scan photo.jpg --resume log.jsonl").exits(0);
    let log = folder.text("log.jsonl");
    folder
        .run("scan photo.jpg --rules classic --resume log.jsonl")
        .exits(2)
        .complains("pass --rules auto");
    assert_eq!(folder.text("log.jsonl"), log);
    assert_eq!(folder.run("scan photo.jpg --resume log.jsonl").exits(0).stdout, "");

    folder.write("log.jsonl", log.replace(CLASSIC, &CLASSIC.replacen('5', "1", 1)));
    folder
        .run("scan photo.jpg --resume log.jsonl")
        .exits(2)
        .complains("line 1: grid 1 is marked solved");
}

#[test]
fn corners_in_a_line_add_a_grid_that_later_rounds_keep() {
    let folder = Folder::new();
    folder.photo("a.jpg", &RgbImage::from_pixel(400, 400, Rgb([230; 3])));
    folder.run("scan a.jpg --resume log.jsonl").exits(1);
    let corners = json!([[20.0, 20.0], [380.0, 20.0], [380.0, 380.0], [20.0, 380.0]]);
    for line in [
        json!({"source": "a.jpg", "corners": corners}),
        json!({"source": "a.jpg", "grid": 1, "set": {"r1c1": 4}}),
    ] {
        folder.write("fix.jsonl", line.to_string());
        folder.run("scan --resume log.jsonl --corrections fix.jsonl").exits(1);
    }
    let log = records(&folder.text("log.jsonl"));
    assert_eq!(log[0]["stated_corners"], json!([corners]));
    assert_eq!(log[0]["grids"][0]["givens"], json!(with(Grid::EMPTY, "r1c1", 4)));
}

#[test]
fn a_layout_is_corrected_on_the_review_page() {
    let (folder, Variant { layout, solution, .. }) = (with_page(&KILLER), &KILLER.grids[0]);
    let sum = layout.cages()[0].sum;
    folder.write(
        "wrong.jsonl",
        json!({"source": "a.png", "sums": {"r1c1": sum + 1}, "confirm": true}).to_string(),
    );
    folder.run("scan a.png --resume log.jsonl --corrections wrong.jsonl").exits(1);

    let served = Served::start(&folder);
    let mut browser = Browser::at(&folder, &served.address);
    assert_eq!(browser.all("[data-sum]", "dataset.sum").len(), layout.cages().len());
    browser.click(".reading [title=r1c1]", 1);
    let typed = sum.to_string().chars().join(" ");
    for (keys, finding) in [
        (&*format!("= {typed} Enter"), "one solution"),
        ("r ArrowUp", "breaks the rules"),
        ("r ArrowRight", "one solution"),
        ("k", "several solutions"),
        ("u", "one solution"),
    ] {
        browser.press(keys);
        assert!(browser.text("#verdict").contains(finding), "{keys}: {}", browser.text("#verdict"));
    }
    browser.press("Enter");
    assert_eq!(records(&folder.text("log.jsonl"))[0]["grids"][0]["solution"], json!(solution));
}

#[test]
fn the_overlay_leaves_the_sums_clear_and_answers_each_cell_once() {
    let (scan, Variant { layout, .. }) = (scanned(&KILLER), &KILLER.grids[0]);
    let (width, height) = KILLER.page().0.dimensions();
    let mut image = RgbImage::from_pixel(width, height, Rgb([255; 3]));
    Overlay::default().draw(&mut image, &scan);
    let blue_within = |column: f32, row: f32, side: f32| {
        let [[x, y], [right, bottom]] = [0.0, side].map(|step| {
            scan.grids[0].placement().point(column + step, row + step).map(|at| at as u32)
        });
        blue_pixels(&image::imageops::crop_imm(&image, x, y, right - x, bottom - y).to_image())
    };
    for cage in layout.cages() {
        let [column, row] =
            [cage.cells[0].column(), cage.cells[0].row()].map(|line| f32::from(line - 1));
        assert!(blue_within(column, row, 0.33) == 0 && blue_within(column, row, 1.0) > 20);
    }

    let shown = annotations_of_scan(&scanned(&SAMURAI)).into_iter().flat_map(|grid| grid.cells);
    assert_eq!(shown.filter(|cell| cell.given.or(cell.answer).is_some()).count(), 5 * 81 - 4 * 9);
}

#[test]
fn a_faulty_region_is_named_marked_and_advised_on() {
    let Variant { layout, givens, .. } = Variety::Boxes(4).puzzle(1);
    let layout = layout.with_regions("aaab aabb ccdd ccdd".parse().unwrap()).unwrap();
    let empty = Grid::empty(givens.size());
    let reading = Reading::of_layout(&layout, &empty, &empty);
    assert_eq!(finding(&reading), "4×4 jigsaw, no solution: its regions cannot be right");
    assert_eq!(
        remarks(&reading, Reveal::Solution),
        ["the region at r1c1 has 5 cells", "the region at r1c4 has 3 cells"]
    );
    let marked = annotations(&reading)
        .cells
        .into_iter()
        .map(|cell| cell.layout_highlight == Some(Highlight::Conflict));
    assert!(marked.eq(empty.cells().map(|cell| cell.row() <= 2)));
    let advice = Advice::for_reading(&reading).unwrap();
    assert!(
        matches!(advice, Advice::CheckLayout { .. }) && advice.to_string().contains("r1c1, r1c4")
    );

    let sparse = Reading::of_layout(&Variety::Boxes(4).puzzle(1).layout, &empty, &empty);
    assert_eq!(Advice::for_reading(&sparse), Some(Advice::TooFewDigits));
}

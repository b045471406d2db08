//! `scan` on one picture.

use serde_json::json;

use crate::scene::{CLASSIC, Camera, Page, Print, classic, puzzle, solution};
use crate::support::{Folder, blue_pixels, in_rows, photo_of, with};

#[test]
fn each_format_gives_the_answer() {
    let (folder, answer) = (Folder::with_photo(), solution(&classic()).to_string());
    let text = folder
        .run("scan photo.jpg")
        .exits(0)
        .says("photo.jpg: solved")
        .says("| 5  3  4 | 6  7  8 | 9  1  2 |");
    assert!(!text.stdout.contains('\x1b') && text.stderr.is_empty());
    assert_eq!(
        folder.run("scan photo.jpg --format line").stdout,
        format!("{CLASSIC}\t{answer}\tphoto.jpg\n")
    );
    folder
        .run("scan photo.jpg --format csv")
        .says(&format!("\nphoto.jpg,,1,puzzle,solved,{},", in_rows(CLASSIC)));

    let mut record =
        folder.pipe("scan - --format json", folder.read("photo.jpg")).exits(0).record();
    assert_eq!(record["grids"][0]["corners"].take().as_array().unwrap().len(), 4);
    assert_eq!(record["grids"][0]["confidence"].take().as_array().unwrap().len(), 81);
    let regions = ["aaabbbccc", "dddeeefff", "ggghhhiii"].map(|row| row.repeat(3)).concat();
    let grid = json!({"kind": "puzzle", "status": "solved", "mirrored": false, "corners": null, "givens": CLASSIC, "entries": ".".repeat(81), "solution": answer, "confidence": null, "corrected": [], "conflicts": [], "doubtful": [], "mistakes": [], "mark_mistakes": [], "notation": null, "hint": null, "nudge": null, "alternatives": [], "reviewed": false, "finished": false, "number": 1, "caption": null, "marks": {}, "doubtful_marks": [], "size": 9, "symbols": "123456789", "rules": [], "regions": regions, "cages": [], "corrected_layout": [], "doubtful_layout": []});
    assert_eq!(
        record,
        json!({"schema": 1, "source": "-", "page": null, "width": 640, "height": 480, "status": "ok", "error": null, "grids": [grid], "read_as": "auto", "scanned_with": {"no_correct": false, "rate": false, "reveal": "solution"}})
    );
}

#[test]
fn a_puzzle_is_rated_and_a_nudge_given() {
    let (folder, rating) = (Folder::with_photo(), sudolens::solve::rate(&classic()).unwrap());
    let nudge = sudolens::solve::nudge(&classic(), &sudolens::puzzle::Grid::EMPTY).unwrap();
    let run = |format: &str| {
        folder.run(&format!("scan photo.jpg --rate --reveal nudge --format {format}")).exits(0)
    };
    let grid = run("json").record()["grids"][0].take();
    assert_eq!([&grid["rating"], &grid["nudge"]], [&json!(rating.value), &json!(nudge)]);
    assert!(grid["solution"].is_null() && grid["hint"].is_null());
    for format in ["text", "csv"] {
        run(format).says(&nudge.text).says(rating.difficulty.name());
    }
}

#[test]
fn the_overlay_takes_the_chosen_colours() {
    let folder = Folder::with_photo();
    for (flags, is_blue) in [
        ("", true),
        ("--solution-color none", false),
        ("--solution-color #0a0 --recognized-color blue", true),
    ] {
        folder.run(&format!("scan photo.jpg -o out.png {flags}")).exits(0);
        assert_eq!(blue_pixels(&folder.image("out.png")) > 100, is_blue, "{flags}");
    }
    folder.run("scan photo.jpg --solution-color blurple").exits(2).complains("CSS colour");
}

#[test]
fn a_conflict_is_marked_and_can_be_overruled() {
    let folder = Folder::new();
    folder.photo("misprint.jpg", &photo_of(Print::of(with(classic(), "r1c2", 8))));
    folder
        .run("scan misprint.jpg -o out.png --no-correct")
        .exits(1)
        .says("8 twice in box 1: r1c2, r3c3")
        .says("[8]")
        .says("--set");
    assert!(
        folder.image("out.png").pixels().filter(|pixel| pixel[0] > 200 && pixel[1] < 60).count()
            > 200
    );
    folder.run("scan misprint.jpg --set r1c2=3 --format line --solver csp").exits(0).says(CLASSIC);
    folder.run("scan misprint.jpg --set r1c2=. --format line").says(&CLASSIC.replacen('3', ".", 1));
    folder.run("scan misprint.jpg --set r0c2=3").exits(2);
}

#[test]
fn one_grid_of_several_can_be_chosen() {
    let (folder, second) = (Folder::new(), puzzle(4, 30));
    let prints = [(classic(), 50.0), (second, 480.0)].map(|(grid, x)| Print {
        corner: (x, 270.0),
        pitch: 40.0,
        ..Print::of(grid)
    });
    folder.photo(
        "two.jpg",
        &Camera { size: (900, 500), zoom: 0.95, ..Camera::default() }
            .shoot(&Page::newspaper(&prints)),
    );
    assert_eq!(
        folder.run("scan two.jpg --grid 2 --format json").record()["grids"][0]["givens"],
        second.to_string()
    );
    folder.run("scan two.jpg --grid 3").exits(1).says("the picture has 2");
    folder.run("scan two.jpg --set r1c3=4").exits(2).complains("--grid");
    folder.run("scan two.jpg --set r1c3=4 --grid 1 --format line").exits(0).says("534.7");
}

#[test]
fn no_output_replaces_an_input() {
    let folder = Folder::with_photo();
    let original = folder.read("photo.jpg");
    folder.shell("ln -s photo.jpg link.jpg; ln photo.jpg hard.jpg").exits(0);
    for flags in
        ["-o ./photo.jpg", "-o link.jpg", "-o hard.jpg", "--report photo.jpg", "--resume photo.jpg"]
    {
        folder.run(&format!("scan photo.jpg {flags}")).exits(2).complains("also an input");
    }
    folder.shell("$SUDOLENS scan - -o photo.jpg < photo.jpg").exits(2).complains("also an input");
    assert_eq!(folder.read("photo.jpg"), original);
    folder.run("scan photo.jpg link.jpg -o out.png").exits(2).complains("--out-dir");
    folder.run("scan --report other.jpg photo.jpg").exits(2).complains("review.html");
    folder.run("scan photo.jpg -o out.txt").exits(2).complains(".png");
}

#[test]
fn stages_and_timings_can_be_seen() {
    let folder = Folder::with_photo();
    folder
        .run("scan photo.jpg --debug-dir stages --timings")
        .exits(0)
        .complains("locate")
        .complains("recognize");
    assert_eq!(folder.image("stages/photo.jpg.03-straightened.debug.png").dimensions(), (432, 432));
}

#[test]
fn another_model_can_be_used_and_a_wrong_one_is_explained() {
    let (folder, model) = (Folder::with_photo(), include_bytes!("../../models/sudolens.onnx"));
    assert!(model.len() <= 2_000_000);
    let altered = |from: &[u8], to: &[u8]| {
        let mut bytes = model.to_vec();
        let places: Vec<usize> = memchr::memmem::find_iter(model, from).collect();
        places.iter().for_each(|&at| bytes[at..at + to.len()].copy_from_slice(to));
        assert!(!places.is_empty());
        bytes
    };
    folder.write("copy.onnx", model);
    folder.run("scan photo.jpg --model copy.onnx --format line").exits(0).says(CLASSIC);
    for bytes in [
        b"not a model".to_vec(),
        model[..5000].to_vec(),
        altered(b"turn", b"spin"),
        altered(b"careful_", b"ignored_"),
        altered(b"\x0a\x02\x08\x20", b"\x0a\x02\x08\x1c"),
    ] {
        folder.write("wrong.onnx", bytes);
        folder
            .run("scan photo.jpg --model wrong.onnx")
            .exits(2)
            .complains("wrong.onnx")
            .complains("[1, 1, 32, 32]");
    }
}

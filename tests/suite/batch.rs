//! `scan` on many files.

use image::RgbImage;

use crate::scene::{Print, puzzle};
use crate::support::{Folder, PHOTO, Run, column, photo_of, records, wait_until};

/// `scans` holds two puzzles of one name, a blank page and a broken file.
fn mixed() -> Folder {
    let folder = Folder::new();
    for name in ["scans/a/same.jpg", "scans/b/same.jpg"] {
        folder.photo(name, &PHOTO);
    }
    folder.photo("scans/blank", &RgbImage::from_pixel(200, 200, [200; 3].into()));
    folder.write("scans/broken.png", "not a picture");
    folder
}

const MIXED: [&str; 4] =
    ["scans/a/same.jpg", "scans/b/same.jpg", "scans/blank", "scans/broken.png"];

#[test]
fn a_folder_is_walked_in_order_passing_over_what_is_no_picture() {
    let folder = mixed();
    folder.photo("scans/.hidden/x.jpg", &PHOTO);
    folder.photo("scans/._same.jpg", &PHOTO);
    folder.write("scans/notes.txt", "shopping");
    folder.shell("ln -s .. scans/a/loop; mkfifo scans/pipe.jpg").exits(0);
    let first = folder
        .run("scan scans --format json -j 1 --out-dir scans/out --debug-dir scans")
        .exits(2)
        .complains("4 pictures: 2 solved, 0 to check, 1 no grid, 1 error\n2 puzzles: 2 solved");
    assert_eq!(column(&first.records(), "/source"), MIXED);
    assert_eq!(column(&first.records(), "/status"), ["ok", "ok", "no_grid", "error"]);
    assert!(
        ["a", "b"]
            .iter()
            .all(|name| folder.path(format!("scans/out/{name}/same.jpg.overlay.jpg")).exists())
    );
    assert_eq!(
        folder.run("scan scans --format json -j 7 --out-dir scans/out --debug-dir scans").stdout,
        first.stdout
    );
}

#[test]
fn inputs_of_one_name_keep_their_own_overlays() {
    let folder = mixed();
    folder.shell("cd scans/a; $SUDOLENS scan same.jpg ../b/same.jpg --out-dir ../../out").exits(0);
    assert_eq!(
        folder.shell("find out -type f | sort").stdout,
        "out/a/same.jpg.overlay.jpg\nout/b/same.jpg.overlay.jpg\n"
    );
}

#[test]
fn a_list_is_read_as_windows_saves_it() {
    let list = "\u{feff}\"scans/b/same.jpg\"\r\n\r\nscans/a/same.jpg \r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes);
    let run = mixed().pipe("scan --files-from - --format json", list.collect::<Vec<_>>()).exits(0);
    assert_eq!(column(&run.records(), "/source"), [MIXED[1], MIXED[0]]);
}

#[test]
fn file_names_stay_text() {
    let folder = Folder::new();
    folder.photo("=cmd|x\t\x1b[2J\u{9b}.jpg", &PHOTO);
    for format in ["text", "line", "csv", "json"] {
        let run = folder.shell(&format!("$SUDOLENS scan =* --format {format}")).exits(0);
        assert!(
            !run.stdout.contains(['\x1b', '\u{9b}']) && !run.stdout.contains("x\t"),
            "{}",
            run.stdout
        );
        assert_eq!(run.stdout.contains("\n'=cmd"), format == "csv");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let folder = Folder::with_photo();
    folder.shell("$SUDOLENS scan photo.jpg > /dev/full").exits(2).complains("No space");
    folder.run("scan photo.jpg --report /dev/full").exits(2).complains("No space");
    // A write that fails part way leaves the old file whole, and nothing beside it.
    folder.write("out/old.png", "old");
    folder
        .shell("trap '' XFSZ; ulimit -f 20; $SUDOLENS scan photo.jpg -o out/old.png")
        .exits(2)
        .complains("cannot write");
    assert_eq!(
        (folder.text("out/old.png"), folder.shell("ls -A out").stdout),
        ("old".into(), "old.png\n".into())
    );
}

#[test]
fn resume_drops_a_torn_line_and_tries_errors_again() {
    let folder = mixed();
    folder.run("scan scans --resume log.jsonl").exits(2);
    let whole = folder.text("log.jsonl");
    folder.photo("scans/broken.png", &PHOTO);
    let first_line = whole.find('\n').unwrap();
    for kept in [3, first_line, first_line + 1, first_line + 200, whole.len()] {
        folder.write("log.jsonl", &whole[..kept]);
        folder
            .run("scan scans --resume log.jsonl")
            .exits(1)
            .complains("3 solved, 0 to check, 1 no grid, 0 errors");
        assert_eq!(column(&records(&folder.text("log.jsonl")), "/source"), MIXED);
    }
    assert_eq!(folder.run("scan scans --resume log.jsonl").exits(1).stdout, "");
}

#[test]
fn resume_leaves_a_file_of_something_else_alone() {
    let folder = Folder::with_photo();
    folder.write("diary.txt", "dear diary");
    folder.run("scan photo.jpg --resume diary.txt").exits(2).complains("diary.txt: line 1");
    assert_eq!(folder.text("diary.txt"), "dear diary");
}

#[test]
fn resume_tells_pictures_from_stdin_apart() {
    let folder = Folder::with_photo();
    folder.photo("other.jpg", &photo_of(Print::of(puzzle(4, 30))));
    for (name, held) in [("photo.jpg", 1), ("other.jpg", 2), ("photo.jpg", 2)] {
        folder.pipe("scan - --resume log.jsonl", folder.read(name)).exits(0);
        assert_eq!(records(&folder.text("log.jsonl")).len(), held);
    }
}

#[test]
fn resume_goes_on_with_a_file_that_powershell_saved() {
    let folder = mixed();
    let first = folder.run("scan scans/a/same.jpg --format json").stdout;
    let saved = format!("\u{feff}{}", first.replace('\n', "\r\n"));
    folder.write("log.jsonl", saved.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    folder.run("scan scans --resume log.jsonl").complains("1 from earlier runs");
    assert_eq!(column(&records(&folder.text("log.jsonl")), "/source"), MIXED);
}

#[test]
fn files_are_written_though_nobody_reads_stdout() {
    let folder = mixed();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut scan = folder.command("scan scans/a scans/b --format csv --report r.html");
    Run::of(scan.stdout(writer).spawn().unwrap()).exits(0).complains("2 solved");
    assert!(folder.text("r.html").contains(MIXED[1]));
}

#[test]
fn after_kills_resume_ends_with_each_record_once() {
    let folder = Folder::with_photo();
    folder.shell("mkdir many; for n in $(seq 100 399); do ln photo.jpg many/$n.jpg; done").exits(0);
    for size in [1, 30_000, 90_000] {
        let mut child =
            folder.command("scan many --resume log.jsonl --format line").spawn().unwrap();
        wait_until(|| {
            std::fs::metadata(folder.path("log.jsonl")).is_ok_and(|file| file.len() >= size)
        });
        child.kill().unwrap();
        child.wait().unwrap();
    }
    folder.run("scan many --resume log.jsonl --format line").exits(0).complains("300 solved");
    assert_eq!(folder.text("log.jsonl"), folder.run("scan many --format json").stdout);
}

#[test]
fn the_documented_recipe_for_gnu_parallel_gives_what_one_run_does() {
    let folder = mixed();
    folder.write("scans/.DS_Store", "\0\0\0\x01Bud1");
    folder.write("scans/notes.txt", "shopping");
    let lines = include_str!("../../docs/batch.md").lines();
    let recipe: Vec<&str> =
        lines.skip_while(|line| !line.ends_with("> files.txt")).take(2).collect();
    let recipe = recipe.join("\n");
    // ":" is GNU parallel's name for this machine.
    let local = recipe
        .replace("-S host1,host2", "-S :")
        .replace("-N 200", "-N 2")
        .replace("sudolens", "$SUDOLENS");
    folder.shell(&format!("HOME=$PWD; {local} || true"));
    assert_eq!(folder.text("results.jsonl"), folder.run("scan scans --format json").stdout);
}

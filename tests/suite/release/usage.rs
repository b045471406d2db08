//! Every command and flag, and the exit codes.

use super::{CONFLICTING, PUZZLE, samples};

#[test]
fn every_flag_is_accepted_and_writes_what_it_names() {
    let folder = samples();
    folder.write("list.txt", "newspaper.jpg\n");
    folder.write("puzzle.txt", PUZZLE);
    folder.write("model.onnx", super::model::without_careful_outputs());
    super::model::picture(PUZZLE).save(folder.path("drawn.png")).unwrap();
    for arguments in [
        "scan newspaper.jpg -o a.jpg --no-correct --timings --debug-dir stages -j 1",
        "scan newspaper.jpg --output a.png --solution-color #0a0 --recognized-color red",
        "scan newspaper.jpg -o a.webp --solution-color none --format text --reveal solution",
        "scan page.jpg --grid 2 -o a.bmp --reveal mistakes --solver exact-cover",
        "scan --files-from list.txt --out-dir out --report a.html --resume a.jsonl --jobs 2",
        "scan drawn.png --model model.onnx --set r1c3=5 --set r1c4=. --set R1C6=0",
        "live --video clip.y4m --headless --record a.y4m --debug --frames 3 -o b.png",
        "live --video clip.y4m --headless --once --output c.png --reveal hint --solver csp \
         --solution-color green --recognized-color none",
        "check puzzle.txt --rules-only --format text -j 1",
        "check puzzle.txt --jobs 1",
        "solve puzzle.txt --solver fast --reveal none --format text -j 1",
        "solve puzzle.txt --solver mip --reveal mistakes --jobs 1",
        "eval . --model model.onnx --format text -j 1",
        "eval . --jobs 2",
        "completions bash",
        "completions elvish",
        "completions fish",
        "completions powershell",
        "completions zsh",
        "man",
        "--help",
        "-h",
        "--version",
        "-V",
    ] {
        assert_ne!(folder.run(arguments).exits(0).stdout, "", "{arguments}");
    }
    for name in "a.jpg a.png a.webp a.bmp a.html a.jsonl a.y4m b.png c.png stages \
                 out/newspaper.jpg.overlay.jpg"
        .split(' ')
    {
        assert!(folder.path(name).exists(), "{name}");
    }
    folder.pipe("scan -", folder.read("newspaper.jpg")).exits(0);
    folder.pipe("scan --files-from -", "newspaper.jpg").exits(0);
    folder.pipe("live --video - --headless", folder.read("clip.y4m")).exits(0);
    // These would reach for the machine's own camera.
    folder.run("live --help").says("--camera <").says("--list-cameras").says("--model <");
}

#[test]
fn exit_codes() {
    let folder = samples();
    folder.write("puzzle.txt", PUZZLE);
    folder.write("conflict.txt", CONFLICTING);
    folder.write(
        "blank.y4m",
        [&b"YUV4MPEG2 W64 H64 F30:1 Cmono\nFRAME\n"[..], &[200; 4096]].concat(),
    );
    for (code, arguments) in [
        (0, "scan newspaper.jpg page.jpg"),
        (1, "scan newspaper.jpg blank.png"),
        (1, "scan newspaper.jpg --set r1c1=5 --set r1c2=5"),
        (1, "scan newspaper.jpg --grid 2"),
        (2, "scan blank.png broken.jpg"),
        (2, "scan newspaper.jpg -o nowhere/a.jpg"),
        (2, "scan newspaper.jpg --model broken.jpg"),
        (2, "scan"),
        (1, "live --headless --video blank.y4m"),
        (2, "live --headless --video gone.y4m"),
        (0, &format!("check {PUZZLE}")),
        (1, "check puzzle.txt conflict.txt"),
        (1, "check puzzle.txt --against page.jpg --grid 2"),
        (2, "check conflict.txt gone.txt"),
        (0, &format!("solve {PUZZLE}")),
        (1, "solve conflict.txt"),
        (2, "solve broken.jpg"),
        (2, "eval nowhere"),
        (2, "scan newspaper.jpg --no-such-flag"),
    ] {
        assert_eq!(folder.run(arguments).code, code, "{arguments}");
    }
}

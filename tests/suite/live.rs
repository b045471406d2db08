//! `live` on video files, with and without its window.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use crate::scene::{CLASSIC, classic, solution};
use crate::support::{Folder, Run, blue_pixels, column, wait_until};

/// Holding a clip of two blank frames and four of the photo.
fn with_clip(name: &str) -> Folder {
    let folder = Folder::with_photo();
    folder.shell(&format!("ffmpeg -v error -loop 1 -i photo.jpg -vf tpad=start=2 -frames:v 6 -pix_fmt yuv420p {name}")).exits(0);
    folder
}

/// The last frame of a recording, which must decode without complaint.
pub fn last_frame(folder: &Folder, name: &str) -> image::RgbImage {
    assert_eq!(
        folder.shell(&format!("ffmpeg -v error -y -i {name} -update 1 last.png")).exits(0).stderr,
        ""
    );
    folder.image("last.png")
}

#[test]
fn json_describes_every_frame_and_other_formats_each_puzzle_once() {
    let folder = with_clip("clip.y4m");
    let records = folder.run("live --video clip.y4m --headless --format json").exits(0).records();
    assert_eq!(
        column(&records, "/grids/0/status"),
        ["", "", "solved", "solved", "solved", "solved"]
    );
    assert_eq!(records[5]["frame"], 6);
    let line = folder
        .run("live --video clip.y4m --headless --format line --solver exact-cover")
        .exits(0)
        .stdout;
    assert_eq!(line, format!("{CLASSIC}\t{}\tclip.y4m\n", solution(&classic())));
    folder.run("live --video clip.y4m --headless --reveal hint").exits(0).says("Hint: ");
    folder.run("live --video clip.y4m --headless --frames 2").exits(1);
    assert_eq!(
        folder
            .run("live --video clip.y4m --headless --once -o out.png --format json")
            .exits(0)
            .records()
            .len(),
        3
    );
    assert!(blue_pixels(&folder.image("out.png")) > 1000);
}

#[test]
fn the_hint_is_printed_again_when_the_player_has_followed_it() {
    let (folder, empty) = (Folder::with_photo(), sudolens::puzzle::Grid::EMPTY);
    let first = sudolens::solve::hint(&classic(), &empty).unwrap();
    let entries = empty.with(first.cell, first.digit);
    let print = crate::scene::Print { entries, ..crate::scene::Print::of(classic()) };
    folder.photo("2.jpg", &crate::support::photo_of(print));
    folder.shell("cp photo.jpg 1.jpg; ffmpeg -v error -r 1 -i %d.jpg -vf tpad=stop=14:stop_mode=clone -pix_fmt yuv420p clip.y4m").exits(0);
    let printed = folder.run("live --video clip.y4m --headless --reveal hint").exits(0).stdout;
    let hints: Vec<&str> =
        printed.lines().filter_map(|line| line.strip_prefix("  Hint: Hidden single. ")).collect();
    assert_eq!(
        hints,
        [first.because, sudolens::solve::hint(&classic(), &entries).unwrap().because]
    );
}

#[test]
fn y4m_needs_nothing_installed_and_other_formats_need_ffmpeg() {
    let folder = with_clip("clip.mp4");
    folder.run("live --video clip.mp4 --headless --record out.mp4 --debug").exits(0);
    assert_eq!(last_frame(&folder, "out.mp4").dimensions(), (800, 480));
    folder.shell("ffmpeg -v error -i clip.mp4 clip.y4m").exits(0);
    folder.shell("PATH= $SUDOLENS live --video clip.y4m --headless --record out.y4m").exits(0);
    assert!(blue_pixels(&last_frame(&folder, "out.y4m")) > 300);
    for flags in ["--video clip.mp4", "--video clip.y4m --record out.mkv"] {
        folder
            .shell(&format!("PATH= $SUDOLENS live --headless {flags}"))
            .exits(2)
            .complains("ffmpeg, which is not on PATH");
    }
}

/// How long a video plays, in seconds.
pub fn length(folder: &Folder, name: &str) -> f32 {
    let probe = format!("ffprobe -v error -show_entries format=duration -of csv=p=0 {name}");
    folder.shell(&probe).exits(0).stdout.trim().parse().unwrap()
}

#[test]
fn ffmpeg_is_given_no_option_that_some_version_lacks() {
    let folder = with_clip("clip.mp4");
    let real = folder.shell("command -v ffmpeg").stdout;
    let refusal = "case \"$*\" in *-vsync* | *-fps_mode*) exit 8; esac";
    folder.write("bin/ffmpeg", format!("#!/bin/sh\n{refusal}\nexec {} \"$@\"\n", real.trim()));
    let live = "$SUDOLENS live --headless --video clip.mp4 --record out.mp4";
    folder.shell(&format!("chmod +x bin/ffmpeg; PATH=$PWD/bin {live}")).exits(0);
}

#[test]
fn a_clip_with_a_variable_rate_keeps_its_length() {
    let folder = Folder::with_photo();
    // Five frames at 10 a second, of which the fourth stays for 1.6 seconds.
    let source = "-r 10 -loop 1 -t 2 -i photo.jpg -vf 'select=lt(n\\,4)+eq(n\\,19)'";
    folder.shell(&format!("ffmpeg -v error {source} -pix_fmt yuv420p clip.mkv")).exits(0);
    let records = folder.shell("ffprobe -v error -show_entries packet=pts -of csv clip.mkv").stdout;
    assert_eq!(records.matches("packet").count(), 5);
    folder.run("live --headless --video clip.mkv --record out.mp4").exits(0);
    assert!((length(&folder, "out.mp4") - 2.0).abs() < 0.15);
}

#[test]
fn any_y4m_and_any_stream_through_a_pipe_is_read() {
    let folder = with_clip("clip.y4m");
    let convert = |flags: &str| format!("ffmpeg -v error -i clip.y4m -strict -1 {flags}");
    for pixels in ["gray", "yuv422p", "yuv444p10le", "yuvj420p"] {
        let stream =
            convert(&format!("-vf crop=639:479:exact=1 -pix_fmt {pixels} -f yuv4mpegpipe -"));
        folder.shell(&format!("{stream} | PATH= $SUDOLENS live --headless --video -")).exits(0);
    }
    for flags in ["-pix_fmt yuv411p -f yuv4mpegpipe", "-f matroska"] {
        folder
            .shell(&format!("{} - | $SUDOLENS live --headless --video -", convert(flags)))
            .exits(0);
        folder
            .shell(&format!("$SUDOLENS live --headless --video <({} -)", convert(flags)))
            .exits(0);
    }
    // Its index comes last, and further on than ffmpeg looks ahead.
    folder.shell(&convert("-c:v mjpeg -q 1 clip.mov")).exits(0);
    let piped = folder.pipe("live --headless --video -", folder.read("clip.mov"));
    piped.exits(2).complains("give the file's name");
}

#[test]
fn a_stream_joined_midway_is_read_and_a_file_cut_short_is_an_error() {
    let folder = Folder::with_photo();
    for name in ["-q 2 clip.ts", "-c:v mjpeg clip.mkv"] {
        folder
            .shell(&format!("ffmpeg -v error -loop 1 -i photo.jpg -frames:v 9 -g 3 {name}"))
            .exits(0);
    }
    folder.write("joined.ts", &folder.read("clip.ts")[188 * 20..]);
    folder.run("live --headless --video joined.ts").exits(0).complains("not whole");
    let whole = folder.read("clip.mkv");
    folder.write("cut.mkv", &whole[..whole.len() * 3 / 4]);
    folder.run("live --headless --video cut.mkv").exits(2).complains("cut short");
}

#[test]
fn video_faults_are_errors() {
    let folder = with_clip("clip.y4m");
    let clip = folder.read("clip.y4m");
    folder.write("torn.y4m", &clip[..clip.len() - 100]);
    folder.write("vast.y4m", "YUV4MPEG2 W90000 H90000 F30:1\nFRAME\n");
    folder.write("words.mp4", "hello");
    for (name, cause) in [
        ("torn.y4m", "cut short"),
        ("vast.y4m", "256 MiB"),
        ("words.mp4", "not a readable video"),
        ("gone.mp4", "no such file"),
    ] {
        folder
            .run(&format!("live --headless --video {name}"))
            .exits(2)
            .complains(name)
            .complains(cause);
    }
    folder
        .run("live --headless --video clip.y4m --record clip.y4m")
        .exits(2)
        .complains("also an input");
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_display_it_suggests_headless() {
    with_clip("clip.y4m").run("live --video clip.y4m").exits(2).complains("--headless");
}

/// Ends with the test, however that ends.
struct Background(Child);

impl Drop for Background {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[cfg_attr(not(target_os = "linux"), ignore = "needs Xvfb")]
#[test]
fn the_window_shows_the_answer_and_obeys_its_keys() {
    let folder = Folder::with_photo();
    let server = Command::new("Xvfb")
        // Or it would turn the window away while it resets, after a screenshot's client has left.
        .arg("-noreset")
        .args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x700x24"])
        .stdout(Stdio::piped())
        .spawn();
    let mut server = Background(server.expect("Xvfb, which `make test` installs"));
    let display = format!(
        ":{}",
        BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap()
    );
    let endless = "-v quiet -loop 1 -i photo.jpg -pix_fmt yuv420p -f yuv4mpegpipe -".split(' ');
    let mut feed = Background(
        Command::new("ffmpeg")
            .args(endless)
            .current_dir(folder.path(""))
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    let mut live = folder.command("live --video - --format json");
    live.env("DISPLAY", &display)
        .stdin(feed.0.stdout.take().unwrap())
        .stdout(std::fs::File::create(folder.path("frames.jsonl")).unwrap());
    let live = live.spawn().unwrap();

    let on_display = |script: &str| folder.shell(&format!("export DISPLAY={display}; {script}"));
    let blue_on_screen = || {
        on_display("import -window root screen.png").exits(0);
        blue_pixels(&folder.image("screen.png"))
    };
    // Keys come and go at once, as on a slow machine they do between two frames.
    let on_window = |action: &str| on_display(&format!("xdotool search --name sudolens {action}"));
    let press = |keys: &str| on_window(&format!("windowfocus --sync key --delay 0 {keys}"));
    wait_until(|| blue_on_screen() > 1000);
    press("space s");
    wait_until(|| folder.path("sudolens-1.png").exists());
    assert!(blue_pixels(&folder.image("sudolens-1.png")) > 1000);
    let frames_when_frozen = folder.read("frames.jsonl").len();
    press("r r");
    wait_until(|| blue_on_screen() == 0);
    assert_eq!(folder.read("frames.jsonl").len(), frames_when_frozen);

    // In a smaller window the bar's letters are still drawn pixel for pixel.
    let keys = sudolens::Overlay::caption("Q quit", 640);
    on_window("windowmove 0 0 windowsize 640 400").exits(0);
    wait_until(|| {
        on_display("import -window root screen.png").exits(0);
        let (screen, (width, height)) = (folder.image("screen.png"), keys.dimensions());
        image::imageops::crop_imm(&screen, 8, 400 - height, width, height).to_image() == keys
    });
    press("space");
    wait_until(|| folder.read("frames.jsonl").len() > frames_when_frozen);
    press("q");
    Run::of(live).exits(0);
}

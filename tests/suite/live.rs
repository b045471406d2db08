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

#[cfg(target_os = "linux")]
#[test]
fn the_window_shows_the_answer_and_obeys_its_keys() {
    let folder = Folder::with_photo();
    let server = Command::new("Xvfb")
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
    let press = |key: &str| {
        on_display(&format!(
            "xdotool search --name sudolens windowfocus --sync key --delay 200 {key}"
        ))
    };
    wait_until(|| blue_on_screen() > 1000);
    press("space s");
    wait_until(|| folder.path("sudolens-1.png").exists());
    assert!(blue_pixels(&folder.image("sudolens-1.png")) > 1000);
    let frames_when_frozen = folder.read("frames.jsonl").len();
    press("r r");
    wait_until(|| blue_on_screen() == 0);
    assert_eq!(folder.read("frames.jsonl").len(), frames_when_frozen);
    press("space");
    wait_until(|| folder.read("frames.jsonl").len() > frames_when_frozen);
    press("q");
    Run::of(live).exits(0);
}

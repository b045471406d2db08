//! The real Video4Linux code, against the device that fake_camera.c plays.

use std::process::Child;

use image::Pixel;

use crate::live::{last_frame, length};
use crate::scene::CLASSIC;
use crate::support::{Folder, Run, blue_pixels, interrupt, wait_until};

/// Each raw format's fourcc, its name in ffmpeg, and the bytes of a pixel in its first plane.
const RAW_FORMATS: [(&str, &str, usize); 7] = [
    ("YUYV", "yuyv422", 2),
    ("UYVY", "uyvy422", 2),
    ("NV12", "nv12", 1),
    ("YU12", "yuv420p", 1),
    ("GREY", "gray", 1),
    ("RGB3", "rgb24", 3),
    ("BGR3", "bgr24", 3),
];

struct Rig {
    folder: Folder,
    format: &'static str,
    stride: usize,
}

impl Rig {
    /// Raw frames have 64 pixels of padding after each row.
    fn new(format: &'static str) -> Self {
        let folder = Folder::with_photo();
        folder.write("fake.c", include_str!("fake_camera.c"));
        let (frame, stride) = match RAW_FORMATS.iter().find(|raw| raw.0 == format) {
            Some((_, name, bytes)) => (
                format!(
                    "ffmpeg -v error -i photo.jpg -vf pad=704:480 -pix_fmt {name} -f rawvideo frame"
                ),
                704 * bytes,
            ),
            None => ("(cat photo.jpg; head -c 9000 /dev/zero) > frame".into(), 0),
        };
        let devices = "mkdir dev; touch dev/video0 dev/video1; echo Desk Cam > dev/name";
        folder
            .shell(&format!(
                "cc -Wall -Wextra -Werror -shared -fPIC fake.c -o fake.so; {devices}; {frame}"
            ))
            .exits(0);
        Self { folder, format, stride }
    }

    fn start(&self, fault: &str, flags: &str) -> Child {
        let mut command = self.folder.command(&format!("live --headless {flags}"));
        command
            .env("LD_PRELOAD", self.folder.path("fake.so"))
            .env("FAKE_FORMAT", self.format)
            .env("FAKE_STRIDE", self.stride.to_string())
            .env("FAKE_FAULT", fault);
        command.spawn().unwrap()
    }

    fn run(&self, fault: &str, flags: &str) -> Run {
        Run::of(self.start(fault, flags))
    }
}

#[test]
fn each_pixel_format_is_read_from_the_first_real_camera() {
    for format in RAW_FORMATS.map(|raw| raw.0).into_iter().chain(["MJPG"]) {
        let rig = Rig::new(format);
        rig.run("", "--once --format line -o out.png").exits(0).says(CLASSIC).says("camera 1");
        let (seen, shown) =
            (rig.folder.image("out.png")[(5, 240)], crate::support::PHOTO[(5, 240)]);
        let shown = if format == "GREY" { shown.to_luma().to_rgb() } else { shown };
        assert!(
            (0..3).all(|channel| seen[channel].abs_diff(shown[channel]) < 12),
            "{format}: {seen:?} for {shown:?}"
        );
    }
}

#[test]
fn cameras_are_listed_and_chosen() {
    let rig = Rig::new("MJPG");
    assert_eq!(
        rig.run("", "--list-cameras").exits(0).stdout,
        "1\tDesk Cam\t640x480 MJPEG at 30 fps\n"
    );
    rig.run("", "--once --camera 1").exits(0);
    rig.run("", "--once --camera desk").exits(0);
    rig.folder.shell("mkdir -p dev/v4l/by-id; ln -s ../../video1 dev/v4l/by-id/usb-Desk").exits(0);
    rig.run("", "--once --camera dev/v4l/by-id/usb-Desk").exits(0).says("camera 1");
    rig.run("one-corrupt", "--once").exits(0);
    for choice in ["0", "7", "nonesuch"] {
        rig.run("", &format!("--camera {choice}")).exits(2).complains("--list-cameras");
    }
}

#[test]
fn a_rate_that_is_not_whole_and_what_another_program_left_are_no_obstacle() {
    let rig = Rig::new("MJPG");
    for state in ["29.97", "left-at-7.5", "left-in-h264"] {
        rig.run(state, "--once").exits(0);
        rig.run(state, "--list-cameras").exits(0).says("640x480 MJPEG at 30 fps");
    }
    Rig::new("H264").run("", "").exits(2).complains("no mode that can be read (only H264)");
}

#[test]
fn a_recording_keeps_real_time_when_frames_come_late() {
    let rig = Rig::new("MJPG");
    rig.run("slow", "--frames 4 --record out.mp4").exits(0);
    // By the fake's clock, each of the three gaps is at least 0.2 seconds.
    assert!(length(&rig.folder, "out.mp4") >= 0.6);
}

#[test]
fn a_camera_that_cannot_start_says_what_to_do() {
    let rig = Rig::new("MJPG");
    for (fault, advice) in [
        ("absent", "plug one in"),
        ("busy", "close the other program"),
        ("forbidden", "video group"),
        ("all-corrupt", "corrupt frames"),
    ] {
        rig.run(fault, "").exits(2).complains(advice);
    }
}

#[test]
fn a_camera_that_fails_later_says_so_and_leaves_a_playable_recording() {
    let rig = Rig::new("MJPG");
    for (fault, cause) in
        [("unplugged", "was unplugged"), ("io-error", "Input/output error"), ("stalled", "stalled")]
    {
        rig.run(fault, "--record out.mp4").exits(2).complains(cause);
        assert!(blue_pixels(&last_frame(&rig.folder, "out.mp4")) > 100, "{fault}");
    }
}

#[test]
fn ctrl_c_leaves_a_playable_recording() {
    let rig = Rig::new("MJPG");
    for name in ["out.y4m", "out.mp4"] {
        let child = rig.start("", &format!("--record {name}"));
        wait_until(|| rig.folder.path(name).exists());
        interrupt(&child);
        Run::of(child).exits(0);
        assert!(blue_pixels(&last_frame(&rig.folder, name)) > 100);
    }
}

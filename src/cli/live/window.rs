//! The window and its keys.

use std::path::PathBuf;

use image::RgbImage;
use minifb::{Key, KeyRepeat, ScaleMode, WindowOptions};

use super::screen::{self, BAR_HEIGHT};
use crate::Reveal;
use crate::cli::failure::Failure;
use crate::cli::{files, terminal};

/// Larger pictures open scaled down to fit this.
const MAX_SIZE: (f32, f32) = (1600.0, 960.0);
/// While frozen, keys are polled this many times a second.
const FROZEN_RATE: usize = 30;

pub enum Command {
    Continue,
    Quit,
    /// Draw the same frame again, revealing this.
    Reveal(Reveal),
}

pub struct Window {
    window: minifb::Window,
    /// Frames a second, or 0 for as fast as they come.
    rate: usize,
    is_frozen: bool,
    /// What the last snapshot came to.
    notice: String,
}

fn no_window(cause: impl std::fmt::Display) -> Failure {
    Failure::usage(format!("cannot open a window: {cause}; run with --headless to do without one"))
}

/// Fails early, before the camera is switched on for nothing.
pub fn check_display() -> Result<(), Failure> {
    let needs_x11 = cfg!(all(unix, not(target_os = "macos")));
    let has_display = std::env::var_os("DISPLAY").is_some_and(|display| !display.is_empty());
    if needs_x11 && !has_display { Err(no_window("there is no display")) } else { Ok(()) }
}

impl Window {
    pub fn open(first: &RgbImage, rate: Option<(usize, usize)>) -> Result<Self, Failure> {
        let (width, height) = (first.width() as f32, (first.height() + BAR_HEIGHT) as f32);
        let scale = (MAX_SIZE.0 / width).min(MAX_SIZE.1 / height).min(1.0);
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::AspectRatioStretch,
            ..WindowOptions::default()
        };
        let window = minifb::Window::new(
            "sudolens",
            (width * scale).ceil() as usize,
            (height * scale).ceil() as usize,
            options,
        );
        let window =
            window.map_err(|error| no_window(format!("the display refused it ({error:?})")))?;
        let rate = rate.map_or(0, |(frames, seconds)| frames.div_ceil(seconds));
        Ok(Self { window, rate, is_frozen: false, notice: String::new() })
    }

    /// Shows a frame, for as long as the user keeps it frozen.
    pub fn show(
        &mut self,
        picture: &RgbImage,
        message: &str,
        reveal: Reveal,
    ) -> Result<Command, Failure> {
        loop {
            self.present(picture, message, reveal)?;
            if !self.window.is_open() || super::is_interrupted() {
                return Ok(Command::Quit);
            }
            for key in self.window.get_keys_pressed(KeyRepeat::No) {
                match key {
                    Key::Q | Key::Escape => return Ok(Command::Quit),
                    Key::R => return Ok(Command::Reveal(after(reveal))),
                    Key::Space => self.is_frozen = !self.is_frozen,
                    Key::S => self.save_snapshot(picture),
                    _ => {}
                }
            }
            if !self.is_frozen {
                return Ok(Command::Continue);
            }
        }
    }

    fn present(
        &mut self,
        picture: &RgbImage,
        message: &str,
        reveal: Reveal,
    ) -> Result<(), Failure> {
        let (freeze, shown) = (
            if self.is_frozen { "resume" } else { "freeze" },
            format!("{reveal:?}").to_lowercase(),
        );
        let keys =
            format!("Q quit   Space {freeze}   S snapshot   R reveal: {shown}   {}", self.notice);
        let bar = screen::status_bar(picture.width(), message, &keys);
        let pixels = picture.as_chunks().0.iter().chain(bar.as_chunks().0);
        let buffer: Vec<u32> =
            pixels.map(|&[red, green, blue]| u32::from_be_bytes([0, red, green, blue])).collect();
        self.window.set_target_fps(if self.is_frozen { FROZEN_RATE } else { self.rate });
        self.window
            .update_with_buffer(
                &buffer,
                picture.width() as usize,
                (picture.height() + BAR_HEIGHT) as usize,
            )
            .map_err(no_window)
    }

    fn save_snapshot(&mut self, picture: &RgbImage) {
        let mut names = (1_u32..).map(|number| PathBuf::from(format!("sudolens-{number}.png")));
        let path = names.find(|path| !path.exists()).unwrap_or_default();
        self.notice = files::save_image(&path, picture)
            .map_or_else(|failure| failure.message, |()| format!("Saved {}", path.display()));
        terminal::note(&self.notice);
    }
}

fn after(reveal: Reveal) -> Reveal {
    match reveal {
        Reveal::Solution => Reveal::Hint,
        Reveal::Hint => Reveal::Nudge,
        Reveal::Nudge => Reveal::Mistakes,
        Reveal::Mistakes => Reveal::None,
        _ => Reveal::Solution,
    }
}

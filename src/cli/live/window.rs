//! The window and its keys.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};

use image::{Rgb, RgbImage};
use minifb::{InputCallback, Key, WindowOptions};

use super::screen::{self, BAR_HEIGHT};
use crate::Reveal;
use crate::cli::failure::Failure;
use crate::cli::{files, terminal};

/// Larger pictures open scaled down to fit this.
const MAX_SIZE: (f32, f32) = (1600.0, 900.0);
/// Smaller ones open in a window this wide, which the status bar needs.
const MIN_WIDTH: usize = 640;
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
    presses: Receiver<Key>,
    /// Frames a second, or 0 for as fast as they come.
    rate: usize,
    is_frozen: bool,
    /// What the last snapshot came to.
    notice: String,
}

/// Queues each press. Asking which keys are down would miss one that came and went within a frame.
struct Keyboard {
    presses: Sender<Key>,
    /// A key that is held is reported again and again.
    held: HashSet<Key>,
}

impl InputCallback for Keyboard {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: Key, is_down: bool) {
        if !is_down {
            self.held.remove(&key);
        } else if self.held.insert(key) {
            let _ = self.presses.send(key);
        }
    }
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
        let (width, height) = (first.width() as f32, first.height() as f32);
        let scale = (MAX_SIZE.0 / width).min(MAX_SIZE.1 / height).min(1.0);
        let mut window = minifb::Window::new(
            "sudolens",
            ((width * scale).ceil() as usize).max(MIN_WIDTH),
            (height * scale).ceil() as usize + BAR_HEIGHT as usize,
            WindowOptions { resize: true, ..WindowOptions::default() },
        )
        .map_err(|error| no_window(format!("the display refused it ({error:?})")))?;
        let (sender, presses) = mpsc::channel();
        window.set_input_callback(Box::new(Keyboard { presses: sender, held: HashSet::new() }));
        let rate = rate.map_or(0, |(frames, seconds)| frames.div_ceil(seconds));
        Ok(Self { window, presses, rate, is_frozen: false, notice: String::new() })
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
            if !self.window.is_open() || super::source::is_interrupted() {
                return Ok(Command::Quit);
            }
            while let Ok(key) = self.presses.try_recv() {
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
        // The bar is drawn at the window's own size, so that only the picture is ever scaled.
        let (width, height) = self.window.get_size();
        let (width, height) = (width.max(1), height.saturating_sub(BAR_HEIGHT as usize).max(1));
        let mut buffer = fitted(picture, width, height);
        buffer.extend(screen::status_bar(width as u32, message, &keys).pixels().map(packed));
        self.window.set_target_fps(if self.is_frozen { FROZEN_RATE } else { self.rate });
        self.window
            .update_with_buffer(&buffer, width, height + BAR_HEIGHT as usize)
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

fn packed(&Rgb([red, green, blue]): &Rgb<u8>) -> u32 {
    u32::from_be_bytes([0, red, green, blue])
}

/// The picture as large as fits, in the middle of black.
fn fitted(picture: &RgbImage, width: usize, height: usize) -> Vec<u32> {
    let step = (picture.width() as f32 / width as f32).max(picture.height() as f32 / height as f32);
    let sources = |length: usize, own: u32| -> Vec<Option<u32>> {
        let place = |at: usize| (at as f32 + 0.5 - length as f32 / 2.0) * step + own as f32 / 2.0;
        (0..length)
            .map(place)
            .map(|at| (0.0..own as f32).contains(&at).then_some(at as u32))
            .collect()
    };
    let (columns, rows) = (sources(width, picture.width()), sources(height, picture.height()));
    let places = rows.iter().flat_map(|&y| columns.iter().map(move |&x| x.zip(y)));
    places.map(|place| place.map_or(0, |place| packed(&picture[place]))).collect()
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

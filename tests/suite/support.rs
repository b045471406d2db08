//! Runs the real binary in scratch folders.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use image::RgbImage;
use serde_json::Value;
use sudolens::puzzle::{Cell, Grid};
use sudolens::{Reading, Scan, Scanner};

use crate::scene::{Camera, Page, Print, classic, jpeg};

pub const BINARY: &str = env!("CARGO_BIN_EXE_sudolens");
pub static SCANNER: LazyLock<Scanner> = LazyLock::new(|| Scanner::new().unwrap());
/// A photo of the classic puzzle.
pub static PHOTO: LazyLock<RgbImage> = LazyLock::new(|| photo_of(Print::of(classic())));

pub fn photo_of(print: Print) -> RgbImage {
    Camera::default().shoot(&Page::newspaper(&[print]))
}

pub fn scan(image: &RgbImage) -> Scan {
    SCANNER.scan(&image.clone().into()).unwrap()
}

#[track_caller]
pub fn only_reading(image: &RgbImage) -> Reading {
    let mut scan = scan(image);
    assert_eq!(scan.grids.len(), 1, "grids found");
    scan.grids.remove(0).reading
}

pub fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

/// A classic grid as CSV has it.
pub fn in_rows(grid: &str) -> String {
    (0..9).map(|row| &grid[9 * row..][..9]).collect::<Vec<_>>().join("/")
}

pub fn with(grid: Grid, name: &str, value: u8) -> Grid {
    grid.with(cell(name), sudolens::puzzle::Digit::new(value))
}

/// The classic puzzle with each digit raised by a step, so that no two solutions share a cell.
pub fn shifted(step: u8) -> Grid {
    Grid::from_fn(|cell| sudolens::puzzle::Digit::new((classic()[cell]?.get() + step - 1) % 9 + 1))
}

/// Pixels in the solution's default colour.
pub fn blue_pixels(image: &RgbImage) -> usize {
    image.pixels().filter(|pixel| pixel[2] > 170 && pixel[0] < 80 && pixel[1] < 80).count()
}

/// Polls, so that a test depends on an event and not on the machine's speed.
#[track_caller]
pub fn wait_until(mut has_happened: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !has_happened() {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let run = Self {
            code: output.status.code().unwrap_or(-1),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        };
        assert!(!run.stderr.contains("panicked"), "{}", run.stderr);
        run
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.stdout.contains(words), "{words:?} is not in:\n{}", self.stdout);
        self
    }

    #[track_caller]
    pub fn complains(self, words: &str) -> Self {
        assert!(self.stderr.contains(words), "{words:?} is not in:\n{}", self.stderr);
        self
    }

    pub fn records(&self) -> Vec<Value> {
        records(&self.stdout)
    }

    #[track_caller]
    pub fn record(&self) -> Value {
        let mut records = self.records();
        assert_eq!(records.len(), 1, "{}", self.stdout);
        records.remove(0)
    }
}

pub fn records(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// One field of each record.
pub fn column<'a>(records: &'a [Value], pointer: &str) -> Vec<&'a str> {
    records
        .iter()
        .map(|record| record.pointer(pointer).and_then(Value::as_str).unwrap_or(""))
        .collect()
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Holding `photo.jpg`.
    pub fn with_photo() -> Self {
        let folder = Self::new();
        folder.photo("photo.jpg", &PHOTO);
        folder
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    pub fn photo(&self, name: impl AsRef<Path>, image: &RgbImage) {
        self.write(name, jpeg(image, 85));
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn image(&self, name: &str) -> RgbImage {
        image::open(self.path(name)).unwrap().into_rgb8()
    }

    /// The rows of the first sheet, as openpyxl reads them. A formula is null.
    pub fn workbook(&self, name: &str) -> Vec<Value> {
        self.sheet(name, "Puzzles")
    }

    pub fn sheet(&self, name: &str, sheet: &str) -> Vec<Value> {
        let script = "import json, openpyxl, sys\n\
            for row in openpyxl.load_workbook(sys.argv[1], data_only=True)[sys.argv[2]].values:\n \
            print(json.dumps(row))";
        let python = self.program("/usr/bin/python3").args(["-c", script, name, sheet]).spawn();
        Run::of(python.unwrap()).exits(0).records()
    }

    /// `arguments` are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(BINARY);
        command.args(arguments.split_whitespace());
        command
    }

    pub fn program(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.current_dir(self.0.path()).env_remove("DISPLAY");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(self.command(arguments).spawn().unwrap())
    }

    pub fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        let mut child = self.command(arguments).stdin(Stdio::piped()).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
        std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input));
            Run::of(child)
        })
    }

    /// A shell script, in which `$SUDOLENS` is the binary. `make test` installs the tools used.
    pub fn shell(&self, script: &str) -> Run {
        Run::of(
            self.program("bash")
                .args(["-e", "-c", script])
                .env("SUDOLENS", BINARY)
                .spawn()
                .unwrap(),
        )
    }
}

#[cfg(unix)]
pub fn interrupt(child: &Child) {
    assert!(
        Command::new("bash")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
}

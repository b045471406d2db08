//! The flags, fields and columns that the manual promises, and what earlier releases stored.
//!
//! They need no tool, font or shell, so they run on every platform.

pub mod model;
mod output;
mod resume;
mod shape;
mod usage;

use sudolens::puzzle::Grid;

use crate::support::Folder;

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
/// `PUZZLE` with a second 5 in row 1.
const CONFLICTING: &str =
    "535.7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

/// Holds the samples, `blank.png`, the unreadable `broken.jpg`, and `clip.y4m` of the newspaper.
fn samples() -> Folder {
    let folder = Folder::new();
    for name in ["newspaper.jpg", "played.jpg", "page.jpg", "labels.jsonl"] {
        folder.write(name, std::fs::read(format!("samples/{name}")).unwrap());
    }
    for name in ["6x6.jpg", "jigsaw.jpg", "killer.jpg", "samurai.jpg"] {
        folder.write(name, std::fs::read(format!("samples/variants/{name}")).unwrap());
    }
    image::GrayImage::from_pixel(200, 200, [200].into()).save(folder.path("blank.png")).unwrap();
    folder.write("broken.jpg", "not a picture");
    let frame = image::open("samples/newspaper.jpg").unwrap().into_luma8();
    let header = format!("YUV4MPEG2 W{} H{} F30:1 Cmono\n", frame.width(), frame.height());
    folder
        .write("clip.y4m", [header.as_bytes(), &[b"FRAME\n", &*frame].concat().repeat(3)].concat());
    folder
}

//! Reading small files, and writing any file whole or not at all, never over an input.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Cursor, Read, Write};
use std::path::{Component, Path, PathBuf};

use image::{ImageFormat, RgbImage};

use super::escape::name_of;
use super::failure::{Code, Failure};
use crate::puzzle::text;
use crate::{Document, InputError};

pub const STDIN: &str = "-";
const JPEG_QUALITY: u8 = 90;
/// How the name of a file begins while it is being written.
const DRAFT: &str = ".sudolens";
/// Lists and labels: room for millions of lines.
const MAX_LIST_BYTES: u64 = 1 << 30;

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == STDIN
}

pub fn open_document(path: &Path) -> Result<Document, InputError> {
    if is_stdin(path) { Document::from_reader(io::stdin()) } else { Document::open(path) }
}

pub fn read_limited(path: &Path, limit: u64) -> Result<Vec<u8>, Failure> {
    let too_large = || {
        Failure::new(Code::TooLarge, format!("the file is over {} MiB", limit >> 20)).about(path)
    };
    if fs::metadata(path).is_ok_and(|metadata| metadata.len() > limit) {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    let read = if is_stdin(path) {
        io::stdin().take(limit + 1).read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
    };
    if read.map_err(|error| Failure::of_reading(path, error))? as u64 > limit {
        Err(too_large())
    } else {
        Ok(bytes)
    }
}

/// A file of text, however it was saved.
pub fn read_text(path: &Path) -> Result<String, Failure> {
    decoded(path, &read_limited(path, MAX_LIST_BYTES)?)
}

fn decoded(path: &Path, bytes: &[u8]) -> Result<String, Failure> {
    io::read_to_string(text::decode(bytes)).map_err(|error| Failure::of_reading(path, error))
}

/// A list of paths. Those are bytes, as `find` prints them, unless an editor has marked the list
/// as text.
pub fn read_list(path: &Path) -> Result<Vec<u8>, Failure> {
    let bytes = read_limited(path, MAX_LIST_BYTES)?;
    match encoding_rs::Encoding::for_bom(&bytes) {
        Some(_) => decoded(path, &bytes).map(String::into_bytes),
        None => Ok(bytes),
    }
}

/// The files that this run reads, which it must not replace.
#[derive(Default)]
pub struct Protected(HashSet<Identity>);

/// What a file's names and links have in common.
#[cfg(unix)]
type Identity = (u64, u64);
#[cfg(not(unix))]
type Identity = PathBuf;

fn identity(path: &Path) -> Option<Identity> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        fs::metadata(path).ok().map(|metadata| (metadata.dev(), metadata.ino()))
    }
    #[cfg(not(unix))]
    path.canonicalize().ok()
}

impl Protected {
    pub fn new<'a>(inputs: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        Self(inputs.into_iter().filter_map(|path| identity(path)).collect())
    }

    pub fn check(&self, output: &Path) -> Result<(), Failure> {
        use same_file::Handle;
        let is_input = identity(output).is_some_and(|file| self.0.contains(&file));
        let is_redirected =
            || matches!((Handle::stdin(), Handle::from_path(output)), (Ok(a), Ok(b)) if a == b);
        if is_input || output.is_file() && is_redirected() {
            return Err(Failure::of_writing(output, "it is also an input; choose another name"));
        }
        Ok(())
    }
}

/// Fails if two flags name one file, or if a file's folder does not exist.
pub fn check_destinations(outputs: &[&PathBuf]) -> Result<(), Failure> {
    let mut seen = HashSet::new();
    for output in outputs {
        let folder = folder_of(output)
            .canonicalize()
            .map_err(|_| Failure::of_writing(output, "its folder does not exist"))?;
        if output.is_dir() {
            return Err(Failure::of_writing(output, "it is a folder"));
        }
        if !seen.insert(
            output
                .canonicalize()
                .unwrap_or_else(|_| folder.join(output.file_name().unwrap_or_default())),
        ) {
            return Err(Failure::usage(format!(
                "{} is named for two different outputs",
                name_of(output)
            )));
        }
    }
    Ok(())
}

/// Absolute and free of `..`, so that a mirrored path cannot climb out of its folder.
pub fn resolved(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).components() {
        if part == Component::ParentDir {
            resolved = resolved.canonicalize().unwrap_or(resolved);
            resolved.pop();
        } else {
            resolved.push(part);
        }
    }
    resolved
}

/// The way from a folder to a file, both absolute. To another drive it is the file's own path.
pub fn relative(folder: &Path, file: &Path) -> PathBuf {
    let shared = folder.components().zip(file.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir).filter(|_| shared > 0);
    up.chain(file.components().skip(shared)).collect()
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Writes beside the target and then renames, so that no reader sees half a file.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    let attempt = || {
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let fill = |file: &File| {
            let mut writer = BufWriter::new(file);
            write(&mut writer).and_then(|()| writer.flush())
        };
        let existing = fs::metadata(&target).ok();
        // A device or a pipe cannot be replaced, only written to.
        if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            return fill(&File::options().write(true).open(&target)?);
        }
        fs::create_dir_all(folder_of(&target))?;
        let draft = tempfile::Builder::new()
            .prefix(DRAFT)
            .make_in(folder_of(&target), |path| File::create_new(path))?;
        // The lock tells it from a draft that a killed run left.
        let _ = draft.as_file().try_lock();
        fill(draft.as_file())?;
        // A power cut must not leave an empty file in place of a whole one.
        if let Some(metadata) = &existing {
            draft.as_file().set_permissions(metadata.permissions())?;
            draft.as_file().sync_all()?;
        }
        draft.persist(&target).map_err(|error| error.error)?;
        if existing.is_some() {
            sync_folder_of(&target);
        }
        Ok(())
    };
    attempt().map_err(|error| Failure::of_writing(path, error))
}

/// Makes a file's name durable, on the systems that can.
pub fn sync_folder_of(path: &Path) {
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}

/// Removes the drafts that killed runs left beside a file.
pub fn clear_drafts(beside: &Path) {
    let target = beside.canonicalize().unwrap_or_else(|_| beside.to_owned());
    let is_draft = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        let random = name.as_encoded_bytes().strip_prefix(DRAFT.as_bytes());
        random.is_some_and(|it| it.len() == 6 && it.iter().all(u8::is_ascii_alphanumeric))
            && entry.file_type().is_ok_and(|kind| kind.is_file())
    };
    for entry in fs::read_dir(folder_of(&target)).into_iter().flatten().flatten().filter(is_draft) {
        if File::open(entry.path()).is_ok_and(|draft| draft.try_lock().is_ok()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// The format that a picture's file name asks for.
pub fn image_format(path: &Path) -> Result<ImageFormat, Failure> {
    use ImageFormat::{Bmp, Jpeg, Png, WebP};
    match ImageFormat::from_path(path) {
        Ok(format @ (Jpeg | Png | WebP | Bmp)) => Ok(format),
        _ => Err(Failure::of_writing(path, "the name must end in .jpg, .png, .webp or .bmp")),
    }
}

pub fn save_image(path: &Path, image: &RgbImage) -> Result<(), Failure> {
    let mut bytes = Vec::new();
    match (image_format(path)?, u16::try_from(image.width()), u16::try_from(image.height())) {
        // This encoder is several times faster than the image crate's.
        (ImageFormat::Jpeg, Ok(width), Ok(height)) => {
            jpeg_encoder::Encoder::new(&mut bytes, JPEG_QUALITY)
                .encode(image, width, height, jpeg_encoder::ColorType::Rgb)
                .map_err(|error| Failure::of_writing(path, error))?
        }
        (format, ..) => image
            .write_to(&mut Cursor::new(&mut bytes), format)
            .map_err(|error| Failure::of_writing(path, error))?,
    }
    write_atomically(path, |file| file.write_all(&bytes))
}

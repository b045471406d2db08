//! Where each input's pictures go.
//!
//! An output's name holds its input's whole name, and its folder mirrors the input's, so two
//! inputs never share an output.

use std::path::{Component, Path, PathBuf};

use image::RgbImage;

use super::corrections::CorrectionsFile;
use crate::cli::args::ScanArgs;
use crate::cli::failure::Failure;
use crate::cli::files::{self, Protected, resolved};

pub const OVERLAY_SUFFIX: &str = ".overlay.jpg";
pub const DEBUG_SUFFIX: &str = ".debug.png";

pub struct Destinations {
    protected: Protected,
    /// Folders are mirrored from here down.
    root: PathBuf,
}

/// Whether this run, or an earlier one with the same flags, would have written the file.
pub fn is_own_output(args: &ScanArgs, path: &Path) -> bool {
    let lies_in = |folder: &Path| matches!((path.canonicalize(), folder.canonicalize()), (Ok(a), Ok(b)) if a.starts_with(&b));
    [(&args.out_dir, OVERLAY_SUFFIX), (&args.debug_dir, DEBUG_SUFFIX)].into_iter().any(
        |(folder, suffix)| {
            path.as_os_str().as_encoded_bytes().ends_with(suffix.as_bytes())
                && folder.as_deref().is_some_and(lies_in)
        },
    )
}

impl Destinations {
    /// Checks all that can be checked before any work is done.
    pub fn new(
        args: &ScanArgs,
        inputs: &[&PathBuf],
        corrections: &CorrectionsFile,
    ) -> Result<Self, Failure> {
        if let Some(flag) = args.flag_for_one_picture().filter(|_| inputs.len() > 1) {
            let instead = if flag == "-o" { "--out-dir" } else { "--corrections" };
            return Err(Failure::usage(format!(
                "{flag} takes one image; for several, use {instead}"
            )));
        }
        let corrected: Vec<PathBuf> = corrections.sources().map(PathBuf::from).collect();
        let named: Vec<&PathBuf> =
            [&args.output, &args.report, &args.resume].into_iter().flatten().collect();
        let folders: Vec<&PathBuf> =
            [&args.out_dir, &args.debug_dir].into_iter().flatten().collect();
        let read = (inputs.iter().copied())
            .chain(&corrected)
            .chain(&args.corrections)
            .chain(&args.files_from)
            .chain(&args.vision.model);
        let protected = if named.is_empty() && folders.is_empty() {
            Protected::default()
        } else {
            Protected::new(read)
        };
        named.iter().try_for_each(|path| protected.check(path))?;
        args.output.as_deref().map(files::image_format).transpose()?;
        for folder in folders {
            std::fs::create_dir_all(folder).map_err(|error| Failure::of_writing(folder, error))?;
        }
        files::check_destinations(&named)?;
        args.report.iter().for_each(|path| files::clear_drafts(path));

        // A list may be one part of a larger run, so its names must not depend on its contents.
        let root = if args.files_from.is_some() || args.inputs.is_empty() {
            resolved(Path::new("."))
        } else {
            common_folder(&args.inputs)
        };
        Ok(Self { protected, root })
    }

    pub fn path(&self, folder: &Path, input: &Path, page: Option<usize>, suffix: &str) -> PathBuf {
        let full = resolved(if files::is_stdin(input) { Path::new("stdin") } else { input });
        let below = full.strip_prefix(&self.root).map(Path::to_owned).unwrap_or_else(|_| {
            let names = full.components().filter(|part| matches!(part, Component::Normal(_)));
            Path::new("_root").join(names.collect::<PathBuf>())
        });
        let mut path = folder.join(below).into_os_string();
        path.push(page.map(|page| format!(".page-{page}")).unwrap_or_default() + suffix);
        path.into()
    }

    pub fn save(&self, path: &Path, image: &RgbImage) -> Result<(), Failure> {
        self.protected.check(path)?;
        files::save_image(path, image)
    }
}

fn common_folder(arguments: &[PathBuf]) -> PathBuf {
    let folder = |path: &PathBuf| {
        let mut folder = resolved(path);
        if !path.is_dir() {
            folder.pop();
        }
        folder
    };
    let shared = |a: PathBuf, b: PathBuf| {
        a.components().zip(b.components()).take_while(|(a, b)| a == b).map(|(a, _)| a).collect()
    };
    arguments.iter().map(folder).reduce(shared).unwrap_or_default()
}

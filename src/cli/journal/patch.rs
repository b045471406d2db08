//! Overwrites a few lines of a large file. The change is first noted beside the file, so that the
//! next run can finish it if this one is killed half way.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::cli::files;

#[derive(Serialize, Deserialize)]
pub struct Patch {
    pub start: u64,
    /// Both are of one length.
    pub old: String,
    pub new: String,
}

impl Patch {
    pub fn apply(&self, file: &File, path: &Path) -> io::Result<()> {
        let note = note_of(path);
        let mut noted = File::create(&note)?;
        noted.write_all(&serde_json::to_vec(self)?)?;
        noted.sync_data()?;
        files::sync_folder_of(&note);
        self.write(file)?;
        fs::remove_file(note)
    }

    /// Finishes the change that a killed run began, unless the file has been edited since.
    pub fn recover(file: &File, path: &Path) -> io::Result<()> {
        let note = note_of(path);
        let Ok(noted) = fs::read(&note) else { return Ok(()) };
        // A note that is cut short was never acted on.
        if let Ok(patch) = serde_json::from_slice::<Self>(&noted)
            && let Ok(found) = read_at(file, patch.start, patch.new.len())
            && itertools::izip!(found, patch.old.bytes(), patch.new.bytes())
                .all(|(found, old, new)| found == old || found == new)
        {
            patch.write(file)?;
        }
        fs::remove_file(note)
    }

    fn write(&self, mut file: &File) -> io::Result<()> {
        file.seek(SeekFrom::Start(self.start))?;
        file.write_all(self.new.as_bytes())?;
        file.sync_data()
    }
}

pub fn read_at(mut file: &File, start: u64, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length];
    file.seek(SeekFrom::Start(start))?;
    file.read_exact(&mut bytes).map(|()| bytes)
}

fn note_of(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned()).with_added_extension("pending")
}

//! An ffmpeg process that turns other video formats into Y4M, or Y4M into them.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{Child, Command, Stdio};

pub struct Ffmpeg {
    pub child: Child,
    /// A file and not a pipe, which would fill up and stall it.
    log: File,
}

/// The prefix keeps a name from being taken for an option or a URL.
fn file_argument(path: &Path) -> OsString {
    let mut argument = OsString::from("file:");
    argument.push(path);
    argument
}

impl Ffmpeg {
    pub fn decoding(path: &Path) -> Result<Self, String> {
        let mut command = Command::new("ffmpeg");
        command.args(["-v", "error", "-nostdin", "-i"]).arg(file_argument(path));
        command.args([
            "-an",
            "-vsync",
            "passthrough",
            "-pix_fmt",
            "yuv420p",
            "-f",
            "yuv4mpegpipe",
            "-",
        ]);
        Self::start(command.stdin(Stdio::null()).stdout(Stdio::piped()))
    }

    pub fn encoding(path: &Path) -> Result<Self, String> {
        let mut command = Command::new("ffmpeg");
        command.args(["-v", "error", "-y", "-f", "yuv4mpegpipe", "-i", "-"]);
        // Most codecs need even sides.
        command.args(["-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2"]).arg(file_argument(path));
        Self::start(command.stdin(Stdio::piped()).stdout(Stdio::null()))
    }

    fn start(command: &mut Command) -> Result<Self, String> {
        // Ctrl-C is for us: ffmpeg must live on to finish the file.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let log = tempfile::tempfile().map_err(|error| error.to_string())?;
        match log.try_clone().and_then(|log| command.stderr(log).spawn()) {
            Ok(child) => Ok(Self { child, log }),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Err("videos other than .y4m need ffmpeg, which is not on PATH; install it, or use a .y4m file".into())
            }
            Err(error) => Err(format!("cannot start ffmpeg: {error}")),
        }
    }

    /// Waits for it to end. It reports a file that is cut short yet exits with 0, so any
    /// complaint counts as failure.
    pub fn finish(&mut self) -> Result<(), String> {
        let status = self.child.wait().map_err(|error| error.to_string())?;
        let mut log = Vec::new();
        let _ = self.log.rewind().and_then(|()| (&self.log).take(4096).read_to_end(&mut log));
        match String::from_utf8_lossy(&log).lines().next() {
            Some(complaint) => {
                Err(format!("ffmpeg says: {}", complaint.rsplit("] ").next().unwrap_or(complaint)))
            }
            None if status.success() => Ok(()),
            None => Err(format!("ffmpeg ended with {status}")),
        }
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

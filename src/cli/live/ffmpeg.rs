//! An ffmpeg process that turns other video formats into Y4M, or Y4M into them.
//!
//! Its options are those that versions 4.4 to 9 share. In particular the frame rate is left to it,
//! as no option for that is: Y4M has a constant rate, so it repeats frames and keeps the length.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use itertools::Itertools;

/// What its demuxers say of a file that was cut short, after which it still exits with 0.
const CUT_SHORT: [&str; 2] = ["partial file", "ended prematurely"];
/// Room for a complaint about every frame of an hour's video.
const MAX_LOG_BYTES: u64 = 16 << 20;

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
    pub fn decoding_file(path: &Path) -> Result<Self, String> {
        Self::decoding(&file_argument(path), Stdio::null())
    }

    pub fn decoding_stream(mut stream: impl Read + Send + 'static) -> Result<Self, String> {
        let mut ffmpeg = Self::decoding("pipe:0".as_ref(), Stdio::piped())?;
        let mut input = ffmpeg.child.stdin.take().ok_or("ffmpeg takes no input")?;
        // If the copy fails, ffmpeg has ended or sees the stream end, and reports that.
        std::thread::spawn(move || io::copy(&mut stream, &mut input));
        Ok(ffmpeg)
    }

    fn decoding(input: &OsStr, stdin: Stdio) -> Result<Self, String> {
        let mut command = Command::new("ffmpeg");
        command.args(["-v", "error", "-nostdin", "-i"]).arg(input);
        command.args(["-an", "-pix_fmt", "yuv420p", "-f", "yuv4mpegpipe", "-"]);
        Self::start(command.stdin(stdin).stdout(Stdio::piped()))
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
        #[cfg(windows)]
        {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            std::os::windows::process::CommandExt::creation_flags(
                command,
                CREATE_NEW_PROCESS_GROUP,
            );
        }
        let log = tempfile::tempfile().map_err(|error| error.to_string())?;
        match log.try_clone().and_then(|log| command.stderr(log).spawn()) {
            Ok(child) => Ok(Self { child, log }),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Err("this kind of video needs ffmpeg, which is not on PATH; install it, or use a .y4m file in 4:2:0".into())
            }
            Err(error) => Err(format!("cannot start ffmpeg: {error}")),
        }
    }

    /// Waits for it to end. `Ok` holds its first complaint, if it had one and went on regardless.
    pub fn finish(&mut self) -> Result<Option<String>, String> {
        let status = self.child.wait().map_err(|error| error.to_string())?;
        let mut log = Vec::new();
        let _ =
            self.log.rewind().and_then(|()| (&self.log).take(MAX_LOG_BYTES).read_to_end(&mut log));
        let log = String::from_utf8_lossy(&log);
        let is_fatal = |line: &&str| CUT_SHORT.iter().any(|words| line.contains(words));
        let line = log.lines().find_or_first(is_fatal);
        let complaint =
            line.map(|line| format!("ffmpeg says: {}", line.rsplit("] ").next().unwrap_or(line)));
        if status.success() && !line.as_ref().is_some_and(is_fatal) {
            Ok(complaint)
        } else {
            Err(complaint.unwrap_or_else(|| format!("ffmpeg ended with {status}")))
        }
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

//! Why a camera gives no frames, from each platform's own way of saying so.

use std::io;

use nokhwa::NokhwaError;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Fault {
    #[error("there is no such camera; see --list-cameras")]
    Absent,
    #[error("this device offers no video; see --list-cameras")]
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    NotACamera,
    #[error("it offers no mode that can be read ({0}); pipe it through ffmpeg into --video -")]
    Unreadable(String),
    #[error("it is busy; close the other program that is using it")]
    Busy,
    #[error(
        "no permission to use the camera; on Linux join the video group, elsewhere allow it in the privacy settings"
    )]
    Forbidden,
    #[error("it was unplugged; plug it in and start again")]
    Unplugged,
    #[error("it stalled, with no frame for 5 seconds; unplug it and plug it in again")]
    Stalled,
    #[error("it sent only corrupt frames for 5 seconds; try another cable or port")]
    Garbled,
    #[error("{0}; unplug it and plug it in again, or choose another with --camera")]
    Other(String),
}

/// nokhwa keeps only the words of the system's error: an errno on Linux, an HRESULT on Windows,
/// and its own on macOS.
const SIGNS: [(&str, Fault); 15] = [
    ("(os error 16)", Fault::Busy),
    ("(os error 1)", Fault::Forbidden),
    ("(os error 13)", Fault::Forbidden),
    ("(os error 2)", Fault::Absent),
    ("(os error 6)", Fault::Absent),
    ("(os error 19)", Fault::Unplugged),
    // The device could not start streaming, was pre-empted, or is not shared.
    ("0xC00D3704", Fault::Busy),
    ("0xC00D3EA3", Fault::Busy),
    ("0x80070020", Fault::Busy),
    // Access is denied.
    ("0x80070005", Fault::Forbidden),
    // The device was invalidated.
    ("0xC00D3EA2", Fault::Unplugged),
    (": No device", Fault::Absent),
    ("Already in use", Fault::Busy),
    ("Lock Rejected", Fault::Busy),
    ("Device is null", Fault::Absent),
];

impl Fault {
    fn told_by(text: String) -> Self {
        let known = SIGNS.into_iter().find(|(sign, _)| text.contains(sign));
        known.map_or(Self::Other(text), |(_, fault)| fault)
    }
}

impl From<NokhwaError> for Fault {
    fn from(error: NokhwaError) -> Self {
        match &error {
            NokhwaError::OpenDeviceError(_, cause) if cause == "Not Found" => Self::Absent,
            _ => Self::told_by(error.to_string()),
        }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::told_by(error.to_string())
    }
}

//! The choice of mode, against fakes that do what nokhwa 0.10.11's source does on each platform.

use itertools::Itertools;
use nokhwa::utils::ApiBackend;
use nokhwa::utils::FrameFormat::{MJPEG, NV12, YUYV};

use super::*;

/// A size, an encoding, and the lowest and highest rate.
type Range = ((u32, u32), FrameFormat, u32, u32);

#[derive(Clone, Copy, PartialEq)]
enum Platform {
    MacOs,
    Windows,
}

struct Fake {
    platform: Platform,
    ranges: &'static [Range],
    current: CameraFormat,
}

fn refusal(property: &str, error: &str) -> NokhwaError {
    NokhwaError::SetPropertyError {
        property: property.into(),
        value: String::new(),
        error: error.into(),
    }
}

impl Fake {
    fn supported(&self) -> Vec<CameraFormat> {
        let ends = |&((width, height), encoding, low, high): &Range| {
            [low, high].map(|rate| CameraFormat::new_from(width, height, encoding, rate))
        };
        self.ranges.iter().flat_map(ends).collect()
    }
}

impl Modes for Fake {
    fn listed(&mut self) -> Result<Vec<CameraFormat>, NokhwaError> {
        let supported = self.supported();
        if self.platform == Platform::Windows {
            return Ok(supported);
        }
        // Under each encoding, macOS lists the modes of every other one.
        let encodings = supported.iter().map(CameraFormat::format).unique();
        let pairs =
            encodings.cartesian_product(&supported).filter(|(own, mode)| *own != mode.format());
        Ok(pairs
            .map(|(own, mode)| CameraFormat::new(mode.resolution(), own, mode.frame_rate()))
            .collect())
    }

    fn current(&self) -> CameraFormat {
        self.current
    }

    fn set(&mut self, format: CameraFormat) -> Result<(), NokhwaError> {
        let is_accepted = match self.platform {
            Platform::Windows => self.supported().contains(&format),
            Platform::MacOs => self.ranges.iter().any(|&(size, _, _, high)| {
                size == (format.width(), format.height()) && high == format.frame_rate()
            }),
        };
        if !is_accepted {
            return Err(refusal("CameraFormat", "Not Found/Rejected/Unsupported"));
        }
        self.current = format;
        if self.platform == Platform::Windows {
            self.current.set_frame_rate(1);
        }
        Ok(())
    }
}

/// The mode that we believe in, which must be the size that the camera is in.
fn chosen(platform: Platform, ranges: &'static [Range]) -> String {
    let open = |request: RequestedFormat| {
        let mut camera = Fake { platform, ranges, current: CameraFormat::default() };
        camera.set(request.fulfill(&camera.supported()).unwrap()).map(|()| camera)
    };
    let (camera, mode) = in_best_mode(open).unwrap();
    assert_eq!(mode.size, (camera.current.width(), camera.current.height()));
    mode.to_string()
}

#[test]
fn a_macbook_opens_though_it_lists_nothing_and_refuses_its_first_mode() {
    let ranges = &[
        ((1920, 1080), YUYV, 15, 30),
        ((1280, 720), YUYV, 15, 30),
        ((1552, 1552), YUYV, 15, 30),
        ((640, 480), YUYV, 15, 30),
    ];
    assert_eq!(chosen(Platform::MacOs, ranges), "1280x720 YUYV at 30 fps");
    assert_eq!(chosen(Platform::MacOs, &[((960, 540), YUYV, 5, 25)]), "960x540 YUYV at 25 fps");
}

#[test]
fn a_webcam_gets_its_best_mode_and_its_true_rate() {
    let ranges = &[
        ((160, 120), YUYV, 5, 30),
        ((1280, 720), YUYV, 5, 10),
        ((1280, 720), MJPEG, 5, 30),
        ((3840, 2160), NV12, 2, 2),
    ];
    assert_eq!(chosen(Platform::Windows, ranges), "1280x720 MJPEG at 30 fps");
    let on_a_mac = chosen(Platform::MacOs, ranges);
    assert!(on_a_mac.starts_with("1280x720") && on_a_mac.ends_with("30 fps"), "{on_a_mac}");
}

#[test]
fn each_platforms_refusals_are_understood() {
    let opening = |cause: &str| NokhwaError::OpenDeviceError("0".into(), cause.into());
    let reading = |cause: &str| NokhwaError::ReadFrameError(cause.into());
    let in_use = NokhwaError::InitializeError {
        backend: ApiBackend::AVFoundation,
        error: "Already in use".into(),
    };
    for (error, fault) in [
        (opening("Zugriff verweigert (0x80070005)"), Fault::Forbidden),
        (opening("No device"), Fault::Absent),
        (reading("Hardware MFT failed to start streaming (0xC00D3704)"), Fault::Busy),
        (
            reading("The video recording device is no longer present. (0xC00D3EA2)"),
            Fault::Unplugged,
        ),
        (opening("Not Found"), Fault::Absent),
        (in_use, Fault::Busy),
        (refusal("lockForConfiguration", "Lock Rejected"), Fault::Busy),
    ] {
        assert_eq!(in_best_mode::<Fake>(|_| Err(error.clone())).err(), Some(fault));
    }
}

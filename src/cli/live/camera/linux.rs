//! The Video4Linux cameras that nokhwa cannot open: those with other encodings or a rate that is
//! not whole, and those that another program left so.

use std::io;

use itertools::Itertools;
use v4l::frameinterval::FrameIntervalEnum;
use v4l::framesize::FrameSizeEnum;
use v4l::io::traits::CaptureStream;
use v4l::prelude::MmapStream;
use v4l::video::Capture;
use v4l::video::capture::Parameters;
use v4l::{Format, FourCC, Fraction};

use super::device::Device;
use super::fault::Fault;
use super::mode::{IDEAL_RATE, IDEAL_SIZE, Mode};
use super::pixels::{Buffer, Encoding};

fn encoding(fourcc: FourCC) -> Option<Encoding> {
    Some(match &fourcc.repr {
        b"MJPG" | b"JPEG" => Encoding::Mjpeg,
        b"YUYV" => Encoding::Yuyv,
        b"NV12" => Encoding::Nv12,
        b"UYVY" => Encoding::Uyvy,
        b"YU12" => Encoding::Yu12,
        b"RGB3" => Encoding::Rgb,
        b"BGR3" => Encoding::Bgr,
        b"GREY" => Encoding::Grey,
        _ => return None,
    })
}

fn rate(interval: Fraction) -> u32 {
    (interval.denominator as f32 / interval.numerator.max(1) as f32).round() as u32
}

/// Where a driver gives a range or nothing, the ideal is asked for, and it sets the nearest.
fn modes(device: &v4l::Device, fourcc: FourCC, encoding: Encoding) -> Vec<(Mode, Fraction)> {
    let sizes = device.enum_framesizes(fourcc).unwrap_or_default().into_iter();
    let sizes = sizes.filter_map(|size| match size.size {
        FrameSizeEnum::Discrete(size) => Some((size.width, size.height)),
        FrameSizeEnum::Stepwise(_) => None,
    });
    let at_each_rate = |size: (u32, u32)| {
        let intervals = device.enum_frameintervals(fourcc, size.0, size.1).unwrap_or_default();
        let intervals = intervals.into_iter().filter_map(|interval| match interval.interval {
            FrameIntervalEnum::Discrete(interval) => Some(interval),
            FrameIntervalEnum::Stepwise(_) => None,
        });
        let intervals = intervals.pad_using(1, |_| Fraction::new(1, IDEAL_RATE));
        intervals.map(move |interval| (Mode { size, encoding, rate: rate(interval) }, interval))
    };
    sizes.pad_using(1, |_| IDEAL_SIZE).flat_map(at_each_rate).collect()
}

pub fn open(index: u32) -> Result<Box<dyn Device>, Fault> {
    let device = v4l::Device::new(index as usize)?;
    let offered = device.enum_formats()?.iter().map(|format| format.fourcc).collect_vec();
    if offered.is_empty() {
        return Err(Fault::NotACamera);
    }
    let readable = offered.iter().filter_map(|&fourcc| Some((fourcc, encoding(fourcc)?)));
    let modes = readable.flat_map(|(fourcc, encoding)| {
        modes(&device, fourcc, encoding)
            .into_iter()
            .map(move |(mode, interval)| (mode, fourcc, interval))
    });
    let unreadable = || Fault::Unreadable(format!("only {}", offered.iter().join(", ")));
    let (best, fourcc, interval) =
        modes.min_by_key(|(mode, ..)| mode.rank()).ok_or_else(unreadable)?;
    let format = device.set_format(&Format::new(best.size.0, best.size.1, fourcc))?;
    // Not every driver lets its rate be set.
    let interval =
        device.set_params(&Parameters::new(interval)).map_or(interval, |set| set.interval);
    let encoding = encoding(format.fourcc).ok_or_else(unreadable)?;
    let mode = Mode { size: (format.width, format.height), encoding, rate: rate(interval) };
    let stride = Some(format.stride as usize).filter(|&stride| stride > 0);
    Ok(Box::new(Linux { device, mode, stride, stream: None }))
}

struct Linux {
    device: v4l::Device,
    mode: Mode,
    stride: Option<usize>,
    stream: Option<MmapStream<'static>>,
}

impl Device for Linux {
    fn mode(&self) -> Mode {
        self.mode
    }

    fn start(&mut self) -> Result<(), Fault> {
        self.stream = Some(MmapStream::new(&self.device, v4l::buffer::Type::VideoCapture)?);
        Ok(())
    }

    fn frame(&mut self) -> Result<Buffer, Fault> {
        let stream = self.stream.as_mut().ok_or_else(|| io::Error::other("it was not started"))?;
        let Mode { size, encoding, .. } = self.mode;
        Ok(Buffer { bytes: stream.next()?.0.to_vec(), size, encoding, stride: self.stride })
    }
}

//! `live`: a camera or a video, frame by frame.

#[cfg(feature = "camera")]
mod camera;
mod ffmpeg;
mod output;
mod recorder;
mod screen;
mod source;
mod video;
mod window;
mod yuv;

use std::sync::atomic::Ordering;

use image::RgbImage;

use super::args::LiveArgs;
use super::failure::{Failure, Outcome};
use super::files::{self, Protected};
use super::record;
use super::trace::Trace;
use crate::present::{Advice, Record};
use crate::{Picture, Reveal, Scan, Status, Tracker};
use output::Printer;
use recorder::Recorder;
use source::{IS_INTERRUPTED, Source, is_interrupted};
use window::{Command, Window};

#[cfg(not(feature = "camera"))]
mod camera {
    use super::{Failure, Outcome, Source};

    pub fn list() -> Result<Outcome, Failure> {
        open(None).map(|_| Outcome::Answered)
    }

    pub fn open(_: Option<&str>) -> Result<Box<dyn Source>, Failure> {
        let message =
            "this build has no camera support; install with the `camera` feature, or use --video";
        Err(Failure::new(crate::cli::failure::Code::Camera, message))
    }
}

pub fn run(args: &LiveArgs) -> Result<Outcome, Failure> {
    if args.list_cameras {
        return camera::list();
    }
    let outputs: Vec<_> = args.output.iter().chain(&args.record).collect();
    let protected = Protected::new(args.video.iter().chain(&args.vision.model));
    outputs.iter().try_for_each(|path| protected.check(path))?;
    files::check_destinations(&outputs)?;
    args.output.as_deref().map(files::image_format).transpose()?;
    let tracker = Tracker::new(args.vision.scanner()?);
    // A second Ctrl-C is for when the first was not enough.
    let _ = ctrlc::set_handler(|| {
        if IS_INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    });
    if !args.headless {
        window::check_display()?;
    }
    let source = match &args.video {
        Some(path) => video::open(path)?,
        None => camera::open(args.camera.as_deref())?,
    };

    let recorder = args.record.as_deref().map(|path| Recorder::new(path, source.rate()));
    let (printer, reveal) = (Printer::new(args.format)?, args.vision.answer.reveal());
    let mut session = Session {
        args,
        source,
        tracker,
        printer,
        recorder,
        reveal,
        window: None,
        solved_frame: None,
        has_solved: false,
    };
    // Whatever stops the frames, what was captured is kept.
    let played = session.play();
    let recorded = session.recorder.map_or(Ok(()), Recorder::finish);
    let saved =
        args.output.as_ref().zip(session.solved_frame).map_or(Ok(()), |(path, (frame, scan))| {
            let mut frame = frame.into_rgb();
            args.vision.overlay().draw(&mut frame, &scan);
            files::save_image(path, &frame)
        });
    played.and(recorded).and(saved)?;
    if !session.has_solved {
        super::terminal::note("No puzzle was solved.");
    }
    Ok(Outcome::answered_if(session.has_solved))
}

struct Session<'a> {
    args: &'a LiveArgs,
    source: Box<dyn Source>,
    tracker: Tracker,
    printer: Printer,
    recorder: Option<Recorder<'a>>,
    window: Option<Window>,
    reveal: Reveal,
    /// The last frame with a solved puzzle, and what to draw on it, for `-o`.
    solved_frame: Option<(Picture, Scan)>,
    has_solved: bool,
}

impl Session<'_> {
    fn play(&mut self) -> Result<(), Failure> {
        for number in 1..=self.args.frames.map_or(usize::MAX, usize::from) {
            let Some(frame) = self.source.next_frame()? else { break };
            if !self.process(frame, number)?
                || self.args.once && self.has_solved
                || is_interrupted()
            {
                break;
            }
        }
        Ok(())
    }

    /// False if the user has quit.
    fn process(&mut self, picture: Picture, number: usize) -> Result<bool, Failure> {
        let mut trace = Trace::new(self.args.debug);
        let scan = self.tracker.update_observed(&picture, &mut trace)?;
        let is_solved = scan.puzzles().any(|grid| grid.reading.status == Status::Solved);
        self.has_solved |= is_solved;
        let (name, dimensions) = (self.source.name(), picture.dimensions());
        let record_for = |reveal| {
            let mut record = Record::new(&name, None).with_scan(&scan, dimensions);
            (record.frame, record.read_as) = (Some(number), self.args.vision.rules());
            record.restrict(reveal);
            record
        };
        let mut record = record_for(self.reveal);
        self.printer.print(&record, self.reveal)?;
        let kept = (is_solved && self.args.output.is_some()).then(|| record::shown(&scan, &record));
        if self.args.headless && self.recorder.is_none() {
            self.solved_frame = kept.map(|shown| (picture, shown)).or(self.solved_frame.take());
            return Ok(true);
        }

        let (frame, overlay) = (picture.into_rgb(), self.args.vision.overlay());
        // Only a window draws on the same frame again.
        let bare = (!self.args.headless).then(|| frame.clone());
        let annotated = |mut image: RgbImage, record: &Record| {
            overlay.draw_on_frame(&mut image, &record::shown(&scan, record));
            image
        };
        let with_stages = |image: RgbImage| match self.args.debug {
            true => screen::beside_stages(&image, &trace),
            false => image,
        };
        if let Some(shown) = kept {
            self.solved_frame = Some((frame.clone().into(), shown));
        }
        let mut image = with_stages(annotated(frame, &record));
        self.recorder
            .as_mut()
            .map_or(Ok(()), |recorder| recorder.write(&image, self.source.periods()))?;
        let Some(bare) = bare else { return Ok(true) };
        let window = match &mut self.window {
            Some(window) => window,
            // A camera sets its own pace; a video must be held to its rate.
            None => self.window.insert(Window::open(
                &image,
                self.args.video.as_ref().map(|_| self.source.rate()),
            )?),
        };
        loop {
            let advice = Advice::for_frame(&record, self.reveal).to_string();
            match window.show(&image, &advice, self.reveal)? {
                Command::Continue => return Ok(true),
                Command::Quit => return Ok(false),
                Command::Reveal(reveal) => {
                    self.reveal = reveal;
                    record = record_for(reveal);
                    image = with_stages(annotated(bare.clone(), &record));
                }
            }
        }
    }
}

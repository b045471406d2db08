//! The work on one image or page.

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use image::DynamicImage;
use indicatif::ProgressBar;

use super::budget::Budget;
use super::destinations::{DEBUG_SUFFIX, Destinations, OVERLAY_SUFFIX};
use super::inputs::{Input, open_document};
use super::report::{Thumbnail, thumbnail};
use super::resume::Held;
use super::stored::Stored;
use crate::cli::args::ScanArgs;
use crate::cli::escape::name_of;
use crate::cli::failure::Failure;
use crate::cli::record::{Choice, Record};
use crate::cli::trace::Trace;
use crate::{Document, Picture, Placement, Scan, Scanner, Stage};

pub struct Job<'a> {
    path: &'a Path,
    page: Option<usize>,
    document: Result<Arc<Document>, Failure>,
}

pub struct Done {
    pub record: Record,
    /// One for each grid, if a report is wanted.
    pub thumbnails: Vec<Thumbnail>,
    pub timings: Option<String>,
}

/// Opens each file as its turn comes, and yields the pages that are not already held.
pub fn pages(
    inputs: &[Input],
    mut held: Option<Held>,
    bar: ProgressBar,
) -> impl Iterator<Item = Job<'_>> + Send {
    inputs.iter().flat_map(move |Input { path, fault }| {
        let source = name_of(path);
        let mut jobs = Vec::new();
        if held.as_ref().is_none_or(|held| !held.contains(&source, None)) {
            let document = fault.clone().map_or_else(|| Ok(Arc::new(open_document(path)?)), Err);
            let count = document.as_ref().ok().and_then(|document| document.pages());
            for page in (1..=count.unwrap_or(1)).map(|page| count.map(|_| page)) {
                let is_new = held.as_mut().is_none_or(|held| held.insert(&source, page));
                if is_new {
                    jobs.push(Job { path, page, document: document.clone() });
                }
            }
        }
        bar.inc_length(jobs.len() as u64);
        bar.dec_length(1);
        jobs
    })
}

/// The place of the grid that a flag means: the Nth, or else the only puzzle.
pub fn chosen_grid(scan: &Scan, number: Option<NonZeroUsize>) -> Result<Option<usize>, Failure> {
    match (number.map(NonZeroUsize::get), scan.puzzles().count()) {
        (Some(number), _) => Ok((number <= scan.grids.len()).then_some(number - 1)),
        (None, 0 | 1) => Ok((!scan.grids.is_empty()).then_some(0)),
        (None, count) => {
            Err(Failure::usage(format!("there are {count} puzzles; say which with --grid N")))
        }
    }
}

pub struct Worker<'a> {
    args: &'a ScanArgs,
    scanner: Scanner,
    destinations: Destinations,
    budget: Budget,
}

impl<'a> Worker<'a> {
    pub fn new(args: &'a ScanArgs, destinations: Destinations) -> Result<Self, Failure> {
        let scanner = args.vision.scanner()?.with_correction(!args.no_correct);
        Ok(Self { args, scanner, destinations, budget: Budget::default() })
    }

    pub fn run(&self, job: Job) -> Done {
        let mut done = Done {
            record: Record::new(name_of(job.path), job.page),
            thumbnails: Vec::new(),
            timings: None,
        };
        done.record.error = self.attempt(&job, &mut done).err();
        done
    }

    fn attempt(&self, job: &Job, done: &mut Done) -> Result<(), Failure> {
        let (args, page) = (self.args, job.page.unwrap_or(1));
        let document = job.document.clone()?;
        if document.pages() > Some(1) && (args.output.is_some() || !args.set.is_empty()) {
            return Err(Failure::usage(
                "-o and --set take one page, and this file has several; use --out-dir",
            ));
        }
        let _lease = self.budget.lease(document.pixels(page)?);
        let start = Instant::now();
        let picture = document.picture(page)?;
        let loading = start.elapsed();
        done.record.dimensions = Some(picture.dimensions());

        let mut trace = Trace::new(args.debug_dir.is_some());
        let scan = self.scanner.scan_observed(&picture, &mut trace)?;
        done.record.choice =
            args.grid.map(|number| Choice { number: number.get(), among: scan.grids.len() });
        let scan = self.narrowed(scan)?;
        done.record.set_scan(scan, args.vision.answer.reveal());
        let drawing = Instant::now();
        done.thumbnails = self.draw(job, picture, done.record.scan())?;
        if let Some(folder) = &args.debug_dir {
            for (index, (stage, picture)) in trace.pictures.drain(..).enumerate() {
                let suffix = format!(".{:02}-{stage}{DEBUG_SUFFIX}", index + 1);
                self.destinations.save(
                    &self.destinations.path(folder, job.path, job.page, &suffix),
                    &DynamicImage::into_rgb8(picture),
                )?;
            }
        }
        let stages = [
            ("load", loading),
            ("locate", trace.time(Stage::Locate)),
            ("recognize", trace.time(Stage::Recognize)),
            ("decode", trace.time(Stage::Decode)),
            ("output", drawing.elapsed()),
            ("total", start.elapsed()),
        ];
        let in_words =
            |(name, time): (&str, Duration)| format!("{name} {:.2} ms", time.as_secs_f64() * 1e3);
        done.timings = args.timings.then(|| stages.map(in_words).join(", "));
        Ok(())
    }

    /// Applies `--grid` and `--set`.
    fn narrowed(&self, mut scan: Scan) -> Result<Scan, Failure> {
        let ScanArgs { grid, set, .. } = self.args;
        if grid.is_none() && set.is_empty() {
            return Ok(scan);
        }
        let chosen = chosen_grid(&scan, *grid)?;
        if let Some(index) = chosen.filter(|_| !set.is_empty()) {
            scan.grids[index] = self.scanner.revise(&scan.grids[index], set)?;
        }
        if grid.is_some() {
            scan.grids = chosen.map(|index| scan.grids.swap_remove(index)).into_iter().collect();
        }
        Ok(scan)
    }

    fn draw(&self, job: &Job, picture: Picture, scan: &Scan) -> Result<Vec<Thumbnail>, Failure> {
        let for_report = scan.grids.iter().filter(|_| self.args.report.is_some());
        let thumbnails = for_report.map(|grid| thumbnail(&picture, grid.placement())).collect();
        let folder = self.args.out_dir.as_ref().filter(|_| !scan.grids.is_empty());
        let in_folder =
            folder.map(|folder| self.destinations.path(folder, job.path, job.page, OVERLAY_SUFFIX));
        if self.args.output.is_some() || in_folder.is_some() {
            let mut image = picture.into_rgb();
            self.args.vision.overlay().draw(&mut image, scan);
            self.args
                .output
                .iter()
                .chain(&in_folder)
                .try_for_each(|path| self.destinations.save(path, &image))?;
        }
        Ok(thumbnails)
    }

    /// For a record of an earlier run. `None` if its picture can no longer be read.
    pub fn thumbnails_of(&self, stored: &Stored) -> Option<Vec<Thumbnail>> {
        let (document, page) = (Document::open(&stored.source).ok()?, stored.page.unwrap_or(1));
        let _lease = self.budget.lease(document.pixels(page).ok()?);
        let picture = document.picture(page).ok()?;
        let placements = stored.grids.iter().map(|grid| Placement::from_corners(grid.corners));
        placements.map(|placement| Some(thumbnail(&picture, &placement?))).collect()
    }
}

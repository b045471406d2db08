//! The work on one image or page.

use std::time::{Duration, Instant};

use super::corrections::CorrectionsFile;
use super::destinations::{DEBUG_SUFFIX, Destinations, OVERLAY_SUFFIX};
use super::job::Job;
use super::review::{Review, whole_puzzle};
use crate::cli::args::ScanArgs;
use crate::cli::budget::Budget;
use crate::cli::failure::Failure;
use crate::cli::report::{self, Case};
use crate::cli::trace::Trace;
use crate::cli::{files, record};
use crate::present::{GridRecord, Record, RecordStatus};
use crate::{Document, Picture, Placement, Scan, Scanner, Stage};

pub struct Done {
    pub record: Record,
    /// How many grids the picture has, whatever the record keeps.
    pub grids_found: usize,
    /// Empty unless a report is wanted.
    pub cases: Vec<Case>,
    pub warnings: Vec<String>,
    pub timings: Option<String>,
}

pub struct Worker<'a> {
    args: &'a ScanArgs,
    corrections: &'a CorrectionsFile,
    scanner: Scanner,
    destinations: Destinations,
    budget: Budget,
}

impl<'a> Worker<'a> {
    pub fn new(
        args: &'a ScanArgs,
        corrections: &'a CorrectionsFile,
        destinations: Destinations,
    ) -> Result<Self, Failure> {
        let scanner = args.vision.scanner()?.with_correction(!args.no_correct);
        Ok(Self { args, corrections, scanner, destinations, budget: Budget::default() })
    }

    pub fn run(&self, job: &Job) -> Done {
        let mut done = Done {
            record: Record::new(&job.name.source, job.name.page),
            grids_found: 0,
            cases: Vec::new(),
            warnings: Vec::new(),
            timings: None,
        };
        done.record.read_as = self.args.vision.rules();
        if let Err(Failure { code, message }) = self.attempt(job, &mut done) {
            done.record = done.record.with_error(code.name(), message);
            done.cases = self.cases(&done.record, None);
        }
        done
    }

    fn attempt(&self, job: &Job, done: &mut Done) -> Result<(), Failure> {
        let (args, page) = (self.args, job.name.page.unwrap_or(1));
        let document = job.document.clone()?;
        let is_one_of_several = document.pages() > Some(1) && args.page.is_none();
        if let Some(flag) = args.flag_for_one_picture().filter(|_| is_one_of_several) {
            let instead = if flag == "-o" { "--out-dir" } else { "--corrections" };
            return Err(Failure::usage(format!(
                "{flag} takes one page, and this file has several; use --page N or {instead}"
            )));
        }
        let _lease = self.budget.lease(document.pixels(page)?);
        let start = Instant::now();
        let picture = document.picture(page)?;
        let loading = start.elapsed();
        (done.record.width, done.record.height) = Some(picture.dimensions()).unzip();

        let mut trace = Trace::new(args.debug_dir.is_some());
        let scan = self.read(job, &picture, &mut trace, done)?;
        if done.grids_found == 0 {
            document.omission(page).map_or(Ok(()), Err)?;
        }
        let drawing = Instant::now();
        let placements = scan.grids.iter().map(|grid| grid.placement().clone()).collect();
        done.cases = self.cases(&done.record, Some((&picture, placements)));
        self.draw(job, picture, &scan)?;
        self.save_stages(job, &mut trace)?;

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

    /// Fills in the record, and returns the grids that it shows.
    fn read(
        &self,
        job: &Job,
        picture: &Picture,
        trace: &mut Trace,
        done: &mut Done,
    ) -> Result<Scan, Failure> {
        let mut scan = Scan::default();
        match self.args.corners {
            Some(corners) => scan.grids.push(self.scanner.scan_within(picture, corners)?),
            None => scan = self.scanner.scan_observed(picture, trace)?,
        }
        let mut review = Review::resume(&mut scan, job.earlier.as_ref(), &self.scanner, picture)?;
        review.take_lines(&mut scan, self.corrections, &job.name)?;
        done.grids_found = scan.grids.len();
        review.take_flags(&scan, self.args)?;
        done.warnings = review.correct(&mut scan)?;

        let mut record = done.record.clone().with_scan(&scan, picture.dimensions());
        review.note_in(&mut record);
        if let Some(number) = self.args.grid.map(usize::from) {
            // A correction to one grid of a samurai bears on all five.
            let is_corrected = !self.args.typed_corrections().is_empty();
            let kept = if is_corrected { whole_puzzle(&scan, number) } else { vec![number] };
            record.grids.retain(|grid| kept.contains(&grid.number));
            if number > scan.grids.len() {
                record.status = RecordStatus::NoGrid;
            }
        }
        self.finish(&mut record);
        done.record = record;
        Ok(record::shown(&scan, &done.record))
    }

    /// Applies `--reveal` and `--rate`, to a fresh record or a resumed one.
    pub fn finish(&self, record: &mut Record) {
        record.restrict(self.args.vision.answer.reveal());
        if self.args.rate {
            record.rate();
        }
    }

    fn draw(&self, job: &Job, picture: Picture, scan: &Scan) -> Result<(), Failure> {
        let folder = self.args.out_dir.as_ref().filter(|_| !scan.grids.is_empty());
        let in_folder = folder
            .map(|folder| self.destinations.path(folder, &job.path, job.name.page, OVERLAY_SUFFIX));
        if self.args.output.is_none() && in_folder.is_none() {
            return Ok(());
        }
        let mut image = picture.into_rgb();
        self.args.vision.overlay().draw(&mut image, scan);
        let mut paths = self.args.output.iter().chain(&in_folder);
        paths.try_for_each(|path| self.destinations.save(path, &image))
    }

    fn save_stages(&self, job: &Job, trace: &mut Trace) -> Result<(), Failure> {
        let Some(folder) = &self.args.debug_dir else { return Ok(()) };
        (1..).zip(trace.pictures.drain(..)).try_for_each(|(number, (stage, picture))| {
            let suffix = format!(".{number:02}-{stage}{DEBUG_SUFFIX}");
            let path = self.destinations.path(folder, &job.path, job.name.page, &suffix);
            self.destinations.save(&path, &picture.into_rgb8())
        })
    }

    fn cases(&self, record: &Record, picture: Option<(&Picture, Vec<Placement>)>) -> Vec<Case> {
        match self.args.report {
            Some(_) => report::cases_of(record, self.args.vision.answer.reveal(), picture),
            None => Vec::new(),
        }
    }

    /// For a record of an earlier run, whose picture may no longer be readable.
    pub fn earlier_cases(&self, record: &Record) -> Vec<Case> {
        let with_picture = || {
            let placed =
                |grid: &GridRecord| Placement::of_size(grid.corners, grid.reading.givens.size());
            let placements = record.grids.iter().map(placed);
            let (document, page) = (Document::open(&record.source).ok()?, record.page.unwrap_or(1));
            let _lease = self.budget.lease(document.pixels(page).ok()?);
            let picture = document.picture(page).ok()?;
            Some(self.cases(record, Some((&picture, placements.collect::<Option<_>>()?))))
        };
        let is_shown =
            self.args.report.is_some() && !record.grids.is_empty() && record.source != files::STDIN;
        is_shown.then(with_picture).flatten().unwrap_or_else(|| self.cases(record, None))
    }
}

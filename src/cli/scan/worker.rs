//! The work on one image or page.

use std::path::Path;
use std::time::{Duration, Instant};

use super::corrections::CorrectionsFile;
use super::destinations::{DEBUG_SUFFIX, Destinations, OVERLAY_SUFFIX};
use super::job::{Earlier, Job};
use super::statements::{Statements, whole_puzzle};
use crate::cli::args::ScanArgs;
use crate::cli::budget::Budget;
use crate::cli::failure::Failure;
use crate::cli::provenance::Place;
use crate::cli::report::{self, Case};
use crate::cli::trace::Trace;
use crate::cli::{files, record};
use crate::present::{GridRecord, Record, RecordStatus, Settings};
use crate::puzzle::Rules;
use crate::{Document, Picture, Placement, Scan, ScannedGrid, Scanner, Stage};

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
    place: Place,
    /// The `--model`, as records name it.
    model: Option<String>,
    destinations: Destinations,
    budget: Budget,
}

impl<'a> Worker<'a> {
    pub fn new(
        args: &'a ScanArgs,
        corrections: &'a CorrectionsFile,
        destinations: Destinations,
    ) -> Result<Self, Failure> {
        let (scanner, budget) = (args.vision.scanner()?, Budget::default());
        let place = Place::of_records(args.resume.as_deref());
        let model = args.vision.model.as_deref().and_then(|model| place.way_to(model));
        Ok(Self { args, corrections, scanner, place, model, destinations, budget })
    }

    /// The settings of an earlier run hold, but for those that a flag of this one states.
    pub fn settings_over(&self, mut settings: Settings) -> Settings {
        let args = self.args;
        settings.reveal = args.vision.answer.stated_reveal().unwrap_or(settings.reveal);
        settings.rate |= args.rate;
        settings.no_correct |= args.no_correct;
        settings.only_grid = args.grid.map(usize::from).or(settings.only_grid);
        settings.model = self.model.clone().or(settings.model);
        settings
    }

    /// A record keeps its rules, unless they are classic only because that was once the default.
    fn rules(&self, job: &Job) -> Rules {
        let is_chosen = |it: &&Record| it.read_as != Rules::Classic || it.scanned_with.is_some();
        let earlier = job.earlier.as_ref().map(|earlier| &earlier.record).filter(is_chosen);
        earlier.map_or_else(|| self.args.vision.rules(), |record| record.read_as.clone())
    }

    pub fn run(&self, job: &Job) -> Done {
        let mut done = Done {
            record: Record::new(&job.name.source, job.name.page),
            grids_found: 0,
            cases: Vec::new(),
            warnings: Vec::new(),
            timings: None,
        };
        done.record.read_as = self.rules(job);
        done.record.source_path = self.place.way_to(&job.path);
        done.record.fingerprint.clone_from(&job.fingerprint);
        if let Err(Failure { code, message }) = self.attempt(job, &mut done) {
            done.record = done.record.with_error(code.name(), message);
            done.cases = self.cases(&done.record, Some(&job.path), None);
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
        let scan = self.read(job, &document, &picture, &mut trace, done)?;
        let drawing = Instant::now();
        let placements = scan.grids.iter().map(|grid| grid.placement().clone()).collect();
        done.cases = self.cases(&done.record, Some(&job.path), Some((&picture, placements)));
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
        document: &Document,
        picture: &Picture,
        trace: &mut Trace,
        done: &mut Done,
    ) -> Result<Scan, Failure> {
        let (earlier, settings) = match &job.earlier {
            Some(Earlier { record, settings }) => (Some(record), settings.clone()),
            None => (None, Settings::default()),
        };
        let (settings, page) = (self.settings_over(settings), job.name.page.unwrap_or(1));
        let scanner = match &settings.model {
            Some(model) if self.model.is_none() => self.place.scanner_with(model)?,
            _ => self.scanner.clone(),
        };
        let rules = &done.record.read_as;
        let scanner = scanner.with_rules(rules.clone()).with_correction(!settings.no_correct);

        let mut scan = Scan::default();
        match self.args.corners {
            Some(corners) => scan.grids.push(scanner.scan_within(picture, corners)?),
            None => scan = scanner.scan_observed(picture, trace)?,
        }
        let mut statements = Statements::resume(&mut scan, earlier, &scanner, picture)?;
        statements.take_lines(&mut scan, self.corrections, &job.name, rules)?;
        let corners: Vec<_> = scan.grids.iter().map(ScannedGrid::corners).collect();
        document.omission_from(page, &corners).map_or(Ok(()), Err)?;
        done.grids_found = scan.grids.len();
        statements.take_flags(&scan, self.args)?;
        done.warnings = statements.correct(&mut scan)?;

        let mut record = done.record.clone().with_scan(&scan, picture.dimensions());
        for (grid, caption) in record.grids.iter_mut().zip(document.captions(page, &corners)) {
            grid.caption = caption;
        }
        statements.note_in(&mut record);
        if let Some(number) = settings.only_grid {
            // A correction to one grid of a samurai bears on all five.
            let is_corrected = !self.args.typed_corrections().is_empty();
            let kept = if is_corrected { whole_puzzle(&scan, number) } else { vec![number] };
            record.grids.retain(|grid| kept.contains(&grid.number));
            if number > scan.grids.len() {
                record.status = RecordStatus::NoGrid;
            }
        }
        record.finish(settings);
        done.record = record;
        Ok(record::shown(&scan, &done.record))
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

    fn cases(
        &self,
        record: &Record,
        original: Option<&Path>,
        picture: Option<(&Picture, Vec<Placement>)>,
    ) -> Vec<Case> {
        let original = original.filter(|path| !files::is_stdin(path));
        self.args
            .report
            .as_ref()
            .map_or(Vec::new(), |_| report::cases_of(record, original, picture))
    }

    /// For a record of an earlier run, whose picture may no longer be readable.
    pub fn earlier_cases(&self, record: &Record) -> Vec<Case> {
        let original = self.args.report.as_ref().and_then(|_| self.place.find(record).ok());
        let with_picture = |path: &Path| {
            let placed =
                |grid: &GridRecord| Placement::of_size(grid.corners, grid.reading.givens.size());
            let placements = record.grids.iter().map(placed).collect::<Option<_>>()?;
            let (document, page) = (Document::open(path).ok()?, record.page.unwrap_or(1));
            let _lease = self.budget.lease(document.pixels(page).ok()?);
            Some(self.cases(record, Some(path), Some((&document.picture(page).ok()?, placements))))
        };
        let shown = original.as_deref().filter(|_| !record.grids.is_empty()).and_then(with_picture);
        shown.unwrap_or_else(|| self.cases(record, original.as_deref(), None))
    }
}

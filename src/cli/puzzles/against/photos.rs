//! Which picture a grid is compared with, and which grid in it.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use crate::Scanner;
use crate::check::Input;
use crate::cli::args::{CheckArgs, scanner_with};
use crate::cli::budget::Budget;
use crate::cli::escape::name_of;
use crate::cli::failure::{Code, Failure};
use crate::cli::files::open_document;
use crate::cli::folders::{self, is_picture};
use crate::cli::names::Names;
use crate::cli::report;
use crate::compare::{Comparison, Verdict};
use crate::present::RecordStatus;

pub struct Photos {
    pub paths: Vec<PathBuf>,
    /// `None` for a single picture, which needs no name.
    names: Option<Names>,
    only_grid: Option<NonZeroUsize>,
    wants_pictures: bool,
    scanner: Scanner,
    budget: Budget,
}

pub struct Compared {
    pub comparison: Comparison,
    /// The straightened grid, if a report is wanted.
    pub jpeg: Option<String>,
}

impl Photos {
    pub fn new(path: &Path, args: &CheckArgs) -> Result<Self, Failure> {
        let mut paths = Vec::new();
        for input in folders::expand(path, "pictures", is_picture) {
            match input.fault {
                Some(fault) if input.path == path => return Err(fault.about(path)),
                _ => paths.push(input.path),
            }
        }
        let below = |picture: &PathBuf| name_of(picture.strip_prefix(path).unwrap_or(picture));
        Ok(Self {
            names: path.is_dir().then(|| Names::new(paths.iter().map(below))),
            paths,
            only_grid: args.grid,
            wants_pictures: args.report.is_some(),
            scanner: scanner_with(None)?.with_rules(args.text.rules()),
            budget: Budget::default(),
        })
    }

    pub fn is_folder(&self) -> bool {
        self.names.is_some()
    }

    /// The picture of the grid's name, or else of its file's stem.
    pub fn find(&self, input: &Input) -> Result<&Path, Failure> {
        let Some(names) = &self.names else { return Ok(&self.paths[0]) };
        let file_name = input.source.rsplit(['/', '\\']).next();
        for name in [input.name.as_deref(), Some(&input.source), file_name].into_iter().flatten() {
            if let Some(index) = names.find(name)? {
                return Ok(&self.paths[index]);
            }
        }
        let name = input.name.as_deref().or(file_name).unwrap_or_default();
        Err(Failure::new(Code::NotFound, format!("no picture is named like {name}")))
    }

    /// Compares each grid with the nearest grid in the file, or on one page of it.
    pub fn compare(
        &self,
        path: &Path,
        page: Option<usize>,
        inputs: &[&Input],
    ) -> Result<Vec<Compared>, Failure> {
        let without_grid =
            || Compared { comparison: Comparison::without_grid(RecordStatus::NoGrid), jpeg: None };
        let mut nearest: Vec<Compared> = inputs.iter().map(|_| without_grid()).collect();
        let (document, mut most_grids) = (open_document(path)?, 0);
        let count = document.pages();
        for page in page.map_or(1..=count.unwrap_or(1), |page| page..=page) {
            let _lease = self.budget.lease(document.pixels(page)?);
            let picture = document.picture(page)?;
            let scan = self.scanner.scan(&picture)?;
            most_grids = most_grids.max(scan.grids.len());
            let is_wanted = |number| self.only_grid.is_none_or(|only| only.get() == number);
            for (number, grid) in (1..).zip(&scan.grids).filter(|(number, _)| is_wanted(*number)) {
                for (input, best) in inputs.iter().zip(&mut nearest) {
                    let Some(item) = &input.item else { continue };
                    let mut comparison = Comparison::new(item, number, grid);
                    if comparison.distance() < best.comparison.distance() {
                        comparison.photo_page = count.and(Some(page));
                        let is_to_judge = comparison.verdict != Verdict::Agrees;
                        let jpeg = || report::jpeg(&picture, grid.placement(), is_to_judge);
                        *best = Compared { comparison, jpeg: self.wants_pictures.then(jpeg) };
                    }
                }
            }
        }
        if let Some(number) = self.only_grid.filter(|it| (1..it.get()).contains(&most_grids)) {
            return Err(Failure::usage(format!("no grid {number}; the picture has {most_grids}")));
        }
        let holds_one = most_grids <= 1 && count <= Some(1) || self.only_grid.is_some();
        // Several readings of it are fine, if they say that that is what they are.
        let are_readings =
            inputs.iter().all(|input| input.name.is_some() && input.name == inputs[0].name);
        if !self.is_folder() && inputs.len() > 1 && holds_one && !are_readings {
            return Err(Failure::usage(
                "it holds one puzzle to compare with, and the text several",
            ));
        }
        nearest.iter_mut().for_each(|best| best.comparison.photo = Some(name_of(path)));
        Ok(nearest)
    }
}

//! Files to the images and pages that are to be scanned.

use std::collections::{HashMap, HashSet};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::inputs::Input;
use crate::Document;
use crate::cli::failure::Failure;
use crate::cli::files::open_document;
use crate::cli::journal::PageName;
use crate::cli::progress::Progress;
use crate::cli::provenance::fingerprint;
use crate::present::{Record, Settings};

pub struct Job {
    pub path: PathBuf,
    pub name: PageName,
    pub fingerprint: Option<String>,
    pub document: Result<Arc<Document>, Failure>,
    pub earlier: Option<Earlier>,
}

/// The record that a job will replace, and how that was made.
pub struct Earlier {
    pub record: Record,
    pub settings: Settings,
}

/// Every page of a file, or only one. A file that cannot be opened is one job, which fails.
pub fn pages_of(Input { path, name, fault }: &Input, only: Option<NonZeroUsize>) -> Vec<Job> {
    let fingerprint = fingerprint(path);
    let document = fault.clone().map_or_else(|| Ok(Arc::new(open_document(path)?)), Err);
    let count = document.as_ref().ok().and_then(|document| document.pages());
    let job = |page, document| Job {
        path: path.clone(),
        name: PageName { source: name.clone(), page },
        fingerprint: fingerprint.clone(),
        document,
        earlier: None,
    };
    let last = count.unwrap_or(1);
    match only.map(usize::from) {
        None => (1..=last).map(|page| job(count.and(Some(page)), document.clone())).collect(),
        Some(page) if page <= last => vec![job(count.and(Some(page)), document)],
        Some(page) => {
            let missing = Failure::usage(format!("no page {page}; the file has {last}"));
            vec![job(Some(page), document.and(Err(missing)))]
        }
    }
}

/// Opens each file as its turn comes. With `held`, leaves out the pages in it, and any repeats.
pub fn pages(
    inputs: &[Input],
    only: Option<NonZeroUsize>,
    mut held: Option<HashSet<PageName>>,
    progress: Progress,
) -> impl Iterator<Item = Job> + Send {
    inputs.iter().flat_map(move |input| {
        let whole = PageName { source: input.name.clone(), page: None };
        let is_held = held.as_ref().is_some_and(|held| held.contains(&whole));
        let mut jobs = if is_held { Vec::new() } else { pages_of(input, only) };
        jobs.retain(|job| held.as_mut().is_none_or(|held| held.insert(job.name.clone())));
        progress.split(jobs.len());
        jobs
    })
}

/// The named pages of one file, each with its earlier record. Fails with a name that is no page.
pub fn pages_again<'a>(
    path: &Path,
    names: &[&'a PageName],
    earlier: &mut HashMap<PageName, Earlier>,
) -> Result<Vec<Job>, &'a PageName> {
    let fingerprint = fingerprint(path);
    let document = open_document(path).map(Arc::new).map_err(Failure::from);
    let job = |&name: &&'a PageName| match (document.as_ref().map(|file| file.pages()), name.page) {
        (Ok(None), Some(_)) | (Ok(Some(_)), None) => Err(name),
        (Ok(Some(last)), Some(page)) if page > last => Err(name),
        _ => Ok(Job {
            path: path.to_owned(),
            name: name.clone(),
            fingerprint: fingerprint.clone(),
            document: document.clone(),
            earlier: earlier.remove(name),
        }),
    };
    names.iter().map(job).collect()
}

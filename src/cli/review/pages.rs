//! The pictures behind the records, read again so that edits can be weighed against them.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::history::with_grids_of;
use crate::cli::args::scanner_with;
use crate::cli::failure::Failure;
use crate::cli::provenance::Place;
use crate::cli::scan::{Statements, whole_puzzle};
use crate::present::{Record, RecordStatus, Settings};
use crate::{Document, Picture, Scan, ScannedGrid, Scanner};

/// The one in view, the next and the last, and one for another tab.
const PAGES_KEPT: usize = 4;

/// The values last asked for. Each is made once, and without holding up the others.
struct Recent<K, V>(Mutex<VecDeque<(K, Slot<V>)>>, usize);
type Slot<V> = Arc<OnceLock<Result<Arc<V>, Failure>>>;

impl<K: PartialEq, V> Recent<K, V> {
    fn get(&self, key: K, make: impl FnOnce() -> Result<V, Failure>) -> Result<Arc<V>, Failure> {
        let mut slots = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // What failed is tried again: a picture may have been put back.
        slots.retain(|(_, slot)| slot.get().is_none_or(Result::is_ok));
        let known = slots.iter().position(|(other, _)| *other == key);
        let slot = known.and_then(|at| slots.remove(at)).map(|known| known.1).unwrap_or_default();
        slots.push_front((key, Arc::clone(&slot)));
        slots.truncate(self.1);
        drop(slots);
        slot.get_or_init(|| make().map(Arc::new)).clone()
    }
}

pub struct Pages {
    place: Place,
    scanner: Scanner,
    /// By source and fingerprint.
    documents: Recent<(String, Option<String>), Document>,
    /// By line.
    pages: Recent<usize, Page>,
}

pub struct Page {
    pub picture: Picture,
    document: Arc<Document>,
    scanner: Scanner,
    settings: Settings,
    /// As it is read when nothing is stated.
    scan: Scan,
}

impl Pages {
    pub fn new(place: Place) -> Result<Self, Failure> {
        let (documents, pages) =
            (Recent(Mutex::default(), 2), Recent(Mutex::default(), PAGES_KEPT));
        Ok(Self { place, scanner: scanner_with(None)?, documents, pages })
    }

    pub fn document(&self, record: &Record) -> Result<Arc<Document>, Failure> {
        let key = (record.source.clone(), record.fingerprint.clone());
        self.documents.get(key, || Ok(Document::open(self.place.find(record)?)?))
    }

    pub fn page(
        &self,
        line: usize,
        record: &Record,
        settings: &Settings,
    ) -> Result<Arc<Page>, Failure> {
        self.pages.get(line, || {
            let scanner = match &settings.model {
                Some(model) => self.place.scanner_with(model)?,
                None => self.scanner.clone(),
            };
            let scanner =
                scanner.with_rules(record.read_as.clone()).with_correction(!settings.no_correct);
            let document = self.document(record)?;
            let picture = document.picture(record.page.unwrap_or(1))?;
            let scan = scanner.scan(&picture)?;
            Ok(Page { picture, document, scanner, settings: settings.clone(), scan })
        })
    }
}

impl Page {
    /// A grid of a record, discarded or not, as it is read when nothing is stated about its cells.
    pub fn as_scanned(&self, record: &Record, number: usize) -> Result<ScannedGrid, Failure> {
        let mut scan = self.scan.clone();
        Statements::resume(&mut scan, Some(record), &self.scanner, &self.picture)?;
        let grid = scan.grids.into_iter().nth(number - 1);
        grid.ok_or_else(|| Failure::usage(format!("grid {number} is no longer found")))
    }

    /// The record, with the puzzle that holds one of its grids read again in the light of what the
    /// record states. The other grids stay as they are.
    pub fn read_again(&self, stated: Record, number: usize) -> Result<Record, Failure> {
        // Another model may find grids where the record has none, and take the number of this one.
        let mut scan =
            if stated.status == RecordStatus::Ok { self.scan.clone() } else { Scan::default() };
        let statements =
            Statements::resume(&mut scan, Some(&stated), &self.scanner, &self.picture)?;
        statements.correct(&mut scan)?;
        let mut record = stated.clone().with_scan(&scan, self.picture.dimensions());
        statements.note_in(&mut record);

        let puzzle = whole_puzzle(&scan, number);
        record.grids.retain(|grid| puzzle.contains(&grid.number));
        for grid in &mut record.grids {
            grid.caption = match stated.grids.iter().find(|it| it.number == grid.number) {
                Some(before) => before.caption.clone(),
                None => self.captions(&stated, &scan).swap_remove(grid.number - 1),
            };
        }
        let count = record.grids.len();
        record.finish(self.settings.clone());
        if record.grids.len() < count {
            return Err(Failure::usage(
                "That would make it an answer key, and this scan hides those.",
            ));
        }
        let others = stated.grids.iter().map(|grid| grid.number).filter(|it| !puzzle.contains(it));
        Ok(with_grids_of(record, &stated, &others.collect::<Vec<_>>()))
    }

    fn captions(&self, record: &Record, scan: &Scan) -> Vec<Option<String>> {
        let corners: Vec<_> = scan.grids.iter().map(ScannedGrid::corners).collect();
        self.document.captions(record.page.unwrap_or(1), &corners)
    }
}

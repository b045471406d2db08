//! The records under review, which every tab shares.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use image::imageops;
use itertools::Itertools;
use serde::Serialize;

use super::case::Case;
use super::edit::Edit;
use super::effects::SideEffects;
use super::head::Head;
use super::history::History;
use super::id::Id;
use super::pages::{Page, Pages};
use crate::cli::failure::{Code, Failure};
use crate::cli::journal::Journal;
use crate::cli::{folders, report};
use crate::present::Record;

/// The longer side of a whole picture, as the page gets it.
const MAX_SIDE: u32 = 2400;
const JPEG_QUALITY: u8 = 80;

pub struct Session {
    state: Mutex<State>,
    pages: Pages,
}

struct State {
    journal: Journal,
    heads: HashMap<Id, Head>,
    /// The cases in the order of the list, which holds for the whole session.
    order: Vec<Id>,
    /// The cases that have changed, in turn.
    changes: Vec<Id>,
    history: History,
}

#[derive(Default, Serialize)]
pub struct Answer {
    heads: Vec<Head>,
    /// How many changes the page has now been told of.
    changes: usize,
    case: Option<Case>,
    /// The edit was to a case that has changed since it was shown, and so was not made.
    is_stale: bool,
    #[serde(flatten)]
    effects: SideEffects,
}

impl Session {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        path.metadata().map_err(|error| Failure::of_reading(path, error))?;
        if path.is_dir() || path.is_file() && folders::is_picture(path) {
            let advice = "scan it first, with --resume results.jsonl, and review that file";
            return Err(Failure::usage(advice).about(path));
        }
        let (mut heads, mut lines) = (Vec::new(), 0..);
        let mut journal = Journal::open(path, |record| {
            heads.extend(Head::all(lines.next().unwrap_or_default(), record));
            Ok(())
        })?;
        if heads.is_empty() {
            return Err(Failure::new(Code::NoPuzzle, "there is nothing to review").about(path));
        }
        heads.sort_by_key(Head::urgency);
        let pages = Pages::new(journal.place())?;
        journal.make_room()?;
        let order = heads.iter().map(|head| head.id).collect();
        let heads = heads.into_iter().map(|head| (head.id, head)).collect();
        let state =
            State { journal, heads, order, changes: Vec::new(), history: History::default() };
        Ok(Self { state: state.into(), pages })
    }

    /// Waits for an edit that is being stored, and lets no other begin.
    pub fn close(&self) -> Result<(), Failure> {
        let mut state = self.state();
        let compacted = state.journal.check_unchanged().and_then(|()| state.journal.compact());
        std::mem::forget(state);
        compacted
    }

    pub fn heads(&self) -> Answer {
        let state = self.state();
        let heads = state.order.iter().map(|id| state.heads[id].clone()).collect();
        Answer { heads, changes: state.changes.len(), ..Answer::default() }
    }

    /// `since` is how many changes the page has been told of.
    pub fn case(&self, id: Id, since: usize) -> Result<Answer, Failure> {
        let page = self.page(id);
        let (record, answer) = {
            let state = self.state();
            (state.record(id)?, state.answer(since))
        };
        Ok(Answer { case: Some(Case::new(id, &record, page.as_deref(), true)), ..answer })
    }

    /// The edit is in the file when this returns.
    pub fn edit(&self, id: Id, version: u32, edit: &Edit, since: usize) -> Result<Answer, Failure> {
        let page = self.page(id);
        let mut state = self.state();
        state.journal.check_unchanged()?;
        let before = state.record(id)?;
        if id.version(&before) != version {
            drop(state);
            return Ok(Answer { is_stale: true, ..self.case(id, since)? });
        }
        let is_undo = matches!(edit, Edit::Undo);
        let undone = is_undo.then(|| state.history.undone(id, &before)).flatten();
        let mut after = undone.clone().unwrap_or_else(|| before.clone());
        if undone.is_none() && edit.state(&mut after, id)? {
            after = page.clone()?.read_again(after, id.number)?;
        }
        if after != before {
            state.store(id.line, &after)?;
            match is_undo {
                true => state.history.pop(id),
                false => state.history.push(id, before.clone(), after.clone()),
            }
        }
        let answer = state.answer(since);
        drop(state);

        let case = Case::new(id, &after, page.as_deref(), before.status != after.status || is_undo);
        Ok(Answer {
            case: Some(case),
            effects: SideEffects::of(edit, id, &before, &after),
            ..answer
        })
    }

    /// The whole picture, as a JPEG.
    pub fn picture(&self, id: Id) -> Result<Vec<u8>, Failure> {
        let record = self.state().record(id)?;
        let mut image = self.pages.document(&record)?.picture(record.page.unwrap_or(1))?.into_rgb();
        let (width, height) = image.dimensions();
        let factor = width.max(height).div_ceil(MAX_SIDE);
        if factor > 1 {
            image = imageops::thumbnail(&image, width.div_ceil(factor), height.div_ceil(factor));
        }
        Ok(report::encoded(&image, JPEG_QUALITY))
    }

    /// Reading it takes a while, in which other requests go on.
    fn page(&self, id: Id) -> Result<Arc<Page>, Failure> {
        let record = self.state().record(id)?;
        match (&record.error, &record.scanned_with) {
            (None, Some(settings)) => self.pages.page(id.line, &record, settings),
            _ => Err(Failure::usage("scan again once the file is mended, or discard it")),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn record(&self, id: Id) -> Result<Record, Failure> {
        self.heads.get(&id).ok_or_else(|| Failure::usage("There is no such case."))?;
        let mut record = self.journal.record(id.line)?;
        record.scanned_with = Some(self.journal.settings_of(&record));
        Ok(record)
    }

    fn store(&mut self, line: usize, record: &Record) -> Result<(), Failure> {
        self.journal.replace_at(line, record)?;
        for head in Head::all(line, record) {
            self.changes.push(head.id);
            self.heads.insert(head.id, head);
        }
        Ok(())
    }

    fn answer(&self, since: usize) -> Answer {
        let changed = self.changes.iter().skip(since).unique();
        let heads = changed.map(|id| self.heads[id].clone()).collect();
        Answer { heads, changes: self.changes.len(), ..Answer::default() }
    }
}

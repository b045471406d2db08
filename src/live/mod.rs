//! Follows puzzles from frame to frame.

mod fusion;
mod likeness;
mod track;

use crate::input::Picture;
use crate::locate::{Pyramid, Search, follow};
use crate::recognize::Sheet;
use crate::scanner::{Scan, ScanError, Scanner, Stage, Trace};
use track::Track;

/// While every known grid is in sight, new ones are looked for on one frame in this many.
const SEARCH_EVERY: u64 = 4;

/// Scans the frames of a video. It pools evidence over frames, keeps an answer through a
/// blurred one, and drops it when the page changes.
pub struct Tracker {
    scanner: Scanner,
    tracks: Vec<Track>,
    frames: u64,
}

impl Tracker {
    /// A tracker that has seen nothing yet.
    pub fn new(scanner: Scanner) -> Self {
        Self { scanner, tracks: Vec::new(), frames: 0 }
    }

    /// Takes the next frame, and returns what to draw on it.
    ///
    /// # Errors
    /// Only if the model or the solver fails.
    pub fn update(&mut self, frame: &Picture) -> Result<Scan, ScanError> {
        self.update_traced(frame, &mut Trace::default())
    }

    pub(crate) fn update_traced(
        &mut self,
        frame: &Picture,
        trace: &mut Trace,
    ) -> Result<Scan, ScanError> {
        let pyramid = trace.time(Stage::Locate, || Pyramid::new(frame.grey()));
        let mut sightings = Vec::new();
        for track in &self.tracks {
            sightings.push(self.sight(track, &pyramid, trace)?);
        }
        let all_in_sight = !sightings.is_empty() && sightings.iter().all(Option::is_some);
        let mut has_newcomer = false;
        if !all_in_sight || self.frames.is_multiple_of(SEARCH_EVERY) {
            let search = Search::new(&pyramid);
            let mut search = if all_in_sight { search.for_peers() } else { search };
            sightings.iter().flatten().for_each(|sheet| search.confirm(&sheet.lattice));
            for sheet in self.scanner.sheets(&pyramid, search, trace)? {
                let mut lost = self
                    .tracks
                    .iter()
                    .zip(&mut sightings)
                    .filter(|(_, sighting)| sighting.is_none());
                if let Some((_, sighting)) = lost.find(|(track, _)| track.recognises(&sheet)) {
                    *sighting = Some(sheet);
                } else {
                    self.tracks.push(Track::new(&sheet));
                    sightings.push(Some(sheet));
                    has_newcomer = true;
                }
            }
        }
        for (track, sighting) in self.tracks.iter_mut().zip(sightings) {
            match sighting {
                Some(sheet) => track.observe(sheet, &self.scanner, frame, &pyramid, trace)?,
                // One grid gone and another come is a change of page, not a blurred frame.
                None => track.miss(has_newcomer),
            }
        }
        self.tracks.retain(Track::is_remembered);
        self.frames += 1;
        Ok(Scan::in_reading_order(
            self.tracks.iter().filter_map(|track| track.shown(frame)).collect(),
        ))
    }

    /// The track's own puzzle, if it is near where it was.
    fn sight(
        &self,
        track: &Track,
        pyramid: &Pyramid,
        trace: &mut Trace,
    ) -> Result<Option<Sheet>, ScanError> {
        let Some(lattice) = trace.time(Stage::Locate, || follow(pyramid, track.lattice())) else {
            return Ok(None);
        };
        let sheet = trace.time(Stage::Recognize, || {
            Sheet::read_as_numbered(self.scanner.recognizer(), pyramid, lattice)
        })?;
        Ok(track.recognises(&sheet).then_some(sheet))
    }
}

//! Follows puzzles from frame to frame.

mod average;
mod fusion;
mod identity;
mod track;

use crate::decode::Corrections;
use crate::input::Picture;
use crate::locate::{Pyramid, Search, follow};
use crate::recognize::QuickPass;
use crate::scanner::{
    Observer, Scan, ScanError, ScannedGrid, Scanner, Stage, pictures, sort_in_reading_order,
};
use track::Track;

/// While every known grid is in sight, new ones are looked for on one frame in this many.
const SEARCH_EVERY: u64 = 4;

/// Scans the frames of a video. It pools evidence over frames, keeps an answer through a
/// blurred one, and drops it when the page changes.
pub struct Tracker {
    scanner: Scanner,
    tracks: Vec<Track>,
    /// The grids of the last scan, each with the place of its track.
    shown: Vec<(usize, ScannedGrid)>,
    frames: u64,
}

impl Tracker {
    /// A tracker that has seen nothing yet.
    pub fn new(scanner: Scanner) -> Self {
        Self { scanner, tracks: Vec::new(), shown: Vec::new(), frames: 0 }
    }

    /// Takes the next frame, and returns what to draw on it.
    ///
    /// # Errors
    /// Only if the model or the solver fails.
    pub fn update(&mut self, frame: &Picture) -> Result<Scan, ScanError> {
        self.update_observed(frame, &mut ())
    }

    /// States what one grid of the last scan holds, by its place in [`Scan::grids`]. That replaces
    /// what was stated before, and lasts for as long as the puzzle is followed. Returns the grid as
    /// it now reads, or `None` if the last scan has no such grid.
    ///
    /// # Errors
    /// Only if the solver fails.
    pub fn correct(
        &mut self,
        grid: usize,
        corrections: &Corrections,
    ) -> Result<Option<ScannedGrid>, ScanError> {
        let Some((track, grid)) = self.shown.get_mut(grid) else { return Ok(None) };
        *grid = grid.with_reading(self.tracks[*track].correct(corrections, &self.scanner)?);
        Ok(Some(grid.clone()))
    }

    /// [`update`](Self::update), telling an observer of each stage.
    ///
    /// # Errors
    /// Only if the model or the solver fails.
    pub fn update_observed(
        &mut self,
        frame: &Picture,
        observer: &mut dyn Observer,
    ) -> Result<Scan, ScanError> {
        let pyramid = Stage::Locate.run(observer, || Pyramid::new(frame.grey()));
        let mut sightings = Vec::new();
        for track in &self.tracks {
            sightings.push(self.sight(track, &pyramid, observer)?);
        }
        let all_in_sight = !sightings.is_empty() && sightings.iter().all(Option::is_some);
        let mut has_newcomer = false;
        if !all_in_sight || self.frames.is_multiple_of(SEARCH_EVERY) {
            let search = Search::new(&pyramid);
            let mut search = if all_in_sight { search.for_peers() } else { search };
            sightings.iter().flatten().for_each(|pass| search.confirm(pass.flat.lattice()));
            for pass in self.scanner.detect(&pyramid, search, observer)? {
                let mut lost = self
                    .tracks
                    .iter()
                    .zip(&mut sightings)
                    .filter(|(_, sighting)| sighting.is_none());
                if let Some((_, sighting)) = lost.find(|(track, _)| track.recognises(&pass)) {
                    *sighting = Some(pass);
                } else {
                    self.tracks.push(Track::new(&pass));
                    sightings.push(Some(pass));
                    has_newcomer = true;
                }
            }
        }
        for (track, sighting) in self.tracks.iter_mut().zip(sightings) {
            match sighting {
                Some(pass) => {
                    pictures::accepted(observer, frame, &pass.flat);
                    track.observe(&pass, &self.scanner, (frame, &pyramid), observer)?;
                }
                // One grid gone and another come is a change of page, not a blurred frame.
                None => track.miss(has_newcomer),
            }
        }
        self.tracks.retain(Track::is_remembered);
        self.frames += 1;
        let tracks = self.tracks.iter().enumerate();
        self.shown =
            tracks.filter_map(|(place, track)| Some((place, track.shown(frame)?))).collect();
        sort_in_reading_order(&mut self.shown, |(_, grid)| grid);
        Ok(Scan { grids: self.shown.iter().map(|(_, grid)| grid.clone()).collect() })
    }

    /// The track's own puzzle, if it is near where it was.
    fn sight(
        &self,
        track: &Track,
        pyramid: &Pyramid,
        observer: &mut dyn Observer,
    ) -> Result<Option<QuickPass>, ScanError> {
        let Some(lattice) = Stage::Locate.run(observer, || follow(pyramid, track.lattice())) else {
            return Ok(None);
        };
        let pass = self.scanner.quick_pass(pyramid, lattice, observer)?;
        Ok(track.recognises(&pass).then_some(pass))
    }
}

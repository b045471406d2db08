//! Follows puzzles from frame to frame.

mod average;
mod fusion;
mod identity;
mod track;

use crate::decode::Corrections;
use crate::input::Picture;
use crate::locate::{Pyramid, Search};
use crate::recognize::{ModelError, QuickPass};
use crate::rectify::View;
use crate::scanner::{
    Observer, Scan, ScanError, ScannedGrid, Scanner, Stage, pictures, samurai,
    sort_in_reading_order,
};
use track::Track;

/// While every known grid is in sight, new ones are looked for on one frame in this many.
const SEARCH_EVERY: u64 = 4;
/// After this many frames without a grid, fewer are searched, to spare a battery.
const PATIENCE: u64 = 30;
const SEARCH_EVERY_IF_IDLE: u64 = 2;

/// Scans the frames of a video. It pools evidence over frames, keeps an answer through a
/// blurred one, and drops it when the page changes.
pub struct Tracker {
    scanner: Scanner,
    tracks: Vec<Track>,
    /// The grids of the last scan, and the place of the track of each.
    shown: (Vec<usize>, Vec<ScannedGrid>),
    frames: u64,
    /// Since a grid was last in mind.
    idle_frames: u64,
}

impl Tracker {
    /// A tracker that has seen nothing yet.
    pub fn new(scanner: Scanner) -> Self {
        Self { scanner, tracks: Vec::new(), shown: Default::default(), frames: 0, idle_frames: 0 }
    }

    /// Takes the next frame, and returns what to draw on it.
    ///
    /// # Errors
    /// Only if the model or the solver fails.
    pub fn update(&mut self, frame: &Picture) -> Result<Scan, ScanError> {
        self.update_observed(frame, &mut ())
    }

    /// Whether the last scan has grids, and all were seen in that very frame. One that is held
    /// through a blurred frame lies where it was last seen.
    pub fn is_in_sight(&self) -> bool {
        let places = &self.shown.0;
        !places.is_empty() && places.iter().all(|&place| self.tracks[place].is_in_sight())
    }

    /// States what one grid of the last scan holds, by its place in [`Scan::grids`]. That replaces
    /// what was stated before, and lasts for as long as the puzzle is followed. Returns the grid as
    /// it now reads, or `None` if the last scan has no such grid.
    ///
    /// # Errors
    /// If the corrections do not fit the grid, or the solver fails.
    pub fn correct(
        &mut self,
        grid: usize,
        corrections: &Corrections,
    ) -> Result<Option<ScannedGrid>, ScanError> {
        let Some(&track) = self.shown.0.get(grid) else { return Ok(None) };
        self.shown.1[grid].reading = self.tracks[track].correct(corrections, &self.scanner)?;
        self.join_samurais()?;
        Ok(Some(self.shown.1[grid].clone()))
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
        let view = View { picture: frame, pyramid: &pyramid };
        let mut sightings = Vec::new();
        for track in &self.tracks {
            sightings.push(track.sight(&self.scanner, view, observer)?);
        }
        let mut has_newcomer = false;
        for pass in self.search(view, &sightings, observer)? {
            let mut lost =
                self.tracks.iter().zip(&mut sightings).filter(|(_, sighting)| sighting.is_none());
            if let Some((_, sighting)) = lost.find(|(track, _)| track.recognises(&pass)) {
                *sighting = Some(pass);
            } else {
                self.tracks.push(Track::new(&pass));
                sightings.push(Some(pass));
                has_newcomer = true;
            }
        }
        for (track, sighting) in self.tracks.iter_mut().zip(sightings) {
            match sighting {
                Some(pass) => {
                    pictures::accepted(observer, frame, &pass.flat);
                    track.observe(&pass, &self.scanner, view, observer)?;
                }
                // One grid gone and another come is a change of page, not a blurred frame.
                None => track.miss(has_newcomer),
            }
        }
        self.tracks.retain(Track::is_remembered);
        self.frames += 1;
        self.idle_frames = if self.tracks.is_empty() { self.idle_frames + 1 } else { 0 };
        let tracks = self.tracks.iter().enumerate();
        let mut shown: Vec<_> =
            tracks.filter_map(|(place, track)| Some((place, track.shown(frame)?))).collect();
        sort_in_reading_order(&mut shown, |(_, grid)| grid);
        self.shown = shown.into_iter().unzip();
        Stage::Decode.run(observer, || self.join_samurais())?;
        let (places, grids) = std::mem::take(&mut self.shown);
        let shown = places.into_iter().zip(grids);
        self.shown = shown.filter(|(_, grid)| self.scanner.reports(&grid.reading)).unzip();
        Ok(Scan { grids: self.shown.1.clone() })
    }

    /// The grids other than those in sight, if this is a frame on which to look for them.
    fn search(
        &self,
        view: View,
        sightings: &[Option<QuickPass>],
        observer: &mut dyn Observer,
    ) -> Result<Vec<QuickPass>, ModelError> {
        let all_in_sight = !sightings.is_empty() && sightings.iter().all(Option::is_some);
        let period = match all_in_sight {
            true => SEARCH_EVERY,
            false if self.idle_frames >= PATIENCE => SEARCH_EVERY_IF_IDLE,
            false => 1,
        };
        if !self.frames.is_multiple_of(period) {
            return Ok(Vec::new());
        }
        let search = Search::new(view.pyramid);
        let mut search = if all_in_sight { search.for_peers() } else { search };
        sightings.iter().flatten().for_each(|pass| search.confirm(pass.flat.lattice()));
        self.scanner.detect(view, search, observer)
    }

    fn join_samurais(&mut self) -> Result<(), ScanError> {
        let (places, grids) = &mut self.shown;
        if samurai::link(grids) {
            let stated = places.iter().map(|&place| self.tracks[place].stated().clone());
            self.scanner.solve_samurais(grids, &stated.collect::<Vec<_>>())?;
            places
                .iter()
                .zip(grids)
                .for_each(|(&place, grid)| self.tracks[place].adopt(&grid.reading));
        }
        Ok(())
    }
}

//! A way to watch a scan, since the library keeps no clock and writes no file.

use image::DynamicImage;

/// A part of the work on a picture. Each may run several times in one scan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Finding grids.
    Locate,
    /// Straightening a grid and classifying its cells.
    Recognize,
    /// Weighing readings against the rules.
    Decode,
}

/// Is told what a scan does, for timing or debugging. `()` is the observer that does nothing.
#[allow(unused_variables)]
pub trait Observer {
    /// A stage begins. Stages do not nest.
    fn started(&mut self, stage: Stage) {}

    /// The stage ends.
    fn finished(&mut self, stage: Stage) {}

    /// Offers a picture of what a stage saw, which costs nothing unless `draw` is called. The
    /// names include `threshold`, `rejected`, `lattice`, `straightened` and `cells`.
    fn picture(&mut self, name: &'static str, draw: &dyn Fn() -> DynamicImage) {}
}

impl Observer for () {}

impl Stage {
    pub(crate) fn run<T>(self, observer: &mut dyn Observer, work: impl FnOnce() -> T) -> T {
        observer.started(self);
        let outcome = work();
        observer.finished(self);
        outcome
    }
}

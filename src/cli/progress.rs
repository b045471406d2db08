//! The progress bar.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

/// It shows only on a terminal, and only once there is more than one thing to do.
#[derive(Clone)]
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(steps: usize) -> Self {
        let rate = |state: &ProgressState, text: &mut dyn std::fmt::Write| {
            let _ = write!(text, "{:.1}", state.per_sec());
        };
        let style =
            ProgressStyle::with_template("{wide_bar} {pos}/{len}, {rate} a second, {eta} left");
        let bar = ProgressBar::hidden().with_style(
            style.unwrap_or_else(|_| ProgressStyle::default_bar()).with_key("rate", rate),
        );
        bar.set_length(steps as u64);
        Self(bar)
    }

    /// One step turns out to be so many, as when a file is opened and its pages are counted.
    pub fn split(&self, steps: usize) {
        self.0.inc_length(steps as u64);
        self.0.dec_length(1);
    }

    /// Counts a step, and keeps the bar out of the way while its result is printed.
    pub fn step<T>(&self, print: impl FnOnce() -> T) -> T {
        if self.0.position() == 0 && self.0.length() > Some(1) {
            self.0.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.0.inc(1);
        self.0.suspend(print)
    }

    pub fn finish(&self) {
        self.0.finish_and_clear();
    }
}

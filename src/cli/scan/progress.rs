//! The progress bar, messages along the way, and the closing summary.

use indicatif::{ProgressBar, ProgressStyle};

use super::job::Done;
use super::stored::Category;
use crate::cli::describe::counted;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::terminal;

pub struct Progress {
    bar: ProgressBar,
    /// By [`Category`].
    counts: [usize; 4],
    /// How many of those the `--resume` file held already.
    earlier: usize,
}

impl Progress {
    /// The bar shows only on a terminal, and only once there is more than one thing to do.
    pub fn new(inputs: usize) -> Self {
        let rate = |state: &indicatif::ProgressState, text: &mut dyn std::fmt::Write| {
            let _ = write!(text, "{:.1}", state.per_sec());
        };
        let style =
            ProgressStyle::with_template("{wide_bar} {pos}/{len}, {rate} a second, {eta} left");
        let bar = ProgressBar::hidden().with_style(
            style.unwrap_or_else(|_| ProgressStyle::default_bar()).with_key("rate", rate),
        );
        bar.set_length(inputs as u64);
        Self { bar, counts: [0; 4], earlier: 0 }
    }

    pub fn bar(&self) -> ProgressBar {
        self.bar.clone()
    }

    pub fn count_earlier(&mut self, category: Category) {
        self.earlier += 1;
        self.counts[category as usize] += 1;
    }

    /// Counts a result, and keeps the bar out of the way while it is printed.
    pub fn show(
        &mut self,
        done: &Done,
        print: impl FnOnce() -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        if self.bar.position() == 0 && self.bar.length() > Some(1) {
            self.bar.set_draw_target(indicatif::ProgressDrawTarget::stderr());
        }
        self.counts[Category::from(&done.record) as usize] += 1;
        self.bar.inc(1);
        self.bar.suspend(|| {
            let title = done.record.title();
            done.record
                .error
                .iter()
                .for_each(|error| terminal::warn(&format!("{title}: {}", error.message)));
            done.timings.iter().for_each(|timings| terminal::note(&format!("{title}: {timings}")));
            print()
        })
    }

    pub fn finish(self) -> Outcome {
        self.bar.finish_and_clear();
        let [to_check, errors, no_grid, solved] = self.counts;
        if self.bar.position() != 1 || self.earlier > 0 {
            let resumed = if self.earlier > 0 {
                format!(" ({} from earlier runs)", self.earlier)
            } else {
                String::new()
            };
            let errors = counted(errors, "error");
            terminal::note(&format!(
                "{solved} solved, {to_check} to check, {no_grid} no grid, {errors}{resumed}"
            ));
        }
        if errors > 0 { Outcome::Failed } else { Outcome::answered_if(to_check + no_grid == 0) }
    }
}

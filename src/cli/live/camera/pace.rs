//! Keeps a recording to real time, however many frames were dropped.

use std::time::{Duration, Instant};

/// A longer gap is the user's doing, by freezing the picture or by Ctrl-Z, and is cut to this.
const MAX_GAP: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Pace {
    last: Option<Instant>,
    /// The part of a period by which the recording is behind.
    owed: f32,
}

impl Pace {
    /// For how many periods of `rate` to show a frame.
    pub fn periods(&mut self, arrival: Instant, rate: u32) -> usize {
        let gap = self.last.replace(arrival).map(|last| (arrival - last).min(MAX_GAP));
        self.owed += gap.map_or(1.0, |gap| gap.as_secs_f32() * rate as f32);
        let periods = self.owed.round().max(0.0);
        self.owed -= periods;
        periods as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_periods_add_up_to_the_time_that_passed() {
        let (mut pace, start) = (Pace::default(), Instant::now());
        let mut at = |ms: u64| pace.periods(start + Duration::from_millis(ms), 30);
        assert_eq!([0, 30, 70, 100].map(&mut at), [1; 4]);
        assert_eq!((1..=10).map(|frame| at(100 + 110 * frame)).sum::<usize>(), 33);
        assert_eq!((1..=60).map(|frame| at(1200 + 10 * frame)).sum::<usize>(), 18);
        assert_eq!(at(3_600_000), 60);
    }
}

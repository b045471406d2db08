//! When to give up on a camera.

use std::time::Duration;

/// A camera that gives no usable frame for this long has stalled.
const STALL: Duration = Duration::from_secs(5);
/// How often a wait for a frame looks out for Ctrl-C.
pub const POLL: Duration = Duration::from_millis(100);

/// The time for which a frame has been awaited.
#[derive(Default)]
pub struct Wait(Duration);

impl Wait {
    pub fn add_poll(&mut self, elapsed: Duration) {
        // Any longer, and it was this process that stood still, as it does after Ctrl-Z.
        self.0 += elapsed.min(POLL);
    }

    pub fn has_stalled(&self) -> bool {
        self.0 >= STALL
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn being_suspended_is_no_stall() {
        let mut wait = Wait::default();
        wait.add_poll(Duration::from_secs(3600));
        assert!(!wait.has_stalled());
        (1..50).for_each(|_| wait.add_poll(POLL));
        assert!(wait.has_stalled());
    }
}

//! Bounds the pixels being worked on at once, so that more cores do not need more memory.

use std::sync::{Condvar, Mutex, PoisonError};

/// Sixteen 12-megapixel photos. A picture larger than this is worked on alone.
const MAX_PIXELS_IN_FLIGHT: u64 = 200_000_000;

#[derive(Default)]
pub struct Budget {
    in_flight: Mutex<u64>,
    freed: Condvar,
}

pub struct Lease<'a>(&'a Budget, u64);

impl Budget {
    /// Waits until there is room.
    pub fn lease(&self, pixels: u64) -> Lease<'_> {
        let is_full =
            |in_flight: &mut u64| *in_flight > 0 && *in_flight + pixels > MAX_PIXELS_IN_FLIGHT;
        let in_flight = self.in_flight.lock().unwrap_or_else(PoisonError::into_inner);
        *self.freed.wait_while(in_flight, is_full).unwrap_or_else(PoisonError::into_inner) +=
            pixels;
        Lease(self, pixels)
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        *self.0.in_flight.lock().unwrap_or_else(PoisonError::into_inner) -= self.1;
        self.0.freed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_never_hold_more_than_the_budget_between_them() {
        let budget = Budget::default();
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| {
                    for _ in 0..200 {
                        let _lease = budget.lease(MAX_PIXELS_IN_FLIGHT / 2 - 1);
                        std::thread::yield_now();
                        assert!(*budget.in_flight.lock().unwrap() <= MAX_PIXELS_IN_FLIGHT);
                    }
                });
            }
        });
        drop(budget.lease(2 * MAX_PIXELS_IN_FLIGHT));
    }
}

//! Work on all cores, with results in input order and a bounded number in hand.

use std::collections::BTreeMap;
use std::sync::mpsc::{channel, sync_channel};
use std::sync::{Mutex, PoisonError};

/// How many items each thread may run ahead of a slow one.
const LEAD: usize = 8;

/// For work so quick that handing one item to a thread would take longer. It emits a sum for each
/// chunk of items.
pub fn fold_in_order<T: Send, U: Default + Send, E>(
    jobs: usize,
    items: impl Iterator<Item = T> + Send,
    chunk: usize,
    add: impl Fn(&mut U, T) + Sync,
    mut emit: impl FnMut(U) -> Result<(), E>,
) -> Result<(), E> {
    let mut items = items.fuse();
    if jobs == 1 {
        // Gathered items would leave the cache, and the allocator give their pages back each time.
        loop {
            let mut sum = U::default();
            match items.by_ref().take(chunk).map(|item| add(&mut sum, item)).last() {
                Some(()) => emit(sum)?,
                None => return Ok(()),
            }
        }
    }
    let gather =
        move || Some(Vec::from_iter(items.by_ref().take(chunk))).filter(|it| !it.is_empty());
    let work = |items: Vec<T>| {
        let mut sum = U::default();
        items.into_iter().for_each(|item| add(&mut sum, item));
        sum
    };
    map_in_order(jobs, std::iter::from_fn(gather), work, emit)
}

/// Stops at the first error from `emit`.
pub fn map_in_order<T: Send, U: Send, E>(
    jobs: usize,
    mut items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> U + Sync,
    mut emit: impl FnMut(U) -> Result<(), E>,
) -> Result<(), E> {
    if jobs == 1 {
        return items.try_for_each(|item| emit(work(item)));
    }
    // Taking an item puts a ticket in this channel, and emitting its result takes one out.
    let (tickets, collected) = sync_channel(jobs * LEAD);
    let queue = Mutex::new(items.fuse().enumerate());
    let (results, finished) = channel();
    std::thread::scope(|scope| {
        let collected = collected;
        for _ in 0..jobs {
            let (results, tickets, queue, work) = (results.clone(), tickets.clone(), &queue, &work);
            scope.spawn(move || {
                let take = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
                while let Some((place, item)) = tickets.send(()).ok().and_then(|()| take()) {
                    let result =
                        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| work(item)));
                    if results.send((place, result)).is_err() {
                        break;
                    }
                }
            });
        }
        drop(results);
        let (mut waiting, mut next) = (BTreeMap::new(), 0);
        for (place, result) in finished {
            waiting.insert(place, result);
            while let Some(result) = waiting.remove(&next) {
                // A bug must end the run, not leave the other threads waiting for ever.
                emit(result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))?;
                let _ = collected.try_recv();
                next += 1;
            }
        }
        Ok(())
    })
}

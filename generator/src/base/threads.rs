//! Shares jobs among threads.

use std::panic::resume_unwind;
use std::sync::Mutex;
use std::thread;

/// A game's methods get the stack that a main thread usually has, whichever thread calls them.
const STACK_BYTES: usize = 8 << 20;

pub(crate) fn available() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Does `work` on each of `jobs`, in any order.
pub(crate) fn share<J: Send>(threads: usize, jobs: &mut [J], work: impl Fn(&mut J) + Sync) {
    share_beside(threads.min(jobs.len()), jobs, work, || {});
}

/// As [`share`], but the calling thread does `own_job` first.
pub(crate) fn share_beside<J: Send, T>(
    threads: usize,
    jobs: &mut [J],
    work: impl Fn(&mut J) + Sync,
    own_job: impl FnOnce() -> T,
) -> T {
    let helpers = threads.saturating_sub(1).min(jobs.len());
    if helpers == 0 {
        let result = own_job();
        jobs.iter_mut().for_each(work);
        return result;
    }
    let jobs = Mutex::new(jobs.iter_mut());
    let next_job = || jobs.lock().ok()?.next();
    let drain = || std::iter::from_fn(next_job).for_each(&work);
    thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        let spawn = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, drain);
        let helpers: Vec<_> = (0..helpers).flat_map(spawn).collect();
        let result = own_job();
        drain();
        for helper in helpers {
            helper.join().unwrap_or_else(|payload| resume_unwind(payload));
        }
        result
    })
}

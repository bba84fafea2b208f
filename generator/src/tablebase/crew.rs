//! Threads that work on one solve, and answer to one meter.
//!
//! The caller's thread is the *leader*. It alone holds the meter, and so calls the listener.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::base::threads::share_beside;
use crate::base::{Error, ErrorKind, Meter, Result};

/// The meter gets steps in lots of this size, so that its reports do not depend on the threads.
const LOT: u64 = 1 << 14;

#[derive(Default)]
struct Crew {
    /// The steps that the meter has not yet got.
    steps: AtomicU64,
    is_stopped: AtomicBool,
    failure: OnceLock<Error>,
}

impl Crew {
    /// Hands the meter every whole lot.
    fn pay(&self, meter: &mut Meter) -> Result<()> {
        let lots = self.steps.load(Relaxed) / LOT;
        self.steps.fetch_sub(lots * LOT, Relaxed);
        (0..lots).try_for_each(|_| meter.spend(LOT))
    }
}

pub(super) struct Worker<'a, 'm> {
    /// 0 for the leader.
    pub number: usize,
    crew: &'a Crew,
    meter: Option<&'a mut Meter<'m>>,
}

/// Does `work` on each of so many `threads`. The first to fail or panic stops the others.
pub(super) fn together(
    threads: usize,
    meter: &mut Meter,
    work: &(dyn Fn(&mut Worker) -> Result<()> + Sync),
) -> Result<()> {
    let crew = Crew::default();
    let run = |number, meter: Option<&mut Meter>| {
        let mut worker = Worker { number, crew: &crew, meter };
        if let Err(error) = work(&mut worker) {
            crew.failure.get_or_init(|| error);
            worker.stop_all();
        }
    };
    let mut helpers = Vec::from_iter(1..threads);
    share_beside(threads, &mut helpers, |number| run(*number, None), || run(0, Some(meter)));
    if let Some(error) = crew.failure.get() {
        return Err(error.clone());
    }
    crew.pay(meter)?;
    meter.spend(crew.steps.into_inner())
}

impl Worker<'_, '_> {
    /// Counts `steps` that were taken. It fails at a limit, and once the crew is stopped.
    pub fn spend(&mut self, steps: u64) -> Result<()> {
        self.crew.steps.fetch_add(steps, Relaxed);
        if self.crew.is_stopped.load(Relaxed) {
            return Err(Error::new(ErrorKind::Cancelled, "stopped by another thread"));
        }
        self.meter.as_mut().map_or(Ok(()), |meter| self.crew.pay(meter))
    }

    pub fn stop_all(&self) {
        self.crew.is_stopped.store(true, Relaxed);
    }
}

impl Drop for Worker<'_, '_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.stop_all();
        }
    }
}

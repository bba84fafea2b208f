//! Works back from the endings, one distance at a time.
//!
//! A position is won one move further out than its nearest lost successor, and lost one further
//! than its last successor to be won. What is never settled is a draw. Within one distance the
//! order does not matter, so threads share it.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::graph::{Graph, Predecessors, WON};
use super::threads::share;
use crate::base::error::Result;
use crate::base::memory::Counted;
use crate::base::meter::Meter;
use crate::table::verdict::Verdict;

const STEPS_PER_POSITION: u64 = 20;
const POSITIONS_PER_JOB: usize = 4096;

struct Backward {
    predecessors: Predecessors,
    /// How many of a position's options are not yet known to be won, or 0 once it is settled.
    unsettled: Counted<AtomicU32>,
    verdicts: Counted<AtomicU32>,
}

impl Graph {
    /// The verdict of each position.
    pub fn solve(mut self, threads: usize, meter: &mut Meter<'_>) -> Result<Counted<Verdict>> {
        self.exits.shrink_to_fit();
        self.targets.shrink_to_fit();
        let predecessors = self.predecessors(threads, &meter.room)?;
        let Self { exits, targets } = self;
        drop(targets);
        let mut verdicts = meter.room.zeroed::<u32>(exits.len() as u64)?;
        // The settled positions in hand take at most 4 bytes for each position.
        meter.room.foresee(4 * exits.len() as u64)?;
        let mut settled = Vec::new();
        for (position, (&exits, verdict)) in (0..).zip(exits.iter().zip(verdicts.iter_mut())) {
            *verdict = Verdict::DRAW.0;
            if exits == 0 || exits == WON {
                *verdict = Verdict::new(exits == WON, 0).0;
                settled.push(position);
            }
        }
        let [unsettled, verdicts] = [exits, verdicts].map(|words| words.map(AtomicU32::new));
        let backward = Backward { predecessors, unsettled, verdicts };
        backward.run(settled, threads, meter)?;
        Ok(backward.verdicts.map(|word| Verdict(word.into_inner())))
    }
}

impl Backward {
    fn run(&self, mut settled: Vec<u32>, threads: usize, meter: &mut Meter<'_>) -> Result<()> {
        let (mut next, mut distance) = (Vec::new(), 0);
        while !settled.is_empty() {
            meter.spend_in_bulk(STEPS_PER_POSITION * settled.len() as u64)?;
            distance += 1;
            if settled.len() <= POSITIONS_PER_JOB {
                self.step_back(&settled, distance, &mut next);
            } else {
                let job = |some| (some, Vec::new());
                let mut jobs = Vec::from_iter(settled.chunks(POSITIONS_PER_JOB).map(job));
                share(threads, &mut jobs, |(some, found)| self.step_back(some, distance, found));
                next.reserve_exact(jobs.iter().map(|(_, found)| found.len()).sum());
                jobs.into_iter().for_each(|(_, found)| next.extend(found));
            }
            std::mem::swap(&mut settled, &mut next);
            next.clear();
        }
        Ok(())
    }

    /// Adds to `found` the positions that the `settled` ones settle, at `distance`.
    fn step_back(&self, settled: &[u32], distance: u32, found: &mut Vec<u32>) {
        for &position in settled {
            let is_lost = self.verdicts[position as usize].load(Relaxed)
                == Verdict::new(false, distance - 1).0;
            let lower = |left: u32| (left > 0).then(|| if is_lost { 0 } else { left - 1 });
            for &source in self.predecessors.of(position as usize) {
                let before = self.unsettled[source as usize].fetch_update(Relaxed, Relaxed, lower);
                if before.is_ok_and(|left| is_lost || left == 1) {
                    self.verdicts[source as usize]
                        .store(Verdict::new(is_lost, distance).0, Relaxed);
                    found.push(source);
                }
            }
        }
    }
}

//! Works back from the endings, one distance at a time.
//!
//! A position is won one move further out than its nearest lost successor, and lost one further
//! than its last successor to be won. What is never settled is a draw. Within one distance the
//! order does not matter, so threads share it.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::graph::{Graph, Predecessors, WON, filled};
use super::solved::{Code, DRAW, code};
use super::threads::share;
use crate::base::error::Result;
use crate::base::meter::Meter;

const STEPS_PER_POSITION: u64 = 20;
const POSITIONS_PER_JOB: usize = 4096;

struct Sweep {
    predecessors: Predecessors,
    /// How many of a position's moves are not yet known to lose, or 0 once it is settled.
    hopes: Vec<AtomicU32>,
    codes: Vec<AtomicU32>,
}

impl Graph {
    /// The code of each position, while `beside` bytes are held elsewhere.
    pub fn solve(
        mut self,
        threads: usize,
        beside: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Code>> {
        self.exits.shrink_to_fit();
        self.targets.shrink_to_fit();
        let predecessors = self.predecessors(threads, beside, meter)?;
        let Self { exits, targets } = self;
        drop(targets);
        // The hopes take 4 bytes a position, and so at most do the settled positions in hand.
        let beside = beside + predecessors.bytes() + 8 * exits.len() as u64;
        let mut codes = filled(exits.len(), DRAW, beside, meter)?;
        let mut settled = Vec::new();
        for (position, (&exits, ending)) in (0..).zip(exits.iter().zip(&mut codes)) {
            if exits == 0 || exits == WON {
                *ending = code(exits == WON, 0);
                settled.push(position);
            }
        }
        let shared = |words: Vec<u32>| words.into_iter().map(AtomicU32::new).collect();
        let sweep = Sweep { predecessors, hopes: shared(exits), codes: shared(codes) };
        sweep.run(settled, threads, meter)?;
        Ok(sweep.codes.into_iter().map(AtomicU32::into_inner).collect())
    }
}

impl Sweep {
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
            let is_lost = self.codes[position as usize].load(Relaxed) == code(false, distance - 1);
            let lower = |hopes: u32| (hopes > 0).then(|| if is_lost { 0 } else { hopes - 1 });
            for &source in self.predecessors.of(position as usize) {
                let before = self.hopes[source as usize].fetch_update(Relaxed, Relaxed, lower);
                if before.is_ok_and(|hopes| is_lost || hopes == 1) {
                    self.codes[source as usize].store(code(is_lost, distance), Relaxed);
                    found.push(source);
                }
            }
        }
    }
}

//! Finds every position that play can reach, breadth first.
//!
//! In each round the calling thread numbers the moves that the round before listed, while the other
//! threads list more. A round's contents never depend on the threads, so neither do the numbers,
//! the position that stands for a key, or the place where a limit falls.

use std::collections::VecDeque;

use super::Play;
use super::job::Job;
use super::numbering::Numbering;
use super::threads::share_beside;
use crate::base::error::Result;
use crate::base::memory::{Lease, out_of_memory};
use crate::base::meter::Meter;

const JOBS: usize = 32;
const FEWEST_IN_A_JOB: usize = 8;
/// A round with fewer moves and positions than this is not worth starting a thread for.
const SMALLEST_SHARED_ROUND: usize = 1024;

pub(super) fn explore<G: Play + ?Sized>(
    game: &G,
    starts: impl Iterator<Item = G::Position>,
    threads: usize,
    meter: &mut Meter<'_>,
) -> Result<Numbering> {
    let (numbering, queue) = (Numbering::default(), VecDeque::new());
    let mut explorer = Explorer { game, numbering, queue, breadth: JOBS, lease: Lease::default() };
    explorer.start(starts, meter)?;
    let mut for_jobs = Lease::default();
    let (mut jobs, mut listed_jobs, mut listed) = (Vec::new(), Vec::new(), 0);
    while listed > 0 || !explorer.queue.is_empty() {
        let (dealt, size) = explorer.deal(&mut jobs);
        let threads = if size < SMALLEST_SHARED_ROUND { 1 } else { threads };
        let number = || explorer.absorb(&mut listed_jobs[..listed], meter);
        share_beside(threads, &mut jobs[..dealt], |job| job.list(game), number)?;
        if size >= SMALLEST_SHARED_ROUND {
            let bytes = jobs.iter().chain(&listed_jobs).map(Job::bytes).sum();
            meter.room.lease(&mut for_jobs, bytes)?;
        }
        (jobs, listed_jobs, listed) = (listed_jobs, jobs, dealt);
    }
    Ok(explorer.numbering)
}

struct Explorer<'a, G: Play + ?Sized> {
    game: &'a G,
    numbering: Numbering,
    /// The positions that have a number but are not yet listed, in the order of their numbers.
    queue: VecDeque<G::Position>,
    /// One more than the moves that a position has had of late.
    breadth: usize,
    /// What the queue takes.
    lease: Lease,
}

impl<G: Play + ?Sized> Explorer<'_, G> {
    fn start(
        &mut self,
        starts: impl Iterator<Item = G::Position>,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        let mut starts = starts.fuse();
        loop {
            let some = Vec::from_iter(starts.by_ref().take(Job::<G::Position>::MOVES));
            if some.is_empty() {
                return Ok(());
            }
            let keys = Vec::from_iter(some.iter().map(|start| self.game.key(start)));
            self.numbering.add_starts(&keys, meter)?;
            self.enqueue_fresh(&some, meter)?;
        }
    }

    /// Moves a round's positions to the first jobs. Gives how many jobs, and the work foreseen.
    fn deal(&mut self, jobs: &mut Vec<Job<G::Position>>) -> (usize, usize) {
        let most = Job::<G::Position>::MOVES.div_ceil(self.breadth);
        let each = self.queue.len().div_ceil(JOBS).max(FEWEST_IN_A_JOB).min(most);
        let count = self.queue.len().min(each * JOBS);
        let dealt = count.div_ceil(each);
        jobs.resize_with(dealt.max(jobs.len()), Job::new);
        for job in &mut jobs[..dealt] {
            job.waiting.extend(self.queue.drain(..each.min(self.queue.len())).rev());
        }
        if self.queue.capacity() > 3 * self.queue.len() + each * JOBS {
            self.queue.shrink_to(self.queue.len() * 3 / 2);
        }
        (dealt, count * self.breadth)
    }

    fn absorb(&mut self, jobs: &mut [Job<G::Position>], meter: &mut Meter<'_>) -> Result<()> {
        let (mut positions, mut moves) = (0, 0);
        for job in jobs {
            loop {
                positions += job.listing.exits.len();
                moves += job.listing.keys.len();
                self.numbering.add_listing(&job.listing, meter)?;
                self.enqueue_fresh(&job.children, meter)?;
                if job.waiting.is_empty() {
                    break;
                }
                job.list(self.game);
            }
        }
        meter
            .room
            .lease(&mut self.lease, (self.queue.capacity() * size_of::<G::Position>()) as u64)?;
        if positions > 0 {
            self.breadth = 1 + moves.div_ceil(positions);
        }
        Ok(())
    }

    /// Keeps those of `positions` whose keys the numbering has just met for the first time.
    fn enqueue_fresh(&mut self, positions: &[G::Position], meter: &Meter<'_>) -> Result<()> {
        let fresh = self.numbering.fresh();
        if self.queue.capacity() - self.queue.len() < fresh.len() {
            let extra = fresh.len().max(self.queue.len() / 2);
            let bytes = ((self.queue.len() + extra) * size_of::<G::Position>()) as u64;
            meter.room.lease(&mut self.lease, bytes)?;
            self.queue.try_reserve_exact(extra).map_err(|_| out_of_memory(bytes))?;
        }
        self.queue.extend(fresh.iter().map(|&index| positions[index as usize].clone()));
        Ok(())
    }
}

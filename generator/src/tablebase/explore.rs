//! Stores every move of a [`Play`] that has cycles and gives no unmoves, breadth first.
//!
//! In each round the calling thread numbers the moves that the round before listed, while the other
//! threads list more. A round's contents never depend on the threads, so neither do the numbers,
//! the position that stands for a key, or the place where a limit falls.

use std::collections::VecDeque;

use super::Play;
use super::graph::Graph;
use super::listing::{Forward, Listed, Listing};
use super::results::Results;
use super::store::KeyBound;
use crate::base::hash::mix;
use crate::base::interner::{BATCH, Index};
use crate::base::threads::share_beside;
use crate::base::{Counted, Lease, Meter, Result, out_of_memory};

const JOBS: usize = 32;
const FEWEST_IN_A_JOB: usize = 8;
/// A round with fewer moves and positions than this is not worth starting a thread for.
const SMALLEST_SHARED_ROUND: usize = 1024;

pub(super) fn explore<G: Play + ?Sized>(
    game: &G,
    starts: impl Iterator<Item = G::Position>,
    numbering: &mut Numbering,
    threads: usize,
    meter: &mut Meter,
) -> Result<()> {
    let queue = VecDeque::new();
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
    Ok(())
}

struct Explorer<'a, G: Play + ?Sized> {
    game: &'a G,
    numbering: &'a mut Numbering,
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
        meter: &mut Meter,
    ) -> Result<()> {
        let mut starts = starts.fuse();
        loop {
            let some = Vec::from_iter(starts.by_ref().take(Listing::<G::Position>::MOVES));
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
        let most = Listing::<G::Position>::MOVES.div_ceil(self.breadth);
        let each = self.queue.len().div_ceil(JOBS).max(FEWEST_IN_A_JOB).min(most);
        let count = self.queue.len().min(each * JOBS);
        let dealt = count.div_ceil(each);
        jobs.resize_with(dealt.max(jobs.len()), Job::new);
        for job in &mut jobs[..dealt] {
            job.waiting.extend(self.queue.drain(..each.min(self.queue.len())));
        }
        if self.queue.capacity() > 3 * self.queue.len() + each * JOBS {
            self.queue.shrink_to(self.queue.len() * 3 / 2);
        }
        (dealt, count * self.breadth)
    }

    fn absorb(&mut self, jobs: &mut [Job<G::Position>], meter: &mut Meter) -> Result<()> {
        let (mut positions, mut moves) = (0, 0);
        for job in jobs {
            loop {
                positions += job.listing.listed.exits.len();
                moves += job.listing.listed.keys.len();
                self.numbering.add_listing(&job.listing.listed, meter)?;
                self.enqueue_fresh(&job.listing.neighbours, meter)?;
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
    fn enqueue_fresh(&mut self, positions: &[G::Position], meter: &Meter) -> Result<()> {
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

/// One thread's share of a round: some positions, and what the game says of them.
struct Job<P> {
    /// The positions still to list.
    waiting: Vec<P>,
    listing: Listing<P>,
}

impl<P> Job<P> {
    fn new() -> Self {
        Self { waiting: Vec::new(), listing: Listing::new() }
    }

    /// Starts a new listing. It leaves positions waiting if they have far more moves than foreseen.
    fn list(&mut self, game: &(impl Play<Position = P> + ?Sized)) {
        let listed = self.listing.fill(&Forward(game), &self.waiting, 4 * Listing::<P>::MOVES);
        self.waiting.drain(..listed);
    }

    fn bytes(&self) -> u64 {
        (self.waiting.capacity() * size_of::<P>() + self.listing.bytes()) as u64
    }
}

const STEPS_PER_MOVE: u64 = 20;
const STEPS_PER_POSITION: u64 = 40;
/// What a listing costs however short it is, which is most of a long and narrow game's work.
const STEPS_PER_LISTING: u64 = 200;

/// Numbers keys in the order that they are met, and so turns listings into a graph.
#[derive(Default)]
pub(super) struct Numbering {
    /// The key that has each number.
    keys: Counted<u64>,
    index: Index,
    graph: Graph,
    fresh: Vec<u32>,
    bound: KeyBound,
}

impl Numbering {
    pub fn new(bound: KeyBound) -> Self {
        Self { bound, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// The places, among the keys last added, of those that had no number yet.
    fn fresh(&self) -> &[u32] {
        &self.fresh
    }

    fn add_starts(&mut self, keys: &[u64], meter: &mut Meter) -> Result<()> {
        self.number(keys, meter)?;
        self.graph.targets.clear();
        Ok(())
    }

    /// Listings must come in the order of their positions' numbers.
    fn add_listing(&mut self, listing: &Listed, meter: &mut Meter) -> Result<()> {
        meter.spend(STEPS_PER_LISTING + STEPS_PER_POSITION * listing.exits.len() as u64)?;
        self.number(&listing.keys, meter)?;
        self.graph.reserve(listing.exits.len(), 0, &meter.room)?;
        self.graph.exits.extend(&listing.exits);
        Ok(())
    }

    /// Adds the number of each key to the graph's targets.
    fn number(&mut self, keys: &[u64], meter: &mut Meter) -> Result<()> {
        meter.spend(STEPS_PER_MOVE * keys.len() as u64)?;
        self.graph.reserve(0, keys.len(), &meter.room)?;
        meter.room.reserve(&mut self.keys, keys.len())?;
        self.index.reserve(keys.len(), |number| mix(self.keys[number]), &meter.room)?;
        self.fresh.clear();
        let mut hashes = [0; BATCH];
        for (batch, first) in keys.chunks(BATCH).zip((0..).step_by(BATCH)) {
            hashes.iter_mut().zip(batch).for_each(|(hash, &key)| *hash = mix(key));
            self.index.fetch(&hashes[..batch.len()]);
            for ((&key, &hash), place) in batch.iter().zip(&hashes).zip(first..) {
                let number = self.index.number(hash, |number| self.keys[number] == key);
                self.graph.targets.push(number);
                if number as usize == self.keys.len() {
                    self.bound.check(key)?;
                    self.keys.push(key);
                    self.fresh.push(place);
                }
            }
        }
        Ok(())
    }

    pub fn solve(self, threads: usize, meter: &mut Meter) -> Result<Results> {
        let Self { mut keys, index, graph, .. } = self;
        drop(index);
        keys.shrink_to_fit();
        let (verdicts, mut entries) = (graph.solve(threads, meter)?, Counted::default());
        meter.room.reserve(&mut entries, keys.len())?;
        entries.extend(keys.iter().zip(verdicts.iter()).map(|(&key, it)| (key, it.entry().into())));
        drop((keys, verdicts));
        Results::sorted(entries, threads, &meter.room)
    }
}

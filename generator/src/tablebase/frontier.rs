//! Breadth-first search that keeps positions only at its frontier, and no moves.
//!
//! Threads take chunks of one frontier, and add to the next. The order within a frontier depends on
//! the threads, but what is in it does not.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::crew::together;
use super::distinct::Distinct;
use super::listing::{Direction, Listed, Listing};
use super::store::{Store, Visit};
use crate::base::{Counted, Meter, Result, Room};

const CHUNK: usize = 256;
/// A smaller frontier is not worth starting a thread for.
const FEWEST_SHARED: usize = 2048;
/// What a frontier costs however small it is, which is most of a long and narrow game's work.
const STEPS_PER_FRONTIER: u64 = 400;

pub(super) struct Frontier<P>(Mutex<VecDeque<Counted<P>>>);

impl<P> Frontier<P> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    fn chunks(&self) -> MutexGuard<'_, VecDeque<Counted<P>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_empty(&self) -> bool {
        self.chunks().is_empty()
    }

    /// Takes all of `positions`.
    pub fn add(&self, positions: &mut Vec<P>, room: &Room) -> Result<()> {
        let mut rest = positions.drain(..);
        while rest.len() > 0 {
            let mut chunk = Counted::default();
            room.reserve(&mut chunk, rest.len().min(CHUNK))?;
            chunk.extend(rest.by_ref().take(CHUNK));
            self.chunks().push_back(chunk);
        }
        Ok(())
    }
}

/// What a thread knows of the neighbours that it has just listed.
#[derive(Default)]
pub(super) struct Batch {
    /// The code that each had a moment ago.
    pub codes: Vec<u64>,
    /// The places of those that go into the next frontier.
    pub kept: Vec<usize>,
    pub distinct: Distinct,
}

impl Batch {
    /// Keeps those of `keys` that this thread is the first to reach, and gives them `code`.
    pub fn keep_new(&mut self, keys: &[u64], code: u64, visit: &mut Visit) -> Result<()> {
        for (place, (&key, &known)) in keys.iter().zip(&self.codes).enumerate() {
            if known == 0 && visit.reach(key, code)? == 0 {
                self.kept.push(place);
            }
        }
        Ok(())
    }
}

/// Lists the neighbours of all of `frontier`, a batch at a time, and gives those that `judge` keeps.
pub(super) fn advance<D: Direction>(
    direction: &D,
    frontier: Frontier<D::Position>,
    store: &Store,
    meter: &mut Meter,
    judge: impl Fn(&[D::Position], &Listed, &mut Batch, &mut Visit) -> Result<()> + Sync,
) -> Result<Frontier<D::Position>> {
    let (next, len) = (Frontier::new(), frontier.chunks().iter().map(|it| it.len()).sum::<usize>());
    if len == 0 {
        return Ok(next);
    }
    meter.spend(STEPS_PER_FRONTIER)?;
    let take = || frontier.chunks().pop_front();
    together(store.threads.min(2 * len / FEWEST_SHARED), meter, &|worker| {
        let (mut listing, mut batch, mut kept) = (Listing::new(), Batch::default(), Vec::new());
        while let Some(chunk) = take() {
            let mut rest = &chunk[..];
            while !rest.is_empty() {
                let positions;
                (positions, rest) =
                    rest.split_at(listing.fill(direction, rest, Listing::<D::Position>::MOVES / 4));
                let Listing { listed, neighbours, .. } = &listing;
                let mut visit = store.visit();
                visit.read(&listed.keys, &mut batch.codes);
                judge(positions, listed, &mut batch, &mut visit)?;
                drop(visit);
                kept.extend(batch.kept.drain(..).map(|place| neighbours[place].clone()));
                worker.spend(store.steps(positions.len(), neighbours.len()))?;
                if kept.len() >= CHUNK {
                    next.add(&mut kept, &store.room)?;
                }
            }
        }
        next.add(&mut kept, &store.room)
    })?;
    Ok(next)
}

//! Numbers keys in the order that they are met, and so turns listings into a graph.

use super::graph::Graph;
use super::job::Listed;
use super::solved::Solved;
use crate::base::error::Result;
use crate::base::hash::mix;
use crate::base::interner::{BATCH, Index};
use crate::base::memory::Counted;
use crate::base::meter::Meter;

const STEPS_PER_MOVE: u64 = 20;
const STEPS_PER_POSITION: u64 = 40;
/// What a listing costs however short it is, which is most of a long and narrow game's work.
const STEPS_PER_LISTING: u64 = 200;

#[derive(Default)]
pub(super) struct Numbering {
    /// The key that has each number.
    keys: Counted<u64>,
    index: Index,
    graph: Graph,
    fresh: Vec<u32>,
}

impl Numbering {
    /// The places, among the keys last added, of those that had no number yet.
    pub fn fresh(&self) -> &[u32] {
        &self.fresh
    }

    pub fn add_starts(&mut self, keys: &[u64], meter: &mut Meter<'_>) -> Result<()> {
        self.number(keys, meter)?;
        self.graph.targets.clear();
        Ok(())
    }

    /// Listings must come in the order of their positions' numbers.
    pub fn add_listing(&mut self, listing: &Listed, meter: &mut Meter<'_>) -> Result<()> {
        meter.spend(STEPS_PER_LISTING + STEPS_PER_POSITION * listing.exits.len() as u64)?;
        self.number(&listing.keys, meter)?;
        self.graph.reserve(listing.exits.len(), 0, &meter.room)?;
        self.graph.exits.extend(&listing.exits);
        Ok(())
    }

    /// Adds the number of each key to the graph's targets.
    fn number(&mut self, keys: &[u64], meter: &mut Meter<'_>) -> Result<()> {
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
                    self.keys.push(key);
                    self.fresh.push(place);
                }
            }
        }
        Ok(())
    }

    pub fn solve(self, threads: usize, meter: &mut Meter<'_>) -> Result<Solved> {
        let Self { mut keys, index, graph, .. } = self;
        drop(index);
        keys.shrink_to_fit();
        let verdicts = graph.solve(threads, meter)?;
        Solved::sorted(keys, verdicts, threads, &meter.room)
    }
}

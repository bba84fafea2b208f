//! Numbers single positions in the order that they are met.

use crate::cost;
use crate::error::Result;
use crate::meter::{Meter, bytes_of};
use crate::tablebase::index::{Index, mix};

/// More coordinates than this no longer fit the cache.
const MOST_IN_CACHE: usize = 1 << 18;

pub(super) struct Positions {
    pub dimensions: usize,
    coordinates: Vec<u64>,
    index: Index,
}

#[inline(always)]
fn hash(position: &[u64]) -> u64 {
    position.iter().fold(0, |hash, coordinate| mix(hash ^ coordinate))
}

impl Positions {
    pub fn new(dimensions: usize) -> Self {
        Self { dimensions, coordinates: Vec::new(), index: Index::default() }
    }

    pub fn len(&self) -> usize {
        self.index.len()
    }

    pub fn bytes(&self) -> u64 {
        bytes_of(&self.coordinates) + self.index.bytes()
    }

    /// The steps that [`Self::find`] takes.
    #[inline]
    pub fn cost(&self) -> u64 {
        let is_cold = self.coordinates.len() > MOST_IN_CACHE;
        let reads = if is_cold { 2 * cost::COLD_HASH_LOOKUP } else { cost::HASH_LOOKUP };
        reads + cost::OPERAND * self.dimensions as u64
    }

    #[inline(always)]
    pub fn get(&self, number: usize) -> &[u64] {
        &self.coordinates[number * self.dimensions..][..self.dimensions]
    }

    /// `None` also for the coordinates of several positions, or of none.
    #[inline]
    pub fn find(&self, position: &[u64]) -> Option<u32> {
        // A position is too short to be worth the call to `memcmp` that `==` makes.
        self.index.find(hash(position), |number| self.get(number).iter().eq(position))
    }

    /// The number of `position`, which is the next one if it is new. `beside` bytes are held
    /// elsewhere.
    pub fn number(&mut self, position: &[u64], beside: u64, meter: &mut Meter<'_>) -> Result<u32> {
        meter.spend(self.cost())?;
        if let Some(number) = self.find(position) {
            return Ok(number);
        }
        let Self { dimensions, coordinates, index } = self;
        meter.reserve(coordinates, *dimensions, beside + index.bytes())?;
        coordinates.extend(position);
        let hash_of = |number: usize| hash(&coordinates[number * *dimensions..][..*dimensions]);
        index.reserve(1, hash_of, beside + bytes_of(coordinates), meter)?;
        Ok(index.number(hash(position), |_| false))
    }
}

//! Gives each different list of integers a number, counting from 0.

use crate::base::cost;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::meter::{Meter, bytes_of};
use crate::table::grid::zeroed;

/// A table with more lists than this misses the cache on every lookup.
const MOST_IN_CACHE: usize = 1 << 16;

pub(super) struct Interner<T> {
    /// The lists, one after another.
    items: Vec<T>,
    /// Where each list starts, and where the last ends.
    starts: Vec<u32>,
    /// A hash table, at most half full. A slot is 0, or half a hash above a number plus one.
    slots: Vec<u64>,
}

impl<T: Copy + PartialEq + Into<u64>> Interner<T> {
    pub fn new() -> Self {
        Self { items: Vec::new(), starts: vec![0], slots: vec![0; 16] }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn bytes(&self) -> u64 {
        bytes_of(&self.items) + bytes_of(&self.starts) + bytes_of(&self.slots)
    }

    #[inline]
    pub fn get(&self, number: u32) -> &[T] {
        let number = number as usize;
        &self.items[self.starts[number] as usize..self.starts[number + 1] as usize]
    }

    /// The steps that looking for `list` takes.
    #[inline]
    pub fn cost(&self, list: &[T]) -> u64 {
        // The slot, the list's place and the list are three reads.
        let read =
            if self.len() > MOST_IN_CACHE { cost::COLD_HASH_LOOKUP } else { cost::HASH_LOOKUP };
        3 * read + cost::COMPARISON * list.len() as u64
    }

    #[inline]
    pub fn find(&self, list: &[T]) -> Option<u32> {
        (self.slots[self.slot_of(list, hash(list))] as u32).checked_sub(1)
    }

    /// The number of `list`, which is the next one if it is new. `beside` bytes are held elsewhere.
    pub fn intern(&mut self, list: &[T], beside: u64, meter: &mut Meter<'_>) -> Result<u32> {
        meter.spend(self.cost(list))?;
        if 2 * self.len() >= self.slots.len() {
            self.grow(beside, meter)?;
        }
        let hash = hash(list);
        let slot = self.slot_of(list, hash);
        if self.slots[slot] == 0 {
            let end = numbered(self.items.len() + list.len())?;
            let others = beside + self.bytes();
            meter.reserve(&mut self.starts, 1, others)?;
            let others = beside + self.bytes() - bytes_of(&self.items);
            meter.reserve(&mut self.items, list.len(), others)?;
            self.slots[slot] = u64::from(hash) << 32 | u64::from(numbered(self.len() + 1)?);
            self.items.extend(list);
            self.starts.push(end);
        }
        Ok(self.slots[slot] as u32 - 1)
    }

    #[inline]
    fn slot_of(&self, list: &[T], hash: u32) -> usize {
        let mut slot = hash as usize;
        loop {
            slot &= self.slots.len() - 1;
            let held = self.slots[slot];
            if held == 0 || (held >> 32) as u32 == hash && self.get(held as u32 - 1).iter().eq(list)
            {
                return slot;
            }
            slot += 1;
        }
    }

    #[cold]
    fn grow(&mut self, beside: u64, meter: &Meter<'_>) -> Result<()> {
        meter.hold(beside + self.bytes() + 2 * bytes_of(&self.slots))?;
        let mut larger = zeroed(2 * self.slots.len() as u64)?;
        let mask = larger.len() - 1;
        for &held in self.slots.iter().filter(|&&it| it != 0) {
            let mut slot = (held >> 32) as usize & mask;
            while larger[slot] != 0 {
                slot = (slot + 1) & mask;
            }
            larger[slot] = held;
        }
        self.slots = larger;
        Ok(())
    }
}

pub(super) fn numbered(count: usize) -> Result<u32> {
    u32::try_from(count).map_err(|_| {
        Error::new(ErrorKind::FixedLimit, "the sums that can be reached have more than 2^32 parts")
    })
}

#[inline]
fn hash<T: Copy + Into<u64>>(list: &[T]) -> u32 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let step = |hash: u64, &item: &T| (hash.rotate_left(29) ^ item.into()).wrapping_mul(ODD);
    let hash = list.iter().fold(list.len() as u64, step);
    ((hash ^ hash >> 32).wrapping_mul(ODD) >> 32) as u32
}

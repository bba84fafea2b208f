//! Finds a position's number by its hash, in 4 bytes a slot. The caller keeps the positions.

use std::hint::black_box;

use super::graph::{MOST_POSITIONS, too_many};
use crate::base::error::Result;
use crate::base::meter::{Meter, bytes_of};

/// This many slots are fetched together, so that their cache misses overlap.
pub(super) const BATCH: usize = 64;

/// An open-addressed table of the numbers from 0 up.
#[derive(Default)]
pub(crate) struct Index {
    /// A power of two of them. Each is 0, or one more than a number, with bits of its hash in the
    /// high bits that no number needs.
    slots: Vec<u32>,
    len: u32,
}

/// Spreads every bit of `word` over the whole hash.
#[inline(always)]
pub(crate) fn mix(word: u64) -> u64 {
    let word = (word ^ word >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (word ^ word >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93)
}

impl Index {
    pub fn bytes(&self) -> u64 {
        bytes_of(&self.slots)
    }

    /// Makes room for `extra` more numbers, while `beside` bytes are held elsewhere.
    #[inline]
    pub fn reserve(
        &mut self,
        extra: usize,
        hash_of: impl Fn(usize) -> u64,
        beside: u64,
        meter: &Meter<'_>,
    ) -> Result<()> {
        let wanted = self.len as usize + extra;
        if wanted <= self.slots.len() / 4 * 3 {
            return Ok(());
        }
        if wanted > MOST_POSITIONS {
            return Err(too_many(MOST_POSITIONS, "positions"));
        }
        // The hashes are worked out again, so the old slots can go first.
        let len = std::mem::take(self).len as usize;
        let slots = (wanted.div_ceil(3) * 4).next_power_of_two();
        meter.reserve(&mut self.slots, slots, beside)?;
        self.slots.resize(slots, 0);
        let mut hashes = [0; BATCH];
        for first in (0..len).step_by(BATCH) {
            let hashes = &mut hashes[..BATCH.min(len - first)];
            hashes.iter_mut().zip(first..).for_each(|(hash, number)| *hash = hash_of(number));
            self.fetch(hashes);
            hashes.iter().for_each(|&hash| _ = self.number(hash, |_| false));
        }
        Ok(())
    }

    /// Brings the slots of `hashes` into the cache.
    #[inline]
    pub fn fetch(&self, hashes: &[u64]) {
        black_box(hashes.iter().fold(0, |all, &hash| all | self.slots[self.home(hash)]));
    }

    /// The number that `is_it` accepts, or else the next number, for which there must be room.
    #[inline(always)]
    pub fn number(&mut self, hash: u64, is_it: impl Fn(usize) -> bool) -> u32 {
        self.probe(hash, is_it).unwrap_or_else(|vacancy| {
            self.len += 1;
            self.slots[vacancy] = hash as u32 & !self.mask() | self.len;
            self.len - 1
        })
    }

    #[inline]
    pub fn find(&self, hash: u64, is_it: impl Fn(usize) -> bool) -> Option<u32> {
        if self.slots.is_empty() { None } else { self.probe(hash, is_it).ok() }
    }

    /// The number, or the slot where it belongs.
    #[inline(always)]
    fn probe(&self, hash: u64, is_it: impl Fn(usize) -> bool) -> std::result::Result<u32, usize> {
        let (mask, mut place) = (self.mask(), self.home(hash));
        loop {
            let slot = self.slots[place];
            if slot == 0 {
                return Err(place);
            }
            if (slot ^ hash as u32) <= mask && is_it((slot & mask) as usize - 1) {
                return Ok((slot & mask) - 1);
            }
            place = (place + 1) & mask as usize;
        }
    }

    #[inline(always)]
    fn mask(&self) -> u32 {
        (self.slots.len() - 1) as u32
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }
}

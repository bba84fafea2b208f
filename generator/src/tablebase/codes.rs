//! A code for each key, in an array where the keys are dense and in a hash table where they are not.

use std::hint::black_box;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::cells::Cells;
use crate::base::hash::mix;
use crate::base::threads::share;
use crate::base::{Counted, Result, Room};

const FEWEST_SLOTS: usize = 512;
/// Every thread stops while a table grows. So one of up to this many slots grows eightfold, unless
/// the limit on memory is near.
const MOST_SMALL_SLOTS: usize = 1 << 15;
/// An array is preferred if it takes no more than a hash table and the sorting of its keys would.
const BYTES_PER_SLOT: u64 = 16;
const PLACES_PER_JOB: usize = 1 << 16;

pub(super) struct Codes {
    /// The key in each slot, by linear probing, where 0 is a vacancy. The key 0 has the cell after
    /// the last slot. With no slots, a key is its own place.
    slots: Counted<AtomicU64>,
    pub cells: Cells,
}

/// How many keys a hash table of so many `slots` may hold.
fn capacity(slots: usize) -> usize {
    slots / 4 * 3
}

impl Codes {
    /// For the keys below `bound`, and codes up to `largest`.
    pub fn array(bound: u64, largest: u64, room: &Room) -> Result<Self> {
        Ok(Self { slots: Counted::default(), cells: Cells::new(bound, largest, room)? })
    }

    pub fn small_hash_table(room: &Room) -> Result<Self> {
        Self::hash_table(FEWEST_SLOTS, 0, room)
    }

    fn hash_table(slots: usize, largest: u64, room: &Room) -> Result<Self> {
        let cells = Cells::new(slots as u64 + 1, largest, room)?;
        Ok(Self { slots: room.zeroed(slots as u64)?.map(AtomicU64::new), cells })
    }

    #[inline(always)]
    pub fn is_hashed(&self) -> bool {
        !self.slots.is_empty()
    }

    pub fn capacity(&self) -> usize {
        capacity(self.slots.len())
    }

    /// The key that has `place`, if its cell is filled.
    #[inline(always)]
    pub fn key_at(&self, place: usize) -> u64 {
        let hashed = || self.slots.get(place).map_or(0, |slot| slot.load(Relaxed));
        if self.is_hashed() { hashed() } else { place as u64 }
    }

    #[inline(always)]
    fn home(&self, key: u64) -> usize {
        ((u128::from(mix(key)) * self.slots.len() as u128) >> 64) as usize
    }

    /// The place of `key`, or else the first vacancy where it could go. An array has none.
    #[inline(always)]
    pub fn find(&self, key: u64) -> std::result::Result<usize, Option<usize>> {
        let slots = &self.slots[..];
        if slots.is_empty() {
            return if key < self.cells.len() as u64 { Ok(key as usize) } else { Err(None) };
        }
        if key == 0 {
            return Ok(slots.len());
        }
        let mut place = self.home(key);
        loop {
            match slots[place].load(Relaxed) {
                held if held == key => return Ok(place),
                0 => return Err(Some(place)),
                _ => place = (place + 1) & (slots.len() - 1),
            }
        }
    }

    /// Whether `key` got the vacancy at `place` before another thread filled it.
    #[inline(always)]
    pub fn occupy(&self, place: usize, key: u64) -> bool {
        self.slots[place].compare_exchange(0, key, Relaxed, Relaxed).is_ok()
    }

    /// Sets `codes` to the code of each of `keys`. Any key may be asked about.
    pub fn read(&self, keys: &[u64], codes: &mut Vec<u64>) {
        codes.clear();
        if !self.is_hashed() {
            return self.cells.gather(keys, codes);
        }
        // Touching every home first lets the cache misses overlap.
        let homes = keys.iter().map(|&key| self.home(key));
        black_box(homes.fold(0, |all, at| all | self.slots[at].load(Relaxed) | self.cells.get(at)));
        codes.extend(keys.iter().map(|&key| self.find(key).map_or(0, |at| self.cells.get(at))));
    }

    /// Calls `visit` with the place and the code of each filled cell, on so many `threads`.
    pub fn for_each(&self, threads: usize, visit: impl Fn(usize, u64) + Sync) {
        let mut jobs = Vec::from_iter((0..self.cells.len()).step_by(PLACES_PER_JOB));
        share(threads, &mut jobs, |&mut first| {
            for place in first..self.cells.len().min(first + PLACES_PER_JOB) {
                match self.cells.get(place) {
                    0 => {}
                    code => visit(place, code),
                }
            }
        });
    }

    /// A copy of its `len` keys, with a place for `key` and more.
    pub fn grown(&self, len: usize, key: u64, threads: usize, room: &Room) -> Result<Self> {
        let old = self.slots.len();
        let is_small = old <= MOST_SMALL_SLOTS && old as u64 * 1024 <= room.limit();
        let mut slots = FEWEST_SLOTS.max(old * if is_small { 8 } else { 2 });
        while capacity(slots) <= len {
            slots *= 2;
        }
        let top = self.slots.iter().fold(key, |top, slot| top.max(slot.load(Relaxed)));
        let bound = top.checked_add(1).and_then(u64::checked_next_power_of_two);
        let most_cells = BYTES_PER_SLOT * slots as u64 / self.cells.width();
        let largest = self.cells.largest();
        let array =
            bound.filter(|&it| it <= most_cells).and_then(|it| Self::array(it, largest, room).ok());
        let grown = array.map_or_else(|| Self::hash_table(slots, largest, room), Ok)?;
        Ok(self.copied_into(grown, threads))
    }

    /// A copy of its `len` keys in a hash table, for codes up to `largest`.
    pub fn hashed(&self, len: usize, largest: u64, threads: usize, room: &Room) -> Result<Self> {
        let slots = FEWEST_SLOTS.max(2 * len).next_power_of_two();
        Ok(self.copied_into(Self::hash_table(slots, largest, room)?, threads))
    }

    fn copied_into(&self, empty: Self, threads: usize) -> Self {
        // A key's home depends on the top of its hash, so one hash table fills the next nearly in order.
        self.for_each(threads, |place, code| empty.cells.set(empty.add(self.key_at(place)), code));
        empty
    }

    /// There must be room for `key`.
    #[inline]
    fn add(&self, key: u64) -> usize {
        loop {
            match self.find(key) {
                Err(Some(place)) if self.occupy(place, key) => return place,
                Err(vacancy) => assert!(vacancy.is_some()),
                Ok(place) => return place,
            }
        }
    }
}

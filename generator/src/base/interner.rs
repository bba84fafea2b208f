//! Numbers things from 0 in the order that they are first met, and finds them again by their hash.

use std::hint::black_box;

use super::error::{Error, ErrorKind, Result};
use super::hash;
use super::memory::{Counted, Room};

const FEWEST_SLOTS: usize = 64;
/// This many slots are fetched together, so that their cache misses overlap.
pub(crate) const BATCH: usize = 64;
/// A number leaves a bit of a `u32` spare, and the slots for so many are at most three quarters full.
pub(crate) const MOST_NUMBERS: usize = 1_500_000_000;

/// An open-addressed table of the numbers alone, in 4 bytes a slot. The caller keeps the things.
#[derive(Default)]
pub(crate) struct Index {
    /// A power of two of them. Each is 0, or one more than a number, with bits of its hash in the
    /// high bits that no number needs.
    slots: Counted<u32>,
    len: u32,
}

impl Index {
    /// Makes room for `extra` more numbers. `hash_of` gives the hash that each has so far.
    #[inline]
    pub fn reserve(
        &mut self,
        extra: usize,
        hash_of: impl Fn(usize) -> u64,
        room: &Room,
    ) -> Result<()> {
        let wanted = self.len as usize + extra;
        if wanted <= self.slots.len() / 4 * 3 { Ok(()) } else { self.grow(wanted, &hash_of, room) }
    }

    #[cold]
    fn grow(&mut self, wanted: usize, hash_of: &dyn Fn(usize) -> u64, room: &Room) -> Result<()> {
        if wanted > MOST_NUMBERS {
            return Err(too_many(MOST_NUMBERS, "positions"));
        }
        let slots = (wanted.div_ceil(3) * 4).next_power_of_two().max(FEWEST_SLOTS) as u64;
        // The hashes are worked out again, so the old slots can go first; but not in vain.
        room.foresee(4 * (slots - self.slots.len() as u64))?;
        let len = std::mem::take(self).len as usize;
        self.slots = room.zeroed(slots)?;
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

#[cold]
pub(crate) fn too_many(most: usize, things: &str) -> Error {
    Error::new(ErrorKind::FixedLimit, format!("a solve can number at most {most} {things}"))
}

/// Numbers single words.
#[derive(Default)]
pub(crate) struct Words {
    index: Index,
    /// The word that has each number.
    pub words: Counted<u64>,
}

impl Words {
    #[inline]
    pub fn find(&self, word: u64) -> Option<usize> {
        let number = self.index.find(hash::mix(word), |number| self.words[number] == word)?;
        Some(number as usize)
    }

    /// The number of `word`, which is the next if it is new.
    #[inline]
    pub fn number(&mut self, word: u64, room: &Room) -> Result<usize> {
        self.find(word).map_or_else(|| self.add(word, room), Ok)
    }

    fn add(&mut self, word: u64, room: &Room) -> Result<usize> {
        self.index.reserve(1, |number| hash::mix(self.words[number]), room)?;
        room.reserve(&mut self.words, 1)?;
        self.words.push(word);
        Ok(self.index.number(hash::mix(word), |_| false) as usize)
    }
}

/// Numbers lists of integers: equal lists get one number, and different lists different ones.
#[derive(Default)]
pub(crate) struct Interner<T> {
    /// All the lists, end to end, and where each ends.
    items: Counted<T>,
    ends: Counted<u32>,
    index: Index,
}

impl<T: Copy + PartialEq + Into<u64>> Interner<T> {
    /// With room for so many `lists` of so many `items` each.
    pub fn with_capacity(lists: usize, items: usize, room: &Room) -> Result<Self> {
        let mut empty =
            Self { items: Counted::default(), ends: Counted::default(), index: Index::default() };
        empty.index.reserve(lists, |_| 0, room)?;
        room.reserve(&mut empty.items, lists * items)?;
        room.reserve(&mut empty.ends, lists)?;
        Ok(empty)
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline(always)]
    pub fn list(&self, number: u32) -> &[T] {
        nth(&self.items, &self.ends, number as usize)
    }

    #[inline]
    pub fn find(&self, list: &[T]) -> Option<u32> {
        // The lists are too short to repay the call to `memcmp` that `==` makes.
        self.index.find(hash::of_list(list), |number| self.list(number as u32).iter().eq(list))
    }

    /// The number of `list`, which is the next one if it is new.
    #[inline]
    pub fn number(&mut self, list: &[T], room: &Room) -> Result<u32> {
        let Self { items, ends, index } = self;
        index.reserve(1, |number| hash::of_list(nth(items, ends, number)), room)?;
        room.reserve(items, list.len())?;
        room.reserve(ends, 1)?;
        let end = u32::try_from(items.len() + list.len());
        let end = end.map_err(|_| too_many(u32::MAX as usize, "parts of positions"))?;
        let number = index.number(hash::of_list(list), |it| nth(items, ends, it).iter().eq(list));
        if number as usize == ends.len() {
            list.iter().for_each(|&item| items.push(item));
            ends.push(end);
        }
        Ok(number)
    }
}

#[inline(always)]
fn nth<'a, T>(items: &'a [T], ends: &[u32], number: usize) -> &'a [T] {
    let start = number.checked_sub(1).map_or(0, |before| ends[before]);
    &items[start as usize..ends[number] as usize]
}

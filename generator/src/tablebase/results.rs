//! The number that a finished solve found for each key.

use super::cells::Cells;
use super::store::SOLVED;
use crate::base::threads::share;
use crate::base::{Counted, Result, Room, sort_by_first};

/// Fewer entries than this are sorted by one thread.
const FEWEST_SHARED_ENTRIES: usize = 1 << 14;

pub(super) enum Results {
    /// The store's array, as the solver left it, and how many of its keys were reached.
    Array { codes: Cells, len: usize },
    /// The keys ascend, and each has the number in its place.
    Sorted { keys: Vec<u64>, numbers: Cells },
}

/// The number that is stored for a signed value. Small values of either sign have small numbers.
#[inline(always)]
pub(super) fn number_of(value: i64) -> u64 {
    (value << 1 ^ value >> 63).cast_unsigned()
}

#[inline(always)]
pub(super) fn value_of(number: u64) -> i64 {
    (number >> 1).cast_signed() ^ -(number & 1).cast_signed()
}

pub(super) fn sort(entries: &mut [(u64, u64)], threads: usize) {
    if threads < 2 || entries.len() < FEWEST_SHARED_ENTRIES {
        return sort_by_first(entries);
    }
    let (low, _, high) = entries.select_nth_unstable_by_key(entries.len() / 2, |entry| entry.0);
    share(2, &mut [low, high], |half| sort(half, threads.div_ceil(2)));
}

impl Results {
    /// From distinct keys with their numbers, in any order.
    pub fn sorted(mut entries: Counted<(u64, u64)>, threads: usize, room: &Room) -> Result<Self> {
        sort(&mut entries, threads);
        Self::of_sorted(entries, room)
    }

    pub fn of_sorted(entries: Counted<(u64, u64)>, room: &Room) -> Result<Self> {
        let largest = entries.iter().map(|entry| entry.1).max().unwrap_or(0);
        let numbers = Cells::new(entries.len() as u64, largest, room)?;
        entries.iter().enumerate().for_each(|(place, entry)| numbers.set(place, entry.1));
        // The keys are collected in the place of the entries, and the other half is given back.
        let mut keys = Vec::from_iter(entries.into_vec().into_iter().map(|entry| entry.0));
        keys.shrink_to_fit();
        Ok(Self::Sorted { keys, numbers })
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Array { len, .. } => *len,
            Self::Sorted { keys, .. } => keys.len(),
        }
    }

    pub fn get(&self, key: u64) -> Option<u64> {
        match self {
            Self::Array { codes, .. } => {
                let place = usize::try_from(key).ok().filter(|&place| place < codes.len())?;
                codes.get(place).checked_sub(SOLVED)
            }
            Self::Sorted { keys, numbers } => Some(numbers.get(keys.binary_search(&key).ok()?)),
        }
    }

    /// Each key with its number, in ascending order.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = (u64, u64)> + Clone {
        let mut next_key = 0;
        (0..self.len()).map(move |index| match self {
            Self::Array { codes, .. } => loop {
                next_key += 1;
                if let Some(number) = codes.get(next_key - 1).checked_sub(SOLVED) {
                    break (next_key as u64 - 1, number);
                }
            },
            Self::Sorted { keys, numbers } => (keys[index], numbers.get(index)),
        })
    }
}

impl PartialEq for Results {
    fn eq(&self, other: &Self) -> bool {
        self.entries().eq(other.entries())
    }
}

impl Eq for Results {}

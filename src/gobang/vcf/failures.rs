//! Remembers the positions where the attack failed, since fours can be played in many orders.

use super::key::{Key, SPARE_BITS};
use crate::gobang::alloc::vec;
use crate::gobang::alloc::vec::Vec;

/// How much a search may spend. An entry keeps it in the spare bits of a [`Key`].
pub(super) type Allowance = u16;

/// A cache line of entries, the latest first.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket([u128; 4]);

const FIRST_BUCKETS: usize = 1 << 6;
/// 64 MiB. Past this, new entries push old ones out, which costs time but never an answer.
const MOST_BUCKETS: usize = 1 << 20;

pub(super) struct Failures {
    buckets: Vec<Bucket>,
    /// By the present search.
    added: usize,
    searches: u64,
}

impl Failures {
    pub fn new() -> Self {
        Self { buckets: vec![Bucket::default(); FIRST_BUCKETS], added: 0, searches: 0 }
    }

    /// The key for a new search to start from, under which no earlier entry is found.
    #[inline]
    pub fn forget(&mut self) -> Key {
        (self.added, self.searches) = (0, self.searches + 1);
        Key::start(self.searches)
    }

    /// The budget under which the attack from this position last failed.
    #[inline]
    pub fn get(&self, key: Key) -> Option<Allowance> {
        let Bucket(entries) = &self.buckets[key.slot(self.buckets.len())];
        entries.iter().find(|&entry| entry & !SPARE_BITS == key.0).map(|&entry| entry as Allowance)
    }

    pub fn insert(&mut self, key: Key, budget: Allowance) {
        if self.added >= 2 * self.buckets.len() && self.buckets.len() < MOST_BUCKETS {
            self.grow();
        }
        self.store(key.0 | u128::from(budget));
    }

    fn store(&mut self, entry: u128) {
        let bucket = Key(entry).slot(self.buckets.len());
        let Bucket(entries) = &mut self.buckets[bucket];
        match entries.iter_mut().find(|old| (**old ^ entry) & !SPARE_BITS == 0) {
            Some(old) => *old = entry,
            None => {
                *entries = [entry, entries[0], entries[1], entries[2]];
                self.added = self.added.saturating_add(1);
            }
        }
    }

    #[cold]
    fn grow(&mut self) {
        let buckets = vec![Bucket::default(); 4 * self.buckets.len()];
        let old = core::mem::replace(self, Self { buckets, added: 0, searches: self.searches });
        for &entry in old.buckets.iter().flat_map(|Bucket(entries)| entries.iter().rev()) {
            if entry != 0 {
                self.store(entry);
            }
        }
    }
}

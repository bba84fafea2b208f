//! Remembers the positions where the attack failed, since fours can be played in many orders.

use crate::gobang::Point;
use crate::gobang::alloc::vec;
use crate::gobang::alloc::vec::Vec;

/// How much a search may spend. An entry keeps it in the low bits of a [`Key`].
pub(super) type Budget = u16;

/// 112 bits of hash of the stones that the search has added. Even in 2^40 probes, the chance that
/// any two positions are confused is below 2^-50.
#[derive(Clone, Copy)]
pub(super) struct Key(u128);

const BUDGET_BITS: u128 = Budget::MAX as u128;

impl Key {
    /// Not zero, which is an unused slot.
    pub const START: Self = Self(!BUDGET_BITS);

    #[inline]
    pub fn after(self, attack: Point, block: Point) -> Self {
        Self(self.0 ^ scatter(2 * attack.index()) ^ scatter(2 * block.index() + 1))
    }
}

/// Two steps of the SplitMix64 generator.
#[inline]
fn scatter(stone: usize) -> u128 {
    let mix = |step: usize| {
        let bits = (step as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        u128::from(bits ^ bits >> 31)
    };
    (mix(2 * stone + 1) << 64 | mix(2 * stone + 2)) & !BUDGET_BITS
}

/// A cache line of entries, the latest first.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket([u128; 4]);

const FIRST_BUCKETS: usize = 1 << 6;
/// 64 MiB. Past this, new entries push old ones out, which costs time but never an answer.
const MOST_BUCKETS: usize = 1 << 20;

pub(super) struct Failures {
    buckets: Vec<Bucket>,
    added: usize,
}

impl Failures {
    pub fn new() -> Self {
        Self { buckets: vec![Bucket::default(); FIRST_BUCKETS], added: 0 }
    }

    #[inline]
    fn bucket_of(&self, entry: u128) -> usize {
        (entry >> 64) as usize & (self.buckets.len() - 1)
    }

    /// The budget under which the attack from this position last failed.
    #[inline]
    pub fn get(&self, key: Key) -> Option<Budget> {
        let Bucket(entries) = &self.buckets[self.bucket_of(key.0)];
        entries.iter().find(|&entry| entry & !BUDGET_BITS == key.0).map(|&entry| entry as Budget)
    }

    pub fn insert(&mut self, key: Key, budget: Budget) {
        if self.added >= 2 * self.buckets.len() && self.buckets.len() < MOST_BUCKETS {
            self.grow();
        }
        self.store(key.0 | u128::from(budget));
    }

    fn store(&mut self, entry: u128) {
        let bucket = self.bucket_of(entry);
        let Bucket(entries) = &mut self.buckets[bucket];
        match entries.iter_mut().find(|old| (**old ^ entry) & !BUDGET_BITS == 0) {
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
        let old = core::mem::replace(self, Self { buckets, added: 0 });
        for &entry in old.buckets.iter().flat_map(|Bucket(entries)| entries.iter().rev()) {
            if entry != 0 {
                self.store(entry);
            }
        }
    }
}

//! Tells the first time that a key stands in a short list from its repeats.

use crate::emit::MIXERS;

/// With this many slots for each key, few keys meet another's slot.
const SLOTS_PER_KEY: usize = 16;

/// A hash set that is emptied in no time, since each slot names the list that filled it.
#[derive(Default)]
pub(super) struct Distinct {
    /// A key, and the number of its list.
    slots: Vec<(u64, u64)>,
    list: u64,
}

impl Distinct {
    /// Begins a list of at most `len` keys.
    #[inline]
    pub fn begin(&mut self, len: usize) {
        self.list += 1;
        // A long list would not stay in the cache with so many slots.
        let wanted = (SLOTS_PER_KEY * len).min(2 * len + 512);
        if self.slots.len() < wanted {
            self.slots = vec![(0, 0); wanted.next_power_of_two()];
        }
    }

    #[inline]
    pub fn is_first(&mut self, key: u64) -> bool {
        let len = self.slots.len();
        let mut place = ((u128::from(key.wrapping_mul(MIXERS[2])) * len as u128) >> 64) as usize;
        while self.slots[place].1 == self.list {
            if self.slots[place].0 == key {
                return false;
            }
            place = (place + 1) & (len - 1);
        }
        self.slots[place] = (key, self.list);
        true
    }
}

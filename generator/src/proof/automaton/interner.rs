//! Numbers lists of words in the order that they are first seen.

/// Equal lists get one number, and different lists different ones.
#[derive(Clone)]
pub(crate) struct Interner {
    /// All the lists, end to end.
    words: Vec<u32>,
    /// Where each list starts, and where the last one ends.
    starts: Vec<usize>,
    /// A hash table with linear probing, at most half full.
    slots: Vec<u32>,
}

const VACANT: u32 = u32::MAX;

impl Interner {
    pub fn new() -> Self {
        Self::with_capacity(16)
    }

    pub fn with_capacity(lists: usize) -> Self {
        let mut starts = Vec::with_capacity(lists + 1);
        starts.push(0);
        let slots = vec![VACANT; (2 * lists).next_power_of_two()];
        Self { words: Vec::with_capacity(2 * lists), starts, slots }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn bytes(&self) -> u64 {
        (4 * (self.words.capacity() + self.slots.len()) + 8 * self.starts.capacity()) as u64
    }

    #[inline]
    pub fn list(&self, number: u32) -> &[u32] {
        &self.words[self.starts[number as usize]..self.starts[number as usize + 1]]
    }

    pub fn find(&self, list: &[u32]) -> Option<u32> {
        Some(self.slots[self.slot(list)]).filter(|&number| number != VACANT)
    }

    #[inline]
    pub fn number(&mut self, list: &[u32]) -> u32 {
        let slot = self.slot(list);
        if self.slots[slot] != VACANT {
            return self.slots[slot];
        }
        let number = self.len() as u32;
        self.slots[slot] = number;
        self.words.extend_from_slice(list);
        self.starts.push(self.words.len());
        if 2 * self.len() > self.slots.len() {
            self.grow();
        }
        number
    }

    /// The slot that holds `list`, or else the vacant one that should.
    #[inline]
    fn slot(&self, list: &[u32]) -> usize {
        let mix = |hash: u64, &word: &u32| {
            (hash.rotate_left(23) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let mut slot = (list.iter().fold(1, mix) >> 32) as usize;
        loop {
            slot &= self.slots.len() - 1;
            let number = self.slots[slot];
            // The lists are too short to repay a call to `memcmp`.
            if number == VACANT || self.list(number).iter().eq(list) {
                return slot;
            }
            slot += 1;
        }
    }

    #[cold]
    fn grow(&mut self) {
        self.slots = vec![VACANT; 4 * self.slots.len()];
        for number in 0..self.len() as u32 {
            let slot = self.slot(self.list(number));
            self.slots[slot] = number;
        }
    }
}

//! Numbers lists of words in the order that they are first seen.

/// Equal lists get one number, and different lists different ones.
#[derive(Clone)]
pub(crate) struct Interner {
    /// All the lists, end to end.
    words: Vec<u32>,
    /// Where each list starts, and where the last one ends.
    starts: Vec<usize>,
    /// Hashes and numbers, with linear probing. At most half full.
    slots: Vec<[u32; 2]>,
}

const VACANT: u32 = u32::MAX;

impl Interner {
    pub fn new() -> Self {
        Self::with_capacity(32)
    }

    pub fn with_capacity(lists: usize) -> Self {
        let mut starts = Vec::with_capacity(lists + 1);
        starts.push(0);
        let slots = vec![[0, VACANT]; (2 * lists).next_power_of_two()];
        Self { words: Vec::with_capacity(2 * lists), starts, slots }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn bytes(&self) -> u64 {
        (4 * self.words.capacity() + 8 * (self.slots.len() + self.starts.capacity())) as u64
    }

    #[inline]
    pub fn list(&self, number: u32) -> &[u32] {
        &self.words[self.starts[number as usize]..self.starts[number as usize + 1]]
    }

    #[inline]
    pub fn hash(list: &[u32]) -> u32 {
        let mix = |hash: u64, &word: &u32| {
            (hash.rotate_left(23) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        (list.iter().fold(1, mix) >> 32) as u32
    }

    pub fn find(&self, list: &[u32]) -> Option<u32> {
        let [_, number] = self.slots[self.slot(Self::hash(list), list)];
        (number != VACANT).then_some(number)
    }

    #[inline]
    pub fn number(&mut self, list: &[u32]) -> u32 {
        let hash = Self::hash(list);
        let slot = self.slot(hash, list);
        if self.slots[slot][1] != VACANT {
            return self.slots[slot][1];
        }
        let number = self.len() as u32;
        self.slots[slot] = [hash, number];
        // The lists are too short to repay a call to `memcpy`, or below to `memcmp`.
        list.iter().for_each(|&word| self.words.push(word));
        self.starts.push(self.words.len());
        if 2 * self.len() > self.slots.len() {
            self.grow();
        }
        number
    }

    /// The slot that holds `list`, or else the vacant one that should.
    #[inline]
    fn slot(&self, hash: u32, list: &[u32]) -> usize {
        let mut slot = hash as usize;
        loop {
            slot &= self.slots.len() - 1;
            let [other, number] = self.slots[slot];
            if number == VACANT || other == hash && self.list(number).iter().eq(list) {
                return slot;
            }
            slot += 1;
        }
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![[0, VACANT]; 2 * self.slots.len()];
        for [hash, number] in std::mem::replace(&mut self.slots, larger) {
            if number != VACANT {
                let slot = self.slot(hash, self.list(number));
                self.slots[slot] = [hash, number];
            }
        }
    }
}

//! The values of some options that come and go, and the least that none of them has.

/// A set with up to so many words is searched word by word.
const PLAIN_WORDS: usize = 64;

/// A set of small numbers that is quick to say where its next gap may be.
#[derive(Clone, Default)]
pub(super) struct GapSet {
    words: Vec<u64>,
    /// Every word before it is full.
    first_open: usize,
    /// For a long set: the words that are full.
    full: Option<Box<Self>>,
}

impl GapSet {
    #[inline(always)]
    fn word(&self, at: usize) -> u64 {
        self.words.get(at).copied().unwrap_or(0)
    }

    /// Adds its words from `at` on to the `block`.
    #[inline(always)]
    pub fn add_words<const N: usize>(&self, at: usize, block: &mut [u64; N]) {
        let own = self.words.get(at..).unwrap_or_default();
        match own.first_chunk::<N>() {
            // The same loop, but of a fixed length, so that it is unrolled.
            Some(own) => block.iter_mut().zip(own).for_each(|(all, own)| *all |= own),
            None => block.iter_mut().zip(own).for_each(|(all, own)| *all |= own),
        }
    }

    /// A word from `at` on, before which all are full.
    #[inline(always)]
    pub fn skip_full(&self, at: usize) -> usize {
        let at = at.max(self.first_open);
        self.full.as_ref().map_or(at, |full| full.next_gap(at))
    }

    /// The least number from `from` on that is missing.
    pub fn next_gap(&self, from: usize) -> usize {
        let (mut at, mut word) = (from / 64, self.word(from / 64) | !(u64::MAX << (from % 64)));
        while word == u64::MAX {
            at = self.skip_full(at + 1);
            word = self.word(at);
        }
        64 * at + word.trailing_ones() as usize
    }

    /// Returns the bytes that it grew by.
    #[inline(always)]
    fn insert(&mut self, value: usize) -> usize {
        let at = value / 64;
        let grown = if at < self.words.len() { 0 } else { self.grow(at) };
        self.words[at] |= 1 << (value % 64);
        if self.words[at] == u64::MAX {
            self.note_full(at);
        }
        grown
    }

    fn remove(&mut self, value: usize) {
        let at = value / 64;
        if let (u64::MAX, Some(full)) = (self.words[at], &mut self.full) {
            full.remove(at);
        }
        self.words[at] &= !(1 << (value % 64));
        self.first_open = self.first_open.min(at);
    }

    fn note_full(&mut self, at: usize) {
        match &mut self.full {
            Some(full) => _ = full.insert(at),
            None => {
                self.first_open +=
                    self.words[self.first_open..].iter().take_while(|&&it| it == u64::MAX).count()
            }
        }
    }

    #[cold]
    fn grow(&mut self, at: usize) -> usize {
        let before = self.words.capacity();
        self.words.resize((at + 1).next_multiple_of(4), 0);
        if at >= PLAIN_WORDS && self.full.is_none() {
            let full = self.full.insert(Box::default());
            (0..at).filter(|&it| self.words[it] == u64::MAX).for_each(|it| _ = full.insert(it));
        }
        8 * (self.words.capacity() - before)
    }

    fn clear(&mut self) {
        self.words.clear();
        (self.first_open, self.full) = (0, None);
    }
}

/// A multiset of values.
#[derive(Clone, Default)]
pub(super) struct ValueSet {
    pub present: GapSet,
    /// How often each value was [added](Self::add).
    counts: Vec<u64>,
}

impl ValueSet {
    /// Adds a value that will never be removed, which needs no count. Returns the bytes that it
    /// grew by.
    #[inline(always)]
    pub fn add_for_good(&mut self, value: u32) -> u64 {
        self.present.insert(value as usize) as u64
    }

    /// Returns the bytes that it grew by.
    #[inline(always)]
    pub fn add(&mut self, value: u32) -> u64 {
        let (at, capacity) = (value as usize, self.counts.capacity());
        if at >= self.counts.len() {
            self.counts.resize(at + 1, 0);
        }
        self.counts[at] += 1;
        8 * (self.counts.capacity() - capacity) as u64 + self.add_for_good(value)
    }

    #[inline(always)]
    pub fn remove(&mut self, value: u32) {
        self.counts[value as usize] -= 1;
        if self.counts[value as usize] == 0 {
            self.present.remove(value as usize);
        }
    }

    /// Returns how many counts that dropped, each of which had to be zeroed once.
    pub fn clear(&mut self) -> u64 {
        self.present.clear();
        let dropped = self.counts.len() as u64;
        self.counts.clear();
        dropped
    }
}

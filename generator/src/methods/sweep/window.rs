//! The values in a stretch of evenly spaced cells, kept up to date as the stretch moves.

use std::ops::Range;

use crate::table::grid::{Cells, UNKNOWN, value_of};

/// A set with up to so many words is searched word by word.
const PLAIN_WORDS: usize = 64;

/// A set of small numbers that is quick to say where its next gap may be.
#[derive(Clone, Default)]
pub(super) struct ValueSet {
    words: Vec<u64>,
    /// Every word before it is full.
    first_open: usize,
    /// For a long set: the words that are full.
    full: Option<Box<Self>>,
}

impl ValueSet {
    #[inline(always)]
    fn word(&self, at: usize) -> u64 {
        self.words.get(at).copied().unwrap_or(0)
    }

    /// Adds its words from `at` on to the `block`.
    #[inline(always)]
    pub fn add_words<const N: usize>(&self, at: usize, block: &mut [u64; N]) {
        let own = self.words.get(at..).unwrap_or_default();
        match own.first_chunk::<N>() {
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

    fn next_gap(&self, from: usize) -> usize {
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

/// The cells `offset + place * stride`.
#[derive(Clone, Copy)]
pub(super) struct Chain<'a> {
    pub cells: &'a Cells,
    pub offset: usize,
    pub stride: usize,
}

/// What moving windows has taken.
#[derive(Default)]
pub(super) struct Tally {
    pub cells: u64,
    pub bytes: u64,
    pub met_unsolved: bool,
}

#[derive(Clone, Default)]
pub(super) struct Window {
    /// The places along its chain.
    held: Range<usize>,
    pub values: ValueSet,
    /// How many cells have each value. A whole line only grows, so there are none until a cell
    /// first leaves.
    counts: Vec<u32>,
}

impl Window {
    #[inline(always)]
    pub fn move_to(&mut self, wanted: Range<usize>, chain: Chain<'_>, tally: &mut Tally) {
        if wanted.start == self.held.start && wanted.end == self.held.end + 1 {
            self.enter(self.held.end, chain, tally);
        } else {
            self.slide(wanted.clone(), chain, tally);
        }
        self.held = wanted;
    }

    fn slide(&mut self, wanted: Range<usize>, chain: Chain<'_>, tally: &mut Tally) {
        let Range { start, end } = self.held;
        let kept = start.max(wanted.start)..end.min(wanted.end);
        if 2 * kept.len() <= self.held.len() {
            self.values.clear();
            self.counts.clear();
            return wanted.for_each(|place| self.enter(place, chain, tally));
        }
        if self.counts.is_empty() && kept != self.held {
            self.counts.push(0);
            (start..end).for_each(|place| self.enter(place, chain, tally));
        }
        (wanted.start..kept.start).for_each(|place| self.enter(place, chain, tally));
        (kept.end..wanted.end).for_each(|place| self.enter(place, chain, tally));
        for place in (start..kept.start).chain(kept.end..end) {
            tally.cells += 1;
            let Some(value) = value_of(chain.cells.get(chain.offset + place * chain.stride)) else {
                continue;
            };
            self.counts[value as usize] -= 1;
            if self.counts[value as usize] == 0 {
                self.values.remove(value as usize);
            }
        }
    }

    #[inline(always)]
    fn enter(&mut self, place: usize, chain: Chain<'_>, tally: &mut Tally) {
        let code = chain.cells.get(chain.offset + place * chain.stride);
        tally.cells += 1;
        let Some(value) = value_of(code).map(|it| it as usize) else {
            tally.met_unsolved |= code == UNKNOWN;
            return;
        };
        tally.bytes += self.values.insert(value) as u64;
        if !self.counts.is_empty() {
            if value >= self.counts.len() {
                let before = self.counts.capacity();
                tally.cells += (value - self.counts.len()) as u64 / 64;
                self.counts.resize(value + 1, 0);
                tally.bytes += 4 * (self.counts.capacity() - before) as u64;
            }
            self.counts[value] += 1;
        }
    }
}

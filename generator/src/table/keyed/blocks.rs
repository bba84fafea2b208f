//! Cuts entries into aligned blocks, and keeps one copy of the blocks that agree.

use std::ops::Range;

use super::Entries;
use crate::base::error::Result;
use crate::base::memory::{Counted, Room};
use crate::base::sort::sort_by_first;
use crate::emit::expr::MIXERS;

/// A block tries to join only the latest 64 times this many groups, which keeps the time linear.
const SEARCHED_CHUNKS: usize = 64;

/// The blocks of `1 << width` keys that hold an entry.
pub(super) struct Blocks<'a> {
    below: &'a Entries,
    width: u32,
    /// The entries of each different block, where it first occurs.
    distinct: Counted<Range<usize>>,
    /// The stored block that stands for each of those.
    groups: Counted<u32>,
    /// Each block's key, and the stored block that stands for it.
    pub above: Entries,
}

impl<'a> Blocks<'a> {
    /// Equal blocks are stored once.
    pub fn shared(below: &'a Entries, width: u32, room: &Room) -> Result<Self> {
        let (keys, numbers) = (&below.keys[..], &below.numbers[..]);
        let mask = (1 << width) - 1;
        let cell = |at: usize| (keys[at] & mask) << 32 | u64::from(numbers[at]);
        // Open addressing by hand, which is several times as fast in an unoptimised build script.
        let most = (keys.len() as u64).min(((keys[keys.len() - 1] - keys[0]) >> width) + 2);
        let slots = &mut room.zeroed::<u32>((2 * most).next_power_of_two())?[..];
        let (mut distinct, mut above) = (Counted::<Range<usize>>::default(), Entries::default());
        above.reserve(most as usize, room)?;
        let mut end = 0;
        while end < keys.len() {
            let (start, key, mut hash) = (end, keys[end] >> width, 1_u64);
            while end < keys.len() && keys[end] >> width == key {
                hash = (hash.rotate_left(29) ^ cell(end)).wrapping_mul(MIXERS[0]);
                end += 1;
            }
            let mut slot = (hash >> (u64::BITS - slots.len().ilog2())) as usize;
            while slots[slot] > 0 {
                let known = &distinct[slots[slot] as usize - 1];
                let mut same = 0;
                if known.end - known.start == end - start {
                    while start + same < end && cell(known.start + same) == cell(start + same) {
                        same += 1;
                    }
                }
                if start + same == end {
                    break;
                }
                slot = (slot + 1) % slots.len();
            }
            if slots[slot] == 0 {
                room.reserve(&mut distinct, 1)?;
                distinct.push(start..end);
                slots[slot] = distinct.len() as u32;
            }
            above.keys.push(key);
            above.numbers.push(slots[slot] - 1);
        }
        above.alphabet = distinct.len() as u32;
        let mut groups = Counted::default();
        room.reserve(&mut groups, distinct.len())?;
        groups.extend(0..above.alphabet);
        Ok(Self { below, width, groups, distinct, above })
    }

    /// Blocks are also stored as one if they agree wherever both have an entry. Each joins the
    /// first group that it fits, the fullest block first.
    pub fn merged(below: &'a Entries, width: u32, room: &Room) -> Result<Self> {
        let mut blocks = Self::shared(below, width, room)?;
        let mut order = room.zeroed(blocks.distinct.len() as u64)?;
        for ((entry, cells), block) in order.iter_mut().zip(blocks.distinct.iter()).zip(0..) {
            *entry = (((1 << width) - cells.len() as u64) << 32 | u64::from(block), block);
        }
        sort_by_first(&mut order);
        let mut groups = Groups::new(width, below.alphabet);
        for block in order.iter().map(|&(_, block)| block as usize) {
            let cells: Vec<_> = blocks.cells(block).collect();
            blocks.groups[block] = groups.join(&cells, room)? as u32;
        }
        let above = &mut blocks.above;
        above.numbers.iter_mut().for_each(|number| *number = blocks.groups[*number as usize]);
        above.alphabet = groups.len as u32;
        Ok(blocks)
    }

    /// The entries of a distinct block, by their place in it.
    fn cells(&self, block: usize) -> impl Iterator<Item = (usize, u32)> {
        let Entries { keys, numbers, .. } = self.below;
        self.distinct[block]
            .clone()
            .map(|at| ((keys[at] % (1 << self.width)) as usize, numbers[at]))
    }

    /// The stored blocks end to end, with 0 in the gaps. Both blocks and numbers count from
    /// `first`.
    pub fn contents(&self, first: u32, room: &Room) -> Result<Counted<u32>> {
        let mut contents = room.zeroed(u64::from(first + self.above.alphabet) << self.width)?;
        for (block, group) in self.groups.iter().enumerate() {
            let start = ((first + group) as usize) << self.width;
            self.cells(block).for_each(|(place, number)| contents[start + place] = first + number);
        }
        Ok(contents)
    }
}

/// Merged blocks, turned sideways so that a word tests 64 of them. For each such chunk and each
/// place, one word says which groups have an entry there, and one holds each bit of its number.
struct Groups {
    words: Counted<u64>,
    width: u32,
    words_per_place: usize,
    len: usize,
}

impl Groups {
    fn new(width: u32, alphabet: u32) -> Self {
        let words_per_place = 1 + alphabet.next_power_of_two().ilog2() as usize;
        Self { words: Counted::default(), width, words_per_place, len: 0 }
    }

    fn start(&self, chunk: usize, place: usize) -> usize {
        ((chunk << self.width) + place) * self.words_per_place
    }

    /// The groups of `chunk` that `cells` do not contradict.
    fn fitting(&self, chunk: usize, cells: &[(usize, u32)]) -> u64 {
        let mut fitting = u64::MAX;
        for &(place, number) in cells {
            let words = &self.words[self.start(chunk, place)..];
            let (mut differing, mut bit) = (0, 1);
            while bit < self.words_per_place {
                differing |= words[bit] ^ (u64::from(number >> (bit - 1) & 1) * u64::MAX);
                bit += 1;
            }
            fitting &= !(differing & words[0]);
            if fitting == 0 {
                break;
            }
        }
        fitting
    }

    fn join(&mut self, cells: &[(usize, u32)], room: &Room) -> Result<usize> {
        let chunks = self.len / 64 + 1;
        let extra = self.start(chunks, 0) - self.words.len();
        room.reserve(&mut self.words, extra)?;
        self.words.extend(std::iter::repeat_n(0, extra));
        let first_fit = (chunks.saturating_sub(SEARCHED_CHUNKS)..chunks).find_map(|chunk| {
            let fitting = self.fitting(chunk, cells);
            (fitting != 0).then(|| chunk * 64 + fitting.trailing_zeros() as usize)
        });
        let group = first_fit.unwrap_or(self.len);
        self.len = self.len.max(group + 1);
        for &(place, number) in cells {
            let (start, marked) = (self.start(group / 64, place), u64::from(number) << 1 | 1);
            for bit in 0..self.words_per_place {
                self.words[start + bit] |= (marked >> bit & 1) << (group % 64);
            }
        }
        Ok(group)
    }
}

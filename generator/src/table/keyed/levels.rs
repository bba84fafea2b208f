//! Levels of shared blocks: a key's top bits index the root, which names a block, which the next
//! bits index, and so on down to a number.

use std::ops::{Range, RangeInclusive};

use super::Entries;
use crate::base::{Counted, Result, Room, sort_by_first};
use crate::emit::{MIXERS, Others, Packed};
use crate::table::Packing;

/// Below the root. Each is one more read.
pub(crate) const MOST_LEVELS: usize = 3;
/// The most bits of a key that a block takes.
const WIDEST: u32 = 8;
const CACHED_BITS: u64 = 8 * 512 * 1024;
const MOST_BITS_PER_ENTRY: u64 = 1024;
const FEWEST_SAMPLED: usize = 1 << 18;
/// The larger sample has one key in so many, and the smaller as many times fewer.
const SAMPLED: usize = 16;

/// With [`Others::Absent`], 0 stands for no entry at every level, and the rest count from 1.
pub(crate) struct Levels {
    /// The keys that the root covers.
    pub covered: RangeInclusive<u64>,
    pub root: Packed,
    /// The bits of the key that each level takes, and its blocks, from the lowest bits up.
    pub levels: Vec<(u32, Packed)>,
}

/// The widths of the levels, and the most bits that they and the root would take.
struct Split {
    widths: Vec<u32>,
    bits: u128,
}

/// The search for the best split.
pub(super) struct SplitSearch<'a> {
    entries: &'a Entries,
    room: &'a Room,
    /// How many numbers are kept for "no entry".
    reserved: u32,
    packing: Packing,
    most_bits: u128,
    ends: [u64; 2],
    /// If the entries are a sample, they stand for this many times as many.
    share: usize,
    splits: Vec<Split>,
}

/// How large a table of `entries` may be for the sake of fewer reads, if the smallest takes `bits`.
pub(super) fn allowance(entries: &Entries, bits: u64, packing: Packing) -> u64 {
    match packing {
        Packing::Smallest => bits + bits / 64,
        // Much more than this would miss the cache, which costs more than a read.
        Packing::Fastest => {
            (4 * bits).max(CACHED_BITS.min(MOST_BITS_PER_ENTRY * entries.keys.len() as u64))
        }
    }
}

impl<'a> SplitSearch<'a> {
    pub fn new(entries: &'a Entries, others: Others, packing: Packing, room: &'a Room) -> Self {
        let ends = [entries.keys[0], entries.keys[entries.keys.len() - 1]];
        let (reserved, splits) = ((others == Others::Absent).into(), Vec::new());
        Self { entries, room, reserved, packing, most_bits: 0, ends, share: 1, splits }
    }

    /// The widths of the best levels that take at most so many bits, and the most that they take.
    pub fn best(mut self, most_bits: u64) -> Result<Option<(Vec<u32>, u64)>> {
        self.most_bits = most_bits.into();
        if self.root_len(MOST_LEVELS as u32 * WIDEST) > self.most_bits || self.is_hopeless()? {
            return Ok(None);
        }
        let Some(fewest) = self.fewest_bits()? else { return Ok(None) };
        let most_bits = allowance(self.entries, fewest as u64, self.packing).into();
        let allowed = self.splits.into_iter().filter(|split| split.bits <= most_bits);
        let best = allowed.min_by_key(|split| (split.widths.len(), split.bits));
        Ok(best.map(|split| (split.widths, split.bits as u64)))
    }

    fn fewest_bits(&mut self) -> Result<Option<u128>> {
        match self.reserved {
            0 => self.try_merged_leaves(self.entries)?,
            _ => self.try_above(self.entries, Split { widths: Vec::new(), bits: 0 })?,
        }
        Ok(self.splits.iter().map(|split| split.bits).min())
    }

    /// The search takes a microsecond or two for each key, and is in vain if they are scattered. So
    /// two samples show first how the size grows with the keys. On chess endings and connect four
    /// that foresees it to within a third.
    fn is_hopeless(&self) -> Result<bool> {
        if self.entries.keys.len() < FEWEST_SAMPLED {
            return Ok(false);
        }
        let bits_of = |share| {
            let entries = &self.entries.sample(share, self.room)?;
            SplitSearch { entries, share, splits: Vec::new(), ..*self }.fewest_bits()
        };
        let Some(small) = bits_of(SAMPLED * SAMPLED)? else { return Ok(true) };
        let Some(large) = bits_of(SAMPLED)? else { return Ok(true) };
        Ok(large * large / small.max(1) > self.most_bits * 5 / 4)
    }

    /// The bits of an array entry that tells `alphabet` numbers apart.
    fn width(&self, alphabet: u32) -> u32 {
        self.packing.width((alphabet + self.reserved - 1).into())
    }

    fn root_len(&self, height: u32) -> u128 {
        u128::from((self.ends[1] >> height) - (self.ends[0] >> height)) + 1
    }

    fn level_bits(&self, width: u32, alphabet: u32, blocks: u32) -> u128 {
        (u128::from(blocks + self.reserved) << width) * u128::from(self.width(alphabet))
    }

    /// Merging gains most at the leaves, so it is measured there, and only a bonus further up.
    fn try_merged_leaves(&mut self, entries: &Entries) -> Result<()> {
        self.try_widths(&[entries.alphabet], Split { widths: Vec::new(), bits: 0 });
        for width in 2..=WIDEST {
            let above = Blocks::merged(entries, width, self.room)?.above;
            let bits = self.level_bits(width, entries.alphabet, above.alphabet);
            if bits > self.most_bits {
                break;
            }
            self.try_above(&above, Split { widths: vec![width], bits })?;
        }
        Ok(())
    }

    /// Tries every way to go on from `split`, whose top level leaves `entries`. How many different
    /// blocks there are of a size does not depend on how they are cut, so one count serves all.
    fn try_above(&mut self, entries: &Entries, split: Split) -> Result<()> {
        let mut alphabets = vec![entries.alphabet];
        let mut top = None;
        for _ in 0..(MOST_LEVELS - split.widths.len()) as u32 * WIDEST {
            let above = Blocks::shared(top.as_ref().unwrap_or(entries), 1, self.room)?.above;
            // However they are stored, this many different blocks need this many bits.
            if u128::from(above.alphabet) * u128::from(above.alphabet.ilog2()) > self.most_bits {
                break;
            }
            alphabets.push(above.alphabet);
            top = Some(above);
        }
        self.try_widths(&alphabets, split);
        Ok(())
    }

    /// `alphabets[w]` is the number of blocks in a next level of width `w`.
    fn try_widths(&mut self, alphabets: &[u32], split: Split) {
        if split.widths.len() < MOST_LEVELS {
            for (width, &blocks) in (1..=WIDEST).zip(&alphabets[1..]) {
                let widths = [&split.widths[..], &[width]].concat();
                let bits = split.bits + self.level_bits(width, alphabets[0], blocks);
                self.try_widths(&alphabets[width as usize..], Split { widths, bits });
            }
        }
        let root = self.root_len(split.widths.iter().sum()) * u128::from(self.width(alphabets[0]));
        let root = root / self.share as u128;
        if split.bits + root <= self.most_bits {
            self.splits.push(Split { bits: split.bits + root, ..split });
        }
    }

    pub fn build(&self, widths: &[u32]) -> Result<Levels> {
        let entries = self.entries;
        let pack = |numbers: &[u32], alphabet| {
            Packed::of(self.width(alphabet), numbers.iter().copied().map(u64::from))
        };
        let (mut levels, mut top) = (Vec::new(), None);
        for &width in widths {
            let below = top.as_ref().unwrap_or(entries);
            let blocks = match self.reserved {
                0 => Blocks::merged(below, width, self.room)?,
                _ => Blocks::shared(below, width, self.room)?,
            };
            levels.push((width, pack(&blocks.contents(self.reserved, self.room)?, below.alphabet)));
            top = Some(blocks.above);
        }
        let top = top.as_ref().unwrap_or(entries);
        let height = widths.iter().sum();
        let mut root = self.room.zeroed(self.root_len(height) as u64)?;
        for (key, number) in top.keys.iter().zip(top.numbers.iter()) {
            root[(key - top.keys[0]) as usize] = self.reserved + number;
        }
        let low_bits = (1 << height) - 1;
        let covered = self.ends[0] & !low_bits..=self.ends[1] | low_bits;
        Ok(Levels { covered, root: pack(&root, top.alphabet), levels })
    }
}

/// A block tries to join only the latest 64 times this many groups, which keeps the time linear.
const SEARCHED_CHUNKS: usize = 64;

/// The aligned blocks of `1 << width` keys that hold an entry, with one copy of those that agree.
struct Blocks<'a> {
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
            *entry = (((1 << width) - cells.len() as u64) << 32 | block, block);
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

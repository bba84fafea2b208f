//! Levels of shared blocks: a key's top bits index the root, which names a block, which the next
//! bits index, and so on down to a number.

use std::ops::RangeInclusive;

use super::Entries;
use super::blocks::Blocks;
use crate::base::error::Result;
use crate::base::memory::Room;
use crate::emit::data::Packed;
use crate::emit::expr::Others;
use crate::table::Packing;

/// Below the root. Each is one more read.
pub(crate) const MOST_LEVELS: usize = 3;
/// The most bits of a key that a block takes.
const WIDEST: u32 = 8;
const CACHED_BITS: u128 = 8 * 512 * 1024;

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
struct SplitSearch<'a> {
    room: &'a Room,
    /// How many numbers are kept for "no entry".
    reserved: u32,
    packing: Packing,
    most_bits: u128,
    ends: [u64; 2],
    splits: Vec<Split>,
}

impl Levels {
    /// The best levels, unless a hashed layout of `hashed_bits` is better.
    pub(super) fn against(
        hashed_bits: u64,
        entries: &Entries,
        others: Others,
        packing: Packing,
        room: &Room,
    ) -> Result<Option<Self>> {
        let mut search = SplitSearch {
            room,
            reserved: (others == Others::Absent).into(),
            packing,
            most_bits: allowance(hashed_bits.into(), packing),
            ends: [entries.keys[0], entries.keys[entries.keys.len() - 1]],
            splits: Vec::new(),
        };
        if search.root_len(MOST_LEVELS as u32 * WIDEST) > search.most_bits {
            return Ok(None);
        }
        match others {
            Others::Absent => search.try_above(entries, Split { widths: Vec::new(), bits: 0 })?,
            Others::Anything => search.try_merged_leaves(entries)?,
        }
        let most_bits =
            allowance(search.splits.iter().map(|it| it.bits).min().unwrap_or(0), packing);
        let allowed = search.splits.iter().filter(|split| split.bits <= most_bits);
        let best = allowed.min_by_key(|split| (split.widths.len(), split.bits));
        best.map(|best| search.build(entries, &best.widths)).transpose()
    }
}

/// How large a table may be for the sake of fewer reads, if the smallest takes `bits`.
fn allowance(bits: u128, packing: Packing) -> u128 {
    match packing {
        Packing::Smallest => bits + bits / 64,
        // Much more than this would miss the cache, which costs more than a read.
        Packing::Fastest => (4 * bits).max(CACHED_BITS),
    }
}

impl SplitSearch<'_> {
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
        if split.bits + root <= self.most_bits {
            self.splits.push(Split { bits: split.bits + root, ..split });
        }
    }

    fn build(&self, entries: &Entries, widths: &[u32]) -> Result<Levels> {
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

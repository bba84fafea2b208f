//! Levels of shared blocks: a key's top bits index the root, which names a block, which the next
//! bits index, and so on down to a number.

use std::ops::RangeInclusive;

use super::blocks::Blocks;
use super::{Entries, Others};
use crate::table::Packing;
use crate::table::packed::Packed;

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

/// The search for a split.
struct Survey {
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
    ) -> Option<Self> {
        let mut survey = Survey {
            reserved: (others == Others::Absent).into(),
            packing,
            most_bits: allowance(hashed_bits.into(), packing),
            ends: [entries.keys[0], *entries.keys.last()?],
            splits: Vec::new(),
        };
        if survey.root_len(MOST_LEVELS as u32 * WIDEST) > survey.most_bits {
            return None;
        }
        match others {
            Others::Absent => survey.try_above(entries, Split { widths: Vec::new(), bits: 0 }),
            Others::Anything => survey.try_merged_leaves(entries),
        }
        let most_bits = allowance(survey.splits.iter().map(|it| it.bits).min()?, packing);
        let allowed = survey.splits.iter().filter(|split| split.bits <= most_bits);
        let best = allowed.min_by_key(|split| (split.widths.len(), split.bits))?;
        Some(survey.build(entries, &best.widths))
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

impl Survey {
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
    fn try_merged_leaves(&mut self, entries: &Entries) {
        self.try_widths(&[entries.alphabet], Split { widths: Vec::new(), bits: 0 });
        for width in 2..=WIDEST {
            let above = Blocks::merged(entries, width).above;
            let bits = self.level_bits(width, entries.alphabet, above.alphabet);
            if bits > self.most_bits {
                return;
            }
            self.try_above(&above, Split { widths: vec![width], bits });
        }
    }

    /// Tries every way to go on from `split`, whose top level leaves `entries`. How many different
    /// blocks there are of a size does not depend on how they are cut, so one count serves all.
    fn try_above(&mut self, entries: &Entries, split: Split) {
        let mut alphabets = vec![entries.alphabet];
        let mut top = None;
        for _ in 0..(MOST_LEVELS - split.widths.len()) as u32 * WIDEST {
            let above = Blocks::shared(top.as_ref().unwrap_or(entries), 1).above;
            // However they are stored, this many different blocks need this many bits.
            if u128::from(above.alphabet) * u128::from(above.alphabet.ilog2()) > self.most_bits {
                break;
            }
            alphabets.push(above.alphabet);
            top = Some(above);
        }
        self.try_widths(&alphabets, split);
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

    fn build(&self, entries: &Entries, widths: &[u32]) -> Levels {
        let pack = |numbers: Vec<u32>, alphabet| {
            Packed::of(self.width(alphabet), numbers.into_iter().map(u64::from))
        };

        let (mut levels, mut top) = (Vec::new(), entries.clone());
        for &width in widths {
            let cut = if self.reserved > 0 { Blocks::shared } else { Blocks::merged };
            let blocks = cut(&top, width);
            levels.push((width, pack(blocks.contents(self.reserved), top.alphabet)));
            top = blocks.above;
        }
        let height = widths.iter().sum();
        let mut root = vec![0; self.root_len(height) as usize];
        for (key, number) in top.keys.iter().zip(&top.numbers) {
            root[(key - top.keys[0]) as usize] = self.reserved + number;
        }
        let low_bits = (1 << height) - 1;
        let covered = self.ends[0] & !low_bits..=self.ends[1] | low_bits;
        Levels { covered, root: pack(root, top.alphabet), levels }
    }
}

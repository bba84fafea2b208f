//! The solved heaps, classed by value and parity.
//!
//! Each class is a list and a bitset. One heap from the list, the *anchor*, and one shifted read of
//! another class's bitset tell which heaps of a block split into that anchor and such a partner.
//! Of two classes, the rarer supplies the anchors. So in a sparse space, showing that a value does
//! not occur costs one anchor for each rare heap, with no need to find the mask.

use std::cmp::Reverse;

use super::found::{Found, MOST_WORDS};
use crate::base::meter::bytes_of;

const FEWEST_WORDS: usize = 8;
/// Clear bits before each bitset, for the lanes whose heap is smaller than the anchor.
const PADDING: usize = 64 * MOST_WORDS;

#[derive(Clone, Copy)]
pub(super) struct Block {
    /// Even.
    pub start: usize,
    /// How many words of lanes are in use: a power of two.
    pub words: usize,
}

impl Block {
    pub fn end(self) -> usize {
        self.start + 2 * 64 * self.words
    }

    pub fn lane(self, heap: usize) -> usize {
        (heap - self.start) / 2
    }
}

/// Two classes whose values XOR to the one that is sought.
#[derive(Clone, Copy, Default)]
pub(super) struct Pairing {
    anchors: u32,
    partners: u32,
    /// How many of the anchors, from the smallest on, are still to be tried.
    pub untried: u32,
    /// What the first lane's heap leaves to split, plus twice the padding.
    padded_left: usize,
}

#[derive(Default)]
struct Class {
    heaps: Vec<u32>,
    /// Bit `PADDING + heap / 2` for each heap. Enough zero bytes follow the last set bit that a
    /// read which runs past the end holds no set bit.
    bits: Vec<u8>,
}

/// Kept apart from the classes, so that all of them fit the fastest cache.
#[derive(Clone, Copy, Default)]
struct Standing {
    /// A class's place in `ranked`, from 1; or 0 if it is empty.
    rank: u32,
    count: u32,
}

pub(super) struct Classes {
    /// The heaps before it are classed, but for heap 0, which is never a part.
    pub block: Block,
    /// At `2 * value + parity`.
    classes: Vec<Class>,
    standings: Vec<Standing>,
    /// The classes that are not empty: the `current` ones, then the rest, each commonest first.
    ranked: Vec<u32>,
    current: usize,
    bytes: u64,
}

impl Classes {
    pub fn new() -> Self {
        Self {
            block: Block { start: 0, words: FEWEST_WORDS },
            classes: Vec::new(),
            standings: Vec::new(),
            ranked: Vec::new(),
            current: 0,
            bytes: 0,
        }
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// How many classes can be partners.
    pub fn count(&self) -> usize {
        self.current
    }

    /// Classes the last block of `values`, and starts one of about `words` after it.
    pub fn start_block(&mut self, values: &[u16], words: usize, largest_take: u64) {
        for (heap, &value) in values.iter().enumerate().skip(self.block.start.max(1)) {
            let number = 2 * usize::from(value) + heap % 2;
            if number >= self.classes.len() {
                self.classes.resize_with(number + 1, Class::default);
            }
            let (class, bit) = (&mut self.classes[number], PADDING + heap / 2);
            if class.heaps.is_empty() {
                self.ranked.push(number as u32);
            }
            class.heaps.push(heap as u32);
            if class.bits.len() <= (bit + PADDING) / 8 {
                class.bits.resize((bit + 2 * PADDING) / 8, 0);
            }
            class.bits[bit / 8] |= 1 << (bit % 8);
        }
        self.block = Block { start: values.len(), words: words.clamp(FEWEST_WORDS, MOST_WORDS) };
        // One part of a split is at least half of what is left, so one of its classes is current.
        let least_half = (values.len() as u64).saturating_sub(largest_take) / 2;
        let is_current =
            |class: &Class| class.heaps.last().is_some_and(|&it| u64::from(it) >= least_half);
        let class = |number: u32| &self.classes[number as usize];
        self.ranked.sort_by_key(|&it| Reverse((is_current(class(it)), class(it).heaps.len())));
        self.current = self.ranked.partition_point(|&it| is_current(class(it)));
        self.standings.resize(self.classes.len().next_power_of_two(), Standing::default());
        self.bytes = 0;
        for (rank, &number) in (1..).zip(&self.ranked) {
            let class = &self.classes[number as usize];
            self.standings[number as usize] = Standing { rank, count: class.heaps.len() as u32 };
            self.bytes += bytes_of(&class.heaps) + bytes_of(&class.bits);
        }
    }

    /// Lists the pairs of classes that make `value` in a split of a heap of this `parity`, the
    /// commonest partners first. Returns how many anchors they have in all.
    #[inline(always)]
    pub fn pairings(
        &self,
        value: u16,
        parity: usize,
        splits: &[(u64, bool)],
        found: &mut Vec<Pairing>,
    ) -> usize {
        found.resize(self.current * splits.len(), Pairing::default());
        let (mut len, mut all_anchors) = (0, 0);
        for &(take, _) in
            splits.iter().take_while(|it| it.0 < (self.block.start + 2 * PADDING) as u64)
        {
            let padded_left = self.block.start + parity + 2 * PADDING - take as usize;
            let difference = (2 * u32::from(value)) ^ (padded_left % 2) as u32;
            for (rank, &partners) in (1..).zip(&self.ranked[..self.current]) {
                let anchors = partners ^ difference;
                let standing = self.standings.get(anchors as usize).copied().unwrap_or_default();
                // Without a branch, which would be mispredicted half of the time.
                let is_rarer = usize::from(standing.rank >= rank);
                found[len] = Pairing { anchors, partners, untried: standing.count, padded_left };
                len += is_rarer;
                all_anchors += is_rarer * standing.count as usize;
            }
        }
        found.truncate(len);
        all_anchors
    }

    /// Tries up to `most` more anchors, to find each lane whose heap splits into one of them and a
    /// partner. Returns how many it tried.
    ///
    /// The largest come first. A small one tells only of the first lanes, since the partners of the
    /// others are in the block.
    #[inline(always)]
    pub fn find_splits<const WORDS: usize>(
        &self,
        pairing: &mut Pairing,
        most: u32,
        found: &mut Found<WORDS>,
    ) -> usize {
        let end = pairing.untried as usize;
        pairing.untried = pairing.untried.saturating_sub(most);
        let anchors = &self.classes[pairing.anchors as usize].heaps[pairing.untried as usize..end];
        let partners = &self.classes[pairing.partners as usize].bits[..];
        let (padded_left, end_bit) = (pairing.padded_left, PADDING + self.block.start / 2);
        for &anchor in anchors {
            // Keeps the compiler from vectorising across anchors, with slow gathers.
            std::hint::black_box(());
            found.read(partners, padded_left.wrapping_sub(anchor as usize) / 2, end_bit);
        }
        anchors.len()
    }
}

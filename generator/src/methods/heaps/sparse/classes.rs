//! The solved heaps, classed by value and parity.
//!
//! Each class is a list and a bitset. One heap from the list, the *anchor*, and one shifted read of
//! another class's bitset tell which heaps of a block split into that anchor and such a partner.
//! Of two classes, the rarer supplies the anchors. So in a sparse space, showing that a value does
//! not occur costs one anchor for each rare heap, with no need to find the mask.

use crate::base::sort_by;

const FEWEST_WORDS: usize = 8;
/// Clear bits before each bitset, for the lanes whose heap is smaller than the anchor.
const PADDING: usize = 64 * MOST_WORDS;

#[derive(Clone, Copy)]
pub(super) struct HeapBlock {
    /// Even.
    pub start: usize,
    /// How many words of lanes are in use: a power of two.
    pub words: usize,
}

impl Default for HeapBlock {
    fn default() -> Self {
        Self { start: 0, words: FEWEST_WORDS }
    }
}

impl HeapBlock {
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
struct ValueClass {
    heaps: Vec<u32>,
    /// Bit `PADDING + heap / 2` for each heap. Enough zero bytes follow the last set bit that a
    /// read which runs past the end holds no set bit.
    bits: Vec<u8>,
}

/// Kept apart from the classes, so that all of them fit the fastest cache.
#[derive(Clone, Copy, Default)]
struct Rank {
    /// A class's place in `ranked`, from 1; or 0 if it is empty.
    rank: u32,
    count: u32,
}

#[derive(Default)]
pub(super) struct Classes {
    /// The heaps before it are classed, but for heap 0, which is never a part.
    pub block: HeapBlock,
    /// At `2 * value + parity`.
    classes: Vec<ValueClass>,
    ranks: Vec<Rank>,
    /// The classes that are not empty: the `current` ones, then the rest, each commonest first.
    ranked: Vec<u32>,
    /// How many classes can be partners.
    pub current: usize,
    pub bytes: u64,
}

impl Classes {
    /// Classes the last block of `values`, and starts one of about `words` after it.
    pub fn start_block(&mut self, values: &[u16], words: usize, largest_take: u64) {
        for (heap, &value) in values.iter().enumerate().skip(self.block.start.max(1)) {
            let number = 2 * usize::from(value) + heap % 2;
            if number >= self.classes.len() {
                self.classes.resize_with(number + 1, ValueClass::default);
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
        self.block =
            HeapBlock { start: values.len(), words: words.clamp(FEWEST_WORDS, MOST_WORDS) };
        // One part of a split is at least half of what is left, so one of its classes is current.
        let least_half = (values.len() as u64).saturating_sub(largest_take) / 2;
        let is_current =
            |class: &ValueClass| class.heaps.last().is_some_and(|&it| u64::from(it) >= least_half);
        let class = |number: u32| &self.classes[number as usize];
        let rank = |it| (is_current(class(it)), class(it).heaps.len());
        sort_by(&mut self.ranked, |&a, &b| rank(b).cmp(&rank(a)));
        self.current = self.ranked.partition_point(|&it| is_current(class(it)));
        self.ranks.resize(self.classes.len().next_power_of_two(), Rank::default());
        self.bytes = 0;
        for (rank, &number) in (1..).zip(&self.ranked) {
            let class = &self.classes[number as usize];
            self.ranks[number as usize] = Rank { rank, count: class.heaps.len() as u32 };
            self.bytes += (4 * class.heaps.capacity() + class.bits.capacity()) as u64;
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
                let standing = self.ranks.get(anchors as usize).copied().unwrap_or_default();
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
        found: &mut ShiftedReads<WORDS>,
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

pub(super) const MOST_WORDS: usize = 32;

/// A bit for each heap of one parity in a block.
pub(super) type HeapBits = [u64; MOST_WORDS];

/// The OR of many shifted reads of bitsets. Each read starts at a whole byte, and those that need
/// the same further shift are kept together. So a read shifts nothing.
#[repr(align(64))]
pub(super) struct ShiftedReads<const WORDS: usize> {
    by_shift: [[u64; WORDS]; 8],
    /// The byte that follows those words.
    overhangs: [u8; 8],
}

impl<const WORDS: usize> ShiftedReads<WORDS> {
    pub const NONE: Self = Self { by_shift: [[0; WORDS]; 8], overhangs: [0; 8] };

    /// Adds the `bits` from `first_bit` on. None is set from `end_bit` on, or within a read's length
    /// of the end.
    #[inline(always)]
    pub fn read(&mut self, bits: &[u8], first_bit: usize, end_bit: usize) {
        let (byte, shift) = (first_bit / 8, first_bit % 8);
        let Some(window) = bits.get(byte..byte + 8 * WORDS + 1) else { return };
        let words_in_use = end_bit.wrapping_sub(8 * byte) / 64 + 1;
        // Fixed lengths unroll.
        if WORDS >= 32 && words_in_use <= WORDS / 4 {
            self.add(shift, window, WORDS / 4);
        } else if WORDS >= 32 && words_in_use <= WORDS / 2 {
            self.add(shift, window, WORDS / 2);
        } else {
            self.add(shift, window, WORDS);
            self.overhangs[shift] |= window[8 * WORDS];
        }
    }

    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "zipped iterators are not unrolled here")]
    fn add(&mut self, shift: usize, window: &[u8], words: usize) {
        let (window, _) = window.as_chunks();
        for at in 0..words {
            self.by_shift[shift][at] |= u64::from_le_bytes(window[at]);
        }
    }

    #[inline(always)]
    pub fn clear_from(&self, lanes: &mut HeapBits) {
        for (shift, (words, &overhang)) in self.by_shift.iter().zip(&self.overhangs).enumerate() {
            // Keeps the compiler from vectorising across shifts.
            std::hint::black_box(());
            let joined = |word: u64, next: u64| word >> shift | next << 1 << (63 - shift);
            for at in 0..WORDS - 1 {
                lanes[at] &= !joined(words[at], words[at + 1]);
            }
            lanes[WORDS - 1] &= !joined(words[WORDS - 1], overhang.into());
        }
    }
}

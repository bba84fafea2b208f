//! The OR of many shifted reads of bitsets.

pub(super) const MOST_WORDS: usize = 32;

/// A bit for each heap of one parity in a block.
pub(super) type Lanes = [u64; MOST_WORDS];

/// Each read starts at a whole byte, and those that need the same further shift are kept together.
/// So a read shifts nothing.
#[repr(align(64))]
pub(super) struct Found<const WORDS: usize> {
    by_shift: [[u64; WORDS]; 8],
    /// The byte that follows those words.
    overhangs: [u8; 8],
}

impl<const WORDS: usize> Found<WORDS> {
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
    pub fn clear_from(&self, lanes: &mut Lanes) {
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

//! A hash of the stones that a search has added.

use crate::gobang::{Colour, Point};

/// 112 bits. Even in 2^40 probes, the chance that any two positions are confused is below 2^-50.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::gobang) struct Key(pub u128);

/// The low bits of a key are zero, and a table may keep what it likes there.
pub(super) const SPARE_BITS: u128 = 0xffff;

impl Key {
    /// Where the search with this number starts. It is not zero, which is an unused slot.
    #[inline]
    pub fn start(search: u64) -> Self {
        Self(scatter(search.wrapping_add(1 << 16)))
    }

    #[inline]
    pub fn with(self, point: Point, colour: Colour) -> Self {
        Self(self.0 ^ scatter(2 * point.index() as u64 + colour as u64))
    }

    /// The same stones, with the other player to move.
    #[inline]
    pub fn turned(self) -> Self {
        Self(self.0 ^ !SPARE_BITS)
    }

    /// Its place in a table whose length is a power of two.
    #[inline]
    pub fn slot(self, len: usize) -> usize {
        (self.0 >> 64) as usize & (len - 1)
    }
}

/// Two steps of the SplitMix64 generator.
#[inline]
fn scatter(seed: u64) -> u128 {
    let mix = |step: u64| {
        let bits = (seed << 1).wrapping_add(step).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        u128::from(bits ^ bits >> 31)
    };
    (mix(1) << 64 | mix(2)) & !SPARE_BITS
}

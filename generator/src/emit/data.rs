//! The arrays that an accessor reads, end to end in one string of bytes.

use super::expr::Variable;
use crate::table::packed::{Packed, mask_of};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Data {
    pub bytes: Vec<u8>,
    pub arrays: Vec<Array>,
}

/// Each is printed as a small function from an index to an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Array {
    pub name: Variable,
    /// In bytes, and a multiple of 8.
    pub start: u64,
    pub bits: u64,
    pub stride: u64,
}

impl Data {
    pub fn add(&mut self, name: Variable, packed: Packed) {
        self.bytes.resize(self.bytes.len().next_multiple_of(8), 0);
        let (start, bits, stride) = (self.bytes.len() as u64, packed.bits, packed.stride);
        let array = Array { name, start, bits: bits.into(), stride: stride.into() };
        self.arrays.push(array);
        self.bytes.extend(packed.bytes);
        if !array.is_plain() {
            // Room for reading two whole words at the last entry.
            self.bytes.resize(self.bytes.len().next_multiple_of(8) + 8, 0);
        }
    }
}

impl Array {
    /// Whether each entry is a part of one byte, or one aligned integer of up to 32 bits.
    pub fn is_plain(self) -> bool {
        self.bits.is_power_of_two() && self.bits <= 32
    }

    pub fn mask(self) -> u64 {
        mask_of(self.bits as u32)
    }
}

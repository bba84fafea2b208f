//! The arrays that an accessor reads: numbers packed into bits, end to end in one string of bytes.

use super::Variable;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Data {
    pub bytes: Vec<u8>,
    pub arrays: Vec<Array>,
}

/// Each is printed as a small function from an index to an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Array {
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

/// The widest number that one read of eight bytes holds, wherever in a byte it starts.
const WIDEST_UNALIGNED: u32 = 57;

/// The bits that hold every number up to `largest`: at least one.
pub(crate) fn width_of(largest: u64) -> u32 {
    largest.max(1).ilog2() + 1
}

pub(crate) fn mask_of(bits: u32) -> u64 {
    u64::MAX.unbounded_shr(u64::BITS - bits)
}

/// An array of numbers, lowest bit first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Packed {
    pub bits: u32,
    /// The bits from the start of one number to the start of the next.
    pub stride: u32,
    pub bytes: Vec<u8>,
}

impl Packed {
    pub fn of(bits: u32, numbers: impl IntoIterator<Item = u64>) -> Self {
        let bits = if bits > WIDEST_UNALIGNED { u64::BITS } else { bits };
        let (mut bytes, mut pending, mut pending_bits) = (Vec::new(), 0_u64, 0);
        for number in numbers {
            pending |= number << pending_bits;
            pending_bits += bits;
            while pending_bits >= 8 {
                bytes.push(pending as u8);
                (pending, pending_bits) = (pending >> 8, pending_bits - 8);
            }
        }
        if pending_bits > 0 {
            bytes.push(pending as u8);
        }
        Self { bits, stride: bits, bytes }
    }

    /// Numbers of 63 bits that overlap: one starts at every byte.
    pub fn windows(bytes: Vec<u8>) -> Self {
        Self { bits: 63, stride: 8, bytes }
    }
}

/// How each value of a plain array is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CellFormat {
    /// A power of two up to 32, so that reading a value is one load, one shift and one mask.
    pub bits: u32,
    /// What stands for an excluded position, if there is one.
    pub hole: Option<u32>,
}

impl CellFormat {
    pub fn new(largest: Option<u32>, has_holes: bool) -> Self {
        let hole = has_holes.then(|| largest.map_or(0, |largest| largest + 1));
        Self { bits: width_of(hole.or(largest).unwrap_or(0).into()).next_power_of_two(), hole }
    }

    pub fn pack(self, values: impl IntoIterator<Item = Option<u32>>) -> Packed {
        Packed::of(self.bits, values.into_iter().map(|it| it.or(self.hole).unwrap_or(0).into()))
    }
}

//! A table's values as bytes.

use super::Layout;

/// How each value is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Format {
    /// A power of two up to 32, so that reading a value is one load, one shift and one mask.
    pub bits: u32,
    /// What stands for an excluded position, if there is one.
    pub hole: Option<u32>,
}

impl Format {
    pub fn of(layout: &Layout) -> Self {
        let largest = layout.largest_stored();
        let has_holes = layout.stored().any(|value| value.is_none());
        let hole = has_holes.then(|| largest.map_or(0, |largest| largest + 1));
        let widest = hole.or(largest).unwrap_or(0);
        Self { bits: (u32::BITS - widest.leading_zeros()).next_power_of_two(), hole }
    }

    pub fn mask(self) -> u32 {
        u32::MAX >> (u32::BITS - self.bits)
    }

    /// The values one after another, lowest bit first.
    pub fn pack(self, layout: &Layout) -> Vec<u8> {
        let (mut bytes, mut pending, mut pending_bits) = (Vec::new(), 0, 0);
        for value in layout.stored() {
            pending |= value.or(self.hole).unwrap_or(0) << pending_bits;
            pending_bits += self.bits;
            if pending_bits >= 8 {
                bytes.extend(&pending.to_le_bytes()[..pending_bits as usize / 8]);
                (pending, pending_bits) = (0, 0);
            }
        }
        if pending_bits > 0 {
            bytes.push(pending as u8);
        }
        bytes
    }
}

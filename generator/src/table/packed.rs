//! A table's values as bytes.

use super::Layout;

/// Values of `bits` each, lowest bit first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Packed {
    /// A power of two up to 32, so that reading a value is one load, one shift and one mask.
    pub bits: u32,
    pub bytes: Vec<u8>,
    /// What stands for an excluded position, if there is one.
    pub hole: Option<u32>,
}

impl Packed {
    pub fn of(layout: &Layout) -> Self {
        let grids = layout.grids();
        let values = grids.iter().flat_map(|grid| grid.values());
        let largest = values.clone().flatten().max();
        let has_holes = values.clone().any(|value| value.is_none());
        let hole = has_holes.then(|| largest.map_or(0, |largest| largest + 1));
        let widest = hole.or(largest).unwrap_or(0);
        let bits = (u32::BITS - widest.leading_zeros()).next_power_of_two();

        let (mut bytes, mut pending, mut pending_bits) = (Vec::new(), 0, 0);
        for value in values {
            pending |= value.or(hole).unwrap_or(0) << pending_bits;
            pending_bits += bits;
            if pending_bits >= 8 {
                bytes.extend(&pending.to_le_bytes()[..pending_bits as usize / 8]);
                (pending, pending_bits) = (0, 0);
            }
        }
        if pending_bits > 0 {
            bytes.push(pending as u8);
        }
        Self { bits, bytes, hole }
    }

    pub fn mask(&self) -> u32 {
        u32::MAX >> (u32::BITS - self.bits)
    }
}

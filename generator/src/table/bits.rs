//! A box of wins and losses, at a bit for each position.

use crate::base::bits::{is_set, set};
use crate::base::error::Result;
use crate::base::memory::Counted;
use crate::base::meter::Meter;
use crate::base::space::Size;

/// Bit `i % 64` of word `i / 64` is for the position with the index `i`. Spare bits are clear.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bits {
    pub size: Size,
    /// The positions that the player to move loses. They are the fewer, and memory that is never
    /// touched is never really allocated.
    pub losses: Counted<u64>,
    /// The positions that are not part of the game; empty if there are none.
    pub excluded: Counted<u64>,
}

impl Bits {
    /// A box in which every position is won.
    pub fn won(size: Size, meter: &Meter<'_>) -> Result<Self> {
        Ok(Self {
            size,
            losses: meter.room.zeroed(size.volume().div_ceil(64))?,
            excluded: Counted::default(),
        })
    }

    #[inline(always)]
    pub fn lose(&mut self, index: usize) {
        set(&mut self.losses, index);
    }

    pub fn exclude(&mut self, index: usize, meter: &Meter<'_>) -> Result<()> {
        set(self.excluded_mut(meter)?, index);
        Ok(())
    }

    /// Only for a caller that then excludes some position.
    pub fn excluded_mut(&mut self, meter: &Meter<'_>) -> Result<&mut [u64]> {
        if self.excluded.is_empty() {
            self.excluded = meter.room.zeroed(self.losses.len() as u64)?;
        }
        Ok(&mut self.excluded)
    }

    #[inline(always)]
    pub fn at(&self, index: usize) -> Option<u32> {
        let is_excluded = !self.excluded.is_empty() && is_set(&self.excluded, index);
        (!is_excluded).then(|| u32::from(!is_set(&self.losses, index)))
    }
}

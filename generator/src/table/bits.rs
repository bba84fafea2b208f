//! A box of wins and losses, at a bit for each position.

use super::grid::zeroed;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::base::space::Size;

/// Bit `i % 64` of word `i / 64` is for the position with the index `i`. Spare bits are clear.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bits {
    pub size: Size,
    /// The positions that the player to move loses. They are the fewer, and memory that is never
    /// touched is never really allocated.
    pub losses: Vec<u64>,
    /// The positions that are not part of the game; empty if there are none.
    pub excluded: Vec<u64>,
}

#[inline(always)]
pub(crate) fn is_set(words: &[u64], index: usize) -> bool {
    words[index / 64] >> (index % 64) & 1 == 1
}

impl Bits {
    /// A box in which every position is won.
    pub fn won(size: Size, meter: &Meter<'_>) -> Result<Self> {
        meter.hold(size.volume().div_ceil(8))?;
        Ok(Self { size, losses: zeroed(size.volume().div_ceil(64))?, excluded: Vec::new() })
    }

    /// A box of what `value` gives, where 0 loses and `None` excludes a position.
    pub fn tabulate(
        size: Size,
        meter: &Meter<'_>,
        mut value: impl FnMut(&[u64]) -> Option<u128>,
    ) -> Result<Self> {
        let mut bits = Self::won(size, meter)?;
        size.each(|index, position| {
            match value(position) {
                Some(0) => bits.lose(index),
                Some(_) => {}
                None => bits.exclude(index, meter)?,
            }
            Ok(())
        })?;
        Ok(bits)
    }

    #[inline(always)]
    pub fn lose(&mut self, index: usize) {
        self.losses[index / 64] |= 1 << (index % 64);
    }

    pub fn exclude(&mut self, index: usize, meter: &Meter<'_>) -> Result<()> {
        self.excluded_mut(meter)?[index / 64] |= 1 << (index % 64);
        Ok(())
    }

    /// Only for a caller that then excludes some position.
    pub fn excluded_mut(&mut self, meter: &Meter<'_>) -> Result<&mut [u64]> {
        if self.excluded.is_empty() {
            meter.hold(self.size.volume().div_ceil(4))?;
            self.excluded = zeroed(self.losses.len() as u64)?;
        }
        Ok(&mut self.excluded)
    }

    #[inline(always)]
    pub fn at(&self, index: usize) -> Option<u32> {
        let is_excluded = !self.excluded.is_empty() && is_set(&self.excluded, index);
        (!is_excluded).then(|| u32::from(!is_set(&self.losses, index)))
    }

    /// `None` outside the box, and where a position is excluded.
    #[inline(always)]
    pub fn value(&self, position: &[u64]) -> Option<u32> {
        self.at(self.size.index(position)?)
    }

    pub fn values(&self) -> impl ExactSizeIterator<Item = Option<u32>> + Clone {
        (0..self.size.volume() as usize).map(|index| self.at(index))
    }

    /// How many positions are lost and how many won, up to the last count that is not 0.
    pub fn histogram(&self) -> Vec<u64> {
        let count = |words: &[u64]| {
            words.iter().filter(|&&it| it != 0).map(|it| u64::from(it.count_ones())).sum::<u64>()
        };
        let losses = count(&self.losses);
        match self.size.volume() - losses - count(&self.excluded) {
            0 => Vec::from_iter(Some(losses).filter(|&it| it > 0)),
            wins => vec![losses, wins],
        }
    }
}

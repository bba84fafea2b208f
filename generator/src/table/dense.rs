//! Tables that store every position of a box.

use super::count::{Count, check_countable};
use super::grid::{EXCLUDED, Grid, code_of, narrowed, value_of};
use super::layout::{Layout, Stored};
use super::{Packing, summary};
use crate::base::bits::{is_set, set};
use crate::base::{Counted, Meter, Result, Room, Size};
use crate::emit::{Accessor, Block, CellFormat, Expr, cell};

/// What a method makes of a box.
#[derive(PartialEq)]
pub(crate) enum Dense {
    /// Values, or outcomes at a byte each.
    Cells(Grid),
    Bits(Bits),
}

impl Dense {
    /// A box whose positions are each to be [`set`](Self::set) once.
    pub fn blank(size: Size, in_bits: bool, meter: &Meter) -> Result<Self> {
        match in_bits {
            true => Bits::won(size, meter).map(Self::Bits),
            false => Grid::unknown(size, meter).map(Self::Cells),
        }
    }

    /// Stores a value, of which bits keep only the outcome. `None` excludes the position.
    #[inline(always)]
    pub fn set(&mut self, index: usize, value: Option<u32>, meter: &Meter) -> Result<()> {
        match (self, value) {
            (Self::Cells(grid), _) => {
                grid.cells.set(index, value.map_or(Ok(EXCLUDED), code_of)?, meter)?
            }
            (Self::Bits(bits), None) => bits.exclude(index, meter)?,
            (Self::Bits(bits), Some(0)) => bits.lose(index),
            (Self::Bits(_), Some(_)) => {}
        }
        Ok(())
    }

    /// Writes out the part of `layout` within `size`: its outcomes `in_bits`, or else what it holds.
    pub fn of(layout: &dyn Layout, size: Size, in_bits: bool, meter: &Meter) -> Result<Self> {
        let mut table = Self::blank(size, in_bits, meter)?;
        size.each(|index, position| table.set(index, layout.value(position).map(narrowed), meter))?;
        table.release();
        Ok(table)
    }

    /// Stops counting its memory, as befits a finished answer.
    pub fn release(&mut self) {
        match self {
            Self::Cells(grid) => grid.cells.release(),
            Self::Bits(Bits { losses, excluded, .. }) => {
                [losses, excluded].into_iter().for_each(Counted::release)
            }
        }
    }

    pub fn into_grid(self, meter: &Meter) -> Result<Grid> {
        match self {
            Self::Cells(grid) => Ok(grid),
            Self::Bits(ref bits) => <dyn Layout>::unroll(&self, bits.size, meter),
        }
    }

    fn extent(&self) -> &Size {
        let (Self::Cells(Grid { size, .. }) | Self::Bits(Bits { size, .. })) = self;
        size
    }

    #[inline]
    fn at(&self, index: usize) -> Option<u32> {
        match self {
            Self::Cells(grid) => value_of(grid.cells.get(index)),
            Self::Bits(bits) => bits.at(index),
        }
    }

    /// How many positions have each value.
    pub fn counts(&self) -> Result<Vec<Count>> {
        check_countable(self.max_value().unwrap_or(0).into())?;
        Ok(self.histogram().into_iter().flatten().map(Count::from).collect())
    }
}

impl Layout for Dense {
    fn dimensions(&self) -> usize {
        self.extent().sides().len()
    }

    fn value(&self, position: &[u64]) -> Option<u128> {
        self.at(self.extent().index(position)?).map(u128::from)
    }

    fn stored(&self) -> Stored<'_> {
        Box::new((0..self.cells() as usize).map(|index| self.at(index)))
    }

    fn cells(&self) -> u64 {
        self.extent().volume()
    }

    fn max_value(&self) -> Option<u64> {
        match self {
            Self::Cells(grid) => grid.max_value().map(u64::from),
            Self::Bits(bits) => (bits.histogram().len() as u64).checked_sub(1),
        }
    }

    fn size(&self) -> Option<&Size> {
        Some(self.extent())
    }

    fn histogram(&self) -> Option<Vec<u64>> {
        /// A gigabyte of counts.
        const LONGEST_SPARSE: u64 = 1 << 27;
        let grid = match self {
            Self::Cells(grid) => grid,
            Self::Bits(bits) => return Some(bits.histogram()),
        };
        let len = self.max_value().map_or(0, |largest| largest + 1);
        (len <= self.cells().max(LONGEST_SPARSE)).then(|| {
            let mut counts = vec![0; len as usize];
            grid.values().flatten().for_each(|value| counts[value as usize] += 1);
            counts
        })
    }

    fn summary(&self) -> String {
        summary::of(self, format!("size: {}", self.extent()), self.extent().sides())
    }

    fn format(&self) -> CellFormat {
        let has_holes = match self {
            Self::Cells(grid) => grid.values().any(|value| value.is_none()),
            Self::Bits(bits) => !bits.excluded.is_empty(),
        };
        CellFormat::new(self.max_value().map(|it| it as u32), has_holes)
    }

    fn plan(&self, plan: &mut Accessor, _: Option<Packing>, _: &Room) -> Result<Expr> {
        plan.within(self.extent());
        let sides = plan.arguments.iter().zip(self.extent().sides());
        let index = sides.fold(Expr::Constant(0), |index, (&at, &side)| cell(index, side, at));
        Ok(plan.cell(self, Block::Value(index)))
    }
}

/// A box of wins and losses, at a bit for each position. Spare bits are clear.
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
    pub fn won(size: Size, meter: &Meter) -> Result<Self> {
        let losses = meter.room.zeroed(size.volume().div_ceil(64))?;
        Ok(Self { size, losses, excluded: Counted::default() })
    }

    #[inline(always)]
    pub fn lose(&mut self, index: usize) {
        set(&mut self.losses, index);
    }

    pub fn exclude(&mut self, index: usize, meter: &Meter) -> Result<()> {
        set(self.excluded_mut(meter)?, index);
        Ok(())
    }

    /// Only for a caller that then excludes some position.
    pub fn excluded_mut(&mut self, meter: &Meter) -> Result<&mut [u64]> {
        if self.excluded.is_empty() {
            self.excluded = meter.room.zeroed(self.losses.len() as u64)?;
        }
        Ok(&mut self.excluded)
    }

    /// How many positions are lost and won, up to the last count that is not 0.
    pub fn histogram(&self) -> Vec<u64> {
        let count = |words: &[u64]| {
            words.iter().filter(|&&it| it != 0).map(|it| u64::from(it.count_ones())).sum::<u64>()
        };
        let losses = count(&self.losses);
        let mut counts = vec![losses, self.size.volume() - losses - count(&self.excluded)];
        while counts.pop_if(|last| *last == 0).is_some() {}
        counts
    }

    #[inline(always)]
    pub fn at(&self, index: usize) -> Option<u32> {
        let is_excluded = !self.excluded.is_empty() && is_set(&self.excluded, index);
        (!is_excluded).then(|| u32::from(!is_set(&self.losses, index)))
    }
}

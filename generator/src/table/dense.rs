//! Tables that store every position of a box.

use std::sync::Arc;

use super::bits::Bits;
use super::count::{Count, check_countable};
use super::grid::Grid;
use super::layout::{Layout, Stored};
use super::{Packing, summary};
use crate::base::error::Result;
use crate::base::memory::{Counted, Room};
use crate::base::meter::Meter;
use crate::base::space::Size;
use crate::emit::accessor::Accessor;
use crate::emit::data::CellFormat;
use crate::emit::expr::{Expr, cell};
use crate::emit::statement::Block;

/// What a method makes of a box.
pub(crate) enum Dense {
    /// Values, or outcomes at a byte each.
    Cells(Grid),
    Bits(Bits),
}

impl Dense {
    /// Writes out the part of `layout` within `size`: its outcomes `in_bits`, or else what it holds.
    pub fn of(layout: &dyn Layout, size: Size, in_bits: bool, meter: &Meter<'_>) -> Result<Self> {
        if !in_bits {
            return layout.unroll(size, meter).map(Self::Cells);
        }
        let mut bits = Bits::won(size, meter)?;
        size.each(|index, position| {
            match layout.value(position) {
                Some(0) => bits.lose(index),
                Some(_) => {}
                None => bits.exclude(index, meter)?,
            }
            Ok(())
        })?;
        Ok(Self::Bits(bits))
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

    pub fn into_grid(self, meter: &Meter<'_>) -> Result<Grid> {
        match self {
            Self::Cells(grid) => Ok(grid),
            Self::Bits(bits) => <dyn Layout>::unroll(&bits, bits.size, meter),
        }
    }

    pub fn into_layout(self) -> Arc<dyn Layout> {
        match self {
            Self::Cells(grid) => Arc::new(grid),
            Self::Bits(bits) => Arc::new(bits),
        }
    }
}

impl Layout for Grid {
    fn dimensions(&self) -> usize {
        self.size.sides().len()
    }

    fn value(&self, position: &[u64]) -> Option<u128> {
        self.value(position).map(u128::from)
    }

    fn stored(&self) -> Stored<'_> {
        Box::new(self.values())
    }

    fn cells(&self) -> u64 {
        self.size.volume()
    }

    fn max_value(&self) -> Option<u64> {
        self.max_value().map(u64::from)
    }

    fn size(&self) -> Option<&Size> {
        Some(&self.size)
    }

    fn histogram(&self) -> Option<Vec<u64>> {
        /// A gigabyte of counts.
        const LONGEST_SPARSE: u64 = 1 << 27;
        let len = self.max_value().map_or(0, |largest| u64::from(largest) + 1);
        (len <= self.size.volume().max(LONGEST_SPARSE)).then(|| {
            let mut counts = vec![0; len as usize];
            self.values().flatten().for_each(|value| counts[value as usize] += 1);
            counts
        })
    }

    fn summary(&self) -> String {
        summary::of(self, format!("size: {}", self.size), self.size.sides())
    }

    fn format(&self) -> CellFormat {
        CellFormat::new(self.max_value(), self.values().any(|value| value.is_none()))
    }

    fn plan(&self, plan: &mut Accessor, _: Option<Packing>, _: &Room) -> Result<Expr> {
        Ok(plan.plain_array(self, &self.size))
    }
}

impl Layout for Bits {
    fn dimensions(&self) -> usize {
        self.size.sides().len()
    }

    fn value(&self, position: &[u64]) -> Option<u128> {
        self.at(self.size.index(position)?).map(u128::from)
    }

    fn stored(&self) -> Stored<'_> {
        Box::new((0..self.size.volume() as usize).map(|index| self.at(index)))
    }

    fn cells(&self) -> u64 {
        self.size.volume()
    }

    fn max_value(&self) -> Option<u64> {
        (self.histogram()?.len() as u64).checked_sub(1)
    }

    fn size(&self) -> Option<&Size> {
        Some(&self.size)
    }

    fn histogram(&self) -> Option<Vec<u64>> {
        let count = |words: &[u64]| {
            words.iter().filter(|&&it| it != 0).map(|it| u64::from(it.count_ones())).sum::<u64>()
        };
        let losses = count(&self.losses);
        Some(match (losses, self.size.volume() - losses - count(&self.excluded)) {
            (0, 0) => Vec::new(),
            (_, 0) => vec![losses],
            (_, wins) => vec![losses, wins],
        })
    }

    fn summary(&self) -> String {
        summary::of(self, format!("size: {}", self.size), self.size.sides())
    }

    fn format(&self) -> CellFormat {
        CellFormat::new(self.max_value().map(|it| it as u32), !self.excluded.is_empty())
    }

    fn plan(&self, plan: &mut Accessor, _: Option<Packing>, _: &Room) -> Result<Expr> {
        Ok(plan.plain_array(self, &self.size))
    }
}

impl Accessor {
    fn plain_array(&mut self, layout: &dyn Layout, size: &Size) -> Expr {
        self.within(size);
        let sides = self.arguments.iter().zip(size.sides());
        let index = sides.fold(Expr::Constant(0), |index, (&at, &side)| cell(index, side, at));
        self.cell(layout, Block::Value(index))
    }
}

/// How many positions of a `table` that covers a box have each value.
pub(crate) fn counts_of(table: &dyn Layout) -> Result<Vec<Count>> {
    check_countable(table.max_value().unwrap_or(0).into())?;
    Ok(table.histogram().into_iter().flatten().map(Count::from).collect())
}

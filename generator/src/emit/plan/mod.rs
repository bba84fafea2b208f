//! The accessor of each layout.

#[cfg(feature = "full")]
mod automaton;
mod fold;
mod heaps;
#[cfg(feature = "full")]
mod keyed;
#[cfg(feature = "full")]
mod positions;
#[cfg(feature = "full")]
mod stretches;

use super::accessor::Accessor;
use super::expr::Operator::{AtLeast, Equal};
use super::expr::{Expr, apply, cell, read};
use super::statement::{Block, Statement};
use crate::base::space::{Size, plain_names};
use crate::table::packed::Format;
use crate::table::{Layout, Table};

impl Table {
    /// How many bytes its values take in emitted code.
    pub fn bytes(&self) -> u64 {
        // A box can be too large to pack only to be measured.
        let plain = (self.cells() * u64::from(Format::of(&self.layout).bits)).div_ceil(8);
        #[cfg(feature = "full")]
        if let Some(smaller) = Accessor::shared_blocks(self, plain) {
            return smaller.data.bytes.len() as u64;
        }
        if self.size().is_some() { plain } else { Accessor::of(self).data.bytes.len() as u64 }
    }
}

impl Accessor {
    pub fn of(table: &Table) -> Self {
        let layout = &table.layout;
        let mut plan = Self::new(plain_names(layout.dimensions()));
        plan.lookup.result = match layout {
            Layout::Dense(grid) => plan.plain(layout, &grid.size),
            Layout::Bits(bits) => plan.plain(layout, &bits.size),
            Layout::Periodic(periodic) => plan.periodic(layout, periodic),
            Layout::Fold(fold) => plan.fold(layout, fold),
            #[cfg(feature = "full")]
            Layout::Stretches(stretches) => plan.stretches(layout, stretches),
            #[cfg(feature = "full")]
            Layout::Automaton(automaton) => plan.automaton(automaton),
            #[cfg(feature = "full")]
            Layout::Reached(reached) => plan.reached(reached, table.packing),
        };
        #[cfg(feature = "full")]
        if let Some(smaller) = Self::shared_blocks(table, plan.data.bytes.len() as u64) {
            return smaller;
        }
        plan
    }

    fn plain(&mut self, layout: &Layout, size: &Size) -> Expr {
        self.within(size);
        let sides = self.arguments.iter().zip(size.sides());
        let index = sides.fold(Expr::Constant(0), |index, (&at, &side)| cell(index, side, at));
        self.cell(layout, Block::Value(index))
    }

    fn within(&mut self, size: &Size) {
        let sides = self.arguments.iter().zip(size.sides());
        self.refuse(sides.map(|(&argument, &side)| apply(argument, AtLeast, side)));
    }

    /// Adds the layout's stored values as the array `values`.
    fn values(&mut self, layout: &Layout) -> Format {
        let format = Format::of(layout);
        self.data.add("values", format.pack(layout.stored()));
        format
    }

    /// The stored value at `index`.
    fn cell(&mut self, layout: &Layout, index: Block) -> Expr {
        let format = self.values(layout);
        self.push(Statement::Let("index", index));
        self.stored(read("values", "index"), format)
    }

    /// `value`, unless it marks an excluded position.
    fn stored(&mut self, value: Expr, format: Format) -> Expr {
        let Some(hole) = format.hole else { return value };
        self.bind("stored", value);
        self.refuse([apply("stored", Equal, u64::from(hole))]);
        "stored".into()
    }
}

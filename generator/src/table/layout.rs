//! The forms that a table's values can take. Each finds a value here, and plans the same lookup for
//! emitted code.

use std::any::Any;

use std::panic::RefUnwindSafe;

use super::Packing;
use super::grid::{Grid, narrowed};
use super::periodic::Repeat;
use crate::base::{Meter, Result, Room, Size};
use crate::emit::{Accessor, Block, CellFormat, Expr, Statement, read};

pub(crate) type Stored<'a> = Box<dyn Iterator<Item = Option<u32>> + 'a>;

pub(crate) trait Layout: Comparable + Send + Sync + RefUnwindSafe {
    fn dimensions(&self) -> usize;

    /// `None` for a position that it does not cover, or that the game excludes. The `position`
    /// must have as many coordinates as the layout.
    fn value(&self, position: &[u64]) -> Option<u128>;

    /// The values that it stores, in the order of the emitted data.
    fn stored(&self) -> Stored<'_>;

    /// How many entries it stores.
    fn cells(&self) -> u64;

    /// The largest value of any position, or `None` if there is none or they have no bound.
    fn max_value(&self) -> Option<u64> {
        self.stored().flatten().max().map(u64::from)
    }

    /// The box that it covers, if it covers one.
    fn size(&self) -> Option<&Size> {
        None
    }

    /// What [`Table::histogram`](super::Table::histogram) gives.
    fn histogram(&self) -> Option<Vec<u64>> {
        None
    }

    /// What it covers, as a sentence of the emitted comment.
    fn coverage(&self) -> String {
        self.size().map_or("A proved pattern covers every position.".to_owned(), |size| {
            format!("The table's size is {size}, and coordinates count from 0.")
        })
    }

    /// What [`Table::summary`](super::Table::summary) gives.
    fn summary(&self) -> String;

    /// How its stored values are written in emitted code.
    fn format(&self) -> CellFormat {
        CellFormat::new(self.stored().flatten().max(), self.stored().any(|it| it.is_none()))
    }

    /// Adds its data and the steps of its lookup to `plan`, and gives the value that they end in.
    fn plan(&self, plan: &mut Accessor, packing: Option<Packing>, room: &Room) -> Result<Expr>;
}

/// A layout that covers every position. Nothing here is a proof that it is right.
pub(crate) trait PatternLayout: Layout {
    /// How the values repeat, and the saltus, if it is the period of one heap.
    fn period(&self) -> Option<(Repeat, u64)> {
        None
    }

    /// The words that follow "Proved: ". Any layout but a period must give its own.
    fn in_words(&self) -> String {
        match self.period().expect("it is the pattern of one heap") {
            (Repeat { start, period }, 0) => format!("period {period} from heap {start}."),
            (Repeat { start, period }, saltus) => {
                format!("period {period} from heap {start}, rising by {saltus} each period.")
            }
        }
    }
}

/// Lets two layouts of unknown forms be compared.
pub(crate) trait Comparable: Any {
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: Any + PartialEq> Comparable for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl PartialEq for dyn Layout {
    fn eq(&self, other: &Self) -> bool {
        self.equals(other)
    }
}

impl dyn Layout {
    /// The layout, if it has this form.
    pub fn as_form<T: Layout>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }

    /// The XOR of the values of the `parts`.
    #[inline]
    pub fn sum(&self, parts: &[u64]) -> Option<u128> {
        parts.chunks_exact(self.dimensions()).try_fold(0, |sum, part| Some(sum ^ self.value(part)?))
    }

    /// The values within `size`, written out.
    pub fn unroll(&self, size: Size, meter: &Meter) -> Result<Grid> {
        Grid::tabulate(size, meter, &mut |position| self.value(position).map(narrowed))
    }
}

impl Accessor {
    /// Adds the stored values of `layout` as the array `values`.
    pub(super) fn values(&mut self, layout: &dyn Layout) -> CellFormat {
        let format = layout.format();
        self.data.add("values", format.pack(layout.stored()));
        format
    }

    /// The stored value of `layout` at `index`.
    pub(super) fn cell(&mut self, layout: &dyn Layout, index: Block) -> Expr {
        let format = self.values(layout);
        self.push(Statement::Let("index", index));
        self.stored(read("values", "index"), format)
    }
}

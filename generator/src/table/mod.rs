//! The one value between solving and emitting.

#[cfg(feature = "full")]
pub(crate) mod automaton;
pub(crate) mod bits;
#[cfg(feature = "full")]
pub(crate) mod count;
pub(crate) mod forms;
pub(crate) mod grid;
pub(crate) mod packed;

use std::fmt;

use crate::error::Result;
use crate::meter::{Limits, Meter};
use crate::space::Size;
use bits::Bits;
#[cfg(feature = "full")]
pub use count::Count;
use forms::{Fold, Periodic};
use grid::Grid;

/// A solved game: its values within a size, or everywhere if a pattern was proved.
///
/// Read it with [`get`](Self::get), or turn it into code with [`rust`](Self::rust),
/// [`cpp`](Self::cpp) or [`python`](Self::python).
///
/// ```
/// use pregame_generator::{Game, Solver};
///
/// let table = Solver::new(&Game::leaps([(-1, 0), (0, -2)])).table([3, 4])?;
/// assert_eq!(table.get([1, 0]), Some(1));
/// assert_eq!(table.get([3, 0]), None);
/// assert_eq!(table.size(), Some(&[3, 4][..]));
/// assert_eq!(table.histogram(), Some(vec![6, 6]));
/// assert_eq!((table.max_value(), table.cells(), table.bytes()), (Some(1), 12, 2));
/// # Ok::<(), pregame_generator::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Table {
    /// What a value means, as the first sentence of the emitted function's comment.
    pub(crate) meaning: &'static str,
    /// The rules that the values come from.
    pub(crate) source: String,
    pub(crate) layout: Layout,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Dense(Grid),
    /// Wins and losses within a size.
    Bits(Bits),
    Periodic(Periodic),
    Fold(Fold),
}

impl Layout {
    pub fn dimensions(&self) -> usize {
        match self {
            Self::Dense(grid) => grid.size.sides().len(),
            Self::Bits(bits) => bits.size.sides().len(),
            Self::Periodic(_) => 1,
            Self::Fold(_) => 2,
        }
    }

    /// `None` if it answers everywhere.
    pub fn size(&self) -> Option<&Size> {
        match self {
            Self::Dense(Grid { size, .. }) | Self::Bits(Bits { size, .. }) => Some(size),
            _ => None,
        }
    }

    /// `position` must have as many coordinates as the layout.
    #[inline(always)]
    pub fn value(&self, position: &[u64]) -> Option<u128> {
        match self {
            Self::Dense(grid) => grid.value(position).map(u128::from),
            Self::Bits(bits) => bits.value(position).map(u128::from),
            Self::Periodic(periodic) => periodic.value(position[0]),
            Self::Fold(fold) => fold.value([position[0], position[1]]).map(u128::from),
        }
    }

    /// The values within `size`, written out.
    pub fn unroll(&self, size: Size, meter: &Meter<'_>) -> Result<Grid> {
        // A value that does not fit becomes one that the grid refuses.
        let narrow = |value| u32::try_from(value).unwrap_or(u32::MAX);
        Grid::tabulate(size, meter, |position| self.value(position).map(narrow))
    }

    pub fn cells(&self) -> u64 {
        match self {
            Self::Bits(bits) => bits.size.volume(),
            _ => self.grids().iter().map(|grid| grid.size.volume()).sum(),
        }
    }

    /// The stored values, in the order of the emitted data.
    pub fn stored(&self) -> Box<dyn Iterator<Item = Option<u32>> + '_> {
        match self {
            Self::Bits(bits) => Box::new(bits.values()),
            _ => Box::new(self.grids().into_iter().flat_map(Grid::values)),
        }
    }

    pub fn largest_stored(&self) -> Option<u32> {
        match self {
            Self::Bits(bits) => bits.histogram().len().checked_sub(1).map(|it| it as u32),
            _ => self.grids().into_iter().filter_map(Grid::max_value).max(),
        }
    }

    fn grids(&self) -> Vec<&Grid> {
        match self {
            Self::Dense(grid) => vec![grid],
            Self::Bits(_) => Vec::new(),
            Self::Periodic(periodic) => vec![&periodic.values],
            Self::Fold(fold) => fold.root.leaves().iter().map(|(leaf, _)| &leaf.values).collect(),
        }
    }
}

impl Table {
    /// A dense table of `value`, for values that come from no game.
    pub(crate) fn tabulate(
        meaning: &'static str,
        source: &str,
        sides: &[u64],
        mut value: impl FnMut(&[u64]) -> u32,
    ) -> Result<Self> {
        let meter = Meter::total(Limits::DEFAULT, None);
        let grid = Grid::tabulate(Size::of(sides), &meter, |point| Some(value(point)))?;
        let (source, layout) = (source.to_owned(), Layout::Dense(grid));
        Ok(Self { meaning, source, layout })
    }

    /// The value of `position`.
    ///
    /// `None` if the table has none for it: it is outside the size, excluded from the game, has the
    /// wrong number of coordinates, or has a value past `u64::MAX`.
    #[inline]
    pub fn get(&self, position: impl AsRef<[u64]>) -> Option<u64> {
        let position = Some(position.as_ref()).filter(|it| it.len() == self.layout.dimensions())?;
        self.layout.value(position)?.try_into().ok()
    }

    /// The size that was solved, or `None` if the table answers everywhere.
    pub fn size(&self) -> Option<&[u64]> {
        self.layout.size().map(Size::sides)
    }

    /// How many values the table stores.
    pub fn cells(&self) -> u64 {
        self.layout.cells()
    }

    /// How many bytes its values take in emitted code.
    pub fn bytes(&self) -> u64 {
        (self.cells() * u64::from(packed::Format::of(&self.layout).bits)).div_ceil(8)
    }

    /// The largest value, or `None` if there is no value or they grow without bound.
    pub fn max_value(&self) -> Option<u64> {
        let grows = matches!(&self.layout, Layout::Periodic(periodic) if periodic.saltus > 0);
        self.layout.largest_stored().filter(|_| !grows).map(u64::from)
    }

    /// How many positions have the value 0, 1, 2 and so on up to the largest, or `None` if the
    /// table answers everywhere.
    pub fn histogram(&self) -> Option<Vec<u64>> {
        let grid = match &self.layout {
            Layout::Dense(grid) => grid,
            Layout::Bits(bits) => return Some(bits.histogram()),
            _ => return None,
        };
        let mut counts = vec![0; grid.max_value().map_or(0, |largest| largest as usize + 1)];
        grid.values().flatten().for_each(|value| counts[value as usize] += 1);
        Some(counts)
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("source", &self.source)
            .field("size", &self.size())
            .field("cells", &self.cells())
            .finish_non_exhaustive()
    }
}

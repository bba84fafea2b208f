//! The forms that a table's values can take.

use super::bits::Bits;
use super::forms::{Fold, Periodic};
use super::grid::Grid;
#[cfg(feature = "full")]
use super::{automaton::Automaton, reached::Reached, stretches::Stretches};
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::base::space::Size;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Dense(Grid),
    /// Wins and losses within a size.
    Bits(Bits),
    Periodic(Periodic),
    Fold(Fold),
    #[cfg(feature = "full")]
    Stretches(Stretches),
    #[cfg(feature = "full")]
    Automaton(Automaton),
    #[cfg(feature = "full")]
    Reached(Reached),
}

impl Layout {
    pub fn dimensions(&self) -> usize {
        match self {
            Self::Dense(grid) => grid.size.sides().len(),
            Self::Bits(bits) => bits.size.sides().len(),
            Self::Periodic(_) => 1,
            Self::Fold(_) => 2,
            #[cfg(feature = "full")]
            Self::Stretches(_) => 1,
            #[cfg(feature = "full")]
            Self::Automaton(automaton) => automaton.dimensions,
            #[cfg(feature = "full")]
            Self::Reached(reached) => reached.dimensions,
        }
    }

    /// The box that it covers, if it covers one.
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
            #[cfg(feature = "full")]
            Self::Stretches(stretches) => stretches.value(position[0]),
            #[cfg(feature = "full")]
            Self::Automaton(automaton) => automaton.value(position),
            #[cfg(feature = "full")]
            Self::Reached(reached) => reached.value(position).map(u128::from),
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
            #[cfg(feature = "full")]
            Self::Automaton(automaton) => automaton.next.len() as u64,
            #[cfg(feature = "full")]
            Self::Reached(reached) => reached.codes.len() as u64,
            _ => self.grids().iter().map(|grid| grid.size.volume()).sum(),
        }
    }

    /// The stored values, in the order of the emitted data.
    pub fn stored(&self) -> Box<dyn Iterator<Item = Option<u32>> + '_> {
        match self {
            Self::Bits(bits) => Box::new(bits.values()),
            #[cfg(feature = "full")]
            Self::Automaton(automaton) => Box::new(automaton.outputs.iter().copied()),
            #[cfg(feature = "full")]
            Self::Reached(reached) => Box::new(reached.values().map(Some)),
            _ => Box::new(self.grids().into_iter().flat_map(Grid::values)),
        }
    }

    pub fn largest_stored(&self) -> Option<u32> {
        match self {
            Self::Bits(bits) => bits.histogram().len().checked_sub(1).map(|it| it as u32),
            #[cfg(feature = "full")]
            Self::Automaton(_) | Self::Reached(_) => self.stored().flatten().max(),
            _ => self.grids().into_iter().filter_map(Grid::max_value).max(),
        }
    }

    /// Whether some stored value is `None`.
    pub fn has_holes(&self) -> bool {
        match self {
            Self::Bits(bits) => !bits.excluded.is_empty(),
            _ => self.stored().any(|value| value.is_none()),
        }
    }

    /// The largest value of any position, or `None` if there is none or they have no bound.
    pub fn max_value(&self) -> Option<u64> {
        match self {
            Self::Periodic(periodic) if periodic.saltus > 0 => None,
            #[cfg(feature = "full")]
            Self::Stretches(stretches) => stretches.max_value().filter(|_| stretches.saltus == 0),
            #[cfg(feature = "full")]
            Self::Automaton(automaton) => automaton.max_value().map(u64::from),
            _ => self.largest_stored().map(u64::from),
        }
    }

    fn grids(&self) -> Vec<&Grid> {
        match self {
            Self::Dense(grid) => vec![grid],
            Self::Periodic(periodic) => vec![&periodic.values],
            Self::Fold(fold) => fold.root.leaves().iter().map(|(leaf, _)| &leaf.values).collect(),
            #[cfg(feature = "full")]
            Self::Stretches(stretches) => vec![&stretches.values],
            _ => Vec::new(),
        }
    }
}

#[cfg(feature = "full")]
impl From<Automaton> for Layout {
    fn from(automaton: Automaton) -> Self {
        Self::Automaton(automaton)
    }
}

//! A period of one heap that is too long to store, as a few stretches that are each simple.

use std::ops::Range;

use super::forms::Repeat;
use super::grid::Grid;

/// The values of one heap: each period is the last one plus `saltus`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Stretches {
    pub repeat: Repeat,
    pub saltus: u64,
    /// In order, from heap 0. Each ends where the next starts, and the last at `repeat.len()`.
    pub list: Vec<Stretch>,
    /// The cells of the cycles, in one coordinate. There is at least one.
    pub values: Grid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stretch {
    pub start: u64,
    pub fill: Fill,
}

/// The value at `offset` heaps into a stretch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fill {
    /// The cell `first + offset % period`.
    Cycle { first: u64, period: u64 },
    /// `offset / width`.
    Stairs { width: u64 },
}

impl Stretches {
    /// `None` for an excluded heap.
    pub fn value(&self, heap: u64) -> Option<u128> {
        let place = self.repeat.reduce(heap);
        let Stretch { start, fill } =
            self.list[self.list.partition_point(|it| it.start <= place) - 1];
        let stored = match fill {
            Fill::Cycle { first, period } => {
                self.values.value(&[first + (place - start) % period])?.into()
            }
            Fill::Stairs { width } => (place - start) / width,
        };
        let laps = heap.saturating_sub(self.repeat.start) / self.repeat.period;
        Some(u128::from(stored) + u128::from(laps) * u128::from(self.saltus))
    }

    /// The largest value before any saltus is added.
    pub fn max_value(&self) -> Option<u64> {
        let top = |(heaps, fill): (Range<u64>, Fill)| match fill {
            Fill::Cycle { .. } => None,
            Fill::Stairs { width } => Some((heaps.end - 1 - heaps.start) / width),
        };
        self.spans().filter_map(top).chain(self.values.max_value().map(u64::from)).max()
    }

    /// Each stretch, with its heaps.
    pub fn spans(&self) -> impl Iterator<Item = (Range<u64>, Fill)> {
        let ends = self.list[1..].iter().map(|next| next.start).chain([self.repeat.len()]);
        self.list.iter().zip(ends).map(|(stretch, end)| (stretch.start..end, stretch.fill))
    }
}

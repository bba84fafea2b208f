//! The values in a run of evenly spaced cells, kept up to date as the run moves.

use std::ops::Range;

use crate::base::space::Stride;
use crate::methods::value_set::ValueSet;
use crate::table::grid::{Cells, UNKNOWN, value_of};

/// The cells along which a window moves.
#[derive(Clone, Copy)]
pub(super) struct Chain<'a> {
    pub cells: &'a Cells,
    pub stride: Stride,
}

/// What moving windows has taken.
#[derive(Default)]
pub(super) struct WindowCosts {
    pub cells: u64,
    pub bytes: u64,
    pub met_unsolved: bool,
}

#[derive(Clone, Default)]
pub(super) struct SlidingWindow {
    /// The places along its chain.
    held: Range<usize>,
    pub values: ValueSet,
    /// A whole line only grows, so its values are not counted until a cell first leaves.
    is_counted: bool,
}

impl SlidingWindow {
    #[inline(always)]
    pub fn move_to(&mut self, wanted: Range<usize>, chain: Chain<'_>, costs: &mut WindowCosts) {
        if wanted.start == self.held.start && wanted.end == self.held.end + 1 {
            self.enter(self.held.end, chain, costs);
        } else {
            self.slide(wanted.clone(), chain, costs);
        }
        self.held = wanted;
    }

    fn slide(&mut self, wanted: Range<usize>, chain: Chain<'_>, costs: &mut WindowCosts) {
        let Range { start, end } = self.held;
        let kept = start.max(wanted.start)..end.min(wanted.end);
        if 2 * kept.len() <= self.held.len() {
            costs.cells += self.values.clear() / 64;
            self.is_counted = false;
            return wanted.for_each(|place| self.enter(place, chain, costs));
        }
        if !self.is_counted && kept != self.held {
            self.is_counted = true;
            (start..end).for_each(|place| self.enter(place, chain, costs));
        }
        (wanted.start..kept.start).for_each(|place| self.enter(place, chain, costs));
        (kept.end..wanted.end).for_each(|place| self.enter(place, chain, costs));
        for place in (start..kept.start).chain(kept.end..end) {
            costs.cells += 1;
            if let Some(value) = value_of(chain.cells.get(chain.stride.cell(place))) {
                self.values.remove(value);
            }
        }
    }

    #[inline(always)]
    fn enter(&mut self, place: usize, chain: Chain<'_>, costs: &mut WindowCosts) {
        let code = chain.cells.get(chain.stride.cell(place));
        costs.cells += 1;
        let Some(value) = value_of(code) else {
            costs.met_unsolved |= code == UNKNOWN;
            return;
        };
        if self.is_counted {
            costs.bytes += self.values.add(value);
        } else {
            costs.bytes += self.values.add_for_good(value);
        }
    }
}

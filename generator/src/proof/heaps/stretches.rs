//! Proves a period that is too long to visit, by the window.

use super::cycles::{Cycles, OutcomeAnswer, Subtraction};
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::base::space::Size;
use crate::proof::Proved;
use crate::table::Layout;
use crate::table::forms::{Periodic, Repeat};
use crate::table::grid::Grid;
use crate::table::stretches::{Fill, Stretch, Stretches};

/// A pattern of at most so many heaps is stored cell by cell.
const MOST_PLAIN_CELLS: u64 = 1 << 10;

/// It trusts nothing about `cycles`, but that they are in order.
pub(crate) fn check_stretches(
    game: &Subtraction<'_>,
    cycles: &Cycles,
    repeat: Repeat,
    meter: &mut Meter<'_>,
) -> Result<Option<Proved<Stretches>>> {
    let Repeat { start, period } = repeat;
    let end = start.checked_add(period).and_then(|it| it.checked_add(game.takes.horizon()));
    let Some(end) = end.filter(|_| period > 0 && start >= game.floor) else { return Ok(None) };
    // Where any amount may be taken, the heaps before the window are all options.
    let meets_nothing_new = || {
        let is_among = |outcome, heaps| cycles.values_within(heaps).any(|it| it == outcome);
        let is_new = |it| is_among(it, start..repeat.len()) && !is_among(it, game.floor..start);
        game.verdict != OutcomeAnswer::Value && !is_new(0) && !is_new(1)
    };
    let holds = cycles.last_difference(start..end - period, period, meter)?.is_none()
        && (!game.takes.is_endless() || meets_nothing_new())
        && cycles.first_fault(game, 0..end, meter)?.is_none();
    holds.then(|| cycles.least(repeat, meter)).transpose()
}

impl Cycles {
    /// The least period and start, where the first `repeat.len()` heaps are known to be right and
    /// to have `repeat` for ever.
    pub(super) fn least(&self, repeat: Repeat, meter: &mut Meter<'_>) -> Result<Proved<Stretches>> {
        // A period that some stretch holds twice is no longer than that stretch's cycle. Any other
        // goes into this one at most twice for each stretch.
        let long = (2..=2 * self.list.len() as u64).map(|times| repeat.period / times);
        let mut period = repeat.period;
        for shorter in (1..=self.cells.len() as u64).chain(long).filter(|&it| it > 0) {
            let divides = shorter < period && period.is_multiple_of(shorter);
            let heaps = || repeat.start..repeat.len() - shorter;
            if divides && self.last_difference(heaps(), shorter, meter)?.is_none() {
                period = shorter;
            }
        }
        let start = self.last_difference(0..repeat.start, period, meter)?.map_or(0, |it| it + 1);
        self.written(Repeat { start, period }, meter).map(Proved)
    }

    /// The first `repeat.len()` heaps, as a layout.
    pub fn written(&self, repeat: Repeat, meter: &Meter<'_>) -> Result<Stretches> {
        let (mut list, mut cells) = (Vec::new(), Vec::new());
        for (index, cycle) in self.list.iter().enumerate().filter(|it| it.1.start < repeat.len()) {
            let period = cycle.period.min(self.end_of(index).min(repeat.len()) - cycle.start);
            let fill = Fill::Cycle { first: cells.len() as u64, period };
            list.push(Stretch { start: cycle.start, fill });
            cells.extend(&self.cells[cycle.first..][..period as usize]);
        }
        let size = Size::of(&[cells.len() as u64]);
        let values = Grid::tabulate(size, meter, |cell| cells[cell[0] as usize])?;
        Ok(Stretches { repeat, saltus: 0, list, values })
    }
}

impl Proved<Stretches> {
    /// The same pattern, in the layout that suits its length.
    pub fn into_best_layout(self, meter: &Meter<'_>) -> Result<Proved<Layout>> {
        let Stretches { repeat, saltus, .. } = self.0;
        let layout = Layout::Stretches(self.0);
        if repeat.len() > MOST_PLAIN_CELLS {
            return Ok(Proved(layout));
        }
        let values = layout.unroll(Size::of(&[repeat.len()]), meter)?;
        Ok(Proved(Layout::Periodic(Periodic { repeat, saltus, values })))
    }
}

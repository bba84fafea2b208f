//! Solves a game with a few very long takes as stretches that each go round a short cycle. Once a
//! cycle shows, it is followed to the heap at which it breaks, without visiting those between.

use crate::base::error::Result;
use crate::base::meter::{Meter, bytes_of};
use crate::pattern::period_search::convincing_repeat;
use crate::proof::Proved;
use crate::proof::heaps::cycles::{Cycle, Cycles, Subtraction};
use crate::proof::heaps::stretches::check_stretches;
use crate::table::forms::Repeat;
use crate::table::stretches::Stretches;

const MOST_STRETCHES: usize = 1 << 12;
/// How long a stretch must be to count. Where there are too many, they may make up a longer cycle.
const SHORTEST: [u64; 3] = [1 << 6, 1 << 12, 1 << 18];

pub(super) enum Skipped {
    Proved(Proved<Stretches>),
    /// All the heaps that were asked for, with no period among them.
    Prefix(Stretches),
}

/// Goes no further than `len` heaps. `None` if there are too many stretches.
pub(super) fn skip(
    game: &Subtraction<'_>,
    len: u64,
    meter: &mut Meter<'_>,
) -> Result<Option<Skipped>> {
    for shortest in SHORTEST {
        let mut search = Search { game, cycles: Cycles::default(), end: 0, len, shortest };
        let mut next_look = 0;
        while search.cycles.list.len() + 2 <= MOST_STRETCHES {
            search.add_stretch(meter)?;
            let (Cycles { list, .. }, end) = (&search.cycles, search.end);
            let mut periods = vec![list[list.len() - 1].period];
            if list.len() >= next_look {
                // A period ends where a stretch does, as the one before it did.
                periods.extend(list.iter().rev().map(|earlier| end - earlier.start));
                next_look = list.len() + list.len() / 8;
            }
            for period in periods {
                let Some(start) = (end - period).checked_sub(game.takes.horizon()) else {
                    continue;
                };
                let repeat = Repeat { start, period };
                if let Some(proved) = check_stretches(game, &search.cycles, repeat, meter)? {
                    return Ok(Some(Skipped::Proved(proved)));
                }
            }
            if end == len {
                let whole = Repeat { start: len - 1, period: 1 };
                return search.cycles.written(whole, meter).map(Skipped::Prefix).map(Some);
            }
        }
    }
    Ok(None)
}

struct Search<'a> {
    game: &'a Subtraction<'a>,
    /// Right for the heaps before `end`, which is at most `len`.
    cycles: Cycles,
    end: u64,
    len: u64,
    shortest: u64,
}

impl Search<'_> {
    /// Solves heap by heap, as one cycle that never comes round, until a true cycle shows.
    fn add_stretch(&mut self, meter: &mut Meter<'_>) -> Result<()> {
        let (start, first, mut seen) = (self.end, self.cycles.cells.len(), Vec::new());
        let unrepeated = self.cycles.list.len();
        self.cycles.list.push(Cycle { start, first, period: 0 });
        while self.end < self.len {
            let value = self.cycles.judge(self.game, self.end, &mut seen, meter)?;
            self.cycles.cells.push(value);
            self.cycles.list[unrepeated].period += 1;
            self.end += 1;
            let cells = &self.cycles.cells[first..];
            if cells.len() < 16 || !cells.len().is_power_of_two() {
                continue;
            }
            meter.hold(3 * bytes_of(&self.cycles.cells))?;
            let Some(repeat) = convincing_repeat(cells.len(), |at| cells[at]) else { continue };
            let (start, first) = (start + repeat.start, first + repeat.start as usize);
            if self.follow(Cycle { start, first, period: repeat.period }, meter)? {
                self.cycles.list[unrepeated].period = repeat.start;
                self.cycles.list.retain(|cycle| cycle.period > 0);
                break;
            }
        }
        Ok(())
    }

    /// Adds `cycle` up to the heap at which it breaks, unless that comes too soon.
    fn follow(&mut self, cycle: Cycle, meter: &mut Meter<'_>) -> Result<bool> {
        self.cycles.list.push(cycle);
        // One that outlasts the longest take is the period of the game.
        let far = self.end.max(self.game.floor).saturating_add(self.game.takes.horizon());
        let far = far.saturating_add(2 * cycle.period).min(self.len);
        let end = self.cycles.first_fault(self.game, self.end..far, meter)?.unwrap_or(far);
        let counts = end == far || end - cycle.start >= self.shortest;
        if counts {
            self.cycles.cells.truncate(cycle.first + cycle.period as usize);
            self.end = end;
        } else {
            self.cycles.list.pop();
        }
        Ok(counts)
    }
}

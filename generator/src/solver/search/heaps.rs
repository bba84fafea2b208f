//! The search for one coordinate.

use super::{FIRST_SIDE, Findings, Goal};
use crate::error::Result;
use crate::game::heaps::Digits;
use crate::meter::Meter;
use crate::pattern::check::{
    Proved, Subject, check_period, heaps_needed, nim_theorem, outcomes_of,
};
use crate::pattern::forms::Periodic;
use crate::pattern::period_search::repeats;
use crate::solve::grid::{Cells, Grid, OPEN, UNKNOWN, value_of};
use crate::solve::heap_sweep::HeapSweep;
use crate::solve::recursion::Recursion;
use crate::solver::Solver;
use crate::space::Size;

/// Where the search for a pattern that cannot be proved stops, unless a size is given.
const MOST_OBSERVED_HEAPS: u64 = 1 << 22;

impl Solver<'_> {
    pub(super) fn search_heaps(
        &self,
        digits: &Digits,
        goal: Goal,
        subject: Subject,
        meter: &mut Meter<'_>,
    ) -> Result<Findings> {
        if let Some(mut proved) = nim_theorem(digits, |size| self.recurse(size, meter))? {
            let solved = proved.pattern().values.size;
            if subject == Subject::Outcomes {
                proved = outcomes_of(&proved, meter)?;
            }
            return Ok(Findings::periodic(proved, solved));
        }
        if digits.any_smaller {
            return self.recurse_along_heaps(goal, meter);
        }
        let last = goal.side(0).unwrap_or(u64::MAX);
        let mut sweep = HeapSweep::new(digits);
        loop {
            let growth =
                if matches!(goal, Goal::Values(_)) { sweep.len() } else { sweep.len() / 4 };
            let len = (sweep.len() + growth).max(FIRST_SIDE).min(last);
            // The search for a period takes two bytes a heap, which a table should not pay.
            let looks = !matches!(goal, Goal::Values(_)) || len <= last / 4;
            let limit = (|| {
                if looks {
                    meter.hold(sweep.bytes() + 4 * len)?;
                    meter.spend_in_bulk(8 * len)?;
                }
                sweep.extend_to(len, meter)
            })();
            let limit = match limit {
                Err(error) if !goal.may_stop_at(&error) || sweep.len() == 0 => return Err(error),
                other => other.err(),
            };
            if looks && let Some(proved) = prove_period(digits, subject, &sweep.cells, meter)? {
                return Ok(Findings::periodic(proved, Size::of(&[sweep.len()])));
            }
            if limit.is_some() || len == last {
                return Ok(Findings::Unproved(sweep.into_grid(), limit));
            }
        }
    }

    /// Solves heap after heap by the recursion, and keeps those before the first that fails.
    pub(super) fn recurse_along_heaps(
        &self,
        goal: Goal,
        meter: &mut Meter<'_>,
    ) -> Result<Findings> {
        let len = goal.side(0).unwrap_or(MOST_OBSERVED_HEAPS.min(meter.room() / 8).max(1));
        let mut recursion = Recursion::new(self.game, Size::of(&[len]), meter)?;
        let outcome = recursion.fill();
        let mut cells = recursion.into_grid().cells;
        let is_settled = |&heap: &usize| ![UNKNOWN, OPEN].contains(&cells.get(heap));
        let solved = (0..cells.len()).take_while(is_settled).count();
        cells.resize(solved, 0, meter)?;
        match outcome {
            Err(error) if !goal.may_stop_at(&error) || solved == 0 => Err(error),
            _ => Ok(Findings::Unproved(
                Grid { size: Size::of(&[solved as u64]), cells },
                outcome.err(),
            )),
        }
    }
}

fn prove_period(
    digits: &Digits,
    subject: Subject,
    solved: &Cells,
    meter: &Meter<'_>,
) -> Result<Option<Proved<Periodic>>> {
    if subject == Subject::Outcomes && !digits.splits.is_empty() {
        let values = prove_period(digits, Subject::Values, solved, meter)?;
        return values.map(|values| outcomes_of(&values, meter)).transpose();
    }
    let len = solved.len();
    let at = |heap| value_of(solved.get(heap)).map(|value| subject.of(value));
    let is_long_enough =
        |repeat: &_| heaps_needed(digits, subject, *repeat).is_some_and(|it| it <= len as u64);
    match repeats(len, at).find(is_long_enough) {
        Some(repeat) => check_period(digits, subject, solved, repeat, meter),
        None => Ok(None),
    }
}

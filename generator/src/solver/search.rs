//! Solves more and more of a game, until a pattern is proved or the goal is met.

use super::Solver;
use crate::error::{Error, Result};
use crate::game::Shape;
use crate::game::heaps::Digits;
use crate::meter::Meter;
use crate::pattern::check::{
    Proved, Subject, check_fold, check_period, heaps_needed, nim_theorem, outcomes_of,
};
use crate::pattern::fold_search;
use crate::pattern::forms::{Fold, Periodic};
use crate::pattern::period_search::repeats;
use crate::solve::grid::{Cells, Grid, OPEN, UNKNOWN, value_of};
use crate::solve::heap_sweep::HeapSweep;
use crate::solve::recursion::Recursion;
use crate::space::Size;
use crate::table::Layout;

const FIRST_SIDE: u64 = 32;
const LONGEST_ASPECT: u64 = 64;
/// Where the search for a pattern that cannot be proved stops, unless a size is given.
const MOST_OBSERVED_HEAPS: u64 = 1 << 22;
const LARGEST_OBSERVED_SIDE: u64 = 1 << 10;

#[derive(Clone, Copy, Debug)]
pub(super) enum Goal {
    /// A proof, looking no further than the size. Without one, a limit ends the search.
    Pattern(Option<Size>),
    /// The values within the size, or a proof if that comes much sooner. With two coordinates
    /// the size is a square, in which a fold can be seen.
    Values(Size),
}

impl Goal {
    fn side(self, axis: usize) -> Option<u64> {
        match self {
            Self::Pattern(size) => size.map(|size| size.sides()[axis]),
            Self::Values(size) => Some(size.sides()[axis]),
        }
    }

    /// Whether a search may stop at `error`, and report what it has.
    fn may_stop_at(self, error: &Error) -> bool {
        error.is_over_budget() && !matches!(self, Self::Pattern(Some(_)))
    }
}

pub(super) enum Findings {
    /// The pattern, and the size that was solved for it.
    Proved(Layout, Size),
    /// The values or outcomes that were solved, and the limit that ended the search, if one did.
    Unproved(Grid, Option<Error>),
}

impl Findings {
    fn periodic(proved: Proved<Periodic>, solved: Size) -> Self {
        Self::Proved(Layout::Periodic(proved.into_pattern()), solved)
    }

    fn fold(proved: Proved<Fold>, solved: Size) -> Self {
        Self::Proved(Layout::Fold(proved.into_pattern()), solved)
    }
}

impl Solver<'_> {
    pub(super) fn search(
        &self,
        goal: Goal,
        subject: Subject,
        meter: &mut Meter<'_>,
    ) -> Result<Findings> {
        let mut findings = match self.game.shape() {
            Shape::Heaps(heaps) => self.search_heaps(&heaps.digits(), goal, subject, meter)?,
            _ if self.game.dimensions() == 1 => self.recurse_along_heaps(goal, meter)?,
            _ => self.search_boxes(goal, subject, meter)?,
        };
        if let (Findings::Unproved(grid, _), Subject::Outcomes) = (&mut findings, subject) {
            grid.reduce_to_outcomes();
        }
        Ok(findings)
    }

    fn search_heaps(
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
    fn recurse_along_heaps(&self, goal: Goal, meter: &mut Meter<'_>) -> Result<Findings> {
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

    /// Solves boxes of twice the side each time, for games with two coordinates or three.
    fn search_boxes(
        &self,
        goal: Goal,
        subject: Subject,
        meter: &mut Meter<'_>,
    ) -> Result<Findings> {
        let leaps = match self.game.shape() {
            Shape::Leaps(leaps) if leaps.descent().is_some() => Some(leaps),
            _ => None,
        };
        let dimensions = self.game.dimensions();
        let unbounded = match (leaps, dimensions) {
            (Some(_), _) => u64::MAX,
            (None, 2) => LARGEST_OBSERVED_SIDE,
            (None, _) => FIRST_SIDE,
        };
        let mut last: Vec<u64> =
            (0..dimensions).map(|axis| goal.side(axis).unwrap_or(unbounded)).collect();
        if leaps.is_some() {
            // A sliver shows no fold, and leaps out of it can cost the square of its length.
            let longest = last[0].min(last[1]).saturating_mul(LONGEST_ASPECT).max(FIRST_SIDE);
            last.iter_mut().for_each(|side| *side = longest.min(*side));
        }
        // With no proof to hope for on the way, a given size is solved at once.
        let mut side =
            if leaps.is_none() && goal.side(0).is_some() { u64::MAX } else { FIRST_SIDE };
        let (mut solved, mut spent_before_last) = (None, 0);
        loop {
            let corner = |axis: usize| leaps.map_or(0, |leaps| leaps.corner[axis]);
            let sides: Vec<u64> = (0..dimensions)
                .map(|axis| last[axis].min(side.saturating_add(corner(axis))))
                .collect();
            let size = Size::of(&sides);
            let attempt = (|| {
                if sides != last && !matches!(goal, Goal::Pattern(Some(_))) {
                    // The work grows at least as it last did, so a box that must fail is not begun.
                    let growth = meter.spent().checked_div(spent_before_last).unwrap_or(1).min(4);
                    spent_before_last = meter.spent();
                    meter.foresee(meter.spent().saturating_mul(growth - 1))?;
                }
                let grid = solved.insert(self.solve_directly(size, meter)?);
                if subject == Subject::Outcomes {
                    grid.reduce_to_outcomes();
                }
                let Some(leaps) = leaps else { return Ok(None) };
                match fold_search::propose(grid, leaps.corner, meter)? {
                    Some(fold) => check_fold(leaps, subject, fold, meter),
                    None => Ok(None),
                }
            })();
            match (attempt, solved) {
                (Ok(Some(proved)), _) => return Ok(Findings::fold(proved, size)),
                (Ok(None), Some(grid)) if sides == last => {
                    return Ok(Findings::Unproved(grid, None));
                }
                (Ok(None), grid) => solved = grid,
                (Err(error), Some(grid)) if goal.may_stop_at(&error) => {
                    return Ok(Findings::Unproved(grid, Some(error)));
                }
                (Err(error), _) => return Err(error),
            }
            side = side.saturating_mul(2);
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

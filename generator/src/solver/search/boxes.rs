//! The search for two coordinates or three.

use super::{FIRST_SIDE, Findings, Goal};
use crate::error::Result;
use crate::game::Shape;
use crate::meter::Meter;
use crate::pattern::check::{Subject, check_fold};
use crate::pattern::fold_search;
use crate::solver::Solver;
use crate::space::Size;

const LONGEST_ASPECT: u64 = 64;
/// Where the search for a pattern that cannot be proved stops, unless a size is given.
const LARGEST_OBSERVED_SIDE: u64 = 1 << 10;

impl Solver<'_> {
    /// Solves boxes of twice the side each time.
    pub(super) fn search_boxes(
        &self,
        goal: Goal,
        subject: Subject,
        meter: &mut Meter<'_>,
    ) -> Result<Findings> {
        let leaps = if let Shape::Leaps(leaps) = self.game.shape() { Some(leaps) } else { None };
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

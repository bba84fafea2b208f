//! Patterns that are seen but not proved.

use super::{Pattern, Solver};
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::base::space::{MAX_DIMENSIONS, Size};
use crate::methods::solve_box;
use crate::moves::{Shape, Subject};
use crate::pattern::{PASSES, fold_search, period_search};
use crate::table::Layout;
use crate::table::grid::Grid;

const FIRST_SIDE: u64 = 8;
/// Where a survey stops unless a size is given, by the number of coordinates.
const LAST_SIDES: [u64; MAX_DIMENSIONS] = [1 << 22, 1 << 10, 64, 16, 8, 8, 4, 4];

impl Solver<'_> {
    /// The pattern in what a strategy has `seen`, or else in a survey.
    pub(super) fn observe(
        &self,
        subject: Subject,
        seen: Option<Grid>,
        within: Option<Size>,
        meter: &mut Meter<'_>,
    ) -> Result<Pattern> {
        let mut grid = seen.map_or_else(|| self.survey(subject, within, meter), Ok)?;
        if subject == Subject::Outcomes && self.game.has_values() {
            grid.reduce_to_outcomes();
        }
        let largest_constant = self.game.largest_constant();
        let is_long_enough = grid.size.sides().iter().all(|side| side / PASSES >= largest_constant);
        let layout = if is_long_enough { self.repetition(&grid)? } else { None };
        #[cfg(feature = "full")]
        let layout = layout.map_or_else(|| self.automaton(&grid), |it| Ok(Some(it)))?;
        Ok(match layout {
            Some(layout) => Pattern::observed(layout, grid.size),
            None => Pattern::unknown(grid.size, largest_constant),
        })
    }

    #[cfg(feature = "full")]
    fn automaton(&self, grid: &Grid) -> Result<Option<Layout>> {
        let mut meter = self.meter().with_work(self.limits.work / 10);
        match crate::methods::automaton::observe(self.game, grid, &mut meter) {
            Err(limit) if limit.is_over_budget() => Ok(None),
            found => Ok(found?.map(Layout::from)),
        }
    }

    /// The size that is given; or else the largest box that the limits allow, up to a fixed one.
    fn survey(
        &self,
        subject: Subject,
        within: Option<Size>,
        meter: &mut Meter<'_>,
    ) -> Result<Grid> {
        if let Some(size) = within {
            return solve_box(self.game, subject, size, meter);
        }
        let dimensions = self.game.dimensions();
        let last = LAST_SIDES[dimensions - 1];
        let mut solve =
            |side| solve_box(self.game, subject, Size::of(&vec![side; dimensions]), meter);
        let (mut side, mut solved) = (FIRST_SIDE.min(last), None);
        loop {
            match (solve(side), solved) {
                (Ok(grid), _) if side >= last => return Ok(grid),
                (Ok(grid), _) => (side, solved) = (side * 2, Some(grid)),
                (Err(limit), Some(grid)) if limit.is_over_budget() => return Ok(grid),
                (Err(error), _) => return Err(error),
            }
        }
    }

    /// A period or a fold that gives all of `grid`.
    fn repetition(&self, grid: &Grid) -> Result<Option<Layout>> {
        // This reads the solved values only a few times, so it needs no limit on work.
        let mut meter = self.meter().with_work(u64::MAX);
        Ok(match (self.game.dimensions(), self.game.shape()) {
            (1, _) => period_search::observe(grid, &meter)?.map(Layout::Periodic),
            (2, shape) => {
                let corner = if let Shape::Leaps(leaps) = shape { leaps.corner } else { [0, 0] };
                let fold = fold_search::propose(grid, corner, &mut meter)?;
                fold.filter(|fold| fold_search::fits(fold, grid)).map(Layout::Fold)
            }
            _ => None,
        })
    }
}

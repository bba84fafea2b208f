//! The routes to every value within a size.

use super::Solver;
use super::search::{Findings, Goal};
use crate::error::Result;
use crate::game::Shape;
use crate::meter::Meter;
use crate::pattern::check::Subject;
use crate::solve::grid::Grid;
use crate::solve::leap_sweep::LeapSweep;
use crate::solve::recursion::Recursion;
use crate::space::Size;

impl Solver<'_> {
    /// By the fastest route, which may be to write a proved pattern out.
    pub(super) fn solve(&self, size: Size, meter: &mut Meter<'_>) -> Result<Grid> {
        let longest = size.sides().iter().copied().max().unwrap_or(0);
        let square = longest.saturating_mul(longest);
        let findings = match self.game.shape() {
            Shape::Heaps(_) => Some(self.search(Goal::Values(size), Subject::Values, meter)?),
            // Leaps that raise a coordinate reach most of the square from a thin table.
            Shape::Leaps(leaps)
                if leaps.largest_rise() > 0 && square / 16 > size.volume().max(1 << 16) =>
            {
                let mut meter = self.meter().with_work(square.min(self.limits.work));
                let found = self.search(Goal::Pattern(None), Subject::Values, &mut meter);
                found.ok().filter(|it| matches!(it, Findings::Proved(..)))
            }
            _ => None,
        };
        match findings {
            Some(Findings::Proved(pattern, _)) => pattern.unroll(size, meter),
            Some(Findings::Unproved(grid, limit)) => limit.map_or(Ok(grid), Err),
            None => self.solve_directly(size, meter),
        }
    }

    /// By a sweep or the recursion, with no look for a pattern.
    pub(super) fn solve_directly(&self, size: Size, meter: &mut Meter<'_>) -> Result<Grid> {
        if let Shape::Leaps(leaps) = self.game.shape()
            && let Some(sweep) = LeapSweep::plan(leaps, size)
        {
            return sweep.run(meter);
        }
        self.recurse(size, meter)
    }

    pub(super) fn recurse(&self, size: Size, meter: &mut Meter<'_>) -> Result<Grid> {
        let mut recursion = Recursion::new(self.game, size, meter)?;
        recursion.fill()?;
        Ok(recursion.into_grid())
    }
}

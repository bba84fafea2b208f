//! Solves more and more of a game, until a pattern is proved or the goal is met.

mod boxes;
mod heaps;

use super::Solver;
use crate::error::{Error, Result};
use crate::game::Shape;
use crate::meter::Meter;
use crate::pattern::check::{Proved, Subject};
use crate::pattern::forms::{Fold, Periodic};
use crate::solve::grid::Grid;
use crate::space::Size;
use crate::table::Layout;

const FIRST_SIDE: u64 = 32;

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
            // It reduces each box to outcomes itself, before it looks for a fold.
            _ => return self.search_boxes(goal, subject, meter),
        };
        if let (Findings::Unproved(grid, _), Subject::Outcomes) = (&mut findings, subject) {
            grid.reduce_to_outcomes();
        }
        Ok(findings)
    }
}

//! Patterns that are seen but not proved.

use super::{Pattern, Solver};
use crate::error::Result;
use crate::game::Shape;
use crate::meter::Meter;
use crate::pattern::{fold_search, period_search};
use crate::proof::Subject;
use crate::space::Size;
use crate::strategy::{Evidence, solve_box};
use crate::table::Layout;
use crate::table::grid::Grid;

/// How often what was solved must have passed the longest fixed move. Until a move has had a hand
/// in the values, and in those that follow from them, they say nothing about larger positions.
pub(crate) const PASSES: u64 = 4;
const FIRST_SIDE: u64 = 8;
/// Where a survey stops unless a size is given, for one coordinate and for two.
const LAST_SIDES: [u64; 2] = [1 << 22, 1 << 10];

impl Solver<'_> {
    /// The first pattern that the strategies have `seen`, or else that a survey shows. Periods
    /// and folds come before any other.
    pub(super) fn observe(
        &self,
        subject: Subject,
        mut seen: Vec<Evidence>,
        within: Option<Size>,
        meter: &mut Meter<'_>,
    ) -> Result<Pattern> {
        if !seen.iter().any(|evidence| matches!(evidence, Evidence::Solved(_))) {
            seen.insert(0, Evidence::Solved(self.survey(subject, within, meter)?));
        }
        let (longest_move, mut unknown) = (self.game.longest_move(), None);
        for evidence in seen {
            let (Evidence::Solved(Grid { size, .. }) | Evidence::Fits(_, size)) = evidence;
            let is_long_enough = size.sides().iter().any(|side| side / PASSES >= longest_move);
            let layout = match evidence {
                Evidence::Fits(layout, _) => Some(layout).filter(|_| is_long_enough),
                Evidence::Solved(grid)
                    if size.sides().iter().all(|it| it / PASSES >= longest_move) =>
                {
                    self.repetition(subject, grid)?
                }
                Evidence::Solved(_) => None,
            };
            match layout {
                Some(layout) => return Ok(Pattern::observed(layout, size)),
                None => unknown = unknown.or(Some(size)),
            }
        }
        Ok(Pattern::unknown(unknown.expect("something was solved"), longest_move))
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
        let last = LAST_SIDES.get(dimensions - 1).copied().unwrap_or(2);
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
    fn repetition(&self, subject: Subject, mut grid: Grid) -> Result<Option<Layout>> {
        if subject == Subject::Outcomes && self.game.has_values() {
            grid.reduce_to_outcomes();
        }
        // This reads the solved values only a few times, so it needs no limit on work.
        let mut meter = self.meter().with_work(u64::MAX);
        Ok(match (self.game.dimensions(), self.game.shape()) {
            (1, _) => period_search::observe(&grid, &meter)?.map(Layout::Periodic),
            (2, shape) => {
                let corner = if let Shape::Leaps(leaps) = shape { leaps.corner } else { [0, 0] };
                let fold = fold_search::propose(&grid, corner, &mut meter)?;
                fold.filter(|fold| fold_search::fits(fold, &grid)).map(Layout::Fold)
            }
            _ => None,
        })
    }
}

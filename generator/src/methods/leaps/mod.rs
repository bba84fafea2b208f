//! Fixed leaps on two coordinates: sweeps squares of the board, until a fold of it is proved.

pub(crate) mod sweep;

use super::{Known, Question, Reply, Scope};
use crate::base::error::{Error, Result};
use crate::base::meter::Meter;
use crate::base::space::Size;
use crate::moves::leaps::Leaps;
use crate::moves::{Shape, Subject};
use crate::pattern::fold_search;
use crate::proof::{Proved, check_fold};
use crate::table::Layout;
use crate::table::forms::Fold;
use crate::table::grid::Grid;
use sweep::LeapSweep;

const FIRST_SIDE: u64 = 32;
const LONGEST_ASPECT: u64 = 64;

pub(super) fn attempt(question: &Question<'_>, meter: &mut Meter<'_>) -> Result<Reply> {
    let Shape::Leaps(leaps) = question.game.shape() else {
        return Ok(Reply::Declined("the rules are not fixed leaps on two coordinates"));
    };
    let board = Board { question, leaps };
    match question.scope {
        Scope::Size(size) => board.table(size, meter),
        Scope::Positions(positions) => {
            // A fold is seen in a square, and the options of the positions must be in it.
            let reach = positions.iter().max().unwrap_or(&0).saturating_add(1);
            let side = reach.saturating_add(leaps.largest_rise());
            Ok(match board.search([side; 2], meter)? {
                Found::Values(grid, None) => {
                    Known::Within(Layout::Dense(grid), Size::of(&[reach; 2])).into()
                }
                found => found.into(),
            })
        }
        Scope::Everywhere(Some(size)) => {
            // A sliver shows no fold, and leaps out of it can cost the square of its length.
            let [width, height] = [0, 1].map(|axis| size.sides()[axis]);
            let longest = width.min(height).saturating_mul(LONGEST_ASPECT).max(FIRST_SIDE);
            Ok(board.search([width.min(longest), height.min(longest)], meter)?.into())
        }
        Scope::Everywhere(None) => Ok(board.search([u64::MAX; 2], meter)?.into()),
        Scope::Sum(_) => Ok(Reply::Declined("it solves one piece, and these make one position")),
        Scope::Counts(_) => Ok(Reply::Declined("a fold is not counted")),
    }
}

enum Found {
    Fold(Proved<Fold>, Size),
    /// The last box that was solved, and the limit that ended the search, if one did.
    Values(Grid, Option<Error>),
}

impl From<Found> for Reply {
    fn from(found: Found) -> Self {
        match found {
            Found::Fold(fold, solved) => Known::Proved(fold.into_layout(), solved).into(),
            Found::Values(grid, limit) => Self::unproved(grid, limit),
        }
    }
}

struct Board<'a> {
    question: &'a Question<'a>,
    leaps: &'a Leaps,
}

impl Board<'_> {
    fn table(&self, size: Size, meter: &mut Meter<'_>) -> Result<Reply> {
        // Leaps that raise a coordinate reach most of the square from a thin table.
        let beyond_the_corner =
            |axis: usize| size.sides()[axis].saturating_sub(self.leaps.corner[axis]);
        let [width, height] = [0, 1].map(beyond_the_corner);
        let square = width.max(height).saturating_pow(2);
        let is_thin = square / 16 > width.saturating_mul(height).max(1 << 16);
        // And outcomes may fit as bits, where the sweep's bytes do not.
        let fits_only_in_bits = !meter.limits_the_total() && size.volume() > meter.room();
        if (is_thin && self.leaps.largest_rise() > 0) || fits_only_in_bits {
            let mut meter = meter.with_work(square.min(meter.left()));
            match self.search([u64::MAX; 2], &mut meter) {
                Ok(found @ Found::Fold(..)) => return Ok(found.into()),
                Err(error) if !error.is_over_budget() => return Err(error),
                _ => {}
            }
        }
        Ok(match LeapSweep::plan(self.leaps, size) {
            Some(sweep) => Known::Table(Layout::Dense(self.swept(&sweep, meter)?)).into(),
            None => Reply::Declined("the leaps are too many or too long to sweep"),
        })
    }

    /// Solves boxes of twice the side each time, up to `last`.
    fn search(&self, last: [u64; 2], meter: &mut Meter<'_>) -> Result<Found> {
        let (mut side, mut solved, mut spent_before) = (FIRST_SIDE, None, 0);
        loop {
            let sides =
                [0, 1].map(|axis| last[axis].min(side.saturating_add(self.leaps.corner[axis])));
            // The work grows at least as it last did, so a box that must fail is not begun.
            let growth = meter.spent().checked_div(spent_before).unwrap_or(1).min(4);
            spent_before = meter.spent();
            let is_foreseen = sides != last && meter.limits_the_total();
            let foreseen = if is_foreseen { spent_before.saturating_mul(growth - 1) } else { 0 };

            let size = Size::of(&sides);
            let proof = (meter.foresee(foreseen))
                .and_then(|()| self.solve(size, meter))
                .and_then(|grid| self.prove(solved.insert(grid), meter));
            match (proof, solved) {
                (Ok(Some(fold)), _) => return Ok(Found::Fold(fold, size)),
                (Ok(None), Some(grid)) if sides == last => return Ok(Found::Values(grid, None)),
                (Ok(None), grid) => (solved, side) = (grid, side.saturating_mul(2)),
                (Err(limit), Some(grid)) if limit.is_over_budget() => {
                    return Ok(Found::Values(grid, Some(limit)));
                }
                (Err(error), _) => return Err(error),
            }
        }
    }

    fn solve(&self, size: Size, meter: &mut Meter<'_>) -> Result<Grid> {
        let Question { game, subject, .. } = *self.question;
        let mut grid = match LeapSweep::plan(self.leaps, size) {
            Some(sweep) => return self.swept(&sweep, meter),
            // The list's own turn for this method declines such a size.
            None => super::solve_box(game, subject, size, meter)?,
        };
        if subject == Subject::Outcomes {
            grid.reduce_to_outcomes();
        }
        Ok(grid)
    }

    fn swept(&self, sweep: &LeapSweep<'_>, meter: &mut Meter<'_>) -> Result<Grid> {
        let mut grid = sweep.run(self.question.game.convention().misere, meter)?;
        if self.question.subject == Subject::Outcomes {
            grid.reduce_to_outcomes();
        }
        Ok(grid)
    }

    fn prove(&self, grid: &Grid, meter: &mut Meter<'_>) -> Result<Option<Proved<Fold>>> {
        let Some(fold) = fold_search::propose(grid, self.leaps.corner, meter)? else {
            return Ok(None);
        };
        let misere = self.question.game.convention().misere;
        check_fold(self.leaps, self.question.subject, misere, fold, meter)
    }
}

//! Fixed leaps on two coordinates: sweeps squares of the board, until a fold of it is proved.

mod sweep;

use std::sync::Arc;

use super::Question;
use super::question::{Method, Role, Stop, Try};
use super::solution::{Guess, Lookup, Proof, Solution};
use crate::base::error::{Error, Result, unless_over_budget};
use crate::base::meter::{Limits, Meter};
use crate::base::space::Size;
use crate::moves::leaps::Leaps;
use crate::moves::{Shape, Subject};
use crate::pattern::{fold_search, outgrows};
use crate::proof::{Proved, check_fold};
use crate::table::dense::Dense;
use crate::table::fold::Fold;
use crate::table::grid::Grid;
use sweep::LeapSweep;

const FIRST_SIDE: u64 = 32;
const LONGEST_ASPECT: u64 = 64;

pub(super) const METHOD: Method = Method {
    table: Some(|question, &size, meter| LeapSolver::of(question)?.table(size, meter)),
    prove: Some(prove),
    observe: Some(observe),
    positions: Some(positions),
    ..Method::new("leaps", Role::Specialist)
};

fn prove(question: &Question<'_>, within: &Option<Size>, meter: &mut Meter<'_>) -> Try<Proof> {
    let board = LeapSolver::of(question)?;
    let [width, height] = [0, 1].map(|axis| within.map_or(u64::MAX, |size| size.sides()[axis]));
    // A sliver shows no fold, and leaps out of it can cost the square of its length.
    let longest = width.min(height).saturating_mul(LONGEST_ASPECT).max(FIRST_SIDE);
    match board.search([width.min(longest), height.min(longest)], meter)? {
        FoldOrSquare::Fold(proof) => Ok(proof),
        FoldOrSquare::Square(grid, limit) => Err(Stop::unproved(grid, limit)),
    }
}

/// A fold may show in any game of two coordinates.
fn observe(question: &Question<'_>, solved: &Grid, meter: &mut Meter<'_>) -> Try<Guess> {
    let game = question.game;
    if game.dimensions() != 2 || !outgrows(solved.size, game.largest_constant()) {
        return Err(Stop::Declined("what was solved can show no fold"));
    }
    let corner = if let Shape::Leaps(leaps) = game.shape() { leaps.corner } else { [0, 0] };
    // This reads the solved values only a few times, so it needs no limit on work.
    let mut meter = Limits { work: u64::MAX, ..meter.limits() }.meter();
    let fold = fold_search::propose(solved, corner, true, &mut meter)?;
    let fold = fold.filter(|fold| fold_search::fits(fold, solved));
    Ok(Guess { pattern: Arc::new(fold.ok_or(Stop::Declined("no fold shows"))?), guide: None })
}

fn positions(
    question: &Question<'_>,
    positions: &[u64],
    meter: &mut Meter<'_>,
) -> Try<Box<dyn Solution>> {
    let board = LeapSolver::of(question)?;
    // A fold is seen in a square, and the options of the positions must be in it.
    let reach = positions.iter().max().unwrap_or(&0).saturating_add(1);
    let side = reach.saturating_add(board.leaps.largest_rise());
    Ok(Box::new(match board.search([side; 2], meter)? {
        FoldOrSquare::Fold(proof) => proof.into_lookup(question.subject),
        FoldOrSquare::Square(grid, None) => {
            Lookup::within(Dense::Cells(grid), question.subject, Size::of(&[reach; 2]))
        }
        FoldOrSquare::Square(grid, limit) => return Err(Stop::unproved(grid, limit)),
    }))
}

/// Where the search for a fold ended.
enum FoldOrSquare {
    Fold(Proof),
    /// The last box that was solved, and the limit that ended the search, if one did.
    Square(Grid, Option<Error>),
}

struct LeapSolver<'a> {
    question: &'a Question<'a>,
    leaps: &'a Leaps,
}

impl<'a> LeapSolver<'a> {
    fn of(question: &'a Question<'a>) -> Try<Self> {
        match question.game.shape() {
            Shape::Leaps(leaps) => Ok(Self { question, leaps }),
            _ => Err(Stop::Declined("the rules are not fixed leaps on two coordinates")),
        }
    }

    fn table(&self, size: Size, meter: &mut Meter<'_>) -> Try<Dense> {
        // Leaps that raise a coordinate reach most of the square from a thin table.
        let beyond_the_corner =
            |axis: usize| size.sides()[axis].saturating_sub(self.leaps.corner[axis]);
        let [width, height] = [0, 1].map(beyond_the_corner);
        let square = width.max(height).saturating_pow(2);
        let is_thin = square / 16 > width.saturating_mul(height).max(1 << 16);
        // And outcomes may fit as bits, where the sweep's bytes do not.
        let fits_only_in_bits = !meter.limits_the_total() && size.volume() > meter.room.left();
        if (is_thin && self.leaps.largest_rise() > 0) || fits_only_in_bits {
            let found =
                unless_over_budget(meter.share(square, |it| self.search([u64::MAX; 2], it)))?;
            if let Some(FoldOrSquare::Fold(proof)) = found {
                let in_bits = self.question.subject == Subject::Outcomes;
                return Ok(Dense::of(&**proof.pattern.pattern(), size, in_bits, meter)?);
            }
        }
        let sweep = LeapSweep::plan(self.leaps, size);
        let sweep = sweep.ok_or(Stop::Declined("the leaps are too many or too long to sweep"))?;
        Ok(Dense::Cells(self.swept(&sweep, meter)?))
    }

    /// Solves boxes of twice the side each time, up to `last`.
    fn search(&self, last: [u64; 2], meter: &mut Meter<'_>) -> Result<FoldOrSquare> {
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
                (Ok(Some(fold)), _) => {
                    let proof = Proof { pattern: fold.into_layout(), searched: size, guide: None };
                    return Ok(FoldOrSquare::Fold(proof));
                }
                (Ok(None), Some(grid)) if sides == last => {
                    return Ok(FoldOrSquare::Square(grid, None));
                }
                (Ok(None), grid) => (solved, side) = (grid, side.saturating_mul(2)),
                (Err(limit), Some(grid)) if limit.is_over_budget() => {
                    return Ok(FoldOrSquare::Square(grid, Some(limit)));
                }
                (Err(error), _) => return Err(error),
            }
        }
    }

    fn solve(&self, size: Size, meter: &mut Meter<'_>) -> Result<Grid> {
        let mut grid = match LeapSweep::plan(self.leaps, size) {
            Some(sweep) => return self.swept(&sweep, meter),
            // The list's own turn for this method declines such a size.
            None => self.question.grid(size, meter)?,
        };
        if self.question.subject == Subject::Outcomes {
            grid.reduce_to_outcomes();
        }
        Ok(grid)
    }

    fn swept(&self, sweep: &LeapSweep<'_>, meter: &mut Meter<'_>) -> Result<Grid> {
        let mut grid = sweep.run(self.question.game.convention().misere, meter)?;
        grid.cells.release();
        if self.question.subject == Subject::Outcomes {
            grid.reduce_to_outcomes();
        }
        Ok(grid)
    }

    fn prove(&self, grid: &Grid, meter: &mut Meter<'_>) -> Result<Option<Proved<Fold>>> {
        let Some(fold) = fold_search::propose(grid, self.leaps.corner, false, meter)? else {
            return Ok(None);
        };
        let misere = self.question.game.convention().misere;
        check_fold(self.leaps, self.question.subject, misere, fold, meter)
    }
}

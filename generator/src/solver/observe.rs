//! Patterns that are seen but not proved.

use super::{Pattern, Solver};
use crate::base::{MAX_DIMENSIONS, Meter, Result, Size};
use crate::methods::{Guess, Question, Stop};
use crate::moves::Subject;
use crate::table::Grid;

const FIRST_SIDE: u64 = 8;
/// Where a survey stops unless a size is given, by the number of coordinates.
const LAST_SIDES: [u64; MAX_DIMENSIONS] = [1 << 22, 1 << 10, 64, 16, 8, 8, 4, 4];

impl Solver<'_> {
    /// The pattern in what a method has `seen`, or else in a survey; and its lookup, if it has one.
    pub(super) fn observe(
        &self,
        subject: Subject,
        seen: Option<Box<Grid>>,
        within: Option<Size>,
        meter: &mut Meter,
    ) -> Result<(Pattern, Option<Guess>)> {
        self.ask(subject, |question| {
            let mut grid =
                seen.map_or_else(|| survey(question, within, meter), |seen| Ok(*seen))?;
            if subject == Subject::Outcomes && self.game.has_values() {
                grid.reduce_to_outcomes();
            }
            let origin = self.origin(subject);
            // The survey may have spent all the work.
            match question.observe(&grid, &mut self.meter()) {
                Ok(guess) => {
                    Ok((Pattern::observed(guess.pattern.clone(), grid.size, origin), Some(guess)))
                }
                Err(Stop::Failed(error)) => Err(error),
                Err(_) => {
                    Ok((Pattern::unknown(grid.size, self.game.largest_constant(), origin), None))
                }
            }
        })
    }
}

/// The size that is given; or else the largest box that the limits allow, up to a fixed one.
fn survey(question: &Question, within: Option<Size>, meter: &mut Meter) -> Result<Grid> {
    if let Some(size) = within {
        return question.grid(size, meter);
    }
    let dimensions = question.game.dimensions();
    let last = LAST_SIDES[dimensions - 1];
    let mut solve = |side| question.grid(Size::of(&vec![side; dimensions]), meter);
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

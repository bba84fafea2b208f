//! Retrograde analysis of rules: the one method that gives draws and distances.
//!
//! It makes a graph of every position that can be reached, for the tablebase's solver. The nodes
//! are single positions if they can be, and otherwise multisets of parts, which cost several times as much.

mod positions;
mod reach;

pub(crate) use reach::{Reach, Starts};

use super::Question;
use super::question::{Method, Role, Stop, Try};
use super::solution::Solution;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::base::space::Size;
use crate::game::Game;
use crate::moves::Subject;
use crate::table::dense::Dense;
use crate::table::grid::{Grid, code_of};

pub(crate) const METHOD: Method = Method {
    table: Some(|question, &size, meter| {
        Ok(Dense::Cells(table(with_draws(question)?, size, meter)?))
    }),
    positions: Some(|question, each, meter| {
        Ok(Box::new(Reach::solve(with_draws(question)?, Starts::Each(each), meter)?))
    }),
    sum: Some(|question, sum, meter| {
        Ok(Box::new(Reach::solve(with_draws(question)?, Starts::Sum(sum), meter)?))
    }),
    ..Method::new("retrograde", Role::General)
};

fn with_draws<'a>(question: &Question<'a>) -> Try<&'a Game> {
    match question.game.convention().draws {
        true => Ok(question.game),
        false => Err(Stop::Declined("it stores every move, which only a game with draws needs")),
    }
}

fn table(game: &Game, size: Size, meter: &mut Meter<'_>) -> Result<Grid> {
    let reach = Reach::solve(game, Starts::Within(size), meter)?;
    let mut grid = Grid::tabulate(size, meter, &mut |_| None)?;
    for (position, verdict) in reach.positions() {
        if let Some(index) = size.index(position) {
            grid.cells.set(index, code_of(verdict.outcome().code())?, meter)?;
        }
    }
    Ok(grid)
}

impl Solution for Reach {
    fn subject(&self) -> Subject {
        Subject::Outcomes
    }

    fn value(&mut self, game: &Game, parts: &[u64], meter: &mut Meter<'_>) -> Result<Option<u128>> {
        let mut verdict = self.verdict(game, parts, meter)?;
        if verdict.is_none() && game.contains_all(parts, meter)? {
            // The limit on memory is for one graph at a time.
            self.clear(meter)?;
            *self = Self::solve(game, Starts::Sum(parts), meter)?;
            verdict = self.verdict(game, parts, meter)?;
        }
        Ok(verdict.map(|verdict| verdict.outcome().code().into()))
    }

    fn covers(&self, position: &[u64]) -> bool {
        self.verdict_alone(position).is_some()
    }

    fn judges_sums(&self) -> bool {
        true
    }
}

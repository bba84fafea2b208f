//! Retrograde analysis of rules: the one method that gives draws and distances.
//!
//! It makes a graph of every position that can be reached, for the tablebase's solver. The nodes
//! are single positions if they can be, and otherwise whole sums, which cost several times as much.

mod best;
mod positions;
mod reach;
mod singles;
mod wholes;

pub(crate) use reach::{Reach, Starts};

use super::{Known, Lookup, Question, Reply, Scope};
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::base::space::Size;
use crate::game::Game;
use crate::table::Layout;
use crate::table::grid::{Grid, code_of};
use crate::tablebase::solved::outcome_of;

pub(super) fn attempt(question: &Question<'_>, meter: &mut Meter<'_>) -> Result<Reply> {
    let game = question.game;
    if !game.convention().draws {
        return Ok(Reply::Declined("it stores every move, which only a game with draws needs"));
    }
    let starts = match question.scope {
        Scope::Size(size) => {
            return Ok(Known::Table(Layout::Dense(table(game, size, meter)?)).into());
        }
        Scope::Positions(positions) => Starts::Each(positions),
        Scope::Sum(parts) => Starts::Sum(parts),
        _ => return Ok(Reply::Declined("it solves only the positions that can be reached")),
    };
    Ok(Known::OnDemand(Box::new(Reach::solve(game, starts, meter)?)).into())
}

fn table(game: &Game, size: Size, meter: &mut Meter<'_>) -> Result<Grid> {
    let reach = Reach::solve(game, Starts::Within(size), meter)?;
    meter.hold(reach.bytes().saturating_add(size.volume()))?;
    let mut grid = Grid::tabulate(size, meter, |_| None)?;
    for (position, code) in reach.positions() {
        if let Some(index) = size.index(position) {
            grid.cells.set(index, code_of(outcome_of(code).code())?, meter)?;
        }
    }
    Ok(grid)
}

impl Lookup for Reach {
    fn value(&mut self, game: &Game, parts: &[u64], meter: &mut Meter<'_>) -> Result<Option<u128>> {
        let mut code = self.code(game, parts, meter)?;
        if code.is_none() && game.contains_all(parts, meter)? {
            // The limit on memory is for one graph at a time.
            self.clear(meter)?;
            *self = Self::solve(game, Starts::Sum(parts), meter)?;
            code = self.code(game, parts, meter)?;
        }
        Ok(code.map(|code| outcome_of(code).code().into()))
    }

    fn covers(&self, position: &[u64]) -> bool {
        self.code_alone(position).is_some()
    }

    fn judges_sums(&self) -> bool {
        true
    }
}

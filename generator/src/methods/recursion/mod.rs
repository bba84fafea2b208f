//! The memoised Sprague-Grundy recursion. It solves any game under normal play.

mod stack;

pub(crate) use stack::Recursion;

use super::memo::Memo;
use super::{Known, Lookup, Question, Reply, Scope};
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::base::space::Size;
use crate::game::Game;
use crate::table::Layout;
use crate::table::grid::{Grid, UNKNOWN, value_of};

pub(super) fn attempt(question: &Question<'_>, meter: &mut Meter<'_>) -> Result<Reply> {
    let game = question.game;
    if !game.has_values() {
        return Ok(Reply::Declined("it finds Grundy values, and this game has none"));
    }
    Ok(match question.scope {
        Scope::Size(size) => Known::Table(Layout::Dense(table(game, size, meter)?)).into(),
        Scope::Positions(positions) => {
            let mut memo = Memo::around(positions, game.dimensions(), meter)?;
            let mut recursion = Recursion::new(game, &mut memo, meter);
            for position in positions.chunks_exact(game.dimensions()) {
                recursion.solve(position)?;
            }
            drop(recursion);
            Known::OnDemand(Box::new(memo)).into()
        }
        _ => Reply::Declined("it solves one position at a time"),
    })
}

pub(crate) fn table(game: &Game, size: Size, meter: &mut Meter<'_>) -> Result<Grid> {
    let mut memo = Memo::new(size, meter)?;
    Recursion::new(game, &mut memo, meter).fill()?;
    Ok(memo.grid)
}

/// The memo goes on from where it stopped.
impl Lookup for Memo {
    fn value(&mut self, game: &Game, parts: &[u64], meter: &mut Meter<'_>) -> Result<Option<u128>> {
        let mut sum = 0;
        for part in parts.chunks_exact(game.dimensions()) {
            let value = match self.get(part, meter)? {
                UNKNOWN => Recursion::new(game, self, meter).solve(part)?,
                code => value_of(code),
            };
            let Some(value) = value else { return Ok(None) };
            sum ^= u128::from(value);
        }
        Ok(Some(sum))
    }
}

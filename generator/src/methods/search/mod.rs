//! The search for outcomes alone, which leaves a position at its first losing option. It is the
//! last resort under misère play.

mod descent;
mod guide;
mod in_order;
mod judge;
mod line;
mod nim_heaps;
mod pending;
mod reader;
mod wholes;

use super::memo::Memo;
use super::recursion::{self, Recursion};
use super::{Known, Question, Reply, Scope};
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::base::space::Size;
use crate::game::Game;
use crate::moves::{Shape, Splitting, Subject};
use crate::table::Layout;
use crate::table::bits::Bits;
use crate::table::grid::{Code, SOLVED};
use descent::Descent;
use in_order::Obstacle;
use judge::Judge;
use wholes::Wholes;

const LOST: Code = SOLVED;
const WON: Code = SOLVED + 1;

/// The work that is spent on faults which the search itself might pass by.
const STEPS_FOR_FAULTS: u64 = 1 << 24;

const SPLITS: Reply = Reply::Declined("a move splits, so the values are needed");

pub(super) fn attempt(question: &Question<'_>, meter: &mut Meter<'_>) -> Result<Reply> {
    let game = question.game;
    if question.subject == Subject::Values || game.convention().draws {
        return Ok(Reply::Declined("it finds only wins and losses"));
    }
    if game.has_values() && game.moves().splitting() == Splitting::Sometimes {
        return Ok(SPLITS);
    }
    let (positions, parts_each) = match question.scope {
        Scope::Size(size) => return table(game, size, meter),
        Scope::Positions(positions) => (positions, game.dimensions()),
        Scope::Sum(parts) => (parts, parts.len().max(1)),
        _ => return Ok(Reply::Declined("it solves one position at a time")),
    };
    // Under normal play the recursion has had its glance.
    if !game.has_values() {
        let mut positions = positions.chunks_exact(game.dimensions());
        look_for_faults(game, meter, |recursion| {
            positions.try_for_each(|position| recursion.solve(position).map(drop))
        })?;
    }
    let mut judge = Judge::new(game, positions, meter)?;
    for parts in positions.chunks_exact(parts_each) {
        judge.outcome(game, parts, meter)?;
    }
    Ok(Reply::Answered(judge.into_solution()))
}

/// A table vouches for every move in it, so it is an error that one goes round or has no value.
fn table(game: &Game, size: Size, meter: &mut Meter<'_>) -> Result<Reply> {
    let obstacle = match in_order::table(game, size, meter)? {
        Ok(bits) => return Ok(Known::Table(Layout::Bits(bits)).into()),
        Err(obstacle) => obstacle,
    };
    match obstacle {
        Obstacle::Split if game.has_values() => return Ok(SPLITS),
        Obstacle::Later if game.has_values() => {
            return Ok(Reply::Declined("moves lead onward, so every one must be followed"));
        }
        Obstacle::Later if game.moves().splitting() != Splitting::Sometimes => {
            if game.shape() == &Shape::Unknown {
                unless_over_budget(recursion::table(game, size, meter).map(drop))?;
                meter.solved_one();
            }
            if let Some(memo) = table_by_descent(game, size, meter)? {
                return Ok(Known::Table(Layout::Dense(memo.grid)).into());
            }
        }
        _ => {}
    }
    look_for_faults(game, meter, |recursion| {
        size.each(|_, position| recursion.solve(position).map(drop))
    })?;
    Ok(Known::Table(Layout::Bits(table_of_wholes(game, size, meter)?)).into())
}

/// `None` if a move splits.
fn table_by_descent(game: &Game, size: Size, meter: &mut Meter<'_>) -> Result<Option<Memo>> {
    let mut memo = Memo::new(size, meter)?;
    let mut descent = Descent::new(game, &mut memo, meter);
    for (done, position) in (0..).zip(size.points()) {
        descent.meter().reached(done);
        if descent.solve(&position)?.is_none() {
            return Ok(None);
        }
    }
    drop(descent);
    Ok(Some(memo))
}

/// Each position's sums grow out of the last one's without bound, so the limit on one position
/// covers them all.
fn table_of_wholes(game: &Game, size: Size, meter: &mut Meter<'_>) -> Result<Bits> {
    let (mut bits, mut wholes) = (Bits::won(size, meter)?, Wholes::new());
    let mut search = wholes.search(game, size.volume().div_ceil(4));
    size.each(|index, position| {
        meter.reached(index as u64);
        match search.solve(position, meter)? {
            LOST => bits.lose(index),
            WON => {}
            _ => bits.exclude(index, meter)?,
        }
        Ok(())
    })?;
    Ok(bits)
}

/// The recursion follows every move, and a cycle or a rule with no value is a fault of the game
/// whoever wins it. So a small question reports the same faults as under normal play.
fn look_for_faults(
    game: &Game,
    meter: &Meter<'_>,
    follow: impl FnOnce(&mut Recursion<'_, '_>) -> Result<()>,
) -> Result<()> {
    // A game with a shape always ends.
    if game.shape() != &Shape::Unknown {
        return Ok(());
    }
    let mut share = meter.with_work(STEPS_FOR_FAULTS.min(meter.left() / 2));
    let mut memo = Memo::around(&[], game.dimensions(), &share)?;
    unless_over_budget(follow(&mut Recursion::new(game, &mut memo, &mut share)))
}

fn unless_over_budget(result: Result<()>) -> Result<()> {
    result.or_else(|error| if error.is_over_budget() { Ok(()) } else { Err(error) })
}

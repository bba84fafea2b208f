//! The search for outcomes alone, which leaves a position at its first losing option. It is the
//! last resort under misère play.

mod descent;
mod in_order;
mod line;
mod nim_heaps;
mod pending;
mod searched;
mod sums;

use super::memo::Memo;
use super::question::{Method, Role, Stop, Try};
use super::solution::Solution;
use super::{Question, recursion};
use crate::base::error::{ErrorKind, Result, unless_over_budget};
use crate::base::meter::Meter;
use crate::base::space::Size;
use crate::game::Game;
use crate::moves::{Shape, Splitting, Subject};
use crate::table::bits::Bits;
use crate::table::dense::Dense;
use crate::table::grid::{Code, SOLVED};
use descent::Descent;
use in_order::Obstacle;
use searched::Searched;
use sums::SumOutcomes;

const LOST: Code = SOLVED;
const WON: Code = SOLVED + 1;

/// The work that is spent on faults which the search itself might pass by.
const STEPS_FOR_FAULTS: u64 = 1 << 22;

const SPLITS: Stop = Stop::Declined("a move splits, so the values are needed");

pub(super) const METHOD: Method = Method {
    table: Some(|question, &size, meter| table(suited(question)?, size, meter)),
    positions: Some(|question, each, meter| {
        solve(suited(question)?, each, question.game.dimensions(), meter)
    }),
    sum: Some(|question, sum, meter| solve(suited(question)?, sum, sum.len().max(1), meter)),
    ..Method::new("search", Role::General)
};

fn suited<'a>(question: &Question<'a>) -> Try<&'a Game> {
    let game = question.game;
    if question.subject == Subject::Values || game.convention().draws {
        return Err(Stop::Declined("it finds only wins and losses"));
    }
    if game.has_values() && game.moves().splitting() == Splitting::Sometimes {
        return Err(SPLITS);
    }
    Ok(game)
}

/// Judges the `positions`, so many coordinates `together`.
fn solve(
    game: &Game,
    positions: &[u64],
    together: usize,
    meter: &mut Meter<'_>,
) -> Try<Box<dyn Solution>> {
    look_for_faults(game, meter, &|meter| recursion::solve(game, positions, meter).map(drop))?;
    let mut searched = Searched::new(game, positions, meter)?;
    for parts in positions.chunks_exact(together) {
        searched.outcome(game, parts, meter)?;
    }
    Ok(Box::new(searched))
}

/// A table vouches for every move in it, so it is an error that one goes round or has no value.
fn table(game: &Game, size: Size, meter: &mut Meter<'_>) -> Try<Dense> {
    let obstacle = match in_order::table(game, size, meter)? {
        Ok(bits) => return Ok(Dense::Bits(bits)),
        Err(obstacle) => obstacle,
    };
    match obstacle {
        Obstacle::Split if game.has_values() => return Err(SPLITS),
        Obstacle::Later if game.has_values() => {
            return Err(Stop::Declined("moves lead onward, so every one must be followed"));
        }
        Obstacle::Later if game.moves().splitting() != Splitting::Sometimes => {
            if game.shape() == &Shape::Unknown {
                unless_over_budget(recursion::grid(game, size, meter))?;
                meter.solved_one();
            }
            if let Some(memo) = table_by_descent(game, size, meter)? {
                return Ok(Dense::Cells(memo.grid));
            }
        }
        _ => {}
    }
    look_for_faults(game, meter, &|meter| {
        recursion::grid(game, size.shrunk_to(STEPS_FOR_FAULTS), meter).map(drop)
    })?;
    Ok(Dense::Bits(table_of_sums(game, size, meter)?))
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
fn table_of_sums(game: &Game, size: Size, meter: &mut Meter<'_>) -> Result<Bits> {
    let (mut bits, mut multisets) = (Bits::won(size, meter)?, SumOutcomes::default());
    let mut search = multisets.search(game);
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
/// whoever wins it. So a small question about outcomes reports the same faults as one about values.
fn look_for_faults(
    game: &Game,
    meter: &mut Meter<'_>,
    follow: &dyn Fn(&mut Meter<'_>) -> Result<()>,
) -> Result<()> {
    // A game with a shape always ends.
    if game.shape() != &Shape::Unknown {
        return Ok(());
    }
    let steps = STEPS_FOR_FAULTS.min(meter.limits().work / 2);
    let is_short_turn = meter.left() < steps;
    match meter.share(steps, follow) {
        // Which faults are found must not depend on the turn that answers.
        Err(limit) if limit.kind() == ErrorKind::WorkLimit && is_short_turn => Err(limit),
        other => unless_over_budget(other).map(drop),
    }
}

//! Games whose moves subtract any vector of a fixed set. A solved position marks all the positions
//! that lead to it, so no position lists its options.

mod outcomes;
mod stencil;
mod values;

use super::{Known, Question, Reply, Scope};
use crate::base::error::{ErrorKind, Result};
use crate::base::meter::Meter;
use crate::base::space::Size;
use crate::moves::Subject;
use crate::table::Layout;
use stencil::Stencil;

/// Finding the set may take this much for each position, and this much more.
const STEPS_FOR_THE_SET: [u64; 2] = [1 << 10, 1 << 20];

pub(super) fn attempt(question: &Question<'_>, meter: &mut Meter<'_>) -> Result<Reply> {
    let Question { game, subject, scope } = *question;
    let size = match scope {
        Scope::Size(size) => size,
        Scope::Positions(positions) => Size::around(positions, game.dimensions()),
        _ => return Ok(Reply::Declined("it solves a box")),
    };
    let Some(program) = game.program() else { return Ok(NOT_TAKES) };
    if meter.hold(size.volume() / if subject == Subject::Values { 1 } else { 8 }).is_err()
        || size.volume() > isize::MAX as u64
    {
        return Ok(Reply::Declined("the box is too large"));
    }
    let [each, more] = STEPS_FOR_THE_SET;
    let steps = size.volume().saturating_mul(each).saturating_add(more).min(meter.left() / 8);
    let mut share = meter.with_work(steps);
    let takes = match program.takes(size, &mut share) {
        Ok(Some(takes)) if !takes.is_empty() => takes,
        Err(error) if !error.is_over_budget() => return Err(error),
        Err(_) => return Ok(Reply::Declined("the set is too large")),
        Ok(_) => return Ok(NOT_TAKES),
    };
    meter.spend_in_bulk(share.spent())?;
    let stencil = Stencil::new(takes, size, meter)?;
    let solved = match subject {
        Subject::Outcomes => {
            outcomes::solve(game, &stencil, meter).map(|it| Some(Layout::Bits(it)))
        }
        Subject::Values => values::solve(game, &stencil, meter).map(|it| it.map(Layout::Dense)),
    };
    Ok(match (solved, scope) {
        (Err(fault), _) if fault.kind() == ErrorKind::Arithmetic => {
            Reply::Declined("`where` has no value somewhere in the box")
        }
        (Err(error), _) => return Err(error),
        (Ok(None), _) => Reply::Declined("reading the options is as quick"),
        (Ok(Some(layout)), Scope::Size(_)) => Known::Table(layout).into(),
        (Ok(Some(layout)), _) => Known::Within(layout, size).into(),
    })
}

const NOT_TAKES: Reply = Reply::Declined("the moves are not known to subtract from a fixed set");

//! Games that a theorem solves outright.

use super::cycles::{Cycles, OutcomeAnswer, Subtraction};
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::base::space::Size;
use crate::moves::heaps::{Digits, ENDLESS};
use crate::proof::Proved;
use crate::table::forms::{Periodic, Repeat};
use crate::table::grid::Grid;
use crate::table::stretches::{Fill, Stretch, Stretches};

/// Sprague's theorem.
pub(crate) fn laskers_nim(digits: &Digits, meter: &Meter<'_>) -> Result<Option<Proved<Periodic>>> {
    let nim = Digits { splits: Vec::new(), ..digits.clone() };
    if digits.splits != [(0, true)] || nim.floor() != Some(0) || *nim.shrinks != [[1, ENDLESS]] {
        return Ok(None);
    }
    let values = Grid::tabulate(Size::of(&[5]), meter, |it| Some([0, 1, 2, 4, 3][it[0] as usize]))?;
    Ok(Some(Proved(Periodic { repeat: Repeat { start: 1, period: 4 }, saltus: 4, values })))
}

/// Taking from `low` to `high`: the values rise by 1 every `low` heaps, and start again after
/// `low + high`. `None` for any other game, and if the period does not fit 64 bits.
pub(crate) fn one_range(
    game: &Subtraction<'_>,
    meter: &mut Meter<'_>,
) -> Result<Option<Proved<Stretches>>> {
    let (&[[low, high]], floor) = (&game.takes[..], game.floor) else { return Ok(None) };
    // The heaps that lose come after so many that win.
    let first_loss = if game.verdict == OutcomeAnswer::MisereOutcome { low } else { 0 };
    let repeat = match (high, game.verdict) {
        (ENDLESS, OutcomeAnswer::Value) => Some((floor, low)),
        (ENDLESS, _) => {
            floor.checked_add(first_loss).and_then(|it| Some((it.checked_add(low)?, 1)))
        }
        _ => low.checked_add(high).map(|period| (floor, period)),
    };
    let Some((start, period)) = repeat.filter(|it| it.0.saturating_add(it.1) < ENDLESS) else {
        return Ok(None);
    };
    let (repeat, mut cycles) = (Repeat { start, period }, Cycles::default());
    cycles.push_constant(0, None);
    // A heap in the game below the floor has no move.
    cycles.push_constant(game.least, Some(u32::from(first_loss > 0)));
    cycles.push_constant(floor + first_loss, Some(0));
    if game.verdict != OutcomeAnswer::Value {
        cycles.push_constant(floor + first_loss + low, Some(1));
        return cycles.least(repeat, meter).map(Some);
    }
    let mut values = cycles.written(repeat, meter)?;
    if high == ENDLESS {
        values.saltus = 1;
    } else {
        values.list.pop();
        values.list.push(Stretch { start: floor, fill: Fill::Stairs { width: low } });
    }
    Ok(Some(Proved(values)))
}

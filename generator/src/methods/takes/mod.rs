//! Games whose moves subtract any vector of a fixed set. A solved position marks all the positions
//! that lead to it, so no position lists its options.

use super::Question;
use super::question::{Method, Role, Stop, Try};
use super::solution::Lookup;
use crate::base::bits::{is_set, next_clear, set};
use crate::base::cost;
use crate::base::error::{ErrorKind, Result, unless_over_budget};
use crate::base::memory::Counted;
use crate::base::meter::Meter;
use crate::base::space::Size;
use crate::game::Game;
use crate::moves::{Shape, Subject};
use crate::table::bits::Bits;
use crate::table::dense::Dense;
use crate::table::grid::{EXCLUDED, Grid, code_of};
use stencil::{Stencil, position_of};

mod stencil;

/// Finding the set may take this much for each position, and this much more.
const STEPS_FOR_THE_SET: [u64; 2] = [1 << 10, 1 << 20];

pub(super) const METHOD: Method = Method {
    table: Some(table),
    positions: Some(|question, positions, meter| {
        let size = Size::around(positions, question.game.dimensions());
        Ok(Box::new(Lookup::within(table(question, &size, meter)?, question.subject, size)))
    }),
    ..Method::new("takes", Role::Contender)
};

fn table(question: &Question<'_>, &size: &Size, meter: &mut Meter<'_>) -> Try<Dense> {
    let Question { game, subject, .. } = *question;
    let bytes = size.volume() / if subject == Subject::Values { 1 } else { 8 };
    if bytes > meter.room.left() || size.volume() > isize::MAX as u64 {
        return Err(Stop::Declined("the box is too large"));
    }
    let takes = vectors(game, size, meter)?.filter(|takes| !takes.is_empty());
    let takes =
        takes.ok_or(Stop::Declined("the moves are not known to subtract from a fixed set"))?;
    let stencil = Stencil::new(takes, size, meter)?;
    let solved = match subject {
        Subject::Outcomes => outcomes(game, &stencil, meter).map(|it| Some(Dense::Bits(it))),
        Subject::Values => values(game, &stencil, meter).map(|it| it.map(Dense::Cells)),
    };
    match solved {
        Err(fault) if fault.kind() == ErrorKind::Arithmetic => {
            Err(Stop::Declined("`where` has no value somewhere in the box"))
        }
        other => other?.ok_or(Stop::Declined("reading the options is as quick")),
    }
}

/// The index within `size` of each vector that a move subtracts, in order, if that is all they do.
fn vectors(game: &Game, size: Size, meter: &mut Meter<'_>) -> Result<Option<Counted<usize>>> {
    if let Shape::Heaps(heaps) = game.shape()
        && let digits = heaps.digits()
        && digits.floor() == Some(0)
    {
        let mut takes = Counted::default();
        for amount in digits.shrinks.below(size.volume()) {
            meter.spend_in_bulk(cost::PUSH)?;
            meter.room.reserve(&mut takes, 1)?;
            takes.push(amount as usize);
        }
        return Ok(Some(takes));
    }
    let (Some(program), [each, more]) = (game.program(), STEPS_FOR_THE_SET) else {
        return Ok(None);
    };
    let (worth, most) = (size.volume().saturating_mul(each).saturating_add(more), meter.left() / 8);
    match meter.share(worth.min(most), |meter| program.takes(size, meter)) {
        // A later turn may have the work for it.
        Err(limit) if limit.kind() == ErrorKind::WorkLimit && most < worth => Err(limit),
        other => Ok(unless_over_budget(other)?.flatten()),
    }
}

/// First touching a word of the box, passing it, and turning it over.
const WORD: u64 = 12;

/// A sieve: a position that nothing has marked is lost, and marks those that lead to it as won.
fn outcomes(game: &Game, stencil: &Stencil, meter: &mut Meter<'_>) -> Result<Bits> {
    let (size, volume) = (stencil.size, stencil.size.volume());
    let mut bits = Bits::won(size, meter)?;
    meter.spend_in_bulk(WORD * bits.losses.len() as u64)?;
    if game.program().is_some_and(|it| !it.rules.wheres.is_empty()) {
        exclude(game, &mut bits, meter)?;
    }
    // Until the end it holds every position that is not lost.
    let mut marked = std::mem::take(&mut bits.losses);
    marked[..bits.excluded.len()].copy_from_slice(&bits.excluded);
    (volume as usize..marked.len() * 64).for_each(|spare| set(&mut marked, spare));
    let (start, mut next) = (meter.spent(), 0);
    let mut forecast_at = start.saturating_add(meter.left() / 32);
    while let Some(index) = next_clear(&marked, next) {
        let position = position_of(index, &size);
        let is_in_the_game = |option| bits.excluded.is_empty() || !is_set(&bits.excluded, option);
        let (is_lost, mut steps) = match game.convention().misere {
            true => stencil.has_a_move(index, &position, is_in_the_game),
            false => (true, 0),
        };
        match is_lost {
            true => steps += stencil.mark(&mut marked, index, &position),
            false => set(&mut marked, index),
        }
        next = index + 1;
        meter.reached(next as u64);
        meter.spend_in_bulk(cost::VISIT + steps)?;
        if meter.limits_the_total() && meter.spent() >= forecast_at {
            // Losses thin out, but seldom faster than the squares do.
            let (spent, times) = (meter.spent() - start, (volume / next as u64).isqrt());
            meter.foresee(spent.saturating_mul(times - 1))?;
            forecast_at = meter.spent().saturating_add(spent / 4);
        }
    }
    marked.iter_mut().for_each(|word| *word = !*word);
    Ok(Bits { losses: marked, ..bits })
}

fn exclude(game: &Game, bits: &mut Bits, meter: &mut Meter<'_>) -> Result<()> {
    meter.foresee_in_bulk(bits.size.volume().saturating_mul(cost::OPTION))?;
    let size = bits.size;
    size.each(|index, position| {
        if !game.moves().contains(position, meter)? {
            bits.exclude(index, meter)?;
        }
        meter.solved_one();
        Ok(())
    })
}

/// Reading one value's bit.
const VALUE: u64 = 3;

/// With a box of bits for each value: the positions that have an option of that value.
///
/// `None` if the set is so thin, or the values are so many, that reading the options is as quick.
fn values(game: &Game, stencil: &Stencil, meter: &mut Meter<'_>) -> Result<Option<Grid>> {
    let (size, volume) = (stencil.size, stencil.size.volume());
    if 2 * stencil.most_steps() > stencil.len() {
        return Ok(None);
    }
    // Each coordinate halves the room for marks, on the average.
    meter.foresee_in_bulk(volume.saturating_mul(stencil.most_steps() >> size.sides().len()))?;
    let (mut grid, mut reaches) = (Grid::unknown(size, meter)?, Vec::<Counted<u64>>::new());
    for (index, position) in size.points().enumerate() {
        meter.reached(index as u64);
        meter.solved_one();
        if !game.moves().contains(&position, meter)? {
            grid.cells.set(index, EXCLUDED, meter)?;
            continue;
        }
        let value = reaches.iter().take_while(|bits| is_set(bits, index)).count();
        if value == reaches.len() {
            if 2 * VALUE * value as u64 > stencil.len() {
                return Ok(None);
            }
            reaches.push(meter.room.zeroed(volume.div_ceil(64))?);
        }
        grid.cells.set(index, code_of(value as u32)?, meter)?;
        let steps = stencil.mark(&mut reaches[value], index, &position);
        meter.spend(cost::VISIT + VALUE * value as u64 + steps)?;
    }
    Ok(Some(grid))
}

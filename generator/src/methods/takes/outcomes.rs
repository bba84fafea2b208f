//! A sieve: a position that nothing has marked is lost, and marks those that lead to it as won.

use super::stencil::{Stencil, position_of, set};
use crate::base::cost;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::game::Game;
use crate::table::bits::{Bits, is_set};

/// First touching a word of the box, passing it, and turning it over.
const WORD: u64 = 12;

pub(super) fn solve(game: &Game, stencil: &Stencil, meter: &mut Meter<'_>) -> Result<Bits> {
    let (size, volume) = (stencil.size, stencil.size.volume());
    meter.hold(stencil.bytes() + volume / 8)?;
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
    while let Some(index) = first_clear(&marked, next) {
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
    if meter.limits_the_total() {
        meter.foresee(bits.size.volume().saturating_mul(cost::OPTION))?;
    }
    let size = bits.size;
    size.each(|index, position| {
        if !game.moves().contains(position, meter)? {
            bits.exclude(index, meter)?;
        }
        meter.solved_one();
        Ok(())
    })
}

#[inline]
fn first_clear(words: &[u64], from: usize) -> Option<usize> {
    let (mut at, mut clear) = (from / 64, !*words.get(from / 64)? & u64::MAX << (from % 64));
    while clear == 0 {
        at += 1;
        clear = !*words.get(at)?;
    }
    Some(at * 64 + clear.trailing_zeros() as usize)
}

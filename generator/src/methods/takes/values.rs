//! Values, with a box of bits for each: the positions that have an option of that value.

use super::stencil::Stencil;
use crate::base::cost;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::game::Game;
use crate::table::bits::is_set;
use crate::table::grid::{EXCLUDED, Grid, code_of, zeroed};

/// Reading one value's bit.
const VALUE: u64 = 3;

/// `None` if the set is so thin, or the values are so many, that reading the options is as quick.
pub(super) fn solve(game: &Game, stencil: &Stencil, meter: &mut Meter<'_>) -> Result<Option<Grid>> {
    let (size, volume) = (stencil.size, stencil.size.volume());
    if 2 * stencil.most_steps() > stencil.len() {
        return Ok(None);
    }
    if meter.limits_the_total() {
        // Each coordinate halves the room for marks, on the average.
        meter.foresee(volume.saturating_mul(stencil.most_steps() >> size.sides().len()))?;
    }
    let (mut grid, mut reaches) = (Grid::unknown(size, meter)?, Vec::<Vec<u64>>::new());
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
            let boxes = (value as u64 + 1).saturating_mul(volume.div_ceil(8));
            meter.hold(boxes.saturating_add(stencil.bytes() + grid.cells.bytes()))?;
            reaches.push(zeroed(volume.div_ceil(64))?);
        }
        grid.cells.set(index, code_of(value as u32)?, meter)?;
        let steps = stencil.mark(&mut reaches[value], index, &position);
        meter.spend(cost::VISIT + VALUE * value as u64 + steps)?;
    }
    Ok(Some(grid))
}

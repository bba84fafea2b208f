//! Reads from the memo what is known of a position, or of a range of them.

use super::WON;
use super::line::Line;
use crate::base::cost;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::game::Game;
use crate::methods::memo::Memo;
use crate::table::grid::{Cells, Code, EXCLUDED, UNKNOWN};

pub(super) struct Reader<'a, 'm> {
    pub game: &'a Game,
    pub memo: &'a mut Memo,
    pub meter: &'a mut Meter<'m>,
}

impl Reader<'_, '_> {
    /// Reading one cell anywhere in the grid, which waits for memory if that is large.
    #[inline(always)]
    pub fn read_cost(&self) -> u64 {
        cost::SCATTERED_READ * if self.memo.grid.cells.len() > 1 << 22 { 3 } else { 1 }
    }

    /// The code of `position`, which is `UNKNOWN` only if it is part of the game.
    #[inline(always)]
    pub fn look_up(&mut self, position: &[u64]) -> Result<Code> {
        self.meter.spend(2 * cost::PART + self.read_cost())?;
        let code = self.memo.get(position, self.meter)?;
        if code != UNKNOWN || self.game.moves().contains(position, self.meter)? {
            return Ok(code);
        }
        if let Some(index) = self.memo.grid.size.index(position) {
            self.memo.grid.cells.set(index, EXCLUDED, self.meter)?;
        }
        Ok(EXCLUDED)
    }

    /// Drops the positions that are won or excluded from the start of `line`. Returns the code of
    /// the next one; or if none is left, `WON` unless all were excluded.
    pub fn skip_won(&mut self, line: &mut Line) -> Result<Code> {
        let mut best = EXCLUDED;
        while line.len > 0 {
            match self.look_up(&line.first)? {
                EXCLUDED => line.skip(1),
                WON => {
                    let grid = &self.memo.grid;
                    let won = match (line.indices(&grid.size), &grid.cells) {
                        (Some(indices), Cells::Bytes(cells)) => {
                            indices.count_until(|it| !matches!(cells[it].into(), WON | EXCLUDED))
                        }
                        _ => 1,
                    };
                    self.meter.spend(cost::BATCH + 2 * cost::NEAR_READ * won)?;
                    line.skip(won);
                    best = WON;
                }
                code => return Ok(code),
            }
        }
        Ok(best)
    }
}

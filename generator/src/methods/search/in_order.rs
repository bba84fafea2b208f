//! Fills a table at a bit a position, for as long as every move leads to an earlier position in it.
//! Then there is no cycle, and every rule is run, so no fault stays hidden.

use super::pending::Progression;
use crate::base::bits::is_set;
use crate::base::{Meter, Point, Result, Size, Stride, cost};
use crate::game::Game;
use crate::methods::gather::index_at;
use crate::moves::{Batch, Column, Halt, Listing, Run, Sink, finished};
use crate::table::Bits;

/// A move that the order cannot judge.
#[derive(Clone, Copy)]
pub(super) enum Obstacle {
    Split,
    /// To a later position, or out of the table.
    Later,
}

pub(super) fn table(
    game: &Game,
    size: Size,
    meter: &mut Meter,
) -> Result<std::result::Result<Bits, Obstacle>> {
    let bits = Bits::won(size, meter)?;
    let mut sweep =
        InOrder { game, meter, bits, index: 0, has_a_move: false, is_won: false, obstacle: None };
    let (mut list_options, mut position) =
        (game.moves().lister(), Point::origin(game.dimensions()));
    loop {
        sweep.meter.reached(sweep.index as u64);
        sweep.meter.spend(cost::VISIT)?;
        if game.moves().contains(&position, sweep.meter)? {
            (sweep.has_a_move, sweep.is_won) = (false, false);
            finished(list_options(&position, &mut sweep))?;
            if let Some(obstacle) = sweep.obstacle {
                return Ok(Err(obstacle));
            }
            if !sweep.is_won && (sweep.has_a_move || !game.convention().misere) {
                sweep.bits.lose(sweep.index);
            }
        } else {
            sweep.bits.exclude(sweep.index, sweep.meter)?;
        }
        sweep.meter.solved_one();
        sweep.index += 1;
        if !size.advance(&mut position) {
            return Ok(Ok(sweep.bits));
        }
    }
}

struct InOrder<'a, 'm> {
    game: &'a Game,
    meter: &'a mut Meter<'m>,
    bits: Bits,
    /// The position whose options are coming in.
    index: usize,
    has_a_move: bool,
    is_won: bool,
    obstacle: Option<Obstacle>,
}

impl InOrder<'_, '_> {
    #[inline(always)]
    fn note(&mut self, earlier: usize) {
        self.is_won |= is_set(&self.bits.losses, earlier);
        self.has_a_move = self.has_a_move || self.bits.at(earlier).is_some();
    }

    fn stop_at(&mut self, parts: &[u64], obstacle: Obstacle) -> Listing {
        if !self.game.contains_all(parts, self.meter)? {
            return Ok(());
        }
        self.obstacle = Some(obstacle);
        Err(Halt::Enough)
    }
}

impl<'m> Sink<'m> for InOrder<'_, 'm> {
    fn meter(&mut self) -> &mut Meter<'m> {
        self.meter
    }

    fn expect(&mut self, rounds: u64) -> Result<()> {
        self.meter.foresee(rounds)
    }

    fn option(&mut self, parts: &[u64]) -> Listing {
        self.meter.spend(cost::PART)?;
        if parts.is_empty() {
            self.has_a_move = true;
            self.is_won |= !self.game.convention().misere;
        } else if parts.len() > self.game.dimensions() {
            self.stop_at(parts, Obstacle::Split)?;
        } else if let Some(earlier) = self.bits.size.index(parts).filter(|&it| it < self.index) {
            self.note(earlier);
        } else {
            self.stop_at(parts, Obstacle::Later)?;
        }
        Ok(())
    }

    fn repeated(&mut self, parts: &[u64], _: &[u64]) -> Listing {
        self.stop_at(parts, Obstacle::Split)
    }

    fn batch(&mut self, batch: &Batch) -> Listing {
        if batch.columns.iter().all(|column| matches!(column, Column::Line { .. })) {
            return self.run(&Run { len: batch.len as u64, columns: batch.columns });
        }
        let (size, is_single) = (self.bits.size, batch.columns.len() == self.game.dimensions());
        self.meter.spend(cost::SCATTERED_READ * batch.len as u64)?;
        for row in 0..batch.len {
            match index_at(batch.columns, row, &size) {
                Some(earlier) if is_single && earlier < self.index => self.note(earlier),
                _ => batch.send_row(row, self)?,
            }
        }
        Ok(())
    }

    fn run(&mut self, run: &Run) -> Listing {
        self.meter.spend(cost::BATCH)?;
        let line =
            (run.columns.len() == self.game.dimensions()).then(|| Progression::of(run)).flatten();
        let cells = line.and_then(|line| Some((line.cells(&self.bits.size)?, line)));
        let is_earlier = |(cells, line): &(Stride, Progression)| {
            cells.first.max(cells.cell(line.len as usize - 1)) < self.index
        };
        let Some((cells, line)) = cells.filter(is_earlier) else {
            return run.on_the_board().try_for_each(|row| run.send_row(row, self));
        };
        if !self.is_won {
            let won = line.count_until(cells, |index| is_set(&self.bits.losses, index));
            self.is_won = won < line.len;
            self.has_a_move = self.has_a_move
                || line.count_until(cells, |it| self.bits.at(it).is_some()) < line.len;
            self.meter.spend(2 * cost::NEAR_READ * won.min(self.index as u64))?;
        }
        Ok(())
    }
}

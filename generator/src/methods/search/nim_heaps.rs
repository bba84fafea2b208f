//! Misère sums whose parts all behave as heaps of Nim, as those of a subtraction game do.
//!
//! By the misère mex rule, a position whose options are heaps of Nim is the heap that their mex
//! gives, provided that it has no option or one that is 0 or 1. That is checked at every position
//! that can be reached, and then Bouton's theorem judges the sum.

use super::{LOST, WON};
use crate::base::{Counted, Meter, Point, Result, cost, unless_over_budget};
use crate::game::Game;
use crate::methods::Solution;
use crate::methods::memo::Memo;
use crate::moves::{Halt, Listing, Sink, finished};
use crate::proof::bouton::Tally;
use crate::table::{Code, EXCLUDED, SOLVED, UNKNOWN, value_of};

/// It is not used again after an error, or after a part that is no heap of Nim.
pub(super) struct NimHeaps {
    values: Memo,
    checked: Memo,
}

impl NimHeaps {
    pub fn new(game: &Game, parts: &[u64], meter: &Meter) -> Result<Self> {
        let memo = || Memo::around(parts, game.dimensions(), meter);
        Ok(Self { values: memo()?, checked: memo()? })
    }

    /// Whether the `sum` is won, lost or excluded, if its parts are heaps of Nim and a
    /// share of the limits shows it.
    pub fn outcome(&mut self, game: &Game, sum: &[u64], meter: &mut Meter) -> Result<Option<Code>> {
        Ok(unless_over_budget(meter.share(meter.left() / 4, |it| self.sum(game, sum, it)))?
            .flatten())
    }

    fn sum(&mut self, game: &Game, parts: &[u64], meter: &mut Meter) -> Result<Option<Code>> {
        let mut tally = Tally::default();
        for part in parts.chunks_exact(game.dimensions()) {
            match self.values.value(game, part, meter)? {
                None => return Ok(Some(EXCLUDED)),
                Some(heap) if self.check(game, part, meter)? => tally = tally.with(heap as u64),
                Some(_) => return Ok(None),
            }
        }
        Ok(Some(if tally.losing_heap() == 0 { LOST } else { WON }))
    }

    fn check(&mut self, game: &Game, start: &[u64], meter: &mut Meter) -> Result<bool> {
        if self.checked.get(start, meter)? != UNKNOWN {
            return Ok(true);
        }
        let mut check =
            NimCheck { game, heaps: self, meter, stack: Counted::default(), least: None };
        let mut list_options = game.moves().lister();
        check.reach(start)?;
        while let Some(below) = check.stack.len().checked_sub(start.len()) {
            let position = Point::of(&check.stack[below..]);
            check.stack.truncate(below);
            check.least = None;
            check.meter.spend(2 * cost::VISIT)?;
            finished(list_options(&position, &mut check))?;
            if check.least > Some(1) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

struct NimCheck<'a, 'm> {
    game: &'a Game,
    heaps: &'a mut NimHeaps,
    meter: &'a mut Meter<'m>,
    /// Positions that are yet to be checked.
    stack: Counted<u64>,
    /// The least value among the options so far, or more than 1 if a move splits.
    least: Option<u32>,
}

impl NimCheck<'_, '_> {
    fn reach(&mut self, position: &[u64]) -> Result<()> {
        let checked = &mut self.heaps.checked;
        if checked.get(position, self.meter)? == UNKNOWN {
            checked.set(position, SOLVED, self.meter)?;
            self.meter.room.reserve(&mut self.stack, position.len())?;
            self.stack.extend(position);
        }
        Ok(())
    }
}

impl<'m> Sink<'m> for NimCheck<'_, 'm> {
    fn meter(&mut self) -> &mut Meter<'m> {
        self.meter
    }

    fn option(&mut self, parts: &[u64]) -> Listing {
        self.meter.spend(3 * cost::PART)?;
        if parts.is_empty() {
            self.least = Some(0);
        } else if parts.len() > self.game.dimensions() {
            self.least = Some(u32::MAX);
            return Err(Halt::Enough);
        } else if let Some(value) = value_of(self.heaps.values.get(parts, self.meter)?) {
            // Every option has a value by now, unless it is not part of the game.
            self.least = Some(self.least.map_or(value, |least| least.min(value)));
            self.reach(parts)?;
        }
        Ok(())
    }
}

//! The outcome and distance of all that play can reach from some starts.

use super::positions::Positions;
use super::singles;
use super::wholes::Wholes;
use crate::base::error::Result;
use crate::base::meter::{Meter, bytes_of};
use crate::base::space::Size;
use crate::game::Game;
use crate::tablebase::solved::Code;
use crate::tablebase::threads;

#[derive(Clone, Copy)]
pub(crate) enum Starts<'a> {
    /// Each position of the game within a size.
    Within(Size),
    /// Each of these positions, which are part of the game.
    Each(&'a [u64]),
    /// The same, and their sum.
    Sum(&'a [u64]),
}

pub(crate) struct Reach {
    /// Each position that was reached, alone or as a part, and the code that it has alone.
    positions: Positions,
    codes: Vec<Code>,
    /// Only if a sum was a start, or a move splits.
    wholes: Option<Wholes>,
}

impl Reach {
    /// Frees nearly all that it holds. It must then be replaced.
    pub(super) fn clear(&mut self, meter: &Meter<'_>) -> Result<()> {
        let positions = Positions::around(Size::of(&[1]), meter)?;
        *self = Self { positions, codes: Vec::new(), wholes: None };
        Ok(())
    }

    /// Endless play is a draw here, whether or not the game allows it.
    pub fn solve(game: &Game, starts: Starts<'_>, meter: &mut Meter<'_>) -> Result<Self> {
        let size = match starts {
            Starts::Within(size) => size,
            Starts::Each(all) | Starts::Sum(all) => Size::around(all, game.dimensions()),
        };
        let mut positions = Positions::around(size, meter)?;
        match starts {
            Starts::Within(size) => size.each(|_, position| {
                if game.moves().contains(position, meter)? {
                    positions.number(position, 0, meter)?;
                }
                meter.solved_one();
                Ok(())
            })?,
            Starts::Each(all) | Starts::Sum(all) => (all.chunks_exact(game.dimensions()))
                .try_for_each(|position| positions.number(position, 0, meter).map(drop))?,
        }
        let sum = match starts {
            Starts::Sum(parts) if parts.len() != game.dimensions() => Some(parts),
            _ => None,
        };
        if let Some(graph) =
            singles::explore(game, &mut positions, meter)?.filter(|_| sum.is_none())
        {
            let codes = graph.solve(threads::available(), positions.bytes(), meter)?;
            return Ok(Self { positions, codes, wholes: None });
        }
        let (wholes, codes) = Wholes::solve(game, sum.unwrap_or_default(), &positions, meter)?;
        Ok(Self { positions, codes, wholes: Some(wholes) })
    }

    pub fn bytes(&self) -> u64 {
        self.positions.bytes()
            + bytes_of(&self.codes)
            + self.wholes.as_ref().map_or(0, Wholes::bytes)
    }

    pub(super) fn positions(&self) -> impl Iterator<Item = (&[u64], Code)> {
        self.codes.iter().enumerate().map(|(number, &code)| (self.positions.get(number), code))
    }

    /// The positions end to end in ascending order, and their codes.
    pub fn sorted(self, meter: &Meter<'_>) -> Result<(Vec<u64>, Vec<Code>)> {
        let (len, dimensions) = (self.codes.len(), self.positions.dimensions());
        let position = |number: u32| self.positions.get(number as usize);
        meter.hold(self.bytes() + len as u64 * (8 + 8 * dimensions as u64))?;
        let mut order = Vec::from_iter(0..len as u32);
        order.sort_unstable_by_key(|&number| position(number));
        let mut positions = Vec::with_capacity(len * dimensions);
        order.iter().for_each(|&number| positions.extend(position(number)));
        Ok((positions, order.iter().map(|&number| self.codes[number as usize]).collect()))
    }

    pub(super) fn code_alone(&self, position: &[u64]) -> Option<Code> {
        Some(self.codes[self.positions.find(position)? as usize])
    }

    /// The code of all the `parts` together, if that sum was reached.
    pub(super) fn code(
        &mut self,
        game: &Game,
        parts: &[u64],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Code>> {
        match &mut self.wholes {
            Some(wholes) if parts.len() != game.dimensions() => wholes.code(game, parts, meter),
            _ => Ok(self.code_alone(parts)),
        }
    }
}

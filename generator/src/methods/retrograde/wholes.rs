//! Solves sums, each as one position made of all its parts.

use super::positions::Positions;
use crate::base::error::Result;
use crate::base::meter::{Meter, bytes_of};
use crate::game::Game;
use crate::methods::sums::{Sums, Whole};
use crate::tablebase::graph::{Graph, filled};
use crate::tablebase::solved::Code;
use crate::tablebase::threads;

pub(super) struct Wholes {
    sums: Sums,
    /// Those of the wholes that were solved, which were the first to be met.
    codes: Vec<Code>,
}

impl Wholes {
    /// Solves what `sum` and each of `positions` can become. Gives the codes of the `positions` too.
    pub fn solve(
        game: &Game,
        sum: &[u64],
        positions: &Positions,
        meter: &mut Meter<'_>,
    ) -> Result<(Self, Vec<Code>)> {
        let mut alone = filled(positions.len(), 0, positions.bytes(), meter)?;
        let beside = positions.bytes() + bytes_of(&alone);
        let mut sums = Sums::new();
        sums.beside = beside;
        let mut play = sums.play(game);
        play.whole(sum, meter)?;
        for (number, whole) in alone.iter_mut().enumerate() {
            *whole = play.whole(positions.get(number), meter)?.expect("it is part of the game");
            meter.solved_one();
        }
        let (mut graph, mut options) = (Graph::default(), Vec::new());
        while graph.exits.len() < play.sums.len() {
            play.sums.beside = beside + graph.bytes();
            play.options(graph.exits.len() as Whole, &mut options, meter)?;
            graph.reserve(1, options.len(), beside + play.sums.bytes(), meter)?;
            let first = graph.targets.len();
            graph.targets.append(&mut options);
            graph.close(first, game.convention().when_stuck());
            meter.solved_one();
        }
        drop(play);
        let codes = graph.solve(threads::available(), beside + sums.bytes(), meter)?;
        sums.beside = beside + bytes_of(&codes);
        alone.iter_mut().for_each(|it| *it = codes[*it as usize]);
        Ok((Self { sums, codes }, alone))
    }

    pub fn bytes(&self) -> u64 {
        self.sums.bytes() + bytes_of(&self.codes)
    }

    /// `None` if a part is not in the game, or their sum was not reached.
    pub fn code(
        &mut self,
        game: &Game,
        parts: &[u64],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Code>> {
        let whole = self.sums.play(game).whole(parts, meter)?;
        Ok(whole.and_then(|whole| self.codes.get(whole as usize).copied()))
    }
}

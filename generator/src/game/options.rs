//! A game's positions and options, as a caller sees them.

use std::collections::HashSet;

use super::Game;
use crate::base::{Error, Limits, Meter, Result, cost, count_of, join, sort_by, spell};
use crate::moves::{Halt, Listing, Sink, finished};

/// A list of coordinates on the heap, with its share of the lists that hold it.
const BYTES_PER_PART: u64 = 200;

impl Game {
    /// The moves from `position`, each once, as the parts that it leaves.
    ///
    /// # Errors
    ///
    /// If `position` is not part of the game, a rule has no value there, or the list would pass a
    /// solver's default limits.
    ///
    /// ```
    /// use pregame_generator::Game;
    ///
    /// let options = Game::octal("0.77")?.options([3])?;
    /// assert_eq!(options, [vec![[2]], vec![[1], [1]], vec![[1]]]);
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn options(&self, position: impl AsRef<[u64]>) -> Result<Vec<Vec<Vec<u64>>>> {
        self.list_options(position.as_ref(), None)
    }

    /// All the options, or the first `most` of them.
    pub(super) fn list_options(
        &self,
        position: &[u64],
        most: Option<usize>,
    ) -> Result<Vec<Vec<Vec<u64>>>> {
        let mut meter = Limits::DEFAULT.meter();
        self.check(position, &mut meter)?;
        let mut list =
            List { game: self, meter, most, seen: HashSet::new(), options: Vec::new(), parts: 0 };
        finished(self.moves().lister()(position, &mut list)).map_err(Error::past_raising)?;
        Ok(list.options)
    }

    /// Fails unless `position` has the right number of coordinates and is part of the game.
    pub(crate) fn check(&self, position: &[u64], meter: &mut Meter) -> Result<()> {
        if position.len() != self.dimensions() {
            return Err(Error::argument(format!(
                "a position of this game has {}, like {}, but this one has {}",
                count_of(self.dimensions(), "coordinate"),
                join(&[7, 5, 1, 4, 2, 6, 0, 3][..self.dimensions()], ","),
                position.len()
            )));
        }
        match self.moves().contains(position, meter)? {
            true => Ok(()),
            false => {
                Err(Error::argument(format!("the rules exclude the position {}", spell(position))))
            }
        }
    }

    /// Whether each of the `parts` is part of the game, so that an option with them is a move.
    pub(crate) fn contains_all(&self, parts: &[u64], meter: &mut Meter) -> Result<bool> {
        for part in parts.chunks_exact(self.dimensions()) {
            if !self.moves().contains(part, meter)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The `parts` one by one.
    pub(crate) fn apart(&self, parts: &[u64]) -> Vec<Vec<u64>> {
        parts.chunks_exact(self.dimensions()).map(<[u64]>::to_vec).collect()
    }
}

struct List<'a> {
    game: &'a Game,
    meter: Meter<'static>,
    most: Option<usize>,
    /// Each option with its parts in order.
    seen: HashSet<Vec<Vec<u64>>>,
    options: Vec<Vec<Vec<u64>>>,
    parts: u64,
}

impl Sink<'static> for List<'_> {
    fn meter(&mut self) -> &mut Meter<'static> {
        &mut self.meter
    }

    fn expect(&mut self, rounds: u64) -> Result<()> {
        if self.most.is_some() { Ok(()) } else { self.meter.foresee(rounds) }
    }

    fn option(&mut self, parts: &[u64]) -> Listing {
        self.meter.spend(cost::WINNING_MOVE)?;
        if self.game.contains_all(parts, &mut self.meter)? {
            let count = (parts.len() / self.game.dimensions()) as u64 + 1;
            self.meter.room.foresee((self.parts + count) * BYTES_PER_PART)?;
            let option = self.game.apart(parts);
            let mut sorted = option.clone();
            sort_by(&mut sorted, Ord::cmp);
            if self.seen.insert(sorted) {
                self.parts += count;
                self.options.push(option);
            }
        }
        if Some(self.options.len()) == self.most { Err(Halt::Enough) } else { Ok(()) }
    }
}

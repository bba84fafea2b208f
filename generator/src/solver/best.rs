//! Best play: distances, best moves, and tables of the positions that can be reached.

use std::sync::Arc;

use super::Solver;
use super::kept::Kept;
use super::tables::THREE_OUTCOMES;
use crate::base::{Error, Meter, Outcome, Result};
use crate::methods::retrograde::{self, Reach, Starts};
use crate::methods::winning::MoveList;
use crate::methods::{Move, recursion};
use crate::moves::{Lister, Subject};
use crate::table::Table;

/// A first look for a cycle gets one part in so many of the limit on work.
const GLANCE: u64 = 100;
/// Emitted code quotes the starts only if they have this many coordinates in all, or fewer.
const MOST_QUOTED: usize = 32;

/// How a position goes under best play: see [`Solver::best`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BestPlay {
    /// For the player to move.
    pub outcome: Outcome,
    /// The moves left, by both players, when the winner hurries and the loser delays. A draw has
    /// none.
    pub distance: Option<u32>,
    /// From one to ten moves that win fastest, or hold the draw, or lose slowest. There are none if
    /// there is no move.
    pub best_moves: Vec<Move>,
}

impl Solver<'_> {
    /// Best play when each turn is a move in one of `positions`.
    ///
    /// No pattern or value gives a distance, so it stores every sum that can be reached, and every
    /// move between them.
    ///
    /// # Errors
    ///
    /// If a position is not part of the game, the game has a cycle and no draws, a rule has no
    /// value, or a limit is met.
    ///
    /// ```
    /// use pregame_generator::{Game, Outcome, Solver};
    ///
    /// let best = Solver::new(&Game::subtraction([1, 3])?).best([[7]])?;
    /// assert_eq!((best.outcome, best.distance), (Outcome::Win, Some(3)));
    /// assert!(best.best_moves.iter().any(|it| it.to == [[4]]));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn best(&self, positions: impl IntoIterator<Item = impl AsRef<[u64]>>) -> Result<BestPlay> {
        let sum = self.checked(positions)?;
        let mut reach = self.reach(Starts::Sum(&sum), &sum, &mut self.meter())?;
        let best = self.best_play(&mut reach, &mut self.game.moves().lister(), &sum)?;
        self.keep(reach);
        Ok(best)
    }

    /// As [`best`](Self::best) for each of `positions` alone, from one solve.
    ///
    /// # Errors
    ///
    /// As for `best`.
    ///
    /// ```
    /// use pregame_generator::{Game, Solver};
    ///
    /// let each = Solver::new(&Game::subtraction([1])?).best_of_each([[9], [0]])?;
    /// assert_eq!((each[0].distance, each[1].distance), (Some(9), Some(0)));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn best_of_each(
        &self,
        positions: impl IntoIterator<Item = impl AsRef<[u64]>>,
    ) -> Result<Vec<BestPlay>> {
        let positions = self.checked(positions)?;
        let mut reach = self.reach(Starts::Each(&positions), &positions, &mut self.meter())?;
        let mut list_options = self.game.moves().lister();
        let each = positions.chunks_exact(self.game.dimensions());
        let each = each.map(|it| self.best_play(&mut reach, &mut list_options, it));
        let each = each.collect::<Result<_>>()?;
        self.keep(reach);
        Ok(each)
    }

    /// The outcome and [distance](Table::distance) of each position that play can reach from one of
    /// `starts`: 0 for a loss, 1 for a win and 2 for a draw. Where a move splits, the table has each
    /// part as a position of its own.
    ///
    /// # Errors
    ///
    /// If there is no start, and otherwise as for [`best`](Self::best).
    ///
    /// ```
    /// use pregame_generator::{Game, Solver};
    ///
    /// let table = Solver::new(&Game::subtraction([10])?).table_from([[35]])?;
    /// assert_eq!((table.get([15]), table.get([16])), (Some(1), None));
    /// assert_eq!(table.histogram(), Some(vec![2, 2, 0]));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn table_from(&self, starts: impl IntoIterator<Item = impl AsRef<[u64]>>) -> Result<Table> {
        let starts = self.checked(starts)?;
        if starts.is_empty() {
            return Err(Error::argument("a table of the positions that are reached needs a start"));
        }
        let mut meter = self.meter();
        let reach = self.reach(Starts::Each(&starts), &starts, &mut meter)?;
        let layout = Arc::new(reach.sorted(&meter)?);
        let call = match starts.len() {
            ..=MOST_QUOTED => format!("table_from({:?})", self.game.apart(&starts)),
            _ => "table_from(starts)".to_owned(),
        };
        Ok(Table { meaning: THREE_OUTCOMES, ..self.wrap(&call, layout) })
    }

    /// All that `starts` reach, which are made of `positions`.
    fn reach(&self, starts: Starts, positions: &[u64], meter: &mut Meter) -> Result<Reach> {
        drop(self.kept.take());
        // A cycle can make endless sums, so it is sought first; but a game that is too large should
        // not wait for a whole search before it is refused.
        let is_in_doubt = match self.check_ending(positions, self.budget.limits.work / GLANCE) {
            Err(limit) if limit.is_over_budget() => true,
            checked => checked.map(|()| false)?,
        };
        let reach = self.ask(Subject::Outcomes, |question| {
            question.by(&retrograde::METHOD, meter, |it| Reach::solve(self.game, starts, it))
        })?;
        if is_in_doubt {
            self.check_ending(positions, self.budget.limits.work)?;
        }
        Ok(reach)
    }

    /// Fails if play from `positions` can go round, in a game without draws.
    fn check_ending(&self, positions: &[u64], work: u64) -> Result<()> {
        if self.game.convention().draws {
            return Ok(());
        }
        self.ask(Subject::Values, |question| {
            question.by(&recursion::METHOD, &mut self.meter().fork(work), |meter| {
                recursion::solve(self.game, positions, meter).map(drop)
            })
        })
    }

    fn best_play(&self, reach: &mut Reach, lister: &mut Lister, sum: &[u64]) -> Result<BestPlay> {
        let mut meter = self.meter();
        let mut list = MoveList::new(self.game, &mut meter);
        let verdict = reach.best_moves(self.game, lister, sum, &mut list)?;
        let (outcome, distance) = (verdict.outcome(), verdict.distance());
        Ok(BestPlay { outcome, distance, best_moves: list.moves })
    }

    /// In a game with no values, [`outcome`](Self::outcome) would only solve the same again.
    fn keep(&self, reach: Reach) {
        if !self.game.has_values() {
            self.kept.put(Kept { solution: Box::new(reach), pattern: None });
        }
    }
}

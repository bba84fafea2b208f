//! Who wins a sum of positions.

use super::Solver;
use crate::base::{Error, ErrorKind, Outcome, Result};
use crate::methods::Move;
use crate::moves::Subject;

/// The value of a sum of positions, and how to win it: see [`Solver::value`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Answer {
    /// The XOR of the positions' Grundy values. The player to move wins unless it is 0.
    pub value: u64,
    /// What that comes to.
    pub outcome: Outcome,
    /// From one to ten winning moves, unless the value is 0 or each passes 64 bits.
    pub winning_moves: Vec<Move>,
    /// What the answer rests on.
    pub basis: Basis,
}

/// Who wins a sum of positions, and how: see [`Solver::outcome`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct OutcomeAnswer {
    /// For the player to move.
    pub outcome: Outcome,
    /// From one to ten moves after which the other player loses. There are none for a loss, a
    /// draw, a misère position with no move, or a win whose moves all pass 64 bits.
    pub winning_moves: Vec<Move>,
    /// What the answer rests on.
    pub basis: Basis,
}

/// What an [`Answer`] or an [`OutcomeAnswer`] rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Basis {
    /// Every position that it depends on was solved.
    Search,
    /// A proved pattern.
    Proved,
    /// A pattern that was only observed, so the answer may be wrong: see
    /// [`Solver::trust_observed`].
    Observed,
}

impl Solver<'_> {
    /// Who wins when each turn is a move in one of `positions`, with the Grundy value, and how.
    ///
    /// It uses a proved pattern, or solves the positions that can be reached. It never guesses.
    ///
    /// # Errors
    ///
    /// If the game has no [values](crate::Game::has_values), a position is not part of it, it has a
    /// cycle, a rule has no value, or a limit is met.
    ///
    /// ```
    /// use pregame_generator::{Game, Solver};
    ///
    /// let answer = Solver::new(&"nim".parse::<Game>()?).value([[3], [4], [5]])?;
    /// assert_eq!(answer.value, 2);
    /// assert_eq!(answer.winning_moves[0].index, 0);
    /// assert_eq!(answer.winning_moves[0].to, [[1]]);
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn value(&self, positions: impl IntoIterator<Item = impl AsRef<[u64]>>) -> Result<Answer> {
        if !self.game.has_values() {
            let play =
                if self.game.convention().misere { "under misère play" } else { "with draws" };
            return Err(Error::argument(format!(
                "a position has no Grundy value {play}, since the outcome of a sum does not follow \
                 from numbers for its parts: ask for the outcome, by `Solver::outcome`"
            )));
        }
        let positions = self.checked(positions)?;
        let (sum, OutcomeAnswer { outcome, winning_moves, basis }) =
            self.settle(Subject::Values, &positions)?;
        let value = u64::try_from(sum).map_err(|_| {
            Error::new(ErrorKind::FixedLimit, format!("the value {sum} does not fit 64 bits"))
        })?;
        Ok(Answer { value, outcome, winning_moves, basis })
    }

    /// As [`value`](Self::value), but without the Grundy value. For one position that is often far
    /// cheaper, and it also serves misère play and games with draws.
    ///
    /// # Errors
    ///
    /// If a position is not part of the game, the game has a cycle and no draws, a rule has no
    /// value, or a limit is met.
    ///
    /// ```
    /// use pregame_generator::{Game, Outcome, Solver};
    ///
    /// let verdict = Solver::new(&"wythoff".parse::<Game>()?).outcome([[4, 5]])?;
    /// assert_eq!(verdict.outcome, Outcome::Win);
    /// assert!(verdict.winning_moves.iter().any(|it| it.to == [[3, 5]]));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn outcome(
        &self,
        positions: impl IntoIterator<Item = impl AsRef<[u64]>>,
    ) -> Result<OutcomeAnswer> {
        let positions = self.checked(positions)?;
        // The outcome of a sum follows from its positions' values, where they have any.
        let is_sum = positions.len() != self.game.dimensions();
        let subject =
            if is_sum && self.game.has_values() { Subject::Values } else { Subject::Outcomes };
        Ok(self.settle(subject, &positions)?.1)
    }

    /// Solves the game once for all the `positions`, so that asking about each alone is a lookup.
    /// It prepares for [`value`](Self::value), or with [`outcomes`](Self::outcomes) for
    /// [`outcome`](Self::outcome).
    ///
    /// # Errors
    ///
    /// As for those.
    ///
    /// ```
    /// use pregame_generator::{Game, Solver};
    ///
    /// let game: Game = "subtract-a-square".parse()?;
    /// let solver = Solver::new(&game);
    /// solver.prepare([[34], [9000], [700]])?;
    /// assert_eq!(solver.value([[34]])?.value, 0);
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn prepare(&self, positions: impl IntoIterator<Item = impl AsRef<[u64]>>) -> Result<()> {
        let positions = self.checked(positions)?;
        let kept =
            self.kept_for(self.subject(), &positions).filter(|it| it.solution.proof().is_some());
        self.kept.put(kept.map_or_else(|| self.solve(self.subject(), &positions), Ok)?);
        Ok(())
    }

    /// Checks that `position` has the right number of coordinates and is part of the game.
    ///
    /// # Errors
    ///
    /// If it is not, or a condition has no value there.
    pub fn check_position(&self, position: impl AsRef<[u64]>) -> Result<()> {
        self.game.check(position.as_ref(), &mut self.meter())
    }

    /// The coordinates of all the `positions`, one after another.
    pub(super) fn checked(
        &self,
        positions: impl IntoIterator<Item = impl AsRef<[u64]>>,
    ) -> Result<Vec<u64>> {
        let mut coordinates = Vec::new();
        for position in positions {
            self.check_position(&position)?;
            coordinates.extend(position.as_ref());
        }
        Ok(coordinates)
    }
}

//! Who wins a sum of positions.

use super::moves::{Move, Sought, winning_moves};
use super::{Kept, Solver};
use crate::error::{Error, ErrorKind, Result};
use crate::game::moves::Splitting;
use crate::game::{Outcome, Shape};
use crate::proof::Subject;
use crate::space::Size;
use crate::strategy::{Known, Scope, Solution, Unsolved};

/// The value of a sum of positions, and how to win it: see [`Solver::value`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Answer {
    /// The XOR of the positions' Grundy values. The player to move wins unless it is 0.
    pub value: u64,
    /// What that comes to.
    pub outcome: Outcome,
    /// From one to ten winning moves, unless the value is 0.
    pub winning_moves: Vec<Move>,
    /// What the answer rests on.
    pub basis: Basis,
}

/// Who wins a sum of positions, and how: see [`Solver::outcome`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Verdict {
    /// For the player to move.
    pub outcome: Outcome,
    /// From one to ten moves after which the other player loses. There are none for a loss, a
    /// draw, or a misère position with no move.
    pub winning_moves: Vec<Move>,
    /// What the verdict rests on.
    pub basis: Basis,
}

/// What an [`Answer`] or a [`Verdict`] rests on.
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
        let (sum, Verdict { outcome, winning_moves, basis }) =
            self.settle(Subject::Values, Scope::Positions(&positions), &positions)?;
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
    ) -> Result<Verdict> {
        let positions = self.checked(positions)?;
        let is_one = positions.len() == self.game.dimensions();
        let (subject, scope) = match (self.game.has_values(), self.game.moves().splitting()) {
            (true, _) if !is_one => (Subject::Values, Scope::Positions(&positions)),
            (false, splitting) if !is_one || splitting != Splitting::Never => {
                (Subject::Outcomes, Scope::Sum(&positions))
            }
            _ => (Subject::Outcomes, Scope::Positions(&positions)),
        };
        Ok(self.settle(subject, scope, &positions)?.1)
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
        let subject = match (self.game.has_values(), self.game.moves().splitting()) {
            (true, _) | (false, Splitting::Never) => self.subject(),
            (false, _) if self.game.convention().draws => self.subject(),
            // Whole positions are solved as they are asked, and what was solved is kept.
            (false, _) => return Ok(()),
        };
        let scope = Scope::Positions(&positions);
        let kept = self.shelved(subject, scope).filter(|it| it.solution.known.is_proved());
        self.shelf.put(kept.map_or_else(|| self.solve(subject, scope), Ok)?);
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

    /// Answers from the kept solution if it reaches, and else from a new one.
    fn settle(&self, subject: Subject, scope: Scope<'_>, sum: &[u64]) -> Result<(u128, Verdict)> {
        if let Some(kept) = self.shelved(subject, scope) {
            let goes_on = matches!(kept.solution.known, Known::OnDemand(_));
            match self.judge(kept, sum) {
                // Going on from the last question was the wrong method for this one.
                Err(limit) if limit.is_over_budget() && goes_on => {}
                judged => return judged,
            }
        }
        self.judge(self.solve(subject, scope)?, sum)
    }

    fn shelved(&self, subject: Subject, scope: Scope<'_>) -> Option<Kept> {
        self.shelf.take_if(|kept| {
            let known = &kept.solution.known;
            let (Scope::Positions(positions) | Scope::Sum(positions)) = scope else { return false };
            (kept.subject == subject || kept.subject == Subject::Values)
                && (self.trusts_observed || !kept.is_observed)
                && (matches!(scope, Scope::Positions(_)) || known.judges_sums())
                && positions.chunks_exact(self.game.dimensions()).all(|it| known.covers(it))
        })
    }

    fn solve(&self, subject: Subject, scope: Scope<'_>) -> Result<Kept> {
        if let (Subject::Outcomes, Scope::Positions(positions)) = (subject, scope)
            && self.needs_values_of_parts()
        {
            return self.solve_through_parts(positions);
        }
        let mut unsolved = match self.ask(subject, scope, &self.meter())? {
            Ok(solution) => return Ok(Kept { subject, solution, is_observed: false }),
            Err(unsolved) if matches!(scope, Scope::Sum(_)) => return Err(unsolved.into_error()),
            Err(unsolved) => unsolved,
        };
        // The last resort, if it is trusted; or else the limit, with what was observed.
        let work = self.limits.work / if self.trusts_observed { 1 } else { 10 };
        let seen = std::mem::take(&mut unsolved.seen);
        let pattern = match self.observe(subject, seen, None, &mut self.meter().with_work(work)) {
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            other => other.ok(),
        };
        let limit = Unsolved::into_error(unsolved);
        match pattern.as_ref().and_then(|it| Some((it, it.layout()?))) {
            Some((_, layout)) if self.trusts_observed => {
                let everywhere = Size::of(&vec![u64::MAX; self.game.dimensions()]);
                let guide = crate::strategy::heaps::guide(self.game, layout);
                let known = Known::Within(layout.clone(), everywhere);
                Ok(Kept { subject, solution: Solution { known, guide }, is_observed: true })
            }
            Some((pattern, _)) => {
                Err(limit.having_observed(pattern.to_string().lines().take(1).collect()))
            }
            None => Err(limit),
        }
    }

    /// Whether a move leaves parts whose outcomes do not settle that of their sum.
    pub(super) fn needs_values_of_parts(&self) -> bool {
        self.game.has_values() && self.game.moves().splitting() == Splitting::Sometimes
    }

    /// For the outcomes of such a game. A proof can do without its values, where every win is by a
    /// move whose parts cancel.
    fn solve_through_parts(&self, positions: &[u64]) -> Result<Kept> {
        let farthest = positions.chunks_exact(self.game.dimensions()).max().unwrap_or_default();
        if *self.game.shape() == Shape::Unknown
            && let Ok(solution) =
                self.ask(Subject::Outcomes, Scope::Sum(farthest), &self.meter())?
            && matches!(solution, Solution { known: Known::Proved(..), guide: Some(_) })
        {
            return Ok(Kept { subject: Subject::Outcomes, solution, is_observed: false });
        }
        self.solve(Subject::Values, Scope::Positions(positions))
    }

    /// The value of the sum, or its outcome's code; and the verdict. It keeps a sound solution.
    fn judge(&self, mut kept: Kept, sum: &[u64]) -> Result<(u128, Verdict)> {
        let (game, mut meter) = (self.game, self.meter());
        let unsure =
            |cause: &str| Error::new(ErrorKind::Unproved, format!("the observed pattern {cause}"));
        let mut value = |parts| {
            let value = kept.solution.known.value(game, parts, &mut meter)?;
            value.ok_or_else(|| unsure("excludes a position of the game"))
        };
        let values: Vec<u128> = match kept.subject {
            Subject::Values => {
                sum.chunks_exact(game.dimensions()).map(value).collect::<Result<_>>()?
            }
            Subject::Outcomes => vec![value(sum)?],
        };
        let total = values.iter().fold(0, |total, value| total ^ value);
        let outcome = game.convention().outcome_of(total);
        let sought = match kept.subject {
            Subject::Values => Sought::Values(&values),
            Subject::Outcomes if self.needs_values_of_parts() => Sought::Offered,
            Subject::Outcomes => Sought::Loss,
        };
        let (mut moves, mut is_sound) = (Vec::new(), true);
        if outcome == Outcome::Win {
            let found = winning_moves(game, sum, sought, &mut kept.solution, self.meter())?;
            if found.moves.is_empty() && (found.met_a_move || !game.convention().misere) {
                return Err(unsure("breaks here: it gives a win, but no winning move"));
            }
            (moves, is_sound) = (found.moves, !found.was_cut_short);
        }
        let basis = match &kept.solution.known {
            _ if kept.is_observed => Basis::Observed,
            known if known.is_proved() => Basis::Proved,
            _ => Basis::Search,
        };
        if is_sound || !matches!(kept.solution.known, Known::OnDemand(_)) {
            self.shelf.put(kept);
        }
        Ok((total, Verdict { outcome, winning_moves: moves, basis }))
    }
}

//! The one solution that is kept between questions: how it is found, and answered from.

use std::sync::{Mutex, PoisonError};

use super::moves::{Sought, winning_moves};
use super::{Basis, OutcomeAnswer, Solver};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::outcome::Outcome;
use crate::base::space::Size;
use crate::methods::{Known, Scope, Solution, Unsolved};
use crate::moves::{Shape, Splitting, Subject};

/// A solution, and what it is about.
pub(super) struct Kept {
    pub subject: Subject,
    pub solution: Solution,
    /// Whether it is a pattern that was only observed.
    pub is_observed: bool,
}

/// A question takes the solution down and puts it back, so no lock is held while a listener runs,
/// and a solution that an error or a panic left half done is dropped.
#[derive(Default)]
pub(super) struct Shelf(Mutex<Option<Kept>>);

impl Shelf {
    pub fn take_if(&self, suits: impl FnOnce(&Kept) -> bool) -> Option<Kept> {
        // One that does not suit is dropped, since the limit on memory does not count it.
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take().filter(suits)
    }

    pub fn put(&self, kept: Kept) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(kept);
    }
}

impl Clone for Shelf {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Solver<'_> {
    /// Answers from the kept solution if it reaches, and else from a new one.
    pub(super) fn settle(
        &self,
        subject: Subject,
        scope: Scope<'_>,
        sum: &[u64],
    ) -> Result<(u128, OutcomeAnswer)> {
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

    pub(super) fn shelved(&self, subject: Subject, scope: Scope<'_>) -> Option<Kept> {
        self.shelf.take_if(|kept| {
            let known = &kept.solution.known;
            let (Scope::Positions(positions) | Scope::Sum(positions)) = scope else { return false };
            (kept.subject == subject || kept.subject == Subject::Values)
                && (self.trusts_observed || !kept.is_observed)
                && (matches!(scope, Scope::Positions(_)) || known.judges_sums())
                && positions.chunks_exact(self.game.dimensions()).all(|it| known.covers(it))
        })
    }

    pub(super) fn solve(&self, subject: Subject, scope: Scope<'_>) -> Result<Kept> {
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
                let guide = crate::methods::heaps::guide(self.game, layout);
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
        let by_values = || self.solve(Subject::Values, Scope::Positions(positions));
        let by_proof = || {
            let farthest = positions.chunks_exact(self.game.dimensions()).max().unwrap_or_default();
            let solution = self.ask(Subject::Outcomes, Scope::Sum(farthest), &self.meter())?.ok();
            let is_guided =
                |it: &Solution| matches!(it.known, Known::Proved(..)) && it.guide.is_some();
            let kept = |solution| Kept { subject: Subject::Outcomes, solution, is_observed: false };
            Ok(solution.filter(is_guided).map(kept))
        };
        // The values of a known shape have a fast method, which goes first.
        if *self.game.shape() == Shape::Unknown {
            return by_proof()?.map_or_else(by_values, Ok);
        }
        match by_values() {
            Err(limit) if limit.is_over_budget() => by_proof()?.ok_or(limit),
            solved => solved,
        }
    }

    /// The value of the sum, or its outcome's code; and the verdict. It keeps a sound solution.
    fn judge(&self, mut kept: Kept, sum: &[u64]) -> Result<(u128, OutcomeAnswer)> {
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
        Ok((total, OutcomeAnswer { outcome, winning_moves: moves, basis }))
    }
}

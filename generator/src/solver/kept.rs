//! The one solution that is kept between questions: how it is found, and answered from.

use std::sync::{Mutex, PoisonError};

use super::Solver;
use super::answer::{Basis, OutcomeAnswer};
use super::pattern::Pattern;
use crate::base::{Error, ErrorKind, Meter, Outcome, Result, cost};
use crate::methods::{Guess, Lookup, Solution, Stop, winning_moves};
use crate::moves::{Splitting, Subject};

/// What a kept solution may spend on positions that it has not met. More is worth a new choice of
/// method.
const STEPS_TO_GO_ON: u64 = 1 << 24;

pub(super) struct Kept {
    pub solution: Box<dyn Solution>,
    /// The pattern that it reads, if that was asked for or was only observed.
    pub pattern: Option<Pattern>,
}

/// A question takes the solution out and puts it back, so no lock is held while a listener runs,
/// and a solution that an error or a panic left half done is dropped.
#[derive(Default)]
pub(super) struct KeptSlot(Mutex<Option<Kept>>);

impl KeptSlot {
    pub fn take(&self) -> Option<Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    pub fn put(&self, kept: Kept) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(kept);
    }
}

impl Clone for KeptSlot {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Kept {
    fn basis(&self) -> Basis {
        match (self.solution.proof(), &self.pattern) {
            (Some(_), _) => Basis::Proved,
            (None, Some(_)) => Basis::Observed,
            (None, None) => Basis::Search,
        }
    }
}

impl Solver<'_> {
    /// The value of `sum`, or the code of its outcome; and who wins it, and how. It comes from the
    /// kept solution if that reaches, and else from a new one.
    pub(super) fn settle(&self, subject: Subject, sum: &[u64]) -> Result<(u128, OutcomeAnswer)> {
        let is_one = sum.len() == self.game.dimensions();
        let kept = self.kept_for(subject, sum).filter(|it| is_one || it.solution.judges_sums());
        if let Some(mut kept) = kept {
            // If this fails, a new solution either does better or reports the same fault.
            let steps = STEPS_TO_GO_ON.saturating_add(cost::JUDGED_PART * sum.len() as u64);
            if let Ok(values) = self.meter().share(steps, |it| self.values(&mut kept, sum, it)) {
                return self.judge(kept, sum, &values);
            }
        }
        let mut kept = match is_one || self.game.has_values() {
            true => self.solve(subject, sum)?,
            false => {
                let solution = self.ask(subject, |it| it.sum(sum, &mut self.meter()))?;
                Kept { solution, pattern: None }
            }
        };
        let values = self.values(&mut kept, sum, &mut self.meter())?;
        self.judge(kept, sum, &values)
    }

    /// The kept solution, if it covers the `positions`. Any other is dropped, to free its memory.
    pub(super) fn kept_for(&self, subject: Subject, positions: &[u64]) -> Option<Kept> {
        self.kept.take().filter(|kept| {
            [subject, Subject::Values].contains(&kept.solution.subject())
                && (self.trusts_observed || kept.basis() != Basis::Observed)
                && positions.chunks_exact(self.game.dimensions()).all(|it| kept.solution.covers(it))
        })
    }

    /// A new solution for each of the `positions`.
    pub(super) fn solve(&self, subject: Subject, positions: &[u64]) -> Result<Kept> {
        let mut setback = match self.ask(subject, |it| it.positions(positions, &mut self.meter())) {
            Ok(solution) => return Ok(Kept { solution, pattern: None }),
            Err(stop) => stop.into_setback()?,
        };
        // The last resort is an observed pattern, if that is trusted. If not, it is only a hint
        // beside the limit, and is worth little work.
        let subject = if self.needs_values_of_parts() { Subject::Values } else { subject };
        let steps = self.budget.limits.work / if self.trusts_observed { 1 } else { 10 };
        let seen = setback.seen.take();
        let observed = self.meter().share(steps, |meter| self.observe(subject, seen, None, meter));
        let limit = Error::from(Stop::GaveUp(setback));
        match observed {
            Ok((pattern, Some(Guess { pattern: layout, guide }))) if self.trusts_observed => {
                let lookup = Lookup { layout, subject, within: None, proof: None, guide };
                Ok(Kept { solution: Box::new(lookup), pattern: Some(pattern) })
            }
            Ok((pattern, Some(_))) => {
                Err(limit.having_observed(pattern.to_string().lines().take(1).collect()))
            }
            Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
            _ => Err(limit),
        }
    }

    /// Whether a move leaves parts whose outcomes do not settle that of their sum.
    pub(super) fn needs_values_of_parts(&self) -> bool {
        self.game.has_values() && self.game.moves().splitting() == Splitting::Sometimes
    }

    /// The value of each position of `sum`; or just the code of its outcome.
    fn values(&self, kept: &mut Kept, sum: &[u64], meter: &mut Meter) -> Result<Vec<u128>> {
        let together = match kept.solution.subject() {
            _ if sum.is_empty() => {
                return Ok(vec![self.game.convention().when_stuck().code().into()]);
            }
            Subject::Values => self.game.dimensions(),
            Subject::Outcomes => sum.len(),
        };
        let value = |parts| {
            let value = kept.solution.value(self.game, parts, meter)?;
            value.ok_or_else(|| unsure("excludes a position of the game"))
        };
        sum.chunks_exact(together).map(value).collect()
    }

    /// What the `values` of `sum` come to. It keeps the solution, if that is still sound.
    fn judge(&self, mut kept: Kept, sum: &[u64], values: &[u128]) -> Result<(u128, OutcomeAnswer)> {
        let (game, total) = (self.game, values.iter().fold(0, |total, value| total ^ value));
        let outcome = match (kept.solution.subject(), total) {
            (Subject::Values, 1..) => Outcome::Win,
            _ => game.convention().outcome_of(total),
        };
        let (mut moves, mut is_sound, mut meter) = (Vec::new(), true, self.meter());
        if outcome == Outcome::Win {
            let list = winning_moves(game, sum, values, &mut *kept.solution, &mut meter)?;
            let wins_without_moving = game.convention().misere && !list.met_a_move;
            let wins_past_64_bits = list.passes_64_bits && kept.basis() == Basis::Proved;
            if list.moves.is_empty() && !wins_without_moving && !wins_past_64_bits {
                return Err(match kept.basis() {
                    Basis::Observed => unsure("breaks here: it gives a win, but no winning move"),
                    _ => Error::new(
                        ErrorKind::Unproved,
                        "no winning move was found for a win: this is a bug",
                    ),
                });
            }
            (moves, is_sound) = (list.moves, !list.was_cut_short);
        }
        let basis = kept.basis();
        if is_sound {
            self.kept.put(kept);
        }
        Ok((total, OutcomeAnswer { outcome, winning_moves: moves, basis }))
    }
}

fn unsure(cause: &str) -> Error {
    Error::new(ErrorKind::Unproved, format!("the observed pattern {cause}"))
}

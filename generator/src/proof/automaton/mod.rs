//! Decides whether a digit automaton is right at every position.
//!
//! The game's moves and the automaton's claim become [`Machine`]s, and the recurrence becomes a few
//! sentences about them, which range over all natural numbers. Nothing here knows how the automaton
//! was found. To read it from the ground up: `machine`, `connectives`, `arithmetic`, `expressions`,
//!  `moves`, `termination`, `sentences`.

mod arithmetic;
mod connectives;
mod corollaries;
mod expressions;
mod formulas;
mod machine;
mod members;
mod moves;
mod powers;
mod sentences;
mod tables;
mod termination;
#[cfg(test)]
mod tests;
pub(crate) mod tracks;

pub(crate) use arithmetic::{Test, TrackSum};
pub(crate) use corollaries::{check_period, outcomes_of};
pub(crate) use machine::{DEAD, Label, Logic, MEMBER, Machine, Track};
pub(crate) use moves::{CompiledFamily, CompiledMoves, is_part};
pub(crate) use sentences::Claim;
pub(crate) use termination::Ranking;

use super::Proved;
use crate::base::{Error, ErrorKind, Meter, Result};
use crate::game::Game;
use crate::moves::Subject;
use crate::rules::analysis::relation::Relation;
use crate::table::automaton::{Automaton, Numeration};

/// Exists only for a game that always ends, and whose rules have a value at every 64-bit position.
pub(crate) struct Checker<'g> {
    relation: &'g Relation,
    misere: bool,
    /// In each numeration that was needed so far.
    compiled: Vec<CompiledMoves>,
    /// In the first of those numerations.
    pub ranking: Ranking,
}

impl<'g> Checker<'g> {
    /// That play ends is a fact about numbers, so it is shown once, in `numeration`.
    ///
    /// The error has the kind `Unproved` if the game is beyond this check.
    pub fn new(game: &'g Game, numeration: Numeration, meter: &mut Meter) -> Result<Self> {
        let relation = game.relation().ok_or_else(|| outside("the rules are not linear"))?;
        if !relation.cannot_fail {
            return Err(outside("a rule might overflow or divide by zero"));
        }
        let (misere, ranking) = (game.convention().misere, Ranking::default());
        let mut checker = Self { relation, misere, compiled: Vec::new(), ranking };
        let moves = checker.moves(numeration, meter)?;
        if misere && moves.families.iter().any(|it| !matches!(it.copies[..], [] | [1])) {
            return Err(outside("a misère game splits"));
        }
        checker.ranking = termination::ranking(&mut Logic { numeration, meter }, relation, moves)?
            .ok_or_else(|| outside("no measure shows that play ends"))?;
        Ok(checker)
    }

    pub fn moves(&mut self, numeration: Numeration, meter: &mut Meter) -> Result<&CompiledMoves> {
        let known = self.compiled.iter().position(|moves| moves.numeration == numeration);
        let at = known.unwrap_or(self.compiled.len());
        if known.is_none() {
            self.compiled
                .push(CompiledMoves::compile(&mut Logic { numeration, meter }, self.relation)?);
        }
        Ok(&self.compiled[at])
    }

    /// `None` unless `table` gives the `subject` at each position of the game, and nothing
    /// elsewhere.
    pub fn check(
        &mut self,
        table: Automaton,
        subject: Subject,
        meter: &mut Meter,
    ) -> Result<Option<(Proved<Automaton>, Claim)>> {
        let (misere, numeration) = (self.misere, table.numeration);
        let moves = self.moves(numeration, meter)?;
        let logic = &mut Logic { numeration, meter };
        let Some(machine) = logic.import(&table)? else { return Ok(None) };
        let answered = logic.exists(&machine, |track| track == tracks::value(0))?;
        let answered = logic.relabel(&answered, |_| MEMBER)?;
        let claim = match (subject, table.relation.is_some()) {
            (Subject::Outcomes, false) if table.max_value() <= Some(1) => {
                Claim::Lost { lost: logic.relabel(&machine, |label| label & MEMBER)?, misere }
            }
            (Subject::Values, false) if !misere => Claim::Values(machine),
            (Subject::Values, true) if !misere => Claim::Relation(machine),
            _ => return Ok(None),
        };
        let is_right = logic.same(&answered, &moves.domain)? && claim.holds(logic, moves)?;
        Ok(is_right.then_some((Proved(table), claim)))
    }
}

/// Why the check cannot speak of a game.
pub(super) fn outside(reason: &str) -> Error {
    Error::new(ErrorKind::Unproved, reason)
}

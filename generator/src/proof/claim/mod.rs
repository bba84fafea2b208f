//! Decides whether a formula is right at every position: by a table that has them all, by a proved
//! pattern, or by the rules themselves.
//!
//! An error of the kind `Unproved` says why one of these cannot speak of a formula.

pub(crate) mod patterns;
mod progressions;

use self::patterns::Truth;
use super::Proved;
use super::automaton::{Checker, Logic, outside};
use crate::base::{ErrorKind, Meter, Result};
use crate::game::Game;
use crate::moves::Subject;
use crate::rules::analysis::bounds;
use crate::rules::eval::scalar::{Fault, evaluate};
use crate::rules::{Binary, Expr};
use crate::table::Grid;
use crate::table::automaton::Numeration;

/// A sweep through progressions that takes longer is left to the machines.
const STEPS_FOR_PROGRESSIONS: u64 = 1 << 28;

/// A formula over the coordinates, which is said to be the value; or, of outcomes, to be other than 0
/// just where the player to move loses.
pub(crate) struct Statement<'a> {
    pub subject: Subject,
    pub formula: &'a Expr,
    /// Not 0 at the positions that it speaks of: those of the game that meet the claim's condition.
    pub scope: &'a Expr,
    pub dimensions: usize,
}

pub(crate) enum Decision {
    Holds(Proved<()>),
    /// It speaks of no position.
    Vacuous,
    Fails(Refutation),
}

/// A position where a statement is wrong. It may pass 64 bits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Refutation {
    pub position: Vec<i128>,
    /// Its value, or the code of its outcome.
    pub truth: i128,
    /// The parts of an option that has what the statement gives the position, if one is known.
    pub option: Option<Vec<Vec<i128>>>,
    /// With one coordinate, whether the statement is right at every smaller position.
    pub is_first: bool,
}

impl Statement<'_> {
    /// What a table would hold where the formula comes to `result`.
    pub fn answer(&self, result: i128) -> i128 {
        if self.subject == Subject::Outcomes { (result == 0).into() } else { result }
    }

    pub fn answer_at(&self, position: &[i128]) -> Option<i128> {
        evaluate(self.formula, position).ok().map(|result| self.answer(result))
    }

    /// A refutation, if it is wrong at the position that `slots` starts with.
    pub fn refute_at(
        &self,
        slots: &[i128],
        truth: i128,
        is_first: bool,
    ) -> std::result::Result<Option<Refutation>, Fault> {
        let is_right = fits(self.subject, evaluate(self.formula, slots)?, truth);
        Ok((!is_right).then(|| Refutation {
            position: slots[..self.dimensions].to_vec(),
            truth,
            option: None,
            is_first,
        }))
    }

    /// A proof needs a value at every 64-bit position.
    fn require_values(&self) -> Result<()> {
        let positions = vec![[0, u64::MAX.into()]; self.dimensions];
        let within = bounds::under(std::slice::from_ref(self.scope), &positions);
        let has_values = within
            .is_some_and(|it| bounds::is_empty(&it) || bounds::of(self.formula, &it).is_some());
        has_values
            .then_some(())
            .ok_or_else(|| outside("the formula might overflow or divide by zero"))
    }

    /// For one that no position refutes.
    fn unless_vacuous(&self, meter: &mut Meter) -> Result<Decision> {
        let witness = satisfy(self.scope, self.dimensions, meter)?;
        Ok(witness.map_or(Decision::Vacuous, |_| Decision::Holds(Proved(()))))
    }

    /// `None` unless its scope lies within the `solved` box, and it is right throughout.
    pub fn by_table(&self, solved: &Grid) -> Option<Decision> {
        let within = bounds::of_all_naturals(self.scope, self.dimensions);
        within
            .iter()
            .zip(solved.size.sides())
            .all(|(it, &side)| it[1] < side.into())
            .then_some(())?;
        let mut decision = Decision::Vacuous;
        for (point, truth) in solved.size.points().zip(solved.values()) {
            let position = Vec::from_iter(point.iter().map(|&it| i128::from(it)));
            if evaluate(self.scope, &position).ok()? != 0 {
                fits(self.subject, evaluate(self.formula, &position).ok()?, truth?.into())
                    .then_some(())?;
                decision = Decision::Holds(Proved(()));
            }
        }
        Some(decision)
    }

    /// With one coordinate, a refutation is at the least position.
    pub fn by_pattern(&self, truth: &Truth, meter: &mut Meter) -> Result<Decision> {
        self.require_values()?;
        let refutation = match (truth.automaton(), truth.formulas()) {
            (Some(table), _) => {
                Logic { numeration: table.numeration, meter }.compare_with_table(table, self)?
            }
            (_, Some(parts)) => self.compare_with(parts, meter)?,
            _ => return Err(outside("the pattern has no formula")),
        };
        refutation.map_or_else(|| self.unless_vacuous(meter), |it| Ok(Decision::Fails(it)))
    }

    /// Compares it with the XOR of the `parts`.
    fn compare_with(&self, mut parts: Vec<Expr>, meter: &mut Meter) -> Result<Option<Refutation>> {
        let last = parts.pop().expect("a game has a coordinate");
        let rest = parts.into_iter().reduce(|a, b| a.then(Binary::BitXor, b));
        let truth = rest.iter().fold(last.clone(), |a, b| b.clone().then(Binary::BitXor, a));
        let differs = match self.subject {
            Subject::Values => self.formula.clone().then(Binary::Unequal, truth.clone()),
            Subject::Outcomes => {
                // Two values can be equal throughout a progression, on which their XOR is never linear.
                let is_lost = last.then(Binary::Equal, rest.unwrap_or(0.into()));
                self.formula.clone().truth().then(Binary::Unequal, is_lost)
            }
        };
        let wrong = self.scope.clone().then(Binary::And, differs);
        let Some(position) = satisfy(&wrong, self.dimensions, meter)? else { return Ok(None) };
        let truth = evaluate(&truth, &position).map_err(|_| outside("a number passes 128 bits"))?;
        Ok(Some(Refutation { position, truth, option: None, is_first: true }))
    }

    /// Checks it against the recurrence at every position of the game, also outside its scope. A
    /// refutation is one from which play reaches no other.
    pub fn by_rules(
        &self,
        game: &Game,
        numeration: Numeration,
        meter: &mut Meter,
    ) -> Result<Decision> {
        self.require_values()?;
        let mut checker = Checker::new(game, numeration, meter)?;
        match checker.refute(self, meter)? {
            None => self.unless_vacuous(meter),
            Some(found) if evaluate(self.scope, &found.position).is_ok_and(|it| it != 0) => {
                Ok(Decision::Fails(found))
            }
            Some(_) => Err(outside("it rests on positions that its condition leaves out")),
        }
    }
}

/// Whether a formula's `result` is right for a position whose value or outcome is `truth`.
pub(crate) fn fits(subject: Subject, result: i128, truth: i128) -> bool {
    match subject {
        Subject::Values => result == truth,
        Subject::Outcomes => (result != 0) == (truth == 0),
    }
}

/// A position at which `formula` is not 0, if there is one. With one coordinate it is the least.
fn satisfy(formula: &Expr, dimensions: usize, meter: &mut Meter) -> Result<Option<Vec<i128>>> {
    let steps = STEPS_FOR_PROGRESSIONS.min(meter.left() / 2);
    match meter.share(steps, |meter| progressions::satisfy(formula, dimensions, meter)) {
        Err(error) if error.kind() == ErrorKind::Unproved || error.is_over_budget() => {
            Logic { numeration: Numeration::BINARY, meter }.satisfy(formula, dimensions)
        }
        found => found,
    }
}

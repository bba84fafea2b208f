//! Makes machines of formulas, and compares them with the rules or with a proved automaton.

use super::expressions::ExpressionReader;
use super::machine::{Label, Logic, MEMBER, Machine};
use super::moves::CompiledMoves;
use super::tracks::{position, value};
use super::{Checker, Claim, outside};
use crate::base::{Meter, Result};
use crate::moves::{Subject, without_spare_pairs};
use crate::proof::claim::{Refutation, Statement};
use crate::rules::Expr;
use crate::rules::analysis::relation::Linear;
use crate::table::automaton::Automaton;

/// More copies of a part are not listed, but for the last one or two.
const MOST_COPIES: u64 = 16;

impl Logic<'_, '_> {
    /// The positions at which `formula` is not 0.
    fn truth(&mut self, formula: &Expr, dimensions: usize) -> Result<Machine> {
        ExpressionReader::new(self, dimensions, Vec::new()).truth(&linear(formula)?)
    }

    /// The first position at which `formula` is not 0, by the order of the coordinates.
    pub fn satisfy(&mut self, formula: &Expr, dimensions: usize) -> Result<Option<Vec<i128>>> {
        let set = self.truth(formula, dimensions)?;
        (!set.is_empty()).then(|| Ok(self.least(&set, &position(0, dimensions))?.0)).transpose()
    }

    /// The automaton that gives what `formula` does, at each position where `allowed` is not 0.
    pub fn automaton_of(
        &mut self,
        formula: &Expr,
        allowed: &Expr,
        dimensions: usize,
    ) -> Result<Automaton> {
        let domain = self.truth(allowed, dimensions)?;
        let (Claim::Values(machine) | Claim::Relation(machine)) =
            self.values(formula, &domain, dimensions)?
        else {
            unreachable!("these are values")
        };
        self.export(&machine, dimensions)
    }

    /// That each position of `domain` has the value `formula`. One with a negative value has none.
    fn values(&mut self, formula: &Expr, domain: &Machine, dimensions: usize) -> Result<Claim> {
        let pairs = ExpressionReader::graph(self, dimensions, &linear(formula)?)?;
        let pairs = self.and(&pairs, domain)?;
        let pairs = self.over(&pairs, &[value(0)])?;
        let (mut left, mut labelled) =
            (self.exists(&pairs, |it| it != value(0))?, Machine::constant(0));
        let mut values = Vec::new();
        while !left.is_empty() {
            let (least, only) = self.least(&left, &[value(0)])?;
            if least[0] >= Label::BITS.into() {
                return Ok(Claim::Relation(pairs));
            }
            left = self.minus(&left, &only)?;
            values.push((least[0], only));
        }
        for (number, only) in values {
            let having = self.and(&pairs, &only)?;
            let having = self.exists(&having, |track| track == value(0))?;
            let having = self.relabel(&having, |_| 1 << number)?;
            labelled = self.or(&labelled, &having)?;
        }
        Ok(Claim::Values(labelled))
    }

    /// The positions of which `machine` says anything.
    fn positions(&mut self, machine: &Machine) -> Result<Machine> {
        let labelled = self.exists(machine, |track| track >= value(0))?;
        self.relabel(&labelled, |_| MEMBER)
    }

    /// The pairs of a position and each value in its label.
    fn pairs(&mut self, labelled: &Machine) -> Result<Machine> {
        let all = labelled.labels.iter().fold(0, |all, label| all | label);
        (0..Label::BITS).filter(|it| all >> it & 1 == 1).try_fold(
            Machine::constant(0),
            |pairs, it| {
                let having = self.relabel(labelled, |label| label >> it & 1)?;
                let only = self.single(value(0), it.into())?;
                let having = self.and(&having, &only)?;
                self.or(&pairs, &having)
            },
        )
    }

    /// The first position where the `statement` is to hold, and differs from a proved `table`.
    pub(in crate::proof) fn compare_with_table(
        &mut self,
        table: &Automaton,
        statement: &Statement,
    ) -> Result<Option<Refutation>> {
        let dimensions = table.dimensions;
        let imported = self.import(table)?.filter(|_| !table.counts_digits);
        let imported = imported.ok_or_else(|| outside("its values count digits"))?;
        let truths = if table.relation.is_some() { imported } else { self.pairs(&imported)? };
        let right = match statement.subject {
            Subject::Values => {
                ExpressionReader::graph(self, dimensions, &linear(statement.formula)?)?
            }
            Subject::Outcomes => {
                let (said, zero) =
                    (self.truth(statement.formula, dimensions)?, self.single(value(0), 0)?);
                let [lost, either] = [self.and(&said, &zero)?, self.or(&said, &zero)?];
                let won = self.not(&either)?;
                self.or(&lost, &won)?
            }
        };
        let asked = self.truth(statement.scope, dimensions)?;
        let asked = self.and(&truths, &asked)?;
        let wrong = self.minus(&asked, &right)?;
        if wrong.is_empty() {
            return Ok(None);
        }
        let (position, there) = self.least(&wrong, &position(0, dimensions))?;
        let truth = self.least(&there, &[value(0)])?.0[0];
        Ok(Some(Refutation { position, truth, option: None, is_first: true }))
    }
}

impl Checker<'_> {
    /// Checks `formula` at every position, as it would a guessed automaton. `None` if it holds.
    ///
    /// Otherwise it gives a position that breaks the recurrence, while none that play reaches from
    /// there does. The formula is then right at its options, so their mex is the true answer.
    pub(in crate::proof) fn refute(
        &mut self,
        statement: &Statement,
        meter: &mut Meter,
    ) -> Result<Option<Refutation>> {
        let moves = &self.compiled[0];
        let (logic, dimensions) =
            (&mut Logic { numeration: moves.numeration, meter }, moves.dimensions);
        let (claim, mut failing) = match statement.subject {
            Subject::Outcomes => {
                let lost = logic.truth(statement.formula, dimensions)?;
                let lost = logic.and(&lost, &moves.domain)?;
                (Claim::Lost { lost, misere: self.misere }, Machine::constant(0))
            }
            Subject::Values => {
                let claim = logic.values(statement.formula, &moves.domain, dimensions)?;
                let (Claim::Values(machine) | Claim::Relation(machine)) = &claim else {
                    unreachable!("these are values")
                };
                let answered = logic.positions(machine)?;
                let negative = logic.minus(&moves.domain, &answered)?;
                (claim, negative)
            }
        };
        let splits = moves.families.iter().any(|options| options.odd_slots().len() > 1);
        if splits && statement.subject == Subject::Outcomes {
            let unsettled = || outside("the losses of its parts do not settle a move that splits");
            return claim.holds(logic, moves)?.then_some(None).ok_or_else(unsettled);
        }
        let reached = claim.reached(logic, moves)?;
        for breach in claim.breaches(logic, moves, &reached)? {
            let breach = logic.positions(&breach)?;
            failing = logic.or(&failing, &breach)?;
        }
        if failing.is_empty() {
            return Ok(None);
        }
        let earliest = self.ranking.earliest(logic, failing, dimensions)?;
        let (position, there) = logic.least(&earliest, &position(0, dimensions))?;
        let said =
            statement.answer_at(&position).ok_or_else(|| outside("a number passes 128 bits"))?;
        let truth = match claim {
            Claim::Lost { .. } => 1 - said,
            _ => {
                let reached =
                    if let Claim::Values(_) = claim { logic.pairs(&reached)? } else { reached };
                let any = logic.over(&there, &[value(0)])?;
                let missed = logic.minus(&any, &reached)?;
                logic.least(&missed, &[value(0)])?.0[0]
            }
        };
        let option = match (0..truth).contains(&said) {
            true => option_worth(logic, moves, &claim, &there, said)?,
            false => None,
        };
        Ok(Some(Refutation { position, truth, option, is_first: self.ranking.is_by_size() }))
    }
}

/// The parts of an option of the one position `from`, which `claim` gives the `wanted` value.
fn option_worth(
    logic: &mut Logic,
    moves: &CompiledMoves,
    claim: &Claim,
    from: &Machine,
    wanted: i128,
) -> Result<Option<Vec<Vec<i128>>>> {
    for family in &moves.families {
        let mut options = family.clone();
        options.machine = logic.and(&options.machine, from)?;
        let judged = claim.of_options(logic, &options, false)?;
        let judged = if let Claim::Relation(_) = claim { judged } else { logic.pairs(&judged)? };
        let worth = logic.single(value(0), wanted.unsigned_abs())?;
        let mut fitting = logic.and(&judged, &worth)?;
        if fitting.is_empty() {
            continue;
        }
        let mut parts = Vec::new();
        for (slot, &copies) in (1..).zip(&family.copies) {
            let part;
            (part, fitting) = logic.least(&fitting, &position(slot, moves.dimensions))?;
            let listed = if copies > MOST_COPIES { without_spare_pairs(copies) } else { copies };
            parts.extend(std::iter::repeat_n(part, listed as usize));
        }
        return Ok(Some(parts));
    }
    Ok(None)
}

fn linear(formula: &Expr) -> Result<Linear> {
    Linear::of(formula).ok_or_else(|| outside("an expression is not linear"))
}

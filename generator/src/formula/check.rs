//! Judges a formula on each instance in turn: on a small box, then by a proof, and failing that on as
//! much as can be solved.

use super::family::{CONDITION, FORMULA, Family};
use super::instance::{FAR, NEAR, Visitor};
use crate::base::{Error, ErrorKind, Meter, Result, Size};
use crate::methods::automaton::numerations::RuleConstants;
use crate::methods::winning::MoveList;
use crate::methods::{Aim, Question};
use crate::moves::{Splitting, Subject, finished};
use crate::proof::Proved;
use crate::proof::claim::{Decision, Refutation, Statement};
use crate::rules::analysis::obstacles;
use crate::rules::eval::scalar::evaluate;
use crate::rules::{Expr, Source};
use crate::table::automaton::Numeration;

/// What the near boxes of a family may take in all, and the least for each.
const STEPS_FOR_NEAR_BOXES: [u64; 2] = [1 << 27, 1 << 22];
/// What a first look for a pattern may take, and any look that can only serve probes.
const STEPS_FOR_A_QUICK_PATTERN: u64 = 1 << 27;
/// This share of the limit goes to far boxes, and as much to proofs once one has failed.
const SHARE_OF_LIMIT: u64 = 8;

pub(crate) enum Judgement {
    Proved(Proved<()>),
    Observed {
        /// What was solved of every instance that has no proof.
        searched: Size,
        obstacle: String,
    },
    Refuted {
        /// Those of the free parameters.
        values: Vec<i64>,
        refutation: Refutation,
        /// What a table would hold there, by the formula.
        said: i128,
    },
    /// No position that the condition allows was solved.
    Nothing,
}

/// A decision, or why there is none.
type Attempt = std::result::Result<Decision, String>;

impl Family<'_> {
    pub fn judge(&mut self, text: &str, meter: &mut Meter) -> Result<Judgement> {
        self.formula(text)?;
        let (mut verdict, count) = (Judgement::Nothing, self.instances.len());
        let mut steps_for_proofs = meter.left() / 2;
        for index in 0..count {
            let has_failed = matches!(verdict, Judgement::Observed { .. });
            if has_failed {
                steps_for_proofs = meter.limits().work / SHARE_OF_LIMIT / count as u64;
            }
            let judged = self.judge_one(index, text, steps_for_proofs, meter);
            steps_for_proofs = meter.left() / 2;
            verdict = match (verdict, judged.map_err(|error| self.blame(index, error))?) {
                (_, refuted @ Judgement::Refuted { .. }) => return Ok(refuted),
                (
                    Judgement::Observed { searched, obstacle },
                    Judgement::Observed { searched: own, .. },
                ) => {
                    let sides = searched.sides().iter().zip(own.sides()).map(|(a, b)| *a.min(b));
                    Judgement::Observed { searched: Size::of(&Vec::from_iter(sides)), obstacle }
                }
                // The family is proved only if no instance is merely observed.
                (observed @ Judgement::Observed { .. }, _)
                | (_, observed @ Judgement::Observed { .. }) => observed,
                (so_far, Judgement::Nothing) => so_far,
                (_, proved) => proved,
            };
        }
        // Instances with no proof may each have had no position to try.
        let is_vacuous = matches!(verdict, Judgement::Observed { .. }) && !self.has_positions();
        Ok(if is_vacuous { Judgement::Nothing } else { verdict })
    }

    /// Fails if the formula `text` has no value at a position of a near box.
    pub fn require_values(&mut self, text: &str, meter: &mut Meter) -> Result<()> {
        let formula = self.formula(text)?;
        (0..self.instances.len()).try_for_each(|index| {
            self.solve_near(index, meter)?;
            self.each_solved(index, text, &mut |slots, _| evaluate(&formula, slots).map(drop))
        })
    }

    /// Solves the near box of an instance.
    pub(super) fn solve_near(&mut self, index: usize, meter: &mut Meter) -> Result<()> {
        let (count, [in_all, least]) = (self.instances.len(), STEPS_FOR_NEAR_BOXES);
        let (instance, steps) = (&mut self.instances[index], least.max(in_all / count as u64));
        if instance.solved.is_some() || instance.limit.is_some() {
            return Ok(());
        }
        meter.share(steps, |meter| instance.solve(&self.question, NEAR, count, meter))
    }

    pub(super) fn solve_far(&mut self, index: usize, meter: &mut Meter) -> Result<()> {
        let (count, instance) = (self.instances.len(), &mut self.instances[index]);
        // Not even the first box may have fitted the work for a near one.
        let share = if instance.solved.is_some() { SHARE_OF_LIMIT } else { 2 };
        let steps = meter.limits().work / share / count as u64;
        meter.share(steps, |meter| instance.solve(&self.question, FAR, count, meter))
    }

    fn judge_one(
        &mut self,
        index: usize,
        text: &str,
        steps: u64,
        meter: &mut Meter,
    ) -> Result<Judgement> {
        let instance = &self.instances[index];
        let formula = &self.read(FORMULA, text, Some(&instance.parameters))?;
        let (scope, dimensions) = (&instance.scope.clone(), instance.extent.len());
        let statement = &Statement { subject: self.question.subject, formula, scope, dimensions };
        self.instances[index].steps_to_judge = formula.cost + scope.cost;
        self.solve_near(index, meter)?;
        let mut attempt = match self.by_box(index, statement, text)? {
            Some(decided) => Ok(decided),
            None => meter.share(steps, |meter| self.by_proof(index, statement, text, meter))?,
        };
        if let Err(obstacle) = attempt {
            self.solve_far(index, meter)?;
            let decided = self.by_box(index, statement, text)?;
            attempt = decided.or_else(|| self.by_probes(index, statement)).ok_or(obstacle);
        }
        let instance = &self.instances[index];
        Ok(match (attempt, &instance.solved, &instance.limit) {
            (Ok(Decision::Holds(proof)), ..) => Judgement::Proved(proof),
            (Ok(Decision::Vacuous), ..) => Judgement::Nothing,
            (Ok(Decision::Fails(mut refutation)), ..) => {
                let said = statement.answer_at(&refutation.position).ok_or_else(|| {
                    let message = "the formula fails, but so far out that it overflows 128 bits";
                    Error::new(ErrorKind::FixedLimit, message)
                })?;
                if refutation.option.is_none() && (0..refutation.truth).contains(&said) {
                    refutation.option =
                        self.option_worth(index, &refutation.position, said, meter)?;
                }
                Judgement::Refuted { values: instance.values.clone(), refutation, said }
            }
            (Err(obstacle), Some(solved), _) => {
                Judgement::Observed { searched: solved.size, obstacle }
            }
            (Err(_), None, Some(limit)) => return Err(limit.clone()),
            (Err(obstacle), None, None) => {
                Judgement::Observed { searched: Size::of(&vec![0; dimensions]), obstacle }
            }
        })
    }

    /// Fails if the condition has no value at a position that was solved.
    pub(super) fn require_condition(&self, index: usize) -> Result<()> {
        self.each_solved(index, "", &mut |_, _| Ok(()))
    }

    /// `text` is that of the formula, which `visit` may find a fault in.
    fn each_solved(&self, index: usize, text: &str, visit: &mut Visitor) -> Result<()> {
        self.instances[index].each_solved(visit).map_err(|(fault, position, is_condition)| {
            let condition = self.scope.condition.as_deref().filter(|_| is_condition);
            let (role, text) = condition.map_or((FORMULA, text), |it| (CONDITION, it));
            fault.into_error(Source(text), &position).within(role)
        })
    }

    /// The first position of the box where the statement is wrong; or a proof, if the box is all.
    fn by_box(&self, index: usize, statement: &Statement, text: &str) -> Result<Option<Decision>> {
        let (instance, mut wrong) = (&self.instances[index], None);
        // It goes on to the end, since a formula with no value is an error wherever that lies.
        self.each_solved(index, text, &mut |slots, truth| {
            statement.refute_at(slots, truth, true).map(|found| wrong = wrong.take().or(found))
        })?;
        let whole = || statement.by_table(instance.solved.as_ref()?);
        Ok(wrong.map(Decision::Fails).or_else(whole))
    }

    fn by_probes(&self, index: usize, statement: &Statement) -> Option<Decision> {
        let mut wrong = None;
        self.instances[index].each_probe(
            statement.subject,
            Some(statement.formula),
            &mut |slots, truth| {
                statement.refute_at(slots, truth, false).map(|found| wrong = wrong.take().or(found))
            },
        );
        wrong.map(Decision::Fails)
    }

    /// A period is compared with soonest. The rules need no solving, but speak only of a formula
    /// that holds everywhere. So any other pattern, which must be guessed, comes last.
    fn by_proof(
        &mut self,
        index: usize,
        statement: &Statement,
        text: &str,
        meter: &mut Meter,
    ) -> Result<Attempt> {
        let in_formula = self.obstacle_in(statement, text, index);
        let in_rules = self.obstacle_in_rules(index);
        let (question, instance) = (&self.question, &mut self.instances[index]);
        let (mut reasons, mut later_refutation) = (Vec::new(), None);
        let mut attempt = |tried: Result<Decision>| {
            reasons.push(match tried {
                Err(error) if error.kind() == ErrorKind::Unproved => error.message().to_owned(),
                Err(error) if error.is_over_budget() => format!("the proof {}", error.message()),
                decided => return decided.map(Some),
            });
            Ok(None)
        };
        let by_pattern = |truth, meter: &mut Meter| {
            meter.share(meter.left() / 2, |meter| statement.by_pattern(truth, meter))
        };

        let repeats = statement.dimensions == 1 || instance.game.groups().is_some();
        if repeats {
            let steps = STEPS_FOR_A_QUICK_PATTERN.min(meter.left() / 4);
            meter.share(steps, |meter| instance.find_pattern(question, false, meter))?;
        }
        let early = instance.truth.clone().filter(|_| repeats);
        if let Some(truth) = &early
            && let Some(decided) = attempt(by_pattern(truth, meter))?
        {
            return Ok(Ok(decided));
        }
        if let (Some(relation), None) = (instance.game.relation(), &in_formula) {
            let base =
                RuleConstants::of(relation).base(relation.dimensions).unwrap_or(Numeration::BINARY);
            match attempt(
                meter
                    .share(meter.left() / 4 * 3, |it| statement.by_rules(&instance.game, base, it)),
            )? {
                // A pattern may yet show an earlier one.
                Some(Decision::Fails(found)) if !found.is_first && statement.dimensions == 1 => {
                    later_refutation = Some(Decision::Fails(found));
                }
                Some(decided) => return Ok(Ok(decided)),
                None => {}
            }
        }
        let steps =
            if in_formula.is_some() { STEPS_FOR_A_QUICK_PATTERN } else { meter.left() / 4 * 3 };
        meter.share(steps, |meter| instance.find_pattern(question, true, meter))?;
        if let (None, Some(truth)) = (&early, &instance.truth)
            && let Some(decided) = attempt(by_pattern(truth, meter))?
        {
            return Ok(Ok(decided));
        }
        let in_rules = in_rules.filter(|_| instance.truth.is_none());
        let unproved = instance.truth.is_none().then_some("no pattern of the game was proved");
        reasons.dedup();
        reasons.extend(unproved.map(str::to_owned));
        Ok(later_refutation
            .ok_or_else(|| in_formula.or(in_rules).unwrap_or_else(|| reasons.join(", and "))))
    }

    /// What in the formula or the condition is outside the logic, in words.
    fn obstacle_in(&self, statement: &Statement, text: &str, index: usize) -> Option<String> {
        let named = |role: &str, expr: &Expr, text: &str| {
            let span = obstacles::in_expr(expr, u128::MAX)?;
            Some(format!("{} in {role} is not linear", Source(text).quoted(span)))
        };
        let in_condition =
            || named(CONDITION, &self.instances[index].condition, self.scope.condition.as_ref()?);
        named(FORMULA, statement.formula, text).or_else(in_condition)
    }

    fn obstacle_in_rules(&self, index: usize) -> Option<String> {
        let program = self.instances[index].game.program()?;
        let span = obstacles::in_rules(&program.rules)?;
        Some(format!("{} in the rules is not linear", Source(&program.text).quoted(span)))
    }

    /// The parts of an option of `position` that has the `wanted` value or outcome, if one is soon found.
    fn option_worth(
        &self,
        index: usize,
        position: &[i128],
        wanted: i128,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Vec<i128>>>> {
        let game = &self.instances[index].game;
        let Ok(from) = position
            .iter()
            .map(|&it| u64::try_from(it))
            .collect::<std::result::Result<Vec<_>, _>>()
        else {
            return Ok(None);
        };
        let needs_values = game.has_values() && game.moves().splitting() != Splitting::Never;
        let subject = if needs_values { Subject::Values } else { self.question.subject };
        let found = meter.share(meter.limits().work / SHARE_OF_LIMIT, |meter| {
            let mut solution =
                (Question { game, subject, ..self.question.quietly() }).positions(&from, meter)?;
            let mut list = MoveList::new(game, meter);
            let aim = Aim { from: &from, beside: &[], wanted: wanted.unsigned_abs() };
            let listed = finished(solution.add_moves(game, aim, &mut list));
            list.moves.into_iter().next().map_or(listed.map(|()| None), |it| Ok(Some(it.to)))
        });
        match found {
            Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
            found => Ok(found.ok().flatten().map(|parts| {
                parts.into_iter().map(|part| part.into_iter().map(i128::from).collect()).collect()
            })),
        }
    }
}

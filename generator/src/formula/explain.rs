//! Finds a formula: fits one to a sample, adds the positions that refute it, and fits again.

use super::check::Judgement;
use super::family::Family;
use super::instance::Instance;
use super::search::{self, Cost, EFFORTS, Fitted, Hints, Row, Sample};
use crate::base::{ErrorKind, Meter, Result, sort_by, unless_over_budget};
use crate::pattern::PASSES;
use crate::proof::claim::fits;
use crate::rules::analysis::{bounds, obstacles};
use crate::rules::eval::scalar::evaluate;
use crate::rules::spelling::spelled;
use crate::rules::{Expr, Slots};

/// What the first look for the periods of a family may take in all, and the least for each.
const STEPS_FOR_PERIODS: [u64; 2] = [1 << 27, 1 << 21];
/// This share of the limit goes to fitting formulas, and as much to a pattern that may guide it.
const SHARE_OF_SEARCH: u64 = 3;
/// How often a formula that fits all that was solved may be refuted further out.
const MOST_REFUTATIONS: usize = 12;
/// From each refuted formula: the nearest counterexamples, and as many from all the rest.
const COUNTEREXAMPLES: usize = 6;
const MOST_WRONG_PER_INSTANCE: usize = 200;
const MOST_WRONG: usize = 2000;

pub(crate) enum Explanation {
    Found(String, Judgement),
    /// With a formula that fits all that was solved, if that is too little to believe it.
    None(Option<String>),
}

/// The search, and all that it was ever shown.
struct Fitting {
    sample: Sample,
    hints: Hints,
    steps_left: u64,
}

impl Family<'_> {
    /// A formula that fits a few values of a parameter may do so by accident. So it is tried on as many
    /// again, and if it fails there, one is sought for those too.
    pub fn explain(&mut self, meter: &mut Meter) -> Result<Explanation> {
        let explanation = self.explain_within(meter)?;
        let Explanation::Found(text, _) = &explanation else { return Ok(explanation) };
        match self.fit_beyond(text, meter) {
            Ok(Some(better))
                if let judged @ (Judgement::Proved(_) | Judgement::Observed { .. }) =
                    self.judge(&better, meter)? =>
            {
                self.fails_beyond = None;
                Ok(Explanation::Found(better, judged))
            }
            Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
            // The rules need make no sense beyond the ranges that were given.
            _ => Ok(explanation),
        }
    }

    /// If the formula `text` fails beyond the ranges: one for wider ranges, which holds beyond those.
    fn fit_beyond(&mut self, text: &str, meter: &mut Meter) -> Result<Option<String>> {
        self.fails_beyond = self.failure_beyond(text, meter)?;
        if self.fails_beyond.is_none() {
            return Ok(None);
        }
        let wider = self.scope.widened();
        let mut family = Family::new(self.question.quietly(), &wider)?;
        match meter.share(meter.left() / 2, |meter| family.explain_within(meter))? {
            Explanation::Found(text, _) if family.failure_beyond(&text, meter)?.is_none() => {
                Ok(Some(text))
            }
            _ => Ok(None),
        }
    }

    /// Values of the free parameters, a little past their ranges, for which the formula `text` is wrong.
    fn failure_beyond(&self, text: &str, meter: &mut Meter) -> Result<Option<Vec<i64>>> {
        let wider = self.scope.widened();
        let mut family = Family::new(self.question.quietly(), &wider)?;
        family.instances.retain(|it| !self.scope.has(&it.values));
        (0..family.instances.len()).try_for_each(|index| family.solve_near(index, meter))?;
        let wrong = family.counterexamples(&self.formula(text)?, meter)?;
        Ok(wrong.iter().map(|row| row.instance).min().map(|it| family.instances[it].values.clone()))
    }

    fn explain_within(&mut self, meter: &mut Meter) -> Result<Explanation> {
        let [in_all, least] = STEPS_FOR_PERIODS;
        let steps = least.max(in_all / self.instances.len().max(1) as u64);
        for index in 0..self.instances.len() {
            let solved = self.solve_near(index, meter).and_then(|()| self.require_condition(index));
            solved
                .and_then(|()| self.find_period(index, steps, meter))
                .map_err(|it| self.blame(index, it))?;
        }
        let steps_left = meter.limits().work / SHARE_OF_SEARCH;
        let mut fitting =
            Fitting { sample: Sample::of(self), hints: Hints::of(self, meter)?, steps_left };
        let mut explanation = self.search(&mut fitting, None, meter)?;
        // A period may be too long to show in a near box, or a position that is asked about too far.
        if let Explanation::None(_) = explanation
            && self.look_further(meter)?
        {
            let hints = Hints::of(self, meter)?;
            if hints != fitting.hints || fitting.sample.is_empty() {
                (fitting.sample, fitting.hints) = (Sample::of(self), hints);
                explanation = self.search(&mut fitting, None, meter)?;
            }
        }
        if let Explanation::Found(_, Judgement::Proved(_)) = explanation {
            return Ok(explanation);
        }
        if let Some(formula) = self.period_written_out() {
            let text = spelled(&formula, &self.names);
            if let proved @ Judgement::Proved(_) = self.judge(&text, meter)? {
                return Ok(Explanation::Found(text, proved));
            }
        }
        // Where there is no formula, a pattern is the next best thing to show.
        if let (Explanation::None(_), [only]) = (&explanation, &mut self.instances[..]) {
            meter.share(in_all, |meter| only.find_pattern(&self.question, true, meter))?;
        }
        Ok(explanation)
    }

    fn coordinates(&self) -> Slots {
        (1 << self.question.game.dimensions()) - 1
    }

    fn find_period(&mut self, index: usize, steps: u64, meter: &mut Meter) -> Result<()> {
        let instance = &mut self.instances[index];
        let is_heap = instance.extent.len() == 1;
        if is_heap || instance.game.groups().is_some() {
            meter.share(steps, |meter| instance.find_pattern(&self.question, is_heap, meter))?;
        }
        Ok(())
    }

    /// Solves more of each instance that has no pattern, and says whether there was one.
    fn look_further(&mut self, meter: &mut Meter) -> Result<bool> {
        let open = Vec::from_iter(
            (0..self.instances.len()).filter(|&it| self.instances[it].truth.is_none()),
        );
        let steps = meter.limits().work / SHARE_OF_SEARCH / open.len().max(1) as u64;
        for &index in &open {
            let found = self.find_period(index, steps, meter).and_then(|()| {
                match self.instances[index].truth {
                    Some(_) => Ok(()),
                    None => {
                        self.solve_far(index, meter).and_then(|()| self.require_condition(index))
                    }
                }
            });
            found.map_err(|error| self.blame(index, error))?;
        }
        let unsolved = self.instances.iter().filter(|it| it.solved.is_none() && it.truth.is_none());
        unsolved.filter_map(|it| it.limit.clone()).next().map_or(Ok(!open.is_empty()), Err)
    }

    /// With `linear_below`, it tries only formulas that cost less and that a proof can speak of.
    fn search(
        &mut self,
        fitting: &mut Fitting,
        linear_below: Option<Cost>,
        meter: &mut Meter,
    ) -> Result<Explanation> {
        for _ in 0..MOST_REFUTATIONS {
            let before = meter.spent();
            let fitted =
                meter.share(fitting.steps_left, |it| self.plainest(fitting, linear_below, it))?;
            fitting.steps_left = fitting.steps_left.saturating_sub(meter.spent() - before);
            self.ran_out_of_work |= fitting.steps_left == 0;
            let Some(Fitted { formula, cost }) = fitted else { break };
            // A formula that is longer is better, if it can be proved.
            if linear_below.is_none()
                && obstacles::in_expr(&formula, self.coordinates()).is_some()
                && self
                    .instances
                    .iter()
                    .all(|it| it.game.relation().is_some() || it.truth.is_some())
                && let proved @ Explanation::Found(_, Judgement::Proved(_)) =
                    self.search(fitting, Some(2 * cost), meter)?
            {
                return Ok(proved);
            }
            let text = spelled(&formula, &self.names);
            match self.judge(&text, meter) {
                // It has no value at some position of a far box, which the next fit will meet.
                Err(fault)
                    if fault.kind() == ErrorKind::Arithmetic
                        && !self.counterexamples(&formula, meter)?.is_empty() => {}
                Ok(Judgement::Refuted { values, refutation, .. }) => {
                    let index = self
                        .instances
                        .iter()
                        .position(|it| it.values == values)
                        .expect("it is one of them");
                    self.find_period(index, meter.left() / SHARE_OF_SEARCH, meter)?;
                    let slots =
                        refutation.position.into_iter().chain(values.into_iter().map(i128::from));
                    let Some(row) = Row::new(index, &Vec::from_iter(slots), refutation.truth)
                    else {
                        break;
                    };
                    fitting.hints = Hints::of(self, meter)?;
                    fitting.sample.add(row);
                }
                Ok(Judgement::Nothing) => break,
                Ok(Judgement::Observed { .. }) if !self.outgrows(&text, &fitting.sample)? => {
                    return Ok(Explanation::None(Some(text)));
                }
                judged => return Ok(Explanation::Found(text, judged?)),
            }
        }
        Ok(Explanation::None(None))
    }

    /// The cheapest formula that is found to fit all that is known. Each effort must beat the last.
    fn plainest(
        &self,
        fitting: &mut Fitting,
        linear_below: Option<Cost>,
        meter: &mut Meter,
    ) -> Result<Option<Fitted>> {
        // The remainders of one period show all that there is to see, without a long search.
        let is_period = matches!(&self.instances[..], [only] if only.extent.len() == 1 && fitting.hints.has_proved_period);
        let (mut best, is_linear) = (None::<Fitted>, linear_below.is_some());
        for effort in &EFFORTS[..EFFORTS.len() - usize::from(is_period)] {
            while !fitting.sample.is_empty() {
                let bound =
                    best.as_ref().map(|it| it.cost).or(linear_below).unwrap_or(effort.most_cost);
                let fitted =
                    search::fit(&fitting.sample, &fitting.hints, effort, bound, is_linear, meter);
                let Some(fitted) = unless_over_budget(fitted)?.flatten() else { break };
                let Some(wrong) = unless_over_budget(self.counterexamples(&fitted.formula, meter))?
                else {
                    break;
                };
                if wrong.is_empty() {
                    best = Some(fitted);
                    break;
                }
                if !wrong.into_iter().fold(false, |grew, row| fitting.sample.add(row) | grew) {
                    break;
                }
            }
            if best.as_ref().is_some_and(|it| it.cost <= effort.plain_cost) {
                break;
            }
        }
        Ok(best)
    }

    /// Some positions where `formula` is wrong or has no value. They come from the first instances
    /// and the nearest positions that show a fault, so that the rest can test the next formula.
    fn counterexamples(&self, formula: &Expr, meter: &mut Meter) -> Result<Vec<Row>> {
        let (subject, mut wrong) = (self.question.subject, Vec::new());
        for (index, instance) in self.instances.iter().enumerate() {
            if wrong.len() >= MOST_WRONG
                || !wrong.is_empty() && index >= Sample::instances_shown(self)
            {
                break;
            }
            let (before, mut count) = (wrong.len(), 0);
            let mut visit = |slots: &[i128], truth| {
                count += 1;
                if wrong.len() - before < MOST_WRONG_PER_INSTANCE {
                    let fits = |result| fits(subject, result, truth);
                    wrong.extend(
                        (!evaluate(formula, slots).is_ok_and(fits))
                            .then(|| Row::new(index, slots, truth))
                            .flatten(),
                    );
                }
                Ok(())
            };
            _ = instance.each_solved(&mut visit);
            instance.each_probe(
                subject,
                None,
                &mut |slots, truth| match evaluate(formula, slots) {
                    Err(_) if slots.iter().any(|it| *it > i128::from(u32::MAX)) => Ok(()),
                    _ => visit(slots, truth),
                },
            );
            meter.spend(count * formula.cost / 2)?;
        }
        let dimensions = self.question.game.dimensions();
        sort_by(&mut wrong, |a, b| a.reach(dimensions).cmp(&b.reach(dimensions)));
        wrong.truncate(COUNTEREXAMPLES.max(wrong.len() / 2));
        let stride = wrong.len().div_ceil(COUNTEREXAMPLES).max(1);
        let chosen = wrong
            .into_iter()
            .enumerate()
            .filter(|(at, _)| *at < COUNTEREXAMPLES || at % stride == 0);
        Ok(chosen.map(|(_, row)| row).collect())
    }

    /// Whether a formula that has no proof was tried well beyond all that could have shaped it: the
    /// numbers in it and in the rules, the positions of the `sample`, and the sample's instances.
    fn outgrows(&self, text: &str, sample: &Sample) -> Result<bool> {
        let is_held_out = |index: usize| sample.rows.iter().all(|row| row.instance != index);
        if self.instances.len() >= 4 && !(0..self.instances.len()).any(is_held_out) {
            return Ok(false);
        }
        let outgrows = |index: usize, instance: &Instance| -> Result<bool> {
            let formula = self.read("", text, Some(&instance.parameters))?;
            // Exceptions that thin out but go on are found, unless each is 8 times as far as the last.
            let passes = if instance.extent.len() == 1 { 2 * PASSES } else { PASSES };
            let numbers = bounds::scale(&formula, 0).saturating_mul(passes.into());
            let needed =
                numbers.max(u128::from(instance.game.largest_constant()) * u128::from(PASSES));
            let open = (0..instance.extent.len()).filter(|&axis| instance.is_open(axis));
            let is_passed = |axis: usize| {
                let (side, least) = (i128::from(instance.side), instance.extent[axis][0]);
                let mut own = sample.rows.iter().filter(|row| row.instance == index);
                needed <= (least + side) as u128
                    && own.all(|row| i128::from(row.slots[axis]) < least + side - side / 4)
            };
            // A pattern's probes go as far as there are numbers.
            Ok(instance.truth.is_some() || open.into_iter().all(is_passed))
        };
        self.instances
            .iter()
            .enumerate()
            .try_fold(true, |all, (index, it)| Ok(all && outgrows(index, it)?))
    }
}

//! What a person would notice before writing a formula: the periods, where they start, how both
//! depend on the parameters, and the numbers in the rules.

use std::collections::BTreeMap;

use super::Cost;
use super::sample::{Row, Sample};
use super::subset::Subset;
use super::terms::{NAME, Terms};
use crate::base::{Meter, Result, sort_by, unless_over_budget};
use crate::formula::Family;
use crate::formula::instance::Instance;
use crate::pattern::period_search::convincing_repeat;
use crate::rules::Binary::{Add, BitAnd, BitXor, Max, Min, Remainder, Subtract};
use crate::rules::Expr;
use crate::rules::spelling::spelled;
use crate::table::Repeat;

/// What a number or a term costs once it has been noticed.
const NOTICED: Cost = 3;
const MOST_PERIODS: usize = 3;
const MOST_NUMBERS_OF_RULES: usize = 6;
/// How many terms in the parameters are tried as a period.
const TERMS_IN_PARAMETERS: usize = 600;
/// A line is read this far for its period.
const LONGEST_LINE: u64 = 1 << 16;

#[derive(Default)]
pub(crate) struct Hints {
    /// Numbers that arithmetic may use: the periods, and those of the rules.
    pub(super) operands: Vec<i64>,
    /// Numbers that are cheap to compare with: where a period starts.
    pub(super) thresholds: Vec<i64>,
    /// Terms that cost less than their parts, and whether a set of their values is worth listing.
    pub(super) terms: Vec<(Expr, Cost, bool)>,
    pub has_proved_period: bool,
}

impl PartialEq for Hints {
    fn eq(&self, other: &Self) -> bool {
        let terms =
            |it: &Self| Vec::from_iter(it.terms.iter().map(|it| spelled(&it.0, &["_"; 16])));
        (&self.operands, &self.thresholds, terms(self))
            == (&other.operands, &other.thresholds, terms(other))
    }
}

impl Hints {
    pub fn of(family: &Family, meter: &mut Meter) -> Result<Self> {
        let dimensions = family.question.game.dimensions();
        let shown = &family.instances[..Sample::instances_shown(family)];
        let shown = Vec::from_iter(shown.iter().step_by(shown.len() / Subset::MOST_ROWS + 1));
        let repeats = Vec::from_iter(shown.iter().map(|it| repeats(it)));
        let has_period = |it: &&Instance| {
            it.truth.iter().flat_map(|it| it.layouts()).any(|it| it.1.period().is_some())
        };
        let mut hints = Self { has_proved_period: shown.iter().all(has_period), ..Self::default() };

        let periods = Vec::from_iter(
            repeats.iter().map(|all| Vec::from_iter(all.iter().map(|it| it.period))),
        );
        let starts =
            Vec::from_iter(repeats.iter().map(|all| Vec::from_iter(all.iter().map(|it| it.start))));
        let mut moduli = Vec::from_iter(common(&periods, MOST_PERIODS));
        hints.operands.extend(&moduli);
        hints.operands.extend(common(
            &Vec::from_iter(shown.iter().map(|it| numbers_in(it))),
            MOST_NUMBERS_OF_RULES,
        ));
        hints.thresholds = common(&starts, MOST_PERIODS);
        let mut moduli = Vec::from_iter(
            moduli.drain(..).map(|it| (Expr::from(i128::from(it)), hints.price(it))),
        );
        if !family.scope.free.is_empty() {
            let fitted =
                unless_over_budget(in_parameters(family, &shown, [periods, starts], meter))?;
            let [periods, starts] = fitted.unwrap_or_default();
            hints
                .terms
                .extend(periods.iter().chain(&starts).map(|it| (it.clone(), NOTICED, false)));
            moduli.extend(periods.into_iter().map(|it| (it, NOTICED)));
        }

        let names = || (0..dimensions).map(Expr::variable);
        for (modulus, cost) in moduli {
            hints.terms.extend(
                names().map(|it| (it.then(Remainder, modulus.clone()), NAME + cost + 1, true)),
            );
        }
        for axis in 0..dimensions {
            let edge = shown.first().map(|it| it.extent[axis][0]).filter(|it| *it > 0);
            let edge = edge.filter(|edge| shown.iter().all(|it| it.extent[axis][0] == *edge));
            hints.terms.extend(
                edge.map(|it| (Expr::variable(axis).then(Subtract, it), NAME + NOTICED, false)),
            );
        }
        // The lowest bit of each coordinate, the gap between each two, and one term of them all.
        hints.terms.extend(
            names().map(|it| (it.clone().then(BitAnd, Expr::from(0).then(Subtract, it)), 9, false)),
        );
        for (a, b) in (0..dimensions).flat_map(|a| (0..dimensions).map(move |b| (a, b))) {
            if a != b {
                hints.terms.push((
                    Expr::variable(a).then(Subtract, Expr::variable(b)).then(Subtract, 1),
                    9,
                    false,
                ));
            }
        }
        for operator in [Add, BitXor, Max, Min].into_iter().filter(|_| dimensions > 2) {
            hints
                .terms
                .extend(names().reduce(|all, it| all.then(operator, it)).map(|it| (it, 7, false)));
        }
        Ok(hints)
    }

    /// What a constant costs: little if it is small or was noticed, and otherwise by its length.
    pub(super) fn price(&self, constant: i64) -> Cost {
        match constant {
            0..=3 => NAME,
            _ if self.operands.contains(&constant) || self.thresholds.contains(&constant) => {
                NOTICED
            }
            _ => (NAME + constant.unsigned_abs().ilog2()).min(10),
        }
    }
}

/// The periods of an instance: its proved ones, or else those that some lines of its box show.
fn repeats(instance: &Instance) -> Vec<Repeat> {
    let proved = instance
        .truth
        .iter()
        .flat_map(|it| it.layouts())
        .filter_map(|(_, it)| Some(it.period()?.0));
    let mut repeats = Vec::from_iter(proved);
    let Some(solved) = instance.solved.as_ref().filter(|_| repeats.is_empty()) else {
        return repeats;
    };
    let (sides, len) = (solved.size.sides(), instance.side.min(LONGEST_LINE));
    let every = (0..sides.len())
        .filter(|&axis| instance.is_open(axis))
        .fold(0, |all, axis| all | 1 << axis);
    // Each line moves along one axis or all of them. It starts at the edge, or some way in.
    for moving in (0..sides.len()).map(|axis| 1 << axis).chain([every]).filter(|it| it & every != 0)
    {
        for inset in [0, 1, len / 3, len - 1] {
            let at = |step: usize| {
                let coordinate = |(axis, side): (usize, &u64)| {
                    let offset = if moving >> axis & 1 == 1 { step as u64 } else { inset };
                    (instance.extent[axis][0] as u64 + offset).min(side - 1)
                };
                solved
                    .value(&Vec::from_iter(sides.iter().enumerate().map(coordinate)))
                    .map(i64::from)
            };
            let line = Vec::from_iter((0..len as usize).map(at));
            let rise = |step: usize| Some(line[step + 1]? - line[step]?);
            let found = convincing_repeat(line.len(), |step| line[step]);
            let least = (0..sides.len())
                .find(|axis| moving >> axis & 1 == 1)
                .map_or(0, |it| instance.extent[it][0]);
            let found = found.or_else(|| convincing_repeat(line.len() - 1, rise));
            repeats.extend(found.map(|it| Repeat { start: it.start + least as u64, ..it }));
            if sides.len() == 1 {
                return repeats;
            }
        }
    }
    repeats
}

/// The numbers that stand in the rules, the largest first.
fn numbers_in(instance: &Instance) -> Vec<u64> {
    let mut numbers = instance.game.program().map_or(Vec::new(), |it| it.rules.constants());
    numbers.reverse();
    numbers.truncate(4 * MOST_NUMBERS_OF_RULES);
    numbers
}

/// At most so many of the numbers above 1 that a third of the `lists` have, the commonest first.
fn common(lists: &[Vec<u64>], most: usize) -> Vec<i64> {
    let mut counts = BTreeMap::<u64, usize>::new();
    lists.iter().flatten().for_each(|&it| *counts.entry(it).or_default() += 1);
    let least = lists.len().div_ceil(3).max(lists.len().min(2));
    let is_common = |number: &u64| {
        *number > 1 && lists.iter().filter(|it| it.contains(number)).count() >= least
    };
    let mut numbers = Vec::from_iter(counts.keys().rev().copied().filter(is_common));
    sort_by(&mut numbers, |a, b| counts[b].cmp(&counts[a]));
    numbers.into_iter().filter_map(|it| it.try_into().ok()).take(most).collect()
}

/// For each of the `lists`, which have some numbers for each instance: the terms in the parameters
/// that give one of those numbers most often.
fn in_parameters(
    family: &Family,
    shown: &[&Instance],
    lists: [Vec<Vec<u64>>; 2],
    meter: &mut Meter,
) -> Result<[Vec<Expr>; 2]> {
    let dimensions = family.question.game.dimensions();
    let row = |it: &&Instance| Row::new(0, &it.slots(&vec![0; dimensions]), 0);
    let sample = Sample {
        subject: family.question.subject,
        dimensions,
        rows: shown.iter().filter_map(row).collect(),
    };
    let terms = Terms::list(&sample, &Hints::default(), TERMS_IN_PARAMETERS, false, meter)?;
    Ok(lists.map(|lists| {
        let (mut open, mut found) = (Vec::from_iter(0..lists.len()), Vec::new());
        while found.len() < MOST_PERIODS {
            let gives = |term: usize, row: &usize| {
                let value = terms.column(term)[*row];
                value > 1 && lists[*row].contains(&value.unsigned_abs())
            };
            // A term must give several different numbers, and one more for each step of its price.
            let merit = |&term: &usize| {
                let mut given = Vec::from_iter(
                    open.iter().filter(|row| gives(term, row)).map(|&row| terms.column(term)[row]),
                );
                let hits = given.len() as i64;
                given.sort_unstable();
                given.dedup();
                if given.len() < lists.len().min(3) {
                    i64::MIN
                } else {
                    8 * hits - i64::from(terms.list[term].cost)
                }
            };
            let best = terms.varying().rev().max_by_key(merit);
            let Some(best) = best.filter(|it| merit(it) >= lists.len() as i64) else { break };
            open.retain(|row| !gives(best, row));
            found.push(terms.formula(best));
        }
        found
    }))
}

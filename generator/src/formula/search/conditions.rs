//! Joins comparisons into a condition that holds in some rows and fails in others.
//!
//! A comparison that fails wherever the condition must can stand before `||`, and settles the rows in
//! which it holds. One that holds wherever the condition must can stand before `&&`. Where there is
//! neither, the rows are split in two by `? :`. The few most promising steps are each followed, and the
//! cheapest result bounds the rest.

use std::collections::HashMap;

use super::comparisons::{COMPARING, Comparisons};
use super::subset::Subset;
use super::terms::{NAME, Terms};
use super::{Cost, Effort, Hints};
use crate::base::{Meter, Result, sort_by};
use crate::rules::{Binary, Expr};

const JOINING: Cost = 2;
pub(super) const CHOOSING: Cost = 3;
const CHEAPEST: Cost = 2 * NAME + COMPARING;
/// How many steps are followed at the top, one below it, and so on.
const WIDTHS: [usize; 3] = [4, 3, 2];
/// No split lies deeper, and so many are tried at each place.
const DEEPEST_SPLIT: usize = 2;
const SPLITS_TRIED: usize = 2;
/// A split is judged by the best that one of the first comparisons does on each side: so many for
/// each split that is tried.
const JUDGES_PER_SPLIT: usize = 10;
const MOST_MEMBERS: usize = 24;

#[derive(Clone)]
pub(super) struct Condition {
    pub formula: Expr,
    pub cost: Cost,
    /// It is exact only in the rows that it was asked about, and those of any case that it is part of.
    pub holds: Subset,
}

/// A condition, and the operator that it stands before.
struct Step {
    first: Condition,
    operator: Binary,
    /// What the whole would cost if each further step did as well.
    outlook: u32,
}

pub(super) struct Learner<'a> {
    terms: &'a Terms,
    hints: &'a Hints,
    comparisons: &'a Comparisons,
    splits: usize,
    every: Subset,
    /// The bound under which each task was tried, and what came of it.
    tried: HashMap<[Subset; 2], (Cost, Option<Condition>)>,
}

impl<'a> Learner<'a> {
    pub fn new(
        terms: &'a Terms,
        hints: &'a Hints,
        comparisons: &'a Comparisons,
        effort: &Effort,
    ) -> Self {
        let (every, tried) = (Subset::every(terms.rows), HashMap::new());
        Self { terms, hints, comparisons, splits: effort.splits, every, tried }
    }

    /// A condition below the `bound` that holds in the rows `yes`, and fails in `no`.
    pub fn learn(
        &mut self,
        yes: Subset,
        no: Subset,
        bound: Cost,
        meter: &mut Meter,
    ) -> Result<Option<Condition>> {
        self.learn_at(0, [yes, no], bound, meter)
    }

    /// The same with less effort, for a condition that is one of many.
    pub fn learn_soon(
        &mut self,
        yes: Subset,
        no: Subset,
        bound: Cost,
        meter: &mut Meter,
    ) -> Result<Option<Condition>> {
        self.learn_at(DEEPEST_SPLIT, [yes, no], bound, meter)
    }

    fn learn_at(
        &mut self,
        depth: usize,
        task: [Subset; 2],
        mut bound: Cost,
        meter: &mut Meter,
    ) -> Result<Option<Condition>> {
        let [yes, no] = task;
        if yes.is_empty() || no.is_empty() {
            let (formula, holds) =
                if yes.is_empty() { (0.into(), Subset::default()) } else { (1.into(), self.every) };
            return Ok((NAME < bound).then_some(Condition { formula, cost: NAME, holds }));
        }
        match self.tried.get(&task) {
            Some((tried, found)) if *tried >= bound || found.is_some() => {
                return Ok(found.clone().filter(|it| it.cost < bound));
            }
            _ => {}
        }
        let (asked, mut best) = (bound, None);
        let mut steps = self.steps(task, bound, meter)?;
        sort_by(&mut steps, |a, b| a.outlook.cmp(&b.outlook));
        let mut width = WIDTHS.get(depth).copied().unwrap_or(1);
        for Step { first, operator, outlook } in steps {
            let rest = if operator == Binary::Or {
                [yes - first.holds, no]
            } else {
                [yes, no & first.holds]
            };
            let found = if rest.iter().any(|it| it.is_empty()) {
                Some(first)
            } else if width > 0 && first.cost + JOINING + CHEAPEST < bound && outlook < 4 * bound {
                width -= 1;
                let second = self.learn_at(depth + 1, rest, bound - first.cost - JOINING, meter)?;
                second.map(|second| joined(first, operator, second))
            } else {
                None
            };
            if let Some(found) = found.filter(|it| it.cost < bound) {
                (bound, best) = (found.cost, Some(found));
            }
        }
        if depth < DEEPEST_SPLIT && 3 * CHEAPEST + CHOOSING < bound {
            for split in self.splits(task, bound - 2 * CHEAPEST - CHOOSING, meter)? {
                let Some(left) = bound.checked_sub(split.cost + CHOOSING + CHEAPEST) else {
                    continue;
                };
                let Some(then) =
                    self.learn_at(depth + 1, task.map(|it| it & split.holds), left, meter)?
                else {
                    continue;
                };
                let left = left + CHEAPEST - then.cost;
                let Some(otherwise) =
                    self.learn_at(depth + 1, task.map(|it| it - split.holds), left, meter)?
                else {
                    continue;
                };
                bound = split.cost + CHOOSING + then.cost + otherwise.cost;
                let holds = (then.holds & split.holds) | (otherwise.holds - split.holds);
                best = Some(Condition {
                    formula: chosen(split.formula, then.formula, otherwise.formula),
                    cost: bound,
                    holds,
                });
            }
        }
        self.tried.insert(task, (asked, best.clone()));
        Ok(best)
    }

    /// Each step that settles more rows than any cheaper one of its kind.
    fn steps(&self, [yes, no]: [Subset; 2], bound: Cost, meter: &mut Meter) -> Result<Vec<Step>> {
        let (all, totals) = (self.comparisons, [yes.len(), no.len()]);
        let end = all.costs.partition_point(|&cost| cost < bound);
        let (mut records, mut most, mut read) = (Vec::new(), [0; 2], 0);
        self.terms.vectors.run(
            #[inline(always)]
            || {
                for (place, &holds) in all.holds[..end].iter().enumerate() {
                    read = place;
                    // Which rows it settles, if it or its negation is right in all the others.
                    for (kind, settled, spared) in [(0, yes, no), (1, no, yes)] {
                        let count = match ((spared & holds).is_empty(), (spared - holds).is_empty())
                        {
                            (true, _) => (settled & holds).len(),
                            (_, true) => (settled - holds).len(),
                            _ => continue,
                        };
                        if count > most[kind] {
                            most[kind] = count;
                            records.push((place, kind, count));
                        }
                    }
                    if most[0] == totals[0] {
                        break;
                    }
                }
            },
        );
        meter.spend(12 * read as u64 + 2000)?;
        let step = |first: Condition, kind: usize, count: u32| {
            let outlook = (first.cost + JOINING) * totals[kind] / count;
            Step { first, operator: [Binary::Or, Binary::And][kind], outlook }
        };
        let mut steps = Vec::new();
        for (place, kind, count) in records {
            let is_negated = if kind == 0 {
                !(all.holds[place] & no).is_empty()
            } else {
                (all.holds[place] & yes).is_empty()
            };
            steps.push(step(self.comparison(place, is_negated), kind, count));
        }
        for term in self
            .terms
            .varying()
            .take_while(|&it| self.terms.list[it].cost <= 8)
            .filter(|&it| self.terms.list[it].is_listed)
        {
            meter.spend(60 * self.terms.rows as u64)?;
            for (kind, settled, spared) in [(0, yes, no), (1, no, yes)] {
                let Some(mut listed) = self.listing(term, settled, spared) else { continue };
                let count = (listed.holds & settled).len();
                if kind == 1 {
                    listed = Condition {
                        formula: listed.formula.negated(),
                        cost: listed.cost + 2,
                        holds: self.every - listed.holds,
                    };
                }
                steps.push(step(listed, kind, count));
            }
        }
        Ok(steps)
    }

    fn comparison(&self, place: usize, is_negated: bool) -> Condition {
        let (holds, cost) = (self.comparisons.holds[place], self.comparisons.costs[place]);
        let holds = if is_negated { self.every - holds } else { holds };
        Condition { formula: self.comparisons.formula(place, is_negated, self.terms), cost, holds }
    }

    /// That `term` has one of the values which it takes in the rows `settled`, and never in `spared`.
    fn listing(&self, term: usize, settled: Subset, spared: Subset) -> Option<Condition> {
        let column = self.terms.column(term);
        let [mut members, barred] = [settled, spared].map(|rows| {
            let mut values = Vec::from_iter(rows.rows().map(|row| column[row]));
            values.sort_unstable();
            values.dedup();
            values
        });
        members.retain(|it| barred.binary_search(it).is_err());
        let (&[first, .., last], ..=MOST_MEMBERS) = (&members[..], members.len()) else {
            return None;
        };
        let own = self.terms.list[term].cost;
        // Each remainder is as likely as another, but a far exception is not.
        let price = |it: &i64| if own == NAME { self.hints.price(*it) + 1 } else { NAME };
        let is_range = members.len() > 3 && last - first + 1 == members.len() as i64;
        let listed: Cost = if is_range {
            price(&first) + price(&last) + 2
        } else {
            members.iter().map(price).sum()
        };
        let holds = Subset::of(column, |it| members.binary_search(&it).is_ok());
        let formula =
            self.terms.formula(term).among(&Vec::from_iter(members.iter().map(|&it| it.into())));
        Some(Condition { formula, cost: own + COMPARING + listed, holds })
    }

    /// The comparisons below the `bound` on whose two sides one more comparison errs least.
    fn splits(
        &self,
        [yes, no]: [Subset; 2],
        bound: Cost,
        meter: &mut Meter,
    ) -> Result<Vec<Condition>> {
        let (all, asked) = (self.comparisons, yes | no);
        let judges = &all.holds[..all.holds.len().min(JUDGES_PER_SPLIT * self.splits)];
        let mut ranked = Vec::new();
        for place in (0..all.holds.len().min(self.splits)).filter(|&it| all.costs[it] < bound) {
            let sides = [asked & all.holds[place], asked - all.holds[place]];
            // A side that is all of one kind makes a step, and no split.
            if sides.iter().any(|&side| (side & yes).is_empty() || (side & no).is_empty()) {
                continue;
            }
            meter.spend(16 * judges.len() as u64)?;
            let errors = self.terms.vectors.run(
                #[inline(always)]
                || {
                    let (totals, mut fewest) = (sides.map(Subset::len), [u32::MAX; 2]);
                    for &judge in judges {
                        for side in 0..2 {
                            let wrong = ((judge ^ yes) & sides[side]).len();
                            fewest[side] = fewest[side].min(wrong).min(totals[side] - wrong);
                        }
                    }
                    fewest[0] + fewest[1]
                },
            );
            ranked.push((errors, place));
        }
        ranked.sort_unstable();
        ranked.retain(|it| it.0 <= asked.len() / 8);
        Ok(ranked
            .into_iter()
            .take(SPLITS_TRIED)
            .map(|(_, place)| self.comparison(place, false))
            .collect())
    }
}

fn joined(first: Condition, operator: Binary, second: Condition) -> Condition {
    let holds = if operator == Binary::Or {
        first.holds | second.holds
    } else {
        first.holds & second.holds
    };
    let cost = first.cost + JOINING + second.cost;
    // What speaks of the earlier name stands first.
    let [a, b] = if first.formula.uses.trailing_zeros() <= second.formula.uses.trailing_zeros() {
        [first, second]
    } else {
        [second, first]
    };
    Condition { formula: a.formula.then(operator, b.formula), cost, holds }
}

/// `condition ? then : otherwise`, with any further cases last, where they need no parentheses.
pub(super) fn chosen(condition: Expr, then: Expr, otherwise: Expr) -> Expr {
    let has_cases = |it: &Expr| matches!(it.node, crate::rules::Node::Choice(_));
    match has_cases(&then) && !has_cases(&otherwise) {
        true => condition.negated().picks(otherwise, then),
        false => condition.picks(then, otherwise),
    }
}

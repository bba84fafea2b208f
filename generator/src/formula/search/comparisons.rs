//! Terms compared with constants and with each other, from the cheapest on. Of those that agree on
//! the sample, or are each other's negation, the first is kept.

use std::collections::{HashMap, HashSet};

use super::sorts::{MIXING, Sort};
use super::subset::Subset;
use super::terms::{NAME, Terms, weighted_sum};
use super::{Cost, Hints};
use crate::base::hash::mix;
use crate::base::{Meter, Result, sort_by_first};
use crate::rules::Binary::{self, AtMost, Equal, Greater, Less, Unequal};
use crate::rules::Expr;

pub(super) const COMPARING: Cost = 2;
/// So many of the cheapest terms are compared with each value that they take, if those are few. The
/// rest are compared with 0, 1 and 2.
const FITTED_TERMS: usize = 200;
const FEW_VALUES: usize = 40;
/// So many of the cheapest terms that agree with another are tried as its partner.
const MOST_PARTNERS: usize = 8;

#[derive(Clone, Copy)]
enum Operand {
    Term(usize),
    Constant(i64),
}

#[derive(Clone, Copy)]
struct Comparison(usize, Binary, Operand);

pub(super) struct Comparisons {
    /// The rows in which each holds, and its cost.
    pub holds: Vec<Subset>,
    pub costs: Vec<Cost>,
    list: Vec<Comparison>,
}

impl Comparisons {
    /// Those that cost less than `bound`, with about so many `pairs` of terms. Terms that are equal
    /// in all the `wanted` rows are compared too, whatever they cost.
    pub fn of(
        terms: &Terms,
        hints: &Hints,
        pairs: usize,
        wanted: Option<Subset>,
        bound: Cost,
        meter: &mut Meter,
    ) -> Result<Self> {
        let natural = Vec::from_iter(terms.varying().filter(|&it| terms.list[it].bounds[0] >= 0));
        let mut all = Vec::new();
        for (place, &term) in natural.iter().enumerate() {
            let [least, most] = terms.list[term].bounds;
            let mut values = Vec::from_iter((0..=2).filter(|it| (least..=most).contains(it)));
            let mut thresholds = Vec::from_iter((least == 0 && most > 2).then_some((AtMost, 1)));
            if place < FITTED_TERMS || terms.list[term].is_listed {
                values.extend(terms.column(term));
                values.sort_unstable();
                values.dedup();
                if !terms.list[term].is_listed && values.len() > FEW_VALUES {
                    values.truncate(4);
                }
                values.extend(
                    hints
                        .thresholds
                        .iter()
                        .chain(&hints.operands)
                        .filter(|it| (least..=most).contains(it)),
                );
                thresholds = values.iter().flat_map(|&it| [(AtMost, it), (Less, it)]).collect();
            }
            for (operator, value) in values.into_iter().map(|it| (Equal, it)).chain(thresholds) {
                let mixing = terms.list[term].sort.comparing(Sort::Constant(value));
                let cost = terms.list[term].cost + COMPARING + hints.price(value) + mixing;
                all.push((cost, Comparison(term, operator, Operand::Constant(value))));
            }
        }
        let cost = |term: usize| terms.list[term].cost;
        let partners = |a: usize, sum: Cost| {
            natural[..a].iter().copied().take_while({
                let own = cost(natural[a]);
                move |&b| own + cost(b) <= sum
            })
        };
        let count = |sum| (0..natural.len()).flat_map(|a| partners(a, sum)).take(pairs + 1).count();
        let sum = (2 * NAME..bound).take_while(|&sum| count(sum) <= pairs).last().unwrap_or(0) + 1;
        let cheap =
            natural.iter().enumerate().flat_map(|(at, &a)| partners(at, sum).map(move |b| (a, b)));
        let equal = wanted.map(|rows| equal_in(rows, &natural, terms, meter)).transpose()?;
        for (a, b) in cheap.take(2 * pairs).chain(equal.into_iter().flatten()) {
            let price = cost(a) + cost(b) + COMPARING;
            let [left, right] = [a, b].map(|it| &terms.list[it]);
            let price = price
                + left.sort.comparing(right.sort)
                + if left.uses & right.uses & terms.coordinates == 0 { 0 } else { MIXING / 2 };
            // The term that reads the first name stands first.
            let is_first =
                terms.list[a].uses.trailing_zeros() <= terms.list[b].uses.trailing_zeros();
            let (a, b) = if is_first { (a, b) } else { (b, a) };
            // Remainders are seldom put in order.
            let is_cyclic = [left, right].iter().all(|it| matches!(it.sort, Sort::Residue(_)));
            let ordering = price + if is_cyclic { MIXING } else { 1 };
            let relations = [(price, Equal), (ordering, Less), (ordering, Greater)];
            all.extend(relations.map(|(price, it)| (price, Comparison(a, it, Operand::Term(b)))));
        }
        all.retain(|it| it.0 < bound);
        Self::distinct(&all, terms, meter)
    }

    fn distinct(all: &[(Cost, Comparison)], terms: &Terms, meter: &mut Meter) -> Result<Self> {
        let mut order = Vec::from_iter(
            (0..).zip(all).map(|(place, it)| (u64::from(it.0) << 32 | place, place)),
        );
        sort_by_first(&mut order);
        let every = Subset::every(terms.rows);
        let mut seen = HashSet::from([Subset::default().fingerprint()]);
        let mut kept = Self { holds: Vec::new(), costs: Vec::new(), list: Vec::new() };
        for (_, place) in order {
            meter.spend(terms.rows as u64 + 150)?;
            let (cost, comparison @ Comparison(term, operator, other)) = all[place as usize];
            let column = terms.column(term);
            let holds = terms.vectors.run(
                #[inline(always)]
                || match (operator, other) {
                    (Equal, Operand::Constant(b)) => Subset::of(column, |a| a == b),
                    (Less, Operand::Constant(b)) => Subset::of(column, |a| a < b),
                    (_, Operand::Constant(b)) => Subset::of(column, |a| a <= b),
                    (Equal, Operand::Term(b)) => {
                        Subset::of_pairs(column, terms.column(b), |a, b| a == b)
                    }
                    (Less, Operand::Term(b)) => {
                        Subset::of_pairs(column, terms.column(b), |a, b| a < b)
                    }
                    (_, Operand::Term(b)) => {
                        Subset::of_pairs(column, terms.column(b), |a, b| a > b)
                    }
                },
            );
            if seen.insert(if holds.has(0) { every - holds } else { holds }.fingerprint()) {
                kept.holds.push(holds);
                kept.costs.push(cost);
                kept.list.push(comparison);
            }
        }
        Ok(kept)
    }

    /// The comparison at `place`, or its negation.
    pub fn formula(&self, place: usize, is_negated: bool, terms: &Terms) -> Expr {
        let Comparison(term, operator, other) = self.list[place];
        let operator = operator.opposite().filter(|_| is_negated).unwrap_or(operator);
        let (operator, other) = match (operator, other) {
            (_, Operand::Term(other)) => (operator, terms.formula(other)),
            (Unequal, Operand::Constant(bit)) if terms.list[term].bounds == [0, 1] => {
                (Equal, i128::from(1 - bit).into())
            }
            (Unequal, Operand::Constant(0)) if terms.list[term].cost == NAME => (Greater, 0.into()),
            (_, Operand::Constant(other)) => (operator, i128::from(other).into()),
        };
        terms.formula(term).then(operator, other)
    }
}

/// Pairs of the `natural` terms that agree in the `rows`, and have no coordinate in common.
fn equal_in(
    rows: Subset,
    natural: &[usize],
    terms: &Terms,
    meter: &mut Meter,
) -> Result<Vec<(usize, usize)>> {
    let weights = Vec::from_iter(
        (0..terms.rows).map(|row| if rows.has(row) { mix(row as u64 + 1) } else { 0 }),
    );
    meter.spend((natural.len() * (terms.rows + 100)) as u64)?;
    let (mut alike, mut pairs) = (HashMap::<u64, Vec<usize>>::new(), Vec::new());
    for &term in natural {
        let earlier = alike.entry(weighted_sum(terms.column(term), &weights)).or_default();
        let is_apart =
            |&&it: &&usize| terms.list[it].uses & terms.list[term].uses & terms.coordinates == 0;
        pairs.extend(earlier.iter().take(MOST_PARTNERS).find(is_apart).map(|&it| (term, it)));
        earlier.push(term);
    }
    Ok(pairs)
}

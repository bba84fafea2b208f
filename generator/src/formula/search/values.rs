//! Fits a number in each row: by one term, by two that are joined, by the least or the greatest of
//! several, or by cases.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::comparisons::Comparisons;
use super::conditions::{CHOOSING, Learner};
use super::sorts::{MIXING, Sort};
use super::subset::Subset;
use super::terms::{FUNCTIONS, NAME, Terms};
use super::{Cost, Effort, Fitted, Hints};
use crate::base::{Meter, Result, sort_by};
use crate::rules::Binary::{self, *};
use crate::rules::{Expr, Unary};

/// Two terms are joined by one of these, if one of them is among the first few.
const JOINS: [(Binary, Cost); 7] = [
    (Divide, 4),
    (Remainder, 4),
    (Multiply, 4),
    (BitXor, 3),
    (BitAnd, 4),
    (BitOr, 4),
    (ShiftRight, 6),
];
const FIRST_FEW: usize = 40;
/// So many of the cheapest terms are also tried with the constants that they most often lack.
const SHIFTED_TERMS: usize = 200;
const MOST_CASES: usize = 8;
/// How many choices of the first case are followed.
const COVERS_TRIED: usize = 4;
/// The least that one more case costs beside its value, and about what it is likely to.
const CHEAPEST_CASE: Cost = CHOOSING + 3 * NAME;
const LIKELY_CASE: Cost = 14;

/// A term plus a constant, or a constant alone, and the rows in which that is right.
#[derive(Clone, Copy)]
struct Piece {
    term: Option<usize>,
    shift: i64,
    cost: Cost,
    right: Subset,
}

struct Fitter<'a> {
    terms: &'a Terms,
    hints: &'a Hints,
    is_linear: bool,
    best: Option<Fitted>,
    bound: Cost,
}

pub(super) fn fit(
    truths: &[i64],
    terms: &Terms,
    hints: &Hints,
    effort: &Effort,
    bound: Cost,
    is_linear: bool,
    meter: &mut Meter,
) -> Result<Option<Fitted>> {
    let mut fitter = Fitter { terms, hints, is_linear, best: None, bound };
    let pieces = fitter.without_cases(truths, &|formula| formula, 0, meter)?;
    if !is_linear && truths.iter().all(|it| it.count_ones() == 1) {
        let exponents = Vec::from_iter(truths.iter().map(|it| it.ilog2().into()));
        fitter.without_cases(
            &exponents,
            &|it| Expr::from(1).then(ShiftLeft, it),
            NAME + 2,
            meter,
        )?;
    }
    if CHEAPEST_CASE + 2 * NAME < fitter.bound {
        fitter.by_cases(&pieces, effort, meter)?;
    }
    Ok(fitter.best)
}

impl Fitter<'_> {
    fn offer(&mut self, cost: Cost, formula: impl FnOnce(&Self) -> Expr) {
        if cost < self.bound {
            (self.best, self.bound) = (Some(Fitted { formula: formula(self), cost }), cost);
        }
    }

    /// Offers each fit of `truths` within `wrap`, which adds the `extra` cost. Gives the pieces.
    fn without_cases(
        &mut self,
        truths: &[i64],
        wrap: &dyn Fn(Expr) -> Expr,
        extra: Cost,
        meter: &mut Meter,
    ) -> Result<Vec<Piece>> {
        let mut inner = Fitter { best: None, bound: self.bound.saturating_sub(extra), ..*self };
        let pieces = inner.pieces(truths, meter)?;
        if let Some(piece) = pieces.iter().find(|it| it.right.len() as usize == truths.len()) {
            inner.offer(piece.cost, |it| it.formula(piece));
        }
        inner.by_sums(truths, meter)?;
        inner.by_extremes(truths, &pieces, meter)?;
        inner.by_one_operation(truths, meter)?;
        if let Some(Fitted { formula, cost }) = inner.best {
            self.offer(cost + extra, |_| wrap(formula));
        }
        Ok(pieces)
    }

    fn formula(&self, piece: &Piece) -> Expr {
        piece.term.map_or(0.into(), |it| self.terms.formula(it)).then(Add, i128::from(piece.shift))
    }

    /// What it costs to add `constant`.
    fn shifting(&self, constant: i64) -> Cost {
        if constant == 0 { 0 } else { 2 + self.hints.price(constant.saturating_abs()) }
    }

    /// From the cheapest on, each with other right rows than those before it.
    fn pieces(&self, truths: &[i64], meter: &mut Meter) -> Result<Vec<Piece>> {
        let mut pieces = Vec::new();
        for shift in commonest(truths.iter().copied(), 2 * MOST_CASES) {
            let right = Subset::of(truths, |it| it == shift);
            pieces.push(Piece { term: None, shift, cost: self.hints.price(shift), right });
        }
        for (place, term) in self.terms.varying().enumerate() {
            let column = self.terms.column(term);
            let mut shifts = vec![0];
            if place < SHIFTED_TERMS {
                meter.spend(60 * truths.len() as u64)?;
                shifts.extend(commonest(
                    truths.iter().zip(column).map(|(a, b)| a.wrapping_sub(*b)),
                    3,
                ));
            }
            for shift in shifts {
                meter.spend(truths.len() as u64 + 100)?;
                let right = self.terms.vectors.run(
                    #[inline(always)]
                    || Subset::of_pairs(truths, column, |a, b| a == b.wrapping_add(shift)),
                );
                let cost = self.terms.list[term].cost + self.shifting(shift);
                pieces.push(Piece { term: Some(term), shift, cost, right });
            }
        }
        sort_by(&mut pieces, |a, b| a.cost.cmp(&b.cost));
        let mut seen = HashSet::from([Subset::default().fingerprint()]);
        pieces.retain(|it| it.cost < self.bound && seen.insert(it.right.fingerprint()));
        Ok(pieces)
    }

    /// Looks up what each small multiple of each term leaves, by its checksum.
    fn by_sums(&mut self, truths: &[i64], meter: &mut Meter) -> Result<()> {
        let (terms, wanted) = (self.terms, self.terms.checksum(truths));
        meter.spend(1000 * terms.list.len() as u64)?;
        let by_checksum = HashMap::<u64, usize>::from_iter(
            terms.varying().rev().map(|it| (terms.list[it].checksum, it)),
        );
        for (term, factor) in
            terms.varying().flat_map(|term| [1_i64, -1, 2, -2, 3, -3, 4].map(|it| (term, it)))
        {
            let rest =
                wanted.wrapping_sub(terms.list[term].checksum.wrapping_mul(factor.cast_unsigned()));
            let other = by_checksum.get(&rest).copied();
            if rest != 0 && other.is_none() {
                continue;
            }
            let first = terms.column(term)[0]
                .wrapping_mul(factor)
                .wrapping_add(other.map_or(0, |it| terms.column(it)[0]));
            let shift = truths[0].wrapping_sub(first);
            let scaling = if factor.abs() == 1 { 0 } else { 2 + self.hints.price(factor.abs()) };
            let cost = terms.list[term].cost
                + scaling
                + other.map_or(0, |it| terms.list[it].cost + 2)
                + self.shifting(shift);
            let mixing = other.map_or(0, |other| match [term, other].map(|it| &terms.list[it]) {
                [a, b] if a.sort == Sort::Odd || b.sort == Sort::Odd => MIXING,
                [a, b] if a.uses & b.uses != 0 => MIXING / 2,
                _ => 0,
            });
            self.offer(cost + mixing + u32::from(other.is_none() && factor < 0), |_| {
                let scaled = match factor.abs() {
                    1 => terms.formula(term),
                    size => Expr::from(i128::from(size)).then(Multiply, terms.formula(term)),
                };
                let other = other.map_or(0.into(), |it| terms.formula(it));
                match factor > 0 {
                    true => scaled.then(Add, other).then(Add, i128::from(shift)),
                    false => other.then(Add, i128::from(shift)).then(Subtract, scaled),
                }
            });
        }
        Ok(())
    }

    /// The least of some pieces that are never too small, or the greatest of some that are never too large.
    fn by_extremes(&mut self, truths: &[i64], pieces: &[Piece], meter: &mut Meter) -> Result<()> {
        meter.spend(50 * pieces.len() as u64)?;
        for (operator, sign) in [(Min, 1), (Max, -1)] {
            let keeps_its_side = |piece: &Piece| {
                let value = |row: usize| {
                    piece
                        .term
                        .map_or(0, |it| self.terms.column(it)[row])
                        .saturating_add(piece.shift)
                };
                truths
                    .iter()
                    .enumerate()
                    .all(|(row, truth)| sign * value(row).cmp(truth) as i8 >= 0)
            };
            let usable = Vec::from_iter(pieces.iter().copied().filter(keeps_its_side));
            for cover in self.covers(&usable, 2, meter)? {
                let sorts = Vec::from_iter(
                    cover.iter().filter_map(|it| Some(self.terms.list[it.term?].sort)),
                );
                let mixing = sorts.windows(2).map(|it| it[0].comparing(it[1]));
                let cost = cover.iter().map(|it| it.cost + 2).chain(mixing).sum();
                self.offer(cost, |it| {
                    cover
                        .iter()
                        .map(|piece| it.formula(piece))
                        .reduce(|a, b| a.then(operator, b))
                        .expect("a cover has a piece")
                });
            }
        }
        Ok(())
    }

    /// A function of any term, or an operation on any term and one of the first few.
    fn by_one_operation(&mut self, truths: &[i64], meter: &mut Meter) -> Result<()> {
        let Self { terms, is_linear, .. } = *self;
        // Most fail at the row with the largest value.
        let mut rows = Vec::from_iter(0..truths.len());
        rows.swap(0, (0..truths.len()).max_by_key(|&row| truths[row]).unwrap_or(0));
        let is_right = |value: &dyn Fn(usize) -> Option<i128>| {
            rows.iter().all(|&row| value(row) == Some(truths[row].into()))
        };
        let at = |term: usize, row: usize| i128::from(terms.column(term)[row]);
        for term in terms.varying() {
            let own = terms.list[term].cost;
            for (function, price) in
                FUNCTIONS.into_iter().filter(|it| !is_linear || it.0 == Unary::Abs)
            {
                if own + price < self.bound && is_right(&|row| function.apply(at(term, row)).ok()) {
                    self.offer(own + price + terms.list[term].sort.called(function).1, |_| {
                        terms.formula(term).called(function)
                    });
                }
            }
            for other in (0..terms.list.len().min(FIRST_FEW))
                .filter(|&it| own + terms.list[it].cost + 3 < self.bound)
                .collect::<Vec<_>>()
            {
                meter.spend(20 * JOINS.len() as u64)?;
                for ((operator, price), (a, b)) in
                    JOINS.into_iter().flat_map(|it| [(it, (term, other)), (it, (other, term))])
                {
                    if (!is_linear || terms.keeps_linear(operator, a, b))
                        && is_right(&|row| operator.apply(at(a, row), at(b, row)).ok())
                    {
                        // What reads the later name stands last.
                        let is_turned = terms.list[a].uses.trailing_zeros()
                            > terms.list[b].uses.trailing_zeros();
                        let cost = own
                            + terms.list[other].cost
                            + price
                            + terms.mixing(operator, a, b)
                            + Cost::from(is_turned);
                        self.offer(cost, |_| terms.formula(a).then(operator, terms.formula(b)));
                    }
                }
            }
        }
        Ok(())
    }

    /// Some lists of `pieces` of which one is right in each row. Each piece costs `joining` more.
    fn covers(
        &self,
        pieces: &[Piece],
        joining: Cost,
        meter: &mut Meter,
    ) -> Result<Vec<Vec<Piece>>> {
        let every = Subset::every(self.terms.rows);
        // Those that are right in more of the `open` rows than any cheaper one, the best buy first.
        let mut best_buys = |open: Subset| -> Result<Vec<Piece>> {
            meter.spend(12 * pieces.len() as u64)?;
            let mut records: Vec<(u32, Piece)> = Vec::new();
            for piece in pieces {
                let count = (piece.right & open).len();
                records.extend(
                    (count > records.last().map_or(0, |it| it.0)).then_some((count, *piece)),
                );
            }
            sort_by(&mut records, |a, b| {
                (b.0 * (a.1.cost + joining)).cmp(&(a.0 * (b.1.cost + joining)))
            });
            Ok(Vec::from_iter(records.into_iter().map(|it| it.1)))
        };
        let mut covers = Vec::new();
        for first in best_buys(every)?.into_iter().take(COVERS_TRIED) {
            let (mut cover, mut open) = (vec![first], every - first.right);
            while cover.len() < MOST_CASES
                && let Some(&next) = best_buys(open)?.first()
            {
                cover.push(next);
                open = open - next.right;
            }
            covers.extend(open.is_empty().then_some(cover));
        }
        Ok(covers)
    }

    fn by_cases(&mut self, pieces: &[Piece], effort: &Effort, meter: &mut Meter) -> Result<()> {
        let mut covers = self.covers(pieces, LIKELY_CASE, meter)?;
        let constants = Vec::from_iter(pieces.iter().copied().filter(|it| it.term.is_none()));
        covers.extend(self.covers(&constants, LIKELY_CASE, meter)?.into_iter().take(1));
        let least = |cover: &Vec<Piece>| {
            cover.iter().map(|it| it.cost + CHEAPEST_CASE).sum::<Cost>() - CHEAPEST_CASE
        };
        covers.retain(|cover| least(cover) < self.bound);
        if covers.is_empty() {
            return Ok(());
        }
        sort_by(&mut covers, |a, b| least(a).cmp(&least(b)));
        // A condition is only a part of the formula, so it gets a part of the effort.
        let comparisons = Comparisons::of(
            self.terms,
            self.hints,
            effort.pairs / 8,
            None,
            self.bound.min(22),
            meter,
        )?;
        let mut learner = Learner::new(self.terms, self.hints, &comparisons, effort);
        'covers: for mut cover in covers {
            let (mut open, mut cases, mut spent) = (Subset::every(self.terms.rows), Vec::new(), 0);
            // The piece whose condition is cheapest comes next.
            while cover.len() > 1 {
                let mut next = None;
                let Some(mut bound) = (self.bound + 3 * NAME).checked_sub(spent + least(&cover))
                else {
                    continue 'covers;
                };
                for (place, piece) in cover.iter().enumerate() {
                    let others = cover.iter().enumerate().filter(|it| it.0 != place);
                    let needed = others.fold(open, |needed, (_, other)| needed - other.right);
                    if let Some(condition) =
                        learner.learn_soon(needed, open - piece.right, bound, meter)?
                    {
                        (bound, next) = (condition.cost, Some((place, condition)));
                    }
                }
                let Some((place, condition)) = next else { continue 'covers };
                let piece = cover.remove(place);
                if !(open & condition.holds).is_empty() {
                    (open, spent) =
                        (open - condition.holds, spent + condition.cost + CHOOSING + piece.cost);
                    cases.push((condition.formula, piece));
                }
            }
            self.offer(spent + cover[0].cost, |it| {
                cases.into_iter().rfold(it.formula(&cover[0]), |rest, (condition, piece)| {
                    condition.picks(it.formula(&piece), rest)
                })
            });
        }
        Ok(())
    }
}

/// At most so many of the `values`, the commonest first.
fn commonest(values: impl Iterator<Item = i64>, most: usize) -> Vec<i64> {
    let mut counts = BTreeMap::<i64, usize>::new();
    values.for_each(|it| *counts.entry(it).or_default() += 1);
    let mut counts = Vec::from_iter(counts);
    sort_by(&mut counts, |a, b| b.1.cmp(&a.1));
    counts.into_iter().take(most).map(|it| it.0).collect()
}

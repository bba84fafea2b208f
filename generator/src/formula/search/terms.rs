//! Numeric expressions, from the cheapest on. Of those that agree on the sample, the first is kept.

use std::collections::HashSet;

use super::sample::Sample;
use super::sorts::{MIXING, Sort};
use super::{Cost, Hints};
use crate::base::hash::mix;
use crate::base::simd::Vectors;
use crate::base::{Counted, Meter, Result};
use crate::rules::Binary::{self, *};
use crate::rules::eval::kernels::{self, Bounds};
use crate::rules::eval::scalar::evaluate;
use crate::rules::{Expr, Slots, Unary};

pub(super) const NAME: Cost = 2;
const COSTLIEST: Cost = 30;
/// Other numbers up to this one may be divisors and factors, at their price.
const LARGEST_UNNOTICED: i64 = 10;

/// What a term depends on, as a bit.
type Kinds = u8;
const CONSTANT: Kinds = 1;
const PARAMETERS: Kinds = 2;
const POSITION: Kinds = 4;
const FIXED: Kinds = CONSTANT | PARAMETERS;
const VARYING: Kinds = PARAMETERS | POSITION;

/// Each operator, what its operands may be, and its price. Of equal terms the first one is kept.
const OPERATIONS: [(Binary, Kinds, Kinds, Cost); 24] = [
    (Remainder, VARYING, FIXED, 2),
    (Add, VARYING, VARYING, 2),
    (Subtract, VARYING, VARYING, 2),
    (Add, VARYING, CONSTANT, 2),
    (Subtract, VARYING, CONSTANT, 2),
    (Multiply, CONSTANT, VARYING, 2),
    (Divide, VARYING, FIXED, 3),
    (Min, VARYING, VARYING, 3),
    (Max, VARYING, VARYING, 3),
    (BitXor, POSITION, POSITION, 3),
    (Subtract, CONSTANT, VARYING, 3),
    (Multiply, VARYING, VARYING, 4),
    (Min, VARYING, CONSTANT, 4),
    (Max, VARYING, CONSTANT, 4),
    (BitAnd, POSITION, POSITION, 4),
    (BitOr, POSITION, POSITION, 4),
    (ShiftLeft, CONSTANT, VARYING, 4),
    (Divide, VARYING, POSITION, 5),
    (Remainder, VARYING, POSITION, 6),
    (Gcd, VARYING, VARYING, 6),
    (ShiftRight, POSITION, VARYING, 6),
    (BitAnd, POSITION, FIXED, 9),
    (BitXor, POSITION, FIXED, 9),
    (BitOr, POSITION, FIXED, 9),
];

pub(super) const FUNCTIONS: [(Unary, Cost); 5] = [
    (Unary::Abs, 2),
    (Unary::TrailingZeros, 5),
    (Unary::BitLength, 5),
    (Unary::CountOnes, 5),
    (Unary::Isqrt, 7),
];

enum Shape {
    Whole(Box<Expr>),
    Unary(Unary, usize),
    Binary(Binary, usize, usize),
}

pub(super) struct Term {
    shape: Shape,
    pub cost: Cost,
    /// The slots that it reads.
    pub uses: Slots,
    pub sort: Sort,
    pub bounds: Bounds,
    /// A weighted sum of its column, whose weights add up to 0. So that of a sum is the sum of its
    /// operands', and a constant adds nothing.
    pub checksum: u64,
    /// Whether a set of its values is worth listing.
    pub is_listed: bool,
}

pub(super) struct Terms {
    /// In the order of their costs, but for those that were found afterwards.
    pub list: Vec<Term>,
    pub rows: usize,
    pub coordinates: Slots,
    is_linear: bool,
    columns: Counted<i64>,
    weights: Vec<u64>,
    seen: HashSet<(u64, i64)>,
    /// The column of the term that is being tried.
    scratch: Vec<i64>,
    pub vectors: Vectors,
}

impl Terms {
    /// The cheapest terms, up to about the `most`.
    pub fn list(
        sample: &Sample,
        hints: &Hints,
        most: usize,
        is_linear: bool,
        meter: &mut Meter,
    ) -> Result<Self> {
        let rows = sample.rows.len();
        let mut weights = Vec::from_iter((1..rows as u64).map(mix));
        weights.push(weights.iter().fold(0, |sum: u64, it| sum.wrapping_sub(*it)));
        let mut terms = Self {
            list: Vec::new(),
            rows,
            coordinates: (1 << sample.dimensions) - 1,
            is_linear,
            columns: Counted::default(),
            weights,
            seen: HashSet::new(),
            scratch: vec![0; rows],
            vectors: Vectors::default(),
        };
        let names = sample.rows.first().map_or(0, |row| row.slots.len());
        let names = (0..names).map(|slot| (Expr::variable(slot), NAME, true));
        let numbers = (1..=LARGEST_UNNOTICED).chain(hints.operands.iter().copied());
        let numbers = numbers.map(|it| (i128::from(it).into(), hints.price(it), false));
        let given = Vec::from_iter(names.chain(numbers).chain(hints.terms.iter().cloned()));
        let slots = Vec::from_iter(sample.rows.iter().map(|row| row.wide_slots()));

        // Where the terms of each cost start.
        let mut starts = vec![0; NAME as usize];
        for cost in NAME..=COSTLIEST {
            starts.push(terms.list.len());
            for (formula, _, is_listed) in given.iter().filter(|it| it.1 == cost) {
                terms.add_whole(&slots, formula.clone(), cost, *is_listed, meter)?;
            }
            terms.add_of_cost(cost, &starts, hints, most, meter)?;
        }
        Ok(terms)
    }

    fn add_of_cost(
        &mut self,
        cost: Cost,
        starts: &[usize],
        hints: &Hints,
        most: usize,
        meter: &mut Meter,
    ) -> Result<()> {
        let of_cost = |cost: Cost| starts[cost as usize]..starts[cost as usize + 1];
        let functions = [0, MIXING].into_iter().flat_map(|extra| FUNCTIONS.map(|it| (it, extra)));
        for ((function, price), extra) in functions.filter(|(it, extra)| it.1 + extra < cost) {
            for operand in of_cost(cost - price - extra) {
                if self.list[operand].sort.called(function).1 != extra {
                    continue;
                }
                let is_wanted = match function {
                    Unary::Abs => self.list[operand].uses.count_ones() > 1,
                    _ => !self.is_linear || self.kind(operand) != POSITION,
                };
                if self.list.len() < most && is_wanted && self.kind(operand) != CONSTANT {
                    self.add_unary(function, operand, cost, meter)?;
                }
            }
        }
        let operations = [0, MIXING].into_iter().flat_map(|extra| OPERATIONS.map(|it| (it, extra)));
        for ((operator, left, right, price), extra) in
            operations.filter(|(it, extra)| it.3 + extra < cost)
        {
            let price = price + extra;
            let commutes = left == right && operator != Subtract;
            for first_cost in (0..cost - price).rev() {
                let seconds = Vec::from_iter(
                    of_cost(cost - price - first_cost).filter(|&it| self.kind(it) & right != 0),
                );
                for a in of_cost(first_cost).filter(|_| !seconds.is_empty()) {
                    if self.list.len() >= most {
                        return Ok(());
                    }
                    for &b in &seconds {
                        // Of two operands that commute the costlier stands first, and else the earlier.
                        let is_in_order = || (self.list[b].cost, a) <= (self.list[a].cost, b);
                        if self.kind(a) & left != 0
                            && (!commutes || is_in_order())
                            && self.mixing(operator, a, b) == extra
                            && self.is_plain(operator, a, b, hints)
                        {
                            self.add_binary(operator, a, b, cost, meter)?;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// What an operation costs beyond its price.
    pub fn mixing(&self, operator: Binary, a: usize, b: usize) -> Cost {
        let [left, right] = [a, b].map(|it| &self.list[it]);
        let shares_a_name = left.uses & right.uses & self.coordinates != 0;
        let is_unclear = match operator {
            // Languages differ on the remainder of a negative number.
            Remainder => left.bounds[0] < 0,
            BitXor | BitOr if left.bounds[0] < 0 || right.bounds[0] < 0 => true,
            Add | Subtract => left.uses & right.uses != 0,
            Min | Max | BitXor => shares_a_name,
            // But for the likes of `n & (n - 1)`.
            BitAnd | BitOr => shares_a_name && left.cost + right.cost > 4 * NAME,
            _ => false,
        };
        if is_unclear { MIXING } else { left.sort.then(operator, right.sort).1 }
    }

    /// Whether a person might write the operation, and a proof speak of it if that is asked for.
    fn is_plain(&self, operator: Binary, a: usize, b: usize, hints: &Hints) -> bool {
        let [left, right] = [a, b].map(|it| &self.list[it]);
        let is_odd_number =
            |it: &Term| it.uses == 0 && it.bounds[0] > 3 && !hints.operands.contains(&it.bounds[0]);
        let has_negatives = left.bounds[0] < 0 || right.bounds[0] < 0;
        let is_natural = match operator {
            Remainder | Multiply => true,
            Divide => !has_negatives,
            ShiftLeft => left.bounds[0] == 1,
            Add | Subtract | BitAnd | Max => !is_odd_number(left) && !is_odd_number(right),
            _ => !has_negatives && !is_odd_number(right),
        };
        is_natural && (!self.is_linear || self.keeps_linear(operator, a, b))
    }

    pub fn keeps_linear(&self, operator: Binary, a: usize, b: usize) -> bool {
        let [a, b] = [a, b].map(|it| self.kind(it) == POSITION);
        match operator {
            Multiply => !(a && b),
            Divide | Remainder | ShiftLeft | ShiftRight => !b,
            Gcd => !(a || b),
            _ => true,
        }
    }

    fn kind(&self, term: usize) -> Kinds {
        match self.list[term].uses {
            0 => CONSTANT,
            uses if uses & self.coordinates == 0 => PARAMETERS,
            _ => POSITION,
        }
    }

    /// Adds a term that was found in another way.
    pub fn add_found(
        &mut self,
        sample: &Sample,
        formula: Expr,
        cost: Cost,
        meter: &mut Meter,
    ) -> Result<()> {
        let slots = Vec::from_iter(sample.rows.iter().map(|row| row.wide_slots()));
        self.add_whole(&slots, formula, cost, false, meter)
    }

    fn add_whole(
        &mut self,
        slots: &[Vec<i128>],
        formula: Expr,
        cost: Cost,
        is_listed: bool,
        meter: &mut Meter,
    ) -> Result<()> {
        for (cell, slots) in self.scratch.iter_mut().zip(slots) {
            let Some(value) = evaluate(&formula, slots).ok().and_then(|it| it.try_into().ok())
            else {
                return Ok(());
            };
            *cell = value;
        }
        let (uses, steps) = (formula.uses, formula.cost);
        self.keep(Shape::Whole(Box::new(formula)), cost, uses, steps, is_listed, meter)
    }

    fn add_unary(
        &mut self,
        function: Unary,
        operand: usize,
        cost: Cost,
        meter: &mut Meter,
    ) -> Result<()> {
        let Term { bounds, uses, .. } = self.list[operand];
        if kernels::unary_bounds(function, bounds).is_none()
            || (function == Unary::Abs && bounds[0] >= 0)
        {
            return Ok(());
        }
        kernels::unary(
            function,
            &self.columns[operand * self.rows..][..self.rows],
            &mut self.scratch,
        );
        self.keep(Shape::Unary(function, operand), cost, uses, function.cost(), false, meter)
    }

    fn add_binary(
        &mut self,
        operator: Binary,
        a: usize,
        b: usize,
        cost: Cost,
        meter: &mut Meter,
    ) -> Result<()> {
        let [left, right] = [a, b].map(|it| &self.list[it]);
        if kernels::binary_bounds(operator, left.bounds, right.bounds).is_none() {
            return meter.spend(50);
        }
        let uses = left.uses | right.uses;
        let [first, second] = [a, b].map(|it| &self.columns[it * self.rows..][..self.rows]);
        let out = &mut self.scratch;
        self.vectors.run(
            #[inline(always)]
            || kernels::binary(operator, first, second, out),
        );
        self.keep(Shape::Binary(operator, a, b), cost, uses, operator.cost(), false, meter)
    }

    /// Keeps the term whose column is in `scratch`, if it is new. Each of its rows took so many `steps`.
    fn keep(
        &mut self,
        shape: Shape,
        cost: Cost,
        uses: Slots,
        steps: u64,
        is_listed: bool,
        meter: &mut Meter,
    ) -> Result<()> {
        meter.spend((steps + 2) * self.rows as u64)?;
        let checksum = self.checksum(&self.scratch);
        // A term that only seems to be constant would be a riddle.
        if self.rows == 0
            || (uses != 0 && checksum == 0)
            || !self.seen.insert((checksum, self.scratch[0]))
        {
            return Ok(());
        }
        let bounds = self.vectors.run(
            #[inline(always)]
            || kernels::bounds_of(&self.scratch),
        );
        meter.spend(4 * self.rows as u64)?;
        meter.room.reserve(&mut self.columns, self.rows)?;
        self.columns.extend(&self.scratch);
        let sort = match shape {
            Shape::Whole(ref formula) => Sort::of(formula, self.coordinates),
            Shape::Unary(function, operand) => self.list[operand].sort.called(function).0,
            Shape::Binary(operator, a, b) => self.list[a].sort.then(operator, self.list[b].sort).0,
        };
        self.list.push(Term { shape, cost, uses, sort, bounds, checksum, is_listed });
        Ok(())
    }

    pub fn checksum(&self, column: &[i64]) -> u64 {
        weighted_sum(column, &self.weights)
    }

    /// Those that are no constants.
    pub fn varying(&self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..self.list.len()).filter(|&term| self.list[term].uses != 0)
    }

    #[inline(always)]
    pub fn column(&self, term: usize) -> &[i64] {
        &self.columns[term * self.rows..][..self.rows]
    }

    pub fn formula(&self, term: usize) -> Expr {
        match &self.list[term].shape {
            Shape::Whole(formula) => (**formula).clone(),
            Shape::Unary(function, operand) => self.formula(*operand).called(*function),
            Shape::Binary(BitAnd, a, b) if self.list[*a].cost > self.list[*b].cost => {
                self.formula(*b).then(BitAnd, self.formula(*a))
            }
            Shape::Binary(operator, a, b) => self.formula(*a).then(*operator, self.formula(*b)),
        }
    }
}

/// Modulo 2^64.
pub(super) fn weighted_sum(column: &[i64], weights: &[u64]) -> u64 {
    let products =
        column.iter().zip(weights).map(|(it, weight)| it.cast_unsigned().wrapping_mul(*weight));
    products.fold(0, u64::wrapping_add)
}

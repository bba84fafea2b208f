//! Finds where a formula is not 0, by cutting all positions into arithmetic progressions on each of
//! which it is constant.
//!
//! A machine needs a state for each remainder, so it cannot say `n % 1000000001`. Here the size of a
//! constant costs nothing. A *cell* is the positions `origin + i*stride + j*stride + ...`, for
//! counters that each run from 0 to some last value, or for ever. A formula is worked out on a whole
//! cell as a linear form in its counters. Where a comparison or a quotient is not one form throughout,
//! it says how to split the cell, and each piece is tried afresh.

use crate::base::integer::gcd;
use crate::base::{Meter, Result};
use crate::proof::automaton::outside;
use crate::rules::eval::scalar::evaluate;
use crate::rules::{Binary, Expr, Node, SetKind, Unary};

const MOST_COUNTERS: usize = 10;
/// Copying and adding one form.
const STEPS_PER_NODE: u64 = 120;

#[derive(Clone, Copy)]
struct Counter {
    axis: usize,
    /// It is positive, so a cell's origin is its least position.
    stride: i128,
    /// At least 1.
    last: Option<i128>,
}

#[derive(Clone)]
struct Cell {
    origin: Vec<i128>,
    counters: Vec<Counter>,
}

/// `constant`, plus a multiple of each counter.
#[derive(Clone, Copy)]
struct Form {
    constant: i128,
    factors: [i128; MOST_COUNTERS],
}

/// What must be done before a formula has one form on a cell.
enum Split {
    /// Part the counter's values below this number from the rest.
    Cut(usize, i128),
    /// Write the counter as a remainder, plus whole laps of this length.
    Laps(usize, i128),
    /// No finite number of pieces will do, or none whose numbers fit.
    Hopeless,
}

type Tried<T> = std::result::Result<T, Split>;

/// A position at which `formula` is not 0, if there is one. With one coordinate it is the least.
pub(super) fn satisfy(
    formula: &Expr,
    dimensions: usize,
    meter: &mut Meter,
) -> Result<Option<Vec<i128>>> {
    let counters = (0..dimensions).map(|axis| Counter { axis, stride: 1, last: None }).collect();
    let (mut pending, mut found) = (vec![Cell { origin: vec![0; dimensions], counters }], None);
    while let Some(cell) = pending.pop() {
        if found.as_ref().is_some_and(|found| dimensions > 1 || *found <= cell.origin) {
            continue;
        }
        let mut reader = Reader { cell: &cell, nodes: 1 };
        let holds = reader.holds(formula);
        meter.spend(reader.nodes * STEPS_PER_NODE)?;
        match holds {
            Ok(true) => found = Some(cell.origin),
            Ok(false) => {}
            Err(split) => {
                let hopeless = || outside("the formula does not repeat");
                pending.extend(cell.pieces(&split).ok_or_else(hopeless)?.into_iter().rev());
            }
        }
    }
    Ok(found)
}

impl Cell {
    /// In the order of their origins.
    fn pieces(mut self, split: &Split) -> Option<Vec<Self>> {
        let mut pieces = match *split {
            Split::Hopeless => return None,
            Split::Cut(at, first) => {
                let (Counter { axis, stride, last }, mut later) = (self.counters[at], self.clone());
                later.origin[axis] = later.origin[axis].checked_add(stride.checked_mul(first)?)?;
                later.counters[at].last = last.map(|last| last - first);
                self.counters[at].last = Some(first - 1);
                vec![self, later]
            }
            Split::Laps(at, len) => {
                let Counter { axis, stride, last } = self.counters[at];
                let count = last.map(|last| last + 1);
                // What is left after the last whole lap is a cell of its own.
                if let Some(count) = count.filter(|count| count % len != 0) {
                    return self.pieces(&Split::Cut(at, count - count % len));
                }
                let (stride, last) = (stride.checked_mul(len)?, count.map(|count| count / len - 1));
                self.counters[at].last = Some(len - 1);
                self.counters.push(Counter { axis, stride, last });
                vec![self]
            }
        };
        pieces.iter_mut().for_each(|piece| piece.counters.retain(|it| it.last != Some(0)));
        pieces.iter().all(|piece| piece.counters.len() <= MOST_COUNTERS).then_some(pieces)
    }
}

impl From<i128> for Form {
    fn from(constant: i128) -> Self {
        Self { constant, factors: [0; MOST_COUNTERS] }
    }
}

impl Form {
    /// `self + times * other`.
    fn plus(mut self, times: i128, other: &Self) -> Tried<Self> {
        let pairs = self
            .factors
            .iter_mut()
            .zip(&other.factors)
            .chain([(&mut self.constant, &other.constant)]);
        for (own, other) in pairs.filter(|(_, other)| **other != 0) {
            *own = other
                .checked_mul(times)
                .and_then(|it| own.checked_add(it))
                .ok_or(Split::Hopeless)?;
        }
        Ok(self)
    }

    fn as_constant(&self) -> Option<i128> {
        self.factors.iter().all(|&factor| factor == 0).then_some(self.constant)
    }
}

struct Reader<'a> {
    cell: &'a Cell,
    nodes: u64,
}

impl Reader<'_> {
    /// Each counter that `form` has, with its factor.
    fn terms(&self, form: &Form) -> impl Iterator<Item = (usize, i128, Counter)> + Clone {
        let all = form.factors.into_iter().zip(&self.cell.counters).enumerate();
        all.filter(|(_, (factor, _))| *factor != 0).map(|(at, (factor, it))| (at, factor, *it))
    }

    /// The least and the greatest that `form` comes to. `None` is no bound, or one that does not fit.
    fn range(&self, form: &Form) -> [Option<i128>; 2] {
        let mut ends = [Some(form.constant); 2];
        for (_, factor, counter) in self.terms(form) {
            let end = &mut ends[usize::from(factor > 0)];
            *end = end.and_then(|end| end.checked_add(factor.checked_mul(counter.last?)?));
        }
        ends
    }

    /// The counter that moves `form` the furthest, with its factor.
    fn widest(&self, form: &Form) -> Tried<(usize, i128, Counter)> {
        let reach = |&(_, factor, it): &(usize, i128, Counter)| {
            it.last.map_or(u128::MAX, |last| {
                factor.unsigned_abs().saturating_mul(last as u128).min(u128::MAX - 1)
            })
        };
        self.terms(form).max_by_key(reach).ok_or(Split::Hopeless)
    }

    /// Halves the widest counter. One with no end is cut twice as far out each time.
    fn halved(&self, form: &Form) -> Split {
        match self.widest(form) {
            Ok((at, _, Counter { last: Some(last), .. })) => Split::Cut(at, last / 2 + 1),
            Ok((at, _, it)) => Split::Cut(at, (self.cell.origin[it.axis] / it.stride).max(1)),
            Err(hopeless) => hopeless,
        }
    }

    fn is_negative(&self, form: &Form) -> Tried<bool> {
        match (self.range(form), self.terms(form).count()) {
            ([Some(0..), _], _) => Ok(false),
            ([_, Some(..0)], _) => Ok(true),
            ([None, None], _) => Err(Split::Hopeless),
            (_, 1) => {
                // The first value of the counter at which the sign is another.
                let (at, factor, counter) = self.widest(form)?;
                let gap = if factor > 0 { -1 - form.constant } else { form.constant };
                let first = (gap / factor.saturating_abs()).checked_add(1);
                let is_inside =
                    |first: &i128| *first > 0 && counter.last.is_none_or(|it| *first <= it);
                Err(first.filter(is_inside).map_or(Split::Hopeless, |first| Split::Cut(at, first)))
            }
            _ => Err(self.halved(form)),
        }
    }

    fn is_less(&self, a: &Form, b: &Form) -> Tried<bool> {
        self.is_negative(&a.plus(-1, b)?)
    }

    fn are_equal(&self, a: &Form, b: &Form) -> Tried<bool> {
        Ok(!self.is_less(a, b)? && !self.is_less(b, a)?)
    }

    /// For an operation that has no form but on constants.
    fn constant(&self, form: &Form) -> Tried<i128> {
        form.as_constant().ok_or_else(|| match self.range(form) {
            [Some(_), Some(_)] => self.halved(form),
            _ => Split::Hopeless,
        })
    }

    /// The quotient, rounded down, by a positive `divisor`.
    fn quotient(&self, form: &Form, divisor: i128) -> Tried<Form> {
        let rest = Form { factors: form.factors.map(|it| it % divisor), ..*form };
        if let [Some(least), Some(most)] =
            self.range(&rest).map(|it| it.map(|it| it.div_euclid(divisor)))
            && least == most
        {
            return Ok(Form { constant: least, factors: form.factors.map(|it| it / divisor) });
        }
        let (at, factor, counter) = self.widest(&rest)?;
        let lap = divisor / gcd(factor.unsigned_abs(), divisor.unsigned_abs()) as i128;
        Err(if counter.last.is_none_or(|last| last >= lap) {
            Split::Laps(at, lap)
        } else {
            self.halved(&rest)
        })
    }

    fn holds(&mut self, condition: &Expr) -> Tried<bool> {
        let form = self.form(condition)?;
        Ok(!self.are_equal(&form, &0.into())?)
    }

    fn form(&mut self, expr: &Expr) -> Tried<Form> {
        self.nodes += 1;
        let flag = |holds: bool| Ok(i128::from(holds).into());
        match &expr.node {
            Node::Constant(value) => Ok((*value).into()),
            Node::Variable(axis) => {
                let mut form = Form::from(self.cell.origin[*axis]);
                for (factor, counter) in form.factors.iter_mut().zip(&self.cell.counters) {
                    *factor = if counter.axis == *axis { counter.stride } else { 0 };
                }
                Ok(form)
            }
            Node::Choice(it) => {
                self.holds(&it[0]).and_then(|holds| self.form(&it[2 - usize::from(holds)]))
            }
            Node::Binary(Binary::And, it) => flag(self.holds(&it[0])? && self.holds(&it[1])?),
            Node::Binary(Binary::Or, it) => flag(self.holds(&it[0])? || self.holds(&it[1])?),
            Node::Binary(operator, operands) => {
                let (a, b) = (self.form(&operands[0])?, self.form(&operands[1])?);
                self.binary(*operator, &a, &b)
            }
            Node::Unary(Unary::Abs, operand) => {
                let form = self.form(operand)?;
                Form::from(0).plus(if self.is_negative(&form)? { -1 } else { 1 }, &form)
            }
            Node::Unary(function, operand) => {
                let form = self.form(operand)?;
                function.apply(self.constant(&form)?).map(Form::from).or(Err(Split::Hopeless))
            }
            Node::In(element, set) if let SetKind::Known(rows) = &set.kind => {
                let form = self.form(element)?;
                let Some(last) = rows.len().checked_sub(1) else { return flag(false) };
                let is_outside = self.is_less(&form, &rows.get(0, 0).into())?
                    || self.is_less(&rows.get(last, 0).into(), &form)?;
                match self.range(&form) {
                    _ if is_outside => flag(false),
                    [Some(least), Some(most)] if !rows.has_any_within(least, most) => flag(false),
                    _ => flag(rows.contains(self.constant(&form)?)),
                }
            }
            Node::In(element, set)
                if let SetKind::Range { first, end, includes_end } = &set.kind =>
            {
                let (form, first, end) = (self.form(element)?, self.form(first)?, self.form(end)?);
                let end = end.plus((*includes_end).into(), &1.into())?;
                flag(!self.is_less(&form, &first)? && self.is_less(&form, &end)?)
            }
            Node::In(element, set) if let SetKind::Listed(members) = &set.kind => {
                let form = self.form(element)?;
                for member in members {
                    if self.form(&member[0]).and_then(|member| self.are_equal(&form, &member))? {
                        return flag(true);
                    }
                }
                flag(false)
            }
            Node::In(..) | Node::TupleIn(..) | Node::Extreme(..) => {
                for operand in expr.node.children() {
                    self.form(operand).and_then(|form| self.constant(&form))?;
                }
                self.nodes += expr.cost / STEPS_PER_NODE;
                evaluate(expr, &self.cell.origin).map(Form::from).or(Err(Split::Hopeless))
            }
        }
    }

    fn binary(&self, operator: Binary, a: &Form, b: &Form) -> Tried<Form> {
        use Binary::{Add, AtLeast, AtMost, BitAnd, BitOr, BitXor, Divide, Equal, Greater, Less};
        use Binary::{Max, Min, Multiply, Remainder, ShiftLeft, ShiftRight, Subtract, Unequal};
        let (flag, zero) = (|holds: bool| Ok(i128::from(holds).into()), Form::from(0));
        match (operator, a.as_constant(), b.as_constant()) {
            (_, Some(a), Some(b)) => operator.apply(a, b).map(Form::from).or(Err(Split::Hopeless)),
            (Add, ..) => a.plus(1, b),
            (Subtract, ..) => a.plus(-1, b),
            (Equal | Unequal, ..) => flag(self.are_equal(a, b)? == (operator == Equal)),
            (Less | AtLeast, ..) => flag(self.is_less(a, b)? == (operator == Less)),
            (Greater | AtMost, ..) => flag(self.is_less(b, a)? == (operator == Greater)),
            (Min | Max, ..) => Ok(if self.is_less(a, b)? == (operator == Min) { *a } else { *b }),
            (Multiply | BitAnd | BitOr | BitXor, Some(_), None) => self.binary(operator, b, a),
            (Multiply, _, Some(factor)) => zero.plus(factor, a),
            (Divide, _, Some(divisor @ 1..)) => self.quotient(a, divisor),
            (Remainder, _, Some(divisor @ 1..)) => a.plus(-divisor, &self.quotient(a, divisor)?),
            (ShiftLeft, _, Some(by @ 0..127)) => zero.plus(1 << by, a),
            (ShiftRight, _, Some(by @ 0..127)) => self.quotient(a, 1 << by),
            // Only the bits up to the constant's last have a say.
            (BitAnd | BitOr | BitXor, _, Some(mask @ 0..=0xffff_ffff)) => {
                let low = self.binary(
                    Remainder,
                    a,
                    &((mask as u64 + 1).next_power_of_two() as i128).into(),
                )?;
                let changed = self.binary(operator, &self.constant(&low)?.into(), b)?;
                if operator == BitAnd { Ok(changed) } else { a.plus(-1, &low)?.plus(1, &changed) }
            }
            (_, _, None) => self.constant(b).and(Err(Split::Hopeless)),
            _ => self.constant(a).and(Err(Split::Hopeless)),
        }
    }
}

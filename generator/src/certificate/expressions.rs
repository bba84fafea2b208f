//! Expressions of the rule language, as formulas.
//!
//! Whatever is not a sum gets a new variable, and a formula that just one value of it satisfies.

use super::arithmetic::{Sum, Writer, all, any, not};
use super::beyond;
use crate::base::{Error, Result};
use crate::rules::Binary::{self, *};
use crate::rules::eval::scalar::evaluate;
use crate::rules::{Expr, Node, Set, SetKind, Unary};

/// A longer list would be more than MONA can take.
pub(super) const MOST_MEMBERS: usize = 1 << 12;

/// New variables with what defines them, from the outermost in.
pub(super) type Definitions = Vec<(Vec<String>, String)>;

pub(super) fn not_linear() -> Error {
    beyond("an expression is not linear")
}

pub(super) fn too_long() -> Error {
    beyond("the rules or the answer list more cases than MONA can take")
}

impl Writer {
    /// The formula that `body` gives, within the definitions that it adds.
    pub fn defining(
        &mut self,
        body: impl FnOnce(&mut Self, &mut Definitions) -> Result<String>,
    ) -> Result<String> {
        let mut definitions = Vec::new();
        let body = body(self, &mut definitions)?;
        Ok(definitions.into_iter().rfold(body, |body, (variables, formula)| {
            self.exists(&variables, all([formula, body]))
        }))
    }

    /// A new integer of which `formula` is true. Unless it `is_natural`, it is a difference of two
    /// variables, one of which is 0.
    pub fn define(
        &mut self,
        is_natural: bool,
        definitions: &mut Definitions,
        formula: impl FnOnce(&mut Self, &Sum) -> Result<String>,
    ) -> Result<Sum> {
        let mut variables = vec![self.fresh()];
        let (mut sum, mut has_one_sign) = (Sum::variable(&variables[0]), "true".to_owned());
        if !is_natural {
            variables.push(self.fresh());
            sum = sum.plus(-1, &Sum::variable(&variables[1]))?;
            has_one_sign = any(variables.iter().map(|it| format!("{it} = empty")));
        }
        definitions.push((variables, all([has_one_sign, formula(self, &sum)?])));
        Ok(sum)
    }

    /// The value of `expr`, if each slot that it reads stands for a constant.
    pub fn constant(&self, expr: &Expr) -> Option<i128> {
        let slot = |(slot, sum): (usize, &Sum)| {
            if expr.uses >> slot & 1 == 1 { sum.as_constant() } else { Some(0) }
        };
        evaluate(expr, &self.slots.iter().enumerate().map(slot).collect::<Option<Vec<_>>>()?).ok()
    }

    /// That `expr` is not 0.
    pub fn holds(&mut self, expr: &Expr) -> Result<String> {
        if let Some(value) = self.constant(expr) {
            return Ok((value != 0).to_string());
        }
        match &expr.node {
            _ if let Some(condition) = expr.negation_of() => Ok(not(&self.holds(condition)?)),
            Node::Binary(operator @ (And | Or), operands) => {
                match (operator, self.holds(&operands[0])?) {
                    (And, first) if first != "false" => Ok(all([first, self.holds(&operands[1])?])),
                    (Or, first) if first != "true" => Ok(any([first, self.holds(&operands[1])?])),
                    (_, settled) => Ok(settled),
                }
            }
            Node::Binary(operator, operands) if operator.opposite().is_some() => {
                self.defining(|this, it| {
                    let (a, b) = (this.sum(&operands[0], it)?, this.sum(&operands[1], it)?);
                    this.compare(&a, *operator, &b)
                })
            }
            Node::Choice(operands) => self.either(operands, &mut Self::holds),
            Node::In(element, set) => self.has(set, std::slice::from_ref(element)),
            Node::TupleIn(tuple, set) => self.has(set, tuple),
            _ => self.defining(|this, it| {
                this.sum(expr, it).and_then(|sum| this.compare(&sum, Unequal, &0.into()))
            }),
        }
    }

    /// That `expr` has the value `sum`.
    pub fn equals(&mut self, expr: &Expr, sum: &Sum) -> Result<String> {
        match &expr.node {
            Node::Choice(operands) => {
                self.either(operands, &mut |this, side| this.equals(side, sum))
            }
            _ => self.defining(|this, it| {
                this.sum(expr, it).and_then(|own| this.compare(&own, Equal, sum))
            }),
        }
    }

    /// What `says` makes of the side that a choice picks.
    fn either(
        &mut self,
        [condition, then, otherwise]: &[Expr; 3],
        says: &mut dyn FnMut(&mut Self, &Expr) -> Result<String>,
    ) -> Result<String> {
        let holds = self.holds(condition)?;
        let fails = not(&holds);
        let sides = [(holds, then), (fails, otherwise)].into_iter().filter(|it| it.0 != "false");
        Ok(any(sides
            .map(|(picked, side)| Ok(all([picked, says(self, side)?])))
            .collect::<Result<Vec<_>>>()?))
    }

    fn has(&mut self, set: &Set, tuple: &[Expr]) -> Result<String> {
        self.defining(|this, definitions| {
            let tuple =
                tuple.iter().map(|it| this.sum(it, definitions)).collect::<Result<Vec<_>>>()?;
            let Some(members) = this.listed(set, definitions)? else {
                return this.is_within(&tuple[0], set);
            };
            let mut is = |member: Vec<Sum>| {
                let pairs = tuple.iter().zip(&member);
                Ok(all(pairs
                    .map(|(a, b)| this.compare(a, Equal, b))
                    .collect::<Result<Vec<_>>>()?))
            };
            Ok(any(members.into_iter().map(&mut is).collect::<Result<Vec<_>>>()?))
        })
    }

    /// The members of a set that lists them.
    pub fn listed(
        &mut self,
        set: &Set,
        definitions: &mut Definitions,
    ) -> Result<Option<Vec<Vec<Sum>>>> {
        Ok(Some(match &set.kind {
            SetKind::Known(rows) if rows.len() <= MOST_MEMBERS => {
                let member = |row| {
                    (0..rows.width().unwrap_or(0)).map(|at| rows.get(row, at).into()).collect()
                };
                (0..rows.len()).map(member).collect()
            }
            SetKind::Listed(members) => {
                let mut member =
                    |tuple: &Vec<Expr>| tuple.iter().map(|it| self.sum(it, definitions)).collect();
                members.iter().map(&mut member).collect::<Result<_>>()?
            }
            _ => return Ok(None),
        }))
    }

    /// That `number` is in a range, or among some powers.
    pub fn is_within(&mut self, number: &Sum, set: &Set) -> Result<String> {
        self.defining(|this, definitions| match &set.kind {
            SetKind::Range { first, end, includes_end } => {
                let (first, end) = (this.sum(first, definitions)?, this.sum(end, definitions)?);
                let from = this.compare(number, AtLeast, &first)?;
                Ok(all([from, this.compare(number, if *includes_end { AtMost } else { Less }, &end)?]))
            }
            SetKind::Powers([base, most]) if this.numeration.is_base() => {
                let base = this.constant(base).filter(|it| it.count_ones() == 1 && *it > 1);
                let base = base.ok_or_else(|| beyond("in base 2, `powers` needs a constant base that is a power of 2"));
                let (step, most) = (base?.ilog2(), this.sum(most, definitions)?);
                let power = this.fresh();
                let place = format!("ex2 Marks: p in Marks & all1 q: q in Marks => q = 0 | ex1 r: r in Marks & q = r + {step}");
                definitions.push((vec![power.clone()], format!("(ex1 p: {power} = {{p}} & {place})")));
                Ok(all([this.compare(number, Equal, &Sum::variable(&power))?, this.compare(number, AtMost, &most)?]))
            }
            SetKind::Known(_) => Err(too_long()),
            _ => Err(not_linear()),
        })
    }

    pub fn sum(&mut self, expr: &Expr, definitions: &mut Definitions) -> Result<Sum> {
        if let Some(value) = self.constant(expr) {
            return Ok(value.into());
        }
        match &expr.node {
            Node::Variable(slot) => Ok(self.slots[*slot].clone()),
            Node::Choice(_) => self.define(false, definitions, |this, it| this.equals(expr, it)),
            _ if expr.is_condition() => {
                let holds = self.holds(expr)?;
                self.pick(&holds, [&1.into(), &0.into()], true, definitions)
            }
            Node::Unary(Unary::Abs, operand) => {
                let sum = self.sum(operand, definitions)?;
                let is_negative = self.compare(&sum, Less, &0.into())?;
                self.pick(&is_negative, [&sum.times(-1)?, &sum], true, definitions)
            }
            Node::Binary(operator, operands) => {
                let (a, b) =
                    (self.sum(&operands[0], definitions)?, self.sum(&operands[1], definitions)?);
                self.binary(*operator, &a, &b, definitions)
            }
            _ => Err(not_linear()),
        }
    }

    /// The first of two sums where `formula` is true, and else the second.
    fn pick(
        &mut self,
        formula: &str,
        [then, otherwise]: [&Sum; 2],
        is_natural: bool,
        definitions: &mut Definitions,
    ) -> Result<Sum> {
        self.define(is_natural, definitions, |this, it| {
            let first = all([formula.to_owned(), this.compare(it, Equal, then)?]);
            Ok(any([first, all([not(formula), this.compare(it, Equal, otherwise)?])]))
        })
    }

    fn binary(
        &mut self,
        operator: Binary,
        a: &Sum,
        b: &Sum,
        definitions: &mut Definitions,
    ) -> Result<Sum> {
        match (operator, a.as_constant(), b.as_constant()) {
            (Add, ..) => a.plus(1, b),
            (Subtract, ..) => a.plus(-1, b),
            (Multiply, Some(factor), _) => b.times(factor),
            (Multiply, _, Some(factor)) => a.times(factor),
            (ShiftLeft, _, Some(by @ 0..127)) => a.times(1 << by),
            (ShiftRight, _, Some(by @ 0..127)) => {
                self.binary(Divide, a, &(1 << by).into(), definitions)
            }
            (Divide | Remainder, _, Some(..=-1)) => {
                let turned = self.binary(operator, &a.times(-1)?, &b.times(-1)?, definitions)?;
                turned.times(if operator == Divide { 1 } else { -1 })
            }
            (Divide | Remainder, _, Some(divisor @ 1..)) => {
                self.define(operator == Remainder || a.is_natural(), definitions, |this, own| {
                    this.defining(|this, inner| {
                        let other =
                            this.define(operator == Divide || a.is_natural(), inner, |_, _| {
                                Ok("true".to_owned())
                            })?;
                        let [quotient, rest] =
                            if operator == Divide { [own, &other] } else { [&other, own] };
                        Ok(all([
                            this.compare(rest, Less, b)?,
                            this.compare(a, Equal, &rest.plus(divisor, quotient)?)?,
                        ]))
                    })
                })
            }
            (Min | Max, ..) => {
                let is_first = self.compare(a, if operator == Min { Less } else { Greater }, b)?;
                let naturals = usize::from(a.is_natural()) + usize::from(b.is_natural());
                self.pick(&is_first, [a, b], naturals > usize::from(operator == Min), definitions)
            }
            (BitAnd | BitOr | BitXor, ..) if self.numeration.is_base() => {
                let is_natural = a.is_natural() && b.is_natural();
                self.define(is_natural, definitions, |this, result| {
                    this.bitwise(operator, [a, b, result])
                })
            }
            _ => Err(not_linear()),
        }
    }

    /// That the third of the `sums` is the operation on the other two. A negative number is the
    /// complement of a natural one, so each pair of signs has an operation on sets of its own.
    fn bitwise(&mut self, operator: Binary, sums: [&Sum; 3]) -> Result<String> {
        let bit = |a: bool, b: bool| operator.apply(a.into(), b.into()) == Ok(1);
        let mut cases = Vec::new();
        for [first, second] in [[false, false], [false, true], [true, false], [true, true]] {
            if first && sums[0].is_natural() || second && sums[1].is_natural() {
                continue;
            }
            let (signs, sets) =
                ([first, second, bit(first, second)], [(); 3].map(|()| self.fresh()));
            let [a, b, result] = &sets;
            let regions = [
                (true, false, format!("({a} \\ {b})")),
                (false, true, format!("({b} \\ {a})")),
                (true, true, format!("({a} inter {b})")),
            ];
            let regions =
                regions.into_iter().filter(|it| bit(it.0 ^ first, it.1 ^ second) != signs[2]);
            let mut body =
                format!("{result} = {}", Vec::from_iter(regions.map(|it| it.2)).join(" union "));
            for ((sum, is_negative), set) in sums.iter().zip(signs).zip(&sets).rev() {
                let natural =
                    if is_negative { Sum::from(-1).plus(-1, sum)? } else { (*sum).clone() };
                let is_named = self.compare(&natural, Equal, &Sum::variable(set))?;
                body = self.exists(std::slice::from_ref(set), all([is_named, body]));
            }
            cases.push(body);
        }
        Ok(any(cases))
    }
}

//! Unrolls the loops over constants, and turns what is left of each rule into linear form.

use super::linear::{FREE, Linear};
use crate::error::Error;
use crate::meter::{Limits, Meter};
use crate::rules::arithmetic::Binary;
use crate::rules::members::{Members, Sieve};
use crate::rules::scalar::evaluate;
use crate::rules::tree::{Clause, Expr, Node, Part, Rule, Set, SetKind, Slot, Slots};

/// Rules that unroll to more than this are left to the recursion.
const LIMITS: Limits = Limits { positions: 1 << 24, work: 1 << 27 };
const STEPS_PER_FAMILY: u64 = 2000;

/// What must hold for a move to exist.
#[derive(Clone, Debug, Default)]
pub(super) struct Conditions {
    pub not_negative: Vec<Linear>,
    pub not_zero: Vec<Linear>,
}

/// The options `parts`, for every value of the symbols that meets the conditions.
#[derive(Debug)]
pub(super) struct Family {
    pub parts: Vec<Vec<Linear>>,
    pub conditions: Conditions,
    pub has_free: bool,
}

/// Each method gives `None` for what it cannot put in linear form exactly.
pub(super) struct Unroller {
    dimensions: usize,
    variables: Vec<i128>,
    free: Option<Slot>,
    conditions: Conditions,
    sieve: Sieve,
    meter: Meter<'static>,
    pub families: Vec<Family>,
}

impl Unroller {
    pub fn new(dimensions: usize) -> Self {
        Self {
            dimensions,
            variables: vec![0; Slots::BITS as usize],
            free: None,
            conditions: Conditions::default(),
            sieve: Sieve::default(),
            meter: Meter::total(LIMITS, None),
            families: Vec::new(),
        }
    }

    pub fn conditions_of(&mut self, wheres: &[Expr]) -> Option<Conditions> {
        wheres.iter().try_for_each(|condition| self.require(condition)?.then_some(()))?;
        Some(std::mem::take(&mut self.conditions))
    }

    pub fn unroll(&mut self, rule: &Rule) -> Option<()> {
        self.branch(|this| this.clauses(&rule.clauses, &rule.parts))
    }

    /// Runs `work`, then forgets what it assumed.
    fn branch(&mut self, work: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        let Conditions { not_negative, not_zero } = &self.conditions;
        let saved = (not_negative.len(), not_zero.len(), self.free);
        self.meter.spend(50).ok()?;
        work(self)?;
        self.conditions.not_negative.truncate(saved.0);
        self.conditions.not_zero.truncate(saved.1);
        self.free = saved.2;
        Some(())
    }

    fn clauses(&mut self, clauses: &[Clause], parts: &[Part]) -> Option<()> {
        match clauses {
            [] => self.finish(parts),
            [Clause::If(condition), later @ ..] => match self.require(condition)? {
                true => self.clauses(later, parts),
                false => Some(()),
            },
            [Clause::For { names, slot, set }, later @ ..] => {
                let Some(members) = self.constant_cover(set)? else {
                    self.free.replace(*slot).is_none().then_some(())?;
                    self.require_member(Linear::symbol(FREE), set)?;
                    return self.clauses(later, parts);
                };
                (0..members.count()).try_for_each(|row| {
                    members.write(row, &mut self.variables[*slot..][..names.len()]);
                    self.branch(|this| {
                        if !this.is_constant_set(set) {
                            this.require_member(Linear::constant(this.variables[*slot]), set)?;
                        }
                        this.clauses(later, parts)
                    })
                })
            }
        }
    }

    fn finish(&mut self, spelled: &[Part]) -> Option<()> {
        let Conditions { not_negative, not_zero } = &self.conditions;
        let copied = (not_negative.len() + not_zero.len() + spelled.len()) as u64;
        self.meter.spend(STEPS_PER_FAMILY + 200 * copied).ok()?;
        let mut parts = Vec::new();
        for part in spelled {
            match part {
                Part::One(each) => {
                    parts.push(each.iter().map(|it| self.linear(it)).collect::<Option<_>>()?)
                }
                Part::Many(None, _) => {}
                Part::Many(Some(_), _) => return None,
            }
        }
        let (conditions, has_free) = (self.conditions.clone(), self.free.is_some());
        self.families.push(Family { parts, conditions, has_free });
        Some(())
    }

    /// A constant set that includes `set`, as `1..=3` includes `1..=min(n, 3)`, if there is one.
    fn constant_cover<'a>(&mut self, set: &'a Set) -> Option<Option<Members<'a>>> {
        if self.is_constant_set(set) {
            let unused = |_| Error::argument("");
            return Members::of(set, &self.variables, &mut self.sieve, &mut self.meter, unused)
                .ok()
                .map(Some);
        }
        let SetKind::Range { first, end, includes_end } = &set.kind else {
            return None;
        };
        let bounds =
            self.constant_bound(first, Binary::Max).zip(self.constant_bound(end, Binary::Min));
        Some(bounds.map(|(first, end)| Members::range(first, end, *includes_end)))
    }

    /// A constant among the operands of a `min` or a `max`.
    fn constant_bound(&mut self, expr: &Expr, joiner: Binary) -> Option<i128> {
        match &expr.node {
            _ if self.is_constant(expr) => self.value(expr),
            Node::Binary(operator, operands) if *operator == joiner => {
                operands.iter().find_map(|operand| self.constant_bound(operand, joiner))
            }
            _ => None,
        }
    }

    /// Assumes `condition`. Returns false if it never holds.
    fn require(&mut self, condition: &Expr) -> Option<bool> {
        if self.is_constant(condition) {
            return Some(self.value(condition)? != 0);
        }
        let (operator, [left, right]) = match &condition.node {
            Node::Binary(operator, operands) => (*operator, &**operands),
            Node::In(element, set) => {
                let element = self.linear(element)?;
                return self.require_member(element, set).map(|()| true);
            }
            _ => return None,
        };
        match operator {
            Binary::And => return Some(self.require(left)? && self.require(right)?),
            Binary::AtMost => self.require_order(left, 0, right)?,
            Binary::Less => self.require_order(left, 1, right)?,
            Binary::AtLeast => self.require_order(right, 0, left)?,
            Binary::Greater => self.require_order(right, 1, left)?,
            Binary::Equal => {
                self.require_order(left, 0, right).and(self.require_order(right, 0, left))?
            }
            Binary::Unequal => {
                let difference = self.linear(left)?.minus(self.linear(right)?)?;
                self.conditions.not_zero.push(difference);
            }
            _ => return None,
        }
        Some(true)
    }

    /// Assumes `low + gap <= high`.
    fn require_order(&mut self, low: &Expr, gap: i128, high: &Expr) -> Option<()> {
        if let Some(low) = self.linear(low) {
            return self.require_at_most(low.shifted(gap)?, high);
        }
        let high = self.linear(high)?;
        self.require_at_least(high.shifted(-gap)?, low)
    }

    fn require_member(&mut self, value: Linear, set: &Set) -> Option<()> {
        let SetKind::Range { first, end, includes_end } = &set.kind else {
            return None;
        };
        self.require_at_least(value, first)?;
        self.require_at_most(value.shifted((!includes_end).into())?, end)
    }

    fn require_at_most(&mut self, value: Linear, bound: &Expr) -> Option<()> {
        self.require_bound(value, bound, Binary::Min)
    }

    fn require_at_least(&mut self, value: Linear, bound: &Expr) -> Option<()> {
        self.require_bound(value, bound, Binary::Max)
    }

    /// `joiner` is `Min` for an upper bound and `Max` for a lower: the one that makes two bounds.
    fn require_bound(&mut self, value: Linear, bound: &Expr, joiner: Binary) -> Option<()> {
        let is_upper = joiner == Binary::Min;
        if let Some(bound) = self.linear(bound) {
            let slack = if is_upper { bound.minus(value) } else { value.minus(bound) };
            self.conditions.not_negative.push(slack?);
            return Some(());
        }
        let Node::Binary(operator, operands) = &bound.node else {
            return None;
        };
        if *operator == joiner {
            return operands.iter().try_for_each(|each| self.require_bound(value, each, joiner));
        }
        let [left, right] = &**operands;
        let constant = self.linear(right)?.as_constant()?;
        let value = match operator {
            Binary::Add => value.plus(-1, Linear::constant(constant))?,
            Binary::Subtract => value.shifted(constant)?,
            // v <= floor(e/c) is c*v <= e, and v >= floor(e/c) is c*v + c-1 >= e.
            Binary::Divide if constant > 0 => {
                value.times(constant)?.shifted(if is_upper { 0 } else { constant - 1 })?
            }
            _ => return None,
        };
        self.require_bound(value, left, joiner)
    }

    fn linear(&mut self, expr: &Expr) -> Option<Linear> {
        self.meter.spend(50).ok()?;
        match &expr.node {
            _ if self.is_constant(expr) => Linear::constant(0).shifted(self.value(expr)?),
            Node::Variable(slot) if Some(*slot) == self.free => Some(Linear::symbol(FREE)),
            Node::Variable(coordinate) => Some(Linear::symbol(*coordinate)),
            Node::Binary(operator, operands) => {
                Linear::apply(*operator, self.linear(&operands[0])?, self.linear(&operands[1])?)
            }
            _ => None,
        }
    }

    fn value(&mut self, constant: &Expr) -> Option<i128> {
        self.meter.spend(constant.cost).ok()?;
        evaluate(constant, &self.variables).ok()
    }

    fn is_constant(&self, expr: &Expr) -> bool {
        let symbols: Slots = ((1 << self.dimensions) - 1) | self.free.map_or(0, |slot| 1 << slot);
        expr.uses & symbols == 0
    }

    fn is_constant_set(&self, set: &Set) -> bool {
        set.kind.expressions().all(|expr| self.is_constant(expr))
    }
}

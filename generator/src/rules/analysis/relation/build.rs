//! Resolved rules to a relation. Each method gives `None` for what it cannot say exactly.

use super::{Atom, Family, Linear, LinearPart, LoopVariable, Relation};
use crate::base::{Error, Limits, MAX_DIMENSIONS, Meter, cost};
use crate::rules::Binary;
use crate::rules::analysis::bounds;
use crate::rules::eval::members::{Members, Sieve};
use crate::rules::eval::scalar::evaluate;
use crate::rules::tree::{self, Clause, Expr, Node, Rules, Set, SetKind, Slot, Slots};

/// Room for about 100,000 families. Rules that list more have no relation.
const LIMITS: Limits = Limits { positions: 1 << 24, work: 1 << 28 };

impl Relation {
    pub fn of(rules: &Rules) -> Option<Self> {
        let mut builder = Builder::new(rules.dimensions);
        rules.wheres.iter().try_for_each(|condition| builder.require(condition))?;
        let domain = std::mem::take(&mut builder.family.conditions);
        for rule in &rules.rules {
            builder.branch(|this| this.clauses(&rule.clauses, &rule.parts))?;
        }
        let cannot_fail = bounds::cannot_fail(rules, &vec![[0, u64::MAX.into()]; rules.dimensions]);
        Some(Self { dimensions: rules.dimensions, domain, families: builder.families, cannot_fail })
    }
}

impl Linear {
    /// `expr` must read only the coordinates.
    pub fn of(expr: &Expr) -> Option<Self> {
        Builder::new(MAX_DIMENSIONS).linear(expr)
    }
}

struct Builder {
    /// What each variable stands for.
    slots: Vec<Linear>,
    /// The choices and the conditions of the clauses so far.
    family: Family,
    families: Vec<Family>,
    sieve: Sieve,
    meter: Meter<'static>,
}

impl Builder {
    fn new(dimensions: usize) -> Self {
        let mut slots = Vec::from_iter((0..dimensions).map(|axis| Atom::Coordinate(axis).into()));
        slots.resize(Slots::BITS as usize, Linear::default());
        let (family, families, sieve) = (Family::default(), Vec::new(), Sieve::default());
        Self { slots, family, families, sieve, meter: LIMITS.meter() }
    }

    /// Runs `work`, then forgets what it assumed; and if it fails, what it found.
    fn branch(&mut self, work: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        let Family { choices, conditions, .. } = &self.family;
        let saved = [choices.len(), conditions.not_negative.len(), conditions.not_zero.len()];
        let found = self.families.len();
        self.meter.spend(cost::LINEAR_FORM).ok()?;
        let outcome = work(self);
        self.family.choices.truncate(saved[0]);
        self.family.conditions.not_negative.truncate(saved[1]);
        self.family.conditions.not_zero.truncate(saved[2]);
        if outcome.is_none() {
            self.families.truncate(found);
        }
        outcome
    }

    fn clauses(&mut self, clauses: &[Clause], parts: &[tree::Part]) -> Option<()> {
        match clauses {
            _ if self.family.conditions.is_impossible() => Some(()),
            [] => self.finish(parts),
            [Clause::If(condition), later @ ..] => {
                self.require(condition)?;
                self.clauses(later, parts)
            }
            [Clause::For { names, slot, set }, later @ ..] => {
                let rest = &mut |this: &mut Self| this.clauses(later, parts);
                // A range is unrolled only if what follows needs its variable to be a constant.
                (self.branch(|this| this.choose(*slot, set).and_then(|()| rest(this))))
                    .or_else(|| self.each_member(*slot, names.len(), set, rest))
            }
        }
    }

    /// Makes the variable in `slot` a choice among the members of `set`.
    fn choose(&mut self, slot: Slot, set: &Set) -> Option<()> {
        let chosen = Linear::from(Atom::LoopVariable(self.family.choices.len()));
        let (choice, is_member) = match &set.kind {
            SetKind::Range { .. } => (LoopVariable::Integer, self.membership(chosen.clone(), set)?),
            // Up to a constant they are few, and are listed.
            SetKind::Powers([base, most]) if most.constant().is_none() => {
                let base = self.linear(base)?.as_constant().filter(|&base| base >= 2)?;
                let within = Linear::binary(Binary::AtMost, chosen.clone(), self.linear(most)?)?;
                (LoopVariable::PowerOf(base.try_into().ok()?), within)
            }
            _ => return None,
        };
        self.slots[slot] = chosen;
        self.family.choices.push(choice);
        self.family.conditions.require(is_member)
    }

    /// Runs `rest` with the `width` variables from `slot` on set to each member of `set`.
    fn each_member(
        &mut self,
        slot: Slot,
        width: usize,
        set: &Set,
        rest: &mut dyn FnMut(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let (members, is_cover) = match (self.constant_members(set), &set.kind) {
            // A family for each edge of a graph would be tried at every position.
            (Some(members), _) if !set.indexes.is_empty() && members.count() > 1000 => return None,
            (Some(members), _) => (members, false),
            (None, SetKind::Listed(elements)) => {
                return elements.iter().try_for_each(|tuple| {
                    for (at, element) in tuple.iter().enumerate() {
                        self.slots[slot + at] = self.linear(element)?;
                    }
                    self.branch(&mut *rest)
                });
            }
            // A constant range that includes it, as `1..=3` includes `1..=min(n, 3)`.
            (None, SetKind::Range { .. }) => {
                let (mut bounds, any) =
                    (super::Conditions::default(), Atom::LoopVariable(usize::MAX));
                bounds.require(self.membership(any.clone().into(), set)?)?;
                let [first, last] = bounds.bounds_of(&any);
                (Members::range(first?, last?, true), true)
            }
            _ => return None,
        };
        self.meter.foresee(members.count().saturating_mul(2 * cost::LINEAR_FORM)).ok()?;
        let mut member = vec![0; width];
        (0..members.count()).try_for_each(|row| {
            members.write(row, &mut member);
            (slot..).zip(&member).for_each(|(slot, &value)| self.slots[slot] = value.into());
            self.branch(|this| {
                if is_cover {
                    let is_member = this.membership(member[0].into(), set)?;
                    this.family.conditions.require(is_member)?;
                }
                rest(this)
            })
        })
    }

    fn finish(&mut self, spelled: &[tree::Part]) -> Option<()> {
        let copied = self.family.conditions.all().count() as u64;
        self.meter.spend(cost::FAMILY + cost::LINEAR_FORM * copied).ok()?;
        let mut parts = Vec::new();
        spelled.iter().try_for_each(|part| self.part(part, &[], 1, &mut parts))?;
        self.families.push(Family { parts, ..self.family.clone() });
        Some(())
    }

    /// Adds `part` for each round of the `clauses`, which must not depend on the position.
    fn part(
        &mut self,
        part: &tree::Part,
        clauses: &[Clause],
        copies: u64,
        parts: &mut Vec<LinearPart>,
    ) -> Option<()> {
        match (clauses, part) {
            ([], tree::Part::One(each)) => {
                let coordinates = each.iter().map(|it| self.linear(it)).collect::<Option<_>>()?;
                parts.push(LinearPart { coordinates, copies });
                Some(())
            }
            ([], tree::Part::Many(None, _)) => Some(()),
            ([], tree::Part::Many(Some(part), clauses)) => self.part(part, clauses, copies, parts),
            ([Clause::If(condition), later @ ..], _) => {
                match self.linear(condition)?.as_constant()? {
                    0 => Some(()),
                    _ => self.part(part, later, copies, parts),
                }
            }
            ([Clause::For { names, slot, set }, later @ ..], _) => {
                let count = self.constant_members(set)?.count();
                if count > 0 && !part.reads(later, &(*slot..slot + names.len())) {
                    let copies = copies.checked_mul(count).filter(|&it| it < u64::MAX)?;
                    return self.part(part, later, copies, parts);
                }
                self.each_member(*slot, names.len(), set, &mut |it| {
                    it.part(part, later, copies, parts)
                })
            }
        }
    }

    fn require(&mut self, condition: &Expr) -> Option<()> {
        let condition = self.linear(condition)?;
        self.family.conditions.require(condition)
    }

    fn linear(&mut self, expr: &Expr) -> Option<Linear> {
        self.meter.spend(cost::LINEAR_FORM).ok()?;
        match &expr.node {
            Node::Constant(value) => Some((*value).into()),
            Node::Variable(slot) => {
                // A listed set can bind a variable to a long expression, again and again.
                let size = std::cell::Cell::new(0);
                self.slots[*slot].mentions(&|_| size.replace(size.get() + 1) > 1000);
                (size.get() <= 1000).then(|| self.slots[*slot].clone())
            }
            Node::Unary(operator, operand) => Linear::unary(*operator, self.linear(operand)?),
            Node::Binary(operator, operands) => {
                let left = self.linear(&operands[0])?;
                match left.as_constant().and_then(|it| operator.short_circuit(it)) {
                    Some(settled) => Some(settled.into()),
                    None => Linear::binary(*operator, left, self.linear(&operands[1])?),
                }
            }
            Node::Choice(operands) => {
                Linear::choice(self.linear(&operands[0])?, |side| self.linear(&operands[1 + side]))
            }
            _ if let Some(variables) = self.constants(expr.uses) => {
                self.meter.spend(expr.cost).ok()?;
                evaluate(expr, &variables).ok().map(Linear::from)
            }
            Node::In(element, set) => {
                let element = self.linear(element)?;
                self.membership(element, set)
            }
            Node::TupleIn(..) | Node::Extreme(..) => None,
        }
    }

    fn membership(&mut self, element: Linear, set: &Set) -> Option<Linear> {
        match &set.kind {
            SetKind::Range { first, end, includes_end } => {
                let above = Linear::binary(Binary::AtLeast, element.clone(), self.linear(first)?)?;
                let within = if *includes_end { Binary::AtMost } else { Binary::Less };
                let below = Linear::binary(within, element, self.linear(end)?)?;
                Linear::binary(Binary::And, above, below)
            }
            SetKind::Known(rows) => Some(element.member_of(rows)),
            // Each member nests the condition one deeper.
            SetKind::Listed(elements) if elements.len() <= 100 => {
                elements.iter().try_fold(Linear::default(), |found, each| {
                    let equal =
                        Linear::binary(Binary::Equal, element.clone(), self.linear(&each[0])?)?;
                    Linear::binary(Binary::Or, found, equal)
                })
            }
            _ => None,
        }
    }

    /// The members of a set that does not depend on the position or a choice.
    fn constant_members<'a>(&mut self, set: &'a Set) -> Option<Members<'a>> {
        let variables = self.constants(set.kind.expressions().fold(0, |all, it| all | it.uses))?;
        let unused = |_| Error::argument("");
        Members::of(set, &variables, &mut self.sieve, &mut self.meter, unused).ok()
    }

    /// A value for each slot, if those that are `used` hold constants.
    fn constants(&self, used: Slots) -> Option<Vec<i128>> {
        let value = |slot: usize| match used >> slot & 1 {
            0 => Some(0),
            _ => self.slots[slot].as_constant(),
        };
        (0..(Slots::BITS - used.leading_zeros()) as usize).map(value).collect()
    }
}

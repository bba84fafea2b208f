//! What rules can come to over a whole box of positions, by arithmetic on intervals.

use crate::rules::eval::Program;
use crate::rules::eval::scalar::evaluate;
use crate::rules::interval::{Interval, binary, hull, unary};
use crate::rules::{Binary, Clause, Expr, Node, Part, Rules, Set, SetKind, Slots, Unary};

const EMPTY: Interval = [i128::MAX, i128::MIN];
/// How many members of sets are tried one by one, where their interval is too coarse.
const MOST_TRIALS: u32 = 1 << 16;
/// Below the root of a position far out, so an amount this small is taken not to grow.
const ROOT_OF_FAR: u128 = 1 << 26;
/// A condition's operand is bounded again for each side of a choice, so deeper ones could multiply
/// the work without end.
const DEEPEST_NARROWING: usize = 8;

/// Whether every expression that play evaluates has a value, at every position within the
/// `coordinates`. It may say no though that is so.
pub(crate) fn cannot_fail(rules: &Rules, coordinates: &[Interval]) -> bool {
    let mut walk = BoundsWalk::new(coordinates, &rules.wheres);
    let wheres = rules.wheres.iter().try_for_each(|condition| walk.assume(condition));
    wheres.is_some()
        && rules.rules.iter().all(|rule| walk.clauses(&rule.clauses, &rule.parts).is_some())
}

/// The `variables`, narrowed to where all the `conditions` can hold. One is empty if that is
/// nowhere. `None` if a condition might have no value.
pub(crate) fn under(conditions: &[Expr], variables: &[Interval]) -> Option<Vec<Interval>> {
    let mut walk = BoundsWalk::new(variables, &[]);
    conditions.iter().try_for_each(|condition| walk.assume(condition))?;
    Some(walk.slots[..variables.len()].to_vec())
}

/// Bounds on the coordinates that meet a `condition`, among all natural numbers. `i128::MAX` is no
/// bound, so a comparison counts only once its other side has bounds of its own.
pub(crate) fn of_all_naturals(condition: &Expr, dimensions: usize) -> Vec<Interval> {
    let (mut slots, mut conjuncts) = (vec![[0, i128::MAX]; dimensions], Vec::new());
    condition.operands(Binary::And, &mut conjuncts);
    for conjunct in conjuncts.iter().cycle().take(conjuncts.len() * dimensions) {
        let is_bounded = |it: &Expr| {
            (0..dimensions).all(|at| it.uses >> at & 1 == 0 || slots[at][1] < i128::MAX)
        };
        let is_name = |it: &Expr| matches!(it.node, Node::Variable(_));
        match &conjunct.node {
            _ if is_empty(&slots) => break,
            _ if is_bounded(conjunct) && of(conjunct, &slots) == Some([0, 0]) => slots[0] = [1, 0],
            Node::Binary(operator, it)
                if operator.opposite().is_some()
                    && (0..2).any(|side| is_name(&it[side]) && is_bounded(&it[1 - side])) =>
            {
                narrow(conjunct, true, &mut slots);
            }
            _ => {}
        }
    }
    slots
}

pub(crate) fn is_empty(slots: &[Interval]) -> bool {
    slots.iter().any(|[least, most]| least > most)
}

impl Program {
    /// How far out the rules may still do something new: the largest constant in them, or fixed
    /// amount by which a move changes a coordinate. An amount is fixed if it does not grow with the
    /// position, as two positions far out show.
    pub fn largest_constant(&self) -> u64 {
        let amounts = |far: i128, clauses: &[Clause], parts: &[Part]| {
            let mut walk = BoundsWalk::new(&vec![[far; 2]; self.rules.dimensions], &[]);
            (walk.trials, walk.heeds_conditions) = (0, false);
            walk.clauses(clauses, parts);
            let ends = walk.reached.into_iter().flat_map(|it| [0, 1].map(|end| Some(it?[end])));
            Vec::from_iter(ends.flat_map(|end| {
                [end.map(|it| it.abs_diff(far)), end.map(|it| it.max(0).unsigned_abs())]
            }))
        };
        let fixed = self.rules.rules.iter().flat_map(|rule| {
            let [near, far] = [1 << 56, 3 << 61].map(|it| amounts(it, &rule.clauses, &rule.parts));
            let is_fixed = |&(near, far): &(u128, u128)| far / 4 <= near || far < ROOT_OF_FAR;
            let pairs = near.into_iter().zip(far).filter_map(|(near, far)| near.zip(far));
            pairs.filter(is_fixed).map(|(near, far)| near.max(far))
        });
        let rules = self.rules.rules.iter().map(|rule| largest_in_rule(&rule.clauses, &rule.parts));
        let wheres = self.rules.wheres.iter().map(|condition| scale(condition, 0));
        fixed.chain(rules).chain(wheres).max().map_or(0, |it| it.try_into().unwrap_or(u64::MAX))
    }
}

fn largest_in_rule(clauses: &[Clause], parts: &[Part]) -> u128 {
    let in_clauses = clauses.iter().map(|clause| match clause {
        Clause::If(condition) => scale(condition, 0),
        Clause::For { set, .. } => largest_in_set(set),
    });
    let in_parts = parts.iter().map(|part| match part {
        Part::One(coordinates) => coordinates.iter().map(|it| scale(it, 0)).fold(0, u128::max),
        Part::Many(part, clauses) => {
            largest_in_rule(clauses, part.as_deref().map_or(&[], std::slice::from_ref))
        }
    });
    in_clauses.chain(in_parts).fold(0, u128::max)
}

fn largest_in_set(set: &Set) -> u128 {
    match &set.kind {
        SetKind::Known(rows) => {
            let column = |at| (0..rows.len()).map(move |row| rows.get(row, at).unsigned_abs());
            (0..rows.width().unwrap_or(0)).flat_map(column).fold(0, u128::max)
        }
        other => other.expressions().map(|it| scale(it, 0)).fold(0, u128::max),
    }
}

/// How large the variables of `expr` must be for all its constants to have a say, and for its value
/// to reach `size`. In `n / 1000 == 7000`, that is 7,000,000.
pub(crate) fn scale(expr: &Expr, size: u128) -> u128 {
    match &expr.node {
        Node::Constant(value) => value.unsigned_abs(),
        Node::Variable(_) => size,
        Node::Unary(Unary::Isqrt, operand) => scale(operand, size.saturating_mul(size)),
        Node::Unary(Unary::Abs, operand) => scale(operand, size),
        Node::Unary(_, operand) => scale(operand, if size < 128 { 1 << size } else { u128::MAX }),
        Node::Choice(operands) => {
            scale(&operands[0], 0).max(scale(&operands[1], size)).max(scale(&operands[2], size))
        }
        Node::Binary(operator, operands) => {
            let [left, right] = operands.each_ref().map(|it| it.constant().map(i128::unsigned_abs));
            let size = match (operator, right) {
                (Binary::Divide, Some(divisor)) => size.max(1).saturating_mul(divisor),
                (Binary::ShiftRight, Some(bits)) => size.max(1).saturating_mul(1 << bits.min(127)),
                _ => left.or(right).map_or(size, |constant| constant.max(size)),
            };
            scale(&operands[0], size).max(scale(&operands[1], size))
        }
        Node::In(element, set) => scale(element, largest_in_set(set)).max(largest_in_set(set)),
        Node::TupleIn(tuple, set) => {
            let largest = largest_in_set(set);
            tuple.iter().map(|it| scale(it, largest)).fold(largest, u128::max)
        }
        Node::Extreme(_, set) => largest_in_set(set),
    }
}

/// Each method gives `None` if an expression might fail.
struct BoundsWalk<'a> {
    wheres: &'a [Expr],
    slots: Vec<Interval>,
    trials: u32,
    heeds_conditions: bool,
    /// If conditions are not heeded: their operands, and the coordinates of each part that was met.
    reached: Vec<Option<Interval>>,
}

impl<'a> BoundsWalk<'a> {
    fn new(coordinates: &[Interval], wheres: &'a [Expr]) -> Self {
        let mut slots = coordinates.to_vec();
        slots.resize(Slots::BITS as usize, [0, 0]);
        Self { wheres, slots, trials: MOST_TRIALS, heeds_conditions: true, reached: Vec::new() }
    }

    fn is_unreachable(&self) -> bool {
        is_empty(&self.slots)
    }

    /// Runs `work`, then forgets what it assumed.
    fn branch<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let saved = self.slots.clone();
        let outcome = work(self);
        self.slots = saved;
        outcome
    }

    fn clauses(&mut self, clauses: &[Clause], parts: &[Part]) -> Option<()> {
        match clauses {
            _ if self.is_unreachable() => Some(()),
            [] => parts.iter().try_for_each(|part| self.part(part)),
            [Clause::If(condition), later @ ..] if !self.heeds_conditions => {
                self.reach_operands(condition);
                self.clauses(later, parts)
            }
            [Clause::If(condition), later @ ..] => {
                self.branch(|this| this.assume(condition).and_then(|()| this.clauses(later, parts)))
            }
            [Clause::For { names, slot, set }, later @ ..] => {
                let columns = members(set, names.len(), &self.slots)?;
                let mut within = |this: &mut Self, member: &[Interval]| {
                    this.branch(|this| {
                        this.slots[*slot..][..member.len()].copy_from_slice(member);
                        this.clauses(later, parts)
                    })
                };
                within(self, &columns).or_else(|| self.one_by_one(set, &columns, &mut within))
            }
        }
    }

    /// A bound such as `pow(100, k)` is as good as a constant, if the loop over `k` is short.
    fn reach_operands(&mut self, expr: &Expr) {
        match &expr.node {
            Node::Binary(_, operands) => operands.iter().for_each(|it| self.reach_operands(it)),
            Node::Choice(operands) => operands.iter().for_each(|it| self.reach_operands(it)),
            Node::Unary(_, operand) => self.reach_operands(operand),
            _ => return,
        }
        // An operand that may fail keeps its place in the list, so that two walks can be compared.
        self.reached.push(of(expr, &self.slots));
    }

    fn one_by_one(
        &mut self,
        set: &Set,
        columns: &[Interval],
        within: &mut dyn FnMut(&mut Self, &[Interval]) -> Option<()>,
    ) -> Option<()> {
        let [least, most] = columns[0];
        let count = match &set.kind {
            SetKind::Known(rows) => rows.len().try_into().ok()?,
            _ if columns.len() == 1 => {
                u32::try_from(most.checked_sub(least)?).ok()?.checked_add(1)?
            }
            _ => return None,
        };
        self.trials = self.trials.checked_sub(count)?;
        (0..count).try_for_each(|row| {
            let value = |column| match &set.kind {
                SetKind::Known(rows) => [rows.get(row as usize, column); 2],
                _ => [least + i128::from(row); 2],
            };
            within(self, &Vec::from_iter((0..columns.len()).map(value)))
        })
    }

    fn part(&mut self, part: &Part) -> Option<()> {
        match part {
            Part::One(coordinates) => {
                let part: Vec<Interval> =
                    coordinates.iter().map(|it| of(it, &self.slots)).collect::<Option<_>>()?;
                self.reached
                    .extend(part.iter().filter(|_| !self.heeds_conditions).map(|&it| Some(it)));
                // The part is tested against `where`, wherever it lies.
                self.branch(|this| {
                    this.slots
                        .iter_mut()
                        .zip(part)
                        .for_each(|(slot, it)| *slot = [it[0].max(0), it[1]]);
                    this.wheres.iter().try_for_each(|condition| this.assume(condition))
                })
            }
            Part::Many(None, _) => Some(()),
            Part::Many(Some(part), clauses) => self.clauses(clauses, std::slice::from_ref(part)),
        }
    }

    /// Evaluates `condition`, and narrows the variables to where it can hold.
    fn assume(&mut self, condition: &Expr) -> Option<()> {
        if self.is_unreachable() {
            return Some(());
        }
        if let Node::Binary(Binary::And, operands) = &condition.node {
            return operands.iter().try_for_each(|each| self.assume(each));
        }
        if of(condition, &self.slots)? == [0, 0] {
            self.slots[0] = [1, 0];
        } else {
            narrow(condition, true, &mut self.slots);
        }
        Some(())
    }
}

/// The `slots`, narrowed to where `condition` can be as `holds` says.
pub(crate) fn narrowed(condition: &Expr, holds: bool, slots: &[Interval]) -> Vec<Interval> {
    let mut slots = slots.to_vec();
    narrow(condition, holds, &mut slots);
    slots
}

fn narrow(condition: &Expr, holds: bool, slots: &mut [Interval]) {
    let Node::Binary(operator, operands) = &condition.node else { return };
    if *operator == if holds { Binary::And } else { Binary::Or } {
        return operands.iter().for_each(|each| narrow(each, holds, slots));
    }
    let Some(opposite) = operator.opposite() else { return };
    let operator = if holds { *operator } else { opposite };
    for side in 0..2 {
        let (Node::Variable(slot), other) = (&operands[side].node, &operands[1 - side]) else {
            continue;
        };
        let is_worth_it = other.depth <= DEEPEST_NARROWING && !is_empty(slots);
        let Some([low, high]) = is_worth_it.then(|| of(other, slots)).flatten() else { continue };
        let [least, most] = &mut slots[*slot];
        let gap = i128::from(matches!(operator, Binary::Less | Binary::Greater));
        match (operator, side) {
            (Binary::Less | Binary::AtMost, 0) | (Binary::Greater | Binary::AtLeast, 1) => {
                *most = high.saturating_sub(gap).min(*most);
            }
            (Binary::Less | Binary::AtMost | Binary::Greater | Binary::AtLeast, _) => {
                *least = low.saturating_add(gap).max(*least);
            }
            (Binary::Equal, _) => (*least, *most) = (low.max(*least), high.min(*most)),
            (Binary::Unequal, _) if [*least; 2] == [low, high] => *least = low.saturating_add(1),
            _ => {}
        }
    }
}

/// What `expr` can be while each variable is within its slot. `None` if it might have no value.
pub(crate) fn of(expr: &Expr, slots: &[Interval]) -> Option<Interval> {
    match &expr.node {
        Node::Constant(value) => Some([*value; 2]),
        Node::Variable(slot) => Some(slots[*slot]),
        Node::Unary(operator, operand) => unary(*operator, of(operand, slots)?),
        Node::Binary(operator, operands) => {
            let left = of(&operands[0], slots)?;
            match operator.short_circuit(left[0]).filter(|_| left[0] == left[1]) {
                Some(settled) => Some([settled; 2]),
                None if matches!(operator, Binary::And | Binary::Or) => {
                    let slots =
                        narrowed(&operands[0], *operator == Binary::And, read_by(expr, slots));
                    let right = if is_empty(&slots) { [0, 1] } else { of(&operands[1], &slots)? };
                    binary(*operator, left, right)
                }
                None => binary(*operator, left, of(&operands[1], slots)?),
            }
        }
        Node::Choice(operands) => {
            let condition = of(&operands[0], slots)?;
            let possible = [condition != [0, 0], condition[0] <= 0 && condition[1] >= 0];
            (0..2).try_fold(EMPTY, |all, side| {
                let slots = narrowed(&operands[0], side == 0, read_by(expr, slots));
                let is_reached = possible[side] && !is_empty(&slots);
                if is_reached {
                    Some(hull(all, of(&operands[1 + side], &slots)?))
                } else {
                    Some(all)
                }
            })
        }
        _ if let Some(exact) = exactly(expr, slots) => Some([exact; 2]),
        Node::In(element, set) => {
            of(element, slots)?;
            match set.kind {
                SetKind::Known(_) => Some([0, 1]),
                _ => members(set, 1, slots).map(|_| [0, 1]),
            }
        }
        Node::TupleIn(tuple, set) => {
            let mut operands = tuple.iter().chain(set.kind.expressions());
            operands.try_for_each(|it| of(it, slots).map(drop)).map(|()| [0, 1])
        }
        // Any other set might be empty.
        Node::Extreme(_, set) => match &set.kind {
            SetKind::Digits(_) => Some(members(set, 1, slots)?[0]),
            SetKind::Listed(elements) if !elements.is_empty() => Some(members(set, 1, slots)?[0]),
            _ => None,
        },
    }
}

/// An interval for each of a member's `width` integers.
fn members(set: &Set, width: usize, slots: &[Interval]) -> Option<Vec<Interval>> {
    Some(match &set.kind {
        SetKind::Range { first, end, includes_end } => {
            vec![[of(first, slots)?[0], of(end, slots)?[1].saturating_sub((!includes_end).into())]]
        }
        SetKind::Known(rows) => {
            let column = |at| (0..rows.len()).map(move |row| [rows.get(row, at); 2]);
            (0..width).map(|at| column(at).fold(EMPTY, hull)).collect()
        }
        SetKind::Listed(elements) => {
            let column = |at: usize| {
                elements.iter().try_fold(EMPTY, |all, it| Some(hull(all, of(&it[at], slots)?)))
            };
            (0..width).map(column).collect::<Option<_>>()?
        }
        SetKind::Divisors(number) | SetKind::Primes(number) => {
            let [least, most] = of(number, slots)?;
            let may_be_negative = matches!(set.kind, SetKind::Primes(_));
            ((least >= 0 || may_be_negative) && most <= u64::MAX.into()).then(|| vec![[1, most]])?
        }
        SetKind::Digits([number, base]) => {
            let (number, base) = (of(number, slots)?, of(base, slots)?);
            (number[0] >= 0 && base[0] >= 2).then(|| vec![[0, number[1].min(base[1] - 1)]])?
        }
        SetKind::Powers([base, most]) => {
            let (base, most) = (of(base, slots)?, of(most, slots)?);
            (base[0] >= 1).then(|| vec![[1, most[1]]])?
        }
    })
}

/// The slots up to the last that `expr` reads.
fn read_by<'a>(expr: &Expr, slots: &'a [Interval]) -> &'a [Interval] {
    &slots[..(Slots::BITS - expr.uses.leading_zeros()) as usize]
}

/// The value of `expr`, if each variable that it reads has but one.
fn exactly(expr: &Expr, slots: &[Interval]) -> Option<i128> {
    let used = read_by(expr, slots);
    let is_open =
        |(slot, [least, most]): (usize, &Interval)| expr.uses >> slot & 1 == 1 && least != most;
    if used.iter().enumerate().any(is_open) {
        return None;
    }
    evaluate(expr, &Vec::from_iter(used.iter().map(|it| it[0]))).ok()
}

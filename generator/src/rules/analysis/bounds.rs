//! What rules can come to over a whole box of positions, by arithmetic on intervals.

use crate::rules::arithmetic::Binary;
use crate::rules::eval::Program;
use crate::rules::interval::{Interval, binary, unary};
use crate::rules::tree::{Clause, Expr, Node, Part, Rules, Set, SetKind, Slots};

/// How many members of sets are tried one by one, where their interval is too coarse.
const MOST_TRIALS: u32 = 1 << 16;
/// Below the root of a position far out, so an amount this small is taken not to grow.
const ROOT_OF_FAR: u128 = 1 << 26;

/// Whether every expression that play evaluates has a value, at every position within the
/// `coordinates`. It may say no though that is so.
pub(crate) fn cannot_fail(rules: &Rules, coordinates: &[Interval]) -> bool {
    let mut walk = Walk::new(coordinates, &rules.wheres);
    let wheres = rules.wheres.iter().try_for_each(|condition| walk.assume(condition));
    wheres.is_some()
        && rules.rules.iter().all(|rule| walk.clauses(&rule.clauses, &rule.parts).is_some())
}

impl Program {
    /// The largest fixed amount by which a move changes a coordinate, or that it sets one to: one
    /// that does not grow with the position, as two positions far out show.
    pub fn largest_constant(&self) -> u64 {
        let amounts = |far: i128, clauses: &[Clause], parts: &[Part]| {
            let mut walk = Walk::new(&vec![[far; 2]; self.rules.dimensions], &[]);
            (walk.trials, walk.heeds_conditions) = (0, false);
            walk.clauses(clauses, parts);
            let ends = walk.reached.into_iter().flatten();
            Vec::from_iter(ends.flat_map(|end| [end.abs_diff(far), end.max(0).unsigned_abs()]))
        };
        let fixed = self.rules.rules.iter().flat_map(|rule| {
            let [near, far] = [1 << 56, 3 << 61].map(|it| amounts(it, &rule.clauses, &rule.parts));
            let is_fixed = |&(near, far): &(u128, u128)| far / 4 <= near || far < ROOT_OF_FAR;
            near.into_iter().zip(far).filter(is_fixed).map(|(near, far)| near.max(far))
        });
        // A condition on a loop's variable may end the moves anywhere up to its constants.
        let clauses = self.rules.rules.iter().flat_map(|rule| &rule.clauses);
        let in_conditions = clauses.map(|clause| match clause {
            Clause::If(it) if it.uses >> self.rules.dimensions != 0 => largest_constant(it),
            _ => 0,
        });
        fixed.chain(in_conditions).max().map_or(0, |longest| longest.try_into().unwrap_or(u64::MAX))
    }
}

fn largest_constant(expr: &Expr) -> u128 {
    match &expr.node {
        Node::Constant(value) => value.unsigned_abs(),
        Node::Unary(_, operand) => largest_constant(operand),
        Node::Binary(_, operands) => {
            largest_constant(&operands[0]).max(largest_constant(&operands[1]))
        }
        Node::In(element, set) => {
            let listed = match &set.kind {
                SetKind::Known(rows) => {
                    (0..rows.len()).map(|row| rows.get(row, 0).unsigned_abs()).max()
                }
                _ => None,
            };
            set.kind
                .expressions()
                .chain([&**element])
                .map(largest_constant)
                .chain(listed)
                .max()
                .unwrap_or(0)
        }
        _ => 0,
    }
}

/// Each method gives `None` if an expression might fail.
struct Walk<'a> {
    wheres: &'a [Expr],
    slots: Vec<Interval>,
    trials: u32,
    heeds_conditions: bool,
    /// The coordinates of each part that was met, if conditions are not heeded.
    reached: Vec<Interval>,
}

impl<'a> Walk<'a> {
    fn new(coordinates: &[Interval], wheres: &'a [Expr]) -> Self {
        let mut slots = coordinates.to_vec();
        slots.resize(Slots::BITS as usize, [0, 0]);
        Self { wheres, slots, trials: MOST_TRIALS, heeds_conditions: true, reached: Vec::new() }
    }

    fn is_unreachable(&self) -> bool {
        self.slots.iter().any(|[least, most]| least > most)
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
            [Clause::If(_), later @ ..] if !self.heeds_conditions => self.clauses(later, parts),
            [Clause::If(condition), later @ ..] => {
                self.branch(|this| this.assume(condition).and_then(|()| this.clauses(later, parts)))
            }
            [Clause::For { names, slot, set }, later @ ..] => {
                let columns = self.members(set, names.len())?;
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
                    coordinates.iter().map(|it| self.value(it)).collect::<Option<_>>()?;
                self.reached.extend(part.iter().filter(|_| !self.heeds_conditions));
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

    /// An interval for each of a member's `width` integers.
    fn members(&mut self, set: &Set, width: usize) -> Option<Vec<Interval>> {
        const EMPTY: Interval = [i128::MAX, i128::MIN];
        let hull = |a: Interval, b: Interval| [a[0].min(b[0]), a[1].max(b[1])];
        Some(match &set.kind {
            SetKind::Range { first, end, includes_end } => {
                vec![[
                    self.value(first)?[0],
                    self.value(end)?[1].saturating_sub((!includes_end).into()),
                ]]
            }
            SetKind::Known(rows) => {
                let column = |at| (0..rows.len()).map(move |row| [rows.get(row, at); 2]);
                (0..width).map(|at| column(at).fold(EMPTY, hull)).collect()
            }
            SetKind::Listed(elements) => {
                let mut column = |at: usize| {
                    elements.iter().try_fold(EMPTY, |all, it| Some(hull(all, self.value(&it[at])?)))
                };
                (0..width).map(&mut column).collect::<Option<_>>()?
            }
            SetKind::Divisors(of) | SetKind::Primes(of) => {
                let [least, most] = self.value(of)?;
                let may_be_negative = matches!(set.kind, SetKind::Primes(_));
                ((least >= 0 || may_be_negative) && most <= u64::MAX.into())
                    .then(|| vec![[1, most]])?
            }
            SetKind::Digits([number, base]) => {
                let (number, base) = (self.value(number)?, self.value(base)?);
                (number[0] >= 0 && base[0] >= 2).then(|| vec![[0, number[1].min(base[1] - 1)]])?
            }
            SetKind::Powers([base, most]) => {
                let (base, most) = (self.value(base)?, self.value(most)?);
                (base[0] >= 1).then(|| vec![[1, most[1]]])?
            }
        })
    }

    /// Evaluates `condition`, and narrows the variables to where it can hold.
    fn assume(&mut self, condition: &Expr) -> Option<()> {
        if self.is_unreachable() {
            return Some(());
        }
        if let Node::Binary(Binary::And, operands) = &condition.node {
            return operands.iter().try_for_each(|each| self.assume(each));
        }
        if self.value(condition)? == [0, 0] {
            self.slots[0] = [1, 0];
        } else if let Node::Binary(operator, operands) = &condition.node {
            let intervals = [self.value(&operands[0])?, self.value(&operands[1])?];
            for side in 0..2 {
                let Node::Variable(slot) = operands[side].node else { continue };
                let ([least, most], [low, high]) = (&mut self.slots[slot], intervals[1 - side]);
                let gap = i128::from(matches!(operator, Binary::Less | Binary::Greater));
                match (operator, side) {
                    (Binary::Less | Binary::AtMost, 0) | (Binary::Greater | Binary::AtLeast, 1) => {
                        *most = high.saturating_sub(gap).min(*most);
                    }
                    (Binary::Less | Binary::AtMost | Binary::Greater | Binary::AtLeast, _) => {
                        *least = low.saturating_add(gap).max(*least);
                    }
                    (Binary::Equal, _) => (*least, *most) = (low.max(*least), high.min(*most)),
                    (Binary::Unequal, _) if [*least; 2] == [low, high] => {
                        *least = low.saturating_add(1)
                    }
                    _ => {}
                }
            }
        }
        Some(())
    }

    fn value(&mut self, expr: &Expr) -> Option<Interval> {
        match &expr.node {
            Node::Constant(value) => Some([*value; 2]),
            Node::Variable(slot) => Some(self.slots[*slot]),
            Node::Unary(operator, operand) => unary(*operator, self.value(operand)?),
            Node::Binary(operator, operands) => {
                let left = self.value(&operands[0])?;
                match operator.short_circuit(left[0]).filter(|_| left[0] == left[1]) {
                    Some(settled) => Some([settled; 2]),
                    None => binary(*operator, left, self.value(&operands[1])?),
                }
            }
            Node::In(element, set) => {
                self.value(element)?;
                match set.kind {
                    SetKind::Known(_) => Some([0, 1]),
                    _ => self.members(set, 1).map(|_| [0, 1]),
                }
            }
            Node::TupleIn(tuple, set) => {
                let mut operands = tuple.iter().chain(set.kind.expressions());
                operands.try_for_each(|it| self.value(it).map(drop)).map(|()| [0, 1])
            }
            // Any other set might be empty.
            Node::Extreme(_, set) => match &set.kind {
                SetKind::Digits(_) => Some(self.members(set, 1)?[0]),
                SetKind::Listed(elements) if !elements.is_empty() => Some(self.members(set, 1)?[0]),
                _ => None,
            },
        }
    }
}

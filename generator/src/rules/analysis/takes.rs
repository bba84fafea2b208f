//! Finds whether the moves are "subtract any of these vectors that fits", and lists the vectors.
//!
//! The loops are run once for a whole box, with an interval for each coordinate. That gives every
//! round which any position has, and shows that no rule fails. Then each round's bounds and
//! conditions must be settled throughout the smaller box in which its vector fits.

use std::borrow::Cow;
use std::ops::Range;

use super::bounds;
use crate::base::{Counted, Error, ErrorKind, Meter, Point, Result, Size, cost};
use crate::rules::eval::Program;
use crate::rules::eval::members::{Members, Sieve};
use crate::rules::eval::scalar::evaluate;
use crate::rules::interval::Interval;
use crate::rules::{Binary, Clause, Expr, Node, Part, Rule, Set, SetKind, Slots};

/// Keeping a vector and sorting it among the others, apart from the rule's expressions.
const VECTOR: u64 = 150;

impl Program {
    /// The index within `size` of each vector that fits it, in order and each once. `None` unless
    /// they give exactly the moves from every position within it, `where` apart.
    pub fn takes(&self, size: Size, meter: &mut Meter) -> Result<Option<Counted<usize>>> {
        let mut list = VectorList {
            size,
            coordinates: (1 << size.sides().len()) - 1,
            variables: vec![0; Slots::BITS as usize],
            sieve: Sieve::default(),
            slots: vec![[0; 2]; Slots::BITS as usize],
            takes: Counted::default(),
            meter,
        };
        let shifts = self.rules.rules.iter().map(|rule| Some((rule, list.shifts(rule)?)));
        let Some(shifts) = shifts.collect::<Option<Vec<_>>>() else { return Ok(None) };
        match shifts.into_iter().try_for_each(|(rule, shifts)| list.run(&rule.clauses, 0, shifts)) {
            Ok(()) => {}
            Err(NoVectors::Unsure) => return Ok(None),
            Err(NoVectors::Failed(error)) if error.kind() == ErrorKind::Argument => {
                return Ok(None);
            }
            Err(NoVectors::Failed(error)) => return Err(error),
        }
        list.takes.sort_unstable();
        list.takes.dedup();
        Ok(Some(list.takes))
    }
}

enum NoVectors {
    Unsure,
    Failed(Error),
}

impl From<Error> for NoVectors {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

type Surely<T> = std::result::Result<T, NoVectors>;

struct VectorList<'a, 'm> {
    size: Size,
    coordinates: Slots,
    /// The loops' variables, in their slots.
    variables: Vec<i128>,
    sieve: Sieve,
    /// The same, after what the coordinates can be.
    slots: Vec<Interval>,
    takes: Counted<usize>,
    meter: &'a mut Meter<'m>,
}

impl VectorList<'_, '_> {
    fn is_fixed(&self, expr: &Expr) -> bool {
        expr.uses & self.coordinates == 0
    }

    fn is_fixed_set(&self, set: &Set) -> bool {
        set.kind.expressions().all(|it| self.is_fixed(it))
    }

    /// The coordinates of the rule's one part, if each is its own plus a fixed amount.
    fn shifts<'r>(&self, rule: &'r Rule) -> Option<&'r [Expr]> {
        let [Part::One(coordinates)] = &rule.parts[..] else { return None };
        (0..).zip(coordinates).all(|(axis, it)| self.is_shift(it, axis)).then_some(coordinates)
    }

    fn is_shift(&self, expr: &Expr, axis: usize) -> bool {
        let is_shift_by = |a, b| self.is_fixed(b) && self.is_shift(a, axis);
        match &expr.node {
            Node::Variable(slot) => *slot == axis,
            Node::Binary(Binary::Subtract, both) => is_shift_by(&both[0], &both[1]),
            Node::Binary(Binary::Add, both) => {
                is_shift_by(&both[0], &both[1]) || is_shift_by(&both[1], &both[0])
            }
            _ => false,
        }
    }

    /// Runs the `clauses` from the one `at` on.
    fn run(&mut self, clauses: &[Clause], at: usize, shifts: &[Expr]) -> Surely<()> {
        let origin = Point::origin(shifts.len());
        match clauses.get(at) {
            None => self.keep(clauses, shifts),
            Some(Clause::If(condition)) => match self.bounds(condition, &origin)? {
                [0, 0] => Ok(()),
                _ => self.run(clauses, at + 1, shifts),
            },
            Some(Clause::For { names, slot, set }) => {
                let (set, slots) = (self.widest(set, &origin)?, *slot..slot + names.len());
                let unsure = |_| Error::argument("a set has no members");
                let members =
                    Members::of(&set, &self.variables, &mut self.sieve, self.meter, unsure)?;
                self.each(&members, slots, |this| this.run(clauses, at + 1, shifts))
            }
        }
    }

    fn each(
        &mut self,
        members: &Members,
        slots: Range<usize>,
        mut round: impl FnMut(&mut Self) -> Surely<()>,
    ) -> Surely<()> {
        self.meter.foresee(members.count().saturating_mul(4 * cost::ROUND))?;
        (0..members.count()).try_for_each(|row| {
            self.meter.spend(4 * cost::ROUND)?;
            members.write(row, &mut self.variables[slots.clone()]);
            slots.clone().for_each(|slot| self.slots[slot] = [self.variables[slot]; 2]);
            round(self)
        })
    }

    /// A set with every member that `set` has at any position.
    fn widest<'s>(&mut self, set: &'s Set, origin: &[u64]) -> Surely<Cow<'s, Set>> {
        if self.is_fixed_set(set) {
            return Ok(Cow::Borrowed(set));
        }
        let mut fix = |expr: &mut Expr, end: usize| {
            let bounds = self.bounds(expr, origin);
            bounds.map(|it| *expr = Expr::new(Node::Constant(it[end]), expr.span))
        };
        let mut set = set.clone();
        match &mut set.kind {
            SetKind::Range { first, end, .. } => fix(first, 0).and(fix(end, 1))?,
            SetKind::Primes(most) | SetKind::Powers([_, most]) => fix(most, 1)?,
            _ => {}
        }
        self.meter.spend(cost::SET)?;
        if self.is_fixed_set(&set) { Ok(Cow::Owned(set)) } else { Err(NoVectors::Unsure) }
    }

    /// Keeps this round's vector, if it is a move wherever it fits.
    fn keep(&mut self, clauses: &[Clause], shifts: &[Expr]) -> Surely<()> {
        let origin = Point::origin(shifts.len());
        let mut take = origin;
        for (amount, shift) in take.iter_mut().zip(shifts) {
            let change @ ..=0 = self.bounds(shift, &origin)?[0] else {
                return Err(NoVectors::Unsure);
            };
            *amount = change.unsigned_abs().try_into().unwrap_or(u64::MAX);
        }
        let Some(index) = self.size.index(&take) else { return Ok(()) };
        let mut is_sure = index > 0;
        for clause in clauses {
            is_sure &= match clause {
                Clause::If(condition) if self.is_fixed(condition) => true,
                Clause::If(condition) => match self.bounds(condition, &take)? {
                    [0, 0] => return Ok(()),
                    [least, most] => least > 0 || most < 0,
                },
                Clause::For { set, .. } if self.is_fixed_set(set) => true,
                Clause::For { slot, set, .. } => {
                    self.surely_has(set, self.variables[*slot], &take)?
                }
            };
        }
        if !is_sure {
            return Err(NoVectors::Unsure);
        }
        self.meter.spend(VECTOR)?;
        self.meter.room.reserve(&mut self.takes, 1)?;
        self.takes.push(index);
        Ok(())
    }

    /// Whether a `member` of the widest set is in `set` at every position from `least` on.
    fn surely_has(&mut self, set: &Set, member: i128, least: &[u64]) -> Surely<bool> {
        Ok(match &set.kind {
            SetKind::Range { first, end, includes_end } => {
                let (first, end) = (self.bounds(first, least)?[1], self.bounds(end, least)?[0]);
                first <= member && (member < end || *includes_end && member == end)
            }
            SetKind::Primes(most) | SetKind::Powers([_, most]) => {
                member <= self.bounds(most, least)?[0]
            }
            _ => false,
        })
    }

    /// What `expr` can be at the positions from `least` on.
    fn bounds(&mut self, expr: &Expr, least: &[u64]) -> Surely<Interval> {
        self.meter.spend(2 * expr.cost)?;
        if self.is_fixed(expr) {
            return evaluate(expr, &self.variables)
                .map(|it| [it; 2])
                .map_err(|_| NoVectors::Unsure);
        }
        for ((slot, &least), side) in self.slots.iter_mut().zip(least).zip(self.size.sides()) {
            *slot = [least, side - 1].map(i128::from);
        }
        bounds::of(expr, &self.slots).ok_or(NoVectors::Unsure)
    }
}

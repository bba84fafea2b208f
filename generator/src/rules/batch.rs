//! Evaluates the innermost `for` of a rule many rounds at a time, in 64 bits.
//!
//! It never reports an error. Whenever the bounds cannot rule out an overflow or a division by zero
//! it declines, and the rounds are evaluated one by one instead.

use super::arithmetic::Binary;
use super::kernels::{self, Bounds};
use super::scalar::evaluate;
use super::tree::{Clause, Expr, Node, Part, Set, SetKind, Slot};
use crate::cost;
use crate::game::moves::{Batch, Column};
use crate::simd::Vectors;

const MOST_BUFFERS: usize = 256;

/// An expression's value in each round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Lane {
    /// Kept as a formula, so that the solver can read its options as a run of cells.
    Line {
        start: i64,
        step: i64,
    },
    Buffer {
        number: usize,
        bounds: Bounds,
    },
}

const fn constant(value: i64) -> Lane {
    Lane::Line { start: value, step: 0 }
}

/// Aligned, so that no vector straddles two cache lines.
#[repr(align(64))]
struct Buffer([i64; Batch::MAX_LEN]);

pub(super) struct Batcher {
    vectors: Vectors,
    buffers: Vec<Buffer>,
    buffers_in_use: usize,
    /// The rounds that have passed every `if` so far.
    len: usize,
    /// The loop's variables, in the slots from `first_slot` on.
    loop_variables: Vec<Lane>,
    first_slot: Slot,
    /// Each coordinate of each part.
    parts: Vec<Lane>,
    /// The work done since it was last taken.
    pub steps: u64,
}

impl Batcher {
    pub fn new() -> Self {
        Self {
            vectors: Vectors::widest(),
            buffers: Vec::new(),
            buffers_in_use: 0,
            len: 0,
            loop_variables: Vec::new(),
            first_slot: 0,
            parts: Vec::new(),
            steps: 0,
        }
    }

    /// Whether a `for` that these follow can be batched.
    pub fn accepts(later_clauses: &[Clause], parts: &[Part]) -> bool {
        later_clauses.iter().all(|clause| matches!(clause, Clause::If(_)))
            && parts.len() <= Batch::MAX_PARTS
            && parts.iter().all(|part| matches!(part, Part::One(_)))
    }

    /// Starts a batch of `len` rounds of a loop whose variables begin at `first_slot`. With more
    /// than a buffer holds, it succeeds only if every coordinate is a line.
    #[inline(always)]
    pub fn start(&mut self, first_slot: Slot, len: usize) {
        (self.first_slot, self.len, self.buffers_in_use) = (first_slot, len, 0);
        self.loop_variables.clear();
        self.steps += cost::BATCH;
    }

    /// Gives the loop's next variable its values.
    #[inline(always)]
    pub fn bind(&mut self, column: Column<'_>) -> Option<()> {
        let lane = match column {
            Column::Line { start, step } => Lane::Line { start, step },
            Column::Listed(values) => {
                let number = self.fresh_buffer(1)?;
                self.buffers[number].0[..values.len()].copy_from_slice(values);
                self.measured(number)
            }
        };
        self.loop_variables.push(lane);
        Some(())
    }

    /// Evaluates the conditions and the parts, and returns how many rounds are left.
    pub fn run(&mut self, conditions: &[Clause], parts: &[Part], outer: &[i128]) -> Option<usize> {
        for clause in conditions {
            let Clause::If(condition) = clause else { return None };
            let keep = self.lane(condition, outer)?;
            self.filter(keep)?;
            if self.len == 0 {
                return Some(0);
            }
        }
        self.parts.clear();
        for part in parts {
            let Part::One(coordinates) = part else { return None };
            for coordinate in coordinates {
                let lane = self.lane(coordinate, outer)?;
                self.parts.push(lane);
            }
        }
        Some(self.len)
    }

    /// Hands the coordinates that [`Self::run`] evaluated to `take`.
    #[inline(always)]
    pub fn with_columns<T>(&self, take: impl FnOnce(&[Column<'_>]) -> T) -> T {
        let column = |lane: Lane| match lane {
            Lane::Line { start, step } => Column::Line { start, step },
            Lane::Buffer { number, .. } => Column::Listed(&self.buffers[number].0[..self.len]),
        };
        match self.parts[..] {
            [x] => take(&[column(x)]),
            [x, y] => take(&[column(x), column(y)]),
            _ => {
                let mut columns = [Column::ZERO; Batch::MAX_COLUMNS];
                columns.iter_mut().zip(&self.parts).for_each(|(it, &lane)| *it = column(lane));
                take(&columns[..self.parts.len()])
            }
        }
    }

    #[inline(always)]
    fn lane(&mut self, expr: &Expr, outer: &[i128]) -> Option<Lane> {
        // What the loop does not change is hoisted out of it.
        if expr.uses >> self.first_slot == 0 {
            self.steps += expr.cost;
            return Some(constant(evaluate(expr, outer).ok()?.try_into().ok()?));
        }
        match expr.node {
            Node::Variable(slot) => Some(self.loop_variables[slot - self.first_slot]),
            _ => self.operation(expr, outer),
        }
    }

    fn operation(&mut self, expr: &Expr, outer: &[i128]) -> Option<Lane> {
        self.steps += cost::BATCH_OPERATOR;
        match &expr.node {
            Node::Constant(_) | Node::Variable(_) | Node::TupleIn(..) | Node::Extreme(..) => None,
            Node::Unary(operator, operand) => {
                let operand = self.lane(operand, outer)?;
                let bounds = kernels::unary_bounds(*operator, self.bounds(operand))?;
                self.map(operand, bounds, operator.cost(), |a, out| {
                    kernels::unary(*operator, a, out)
                })
            }
            Node::Binary(operator, operands) => {
                let (a, b) = (self.lane(&operands[0], outer)?, self.lane(&operands[1], outer)?);
                self.straight(*operator, a, b).or_else(|| self.binary(*operator, a, b))
            }
            Node::In(element, set) => {
                let element = self.lane(element, outer)?;
                self.membership(element, set, outer)
            }
        }
    }

    fn binary(&mut self, operator: Binary, a: Lane, b: Lane) -> Option<Lane> {
        let bounds = kernels::binary_bounds(operator, self.bounds(a), self.bounds(b))?;
        let first = self.stored(a)?;
        let (a, b) = (first, if a == b { first } else { self.stored(b)? });
        let number = self.fresh_buffer(operator.cost())?;
        let (earlier, fresh) = self.buffers.split_at_mut(number);
        let (a, b, out) = (&earlier[a].0[..], &earlier[b].0[..], &mut fresh[0].0[..self.len]);
        self.vectors.run(
            #[inline(always)]
            || kernels::binary(operator, a, b, out),
        );
        Some(Lane::Buffer { number, bounds })
    }

    /// The result as a line, if it is one and fits 64 bits.
    #[inline(always)]
    fn straight(&self, operator: Binary, a: Lane, b: Lane) -> Option<Lane> {
        let (Lane::Line { start: a, step: a_step }, Lane::Line { start: b, step: b_step }) = (a, b)
        else {
            return None;
        };
        let (start, step) = match operator {
            Binary::Add => (a.checked_add(b)?, a_step.checked_add(b_step)?),
            Binary::Subtract => (a.checked_sub(b)?, a_step.checked_sub(b_step)?),
            Binary::Multiply if a_step == 0 => (a.checked_mul(b)?, a.checked_mul(b_step)?),
            Binary::Multiply if b_step == 0 => (a.checked_mul(b)?, b.checked_mul(a_step)?),
            _ => return None,
        };
        start.checked_add(step.checked_mul(self.len as i64 - 1)?)?;
        Some(Lane::Line { start, step })
    }

    fn membership(&mut self, element: Lane, set: &Set, outer: &[i128]) -> Option<Lane> {
        match &set.kind {
            SetKind::Known(rows) => self.map(element, [0, 1], 20, |a, out| {
                out.iter_mut().zip(a).for_each(|(out, &a)| *out = rows.contains(a.into()).into());
            }),
            SetKind::Range { first, end, includes_end } => {
                let (first, end) = (self.lane(first, outer)?, self.lane(end, outer)?);
                let above = self.binary(Binary::AtLeast, element, first)?;
                let within = if *includes_end { Binary::AtMost } else { Binary::Less };
                let below = self.binary(within, element, end)?;
                self.binary(Binary::And, above, below)
            }
            _ => None,
        }
    }

    fn map(
        &mut self,
        lane: Lane,
        bounds: Bounds,
        cost: u64,
        kernel: impl Fn(&[i64], &mut [i64]),
    ) -> Option<Lane> {
        let (operand, number) = (self.stored(lane)?, self.fresh_buffer(cost)?);
        let (earlier, fresh) = self.buffers.split_at_mut(number);
        kernel(&earlier[operand].0[..], &mut fresh[0].0[..self.len]);
        Some(Lane::Buffer { number, bounds })
    }

    /// Drops the rounds in which `keep` is 0.
    fn filter(&mut self, keep: Lane) -> Option<()> {
        if let Lane::Line { start, step: 0 } = keep {
            self.len *= usize::from(start != 0);
            return Some(());
        }
        let keep = self.stored(keep)?;
        let kept = self.buffers[keep].0[..self.len].iter().filter(|&&flag| flag != 0).count();
        self.steps += self.len as u64;
        if kept == 0 || kept == self.len {
            self.len = kept;
            return Some(());
        }
        for at in 0..self.loop_variables.len() {
            let (from, number) = (self.stored(self.loop_variables[at])?, self.fresh_buffer(2)?);
            let (earlier, fresh) = self.buffers.split_at_mut(number);
            let mut next = 0;
            for (&value, &flag) in earlier[from].0.iter().zip(&earlier[keep].0[..self.len]) {
                fresh[0].0[next] = value;
                next += usize::from(flag != 0);
            }
            let bounds = kernels::bounds_of(&fresh[0].0[..kept]);
            self.loop_variables[at] = Lane::Buffer { number, bounds };
        }
        self.len = kept;
        Some(())
    }

    fn bounds(&self, lane: Lane) -> Bounds {
        match lane {
            Lane::Line { start, step } => {
                let last = Column::Line { start, step }.at(self.len - 1);
                [start.min(last), start.max(last)]
            }
            Lane::Buffer { bounds, .. } => bounds,
        }
    }

    fn measured(&self, number: usize) -> Lane {
        let values = &self.buffers[number].0[..self.len];
        let bounds = self.vectors.run(
            #[inline(always)]
            || kernels::bounds_of(values),
        );
        Lane::Buffer { number, bounds }
    }

    /// The number of a buffer that holds the lane.
    #[inline(always)]
    fn stored(&mut self, lane: Lane) -> Option<usize> {
        match lane {
            Lane::Buffer { number, .. } => Some(number),
            Lane::Line { start, step } => {
                let number = self.fresh_buffer(0)?;
                let out = &mut self.buffers[number].0[..self.len];
                self.vectors.run(
                    #[inline(always)]
                    || kernels::line(start, step, out),
                );
                Some(number)
            }
        }
    }

    /// The number of a buffer after all those in use, to be filled at `steps` a row.
    fn fresh_buffer(&mut self, steps: u64) -> Option<usize> {
        if self.buffers_in_use == MOST_BUFFERS || self.len > Batch::MAX_LEN {
            return None;
        }
        if self.buffers_in_use == self.buffers.len() {
            self.buffers.push(Buffer([0; Batch::MAX_LEN]));
        }
        self.steps += cost::BATCH_COLUMN + steps * self.len as u64;
        self.buffers_in_use += 1;
        Some(self.buffers_in_use - 1)
    }
}

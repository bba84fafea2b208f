//! Arithmetic on many rows at once, in 64 bits.
//!
//! It never reports an error. Whenever the bounds cannot rule out an overflow or a division by zero
//! it gives `None`, and the caller takes a slower path.

use super::kernels::{self, Bounds};
use crate::base::cost;
use crate::base::simd::Vectors;
use crate::moves::{Batch, Column};
use crate::rules::{Binary, Rows, Unary};

const MOST_BUFFERS: usize = 256;

/// An expression's value in each row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lane {
    /// Kept as a formula, which costs nothing for each row.
    Line {
        start: i64,
        step: i64,
    },
    Buffer {
        number: usize,
        bounds: Bounds,
    },
}

impl Lane {
    pub const fn constant(value: i64) -> Self {
        Self::Line { start: value, step: 0 }
    }
}

/// Aligned, so that no vector straddles two cache lines.
#[repr(align(64))]
struct Buffer([i64; Batch::MAX_LEN]);

#[derive(Default)]
pub(crate) struct Lanes {
    vectors: Vectors,
    buffers: Vec<Buffer>,
    buffers_in_use: usize,
    /// At least 1. With more rows than a buffer holds, only lines can be made.
    len: usize,
    /// One less than the rows. On a 32-bit machine a line may have more than `len` can hold.
    last_row: i64,
    /// The work done since it was last taken.
    pub steps: u64,
}

impl Lanes {
    /// Forgets every lane. `len` must fit `i64`.
    #[inline(always)]
    pub fn start(&mut self, len: u64) {
        self.len = len.try_into().unwrap_or(usize::MAX);
        (self.last_row, self.buffers_in_use) = (len as i64 - 1, 0);
        self.steps += cost::BATCH;
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Runs `work`, then forgets the lanes that it made.
    pub fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let in_use = self.buffers_in_use;
        let outcome = work(self);
        self.buffers_in_use = in_use;
        outcome
    }

    #[inline(always)]
    pub fn of(&mut self, column: Column<'_>) -> Option<Lane> {
        match column {
            Column::Line { start, step } => Some(Lane::Line { start, step }),
            Column::Listed(values) => {
                let number = self.fresh_buffer(1)?;
                self.buffers[number].0[..values.len()].copy_from_slice(values);
                let bounds = self.vectors.run(
                    #[inline(always)]
                    || kernels::bounds_of(values),
                );
                Some(Lane::Buffer { number, bounds })
            }
        }
    }

    #[inline(always)]
    pub fn column(&self, lane: Lane) -> Column<'_> {
        match lane {
            Lane::Line { start, step } => Column::Line { start, step },
            Lane::Buffer { number, .. } => Column::Listed(&self.buffers[number].0[..self.len]),
        }
    }

    /// The lanes written out.
    pub fn values<const N: usize>(&mut self, lanes: [Lane; N]) -> Option<[&[i64]; N]> {
        let mut numbers = [0; N];
        for (number, lane) in numbers.iter_mut().zip(lanes) {
            *number = self.stored(lane)?;
        }
        Some(numbers.map(|number| &self.buffers[number].0[..self.len]))
    }

    #[inline(always)]
    pub fn bounds(&self, lane: Lane) -> Bounds {
        match lane {
            Lane::Line { start, step } => {
                let last = start.wrapping_add(step.wrapping_mul(self.last_row));
                [start.min(last), start.max(last)]
            }
            Lane::Buffer { bounds, .. } => bounds,
        }
    }

    pub fn unary(&mut self, operator: Unary, operand: Lane) -> Option<Lane> {
        let bounds = kernels::unary_bounds(operator, self.bounds(operand))?;
        self.map(operand, bounds, operator.cost(), |a, out| kernels::unary(operator, a, out))
    }

    #[inline(always)]
    pub fn binary(&mut self, operator: Binary, a: Lane, b: Lane) -> Option<Lane> {
        self.straight(operator, a, b).or_else(|| self.bent(operator, a, b))
    }

    /// `then` where the `condition` is not 0, and `otherwise` elsewhere.
    pub fn choose(&mut self, condition: Lane, then: Lane, otherwise: Lane) -> Option<Lane> {
        let holds = self.binary(Binary::Unequal, condition, Lane::constant(0))?;
        let gap = self.binary(Binary::Subtract, then, otherwise)?;
        let gained = self.binary(Binary::Multiply, holds, gap)?;
        self.binary(Binary::Add, otherwise, gained)
    }

    pub fn is_in(&mut self, element: Lane, set: &Rows) -> Option<Lane> {
        self.map(element, [0, 1], cost::SET_SEARCH / 2, |a, out| {
            out.iter_mut().zip(a).for_each(|(out, &a)| *out = set.contains(a.into()).into());
        })
    }

    /// Drops the rows in which `keep` is 0 from the `lanes`, and returns how many are left. Any
    /// other lane is then meaningless.
    pub fn filter(&mut self, keep: Lane, lanes: &mut [Lane]) -> Option<usize> {
        if let Lane::Line { start, step: 0 } = keep {
            return Some(if start == 0 { 0 } else { self.len });
        }
        let keep = self.stored(keep)?;
        let kept = self.buffers[keep].0[..self.len].iter().filter(|&&flag| flag != 0).count();
        self.steps += self.len as u64;
        if kept == 0 || kept == self.len {
            return Some(kept);
        }
        for lane in lanes {
            let (from, number) = (self.stored(*lane)?, self.fresh_buffer(2)?);
            let (earlier, fresh) = self.buffers.split_at_mut(number);
            let mut next = 0;
            for (&value, &flag) in earlier[from].0.iter().zip(&earlier[keep].0[..self.len]) {
                fresh[0].0[next] = value;
                next += usize::from(flag != 0);
            }
            *lane = Lane::Buffer { number, bounds: kernels::bounds_of(&fresh[0].0[..kept]) };
        }
        (self.len, self.last_row) = (kept, kept as i64 - 1);
        Some(kept)
    }

    /// The result as a line, if it is plainly one and fits 64 bits.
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
        start.checked_add(step.checked_mul(self.last_row)?)?;
        Some(Lane::Line { start, step })
    }

    /// The result of an operator that does not keep a line straight, unless it never crosses the
    /// other operand or both are constant.
    fn settled(&self, operator: Binary, a: Lane, b: Lane) -> Option<Lane> {
        match (operator, a, b) {
            (_, Lane::Line { start: a, step: 0 }, Lane::Line { start: b, step: 0 }) => {
                return Some(Lane::constant(
                    operator.apply(a.into(), b.into()).ok()?.try_into().ok()?,
                ));
            }
            (Binary::Add, kept, Lane::Line { start: 0, step: 0 })
            | (Binary::Add, Lane::Line { start: 0, step: 0 }, kept)
            | (Binary::Multiply, kept, Lane::Line { start: 1, step: 0 }) => return Some(kept),
            (Binary::Add | Binary::Subtract | Binary::Multiply, ..) => return None,
            _ => {}
        }
        let [low, high] = match self.straight(Binary::Subtract, a, b) {
            Some(difference) => self.bounds(difference),
            None => kernels::binary_bounds(Binary::Subtract, self.bounds(a), self.bounds(b))?,
        };
        let flag = |holds: bool| Some(Lane::constant(holds.into()));
        match operator {
            Binary::Min if high <= 0 || low >= 0 => Some(if high <= 0 { a } else { b }),
            Binary::Max if high <= 0 || low >= 0 => Some(if high <= 0 { b } else { a }),
            Binary::AtLeast if low >= 0 || high < 0 => flag(low >= 0),
            Binary::Less if low >= 0 || high < 0 => flag(high < 0),
            Binary::AtMost if high <= 0 || low > 0 => flag(high <= 0),
            Binary::Greater if high <= 0 || low > 0 => flag(low > 0),
            _ => None,
        }
    }

    fn bent(&mut self, operator: Binary, a: Lane, b: Lane) -> Option<Lane> {
        if let Some(settled) = self.settled(operator, a, b) {
            return Some(settled);
        }
        let bounds = kernels::binary_bounds(operator, self.bounds(a), self.bounds(b))?;
        if let (Binary::Divide | Binary::Remainder, Lane::Line { start, step: 0 }) = (operator, b)
            && let Some(divider) = kernels::Divider::new(start, self.bounds(a))
        {
            let vectors = self.vectors;
            return self.map(a, bounds, 1, |a, out| {
                vectors.run(
                    #[inline(always)]
                    || divider.apply(operator, a, out),
                );
            });
        }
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

    fn map(
        &mut self,
        lane: Lane,
        bounds: Bounds,
        steps: u64,
        kernel: impl Fn(&[i64], &mut [i64]),
    ) -> Option<Lane> {
        let (operand, number) = (self.stored(lane)?, self.fresh_buffer(steps)?);
        let (earlier, fresh) = self.buffers.split_at_mut(number);
        kernel(&earlier[operand].0[..], &mut fresh[0].0[..self.len]);
        Some(Lane::Buffer { number, bounds })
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

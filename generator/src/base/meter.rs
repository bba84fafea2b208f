//! Counts work and memory against the limits, and reports progress.
//!
//! Work is counted in steps, never timed, so a limit falls at the same place on every machine.
//! [`cost`](crate::base::cost) says what takes how many.

use std::ops::ControlFlow;

use super::error::{Error, ErrorKind, Result};
use super::space::count_of;

const STEPS_BETWEEN_REPORTS: u64 = 1 << 26;

/// How far a solve has come: see [`Solver::on_progress`](crate::Solver::on_progress).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Progress {
    /// Positions solved if a size was given, and otherwise steps of work.
    pub done: u64,
    /// What `done` will reach at most. A search often ends sooner.
    pub total: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub positions: u64,
    pub work: u64,
}

impl Limits {
    /// About a gigabyte, and a few seconds.
    pub const DEFAULT: Self = Self { positions: 1_000_000_000, work: 10_000_000_000 };
}

pub(crate) type Listener<'a> = &'a (dyn Fn(Progress) -> ControlFlow<()> + Sync);

#[derive(Clone)]
pub(crate) struct Meter<'a> {
    limits: Limits,
    listener: Option<Listener<'a>>,
    spent: u64,
    /// What `spent` may reach.
    ceiling: u64,
    /// Where `spend` next leaves its fast path, to report or to fail.
    checkpoint: u64,
    /// Progress through a table. With one, the work limit applies to each position afresh.
    table: Option<Progress>,
}

impl<'a> Meter<'a> {
    /// Limits all the work together.
    pub fn total(limits: Limits, listener: Option<Listener<'a>>) -> Self {
        Self {
            limits,
            listener,
            spent: 0,
            ceiling: limits.work,
            checkpoint: limits.work.min(STEPS_BETWEEN_REPORTS),
            table: None,
        }
    }

    /// Limits only the work between one solved position and the next.
    pub fn per_position(self, total: u64) -> Self {
        let table = Some(Progress { done: 0, total });
        Self { table, ..self }
    }

    /// A fresh meter with another limit on all the work together.
    pub fn with_work(&self, work: u64) -> Self {
        Self::total(Limits { work, ..self.limits }, self.listener)
    }

    /// The same meter with room for only so many bytes.
    pub fn with_room(&self, positions: u64) -> Self {
        Self { limits: Limits { positions, ..self.limits }, ..self.clone() }
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// The steps that may still be spent; with a limit on each position, on this one.
    pub fn left(&self) -> u64 {
        self.ceiling.saturating_sub(self.spent)
    }

    /// Whether all the work is limited, and not only that on each position.
    pub fn limits_the_total(&self) -> bool {
        self.table.is_none()
    }

    /// Charges work on many positions together, which a limit on each position does not count.
    pub fn spend_in_bulk(&mut self, steps: u64) -> Result<()> {
        if self.table.is_some() {
            self.ceiling = self.ceiling.saturating_add(steps);
        }
        self.spend(steps)
    }

    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<()> {
        self.spent = self.spent.saturating_add(steps);
        if self.spent > self.checkpoint {
            return self.pass_checkpoint();
        }
        Ok(())
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Fails at once if `steps` more would pass the limit.
    #[inline]
    pub fn foresee(&self, steps: u64) -> Result<()> {
        if self.spent.saturating_add(steps) > self.ceiling {
            return Err(self.out_of_work());
        }
        Ok(())
    }

    #[inline]
    pub fn solved_one(&mut self) {
        if self.table.is_some() {
            self.ceiling = self.spent.saturating_add(self.limits.work);
        }
    }

    #[inline]
    pub fn reached(&mut self, positions: u64) {
        if let Some(table) = &mut self.table {
            table.done = positions.min(table.total);
        }
    }

    #[cold]
    fn pass_checkpoint(&mut self) -> Result<()> {
        self.foresee(0)?;
        self.checkpoint = (self.ceiling).min(self.spent.saturating_add(STEPS_BETWEEN_REPORTS));
        let progress = self.table.unwrap_or(Progress { done: self.spent, total: self.limits.work });
        match self.listener.map(|listener| listener(progress)) {
            Some(ControlFlow::Break(())) => Err(Error::new(ErrorKind::Cancelled, "cancelled")),
            _ => Ok(()),
        }
    }

    #[cold]
    fn out_of_work(&self) -> Error {
        let scope = self.table.map_or("", |_| " on one position");
        let message =
            format!("met the work limit of {}{scope}", count_of(self.limits.work, "step"));
        Error::new(ErrorKind::WorkLimit, message)
    }

    /// The limit on positions counts a byte as one, which is what a position in a table takes.
    pub fn room(&self) -> u64 {
        self.limits.positions
    }

    /// Fails if holding `bytes` in all would pass the limit on positions.
    #[inline]
    pub fn hold(&self, bytes: u64) -> Result<()> {
        if bytes > self.room() {
            let message = format!("met the limit of {} positions stored", self.room());
            return Err(Error::new(ErrorKind::PositionLimit, message));
        }
        Ok(())
    }

    /// Makes room for `extra` more items, while `beside` bytes are held elsewhere.
    #[inline]
    pub fn reserve<T>(&self, items: &mut Vec<T>, extra: usize, beside: u64) -> Result<()> {
        if items.capacity() - items.len() >= extra {
            return Ok(());
        }
        // Doubling would overshoot the limit by as much again.
        let extra = extra.max(items.len() / 4).max(16);
        let bytes =
            (items.len() as u64).saturating_add(extra as u64).saturating_mul(size_of::<T>() as u64);
        self.hold(beside.saturating_add(bytes))?;
        (items.try_reserve_exact(extra)).map_err(|_| out_of_memory(bytes))
    }
}

pub(crate) fn bytes_of<T>(items: &Vec<T>) -> u64 {
    (items.capacity() * size_of::<T>()) as u64
}

pub(crate) fn out_of_memory(bytes: u64) -> Error {
    let message = format!("this machine has no room for {bytes} more bytes");
    Error::new(ErrorKind::FixedLimit, message)
}

#[cfg(test)]
impl Meter<'static> {
    pub fn for_tests() -> Self {
        Self::total(Limits::DEFAULT, None)
    }
}

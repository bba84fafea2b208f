//! Counts work and memory against the limits, and reports progress.
//!
//! Work is counted in steps, never timed, so a limit falls at the same place on every machine.
//! [`cost`](super::cost) says what takes how many, and [`memory`](super::memory) counts the bytes.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::error::{Error, ErrorKind, Result};
use super::memory::Room;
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
    /// In bytes, since a position in a table takes one.
    pub positions: u64,
    pub work: u64,
}

impl Limits {
    /// About a gigabyte, and a few seconds.
    pub const DEFAULT: Self = Self { positions: 1_000_000_000, work: 10_000_000_000 };

    /// A meter for all the work together, with nobody listening.
    pub fn meter<'a>(self) -> Meter<'a> {
        Meter {
            limits: self,
            listener: None,
            spent: 0,
            ceiling: self.work,
            checkpoint: self.work.min(STEPS_BETWEEN_REPORTS),
            table: None,
            room: Room::new(self.positions),
        }
    }
}

type Listener<'a> = dyn Fn(Progress) -> ControlFlow<()> + Send + Sync + 'a;

/// What a caller may set on any solver.
#[derive(Clone)]
pub(crate) struct Budget<'a> {
    pub limits: Limits,
    pub listener: Option<Arc<Listener<'a>>>,
}

impl Budget<'_> {
    pub const DEFAULT: Self = Self { limits: Limits::DEFAULT, listener: None };

    /// A meter for one question.
    pub fn meter(&self) -> Meter<'_> {
        Meter { listener: self.listener.as_deref().map(|it| it as _), ..self.limits.meter() }
    }
}

/// The public setters of a solver that has the lifetime `$a` and the field `budget`.
macro_rules! budget_setters {
    ($a:lifetime) => {
        /// Limits the memory, in bytes. That is what a position in a table of small values takes.
        #[must_use]
        pub fn max_positions(mut self, positions: u64) -> Self {
            self.budget.limits.positions = positions;
            self
        }

        /// Limits the work, in steps that are the same on every machine. One move in the tightest
        /// loop is one step.
        #[must_use]
        pub fn max_work(mut self, steps: u64) -> Self {
            self.budget.limits.work = steps;
            self
        }

        /// Calls `listener` many times a second during long work, on the caller's thread.
        #[must_use]
        pub fn on_progress(self, listener: impl Fn(Progress) + Send + Sync + $a) -> Self {
            self.try_on_progress(move |progress| {
                listener(progress);
                std::ops::ControlFlow::Continue(())
            })
        }

        /// As [`on_progress`](Self::on_progress), but if `listener` breaks, the question fails with
        /// [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled).
        #[must_use]
        pub fn try_on_progress(
            mut self,
            listener: impl Fn(Progress) -> std::ops::ControlFlow<()> + Send + Sync + $a,
        ) -> Self {
            self.budget.listener = Some(std::sync::Arc::new(listener));
            self
        }
    };
}
pub(crate) use budget_setters;

pub(crate) struct Meter<'a> {
    /// What the caller set. Messages quote these, also where only a share of them was spent.
    limits: Limits,
    listener: Option<&'a Listener<'a>>,
    spent: u64,
    /// What `spent` may reach.
    ceiling: u64,
    /// Where `spend` next leaves its fast path, to report or to fail.
    checkpoint: u64,
    /// Progress through a table. With one, the work limit applies to each position afresh.
    table: Option<Progress>,
    /// It is common to a meter and all its shares.
    pub room: Room,
}

impl<'a> Meter<'a> {
    /// Limits only the work between one solved position and the next.
    pub fn per_position(self, total: u64) -> Self {
        Self { table: Some(Progress { done: 0, total }), ..self }
    }

    /// A meter that has spent nothing, and may spend what this has left, up to `steps`. Whoever
    /// makes one must [`charge`](Self::charge) it; [`share`](Self::share) does both.
    pub fn fork(&self, steps: u64) -> Self {
        let ceiling = steps.min(self.left());
        let checkpoint = ceiling.min(STEPS_BETWEEN_REPORTS);
        Self { spent: 0, ceiling, checkpoint, room: self.room.clone(), ..*self }
    }

    /// Takes over the `steps` that forks spent. If they pass the limit, the next `spend` fails.
    pub fn charge(&mut self, steps: u64) {
        self.spent = self.spent.saturating_add(steps);
        if self.table.is_some() {
            self.ceiling = self.ceiling.saturating_add(steps);
        }
    }

    /// Does some `work` that may spend only so many `steps` in all.
    pub fn share<T>(&mut self, steps: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut share = Self { table: None, ..self.fork(steps) };
        let result = work(&mut share);
        self.charge(share.spent());
        result
    }

    /// Forgets the steps that were taken, so that another method has the whole limit. The next
    /// report still comes where it would have, so progress never runs backward.
    pub fn rewind(&mut self) {
        self.spent = 0;
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// The steps that were taken. Work that was refused is not among them.
    pub fn spent(&self) -> u64 {
        self.spent.min(self.ceiling)
    }

    /// The steps that may still be spent; with a limit on each position, on this one.
    pub fn left(&self) -> u64 {
        self.ceiling.saturating_sub(self.spent)
    }

    /// Whether all the work is limited, and not only that on each position.
    pub fn limits_the_total(&self) -> bool {
        self.table.is_none()
    }

    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<()> {
        self.spent = self.spent.saturating_add(steps);
        if self.spent > self.checkpoint {
            return self.pass_checkpoint();
        }
        Ok(())
    }

    /// Charges work on many positions together, which a limit on each position does not count.
    pub fn spend_in_bulk(&mut self, steps: u64) -> Result<()> {
        if self.table.is_some() {
            self.ceiling = self.ceiling.saturating_add(steps);
        }
        self.spend(steps)
    }

    /// Fails at once if `steps` more would pass the limit.
    #[inline]
    pub fn foresee(&self, steps: u64) -> Result<()> {
        if self.spent.saturating_add(steps) > self.ceiling {
            return Err(self.out_of_work());
        }
        Ok(())
    }

    /// The same for work on many positions together.
    pub fn foresee_in_bulk(&self, steps: u64) -> Result<()> {
        if self.limits_the_total() { self.foresee(steps) } else { Ok(()) }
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
        let verb = if self.spent > self.ceiling { "met" } else { "would pass" };
        let message =
            format!("{verb} the work limit of {}{scope}", count_of(self.limits.work, "step"));
        Error::new(ErrorKind::WorkLimit, message)
    }
}

//! The front door for a [`Play`].

use std::any::type_name;
use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::explore::explore;
use super::{Play, Tablebase, threads};
use crate::base::{Budget, Progress, Result};

/// Solves a [`Play`] on every core, within limits on memory and work.
///
/// ```
/// use pregame_generator::{Outcome, Play, Retrograde};
///
/// /// A token steps 1 or 3 places round a ring of 8, and who lands it on 0 wins.
/// struct Ring;
///
/// impl Play for Ring {
///     type Position = u64;
///
///     fn key(&self, place: &u64) -> u64 {
///         *place
///     }
///
///     fn ended(&self, place: &u64) -> Option<Outcome> {
///         (*place == 0).then_some(Outcome::Lose)
///     }
///
///     fn moves(&self, place: &u64, next: &mut Vec<u64>) {
///         next.extend([(place + 1) % 8, (place + 3) % 8]);
///     }
/// }
///
/// let tablebase = Retrograde::new(&Ring).max_work(1_000_000).solve([1])?;
/// assert_eq!((tablebase.len(), tablebase.outcome(5)), (8, Some(Outcome::Win)));
/// # Ok::<(), pregame_generator::Error>(())
/// ```
pub struct Retrograde<'a, G: ?Sized> {
    game: &'a G,
    budget: Budget<'a>,
    threads: usize,
}

impl<'a, G: Play + ?Sized> Retrograde<'a, G> {
    /// A solver with the default limits of a [`Solver`](crate::Solver).
    pub fn new(game: &'a G) -> Self {
        Self { game, budget: Budget::DEFAULT, threads: threads::available() }
    }

    /// Limits the positions stored, counted as [`Solver::max_positions`] counts them: by the bytes
    /// that they take, which is about 20 for a position and 8 for a move. What a position keeps on
    /// the heap is not counted.
    ///
    /// [`Solver::max_positions`]: crate::Solver::max_positions
    #[must_use]
    pub fn max_positions(mut self, positions: u64) -> Self {
        self.budget.limits.positions = positions;
        self
    }

    /// Limits the work, in steps that are the same on every machine and with any number of
    /// threads: about 60 for a position and 20 for a move. It cannot interrupt the game's own loops.
    #[must_use]
    pub fn max_work(mut self, steps: u64) -> Self {
        self.budget.limits.work = steps;
        self
    }

    /// Calls `listener` many times a second during long work, on the thread that called
    /// [`solve`](Self::solve).
    #[must_use]
    pub fn on_progress(self, listener: impl Fn(Progress) + Send + Sync + 'a) -> Self {
        self.try_on_progress(move |progress| {
            listener(progress);
            ControlFlow::Continue(())
        })
    }

    /// As [`on_progress`](Self::on_progress), but if `listener` breaks, the solve fails with
    /// [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled).
    #[must_use]
    pub fn try_on_progress(
        mut self,
        listener: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'a,
    ) -> Self {
        self.budget.listener = Some(Arc::new(listener));
        self
    }

    /// Uses at most this many threads, the caller's among them. The default, and 0, is one for each
    /// core. The result is the same with any number.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = if threads == 0 { threads::available() } else { threads };
        self
    }

    /// The outcome and distance of every position that play can reach from `starts`.
    ///
    /// # Errors
    ///
    /// If a limit is met, or the listener cancels.
    ///
    /// # Panics
    ///
    /// If one of the game's methods does, with the same payload.
    pub fn solve(&self, starts: impl IntoIterator<Item = G::Position>) -> Result<Tablebase> {
        let (mut meter, room) = (self.budget.meter(), self.budget.limits.positions);
        explore(self.game, starts.into_iter(), self.threads, &mut meter)?
            .solve(self.threads, &mut meter)
            .map(|solved| Tablebase { source: type_name::<G>().to_owned(), solved, room })
    }
}

impl<G: ?Sized> Clone for Retrograde<'_, G> {
    fn clone(&self) -> Self {
        Self { budget: self.budget.clone(), ..*self }
    }
}

impl<G: ?Sized> fmt::Debug for Retrograde<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Retrograde")
            .field("limits", &self.budget.limits)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

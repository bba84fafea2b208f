//! The front door for a [`Play`].

use std::any::type_name;
use std::fmt;

use super::explore::explore;
use super::{Play, Tablebase, threads};
use crate::base::{Budget, Progress, Result, budget_setters};

/// Solves a [`Play`] on every core, within limits on memory and work.
///
/// A position takes about 20 bytes and 60 steps, and a move 8 bytes and 20 steps, with any number of
/// threads. What a position keeps on the heap is not counted, nor can a limit interrupt the game's
/// own loops.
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

    budget_setters!('a);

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
        let meter = &mut self.budget.meter();
        let numbering = explore(self.game, starts.into_iter(), self.threads, meter)?;
        numbering.solve(type_name::<G>(), self.threads, meter)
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

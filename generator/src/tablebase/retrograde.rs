//! The front door for a [`Play`], a [`Puzzle`] or a [`Scored`] game.

use std::any::type_name;
use std::fmt;

use super::check::check;
use super::explore::{Numbering, explore};
use super::recursions::{Leads, Verdicts};
use super::results::Results;
use super::store::{KeyBound, Store};
use super::{KeyedTable, Play, Puzzle, Scored, Tablebase, Turn};
use super::{descent, distances, starts, unmoves};
use crate::base::{Budget, Counted, Error, ErrorKind, Meter, Progress, Result};
use crate::base::{budget_setters, count_of, threads};

/// The entry of the longest win whose distance a verdict can hold.
const LARGEST_ENTRY: u64 = u32::MAX as u64 - 1;
/// A move's gain can be added to a lead with this number, and the sum still fits.
const LARGEST_RESULT: u64 = 1 << 62;
/// More would only take turns.
const MOST_THREADS: usize = 256;

/// Solves a [`Play`], a [`Puzzle`] or a [`Scored`] game on every core, within limits on memory and
/// work.
///
/// | what is solved | memory | work |
/// |---|---|---|
/// | with [`keys_below`](Self::keys_below) | a byte a key, or more if a result needs it | 40 steps a position and 5 a move |
/// | without it | 30 to 40 bytes a position | 40 and 20 |
/// | a `Play` with cycles and no [`unmoves`](Play::unmoves) | 20 bytes a position and 8 a move | 60 and 20 |
///
/// A search also holds the positions at its frontier, or on its path. What a position keeps on the
/// heap is not counted, nor can a limit interrupt the game's own loops. If one of the game's methods
/// panics, so does the solve, with the same payload.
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
    bound: KeyBound,
}

impl<'a, G: ?Sized> Retrograde<'a, G> {
    /// A solver with the default limits of a [`Solver`](crate::Solver).
    pub fn new(game: &'a G) -> Self {
        Self { game, budget: Budget::DEFAULT, threads: 1, bound: KeyBound(None) }.threads(0)
    }

    budget_setters!('a);

    /// Uses at most this many threads, the caller's among them. The default, and 0, is one for each
    /// core. The result is the same with any number.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = if threads == 0 { threads::available() } else { threads }.min(MOST_THREADS);
        self
    }

    /// Says that every key that is reached is below `bound`, so that an array can hold the results.
    /// One that is not is an error. If the array would pass the limit on memory, the keys are
    /// hashed after all.
    #[must_use]
    pub fn keys_below(mut self, bound: u64) -> Self {
        self.bound = KeyBound(Some(bound));
        self
    }

    /// The outcome and distance of every position that play can reach from `starts`.
    ///
    /// # Errors
    ///
    /// If a limit is met, a key is not below the bound, or the listener cancels.
    pub fn solve(&self, starts: impl IntoIterator<Item = G::Position>) -> Result<Tablebase>
    where
        G: Play,
    {
        let (game, meter) = (self.game, &mut self.budget.meter());
        let mut starts = starts.into_iter().fuse().peekable();
        let results = if starts.peek().is_some_and(|start| game.unmoves(start, &mut Vec::new())) {
            self.stored(LARGEST_ENTRY, meter, &mut |store, meter| {
                unmoves::solve(game, &mut starts, store, meter)
            })
        } else {
            self.without_unmoves(&mut starts, meter)
        };
        Ok(Tablebase::new(type_name::<G>(), results?, self.budget.limits.positions))
    }

    /// Whether a game has cycles shows only in the search, so the way that stores no moves is tried
    /// first. It also gives way where it has no room, since a long and narrow game needs less
    /// without a stack.
    fn without_unmoves(
        &self,
        starts: &mut dyn Iterator<Item = G::Position>,
        meter: &mut Meter,
    ) -> Result<Results>
    where
        G: Play,
    {
        let (game, mut read) = (self.game, Counted::default());
        let tried = self.stored(LARGEST_ENTRY, meter, &mut |store, meter| {
            loop {
                let first = read.len();
                read.extend(starts::unreached(starts, |start| game.key(start), store, meter)?);
                store.room.count(&mut read)?;
                if read.len() == first {
                    return Ok(());
                }
                descent::solve(&Verdicts(game), &read[first..], store, meter)?;
            }
        });
        let first_error = match tried {
            Err(it) if matches!(it.kind(), ErrorKind::Cycle | ErrorKind::PositionLimit) => it,
            finished => return finished,
        };
        meter.rewind();
        let (starts, mut numbering) =
            (read.into_vec().into_iter().chain(starts), Numbering::new(self.bound));
        let explored = explore(game, starts, &mut numbering, self.threads, meter);
        let reached = numbering.len();
        explored.and_then(|()| numbering.solve(self.threads, meter)).map_err(|error| {
            if error.kind() == first_error.kind() {
                first_error
            } else {
                self.after(reached, error)
            }
        })
    }

    /// The fewest moves to one of `goals`, from each position that can reach one.
    ///
    /// # Errors
    ///
    /// If a limit is met, a key is not below the bound, or the listener cancels.
    pub fn distances(&self, goals: impl IntoIterator<Item = G::Position>) -> Result<KeyedTable>
    where
        G: Puzzle,
    {
        let mut goals = goals.into_iter().fuse();
        let results =
            self.stored(LARGEST_RESULT, &mut self.budget.meter(), &mut |store, meter| {
                distances::solve(self.game, &mut goals, store, meter)
            })?;
        Ok(KeyedTable::of_distances(type_name::<G>(), results, self.budget.limits.positions))
    }

    /// For every position that play can reach from `starts`, the lead that the player to move gains
    /// from there on, under best play.
    ///
    /// # Errors
    ///
    /// If the game has a cycle, a limit is met, a key is not below the bound, or the listener
    /// cancels.
    pub fn scores(&self, starts: impl IntoIterator<Item = G::Position>) -> Result<KeyedTable>
    where
        G: Scored,
    {
        let game = self.game;
        let mut starts = starts.into_iter().map(|to| Turn { to, gain: 0, again: true }).fuse();
        let results =
            self.stored(LARGEST_RESULT, &mut self.budget.meter(), &mut |store, meter| {
                loop {
                    let some =
                        starts::unreached(&mut starts, |start| game.key(&start.to), store, meter)?;
                    if some.is_empty() {
                        return Ok(());
                    }
                    descent::solve(&Leads(game), &some, store, meter)?;
                }
            })?;
        Ok(KeyedTable::of_scores(type_name::<G>(), results, self.budget.limits.positions))
    }

    /// Looks for faults in the rules that would give a wrong table in silence, among the positions
    /// that play can reach from `starts`:
    ///
    /// - two positions with one key that end differently or move to different keys, as when keys
    ///   collide, a symmetry is false, or the key forgets whose turn it is;
    /// - a move that [`unmoves`](Play::unmoves) does not undo, or an unmove that is no move.
    ///
    /// It keeps every position and takes several times as long as a solve, so it belongs in a test,
    /// perhaps on a smaller board. It follows the moves of up to 16 positions with one key, which
    /// it tells apart by their `Debug` text. Where a key has more, a fault may escape it.
    ///
    /// # Errors
    ///
    /// At the first fault, which it shows with [`ErrorKind::Argument`]. Also as `solve` does.
    pub fn check(&self, starts: impl IntoIterator<Item = G::Position>) -> Result<()>
    where
        G: Play<Position: fmt::Debug>,
    {
        let (meter, mut reached) = (&mut self.budget.meter(), 0);
        let checked = check(self.game, &mut starts.into_iter(), self.bound, &mut reached, meter);
        checked.map_err(|error| self.after(reached, error))
    }

    /// What `fill` leaves in a new store, whose results may be up to `most`.
    fn stored(
        &self,
        most: u64,
        meter: &mut Meter,
        fill: &mut dyn FnMut(&mut Store, &mut Meter) -> Result<()>,
    ) -> Result<Results> {
        let store = Store::new(self.bound, most, self.threads, &meter.room);
        let mut store = store.map_err(|error| self.after(0, error))?;
        let filled = fill(&mut store, meter);
        let reached = store.reached();
        filled.and_then(|()| store.into_results()).map_err(|error| self.after(reached, error))
    }

    /// Says how far a solve got before it met a limit.
    fn after(&self, reached: usize, error: Error) -> Error {
        let progress = format!("reached {}, and then", count_of(reached, "position"));
        error.of_retrograde(self.budget.limits.positions).during(&progress)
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
            .field("keys_below", &self.bound.0)
            .finish_non_exhaustive()
    }
}

//! Games written in Rust.

use std::fmt;
use std::sync::Arc;

use super::Game;
use crate::base::{MAX_DIMENSIONS, Meter, Result, cost};
use crate::moves::{Halt, Lister, Listing, Moves, Shape, Sink, Splitting};

/// An impartial game whose positions have `N` coordinates, from 1 to 8.
///
/// ```
/// use pregame_generator::{Game, Options, Ruleset, Solver};
///
/// /// Cut a sheet into two pieces, each at least 2 by 2.
/// struct Cutting;
///
/// impl Ruleset<2> for Cutting {
///     fn options(&self, [w, h]: [u64; 2], options: &mut Options<'_, 2>) {
///         (1..w).for_each(|a| options.split([[a, h], [w - a, h]]));
///         (1..h).for_each(|b| options.split([[w, b], [w, h - b]]));
///     }
///
///     fn contains(&self, [w, h]: [u64; 2]) -> bool {
///         w >= 2 && h >= 2
///     }
/// }
///
/// let table = Solver::new(&Game::new("cutting a sheet", Cutting)).table([10, 10])?;
/// assert_eq!(table.get([4, 2]), Some(1));
/// assert_eq!(table.get([4, 1]), None);
/// # Ok::<(), pregame_generator::Error>(())
/// ```
pub trait Ruleset<const N: usize> {
    /// Adds every option of `position`. It may be called more than once for a position, and must
    /// add the same options each time.
    fn options(&self, position: [u64; N], options: &mut Options<'_, N>);

    /// Whether `position` is part of the game. An option with a part that is not is no move.
    fn contains(&self, position: [u64; N]) -> bool {
        let _ = position;
        true
    }
}

/// Collects the options of one position: see [`Ruleset`] and [`Game::from_fn`].
pub struct Options<'a, const N: usize> {
    /// Returns whether more options are wanted.
    receive: &'a mut dyn FnMut(&mut dyn Iterator<Item = [u64; N]>) -> bool,
    /// Once none are, how many more came.
    unwanted: Option<u64>,
}

impl<const N: usize> Options<'_, N> {
    /// Adds the move to `position`.
    pub fn add(&mut self, position: [u64; N]) {
        self.split([position]);
    }

    /// Adds a move that leaves any number of independent parts.
    pub fn split(&mut self, parts: impl IntoIterator<Item = [u64; N]>) {
        self.unwanted = match self.unwanted {
            Some(unwanted) => Some(unwanted + 1),
            None => (!(self.receive)(&mut parts.into_iter())).then_some(0),
        };
    }

    /// Whether the solver has seen enough, so that the listing may stop. Later options are ignored.
    ///
    /// A search for an [outcome](crate::Solver::outcome) needs only one lost option, so a long
    /// listing should start with those nearest the end of the game.
    ///
    /// ```
    /// use pregame_generator::{Game, Outcome, Solver};
    ///
    /// let euclid = Game::from_fn("Euclid's game", |[a, b], options| {
    ///     let (large, small) = (a.max(b), a.min(b));
    ///     for k in (1..=large.checked_div(small).unwrap_or(0)).rev() {
    ///         options.add([large - k * small, small]);
    ///         if options.has_enough() {
    ///             break;
    ///         }
    ///     }
    /// });
    /// assert_eq!(Solver::new(&euclid).outcome([[1 << 60, 3]])?.outcome, Outcome::Win);
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn has_enough(&self) -> bool {
        self.unwanted.is_some()
    }
}

impl<const N: usize> fmt::Debug for Options<'_, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options").finish_non_exhaustive()
    }
}

impl Game {
    /// A game from an implementation of [`Ruleset`]. Emitted code quotes the `description`.
    ///
    /// Its pattern can be observed but never proved, because its rules cannot be inspected.
    pub fn new<const N: usize>(
        description: &str,
        ruleset: impl Ruleset<N> + Send + Sync + 'static,
    ) -> Self {
        const { assert!(N >= 1 && N <= MAX_DIMENSIONS, "a position has 1 to 8 coordinates") };
        Self::assemble(description, N, Arc::new(Custom::<_, N>(ruleset)), Shape::Unknown)
    }

    /// A game from a closure that adds the options of a position, as [`Ruleset::options`] does.
    ///
    /// ```
    /// use pregame_generator::{Game, Solver};
    ///
    /// let game = Game::from_fn("subtract a square", |[n], options| {
    ///     (1..=n.isqrt()).for_each(|k| options.add([n - k * k]));
    /// });
    /// assert_eq!(Solver::new(&game).table([100])?.get([34]), Some(0));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn from_fn<const N: usize>(
        description: &str,
        options: impl Fn([u64; N], &mut Options<'_, N>) + Send + Sync + 'static,
    ) -> Self {
        Self::new(description, Closure(options))
    }
}

struct Closure<F>(F);

impl<F: Fn([u64; N], &mut Options<'_, N>), const N: usize> Ruleset<N> for Closure<F> {
    fn options(&self, position: [u64; N], options: &mut Options<'_, N>) {
        self.0(position, options);
    }
}

struct Custom<R, const N: usize>(R);

impl<R: Ruleset<N> + Send + Sync + 'static, const N: usize> Moves for Custom<R, N> {
    fn contains(&self, position: &[u64], _: &mut Meter) -> Result<bool> {
        Ok(self.0.contains(std::array::from_fn(|axis| position[axis])))
    }

    fn splitting(&self) -> Splitting {
        Splitting::Unknown
    }

    fn lister(&self) -> Lister<'_> {
        let mut buffer = Vec::new();
        Box::new(move |position, sink| {
            let mut halt: Option<Halt> = None;
            let receive = &mut |parts: &mut dyn Iterator<Item = [u64; N]>| {
                halt = forward(parts, &mut buffer, sink).err();
                halt.is_none()
            };
            let mut options = Options { receive, unwanted: None };
            self.0.options(std::array::from_fn(|axis| position[axis]), &mut options);
            if let (Some(unwanted), Some(Halt::Enough)) = (options.unwanted, &halt) {
                sink.meter().spend(cost::FIXED_MOVE * unwanted)?;
            }
            halt.map_or(Ok(()), Err)
        })
    }
}

fn forward<const N: usize>(
    parts: &mut dyn Iterator<Item = [u64; N]>,
    buffer: &mut Vec<u64>,
    sink: &mut dyn Sink,
) -> Listing {
    buffer.clear();
    for part in parts {
        sink.meter().room.reserve_for_parts(buffer, N)?;
        buffer.extend(part);
    }
    sink.option(buffer)
}

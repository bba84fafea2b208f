//! The public face of solving: the limits, the listeners, and one solution kept between questions.

mod answer;
#[cfg(feature = "full")]
mod automata;
#[cfg(feature = "full")]
mod best;
#[cfg(feature = "full")]
mod certificates;
#[cfg(feature = "full")]
mod finding;
#[cfg(feature = "full")]
mod formulas;
mod kept;
mod observe;
mod pattern;
mod tables;

use std::fmt;
use std::sync::Arc;

use self::kept::KeptSlot;
use crate::base::{Budget, Limits, Meter, Progress, budget_setters};
use crate::game::Game;
use crate::methods::{Attempt, METHODS, Method, Question};
use crate::moves::Subject;

pub use answer::{Answer, Basis, OutcomeAnswer};
pub use pattern::{Pattern, Period, Sector, Status};
#[cfg(feature = "full")]
pub use {best::BestPlay, finding::Finding, formulas::Claim};

type AttemptListener<'a> = dyn Fn(&Attempt) + Send + Sync + 'a;

/// Answers questions about a [`Game`], within limits on memory and work.
///
/// It keeps what it has proved or solved for the last question, so later ones that this covers are
/// lookups. A clone starts afresh. The limit on work is for each method that it tries; where a size
/// is given, it is for each position.
///
/// ```
/// use pregame_generator::{Game, Solver};
///
/// let kayles = Game::octal("0.77")?;
/// let solver = Solver::new(&kayles).max_work(1_000_000);
/// assert_eq!(solver.table([10])?.get([5]), Some(4));
/// assert_eq!(solver.proved_table()?.get([1_000_000_000_000]), Some(1));
/// # Ok::<(), pregame_generator::Error>(())
/// ```
#[derive(Clone)]
pub struct Solver<'a> {
    game: &'a Game,
    budget: Budget<'a>,
    on_attempt: Option<Arc<AttemptListener<'a>>>,
    asks_outcomes: bool,
    trusts_observed: bool,
    #[cfg(feature = "full")]
    scope: crate::formula::Scope,
    methods: Vec<&'static Method>,
    kept: KeptSlot,
}

impl<'a> Solver<'a> {
    /// The default for [`max_positions`](Self::max_positions): about a gigabyte.
    pub const DEFAULT_MAX_POSITIONS: u64 = Limits::DEFAULT.positions;
    /// The default for [`max_work`](Self::max_work): a few seconds in an optimised build.
    pub const DEFAULT_MAX_WORK: u64 = Limits::DEFAULT.work;

    /// A solver with the default limits.
    pub fn new(game: &'a Game) -> Self {
        Self {
            game,
            budget: Budget::DEFAULT,
            on_attempt: None,
            asks_outcomes: false,
            trusts_observed: false,
            #[cfg(feature = "full")]
            scope: crate::formula::Scope::default(),
            methods: METHODS.to_vec(),
            kept: KeptSlot::default(),
        }
    }

    budget_setters!('a);

    /// Calls `listener` after each method's turn at a question, with how it ended.
    #[must_use]
    pub fn on_attempt(mut self, listener: impl Fn(&Attempt) + Send + Sync + 'a) -> Self {
        self.on_attempt = Some(Arc::new(listener));
        self
    }

    /// Makes tables and patterns hold outcomes in place of values: 0 where the player to move
    /// loses, 1 for a win and 2 for a draw. That is often far cheaper, and it is all that a game
    /// without [values](Game::has_values) gives. [`value`](Self::value) always uses the values.
    #[must_use]
    pub fn outcomes(mut self, outcomes: bool) -> Self {
        self.asks_outcomes = outcomes;
        self
    }

    /// Lets [`value`](Self::value) and [`outcome`](Self::outcome) fall back on a pattern that was
    /// only observed. Such an answer may be wrong, and has the basis [`Basis::Observed`]. It also
    /// lets a formula that was only observed be written as code.
    #[must_use]
    pub fn trust_observed(mut self, trust: bool) -> Self {
        self.trusts_observed = trust;
        self
    }

    /// The name of each method. It is for this crate's tests, and may change in any release.
    #[doc(hidden)]
    pub fn methods() -> impl Iterator<Item = &'static str> {
        METHODS.iter().map(|method| method.name)
    }

    /// Turns a method off. It is for this crate's tests, and may change in any release.
    #[doc(hidden)]
    #[must_use]
    pub fn without_method(mut self, name: &str) -> Self {
        self.methods.retain(|method| method.name != name);
        self
    }

    /// What tables and patterns are about.
    fn subject(&self) -> Subject {
        match self.asks_outcomes || !self.game.has_values() {
            true => Subject::Outcomes,
            false => Subject::Values,
        }
    }

    fn origin(&self, subject: Subject) -> pattern::Origin {
        pattern::Origin { subject, rules: self.game.to_string() }
    }

    fn meter(&self) -> Meter<'_> {
        self.budget.meter()
    }

    /// Gives `work` the question about `subject`, for the methods to answer.
    fn ask<T>(&self, subject: Subject, work: impl FnOnce(&Question) -> T) -> T {
        let report = &|attempt: &Attempt| self.on_attempt.iter().for_each(|it| it(attempt));
        work(&Question { game: self.game, subject, methods: &self.methods, report })
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("game", self.game)
            .field("limits", &self.budget.limits)
            .finish_non_exhaustive()
    }
}

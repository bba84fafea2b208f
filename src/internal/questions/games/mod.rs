//! Questions about an impartial game.

pub mod code;
pub mod patterns;
pub mod positions;
pub mod sums;

use std::ops::RangeInclusive;

use pregame_generator::{Error, ErrorKind, Game, Parameters, Solver};

use super::refusal::{Refusal, Remedy, Result};
use crate::internal::failure::Failure;
use crate::internal::text::quoted;

/// What holds for every question that one [`Answerer`] is asked.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// Whether to ask only who wins.
    pub outcomes: bool,
    pub trusts_observed: bool,
    /// The parameters that stay names in a formula.
    pub free: Vec<(String, RangeInclusive<i64>)>,
    /// Where a formula need hold.
    pub condition: Option<String>,
}

/// A game with its solver, which keeps what it has found from one question to the next.
pub struct Answerer<'a> {
    pub game: &'a Game,
    /// The file that the rules came from.
    file: Option<&'a str>,
    solver: Solver<'a>,
    /// Whether they were asked for, or are all that the game has.
    gives_outcomes: bool,
    trusts_observed: bool,
}

impl Settings {
    /// Adds one value of each free parameter, since no rules can be read without.
    pub fn freeing(&self, parameters: Parameters) -> Result<Parameters> {
        self.free.iter().try_fold(parameters, |parameters, (name, range)| {
            parameters.assign(&format!("{name}={}", range.start())).map_err(|error| {
                Failure::Input(format!("--free {}: {}", quoted(name), error.message())).into()
            })
        })
    }
}

impl<'a> Answerer<'a> {
    /// `solver` is one for `game`, with the caller's limits and listeners.
    pub fn new(
        game: &'a Game,
        file: Option<&'a str>,
        solver: Solver<'a>,
        settings: &Settings,
    ) -> Self {
        let &Settings { outcomes, trusts_observed, ref free, ref condition } = settings;
        let solver = solver.outcomes(outcomes).trust_observed(trusts_observed);
        let solver = free.iter().fold(solver, |it, (name, range)| it.free(name, range.clone()));
        let solver = condition.iter().fold(solver, |it, condition| it.only_if(condition));
        Self { game, file, solver, gives_outcomes: outcomes || !game.has_values(), trusts_observed }
    }

    pub fn gives_outcomes(&self) -> bool {
        self.gives_outcomes
    }

    pub fn solve<T>(
        &self,
        work: impl FnOnce(&Solver<'a>) -> std::result::Result<T, Error>,
    ) -> Result<T> {
        work(&self.solver).map_err(|error| {
            let is_about_the_rules =
                matches!(error.kind(), ErrorKind::Arithmetic | ErrorKind::Cycle);
            Refusal::of(&error, self.file.filter(|_| is_about_the_rules))
        })
    }

    /// Offers the outcomes in a refusal at a limit, unless they were asked for.
    pub fn advising_outcomes(&self, refusal: Refusal) -> Refusal {
        if self.gives_outcomes { refusal } else { refusal.advising(Remedy::AskOutcomes) }
    }
}

/// A warning for rules that have something like `10^9` or `k^2`, as problem statements write powers.
pub fn note_on_powers(game: &Game) -> Option<&'static str> {
    let rules = game.to_string();
    let code = rules.lines().filter_map(|line| line.split('#').next());
    let mut triples = code.flat_map(|line| line.as_bytes().array_windows());
    let is_power = |&[before, sign, after]: &[u8; 3]| {
        sign == b'^' && (before.is_ascii_digit() || after.is_ascii_digit())
    };
    triples
        .any(is_power)
        .then_some("`^` is XOR; a power is `pow(a, b)` or `1e9`. Spaces round `^` drop this note.")
}

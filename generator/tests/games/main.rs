//! The generator through its public API, against oracles written from the definitions.

mod api;
mod automata;
mod far;
mod floors;
mod formulas;
mod heaps;
mod language;
mod layouts;
mod limits;
mod methods;
mod observed;
mod oracle;
mod outcomes;
mod parts;
mod playing;
mod proofs;
mod random_rules;
mod sweep;
mod tablebase;

use pregame_generator::{Error, ErrorKind, Game, Solver, Table};

const ROOK: &str = "(x, y) -> (x-k, y) for k in 1..=x; (x, y) -> (x, y-k) for k in 1..=y";

fn game(text: &str) -> Game {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn table(text: &str, size: &[u64]) -> Table {
    Solver::new(&game(text)).table(size).unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// A solver with every method off but those `named`.
fn only<'a>(game: &'a Game, named: &[&str]) -> Solver<'a> {
    let others = Solver::methods().filter(|name| !named.contains(name));
    others.fold(Solver::new(game), Solver::without_method)
}

/// The answer, or `None` if every method that is on declined the question.
#[track_caller]
fn unless_declined<T>(answer: Result<T, Error>) -> Option<T> {
    answer.map_err(|error| assert_eq!(error.kind(), ErrorKind::Unproved, "{error}")).ok()
}

/// How many times as many random cases to try. The longer run is for a release.
fn effort() -> u32 {
    if std::env::var_os("PREGAME_THOROUGH").is_some() { 4 } else { 1 }
}

/// Property tests run the same cases every time.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1315);
    proptest::test_runner::Config {
        cases: cases * effort(),
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

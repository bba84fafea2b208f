//! The generator through its public API, against oracles written from the definitions.

mod api;
mod automata;
mod heaps;
mod language;
mod layouts;
mod limits;
mod methods;
mod oracle;
mod outcomes;
mod proofs;
mod random_rules;
mod sweep;
mod tablebase;

use pregame_generator::{Game, Solver, Table};

fn game(text: &str) -> Game {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn table(text: &str, size: &[u64]) -> Table {
    Solver::new(&game(text)).table(size).unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// Property tests run the same cases every time.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1315);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

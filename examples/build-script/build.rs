//! Solves three games, and tabulates a function, while the crate builds.

use pregame_generator::{Error, Game, Packing, Parameters, Solver, Table};

fn main() -> Result<(), Error> {
    println!("cargo::rerun-if-changed=build.rs");

    // A proved pattern answers for every heap.
    let kayles = Game::octal("0.77")?;
    Solver::new(&kayles).proved_table()?.rust("kayles")?.write_to_out_dir()?;

    // Rule text, with a parameter.
    let rules = "(x, y) -> (x-k, y) for k in 1..=reach; (x, y) -> (x, y-k) for k in 1..=reach";
    let rook = Game::rules(rules, &Parameters::new().integer("reach", 3))?;
    Solver::new(&rook).table([8, 8])?.rust("short_rook")?.write_to_out_dir()?;

    // Any game that Rust can state.
    let squares = Game::from_fn("subtract a square", |[n], options| {
        (1..=n.isqrt()).for_each(|k| options.add([n - k * k]));
    });
    Solver::new(&squares).table([10_000])?.rust("squares")?.write_to_out_dir()?;

    // Any function of a few integers, in the fewest bytes and without `pub`.
    let steps = Table::from_fn("a king's moves between two squares", [64, 64], |[from, to]| {
        (from / 8).abs_diff(to / 8).max((from % 8).abs_diff(to % 8))
    })?;
    steps.packing(Packing::Smallest).rust("king_steps")?.private().write_to_out_dir()
}

//! Generates every table that the library reads.

use pregame_generator::{Error, Game, Solver};

#[path = "src/knights/rules.rs"]
mod knights;

fn main() -> Result<(), Error> {
    // Cargo also reruns this script when the generator or the rules change.
    println!("cargo::rerun-if-changed=build.rs");

    let game = Game::leaps(knights::LEAPS);
    let solver = Solver::new(&game);
    let table = solver.table_by_recursion([knights::TABLE_SIDE as u64; 2])?;
    table.rust("knights_table")?.write_to_out_dir()?;
    solver.proved_table()?.rust("knights_fold")?.write_to_out_dir()?;

    pregame_generator::gobang_windows()?.rust("gobang_windows")?.write_to_out_dir()?;

    Ok(())
}

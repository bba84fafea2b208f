//! Generates every table that the library reads.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use pregame_generator::{Game, Solver};

#[path = "src/knights/rules.rs"]
mod knights;

fn main() -> Result<(), Box<dyn Error>> {
    // Cargo also reruns this script when the generator or the rules change.
    println!("cargo::rerun-if-changed=build.rs");

    let game = Game::leaps(knights::LEAPS);
    let solver = Solver::new(&game);
    let table = solver.table_by_recursion([knights::TABLE_SIDE as u64; 2])?;
    table.rust("knights_table")?.write_to_out_dir()?;
    solver.proved_table()?.rust("knights_fold")?.write_to_out_dir()?;

    pregame_generator::gobang_windows()?.rust("gobang_windows")?.write_to_out_dir()?;
    let out_dir = env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?;
    fs::write(Path::new(&out_dir).join("gobang_layout.rs"), pregame_generator::gobang_layout())?;

    Ok(())
}

//! `pregame games`.

use pregame_generator::Game;
use serde_json::json;

use crate::failure::Result;
use crate::output::Output;

/// List the built-in games with their rules
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  pregame games")]
pub struct Args {}

pub fn run(output: &mut Output<'_>) -> Result<()> {
    let width = Game::built_in().map(|(name, _)| name.len() + 2).max().unwrap_or(0);
    for (name, rules) in Game::built_in() {
        let aligned = || rules.replace("; ", &format!("\n{:width$}", ""));
        output.answer(
            || json!({"name": name, "rules": rules}),
            || format!("{name:width$}{}", aligned()),
        )?;
    }
    Ok(())
}

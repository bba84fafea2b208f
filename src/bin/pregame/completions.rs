//! `pregame completions`.

use clap_complete::Shell;
use serde_json::json;

use crate::failure::Result;
use crate::output::Output;

/// Print a shell's completion script
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  source <(pregame completions bash)")]
pub struct Args {
    /// The shell to write for
    shell: Shell,
}

pub fn run(args: &Args, mut command: clap::Command, output: &mut Output<'_>) -> Result<()> {
    // Written to memory, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "pregame", &mut script);
    let script = String::from_utf8_lossy(&script);
    Ok(output.answer(|| json!({"source": script}), || script.to_string())?)
}

//! `pregame gobang`.

mod picture;
mod position;
mod questions;
mod read;
mod stones;
mod verdict;

use crate::failure::Result;
use crate::output::Output;

/// Answer questions about gobang (gomoku) and renju positions
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  pregame gobang show --moves h8i9j10")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    Verdict(verdict::Args),
    /// List the points that renju forbids Black, and why
    #[command(after_help = "Example:\n  pregame gobang forbidden --moves g8a1i8a3h7a5h9a7")]
    Forbidden(questions::Args),
    /// Say whether the side to move wins by continuous fours, and how
    #[command(
        after_help = "Example:\n  pregame gobang vcf --rule renju --moves e8d8f8a1g8a3h9a5h10a7"
    )]
    Vcf(questions::VcfArgs),
    /// Print the board; under renju, with the forbidden points marked
    #[command(after_help = "Example:\n  pregame gobang show game.psq --after 10")]
    Show(questions::Args),
}

pub fn run(args: &Args, output: &mut Output<'_>) -> Result<()> {
    match &args.command {
        Command::Verdict(args) => verdict::run(args, output),
        Command::Forbidden(args) => questions::forbidden(args, output),
        Command::Vcf(args) => questions::vcf(args, output),
        Command::Show(args) => questions::show(args, output),
    }
}

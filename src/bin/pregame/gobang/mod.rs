//! `pregame gobang`.

mod answers;
mod boards;
mod flags;
mod means;
mod picture;
mod review;
mod searches;
mod stones;
mod verdict;

use pregame::gobang::Vcf;

use crate::failure::Result;
use crate::number;
use crate::output::Output;
use answers::Settings;
use flags::Flags;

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
    Forbidden(Common),
    /// Say whether the side to move wins by continuous fours, and how
    #[command(
        after_help = "Example:\n  pregame gobang vcf --rule renju --moves e8d8f8a1g8a3h9a5h10a7"
    )]
    Vcf(searches::VcfArgs),
    /// Show the opponent's threat to win by fours or by threats, and every defence to it
    #[command(after_help = "Example:\n  pregame gobang threats --rule renju --moves g8a1h8a3i8")]
    Threats(means::Means),
    /// Say whether the side to move wins by continuous threats, and how
    #[command(
        after_help = "Example:\n  pregame gobang vct --rule standard --moves f8a1g8a3h9a5h10a7"
    )]
    Vct(searches::VctArgs),
    /// Say at which moves of a game a forced win was there, missed or allowed
    #[command(after_help = "Example:\n  pregame gobang review --rule renju --moves g8a1h8a3i8a5o1")]
    Review(means::Means),
    /// Print the board; under renju, with the forbidden points marked
    #[command(after_help = "Example:\n  pregame gobang show game.psq --after 10")]
    Show(Common),
}

#[derive(Debug, clap::Args)]
struct Common {
    #[command(flatten)]
    flags: Flags,

    /// Give up on a board after searching this many positions
    #[arg(long, value_name = "N", default_value_t = Vcf::DEFAULT_MAX_POSITIONS)]
    #[arg(value_parser = number::limit)]
    max_positions: u64,
}

impl Common {
    fn batch(&self) -> Settings<'_> {
        Settings { flags: &self.flags, max_positions: self.max_positions, fixed_rule: None }
    }
}

pub fn run(args: &Args, output: &mut Output<'_>) -> Result<()> {
    match &args.command {
        Command::Verdict(args) => verdict::run(args, output),
        Command::Forbidden(args) => boards::forbidden(args, output),
        Command::Vcf(args) => searches::vcf(args, output),
        Command::Threats(args) => searches::threats(args, output),
        Command::Vct(args) => searches::vct(args, output),
        Command::Review(args) => review::run(args, output),
        Command::Show(args) => boards::show(args, output),
    }
}

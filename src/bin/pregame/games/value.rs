//! `pregame value`.

use std::path::PathBuf;

use pregame::internal::questions::games::Settings;
use pregame::internal::questions::games::positions::from_arguments;

use super::positions::from_file;
use super::question::GameArgs;
use crate::failure::Result;
use crate::input::read_text;
use crate::output::Output;

/// Say who wins a sum of positions, and how
///
/// The answer comes from a proved pattern, or from solving every position that it depends on.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  pregame value kayles 1e18 7\n  \
    pregame value wythoff --outcomes --each 3,5 1e9,618033989")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// The positions of the sum: 7, or 3,5
    #[arg(value_name = "POS", required_unless_present = "file", allow_negative_numbers = true)]
    positions: Vec<String>,

    /// Read the positions from FILE, one a line; standard input if `-` or left out
    #[arg(long, conflicts_with = "positions", num_args = 0..=1, default_missing_value = "-")]
    file: Option<PathBuf>,

    /// Ask only who wins, which is often far cheaper than the Grundy value
    #[arg(long)]
    outcomes: bool,

    /// Answer for each position alone, from one solve
    #[arg(long)]
    each: bool,

    /// Add the moves left under best play, and moves that win fastest, draw, or lose slowest
    #[arg(long)]
    best: bool,

    /// Past the limits, answer from a pattern that was observed but not proved
    #[arg(long)]
    trust_observed: bool,
}

pub fn run(args: &Args, output: &mut Output<'_>) -> Result<()> {
    let (outcomes, trusts_observed) = (args.outcomes, args.trust_observed);
    let question = args.game.load(Settings { outcomes, trusts_observed, ..Settings::default() })?;
    let coordinates = match &args.file {
        Some(file) => from_file(&read_text(Some(file))?, &question.names(), &question.solver())?,
        None => from_arguments(&args.positions, &question.solver())?,
    };
    let answers = question.ask(|it| it.sums(&coordinates, args.each, args.best))?;
    let width = if args.each { question.game.dimensions() } else { coordinates.len() };
    for (sum, answer) in coordinates.chunks(width).zip(answers) {
        let text =
            || if args.each { answer.in_a_line(sum) } else { answer.in_words(&question.game, sum) };
        output.answer(|| answer.json(), text)?;
    }
    Ok(())
}

//! `pregame value`.

use std::path::PathBuf;

use pregame_generator::{Answer, Basis};
use serde_json::{Value, json};

use super::positions;
use super::question::GameArgs;
use crate::failure::Result;
use crate::input::Text;
use crate::output::Output;

/// Say who wins a sum of positions, and how
///
/// The answer comes from a proved pattern, or from solving every position that can be reached.
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  pregame value kayles 1e18 7\n  pregame value wythoff 3,5 10,6"
)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// The positions of the sum: 7, or 3,5
    #[arg(value_name = "POS", required_unless_present = "file", allow_negative_numbers = true)]
    positions: Vec<String>,

    /// Read the positions from FILE, one a line; standard input if `-` or left out
    #[arg(long, conflicts_with = "positions", num_args = 0..=1, default_missing_value = "-")]
    file: Option<PathBuf>,

    /// Past the limits, answer from a pattern that was observed but not proved
    #[arg(long)]
    trust_observed: bool,
}

pub fn run(args: &Args, output: &mut Output<'_>) -> Result<()> {
    let question = args.game.load()?;
    let coordinates = match &args.file {
        Some(file) => {
            positions::from_file(&Text::read(Some(file))?, &question.names(), &question.solver())?
        }
        None => positions::from_arguments(&args.positions, &question.solver())?,
    };
    let dimensions = question.game.dimensions();
    let positions = coordinates.chunks(dimensions);
    let answer = question.ask(|solver| solver.trust_observed(args.trust_observed).value(positions));
    let answer = answer.map_err(|failure| {
        match !args.trust_observed && failure.to_string().contains("Observed") {
            true => failure.advising("--trust-observed answers from that pattern, at a risk."),
            false => failure,
        }
    })?;
    let position = |index: usize| &coordinates[index * dimensions..][..dimensions];
    Ok(output.answer(|| as_json(&answer), || in_words(&answer, position))?)
}

fn as_json(answer: &Answer) -> Value {
    let moves = answer.winning_moves.iter().map(|it| json!({"index": it.index, "to": it.to}));
    json!({
        "value": answer.value,
        "first_player_wins": answer.value != 0,
        "winning_moves": Value::from_iter(moves),
        "basis": match answer.basis {
            Basis::Search => "search",
            Basis::Proved => "proved",
            _ => "observed",
        },
    })
}

fn in_words<'a>(answer: &Answer, position: impl Fn(usize) -> &'a [u64]) -> String {
    const MOST_PARTS_SHOWN: usize = 12;
    let spell = |position: &[u64]| match position {
        [heap] => heap.to_string(),
        _ => format!("({})", Vec::from_iter(position.iter().map(u64::to_string)).join(", ")),
    };
    let mut words = match answer.value {
        0 => "The second player wins: the value is 0.\n".to_owned(),
        value => format!("The first player wins: the value is {value}. Winning moves:\n"),
    };
    for found in &answer.winning_moves {
        let mut parts: Vec<_> =
            found.to.iter().take(MOST_PARTS_SHOWN).map(|it| spell(it)).collect();
        match found.to.len() {
            0 => parts.push("nothing".to_owned()),
            1..=MOST_PARTS_SHOWN => {}
            count => parts.push(format!("... ({count} parts)")),
        }
        words += &format!("  {} -> {}\n", spell(position(found.index)), parts.join(" + "));
    }
    if answer.basis == Basis::Observed {
        words += "This rests on a pattern that was observed but not proved, so it may be wrong.";
    }
    words
}

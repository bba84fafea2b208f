//! `pregame period`.

use pregame_generator::{Pattern, Status};
use serde_json::{Value, json};

use super::question::GameArgs;
use crate::failure::{Failure, Result};
use crate::number::{self, Size};
use crate::output::Output;

/// Find the pattern of a game's values, and prove it if possible
///
/// The status is `proved` (it holds for every position), `observed` (it holds as far as was
/// solved) or `unknown`.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  pregame period 0.77\n  pregame period hyper-knights\n  \
                        pregame period wythoff --outcomes --dot")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// Look no further than N or NxM; without it, stop at --max-work
    #[arg(long, value_parser = number::size)]
    size: Option<Size>,

    /// Look at win (1) or lose (0) alone, whose pattern is often simpler
    #[arg(long)]
    outcomes: bool,

    /// Print the pattern's digit automaton for Graphviz
    #[arg(long)]
    dot: bool,
}

pub fn run(args: &Args, output: &mut Output<'_>) -> Result<()> {
    let pattern = args.game.load()?.ask(|solver| {
        let solver = solver.outcomes(args.outcomes);
        args.size.as_ref().map_or_else(|| solver.pattern(), |size| solver.pattern_within(&size.0))
    })?;
    let (mut json, mut text) = (as_json(&pattern), pattern.to_string());
    if args.dot {
        let refusal = || Failure::Limit(format!("--dot needs a digit automaton. {text}"));
        let dot = pattern.dot().ok_or_else(refusal)?;
        text = format!("// {text}\n{dot}");
        json["dot"] = text.as_str().into();
    }
    Ok(output.answer(|| json, || text)?)
}

fn as_json(pattern: &Pattern) -> Value {
    let mut answer = json!({
        "status": match pattern.status() {
            Status::Proved => "proved",
            Status::Observed => "observed",
            _ => "unknown",
        }
    });
    if let Some(found) = pattern.period() {
        answer["preperiod"] = found.preperiod.into();
        answer["period"] = found.period.into();
        answer["saltus"] = found.saltus.into();
    } else if let Some(numeration) = pattern.numeration() {
        answer["numeration"] = numeration.into();
        answer["states"] = pattern.states().into();
    } else if let Some(cells) = pattern.cells() {
        answer["cells"] = cells.into();
        answer["sectors"] = Value::from_iter(pattern.sectors().iter().map(|it| {
            json!({"corner": it.corner, "rays": it.rays, "preperiods": it.preperiods, "periods": it.periods})
        }));
    }
    if pattern.status() != Status::Proved {
        answer["searched"] = pattern.searched().into();
    }
    answer
}

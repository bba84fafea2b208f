//! `pregame period`.

use pregame::internal::questions::games::Settings;
use pregame::internal::questions::games::patterns::pattern_as_json;
use pregame_generator::Status;

use super::question::GameArgs;
use crate::failure::{Failure, Result};
use crate::input::note;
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
    #[arg(long, group = "form")]
    dot: bool,

    /// Print a program that the prover MONA finds valid just if the pattern is right
    #[arg(long, group = "form")]
    mona: bool,

    /// Print the pattern as a word automaton for the prover Walnut
    #[arg(long, group = "form")]
    walnut: bool,
}

pub fn run(args: &Args, output: &mut Output<'_>) -> Result<()> {
    let question = args.game.load(Settings { outcomes: args.outcomes, ..Settings::default() })?;
    let (pattern, mut form) = question.ask(|answerer| {
        let pattern = answerer.pattern(args.size.as_ref().map(|size| &size.0[..]))?;
        let form = answerer.solve(|solver| {
            Ok(match args {
                Args { mona: true, .. } => Some(("mona", solver.mona_for_pattern(&pattern)?)),
                Args { walnut: true, .. } => Some(("walnut", solver.walnut_for_pattern(&pattern)?)),
                _ => None,
            })
        })?;
        Ok((pattern, form))
    })?;
    let (mut json, mut text) = (pattern_as_json(&pattern), pattern.to_string());
    if args.walnut && pattern.status() != Status::Proved {
        note("the pattern was observed but not proved, so the automaton may be wrong.");
    }
    if args.dot {
        let refusal = || Failure::Limit(format!("--dot needs a digit automaton. {text}"));
        form = Some(("dot", format!("// {text}\n{}", pattern.dot().ok_or_else(refusal)?)));
    }
    if let Some((field, form)) = form {
        (json[field], text) = (form.as_str().into(), form);
    }
    Ok(output.answer(|| json, || text)?)
}

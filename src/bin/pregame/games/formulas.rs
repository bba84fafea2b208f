//! `pregame check` and `pregame explain`.

use std::ops::RangeInclusive;

use pregame::internal::questions::games::Settings;
use pregame_generator::Claim;
use serde_json::json;

use super::question::GameArgs;
use crate::failure::Result;
use crate::number;
use crate::output::Output;

/// Prove a claim about a game, or find where it fails
///
/// The status is `proved` (it holds for every position), `refuted`, `observed` (it holds as far as
/// was solved) or `unknown`. EXPR is written as in the rules, with the first rule's names.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  pregame check 'n -> n-1; n -> n-2' --lose 'n % 3 == 0'\n  \
    pregame check 'n -> n-k for k in 1..=K' --free K=1..=30 --value 'n % (K+1)'")]
#[command(group = clap::ArgGroup::new("claim").required(true).args(["lose", "value"]))]
pub struct CheckArgs {
    #[command(flatten)]
    game: GameArgs,

    /// Claim that the player to move loses just where EXPR is not 0
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    lose: Option<String>,

    /// Claim that EXPR is the Grundy value
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    value: Option<String>,

    #[command(flatten)]
    scope: Scope,

    /// Print a program that the prover MONA finds valid just if the claim is right
    #[arg(long)]
    mona: bool,
}

/// Find a formula for a game's values or losses, and prove it if possible
///
/// The status is `proved` (it holds for every position), `observed` (it holds as far as was
/// solved) or `unknown`.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  pregame explain laskers-nim\n  \
    pregame explain 'n -> n-k for k in 1..=K' --free K=1..=30 --outcomes")]
pub struct ExplainArgs {
    #[command(flatten)]
    game: GameArgs,

    /// Find where the player to move loses, which is often simpler than the value
    #[arg(long)]
    outcomes: bool,

    #[command(flatten)]
    scope: Scope,
}

/// Where a formula is to hold.
#[derive(Debug, clap::Args)]
pub struct Scope {
    /// Keep a parameter as a name in the formula, and solve the game for each value from A to B
    #[arg(long, value_name = "NAME=A..=B", value_parser = number::free_range)]
    free: Vec<(String, RangeInclusive<i64>)>,

    /// The formula need hold only where EXPR is not 0
    #[arg(long = "if", value_name = "EXPR", allow_hyphen_values = true)]
    condition: Option<String>,
}

impl Scope {
    pub fn settings(&self, outcomes: bool) -> Settings {
        let (free, condition) = (self.free.clone(), self.condition.clone());
        Settings { outcomes, free, condition, trusts_observed: false }
    }
}

pub fn check(args: &CheckArgs, output: &mut Output<'_>) -> Result<()> {
    let claim = args.lose.as_deref().map(Claim::Lose).or(args.value.as_deref().map(Claim::Value));
    let claim = claim.expect("clap requires one");
    let question = args.game.load(args.scope.settings(false))?;
    if args.mona {
        let program = question.ask(|it| it.solve(|solver| solver.mona_for_claim(claim)))?;
        return Ok(output.answer(|| json!({"mona": program}), || program.clone())?);
    }
    let (finding, json) = question.ask(|it| it.finding(Some(claim)))?;
    Ok(output.answer(|| json, || finding.to_string())?)
}

pub fn explain(args: &ExplainArgs, output: &mut Output<'_>) -> Result<()> {
    let question = args.game.load(args.scope.settings(args.outcomes))?;
    let (finding, json) = question.ask(|it| it.finding(None))?;
    Ok(output.answer(|| json, || finding.to_string())?)
}

//! `pregame check` and `pregame explain`.

use std::ops::RangeInclusive;

use pregame_generator::{Claim, Finding, Solver};
use serde_json::{Map, Value, json};

use super::period::status_as_json;
use super::question::{GameArgs, Question};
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
    #[arg(long, value_name = "NAME=A..=B", value_parser = free)]
    free: Vec<(String, RangeInclusive<i64>)>,

    /// The formula need hold only where EXPR is not 0
    #[arg(long = "if", value_name = "EXPR", allow_hyphen_values = true)]
    condition: Option<String>,
}

/// `K=1..=30`, or `K=1..31`.
fn free(text: &str) -> std::result::Result<(String, RangeInclusive<i64>), String> {
    let parts =
        text.split_once('=').and_then(|(name, range)| Some((name.trim(), range.split_once("..")?)));
    let (name, (first, end)) = parts.ok_or("expected a name, `=` and a range, like K=1..=30")?;
    let last = match end.strip_prefix('=') {
        Some(last) => Some(number::integer(last)?),
        None => number::integer::<i64>(end)?.checked_sub(1),
    };
    let first = number::integer(first)?;
    let range = last.map(|last| first..=last).filter(|range| !range.is_empty());
    Ok((name.to_owned(), range.ok_or("the range is empty: give its least value first")?))
}

impl Scope {
    pub fn load<'a>(&self, game: &'a GameArgs) -> Result<Question<'a>> {
        game.load_freeing(&Vec::from_iter(
            self.free.iter().map(|(name, range)| (name.as_str(), *range.start())),
        ))
    }

    pub fn narrow<'a>(&self, solver: Solver<'a>) -> Solver<'a> {
        let solver =
            self.free.iter().fold(solver, |solver, (name, range)| solver.free(name, range.clone()));
        self.condition.iter().fold(solver, |solver, condition| solver.only_if(condition))
    }
}

pub fn check(args: &CheckArgs, output: &mut Output<'_>) -> Result<()> {
    let claim = args.lose.as_deref().map(Claim::Lose).or(args.value.as_deref().map(Claim::Value));
    let (claim, question) = (claim.expect("clap requires one"), args.scope.load(&args.game)?);
    if args.mona {
        let program = question.ask(|solver| args.scope.narrow(solver).mona_for_claim(claim))?;
        return Ok(output.answer(|| json!({"mona": program}), || program.clone())?);
    }
    let finding = question.ask(|solver| args.scope.narrow(solver).check(claim))?;
    Ok(output.answer(|| as_json(&finding, None), || finding.to_string())?)
}

pub fn explain(args: &ExplainArgs, output: &mut Output<'_>) -> Result<()> {
    let question = args.scope.load(&args.game)?;
    let finding =
        question.ask(|solver| args.scope.narrow(solver).outcomes(args.outcomes).explain())?;
    Ok(output.answer(|| as_json(&finding, finding.formula()), || finding.to_string())?)
}

fn as_json(finding: &Finding, formula: Option<&str>) -> Value {
    let mut answer = json!({"status": status_as_json(finding.status())});
    formula.into_iter().for_each(|formula| answer["formula"] = formula.into());
    finding.searched().into_iter().for_each(|size| answer["searched"] = size.into());
    if let Some(position) = finding.counterexample() {
        // Few readers of JSON hold a number past 64 bits, and many would round it in silence.
        let coordinate =
            |&it: &u128| u64::try_from(it).map_or_else(|_| it.to_string().into(), Value::from);
        answer["counterexample"] = position.iter().map(coordinate).collect();
    }
    if finding.parameters().len() > 0 {
        answer["parameters"] =
            Map::from_iter(finding.parameters().map(|(name, it)| (name.to_owned(), it.into())))
                .into();
    }
    answer
}

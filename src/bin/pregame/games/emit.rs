//! `pregame emit`.

use std::path::PathBuf;

use pregame::internal::questions::games::Settings;
use pregame::internal::questions::games::code::{Body, Code, Order, shell_word};
use pregame::internal::questions::refusal::Refusal;
use serde_json::json;

use super::formulas::Scope;
use super::question::GameArgs;
use super::table::Starts;
use crate::failure::{Failure, Result};
use crate::input::note;
use crate::number::{self, Size};
use crate::output::Output;

/// Write a game's table or formula as a self-contained source file
///
/// Without --size or --from it needs a proved pattern, and the function answers for every position.
/// With --from it gives 0 for a loss, 1 for a win and 2 for a draw, and has a second function for
/// the distance. With --formula its body is a formula, and it has no data.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  pregame emit hyper-knights --lang cpp\n  \
    pregame emit wythoff --lang rust --size 100x100 -o wythoff.rs\n  \
    pregame emit 'n -> n-k for k in 1..=K' --free K=1..=30 --formula --lang cpp")]
#[command(group = clap::ArgGroup::new("of_a_formula").multiple(true).requires("formula"))]
#[command(mut_args = |arg| match arg.get_id().as_str() {
    "free" | "condition" | "trust_observed" => arg.group("of_a_formula"),
    _ => arg,
})]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// The language to write
    #[arg(long)]
    lang: Language,

    /// Cover only N, NxM, NxMxK and so on; this needs no proof
    #[arg(long, value_parser = number::size)]
    size: Option<Size>,

    #[command(flatten)]
    starts: Starts,

    /// Write a formula in place of a table: EXPR once it is checked, or else the one that `explain` finds
    #[arg(long, value_name = "EXPR", num_args = 0..=1, conflicts_with_all = ["size", "packing", "Starts"])]
    formula: Option<Option<String>>,

    #[command(flatten)]
    scope: Scope,

    /// Write a formula that was observed but not proved
    #[arg(long)]
    trust_observed: bool,

    /// Return 1 for a win and 0 for a loss, from a table that is often smaller
    #[arg(long)]
    outcomes: bool,

    /// The function's name
    #[arg(long, default_value = "value")]
    name: String,

    /// Favour speed or size [default: fastest with --size, smallest with --from]
    #[arg(long)]
    packing: Option<Packing>,

    /// Leave `pub` off the Rust function
    #[arg(long)]
    private: bool,

    /// Write FILE, in place of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Language {
    Rust,
    #[value(alias = "c++")]
    Cpp,
    Python,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Packing {
    Fastest,
    Smallest,
}

impl Args {
    fn language(&self) -> pregame_generator::Language {
        match self.lang {
            Language::Rust => pregame_generator::Language::Rust,
            Language::Cpp => pregame_generator::Language::Cpp,
            Language::Python => pregame_generator::Language::Python,
        }
    }
}

/// This command as a shell takes it. Where the code goes is left out, so that it changes nothing.
fn command_line() -> String {
    let mut arguments = std::env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned());
    let (mut words, mut has_flags) = (vec!["pregame".to_owned()], true);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "-o" | "--output" if has_flags => drop(arguments.next()),
            "--json" | "--verbose" if has_flags => {}
            flag if has_flags && (flag.starts_with("-o") || flag.starts_with("--output=")) => {}
            word => {
                has_flags &= word != "--";
                words.push(shell_word(word));
            }
        }
    }
    words.join(" ")
}

pub fn run(args: &Args, output: &mut Output<'_>) -> Result<()> {
    args.language().check_name(&args.name).map_err(Refusal::from)?;
    if args.private && !matches!(args.lang, Language::Rust) {
        return Err(Failure::Input("--private is for --lang rust: drop it".to_owned()));
    }
    let trusts_observed = args.trust_observed;
    let question =
        args.game.load(Settings { trusts_observed, ..args.scope.settings(args.outcomes) })?;
    let destination =
        args.output.as_deref().map(|path| question.destination(path, output)).transpose()?;
    let starts = args.starts.coordinates(&question)?;
    let order = Order {
        body: match (&args.formula, &starts, &args.size) {
            (Some(given), ..) => Body::Formula(given.as_deref()),
            (_, Some(starts), _) => Body::ReachedFrom(starts),
            (.., Some(Size(sides))) => Body::Table(sides),
            _ => Body::ProvedTable,
        },
        language: args.language(),
        name: &args.name,
        is_private: args.private,
        packing: args.packing.map(|packing| match packing {
            Packing::Fastest => pregame_generator::Packing::Fastest,
            Packing::Smallest => pregame_generator::Packing::Smallest,
        }),
        command: command_line(),
    };
    let Code { source, note: warning, .. } = question.ask(|it| it.code(&order))?;
    warning.into_iter().for_each(note);
    match destination {
        Some(destination) => destination.save(source.as_bytes(), output),
        None => Ok(output.answer(|| json!({"source": source}), || source.clone())?),
    }
}

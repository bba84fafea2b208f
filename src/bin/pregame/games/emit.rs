//! `pregame emit`.

use std::path::PathBuf;

use pregame_generator::{Claim, Error, RustCode, Status, Table};
use serde_json::json;

use super::formulas::Scope;
use super::question::{GameArgs, Question, failure};
use super::table::Starts;
use crate::failure::{Failure, Result};
use crate::number::{self, Size};
use crate::output::Output;

/// No compiler takes a larger literal in good time, and its text needs many times the memory.
const LARGEST_MIB: u64 = 32;
/// Enough for one heap to show a value of more than 16 bits.
const CORNER_POSITIONS: u64 = 1 << 18;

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

    fn text(&self, code: RustCode) -> String {
        if self.private { code.private() } else { code }.to_string()
    }

    fn formula_source(&self, question: &Question<'_>, given: Option<&str>) -> Result<String> {
        let finding = question.ask(|solver| {
            let solver = self
                .scope
                .narrow(solver)
                .outcomes(self.outcomes)
                .trust_observed(self.trust_observed);
            match given {
                None => solver.explain(),
                Some(text) if self.outcomes || !question.game.has_values() => {
                    solver.check(Claim::Lose(text))
                }
                Some(text) => solver.check(Claim::Value(text)),
            }
        })?;
        let finding = finding.made_by(command_line());
        let source = match self.lang {
            Language::Rust => finding.rust(&self.name).map(|code| self.text(code)),
            Language::Cpp => finding.cpp(&self.name),
            Language::Python => finding.python(&self.name),
        };
        source.map_err(|error| match (finding.status(), failure(&error, None)) {
            (Status::Observed, failure) if !self.trust_observed => {
                failure.advising("--trust-observed writes it, at a risk.")
            }
            (Status::Unknown, failure) => failure.advising("Without --formula a table is written."),
            (Status::Refuted, Failure::Input(message))
                if !self.outcomes && question.game.has_values() =>
            {
                Failure::Input(format!(
                    "{message}\nIt was read as the Grundy value: --outcomes reads it as the losses."
                ))
            }
            (_, failure) => failure,
        })
    }

    fn table_source(&self, question: &Question<'_>) -> Result<String> {
        let table = self.table(question)?.made_by(command_line());
        let table = match self.packing {
            Some(Packing::Fastest) => table.packing(pregame_generator::Packing::Fastest),
            Some(Packing::Smallest) => table.packing(pregame_generator::Packing::Smallest),
            None => table,
        };
        within_limit(table.bytes())?;
        self.source(&table).map_err(|error| failure(&error, None))
    }

    fn source(&self, table: &Table) -> std::result::Result<String, Error> {
        match self.lang {
            Language::Rust => table.rust(&self.name).map(|code| self.text(code)),
            Language::Cpp => table.cpp(&self.name),
            Language::Python => table.python(&self.name),
        }
    }

    fn table(&self, question: &Question<'_>) -> Result<Table> {
        if let Some(reached) = self.starts.table(question)? {
            return Ok(reached);
        }
        let Some(Size(sides)) = &self.size else {
            let table = question.ask(|solver| solver.outcomes(self.outcomes).proved_table());
            return table
                .map_err(|it| it.advising("--size emits a table of that range, with no proof."))
                .map_err(|it| question.advising_outcomes(it, self.outcomes));
        };
        let solve =
            |sides: &[u64]| question.ask(|solver| solver.outcomes(self.outcomes).table(sides));
        // A size of the wrong shape is left for the solver to explain.
        if sides.len() == question.game.dimensions() {
            self.refuse_early(sides, solve)?;
        }
        solve(sides)
    }

    /// Refuses a size that cannot fit, before it is solved. Its values take at least one bit, and
    /// at least as many as those in a small corner of it.
    fn refuse_early(&self, sides: &[u64], solve: impl Fn(&[u64]) -> Result<Table>) -> Result<()> {
        let positions = volume(sides);
        within_limit(positions / 8)?;
        if within_limit(positions * size_of::<u32>() as u64).is_ok()
            || self.packing == Some(Packing::Smallest)
        {
            return Ok(());
        }
        let mut corner = sides.to_vec();
        while volume(&corner) > CORNER_POSITIONS {
            corner.iter_mut().max().into_iter().for_each(|side| *side /= 2);
        }
        // Any fault is the whole table's too, and is reported for that.
        let bits = solve(&corner).map_or(1, |table| table.bytes() * 8 / table.cells());
        within_limit(positions * bits / 8)
    }
}

fn volume(sides: &[u64]) -> u64 {
    sides.iter().copied().fold(1, u64::saturating_mul)
}

fn within_limit(bytes: u64) -> Result<()> {
    if bytes <= LARGEST_MIB << 20 {
        return Ok(());
    }
    Err(Failure::Limit(format!(
        "the table is past the limit of {LARGEST_MIB} MiB in one source file: generate it from a \
         build script, which writes a data file"
    )))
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
                let is_plain =
                    |each: char| each.is_ascii_alphanumeric() || "+,-./:=@_".contains(each);
                words.push(match !word.is_empty() && word.chars().all(is_plain) {
                    true => argument,
                    false => format!("'{}'", word.replace('\'', "'\"'\"'")),
                });
            }
        }
    }
    words.join(" ")
}

pub fn run(args: &Args, output: &mut Output<'_>) -> Result<()> {
    args.language().check_name(&args.name).map_err(|error| failure(&error, None))?;
    if args.private && !matches!(args.lang, Language::Rust) {
        return Err(Failure::Input("--private is for --lang rust: drop it".to_owned()));
    }
    let question = args.scope.load(&args.game)?;
    let destination =
        args.output.as_deref().map(|path| question.destination(path, output)).transpose()?;
    let source = match &args.formula {
        Some(given) => args.formula_source(&question, given.as_deref())?,
        None => args.table_source(&question)?,
    };
    match destination {
        Some(destination) => destination.save(source.as_bytes(), output),
        None => Ok(output.answer(|| json!({"source": source}), || source.clone())?),
    }
}

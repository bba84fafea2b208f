//! `pregame emit`.

use std::path::PathBuf;

use pregame_generator::{Error, Table};
use serde_json::json;

use super::question::{GameArgs, failure};
use crate::failure::{Failure, Result};
use crate::number::{self, Size};
use crate::output::Output;

/// No compiler takes a larger literal in good time, and its text needs many times the memory.
const LARGEST_MIB: u64 = 32;

/// Write a game's table as a self-contained source file
///
/// Without --size it needs a proved pattern, and the function answers for every position.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  pregame emit hyper-knights --lang cpp\n  \
    pregame emit wythoff --lang rust --size 100x100 -o wythoff.rs")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// The language to write
    #[arg(long)]
    lang: Language,

    /// Cover only N, NxM or NxMxK; this needs no proof
    #[arg(long, value_parser = number::size)]
    size: Option<Size>,

    /// Return 1 for a win and 0 for a loss, from a table that is often smaller
    #[arg(long)]
    outcomes: bool,

    /// The function's name
    #[arg(long, default_value = "value")]
    name: String,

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

impl Args {
    fn source(&self, table: &Table) -> std::result::Result<String, Error> {
        match self.lang {
            Language::Rust => table.rust(&self.name).map(|code| code.to_string()),
            Language::Cpp => table.cpp(&self.name),
            Language::Python => table.python(&self.name),
        }
    }
}

pub fn run(args: &Args, output: &mut Output<'_>) -> Result<()> {
    let question = args.game.load()?;
    let destination =
        args.output.as_deref().map(|path| question.destination(path, output)).transpose()?;
    let table = question.ask(|solver| {
        let solver = solver.outcomes(args.outcomes);
        args.size.as_ref().map_or_else(|| solver.proved_table(), |size| solver.table(&size.0))
    });
    let table = table.map_err(|failure| match args.size {
        Some(_) => failure,
        None => failure.advising("--size emits a table of that range, with no proof."),
    })?;
    if table.bytes() > LARGEST_MIB << 20 {
        return Err(Failure::Limit(format!(
            "the table is past the limit of {LARGEST_MIB} MiB in one source file: generate it from \
             a build script, which writes a data file"
        )));
    }
    let source = args.source(&table).map_err(|error| failure(&error, None))?;
    match destination {
        Some(destination) => destination.save(source.as_bytes(), output),
        None => Ok(output.answer(|| json!({"source": source}), || source.clone())?),
    }
}

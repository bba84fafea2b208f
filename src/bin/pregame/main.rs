//! The `pregame` command: arguments, readers of tables, output and pictures. It holds no game logic.

#![forbid(unsafe_code)]

mod completions;
mod destination;
mod games;
mod gobang;
mod input;
mod knights;
mod output;
mod progress;
mod tabular;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use output::Output;
use pregame::internal::failure::{self, Failure, Result};
use pregame::internal::questions::number;

/// Game rules in, O(1) static table out
#[derive(Debug, Parser)]
#[command(
    version,
    after_help = "Example:\n  pregame period 'n -> n-s for s in {1,3,4}'\n\n\
    Exit status: 0 answered; 1 an I/O failure; 2 bad input or usage; \
    3 past a limit, or no sure answer."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Print one JSON object per answer, one a line
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Debug, Subcommand)]
enum Command {
    Games(games::list::Args),
    Table(games::table::Args),
    Value(games::value::Args),
    Period(games::period::Args),
    Explain(games::formulas::ExplainArgs),
    Check(games::formulas::CheckArgs),
    Emit(games::emit::Args),
    Plot(games::plot::Args),
    Knights(knights::Args),
    Gobang(gobang::Args),
    Completions(completions::Args),
}

fn run(command: &Command, output: &mut Output<'_>) -> Result<()> {
    match command {
        Command::Games(_) => games::list::run(output),
        Command::Table(args) => games::table::run(args, output),
        Command::Value(args) => games::value::run(args, output),
        Command::Period(args) => games::period::run(args, output),
        Command::Explain(args) => games::formulas::explain(args, output),
        Command::Check(args) => games::formulas::check(args, output),
        Command::Emit(args) => games::emit::run(args, output),
        Command::Plot(args) => games::plot::run(args, output),
        Command::Knights(args) => knights::run(args, output),
        Command::Gobang(args) => gobang::run(args, output),
        Command::Completions(args) => completions::run(args, Cli::command(), output),
    }
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let mut stream = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let outcome = run(&cli.command, &mut Output { json: cli.json, stream: &mut stream });
    // Answers printed before a limit was met still count.
    let flushed = stream.flush().map_err(Failure::from);
    match flushed.and(outcome) {
        Ok(()) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Err(failure) => {
            // There is nowhere to report that standard error is closed.
            let _ = writeln!(io::stderr(), "error: {failure}");
            ExitCode::from(failure.status())
        }
    }
}

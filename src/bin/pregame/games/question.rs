//! What every command on a game shares: reading GAME, the limits, progress, and errors.

use std::io::{IsTerminal, Write, stderr};
use std::path::Path;
use std::time::Duration;

use pregame_generator::{Error, ErrorKind, Game, Progress, Solver};

use super::parameters;
use crate::destination::Destination;
use crate::failure::{Failure, Result};
use crate::input::{Text, note, quoted, read_text};
use crate::number;
use crate::output::Output;

#[derive(Debug, clap::Args)]
pub struct GameArgs {
    /// Rule text ('n -> n-1'), an octal or hexadecimal code (0.77, 0.3F), a file of rules, or a name from `pregame games`
    game: String,

    /// Give a parameter of the rules: k=3, 'S={1,3,4}', S=1..=3, or E=@FILE with a member a row
    #[arg(long = "set", value_name = "NAME=VALUE")]
    parameters: Vec<String>,

    /// Play the game so that who cannot move wins
    #[arg(long)]
    misere: bool,

    /// Say which methods were tried, and why each stopped
    #[arg(long)]
    verbose: bool,

    /// The most positions to store; one takes about a byte
    #[arg(long, value_name = "N", default_value = "1e9", value_parser = number::limit)]
    #[arg(help_heading = "Limits")]
    max_positions: u64,

    /// The most steps of work; with --size, on one position
    #[arg(long, value_name = "N", default_value = "1e10", value_parser = number::limit)]
    #[arg(help_heading = "Limits")]
    max_work: u64,
}

pub struct Question<'a> {
    args: &'a GameArgs,
    pub game: Game,
    /// The file that the rules came from.
    file: Option<String>,
}

impl GameArgs {
    pub fn load(&self) -> Result<Question<'_>> {
        self.load_freeing(&[])
    }

    /// Each `free` parameter comes with one of its values, since no rules can be read without.
    pub fn load_freeing(&self, free: &[(&str, i64)]) -> Result<Question<'_>> {
        let spelled = Text::new("GAME", self.game.clone())?.text;
        let is_rules = spelled.contains("->") || spelled.contains('\u{2192}');
        let is_code = spelled.trim().chars().all(|it| it.is_ascii_digit() || it == '.')
            || is_hexadecimal(spelled.trim()) && !Path::new(&self.game).exists();
        let is_file =
            !is_rules && !is_code && (spelled == "-" || spelled.contains(['.', '/', '\\']));

        let file = is_file.then(|| read_text(Some(Path::new(&self.game)))).transpose()?;
        let mut parameters =
            parameters::read(&self.parameters, file.as_ref().map_or(&spelled, |it| &it.text))?;
        for (name, value) in free {
            let assigned = parameters.assign(&format!("{name}={value}"));
            parameters = assigned.map_err(|error| {
                Failure::Input(format!("--free {}: {}", quoted(name), error.message()))
            })?;
        }

        let (game, file) = if let Some(Text { name, text }) = file {
            (Game::rules(&text, &parameters), Some(name))
        } else if is_rules {
            (Game::rules(&spelled, &parameters), None)
        } else if !is_code && spelled.parse::<Game>().is_err() && Path::new(&self.game).is_file() {
            return Err(Failure::Input(format!(
                "a file's name needs a dot or a slash: write ./{spelled}"
            )));
        } else if self.parameters.is_empty() && free.is_empty() {
            (spelled.parse(), None)
        } else {
            return Err(Failure::Input(format!(
                "{} has no parameters: drop {}",
                quoted(&spelled),
                if free.is_empty() { "--set" } else { "--free" }
            )));
        };
        let game = game.map_err(|error| failure(&error, file.as_deref()))?;
        let game = if self.misere { game.misere() } else { game };
        if looks_like_a_power(&game.to_string()) {
            note("`^` is XOR; a power is `pow(a, b)` or `1e9`. Spaces round `^` drop this note.");
        }
        Ok(Question { args: self, game, file })
    }
}

/// Whether `text` is shaped like `0.3F` or `C.3`.
fn is_hexadecimal(text: &str) -> bool {
    text.split_once('.').is_some_and(|(whole, fraction)| {
        whole.len() <= 1
            && whole.bytes().all(|it| it.is_ascii_hexdigit())
            && fraction.bytes().all(|it| it.is_ascii_hexdigit())
    })
}

/// Whether the rules have something like `10^9` or `k^2`, as problem statements write powers.
fn looks_like_a_power(rules: &str) -> bool {
    let code = rules.lines().filter_map(|line| line.split('#').next());
    code.flat_map(|line| line.as_bytes().array_windows()).any(|&[before, sign, after]| {
        sign == b'^' && (before.is_ascii_digit() || after.is_ascii_digit())
    })
}

impl Question<'_> {
    /// Where `-o` points, unless that is a file that the game came from.
    pub fn destination(&self, path: &Path, output: &Output<'_>) -> Result<Destination> {
        let rules = self.file.as_ref().map(|_| ("the rules", Path::new(&self.args.game)));
        let sets = self.args.parameters.iter().filter_map(|it| parameters::from_file(it));
        let target = path.canonicalize().ok().filter(|target| target.is_file());
        for (what, source) in rules.into_iter().chain(sets) {
            if target.is_some() && target == source.canonicalize().ok() {
                let path = path.display();
                return Err(Failure::Input(format!(
                    "-o {path} would replace {what}: name another file"
                )));
            }
        }
        if output.json && path.as_os_str() == "-" {
            return Err(Failure::Input(
                "--json and `-o -` both want standard output: drop one".to_owned(),
            ));
        }
        Destination::open(path)
    }

    /// Names `--outcomes` in a failure at a limit, unless they were `asked`.
    pub fn advising_outcomes(&self, failure: Failure, asked: bool) -> Failure {
        match asked || !self.game.has_values() {
            true => failure,
            false => failure.advising("--outcomes asks only who wins, which is often far cheaper."),
        }
    }

    /// The game as the user named it.
    pub fn title(&self) -> &str {
        &self.args.game
    }

    /// The names of the coordinates.
    pub fn names(&self) -> Vec<&str> {
        self.game.coordinate_names().collect()
    }

    pub fn solver(&self) -> Solver<'_> {
        Solver::new(&self.game).max_positions(self.args.max_positions).max_work(self.args.max_work)
    }

    /// Runs `work` under a progress bar, which is gone before any answer is printed.
    pub fn ask<T>(
        &self,
        work: impl FnOnce(Solver<'_>) -> std::result::Result<T, Error>,
    ) -> Result<T> {
        let mut solver = self.solver();
        if stderr().is_terminal() {
            solver = solver.on_progress(progress_bar());
        }
        if self.args.verbose {
            // There is nowhere to report that standard error is closed.
            solver = solver.on_attempt(|attempt| drop(writeln!(stderr(), "{attempt}")));
        }
        work(solver).map_err(|error| {
            let is_about_the_rules =
                matches!(error.kind(), ErrorKind::Arithmetic | ErrorKind::Cycle);
            failure(&error, self.file.as_deref().filter(|_| is_about_the_rules))
        })
    }
}

fn progress_bar() -> impl Fn(Progress) + Send + Sync {
    let bar = crate::progress::bar("solving {wide_bar} {percent:>3}% {elapsed}");
    move |progress| {
        if bar.elapsed() > Duration::from_millis(400) {
            bar.set_length(progress.total);
            bar.set_position(progress.done);
        }
    }
}

/// `origin` names the text that the error is about.
pub fn failure(error: &Error, origin: Option<&str>) -> Failure {
    let place = error.line().zip(error.column());
    let place = place.map(|(line, column)| format!("line {line}, column {column}"));
    let place = Vec::from_iter(origin.into_iter().chain(place.as_deref())).join(", ");
    let mut message =
        format!("{place}{}{}", if place.is_empty() { "" } else { ": " }, error.message());
    if let Some(pattern) = error.observation() {
        message += &format!(".\n{pattern}\n--trust-observed answers from that pattern, at a risk.");
    }
    match error.kind() {
        ErrorKind::PositionLimit => Failure::Limit(message).advising(
            "--max-positions raises this limit, which helps if the game ends and the memory is there.",
        ),
        ErrorKind::WorkLimit => {
            Failure::Limit(message).advising("--max-work raises this limit, which helps if the game ends.")
        }
        ErrorKind::FixedLimit | ErrorKind::Unproved => Failure::Limit(message),
        ErrorKind::Io => Failure::Io(message),
        ErrorKind::Parameter => {
            Failure::Input(format!("{message}\nParameters are given with --set; or, for a formula, with --free."))
        }
        _ => Failure::Input(message),
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[test]
    fn the_default_limits_are_the_generators() {
        #[derive(Parser)]
        struct Command {
            #[command(flatten)]
            game: GameArgs,
        }
        let args = Command::parse_from(["pregame", "nim"]).game;
        assert_eq!(args.max_positions, Solver::DEFAULT_MAX_POSITIONS);
        assert_eq!(args.max_work, Solver::DEFAULT_MAX_WORK);
    }
}

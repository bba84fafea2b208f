//! What every command on a game shares: reading GAME, the limits, and progress.

use std::io::{IsTerminal, Write, stderr};
use std::path::Path;
use std::time::Duration;

use pregame::internal::questions::games::{Answerer, Settings, note_on_powers};
use pregame::internal::questions::refusal::{self, Refusal};
use pregame_generator::{Game, Progress, Solver};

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
    settings: Settings,
}

impl GameArgs {
    pub fn load(&self, settings: Settings) -> Result<Question<'_>> {
        let spelled = Text::new("GAME", self.game.clone())?.text;
        let is_rules = spelled.contains("->") || spelled.contains('\u{2192}');
        let is_code = spelled.trim().chars().all(|it| it.is_ascii_digit() || it == '.')
            || is_hexadecimal(spelled.trim()) && !Path::new(&self.game).exists();
        let is_file =
            !is_rules && !is_code && (spelled == "-" || spelled.contains(['.', '/', '\\']));

        let file = is_file.then(|| read_text(Some(Path::new(&self.game)))).transpose()?;
        let rules = file.as_ref().map_or(&spelled, |it| &it.text);
        let parameters = settings.freeing(parameters::read(&self.parameters, rules)?)?;

        let (game, file) = if let Some(Text { name, text }) = file {
            (Game::rules(&text, &parameters), Some(name))
        } else if is_rules {
            (Game::rules(&spelled, &parameters), None)
        } else if !is_code && spelled.parse::<Game>().is_err() && Path::new(&self.game).is_file() {
            return Err(Failure::Input(format!(
                "a file's name needs a dot or a slash: write ./{spelled}"
            )));
        } else if self.parameters.is_empty() && settings.free.is_empty() {
            (spelled.parse(), None)
        } else {
            return Err(Failure::Input(format!(
                "{} has no parameters: drop {}",
                quoted(&spelled),
                if settings.free.is_empty() { "--set" } else { "--free" }
            )));
        };
        let game = game.map_err(|error| Refusal::of(&error, file.as_deref()))?;
        let game = if self.misere { game.misere() } else { game };
        note_on_powers(&game).into_iter().for_each(note);
        Ok(Question { args: self, game, file, settings })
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
    pub fn ask<T>(&self, work: impl FnOnce(&Answerer<'_>) -> refusal::Result<T>) -> Result<T> {
        let mut solver = self.solver();
        if stderr().is_terminal() {
            solver = solver.on_progress(progress_bar());
        }
        if self.args.verbose {
            // There is nowhere to report that standard error is closed.
            solver = solver.on_attempt(|attempt| drop(writeln!(stderr(), "{attempt}")));
        }
        Ok(work(&Answerer::new(&self.game, self.file.as_deref(), solver, &self.settings))?)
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

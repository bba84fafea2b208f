//! A program for MONA, which decides by itself whether an answer solves a game.
//!
//! MONA speaks of finite sets of places, and a number is the set of places where it has the digit 1.
//! The rules are printed from their syntax tree, so the program rests on nothing that `proof` built.
//! All that it takes from there is a hint at why play ends, which it states and MONA checks.

mod arithmetic;
mod automata;
mod expressions;
mod options;
mod sentences;

use self::arithmetic::Writer;
use crate::base::{Error, ErrorKind, Meter, Result, join};
use crate::emit::Comment;
use crate::game::Game;
use crate::moves::Subject;
use crate::proof::automaton::Checker;
use crate::rules::analysis::obstacles;
use crate::rules::{Expr, Source};
use crate::table::automaton::{Automaton, Numeration};

/// What is said to solve the game.
pub(crate) enum Answer<'a> {
    /// The value; or, of outcomes, other than 0 just at the losses.
    Formula(&'a Expr),
    Automaton(&'a Automaton),
}

/// `words` says the answer to a reader.
pub(crate) fn mona(
    game: &Game,
    subject: Subject,
    answer: &Answer,
    words: &str,
    meter: &mut Meter,
) -> Result<String> {
    let numeration = match answer {
        Answer::Automaton(it) if it.counts_digits => {
            return Err(beyond("its values count digits, which no finite automaton does for ever"));
        }
        Answer::Automaton(automaton) => automaton.numeration,
        Answer::Formula(_) => Numeration::BINARY,
    };
    if ![Numeration::BINARY, Numeration::ZECKENDORF].contains(&numeration) {
        return Err(beyond(&format!(
            "the automaton reads {numeration}, not base 2 or Zeckendorf's"
        )));
    }
    let spelled = game.as_rule_text().ok_or_else(|| beyond("the game has no rule text"))??;
    let program = spelled.program().expect("it is rule text");
    let mut writer = Writer::new(numeration, spelled.coordinate_names());
    let options = writer.options(&program.rules).map_err(|error| {
        let span = obstacles::in_rules(&program.rules);
        let quoted = span.map(|it| Source(&program.text).quoted(it));
        quoted.map_or(error, |it| beyond(&format!("{it} in the rules is not linear")))
    })?;
    if subject == Subject::Outcomes && options.counts.iter().any(|&parts| parts > 1) {
        return Err(beyond(
            "a move splits, so the losses alone do not solve the game: ask for its values",
        ));
    }
    let checker =
        Checker::new(&spelled, numeration, meter).map_err(|error| match error.kind() {
            ErrorKind::Unproved => beyond(error.message()),
            _ => error,
        })?;
    let (ending, ends) = writer.that_play_ends(&checker.ranking, &options.counts)?;
    let (solving, solves) = match subject {
        Subject::Values => writer.that_values_solve(answer, &options.counts)?,
        Subject::Outcomes => {
            writer.that_losses_solve(answer, &options.counts, game.convention().misere)?
        }
    };
    let (arithmetic, adds) = writer.arithmetic();

    let prose = "Run `mona -q FILE`. It says \"Formula is valid\" just if play always ends, and the \
                 answer\nbelow is right at every position of the game.";
    let comment =
        Comment::plain(prose).adding("The rules:", &game.to_string()).adding("The answer:", words);
    let theorem = join(adds.into_iter().chain([ends, solves]), " & ");
    let sections = [&comment.behind("#"), "ws1s;\n", &arithmetic, &options.text, &ending, &solving];
    Ok(format!("{}\n{theorem};\n", sections.join("\n")))
}

/// Why there is no program.
pub(crate) fn beyond(cause: &str) -> Error {
    Error::new(ErrorKind::Unproved, format!("no MONA program can be written: {cause}"))
}

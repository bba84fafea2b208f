//! `pregame value`.

use std::path::PathBuf;

use pregame_generator::{Basis, BestPlay, Error, Move, Outcome, Solver};
use serde_json::{Value, json};

use super::positions;
use super::question::GameArgs;
use crate::failure::Result;
use crate::input::read_text;
use crate::output::Output;

/// Say who wins a sum of positions, and how
///
/// The answer comes from a proved pattern, or from solving every position that it depends on.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  pregame value kayles 1e18 7\n  \
    pregame value wythoff --outcomes --each 3,5 1e9,618033989")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// The positions of the sum: 7, or 3,5
    #[arg(value_name = "POS", required_unless_present = "file", allow_negative_numbers = true)]
    positions: Vec<String>,

    /// Read the positions from FILE, one a line; standard input if `-` or left out
    #[arg(long, conflicts_with = "positions", num_args = 0..=1, default_missing_value = "-")]
    file: Option<PathBuf>,

    /// Ask only who wins, which is often far cheaper than the Grundy value
    #[arg(long)]
    outcomes: bool,

    /// Answer for each position alone, from one solve
    #[arg(long)]
    each: bool,

    /// Add the moves left under best play, and moves that win fastest, draw, or lose slowest
    #[arg(long)]
    best: bool,

    /// Past the limits, answer from a pattern that was observed but not proved
    #[arg(long)]
    trust_observed: bool,
}

/// What is printed for one sum.
struct Reply {
    value: Option<u64>,
    outcome: Outcome,
    winning_moves: Vec<Move>,
    basis: Basis,
    best: Option<BestPlay>,
}

pub fn run(args: &Args, output: &mut Output<'_>) -> Result<()> {
    let question = args.game.load()?;
    let coordinates = match &args.file {
        Some(file) => {
            positions::from_file(&read_text(Some(file))?, &question.names(), &question.solver())?
        }
        None => positions::from_arguments(&args.positions, &question.solver())?,
    };
    let dimensions = question.game.dimensions();
    let asks_outcomes = args.outcomes || !question.game.has_values();
    let sums = coordinates.chunks(if args.each { dimensions } else { coordinates.len() });
    let replies = question.ask(|solver| {
        let solver = solver.outcomes(asks_outcomes).trust_observed(args.trust_observed);
        let best = match (args.best, args.each) {
            (false, _) => Vec::new(),
            (true, false) => vec![solver.best(coordinates.chunks(dimensions))?],
            (true, true) => solver.best_of_each(sums.clone())?,
        };
        // In a game with no values, the solve for best play already holds the outcomes.
        if sums.len() > 1 && (!args.best || question.game.has_values()) {
            solver.prepare(sums.clone())?;
        }
        let mut best = best.into_iter();
        let reply = |sum: &[u64]| {
            let reply = Reply::to(&solver, sum.chunks(dimensions), asks_outcomes)?;
            Ok(Reply { best: best.next(), ..reply })
        };
        sums.clone().map(reply).collect::<std::result::Result<Vec<_>, _>>()
    });
    let is_one_position = args.each || coordinates.len() == dimensions;
    let replies = replies.map_err(|failure| match is_one_position {
        _ if args.best => failure.advising("--best stores every move that can be reached."),
        true => question.advising_outcomes(failure, args.outcomes),
        false => failure,
    })?;
    for (sum, reply) in sums.zip(replies) {
        let position = |index: usize| &sum[index * dimensions..][..dimensions];
        let is_stuck = || {
            sum.chunks_exact(question.game.dimensions())
                .all(|it| question.game.options(it).is_ok_and(|options| options.is_empty()))
        };
        let text =
            || if args.each { reply.in_a_line(sum) } else { reply.in_words(is_stuck, position) };
        output.answer(|| reply.as_json(), text)?;
    }
    Ok(())
}

impl Reply {
    fn to<'a>(
        solver: &Solver<'_>,
        sum: impl Iterator<Item = &'a [u64]>,
        asks_outcomes: bool,
    ) -> std::result::Result<Self, Error> {
        if asks_outcomes {
            let it = solver.outcome(sum)?;
            return Ok(Self {
                value: None,
                outcome: it.outcome,
                winning_moves: it.winning_moves,
                basis: it.basis,
                best: None,
            });
        }
        let it = solver.value(sum)?;
        Ok(Self {
            value: Some(it.value),
            outcome: it.outcome,
            winning_moves: it.winning_moves,
            basis: it.basis,
            best: None,
        })
    }

    fn distance(&self) -> Option<u32> {
        self.best.as_ref()?.distance
    }

    fn shown_moves(&self) -> &[Move] {
        self.best.as_ref().map_or(&self.winning_moves, |best| &best.best_moves)
    }

    fn as_json(&self) -> Value {
        let mut answer = json!({});
        self.value.into_iter().for_each(|value| answer["value"] = value.into());
        answer["outcome"] = self.outcome.to_string().into();
        answer["first_player_wins"] = (self.outcome == Outcome::Win).into();
        answer["winning_moves"] = moves_as_json(&self.winning_moves);
        if let Some(best) = &self.best {
            best.distance.into_iter().for_each(|distance| answer["distance"] = distance.into());
            answer["best_moves"] = moves_as_json(&best.best_moves);
        }
        answer["basis"] = match self.basis {
            Basis::Search => "search",
            Basis::Proved => "proved",
            _ => "observed",
        }
        .into();
        answer
    }

    fn in_words<'a>(
        &self,
        is_stuck: impl Fn() -> bool,
        position: impl Fn(usize) -> &'a [u64],
    ) -> String {
        let mut words = match self.outcome {
            Outcome::Win => "The first player wins",
            Outcome::Lose => "The second player wins",
            Outcome::Draw => "It is a draw",
        }
        .to_owned();
        words += &self.value.map_or(".".to_owned(), |value| format!(": the value is {value}."));
        words.extend(self.distance().filter(|&distance| distance > 0).map(|distance| {
            format!(" Best play lasts {distance} move{}.", if distance == 1 { "" } else { "s" })
        }));
        words += match (self.shown_moves().is_empty(), self.best.is_some()) {
            (false, true) => " Best moves:\n",
            (false, false) => " Winning moves:\n",
            (true, best) if best || self.outcome == Outcome::Win && is_stuck() => {
                " There is no move.\n"
            }
            (true, _) if self.outcome == Outcome::Win => {
                " No winning move was found within 64 bits.\n"
            }
            _ => "\n",
        };
        for found in self.shown_moves() {
            words += &format!("  {} -> {}\n", spell(position(found.index)), spell_parts(found));
        }
        if self.basis == Basis::Observed {
            words +=
                "This rests on a pattern that was observed but not proved, so it may be wrong.";
        }
        words
    }

    fn in_a_line(&self, position: &[u64]) -> String {
        let mut line = format!("{}: {}", spell(position), self.outcome);
        line.extend(self.distance().map(|distance| format!(" in {distance}")));
        line.extend(self.value.map(|value| format!(", value {value}")));
        line.extend(self.shown_moves().first().map(|it| format!(", move to {}", spell_parts(it))));
        line + if self.basis == Basis::Observed { " (observed, not proved)" } else { "" }
    }
}

fn moves_as_json(moves: &[Move]) -> Value {
    Value::from_iter(moves.iter().map(|found| {
        let mut spelled = json!({"index": found.index, "to": found.to});
        if found.pairs_left_out > 0 {
            spelled["pairs_left_out"] = found.pairs_left_out.into();
        }
        spelled
    }))
}

pub(super) fn spell(position: &[u64]) -> String {
    match position {
        [heap] => heap.to_string(),
        _ => format!("({})", Vec::from_iter(position.iter().map(u64::to_string)).join(", ")),
    }
}

fn spell_parts(found: &Move) -> String {
    const MOST_SHOWN: usize = 12;
    let mut parts = Vec::from_iter(found.to.iter().take(MOST_SHOWN).map(|it| spell(it)));
    match found.to.len() as u128 + 2 * u128::from(found.pairs_left_out) {
        0 => parts.push("nothing".to_owned()),
        count if count == parts.len() as u128 => {}
        count => parts.push(format!("... ({count} parts)")),
    }
    parts.join(" + ")
}

//! Who wins a sum of positions, and how.

use pregame_generator::{Basis, BestPlay, Error, Game, Move, Outcome, Solver};
use serde_json::{Value, json};

use super::Answerer;
use super::positions::{spell, spell_parts};
use crate::internal::questions::refusal::{Remedy, Result};

pub struct SumAnswer {
    value: Option<u64>,
    pub outcome: Outcome,
    winning_moves: Vec<Move>,
    basis: Basis,
    best: Option<BestPlay>,
}

impl Answerer<'_> {
    /// An answer for the sum of the positions with these `coordinates`, or for `each` of them.
    /// `best` adds best play.
    pub fn sums(&self, coordinates: &[u64], each: bool, best: bool) -> Result<Vec<SumAnswer>> {
        let dimensions = self.game.dimensions();
        let sums = match each {
            true => coordinates.chunks(dimensions).collect(),
            false => vec![coordinates],
        };
        let answers = self.solve(|solver| {
            let best_plays = match (best, each) {
                (false, _) => Vec::new(),
                (true, false) => vec![solver.best(coordinates.chunks(dimensions))?],
                (true, true) => solver.best_of_each(&sums)?,
            };
            // In a game with no values, the solve for best play already holds the outcomes.
            if sums.len() > 1 && (!best || self.game.has_values()) {
                solver.prepare(&sums)?;
            }
            let mut best_plays = best_plays.into_iter();
            let answer = |sum: &&[u64]| {
                SumAnswer::new(
                    solver,
                    sum.chunks(dimensions),
                    self.gives_outcomes,
                    best_plays.next(),
                )
            };
            sums.iter().map(answer).collect()
        });
        answers.map_err(|refusal| match each || coordinates.len() == dimensions {
            _ if best => refusal.advising(Remedy::DropBest),
            true => self.advising_outcomes(refusal),
            false => refusal,
        })
    }
}

impl SumAnswer {
    fn new<'a>(
        solver: &Solver<'_>,
        sum: impl Iterator<Item = &'a [u64]>,
        gives_outcomes: bool,
        best: Option<BestPlay>,
    ) -> std::result::Result<Self, Error> {
        let (value, outcome, winning_moves, basis) = match gives_outcomes {
            true => solver.outcome(sum).map(|it| (None, it.outcome, it.winning_moves, it.basis))?,
            false => solver
                .value(sum)
                .map(|it| (Some(it.value), it.outcome, it.winning_moves, it.basis))?,
        };
        Ok(Self { value, outcome, winning_moves, basis, best })
    }

    fn distance(&self) -> Option<u32> {
        self.best.as_ref()?.distance
    }

    /// The best moves if they were asked for, and otherwise the winning ones.
    pub fn shown_moves(&self) -> &[Move] {
        self.best.as_ref().map_or(&self.winning_moves, |best| &best.best_moves)
    }

    pub fn json(&self) -> Value {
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

    /// `sum` is the coordinates that were asked about.
    pub fn in_words(&self, game: &Game, sum: &[u64]) -> String {
        let position = |index: usize| &sum[index * game.dimensions()..][..game.dimensions()];
        let is_stuck = || {
            sum.chunks_exact(game.dimensions())
                .all(|it| game.options(it).is_ok_and(|options| options.is_empty()))
        };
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
            words += &format!("  {} -> {}\n", spell(position(found.index)), left_by(found));
        }
        if self.basis == Basis::Observed {
            words +=
                "This rests on a pattern that was observed but not proved, so it may be wrong.";
        }
        words
    }

    pub fn in_a_line(&self, position: &[u64]) -> String {
        let mut line = format!("{}: {}", spell(position), self.outcome);
        line.extend(self.distance().map(|distance| format!(" in {distance}")));
        line.extend(self.value.map(|value| format!(", value {value}")));
        line.extend(self.shown_moves().first().map(|it| format!(", move to {}", left_by(it))));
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

fn left_by(found: &Move) -> String {
    spell_parts(&found.to, found.pairs_left_out)
}

//! The moves of one game as text: `h8 i9 j10`, `H8I9J10`, or `1. h8 i9 2. pass j10 1-0`.

use super::transcript::{MOST_STEPS, Spot, Transcript, count};
use crate::internal::failure::{Failure, Result};
use crate::internal::text::{located, quoted};

const RESULTS: [&str; 6] = ["1-0", "0-1", "1/2-1/2", "½-½", "0.5-0.5", "*"];

pub fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;.:)_\"，、".contains(character)
}

/// A game that is being read, a line at a time.
pub struct MoveText<'a> {
    name: &'a str,
    pub record: Transcript,
    /// Words that take a move's place in the numbering, but no turn.
    fillers: &'a [&'a str],
    /// Each of those that was read, after how many moves came before it.
    pub filled: Vec<(usize, &'a str)>,
    /// Whether its result has been read.
    pub is_over: bool,
}

impl<'a> MoveText<'a> {
    pub fn new(name: &'a str, line: usize, fillers: &'a [&'a str]) -> Self {
        let record = Transcript { line, ..Transcript::default() };
        Self { name, record, fillers, filled: Vec::new(), is_over: false }
    }

    pub fn read(&mut self, line: usize, mut text: &str) -> Result<()> {
        loop {
            text = text.trim_start_matches(is_separator);
            if text.is_empty() {
                return Ok(());
            }
            let Some(rest) = self.token(line, text)? else {
                let word = quoted(text.split(is_separator).next().unwrap_or(text));
                return Err(Failure::Input(located(self.name, line, self.complaint(&word))));
            };
            text = rest;
        }
    }

    /// Reads what `text` starts with, and gives the rest. `None` if that cannot stand here.
    fn token<'t>(&mut self, line: usize, text: &'t str) -> Result<Option<&'t str>> {
        let after = |word: &&str| {
            let (start, rest) = text.split_at_checked(word.len())?;
            start.eq_ignore_ascii_case(word).then_some(rest)
        };
        let letters = usize::from(text.starts_with(|each: char| each.is_ascii_alphabetic()));
        let digits = text[letters..].bytes().take_while(u8::is_ascii_digit).count();
        let (token, rest) = text.split_at(letters + digits);
        if self.is_over {
            Ok(None)
        } else if let Some(spot) = Spot::named(token) {
            self.record.push_alternating(self.name, line, Some(spot)).map(|()| Some(rest))
        } else if let Some(rest) = after(&"pass") {
            self.record.push_alternating(self.name, line, None).map(|()| Some(rest))
        } else if let Some(rest) = RESULTS.iter().find_map(after) {
            self.is_over = true;
            Ok(Some(rest))
        } else if let Some((filler, rest)) =
            self.fillers.iter().find_map(|it| Some((*it, after(it)?)))
            && self.filled.len() < MOST_STEPS
        {
            self.filled.push((self.record.steps.len(), filler));
            Ok(Some(rest))
        } else {
            Ok(count(token).filter(|&label| self.is_label(label)).map(|_| rest))
        }
    }

    /// Lists number either each move or each pair. Any other number shows that a move was lost.
    fn is_label(&self, label: usize) -> bool {
        let place = self.record.steps.len() + self.filled.len() + 1;
        label == place || label == place.div_ceil(2)
    }

    fn complaint(&self, word: &str) -> String {
        if self.is_over {
            return format!("{word} follows the result: start the next game on a new line");
        }
        let number = self.record.steps.len() + 1;
        let formats = match number {
            1 => ", or give an SGF, a psq, a PlayOK or RIF record, a diagram or JSON lines",
            _ => "",
        };
        format!("{word} is neither move {number} nor its number: write points such as h8{formats}")
    }
}

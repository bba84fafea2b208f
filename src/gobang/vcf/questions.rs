//! What a [`Search`] can be asked. Each win is left in [`Search::line`].

use super::Fives;
use super::failures::Allowance;
use super::search::{Cost, Search, Start, UNLIMITED};
use crate::gobang::Colour;
use crate::gobang::renju::Exhausted;

impl Search {
    /// Whether `attacker`, to move in any position that nobody has won, wins by fours.
    pub fn wins(&mut self, attacker: Colour, shortest: bool) -> Result<bool, Exhausted> {
        if let Some(five) = Fives::of(&self.lines, self.rule, attacker).first() {
            self.line.clear();
            self.line.push(five);
            return Ok(true);
        }
        let start = match Fives::of(&self.lines, self.rule, attacker.opponent()) {
            Fives::Many(_) => return Ok(false),
            fives => Start { forced: fives.first(), ..self.start(attacker) },
        };
        let wins = self.wins_within(&start, usize::MAX)?;
        if wins && shortest {
            self.passes(&start, Cost::Fours, 0..(self.line.len() / 2) as Allowance)?;
        }
        Ok(wins)
    }

    /// Whether the attacker wins by at most so many fours.
    pub fn wins_within(&mut self, start: &Start, fours: usize) -> Result<bool, Exhausted> {
        match fours {
            0 => Ok(false),
            1 | 2 => self.passes(start, Cost::Fours, [fours as Allowance - 1]),
            _ if fours <= self.lines.side().pow(2) / 2 => {
                self.passes(start, Cost::Fours, [1, fours as Allowance - 1])
            }
            // Most wins need few jumps, and looking for those first avoids trying every subset of
            // the unrelated fours. Only the last pass is sure to be complete.
            _ => self.passes(start, Cost::Jumps, [0, 1, UNLIMITED]),
        }
    }

    /// How many fours the last win took.
    pub fn fours_in_line(&self) -> usize {
        self.line.len().div_ceil(2)
    }
}

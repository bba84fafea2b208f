//! How the result of a position follows from its options, in a [`Play`] and in a [`Scored`] game.

use super::descent::Recursion;
use super::listing::{Direction, Forward};
use super::results::{number_of, value_of};
use super::{Play, Scored, Turn};
use crate::base::Outcome;

/// A result is the entry of a verdict: 0 for a draw, or else twice the distance, plus 1 for a loss
/// or 2 for a win.
pub(super) struct Verdicts<'a, G: ?Sized>(pub &'a G);

impl<G: Play + ?Sized> Recursion for Verdicts<'_, G> {
    type Move = G::Position;

    #[inline(always)]
    fn key(&self, position: &G::Position) -> u64 {
        self.0.key(position)
    }

    #[inline(always)]
    fn list(&self, position: &G::Position, next: &mut Vec<G::Position>) -> Option<u64> {
        match Forward(self.0).list(position, next) {
            None if !next.is_empty() => None,
            Some(Outcome::Draw) => Some(0),
            None | Some(Outcome::Lose) => Some(1),
            Some(Outcome::Win) => Some(2),
        }
    }

    /// A near loss for the other player is worth most, and a near win least.
    #[inline(always)]
    fn worth(_: &G::Position, entry: u64) -> i64 {
        match entry.cast_signed() {
            0 => 0,
            loss if loss & 1 == 1 => i64::MAX - loss,
            win => win - i64::MAX,
        }
    }

    #[inline(always)]
    fn result(worth: i64) -> u64 {
        match worth {
            0 => 0,
            1.. => (i64::MAX - worth + 3).cast_unsigned(),
            _ => (worth + i64::MAX + 1).cast_unsigned(),
        }
    }
}

/// A result is the number of the lead that the player to move gains.
pub(super) struct Leads<'a, G: ?Sized>(pub &'a G);

impl<G: Scored + ?Sized> Recursion for Leads<'_, G> {
    type Move = Turn<G::Position>;

    #[inline(always)]
    fn key(&self, turn: &Self::Move) -> u64 {
        self.0.key(&turn.to)
    }

    #[inline(always)]
    fn list(&self, turn: &Self::Move, next: &mut Vec<Self::Move>) -> Option<u64> {
        if let Some(due) = self.0.ended(&turn.to) {
            return Some(number_of(due.into()));
        }
        self.0.moves(&turn.to, next);
        next.is_empty().then_some(number_of(0))
    }

    #[inline(always)]
    fn worth(turn: &Self::Move, number: u64) -> i64 {
        let lead = value_of(number);
        i64::from(turn.gain) + if turn.again { lead } else { -lead }
    }

    #[inline(always)]
    fn result(worth: i64) -> u64 {
        number_of(worth)
    }
}

//! How a game ends, and what is asked about it.

use crate::base::Outcome;

/// The default is normal play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Convention {
    /// Who cannot move wins.
    pub misere: bool,
    /// Play may go round in cycles, and endless play is a draw.
    pub draws: bool,
}

impl Convention {
    /// The outcome for a player who cannot move.
    pub fn when_stuck(self) -> Outcome {
        if self.misere { Outcome::Win } else { Outcome::Lose }
    }

    /// The outcome that a stored code stands for; under normal play, also a Grundy value.
    pub fn outcome_of(self, stored: u128) -> Outcome {
        match stored {
            0 => Outcome::Lose,
            2 if self.draws => Outcome::Draw,
            _ => Outcome::Win,
        }
    }
}

/// What a pattern is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Values,
    /// By the game's convention: 0 if the player to move loses, 1 for a win, and 2 for a draw.
    Outcomes,
}

impl Subject {
    /// What a Grundy value comes to.
    #[inline]
    pub fn of(self, value: u32) -> u32 {
        match self {
            Self::Values => value,
            Self::Outcomes => value.min(1),
        }
    }
}

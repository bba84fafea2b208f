//! How a game ends, and who has won it.

use std::fmt;

use super::Game;

/// How a position ends for the player to move, when both play their best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The player to move can force a win.
    Win,
    /// The other player can.
    Lose,
    /// Neither can.
    Draw,
}

impl Outcome {
    /// What tables hold for it.
    pub(crate) const fn code(self) -> u32 {
        match self {
            Self::Lose => 0,
            Self::Win => 1,
            Self::Draw => 2,
        }
    }
}

/// `win`, `lose` or `draw`.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win => "win",
            Self::Lose => "lose",
            Self::Draw => "draw",
        })
    }
}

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

impl Game {
    /// The same moves under misère play: who cannot move wins.
    ///
    /// ```
    /// use pregame_generator::{Game, Outcome, Solver};
    ///
    /// let game = Game::subtraction([1, 2])?.misere();
    /// assert_eq!(Solver::new(&game).outcome([[4]])?.outcome, Outcome::Lose);
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    #[must_use]
    pub fn misere(mut self) -> Self {
        if !std::mem::replace(&mut self.convention.misere, true) {
            self.description.insert_str(0, "misere; ");
        }
        self
    }

    /// The same moves, where play may go round in cycles and endless play is a draw.
    #[must_use]
    pub fn draws(mut self) -> Self {
        if !std::mem::replace(&mut self.convention.draws, true) {
            self.description.insert_str(0, "draws; ");
        }
        self
    }

    /// Whether positions have Grundy values. Under [`misere`](Self::misere) or with
    /// [`draws`](Self::draws) they have only outcomes.
    pub fn has_values(&self) -> bool {
        self.convention == Convention::default()
    }

    pub(crate) fn convention(&self) -> Convention {
        self.convention
    }
}

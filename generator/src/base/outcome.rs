//! Who wins.

use std::fmt;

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

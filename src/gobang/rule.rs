//! The two colours and the three rules.

use core::fmt;

/// A player, and that player's stones. It prints as `Black` or `White`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Colour {
    /// Moves first.
    Black,
    /// Moves second.
    White,
}

impl Colour {
    /// The other colour.
    #[inline]
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Black => "Black",
            Self::White => "White",
        })
    }
}

/// Which rows win. It prints as `freestyle`, `standard` or `renju`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Five or more in a row.
    Freestyle,
    /// Exactly five in a row.
    Standard,
    /// Exactly five for Black, who may not commit a [`Foul`](super::Foul); five or more for White.
    Renju,
}

impl Rule {
    #[inline]
    pub(super) const fn wants_exactly_five(self, colour: Colour) -> bool {
        matches!(self, Self::Standard) || self.restricts(colour)
    }

    /// Whether `colour` has forbidden points.
    #[inline]
    pub(super) const fn restricts(self, colour: Colour) -> bool {
        matches!((self, colour), (Self::Renju, Colour::Black))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Renju => "renju",
        })
    }
}

//! The two colours and the three rules.

use core::fmt;
use core::str::FromStr;

/// A player, and that player's stones. It prints as `Black` or `White`, and parses from those in
/// any case.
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

    const fn name(self) -> &'static str {
        match self {
            Self::Black => "Black",
            Self::White => "White",
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Colour {
    type Err = ParseColourError;

    fn from_str(text: &str) -> Result<Self, ParseColourError> {
        let mut colours = [Self::Black, Self::White].into_iter();
        colours.find(|it| it.name().eq_ignore_ascii_case(text)).ok_or(ParseColourError)
    }
}

/// The text does not name a [`Colour`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseColourError;

impl fmt::Display for ParseColourError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a colour is black or white")
    }
}

impl core::error::Error for ParseColourError {}

/// Which rows win. It prints as `freestyle`, `standard` or `renju`, and parses from those in any
/// case.
///
/// ```
/// use pregame::gobang::{Colour, Rule};
///
/// assert_eq!("Renju".parse(), Ok(Rule::Renju));
/// assert_eq!("white".parse(), Ok(Colour::White));
/// assert!("caro".parse::<Rule>().is_err());
/// ```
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

    const fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Renju => "renju",
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Rule {
    type Err = ParseRuleError;

    fn from_str(text: &str) -> Result<Self, ParseRuleError> {
        let mut rules = [Self::Freestyle, Self::Standard, Self::Renju].into_iter();
        rules.find(|it| it.name().eq_ignore_ascii_case(text)).ok_or(ParseRuleError)
    }
}

/// The text does not name a [`Rule`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseRuleError;

impl fmt::Display for ParseRuleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a rule is freestyle, standard or renju")
    }
}

impl core::error::Error for ParseRuleError {}

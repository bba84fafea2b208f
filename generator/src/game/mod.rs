//! What a game is.

mod custom;
mod options;
#[cfg(feature = "full")]
mod playing;
mod shaped;
#[cfg(feature = "full")]
pub(crate) mod typed;

use std::fmt;
use std::sync::Arc;

use crate::base::plain_names;
use crate::moves::{Convention, Moves, Shape};

pub use custom::{Options, Ruleset};

/// An impartial game: both players have the same moves. Who cannot move loses, unless it is
/// [`misere`](Self::misere).
///
/// | made from | by |
/// |---|---|
/// | rule text, an octal code or a built-in name | [`str::parse`] |
/// | rule text with parameters | [`Game::rules`] |
/// | an octal code | [`Game::octal`] |
/// | a subtraction set | [`Game::subtraction`] |
/// | a set of leaps | [`Game::leaps`] |
/// | a closure | [`Game::from_fn`] |
/// | an implementation of [`Ruleset`] | [`Game::new`] |
///
/// `Display` gives its rules, or the description that it was made with.
#[derive(Clone)]
pub struct Game {
    description: String,
    coordinates: Vec<String>,
    moves: Arc<dyn Moves>,
    shape: Shape,
    convention: Convention,
}

impl Game {
    pub(crate) fn assemble(
        description: &str,
        dimensions: usize,
        moves: Arc<dyn Moves>,
        shape: Shape,
    ) -> Self {
        // Leaps that need not end have no sweep and no proof, and only play shows their cycles.
        let shape = match shape {
            Shape::Leaps(leaps) if leaps.descent().is_none() => Shape::Unknown,
            other => other,
        };
        Self {
            description: description.trim().to_owned(),
            coordinates: plain_names(dimensions).iter().map(|&name| name.to_owned()).collect(),
            moves,
            shape,
            convention: Convention::default(),
        }
    }

    /// How many coordinates a position has: from 1 to 8.
    pub fn dimensions(&self) -> usize {
        self.coordinates.len()
    }

    /// The coordinates' names in the first rule, or else `n`; or `x`, `y` and `z`; or `x1` to
    /// `x8`.
    pub fn coordinate_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.coordinates.iter().map(String::as_str)
    }

    /// How far out the rules may still hold a surprise, or 0 if that is not known.
    pub(crate) fn largest_constant(&self) -> u64 {
        self.shape.longest_move().max(self.moves.largest_constant())
    }

    pub(crate) fn moves(&self) -> &dyn Moves {
        &*self.moves
    }

    pub(crate) fn shape(&self) -> &Shape {
        &self.shape
    }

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

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.description)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Game").field(&self.description).finish()
    }
}

//! What a game is.

mod convention;
mod custom;
pub(crate) mod heaps;
pub(crate) mod leaps;
pub(crate) mod moves;
mod octal;
mod options;
#[cfg(feature = "full")]
pub(crate) mod sums;

use std::fmt;
use std::sync::Arc;

pub(crate) use convention::Convention;
pub use convention::Outcome;
pub use custom::{Options, Ruleset};
use heaps::Heaps;
use leaps::Leaps;
use moves::Moves;

use crate::space::plain_names;
#[cfg(feature = "full")]
use crate::{relation::Relation, rules::Program};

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
    /// The same moves as rules, if they were typed, and their relation, if they have one.
    #[cfg(feature = "full")]
    typed: Option<(Arc<Program>, Option<Arc<Relation>>)>,
}

/// A form of the rules that has a faster solver or a proof. It has exactly the game's moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Heaps(Heaps),
    Leaps(Leaps),
    Unknown,
}

impl Shape {
    /// The largest fixed amount by which a move changes a coordinate, or 0 if none is known.
    fn longest_move(&self) -> u64 {
        match self {
            Self::Heaps(heaps) => heaps.digits().largest_take(),
            Self::Leaps(it) => {
                it.leaps.as_flattened().iter().fold(0, |most, it| it.unsigned_abs().max(most))
            }
            Self::Unknown => 0,
        }
    }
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
            #[cfg(feature = "full")]
            typed: None,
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

    #[cfg(feature = "full")]
    pub(crate) fn typed_as(
        self,
        coordinates: Vec<String>,
        program: Arc<Program>,
        relation: Option<Relation>,
    ) -> Self {
        let convention = program.rules.convention;
        Self { coordinates, convention, typed: Some((program, relation.map(Arc::new))), ..self }
    }

    #[cfg(feature = "full")]
    pub(crate) fn program(&self) -> Option<&Program> {
        Some(&self.typed.as_ref()?.0)
    }

    #[cfg(feature = "full")]
    pub(crate) fn relation(&self) -> Option<&Relation> {
        self.typed.as_ref()?.1.as_deref()
    }

    /// The largest fixed amount by which a move changes a coordinate, or 0 if none is known.
    pub(crate) fn longest_move(&self) -> u64 {
        let longest = self.shape.longest_move();
        #[cfg(feature = "full")]
        let longest = longest.max(self.program().map_or(0, Program::longest_move));
        longest
    }

    pub(crate) fn moves(&self) -> &dyn Moves {
        &*self.moves
    }

    pub(crate) fn shape(&self) -> &Shape {
        &self.shape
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

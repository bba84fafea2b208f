//! Whole positions: multisets of parts, for play in which values do not XOR.
//!
//! A part with no move is left out, since it changes no outcome and no distance.

mod interner;
mod play;

use std::ops::Range;

use crate::base::meter::bytes_of;
use crate::base::space::{join, spell};
use crate::game::Game;
use interner::Interner;

pub(crate) use play::{Cursor, Play};

/// Wholes are numbered from 0, in the order in which they are met.
pub(crate) type Whole = u32;

/// The wholes that have been met. It stays sound after an error.
pub(crate) struct Sums {
    /// The coordinates of each part.
    parts: Interner<u64>,
    states: Vec<State>,
    /// The numbers of each whole's parts, in order, each as often as it stands.
    wholes: Interner<u32>,
    /// What the moves in each listed part leave.
    options: Vec<Whole>,
    /// The bytes that the caller holds, which count toward the limit with these.
    pub beside: u64,
}

/// What is known of a part.
#[derive(Clone, Debug, PartialEq, Eq)]
enum State {
    Unseen,
    Excluded,
    /// It is part of the game.
    Admitted,
    Stuck,
    Movable,
    /// Its place among the options.
    Listed(Range<u32>),
}

impl Sums {
    pub fn new() -> Self {
        let (parts, wholes) = (Interner::new(), Interner::new());
        Self { parts, states: Vec::new(), wholes, options: Vec::new(), beside: 0 }
    }

    /// Always of the same `game`.
    pub fn play<'a>(&'a mut self, game: &'a Game) -> Play<'a> {
        Play::new(game, self)
    }

    /// How many wholes have been met.
    pub fn len(&self) -> usize {
        self.wholes.len()
    }

    pub fn bytes(&self) -> u64 {
        self.parts.bytes() + bytes_of(&self.states) + self.wholes.bytes() + bytes_of(&self.options)
    }

    /// The coordinates of each part. A whole has a move if and only if it has a part.
    pub fn parts(&self, whole: Whole) -> impl ExactSizeIterator<Item = &[u64]> {
        self.wholes.get(whole).iter().map(|&part| self.parts.get(part))
    }

    /// `3 + 5`, for a message.
    pub fn spell(&self, whole: Whole) -> String {
        join(self.parts(whole).map(spell), " + ")
    }

    fn all_bytes(&self) -> u64 {
        self.beside + self.bytes()
    }
}

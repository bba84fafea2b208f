//! Bouton's theorem for misère Nim: it is played as Nim is, until every heap is 0 or 1. Then the
//! player to move loses if the ones are odd.

use super::Proved;
use crate::game::Game;
use crate::moves::{ENDLESS, Shape};

/// A misère game in which every coordinate is a heap of Nim.
pub(crate) struct MisereNim {
    /// The least that each coordinate may be, which is its empty heap.
    pub empty: Vec<u64>,
}

/// All that the theorem needs to know of some heaps.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    xor: u64,
    /// How many heaps are larger than 1.
    large: usize,
}

impl Tally {
    pub fn with(self, heap: u64) -> Self {
        Self { xor: self.xor ^ heap, large: self.large + usize::from(heap > 1) }
    }

    pub fn without(self, heap: u64) -> Self {
        Self { xor: self.xor ^ heap, large: self.large - usize::from(heap > 1) }
    }

    /// The one heap beside which these are lost.
    pub fn losing_heap(self) -> u64 {
        self.xor ^ u64::from(self.large == 0)
    }
}

impl MisereNim {
    pub fn of(game: &Game) -> Option<Proved<Self>> {
        let empty = match game.dimensions() {
            _ if !game.convention().misere => None,
            1 => empty_heap(game).map(|it| vec![it]),
            _ => game.groups()?.iter().map(|group| empty_heap(&group.game)).collect(),
        };
        Some(Proved(Self { empty: empty? }))
    }

    /// `None` if a part is not in the game.
    pub fn tally(&self, parts: &[u64]) -> Option<Tally> {
        let mut heaps = parts.iter().zip(self.empty.iter().cycle());
        heaps.try_fold(Tally::default(), |all, (it, &empty)| Some(all.with(it.checked_sub(empty)?)))
    }
}

/// The least heap of a game that is Nim.
fn empty_heap(game: &Game) -> Option<u64> {
    let Shape::Heaps(heaps) = game.shape() else { return None };
    let digits = heaps.digits();
    let is_nim = digits.floor() == Some(digits.least) && *digits.shrinks == [[1, ENDLESS]];
    is_nim.then_some(digits.least)
}

//! Games that are given as lists of moves, under each kind of key.

use pregame_generator::{Outcome, Play, Retrograde, Turn};
use proptest::collection::vec;
use proptest::prelude::*;

use super::oracle::Node;

/// Each takes the store a different way.
#[derive(Clone, Copy, Debug)]
pub enum Keys {
    /// Over all 64 bits. 0 and `u64::MAX` are among them.
    Scattered,
    Dense,
    /// With `keys_below`.
    Bounded,
    /// With a bound that no array could reach.
    LooselyBounded,
    /// Dense, but for one in a thousand.
    NearlyDense,
}

pub const ALL_KEYS: [Keys; 5] =
    [Keys::Scattered, Keys::Dense, Keys::Bounded, Keys::LooselyBounded, Keys::NearlyDense];

impl Keys {
    pub fn any() -> impl Strategy<Value = Self> {
        prop::sample::select(&ALL_KEYS[..])
    }

    pub fn of(self, node: usize) -> u64 {
        match self {
            Self::Scattered if node == 1 => u64::MAX,
            Self::Scattered => (node as u64).wrapping_mul(0x2545_f491_4f6c_dd1d),
            Self::NearlyDense if node % 1000 == 999 => (node as u64) << 32,
            _ => node as u64,
        }
    }

    /// For a game of `len` positions.
    pub fn solver<G>(self, game: &G, len: usize, threads: usize) -> Retrograde<'_, G> {
        let solver = Retrograde::new(game).threads(threads);
        match self {
            Self::Bounded => solver.keys_below(len as u64),
            Self::LooselyBounded => solver.keys_below(u64::MAX),
            _ => solver,
        }
    }
}

#[derive(Debug)]
pub struct Listed {
    pub nodes: Vec<Node>,
    pub keys: Keys,
    /// Those that are over are among them, and so are some twice.
    pub sources: Option<Vec<Vec<usize>>>,
}

impl Listed {
    pub fn new(nodes: Vec<Node>, keys: Keys, has_unmoves: bool) -> Self {
        let mut sources = vec![Vec::new(); nodes.len()];
        for (from, (_, moves)) in nodes.iter().enumerate() {
            for &to in moves {
                sources[to].extend(std::iter::repeat_n(from, 1 + usize::from(from % 3 == 0)));
            }
        }
        Self { nodes, keys, sources: has_unmoves.then_some(sources) }
    }
}

impl Play for Listed {
    type Position = usize;

    fn key(&self, node: &usize) -> u64 {
        self.keys.of(*node)
    }

    fn ended(&self, node: &usize) -> Option<Outcome> {
        self.nodes[*node].0
    }

    fn moves(&self, node: &usize, next: &mut Vec<usize>) {
        assert!(next.is_empty() && self.ended(node).is_none());
        next.extend(&self.nodes[*node].1);
    }

    fn unmoves(&self, node: &usize, before: &mut Vec<usize>) -> bool {
        assert!(before.is_empty());
        self.sources.as_ref().map(|sources| before.extend(&sources[*node])).is_some()
    }
}

/// With a few starts.
pub fn graphs(len: usize) -> impl Strategy<Value = (Vec<Node>, Vec<usize>)> {
    let outcome = prop::sample::select(&[Outcome::Win, Outcome::Lose, Outcome::Draw][..]);
    let node = (prop::option::weighted(0.1, outcome), vec(0..len, 0..6));
    (vec(node, len), vec(0..len, 0..4))
}

/// Turns each move into one to a later position.
pub fn without_cycles(mut nodes: Vec<Node>) -> Vec<Node> {
    let len = nodes.len();
    for (from, (_, moves)) in nodes.iter_mut().enumerate() {
        moves.retain(|_| from + 1 < len);
        moves.iter_mut().for_each(|to| *to = from + 1 + *to % (len - from - 1));
    }
    nodes
}

/// A game of numbers with no ending but having no move. The key is the low 32 bits.
pub struct Numbers<F>(pub F);

impl<F: Fn(u64) -> I + Sync, I: IntoIterator<Item = u64>> Play for Numbers<F> {
    type Position = u64;

    fn key(&self, number: &u64) -> u64 {
        number & 0xffff_ffff
    }

    fn ended(&self, _: &u64) -> Option<Outcome> {
        None
    }

    fn moves(&self, number: &u64, next: &mut Vec<u64>) {
        next.extend(self.0(*number));
    }
}

impl<F: Fn(u64) -> I + Sync, I: IntoIterator<Item = u64>> pregame_generator::Puzzle for Numbers<F> {
    type Position = u64;

    fn key(&self, number: &u64) -> u64 {
        *number
    }

    fn unmoves(&self, number: &u64, before: &mut Vec<u64>) {
        before.extend(self.0(*number));
    }
}

/// Each move gains a point.
impl<F: Fn(u64) -> I + Sync, I: IntoIterator<Item = u64>> pregame_generator::Scored for Numbers<F> {
    type Position = u64;

    fn key(&self, number: &u64) -> u64 {
        *number
    }

    fn ended(&self, _: &u64) -> Option<i32> {
        None
    }

    fn moves(&self, number: &u64, next: &mut Vec<Turn<u64>>) {
        next.extend(self.0(*number).into_iter().map(|to| Turn { to, gain: 1, again: true }));
    }
}

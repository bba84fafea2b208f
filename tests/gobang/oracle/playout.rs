//! Three plies on a board with no edge, by playing every move that could matter.

use std::collections::{BTreeMap, BTreeSet};

use pregame::gobang::Colour::{Black, White};
use pregame::gobang::{Colour, Stone};

use super::DIRECTIONS;

type Move = (i64, i64);

#[derive(Clone)]
pub struct Endless(BTreeMap<Move, Colour>);

impl Endless {
    pub fn of(stones: &[Stone]) -> Self {
        Self(stones.iter().map(|it| ((it.x.into(), it.y.into()), it.colour)).collect())
    }

    pub fn with(&self, point: Move, colour: Colour) -> Self {
        let mut next = self.clone();
        assert_eq!(next.0.insert(point, colour), None, "{point:?} is taken");
        next
    }

    pub fn makes_five(&self, (x, y): Move, colour: Colour) -> bool {
        DIRECTIONS.iter().any(|&(dx, dy)| {
            let is_own = |n: i64| self.0.get(&(x + n * dx, y + n * dy)) == Some(&colour);
            (1..).take_while(|&n| is_own(n)).count() + (1..).take_while(|&n| is_own(-n)).count()
                >= 4
        })
    }

    /// The empty points within two steps of a stone. Three stones of a five leave none further.
    fn moves(&self) -> BTreeSet<Move> {
        let steps =
            || DIRECTIONS.iter().flat_map(|&(dx, dy)| (-2..=2).map(move |n| (n * dx, n * dy)));
        let near = self.0.keys().flat_map(|&(x, y)| steps().map(move |(dx, dy)| (x + dx, y + dy)));
        near.filter(|point| !self.0.contains_key(point)).collect()
    }

    fn can_win(&self, colour: Colour) -> bool {
        // A point that makes five is next to one of that colour's stones.
        let own = self.0.iter().filter(|it| *it.1 == colour);
        own.flat_map(|(&(x, y), _)| DIRECTIONS.map(|(dx, dy)| [(x + dx, y + dy), (x - dx, y - dy)]))
            .flatten()
            .any(|point| !self.0.contains_key(&point) && self.makes_five(point, colour))
    }

    /// Who wins if Black plays `first`, and both then play their best.
    pub fn winner_after(&self, first: Move) -> Option<Colour> {
        let played = self.with(first, Black);
        if self.makes_five(first, Black) {
            Some(Black)
        } else if played.can_win(White) {
            Some(White)
        } else {
            let loses = |reply| played.with(reply, White).can_win(Black);
            played.moves().into_iter().all(loses).then_some(Black)
        }
    }

    pub fn winner(&self) -> Option<Colour> {
        let outcomes = self.moves().into_iter().map(|first| self.winner_after(first));
        outcomes.max_by_key(|&winner| (winner == Some(Black), winner.is_none())).flatten()
    }
}

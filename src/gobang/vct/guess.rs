//! First guesses at proof numbers. They order the search, and never change its answer.

use super::numbers::Numbers;
use crate::gobang::vcf::Search;
use crate::gobang::{Colour, Point, Shape};

/// A move, and a guess at the numbers of the position after it.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub point: Point,
    success: u8,
    failure: u8,
}

/// Divided by a move's promise, this guesses the work of showing that the move succeeds.
const SCALE: u32 = 400;

impl Move {
    pub const fn forced(point: Point) -> Self {
        Self { point, success: 4, failure: 4 }
    }

    /// Most of these turn out to be no threat, so each is cheap to refute.
    pub fn attack(search: &Search, point: Point, attacker: Colour) -> Self {
        Self { point, success: 1, failure: (SCALE / (promise(search, point, attacker) + 4)) as u8 }
    }

    /// A good defence stands where either player would like a stone. A four seldom saves the game.
    pub fn defence(search: &Search, point: Point, is_four: bool) -> Self {
        let promise = promise(search, point, Colour::Black) + promise(search, point, Colour::White);
        Self { point, success: if is_four { 2 } else { 8 }, failure: (SCALE / (promise + 8)) as u8 }
    }

    pub fn guess(self) -> Numbers {
        Numbers { success: self.success.into(), failure: self.failure.into() }
    }
}

/// How much a stone builds: at most 96, so that no guess is 0, which would be a proof.
fn promise(search: &Search, point: Point, colour: Colour) -> u32 {
    let worth = |shape| match shape {
        Shape::Nothing | Shape::Overline => 0,
        Shape::ClosedTwo => 2,
        Shape::OpenTwo => 6,
        Shape::ClosedThree => 8,
        Shape::OpenThree => 20,
        Shape::Four | Shape::DoubleFour | Shape::OpenFour | Shape::Five => 24,
    };
    let patterns = search.lines.patterns(point, search.rule, colour);
    patterns.iter().map(|pattern| worth(pattern.shape())).sum()
}

//! First guesses at proof numbers. They order the search, and never change its answer.

use super::proof_numbers::ProofNumbers;
use crate::gobang::vcf::Search;
use crate::gobang::{Colour, Point, Shape};

/// A move, and a guess at the numbers of the position after it.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub point: Point,
    proof: u8,
    disproof: u8,
}

/// Divided by a move's promise, this guesses the work of showing that the move succeeds.
const SCALE: u32 = 400;

impl Candidate {
    pub const fn forced(point: Point) -> Self {
        Self { point, proof: 4, disproof: 4 }
    }

    /// Most of these turn out to be no threat, so each is cheap to refute.
    pub fn attack(search: &Search, point: Point, attacker: Colour) -> Self {
        Self { point, proof: 1, disproof: (SCALE / (promise(search, point, attacker) + 4)) as u8 }
    }

    /// A good defence stands where either player would like a stone. A four seldom saves the game.
    pub fn defence(search: &Search, point: Point, is_four: bool) -> Self {
        let promise = promise(search, point, Colour::Black) + promise(search, point, Colour::White);
        Self { point, proof: if is_four { 2 } else { 8 }, disproof: (SCALE / (promise + 8)) as u8 }
    }

    pub fn guess(self) -> ProofNumbers {
        ProofNumbers { proof: self.proof.into(), disproof: self.disproof.into() }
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

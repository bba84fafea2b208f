//! An automaton that fits all that was solved, where none could be proved.

use super::guess::Sample;
use super::lists::MarkedPositions;
use super::numerations::RuleConstants;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::base::space::Size;
use crate::game::Game;
use crate::pattern::PASSES;
use crate::rules::analysis::relation::Atom;
use crate::table::automaton::{Automaton, Numeration};
use crate::table::grid::Grid;

/// The guess comes from at most this many positions.
const MOST_SAMPLED: u64 = 1 << 18;

/// An automaton that gives all of `grid`, though it was guessed from half of each side at most.
pub(super) fn observe(
    game: &Game,
    grid: &Grid,
    meter: &mut Meter<'_>,
) -> Result<Option<Automaton>> {
    let hints = game.relation().map(RuleConstants::of).unwrap_or_default();
    // A side that reaches where `where` ends the board is as good as endless.
    let is_whole = |axis: usize, side: u64| {
        let bounds = game.relation().map(|it| it.domain.bounds_of(&Atom::Coordinate(axis)));
        bounds.is_some_and(|[_, last]| last.is_some_and(|last| last < side.into()))
    };
    let sides = || grid.size.sides().iter().copied().enumerate();
    let open = sides().filter(|&(axis, side)| !is_whole(axis, side));
    let Some(shortest) = open.map(|(_, side)| side).min() else { return Ok(None) };
    let corner =
        |limit: u64| Size::of(&sides().map(|(_, side)| side.min(limit)).collect::<Vec<_>>());
    let mut side = shortest / 2;
    while corner(side).volume() > MOST_SAMPLED {
        side /= 2;
    }
    if u128::from(side / PASSES) < hints.largest.max(game.largest_constant().into()) {
        return Ok(None);
    }
    let (listed, dimensions) =
        (MarkedPositions::of(grid, corner(side), |_| true), game.dimensions());
    let excludes_none = grid.values().all(|value| value.is_some());
    let fits = |guess: &Automaton| {
        let is_right = |it: &[u64]| guess.value(it) == grid.value(it).map(u128::from);
        (guess.is_total() || !excludes_none) && grid.size.points().all(|it| is_right(&it))
    };
    let others = hints
        .others(dimensions)
        .into_iter()
        .filter(|&it| it.is_base() || it == Numeration::ZECKENDORF);
    for numeration in hints.base(dimensions).into_iter().chain(others) {
        let Some(sample) = Sample::within(side, numeration, dimensions) else { continue };
        // A guess that one digit fewer would not have given is still changing.
        let shorter = Sample { digits: sample.digits.saturating_sub(1), ..sample };
        if let Some(guess) = shorter.guess_from(&listed, meter)?
            && sample.guess_from(&listed, meter)?.as_ref() == Some(&guess)
            && fits(&guess)
        {
            return Ok(Some(guess));
        }
    }
    Ok(None)
}

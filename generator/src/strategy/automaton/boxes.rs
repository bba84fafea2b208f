//! Solves ever larger boxes of a game, to guess from.

use super::diagrams::{Diagrams, Listed, Node};
use super::numerations::Hints;
use super::symbolic::Symbolic;
use crate::error::Result;
use crate::game::Game;
use crate::meter::Meter;
use crate::proof::Subject;
use crate::proof::automaton::{Logic, Moves, Sum, Test, tracks};
use crate::space::Size;
use crate::strategy::solve_box;
use crate::table::automaton::Numeration;
use crate::table::grid::Grid;

pub(super) struct Boxes<'g> {
    game: &'g Game,
    /// What the marks are: every position's value, or just 0 for the lost ones.
    pub subject: Subject,
    pub diagrams: Diagrams,
    /// Without it, the game splits, and is solved position by position.
    symbolic: Option<Symbolic>,
}

/// A solved box, in the home base.
#[derive(Clone, Copy)]
pub(super) struct Solved {
    pub root: Node,
    pub digits: usize,
    pub largest: u32,
}

impl<'g> Boxes<'g> {
    pub fn new(
        game: &'g Game,
        subject: Subject,
        moves: &Moves,
        hints: &Hints,
        meter: &mut Meter<'_>,
    ) -> Result<Self> {
        let headroom = moves.numeration.digits(hints.largest).len() + 1;
        let symbolic = Symbolic::new(moves, game.convention().misere, headroom, meter)?;
        let subject = if symbolic.is_some() { subject } else { Subject::Values };
        Ok(Self { game, subject, diagrams: Diagrams::new(moves.numeration.radix()), symbolic })
    }

    /// The positions of at most `digits` digits. `None` if that is beyond the method.
    pub fn solve(
        &mut self,
        moves: &Moves,
        digits: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Solved>> {
        if let Some(symbolic) = &mut self.symbolic {
            let (root, largest) =
                symbolic.solve(&mut self.diagrams, self.subject, digits, meter)?;
            return Ok(Some(Solved { root, digits, largest }));
        }
        let home = moves.numeration;
        let sides: Result<Vec<u64>> =
            (0..moves.dimensions).map(|axis| side(moves, axis, digits, meter)).collect();
        let size = Size::of(&sides?);
        meter.hold(size.volume().saturating_mul(BYTES_A_POSITION))?;
        let grid = solve_box(self.game, Subject::Values, size, meter)?;
        let root = self.diagrams.of_list(&listed(&grid, size), home, digits, meter)?;
        Ok(root.map(|root| Solved { root, digits, largest: grid.max_value().unwrap_or(0) }))
    }
}

/// What a position takes while it is listed and sorted.
pub(super) const BYTES_A_POSITION: u64 = 128;

/// The values of `grid` within `size`.
pub(super) fn listed(grid: &Grid, size: Size) -> Listed {
    let mut listed = Listed::default();
    for position in size.points() {
        grid.value(&position).into_iter().for_each(|value| listed.push(&position, value));
    }
    listed
}

pub(super) fn side_of(numeration: Numeration, digits: usize) -> u64 {
    numeration.narrow_places().get(digits).copied().unwrap_or(u64::MAX)
}

/// A coordinate that `where` keeps small needs no long side.
fn side(moves: &Moves, axis: usize, digits: usize, meter: &mut Meter<'_>) -> Result<u64> {
    let logic = &mut Logic { numeration: moves.numeration, meter };
    for side in (0..digits).map(|digits| side_of(moves.numeration, digits)) {
        let past = Sum { constant: -i128::from(side), ..Sum::of(tracks::coordinate(0, axis)) };
        let past = logic.compare(&past, Test::NotNegative)?;
        if logic.and(&moves.domain, &past)?.is_empty() {
            return Ok(side);
        }
    }
    Ok(side_of(moves.numeration, digits))
}

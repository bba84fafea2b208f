//! Finds the moves that bring a sum's value to 0.

use crate::error::{ErrorKind, Result};
use crate::game::Game;
use crate::game::heaps::{HeapMove, Heaps};
use crate::game::moves::Sink;
use crate::meter::Meter;
use crate::pattern::forms::Periodic;
use crate::space::Point;

const MOST_MOVES: usize = 10;

/// A move in one position of a sum.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// Which of the positions to move in, counted from 0.
    pub index: usize,
    /// The parts that the move leaves in its place, as the rules spell them.
    pub to: Vec<Vec<u64>>,
}

/// Which options to try.
#[derive(Clone, Copy)]
pub(super) enum Reach<'a> {
    Everything,
    /// Enough to meet every value that an option of a heap has, however large the heap.
    OnePeriod(&'a Heaps, &'a Periodic),
}

/// At most ten, and at least one if the `values` are right and their sum is not 0.
pub(super) fn winning_moves(
    game: &Game,
    positions: &[Point],
    values: &[u128],
    look_up: &mut dyn FnMut(Point) -> Result<Option<u128>>,
    reach: Reach<'_>,
    meter: Meter<'_>,
) -> Result<Vec<Move>> {
    let sum = values.iter().fold(0, |sum, value| sum ^ value);
    let mut finder = Finder { game, look_up, meter, index: 0, wanted: 0, moves: Vec::new() };
    let mut list_options = game.moves().lister();
    // A position whose value must fall is sure to have a move, so those come first.
    let must_fall = |&index: &usize| values[index] ^ sum < values[index];
    let must_rise = |&index: &usize| values[index] ^ sum > values[index];
    let mut setback = None;
    for index in (0..values.len()).filter(must_fall).chain((0..values.len()).filter(must_rise)) {
        (finder.index, finder.wanted) = (index, values[index] ^ sum);
        let listed = match reach {
            Reach::Everything => list_options(positions[index], &mut finder),
            Reach::OnePeriod(heaps, periodic) => {
                finder.try_heap(positions[index][0], heaps, periodic)
            }
        };
        match listed {
            // One winning move is enough, even if others cost too much or leave 64 bits.
            Err(error) if error.is_over_budget() => {
                setback = Some(error);
                break;
            }
            Err(error) if error.kind() == ErrorKind::Arithmetic => setback = Some(error),
            other => other?,
        }
        if finder.moves.len() == MOST_MOVES {
            break;
        }
    }
    finder.moves.sort_by_key(|found| found.index);
    setback.filter(|_| finder.moves.is_empty()).map_or(Ok(finder.moves), Err)
}

struct Finder<'a, 'm> {
    game: &'a Game,
    look_up: &'a mut dyn FnMut(Point) -> Result<Option<u128>>,
    meter: Meter<'m>,
    /// The position whose options are coming in, and the value that a winning one has.
    index: usize,
    wanted: u128,
    moves: Vec<Move>,
}

impl Finder<'_, '_> {
    fn try_heap(&mut self, heap: u64, heaps: &Heaps, periodic: &Periodic) -> Result<()> {
        if heaps.moves.contains(&HeapMove::AnySmaller) {
            // In Nim and Lasker's Nim, the heap that has a value is within one of that value.
            let near =
                (self.wanted.saturating_sub(1)..=self.wanted + 1).filter(|&it| it < heap.into());
            near.into_iter().try_for_each(|smaller| self.option(&[[smaller as u64, 0, 0]]))?;
        }
        // Moving a period from the smaller part of a split to the larger keeps its value.
        heaps.send(heap, periodic.repeat.len() + 1, self)
    }
}

impl<'m> Sink<'m> for Finder<'_, 'm> {
    fn meter(&mut self) -> &mut Meter<'m> {
        &mut self.meter
    }

    fn option(&mut self, parts: &[Point]) -> Result<()> {
        if self.moves.len() == MOST_MOVES {
            return self.meter.spend(20);
        }
        self.meter.spend(50 + 50 * parts.len() as u64)?;
        // The other parts of an option that is no move may never have been reached.
        for &part in parts {
            if !self.game.moves().contains(part, &mut self.meter)? {
                return Ok(());
            }
        }
        let mut value = 0;
        for &part in parts {
            let Some(part) = (self.look_up)(part)? else { return Ok(()) };
            value ^= part;
        }
        if value == self.wanted {
            self.meter.spend(500)?;
            let to: Vec<_> =
                parts.iter().map(|part| part[..self.game.dimensions()].to_vec()).collect();
            let sorted = |parts: &[Vec<u64>]| {
                let mut parts = parts.to_vec();
                parts.sort_unstable();
                parts
            };
            let is_same =
                |other: &Move| other.index == self.index && sorted(&other.to) == sorted(&to);
            if !self.moves.iter().any(is_same) {
                self.moves.push(Move { index: self.index, to });
            }
        }
        Ok(())
    }
}

//! Positions and their winning moves, from a solution of each smaller game.

use super::{Axes, Component};
use crate::base::cost;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::base::space::Point;
use crate::game::Game;
use crate::methods::question::{Question, Try};
use crate::methods::solution::{Aim, Solution};
use crate::methods::winning::{Move, MoveList, by_promise};
use crate::moves::{Listing, Subject, finished};
use crate::proof::Proved;

pub(super) fn solve(
    question: &Question<'_>,
    components: Vec<Component>,
    positions: &[u64],
    meter: &mut Meter<'_>,
) -> Try<Box<dyn Solution>> {
    let (mut solutions, mut groups) = (Vec::new(), Vec::new());
    for component in components {
        let mut parts = Vec::new();
        for position in positions.chunks_exact(question.game.dimensions()) {
            component.groups.iter().for_each(|axes| parts.extend(&*axes.of(position)));
        }
        // Several methods may try each game, and others come after this one.
        let smaller = component.question(question);
        let solution = meter.share(meter.left() / 2, |meter| smaller.positions(&parts, meter))?;
        groups.extend(component.groups.into_iter().map(|axes| (solutions.len(), axes)));
        solutions.push((component.game, solution));
    }
    Ok(Box::new(SumOfGroups { solutions, groups }))
}

struct SumOfGroups {
    /// Each smaller game, and what is known of it.
    solutions: Vec<(Game, Box<dyn Solution>)>,
    /// Each group of coordinates, with the number of its game.
    groups: Vec<(usize, Axes)>,
}

impl SumOfGroups {
    /// The value of each group of `position`, or `None` if it is not in the game.
    fn values(&mut self, position: &[u64], meter: &mut Meter<'_>) -> Result<Option<Vec<u128>>> {
        let value = |(number, axes): &(usize, Axes)| {
            meter.spend(cost::JUDGED_PART)?;
            let (game, solution) = &mut self.solutions[*number];
            solution.value(game, &axes.of(position), meter)
        };
        self.groups.iter().map(value).collect()
    }
}

impl Solution for SumOfGroups {
    fn subject(&self) -> Subject {
        Subject::Values
    }

    fn value(&mut self, game: &Game, parts: &[u64], meter: &mut Meter<'_>) -> Result<Option<u128>> {
        let mut total = 0;
        for part in parts.chunks_exact(game.dimensions()) {
            let Some(values) = self.values(part, meter)? else { return Ok(None) };
            total = values.iter().fold(total, |total, value| total ^ value);
        }
        Ok(Some(total))
    }

    fn covers(&self, position: &[u64]) -> bool {
        self.groups
            .iter()
            .all(|(number, axes)| self.solutions[*number].1.covers(&axes.of(position)))
    }

    fn proof(&self) -> Option<Proved<()>> {
        self.solutions.iter().map(|(_, solution)| solution.proof()).reduce(Option::and)?
    }

    fn add_moves(&mut self, _: &Game, aim: Aim<'_>, moves: &mut MoveList<'_, '_>) -> Listing {
        let values = self.values(aim.from, moves.meter)?.unwrap_or_default();
        let change = values.iter().fold(aim.wanted, |total, value| total ^ value);
        for group in by_promise(&values, change) {
            let (number, axes) = &self.groups[group];
            let ((game, solution), from) = (&mut self.solutions[*number], axes.of(aim.from));
            let mut own = MoveList::new(game, moves.meter);
            own.enough_work = moves.enough_work;
            let within = Aim { from: &from, beside: &[], wanted: values[group] ^ change };
            let listed = finished(solution.add_moves(game, within, &mut own));
            moves.passes_64_bits |= own.passes_64_bits;
            for Move { to, .. } in own.moves {
                let mut option = Point::of(aim.from);
                axes.0.iter().zip(&to[0]).for_each(|(&axis, &it)| option[axis] = it);
                moves.add(&option, 0)?;
            }
            listed?;
        }
        Ok(())
    }
}

//! Misère Nim, for any number of heaps of any size.

use super::winning::MoveList;
use super::{Aim, Method, Question, Role, Solution, Stop, Try};
use crate::base::{Meter, Point, Result};
use crate::game::Game;
use crate::moves::{Listing, Subject};
use crate::proof::Proved;
use crate::proof::bouton::{MisereNim, Tally};

pub(super) const METHOD: Method =
    Method { positions: Some(solve), sum: Some(solve), ..Method::new("bouton", Role::Formula) };

fn solve(question: &Question, _: &[u64], _: &mut Meter) -> Try<Box<dyn Solution>> {
    Ok(Box::new(MisereNim::of(question.game).ok_or(Stop::Declined("the game is not misère Nim"))?))
}

impl MisereNim {
    /// The winning moves in `from`, which is among `all` the heaps.
    fn winning_options(&self, all: Tally, from: &[u64]) -> impl Iterator<Item = Point> {
        self.empty.iter().enumerate().filter_map(move |(axis, empty)| {
            let (heap, mut option) = (from[axis] - empty, Point::of(from));
            option[axis] = empty + Some(all.without(heap).losing_heap()).filter(|&it| it < heap)?;
            Some(option)
        })
    }
}

impl Solution for Proved<MisereNim> {
    fn subject(&self) -> Subject {
        Subject::Outcomes
    }

    fn value(&mut self, _: &Game, parts: &[u64], _: &mut Meter) -> Result<Option<u128>> {
        Ok(self.pattern().tally(parts).map(|all| (all.losing_heap() != 0).into()))
    }

    fn judges_sums(&self) -> bool {
        true
    }

    fn proof(&self) -> Option<Proved<()>> {
        Some(self.seal())
    }

    fn add_moves(&mut self, _: &Game, aim: Aim, moves: &mut MoveList) -> Listing {
        let nim = self.pattern();
        let Some(all) = nim.tally(&[aim.beside, aim.from].concat()) else { return Ok(()) };
        nim.winning_options(all, aim.from).try_for_each(|option| moves.add(&option, 0))
    }

    fn promising(&self, sum: &[u64]) -> Option<Vec<usize>> {
        let nim = self.pattern();
        let (all, parts) = (nim.tally(sum)?, sum.chunks_exact(nim.empty.len()).enumerate());
        let winning = parts.filter(|(_, from)| nim.winning_options(all, from).next().is_some());
        Some(winning.map(|(index, _)| index).collect())
    }
}

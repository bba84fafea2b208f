//! Misère Nim, for any number of heaps of any size.

use super::{Aim, Guide, Known, Question, Reply, Scope, Solution};
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::base::space::{Point, Size};
use crate::game::Game;
use crate::moves::{Listing, Sink};
use crate::proof::bouton::{MisereNim, Tally};

pub(super) fn attempt(question: &Question<'_>, meter: &mut Meter<'_>) -> Result<Reply> {
    let Some(nim) = MisereNim::of(question.game) else {
        return Ok(Reply::Declined("the game is not misère Nim"));
    };
    let guide = Box::new(nim.pattern().clone());
    let known = match question.scope {
        Scope::Positions(_) | Scope::Sum(_) => Known::Theorem(nim.into_rule()),
        _ if question.game.dimensions() > 1 => {
            return Ok(Reply::Declined("the theorem gives no table of several heaps"));
        }
        _ => {
            let period = nim.period(meter)?;
            let solved = Size::of(&[period.pattern().repeat.len()]);
            Known::Proved(period.into_layout(), solved)
        }
    };
    Ok(Reply::Answered(Solution { known, guide: Some(guide) }))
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

impl Guide for MisereNim {
    fn offer(&self, _: &Game, aim: Aim<'_>, sink: &mut dyn Sink<'_>) -> Listing {
        let Some(all) = self.tally(&[aim.beside, aim.from].concat()) else { return Ok(()) };
        self.winning_options(all, aim.from).try_for_each(|option| sink.option(&option))
    }

    fn promising(&self, sum: &[u64]) -> Option<Vec<usize>> {
        let (all, parts) = (self.tally(sum)?, sum.chunks_exact(self.empty.len()).enumerate());
        let winning = parts.filter(|(_, from)| self.winning_options(all, from).next().is_some());
        Some(winning.map(|(index, _)| index).collect())
    }
}

//! Misère Nim, for any number of heaps of any size.

use super::{Aim, Guide, Known, Question, Reply, Scope, Solution};
use crate::error::Result;
use crate::game::Game;
use crate::game::moves::{Listing, Sink};
use crate::meter::Meter;
use crate::proof::bouton::MisereNim;
use crate::space::{Point, Size};

pub(super) fn attempt(question: &Question<'_>, meter: &mut Meter<'_>) -> Result<Reply> {
    let Some(nim) = MisereNim::of(question.game) else {
        return Ok(Reply::Declined("the game is not misère Nim"));
    };
    let guide = Box::new(nim.pattern().clone());
    let known = match question.scope {
        Scope::Positions(_) | Scope::Sum(_) => Known::Theorem(nim.into_formula()),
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

impl Guide for MisereNim {
    fn offer(&self, _: &Game, aim: Aim<'_>, sink: &mut dyn Sink<'_>) -> Listing {
        let Some(all) = self.tally(&[aim.beside, aim.from].concat()) else { return Ok(()) };
        for (axis, empty) in self.empty.iter().enumerate() {
            let heap = aim.from[axis] - empty;
            let left = all.without(heap).losing_heap();
            if left < heap {
                let mut option = Point::of(aim.from);
                option[axis] = empty + left;
                sink.option(&option)?;
            }
        }
        Ok(())
    }
}

//! Positions and their winning moves, from a solution of each smaller game.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Axes, Component};
use crate::base::cost;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::base::space::Point;
use crate::game::Game;
use crate::methods::{Aim, Guide, Known, Lookup, Question, Reply, Scope, Solution, ask};
use crate::moves::{Listing, Sink, Subject};

pub(super) fn solve(
    game: &Game,
    components: Vec<Component>,
    subject: Subject,
    positions: &[u64],
    meter: &Meter<'_>,
) -> Result<Reply> {
    // Several methods may try each game, and others come after this one.
    let count = components.len() as u64;
    let share = meter.with_room(meter.room() / count).with_work(meter.left() / 2);
    let (mut known, mut guides) = (Vec::new(), Vec::new());
    for Component { game: smaller, groups } in &components {
        let each = positions.chunks_exact(game.dimensions());
        let parts = each.flat_map(|it| groups.iter().flat_map(|axes| axes.of(it).to_vec()));
        let parts: Vec<u64> = parts.collect();
        let question =
            Question { game: smaller, subject: Subject::Values, scope: Scope::Positions(&parts) };
        let Ok(solution) = ask(&question, &share, &|_| {}, &[])? else {
            return Ok(Reply::Declined("a smaller game is out of reach"));
        };
        known.push(solution.known);
        guides.push(solution.guide);
    }
    let sum = Sum { components: components.into(), known: Arc::new(Mutex::new(known)), subject };
    let guide = Box::new(Guides { sum: sum.clone(), guides });
    Ok(Reply::Answered(Solution { known: Known::OnDemand(Box::new(sum)), guide: Some(guide) }))
}

#[derive(Clone)]
struct Sum {
    components: Arc<[Component]>,
    /// For each component. The guide reads them too.
    known: Arc<Mutex<Vec<Known>>>,
    subject: Subject,
}

impl Sum {
    fn known(&self) -> MutexGuard<'_, Vec<Known>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Each group, with its component's number.
    fn groups(&self) -> impl Iterator<Item = (usize, &Axes)> {
        let each = self.components.iter().enumerate();
        each.flat_map(|(number, it)| it.groups.iter().map(move |axes| (number, axes)))
    }

    /// The value of each group of `position`, or `None` if it is not in the game.
    fn values(&self, position: &[u64], meter: &mut Meter<'_>) -> Result<Option<Vec<u128>>> {
        let mut known = self.known();
        let value = |(number, axes): (usize, &Axes)| {
            meter.spend(cost::JUDGED_PART)?;
            known[number].value(&self.components[number].game, &axes.of(position), meter)
        };
        self.groups().map(value).collect()
    }
}

impl Lookup for Sum {
    fn value(&mut self, game: &Game, parts: &[u64], meter: &mut Meter<'_>) -> Result<Option<u128>> {
        let mut total = 0;
        for part in parts.chunks_exact(game.dimensions()) {
            let Some(values) = self.values(part, meter)? else { return Ok(None) };
            total = values.iter().fold(total, |total, value| total ^ value);
        }
        Ok(Some(if self.subject == Subject::Values { total } else { total.min(1) }))
    }

    fn covers(&self, position: &[u64]) -> bool {
        let known = self.known();
        self.groups().all(|(number, axes)| known[number].covers(&axes.of(position)))
    }

    fn is_proved(&self) -> bool {
        self.known().iter().all(Known::is_proved)
    }
}

struct Guides {
    sum: Sum,
    guides: Vec<Option<Box<dyn Guide>>>,
}

impl Guide for Guides {
    fn offer(&self, _: &Game, aim: Aim<'_>, sink: &mut dyn Sink<'_>) -> Listing {
        let values = self.sum.values(aim.from, sink.meter())?.unwrap_or_default();
        let change = values.iter().fold(aim.wanted, |total, value| total ^ value);
        let mut groups = Vec::from_iter(self.sum.groups().zip(values));
        // A group whose value must fall is sure to have a move, so those come first.
        groups.sort_by_key(|&(_, value)| value ^ change > value);
        for ((number, axes), value) in groups {
            let (game, from) = (&self.sum.components[number].game, axes.of(aim.from));
            let mut lifted = Lifted { position: Point::of(aim.from), axes, sink };
            let aim = Aim { from: &from, beside: &[], wanted: value ^ change };
            match &self.guides[number] {
                Some(guide) => guide.offer(game, aim, &mut lifted)?,
                None => game.moves().lister()(&from, &mut lifted)?,
            }
        }
        Ok(())
    }
}

/// Turns the options of one group into those of the whole position.
struct Lifted<'a, 'm> {
    position: Point,
    axes: &'a Axes,
    sink: &'a mut dyn Sink<'m>,
}

impl<'m> Sink<'m> for Lifted<'_, 'm> {
    fn meter(&mut self) -> &mut Meter<'m> {
        self.sink.meter()
    }

    fn option(&mut self, part: &[u64]) -> Listing {
        self.axes.0.iter().zip(part).for_each(|(&axis, &it)| self.position[axis] = it);
        self.sink.option(&self.position)
    }
}

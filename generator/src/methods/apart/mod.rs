//! Games whose rules keep to separate groups of coordinates. Under normal play each group is solved
//! as a game of its own, and the values XOR.

mod positions;
mod table;

use super::Question;
use super::question::{Method, Role, Setback, Stop, Try};
use crate::base::error::ErrorKind;
use crate::base::meter::Meter;
use crate::base::space::{Point, Size};
use crate::game::Game;
use crate::game::typed::Group;
use crate::moves::Subject;
use crate::table::Count;
use crate::table::dense::counts_of;

/// One of the smaller games, and each group of coordinates that plays it.
struct Component {
    game: Game,
    groups: Vec<Axes>,
}

#[derive(Clone)]
struct Axes(Vec<usize>);

pub(super) const METHOD: Method = Method {
    table: Some(|question, &size, meter| {
        by_groups(question, |it| table::solve(question, &it, size, meter))
    }),
    counts: Some(|question, &size, meter| {
        by_groups(question, |it| counts(question, &it, size, meter))
    }),
    positions: Some(|question, at, meter| {
        by_groups(question, |it| positions::solve(question, it, at, meter))
    }),
    ..Method::new("apart", Role::Specialist)
};

/// Adding one product of counts.
const PRODUCT: u64 = 60;

fn by_groups<T>(question: &Question<'_>, solve: impl FnOnce(Vec<Component>) -> Try<T>) -> Try<T> {
    if !question.game.has_values() {
        return Err(Stop::Declined("only Grundy values can be combined"));
    }
    let groups = question.game.groups();
    let groups = groups.ok_or(Stop::Declined("the rules do not keep the coordinates apart"))?;
    solve(components(groups)).map_err(|stop| match stop {
        // Another method names the whole position, and only if play reaches it.
        Stop::Failed(fault) if fault.kind() != ErrorKind::Cancelled => {
            Stop::Declined("a smaller game has a fault, or values that are too large")
        }
        // What was seen of a smaller game is no table of this one.
        Stop::GaveUp(setback) => Stop::GaveUp(Setback { seen: None, ..setback }),
        other => other,
    })
}

/// Each pair of the smaller games' values adds to the count of their XOR.
fn counts(
    question: &Question<'_>,
    components: &[Component],
    size: Size,
    meter: &mut Meter<'_>,
) -> Try<Vec<Count>> {
    let mut counts = vec![Count::from(1)];
    for component in components {
        let (smaller, mut last) = (component.question(question), None);
        for axes in &component.groups {
            let size = Size::of(&axes.of(size.sides()));
            let (_, own) = match last.take().filter(|(counted, _)| *counted == size) {
                Some(same) => last.insert(same),
                None => last.insert((size, counts_of_one(&smaller, size, meter)?)),
            };
            // An automaton may count what has too many values to pair.
            let steps = PRODUCT * (own.len() * counts.len()) as u64;
            if steps > meter.left() / 4 {
                return Err(Stop::Declined("a smaller game has too many values to count"));
            }
            meter.spend(steps)?;
            counts = convolved(&counts, own);
        }
    }
    if let (Subject::Outcomes, [losses, wins @ ..]) = (question.subject, &counts[..]) {
        counts = vec![*losses, wins.iter().sum()];
    }
    while counts.pop_if(|last| *last == Count::default()).is_some() {}
    Ok(counts)
}

fn counts_of_one(question: &Question<'_>, size: Size, meter: &mut Meter<'_>) -> Try<Vec<Count>> {
    meter.share(meter.left() / 8, |meter| question.counts(size, meter)).or_else(|stop| {
        stop.into_setback()?;
        Ok(counts_of(&*question.table(size, meter)?.into_layout())?)
    })
}

fn convolved(first: &[Count], second: &[Count]) -> Vec<Count> {
    let mut counts = vec![Count::default(); first.len().max(second.len()).next_power_of_two()];
    for (a, times) in first.iter().enumerate().filter(|(_, it)| **it != Count::default()) {
        second.iter().enumerate().for_each(|(b, count)| counts[a ^ b].add_product(times, count));
    }
    counts
}

fn components(groups: Vec<Group>) -> Vec<Component> {
    let mut components: Vec<Component> = Vec::new();
    for Group { axes, game } in groups {
        match components.iter_mut().find(|it| have_the_same_moves(&it.game, &game)) {
            Some(component) => component.groups.push(Axes(axes)),
            None => components.push(Component { game, groups: vec![Axes(axes)] }),
        }
    }
    components
}

/// It may say no though they do.
fn have_the_same_moves(a: &Game, b: &Game) -> bool {
    a.relation().zip(b.relation()).is_some_and(|(a, b)| {
        (a.cannot_fail() && b.cannot_fail())
            && (a.dimensions, &a.domain, &a.families) == (b.dimensions, &b.domain, &b.families)
    })
}

impl Axes {
    /// These coordinates of `position`.
    #[inline]
    fn of(&self, position: &[u64]) -> Point {
        let mut part = Point::origin(self.0.len());
        part.iter_mut().zip(&self.0).for_each(|(it, &axis)| *it = position[axis]);
        part
    }
}

impl Component {
    /// What the `whole` question asks of the smaller game.
    fn question<'a>(&'a self, whole: &Question<'a>) -> Question<'a> {
        Question { game: &self.game, subject: Subject::Values, ..whole.quietly() }
    }

    /// The least size that holds each group's share of `size`.
    fn share_of(&self, size: Size) -> Size {
        let corners = self.groups.iter().flat_map(|axes| axes.of(size.sides()).to_vec());
        Size::around(&Vec::from_iter(corners.map(|side| side - 1)), self.game.dimensions())
    }
}

//! Games whose rules keep to separate groups of coordinates. Under normal play each group is solved
//! as a game of its own, and the values XOR.

mod counts;
mod positions;
mod table;

use super::{Question, Reply, Scope};
use crate::base::error::{ErrorKind, Result};
use crate::base::meter::Meter;
use crate::base::space::{Point, Size};
use crate::game::Game;
use crate::game::typed::Group;

/// One of the smaller games, and each group of coordinates that plays it.
struct Component {
    game: Game,
    groups: Vec<Axes>,
}

#[derive(Clone)]
struct Axes(Vec<usize>);

pub(super) fn attempt(question: &Question<'_>, meter: &mut Meter<'_>) -> Result<Reply> {
    let Question { game, subject, scope } = *question;
    if !game.has_values() {
        return Ok(Reply::Declined("only Grundy values can be combined"));
    }
    let Some(groups) = game.groups() else {
        return Ok(Reply::Declined("the rules do not keep the coordinates apart"));
    };
    let components = components(groups);
    let reply = match scope {
        Scope::Positions(positions) => {
            positions::solve(game, components, subject, positions, meter)
        }
        Scope::Size(size) => table::solve(&components, subject, size, meter),
        Scope::Counts(size) => counts::solve(&components, subject, size, meter),
        _ => return Ok(Reply::Declined("it proves no pattern")),
    };
    match reply {
        // Another method names the whole position, and only if play reaches it.
        Err(fault) if matches!(fault.kind(), ErrorKind::Cycle | ErrorKind::Arithmetic) => {
            Ok(Reply::Declined("a smaller game has a fault"))
        }
        other => other,
    }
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
    /// The least size that holds each group's share of `size`.
    fn share_of(&self, size: Size) -> Size {
        let corners = self.groups.iter().flat_map(|axes| axes.of(size.sides()).to_vec());
        Size::around(&Vec::from_iter(corners.map(|side| side - 1)), self.game.dimensions())
    }
}

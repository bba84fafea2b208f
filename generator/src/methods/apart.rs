//! Games whose rules keep to separate groups of coordinates. Under normal play each group is solved
//! as a game of its own, and the values XOR.

use super::winning::{Move, MoveList, by_promise};
use super::{Aim, Method, Question, Role, Setback, Solution, Stop, Try};
use crate::base::{ErrorKind, Meter, Point, Result, Size, cost, sort_by};
use crate::game::Game;
use crate::game::typed::Group;
use crate::moves::{Listing, Subject, finished};
use crate::proof::Proved;
use crate::table::{Count, Dense, Grid, each_width, value_of, widen};

/// One of the smaller games, and each group of coordinates that plays it.
struct Component {
    game: Game,
    groups: Vec<Vec<usize>>,
}

pub(super) const METHOD: Method = Method {
    table: Some(|question, &size, meter| {
        by_groups(question, |it| table(question, &it, size, meter))
    }),
    counts: Some(|question, &size, meter| {
        by_groups(question, |it| counts(question, &it, size, meter))
    }),
    positions: Some(|question, at, meter| {
        by_groups(question, |it| positions(question, it, at, meter))
    }),
    ..Method::new("apart", Role::Specialist)
};

/// Adding one product of counts.
const PRODUCT: u64 = 60;

fn by_groups<T>(question: &Question, solve: impl FnOnce(Vec<Component>) -> Try<T>) -> Try<T> {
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
    question: &Question,
    components: &[Component],
    size: Size,
    meter: &mut Meter,
) -> Try<Vec<Count>> {
    let mut counts = vec![Count::from(1)];
    for component in components {
        let (smaller, mut last) = (component.question(question), None);
        for axes in &component.groups {
            let size = Size::of(&Point::along(axes, size.sides()));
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

fn counts_of_one(question: &Question, size: Size, meter: &mut Meter) -> Try<Vec<Count>> {
    meter.share(meter.left() / 8, |meter| question.counts(size, meter)).or_else(|stop| {
        stop.into_setback()?;
        Ok(question.table(size, meter)?.counts()?)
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
            Some(component) => component.groups.push(axes),
            None => components.push(Component { game, groups: vec![axes] }),
        }
    }
    components
}

/// It may say no though they do.
fn have_the_same_moves(a: &Game, b: &Game) -> bool {
    a.relation().zip(b.relation()).is_some_and(|(a, b)| {
        (a.cannot_fail && b.cannot_fail)
            && (a.dimensions, &a.domain, &a.families) == (b.dimensions, &b.domain, &b.families)
    })
}

impl Component {
    /// What the `whole` question asks of the smaller game.
    fn question<'a>(&'a self, whole: &Question<'a>) -> Question<'a> {
        Question { game: &self.game, subject: Subject::Values, ..whole.quietly() }
    }

    /// The least size that holds each group's share of `size`.
    fn share_of(&self, size: Size) -> Size {
        let corners = self.groups.iter().flat_map(|axes| Point::along(axes, size.sides()).to_vec());
        Size::around(&Vec::from_iter(corners.map(|side| side - 1)), self.game.dimensions())
    }
}

/// A table from the smaller games' tables, a row at a time.
fn table(question: &Question, games: &[Component], size: Size, meter: &mut Meter) -> Try<Dense> {
    let solve = |it: &Component| it.question(question).grid(it.share_of(size), meter);
    let grids: Vec<Grid> = games.iter().map(solve).collect::<Result<_>>()?;
    let mut table = Dense::blank(size, question.subject == Subject::Outcomes, meter)?;
    let each = games.iter().zip(&grids);
    let mut groups = Vec::from_iter(each.flat_map(|(it, grid)| it.groups.iter().zip([grid; 8])));
    sort_by(&mut groups, |a, b| a.0.last().cmp(&b.0.last()));
    // The last coordinate runs fastest in its own group too.
    let ((along, grid), others) = groups.split_last().expect("there are at least two groups");
    let mut rows = Point::of(size.sides());
    let width = std::mem::replace(&mut rows[size.sides().len() - 1], 1) as usize;
    Size::of(&rows).each(|row, start| {
        meter.reached((row * width) as u64);
        meter.spend_in_bulk(cost::PUSH * groups.len() as u64 + cost::OPERAND * width as u64)?;
        let beside = (others.iter())
            .try_fold(0, |sum, (axes, grid)| Some(sum ^ grid.value(&Point::along(axes, start))?));
        let first =
            grid.size.index(&Point::along(along, start)).expect("the grid holds the group's share");
        each_width!(&grid.cells, cells => {
            for (index, &cell) in (row * width..).zip(&cells[first..][..width]) {
                table.set(index, beside.zip(value_of(widen(cell))).map(|(a, b)| a ^ b), meter)?;
            }
        });
        Ok(())
    })?;
    Ok(table)
}

/// Positions and their winning moves, from a solution of each smaller game.
fn positions(
    question: &Question,
    games: Vec<Component>,
    positions: &[u64],
    meter: &mut Meter,
) -> Try<Box<dyn Solution>> {
    let (mut solutions, mut groups) = (Vec::new(), Vec::new());
    for component in games {
        let mut parts = Vec::new();
        for position in positions.chunks_exact(question.game.dimensions()) {
            component.groups.iter().for_each(|axes| parts.extend(&*Point::along(axes, position)));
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
    groups: Vec<(usize, Vec<usize>)>,
}

impl SumOfGroups {
    /// The value of each group of `position`, or `None` if it is not in the game.
    fn values(&mut self, position: &[u64], meter: &mut Meter) -> Result<Option<Vec<u128>>> {
        let value = |(number, axes): &(usize, Vec<usize>)| {
            meter.spend(cost::JUDGED_PART)?;
            let (game, solution) = &mut self.solutions[*number];
            solution.value(game, &Point::along(axes, position), meter)
        };
        self.groups.iter().map(value).collect()
    }
}

impl Solution for SumOfGroups {
    fn subject(&self) -> Subject {
        Subject::Values
    }

    fn value(&mut self, game: &Game, parts: &[u64], meter: &mut Meter) -> Result<Option<u128>> {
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
            .all(|(number, axes)| self.solutions[*number].1.covers(&Point::along(axes, position)))
    }

    fn proof(&self) -> Option<Proved<()>> {
        self.solutions.iter().map(|(_, solution)| solution.proof()).reduce(Option::and)?
    }

    fn add_moves(&mut self, _: &Game, aim: Aim, moves: &mut MoveList) -> Listing {
        let values = self.values(aim.from, moves.meter)?.unwrap_or_default();
        let change = values.iter().fold(aim.wanted, |total, value| total ^ value);
        for group in by_promise(&values, change) {
            let (number, axes) = &self.groups[group];
            let ((game, solution), from) =
                (&mut self.solutions[*number], Point::along(axes, aim.from));
            let mut own = MoveList::new(game, moves.meter);
            own.enough_work = moves.enough_work;
            let within = Aim { from: &from, beside: &[], wanted: values[group] ^ change };
            let listed = finished(solution.add_moves(game, within, &mut own));
            moves.passes_64_bits |= own.passes_64_bits;
            for Move { to, .. } in own.moves {
                let mut option = Point::of(aim.from);
                axes.iter().zip(&to[0]).for_each(|(&axis, &it)| option[axis] = it);
                moves.add(&option, 0)?;
            }
            listed?;
        }
        Ok(())
    }
}

//! Where the rules give an order to solve in, sweeps a box in that order. A range of moves along
//! one line costs the same however long it is.

mod columns;
mod cost;
mod flags;
mod frame;
mod plan;
mod values;

use std::collections::{BTreeMap, HashMap};

use self::flags::FlagSweep;
use self::frame::{Frame, Level, LineMove};
use self::plan::Plan;
use self::values::ValueSweep;
use super::{Lookup, Method, Question, Role, Solution, Stop, Try};
use crate::base::{Meter, Point, Result, Size, Stride};
use crate::game::Game;
use crate::moves::Subject;
use crate::rules::analysis::bounds::cannot_fail;
use crate::rules::analysis::relation::Relation;
use crate::rules::interval::{Interval, intervals_of};
use crate::table::{Cells, Dense, EXCLUDED, Grid, value_of};

const NO_ORDER: Stop = Stop::Declined("no box and order were found that hold every move");
/// A table is left to the recursion if the box that holds its moves is so many times as large.
const LARGEST_EXCESS: u64 = 16;

pub(super) const METHOD: Method = Method {
    table: Some(table),
    positions: Some(positions),
    ..Method::new("sweep", Role::Contender)
};

fn table(question: &Question, &size: &Size, meter: &mut Meter) -> Try<Dense> {
    let sweeper = Sweeper::new(question)?;
    if let Some(flags) = sweeper.flags(size) {
        return Ok(Dense::Bits(flags.run(meter)?));
    }
    let most = size.volume().saturating_mul(LARGEST_EXCESS).max(1 << 22);
    let swept = sweeper.sweep(&intervals_of(size), most, meter)?.ok_or(NO_ORDER)?;
    Ok(Dense::Cells(match swept.plan.is_table_of(size) {
        true => Grid { size, cells: swept.cells },
        false => swept.cut_out(size, meter)?,
    }))
}

fn positions(question: &Question, positions: &[u64], meter: &mut Meter) -> Try<Box<dyn Solution>> {
    let sweeper = Sweeper::new(question)?;
    let size = Size::around(positions, question.game.dimensions());
    match sweeper.flags(size).filter(|_| sweeper.kept_axes().is_empty()) {
        Some(flags) => {
            Ok(Box::new(Lookup::within(Dense::Bits(flags.run(meter)?), Subject::Outcomes, size)))
        }
        None => Ok(Box::new(sweeper.slices(positions, meter)?)),
    }
}

struct Sweeper<'a> {
    question: &'a Question<'a>,
    relation: &'a Relation,
    moves: Vec<LineMove>,
    /// In the game's own coordinates.
    own: Frame,
}

impl<'a> Sweeper<'a> {
    fn new(question: &'a Question<'a>) -> Try<Self> {
        let sweeper = question.game.relation().and_then(|relation| {
            let moves = frame::line_moves(relation)?;
            let own = Frame::new(&relation.domain, &moves, None)?;
            Some(Self { question, relation, own, moves })
        });
        sweeper.ok_or(Stop::Declined("the rules are not a few moves and ranges along lines"))
    }

    /// Only the recursion reports a rule that has no value.
    fn cannot_fail(&self, within: &[Interval]) -> bool {
        let program = self.question.game.program();
        self.relation.cannot_fail || program.is_some_and(|it| cannot_fail(&it.rules, within))
    }

    fn kept_axes(&self) -> Vec<usize> {
        (0..self.relation.dimensions).filter(|&axis| self.own.keeps(axis)).collect()
    }

    /// The sweep that takes a bit a position, if it suits.
    fn flags(&self, size: Size) -> Option<FlagSweep> {
        let suits =
            self.question.subject == Subject::Outcomes && self.cannot_fail(&intervals_of(size));
        suits.then(|| FlagSweep::new(&self.own, size, self.question.game.convention().misere))?
    }

    /// Positions that differ in a coordinate which no move changes are in separate boxes.
    fn slices(&self, positions: &[u64], meter: &mut Meter) -> Try<Slices> {
        let (subject, kept_axes) = (self.question.subject, self.kept_axes());
        let mut slices = Slices { subject, kept_axes, boxes: HashMap::new() };
        let mut asked: BTreeMap<Vec<u64>, Vec<Interval>> = BTreeMap::new();
        for position in positions.chunks_exact(self.relation.dimensions) {
            let own = position.iter().map(|&coordinate| [coordinate.into(); 2]);
            let hull = asked
                .entry(Point::along(&slices.kept_axes, position).to_vec())
                .or_insert_with(|| own.clone().collect());
            hull.iter_mut()
                .zip(own)
                .for_each(|(hull, [at, _])| *hull = [hull[0].min(at), hull[1].max(at)]);
            meter.foresee(asked.len() as u64 * cost::PLANNED_MOVE * self.moves.len() as u64)?;
        }
        for (key, hull) in asked {
            let swept = self.sweep(&hull, u64::MAX, meter)?.ok_or(NO_ORDER)?;
            slices.boxes.insert(Point::of(&key), swept);
        }
        Ok(slices)
    }

    /// A box of at most `most` cells around `asked`.
    fn sweep(&self, asked: &[Interval], most: u64, meter: &mut Meter) -> Result<Option<Swept>> {
        meter.spend_in_bulk(cost::PLANNED_MOVE * self.moves.len() as u64)?;
        let own = Plan::new(&self.own, asked);
        let levelled = own.as_ref().is_none_or(|plan| !plan.is_sure).then(|| {
            let whole = Vec::from_iter(asked.iter().map(|&[_, most]| [0, most]));
            Level::candidates(&self.own, &whole).find_map(|level| {
                let frame = Frame::new(&self.relation.domain, &self.moves, Some(level))?;
                Plan::new(&frame, asked).filter(|plan| plan.is_sure).map(|plan| (frame, plan))
            })
        });
        let levelled = levelled.flatten();
        let (frame, plan) = match (&levelled, &own) {
            (Some((frame, plan)), _) => (frame, plan),
            (None, Some(plan)) => (&self.own, plan),
            (None, None) => return Ok(None),
        };
        if plan.size.volume() > most || !self.cannot_fail(&frame.in_the_game(&plan.within)) {
            return Ok(None);
        }
        meter.room.foresee(plan.size.volume())?;
        let Some(sweep) = ValueSweep::new(self.question, frame, plan) else { return Ok(None) };
        meter.foresee_in_bulk(sweep.steps())?;
        Ok(sweep.run(meter)?.map(|cells| Swept { plan: plan.clone(), cells }))
    }
}

/// A box that was swept, read by the game's own coordinates.
struct Swept {
    pub plan: Plan,
    pub cells: Cells,
}

impl Swept {
    /// The table of `size`, whose positions outside the box are excluded.
    pub fn cut_out(&self, size: Size, meter: &Meter) -> Result<Grid> {
        let mut table = Grid::unknown(size, meter)?;
        let (last, mut position) = (size.sides().len() - 1, Point::origin(size.sides().len()));
        let len = size.sides()[last] as usize;
        for row in (0..table.cells.len()).step_by(len) {
            let mut cell_at = |step: usize| {
                position[last] = step as u64;
                self.plan.cell_at(&position)
            };
            let stride = Stride::of(len as u64, |step| cell_at(step as usize));
            for step in 0..len {
                let cell = stride.map_or_else(|| cell_at(step), |stride| Some(stride.cell(step)));
                let code = cell.map_or(EXCLUDED, |it| self.cells.get(it));
                table.cells.set(row + step, code, meter)?;
            }
            position[last] = len as u64 - 1;
            size.advance(&mut position);
        }
        Ok(table)
    }

    /// `None` outside the box, and where a position is excluded.
    #[inline]
    fn value(&self, position: &[u64]) -> Option<u32> {
        value_of(self.cells.get(self.plan.cell_at(position)?))
    }
}

/// Boxes that differ in the coordinates which no move changes.
struct Slices {
    pub subject: Subject,
    pub kept_axes: Vec<usize>,
    pub boxes: HashMap<Point, Swept>,
}

impl Slices {
    fn stored(&self, position: &[u64]) -> Option<u32> {
        self.boxes.get(&Point::along(&self.kept_axes, position))?.value(position)
    }
}

impl Solution for Slices {
    fn subject(&self) -> Subject {
        self.subject
    }

    fn value(&mut self, game: &Game, parts: &[u64], _: &mut Meter) -> Result<Option<u128>> {
        let mut parts = parts.chunks_exact(game.dimensions());
        Ok(parts.try_fold(0, |sum, part| Some(sum ^ u128::from(self.stored(part)?))))
    }

    fn covers(&self, position: &[u64]) -> bool {
        self.stored(position).is_some()
    }
}

//! Where the rules give an order to solve in, sweeps a box in that order. A range of moves along
//! one line costs the same however long it is.

mod cost;
mod flags;
mod frame;
mod moves;
mod plan;
mod stretch;
mod swept;
mod values;
mod window;

use std::collections::{BTreeMap, HashMap};

use super::{Known, Question, Reply, Scope};
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::base::space::{Point, Size};
use crate::moves::Subject;
use crate::rules::analysis::bounds::cannot_fail;
use crate::rules::analysis::relation::Relation;
use crate::rules::interval::Interval;
use crate::table::Layout;
use crate::table::grid::Grid;
use frame::{Frame, Level};
use moves::Move;
use plan::Plan;
use swept::{Slices, Swept};

const NO_ORDER: Reply = Reply::Declined("no box and order were found that hold every move");
/// A table is left to the recursion if the box that holds its moves is so many times as large.
const LARGEST_EXCESS: u64 = 16;

pub(super) fn attempt(question: &Question<'_>, meter: &mut Meter<'_>) -> Result<Reply> {
    let game = question.game;
    let size = match question.scope {
        Scope::Size(size) => size,
        Scope::Positions(positions) => Size::around(positions, game.dimensions()),
        _ => return Ok(Reply::Declined("it solves a box of single positions")),
    };
    let Some(sweeper) = game.relation().and_then(|relation| Sweeper::new(question, relation))
    else {
        return Ok(Reply::Declined("the rules are not a few moves and ranges along lines"));
    };
    let whole = Vec::from_iter(size.sides().iter().map(|&side| [0, i128::from(side) - 1]));
    if question.subject == Subject::Outcomes
        && let Some(sweep) = flags::Sweep::new(&sweeper.own, size, game.convention().misere)
        && sweeper.cannot_fail(&whole)
        && (matches!(question.scope, Scope::Size(_)) || sweeper.kept_axes().is_empty())
    {
        foresee(sweep.steps(), meter)?;
        let bits = Layout::Bits(sweep.run(meter)?);
        return Ok(match question.scope {
            Scope::Size(_) => Known::Table(bits).into(),
            _ => Known::Within(bits, size).into(),
        });
    }
    match question.scope {
        Scope::Positions(positions) => sweeper.slices(positions, meter),
        _ => sweeper.table(size, &whole, meter),
    }
}

fn foresee(steps: u64, meter: &Meter<'_>) -> Result<()> {
    if meter.limits_the_total() { meter.foresee(steps) } else { Ok(()) }
}

struct Sweeper<'a> {
    question: &'a Question<'a>,
    relation: &'a Relation,
    moves: Vec<Move>,
    /// In the game's own coordinates.
    own: Frame,
}

impl<'a> Sweeper<'a> {
    fn new(question: &'a Question<'a>, relation: &'a Relation) -> Option<Self> {
        let moves = moves::of(relation)?;
        Some(Self { question, relation, own: Frame::new(&relation.domain, &moves, None)?, moves })
    }

    /// Only the recursion reports a rule that has no value.
    fn cannot_fail(&self, within: &[Interval]) -> bool {
        let program = self.question.game.program();
        self.relation.cannot_fail() || program.is_some_and(|it| cannot_fail(&it.rules, within))
    }

    fn kept_axes(&self) -> Vec<usize> {
        (0..self.relation.dimensions).filter(|&axis| self.own.keeps(axis)).collect()
    }

    fn table(&self, size: Size, whole: &[Interval], meter: &mut Meter<'_>) -> Result<Reply> {
        let most = size.volume().saturating_mul(LARGEST_EXCESS).max(1 << 22);
        let Some(swept) = self.sweep(whole, most, 0, meter)? else { return Ok(NO_ORDER) };
        let grid = match swept.plan.is_table_of(size) {
            true => Grid { size, cells: swept.cells },
            false => swept.cut_out(size, meter)?,
        };
        Ok(Known::Table(Layout::Dense(grid)).into())
    }

    /// Positions that differ in a coordinate which no move changes are in separate boxes.
    fn slices(&self, positions: &[u64], meter: &mut Meter<'_>) -> Result<Reply> {
        let mut slices = Slices { kept_axes: self.kept_axes(), boxes: HashMap::new() };
        let mut asked: BTreeMap<Vec<u64>, Vec<Interval>> = BTreeMap::new();
        for position in positions.chunks_exact(self.relation.dimensions) {
            let own = position.iter().map(|&coordinate| [coordinate.into(); 2]);
            let hull =
                asked.entry(slices.key(position).to_vec()).or_insert_with(|| own.clone().collect());
            hull.iter_mut()
                .zip(own)
                .for_each(|(hull, [at, _])| *hull = [hull[0].min(at), hull[1].max(at)]);
            foresee(asked.len() as u64 * cost::PLANNED_MOVE * self.moves.len() as u64, meter)?;
        }
        let mut held = 0;
        for (key, hull) in asked {
            let Some(swept) = self.sweep(&hull, u64::MAX, held, meter)? else {
                return Ok(NO_ORDER);
            };
            held += swept.cells.bytes();
            slices.boxes.insert(Point::of(&key), swept);
        }
        Ok(Known::OnDemand(Box::new(slices)).into())
    }

    /// A box of at most `most` cells around `asked`, while `held` bytes are held elsewhere.
    fn sweep(
        &self,
        asked: &[Interval],
        most: u64,
        held: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Swept>> {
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
        meter.hold(plan.size.volume())?;
        let Some(sweep) = values::Sweep::new(self.question, frame, plan) else { return Ok(None) };
        foresee(sweep.steps(), meter)?;
        Ok(sweep.run(held, meter)?.map(|cells| Swept { plan: plan.clone(), cells }))
    }
}

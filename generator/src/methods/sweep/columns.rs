//! Evaluates the relation's expressions for a batch of consecutive cells at once.

use super::plan::Plan;
use crate::base::Point;
use crate::moves::{Batch, Column};
use crate::rules::Binary;
use crate::rules::analysis::relation::{Atom, Conditions, Linear};
use crate::rules::eval::lanes::{Lane, Lanes};

/// A batch stays within a row if rows are this long, since its coordinates are then lines.
const LONG_ROW: u64 = 48;

/// Each method gives `None` if 64 bits might not do.
pub(super) struct Columns<'a> {
    plan: &'a Plan,
    pub lanes: Lanes,
    /// Where the next batch starts, in steps along each axis.
    next: Point,
    /// The frame's coordinates through this batch.
    coordinates: Vec<Lane>,
    listed: Vec<[i64; Batch::MAX_LEN]>,
}

impl<'a> Columns<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let dimensions = plan.order.len();
        Self {
            plan,
            lanes: Lanes::default(),
            next: Point::origin(dimensions),
            coordinates: vec![Lane::constant(0); dimensions],
            listed: vec![[0; Batch::MAX_LEN]; dimensions],
        }
    }

    /// Moves on to a batch of at most the `left` cells, and returns its length.
    pub fn advance(&mut self, left: usize) -> Option<usize> {
        let (plan, last) = (self.plan, self.next.len() - 1);
        let row = plan.size.sides()[last];
        if row < LONG_ROW {
            let len = left.min(Batch::MAX_LEN);
            for cell in 0..len {
                for (at, &axis) in plan.order.iter().enumerate() {
                    self.listed[axis.coordinate][cell] = plan.coordinate_at(axis, self.next[at]);
                }
                plan.size.advance(&mut self.next);
            }
            self.lanes.start(len as u64);
            for (lane, listed) in self.coordinates.iter_mut().zip(&self.listed) {
                *lane = self.lanes.of(Column::Listed(&listed[..len]))?;
            }
            return Some(len);
        }
        let len = (row - self.next[last]).min(Batch::MAX_LEN as u64);
        for (at, &axis) in plan.order.iter().enumerate() {
            let step = i64::from(at == last) * if axis.is_reversed { -1 } else { 1 };
            let start = plan.coordinate_at(axis, self.next[at]);
            self.coordinates[axis.coordinate] = Lane::Line { start, step };
        }
        self.next[last] += len - 1;
        plan.size.advance(&mut self.next);
        self.lanes.start(len);
        Some(len as usize)
    }

    /// Runs `work` with an evaluator whose lanes are then forgotten.
    pub fn with<T>(&mut self, work: impl FnOnce(&mut Evaluator) -> T) -> T {
        self.lanes.scoped(|lanes| work(&mut Evaluator { lanes, coordinates: &self.coordinates }))
    }
}

pub(super) struct Evaluator<'a> {
    pub lanes: &'a mut Lanes,
    coordinates: &'a [Lane],
}

impl Evaluator<'_> {
    /// For an expression without a choice.
    pub fn lane(&mut self, linear: &Linear) -> Option<Lane> {
        let mut sum = Lane::constant(linear.constant.try_into().ok()?);
        for (atom, factor) in &linear.terms {
            self.lanes.steps += crate::base::cost::BATCH_OPERATOR;
            let term = match atom {
                Atom::Coordinate(axis) => self.coordinates[*axis],
                Atom::LoopVariable(_) => return None,
                Atom::Unary(operator, it) => {
                    self.lane(it).and_then(|it| self.lanes.unary(*operator, it))?
                }
                Atom::Binary(operator, operands) => {
                    let (a, b) = (self.lane(&operands[0])?, self.lane(&operands[1])?);
                    self.lanes.binary(*operator, a, b)?
                }
                Atom::Choice(operands) => {
                    let [condition, then, otherwise] = operands.each_ref().map(|it| self.lane(it));
                    self.lanes.choose(condition?, then?, otherwise?)?
                }
                Atom::In(element, set) => {
                    self.lane(element).and_then(|it| self.lanes.is_in(it, set))?
                }
            };
            sum = match i64::try_from(*factor).ok()? {
                -1 => self.lanes.binary(Binary::Subtract, sum, term)?,
                factor => {
                    let term = self.lanes.binary(Binary::Multiply, term, Lane::constant(factor))?;
                    self.lanes.binary(Binary::Add, sum, term)?
                }
            };
        }
        Some(sum)
    }

    /// Not 0 exactly where all the `conditions` hold.
    pub fn holds(&mut self, conditions: &Conditions) -> Option<Lane> {
        let mut all = Lane::constant(1);
        for (at, condition) in conditions.all().enumerate() {
            let mut holds = self.lane(condition)?;
            if at < conditions.not_negative.len() {
                holds = self.lanes.binary(Binary::AtLeast, holds, Lane::constant(0))?;
            }
            all = match (all, holds) {
                (_, Lane::Line { start: 0, step: 0 }) => return Some(holds),
                (kept, Lane::Line { step: 0, .. }) | (Lane::Line { step: 0, .. }, kept) => kept,
                _ => self.lanes.binary(Binary::And, all, holds)?,
            };
        }
        Some(all)
    }
}

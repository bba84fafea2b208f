//! Which box to sweep, and in what order.
//!
//! The box is shown to hold every move from it, since a move out of it would read a wrong cell. The
//! order is only a forecast: a sweep that reads a cell too early stops, and claims nothing.

use super::frame::{Frame, Level, LineMove};
use crate::base::{Point, Size};
use crate::rules::analysis::relation::{Atom, Extent, Linear};
use crate::rules::interval::Interval;

/// No box reaches further, so that coordinates fit a lane.
const FAR: i128 = 1 << 62;

#[derive(Clone, Debug)]
pub(super) struct Plan {
    level: Option<Level>,
    /// In the frame's coordinates.
    pub within: Vec<Interval>,
    /// From the coordinate that changes slowest to the fastest.
    pub order: Vec<Axis>,
    /// The sides in that order.
    pub size: Size,
    /// Whether the order is known to work.
    pub is_sure: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Axis {
    pub coordinate: usize,
    /// Whether moves raise it, so that it is swept from the top.
    pub is_reversed: bool,
}

impl Plan {
    /// For the game's box `asked`. `None` if play may leave every box.
    pub fn new(frame: &Frame, asked: &[Interval]) -> Option<Self> {
        let mut within = closure(&frame.moves, &frame.around(asked))?;
        for (axis, [least, most]) in within.iter_mut().enumerate() {
            let [lowest, highest] = frame.domain.bounds_of(&Atom::Coordinate(axis));
            *most = highest.map_or(*most, |highest| highest.clamp(*least, *most));
            *least = lowest.map_or(*least, |lowest| lowest.clamp(*least, *most));
        }
        let (order, is_sure) = order(&frame.moves, &within);
        let side = |it: &Axis| (within[it.coordinate][1] - within[it.coordinate][0] + 1) as u64;
        let size = Size::of(&Vec::from_iter(order.iter().map(side)));
        Some(Self { level: frame.level.clone(), within, order, size, is_sure })
    }

    /// Whether its cells are those of a table of `size`.
    pub fn is_table_of(&self, size: Size) -> bool {
        let is_natural = |(at, axis): (usize, &Axis)| {
            *axis == Axis { coordinate: at, is_reversed: false } && self.within[at][0] == 0
        };
        self.level.is_none() && self.size == size && self.order.iter().enumerate().all(is_natural)
    }

    /// The coordinate that is `step` along `axis`.
    pub fn coordinate_at(&self, axis: Axis, step: u64) -> i64 {
        let [least, most] = self.within[axis.coordinate].map(|end| end as i64);
        if axis.is_reversed { most - step as i64 } else { least + step as i64 }
    }

    /// The cell of a position of the frame.
    pub fn cell_of(&self, position: &[Linear]) -> Option<Linear> {
        self.order.iter().zip(self.size.sides()).try_fold(
            Linear::default(),
            |cell, (&axis, &side)| {
                let step = position[axis.coordinate]
                    .clone()
                    .shifted((-self.coordinate_at(axis, 0)).into())?;
                cell.times(side.into())?.plus(if axis.is_reversed { -1 } else { 1 }, &step)
            },
        )
    }

    /// The cell of a position of the game, if it is in the box.
    #[inline]
    pub fn cell_at(&self, position: &[u64]) -> Option<usize> {
        let mut framed = Point::of(position);
        self.level.iter().for_each(|level| level.enter(&mut framed));
        let cell = self.order.iter().zip(self.size.sides()).try_fold(0, |cell, (&axis, &side)| {
            let (at, start) = (framed[axis.coordinate], self.coordinate_at(axis, 0) as u64);
            let step = if axis.is_reversed { start.checked_sub(at) } else { at.checked_sub(start) };
            Some(cell * side + step.filter(|&step| step < side)?)
        });
        cell.map(|cell| cell as usize)
    }
}

/// A box around `asked` that no move leaves.
fn closure(moves: &[LineMove], asked: &[Interval]) -> Option<Vec<Interval>> {
    let reach = |from: &[Interval]| {
        let mut reach = asked.to_vec();
        for LineMove { conditions, target, .. } in moves {
            let extent = Extent::under(conditions, from)?;
            for ([least, most], coordinate) in reach.iter_mut().zip(target.iter().flatten()) {
                *least = extent.least_if(coordinate, conditions)?.clamp(0, *least);
                *most = extent.most_if(coordinate, conditions)?.max(*most);
            }
        }
        reach.iter().all(|&[_, most]| most <= FAR).then_some(reach)
    };
    // An end that keeps moving is thrown far out, and then drawn back to where moves can land.
    let mut within = reach(asked)?;
    loop {
        let wider = within.iter().zip(reach(&within)?).map(|(&[least, most], [low, high])| {
            [if low < least { 0 } else { least }, if high > most { FAR } else { most }]
        });
        let wider = Vec::from_iter(wider);
        if wider == within {
            break;
        }
        within = wider;
    }
    while within.iter().any(|&[_, most]| most > FAR / 2) {
        let narrower = reach(&within)?;
        let count_far = |ends: &[Interval]| ends.iter().filter(|it| it[1] > FAR / 2).count();
        within = (count_far(&narrower) < count_far(&within)).then_some(narrower)?;
    }
    Some(within)
}

/// Takes as the next axis one that no remaining move raises, or that none lowers, and drops the
/// moves that surely change it. Returns also whether that accounted for every move.
fn order(moves: &[LineMove], within: &[Interval]) -> (Vec<Axis>, bool) {
    // The most by which a move can lead to later cells along an axis.
    let rise = |each: &LineMove, axis: Axis| {
        let change = each.target.as_ref()?[axis.coordinate]
            .minus(&Atom::Coordinate(axis.coordinate).into())?;
        let change = change.times(if axis.is_reversed { -1 } else { 1 })?;
        Extent::under(&each.conditions, within)?.most_if(&change, &each.conditions)
    };
    let mut moves = Vec::from_iter(moves.iter().filter(|each| each.target.is_some()));
    let (mut left, mut order, mut is_sure) = (Vec::from_iter(0..within.len()), Vec::new(), true);
    while let Some(&first) = left.first() {
        let both_ways = [false, true].into_iter().flat_map(|is_reversed| {
            left.iter().map(move |&coordinate| Axis { coordinate, is_reversed })
        });
        let never_rises =
            |&axis: &Axis| moves.iter().all(|it| rise(it, axis).is_some_and(|it| it <= 0));
        let found = both_ways.into_iter().find(never_rises);
        let axis = found.unwrap_or(Axis { coordinate: first, is_reversed: false });
        is_sure &= found.is_some();
        moves.retain(|each| rise(each, axis).is_none_or(|rise| rise >= 0));
        left.retain(|&coordinate| coordinate != axis.coordinate);
        order.push(axis);
    }
    (order, is_sure && moves.is_empty())
}

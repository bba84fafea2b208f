//! Sweeps a box for its outcomes, at a bit each, where every move goes towards the origin and a
//! range of them runs to the edge of the board.
//!
//! A *row* is the positions that differ only in the last coordinate, and rows are solved in order.
//! A range of moves reaches a whole line of earlier positions, so all that matters is whether a
//! loss lies on that line. Each line has one flag for that.
//!
//! **Invariant.** When a row is begun, a line's flag is set just if its position in this row can
//! move along it to a loss. The flags of neighbouring positions are neighbours, so the wins by
//! moves out of the row are an OR of one run of flags for each direction, 64 positions at a time.
//! The first position that this leaves clear is lost. It sets its lines' flags for later rows, and
//! marks the later positions of its own row that reach it. Only the losses are ever visited.
//!
//! **Example.** In Wythoff's game the columns have a flag for each y, and the diagonals one for each
//! y - x. After the losses (0, 0) and (1, 2), the row x = 2 starts as:
//!
//! ```text
//! y                              0 1 2 3 4
//! columns y = 0 and 2            1 0 1 0 0
//! diagonals y - x = 0 and 1      0 0 1 1 0
//! won                            1 0 1 1 0
//! ```
//!
//! So (2, 1) is lost. It flags the column 1 and the diagonal -1, and wins the rest of its row.

use super::cost;
use super::frame::{CHOICE, Frame, LineMove, coordinates};
use crate::base::bits::{next_clear, or_shifted, set};
use crate::base::{Counted, Meter, Point, Result, Size};
use crate::rules::Binary;
use crate::rules::analysis::relation::{Atom, Conditions, Extent, Linear};
use crate::rules::interval::{Interval, intervals_of};
use crate::table::Bits;

/// Takes `first`, or `first + step`, or `first + 2 * step` and so on, as far as the board allows.
struct Subtracted {
    first: Point,
    /// `None` for a fixed move.
    step: Option<Point>,
}

/// A flag for each line along a step that leaves the row.
struct LineFlags {
    first: Point,
    step: Point,
    /// The first coordinate that the step changes.
    lead: usize,
    /// A line is named by its point whose lead is within one step of 0, moved by `origin`.
    origin: Point,
    size: Size,
    flags: Counted<u64>,
}

pub(super) struct FlagSweep {
    size: Size,
    misere: bool,
    takes: Vec<Subtracted>,
}

impl FlagSweep {
    /// `None` unless every move is such a subtraction, and `where` excludes nothing.
    pub fn new(frame: &Frame, size: Size, misere: bool) -> Option<Self> {
        let within = intervals_of(size);
        let takes =
            frame.moves.iter().map(|each| Subtracted::of(each, &within)).collect::<Option<_>>()?;
        (frame.domain == Conditions::default()).then_some(Self { size, misere, takes })
    }

    fn steps_for(&self, row: u64) -> u64 {
        (self.takes.len() as u64 + 2).saturating_mul(cost::FLAG_ROW + row / 64 * cost::WORD)
    }

    pub fn run(&self, meter: &mut Meter) -> Result<Bits> {
        meter.room.foresee(self.size.volume() / 8)?;
        let last = self.size.sides().len() - 1;
        let len = self.size.sides()[last] as usize;
        meter.foresee_in_bulk(
            (self.size.volume() / len as u64).saturating_mul(self.steps_for(len as u64)),
        )?;
        let mut bits = Bits::won(self.size, meter)?;
        let (mut lines, mut from_earlier_rows, mut within_the_row) =
            (Vec::new(), Vec::new(), Vec::new());
        for take in self.takes.iter().filter(|take| self.size.holds(&take.first)) {
            let leaves_the_row = |by: &Point| by[..last].iter().any(|&it| it > 0);
            match take.step.filter(|step| self.size.holds(step)) {
                Some(step) if leaves_the_row(&step) => {
                    lines.push(LineFlags::new(take.first, step, self.size, meter)?)
                }
                _ if leaves_the_row(&take.first) => from_earlier_rows.push(take.first),
                step => within_the_row
                    .push((take.first[last] as usize, step.map(|it| it[last] as usize))),
            }
        }
        let mut won = meter.room.zeroed::<u64>(len.div_ceil(64) as u64)?;
        let mut position = Point::origin(last + 1);
        for row_start in (0..self.size.volume() as usize).step_by(len) {
            won.fill(0);
            lines.iter().for_each(|it| or_shifted(&mut won, &it.flags, it.flag_of(&position)));
            for take in from_earlier_rows.iter().filter(|it| is_at_most(&it[..last], &position)) {
                let (skipped, back) = (take[last] as usize, self.size.index(take).unwrap_or(0));
                or_from(&mut won, skipped, &bits.losses, row_start + skipped - back);
            }
            // Under misère play the positions of the row before the first with a move are won.
            let possible = self.takes.iter().filter(|it| is_at_most(&it.first[..last], &position));
            let first_move =
                || possible.map(|it| it.first[last]).fold(len as u64, u64::min) as usize;
            let mut at = if self.misere { first_move() } else { 0 };
            while let Some(loss) = next_clear(&won, at).filter(|&loss| loss < len) {
                bits.lose(row_start + loss);
                (position[last], at) = (loss as u64, loss + 1);
                lines.iter_mut().for_each(|it| it.flag_after(&position, self.size));
                let marked: usize = within_the_row
                    .iter()
                    .map(|&(first, step)| mark(&mut won, loss + first, step))
                    .sum();
                meter.spend_in_bulk(cost::FLAG * (1 + lines.len() as u64) + marked as u64)?;
            }
            position[last] = len as u64 - 1;
            self.size.advance(&mut position);
            meter.reached((row_start + len) as u64);
            meter.spend_in_bulk(self.steps_for(len as u64))?;
        }
        Ok(bits)
    }
}

impl Subtracted {
    /// `each` in this form, if it has that `within` the box. A range is counted from each of its
    /// bounds in turn, until one gives constant takes.
    fn of(each: &LineMove, within: &[Interval]) -> Option<Self> {
        let (here, target) = (coordinates(within.len()), each.target.as_ref()?);
        let taken: Vec<Linear> =
            here.iter().zip(target).map(|(here, it)| here.minus(it)).collect::<Option<_>>()?;
        // The choice is renamed, so that it counts the steps from the nearest target.
        let moved = taken.iter().map(|it| it.factor(&CHOICE)).find(|&it| it != 0).unwrap_or(0);
        let (sign, bounds) = (moved.signum(), each.conditions.not_negative.iter());
        let counted = bounds.filter(|it| it.factor(&CHOICE) * sign > 0).map(|bound| {
            let factor = bound.factor(&CHOICE).abs().into();
            let first = Linear::binary(Binary::Divide, bound.without(&CHOICE), factor)?;
            Linear::from(CHOICE).minus(&first)?.times(sign)
        });
        let renamings = counted.flatten().chain((!each.is_range).then(Linear::default));
        renamings.into_iter().find_map(|choice| Self::counting(each, &taken, &choice, within))
    }

    /// With the choice as the expression `choice` in the number of steps.
    fn counting(
        each: &LineMove,
        taken: &[Linear],
        choice: &Linear,
        within: &[Interval],
    ) -> Option<Self> {
        let renamed =
            |atom: &Atom| if atom.is_choice() { choice.clone() } else { atom.clone().into() };
        let taken: Vec<Linear> =
            taken.iter().map(|it| it.substituted(&renamed)).collect::<Option<_>>()?;
        let (mut first, mut step) = (Point::origin(taken.len()), Point::origin(taken.len()));
        for (axis, taken) in taken.iter().enumerate() {
            first[axis] = u32::try_from(taken.without(&CHOICE).as_constant()?).ok()?.into();
            step[axis] = u32::try_from(taken.factor(&CHOICE)).ok()?.into();
        }
        // Every condition must hold for any target in the box and any number of steps that fits.
        let room = |(axis, &step): (usize, &u64)| {
            (within[axis][1] - i128::from(first[axis])).checked_div(step.into())
        };
        let extent = Extent {
            coordinates: within,
            choice: [0, step.iter().enumerate().filter_map(room).min().unwrap_or(0).max(0)],
        };
        let from_the_target = |atom: &Atom| match *atom {
            Atom::Coordinate(axis) => {
                Linear::from(atom.clone()).plus(1, &taken[axis]).unwrap_or_default()
            }
            _ => atom.clone().into(),
        };
        let conditions = each.conditions.substituted(&renamed)?.substituted(&from_the_target)?;
        let always_holds = conditions.not_negative.iter().all(|it| extent.least(it) >= Some(0))
            && conditions.not_zero.iter().all(|it| extent.least(it) > Some(0));
        // A flag is set at a loss for the whole line, so the line must have no cell in between.
        let is_soon = !each.is_range || first[..] <= step[..];
        // The first target must lie back along the line, or in an earlier row, to be solved already.
        let stays_in_step = |lead| first[..lead].iter().any(|&it| it > 0) || first[lead] > 0;
        let lead = step.iter().position(|&it| it > 0).unwrap_or(first.len() - 1);
        (always_holds && is_soon && stays_in_step(lead))
            .then_some(Self { first, step: each.is_range.then_some(step) })
    }
}

impl LineFlags {
    fn new(first: Point, step: Point, within: Size, meter: &Meter) -> Result<Self> {
        let lead = step.iter().position(|&it| it > 0).unwrap_or(0);
        let most_steps = (within.sides()[lead] - 1) / step[lead];
        let (mut origin, mut sides) = (Point::origin(step.len()), Point::of(within.sides()));
        for axis in lead + 1..step.len() {
            origin[axis] = most_steps.saturating_mul(step[axis]);
            sides[axis] = sides[axis].saturating_add(origin[axis]);
        }
        sides[lead] = step[lead];
        let size = Size::of(&sides);
        let flags = meter.room.zeroed(size.volume().div_ceil(64))?;
        Ok(Self { first, step, lead, origin, size, flags })
    }

    #[inline]
    fn flag_of(&self, position: &[u64]) -> usize {
        let (steps, mut flag) = (position[self.lead] / self.step[self.lead], 0);
        for (axis, side) in self.size.sides().iter().enumerate() {
            flag = flag * side + (position[axis] + self.origin[axis] - steps * self.step[axis]);
        }
        flag as usize
    }

    /// Flags the line of the positions that can move to the `loss`.
    fn flag_after(&mut self, loss: &Point, within: Size) {
        let mut nearest = *loss;
        nearest.iter_mut().zip(&*self.first).for_each(|(it, first)| *it += first);
        if within.holds(&nearest) {
            let flag = self.flag_of(&nearest);
            set(&mut self.flags, flag);
        }
    }
}

#[inline]
fn is_at_most(take: &[u64], position: &[u64]) -> bool {
    take.iter().zip(position).all(|(take, at)| take <= at)
}

/// Sets bit `first`, and with a `step` every such bit after it. Returns how many words it wrote.
fn mark(bits: &mut [u64], first: usize, step: Option<usize>) -> usize {
    if let (Some(1), Some([word, rest @ ..])) = (step, bits.get_mut(first / 64..)) {
        *word |= u64::MAX << (first % 64);
        rest.fill(u64::MAX);
        return rest.len();
    }
    let places = (first..64 * bits.len()).step_by(step.unwrap_or(usize::MAX));
    places.map(|place| set(bits, place)).count()
}

/// ORs the bits of `from`, starting at `start`, into `to` from its bit `offset` on.
#[inline]
fn or_from(to: &mut [u64], offset: usize, from: &[u64], start: usize) {
    let ([head, rest @ ..], mut first) = (&mut to[offset / 64..], [0]) else { return };
    or_shifted(&mut first, from, start);
    *head |= first[0] << (offset % 64);
    or_shifted(rest, from, start + 64 - offset % 64);
}

//! The search's stack: the line of play so far, and the options that each position of it has left.
//!
//! **Invariant.** `singles` holds each open position, followed by those of its single options that
//! were unsolved when it was listed, the farthest last. Its ranges of options are in `lines`, tagged
//! with its depth, in the same order. The next option is the farther of the two last, so it is taken
//! from the top of either, and opening it pushes nothing but itself.
//!
//! **Example.** With the rules `n -> n-1; n -> n-2; n -> n-k for k in 600..=2000`, once 5000 is listed:
//!
//! ```text
//! singles   5000 | 4999 4998           starts [0]
//! lines     depth 1: 3000, 3001 .. 4400
//! ```
//!
//! 3000 is the farthest, so it leaves its line and is opened, and then listed:
//!
//! ```text
//! singles   5000 | 4999 4998  3000 | 2999 2998           starts [0, 3]
//! lines     depth 1: 3001 .. 4400    depth 2: 1000 .. 2400
//! ```

use crate::base::{
    Counted, Error, OR_DRAWS, Point, Result, Room, Size, Stride, cost, cycle_error, sort_by, spell,
};
use crate::moves::Run;

/// A listing is broken off when this many bytes of its options wait, and is begun again with
/// twice the quota if they are all won. So a position with a billion options takes little memory if an
/// early one is lost, and at most twice the work if none is.
const FIRST_QUOTA: u64 = 1 << 21;

#[derive(Default)]
pub(super) struct Pending {
    dimensions: usize,
    /// Each open position, followed by its options with the next one last.
    singles: Counted<u64>,
    /// Where each open position starts in `singles`.
    starts: Counted<usize>,
    /// The ranges of options, each with its position's depth and with the next one last.
    lines: Counted<(usize, Progression)>,
    /// The depth of each position whose listing was broken off, and the quota that it had.
    unfinished: Vec<(usize, u64)>,
    /// The bytes that the listing in progress has added, and those that it may.
    added: u64,
    quota: u64,
    by_distance: Vec<(u64, usize)>,
    sorted: Vec<u64>,
}

/// Where the next option of the last open position is.
pub(super) enum Next<'a> {
    Single(&'a [u64]),
    Progression(&'a mut Progression),
    Unlisted,
    None,
}

impl Pending {
    pub fn new(dimensions: usize) -> Self {
        Self { dimensions, ..Self::default() }
    }

    pub fn depth(&self) -> usize {
        self.starts.len()
    }

    /// The last open position.
    #[inline]
    pub fn position(&self) -> &[u64] {
        self.open_at(self.depth() - 1)
    }

    #[inline]
    fn open_at(&self, depth: usize) -> &[u64] {
        &self.singles[self.starts[depth]..][..self.dimensions]
    }

    /// Opens the single that was added last.
    #[inline]
    pub fn open(&mut self, room: &Room) -> Result<()> {
        room.reserve(&mut self.starts, 1)?;
        self.starts.push(self.singles.len() - self.dimensions);
        (self.added, self.quota) = (0, FIRST_QUOTA);
        Ok(())
    }

    /// Drops the last open position and its options.
    #[inline]
    pub fn close(&mut self) {
        let depth = self.depth();
        while self.lines.pop_if(|(owner, _)| *owner == depth).is_some() {}
        self.unfinished.pop_if(|(owner, _)| *owner == depth);
        self.singles.truncate(self.starts.pop().unwrap_or(0));
    }

    #[inline]
    pub fn add(&mut self, option: &[u64], room: &Room) -> Result<()> {
        room.reserve(&mut self.singles, option.len())?;
        option.iter().for_each(|&coordinate| self.singles.push(coordinate));
        self.added += size_of_val(option) as u64;
        Ok(())
    }

    pub fn add_line(&mut self, line: Progression, room: &Room) -> Result<()> {
        room.reserve(&mut self.lines, 1)?;
        self.lines.push((self.starts.len(), line));
        self.added += size_of::<Progression>() as u64;
        Ok(())
    }

    #[inline]
    pub fn added_none(&self) -> bool {
        self.added == 0
    }

    /// Whether the listing must be broken off.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.added >= self.quota
    }

    /// After a listing, sorts its options so that the farthest is taken first. Returns the steps that it took.
    pub fn sort(&mut self) -> u64 {
        let (depth, width) = (self.depth(), self.dimensions);
        if self.is_full() {
            self.unfinished.push((depth, self.quota));
        }
        let (position, options) = self.singles[self.starts[depth - 1]..].split_at_mut(width);
        let mut count = options.len() / width;
        if count > 1 {
            let distances = options.chunks_exact(width).map(|it| distance(it, position));
            self.by_distance.extend(distances.zip(0..));
            self.by_distance.sort_unstable();
            self.sorted.clear();
            let each = self.by_distance.drain(..).map(|(_, at)| &options[at * width..][..width]);
            self.sorted.extend(each.flatten());
            options.copy_from_slice(&self.sorted);
        }
        let own = self.lines.iter_mut().rev().take_while(|(owner, _)| *owner == depth).count();
        let first = self.lines.len() - own;
        sort_by(&mut self.lines[first..], |a, b| {
            distance(&a.1.first, position).cmp(&distance(&b.1.first, position))
        });
        count += own;
        count as u64 * (cost::PUSH + cost::COMPARISON * u64::from(count.max(1).ilog2()))
    }

    #[inline]
    pub fn next(&mut self) -> Next<'_> {
        let depth = self.depth();
        let (position, options) = self.singles[self.starts[depth - 1]..].split_at(self.dimensions);
        let line = self.lines.last_mut().filter(|(owner, _)| *owner == depth).map(|it| &mut it.1);
        match (options.len().checked_sub(self.dimensions).map(|last| &options[last..]), line) {
            (Some(single), Some(line))
                if distance(&line.first, position) > distance(single, position) =>
            {
                Next::Progression(line)
            }
            (Some(single), _) => Next::Single(single),
            (None, Some(line)) => Next::Progression(line),
            (None, None) => match self.unfinished.pop_if(|(owner, _)| *owner == depth) {
                Some((_, quota)) => {
                    (self.added, self.quota) = (0, quota.saturating_mul(2));
                    Next::Unlisted
                }
                None => Next::None,
            },
        }
    }

    #[inline]
    pub fn drop_single(&mut self) {
        let kept = self.singles.len() - self.dimensions;
        self.singles.truncate(kept);
    }

    /// Puts the last line in its place after it has become shorter. Returns the steps that it took.
    pub fn reorder_line(&mut self) -> u64 {
        if self.lines.pop_if(|(_, line)| line.len == 0).is_some() {
            return cost::PUSH;
        }
        let (depth, position) = (self.depth(), Point::of(self.position()));
        let (mut at, mut steps) = (self.lines.len() - 1, cost::PUSH);
        let reach = distance(&self.lines[at].1.first, &position);
        while let Some((owner, line)) = self.lines[..at].last()
            && *owner == depth
            && distance(&line.first, &position) > reach
        {
            self.lines.swap(at - 1, at);
            (at, steps) = (at - 1, steps + 4 * cost::PUSH);
        }
        steps
    }

    /// The error for a move from the last open position back to the open position `start`.
    #[cold]
    pub fn cycle_through(&self, start: &[u64]) -> Error {
        let first = (0..self.depth()).rposition(|it| self.open_at(it) == start).unwrap_or(0);
        cycle_error(self.depth() - first, OR_DRAWS, |step| spell(self.open_at(first + step)))
    }
}

/// A range of options, which is never written out: evenly spaced positions.
#[derive(Clone, Copy)]
pub(super) struct Progression {
    pub first: Point,
    /// Negative in two's complement where a coordinate falls.
    step: Point,
    pub len: u64,
}

impl Progression {
    /// The rows of `run` that are on the board, if there are any. Each is one part.
    #[inline]
    pub fn of(run: &Run) -> Option<Self> {
        let rows = Some(run.on_the_board()).filter(|rows| !rows.is_empty())?;
        let origin = Point::origin(run.columns.len());
        let mut line = Self { first: origin, step: origin, len: rows.end - rows.start };
        for (axis, column) in run.columns.iter().enumerate() {
            let column = column.from(rows.start);
            line.first[axis] = column.at(0) as u64;
            line.step[axis] = column.at(1).wrapping_sub(column.at(0)) as u64;
        }
        Some(line)
    }

    #[inline]
    pub fn at(&self, row: u64) -> Point {
        let mut point = self.first;
        let along = |(at, step): (&mut u64, &u64)| *at = at.wrapping_add(step.wrapping_mul(row));
        point.iter_mut().zip(self.step.iter()).for_each(along);
        point
    }

    #[inline]
    pub fn skip(&mut self, rows: u64) {
        (self.first, self.len) = (self.at(rows), self.len - rows);
    }

    /// The same positions, from the end that is farther from `position`.
    pub fn farthest_first(mut self, position: &[u64]) -> Self {
        let last = self.at(self.len - 1);
        if distance(&last, position) > distance(&self.first, position) {
            self.first = last;
            self.step.iter_mut().for_each(|step| *step = step.wrapping_neg());
        }
        self
    }

    /// Where `size` stores the positions, if it holds them all.
    #[inline]
    pub fn cells(&self, size: &Size) -> Option<Stride> {
        Stride::of(self.len, |row| size.index(&self.at(row)))
    }

    /// How many of its `cells` come before the first for which `ends` holds, or else all.
    #[inline(always)]
    pub fn count_until(&self, cells: Stride, ends: impl Fn(usize) -> bool) -> u64 {
        // A line that stands still may be far longer than any grid.
        let different = if cells.step == 0 { 1 } else { self.len as usize };
        (0..different).position(|row| ends(cells.cell(row))).map_or(self.len, |row| row as u64)
    }
}

/// The farther a move goes, the nearer it likely comes to the end of the game.
#[inline]
pub(super) fn distance(a: &[u64], b: &[u64]) -> u64 {
    a.iter().zip(b).fold(0, |sum, (a, b)| sum.saturating_add(a.abs_diff(*b)))
}

//! The search's stack: the line of play so far, and the options that each position of it has left.

use super::line::{Line, distance};
use crate::base::cost;
use crate::base::error::{Error, Result};
use crate::base::meter::{Meter, bytes_of};
use crate::base::space::{Point, spell};
use crate::methods::cycle::cycle_error;

/// A listing is broken off when this many bytes of its options wait, and is begun again with
/// twice the room if they are all won.
const FIRST_ROOM: u64 = 1 << 21;

pub(super) struct Pending {
    dimensions: usize,
    /// Each open position, followed by its options with the next one last.
    singles: Vec<u64>,
    /// Where each open position starts in `singles`.
    starts: Vec<usize>,
    /// The ranges of options, each with its position's depth and with the next one last.
    lines: Vec<(usize, Line)>,
    /// The depth of each position whose listing was broken off, and the room that it had.
    unfinished: Vec<(usize, u64)>,
    /// The bytes that the listing in progress has added, and those that it may.
    added: u64,
    room: u64,
    by_distance: Vec<(u64, usize)>,
    sorted: Vec<u64>,
}

/// Where the next option of the last open position is.
pub(super) enum Next<'a> {
    Single(&'a [u64]),
    Line(&'a mut Line),
    Unlisted,
    None,
}

impl Pending {
    pub fn new(dimensions: usize) -> Self {
        Self {
            dimensions,
            singles: Vec::new(),
            starts: Vec::new(),
            lines: Vec::new(),
            unfinished: Vec::new(),
            added: 0,
            room: FIRST_ROOM,
            by_distance: Vec::new(),
            sorted: Vec::new(),
        }
    }

    pub fn bytes(&self) -> u64 {
        bytes_of(&self.singles) + bytes_of(&self.starts) + bytes_of(&self.lines)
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
    pub fn open(&mut self, beside: u64, meter: &Meter<'_>) -> Result<()> {
        let others = beside + bytes_of(&self.singles);
        meter.reserve(&mut self.starts, 1, others)?;
        self.starts.push(self.singles.len() - self.dimensions);
        (self.added, self.room) = (0, FIRST_ROOM);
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
    pub fn add(&mut self, option: &[u64], beside: u64, meter: &Meter<'_>) -> Result<()> {
        let others = beside + bytes_of(&self.starts) + bytes_of(&self.lines);
        meter.reserve(&mut self.singles, option.len(), others)?;
        option.iter().for_each(|&coordinate| self.singles.push(coordinate));
        self.added += size_of_val(option) as u64;
        Ok(())
    }

    pub fn add_line(&mut self, line: Line, beside: u64, meter: &Meter<'_>) -> Result<()> {
        let others = beside + bytes_of(&self.singles) + bytes_of(&self.starts);
        meter.reserve(&mut self.lines, 1, others)?;
        self.lines.push((self.starts.len(), line));
        self.added += size_of::<Line>() as u64;
        Ok(())
    }

    #[inline]
    pub fn is_empty_handed(&self) -> bool {
        self.added == 0
    }

    /// Whether the listing must be broken off.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.added >= self.room
    }

    /// After a listing, puts the farthest options first. Returns the steps that it took.
    pub fn sort(&mut self) -> u64 {
        let (depth, width) = (self.depth(), self.dimensions);
        if self.is_full() {
            self.unfinished.push((depth, self.room));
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
        self.lines[first..].sort_by_cached_key(|(_, line)| distance(&line.first, position));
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
                Next::Line(line)
            }
            (Some(single), _) => Next::Single(single),
            (None, Some(line)) => Next::Line(line),
            (None, None) => match self.unfinished.pop_if(|(owner, _)| *owner == depth) {
                Some((_, room)) => {
                    (self.added, self.room) = (0, room.saturating_mul(2));
                    Next::Unlisted
                }
                None => Next::None,
            },
        }
    }

    #[inline]
    pub fn drop_single(&mut self) {
        self.singles.truncate(self.singles.len() - self.dimensions);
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
        cycle_error(self.depth() - first, |step| spell(self.open_at(first + step)))
    }
}

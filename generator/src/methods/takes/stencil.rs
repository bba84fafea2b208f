//! The set of vectors, laid out for marking a box of bits.

use std::ops::Range;

use crate::base::bits::{or_shifted, set};
use crate::base::error::Result;
use crate::base::memory::Counted;
use crate::base::meter::Meter;
use crate::base::simd::Vectors;
use crate::base::space::{Point, Size};

/// Looking at one row of the set.
const ROW: u64 = 24;
/// Setting one bit in a box that fits the cache, and in one that does not.
const NEAR_MARK: u64 = 3;
const FAR_MARK: u64 = 10;
const MOST_BITS_IN_CACHE: u64 = 1 << 25;

pub(super) struct Stencil {
    pub size: Size,
    rows: Counted<StencilRow>,
    /// All the coordinates but the last, for each row.
    leading: Vec<u64>,
    /// How far each vector moves an index, in order.
    offsets: Counted<usize>,
    words: Vec<u64>,
    mark_cost: u64,
    vectors: Vectors,
}

/// The vectors that differ only in the last coordinate.
struct StencilRow {
    /// The offset at which that coordinate is 0.
    start: usize,
    offsets: Range<usize>,
    /// The same as bits from the first on, between two empty words; or empty if they are too few.
    words: Range<usize>,
}

impl Stencil {
    pub fn new(offsets: Counted<usize>, size: Size, meter: &Meter<'_>) -> Result<Self> {
        let (last, mut done) = (size.sides().len() - 1, 0);
        let width = size.sides()[last] as usize;
        let (mut rows, mut leading, mut words) = (Counted::default(), Vec::new(), Vec::new());
        for row in offsets.chunk_by(|a, b| a / width == b / width) {
            let (first, before) = (row[0], words.len());
            let span = (row[row.len() - 1] - first) / 64 + 1;
            if span + ROW as usize <= row.len() {
                words.resize(before + span + 2, 0);
                row.iter().for_each(|offset| set(&mut words[before + 1..], offset - first));
            }
            meter.room.reserve(&mut rows, 1)?;
            leading.extend(&position_of(first, &size)[..last]);
            let start = first - first % width;
            rows.push(StencilRow {
                start,
                offsets: done..done + row.len(),
                words: before..words.len(),
            });
            done += row.len();
        }
        let mark_cost = if size.volume() > MOST_BITS_IN_CACHE { FAR_MARK } else { NEAR_MARK };
        Ok(Self { size, rows, leading, offsets, words, mark_cost, vectors: Vectors::widest() })
    }

    pub fn len(&self) -> u64 {
        self.offsets.len() as u64
    }

    /// The steps that marking from the origin takes.
    pub fn most_steps(&self) -> u64 {
        let steps = |row: &StencilRow| match row.words.len() {
            0 => self.mark_cost * row.offsets.len() as u64,
            words => words as u64,
        };
        self.rows.iter().map(|row| ROW + steps(row)).sum()
    }

    /// Each row whose vectors are below the `bounds` in all the coordinates but the last.
    #[inline(always)]
    fn rows_below(&self, bounds: &[u64], mut visit: impl FnMut(&StencilRow) -> bool) -> u64 {
        let (width, mut steps) = (bounds.len() - 1, 0);
        for (number, row) in self.rows.iter().enumerate() {
            let leading = &self.leading[number * width..][..width];
            steps += ROW;
            match leading.iter().zip(bounds).position(|(it, bound)| it >= bound) {
                Some(0) => break,
                None if !visit(row) => break,
                _ => {}
            }
        }
        steps
    }

    /// Sets the bit of each position that has a move to the one with this `index`. Returns the
    /// steps that it took.
    pub fn mark(&self, bits: &mut [u64], index: usize, position: &[u64]) -> u64 {
        let mut room = Point::of(self.size.sides());
        room.iter_mut().zip(position).for_each(|(room, at)| *room -= at);
        let (reach, mut steps) = (room[room.len() - 1] as usize, 0);
        let for_rows = self.rows_below(&room, |row| {
            let (offsets, end) = (&self.offsets[row.offsets.clone()], row.start + reach);
            if row.words.is_empty() {
                let fitting = &offsets[..offsets.partition_point(|&it| it < end)];
                fitting.iter().for_each(|offset| set(bits, index + offset));
                steps += self.mark_cost * fitting.len() as u64;
            } else if offsets[0] < end {
                let marked = index + offsets[0]..index + end.min(offsets[offsets.len() - 1] + 1);
                steps += marked.len() as u64 / 64;
                self.vectors.run(
                    #[inline(always)]
                    || or_within(bits, marked, &self.words[row.words.clone()]),
                );
            }
            true
        });
        steps + for_rows
    }

    /// Whether `is_in_the_game` holds for the index of an option; and the steps that it took.
    pub fn has_a_move(
        &self,
        index: usize,
        position: &[u64],
        is_in_the_game: impl Fn(usize) -> bool,
    ) -> (bool, u64) {
        let mut bounds = Point::of(position);
        bounds.iter_mut().for_each(|it| *it += 1);
        let (reach, mut found, mut steps) = (bounds[bounds.len() - 1] as usize, false, 0);
        let for_rows = self.rows_below(&bounds, |row| {
            let offsets = self.offsets[row.offsets.clone()].iter();
            let fitting = offsets.take_while(|&&it| it < row.start + reach);
            found =
                fitting.inspect(|_| steps += self.mark_cost).any(|it| is_in_the_game(index - it));
            !found
        });
        (found, steps + for_rows)
    }
}

pub(super) fn position_of(mut index: usize, size: &Size) -> Point {
    let mut position = Point::of(size.sides());
    for at in position.iter_mut().rev() {
        (index, *at) = (index / *at as usize, index as u64 % *at);
    }
    position
}

/// Adds to the bits in `range` those that `padded` has between its two empty words.
#[inline(always)]
fn or_within(bits: &mut [u64], range: Range<usize>, padded: &[u64]) {
    let (first, last, mut tail) = (64 - range.start % 64, range.end - 1, [0]);
    let Some((end, body)) = bits[range.start / 64..=last / 64].split_last_mut() else { return };
    or_shifted(body, padded, first);
    or_shifted(&mut tail, padded, first + 64 * body.len());
    *end |= tail[0] & u64::MAX >> (63 - last % 64);
}

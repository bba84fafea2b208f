//! Games whose moves subtract any vector of a fixed set. A solved position marks all the positions
//! that lead to it, so no position lists its options.

use std::ops::Range;

use super::{Lookup, Method, Question, Role, Stop, Try};
use crate::base::bits::{is_set, next_clear, or_shifted, set};
use crate::base::simd::Vectors;
use crate::base::{Counted, ErrorKind, Meter, Point, Result, Size, cost, unless_over_budget};
use crate::game::Game;
use crate::moves::{Shape, Subject};
use crate::table::{Bits, Dense, EXCLUDED, Grid, code_of};

/// Finding the set may take this much for each position, and this much more.
const STEPS_FOR_THE_SET: [u64; 2] = [1 << 10, 1 << 20];

pub(super) const METHOD: Method = Method {
    table: Some(table),
    positions: Some(|question, positions, meter| {
        let size = Size::around(positions, question.game.dimensions());
        Ok(Box::new(Lookup::within(table(question, &size, meter)?, question.subject, size)))
    }),
    ..Method::new("takes", Role::Contender)
};

fn table(question: &Question, &size: &Size, meter: &mut Meter) -> Try<Dense> {
    let Question { game, subject, .. } = *question;
    let bytes = size.volume() / if subject == Subject::Values { 1 } else { 8 };
    if bytes > meter.room.left() || size.volume() > isize::MAX as u64 {
        return Err(Stop::Declined("the box is too large"));
    }
    let takes = vectors(game, size, meter)?.filter(|takes| !takes.is_empty());
    let takes =
        takes.ok_or(Stop::Declined("the moves are not known to subtract from a fixed set"))?;
    let stencil = Stencil::new(takes, size, meter)?;
    let solved = match subject {
        Subject::Outcomes => outcomes(game, &stencil, meter).map(|it| Some(Dense::Bits(it))),
        Subject::Values => values(game, &stencil, meter).map(|it| it.map(Dense::Cells)),
    };
    match solved {
        Err(fault) if fault.kind() == ErrorKind::Arithmetic => {
            Err(Stop::Declined("`where` has no value somewhere in the box"))
        }
        other => other?.ok_or(Stop::Declined("reading the options is as quick")),
    }
}

/// The index within `size` of each vector that a move subtracts, in order, if that is all they do.
fn vectors(game: &Game, size: Size, meter: &mut Meter) -> Result<Option<Counted<usize>>> {
    if let Shape::Heaps(heaps) = game.shape()
        && let digits = heaps.digits()
        && digits.floor() == Some(0)
    {
        let mut takes = Counted::default();
        for amount in digits.shrinks.below(size.volume()) {
            meter.spend_in_bulk(cost::PUSH)?;
            meter.room.reserve(&mut takes, 1)?;
            takes.push(amount as usize);
        }
        return Ok(Some(takes));
    }
    let (Some(program), [each, more]) = (game.program(), STEPS_FOR_THE_SET) else {
        return Ok(None);
    };
    let (worth, most) = (size.volume().saturating_mul(each).saturating_add(more), meter.left() / 8);
    match meter.share(worth.min(most), |meter| program.takes(size, meter)) {
        // A later turn may have the work for it.
        Err(limit) if limit.kind() == ErrorKind::WorkLimit && most < worth => Err(limit),
        other => Ok(unless_over_budget(other)?.flatten()),
    }
}

/// First touching a word of the box, passing it, and turning it over.
const WORD: u64 = 12;

/// A sieve: a position that nothing has marked is lost, and marks those that lead to it as won.
fn outcomes(game: &Game, stencil: &Stencil, meter: &mut Meter) -> Result<Bits> {
    let (size, volume) = (stencil.size, stencil.size.volume());
    meter.room.foresee(volume / 8)?;
    meter.spend_in_bulk(WORD * volume.div_ceil(64))?;
    let mut bits = Bits::won(size, meter)?;
    if game.program().is_some_and(|it| !it.rules.wheres.is_empty()) {
        exclude(game, &mut bits, meter)?;
    }
    // Until the end it holds every position that is not lost.
    let mut marked = std::mem::take(&mut bits.losses);
    marked[..bits.excluded.len()].copy_from_slice(&bits.excluded);
    (volume as usize..marked.len() * 64).for_each(|spare| set(&mut marked, spare));
    let (start, mut next) = (meter.spent(), 0);
    let mut forecast_at = start.saturating_add(meter.left() / 32);
    while let Some(index) = next_clear(&marked, next) {
        let position = position_of(index, &size);
        let is_in_the_game = |option| bits.excluded.is_empty() || !is_set(&bits.excluded, option);
        let (is_lost, mut steps) = match game.convention().misere {
            true => stencil.has_a_move(index, &position, is_in_the_game),
            false => (true, 0),
        };
        match is_lost {
            true => steps += stencil.mark(&mut marked, index, &position),
            false => set(&mut marked, index),
        }
        next = index + 1;
        meter.reached(next as u64);
        meter.spend_in_bulk(cost::VISIT + steps)?;
        if meter.limits_the_total() && meter.spent() >= forecast_at {
            // Losses thin out, but seldom faster than the squares do.
            let (spent, times) = (meter.spent() - start, (volume / next as u64).isqrt());
            meter.foresee(spent.saturating_mul(times - 1))?;
            forecast_at = meter.spent().saturating_add(spent / 4);
        }
    }
    marked.iter_mut().for_each(|word| *word = !*word);
    Ok(Bits { losses: marked, ..bits })
}

fn exclude(game: &Game, bits: &mut Bits, meter: &mut Meter) -> Result<()> {
    meter.foresee_in_bulk(bits.size.volume().saturating_mul(cost::OPTION))?;
    let size = bits.size;
    size.each(|index, position| {
        if !game.moves().contains(position, meter)? {
            bits.exclude(index, meter)?;
        }
        meter.solved_one();
        Ok(())
    })
}

/// Reading one value's bit.
const VALUE: u64 = 3;

/// With a box of bits for each value: the positions that have an option of that value.
///
/// `None` if the set is so thin, or the values are so many, that reading the options is as quick.
fn values(game: &Game, stencil: &Stencil, meter: &mut Meter) -> Result<Option<Grid>> {
    let (size, volume) = (stencil.size, stencil.size.volume());
    if 2 * stencil.most_steps() > stencil.len() {
        return Ok(None);
    }
    // Each coordinate halves the room for marks, on the average.
    meter.foresee_in_bulk(volume.saturating_mul(stencil.most_steps() >> size.sides().len()))?;
    let (mut grid, mut reaches) = (Grid::unknown(size, meter)?, Vec::<Counted<u64>>::new());
    for (index, position) in size.points().enumerate() {
        meter.reached(index as u64);
        meter.solved_one();
        if !game.moves().contains(&position, meter)? {
            grid.cells.set(index, EXCLUDED, meter)?;
            continue;
        }
        let value = reaches.iter().take_while(|bits| is_set(bits, index)).count();
        if value == reaches.len() {
            if 2 * VALUE * value as u64 > stencil.len() {
                return Ok(None);
            }
            reaches.push(meter.room.zeroed(volume.div_ceil(64))?);
        }
        grid.cells.set(index, code_of(value as u32)?, meter)?;
        let steps = stencil.mark(&mut reaches[value], index, &position);
        meter.spend(cost::VISIT + VALUE * value as u64 + steps)?;
    }
    Ok(Some(grid))
}

/// Looking at one row of the set.
const ROW: u64 = 24;
/// Setting one bit in a box that fits the cache, and in one that does not.
const NEAR_MARK: u64 = 3;
const FAR_MARK: u64 = 10;
const MOST_BITS_IN_CACHE: u64 = 1 << 25;

/// The set of vectors, laid out for marking a box of bits.
struct Stencil {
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
    pub fn new(offsets: Counted<usize>, size: Size, meter: &Meter) -> Result<Self> {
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
            let offsets = done..done + row.len();
            done = offsets.end;
            rows.push(StencilRow { start, offsets, words: before..words.len() });
        }
        let mark_cost = if size.volume() > MOST_BITS_IN_CACHE { FAR_MARK } else { NEAR_MARK };
        Ok(Self { size, rows, leading, offsets, words, mark_cost, vectors: Vectors::default() })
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

fn position_of(mut index: usize, size: &Size) -> Point {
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

//! The memoised Sprague-Grundy recursion. It solves any game under normal play.

use std::collections::HashSet;

use super::gather::{gather, gather_rectangle};
use super::memo::Memo;
use super::mex::Mex;
use super::{Method, Question, Role, Solution, Stop, Try};
use crate::base::{
    Counted, Error, Meter, OR_DRAWS, Point, Result, Size, copy, cost, cycle_error, spell,
};
use crate::game::Game;
use crate::moves::{
    Batch, Lister, Listing, Rectangle, Sink, Subject, finished, spelled_out, without_spare_pairs,
};
use crate::table::{Dense, EXCLUDED, Grid, OPEN, SOLVED, UNKNOWN, code_of, value_of};

pub(crate) const METHOD: Method = Method {
    table: Some(|question, &size, meter| {
        Ok(Dense::Cells(grid(with_values(question)?, size, meter)?))
    }),
    positions: Some(|question, positions, meter| {
        Ok(Box::new(solve(with_values(question)?, positions, meter)?))
    }),
    ..Method::new("recursion", Role::General)
};

fn with_values<'a>(question: &Question<'a>) -> Try<&'a Game> {
    match question.game.has_values() {
        true => Ok(question.game),
        false => Err(Stop::Declined("it finds Grundy values, and this game has none")),
    }
}

/// The values that normal play gives within `size`.
pub(crate) fn grid(game: &Game, size: Size, meter: &mut Meter) -> Result<Grid> {
    let mut memo = Memo::new(size, meter)?;
    let mut recursion = Recursion::new(game, &mut memo, meter);
    size.each(|done, position| {
        recursion.state.meter.reached(done as u64);
        recursion.solve(position).map(drop)
    })?;
    drop(recursion);
    Ok(memo.grid)
}

/// The values that normal play gives the `positions`, and all that they reach.
pub(crate) fn solve(game: &Game, positions: &[u64], meter: &mut Meter) -> Result<Memo> {
    let mut memo = Memo::around(positions, game.dimensions(), meter)?;
    let mut recursion = Recursion::new(game, &mut memo, meter);
    for position in positions.chunks_exact(game.dimensions()) {
        recursion.solve(position)?;
    }
    drop(recursion);
    Ok(memo)
}

/// The memo goes on from where it stopped.
impl Solution for Memo {
    fn subject(&self) -> Subject {
        Subject::Values
    }

    fn value(&mut self, game: &Game, parts: &[u64], meter: &mut Meter) -> Result<Option<u128>> {
        let mut sum = 0;
        for part in parts.chunks_exact(game.dimensions()) {
            let value = match self.get(part, meter)? {
                UNKNOWN => Recursion::new(game, self, meter).solve(part)?,
                code => value_of(code),
            };
            let Some(value) = value else { return Ok(None) };
            sum ^= u128::from(value);
        }
        Ok(Some(sum))
    }
}

/// It runs on an explicit stack. After an error, some positions of the memo stay open.
pub(crate) struct Recursion<'a, 'm> {
    list_options: Lister<'a>,
    state: Visit<'a, 'm>,
}

/// All that the recursion holds apart from the lister, which writes into it.
struct Visit<'a, 'm> {
    game: &'a Game,
    dimensions: usize,
    meter: &'a mut Meter<'m>,
    memo: &'a mut Memo,
    /// Positions to solve, the next on top. The open ones form the line of play so far.
    stack: Counted<u64>,
    /// The least work that listing each open position again will take.
    owed: u64,
    /// The values of the top position's options.
    mex: Mex,
    /// The parts of its options that must be solved first.
    unsolved: Counted<u64>,
    /// Those parts' distances from it, and their places.
    by_distance: Counted<(u64, usize)>,
    leftover_rows: Vec<usize>,
}

impl<'a, 'm> Recursion<'a, 'm> {
    pub fn new(game: &'a Game, memo: &'a mut Memo, meter: &'a mut Meter<'m>) -> Self {
        let state = Visit {
            game,
            dimensions: game.dimensions(),
            memo,
            meter,
            stack: Counted::default(),
            owed: 0,
            mex: Mex::new(),
            unsolved: Counted::default(),
            by_distance: Counted::default(),
            leftover_rows: Vec::new(),
        };
        let mut recursion = Self { list_options: game.moves().lister(), state };
        recursion.state.mex.make_room_for(recursion.state.memo.largest_value);
        recursion
    }

    /// The Grundy value of `position`, or `None` if it is not part of the game.
    pub fn solve(&mut self, position: &[u64]) -> Result<Option<u32>> {
        let state = &mut self.state;
        let mut held = Point::origin(state.dimensions);
        let top = &mut *held;
        if state.look_up(position)? == UNKNOWN {
            position.iter().for_each(|&coordinate| state.stack.push(coordinate));
        }
        while let Some(below) = state.stack.len().checked_sub(top.len()) {
            copy(&state.stack[below..], top);
            match state.memo.get(top, state.meter)? {
                SOLVED.. => {
                    state.stack.truncate(below);
                    continue;
                }
                OPEN => state.owed = state.owed.saturating_sub(state.second_listing(top)),
                _ => {}
            }
            // A position is listed at most twice: to find what it waits for, and to take the mex.
            state.meter.spend(cost::VISIT)?;
            state.mex.clear();
            finished((self.list_options)(top, state))?;
            if state.unsolved.is_empty() {
                state.stack.truncate(below);
                state.close(top)?;
            } else {
                state.open(top)?;
            }
        }
        Ok(value_of(state.memo.get(position, state.meter)?))
    }
}

impl Visit<'_, '_> {
    /// The code of `position`, which is `UNKNOWN` only if it is part of the game.
    #[inline(always)]
    fn look_up(&mut self, position: &[u64]) -> Result<u32> {
        let code = self.memo.get(position, self.meter)?;
        if code == UNKNOWN { self.admit(position) } else { Ok(code) }
    }

    fn admit(&mut self, position: &[u64]) -> Result<u32> {
        if self.game.moves().contains(position, self.meter)? {
            return Ok(UNKNOWN);
        }
        if let Some(index) = self.memo.grid.size.index(position) {
            self.memo.grid.cells.set(index, EXCLUDED, self.meter)?;
            self.meter.solved_one();
        }
        Ok(EXCLUDED)
    }

    fn close(&mut self, top: &[u64]) -> Result<()> {
        let value = self.mex.least_missing();
        self.memo.set(top, code_of(value)?, self.meter)?;
        self.memo.largest_value = self.memo.largest_value.max(value);
        self.meter.solved_one();
        self.meter.spend(u64::from(value))
    }

    fn second_listing(&self, top: &[u64]) -> u64 {
        let lookups = if self.memo.grid.size.holds(top) { 0 } else { 2 * cost::HASH_LOOKUP };
        cost::VISIT + cost::PART + lookups
    }

    fn open(&mut self, top: &[u64]) -> Result<()> {
        // Play that runs away is refused once there is no work left for the way back.
        self.owed += self.second_listing(top);
        self.meter.foresee_in_bulk(self.owed)?;
        self.memo.set(top, OPEN, self.meter)?;
        let count = self.unsolved.len() / top.len();
        let sorting = cost::COMPARISON * u64::from(count.ilog2());
        self.meter.spend(count as u64 * (cost::PUSH + sorting))?;
        self.meter.room.reserve(&mut self.stack, self.unsolved.len())?;
        self.meter.room.reserve(&mut self.by_distance, count)?;
        // The farthest part is likely the nearest to the end of the game. Solving it first keeps
        // the stack short: nearest first, a heap of Nim would stack up n²/2 positions.
        let part = |place: usize| &self.unsolved[place * top.len()..][..top.len()];
        let distance =
            |place| part(place).iter().zip(top).fold(0, |far, (a, b)| far.max(a.abs_diff(*b)));
        self.by_distance.extend((0..count).map(|place| (distance(place), place)));
        self.by_distance
            .sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| part(a.1).cmp(part(b.1))));
        self.by_distance.dedup_by(|a, b| a.0 == b.0 && part(a.1) == part(b.1));
        for (_, place) in self.by_distance.drain(..) {
            part(place).iter().for_each(|&coordinate| self.stack.push(coordinate));
        }
        self.unsolved.clear();
        Ok(())
    }

    /// The error for a move from the top of the stack back to the open position `start`.
    #[cold]
    fn cycle_through(&mut self, start: &[u64]) -> Result<Error> {
        let (mut backwards, mut listed) = (Counted::default(), HashSet::new());
        for (depth, position) in self.stack.rchunks_exact(self.dimensions).enumerate() {
            // A position may also wait lower down, unopened, but only among others that wait.
            let is_open = depth == 0 || self.memo.get(position, self.meter)? == OPEN;
            if is_open && (backwards.len() >= 1 << 16 || listed.insert(position)) {
                self.meter.room.reserve(&mut backwards, 1)?;
                backwards.push(position);
            }
            if position == start {
                break;
            }
        }
        Ok(cycle_error(backwards.len(), OR_DRAWS, |step| {
            spell(backwards[backwards.len() - 1 - step])
        }))
    }
}

impl<'m> Sink<'m> for Visit<'_, 'm> {
    fn meter(&mut self) -> &mut Meter<'m> {
        self.meter
    }

    fn expect(&mut self, rounds: u64) -> Result<()> {
        self.meter.foresee(rounds)
    }

    fn option(&mut self, parts: &[u64]) -> Listing {
        let waiting_before = self.unsolved.len();
        let (mut value, mut is_solved, mut reopened) = (0, true, None);
        let (mut rest, mut steps) = (parts, 0);
        while let Some((part, later)) = rest.split_at_checked(self.dimensions) {
            (rest, steps) = (later, steps + cost::PART);
            match self.look_up(part)? {
                // Not a move, so its other parts are not reached.
                EXCLUDED => {
                    self.unsolved.truncate(waiting_before);
                    return Ok(self.meter.spend(steps)?);
                }
                OPEN => reopened = Some(part),
                UNKNOWN => {
                    is_solved = false;
                    let last = self.unsolved.iter().rev().take(part.len());
                    if !last.eq(part.iter().rev()) {
                        self.meter.room.reserve(&mut self.unsolved, part.len())?;
                        part.iter().for_each(|&coordinate| self.unsolved.push(coordinate));
                    }
                }
                code => value ^= code - SOLVED,
            }
        }
        if let Some(start) = reopened {
            return Err(self.cycle_through(start)?.into());
        }
        if is_solved {
            self.mex.marker()(value + SOLVED);
        }
        Ok(self.meter.spend(steps.max(cost::PART))?)
    }

    fn repeated(&mut self, parts: &[u64], copies: &[u64]) -> Listing {
        let copies = Vec::from_iter(copies.iter().copied().map(without_spare_pairs));
        let kept = spelled_out(parts, &copies, self.meter)?;
        self.option(&kept)
    }

    fn batch(&mut self, batch: &Batch) -> Listing {
        if batch.is_off_the_board() {
            return Ok(());
        }
        let mut rows = std::mem::take(&mut self.leftover_rows);
        let steps = gather(&self.memo.grid, batch, &mut self.mex, &mut rows);
        self.meter.spend(steps)?;
        rows.drain(..).try_for_each(|row| batch.send_row(row, self))?;
        self.leftover_rows = rows;
        Ok(())
    }

    fn rectangle(&mut self, rectangle: &Rectangle) -> Listing {
        match gather_rectangle(&self.memo.grid, rectangle, &mut self.mex, self.meter)? {
            true => Ok(()),
            false => rectangle.send_batches(self),
        }
    }
}

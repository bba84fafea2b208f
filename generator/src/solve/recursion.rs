//! The memoised Sprague-Grundy recursion, on an explicit stack. It solves any game.

use std::collections::HashSet;

use super::gather::gather;
use super::grid::{EXCLUDED, Grid, OPEN, SOLVED, UNKNOWN, code_of, value_of};
use super::memo::Memo;
use super::mex::Mex;
use crate::error::{Error, ErrorKind, Result};
use crate::game::Game;
use crate::game::moves::{Batch, Lister, Sink};
use crate::meter::{Meter, bytes_of};
use crate::space::{Point, Size, spell};

const STEPS_PER_VISIT: u64 = 60;
const STEPS_PER_PART: u64 = 10;

/// After an error only [`Recursion::into_grid`] is meaningful.
pub(crate) struct Recursion<'a, 'm> {
    list_options: Lister<'a>,
    state: State<'a, 'm>,
}

/// All that the recursion holds apart from the lister, which writes into it.
struct State<'a, 'm> {
    game: &'a Game,
    meter: &'a mut Meter<'m>,
    memo: Memo,
    /// Positions to solve, the next on top. The open ones form the line of play so far.
    stack: Vec<Point>,
    /// The values of the top position's options.
    mex: Mex,
    /// The parts of its options that must be solved first.
    unsolved: Vec<Point>,
    leftover_rows: Vec<usize>,
}

impl<'a, 'm> Recursion<'a, 'm> {
    /// Positions within `size` are the fastest to store; play may go anywhere.
    pub fn new(game: &'a Game, size: Size, meter: &'a mut Meter<'m>) -> Result<Self> {
        let state = State {
            game,
            memo: Memo::new(size, meter)?,
            meter,
            stack: Vec::new(),
            mex: Mex::new(),
            unsolved: Vec::new(),
            leftover_rows: Vec::new(),
        };
        let list_options = game.moves().lister();
        Ok(Self { list_options, state })
    }

    /// Solves every position of the grid, in order.
    pub fn fill(&mut self) -> Result<()> {
        let mut points = self.state.memo.grid.size.points().enumerate();
        points.try_for_each(|(done, point)| {
            self.state.meter.reached(done as u64);
            self.solve(point).map(drop)
        })
    }

    pub fn into_grid(self) -> Grid {
        self.state.memo.grid
    }

    /// The Grundy value of `position`, or `None` if it is not part of the game.
    pub fn solve(&mut self, position: Point) -> Result<Option<u32>> {
        let state = &mut self.state;
        if state.look_up(position)? == UNKNOWN {
            state.stack.push(position);
        }
        while let Some(&top) = state.stack.last() {
            if state.memo.get(top, state.meter)? >= SOLVED {
                state.stack.pop();
                continue;
            }
            // A position is listed at most twice: to find what it waits for, and to take the mex.
            state.meter.spend(STEPS_PER_VISIT)?;
            state.mex.clear();
            (self.list_options)(top, state)?;
            if state.unsolved.is_empty() {
                state.close(top)?;
            } else {
                state.open(top)?;
            }
        }
        Ok(value_of(state.memo.get(position, state.meter)?))
    }
}

impl State<'_, '_> {
    /// The code of `position`, which is `UNKNOWN` only if it is part of the game.
    #[inline(always)]
    fn look_up(&mut self, position: Point) -> Result<u32> {
        let code = self.memo.get(position, self.meter)?;
        if code == UNKNOWN { self.admit(position) } else { Ok(code) }
    }

    fn admit(&mut self, position: Point) -> Result<u32> {
        if self.game.moves().contains(position, self.meter)? {
            return Ok(UNKNOWN);
        }
        if let Some(index) = self.memo.grid.size.index(position) {
            self.memo.grid.cells.set(index, EXCLUDED, self.meter)?;
            self.meter.solved_one();
        }
        Ok(EXCLUDED)
    }

    fn close(&mut self, top: Point) -> Result<()> {
        let value = self.mex.least_missing();
        self.memo.set(top, code_of(value)?, self.meter)?;
        self.stack.pop();
        self.meter.solved_one();
        self.meter.spend(u64::from(value))?;
        self.meter.hold(self.memo.bytes() + bytes_of(&self.stack))
    }

    fn open(&mut self, top: Point) -> Result<()> {
        self.memo.set(top, OPEN, self.meter)?;
        let count = self.unsolved.len();
        self.meter.spend(count as u64 * (20 + 8 * u64::from(count.ilog2())))?;
        let beside = self.memo.bytes() + bytes_of(&self.unsolved);
        self.meter.hold(beside + bytes_of(&self.stack))?;
        self.meter.reserve(&mut self.stack, count, beside)?;
        // The farthest part is likely the nearest to the end of the game. Solving it first keeps
        // the stack short: nearest first, a heap of Nim would stack up n²/2 positions.
        let distance = |part: &Point| (0..3).map(|axis| part[axis].abs_diff(top[axis])).max();
        self.unsolved.sort_unstable_by_key(|part| (distance(part), *part));
        self.unsolved.dedup();
        self.stack.append(&mut self.unsolved);
        Ok(())
    }

    /// The error for a move from the top of the stack back to the open position `start`.
    #[cold]
    fn cycle_through(&mut self, start: Point) -> Result<Error> {
        const SHOWN_AT_EACH_END: usize = 6;
        let (mut backwards, mut listed) = (Vec::new(), HashSet::new());
        for (depth, &position) in self.stack.iter().rev().enumerate() {
            // A position may also wait lower down, unopened, but only among others that wait.
            let is_open = depth == 0 || self.memo.get(position, self.meter)? == OPEN;
            if is_open && (backwards.len() >= 1 << 16 || listed.insert(position)) {
                self.meter.reserve(&mut backwards, 1, 0)?;
                backwards.push(position);
            }
            if position == start {
                break;
            }
        }
        let show = |position: &Point| spell(&position[..self.game.dimensions()]);
        let mut line: Vec<String> = Vec::new();
        for (step, position) in backwards.iter().rev().chain([&start]).enumerate() {
            if step < SHOWN_AT_EACH_END || step + SHOWN_AT_EACH_END > backwards.len() {
                line.push(show(position));
            } else if step == SHOWN_AT_EACH_END {
                line.push("...".to_owned());
            }
        }
        let message = format!(
            "the game can go round in a cycle: {}. Add a condition that rules out one of these moves",
            line.join(" -> ")
        );
        Ok(Error::new(ErrorKind::Cycle, message))
    }
}

impl<'m> Sink<'m> for State<'_, 'm> {
    fn meter(&mut self) -> &mut Meter<'m> {
        self.meter
    }

    fn expect(&mut self, rounds: u64) -> Result<()> {
        self.meter.foresee(rounds)
    }

    fn option(&mut self, parts: &[Point]) -> Result<()> {
        self.meter.spend(STEPS_PER_PART * (parts.len() as u64).max(1))?;
        let waiting_before = self.unsolved.len();
        let (mut value, mut is_solved, mut reopened) = (0, true, None);
        for &part in parts {
            match self.look_up(part)? {
                // Not a move, so its other parts are not reached.
                EXCLUDED => {
                    self.unsolved.truncate(waiting_before);
                    return Ok(());
                }
                OPEN => reopened = Some(part),
                UNKNOWN => {
                    is_solved = false;
                    if self.unsolved.last() != Some(&part) {
                        let beside = self.memo.bytes() + bytes_of(&self.stack);
                        self.meter.reserve(&mut self.unsolved, 1, beside)?;
                        self.unsolved.push(part);
                    }
                }
                code => value ^= code - SOLVED,
            }
        }
        if let Some(start) = reopened {
            return Err(self.cycle_through(start)?);
        }
        if is_solved {
            self.mex.marker()(value + SOLVED);
        }
        Ok(())
    }

    fn batch(&mut self, batch: &Batch<'_>) -> Result<()> {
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
}

//! The search among positions of one part: depth first, leaving a position at its first lost option.
//!
//! **Invariant.** The positions that the memo marks open are just those on the [`Pending`] stack,
//! and each is an option of the one below it. Every option of an open position that is not waiting
//! there is won or excluded, or has yet to be listed. So a position is lost once nothing waits, it
//! is won as soon as an option is lost, and a move to an open position is a cycle.
//!
//! A listing first reads what the memo knows of every option, since one that is known to be lost
//! ends the matter. The unsolved ones wait, and the farthest is opened first: it is likely the
//! nearest to the end of the game.
//!
//! **Example.** Take 1 or 3 from 4. The options 3 and 1 wait, and 1 is opened. Its option 0 is opened,
//! has no move, and is lost; so 1 is won. Next 3 is opened. Its listing meets 2, which waits, and 0,
//! which is known to be lost; so 3 is won, and 2 is never solved. Nothing waits for 4, so it is lost.

use super::pending::{Next, Pending, Progression};
use super::{LOST, WON};
use crate::base::{Meter, Point, Result, cost};
use crate::game::Game;
use crate::methods::gather::index_at;
use crate::methods::memo::Memo;
use crate::moves::{Batch, Halt, Lister, Listing, Run, Sink, finished};
use crate::table::{Cells, Code, EXCLUDED, OPEN, UNKNOWN};

/// It leaves no position of the memo open, however it ends.
pub(super) struct Descent<'a, 'm> {
    list_options: Lister<'a>,
    frontier: Frontier<'a, 'm>,
}

/// All that the search holds apart from the lister, which writes into it.
struct Frontier<'a, 'm> {
    reader: MemoReader<'a, 'm>,
    pending: Pending,
    met: Met,
    /// The option by which the last position was won.
    witness: Vec<u64>,
}

/// The most telling of a position's options so far.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Met {
    Nothing,
    AMove,
    ALoss,
    ASplit,
}

impl<'a, 'm> Descent<'a, 'm> {
    pub fn new(game: &'a Game, memo: &'a mut Memo, meter: &'a mut Meter<'m>) -> Self {
        let (reader, pending) = (MemoReader { game, memo, meter }, Pending::new(game.dimensions()));
        let frontier = Frontier { reader, pending, met: Met::Nothing, witness: Vec::new() };
        Self { list_options: game.moves().lister(), frontier }
    }

    pub fn meter(&mut self) -> &mut Meter<'m> {
        self.frontier.reader.meter
    }

    /// Whether `position` is won, lost or excluded; or `None` if a move splits.
    pub fn solve(&mut self, position: &[u64]) -> Result<Option<Code>> {
        match self.frontier.reader.look_up(position)? {
            UNKNOWN => self.search(position),
            code => Ok(Some(code)),
        }
    }

    /// A lost option of `position`. Finding it again takes little more than one listing.
    pub fn winning_option(mut self, position: &[u64]) -> Result<Option<Vec<u64>>> {
        let is_won = self.search(position)? == Some(WON) && self.frontier.met == Met::ALoss;
        Ok(is_won.then_some(self.frontier.witness))
    }

    fn search(&mut self, position: &[u64]) -> Result<Option<Code>> {
        let found = self.descend(position);
        let Frontier { reader: MemoReader { game, memo, meter }, pending, .. } = &mut self.frontier;
        while pending.depth() > 0 {
            if memo.set(pending.position(), UNKNOWN, meter).is_err() {
                **memo = Memo::around(&[], game.dimensions(), meter)?;
                *pending = Pending::new(game.dimensions());
                break;
            }
            pending.close();
        }
        found
    }

    fn descend(&mut self, position: &[u64]) -> Result<Option<Code>> {
        self.frontier.add(position)?;
        self.frontier.open()?;
        self.list()?;
        loop {
            let frontier = &mut self.frontier;
            let code = match frontier.met {
                Met::ASplit => return Ok(None),
                Met::ALoss => WON,
                Met::Nothing if frontier.reader.game.convention().misere => WON,
                Met::Nothing => LOST,
                Met::AMove => match frontier.take_next()? {
                    Then::List => {
                        self.list()?;
                        continue;
                    }
                    Then::Again => continue,
                    Then::Exhausted => LOST,
                },
            };
            if frontier.close(code)? {
                return Ok(Some(code));
            }
        }
    }

    fn list(&mut self) -> Result<()> {
        let frontier = &mut self.frontier;
        frontier.met = Met::Nothing;
        frontier.reader.meter.spend(2 * cost::VISIT)?;
        finished((self.list_options)(&Point::of(frontier.pending.position()), frontier))?;
        if frontier.met == Met::AMove && !frontier.pending.added_none() {
            frontier.reader.meter.spend(frontier.pending.sort())?;
        }
        Ok(())
    }
}

/// What follows a look at the next option.
enum Then {
    /// The last open position is to be listed.
    List,
    Again,
    Exhausted,
}

impl Frontier<'_, '_> {
    #[inline]
    fn add(&mut self, option: &[u64]) -> Result<()> {
        self.pending.add(option, &self.reader.meter.room)
    }

    fn open(&mut self) -> Result<()> {
        let MemoReader { memo, meter, .. } = &mut self.reader;
        self.pending.open(&meter.room)?;
        // Opening and closing each take about as long as a lookup. Both are paid for now, so that
        // play that runs away is refused no later than other play.
        let is_far = !memo.grid.size.holds(self.pending.position());
        meter.spend(if is_far { 3 * cost::COLD_HASH_LOOKUP } else { cost::PART })?;
        memo.set(self.pending.position(), OPEN, meter)
    }

    /// Returns whether it was the position that was asked about.
    fn close(&mut self, code: Code) -> Result<bool> {
        let MemoReader { memo, meter, .. } = &mut self.reader;
        let position = Point::of(self.pending.position());

        memo.set(&position, code, meter)?;
        meter.solved_one();
        self.pending.close();
        if self.pending.depth() > 0 {
            self.met = Met::AMove;
            self.note(&position, code)?;
        }
        Ok(self.pending.depth() == 0)
    }

    fn take_next(&mut self) -> Result<Then> {
        let (option, code) = match self.pending.next() {
            Next::None => return Ok(Then::Exhausted),
            Next::Unlisted => return Ok(Then::List),
            Next::Single(single) => {
                let option = Point::of(single);
                self.pending.drop_single();
                (option, self.reader.look_up(&option)?)
            }
            Next::Progression(line) => {
                let next = (self.reader.skip_won(line)?, line.first);
                line.skip(line.len.min(1));
                self.reader.meter.spend(self.pending.reorder_line())?;
                (next.1, next.0)
            }
        };
        if code == UNKNOWN {
            self.add(&option)?;
            return self.open().map(|()| Then::List);
        }
        self.note(&option, code).map(|()| Then::Again)
    }

    #[inline(always)]
    fn note(&mut self, option: &[u64], code: Code) -> Result<()> {
        match code {
            EXCLUDED => {}
            OPEN => return Err(self.pending.cycle_through(option)),
            LOST => {
                self.met = Met::ALoss;
                self.witness.clear();
                self.witness.extend(option);
            }
            _ => self.met = self.met.max(Met::AMove),
        }
        Ok(())
    }

    #[inline(always)]
    fn goes_on(&self) -> Listing {
        if self.met > Met::AMove || self.pending.is_full() { Err(Halt::Enough) } else { Ok(()) }
    }
}

impl<'m> Sink<'m> for Frontier<'_, 'm> {
    fn meter(&mut self) -> &mut Meter<'m> {
        self.reader.meter
    }

    fn option(&mut self, parts: &[u64]) -> Listing {
        let game = self.reader.game;
        if parts.len() == game.dimensions() {
            let code = self.reader.look_up(parts)?;
            self.note(parts, code)?;
            if code == UNKNOWN {
                self.add(parts)?;
            }
        } else if parts.is_empty() {
            self.reader.meter.spend(cost::PART)?;
            self.note(parts, if game.convention().misere { WON } else { LOST })?;
        } else {
            self.reader.meter.spend(cost::OPERAND * parts.len() as u64)?;
            if game.contains_all(parts, self.reader.meter)? {
                self.met = Met::ASplit;
            }
        }
        self.goes_on()
    }

    fn batch(&mut self, batch: &Batch) -> Listing {
        let mut row = 0;
        while row < batch.len && !batch.is_off_the_board() {
            let grid = &self.reader.memo.grid;
            if let (Cells::Bytes(cells), true) =
                (&grid.cells, batch.columns.len() == grid.size.sides().len())
            {
                let is_won = |&row: &usize| {
                    index_at(batch.columns, row, &grid.size)
                        .is_some_and(|it| cells[it] == WON as u8)
                };
                let won = (row..batch.len).take_while(is_won).count();
                self.reader.meter.spend(self.reader.read_cost() * (won as u64 + 1))?;
                self.met = self.met.max(if won > 0 { Met::AMove } else { Met::Nothing });
                row += won;
            }
            if row < batch.len {
                batch.send_row(row, self)?;
            }
            row += 1;
        }
        Ok(())
    }

    /// Only rules send a range, and these are known not to split.
    fn run(&mut self, run: &Run) -> Listing {
        if run.columns.is_empty() {
            return self.option(&[]);
        }
        self.reader.meter.spend(4 * cost::BATCH)?;
        let Some(line) = Progression::of(run) else { return Ok(()) };
        let mut line = line.farthest_first(self.pending.position());
        let code = self.reader.skip_won(&mut line)?;
        self.note(&line.first, code)?;
        if code == UNKNOWN {
            self.pending.add_line(line, &self.reader.meter.room)?;
        }
        self.goes_on()
    }
}

/// Reads from the memo what is known of a position, or of a range of them.
struct MemoReader<'a, 'm> {
    game: &'a Game,
    memo: &'a mut Memo,
    meter: &'a mut Meter<'m>,
}

impl MemoReader<'_, '_> {
    /// Reading one cell anywhere in the grid, which waits for memory if that is large.
    #[inline(always)]
    fn read_cost(&self) -> u64 {
        cost::SCATTERED_READ * if self.memo.grid.cells.len() > 1 << 22 { 3 } else { 1 }
    }

    /// The code of `position`, which is `UNKNOWN` only if it is part of the game.
    #[inline(always)]
    fn look_up(&mut self, position: &[u64]) -> Result<Code> {
        self.meter.spend(2 * cost::PART + self.read_cost())?;
        let code = self.memo.get(position, self.meter)?;
        if code != UNKNOWN || self.game.moves().contains(position, self.meter)? {
            return Ok(code);
        }
        if let Some(index) = self.memo.grid.size.index(position) {
            self.memo.grid.cells.set(index, EXCLUDED, self.meter)?;
        }
        Ok(EXCLUDED)
    }

    /// Drops the positions that are won or excluded from the start of `line`. Returns the code of
    /// the next one; or if none is left, `WON` unless all were excluded.
    fn skip_won(&mut self, line: &mut Progression) -> Result<Code> {
        let mut best = EXCLUDED;
        while line.len > 0 {
            match self.look_up(&line.first)? {
                EXCLUDED => line.skip(1),
                WON => {
                    let grid = &self.memo.grid;
                    let won = match (line.cells(&grid.size), &grid.cells) {
                        (Some(stride), Cells::Bytes(cells)) => line
                            .count_until(stride, |it| !matches!(cells[it].into(), WON | EXCLUDED)),
                        _ => 1,
                    };
                    self.meter.spend(cost::BATCH + 2 * cost::NEAR_READ * won)?;
                    line.skip(won);
                    best = WON;
                }
                code => return Ok(code),
            }
        }
        Ok(best)
    }
}

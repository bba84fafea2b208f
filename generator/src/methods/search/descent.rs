//! The search among positions of one part.

use super::line::Line;
use super::pending::{Next, Pending};
use super::reader::Reader;
use super::{LOST, WON};
use crate::base::cost;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::base::space::Point;
use crate::game::Game;
use crate::methods::gather::index_at;
use crate::methods::memo::Memo;
use crate::moves::{Batch, Halt, Lister, Listing, Run, Sink, finished};
use crate::table::grid::{Cells, Code, EXCLUDED, OPEN, UNKNOWN};

/// It leaves no position of the memo open, however it ends.
pub(super) struct Descent<'a, 'm> {
    list_options: Lister<'a>,
    state: State<'a, 'm>,
}

/// All that the search holds apart from the lister, which writes into it.
struct State<'a, 'm> {
    reader: Reader<'a, 'm>,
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
        let (reader, pending) = (Reader { game, memo, meter }, Pending::new(game.dimensions()));
        let state = State { reader, pending, met: Met::Nothing, witness: Vec::new() };
        Self { list_options: game.moves().lister(), state }
    }

    pub fn meter(&mut self) -> &mut Meter<'m> {
        self.state.reader.meter
    }

    /// Whether `position` is won, lost or excluded; or `None` if a move splits.
    pub fn solve(&mut self, position: &[u64]) -> Result<Option<Code>> {
        match self.state.reader.look_up(position)? {
            UNKNOWN => self.search(position),
            code => Ok(Some(code)),
        }
    }

    /// A lost option of `position`. Finding it again takes little more than one listing.
    pub fn winning_option(mut self, position: &[u64]) -> Result<Option<Vec<u64>>> {
        let is_won = self.search(position)? == Some(WON) && self.state.met == Met::ALoss;
        Ok(is_won.then_some(self.state.witness))
    }

    fn search(&mut self, position: &[u64]) -> Result<Option<Code>> {
        let found = self.descend(position);
        let State { reader: Reader { game, memo, meter }, pending, .. } = &mut self.state;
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
        self.state.add(position)?;
        self.state.open()?;
        self.list()?;
        loop {
            let state = &mut self.state;
            let code = match state.met {
                Met::ASplit => return Ok(None),
                Met::ALoss => WON,
                Met::Nothing if state.reader.game.convention().misere => WON,
                Met::Nothing => LOST,
                Met::AMove => match state.take_next()? {
                    Step::List => {
                        self.list()?;
                        continue;
                    }
                    Step::Again => continue,
                    Step::Exhausted => LOST,
                },
            };
            if state.close(code)? {
                return Ok(Some(code));
            }
        }
    }

    fn list(&mut self) -> Result<()> {
        let state = &mut self.state;
        state.met = Met::Nothing;
        state.reader.meter.spend(2 * cost::VISIT)?;
        finished((self.list_options)(&Point::of(state.pending.position()), state))?;
        if state.met == Met::AMove && !state.pending.is_empty_handed() {
            state.reader.meter.spend(state.pending.sort())?;
        }
        Ok(())
    }
}

/// What follows a look at the next option.
enum Step {
    /// The last open position is to be listed.
    List,
    Again,
    Exhausted,
}

impl State<'_, '_> {
    #[inline]
    fn add(&mut self, option: &[u64]) -> Result<()> {
        self.pending.add(option, self.reader.memo.bytes(), self.reader.meter)
    }

    fn open(&mut self) -> Result<()> {
        let Reader { memo, meter, .. } = &mut self.reader;
        self.pending.open(memo.bytes(), meter)?;
        memo.set(self.pending.position(), OPEN, meter)
    }

    /// Returns whether it was the position that was asked about.
    fn close(&mut self, code: Code) -> Result<bool> {
        let Reader { memo, meter, .. } = &mut self.reader;
        let position = Point::of(self.pending.position());
        // Opening and closing each take about as long as a lookup.
        let is_far = !memo.grid.size.holds(&position);
        meter.spend(if is_far { 3 * cost::COLD_HASH_LOOKUP } else { cost::PART })?;
        memo.set(&position, code, meter)?;
        meter.solved_one();
        meter.hold(memo.bytes() + self.pending.bytes())?;
        self.pending.close();
        if self.pending.depth() > 0 {
            self.met = Met::AMove;
            self.note(&position, code)?;
        }
        Ok(self.pending.depth() == 0)
    }

    fn take_next(&mut self) -> Result<Step> {
        let (option, code) = match self.pending.next() {
            Next::None => return Ok(Step::Exhausted),
            Next::Unlisted => return Ok(Step::List),
            Next::Single(single) => {
                let option = Point::of(single);
                self.pending.drop_single();
                (option, self.reader.look_up(&option)?)
            }
            Next::Line(line) => {
                let next = (self.reader.skip_won(line)?, line.first);
                line.skip(line.len.min(1));
                self.reader.meter.spend(self.pending.reorder_line())?;
                (next.1, next.0)
            }
        };
        if code == UNKNOWN {
            self.add(&option)?;
            return self.open().map(|()| Step::List);
        }
        self.note(&option, code).map(|()| Step::Again)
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

impl<'m> Sink<'m> for State<'_, 'm> {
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

    fn batch(&mut self, batch: &Batch<'_>) -> Listing {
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
    fn run(&mut self, run: &Run<'_>) -> Listing {
        if run.columns.is_empty() {
            return self.option(&[]);
        }
        self.reader.meter.spend(4 * cost::BATCH)?;
        let Some(line) = Line::of(run) else { return Ok(()) };
        let mut line = line.farthest_first(self.pending.position());
        let code = self.reader.skip_won(&mut line)?;
        self.note(&line.first, code)?;
        if code == UNKNOWN {
            self.pending.add_line(line, self.reader.memo.bytes(), self.reader.meter)?;
        }
        self.goes_on()
    }
}

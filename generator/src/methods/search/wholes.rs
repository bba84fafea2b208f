//! The search among whole positions of any number of parts, under misère play.

use super::{LOST, WON};
use crate::base::cost;
use crate::base::error::{Error, Result};
use crate::base::meter::{Meter, bytes_of};
use crate::game::Game;
use crate::methods::cycle::cycle_error;
use crate::methods::sums::{Cursor, Play, Sums, Whole};
use crate::table::grid::{Code, EXCLUDED, OPEN, UNKNOWN};

pub(super) struct Wholes {
    sums: Sums,
    /// A code for each whole, but for the last few.
    codes: Vec<u8>,
}

/// It leaves no whole open, however it ends.
pub(super) struct Search<'a> {
    play: Play<'a>,
    codes: &'a mut Vec<u8>,
    /// The line of play so far, and how far each whole's options have been tried.
    stack: Vec<(Whole, Cursor)>,
    beside: u64,
}

impl Wholes {
    pub fn new() -> Self {
        Self { sums: Sums::new(), codes: Vec::new() }
    }

    /// While `beside` bytes are held elsewhere.
    pub fn search<'a>(&'a mut self, game: &'a Game, beside: u64) -> Search<'a> {
        Search { play: self.sums.play(game), codes: &mut self.codes, stack: Vec::new(), beside }
    }
}

impl Search<'_> {
    /// Whether the `parts` together are won, lost or excluded.
    pub fn solve(&mut self, parts: &[u64], meter: &mut Meter<'_>) -> Result<Code> {
        let Some(whole) = self.play.whole(parts, meter)? else { return Ok(EXCLUDED) };
        let solved = if self.code(whole) == UNKNOWN { self.descend(whole, meter) } else { Ok(()) };
        self.stack.drain(..).for_each(|(open, _)| self.codes[open as usize] = UNKNOWN as u8);
        solved.map(|()| self.code(whole))
    }

    /// The same, but `UNKNOWN` if it would take a search.
    pub fn recall(&mut self, parts: &[u64], meter: &mut Meter<'_>) -> Result<Code> {
        Ok(self.play.whole(parts, meter)?.map_or(EXCLUDED, |whole| self.code(whole)))
    }

    #[inline]
    fn code(&self, whole: Whole) -> Code {
        self.codes.get(whole as usize).map_or(UNKNOWN, |&code| code.into())
    }

    fn descend(&mut self, start: Whole, meter: &mut Meter<'_>) -> Result<()> {
        self.open(start, meter)?;
        while let Some((whole, cursor)) = self.stack.last_mut() {
            if !self.play.advance(*whole, cursor, meter)? {
                self.close(LOST);
                self.close(WON);
                continue;
            }
            let option = self.play.keep(meter)?;
            match self.code(option) {
                UNKNOWN => self.open(option, meter)?,
                LOST => self.close(WON),
                OPEN => return Err(self.cycle_through(option)),
                _ => {}
            }
        }
        Ok(())
    }

    /// Stacks `whole`, and closes it again unless that takes a search.
    fn open(&mut self, whole: Whole, meter: &mut Meter<'_>) -> Result<()> {
        meter.spend(cost::VISIT)?;
        let (held, wholes) = (self.beside + self.play.sums.bytes(), self.play.sums.len());
        meter.reserve(self.codes, wholes - self.codes.len(), held + bytes_of(&self.stack))?;
        meter.reserve(&mut self.stack, 1, held + bytes_of(self.codes))?;
        self.play.sums.beside = self.beside + bytes_of(self.codes) + bytes_of(&self.stack);
        self.codes.resize(wholes, UNKNOWN as u8);
        self.codes[whole as usize] = OPEN as u8;
        self.stack.push((whole, Cursor::default()));
        let (mut cursor, mut code) = (Cursor::default(), WON);
        while self.play.advance(whole, &mut cursor, meter)? {
            match self.play.recall(meter)?.map_or(UNKNOWN, |option| self.code(option)) {
                LOST => {
                    self.close(WON);
                    return Ok(());
                }
                WON if code == WON => code = LOST,
                WON => {}
                _ => code = UNKNOWN,
            }
        }
        match code {
            WON => self.close(WON),
            LOST => [LOST, WON].into_iter().for_each(|code| self.close(code)),
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, code: Code) {
        if let Some((whole, _)) = self.stack.pop() {
            self.codes[whole as usize] = code as u8;
        }
    }

    #[cold]
    fn cycle_through(&self, start: Whole) -> Error {
        let first = self.stack.iter().rposition(|&(open, _)| open == start).unwrap_or(0);
        let cycle = &self.stack[first..];
        cycle_error(cycle.len(), |step| self.play.sums.spell(cycle[step].0))
    }
}

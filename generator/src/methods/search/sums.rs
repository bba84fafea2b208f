//! The search among sums of any number of parts, under misère play.

use super::{LOST, WON};
use crate::base::{Counted, Error, Meter, OR_DRAWS, Result, cost, cycle_error};
use crate::game::Game;
use crate::methods::multisets::{Cursor, Multisets, SumLister, SumNumber};
use crate::table::{Code, EXCLUDED, OPEN, UNKNOWN};

#[derive(Default)]
pub(super) struct SumOutcomes {
    sums: Multisets,
    /// A code for each multiset, but for the last few.
    codes: Counted<u8>,
}

/// It leaves no multiset open, however it ends.
pub(super) struct SumSearch<'a> {
    lister: SumLister<'a>,
    codes: &'a mut Counted<u8>,
    /// The line of play so far, and how far each multiset's options have been tried.
    stack: Counted<(SumNumber, Cursor)>,
}

impl SumOutcomes {
    pub fn search<'a>(&'a mut self, game: &'a Game) -> SumSearch<'a> {
        let lister = self.sums.lister_of(game);
        SumSearch { lister, codes: &mut self.codes, stack: Counted::default() }
    }
}

impl SumSearch<'_> {
    /// Whether the `parts` together are won, lost or excluded.
    pub fn solve(&mut self, parts: &[u64], meter: &mut Meter) -> Result<Code> {
        let Some(multiset) = self.lister.number(parts, meter)? else { return Ok(EXCLUDED) };
        let solved =
            if self.code(multiset) == UNKNOWN { self.descend(multiset, meter) } else { Ok(()) };
        self.stack.drain(..).for_each(|(open, _)| self.codes[open as usize] = UNKNOWN as u8);
        solved.map(|()| self.code(multiset))
    }

    /// The same, but `UNKNOWN` if it would take a search.
    pub fn recall(&mut self, parts: &[u64], meter: &mut Meter) -> Result<Code> {
        Ok(self.lister.number(parts, meter)?.map_or(EXCLUDED, |multiset| self.code(multiset)))
    }

    #[inline]
    fn code(&self, multiset: SumNumber) -> Code {
        self.codes.get(multiset as usize).map_or(UNKNOWN, |&code| code.into())
    }

    fn descend(&mut self, start: SumNumber, meter: &mut Meter) -> Result<()> {
        self.open(start, meter)?;
        while let Some((multiset, cursor)) = self.stack.last_mut() {
            if !self.lister.advance(*multiset, cursor, meter)? {
                self.close(LOST);
                self.close(WON);
                continue;
            }
            let option = self.lister.keep(meter)?;
            match self.code(option) {
                UNKNOWN => self.open(option, meter)?,
                LOST => self.close(WON),
                OPEN => return Err(self.cycle_through(option)),
                _ => {}
            }
        }
        Ok(())
    }

    /// Stacks `multiset`, and closes it again unless that takes a search.
    fn open(&mut self, multiset: SumNumber, meter: &mut Meter) -> Result<()> {
        meter.spend(cost::VISIT)?;
        let multisets = self.lister.sums.len();
        meter.room.reserve(self.codes, multisets - self.codes.len())?;
        meter.room.reserve(&mut self.stack, 1)?;
        self.codes.resize(multisets, UNKNOWN as u8);
        self.codes[multiset as usize] = OPEN as u8;
        self.stack.push((multiset, Cursor::default()));
        let (mut cursor, mut code) = (Cursor::default(), WON);
        while self.lister.advance(multiset, &mut cursor, meter)? {
            match self.lister.recall(meter)?.map_or(UNKNOWN, |option| self.code(option)) {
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
        if let Some((multiset, _)) = self.stack.pop() {
            self.codes[multiset as usize] = code as u8;
        }
    }

    #[cold]
    fn cycle_through(&self, start: SumNumber) -> Error {
        let first = self.stack.iter().rposition(|&(open, _)| open == start).unwrap_or(0);
        let cycle = &self.stack[first..];
        cycle_error(cycle.len(), OR_DRAWS, |step| self.lister.sums.spell(cycle[step].0))
    }
}

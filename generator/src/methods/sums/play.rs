//! Lists the options of a whole. The rules are run once for each part.

use std::ops::Range;

use super::interner::numbered;
use super::{State, Sums, Whole};
use crate::base::cost;
use crate::base::error::Result;
use crate::base::meter::{Meter, bytes_of};
use crate::base::space::Point;
use crate::game::Game;
use crate::moves::{Halt, Lister, Listing, Sink, finished};

/// Keep one for as long as you can: it holds the rules' scratch space.
pub(crate) struct Play<'a> {
    game: &'a Game,
    pub sums: &'a mut Sums,
    lister: Option<Lister<'a>>,
    /// The parts of the option that [`Self::advance`] reached.
    option: Vec<u32>,
}

/// A place among the options of a whole. The default is before the first.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor {
    part: u32,
    option: u32,
}

impl<'a> Play<'a> {
    pub(super) fn new(game: &'a Game, sums: &'a mut Sums) -> Self {
        Self { game, sums, lister: None, option: Vec::new() }
    }

    /// The whole that the `parts` make, or `None` if one is not in the game.
    pub fn whole(&mut self, parts: &[u64], meter: &mut Meter<'_>) -> Result<Option<Whole>> {
        let mut numbers = Vec::new();
        match self.sums.admit(self.game, parts, &mut numbers, meter)? {
            true => self.whole_of(&mut numbers, meter).map(Some),
            false => Ok(None),
        }
    }

    /// Pushes the whole after each move. Moves in different parts may give the same one.
    pub fn options(
        &mut self,
        whole: Whole,
        options: &mut Vec<Whole>,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        let mut cursor = Cursor::default();
        while self.advance(whole, &mut cursor, meter)? {
            meter.reserve(options, 1, self.sums.all_bytes())?;
            options.push(self.keep(meter)?);
        }
        Ok(())
    }

    /// Moves on to the next option of `whole`, if there is one. The moves in one part come in the
    /// order of what they leave, the least first.
    #[inline]
    pub fn advance(
        &mut self,
        whole: Whole,
        cursor: &mut Cursor,
        meter: &mut Meter<'_>,
    ) -> Result<bool> {
        loop {
            let (parts, at) = (self.sums.wholes.get(whole), cursor.part as usize);
            let Some(&part) = parts.get(at) else { return Ok(false) };
            let State::Listed(Range { start, end }) = self.sums.states[part as usize] else {
                self.list(part, meter)?;
                continue;
            };
            if start + cursor.option == end {
                let equal = parts[at..].iter().take_while(|&&it| it == part).count();
                *cursor = Cursor { part: (at + equal) as u32, option: 0 };
                continue;
            }
            let left = self.sums.wholes.get(self.sums.options[(start + cursor.option) as usize]);
            cursor.option += 1;
            self.option.clear();
            merge(parts[..at].iter().chain(&parts[at + 1..]), left, &mut self.option);
            meter.spend(cost::PUSH + cost::COMPARISON * self.option.len() as u64)?;
            return Ok(true);
        }
    }

    /// The option that was reached, if it has been met before.
    #[inline]
    pub fn recall(&self, meter: &mut Meter<'_>) -> Result<Option<Whole>> {
        meter.spend(self.sums.wholes.cost(&self.option))?;
        Ok(self.sums.wholes.find(&self.option))
    }

    /// The option that was reached, which now has been met.
    pub fn keep(&mut self, meter: &mut Meter<'_>) -> Result<Whole> {
        self.sums.intern(&self.option, meter)
    }

    fn whole_of(&mut self, parts: &mut Vec<u32>, meter: &mut Meter<'_>) -> Result<Whole> {
        for &part in parts.iter() {
            if self.sums.states[part as usize] == State::Admitted {
                let mut probe = Probe { game: self.game, meter, has_a_move: false };
                let position = Point::of(self.sums.parts.get(part));
                let list = self.lister.get_or_insert_with(|| self.game.moves().lister());
                probe.meter.spend(cost::VISIT)?;
                finished(list(&position, &mut probe))?;
                self.sums.states[part as usize] =
                    if probe.has_a_move { State::Movable } else { State::Stuck };
            }
        }
        parts.retain(|&part| self.sums.states[part as usize] != State::Stuck);
        parts.sort_unstable();
        self.sums.intern(parts, meter)
    }

    #[cold]
    fn list(&mut self, part: u32, meter: &mut Meter<'_>) -> Result<()> {
        let position = Point::of(self.sums.parts.get(part));
        let list = self.lister.get_or_insert_with(|| self.game.moves().lister());
        let mut collector =
            Collector { game: self.game, sums: self.sums, meter, found: Vec::new() };
        finished(list(&position, &mut collector))?;
        let found = collector.found;
        let (mut by_size, mut parts, mut rest) = (Vec::new(), Vec::new(), &found[..]);
        while let [count, later @ ..] = rest {
            parts.clear();
            parts.extend(&later[..*count as usize]);
            rest = &later[parts.len()..];
            let whole = self.whole_of(&mut parts, meter)?;
            let size = self.sums.parts(whole).flatten().copied().fold(0, u64::saturating_add);
            meter.reserve(&mut by_size, 1, self.sums.all_bytes() + bytes_of(&found))?;
            by_size.push((size, whole));
        }
        let sorting = cost::COMPARISON * u64::from(by_size.len().max(1).ilog2());
        meter.spend(cost::VISIT + sorting * by_size.len() as u64)?;
        by_size.sort_unstable();
        by_size.dedup();
        let (start, held) = (self.sums.options.len(), self.sums.all_bytes());
        let others = held - bytes_of(&self.sums.options) + bytes_of(&by_size);
        meter.reserve(&mut self.sums.options, by_size.len(), others)?;
        let place = numbered(start)?..numbered(start + by_size.len())?;
        self.sums.options.extend(by_size.iter().map(|&(_, whole)| whole));
        self.sums.states[part as usize] = State::Listed(place);
        Ok(())
    }
}

impl Sums {
    /// Pushes the number of each of the `parts`, until it meets one that is not in the game.
    fn admit(
        &mut self,
        game: &Game,
        parts: &[u64],
        numbers: &mut Vec<u32>,
        meter: &mut Meter<'_>,
    ) -> Result<bool> {
        for part in parts.chunks_exact(game.dimensions()) {
            let held = self.all_bytes();
            meter.reserve(numbers, 1, held)?;
            meter.reserve(&mut self.states, 1, held)?;
            let others = held - self.parts.bytes() + bytes_of(numbers);
            let number = self.parts.intern(part, others, meter)?;
            self.states.resize(self.parts.len(), State::Unseen);
            let state = &mut self.states[number as usize];
            if *state == State::Unseen {
                let is_in = game.moves().contains(part, meter)?;
                *state = if is_in { State::Admitted } else { State::Excluded };
            }
            if *state == State::Excluded {
                return Ok(false);
            }
            numbers.push(number);
        }
        Ok(true)
    }

    fn intern(&mut self, parts: &[u32], meter: &mut Meter<'_>) -> Result<Whole> {
        self.wholes.intern(parts, self.all_bytes() - self.wholes.bytes(), meter)
    }
}

/// Both are in order, and so is `merged`.
#[inline(always)]
fn merge<'a>(first: impl Iterator<Item = &'a u32>, mut second: &[u32], merged: &mut Vec<u32>) {
    first.for_each(|&part| {
        while let Some((&less, later)) = second.split_first().filter(|(it, _)| **it < part) {
            merged.push(less);
            second = later;
        }
        merged.push(part);
    });
    second.iter().for_each(|&part| merged.push(part));
}

/// Finds whether a part has a move.
struct Probe<'a, 'm> {
    game: &'a Game,
    meter: &'a mut Meter<'m>,
    has_a_move: bool,
}

impl<'m> Sink<'m> for Probe<'_, 'm> {
    fn meter(&mut self) -> &mut Meter<'m> {
        self.meter
    }

    fn option(&mut self, parts: &[u64]) -> Listing {
        self.meter.spend(cost::PART)?;
        self.has_a_move = self.game.contains_all(parts, self.meter)?;
        if self.has_a_move { Err(Halt::Enough) } else { Ok(()) }
    }

    fn repeated(&mut self, parts: &[u64], _: &[u64]) -> Listing {
        self.option(parts)
    }
}

/// Collects the moves in a part.
struct Collector<'a, 'm> {
    game: &'a Game,
    sums: &'a mut Sums,
    meter: &'a mut Meter<'m>,
    /// For each move, how many parts it leaves and then their numbers.
    found: Vec<u32>,
}

impl<'m> Sink<'m> for Collector<'_, 'm> {
    fn meter(&mut self) -> &mut Meter<'m> {
        self.meter
    }

    fn expect(&mut self, rounds: u64) -> Result<()> {
        self.meter.foresee(rounds)
    }

    fn option(&mut self, parts: &[u64]) -> Listing {
        let start = self.found.len();
        self.meter.reserve(&mut self.found, 1, self.sums.all_bytes())?;
        self.found.push(numbered(parts.len() / self.game.dimensions())?);
        if !self.sums.admit(self.game, parts, &mut self.found, self.meter)? {
            self.found.truncate(start);
        }
        Ok(self.meter.spend(cost::PUSH)?)
    }
}

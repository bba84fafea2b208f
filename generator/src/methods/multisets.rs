//! Sums as multisets of parts, for games in which values do not XOR.
//!
//! A part with no move is left out, since it changes no outcome and no distance. The rules are run
//! once for each part, however many sums it stands in.

use std::ops::Range;

use crate::base::interner::{Interner, too_many};
use crate::base::{Counted, Meter, Point, Result, cost, join, spell};
use crate::game::Game;
use crate::moves::{Halt, Lister, Listing, Sink, finished};

/// Sums are numbered from 0, in the order in which they are met.
pub(crate) type SumNumber = u32;

/// The multisets that have been met. It stays sound after an error.
#[derive(Default)]
pub(crate) struct Multisets {
    /// The coordinates of each part.
    parts: Interner<u64>,
    states: Counted<PartState>,
    /// The numbers of each multiset's parts, in order, each as often as it stands.
    multisets: Interner<u32>,
    /// What the moves in each listed part leave.
    options: Counted<SumNumber>,
}

/// What is known of a part.
#[derive(Clone, Debug, PartialEq, Eq)]
enum PartState {
    Unseen,
    Excluded,
    /// It is part of the game.
    Admitted,
    Stuck,
    Movable,
    /// Its place among the options.
    Listed(Range<u32>),
}

impl Multisets {
    /// Always of the same `game`.
    pub fn lister_of<'a>(&'a mut self, game: &'a Game) -> SumLister<'a> {
        SumLister { game, sums: self, lister: None, option: Vec::new() }
    }

    /// How many multisets have been met.
    pub fn len(&self) -> usize {
        self.multisets.len()
    }

    /// The coordinates of each part. A sum has a move if and only if it has a part.
    pub fn parts(&self, multiset: SumNumber) -> impl ExactSizeIterator<Item = &[u64]> {
        self.multisets.list(multiset).iter().map(|&part| self.parts.list(part))
    }

    /// `3 + 5`, for a message.
    pub fn spell(&self, multiset: SumNumber) -> String {
        join(self.parts(multiset).map(spell), " + ")
    }

    /// Pushes the number of each of the `parts`, until it meets one that is not in the game.
    fn admit(
        &mut self,
        game: &Game,
        parts: &[u64],
        numbers: &mut Counted<u32>,
        meter: &mut Meter,
    ) -> Result<bool> {
        for part in parts.chunks_exact(game.dimensions()) {
            meter.room.reserve(numbers, 1)?;
            meter.room.reserve(&mut self.states, 1)?;
            meter.spend(lookup_cost(&self.parts, part))?;
            let number = self.parts.number(part, &meter.room)?;
            self.states.resize(self.parts.len(), PartState::Unseen);
            let state = &mut self.states[number as usize];
            if *state == PartState::Unseen {
                let is_in = game.moves().contains(part, meter)?;
                *state = if is_in { PartState::Admitted } else { PartState::Excluded };
            }
            if *state == PartState::Excluded {
                return Ok(false);
            }
            numbers.push(number);
        }
        Ok(true)
    }

    fn intern(&mut self, parts: &[u32], meter: &mut Meter) -> Result<SumNumber> {
        meter.spend(lookup_cost(&self.multisets, parts))?;
        self.multisets.number(parts, &meter.room)
    }
}

/// Keep one for as long as you can: it holds the rules' scratch space.
pub(crate) struct SumLister<'a> {
    game: &'a Game,
    pub sums: &'a mut Multisets,
    lister: Option<Lister<'a>>,
    /// The parts of the option that [`Self::advance`] reached.
    option: Vec<u32>,
}

/// A place among the options of a multiset. The default is before the first.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor {
    part: u32,
    option: u32,
}

impl<'a> SumLister<'a> {
    /// The multiset that the `parts` make, or `None` if one is not in the game.
    pub fn number(&mut self, parts: &[u64], meter: &mut Meter) -> Result<Option<SumNumber>> {
        let mut numbers = Counted::default();
        match self.sums.admit(self.game, parts, &mut numbers, meter)? {
            true => self.number_of(&mut numbers, meter).map(Some),
            false => Ok(None),
        }
    }

    /// Pushes the multiset after each move. Moves in different parts may give the same one.
    pub fn options(
        &mut self,
        multiset: SumNumber,
        options: &mut Counted<SumNumber>,
        meter: &mut Meter,
    ) -> Result<()> {
        let mut cursor = Cursor::default();
        while self.advance(multiset, &mut cursor, meter)? {
            meter.room.reserve(options, 1)?;
            options.push(self.keep(meter)?);
        }
        Ok(())
    }

    /// Moves on to the next option of `multiset`, if there is one. The moves in one part come in the
    /// order of what they leave, the least first.
    #[inline]
    pub fn advance(
        &mut self,
        multiset: SumNumber,
        cursor: &mut Cursor,
        meter: &mut Meter,
    ) -> Result<bool> {
        loop {
            let (parts, at) = (self.sums.multisets.list(multiset), cursor.part as usize);
            let Some(&part) = parts.get(at) else { return Ok(false) };
            let PartState::Listed(Range { start, end }) = self.sums.states[part as usize] else {
                self.list(part, meter)?;
                continue;
            };
            if start + cursor.option == end {
                let equal = parts[at..].iter().take_while(|&&it| it == part).count();
                *cursor = Cursor { part: (at + equal) as u32, option: 0 };
                continue;
            }
            let left =
                self.sums.multisets.list(self.sums.options[(start + cursor.option) as usize]);
            cursor.option += 1;
            self.option.clear();
            merge(parts[..at].iter().chain(&parts[at + 1..]), left, &mut self.option);
            meter.spend(cost::PUSH + cost::COMPARISON * self.option.len() as u64)?;
            return Ok(true);
        }
    }

    /// The option that was reached, if it has been met before.
    #[inline]
    pub fn recall(&self, meter: &mut Meter) -> Result<Option<SumNumber>> {
        meter.spend(lookup_cost(&self.sums.multisets, &self.option))?;
        Ok(self.sums.multisets.find(&self.option))
    }

    /// The option that was reached, which now has been met.
    pub fn keep(&mut self, meter: &mut Meter) -> Result<SumNumber> {
        self.sums.intern(&self.option, meter)
    }

    fn number_of(&mut self, parts: &mut Vec<u32>, meter: &mut Meter) -> Result<SumNumber> {
        for &part in parts.iter() {
            if self.sums.states[part as usize] == PartState::Admitted {
                let mut probe = Probe { game: self.game, meter, has_a_move: false };
                let position = Point::of(self.sums.parts.list(part));
                let list = self.lister.get_or_insert_with(|| self.game.moves().lister());
                probe.meter.spend(cost::VISIT)?;
                finished(list(&position, &mut probe))?;
                self.sums.states[part as usize] =
                    if probe.has_a_move { PartState::Movable } else { PartState::Stuck };
            }
        }
        parts.retain(|&part| self.sums.states[part as usize] != PartState::Stuck);
        parts.sort_unstable();
        self.sums.intern(parts, meter)
    }

    #[cold]
    fn list(&mut self, part: u32, meter: &mut Meter) -> Result<()> {
        let position = Point::of(self.sums.parts.list(part));
        let list = self.lister.get_or_insert_with(|| self.game.moves().lister());
        let mut collector =
            Collector { game: self.game, sums: self.sums, meter, found: Counted::default() };
        finished(list(&position, &mut collector))?;
        let found = collector.found;
        let (mut by_size, mut parts, mut rest) = (Counted::default(), Vec::new(), &found[..]);
        while let [count, later @ ..] = rest {
            parts.clear();
            parts.extend(&later[..*count as usize]);
            rest = &later[parts.len()..];
            let multiset = self.number_of(&mut parts, meter)?;
            let size = self.sums.parts(multiset).flatten().copied().fold(0, u64::saturating_add);
            meter.room.reserve(&mut by_size, 1)?;
            by_size.push((size, multiset));
        }
        let sorting = cost::COMPARISON * u64::from(by_size.len().max(1).ilog2());
        meter.spend(cost::VISIT + sorting * by_size.len() as u64)?;
        by_size.sort_unstable();
        by_size.dedup();
        let start = self.sums.options.len();
        meter.room.reserve(&mut self.sums.options, by_size.len())?;
        let place = numbered(start)?..numbered(start + by_size.len())?;
        self.sums.options.extend(by_size.iter().map(|&(_, multiset)| multiset));
        self.sums.states[part as usize] = PartState::Listed(place);
        Ok(())
    }
}

/// The steps that looking for `list` takes. The slot, the list's place and the list are three reads.
#[inline]
fn lookup_cost<T: Copy + PartialEq + Into<u64>>(lists: &Interner<T>, list: &[T]) -> u64 {
    /// A table with more lists than this misses the cache on every lookup.
    const MOST_IN_CACHE: usize = 1 << 16;
    let read = if lists.len() > MOST_IN_CACHE { cost::COLD_HASH_LOOKUP } else { cost::HASH_LOOKUP };
    3 * read + cost::COMPARISON * list.len() as u64
}

fn numbered(count: usize) -> Result<u32> {
    u32::try_from(count).map_err(|_| too_many(u32::MAX as usize, "moves"))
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
    sums: &'a mut Multisets,
    meter: &'a mut Meter<'m>,
    /// For each move, how many parts it leaves and then their numbers.
    found: Counted<u32>,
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
        self.meter.room.reserve(&mut self.found, 1)?;
        self.found.push(numbered(parts.len() / self.game.dimensions())?);
        if !self.sums.admit(self.game, parts, &mut self.found, self.meter)? {
            self.found.truncate(start);
        }
        Ok(self.meter.spend(cost::PUSH)?)
    }
}

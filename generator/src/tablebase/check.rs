//! Looks for faults in a [`Play`] that a solve cannot see, since it asks about each key only once.

use std::fmt::{self, Debug, Write};

use super::Play;
use super::listing::{Direction, Forward};
use super::store::KeyBound;
use super::unmoves::DECLINED;
use crate::base::hash::mix;
use crate::base::interner::Words;
use crate::base::{Counted, Error, Meter, Outcome, Result, sort_by};

/// A position may hold a move counter or a history, so a key can have no end of them.
const MOST_FOLLOWED: u32 = 16;
const STEPS_PER_POSITION: u64 = 100;
const STEPS_PER_MOVE: u64 = 5;

/// Leaves in `reached` how many keys it met.
pub(super) fn check<G: Play<Position: Debug> + ?Sized>(
    game: &G,
    starts: &mut dyn Iterator<Item = G::Position>,
    bound: KeyBound,
    reached: &mut usize,
    meter: &mut Meter,
) -> Result<()> {
    let mut check = Check {
        game,
        bound,
        meter,
        keys: Words::default(),
        known: Counted::default(),
        texts: Words::default(),
        followed: Counted::default(),
        has_unmoves: None,
        listed: Vec::new(),
    };
    let checked = check.moves(starts).and_then(|()| check.unmoves());
    *reached = check.known.len();
    checked
}

/// Positions, each with its key.
type Keyed<G> = Vec<(u64, <G as Play>::Position)>;

/// A hash of all that is written to it.
struct Fingerprint(u64);

impl Write for Fingerprint {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = text.bytes().fold(self.0, |hash, byte| mix(hash ^ u64::from(byte)));
        Ok(())
    }
}

/// All that a solver learns from a position: how it ends, or the keys that it moves to, each once.
/// Having no move is the same as having lost.
struct Future {
    ending: Option<Outcome>,
    keys: Vec<u64>,
}

impl Future {
    fn new(ending: Option<Outcome>, mut keys: Vec<u64>) -> Self {
        keys.sort_unstable();
        keys.dedup();
        Self { ending: ending.or(keys.is_empty().then_some(Outcome::Lose)), keys }
    }

    fn fingerprint(&self) -> u64 {
        let ending = self.ending.map_or(3, Outcome::code);
        self.keys.iter().fold(mix(ending.into()), |hash, key| mix(hash ^ key))
    }

    /// How it differs from `other`, as the rest of a sentence about its position.
    fn against(&self, other: &Self) -> String {
        match (self.ending, self.keys.iter().find(|key| !other.keys.contains(key))) {
            (Some(outcome), _) => format!("ends in `{outcome:?}`"),
            (None, _) if other.ending.is_some() => "goes on".to_owned(),
            (None, Some(key)) => format!("has a move to the key {key}, which the other lacks"),
            (None, None) => "has no move that the other lacks".to_owned(),
        }
    }
}

/// What is kept for each key.
struct Known {
    /// Of the future that all its positions must have.
    fingerprint: u64,
    /// Where its first position is among those that are followed, and how many of those have it.
    first: u32,
    followed: u32,
    goes_on: bool,
}

struct Check<'a, 'm, G: Play + ?Sized> {
    game: &'a G,
    bound: KeyBound,
    meter: &'a mut Meter<'m>,
    keys: Words,
    known: Counted<Known>,
    /// The fingerprint of each followed position's key and `Debug` text.
    texts: Words,
    /// The positions whose moves are looked at in turn.
    followed: Counted<G::Position>,
    /// What `unmoves` has returned so far.
    has_unmoves: Option<bool>,
    listed: Vec<G::Position>,
}

impl<G: Play<Position: Debug> + ?Sized> Check<'_, '_, G> {
    /// Meets every position that can be reached, breadth first, so that a fault is shown near the start.
    fn moves(&mut self, starts: &mut dyn Iterator<Item = G::Position>) -> Result<()> {
        for start in starts {
            self.meet(start)?;
        }
        let (mut number, mut next) = (0, Vec::new());
        while let Some(from) = self.followed.get(number).cloned() {
            let key = self.game.key(&from);
            Forward(self.game).list(&from, &mut next);
            for to in next.drain(..) {
                if self.sources(&to)?.is_some_and(|all| all.iter().all(|it| it.0 != key)) {
                    return Err(Error::argument(format!(
                        "`unmoves` does not undo a move: it must push the first of these positions \
                         for the second\n  {from:?}\n  {to:?}"
                    )));
                }
                self.meet(to)?;
            }
            number += 1;
        }
        Ok(())
    }

    /// Once every key is known, since an unmove to any other is skipped. A solver goes on from the
    /// very position that `unmoves` gives, so each of those is followed too.
    fn unmoves(&mut self) -> Result<()> {
        let mut number = 0;
        while let Some(to) =
            self.followed.get(number).cloned().filter(|_| self.has_unmoves == Some(true))
        {
            let key = self.game.key(&to);
            let first = self.first_with(self.keys.find(key).expect("it was met"));
            let [own, expected] = [self.live_sources(&to)?, self.live_sources(&first)?];
            for (having, lacking, sources, others) in
                [(&to, &first, &own, &expected), (&first, &to, &expected, &own)]
            {
                if let Some((source, _)) =
                    sources.iter().find(|it| others.binary_search_by_key(&it.0, |it| it.0).is_err())
                {
                    return Err(Error::argument(format!(
                        "two positions have the key {key}, but `unmoves` gives the key {source} \
                         only for the first\n  {having:?}\n  {lacking:?}"
                    )));
                }
            }
            for (source, from) in own {
                self.meet(from.clone())?;
                if !self.future(&from)?.keys.contains(&key) {
                    return Err(Error::argument(format!(
                        "`unmoves` gives the key {source} for the second of these positions, but \
                         the first has that key and no move to it\n  {from:?}\n  {to:?}"
                    )));
                }
            }
            number += 1;
        }
        Ok(())
    }

    /// What `unmoves` gives and a solver does not skip, in the order of the keys.
    fn live_sources(&mut self, position: &G::Position) -> Result<Keyed<G>> {
        let mut sources = self.sources(position)?.unwrap_or_default();
        sources.retain(|(key, _)| self.keys.find(*key).is_some_and(|it| self.known[it].goes_on));
        sort_by(&mut sources, |a, b| a.0.cmp(&b.0));
        Ok(sources)
    }

    fn first_with(&self, number: usize) -> G::Position {
        self.followed[self.known[number].first as usize].clone()
    }

    /// Compares `position` with the first that had its key, and follows it if it is new.
    fn meet(&mut self, position: G::Position) -> Result<()> {
        let (key, future) = (self.game.key(&position), self.future(&position)?);
        let (fingerprint, room) = (future.fingerprint(), &self.meter.room);
        self.bound.check(key)?;
        let number = self.keys.number(key, room)?;
        if number == self.known.len() {
            room.reserve(&mut self.known, 1)?;
            let (first, goes_on) = (self.followed.len() as u32, future.ending.is_none());
            self.known.push(Known { fingerprint, first, followed: 0, goes_on });
        }
        let known = &mut self.known[number];
        if known.fingerprint != fingerprint {
            let first = self.first_with(number);
            let other = self.future(&first)?;
            return Err(Error::argument(format!(
                "two positions have the key {key}, but play differs from them\n  {first:?} {}\n  \
                 {position:?} {}",
                other.against(&future),
                future.against(&other),
            )));
        }
        let mut text = Fingerprint(mix(key));
        // A `Debug` that fails only makes positions look alike.
        _ = write!(text, "{position:?}");
        if known.followed == 0
            || (known.followed < MOST_FOLLOWED && self.texts.find(text.0).is_none())
        {
            known.followed += 1;
            self.texts.number(text.0, room)?;
            room.reserve(&mut self.followed, 1)?;
            self.followed.push(position);
        }
        Ok(())
    }

    fn future(&mut self, position: &G::Position) -> Result<Future> {
        let ending = Forward(self.game).list(position, &mut self.listed);
        Ok(Future::new(ending, self.take_listed()?.into_iter().map(|it| it.0).collect()))
    }

    /// What `unmoves` gives, if the game has them.
    fn sources(&mut self, position: &G::Position) -> Result<Option<Keyed<G>>> {
        let has_unmoves = self.game.unmoves(position, &mut self.listed);
        if *self.has_unmoves.get_or_insert(has_unmoves) != has_unmoves {
            return Err(Error::argument(format!("{DECLINED}\n  {position:?}")));
        }
        if !has_unmoves {
            self.listed.clear();
            return Ok(None);
        }
        self.take_listed().map(Some)
    }

    fn take_listed(&mut self) -> Result<Keyed<G>> {
        self.meter.spend(STEPS_PER_POSITION + STEPS_PER_MOVE * self.listed.len() as u64)?;
        Ok(self.listed.drain(..).map(|position| (self.game.key(&position), position)).collect())
    }
}

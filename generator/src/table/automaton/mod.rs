//! A finite automaton on the digits of a position, and how it finds a value. Nothing here is a
//! proof.

mod counts;
mod describe;
mod emitted;
mod numeration;

use std::collections::{HashMap, HashSet};

use super::layout::{Layout, Stored};
use super::{Packing, summary};
use crate::base::{Result, Room, count_of};
use crate::emit::{Accessor, Expr};

pub(crate) use numeration::Numeration;

/// Of a `u64`, in Zeckendorf's numeration, whose places grow the slowest.
const MOST_DIGITS: usize = 92;

/// Reads all coordinates together, from the top digit down, starting in state 0.
///
/// A letter is one digit of each coordinate, as a number in base `radix` whose first coordinate is
/// the most significant. State 0 loops on letter 0, so leading zeros change nothing.
///
/// Values that have no bound are held as a *relation*: the numeration is base 2, the value is one
/// more coordinate, after the others, and a state's output is `Some` if it accepts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Automaton {
    pub numeration: Numeration,
    /// How many coordinates a position has.
    pub dimensions: usize,
    /// The state after `state` and `letter` is at `state * letters + letter`.
    pub next: Vec<u32>,
    /// The value of a position that ends in each state. `None` if it is excluded from the game.
    pub outputs: Vec<Option<u32>>,
    /// What a lookup needs to find the accepted value, if this is a relation.
    pub relation: Option<Suffixes>,
    /// Whether its values count digits. Its counts stop, so it then holds only below 2^64.
    pub counts_digits: bool,
}

impl Automaton {
    pub fn states(&self) -> usize {
        self.outputs.len()
    }

    /// How many numbers it reads together.
    pub fn tracks(&self) -> usize {
        self.dimensions + usize::from(self.relation.is_some())
    }

    pub fn letters(&self) -> usize {
        self.next.len() / self.states()
    }

    #[inline]
    pub fn step(&self, state: usize, letter: usize) -> usize {
        self.next[state * self.letters() + letter] as usize
    }

    /// The digit of each track in `letter`.
    pub fn digits_of(&self, letter: usize) -> impl Iterator<Item = usize> + use<> {
        let radix = self.numeration.radix();
        (0..self.tracks() as u32).rev().map(move |below| letter / radix.pow(below) % radix)
    }

    /// `None` for an excluded position. The value can pass 64 bits only in a relation.
    pub fn value(&self, position: &[u64]) -> Option<u128> {
        let mut letters = [0; MOST_DIGITS];
        let word = self.word(position, &mut letters);
        match &self.relation {
            Some(suffixes) => suffixes.value(self, word),
            None => {
                let letters = self.letters();
                let step =
                    |state, &letter| self.next[state * letters + usize::from(letter)] as usize;
                self.outputs[word.iter().fold(0, step)].map(u128::from)
            }
        }
    }

    /// The largest value, or `None` if there is no value or this is a relation.
    pub fn max_value(&self) -> Option<u32> {
        self.outputs.iter().flatten().copied().max().filter(|_| self.relation.is_none())
    }

    /// Whether every position has a value.
    pub fn is_total(&self) -> bool {
        if let Some(suffixes) = &self.relation {
            return suffixes.is_total(self);
        }
        let (mut seen, mut pending) = (HashSet::from([(0, 0)]), vec![(0, 0)]);
        while let Some((state, limited)) = pending.pop() {
            let after = |letter| Some((self.step(state, letter), self.limits(limited, letter)?));
            pending.extend((0..self.letters()).filter_map(after).filter(|&it| seen.insert(it)));
        }
        seen.iter().all(|&(state, _)| self.outputs[state].is_some())
    }

    /// A bit for each track whose digits up to `letter` limit its next. `None` if the letter breaks
    /// the limits that `limited` holds from the one before.
    fn limits(&self, limited: u16, letter: usize) -> Option<u16> {
        self.digits_of(letter).enumerate().try_fold(0, |limits, (track, digit)| {
            let is_limited = self.numeration.limits(limited >> track & 1 == 1, digit)?;
            Some(limits | u16::from(is_limited) << track)
        })
    }

    /// The letters of `position`, the top one first, with no leading zero.
    fn word<'a>(&self, position: &[u64], letters: &'a mut [u16; MOST_DIGITS]) -> &'a [u16] {
        let largest = position.iter().copied().max().unwrap_or(0);
        let (mut places, mut length) = ([0; MOST_DIGITS], 0);
        for place in self.numeration.places().take_while(|&place| place <= largest.into()) {
            (places[length], length) = (place as u64, length + 1);
        }
        let radix = self.numeration.radix() as u16;
        for mut rest in position.iter().copied() {
            for (letter, &place) in letters.iter_mut().zip(places[..length].iter().rev()) {
                let digit = if radix == 2 { u64::from(rest >= place) } else { rest / place };
                (*letter, rest) = (*letter * radix + digit as u16, rest - digit * place);
            }
        }
        &letters[..length]
    }

    /// Whether each state can still reach an output.
    pub fn live_states(&self) -> Vec<bool> {
        let mut live: Vec<bool> = self.outputs.iter().map(Option::is_some).collect();
        loop {
            let mut grew = false;
            for (state, row) in self.next.chunks(self.letters()).enumerate().rev() {
                if !live[state] && row.iter().any(|&next| live[next as usize]) {
                    (live[state], grew) = (true, true);
                }
            }
            if !grew {
                return live;
            }
        }
    }
}

impl Layout for Automaton {
    fn dimensions(&self) -> usize {
        self.dimensions
    }

    fn value(&self, position: &[u64]) -> Option<u128> {
        self.value(position)
    }

    fn stored(&self) -> Stored<'_> {
        Box::new(self.outputs.iter().copied())
    }

    fn cells(&self) -> u64 {
        self.next.len() as u64
    }

    fn max_value(&self) -> Option<u64> {
        self.max_value().map(u64::from)
    }

    fn summary(&self) -> String {
        let mut shape = self.numeration.narrow_places();
        shape.extend(self.next.iter().map(|&state| u64::from(state)));
        let states = count_of(self.states(), "state");
        summary::of(self, format!("an automaton of {states} in {}", self.numeration), &shape)
    }

    fn plan(&self, plan: &mut Accessor, _: Option<Packing>, _: &Room) -> Result<Expr> {
        Ok(plan.automaton(self))
    }
}

/// A value has at most 128 bits, and a coordinate 64.
const MOST_EXTRA_DIGITS: usize = 64;
/// Bounds the size of both tables.
const MOST_CELLS: usize = 1 << 20;

/// An automaton that reads a position alone, from the lowest digit up, starting in class 0. Its
/// class says from which states of the relation the digits read so far can be accepted.
///
/// A lookup first notes the class below each digit, for `extra_digits` more than the position has.
/// It then goes down with the relation. The value's next digit is 0 if that leads to a state which
/// the class below allows, and otherwise 1. A position is excluded if the class of all its digits
/// does not allow state 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Suffixes {
    /// The class after `class` and a position's `letter` is at `(class << dimensions) + letter`.
    pub next: Vec<u32>,
    /// Whether `class` allows `state` is at `class * states + state`.
    pub allows: Vec<bool>,
    /// By how many digits a value can be longer than the longest coordinate. At most 64.
    pub extra_digits: usize,
}

impl Suffixes {
    /// `None` if the tables or the values would be too large.
    pub fn of(relation: &Automaton) -> Option<Self> {
        let (states, letters) = (relation.states(), 1 << relation.dimensions);
        let mut allows: Vec<bool> = relation.outputs.iter().map(Option::is_some).collect();
        let mut classes = HashMap::from([(allows.clone(), 0)]);
        let mut next = Vec::new();
        while next.len() < classes.len() * letters {
            let (class, letter) = (next.len() / letters, next.len() % letters);
            let leads_in =
                |state, digit| allows[class * states + relation.step(state, 2 * letter + digit)];
            let above: Vec<bool> =
                (0..states).map(|it| leads_in(it, 0) || leads_in(it, 1)).collect();
            let fresh = classes.len() as u32;
            next.push(*classes.entry(above).or_insert_with_key(|above| {
                allows.extend(above);
                fresh
            }));
            if allows.len().max(next.len()) > MOST_CELLS {
                return None;
            }
        }
        Some(Self { next, allows, extra_digits: extra_digits(relation)? })
    }

    fn is_total(&self, relation: &Automaton) -> bool {
        let pad = |class: usize, _| self.next[class << relation.dimensions] as usize;
        (0..self.next.len() >> relation.dimensions)
            .all(|class| self.allows[(0..self.extra_digits).fold(class, pad) * relation.states()])
    }

    fn value(&self, relation: &Automaton, word: &[u16]) -> Option<u128> {
        let allows = |class: usize, state: usize| self.allows[class * relation.states() + state];
        let (mut class, mut pending) = (0, Vec::with_capacity(word.len() + self.extra_digits));
        for &letter in word.iter().rev().chain(&[0; MOST_EXTRA_DIGITS][..self.extra_digits]) {
            let letter = usize::from(letter);
            pending.push((letter, class));
            class = self.next[(class << relation.dimensions) + letter] as usize;
        }
        let (mut state, mut value) = (0, 0);
        for &(letter, below) in pending.iter().rev() {
            let digit = !allows(below, relation.step(state, 2 * letter));
            state = relation.step(state, 2 * letter + usize::from(digit));
            value = value << 1 | u128::from(digit);
        }
        allows(class, 0).then_some(value)
    }
}

/// How long an accepted word can go on from the value's top digit with the position still 0.
fn extra_digits(relation: &Automaton) -> Option<usize> {
    let live = relation.live_states();
    let mut reached = vec![relation.step(0, 1)];
    (0..=MOST_EXTRA_DIGITS).find(|_| {
        reached.retain(|&state| live[state]);
        reached =
            reached.iter().flat_map(|&it| [0, 1].map(|digit| relation.step(it, digit))).collect();
        reached.sort_unstable();
        reached.dedup();
        reached.is_empty()
    })
}

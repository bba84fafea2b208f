//! Finds the value that a relation accepts, by a pass up the position's digits and a pass down.

use std::collections::HashMap;

use super::Automaton;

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

    pub(super) fn is_total(&self, relation: &Automaton) -> bool {
        let pad = |class: usize, _| self.next[class << relation.dimensions] as usize;
        (0..self.next.len() >> relation.dimensions)
            .all(|class| self.allows[(0..self.extra_digits).fold(class, pad) * relation.states()])
    }

    pub(super) fn value(&self, relation: &Automaton, word: &[u16]) -> Option<u128> {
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

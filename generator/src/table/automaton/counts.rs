//! Counts the positions of each value in a box, digit by digit.

use std::collections::BTreeMap;

use super::Automaton;
use crate::base::{Meter, Result};
use crate::table::count::{Count, check_countable};

const STEPS_A_LETTER: u64 = 150;

/// What the positions that share their top digits have in common.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct TopDigits {
    /// The value's digits so far, in a relation.
    value: u128,
    state: usize,
    /// A bit for each coordinate whose digits are so far those of its last in the box.
    at_edge: u8,
    /// A bit for each coordinate whose last digit limits the next.
    limited: u16,
}

impl Automaton {
    /// How many positions within `sides` have the value 0, 1, 2 and so on up to the largest.
    pub fn counts(&self, sides: &[u64], meter: &mut Meter) -> Result<Vec<Count>> {
        let lasts: Vec<_> =
            sides.iter().map(|&it| self.numeration.digits((it - 1).into())).collect();
        let extra = self.relation.as_ref().map_or(0, |suffixes| suffixes.extra_digits);
        let length = lasts.iter().map(Vec::len).max().unwrap_or(0) + extra;
        let live = self.live_states();
        let start = TopDigits { value: 0, state: 0, at_edge: u8::MAX, limited: 0 };
        let mut counts = BTreeMap::from([(start, Count::from(1))]);
        for place in (0..length).rev() {
            let digit_at = |last: &Vec<usize>| last.iter().rev().nth(place).copied().unwrap_or(0);
            let edge: Vec<usize> = lasts.iter().map(digit_at).collect();
            let letters = (counts.len() * self.letters()) as u64;
            meter.spend(letters * STEPS_A_LETTER)?;
            meter.room.foresee(letters * size_of::<(TopDigits, Count)>() as u64)?;
            for (prefix, count) in std::mem::take(&mut counts) {
                let letters = (0..self.letters()).filter(|&it| live[self.step(prefix.state, it)]);
                for longer in letters.filter_map(|letter| self.extend(prefix, letter, &edge)) {
                    counts.entry(longer).or_default().add(&count);
                }
            }
        }
        let mut histogram = Vec::new();
        for (TopDigits { value, state, .. }, count) in counts {
            let Some(output) = self.outputs[state] else { continue };
            let value = if self.relation.is_some() { value } else { output.into() };
            check_countable(value)?;
            histogram.resize(histogram.len().max(value as usize + 1), Count::default());
            histogram[value as usize].add(&count);
        }
        Ok(histogram)
    }

    /// `None` if no position in the box goes on with `letter`.
    fn extend(&self, prefix: TopDigits, letter: usize, edge: &[usize]) -> Option<TopDigits> {
        let (state, limited) =
            (self.step(prefix.state, letter), self.limits(prefix.limited, letter)?);
        let mut longer = TopDigits { state, limited, ..prefix };
        for (track, digit) in self.digits_of(letter).enumerate() {
            match edge.get(track) {
                None => longer.value = prefix.value << 1 | digit as u128,
                Some(&edge) if digit < edge => longer.at_edge &= !(1 << track),
                Some(&edge) if digit > edge && prefix.at_edge >> track & 1 == 1 => return None,
                Some(_) => {}
            }
        }
        Some(longer)
    }
}

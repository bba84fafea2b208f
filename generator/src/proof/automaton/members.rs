//! Reads a member off a machine.

use super::machine::{Logic, MEMBER, Machine, Track};
use super::outside;
use crate::base::Result;

/// No number below 2^127 has more digits in any numeration.
const MOST_DIGITS: usize = 184;

impl Logic<'_, '_> {
    /// The least number on each of the `tracks` in turn, among the tuples that have a label; and the
    /// machine of just those tuples that have these numbers. There must be at least one tuple.
    pub(super) fn least(
        &mut self,
        all: &Machine,
        tracks: &[Track],
    ) -> Result<(Vec<i128>, Machine)> {
        let (mut numbers, mut rest) = (Vec::new(), all.clone());
        for &track in tracks {
            let alone = self.exists(&rest, |other| other != track)?;
            let alone = self.relabel(&alone, |_| MEMBER)?;
            let number = self.first(&alone).ok_or_else(|| outside("a number passes 128 bits"))?;
            let only = self.single(track, number.unsigned_abs())?;
            rest = self.nim_sum(&rest, &only)?;
            numbers.push(number);
        }
        Ok((numbers, rest))
    }

    /// The least member of a set of numbers: it has the fewest digits, and then the lowest in turn.
    fn first(&self, set: &Machine) -> Option<i128> {
        let ([layer], radix) = (&set.layers[..], self.numeration.radix()) else { return Some(0) };
        // For each count of digits, the states from which so many lead to a member.
        let mut ending = vec![Vec::from_iter(set.labels.iter().map(|&label| label != 0))];
        while let Some(last) = ending.last().filter(|last| !last[set.start as usize]) {
            let leads_there = |row: &[u32]| row.iter().any(|&next| last[next as usize]);
            let earlier = layer.chunks(radix).map(leads_there).collect();
            ending.push((ending.len() <= MOST_DIGITS).then_some(earlier)?);
        }
        let places = Vec::from_iter(self.numeration.places());
        let (mut state, mut number) = (set.start as usize, 0_u128);
        for (left, ends) in ending.iter().enumerate().rev().skip(1) {
            let row = &layer[state * radix..][..radix];
            let digit = row.iter().position(|&next| ends[next as usize])?;
            number = number.checked_add(places.get(left)?.checked_mul(digit as u128)?)?;
            state = row[digit] as usize;
        }
        number.try_into().ok()
    }
}

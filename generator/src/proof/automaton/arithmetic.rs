//! The machines for single facts: a linear comparison, a bit operation, a power.

use super::machine::{Logic, MEMBER, Machine, Track};
use super::outside;
use super::tracks::CONSTANT;
use crate::base::Result;

/// A comparison has a state for each carry, so larger factors are hopeless.
const LARGEST_FACTOR: u128 = 1 << 20;
/// A larger constant is read from its digits, not counted up to.
const LARGEST_PLAIN_CONSTANT: u128 = 32;

/// A constant plus multiples of tracks.
#[derive(Clone, Debug, Default)]
pub(crate) struct TrackSum {
    pub constant: i128,
    /// In the order of the tracks, with no factor 0.
    pub terms: Vec<(Track, i128)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Test {
    Zero,
    NotNegative,
}

impl TrackSum {
    pub fn constant(constant: i128) -> Self {
        Self { constant, terms: Vec::new() }
    }

    pub fn of(track: Track) -> Self {
        Self { constant: 0, terms: vec![(track, 1)] }
    }

    /// Every integer is, for one natural number `t`, either `t` or `-t - 1`.
    pub fn signed(track: Track, is_negative: bool) -> Self {
        if is_negative { Self { constant: -1, terms: vec![(track, -1)] } } else { Self::of(track) }
    }

    pub fn as_constant(&self) -> Option<i128> {
        self.terms.is_empty().then_some(self.constant)
    }

    /// `self + factor * other`.
    pub fn plus(&self, factor: i128, other: &Self) -> Result<Self> {
        let add = |own: i128, other: i128| {
            let sum = other.checked_mul(factor).and_then(|other| own.checked_add(other));
            sum.ok_or_else(|| outside("a constant passes 128 bits"))
        };
        let mut terms = self.terms.clone();
        for &(track, other) in &other.terms {
            match terms.binary_search_by_key(&track, |&(track, _)| track) {
                Ok(at) => terms[at].1 = add(terms[at].1, other)?,
                Err(at) => terms.insert(at, (track, add(0, other)?)),
            }
        }
        terms.retain(|&(_, factor)| factor != 0);
        Ok(Self { constant: add(self.constant, other.constant)?, terms })
    }
}

impl Logic<'_, '_> {
    /// The tuples at which `sum` passes `test`.
    pub fn compare(&mut self, sum: &TrackSum, test: Test) -> Result<Machine> {
        let has_no_minus = sum.constant >= 0 && sum.terms.iter().all(|&(_, factor)| factor > 0);
        let is_sure = has_no_minus && test == Test::NotNegative;
        if is_sure || sum.terms.is_empty() {
            return Ok(Machine::constant((is_sure || sum.constant == 0).into()));
        }
        if sum.terms.iter().any(|(_, factor)| factor.unsigned_abs() > LARGEST_FACTOR) {
            return Err(outside("a factor or divisor is too large"));
        }
        let mut terms: Vec<_> = sum.terms.iter().map(|&(track, it)| (track, it as i64)).collect();
        if sum.constant.unsigned_abs() <= LARGEST_PLAIN_CONSTANT {
            return self.compare_with(&terms, -sum.constant as i64, test);
        }
        terms.push((CONSTANT, sum.constant.signum() as i64));
        let general = self.compare_with(&terms, 0, test)?;
        let constant = self.single(CONSTANT, sum.constant.unsigned_abs())?;
        let particular = self.and(&general, &constant)?;
        self.exists(&particular, |track| track == CONSTANT)
    }

    /// The tuples at which the sum of `terms`, less `goal`, passes `test`.
    ///
    /// The state is the sum over the digits read, and the `spill` by which a further zero would
    /// raise it past `a` times that. With n digits to come, the digits read are worth some S(n)
    /// that follows the places' recurrence, and the rest can take away at most
    /// `fall * (U(n) - 1)`. So the sum ends above the goal if `E(n) = S(n) - fall * U(n)` is at
    /// least `margin >= 0` for every n. That holds if it does for n = 0 and n = 1; or, where the
    /// recurrence subtracts, if `E(1) >= E(0) >= margin`. Likewise for below.
    fn compare_with(&mut self, terms: &[(Track, i64)], goal: i64, test: Test) -> Result<Machine> {
        const ABOVE: [u32; 1] = [0];
        let pack =
            |[sum, spill]: [i64; 2]| [sum, sum >> 32, spill, spill >> 32].map(|it| it as u32);
        let unpack =
            |state: &[u32]| [0, 2].map(|at| i64::from(state[at]) | i64::from(state[at + 1]) << 32);
        let (a, b) = (i64::from(self.numeration.a), i64::from(self.numeration.b));
        let second_place = self.numeration.radix() as i64;
        let rise: i64 = terms.iter().map(|&(_, factor)| factor.max(0)).sum();
        let fall: i64 = terms.iter().map(|&(_, factor)| (-factor).max(0)).sum();
        let stays_above = |sum: i64, spill: i64, fall: i64, goal: i64| {
            let margin = (goal - fall + 1).max(0);
            let [now, next] = [sum - fall, a * sum + spill - fall * second_place];
            now >= margin && next >= if b < 0 { now } else { margin }
        };
        let step = |layer: usize, state: &[u32], digit: usize, next: &mut Vec<u32>| {
            if state == ABOVE {
                return next.extend(ABOVE);
            }
            let [mut sum, mut spill] = unpack(state);
            if layer == 0 {
                (sum, spill) = (a * sum + spill, b * sum);
            }
            let worth = terms[layer].1 * digit as i64;
            (sum, spill) = (sum + worth, spill + worth * (second_place - a));
            let ends_letter = layer + 1 == terms.len();
            if ends_letter && stays_above(sum, spill, fall, goal) {
                next.extend(ABOVE.iter().filter(|_| test == Test::NotNegative));
            } else if !(ends_letter && stays_above(-sum, -spill, rise, -goal)) {
                next.extend(pack([sum, spill]));
            }
        };
        let label = |state: &[u32]| match test {
            Test::Zero => (unpack(state)[0] == goal).into(),
            Test::NotNegative => (state == ABOVE || unpack(state)[0] >= goal).into(),
        };
        let tracks: Vec<Track> = terms.iter().map(|&(track, _)| track).collect();
        let any_digits = self.explore(tracks.clone(), &pack([0, 0]), step, label)?;
        if self.numeration.is_base() {
            return Ok(any_digits);
        }
        let numbers = self.numbers(tracks)?;
        self.and(&any_digits, &numbers)
    }

    /// Just `number`. The state is how many of its digits have been read.
    pub fn single(&mut self, track: Track, number: u128) -> Result<Machine> {
        let digits = self.numeration.digits(number);
        let step = |_, state: &[u32], digit, next: &mut Vec<u32>| match state[0] {
            0 if digit == 0 => next.push(0),
            read => next.extend((digits.get(read as usize) == Some(&digit)).then_some(read + 1)),
        };
        self.explore(vec![track], &[0], step, |state| (state[0] as usize == digits.len()).into())
    }

    /// The powers of `base`, which is the numeration's to some power: a 1, then that many zeros
    /// any number of times. The state is 0 before the 1, and then counts from 1.
    pub(super) fn powers(&mut self, track: Track, base: u128) -> Result<Machine> {
        let digits = self.numeration.digits(base);
        let zeros = match digits.split_first() {
            Some((1, zeros @ [_, ..]))
                if self.numeration.is_base() && zeros.iter().all(|&it| it == 0) =>
            {
                zeros.len() as u32
            }
            _ => return Err(outside("the powers are not those of the numeration")),
        };
        let step = |_, state: &[u32], digit, next: &mut Vec<u32>| match (state[0], digit) {
            (0, 0 | 1) => next.push(digit as u32),
            (count, 0) => next.push(count % zeros + 1),
            _ => {}
        };
        self.explore(vec![track], &[0], step, |state| (state[0] == 1).into())
    }

    /// The triples, on three rising tracks, whose bits `fit` at every place. Three zeros must.
    pub(super) fn bitwise(
        &mut self,
        tracks: [Track; 3],
        fit: impl Fn([bool; 3]) -> bool,
    ) -> Result<Machine> {
        if self.numeration.radix() != 2 || !self.numeration.is_base() {
            return Err(outside("a bit operation needs base 2"));
        }
        assert!(tracks.is_sorted() && fit([false; 3]));
        let step = |layer, state: &[u32], bit: usize, next: &mut Vec<u32>| match layer {
            0 | 1 => next.push(2 * state[0] + bit as u32),
            _ => next.extend(fit([state[0] >= 2, state[0] % 2 == 1, bit == 1]).then_some(0)),
        };
        self.explore(tracks.to_vec(), &[0], step, |_| MEMBER)
    }
}

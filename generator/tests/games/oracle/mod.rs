//! Grundy values straight from the definition, sharing no code with the generator.

pub mod random;
pub mod rules;

use std::collections::{BTreeSet, HashMap};

pub type Position = Vec<u64>;
pub type Options = Vec<Vec<Position>>;

fn mex(values: &BTreeSet<u64>) -> u64 {
    (0..).find(|value| !values.contains(value)).unwrap()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    Arithmetic,
    Cycle,
    /// Past what the oracle can do, so nothing is compared.
    TooBig,
}

pub struct Oracle<F> {
    options: F,
    /// `None` while a position is being solved.
    known: HashMap<Position, Option<u64>>,
}

impl<F: Fn(&[u64]) -> Result<Options, Trouble>> Oracle<F> {
    pub fn new(options: F) -> Self {
        Self { options, known: HashMap::new() }
    }

    pub fn value(&mut self, position: &[u64]) -> Result<u64, Trouble> {
        self.value_at_depth(position, 0)
    }

    fn value_at_depth(&mut self, position: &[u64], depth: usize) -> Result<u64, Trouble> {
        match self.known.get(position) {
            Some(known) => return known.ok_or(Trouble::Cycle),
            None if depth > 300 || self.known.len() > 20_000 => return Err(Trouble::TooBig),
            None => self.known.insert(position.to_vec(), None),
        };
        let mut values = BTreeSet::new();
        for option in (self.options)(position)? {
            let xor = |sum, part: &Position| Ok(sum ^ self.value_at_depth(part, depth + 1)?);
            values.insert(option.iter().try_fold(0, xor)?);
        }
        self.known.insert(position.to_vec(), Some(mex(&values)));
        Ok(mex(&values))
    }
}

/// The first `len` values of the octal game with these digits, the one before the dot first.
pub fn octal(digits: &[u8], len: usize) -> Vec<u64> {
    let mut values: Vec<u64> = Vec::new();
    for heap in 0..len {
        let mut seen = vec![false; 4096];
        for (take, digit) in digits.iter().enumerate().take(heap + 1) {
            let left = heap - take;
            seen[0] |= digit & 1 != 0 && left == 0;
            if digit & 2 != 0 && left > 0 {
                seen[values[left] as usize] = true;
            }
            if digit & 4 != 0 {
                (1..=left / 2).for_each(|a| seen[(values[a] ^ values[left - a]) as usize] = true);
            }
        }
        values.push(seen.iter().position(|seen| !seen).unwrap() as u64);
    }
    values
}

/// `values[x][y]` for `3*x + 4*y < limit`. Every leap must lower that sum.
pub fn leaper(leaps: &[(i64, i64)], limit: usize) -> Vec<Vec<u8>> {
    let column = |x: usize| vec![0; (limit - 3 * x).div_ceil(4)];
    let mut values: Vec<Vec<u8>> = (0..limit.div_ceil(3)).map(column).collect();
    for sum in 0..limit {
        for x in (0..=sum / 3).filter(|x| (sum - 3 * x) % 4 == 0) {
            let y = (sum - 3 * x) / 4;
            let mut seen = 0_u64;
            for &(dx, dy) in leaps {
                if let (Ok(x), Ok(y)) =
                    (usize::try_from(x as i64 + dx), usize::try_from(y as i64 + dy))
                {
                    seen |= 1 << values[x][y];
                }
            }
            values[x][y] = seen.trailing_ones() as u8;
        }
    }
    values
}

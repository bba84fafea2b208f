//! The members of the set that a `for` runs over.

use std::borrow::Cow;
use std::rc::Rc;

use super::index::candidates;
use super::scalar::{Fault, digits, divisible, evaluate, powers};
use crate::base::integer::{is_prime, primes_up_to};
use crate::base::{Error, Meter, Result, cost};
use crate::moves::Column;
use crate::rules::{Expr, Rows, Set, SetKind};

pub(crate) enum Members<'a> {
    Range {
        first: i128,
        count: u64,
    },
    Rows(Cow<'a, Rows>),
    /// Some of the rows, by their numbers.
    Picked(&'a Rows, Cow<'a, [u32]>),
    /// In order, each once.
    Few(Vec<i128>),
    /// The first `count` of them.
    Primes {
        primes: Rc<[i64]>,
        count: usize,
    },
}

/// The primes found so far.
#[derive(Default)]
pub(crate) struct Sieve {
    most: u64,
    primes: Rc<[i64]>,
}

impl<'a> Members<'a> {
    #[inline(always)]
    pub fn of(
        set: &'a Set,
        variables: &[i128],
        sieve: &mut Sieve,
        meter: &mut Meter,
        explain: impl Fn(Fault) -> Error,
    ) -> Result<Self> {
        let mut value = |expr: &Expr| {
            meter.spend(expr.cost)?;
            evaluate(expr, variables).map_err(&explain)
        };
        Ok(match &set.kind {
            SetKind::Range { first, end, includes_end } => {
                let (first, end) = (value(first)?, value(end)?);
                Self::range(first, end, *includes_end)
            }
            SetKind::Known(rows) => Self::Rows(Cow::Borrowed(rows)),
            SetKind::Digits(arguments) => {
                Self::few(digits(arguments, set, variables).map_err(explain)?, arguments, meter)?
            }
            SetKind::Powers(arguments) => {
                Self::few(powers(arguments, set, variables).map_err(explain)?, arguments, meter)?
            }
            SetKind::Listed(elements) => {
                let member = |tuple: &Vec<Expr>| tuple.iter().map(&mut value).collect();
                let members: Vec<Vec<i128>> = elements.iter().map(member).collect::<Result<_>>()?;
                meter.spend(cost::SET + cost::SET_MEMBER * members.len() as u64)?;
                Self::Rows(Cow::Owned(Rows::new(members)))
            }
            SetKind::Divisors(of) => {
                let of = divisible(value(of)?, set).map_err(&explain)?;
                Self::Rows(Cow::Owned(divisors(of, meter)?))
            }
            SetKind::Primes(most) => {
                let most = value(most)?;
                sieve.up_to(most, meter)?
            }
        })
    }

    /// Drops members of `set` that its indexes show to fail the conditions after the loop.
    #[inline(always)]
    pub fn narrowed(self, set: &'a Set, variables: &[i128], meter: &mut Meter) -> Result<Self> {
        let (SetKind::Known(rows), [_, ..]) = (&set.kind, &set.indexes[..]) else {
            return Ok(self);
        };
        let keys = set.indexes.iter().flat_map(|index| &index.keys);
        meter.spend(keys.map(|key| 2 * cost::COLD_HASH_LOOKUP + key.cost).sum())?;
        Ok(candidates(&set.indexes, variables).map_or(self, |picks| Self::Picked(rows, picks)))
    }

    fn few(
        members: impl Iterator<Item = i128>,
        [first, second]: &[Expr; 2],
        meter: &mut Meter,
    ) -> Result<Self> {
        let mut few = Vec::with_capacity(20);
        few.extend(members);
        let each = cost::TRIAL_DIVISION + cost::COMPARISON;
        meter.spend(first.cost + second.cost + cost::SET_MEMBER + each * few.len() as u64)?;
        few.sort_unstable();
        few.dedup();
        Ok(Self::Few(few))
    }

    /// A count past 64 bits is cut short, since it is past any limit on work either way.
    pub fn range(first: i128, end: i128, includes_end: bool) -> Self {
        let count = end.abs_diff(first).saturating_add(includes_end.into());
        let count = if end < first { 0 } else { count.try_into().unwrap_or(u64::MAX) };
        Self::Range { first, count }
    }

    pub fn count(&self) -> u64 {
        match self {
            Self::Range { count, .. } => *count,
            Self::Rows(rows) => rows.len() as u64,
            Self::Picked(_, picks) => picks.len() as u64,
            Self::Few(few) => few.len() as u64,
            Self::Primes { count, .. } => *count as u64,
        }
    }

    /// Writes one member's integers into `slots`.
    #[inline(always)]
    pub fn write(&self, row: u64, slots: &mut [i128]) {
        match self {
            Self::Range { first, .. } => slots[0] = first + i128::from(row),
            Self::Rows(rows) => rows.write(row as usize, slots),
            Self::Picked(rows, picks) => rows.write(picks[row as usize] as usize, slots),
            Self::Few(few) => slots[0] = few[row as usize],
            Self::Primes { primes, .. } => slots[0] = primes[row as usize].into(),
        }
    }

    /// One integer of `len` members from `row` on, if they fit 64 bits.
    #[inline(always)]
    pub fn column(&self, column: usize, row: u64, len: u64) -> Option<Column<'_>> {
        let listed = match self {
            Self::Range { first, .. } => {
                let start = i64::try_from(first + i128::from(row)).ok()?;
                return start.checked_add(len as i64).map(|_| Column::Line { start, step: 1 });
            }
            Self::Rows(rows) => rows.narrow_column(column)?,
            Self::Primes { primes, .. } => primes,
            Self::Picked(..) | Self::Few(_) => return None,
        };
        Some(Column::Listed(&listed[row as usize..][..len as usize]))
    }
}

impl Sieve {
    fn up_to<'a>(&mut self, most: i128, meter: &mut Meter) -> Result<Members<'a>> {
        if most > self.most.into() {
            let needed = u64::try_from(most).unwrap_or(u64::MAX);
            // The sieve and the list take about two bytes a number, and the values need room too.
            meter.room.foresee(needed.saturating_mul(4))?;
            let reach = needed.max((self.most * 2).min(meter.room.left() / 4));
            meter.spend(reach.saturating_mul(cost::SIEVED_NUMBER))?;
            let primes = primes_up_to(reach.try_into().unwrap_or(usize::MAX)).into();
            *self = Self { most: reach, primes };
        }
        meter.spend(cost::SET_SEARCH)?;
        let count = self.primes.partition_point(|&prime| i128::from(prime) <= most);
        Ok(Members::Primes { primes: self.primes.clone(), count })
    }
}

fn divisors(mut rest: u64, meter: &mut Meter) -> Result<Rows> {
    let mut divisors = if rest == 0 { Vec::new() } else { vec![[1_i128]] };
    let (mut factor, mut known_composite) = (2, 0);
    while rest > 1 {
        meter.spend(cost::TRIAL_DIVISION)?;
        // A test of what is left saves trying every factor up to the root of a large prime.
        let is_worth_a_test =
            factor > 1000 && std::mem::replace(&mut known_composite, rest) != rest;
        if u128::from(factor) * u128::from(factor) > rest.into()
            || (is_worth_a_test && is_prime(rest))
        {
            factor = rest;
        }
        let without = divisors.len();
        while rest.is_multiple_of(factor) {
            rest /= factor;
            let from = divisors.len() - without;
            divisors.extend_from_within(from..);
            divisors[from + without..].iter_mut().for_each(|[it]| *it *= i128::from(factor));
        }
        factor = factor.saturating_add(1) | 1;
    }
    meter.spend(cost::SET + cost::SET_MEMBER * divisors.len() as u64)?;
    Ok(Rows::new(divisors))
}

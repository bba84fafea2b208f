//! Proves that each period of the values is the last one plus a saltus.

use super::{SolvedHeaps, heaps_needed, least};
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::moves::Subject;
use crate::moves::heaps::Digits;
use crate::proof::Proved;
use crate::table::periodic::{Periodic, Repeat};

/// A game that splits must be solved for so many periods, after [`enlarged`].
const PERIODS_NEEDED: u64 = 10;

pub(crate) fn check_climb(
    digits: &Digits,
    solved: SolvedHeaps<'_>,
    repeat: Repeat,
    saltus: u32,
    meter: &Meter<'_>,
) -> Result<Option<Proved<Periodic>>> {
    let repeat = Repeat { start: repeat.start.max(digits.least).max(1), ..repeat };
    let holds = solved.subject == Subject::Values
        && digits.jumps.is_empty()
        && heaps_needed(digits, Subject::Values, repeat).is_some_and(|it| it <= solved.len)
        && solved.shows(repeat, saltus.into())
        && match digits.most_parts() {
            1 => by_the_window(digits, &solved, repeat.period, saltus),
            _ => by_austin(digits, &solved, repeat, saltus).is_some(),
        }
        && solved.follows_the_rules(digits, meter);
    holds.then(|| least(repeat, saltus.into(), solved.at, meter)).transpose()
}

/// For Nim with some takes barred. The heaps before the window are all options, so their values
/// must be those of a period earlier plus the saltus, and every value below the saltus.
fn by_the_window(digits: &Digits, solved: &SolvedHeaps<'_>, period: u64, saltus: u32) -> bool {
    let values_before = |end: u64| {
        // Which values occur, as a flag for each: a value is at most its heap.
        let mut occurs = vec![digits.clears.is_endless()];
        for value in (1..end).filter_map(solved.at).map(|it| it as usize) {
            occurs.resize(occurs.len().max(value + 1), false);
            occurs[value] = true;
        }
        (0..).zip(occurs).filter_map(|(value, occurs)| occurs.then_some(value))
    };
    let (window, saltus) = (solved.len - digits.largest_take(), u64::from(saltus));
    let risen = (0..saltus).chain(values_before(window - period).map(|value: u64| value + saltus));
    digits.shrinks.is_endless() && values_before(window).eq(risen)
}

/// Doubles the period and the saltus until the period is longer than any take, the values before
/// the start are below the saltus, and those of the first period below twice that. `None` if the
/// saltus is no power of 2, or the first period would end past `len`.
pub(crate) fn enlarged(
    digits: &Digits,
    (mut repeat, mut saltus): (Repeat, u64),
    len: u64,
    at: &dyn Fn(u64) -> Option<u32>,
) -> Option<(Repeat, u64)> {
    let is_below =
        |end, bound| (1..end).all(|heap| at(heap).is_some_and(|it| u64::from(it) < bound));
    while saltus.is_power_of_two() && saltus <= u32::MAX.into() && repeat.len() <= len {
        if repeat.period > digits.largest_take()
            && is_below(repeat.start, saltus)
            && is_below(repeat.len(), 2 * saltus)
        {
            return Some((repeat, saltus));
        }
        (repeat.period, saltus) = (2 * repeat.period, 2 * saltus);
    }
    None
}

/// For splits into two or three parts. Each small value must be within reach of every large heap:
/// as one of three parts whose other two are equal, or by taking any amount. Two equal parts
/// alone give 0.
fn by_austin(digits: &Digits, solved: &SolvedHeaps<'_>, repeat: Repeat, saltus: u32) -> Option<()> {
    let (repeat, saltus) = enlarged(digits, (repeat, saltus.into()), solved.len, solved.at)?;
    let is_long_enough = repeat.start + PERIODS_NEEDED * repeat.period <= solved.len;
    // So many values need as many heaps.
    (is_long_enough && saltus <= solved.len).then_some(())?;
    // For each value: whether even heaps reach it, and whether odd ones do.
    let mut reached = vec![[false; 2]; 2 * saltus as usize];
    reached[0] = [digits.clears.is_endless(); 2];
    digits.splits.iter().for_each(|(take, _)| reached[0][(take % 2) as usize] = true);
    for heap in 1..repeat.len() + repeat.period {
        let Some(reached) = reached.get_mut((solved.at)(heap)? as usize) else { continue };
        digits.triples.iter().for_each(|take| reached[((heap + take) % 2) as usize] = true);
        if digits.shrinks.is_endless() {
            *reached = [true; 2];
        }
    }
    reached.iter().all(|&it| it == [true; 2]).then_some(())
}

//! Proves that the values of a game on one heap repeat, or climb by the same amount each period.

mod recurrence;
#[cfg(feature = "full")]
pub(crate) mod stretches;
#[cfg(all(test, feature = "full"))]
mod tests;

use super::Proved;
use crate::base::{Meter, Result, Size};
use crate::moves::{Digits, Subject};
use crate::table::{Grid, Periodic, Repeat};

/// What a solver says of the heaps from 0 on. The checks test it against the rules.
#[derive(Clone, Copy)]
pub(crate) struct SolvedHeaps<'a> {
    pub subject: Subject,
    /// Only with the outcomes as the subject.
    pub is_misere: bool,
    pub len: u64,
    /// `None` for an excluded heap.
    pub at: &'a dyn Fn(u64) -> Option<u32>,
}

impl SolvedHeaps<'_> {
    /// Whether each heap from the start on is a period later `saltus` more, as far as was solved.
    fn shows(&self, repeat: Repeat, saltus: u64) -> bool {
        let risen = |heap, by| (self.at)(heap).map(|value| u64::from(value) + by);
        (repeat.start..self.len - repeat.period)
            .all(|heap| risen(heap, saltus) == risen(heap + repeat.period, 0))
    }
}

/// No theorem covers `repeat` unless it holds within this many heaps. `None` if none ever does.
pub(crate) fn heaps_needed(digits: &Digits, subject: Subject, repeat: Repeat) -> Option<u64> {
    let lacks_values = digits.leaves_sums() && subject != Subject::Values;
    let is_mixed = digits.most_parts() > 1 && !digits.jumps.is_empty();
    if repeat.period == 0 || lacks_values || is_mixed || !digits.allows_equal_parts() {
        return None;
    }
    // Heap 0 is never left by a take, so it says nothing about later heaps.
    let shortest = repeat.start.max(digits.least).max(1).checked_add(repeat.period)?;
    shortest.checked_mul(digits.most_parts())?.checked_add(digits.largest_take().max(1))
}

/// By the window if no heap is divided, and else by Guy and Smith's theorem.
pub(crate) fn check_period(
    digits: &Digits,
    solved: SolvedHeaps,
    repeat: Repeat,
    meter: &Meter,
) -> Result<Option<Proved<Periodic>>> {
    // Where any amount may be taken no value comes again, but outcomes do.
    let meets_nothing_new = || {
        let window = solved.len - repeat.period - digits.largest_take();
        let is_old = |outcome| (1..window).any(|heap| (solved.at)(heap) == outcome);
        let is_new = |outcome| {
            (window..window + repeat.period).any(|it| (solved.at)(it) == outcome)
                && !is_old(outcome)
        };
        solved.subject == Subject::Outcomes && !is_new(Some(0)) && !is_new(Some(1))
    };
    let holds = heaps_needed(digits, solved.subject, repeat).is_some_and(|it| it <= solved.len)
        && solved.shows(repeat, 0)
        && (!digits.shrinks.is_endless() || meets_nothing_new())
        && solved.follows_the_rules(digits, meter);
    holds.then(|| least(repeat, 0, solved.at, meter)).transpose()
}

/// The outcomes of a game whose values are proved.
pub(crate) fn outcomes_of(
    Proved(values): &Proved<Periodic>,
    meter: &Meter,
) -> Result<Proved<Periodic>> {
    let repeat = match values.saltus {
        0 => values.repeat,
        // After one period every value has risen above 0.
        _ => Repeat { start: values.repeat.len(), period: 1 },
    };
    least(repeat, 0, &|heap| values.value(heap).map(|value| u32::from(value > 0)), meter)
}

/// The least period and start of a sequence that is known to have `repeat` and `saltus` for ever. It
/// reads only the first `repeat.len()` places.
fn least(
    repeat: Repeat,
    saltus: u64,
    at: &dyn Fn(u64) -> Option<u32>,
    meter: &Meter,
) -> Result<Proved<Periodic>> {
    let value = |place: u64| {
        let laps = place.saturating_sub(repeat.start) / repeat.period;
        at(repeat.reduce(place)).map(|value| u64::from(value) + laps * saltus)
    };
    let rise = |period: u64| saltus / (repeat.period / period);
    let holds = |place, period| value(place).map(|it| it + rise(period)) == value(place + period);
    // The least period divides every other.
    let is_period = |&period: &u64| {
        repeat.period.is_multiple_of(period)
            && (repeat.start..repeat.len()).all(|place| holds(place, period))
    };
    let period = (1..repeat.period).find(is_period).unwrap_or(repeat.period);
    let last_exception = (0..repeat.start).rfind(|&place| !holds(place, period));
    let least = Repeat { start: last_exception.map_or(0, |place| place + 1), period };
    let values = Grid::tabulate(Size::of(&[least.len()]), meter, &mut |place| at(place[0]))?;
    Ok(Proved(Periodic { repeat: least, saltus: rise(period), values }))
}

/// A game that splits must be solved for so many periods, after [`enlarged`].
const PERIODS_NEEDED: u64 = 10;

/// Proves that each period of the values is the last one plus a saltus.
pub(crate) fn check_climb(
    digits: &Digits,
    solved: SolvedHeaps,
    repeat: Repeat,
    saltus: u32,
    meter: &Meter,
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
fn by_the_window(digits: &Digits, solved: &SolvedHeaps, period: u64, saltus: u32) -> bool {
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
fn by_austin(digits: &Digits, solved: &SolvedHeaps, repeat: Repeat, saltus: u32) -> Option<()> {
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

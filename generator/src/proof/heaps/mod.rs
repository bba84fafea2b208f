//! Proves that the values of a game on one heap repeat, or climb by the same amount each period.

pub(crate) mod climbing;
mod recurrence;
#[cfg(feature = "full")]
pub(crate) mod stretches;
#[cfg(all(test, feature = "full"))]
mod tests;

use super::Proved;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::base::space::Size;
use crate::moves::Subject;
use crate::moves::heaps::Digits;
use crate::table::grid::Grid;
use crate::table::periodic::{Periodic, Repeat};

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
    solved: SolvedHeaps<'_>,
    repeat: Repeat,
    meter: &Meter<'_>,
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
    meter: &Meter<'_>,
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
    meter: &Meter<'_>,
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

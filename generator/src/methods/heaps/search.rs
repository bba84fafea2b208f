//! Solves more and more heaps, until a theorem shows that they repeat or the goal is met.

#[cfg(feature = "full")]
use super::losses::Losses;
use super::sweep::HeapSweep;
use super::{Found, Goal, cost};
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::moves::Subject;
use crate::moves::heaps::Digits;
use crate::pattern::period_search::repeats;
use crate::proof::Proved;
use crate::proof::heaps::{Solved, check_period, heaps_needed, outcomes_of};
use crate::table::Layout;
use crate::table::forms::Periodic;
use crate::table::grid::value_of;

const FIRST_LEN: u64 = 32;
/// What the search for a period may hold for each heap.
const LOOK_BYTES: u64 = 4;

enum Sweep<'a> {
    Cells(HeapSweep<'a>),
    #[cfg(feature = "full")]
    Bits(Losses<'a>),
}

impl Sweep<'_> {
    fn len(&self) -> u64 {
        match self {
            Self::Cells(sweep) => sweep.len(),
            #[cfg(feature = "full")]
            Self::Bits(losses) => losses.len,
        }
    }

    #[inline]
    fn at(&self, heap: u64) -> Option<u32> {
        match self {
            Self::Cells(sweep) => value_of(sweep.cells.get(heap as usize)),
            #[cfg(feature = "full")]
            Self::Bits(losses) => losses.outcome(heap),
        }
    }

    /// It leaves room for `spare` bytes.
    fn extend_to(&mut self, len: u64, spare: u64, meter: &mut Meter<'_>) -> Result<()> {
        match self {
            Self::Cells(sweep) => {
                meter.hold(sweep.bytes() + spare).and_then(|()| sweep.extend_to(len, meter))
            }
            #[cfg(feature = "full")]
            Self::Bits(losses) => {
                meter.hold(losses.bytes() + spare).and_then(|()| losses.extend_to(len, meter))
            }
        }
    }
}

pub(super) fn search(digits: &Digits, goal: Goal, meter: &mut Meter<'_>) -> Result<Found> {
    let (mut sweep, heaps_per_byte, look_steps) = match goal.subject {
        #[cfg(feature = "full")]
        Subject::Outcomes if digits.only_takes() => {
            (Sweep::Bits(Losses::new(digits, goal.is_misere)), 8, cost::LOOK_AT_A_BIT)
        }
        _ => (Sweep::Cells(HeapSweep::new(digits, goal.is_misere)), 1, cost::LOOK),
    };
    let first_chance = digits.largest_take().max(digits.least);
    if goal.wants_heaps {
        meter.hold(goal.len.min(first_chance) / heaps_per_byte)?;
    }
    // Where the heaps themselves will do, a period is sought only while that costs far less.
    let last_look = match goal.wants_heaps && goal.len / heaps_per_byte <= meter.room() {
        true => {
            (goal.len / (4 * heaps_per_byte * heaps_per_byte)).min(meter.room() / 4 / LOOK_BYTES)
        }
        false if goal.wants_heaps => goal.len / 4,
        false => goal.len,
    };
    loop {
        let growth = if goal.wants_heaps { sweep.len() } else { sweep.len() / 4 };
        let len = (sweep.len() + growth).max(FIRST_LEN).min(goal.len);
        let looks = len <= last_look && (len > first_chance || !goal.wants_heaps);
        let looked_at = if looks { len } else { 0 };
        let extended = (meter.spend_in_bulk(look_steps * looked_at))
            .and_then(|()| sweep.extend_to(len, LOOK_BYTES * looked_at, meter));
        let limit = match extended {
            Err(error) if !error.is_over_budget() || sweep.len() == 0 => return Err(error),
            other => other.err(),
        };
        if looks && let Some(proved) = prove(digits, goal.subject, &sweep, meter)? {
            return Ok(Found::Proved(proved.into_layout(), sweep.len()));
        }
        if limit.is_some() || len == goal.len {
            let (len, layout) = match sweep {
                Sweep::Cells(sweep) => (sweep.len(), Layout::Dense(sweep.into_grid())),
                #[cfg(feature = "full")]
                Sweep::Bits(losses) => (losses.len, Layout::Bits(losses.into_bits(meter)?)),
            };
            return Ok(Found::Prefix { layout, len, limit });
        }
    }
}

fn prove(
    digits: &Digits,
    subject: Subject,
    sweep: &Sweep<'_>,
    meter: &Meter<'_>,
) -> Result<Option<Proved<Periodic>>> {
    if subject == Subject::Outcomes && digits.leaves_sums() {
        let values = prove(digits, Subject::Values, sweep, meter)?;
        return values.map(|values| outcomes_of(&values, meter)).transpose();
    }
    let (len, at) = (sweep.len(), |heap| sweep.at(heap).map(|value| subject.of(value)));
    let solved = Solved { subject, len, at };
    let is_long_enough =
        |repeat: &_| heaps_needed(digits, subject, *repeat).is_some_and(|it| it <= len);
    if let Some(repeat) = repeats(len as usize, |heap| at(heap as u64)).find(is_long_enough)
        && let Some(proved) = check_period(digits, solved, repeat, meter)?
    {
        return Ok(Some(proved));
    }
    #[cfg(feature = "full")]
    if subject == Subject::Values && (digits.most_parts() == 3 || digits.shrinks.is_endless()) {
        let rise = |from, to| Some(i64::from(at(to)?) - i64::from(at(from)?));
        let steps = repeats(len as usize - 1, |heap| rise(heap as u64, heap as u64 + 1));
        if let Some(repeat) = steps.min_by_key(|repeat| repeat.len())
            && let Some(Ok(saltus @ 1..)) = rise(repeat.start, repeat.len()).map(u32::try_from)
        {
            return crate::proof::heaps::climbing::check_climb(
                digits, solved, repeat, saltus, meter,
            );
        }
    }
    Ok(None)
}

//! Solves the heaps in order, and looks for a period as they grow.

use super::cost;
use super::values::HeapValues;
use crate::base::error::{Error, Result};
use crate::base::meter::Meter;
use crate::methods::question::{Question, Try};
use crate::moves::Subject;
use crate::moves::heaps::Digits;
use crate::pattern::period_search::repeats;
use crate::proof::Proved;
use crate::proof::heaps::climbing::check_climb;
use crate::proof::heaps::{SolvedHeaps, heaps_needed};
use crate::proof::heaps::{check_period, outcomes_of};
use crate::table::dense::Dense;
use crate::table::periodic::{Periodic, Repeat};

const FIRST_LEN: u64 = 32;
/// What the search for a period may hold for each heap.
const LOOK_BYTES: u64 = 4;

/// The sweeps that hold less than a byte a heap. Each gives `None` for a goal that it cannot meet.
const COMPACT_SWEEPS: &[StartSweep] = &[
    #[cfg(feature = "full")]
    super::losses::start,
];

type StartSweep = for<'a> fn(&'a Digits, Request) -> Try<Option<Box<dyn Prefix + 'a>>>;

#[derive(Clone, Copy)]
pub(super) struct Request {
    pub subject: Subject,
    pub is_misere: bool,
    /// No more heaps than this are solved.
    pub len: u64,
    /// Whether those heaps answer the question without a proof.
    pub wants_heaps: bool,
}

/// Where the search ended.
pub(super) enum PeriodOrHeaps {
    /// With how many heaps were solved for it.
    Period(Proved<Periodic>, u64),
    /// The first heaps: those of the goal, unless a limit was met.
    Heaps(Dense, Option<Error>),
}

/// The heaps that are solved so far. They stay valid after an error, but no more can be solved.
pub(super) trait Prefix {
    fn len(&self) -> u64;

    /// The value or the outcome of a solved heap; `None` if it is excluded.
    fn at(&self, heap: u64) -> Option<u32>;

    fn extend_to(&mut self, len: u64, meter: &mut Meter<'_>) -> Result<()>;

    fn finish(self: Box<Self>, meter: &Meter<'_>) -> Result<Dense>;

    /// How many heaps it holds in a byte, and the steps of looking at one for a period.
    fn density(&self) -> (u64, u64) {
        (1, cost::LOOK)
    }

    /// The shortest period of the `subject` that `is_long_enough` for a proof.
    fn repeat(&self, subject: Subject, is_long_enough: &dyn Fn(&Repeat) -> bool) -> Option<Repeat> {
        let at = |heap| self.at(heap as u64).map(|value| subject.of(value));
        repeats(self.len() as usize, at).find(is_long_enough)
    }
}

impl Request {
    pub fn heaps(question: &Question<'_>, len: u64) -> Self {
        let (subject, is_misere) = (question.subject, question.game.convention().misere);
        Self { subject, is_misere, len, wants_heaps: true }
    }

    pub fn period(question: &Question<'_>, len: u64) -> Self {
        Self { wants_heaps: false, ..Self::heaps(question, len) }
    }

    /// After how many heaps no period is sought any more. Where the heaps themselves will do, one is
    /// sought only while that costs far less.
    pub fn last_look(self, heaps_per_byte: u64, room: u64) -> u64 {
        match self.wants_heaps && self.len / heaps_per_byte <= room {
            true => (self.len / (4 * heaps_per_byte * heaps_per_byte)).min(room / 4 / LOOK_BYTES),
            false if self.wants_heaps => self.len / 4,
            false => self.len,
        }
    }
}

pub(super) fn search(digits: &Digits, goal: Request, meter: &mut Meter<'_>) -> Try<PeriodOrHeaps> {
    let compact = COMPACT_SWEEPS.iter().find_map(|start| start(digits, goal).transpose());
    let mut prefix =
        compact.unwrap_or_else(|| Ok(Box::new(HeapValues::new(digits, goal.is_misere))))?;
    let (heaps_per_byte, look_steps) = prefix.density();
    let first_chance = digits.largest_take().max(digits.least);
    if goal.wants_heaps {
        meter.room.foresee(goal.len.min(first_chance) / heaps_per_byte)?;
    }
    let last_look = goal.last_look(heaps_per_byte, meter.room.left());
    loop {
        let growth = if goal.wants_heaps { prefix.len() } else { prefix.len() / 4 };
        let len = (prefix.len() + growth).max(FIRST_LEN).min(goal.len);
        let looks = len <= last_look && (len > first_chance || !goal.wants_heaps);
        let looked_at = if looks { len } else { 0 };
        let extended = (meter.spend_in_bulk(look_steps * looked_at))
            .and_then(|()| meter.room.foresee(LOOK_BYTES * looked_at))
            .and_then(|()| prefix.extend_to(len, meter));
        let limit = match extended {
            Err(error) if !error.is_over_budget() || prefix.len() == 0 => return Err(error.into()),
            other => other.err(),
        };
        if looks && let Some(proved) = prove(digits, goal, &*prefix, meter)? {
            return Ok(PeriodOrHeaps::Period(proved, prefix.len()));
        }
        if limit.is_some() || len == goal.len {
            let mut table = prefix.finish(meter)?;
            table.release();
            if let (Dense::Cells(grid), Subject::Outcomes) = (&mut table, goal.subject) {
                grid.reduce_to_outcomes();
            }
            return Ok(PeriodOrHeaps::Heaps(table, limit));
        }
    }
}

fn prove(
    digits: &Digits,
    goal: Request,
    prefix: &dyn Prefix,
    meter: &Meter<'_>,
) -> Result<Option<Proved<Periodic>>> {
    let Request { subject, is_misere, .. } = goal;
    if subject == Subject::Outcomes && digits.leaves_sums() {
        let values = prove(digits, Request { subject: Subject::Values, ..goal }, prefix, meter)?;
        return values.map(|values| outcomes_of(&values, meter)).transpose();
    }
    let (len, at) = (prefix.len(), &|heap| prefix.at(heap).map(|value| subject.of(value)));
    let solved = SolvedHeaps { subject, is_misere, len, at };
    let is_long_enough =
        |it: &Repeat| heaps_needed(digits, subject, *it).is_some_and(|it| it <= len);
    if let Some(repeat) = prefix.repeat(subject, &is_long_enough)
        && let Some(proved) = check_period(digits, solved, repeat, meter)?
    {
        return Ok(Some(proved));
    }
    if subject == Subject::Values && (digits.most_parts() == 3 || digits.shrinks.is_endless()) {
        let rise = |from, to| Some(i64::from(at(to)?) - i64::from(at(from)?));
        let steps = repeats(len as usize - 1, |heap| rise(heap as u64, heap as u64 + 1));
        if let Some(repeat) = steps.min_by_key(|repeat| repeat.len())
            && let Some(Ok(saltus @ 1..)) = rise(repeat.start, repeat.len()).map(u32::try_from)
        {
            return check_climb(digits, solved, repeat, saltus, meter);
        }
    }
    Ok(None)
}

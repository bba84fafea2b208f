//! One heap with a known shape: solves more and more heaps, until a theorem shows that they repeat
//! or the question is answered.

pub(super) mod cost;
pub(super) mod guide;
#[cfg(feature = "full")]
mod losses;
#[cfg(feature = "full")]
mod many_takes;
#[cfg(feature = "full")]
mod sparse;
#[cfg(feature = "full")]
mod triples;
mod values;

use std::sync::Arc;

use self::values::HeapValues;
use super::{Guess, Lookup, Method, Proof, Question, Role, Setback, Solution, Stop, Try};
use crate::base::{Error, Meter, Result, Size};
use crate::moves::{Digits, Heaps, Shape, Subject};
use crate::pattern::outgrows;
use crate::pattern::period_search::{self, repeats};
use crate::proof::Proved;
use crate::proof::heaps::{SolvedHeaps, check_climb, check_period, heaps_needed, outcomes_of};
use crate::table::{Count, Dense, Grid, Layout, Periodic, Repeat};

pub(crate) const METHOD: Method = Method {
    table: Some(table),
    prove: Some(prove),
    observe: Some(observe),
    counts: Some(counts),
    positions: Some(positions),
    sum: Some(|question, sum, meter| positions(&by_values(question)?, sum, meter)),
    ..Method::new("heaps", Role::Specialist)
};

/// The game's shape, if a theorem about single heaps can settle its play.
pub(super) fn shape<'a>(question: &Question<'a>) -> Try<(&'a Heaps, Digits)> {
    let Shape::Heaps(heaps) = question.game.shape() else {
        return Err(Stop::Declined("the rules are not fixed takes from one heap"));
    };
    let digits = heaps.digits();
    if question.game.convention().misere && digits.leaves_sums() {
        return Err(NO_MISERE_SUMS);
    }
    Ok((heaps, digits))
}

const NO_MISERE_SUMS: Stop = Stop::Declined("under misère play, no theorem adds heaps");
pub(super) const CUT_OFF: Stop = Stop::Declined("the rules change past 64 bits");

/// For a sum. These games end, so there are no draws, and values give the outcome.
pub(super) fn by_values<'a>(question: &Question<'a>) -> Try<Question<'a>> {
    shape(question)?;
    match question.game.convention().misere {
        true => Err(NO_MISERE_SUMS),
        false => Ok(Question { subject: Subject::Values, ..*question }),
    }
}

fn table(question: &Question, &size: &Size, meter: &mut Meter) -> Try<Dense> {
    let (_, digits) = shape(question)?;
    match search(&digits, Request::heaps(question, size.volume()), meter)? {
        PeriodOrHeaps::Period(period, _) => {
            Ok(Dense::of(period.pattern(), size, question.subject == Subject::Outcomes, meter)?)
        }
        PeriodOrHeaps::Heaps(table, None) => Ok(table),
        PeriodOrHeaps::Heaps(_, Some(limit)) => Err(limit.into()),
    }
}

fn prove(question: &Question, within: &Option<Size>, meter: &mut Meter) -> Try<Proof> {
    let (heaps, digits) = shape(question)?;
    if heaps.is_cut_off {
        return Err(CUT_OFF);
    }
    let goal = Request::period(question, within.map_or(u64::MAX, |size| size.volume()));
    match search(&digits, goal, meter)? {
        PeriodOrHeaps::Period(period, solved) => Ok(proof(heaps, period, solved)),
        PeriodOrHeaps::Heaps(table, limit) => Err(Stop::unproved(table.into_grid(meter)?, limit)),
    }
}

/// A period may show in any game of one coordinate.
fn observe(question: &Question, solved: &Grid, meter: &mut Meter) -> Try<Guess> {
    let (game, constant) = (question.game, question.game.largest_constant());
    if game.dimensions() != 1 || !outgrows(solved.size, constant) {
        return Err(Stop::Declined("what was solved can show no period"));
    }
    let period = period_search::observe(solved, constant, meter)?;
    let pattern = Arc::new(period.ok_or(Stop::Declined("no period shows"))?);
    let guide = shape(question).ok().map(|(heaps, _)| guide::of(heaps, pattern.clone()));
    Ok(Guess { pattern, guide })
}

fn counts(question: &Question, size: &Size, meter: &mut Meter) -> Try<Vec<Count>> {
    // Without a period a table is solved afresh, so the search gets little of that work.
    let goal = Request::period(question, size.volume().div_ceil(32));
    match search(&shape(question)?.1, goal, meter)? {
        PeriodOrHeaps::Period(period, _) => Ok(period.pattern().counts(size.volume(), meter)?),
        PeriodOrHeaps::Heaps(_, limit) => {
            Err(Stop::GaveUp(Setback { limit, ..Setback::default() }))
        }
    }
}

fn positions(question: &Question, positions: &[u64], meter: &mut Meter) -> Try<Box<dyn Solution>> {
    let ((heaps, digits), size) = (shape(question)?, Size::around(positions, 1));
    let mut goal = Request::heaps(question, size.volume());
    if digits.leaves_sums() {
        goal.subject = Subject::Values;
    }
    Ok(Box::new(match search(&digits, goal, meter)? {
        PeriodOrHeaps::Period(period, solved) => {
            proof(heaps, period, solved).into_lookup(goal.subject)
        }
        PeriodOrHeaps::Heaps(table, None) => {
            let lookup = Lookup::within(table, goal.subject, size);
            Lookup { guide: Some(guide::of(heaps, lookup.layout.clone())), ..lookup }
        }
        PeriodOrHeaps::Heaps(Dense::Cells(grid), limit) => return Err(Stop::unproved(grid, limit)),
        PeriodOrHeaps::Heaps(bits, limit) => {
            // Bits are looked at as bytes, which must fit too.
            let shown = Size::of(&[bits.cells().min(meter.room.left() / 16).max(1)]);
            return Err(Stop::unproved(<dyn Layout>::unroll(&bits, shown, meter)?, limit));
        }
    }))
}

fn proof(heaps: &Heaps, period: Proved<Periodic>, solved: u64) -> Proof {
    let pattern = period.into_layout();
    let guide = Some(guide::of(heaps, pattern.pattern().clone()));
    Proof { pattern, searched: Size::of(&[solved]), guide }
}

const FIRST_LEN: u64 = 32;
/// What the search for a period may hold for each heap.
const LOOK_BYTES: u64 = 4;

/// The sweeps that hold less than a byte a heap. Each gives `None` for a goal that it cannot meet.
const COMPACT_SWEEPS: &[StartSweep] = &[
    #[cfg(feature = "full")]
    losses::start,
];

type StartSweep = for<'a> fn(&'a Digits, Request) -> Try<Option<Box<dyn Prefix + 'a>>>;

#[derive(Clone, Copy)]
struct Request {
    pub subject: Subject,
    pub is_misere: bool,
    /// No more heaps than this are solved.
    pub len: u64,
    /// Whether those heaps answer the question without a proof.
    pub wants_heaps: bool,
}

/// Where the search ended.
enum PeriodOrHeaps {
    /// With how many heaps were solved for it.
    Period(Proved<Periodic>, u64),
    /// The first heaps: those of the goal, unless a limit was met.
    Heaps(Dense, Option<Error>),
}

/// The heaps that are solved so far. They stay valid after an error, but no more can be solved.
trait Prefix {
    fn len(&self) -> u64;

    /// The value or the outcome of a solved heap; `None` if it is excluded.
    fn at(&self, heap: u64) -> Option<u32>;

    fn extend_to(&mut self, len: u64, meter: &mut Meter) -> Result<()>;

    fn finish(self: Box<Self>, meter: &Meter) -> Result<Dense>;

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
    pub fn heaps(question: &Question, len: u64) -> Self {
        let (subject, is_misere) = (question.subject, question.game.convention().misere);
        Self { subject, is_misere, len, wants_heaps: true }
    }

    pub fn period(question: &Question, len: u64) -> Self {
        Self { wants_heaps: false, ..Self::heaps(question, len) }
    }

    /// After how many heaps no period is sought any more. Where the heaps themselves will do, one is
    /// sought only while that costs far less: in a quarter of the heaps and of the room, and in far
    /// fewer where a heap takes a bit, since solving one is then much quicker than looking at it.
    pub fn last_look(self, heaps_per_byte: u64, room: u64) -> u64 {
        match self.wants_heaps && self.len / heaps_per_byte <= room {
            true => (self.len / (4 * heaps_per_byte * heaps_per_byte)).min(room / 4 / LOOK_BYTES),
            false if self.wants_heaps => self.len / 4,
            false => self.len,
        }
    }
}

fn search(digits: &Digits, goal: Request, meter: &mut Meter) -> Try<PeriodOrHeaps> {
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
        if looks && let Some(proved) = proved_period(digits, goal, &*prefix, meter)? {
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

fn proved_period(
    digits: &Digits,
    goal: Request,
    prefix: &dyn Prefix,
    meter: &Meter,
) -> Result<Option<Proved<Periodic>>> {
    let Request { subject, is_misere, .. } = goal;
    if subject == Subject::Outcomes && digits.leaves_sums() {
        let values =
            proved_period(digits, Request { subject: Subject::Values, ..goal }, prefix, meter)?;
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

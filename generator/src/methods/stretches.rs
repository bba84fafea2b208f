//! Games that only take, where the takes are so long that the heaps cannot be visited.
//!
//! One range of takes has a formula. A few long takes give *stretches* of heaps, each of which goes
//! round a short cycle. Once a cycle shows, it is followed to the heap at which it breaks, without
//! visiting those between.

use std::sync::Arc;

use super::heaps::guide::{self, HeapRange, clipped, last_lap, narrowed_by};
use super::heaps::{CUT_OFF, by_values, cost, shape};
use super::{Lookup, Method, Proof, Question, Role, Solution, Stop, Try};
use crate::base::{Meter, Result, Size, bytes_of, sort_by};
use crate::moves::{Digits, ENDLESS, Heaps, Ranges, Subject};
use crate::pattern::period_search::convincing_repeat;
use crate::proof::Proved;
use crate::proof::heaps::stretches::{Cycle, Cycles, Subtraction, check_stretches, one_range};
use crate::table::stretches::{Fill, Stretches};
use crate::table::{Count, Dense, Layout, Repeat};

/// A game whose moves and least heap are within this is solved at once heap by heap.
const SHORT: u64 = 1 << 10;
/// Each range of takes breaks each stretch in two more places.
const MOST_RANGES: usize = 64;

pub(super) const METHOD: Method = Method {
    table: Some(table),
    prove: Some(prove),
    counts: Some(counts),
    positions: Some(positions),
    sum: Some(|question, sum, meter| positions(&by_values(question)?, sum, meter)),
    ..Method::new("stretches", Role::Specialist)
};

enum Stretched {
    Period(Proved<Stretches>),
    /// The formula of a range with no end, which is this game's for all the heaps that were asked.
    Formula(Proved<Stretches>),
    /// All the heaps that were asked, with no period among them.
    Heaps(Stretches),
}

impl Stretched {
    fn stretches(&self) -> &Stretches {
        match self {
            Self::Period(proved) | Self::Formula(proved) => proved.pattern(),
            Self::Heaps(heaps) => heaps,
        }
    }
}

fn table(question: &Question, &size: &Size, meter: &mut Meter) -> Try<Dense> {
    let (_, digits) = shape(question)?;
    if question.subject == Subject::Outcomes || digits.shrinks.len() > 1 {
        return Err(Stop::Declined("a table visits every heap anyway"));
    }
    let found = find(question, &digits, true, size.volume(), meter)?;
    Ok(Dense::of(found.stretches(), size, false, meter)?)
}

fn prove(question: &Question, within: &Option<Size>, meter: &mut Meter) -> Try<Proof> {
    let (heaps, digits) = shape(question)?;
    if heaps.is_cut_off {
        return Err(CUT_OFF);
    }
    match find(question, &digits, false, within.map_or(u64::MAX, |size| size.volume()), meter)? {
        Stretched::Period(period) => Ok(proof(heaps, period, meter)?),
        _ => Err(Stop::NO_PROOF),
    }
}

fn counts(question: &Question, size: &Size, meter: &mut Meter) -> Try<Vec<Count>> {
    let found = find(question, &shape(question)?.1, true, size.volume(), meter)?;
    Ok(found.stretches().counts(size.volume(), meter)?)
}

fn positions(question: &Question, positions: &[u64], meter: &mut Meter) -> Try<Box<dyn Solution>> {
    let ((heaps, digits), size) = (shape(question)?, Size::around(positions, 1));
    let (len, subject, within) = (size.volume(), question.subject, Some(size));
    Ok(Box::new(match find(question, &digits, true, len, meter)? {
        Stretched::Period(period) => proof(heaps, period, meter)?.into_lookup(subject),
        Stretched::Formula(formula) => {
            Lookup { within, ..proof(heaps, formula, meter)?.into_lookup(subject) }
        }
        Stretched::Heaps(stretches) => {
            let layout = Arc::new(stretches);
            let guide = Some(narrowed_by(in_stretches, heaps, layout.clone()));
            Lookup { layout, subject, within, proof: None, guide }
        }
    }))
}

fn proof(heaps: &Heaps, period: Proved<Stretches>, meter: &Meter) -> Result<Proof> {
    let searched = Size::of(&[period.pattern().repeat.len()]);
    let pattern = period.into_best_layout(meter)?;
    let layout: Arc<dyn Layout> = pattern.pattern().clone();
    let guide = match layout.as_form::<Stretches>() {
        Some(_) => narrowed_by(in_stretches, heaps, layout),
        None => guide::of(heaps, layout),
    };
    Ok(Proof { pattern, searched, guide: Some(guide) })
}

/// A period within the first `len` heaps; or those heaps, if that `wants_heaps`.
fn find(
    question: &Question,
    digits: &Digits,
    wants_heaps: bool,
    len: u64,
    meter: &mut Meter,
) -> Try<Stretched> {
    let longest = digits.largest_take().max(digits.least);
    let floor = digits.floor().filter(|_| longest > SHORT || digits.shrinks.is_endless());
    let floor =
        floor.ok_or(Stop::Declined("the moves are not just takes, of which some are long"))?;
    let (subject, is_misere) = (question.subject, question.game.convention().misere);
    let game =
        Subtraction { least: digits.least, floor, takes: &digits.shrinks, subject, is_misere };
    if let Some(period) = one_range(&game, meter)? {
        return Ok(Stretched::Period(period));
    }
    // A period that does not fit 64 bits is longer than any heap, so the range's end never shows.
    if let (&[[low, high]], true) = (&digits.shrinks[..], wants_heaps)
        && floor
            .checked_add(low)
            .and_then(|it| it.checked_add(high))
            .is_none_or(|end| end >= len && len < u64::MAX)
        && let takes = Ranges::new(vec![[low, ENDLESS]])
        && let Some(formula) = one_range(&Subtraction { takes: &takes, ..game }, meter)?
    {
        return Ok(Stretched::Formula(formula));
    }
    let climbs = subject == Subject::Values && digits.shrinks.is_endless() && !wants_heaps;
    if longest <= SHORT || digits.shrinks.len() > MOST_RANGES || climbs {
        return Err(Stop::Declined("the takes would give no few stretches"));
    }
    // No more work than visiting the heaps would take to come to a proof, or to the end.
    let visiting = len.min(longest.saturating_mul(4)).saturating_mul(cost::HEAP);
    match meter.share(visiting.min(meter.left() / 4), |meter| skip(&game, len, meter))? {
        // No length counts the largest heap of all.
        Some(Stretched::Heaps(_)) if len == u64::MAX => Err(Stop::NO_PROOF),
        found => found.ok_or(Stop::NO_PROOF),
    }
}

fn in_stretches(layout: &dyn Layout, heaps: &HeapRange, wanted: u128) -> Vec<HeapRange> {
    let stretches: &Stretches = layout.as_form().expect("the guide was made for stretches");
    let last = *heaps.end();
    let Repeat { start, period } = stretches.repeat;
    let last_whole = u128::from(last.saturating_sub(start) / period);
    // With a saltus, each lap of stretches has one value.
    let laps = match stretches.saltus {
        0 => [last_whole, last_whole.saturating_sub(1), 0],
        _ => [wanted, wanted, 0],
    };
    let mut suspects = Vec::new();
    for (lap, (span, fill)) in
        laps.iter().flat_map(|&lap| stretches.spans().map(move |it| (lap, it)))
    {
        let moved = |heap: u128| lap.saturating_mul(period.into()).saturating_add(heap);
        let (first, end) = (u128::from(span.start), u128::from(span.end));
        let first = if lap > 0 { first.max(start.into()) } else { first };
        let (first, end, cycle) = match fill {
            Fill::Cycle { period, .. } => (first, end, period),
            Fill::Rising { width } => {
                let run = wanted.saturating_mul(width.into()).saturating_add(first);
                (run, end.min(run.saturating_add(width.into())), 1)
            }
        };
        suspects.extend(clipped(heaps, moved(first), moved(end)).map(|it| last_lap(it, cycle)));
    }
    sort_by(&mut suspects, |a, b| b.end().cmp(a.end()));
    suspects.dedup();
    suspects
}

const MOST_STRETCHES: usize = 1 << 12;
/// How long a stretch must be to count. Where there are too many, they may make up a longer cycle.
const SHORTEST: [u64; 3] = [1 << 6, 1 << 12, 1 << 18];

/// Goes no further than `len` heaps. `None` if there are too many stretches.
fn skip(game: &Subtraction, len: u64, meter: &mut Meter) -> Result<Option<Stretched>> {
    for shortest in SHORTEST {
        let mut skipper = Skipper { game, cycles: Cycles::default(), end: 0, len, shortest };
        let mut next_look = 0;
        while skipper.cycles.list.len() + 2 <= MOST_STRETCHES {
            skipper.add_stretch(meter)?;
            let (Cycles { list, .. }, end) = (&skipper.cycles, skipper.end);
            let mut periods = vec![list[list.len() - 1].period];
            if list.len() >= next_look {
                // A period ends where a stretch does, as the one before it did.
                periods.extend(list.iter().rev().map(|earlier| end - earlier.start));
                next_look = list.len() + list.len() / 8;
            }
            for period in periods {
                let Some(start) = (end - period).checked_sub(game.takes.horizon()) else {
                    continue;
                };
                let repeat = Repeat { start, period };
                if let Some(proved) = check_stretches(game, &skipper.cycles, repeat, meter)? {
                    return Ok(Some(Stretched::Period(proved)));
                }
            }
            if end == len {
                let whole = Repeat { start: len - 1, period: 1 };
                return skipper.cycles.written(whole, meter).map(Stretched::Heaps).map(Some);
            }
        }
    }
    Ok(None)
}

struct Skipper<'a> {
    game: &'a Subtraction<'a>,
    /// Right for the heaps before `end`, which is at most `len`.
    cycles: Cycles,
    end: u64,
    len: u64,
    shortest: u64,
}

impl Skipper<'_> {
    /// Solves heap by heap, as one cycle that never comes round, until a true cycle shows.
    fn add_stretch(&mut self, meter: &mut Meter) -> Result<()> {
        let (start, first, mut seen) = (self.end, self.cycles.cells.len(), Vec::new());
        let unrepeated = self.cycles.list.len();
        self.cycles.list.push(Cycle { start, first, period: 0 });
        while self.end < self.len {
            let value = self.cycles.judge(self.game, self.end, &mut seen, meter)?;
            self.cycles.cells.push(value);
            self.cycles.list[unrepeated].period += 1;
            self.end += 1;
            let cells = &self.cycles.cells[first..];
            if cells.len() < 16 || !cells.len().is_power_of_two() {
                continue;
            }
            meter.room.foresee(3 * bytes_of::<Option<u32>>(self.cycles.cells.len() as u64))?;
            let Some(repeat) = convincing_repeat(cells.len(), |at| cells[at]) else { continue };
            let (start, first) = (start + repeat.start, first + repeat.start as usize);
            if self.follow(Cycle { start, first, period: repeat.period }, meter)? {
                self.cycles.list[unrepeated].period = repeat.start;
                self.cycles.list.retain(|cycle| cycle.period > 0);
                break;
            }
        }
        Ok(())
    }

    /// Adds `cycle` up to the heap at which it breaks, unless that comes too soon.
    fn follow(&mut self, cycle: Cycle, meter: &mut Meter) -> Result<bool> {
        self.cycles.list.push(cycle);
        // One that outlasts the longest take is the period of the game.
        let far = self.end.max(self.game.floor).saturating_add(self.game.takes.horizon());
        let far = far.saturating_add(2 * cycle.period).min(self.len);
        let end = self.cycles.first_fault(self.game, self.end..far, meter)?.unwrap_or(far);
        let counts = end == far || end - cycle.start >= self.shortest;
        if counts {
            self.cycles.cells.truncate(cycle.first + cycle.period as usize);
            self.end = end;
        } else {
            self.cycles.list.pop();
        }
        Ok(counts)
    }
}

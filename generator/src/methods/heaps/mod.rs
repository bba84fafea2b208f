//! One heap with a known shape: solves more and more heaps, until a theorem shows that they repeat
//! or the question is answered.

pub(super) mod cost;
pub(super) mod guide;
#[cfg(feature = "full")]
mod losses;
#[cfg(feature = "full")]
mod many_takes;
mod search;
#[cfg(feature = "full")]
mod sparse;
#[cfg(feature = "full")]
mod triples;
mod values;

use std::sync::Arc;

use super::question::{Method, Question, Role, Setback, Stop, Try};
use super::solution::{Guess, Lookup, Proof, Solution};
use crate::base::meter::Meter;
use crate::base::space::Size;
use crate::moves::heaps::{Digits, Heaps};
use crate::moves::{Shape, Subject};
use crate::pattern::{outgrows, period_search};
use crate::proof::Proved;
use crate::table::dense::Dense;
use crate::table::grid::Grid;
use crate::table::periodic::Periodic;
use crate::table::{Count, Layout};
use search::{PeriodOrHeaps, Request, search};

pub(super) const METHOD: Method = Method {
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

fn table(question: &Question<'_>, &size: &Size, meter: &mut Meter<'_>) -> Try<Dense> {
    let (_, digits) = shape(question)?;
    match search(&digits, Request::heaps(question, size.volume()), meter)? {
        PeriodOrHeaps::Period(period, _) => {
            Ok(Dense::of(period.pattern(), size, question.subject == Subject::Outcomes, meter)?)
        }
        PeriodOrHeaps::Heaps(table, None) => Ok(table),
        PeriodOrHeaps::Heaps(_, Some(limit)) => Err(limit.into()),
    }
}

fn prove(question: &Question<'_>, within: &Option<Size>, meter: &mut Meter<'_>) -> Try<Proof> {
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
fn observe(question: &Question<'_>, solved: &Grid, meter: &mut Meter<'_>) -> Try<Guess> {
    let (game, constant) = (question.game, question.game.largest_constant());
    if game.dimensions() != 1 || !outgrows(solved.size, constant) {
        return Err(Stop::Declined("what was solved can show no period"));
    }
    let period = period_search::observe(solved, constant, meter)?;
    let pattern = Arc::new(period.ok_or(Stop::Declined("no period shows"))?);
    let guide = shape(question).ok().map(|(heaps, _)| guide::of(heaps, pattern.clone()));
    Ok(Guess { pattern, guide })
}

fn counts(question: &Question<'_>, size: &Size, meter: &mut Meter<'_>) -> Try<Vec<Count>> {
    // Without a period a table is solved afresh, so the search gets little of that work.
    let goal = Request::period(question, size.volume().div_ceil(32));
    match search(&shape(question)?.1, goal, meter)? {
        PeriodOrHeaps::Period(period, _) => Ok(period.pattern().counts(size.volume(), meter)?),
        PeriodOrHeaps::Heaps(_, limit) => {
            Err(Stop::GaveUp(Setback { limit, ..Setback::default() }))
        }
    }
}

fn positions(
    question: &Question<'_>,
    positions: &[u64],
    meter: &mut Meter<'_>,
) -> Try<Box<dyn Solution>> {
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
        PeriodOrHeaps::Heaps(Dense::Bits(bits), limit) => {
            // Bits are looked at as bytes, which must fit too.
            let shown = Size::of(&[bits.size.volume().min(meter.room.left() / 16).max(1)]);
            return Err(Stop::unproved(<dyn Layout>::unroll(&bits, shown, meter)?, limit));
        }
    }))
}

fn proof(heaps: &Heaps, period: Proved<Periodic>, solved: u64) -> Proof {
    let pattern = period.into_layout();
    let guide = Some(guide::of(heaps, pattern.pattern().clone()));
    Proof { pattern, searched: Size::of(&[solved]), guide }
}

//! One heap with a known shape: solves heap after heap, until a theorem shows that they repeat.

#[cfg(feature = "full")]
mod splits;
pub(crate) mod sweep;

use sweep::HeapSweep;

use super::{Aim, Guide, Known, Question, Reply, Scope, Solution};
use crate::error::Result;
use crate::game::heaps::{Digits, HeapMove, Heaps};
use crate::game::moves::{Listing, Sink};
use crate::game::{Game, Shape};
use crate::meter::Meter;
use crate::pattern::period_search::repeats;
use crate::proof::heaps::{check_period, heaps_needed, nim_theorem, outcomes_of};
use crate::proof::{Proved, Subject};
use crate::space::Size;
use crate::table::Layout;
use crate::table::forms::Periodic;
use crate::table::grid::{Cells, value_of};

const FIRST_LEN: u64 = 32;

pub(super) fn attempt(question: &Question<'_>, meter: &mut Meter<'_>) -> Result<Reply> {
    let Question { game, subject, scope } = *question;
    let Shape::Heaps(heaps) = game.shape() else {
        return Ok(Reply::Declined("the rules are not fixed takes from one heap"));
    };
    if !game.has_values() {
        return Ok(Reply::Declined("it finds Grundy values, and this game has none"));
    }
    let digits = &heaps.digits();
    if let Some(mut proved) = nim_theorem(digits, meter)? {
        let solved = proved.pattern().values.size;
        if subject == Subject::Outcomes {
            proved = outcomes_of(&proved, meter)?;
        }
        return Ok(answered(game, proved, solved));
    }
    if digits.any_smaller {
        return Ok(Reply::Declined("no theorem covers these moves beside Nim's"));
    }
    let (last, wants_values) = match scope {
        Scope::Size(size) => (size.volume(), true),
        Scope::Positions(positions) | Scope::Sum(positions) => {
            (Size::around(positions, 1).volume(), true)
        }
        Scope::Everywhere(Some(size)) => (size.volume(), false),
        Scope::Everywhere(None) => (u64::MAX, false),
        Scope::Counts(size) => (size.volume().div_ceil(8), false),
    };
    let mut sweep = HeapSweep::new(digits);
    loop {
        let growth = if wants_values { sweep.len() } else { sweep.len() / 4 };
        let len = (sweep.len() + growth).max(FIRST_LEN).min(last);
        // The search for a period takes two bytes a heap, which a table should not pay.
        let looks = !wants_values || len <= last / 4;
        let limit = (|| {
            if looks {
                meter.hold(sweep.bytes() + 4 * len)?;
                meter.spend_in_bulk(8 * len)?;
            }
            sweep.extend_to(len, meter)
        })();
        let limit = match limit {
            Err(error) if !error.is_over_budget() || sweep.len() == 0 => return Err(error),
            other => other.err(),
        };
        if looks && let Some(proved) = prove_period(digits, subject, &sweep.cells, meter)? {
            return Ok(answered(game, proved, Size::of(&[sweep.len()])));
        }
        if limit.is_some() || len == last {
            let grid = sweep.into_grid();
            let size = grid.size;
            return Ok(match (scope, limit) {
                (Scope::Size(_), None) => Known::Table(Layout::Dense(grid)).into(),
                (Scope::Positions(_), None) => Known::Within(Layout::Dense(grid), size).into(),
                (_, limit) => Reply::unproved(grid, limit),
            });
        }
    }
}

fn answered(game: &Game, proved: Proved<Periodic>, solved: Size) -> Reply {
    let proved = proved.into_layout();
    let guide = guide(game, proved.pattern());
    Reply::Answered(Solution { known: Known::Proved(proved, solved), guide })
}

/// For a period of a game of this shape, proved or only observed.
pub(crate) fn guide(game: &Game, pattern: &Layout) -> Option<Box<dyn Guide>> {
    let (Shape::Heaps(heaps), Layout::Periodic(periodic)) = (game.shape(), pattern) else {
        return None;
    };
    Some(Box::new(OnePeriod { heaps: heaps.clone(), reach: periodic.repeat.len() + 1 }))
}

/// Meets every value that an option of a heap has, however large the heap.
struct OnePeriod {
    heaps: Heaps,
    /// Moving a period from the smaller part of a split to the larger keeps its value.
    reach: u64,
}

impl Guide for OnePeriod {
    fn offer(&self, _: &Game, aim: Aim<'_>, sink: &mut dyn Sink<'_>) -> Listing {
        let heap = aim.from[0];
        if self.heaps.moves.contains(&HeapMove::AnySmaller) {
            // In Nim and Lasker's Nim, the heap that has a value is within one of that value.
            let near = aim.wanted.saturating_sub(1)..=aim.wanted + 1;
            near.filter(|&it| it < heap.into()).try_for_each(|it| sink.option(&[it as u64]))?;
        }
        self.heaps.send(heap, self.reach, sink)
    }
}

fn prove_period(
    digits: &Digits,
    subject: Subject,
    solved: &Cells,
    meter: &Meter<'_>,
) -> Result<Option<Proved<Periodic>>> {
    if subject == Subject::Outcomes && !digits.splits.is_empty() {
        let values = prove_period(digits, Subject::Values, solved, meter)?;
        return values.map(|values| outcomes_of(&values, meter)).transpose();
    }
    let len = solved.len();
    let at = |heap| value_of(solved.get(heap)).map(|value| subject.of(value));
    let is_long_enough =
        |repeat: &_| heaps_needed(digits, subject, *repeat).is_some_and(|it| it <= len as u64);
    match repeats(len, at).find(is_long_enough) {
        Some(repeat) => check_period(digits, subject, solved, repeat, meter),
        None => Ok(None),
    }
}

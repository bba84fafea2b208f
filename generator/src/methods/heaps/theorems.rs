//! What can be found without solving every heap in turn.

use super::skipping::{Skipped, skip};
use super::{Found, Goal, cost};
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::moves::Subject;
use crate::moves::heaps::Digits;
use crate::proof::Proved;
use crate::proof::heaps::cycles::{OutcomeAnswer, Subtraction};
use crate::proof::heaps::formulas::{laskers_nim, one_range};
use crate::proof::heaps::outcomes_of;
use crate::table::Layout;
use crate::table::stretches::Stretches;

/// A game whose moves and least heap are within this is solved at once by the sweep.
const SHORT: u64 = 1 << 10;
/// Each range of takes breaks each stretch in two more places.
const MOST_RANGES: usize = 64;

pub(super) fn without_sweeping(
    digits: &Digits,
    goal: Goal,
    meter: &mut Meter<'_>,
) -> Result<Option<Found>> {
    if let Some(values) = laskers_nim(digits, meter)? {
        let solved = values.pattern().repeat.len();
        let proved =
            if goal.subject == Subject::Values { values } else { outcomes_of(&values, meter)? };
        return Ok(Some(Found::Proved(proved.into_layout(), solved)));
    }
    let verdict = match goal.subject {
        Subject::Values => OutcomeAnswer::Value,
        // The sweep fills a table of bits sooner than a pattern does.
        Subject::Outcomes if goal.is_table => return Ok(None),
        Subject::Outcomes if goal.is_misere => OutcomeAnswer::MisereOutcome,
        Subject::Outcomes => OutcomeAnswer::Outcome,
    };
    let longest = digits.largest_take().max(digits.least);
    let floor = digits.floor().filter(|_| longest > SHORT || digits.shrinks.is_endless());
    let Some(floor) = floor else { return Ok(None) };
    let game = Subtraction { least: digits.least, floor, takes: &digits.shrinks, verdict };
    if let Some(proved) = one_range(&game, meter)? {
        return found(proved, meter).map(Some);
    }
    let climbs =
        verdict == OutcomeAnswer::Value && digits.shrinks.is_endless() && !goal.wants_heaps;
    if longest <= SHORT || digits.shrinks.len() > MOST_RANGES || goal.is_table || climbs {
        return Ok(None);
    }
    // No more work than the sweep would take to come to a proof, or to the end.
    let sweep_steps = goal.len.min(longest.saturating_mul(4)).saturating_mul(cost::HEAP);
    let mut trial = meter.with_work(sweep_steps.min(meter.left() / 4));
    let skipped = skip(&game, goal.len, &mut trial);
    meter.spend(trial.spent().min(trial.limits().work))?;
    match skipped {
        Ok(Some(Skipped::Proved(proved))) => found(proved, meter).map(Some),
        // No length counts the largest heap of all.
        Ok(Some(Skipped::Prefix(heaps))) if goal.wants_heaps && goal.len < u64::MAX => {
            Ok(Some(Found::Prefix { layout: Layout::Stretches(heaps), len: goal.len, limit: None }))
        }
        Err(error) if !error.is_over_budget() => Err(error),
        _ => Ok(None),
    }
}

fn found(proved: Proved<Stretches>, meter: &Meter<'_>) -> Result<Found> {
    let covered = proved.pattern().repeat.len();
    Ok(Found::Proved(proved.into_best_layout(meter)?, covered))
}

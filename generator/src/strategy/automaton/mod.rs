//! Guesses a finite automaton on the coordinates' digits, and has it checked at every position.
//!
//! Nothing here is trusted: a wrong box or a wrong guess only costs time.

mod boxes;
mod cost;
mod diagrams;
mod guess;
mod guide;
mod numerations;
mod observe;
mod search;
mod symbolic;

pub(crate) use observe::observe;

use self::guide::Walker;
use self::numerations::Hints;
use self::search::{Found, Search};
use super::{Known, Question, Reason, Reply, Scope, Setback, Solution};
use crate::error::{ErrorKind, Result};
use crate::game::Shape;
use crate::meter::Meter;
use crate::pattern::period_search;
use crate::proof::automaton::{Claim, check_period, outcomes_of};
use crate::proof::{Proved, Subject};
use crate::relation::Relation;
use crate::space::Size;
use crate::table::Layout;
use crate::table::automaton::Automaton;
use crate::table::grid::Grid;

/// What an attempt may spend even on a question that is cheap to answer position by position.
const STEPS_FOR_ANY_QUESTION: u64 = 1 << 27;
/// How many heaps are read in turn to find a period.
const PERIOD_SAMPLES: [u64; 4] = [1 << 8, 1 << 12, 1 << 16, 1 << 21];

pub(super) fn attempt(question: &Question<'_>, meter: &mut Meter<'_>) -> Result<Reply> {
    let Question { game, subject, scope } = *question;
    let Some(relation) = game.relation() else {
        return Ok(Reply::Declined("the rules are not linear"));
    };
    let hints = Hints::of(relation);
    let around = match scope {
        Scope::Size(_) => return Ok(Reply::Declined("a table is solved position by position")),
        Scope::Sum(parts) if parts.len() != game.dimensions() => {
            return Ok(Reply::Declined("an automaton judges one position"));
        }
        _ if subject == Subject::Values && matches!(game.shape(), Shape::Heaps(_)) => {
            return Ok(Reply::Declined("the values of this shape have a method of their own"));
        }
        Scope::Positions(positions) | Scope::Sum(positions) => {
            Some(Size::around(positions, game.dimensions()))
        }
        Scope::Counts(size) => Some(size),
        Scope::Everywhere(_) => None,
    };
    let worth = around.map_or(u64::MAX, |size| plain_cost(relation, &hints, size));
    let mut share = meter.with_work(worth.max(STEPS_FOR_ANY_QUESTION).min(meter.left()));
    let reply = answer(question, &hints, &mut share);
    meter.spend_in_bulk(share.spent())?;
    match reply {
        Err(error) if error.kind() == ErrorKind::Unproved => {
            Ok(Reply::Declined("the rules are outside what an automaton can check"))
        }
        // Play that leaves 64 bits from the box may never come near the question.
        Err(error) if error.kind() == ErrorKind::Arithmetic => Ok(no_proof()),
        other => other,
    }
}

fn no_proof() -> Reply {
    Reply::GaveUp(Setback { reason: Reason::NoProof, seen: None })
}

/// Roughly what it costs to solve `size` position by position. A proof is not worth more.
fn plain_cost(relation: &Relation, hints: &Hints, size: Size) -> u64 {
    // Play may go as far as the rules' constants.
    let constant = u64::try_from(hints.largest).unwrap_or(u64::MAX);
    let longest = size.sides().iter().copied().fold(constant, u64::max);
    let options = relation.families.iter().map(|family| {
        let rounds = |choice| family.values_of(choice, 64).map_or(longest, |it| it.len() as u64);
        (0..family.choices.len()).map(rounds).max().unwrap_or(1)
    });
    options.fold(50, u64::saturating_add).saturating_mul(size.volume().max(constant))
}

fn answer(question: &Question<'_>, hints: &Hints, meter: &mut Meter<'_>) -> Result<Reply> {
    let Question { game, subject, scope } = *question;
    let dimensions = game.dimensions();
    let Some(home) = hints.home(dimensions) else {
        return Ok(Reply::Declined("the base of the powers is too large"));
    };
    let last_side = match scope {
        Scope::Everywhere(Some(size)) => size.sides().iter().copied().fold(0, u64::max),
        _ => u64::MAX,
    };
    let mut search = Search::new(game, subject, home, hints, meter)?;
    let found = search.run(subject, &hints.others(dimensions), last_side, meter)?;
    let Some(Found { mut proved, claim, side }) = found else { return Ok(no_proof()) };
    if subject == Subject::Outcomes && !matches!(claim, Claim::Lost { .. }) {
        proved = outcomes_of(&proved, meter)?;
    }
    if let Scope::Counts(size) = scope {
        return Ok(Known::Counts(proved.pattern().histogram(size.sides(), meter)?).into());
    }
    let numeration = proved.pattern().numeration;
    let guide = Walker::new(numeration, claim, &search.checker.moves(numeration, meter)?.families);
    let known = Known::Proved(simplest(proved, side, meter)?, Size::of(&vec![side; dimensions]));
    Ok(Reply::Answered(Solution { known, guide: Some(Box::new(guide)) }))
}

/// The automaton's period, if it has one within about the `side` that it was guessed from.
fn simplest(proved: Proved<Automaton>, side: u64, meter: &mut Meter<'_>) -> Result<Proved<Layout>> {
    let table = proved.pattern();
    for heaps in PERIOD_SAMPLES.into_iter().filter(|_| table.dimensions == 1) {
        if meter.foresee(2 * heaps * cost::LOOKUP).is_err() {
            break;
        }
        meter.spend(heaps * cost::LOOKUP)?;
        let narrow = |heap: &[u64]| table.value(heap).map(|it| it.min(i32::MAX as u128) as u32);
        let values = Grid::tabulate(Size::of(&[heaps]), meter, narrow)?;
        if let Some(seen) = period_search::observe(&values, meter)?
            && let Some(periodic) = check_period(&proved, seen.repeat, seen.saltus, meter)?
        {
            return Ok(periodic.into_layout());
        }
        if heaps / 4 >= side {
            break;
        }
    }
    Ok(proved.into_layout())
}

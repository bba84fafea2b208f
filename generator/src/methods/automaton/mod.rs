//! Guesses a finite automaton on the coordinates' digits, and has it checked at every position.
//!
//! Nothing here is trusted: a wrong box or a wrong guess only costs time.

mod boxes;
mod cost;
mod diagrams;
mod guess;
mod guide;
mod line;
mod lists;
mod marks;
mod numerations;
mod observe;
mod search;
mod symbolic;

pub(crate) use observe::observe;

use super::{Known, Question, Reason, Reply, Scope, Setback, Solution};
use crate::base::error::{ErrorKind, Result};
use crate::base::meter::Meter;
use crate::base::space::Size;
use crate::moves::{Shape, Splitting, Subject};
use crate::pattern::period_search;
use crate::proof::Proved;
use crate::proof::automaton::{Claim, check_period, outcomes_of};
use crate::rules::analysis::relation::{Family, Relation};
use crate::table::Layout;
use crate::table::automaton::Automaton;
use crate::table::grid::Grid;
use guide::Walker;
use line::Found;
use numerations::Hints;
use search::Search;

/// What an attempt may spend however small the question, and once cheaper methods have had a go.
const STEPS_FOR_ANY_QUESTION: u64 = 1 << 25;
const STEPS_AFTER_GLANCES: u64 = 1 << 30;
/// How many heaps are read in turn to find a period.
const PERIOD_SAMPLES: [u64; 4] = [1 << 8, 1 << 12, 1 << 16, 1 << 21];
const FAR_SIDE: u64 = 1 << 48;

pub(super) fn attempt(question: &Question<'_>, meter: &mut Meter<'_>) -> Result<Reply> {
    let Question { game, subject, scope } = *question;
    let Some(relation) = game.relation() else {
        return Ok(Reply::Declined("the rules are not linear"));
    };
    let hints = Hints::of(relation);
    let steps = match scope {
        Scope::Size(_) => return Ok(Reply::Declined("a table is solved position by position")),
        Scope::Sum(parts) if parts.len() != game.dimensions() => {
            return Ok(Reply::Declined("an automaton judges one position"));
        }
        _ if subject == Subject::Values && matches!(game.shape(), Shape::Heaps(_)) => {
            return Ok(Reply::Declined("the values of this shape have a method of their own"));
        }
        _ if game.convention().draws && game.moves().splitting() != Splitting::Never => {
            return Ok(Reply::Declined("a game with draws has no values for its parts"));
        }
        // The plain solvers have yet to be asked for the values.
        Scope::Sum(position) if game.has_values() => {
            let size = Size::around(position, game.dimensions());
            plain_cost(relation, size, meter).max(STEPS_FOR_ANY_QUESTION)
        }
        Scope::Positions(positions) | Scope::Sum(positions) => {
            // Play may go as far as the rules' constants.
            let constant = u64::try_from(hints.largest).unwrap_or(u64::MAX);
            let size = Size::around(positions, game.dimensions());
            plain_cost(relation, size, meter).max(constant).max(STEPS_AFTER_GLANCES)
        }
        Scope::Counts(size)
            if *game.shape() != Shape::Unknown && meter.hold(size.volume()).is_ok() =>
        {
            return Ok(Reply::Declined("a table of this shape is quicker"));
        }
        Scope::Counts(size) => plain_cost(relation, size, meter).max(STEPS_FOR_ANY_QUESTION),
        Scope::Everywhere(_) => u64::MAX,
    };
    match with_share(meter, steps, |meter| answer(question, &hints, meter)) {
        Err(error) if error.kind() == ErrorKind::Unproved => {
            Ok(Reply::Declined("the rules are outside what an automaton can check"))
        }
        // Play that leaves 64 bits from the box may never come near the question.
        Err(error) if error.kind() == ErrorKind::Arithmetic => Ok(no_proof()),
        other => other,
    }
}

/// Does some `work` that may spend only so many `steps` of what is left.
fn with_share<T>(
    meter: &mut Meter<'_>,
    steps: u64,
    work: impl FnOnce(&mut Meter<'_>) -> Result<T>,
) -> Result<T> {
    let mut share = meter.with_work(steps.min(meter.left()));
    let result = work(&mut share);
    meter.spend(share.spent().min(meter.left()))?;
    result
}

fn no_proof() -> Reply {
    Reply::GaveUp(Setback { reason: Reason::NoProof, seen: None })
}

/// Roughly what it costs to solve `size` position by position. A proof is not worth more.
fn plain_cost(relation: &Relation, size: Size, meter: &Meter<'_>) -> u64 {
    let longest = size.sides().iter().copied().fold(0, u64::max);
    // One loop over one part is swept as a line, whatever its length.
    let is_line = |family: &Family| family.choices.len() <= 1 && family.parts.len() <= 1;
    let each =
        cost::SWEPT_POSITION + if relation.families.iter().all(is_line) { 0 } else { longest / 4 };
    meter.hold(size.volume()).map_or(u64::MAX, |()| size.volume().saturating_mul(each))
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
    let Some((Found { mut proved, claim }, side)) = found else { return Ok(no_proof()) };
    if subject == Subject::Outcomes && !matches!(claim, Claim::Lost { .. }) {
        proved = outcomes_of(&proved, meter)?;
    }
    if let Scope::Counts(size) = scope {
        return Ok(Known::Counts(proved.pattern().histogram(size.sides(), meter)?).into());
    }
    let (numeration, counts_digits) =
        (proved.pattern().numeration, matches!(claim, Claim::Powers(_)));
    let guide = Walker::new(numeration, claim, &search.checker.moves(numeration, meter)?.families);
    let layout = if counts_digits { proved.into_layout() } else { simplest(proved, side, meter)? };
    let known = Known::Proved(layout, Size::of(&vec![side; dimensions]));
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
        // A period takes a box of about its square, so a far larger one came from a far constant.
        if heaps / 4 >= side || heaps >= PERIOD_SAMPLES[2] && side >= FAR_SIDE {
            break;
        }
    }
    Ok(proved.into_layout())
}

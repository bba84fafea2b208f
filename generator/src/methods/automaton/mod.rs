//! Guesses a finite automaton on the coordinates' digits, and has it checked at every position.
//!
//! Nothing here is trusted: a wrong box or a wrong guess only costs time.

mod boxes;
pub(crate) mod cost;
mod diagrams;
mod guess;
mod guide;
mod lists;
pub(crate) mod numerations;
mod search;
mod symbolic;

use std::sync::Arc;

use self::guide::Walker;
use self::numerations::RuleConstants;
use self::search::{AutomatonSearch, Checked};
use super::{Guess, Guide, Lookup, Method, Proof, Question, Role, Solution, Stop, Try};
use crate::base::{Error, ErrorKind, Meter, Result, Size};
use crate::moves::{Shape, Splitting, Subject};
use crate::pattern::period_search;
use crate::proof::Proved;
use crate::proof::automaton::{Claim, check_period, outcomes_of};
use crate::rules::analysis::relation::{Family, Relation};
use crate::table::automaton::Automaton;
use crate::table::{Count, Grid, PatternLayout};

/// What the search for counts may spend, however small the box.
const STEPS_FOR_ANY_COUNT: u64 = 1 << 25;
/// How many heaps are read in turn to find a period.
const PERIOD_SAMPLES: [u64; 4] = [1 << 8, 1 << 12, 1 << 16, 1 << 21];
/// A box with such a side was solved only to pass a far constant.
const FAR_SIDE: u64 = 1 << 48;

pub(crate) const METHOD: Method = Method {
    prove: Some(prove),
    observe: Some(|question, solved, meter| {
        let guess = |meter: &mut Meter| guess::observe(question.game, solved, meter);
        let found =
            meter.share(meter.left() / 5, guess)?.ok_or(Stop::Declined("no automaton fits"))?;
        Ok(Guess { pattern: Arc::new(found), guide: None })
    }),
    counts: Some(counts),
    positions: Some(positions),
    ..Method::new("automaton", Role::Guesser)
};

/// A proved automaton, which may hold the values though the outcomes were asked.
struct Discovery {
    proved: Proved<Automaton>,
    subject: Subject,
    /// That of the last box.
    side: u64,
    guide: Guide,
}

impl Discovery {
    /// The automaton of just the `subject`.
    fn of(&self, subject: Subject, meter: &mut Meter) -> Result<Proved<Automaton>> {
        match subject == self.subject {
            true => Ok(self.proved.clone()),
            false => outcomes_of(&self.proved, meter),
        }
    }
}

fn prove(question: &Question, within: &Option<Size>, meter: &mut Meter) -> Try<Proof> {
    let last_side = within.map_or(u64::MAX, |size| size.sides().iter().copied().fold(0, u64::max));
    // It limits all its work together, even within a size.
    meter.share(u64::MAX, |meter| {
        let found = discover(question, suited(question)?, last_side, meter)?;
        let proved = found.of(question.subject, meter)?;
        let pattern = match found.proved.pattern().counts_digits {
            true => proved.into_layout(),
            false => simplest(proved, found.side, meter)?,
        };
        let searched = Size::of(&vec![found.side; question.game.dimensions()]);
        Ok(Proof { pattern, searched, guide: Some(found.guide) })
    })
}

fn counts(question: &Question, &size: &Size, meter: &mut Meter) -> Try<Vec<Count>> {
    let relation = suited(question)?;
    if *question.game.shape() != Shape::Unknown && size.volume() <= meter.room.left() {
        return Err(Stop::Declined("a table of this shape is quicker"));
    }
    meter.share(plain_cost(relation, size, meter).max(STEPS_FOR_ANY_COUNT), |meter| {
        let proved = discover(question, relation, u64::MAX, meter)?.of(question.subject, meter)?;
        Ok(proved.pattern().counts(size.sides(), meter)?)
    })
}

fn positions(question: &Question, positions: &[u64], meter: &mut Meter) -> Try<Box<dyn Solution>> {
    let relation = suited(question)?;
    // Play may go as far as the rules' constants. The estimate can be far too low, so a part of
    // the turn is spent whatever it says.
    let constant = u64::try_from(RuleConstants::of(relation).largest).unwrap_or(u64::MAX);
    let plain = plain_cost(relation, Size::around(positions, relation.dimensions), meter);
    let steps = plain.max(constant).max(meter.left() / 4);
    let Discovery { proved, subject, guide, .. } =
        meter.share(steps, |it| discover(question, relation, u64::MAX, it))?;
    let (proof, layout) = (Some(proved.seal()), Arc::new(proved.into_pattern()));
    Ok(Box::new(Lookup { layout, subject, within: None, proof, guide: Some(guide) }))
}

fn suited<'a>(question: &Question<'a>) -> Try<&'a Relation> {
    let game = question.game;
    let relation = game.relation().ok_or(Stop::Declined("the rules are not linear"))?;
    if question.subject == Subject::Values
        && matches!(game.shape(), Shape::Heaps(it) if !it.is_cut_off)
    {
        return Err(Stop::Declined("the values of this shape have a method of their own"));
    }
    if game.convention().draws && game.moves().splitting() != Splitting::Never {
        return Err(Stop::Declined("a game with draws has no values for its parts"));
    }
    Ok(relation)
}

fn discover(
    question: &Question,
    relation: &Relation,
    last_side: u64,
    meter: &mut Meter,
) -> Try<Discovery> {
    let hints = RuleConstants::of(relation);
    let base = hints
        .base(relation.dimensions)
        .ok_or(Stop::Declined("the base of the powers is too large"))?;
    let mut run = || {
        let mut search = AutomatonSearch::new(question, base, &hints, meter)?;
        let found =
            search.run(question.subject, &hints.others(relation.dimensions), last_side, meter)?;
        let Some((Checked { proved, claim }, side)) = found else { return Ok(None) };
        let subject =
            if let Claim::Lost { .. } = claim { Subject::Outcomes } else { Subject::Values };
        let numeration = proved.pattern().numeration;
        let walker =
            Walker::new(numeration, claim, &search.checker.moves(numeration, meter)?.families);
        let guide: Guide = Box::new(move |aim, sink| walker.offer(aim, sink));
        Ok::<_, Error>(Some(Discovery { proved, subject, side, guide }))
    };
    match run() {
        Err(error) if error.kind() == ErrorKind::Unproved => {
            Err(Stop::Declined("the rules are outside what an automaton can check"))
        }
        // Play that leaves 64 bits from the box may never come near the question.
        Err(error) if error.kind() == ErrorKind::Arithmetic => Err(Stop::NO_PROOF),
        found => found?.ok_or(Stop::NO_PROOF),
    }
}

/// Roughly what it costs to solve `size` position by position. A proof is not worth more.
fn plain_cost(relation: &Relation, size: Size, meter: &Meter) -> u64 {
    let longest = size.sides().iter().copied().fold(0, u64::max);
    // One loop over one part is swept as a line, whatever its length.
    let is_line = |family: &Family| family.choices.len() <= 1 && family.parts.len() <= 1;
    let each =
        cost::SWEPT_POSITION + if relation.families.iter().all(is_line) { 0 } else { longest / 4 };
    meter.room.foresee(size.volume()).map_or(u64::MAX, |()| size.volume().saturating_mul(each))
}

/// The automaton's period, if it has one within about the `side` that it was guessed from.
fn simplest(
    proved: Proved<Automaton>,
    side: u64,
    meter: &mut Meter,
) -> Result<Proved<Arc<dyn PatternLayout>>> {
    let table = proved.pattern();
    for heaps in PERIOD_SAMPLES.into_iter().filter(|_| table.dimensions == 1) {
        if meter.foresee(2 * heaps * cost::LOOKUP).is_err() {
            break;
        }
        meter.spend(heaps * cost::LOOKUP)?;
        let mut narrow = |heap: &[u64]| table.value(heap).map(|it| it.min(i32::MAX as u128) as u32);
        let values = Grid::tabulate(Size::of(&[heaps]), meter, &mut narrow)?;
        if let Some(seen) = period_search::observe(&values, u64::MAX, meter)?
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

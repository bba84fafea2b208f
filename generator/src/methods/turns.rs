//! The one loop: methods take turns at a question until one answers.
//!
//! Nobody can tell beforehand whether some positions are answered sooner by a proof or by following
//! their moves. So such a question is asked in rounds, each with eight times the work of the last,
//! and a method starts afresh in each. One that needs P steps then waits for little more than P
//! steps of its own earlier turns, and as many of each method after it.

use std::fmt;

use super::question::{Method, Role, Setback, Stop, Try};
use crate::base::{ErrorKind, Meter, count_of};

/// The work of each turn in the rounds before the last, which has no bound but the limit. The first
/// is a *glance*, for the general methods alone: what they remember serves later questions too.
const ROUNDS: [u64; 4] = [1 << 18, 1 << 21, 1 << 24, 1 << 27];

/// One method's turn at a question: see [`Solver::on_attempt`](crate::Solver::on_attempt).
/// `Display` says it in words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// The method's name. Later releases may have other methods, in another order.
    pub strategy: &'static str,
    /// How its turn ended.
    pub ending: Ending,
    /// The work that it did.
    pub steps: u64,
    why: String,
}

/// How an [`Attempt`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// The method does not apply to the game or the question.
    Declined,
    /// It met its share of a limit.
    Limit(ErrorKind),
    /// It found no pattern that it could prove.
    NoProof,
    /// It answered.
    Answered,
}

/// Gives each of the `methods` its turns at `answer`, and tells `report` how each went.
pub(super) fn take_turns(
    methods: &[&'static Method],
    in_rounds: bool,
    report: &dyn Fn(&Attempt),
    meter: &mut Meter,
    answer: &mut dyn FnMut(&Method, &mut Meter) -> Try<()>,
) -> Try<()> {
    let (mut in_play, mut spent) = (methods.to_vec(), 0_u64);
    let (mut setbacks, mut fault) = (Setbacks::default(), None);
    let first_round = if in_rounds { 0 } else { ROUNDS.len() };
    'rounds: for round in first_round..=ROUNDS.len() {
        for method in in_play.clone() {
            let is_in_play = in_play.iter().any(|it| it.name == method.name);
            let has_rivals = in_play.iter().any(|it| it.role != Role::General);
            let Some(allowed) = allowance(method.role, round, has_rivals).filter(|_| is_in_play)
            else {
                continue;
            };
            let most = if method.role == Role::Guesser { meter.left() / 2 } else { meter.left() };
            let (is_last, mut turn) = (allowed >= most, meter.fork(allowed.min(most)));
            let reply = answer(method, &mut turn);
            spent = spent.saturating_add(turn.spent());
            if !matches!(reply, Err(Stop::Failed(_))) {
                report(&Attempt::of(method.name, &reply, &turn));
            }
            if method.role == Role::General && !matches!(reply, Err(Stop::Declined(_))) {
                in_play.retain(|it| it.role != Role::General || it.name == method.name);
            }
            match reply {
                Ok(()) => {
                    meter.charge(spent);
                    return Ok(());
                }
                Err(Stop::Declined(_)) => {}
                Err(Stop::GaveUp(Setback { limit: Some(limit), .. }))
                    if limit.kind() == ErrorKind::WorkLimit && !is_last =>
                {
                    continue;
                }
                Err(Stop::GaveUp(setback)) => setbacks.add(setback, method, turn.spent()),
                Err(Stop::Failed(error)) => {
                    // A move may pass 64 bits where a proof, which has no such bound, answers.
                    let may_be_proved = in_rounds && error.kind() == ErrorKind::Arithmetic;
                    fault = Some(error);
                    if !may_be_proved {
                        break 'rounds;
                    }
                }
            }
            in_play.retain(|it| it.name != method.name);
        }
    }
    meter.charge(spent);
    let fault =
        fault.filter(|it| it.kind() != ErrorKind::Arithmetic || !setbacks.cut_a_proof_short);
    Err(fault.map_or_else(|| Stop::GaveUp(setbacks.setback), Stop::Failed))
}

/// The steps of a turn in this `round`, apart from the limit; `None` if the role sits it out.
fn allowance(role: Role, round: usize, has_rivals: bool) -> Option<u64> {
    match (role, round) {
        (Role::General, _) if !has_rivals => Some(u64::MAX),
        (Role::Specialist | Role::Contender | Role::Guesser, 0) => None,
        // Starting afresh would cost it more than the others are likely to save.
        (Role::Specialist, 2..) => Some(u64::MAX),
        _ => Some(ROUNDS.get(round).copied().unwrap_or(u64::MAX)),
    }
}

/// The setbacks of the methods that are out of play, as one.
#[derive(Default)]
struct Setbacks {
    setback: Setback,
    /// Whether the limit is one that was sure to help, and the work that was spent up to it.
    rank: (bool, u64),
    /// Whether a limit stopped a specialist's proof. It takes only rules whose one fault can be a
    /// move past 64 bits, so raising that limit is the way to an answer.
    cut_a_proof_short: bool,
}

impl Setbacks {
    /// The limit to name is that of the method which got furthest.
    fn add(&mut self, Setback { limit, seen, .. }: Setback, method: &Method, spent: u64) {
        let role = method.role;
        self.cut_a_proof_short |=
            limit.is_some() && role == Role::Specialist && method.prove.is_some();
        let (all, rank) = (&mut self.setback, (role != Role::Guesser, spent));
        all.seen = all.seen.take().or(seen);
        if limit.is_some() && rank >= self.rank {
            (all.limit, all.was_guessing, self.rank) = (limit, role == Role::Guesser, rank);
        }
    }
}

impl Attempt {
    fn of(strategy: &'static str, reply: &Try<()>, turn: &Meter) -> Self {
        let (ending, why) = match reply {
            Ok(()) => (Ending::Answered, ""),
            Err(Stop::Declined(why)) => (Ending::Declined, *why),
            Err(Stop::GaveUp(Setback { limit: Some(limit), .. })) => {
                // The limit's own figure would not be that of a share, or of work only foreseen.
                let is_share = turn.spent() < turn.limits().work;
                let why = match limit.kind() {
                    ErrorKind::WorkLimit if is_share => "it needs more work than this turn allows",
                    _ => limit.message(),
                };
                (Ending::Limit(limit.kind()), why)
            }
            Err(_) => (Ending::NoProof, "found nothing that it could prove"),
        };
        Self { strategy, ending, steps: turn.spent(), why: why.to_owned() }
    }
}

impl fmt::Display for Attempt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { strategy, why, .. } = self;
        let steps = count_of(self.steps, "step");
        match self.ending {
            Ending::Declined => write!(f, "{strategy}: declined, since {why}"),
            Ending::Answered => write!(f, "{strategy}: answered in {steps}"),
            _ => write!(f, "{strategy}: gave up after {steps}: {why}"),
        }
    }
}

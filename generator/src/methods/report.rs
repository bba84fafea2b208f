//! What a caller is told about each strategy that was tried.

use std::fmt;

use super::{Reason, Reply, Setback};
use crate::base::error::ErrorKind;
use crate::base::space::count_of;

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

impl Attempt {
    pub(super) fn of(strategy: &'static str, reply: &Reply, steps: u64) -> Self {
        let (ending, why) = match reply {
            Reply::Declined(why) => (Ending::Declined, *why),
            Reply::GaveUp(Setback { reason: Reason::Limit(limit), .. }) => {
                (Ending::Limit(limit.kind()), limit.message())
            }
            Reply::GaveUp(_) => (Ending::NoProof, "found nothing that it could prove"),
            Reply::Answered(_) => (Ending::Answered, ""),
        };
        Self { strategy, ending, steps, why: why.to_owned() }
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

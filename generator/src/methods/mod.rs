//! The methods of solving, and the one order in which they are tried.
//!
//! A method is a folder with a function `attempt`, and a line in [`STRATEGIES`]. Where it needs
//! a box or a smaller game solved, it asks the list. The files here are what several methods share.

#[cfg(feature = "full")]
mod apart;
#[cfg(feature = "full")]
pub(crate) mod automaton;
#[cfg(feature = "full")]
mod bouton;
pub(crate) mod cycle;
mod gather;
pub(crate) mod heaps;
pub(crate) mod leaps;
pub(crate) mod memo;
mod mex;
mod question;
pub(crate) mod recursion;
mod report;
#[cfg(feature = "full")]
pub(crate) mod retrograde;
#[cfg(feature = "full")]
mod search;
mod solution;
#[cfg(feature = "full")]
mod sums;
#[cfg(feature = "full")]
mod sweep;
#[cfg(feature = "full")]
mod takes;

pub(crate) use question::{Question, Reason, Reply, Scope, Setback};
pub use report::{Attempt, Ending};
#[cfg_attr(
    not(feature = "full"),
    allow(unused_imports, reason = "the other methods use them")
)]
pub(crate) use solution::{Aim, Guide, Known, Lookup, Solution};

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::meter::Meter;
use crate::base::space::Size;
use crate::game::Game;
use crate::moves::Subject;
use crate::table::Layout;
use crate::table::bits::Bits;
use crate::table::grid::Grid;

struct Strategy {
    name: &'static str,
    attempt: fn(&Question<'_>, &mut Meter<'_>) -> Result<Reply>,
    turn: Turn,
}

/// When a strategy is asked, and how much of the limit on work it may spend.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Turn {
    /// About some positions, with one part in so many: a small question waits for no proof.
    Glance(u64),
    /// About anything, with one part in so many.
    Share(u64),
    /// About anything, with the whole limit.
    Whole,
    /// The same, unless a strategy of this turn has already spent the limit: none of them would
    /// get further than the one before it.
    Last,
}

const STRATEGIES: &[Strategy] = &[
    #[cfg(feature = "full")]
    Strategy { name: "bouton", attempt: bouton::attempt, turn: Turn::Whole },
    Strategy { name: "recursion", attempt: recursion::attempt, turn: Turn::Glance(2000) },
    Strategy { name: "heaps", attempt: heaps::attempt, turn: Turn::Whole },
    Strategy { name: "leaps", attempt: leaps::attempt, turn: Turn::Whole },
    #[cfg(feature = "full")]
    Strategy { name: "search", attempt: search::attempt, turn: Turn::Glance(1000) },
    #[cfg(feature = "full")]
    Strategy { name: "apart", attempt: apart::attempt, turn: Turn::Whole },
    #[cfg(feature = "full")]
    Strategy { name: "sweep", attempt: sweep::attempt, turn: Turn::Glance(4) },
    #[cfg(feature = "full")]
    Strategy { name: "search", attempt: search::attempt, turn: Turn::Glance(100) },
    #[cfg(feature = "full")]
    Strategy { name: "recursion", attempt: recursion::attempt, turn: Turn::Glance(100) },
    #[cfg(feature = "full")]
    Strategy { name: "automaton", attempt: automaton::attempt, turn: Turn::Share(2) },
    #[cfg(feature = "full")]
    Strategy { name: "sweep", attempt: sweep::attempt, turn: Turn::Whole },
    #[cfg(feature = "full")]
    Strategy { name: "takes", attempt: takes::attempt, turn: Turn::Whole },
    #[cfg(feature = "full")]
    Strategy { name: "retrograde", attempt: retrograde::attempt, turn: Turn::Last },
    #[cfg(feature = "full")]
    Strategy { name: "search", attempt: search::attempt, turn: Turn::Last },
    Strategy { name: "recursion", attempt: recursion::attempt, turn: Turn::Last },
];

pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    std::collections::BTreeSet::from_iter(STRATEGIES.iter().map(|it| it.name)).into_iter()
}

/// What is left when no strategy answers.
#[derive(Default)]
pub(crate) struct Unsolved {
    /// The limit that stopped the strategy which got furthest with the whole of it.
    pub limit: Option<Error>,
    pub seen: Option<Grid>,
}

impl Unsolved {
    pub fn into_error(self) -> Error {
        self.limit.unwrap_or_else(|| {
            Error::new(ErrorKind::Unproved, "no method in this build can answer the question")
        })
    }
}

/// Asks each strategy in turn, and tells `report` how it went. Each has the `meter`'s limits
/// afresh.
pub(crate) fn ask(
    question: &Question<'_>,
    meter: &Meter<'_>,
    report: &dyn Fn(&Attempt),
    turned_off: &[&'static str],
) -> Result<std::result::Result<Solution, Unsolved>> {
    let mut unsolved = Unsolved::default();
    let (mut most_spent, mut declined) = (0, turned_off.to_vec());
    for &Strategy { name, attempt, turn } in STRATEGIES {
        let mut meter = match (turn, question.scope) {
            _ if declined.contains(&name) => continue,
            (Turn::Whole | Turn::Last, _) => meter.clone(),
            (Turn::Share(parts), _)
            | (Turn::Glance(parts), Scope::Positions(_) | Scope::Sum(_)) => {
                meter.with_work(meter.limits().work / parts)
            }
            (Turn::Glance(_), _) => continue,
        };
        let reply = or_giving_up(attempt(question, &mut meter))?;
        report(&Attempt::of(name, &reply, meter.spent()));
        match reply {
            Reply::Declined(_) => declined.push(name),
            Reply::Answered(solution) => return Ok(Ok(solution)),
            Reply::GaveUp(Setback { reason, seen }) => {
                unsolved.seen = unsolved.seen.or(seen);
                if let (Reason::Limit(limit), Turn::Whole | Turn::Last) = (reason, turn) {
                    if meter.spent() >= most_spent {
                        (unsolved.limit, most_spent) = (Some(limit), meter.spent());
                    }
                    if turn == Turn::Last {
                        break;
                    }
                }
            }
        }
    }
    Ok(Err(unsolved))
}

fn or_giving_up(reply: Result<Reply>) -> Result<Reply> {
    match reply {
        Err(limit) if limit.is_over_budget() => {
            Ok(Reply::GaveUp(Setback { reason: Reason::Limit(limit), seen: None }))
        }
        other => other,
    }
}

/// The `subject` within `size`, for a strategy that looks for a pattern. All the work is charged
/// to `meter`. The grid may hold values where outcomes were asked.
pub(crate) fn solve_box(
    game: &Game,
    subject: Subject,
    size: Size,
    meter: &mut Meter<'_>,
) -> Result<Grid> {
    let question = Question { game, subject, scope: Scope::Size(size) };
    let mut unsolved = Unsolved::default();
    for strategy in STRATEGIES.iter().filter(|it| matches!(it.turn, Turn::Whole | Turn::Last)) {
        match or_giving_up((strategy.attempt)(&question, meter))? {
            Reply::Answered(Solution { known: Known::Table(Layout::Dense(grid)), .. }) => {
                return Ok(grid);
            }
            Reply::Answered(Solution { known: Known::Table(table), .. }) => {
                return table.unroll(size, meter);
            }
            Reply::Answered(Solution { known: Known::Proved(pattern, _), .. }) => {
                return pattern.pattern().unroll(size, meter);
            }
            Reply::GaveUp(Setback { reason: Reason::Limit(limit), .. }) => {
                unsolved.limit.get_or_insert(limit);
            }
            _ => {}
        }
    }
    Err(unsolved.into_error())
}

/// What a strategy knows of a size, in the one form that a table of the subject has.
pub(crate) fn tabulated(
    question: &Question<'_>,
    size: Size,
    known: Known,
    meter: &Meter<'_>,
) -> Result<Layout> {
    let convention = question.game.convention();
    let in_bits = question.subject == Subject::Outcomes && !convention.draws;
    let layout = match known {
        Known::Table(layout) => layout,
        Known::Proved(pattern, _) => pattern.into_pattern(),
        _ => unreachable!("a strategy answers for a size with a table or a pattern"),
    };
    Ok(match layout {
        Layout::Bits(_) if in_bits => layout,
        Layout::Dense(_) if !in_bits => layout,
        _ if in_bits => Layout::Bits(Bits::tabulate(size, meter, |it| layout.value(it))?),
        _ => Layout::Dense(layout.unroll(size, meter)?),
    })
}

//! One heap with a known shape: a theorem gives its values, or shows that they repeat.

mod cost;
mod guide;
#[cfg(feature = "full")]
mod losses;
mod search;
#[cfg(feature = "full")]
mod shifted;
#[cfg(feature = "full")]
mod skipping;
#[cfg(feature = "full")]
mod sliding;
#[cfg(feature = "full")]
mod splits;
mod suspects;
pub(crate) mod sweep;
#[cfg(feature = "full")]
mod theorems;
#[cfg(feature = "full")]
mod triples;

use std::sync::Arc;

use super::{Guide, Known, Lookup, Question, Reply, Scope, Solution};
use crate::base::error::{Error, Result};
use crate::base::meter::Meter;
use crate::base::space::Size;
use crate::game::Game;
use crate::moves::heaps::Heaps;
use crate::moves::{Shape, Subject};
use crate::proof::Proved;
use crate::table::Layout;
use guide::HeapGuide;

#[derive(Clone, Copy)]
struct Goal {
    subject: Subject,
    is_misere: bool,
    /// No more heaps than this are solved.
    len: u64,
    /// Whether those heaps answer the question without a proof, and whether all of them are asked.
    wants_heaps: bool,
    #[cfg_attr(not(feature = "full"), allow(dead_code, reason = "only the theorems ask"))]
    is_table: bool,
}

enum Found {
    /// With how many heaps were solved for it.
    Proved(Proved<Layout>, u64),
    /// The first `len` heaps: those of the goal, unless a limit was met. They may hold values where
    /// outcomes were asked.
    Prefix { layout: Layout, len: u64, limit: Option<Error> },
}

pub(super) fn attempt(question: &Question<'_>, meter: &mut Meter<'_>) -> Result<Reply> {
    let Question { game, subject, scope } = *question;
    let Shape::Heaps(heaps) = game.shape() else {
        return Ok(Reply::Declined("the rules are not fixed takes from one heap"));
    };
    let (digits, is_misere, is_sum) =
        (heaps.digits(), game.convention().misere, matches!(scope, Scope::Sum(_)));
    if is_sum && game.has_values() {
        return Ok(Reply::Declined("it judges parts by their values"));
    }
    if is_misere && (is_sum || digits.leaves_sums()) {
        return Ok(Reply::Declined("under misère play, no theorem adds heaps"));
    }
    let (len, wants_heaps) = match scope {
        Scope::Size(size) => (size.volume(), true),
        Scope::Positions(positions) | Scope::Sum(positions) => {
            (Size::around(positions, 1).volume(), true)
        }
        Scope::Everywhere(Some(size)) => (size.volume(), false),
        Scope::Everywhere(None) => (u64::MAX, false),
        // Without a period, a table is solved afresh.
        Scope::Counts(size) => (size.volume().div_ceil(32), false),
    };
    // The game ends, so there are no draws, and values give the outcome of a sum.
    let subject = if is_sum { Subject::Values } else { subject };
    let goal =
        Goal { subject, is_misere, len, wants_heaps, is_table: matches!(scope, Scope::Size(_)) };
    #[cfg(feature = "full")]
    let found = theorems::without_sweeping(&digits, goal, meter)?;
    #[cfg(not(feature = "full"))]
    let found = None;
    Ok(match found.map_or_else(|| search::search(&digits, goal, meter), Ok)? {
        Found::Proved(proved, _) if is_sum => {
            Shared::reply(heaps, proved.into_pattern(), None, is_sum)
        }
        Found::Proved(proved, solved) => {
            let guide = HeapGuide::new(heaps, Arc::new(proved.pattern().clone()));
            let guide: Option<Box<dyn Guide>> = Some(Box::new(guide));
            Reply::Answered(Solution { known: Known::Proved(proved, Size::of(&[solved])), guide })
        }
        Found::Prefix { mut layout, len, limit } => {
            if let (Layout::Dense(grid), false) = (&mut layout, game.has_values() || is_sum) {
                grid.reduce_to_outcomes();
            }
            // Only a guide can find a move among so many.
            let has_long_range =
                digits.shrinks.iter().any(|[first, last]| (last - first).min(len) > suspects::FEW);
            match (scope, layout) {
                (_, Layout::Dense(grid)) if limit.is_some() || !wants_heaps => {
                    Reply::unproved(grid, limit)
                }
                (_, layout) if limit.is_some() || !wants_heaps => {
                    let shown = if wants_heaps { len.min(meter.room() / 16).max(1) } else { len };
                    Reply::unproved(layout.unroll(Size::of(&[shown]), meter)?, limit)
                }
                (Scope::Size(_), layout) => Known::Table(layout).into(),
                (_, layout) if is_sum || has_long_range => {
                    Shared::reply(heaps, layout, Some(len), is_sum)
                }
                (_, layout) => Known::Within(layout, Size::of(&[len])).into(),
            }
        }
    })
}

/// For a period that is only observed, if the game has this shape.
pub(crate) fn guide(game: &Game, pattern: &Layout) -> Option<Box<dyn Guide>> {
    let (Shape::Heaps(heaps), Layout::Periodic(_)) = (game.shape(), pattern) else { return None };
    Some(Box::new(HeapGuide::new(heaps, Arc::new(pattern.clone()))))
}

/// A layout that the guide reads too.
struct Shared {
    layout: Arc<Layout>,
    /// How many heaps it has, unless it is a proved pattern.
    len: Option<u64>,
    /// Whether it holds values, but is asked for the outcomes of sums.
    is_for_sums: bool,
}

impl Shared {
    fn reply(heaps: &Heaps, layout: Layout, len: Option<u64>, is_for_sums: bool) -> Reply {
        let layout = Arc::new(layout);
        let mut guide = HeapGuide::new(heaps, layout.clone());
        guide.is_for_sums = is_for_sums;
        let known = Known::OnDemand(Box::new(Self { layout, len, is_for_sums }));
        Reply::Answered(Solution { known, guide: Some(Box::new(guide)) })
    }
}

impl Lookup for Shared {
    fn value(&mut self, _: &Game, parts: &[u64], _: &mut Meter<'_>) -> Result<Option<u128>> {
        let sum = parts.iter().try_fold(0, |sum, &part| Some(sum ^ self.layout.value(&[part])?));
        Ok(sum.map(|sum| if self.is_for_sums { sum.min(1) } else { sum }))
    }

    fn covers(&self, position: &[u64]) -> bool {
        self.len.is_none_or(|len| position[0] < len)
    }

    fn judges_sums(&self) -> bool {
        self.is_for_sums
    }

    fn is_proved(&self) -> bool {
        self.len.is_none()
    }
}

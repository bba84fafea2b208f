//! What of a tablebase is shipped, and how it is packed.

use super::Tablebase;
use crate::base::error::Result;
use crate::emit::expr::Others;
use crate::table::Packing;
use crate::table::keyed::Keyed;
use crate::table::source::room_to_pack;
use crate::table::verdict::Verdict;

/// A choice of table for a [`Tablebase`], from [`exact`](Tablebase::exact) or
/// [`compact`](Tablebase::compact). [`rust`](Self::rust) writes it.
///
/// | table | its module's functions, all `const` |
/// |---|---|
/// | exact | `outcome`, `distance` and `best`, which know the keys that were reached |
/// | compact | `outcome(key: u64) -> Outcome`, which means nothing for any other key |
/// | compact, with distances | `distance` and `best` as well |
///
/// ```
/// use pregame_generator::{Outcome, Packing, Play, Retrograde};
///
/// struct TakeASquare;
///
/// impl Play for TakeASquare {
///     type Position = u64;
///     fn key(&self, heap: &u64) -> u64 { *heap }
///     fn ended(&self, _: &u64) -> Option<Outcome> { None }
///     fn moves(&self, heap: &u64, next: &mut Vec<u64>) {
///         next.extend((1..=heap.isqrt()).map(|side| heap - side * side));
///     }
/// }
///
/// let tablebase = Retrograde::new(&TakeASquare).solve([2000])?;
/// let exact = tablebase.exact().packing(Packing::Fastest).rust("squares")?;
/// let compact = tablebase.compact().rust("squares")?;
/// assert!(compact.to_string().contains("pub const fn outcome(key: u64) -> Outcome"));
/// assert!(compact.bytes() * 4 < exact.bytes());
/// # Ok::<(), pregame_generator::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Export<'a> {
    pub(crate) tablebase: &'a Tablebase,
    pub(crate) others: Others,
    pub(crate) has_distances: bool,
    packing: Packing,
}

impl Tablebase {
    /// A table of outcomes and distances that knows its keys, as [`rust`](Self::rust) writes.
    pub fn exact(&self) -> Export<'_> {
        let (others, packing) = (Others::Absent, Packing::Smallest);
        Export { tablebase: self, others, has_distances: true, packing }
    }

    /// A table of outcomes that stores no keys, and so takes at most about two bits a position. Its
    /// answer for a key that was not reached means nothing.
    pub fn compact(&self) -> Export<'_> {
        Export { others: Others::Anything, has_distances: false, ..self.exact() }
    }
}

impl Export<'_> {
    /// Keeps the distances, and so the best moves, in a compact table. An exact one always has
    /// them.
    pub fn with_distances(self) -> Self {
        Self { has_distances: true, ..self }
    }

    /// Chooses between the smallest table, which is the default, and the fastest.
    pub fn packing(self, packing: Packing) -> Self {
        Self { packing, ..self }
    }

    /// The tablebase must not be empty.
    pub(super) fn keyed(&self) -> Result<Keyed> {
        let Tablebase { solved, room, .. } = self.tablebase;
        let kept = |it: Verdict| if self.has_distances { it } else { it.without_distance() };
        let entries = solved.verdicts.iter().map(|&it| kept(it).entry());
        let mut pairs = solved.keys.iter().copied().zip(entries);
        Keyed::of(&mut pairs, self.others, self.packing, &room_to_pack(*room))
    }

    /// The calls on a tablebase that give this choice.
    pub(crate) fn calls(&self) -> String {
        let kind = match (self.others, self.has_distances) {
            (Others::Absent, _) => ".exact()",
            (Others::Anything, false) => ".compact()",
            (Others::Anything, true) => ".compact().with_distances()",
        };
        match self.packing {
            Packing::Smallest => kind.to_owned(),
            packing => format!("{kind}.packing(Packing::{packing:?})"),
        }
    }
}

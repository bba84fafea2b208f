//! What of a tablebase is shipped, how it is packed, and in which language.

use super::Tablebase;
use super::module::items;
use super::shipping::{calls_after, lookup};
use crate::base::{Error, Result};
use crate::emit::names::Language;
use crate::emit::{Accessor, Comment, Others, RustCode, cpp, python};
use crate::table::Packing;
use crate::table::verdict::{self, Verdict};

/// A choice of table for a [`Tablebase`], from [`exact`](Tablebase::exact) or
/// [`compact`](Tablebase::compact). [`rust`](Self::rust), [`cpp`](Self::cpp) or
/// [`python`](Self::python) writes it.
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
    tablebase: &'a Tablebase,
    others: Others,
    has_distances: bool,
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

    /// An exact table, as a self-contained `no_std` module called `name`.
    ///
    /// | the module has | which gives |
    /// |---|---|
    /// | `enum Outcome { Win, Lose, Draw }` | |
    /// | `const fn outcome(key: u64) -> Option<Outcome>` | `None` for a key that was not reached |
    /// | `const fn distance(key: u64) -> Option<u32>` | `None` for a draw too |
    /// | `const fn best(successors: &[u64]) -> Option<usize>` | what [`best`](Self::best) gives |
    /// | `const SUMMARY: &str` | the [`summary`](Self::summary) |
    ///
    /// See [`Export`] for smaller and faster tables, and an example.
    ///
    /// # Errors
    ///
    /// If `name` is not a plain identifier or is reserved, or the tablebase is empty.
    pub fn rust(&self, name: &str) -> Result<RustCode> {
        self.exact().rust(name)
    }

    /// An exact table as C++17: see [`Export::cpp`].
    ///
    /// # Errors
    ///
    /// As for [`rust`](Self::rust).
    pub fn cpp(&self, name: &str) -> Result<String> {
        self.exact().cpp(name)
    }

    /// An exact table as a Python 3 module: see [`Export::python`].
    ///
    /// # Errors
    ///
    /// As for [`rust`](Self::rust).
    pub fn python(&self, name: &str) -> Result<String> {
        self.exact().python(name)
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

    /// The table as a self-contained `no_std` module called `name`.
    ///
    /// # Errors
    ///
    /// If `name` is not a plain identifier or is reserved, the tablebase is empty, or there is no
    /// room to pack it.
    pub fn rust(&self, name: &str) -> Result<RustCode> {
        let prose = if self.others == Others::Absent { EXACT } else { COMPACT };
        let (accessor, comment) = self.plan(Language::Rust, name, prose)?;
        let items = items(accessor.lookup.is_partial(), self.has_distances);
        let code = RustCode::new(name, accessor, comment, Some(items.to_string()));
        Ok(code.with_summary(self.tablebase.summary()))
    }

    /// The table as C++17, which can be `#include`d. Each function returns -1 where it has no answer.
    ///
    /// | function | gives |
    /// |---|---|
    /// | `int64_t name(uint64_t key)` | 0 for a loss, 1 for a win or 2 for a draw |
    /// | `int64_t name_distance(uint64_t key)` | the distance, if the table has them |
    /// | `int64_t name_best(const uint64_t *successors, uint64_t len)` | what [`best`](Tablebase::best) gives, if it has distances |
    ///
    /// # Errors
    ///
    /// As for [`rust`](Self::rust).
    pub fn cpp(&self, name: &str) -> Result<String> {
        let (accessor, comment) = self.plan_with_views(Language::Cpp, name)?;
        Ok(cpp::source(name, &accessor, &comment))
    }

    /// The table as a Python 3 module, with the functions of [`cpp`](Self::cpp). They return `None`
    /// where they have no answer, and `name_best` takes a list.
    ///
    /// # Errors
    ///
    /// As for [`rust`](Self::rust).
    pub fn python(&self, name: &str) -> Result<String> {
        let (accessor, comment) = self.plan_with_views(Language::Python, name)?;
        Ok(python::source(name, &accessor, &comment))
    }

    fn plan_with_views(&self, language: Language, name: &str) -> Result<(Accessor, Comment)> {
        let others = match self.others {
            Others::Absent => "It knows its keys, and any other has no outcome.",
            Others::Anything => "It stores no keys, so its answer for any other means nothing.",
        };
        let (mut accessor, comment) = self.plan(language, name, &format!("{CODES}\n\n{others}"))?;
        accessor.views = verdict::views();
        accessor.views.truncate(1 + usize::from(self.has_distances));
        accessor.has_best = self.has_distances;
        Ok((accessor, comment))
    }

    /// The lookup of each key's entry, and a comment that starts with `prose`.
    fn plan(&self, language: Language, name: &str, prose: &str) -> Result<(Accessor, Comment)> {
        let Tablebase { source, room, .. } = self.tablebase;
        language.check_name(name)?;
        if self.tablebase.is_empty() {
            return Err(Error::argument("the tablebase holds no position: give it a start"));
        }
        let kept = |it: Verdict| if self.has_distances { it } else { it.without_distance() };
        let entries = self.tablebase.results.entries();
        let mut pairs = entries.map(|(key, it)| (key, kept(Verdict::of_entry(it)).entry().into()));
        let accessor = lookup(&mut pairs, self.others, self.packing, *room)?;
        let kind = match (self.others, self.has_distances) {
            (Others::Absent, _) => ".exact()",
            (Others::Anything, false) => ".compact()",
            (Others::Anything, true) => ".compact().with_distances()",
        };
        let rest = calls_after(self.packing, language, name);
        let call = format!("Retrograde::new(&game).solve(starts)?{kind}{rest}");
        Ok((accessor, Comment::new(prose, &call, source)))
    }
}

const CODES: &str =
    "The outcome for the player to move, by the position's key: 0 is a loss, 1 a win and 2 a draw.";
const EXACT: &str = "A solved game: the outcome and distance of each position, by its key.

It knows its keys, so any other key gives `None`.";
const COMPACT: &str = "A solved game: the outcome of each position, by its key.

It stores no keys, so its answer for a key that was not reached means nothing.";

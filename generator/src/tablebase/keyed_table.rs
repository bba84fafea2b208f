//! A value for each of some keys: what a puzzle or a game with a score solves to, or the user's own.

use std::fmt;
use std::sync::Arc;

use super::results::{Results, number_of, sort, value_of};
use super::shipping::{calls_after, lookup};
use crate::base::{Counted, Error, ErrorKind, Result, Room, threads};
use crate::emit::{Accessor, Comment, Language, Others, Returns, RustCode, cpp, python};
use crate::table::Packing;
use crate::table::summary::{value_lines, with_digest};

/// They take 16 bytes each while they are sorted.
const MOST_ENTRIES: usize = 1_000_000_000;

/// An `i64` for each of some 64-bit keys, which can be written as a lookup in Rust, C++ or Python.
///
/// It comes from [`Retrograde::distances`](crate::Retrograde::distances),
/// [`Retrograde::scores`](crate::Retrograde::scores) or [`from_entries`](Self::from_entries). A
/// clone shares the entries.
///
/// ```
/// use pregame_generator::KeyedTable;
///
/// let cubes = KeyedTable::from_entries("cubes, modulo 7", (0..1000).map(|n| (n * n * n, n as i64 % 7)))?;
/// assert_eq!((cubes.len(), cubes.get(27), cubes.get(28)), (1000, Some(3), None));
///
/// let (exact, compact) = (cubes.rust("root")?, cubes.compact().rust("root")?);
/// assert!(exact.to_string().contains("pub const fn root(key: u64) -> ::core::option::Option<i64>"));
/// assert!(compact.to_string().contains("pub const fn root(key: u64) -> i64"));
/// assert!(compact.bytes() * 5 < exact.bytes());
/// # Ok::<(), pregame_generator::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct KeyedTable {
    origin: &'static Origin,
    /// The name of the game's type, or the user's description.
    source: String,
    /// The number of each key's value.
    results: Arc<Results>,
    /// The limit on memory that it was made under.
    room: u64,
    others: Others,
    packing: Packing,
}

/// What the emitted comment says of a table.
#[derive(PartialEq, Eq)]
struct Origin {
    meaning: &'static str,
    call: &'static str,
    source: &'static str,
}

const DISTANCES: Origin = Origin {
    meaning: "The fewest moves to a goal, by the position's key.",
    call: "Retrograde::new(&puzzle).distances(goals)",
    source: "The rules:",
};
const SCORES: Origin = Origin {
    meaning: "The lead that the player to move gains from here on, by the position's key.",
    call: "Retrograde::new(&game).scores(starts)",
    source: "The rules:",
};
const ENTRIES: Origin = Origin {
    meaning: "A value by its key.",
    call: "KeyedTable::from_entries(description, entries)",
    source: "The description:",
};

impl KeyedTable {
    fn new(origin: &'static Origin, source: &str, results: Results, room: u64) -> Self {
        let (source, results) = (source.to_owned(), Arc::new(results));
        Self { origin, source, results, room, others: Others::Absent, packing: Packing::Smallest }
    }

    pub(super) fn of_distances(source: &str, results: Results, room: u64) -> Self {
        Self::new(&DISTANCES, source, results, room)
    }

    pub(super) fn of_scores(source: &str, results: Results, room: u64) -> Self {
        Self::new(&SCORES, source, results, room)
    }

    /// A table of your own keys and values, in any order. An entry may be repeated. `description`
    /// goes into the emitted comment.
    ///
    /// # Errors
    ///
    /// If a key has two different values, or there are more than a billion entries.
    pub fn from_entries(
        description: &str,
        entries: impl IntoIterator<Item = (u64, i64)>,
    ) -> Result<Self> {
        Self::gather(description, &mut entries.into_iter())
    }

    fn gather(description: &str, given: &mut dyn Iterator<Item = (u64, i64)>) -> Result<Self> {
        let (room, mut entries) = (Room::new(u64::MAX), Counted::default());
        let reserve = |entries: &mut Counted<_>, extra: usize| {
            if extra > MOST_ENTRIES - entries.len() {
                let message = format!("a keyed table can hold at most {MOST_ENTRIES} entries");
                return Err(Error::new(ErrorKind::FixedLimit, message));
            }
            room.reserve(entries, extra)
        };
        reserve(&mut entries, given.size_hint().0)?;
        for (key, value) in given {
            reserve(&mut entries, 1)?;
            entries.push((key, number_of(value)));
        }
        sort(&mut entries, threads::available());
        entries.dedup();
        if let Some([(key, one), (_, other)]) = entries.windows(2).find(|it| it[0].0 == it[1].0) {
            let (one, other) = (value_of(*one), value_of(*other));
            let (low, high) = (one.min(other), one.max(other));
            return Err(Error::argument(format!("the key {key} has two values, {low} and {high}")));
        }
        Ok(Self::new(&ENTRIES, description, Results::of_sorted(entries, &room)?, room.limit()))
    }

    /// How many keys have a value.
    pub fn len(&self) -> usize {
        self.results.len()
    }

    /// Whether no key has one.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The value of `key`, if it has one. [`compact`](Self::compact) changes only the emitted code.
    pub fn get(&self, key: u64) -> Option<i64> {
        self.results.get(key).map(value_of)
    }

    /// Each key with its value, in ascending order of the keys.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = (u64, i64)> + Clone {
        self.results.entries().map(|(key, number)| (key, value_of(number)))
    }

    /// A short text that changes if any key or value does, for `insta::assert_snapshot!` or the
    /// like. It is the same on every host, and however the table is packed. Emitted Rust carries it
    /// as `NAME_SUMMARY`, so a test can guard the table that is shipped without solving again.
    ///
    /// ```
    /// let table = pregame_generator::KeyedTable::from_entries("signs", [(7, -1), (8, 1), (9, 1)])?;
    /// assert!(table.summary().starts_with("entries: 3\nvalue -1: 1\nvalue 1: 2\ndigest: "));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn summary(&self) -> String {
        let mut lines = vec![format!("entries: {}", self.len())];
        lines.extend(value_lines(&mut self.entries().map(|(_, value)| value)));
        with_digest(&lines, &mut self.results.entries().flat_map(|(key, number)| [key, number]))
    }

    /// The same table, to be emitted with no keys. That can be many times smaller, but its answer
    /// for any other key means nothing.
    #[must_use]
    pub fn compact(&self) -> Self {
        Self { others: Others::Anything, ..self.clone() }
    }

    /// The same table, to be emitted in the smallest layout, which is the default, or the fastest.
    #[must_use]
    pub fn packing(&self, packing: Packing) -> Self {
        Self { packing, ..self.clone() }
    }

    /// The table as `pub const fn name(key: u64) -> Option<i64>`, or `-> i64` if it is compact.
    /// Beside it stands the [`summary`](Self::summary), as `pub const NAME_SUMMARY: &str`.
    ///
    /// # Errors
    ///
    /// If `name` is not a plain identifier or is reserved, the table is empty, or there is no room
    /// to pack it.
    pub fn rust(&self, name: &str) -> Result<RustCode> {
        let (accessor, comment) = self.plan(Language::Rust, name)?;
        Ok(RustCode::new(name, accessor, comment, None).with_summary(self.summary()))
    }

    /// The table as C++17 that defines `std::optional<int64_t> name(uint64_t key)`, and can be
    /// `#include`d. A compact table always gives a value.
    ///
    /// # Errors
    ///
    /// As for [`rust`](Self::rust).
    pub fn cpp(&self, name: &str) -> Result<String> {
        let (accessor, comment) = self.plan(Language::Cpp, name)?;
        Ok(cpp::source(name, &accessor, &comment))
    }

    /// The table as a Python 3 module that defines `name(key)`, which gives an `int` or `None`.
    ///
    /// # Errors
    ///
    /// As for [`rust`](Self::rust).
    pub fn python(&self, name: &str) -> Result<String> {
        let (accessor, comment) = self.plan(Language::Python, name)?;
        Ok(python::source(name, &accessor, &comment))
    }

    fn plan(&self, language: Language, name: &str) -> Result<(Accessor, Comment)> {
        language.check_name(name)?;
        let Some(least) = self.entries().map(|(_, value)| value).min() else {
            return Err(Error::argument("the table holds no entry, so there is nothing to write"));
        };
        let mut pairs = self.entries().map(|(key, value)| (key, value.abs_diff(least)));
        let mut accessor = lookup(&mut pairs, self.others, self.packing, self.room)?;
        accessor.returns = Returns::Signed { least };

        let Origin { meaning, call, source } = self.origin;
        let (others, choice) = match self.others {
            Others::Absent => ("It knows its keys, and any other has no value.", ""),
            Others::Anything => {
                ("It stores no keys, so its answer for any other means nothing.", ".compact()")
            }
        };
        let call = format!("{call}?{choice}{}", calls_after(self.packing, language, name));
        let comment = Comment::new(&format!("{meaning}\n\n{others}"), &call, &self.source);
        Ok((accessor, comment.calling_the_source(source)))
    }
}

impl fmt::Debug for KeyedTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KeyedTable")
            .field("source", &self.source)
            .field("len", &self.len())
            .finish_non_exhaustive()
    }
}

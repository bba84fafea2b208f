//! The one value between solving and emitting.

#[cfg(feature = "full")]
pub(crate) mod automaton;
pub(crate) mod count;
mod dense;
pub(crate) mod fold;
mod from_fn;
mod grid;
#[cfg(feature = "tablebase")]
pub(crate) mod keyed;
mod layout;
mod periodic;
#[cfg(feature = "full")]
pub(crate) mod reached;
pub(crate) mod source;
#[cfg(feature = "full")]
pub(crate) mod stretches;
pub(crate) mod summary;
#[cfg(feature = "tablebase")]
pub(crate) mod verdict;

pub use count::Count;
pub(crate) use dense::*;
pub(crate) use grid::*;
pub(crate) use layout::{Layout, PatternLayout};
pub(crate) use periodic::*;

use std::fmt;
use std::sync::Arc;

use crate::base::Size;

/// A solved game: its values within a size, everywhere if a pattern was proved, or wherever play
/// can reach from some starts.
///
/// Read it with [`get`](Self::get), or turn it into code with [`rust`](Self::rust),
/// [`cpp`](Self::cpp) or [`python`](Self::python).
///
/// ```
/// use pregame_generator::{Game, Solver};
///
/// let table = Solver::new(&Game::leaps([(-1, 0), (0, -2)])).table([3, 4])?;
/// assert_eq!(table.get([1, 0]), Some(1));
/// assert_eq!(table.get([3, 0]), None);
/// assert_eq!(table.size(), Some(&[3, 4][..]));
/// assert_eq!(table.histogram(), Some(vec![6, 6]));
/// assert_eq!((table.max_value(), table.cells(), table.bytes()), (Some(1), 12, 2));
/// # Ok::<(), pregame_generator::Error>(())
/// ```
#[derive(Clone)]
pub struct Table {
    /// What a value means, as the first sentence of the emitted function's comment.
    pub(crate) meaning: &'static str,
    /// The rules that the values come from.
    pub(crate) source: String,
    pub(crate) layout: Arc<dyn Layout>,
    /// What the emitted function calls the coordinates.
    pub(crate) arguments: Vec<&'static str>,
    pub(crate) maker: Maker,
    /// `None` leaves it to the layout.
    pub(crate) packing: Option<Packing>,
    /// The limit on positions that it was solved under.
    pub(crate) room: u64,
}

/// What the emitted comment says made a table.
#[derive(Clone)]
pub(crate) enum Maker {
    /// The library's call, up to where it gives the table.
    Call(String),
    Command(String),
}

/// What to favour when a table is packed for emitted code. Every lookup takes constant time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Packing {
    /// The fewest and simplest reads: a plain array for a size, and for keys up to four times the
    /// smallest table or 512 KiB.
    Fastest,
    /// The fewest bytes, by levels of shared blocks or by hashing, whichever measures smaller.
    Smallest,
}

impl Table {
    /// Names the command that made the table, for the comment of emitted code. That otherwise gives
    /// the library's calls. The text is only ever quoted.
    ///
    /// ```
    /// use pregame_generator::Table;
    ///
    /// let table = Table::from_fn("halves", [9], |[n]| n / 2)?.made_by("cargo xtask tables");
    /// assert!(table.cpp("half")?.contains("// | cargo xtask tables\n"));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    #[must_use]
    pub fn made_by(self, command: impl Into<String>) -> Self {
        Self { maker: Maker::Command(command.into()), ..self }
    }

    /// The value of `position`.
    ///
    /// `None` if the table has none for it: it is outside the size, excluded from the game, has the
    /// wrong number of coordinates, or has a value past `u64::MAX`.
    #[inline]
    pub fn get(&self, position: impl AsRef<[u64]>) -> Option<u64> {
        let position = Some(position.as_ref()).filter(|it| it.len() == self.layout.dimensions())?;
        self.layout.value(position)?.try_into().ok()
    }

    /// The size that was solved, or `None` if the table covers every position, or those that play
    /// can reach.
    pub fn size(&self) -> Option<&[u64]> {
        self.layout.size().map(Size::sides)
    }

    /// How many values the table stores.
    pub fn cells(&self) -> u64 {
        self.layout.cells()
    }

    /// The largest value, or `None` if there is no value or they grow without bound.
    pub fn max_value(&self) -> Option<u64> {
        self.layout.max_value()
    }

    /// How many positions have the value 0, 1, 2 and so on up to the largest, or `None` if the
    /// table answers everywhere. The positions that play can reach always have three counts: lost,
    /// won and drawn.
    ///
    /// It is also `None` if the list would be longer than both the table and 2^27, as it can be for
    /// a table [from a function](Self::from_fn).
    pub fn histogram(&self) -> Option<Vec<u64>> {
        self.layout.histogram()
    }
}

/// How a table was made, and how it would be packed, do not count.
impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        (self.meaning, &self.source) == (other.meaning, &other.source)
            && *self.layout == *other.layout
    }
}

impl Eq for Table {}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("source", &self.source)
            .field("size", &self.size())
            .field("cells", &self.cells())
            .finish_non_exhaustive()
    }
}

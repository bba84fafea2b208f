//! What of a tablebase is shipped, how it is packed, and the Rust module that reads it.

use proc_macro2::TokenStream;
use quote::quote;

use super::Tablebase;
use crate::base::{Error, Result};
use crate::emit::names::Language;
use crate::emit::{Accessor, Comment, Others, RustCode};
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

    /// An exact table, as a self-contained `no_std` module called `name`.
    ///
    /// | the module has | which gives |
    /// |---|---|
    /// | `enum Outcome { Win, Lose, Draw }` | |
    /// | `const fn outcome(key: u64) -> Option<Outcome>` | `None` for a key that was not reached |
    /// | `const fn distance(key: u64) -> Option<u32>` | `None` for a draw too |
    /// | `const fn best(successors: &[u64]) -> Option<usize>` | what [`best`](Self::best) gives |
    ///
    /// See [`Export`] for smaller and faster tables, and an example.
    ///
    /// # Errors
    ///
    /// If `name` is not a plain identifier or is reserved, or the tablebase is empty.
    pub fn rust(&self, name: &str) -> Result<RustCode> {
        self.exact().rust(name)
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
        let Tablebase { keys, verdicts, room, .. } = self.tablebase;
        let kept = |it: Verdict| if self.has_distances { it } else { it.without_distance() };
        let entries = verdicts.iter().map(|&it| kept(it).entry());
        let mut pairs = keys.iter().copied().zip(entries);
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

    /// The table as a self-contained `no_std` module called `name`.
    ///
    /// # Errors
    ///
    /// If `name` is not a plain identifier or is reserved, or the tablebase is empty.
    pub fn rust(&self, name: &str) -> Result<RustCode> {
        Language::Rust.check_name(name)?;
        if self.tablebase.is_empty() {
            return Err(Error::argument("the tablebase holds no position: give it a start"));
        }
        let mut accessor = Accessor::new(&["key"]);
        accessor.lookup.result = accessor.keyed(self.keyed()?);
        let prose = if self.others == Others::Absent { EXACT } else { COMPACT };
        let call = format!("Retrograde::new(&game).solve(starts)?{}.rust({name:?})", self.calls());
        let comment = Comment::new(prose, &call, &self.tablebase.source);
        let items = items(accessor.lookup.is_partial(), self.has_distances);
        Ok(RustCode::new(name, accessor, comment, Some(items.to_string())))
    }
}

const EXACT: &str = "A solved game: the outcome and distance of each position, by its key.

It knows its keys, so any other key gives `None`.";
const COMPACT: &str = "A solved game: the outcome of each position, by its key.

It stores no keys, so its answer for a key that was not reached means nothing.";

/// All of the module up to the function `entry`, whose comment is the last.
fn items(is_exact: bool, has_distances: bool) -> TokenStream {
    let outcome = outcome(is_exact);
    let distances = has_distances.then(|| distance_and_best(is_exact));
    quote! {
        /// The result of best play, for the player to move.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Outcome {
            /// The player to move can force a win.
            Win,
            /// The other player can force a win.
            Lose,
            /// Neither can.
            Draw,
        }
        #outcome
        #distances
        /// 0 for a draw. Otherwise twice the distance, plus 1 for a loss or 2 for a win.
    }
}

fn outcome(is_exact: bool) -> TokenStream {
    let outcome = quote! {
        match entry {
            0 => Outcome::Draw,
            _ if entry % 2 == 1 => Outcome::Lose,
            _ => Outcome::Win,
        }
    };
    let (docs, output, result) = match is_exact {
        true => (
            "It is `None` for a key that was not reached.",
            quote!(Option<Outcome>),
            quote!(Some(#outcome)),
        ),
        false => ("For a key that was not reached, it means nothing.", quote!(Outcome), outcome),
    };
    let docs = format!(" The result for the player to move. {docs}");
    let find = find(is_exact);
    quote! {
        #[doc = #docs]
        #[inline]
        #[must_use]
        pub const fn outcome(key: u64) -> #output {
            #find
            #result
        }
    }
}

/// Binds `entry`, in a function that returns an `Option` if the table is exact.
fn find(is_exact: bool) -> TokenStream {
    match is_exact {
        true => quote!(let Some(entry) = entry(key) else { return None; };),
        false => quote!(let entry = entry(key);),
    }
}

fn distance_and_best(is_exact: bool) -> TokenStream {
    let find = find(is_exact);
    let found = quote!(entry(successors[index]));
    let (unreached_distance, unreached_key, found) = match is_exact {
        true => (
            " Nor has a key that was not reached.",
            " Keys that were not reached are passed over.",
            found,
        ),
        false => (
            " For a key that was not reached, it means nothing.",
            " Every key must have been reached.",
            quote!(Some(#found)),
        ),
    };
    quote! {
        /// The moves left, by both players, when the winner hurries and the loser delays. A draw
        /// has no distance.
        #[doc = #unreached_distance]
        #[inline]
        #[must_use]
        #[allow(clippy::cast_possible_truncation)]
        pub const fn distance(key: u64) -> Option<u32> {
            #find
            if entry == 0 { None } else { Some(((entry - 1) / 2) as u32) }
        }

        /// Given the key after each of a player's moves, the index of the first that wins fastest,
        /// or else holds the draw, or else loses slowest. `None` if there is no key.
        #[doc = #unreached_key]
        #[must_use]
        pub const fn best(successors: &[u64]) -> Option<usize> {
            let (mut best, mut lowest, mut index) = (None, u64::MAX, 0);
            while index < successors.len() {
                let rank = match #found {
                    None => u64::MAX,
                    Some(0) => 1 << 32,
                    Some(entry) if entry % 2 == 1 => entry,
                    Some(entry) => u64::MAX - entry,
                };
                if rank < lowest {
                    (best, lowest) = (Some(index), rank);
                }
                index += 1;
            }
            best
        }
    }
}

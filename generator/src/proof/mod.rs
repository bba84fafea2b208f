//! The checks. Only they can make a [`Proved`]; `docs/proofs.md` says why each is sound.

#[cfg(feature = "full")]
pub(crate) mod automaton;
#[cfg(feature = "full")]
pub(crate) mod bouton;
mod fold;
pub(crate) mod heaps;

pub(crate) use fold::check_fold;

use crate::table::Layout;

/// A pattern that holds at every position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Proved<T>(T);

impl<T> Proved<T> {
    pub fn pattern(&self) -> &T {
        &self.0
    }

    pub fn into_pattern(self) -> T {
        self.0
    }

    /// The same pattern, as the kind of layout that it is.
    pub fn into_layout(self) -> Proved<Layout>
    where
        T: Into<Layout>,
    {
        Proved(self.0.into())
    }
}

/// A theorem's answer for any sum of positions.
pub(crate) trait SumRule: Send {
    /// The outcome of all the `parts` together; `None` if one is not in the game.
    fn value(&self, parts: &[u64]) -> Option<u128>;
}

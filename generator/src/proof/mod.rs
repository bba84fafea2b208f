//! The checks. Only they can make a [`Proved`]; `docs/proofs.md` says why each is sound.

#[cfg(feature = "full")]
pub(crate) mod automaton;
#[cfg(feature = "full")]
pub(crate) mod bouton;
#[cfg(feature = "full")]
pub(crate) mod claim;
mod fold;
pub(crate) mod heaps;

pub(crate) use fold::check_fold;

use std::sync::Arc;

use crate::table::PatternLayout;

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

    /// The same pattern, among those of any form.
    pub fn into_layout(self) -> Proved<Arc<dyn PatternLayout>>
    where
        T: PatternLayout,
    {
        Proved(Arc::new(self.0))
    }

    /// The bare fact that it is proved, for an answer that rests on it.
    pub fn seal(&self) -> Proved<()> {
        Proved(())
    }
}

//! The checks. Only they can make a [`Proved`]; `docs/proofs.md` says why each is sound.

mod fold;
mod period;

pub(crate) use fold::check_fold;
pub(crate) use period::{check_period, heaps_needed, nim_theorem, outcomes_of};

/// A pattern that holds at every position.
#[derive(Debug)]
pub(crate) struct Proved<T>(T);

impl<T> Proved<T> {
    pub fn pattern(&self) -> &T {
        &self.0
    }

    pub fn into_pattern(self) -> T {
        self.0
    }
}

/// What a pattern is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Values,
    /// 1 if the player to move wins, and 0 if not.
    Outcomes,
}

impl Subject {
    #[inline]
    pub fn of(self, value: u32) -> u32 {
        match self {
            Self::Values => value,
            Self::Outcomes => value.min(1),
        }
    }
}

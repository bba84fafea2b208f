//! Holds both crates and the command to what each release promised.
//!
//! These tests are only added to. They pin nothing that may improve: wording, a refusal that may
//! become an answer, the basis of an answer, or which of several winning moves is named.

#[cfg(feature = "cli")]
mod command;
mod generator;
mod outcomes_and_tablebases;
mod runtime;

/// Fails to compile unless each type has the traits, and every auto trait that is listed.
macro_rules! has_traits {
    ($($type:ty),+ => $($bounds:tt)+) => {{
        fn check<T: $($bounds)+>() {}
        $(check::<$type>();)+
    }};
}
use has_traits;

/// What a type of plain data has.
trait Plain:
    std::fmt::Debug + Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe
{
}

impl<T> Plain for T where
    T: std::fmt::Debug + Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe
{
}

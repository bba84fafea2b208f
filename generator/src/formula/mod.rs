//! Formulas for a game's values or losses: checking one, finding one, and writing one as code.
//!
//! A question is about a *family*: the game at each value of its free parameters. Each of those
//! games is an *instance*. Only `proof` can call a formula proved for one of them. What is trusted
//! here is that `family` lists them all, and that `check` asks for a proof of each.

mod check;
pub(crate) mod code;
mod explain;
mod family;
mod instance;
mod period;
mod search;
mod words;

pub(crate) use check::Judgement;
pub(crate) use explain::Explanation;
pub(crate) use family::{Family, Scope};

//! The one path from a question to its JSON. The command and the page both take it, and add only
//! how a question is put and how its answer is shown.

pub mod games;
pub mod gobang;
pub mod number;
pub mod refusal;
pub mod words;

//! The error for a game that goes round.

use super::error::{Error, ErrorKind};

/// The `advice` for rules that can take the statement `draws`.
pub(crate) const OR_DRAWS: &str =
    "Rule out one of these moves, or add the statement `draws` to make endless play a draw";

/// For a cycle of `len` positions, which `show` spells in the order of play.
#[cold]
pub(crate) fn cycle_error(len: usize, advice: &str, show: impl Fn(usize) -> String) -> Error {
    const SHOWN_AT_EACH_END: usize = 6;
    let mut line = Vec::new();
    for step in 0..=len {
        if step < SHOWN_AT_EACH_END || step + SHOWN_AT_EACH_END > len {
            line.push(show(step % len));
        } else if step == SHOWN_AT_EACH_END {
            line.push("...".to_owned());
        }
    }
    let message = format!("the game can go round in a cycle: {}. {advice}", line.join(" -> "));
    Error::new(ErrorKind::Cycle, message)
}

//! The commands that work on any impartial game.

pub mod emit;
pub mod formulas;
pub mod list;
mod parameters;
pub mod period;
pub mod plot;
mod positions;
mod question;
pub mod table;
pub mod value;

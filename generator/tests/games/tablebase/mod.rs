//! What `Retrograde` solves, and retrograde analysis of rules.

mod check;
mod graphs;
mod keyed_table;
mod limits;
mod oracle;
mod play;
mod puzzles;
mod rules;
mod scores;

//! Retrograde analysis, of a `Play` and of rules.

mod oracle;
mod play;
mod rules;

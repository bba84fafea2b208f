//! Gobang, also called gomoku: five in a row, under the freestyle, standard and renju rules.
//!
//! One static table of 32 KiB says what a stone makes on a line. Everything here reads it:
//!
//! | to | use | needs `alloc` |
//! |---|---|---|
//! | classify a line of your own board | [`Window`] | no |
//! | play on a bounded board, and find renju's forbidden points | [`Board`] | no |
//! | find a win by continuous fours, or the defences to one | `Vcf` | yes |
//! | find a win by continuous threats, or the defences to one | `Vct` | yes |
//! | see where a game's forced wins came and went | `Review` | yes |
//! | read SGF and other records | `RecordReader` | needs `records` |
//! | judge three plies on a board with no edge (LeetCode LCP 48) | `verdict` | yes |
//!
//! ```
//! use pregame::gobang::{Board, Colour, Foul, Rule};
//!
//! let mut board = Board::new(15, Rule::Renju)?;
//! for point in ["g8", "i8", "h7", "h9"] {
//!     board.place(point.parse()?, Colour::Black)?;
//! }
//! assert_eq!(board.foul("h8".parse()?), Some(Foul::DoubleThree));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "alloc")]
extern crate alloc;

mod board;
#[cfg(feature = "alloc")]
mod gaps;
mod lines;
mod pattern;
mod point;
mod point_set;
#[cfg(feature = "records")]
#[allow(missing_docs, reason = "the command uses more of it than is API")]
pub(crate) mod records;
mod renju;
#[cfg(feature = "alloc")]
mod review;
mod rule;
mod suspects;
#[cfg(feature = "alloc")]
mod threats;
#[cfg(feature = "alloc")]
mod vcf;
#[cfg(feature = "alloc")]
mod vct;
#[cfg(feature = "alloc")]
mod verdict;
mod window;

pub use board::{Board, BoardError};
pub use pattern::{Offsets, Pattern, Shape};
pub use point::{Direction, ParsePointError, Point};
#[cfg(feature = "records")]
pub use records::{Record, RecordError, RecordReader};
pub use renju::Foul;
#[cfg(feature = "alloc")]
pub use review::{Judgement, Review};
pub use rule::{Colour, ParseColourError, ParseRuleError, Rule};
#[cfg(feature = "alloc")]
pub use threats::Threat;
#[cfg(feature = "alloc")]
pub use vcf::{Vcf, VcfError};
#[cfg(feature = "alloc")]
pub use vct::Vct;
#[cfg(feature = "alloc")]
pub use verdict::{Stone, Verdict, VerdictError, verdict};
pub use window::{Cell, Window};

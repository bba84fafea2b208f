//! What a gobang stone does in each line window.

mod classify;
pub(crate) mod layout;

use self::classify::{Classifier, SIDE_CODES, WalledLine, WinningRow};
use crate::base::Result;
use crate::table::Table;

pub use layout::gobang_layout;

/// The table behind `pregame::gobang::Window`: what a stone makes in every line window.
///
/// It is only for the build script of the `pregame` crate of the same version. It is not part of
/// the public API, and may change in any release.
#[doc(hidden)]
pub fn gobang_windows() -> Result<Table> {
    let mut classifiers = [WinningRow::FiveOrMore, WinningRow::ExactlyFive].map(Classifier::new);
    Table::from_fn(
        "What a gobang stone makes in a line window.\n\
         x: five or more (0), or exactly five (1)\n\
         y: the cells before the stone\n\
         z: the cells after the stone",
        [2, SIDE_CODES, SIDE_CODES],
        |[goal, before, after]| {
            let entry = |line| classifiers[goal as usize].entry(line);
            u64::from(WalledLine::from_sides(before, after).map_or(0, entry))
        },
    )
}

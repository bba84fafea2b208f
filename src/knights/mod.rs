//! Hyper Knights (LightOJ 1315).
//!
//! Knights stand on a board with no upper edge, and may share a cell. Alice and Bob take turns to
//! move one knight by one of the [`LEAPS`], Alice first. Who cannot move loses, so Alice wins when
//! the XOR of the knights' Grundy values is not 0.
//!
//! ```
//! use pregame::knights::{self, Player};
//!
//! let mut knights = [(2, 5), (3, 5)];
//! assert_eq!(knights::winner(&knights), Player::Alice);
//!
//! let best = knights::winning_move(&knights).unwrap();
//! knights[best.index] = best.to;
//! assert_eq!(knights::winner(&knights), Player::Bob);
//! ```

mod rules;

use core::fmt;

pub use rules::{LEAPS, TABLE_SIDE};

mod generated {
    include!(concat!(env!("OUT_DIR"), "/knights_table.rs"));
    include!(concat!(env!("OUT_DIR"), "/knights_fold.rs"));
}

/// The Grundy value of a knight at `(x, y)` from the 500x500 table, or `None` outside it.
///
/// It is the fastest way to a value, and links a table of 125,000 bytes.
///
/// ```
/// use pregame::knights::lookup;
///
/// assert_eq!(lookup(1, 0), Some(0));
/// assert_eq!(lookup(500, 0), None);
/// ```
#[inline]
#[must_use]
pub const fn lookup(x: usize, y: usize) -> Option<u8> {
    match generated::knights_table(x as u64, y as u64) {
        // A value is at most the number of leaps.
        Some(value) => Some(value as u8),
        None => None,
    }
}

/// The Grundy value of a knight anywhere, by a pattern that is proved at build time.
///
/// It links less than 1 KiB of tables.
///
/// ```
/// use pregame::knights::{lookup, value};
///
/// assert_eq!(Some(value(247, 499)), lookup(247, 499));
/// const FAR: u8 = value(u64::MAX, 1_000_000_007);
/// assert!(FAR <= 6);
/// ```
#[inline]
#[must_use]
pub const fn value(x: u64, y: u64) -> u8 {
    generated::knights_fold(x, y) as u8
}

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Moves first.
    Alice,
    /// Moves second.
    Bob,
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Alice => "Alice",
            Self::Bob => "Bob",
        })
    }
}

/// Who wins with knights at these cells, when both play their best.
///
/// ```
/// use pregame::knights::{Player, winner};
///
/// assert_eq!(winner(&[(1, 0)]), Player::Bob);
/// ```
#[must_use]
pub fn winner(knights: &[(u64, u64)]) -> Player {
    if sum(knights) == 0 { Player::Bob } else { Player::Alice }
}

fn sum(knights: &[(u64, u64)]) -> u8 {
    knights.iter().fold(0, |sum, &(x, y)| sum ^ value(x, y))
}

/// A leap of one knight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// Which knight, counted from 0.
    pub index: usize,
    /// Where it lands.
    pub to: (u64, u64),
}

/// A move after which the other player loses, or `None` if the player to move has lost.
///
/// Even at `u64::MAX` a winner has such a move that stays within `u64`.
///
/// ```
/// use pregame::knights::winning_move;
///
/// assert_eq!(winning_move(&[(250, 499)]).map(|best| best.to), Some((248, 500)));
/// assert_eq!(winning_move(&[(7, 9), (7, 9)]), None);
/// ```
#[must_use]
pub fn winning_move(knights: &[(u64, u64)]) -> Option<Move> {
    let sum = Some(sum(knights)).filter(|&sum| sum != 0)?;
    let mut moves = knights.iter().enumerate().flat_map(|(index, &(x, y))| {
        let wanted = value(x, y) ^ sum;
        LEAPS.into_iter().filter_map(move |(dx, dy)| {
            let to = (x.checked_add_signed(dx)?, y.checked_add_signed(dy)?);
            (value(to.0, to.1) == wanted).then_some(Move { index, to })
        })
    });
    moves.next()
}

//! The rules of a game with any kind of position.

use crate::base::Outcome;

/// A game for two players who move in turn, for [`Retrograde`](crate::Retrograde) to solve.
///
/// The players may have different moves, if a position says whose turn it is. Play may go round in
/// cycles, and endless play is a draw. Each method must give the same answer every time.
///
/// ```
/// use pregame_generator::{Outcome, Play, Retrograde};
///
/// /// Add 1 to 3 to a total. Who says 21 or more loses.
/// struct TwentyOne;
///
/// impl Play for TwentyOne {
///     type Position = u8;
///
///     fn key(&self, total: &u8) -> u64 {
///         u64::from(*total)
///     }
///
///     fn ended(&self, total: &u8) -> Option<Outcome> {
///         (*total >= 21).then_some(Outcome::Win)
///     }
///
///     fn moves(&self, total: &u8, next: &mut Vec<u8>) {
///         next.extend(total + 1..=total + 3);
///     }
/// }
///
/// let tablebase = Retrograde::new(&TwentyOne).solve([0])?;
/// assert_eq!((tablebase.outcome(0), tablebase.distance(0)), (Some(Outcome::Lose), Some(11)));
/// # Ok::<(), pregame_generator::Error>(())
/// ```
pub trait Play: Sync {
    /// All that decides how play goes on.
    type Position: Clone + Send + Sync;

    /// Positions with one key are one position, so this is also where symmetry is folded. Only the
    /// first that is reached is looked at: a hash that may collide is not a key.
    fn key(&self, position: &Self::Position) -> u64;

    /// The result for the player to move, if the game is over. Otherwise, who has no move loses.
    fn ended(&self, position: &Self::Position) -> Option<Outcome>;

    /// Pushes the position after each move, with the other player to move. `next` starts empty, and
    /// may get a position twice. It is never called where the game has [`ended`](Self::ended).
    fn moves(&self, position: &Self::Position, next: &mut Vec<Self::Position>);
}

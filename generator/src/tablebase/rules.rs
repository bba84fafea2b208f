//! The rules of a game or a puzzle with any kind of position.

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

    /// Positions with one key are one position, so this is also where symmetry is folded. Any one
    /// of them stands for all, so a hash that may collide is not a key.
    /// [`check`](crate::Retrograde::check) looks for such faults.
    fn key(&self, position: &Self::Position) -> u64;

    /// The result for the player to move, if the game is over. Otherwise, who has no move loses.
    fn ended(&self, position: &Self::Position) -> Option<Outcome>;

    /// Pushes the position after each move, with the other player to move. `next` starts empty, and
    /// may get a position twice. It is never called where the game has [`ended`](Self::ended).
    fn moves(&self, position: &Self::Position, next: &mut Vec<Self::Position>);

    /// Pushes each position from which one move leads here, and returns true. A game with cycles is
    /// then solved with no stored move. One without cycles gains nothing by it.
    ///
    /// `before` starts empty. It may get a position twice, and positions that are illegal, over or
    /// never reached, which are skipped. An illegal one must not have the key of one that is reached.
    fn unmoves(&self, _position: &Self::Position, _before: &mut Vec<Self::Position>) -> bool {
        false
    }
}

/// One player, who wants to reach a goal in the fewest moves.
/// [`Retrograde::distances`](crate::Retrograde::distances) solves it.
///
/// ```
/// use pregame_generator::{Puzzle, Retrograde};
///
/// /// Get a number below 100 down to 1, by taking 1 or halving.
/// struct DownToOne;
///
/// impl Puzzle for DownToOne {
///     type Position = u64;
///
///     fn key(&self, number: &u64) -> u64 {
///         *number
///     }
///
///     fn unmoves(&self, number: &u64, before: &mut Vec<u64>) {
///         before.extend([number + 1, number * 2].into_iter().filter(|&it| it < 100));
///     }
/// }
///
/// let distances = Retrograde::new(&DownToOne).keys_below(100).distances([1])?;
/// assert_eq!((distances.get(64), distances.get(63), distances.get(0)), (Some(6), Some(10), None));
/// # Ok::<(), pregame_generator::Error>(())
/// ```
pub trait Puzzle: Sync {
    /// All that decides which moves there are.
    type Position: Clone + Send + Sync;

    /// Positions with one key are one position. For a pattern database, make the pieces that
    /// the pattern ignores all alike, in the position and so in its key.
    fn key(&self, position: &Self::Position) -> u64;

    /// Pushes each position from which one move leads here. Where moves can be undone, these are
    /// the moves. `before` starts empty, and may get a position twice.
    fn unmoves(&self, position: &Self::Position, before: &mut Vec<Self::Position>);
}

/// Two players who each want the largest lead. Play must end.
/// [`Retrograde::scores`](crate::Retrograde::scores) solves it.
///
/// ```
/// use pregame_generator::{Retrograde, Scored, Turn};
///
/// /// Take the coin at either end of a row.
/// struct Coins(&'static [i32]);
///
/// impl Scored for Coins {
///     type Position = (usize, usize);
///
///     fn key(&self, &(start, end): &(usize, usize)) -> u64 {
///         (start * 100 + end) as u64
///     }
///
///     fn ended(&self, (start, end): &(usize, usize)) -> Option<i32> {
///         (start == end).then_some(0)
///     }
///
///     fn moves(&self, &(start, end): &(usize, usize), next: &mut Vec<Turn<(usize, usize)>>) {
///         next.push(Turn { to: (start + 1, end), gain: self.0[start], again: false });
///         next.push(Turn { to: (start, end - 1), gain: self.0[end - 1], again: false });
///     }
/// }
///
/// let coins = Coins(&[8, 15, 3, 7]);
/// let leads = Retrograde::new(&coins).scores([(0, 4)])?;
/// assert_eq!(leads.get(coins.key(&(0, 4))), Some(22 - 11));
/// # Ok::<(), pregame_generator::Error>(())
/// ```
pub trait Scored: Sync {
    /// All that decides the points still to be won. Those already won need not be in it.
    type Position: Clone + Send + Sync;

    /// Positions with one key are one position.
    fn key(&self, position: &Self::Position) -> u64;

    /// If the game is over, the points still due to the player to move, less the other's. A
    /// position that is not over and has no move is worth 0.
    fn ended(&self, position: &Self::Position) -> Option<i32>;

    /// Pushes each move. `next` starts empty. It is never called where the game has
    /// [`ended`](Self::ended).
    fn moves(&self, position: &Self::Position, next: &mut Vec<Turn<Self::Position>>);
}

/// A move in a [`Scored`] game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn<P> {
    /// The position after it.
    pub to: P,
    /// The points that the mover gains by it. Those that it gives the other player count as a loss.
    pub gain: i32,
    /// Whether the same player moves next.
    pub again: bool,
}

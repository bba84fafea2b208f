//! Wins by continuous threats, found by depth-first proof-number search.

mod guess;
mod moves;
mod proof_numbers;
mod prover;
mod transpositions;

use super::alloc::vec::Vec;
use super::renju::Exhausted;
use super::vcf::Search;
use super::{Board, Colour, Point, VcfError};
use prover::Prover;
use transpositions::TranspositionTable;

/// A search for a victory by continuous threats (VCT).
///
/// Every attacking move, a forced block too, must be a threat: a four, or a move after which a pass
/// would lose to at most [`threat_depth`](Self::threat_depth) fours. The defender may answer with
/// any legal move, a four of its own included, or pass.
///
/// The search is complete within its two depths. It holds at most 200 MiB.
///
/// ```
/// use pregame::gobang::{Board, Colour, Rule, Vct};
///
/// let mut board = Board::new(15, Rule::Freestyle)?;
/// for point in ["f8", "g8", "h9", "h10"] {
///     board.place(point.parse()?, Colour::Black)?;
/// }
///
/// // Two open threes at once, and then an open four.
/// let line = Vct::new().depth(2).solve(&board, Colour::Black)?.unwrap();
/// assert_eq!((line[0].to_string().as_str(), line.len()), ("h8", 3));
/// assert_eq!(Vct::new().depth(1).solve(&board, Colour::Black)?, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Vct {
    depth: usize,
    threat_depth: usize,
    shortest: bool,
    pub(super) max_positions: u64,
}

impl Vct {
    /// The [`depth`](Self::depth) of a new search.
    pub const DEFAULT_DEPTH: usize = 16;
    /// The [`threat_depth`](Self::threat_depth) of a new search.
    pub const DEFAULT_THREAT_DEPTH: usize = 3;
    /// The limit of a new search: some tens of seconds of work.
    pub const DEFAULT_MAX_POSITIONS: u64 = 100_000_000;

    /// A search with the default depths and limit.
    pub const fn new() -> Self {
        Self {
            depth: Self::DEFAULT_DEPTH,
            threat_depth: Self::DEFAULT_THREAT_DEPTH,
            shortest: false,
            max_positions: Self::DEFAULT_MAX_POSITIONS,
        }
    }

    /// How many moves the attacker has against any defence. Forced blocks count, and so does the
    /// four that cannot be stopped. The five does not.
    pub const fn depth(self, depth: usize) -> Self {
        Self { depth, ..self }
    }

    /// How many fours a threat may need. 0 admits only fours, and 1 admits open threes.
    pub const fn threat_depth(self, threat_depth: usize) -> Self {
        Self { threat_depth, ..self }
    }

    /// Whether to find a line at the least [`depth`](Self::depth) that wins, which takes longer.
    pub const fn shortest(self, shortest: bool) -> Self {
        Self { shortest, ..self }
    }

    /// How many positions the search may visit before it gives up, those of its searches for wins
    /// by fours included.
    pub const fn max_positions(self, max_positions: u64) -> Self {
        Self { max_positions, ..self }
    }

    /// One variation of a win for `attacker`, who is to move, or `None` if there is no win within
    /// the depths. Its first move wins against every defence, but need not be the fastest
    /// unless that was [asked for](Self::shortest).
    ///
    /// The line alternates attacker and defender. It ends with the attacker's move that makes five,
    /// or that leaves the defender no legal way to stop five, or no legal move at all.
    ///
    /// # Errors
    ///
    /// If the board already has a winner, or the search meets its limit.
    pub fn solve(&self, board: &Board, attacker: Colour) -> Result<Option<Vec<Point>>, VcfError> {
        Search::run(board, self.max_positions, |search| self.line(search, attacker))
    }

    fn prover<'a>(&self, search: &'a mut Search, attacker: Colour) -> Prover<'a> {
        Prover::new(search, attacker, self.threat_depth, TranspositionTable::new())
    }

    pub(super) fn line(
        &self,
        search: &mut Search,
        attacker: Colour,
    ) -> Result<Option<Vec<Point>>, Exhausted> {
        let line = self.prover(search, attacker).solve(self.depth)?;
        for depth in (0..self.depth).take_while(|_| self.shortest && line.is_some()) {
            if let Some(shorter) = self.prover(search, attacker).solve(depth)? {
                return Ok(Some(shorter));
            }
        }
        Ok(line)
    }

    /// Whether `attacker`, who is to move, wins.
    pub(super) fn wins(&self, search: &mut Search, attacker: Colour) -> Result<bool, Exhausted> {
        self.prover(search, attacker).gets_its_way(attacker, self.depth)
    }

    /// Whether `attacker` has just made a threat, and wins after every defence to it.
    pub(super) fn carries_on(
        &self,
        search: &mut Search,
        attacker: Colour,
    ) -> Result<bool, Exhausted> {
        Ok(!self.prover(search, attacker).gets_its_way(attacker.opponent(), self.depth)?)
    }
}

impl Default for Vct {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gobang::Rule;

    #[test]
    fn a_table_that_forgets_nearly_everything_changes_no_answer() {
        let mut board = Board::new(15, Rule::Renju).unwrap();
        for (colour, names) in [(Colour::Black, "f8 g8 h9 h10"), (Colour::White, "g9")] {
            names.split(' ').for_each(|name| board.place(name.parse().unwrap(), colour).unwrap());
        }
        let answers = [2, 3, 4, 5, 6].map(|depth| {
            let mut search = Search::new(&board, u64::MAX);
            let forgetful =
                Prover::new(&mut search, Colour::Black, 3, TranspositionTable::holding(1, 100));
            let line = forgetful.solve(depth).unwrap();
            let expected = Vct::new().depth(depth).solve(&board, Colour::Black).unwrap();
            assert_eq!(line.is_some(), expected.is_some(), "{depth}");
            line.inspect(|line| assert!(line.len() < 2 * depth)).is_some()
        });
        assert!(answers.contains(&true) && answers.contains(&false), "{answers:?}");
    }
}

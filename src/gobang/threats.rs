//! What the opponent threatens, and how to stop it.

use super::alloc::vec::Vec;
use super::renju::Exhausted;
use super::vcf::{Fives, Search};
use super::{Board, Colour, Point, Vcf, VcfError};

/// A win by fours that the opponent has if the side to move passes: the answer of [`Vcf::threat`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Threat {
    /// The opponent's win, as [`Vcf::solve`] gives it.
    pub line: Vec<Point>,
    /// Every legal move that makes five, or that makes no four and leaves the opponent no win by
    /// fours.
    pub defences: Vec<Point>,
    /// Every legal move that makes a four and leaves the opponent no five. These put the question
    /// off, and are not judged.
    pub fours: Vec<Point>,
}

impl Vcf {
    /// What `defender`, who is to move, is threatened with, or `None` if a pass would lose to no
    /// win by fours. Its points are listed by column and then by row.
    ///
    /// # Errors
    ///
    /// If the board already has a winner, or the searches together meet the limit.
    ///
    /// ```
    /// use pregame::gobang::{Board, Colour, Rule, Vcf};
    ///
    /// let mut board = Board::new(15, Rule::Standard)?;
    /// for point in ["g8", "h8", "i8"] {
    ///     board.place(point.parse()?, Colour::Black)?;
    /// }
    /// let threat = Vcf::new().threat(&board, Colour::White)?.unwrap();
    /// assert_eq!(format!("{:?}", threat.defences), "[f8, j8]");
    /// assert_eq!(Vcf::new().threat(&board, Colour::Black)?, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn threat(&self, board: &Board, defender: Colour) -> Result<Option<Threat>, VcfError> {
        Search::run(board, self.max_positions, |search| threat(search, defender, self.shortest))
    }
}

fn threat(
    search: &mut Search,
    defender: Colour,
    shortest: bool,
) -> Result<Option<Threat>, Exhausted> {
    let (attacker, rule) = (defender.opponent(), search.rule);
    if !search.wins(attacker, shortest)? {
        return Ok(None);
    }
    let mut threat = Threat { line: search.line.clone(), defences: Vec::new(), fours: Vec::new() };
    let fives = Fives::of(&search.lines, rule, attacker);
    let spoilers = if fives == Fives::None { Some(search.spoilers()?) } else { None };
    for point in Point::all(search.lines.side()) {
        if !search.lines.is_empty(point) {
            continue;
        }
        let leaves_no_five = fives == Fives::None || fives == Fives::One(point);
        if search.lines.makes_five(point, rule, defender) {
            threat.defences.push(point);
        } else if !leaves_no_five || !search.is_legal(point, defender)? {
            continue;
        } else if search.fives_through(point, defender) != Fives::None {
            threat.fours.push(point);
        } else if spoilers.as_ref().is_none_or(|spoilers| spoilers.contains(point)) {
            search.lines.toggle(point, defender);
            if !search.wins(attacker, false)? {
                threat.defences.push(point);
            }
            search.lines.toggle(point, defender);
        }
    }
    Ok(Some(threat))
}

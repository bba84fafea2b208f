//! What the opponent threatens, and how to stop it.

use super::alloc::vec::Vec;
use super::point_set::PointSet;
use super::renju::Exhausted;
use super::vcf::{Fives, Search};
use super::{Board, Colour, Point, Vcf, VcfError, Vct};

/// A win that the opponent has if the side to move passes: by fours from [`Vcf::threat`], and by
/// threats from [`Vct::threat`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Threat {
    /// The opponent's win, as `solve` gives it.
    pub line: Vec<Point>,
    /// Every legal move that makes five, or that makes no four and leaves the opponent no such
    /// win.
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
        Search::run(board, self.max_positions, |search| {
            let attacker = defender.opponent();
            if !search.wins(attacker, self.shortest)? {
                return Ok(None);
            }
            let line = search.line.clone();
            let has_five = Fives::of(&search.lines, search.rule, attacker) != Fives::None;
            let spoilers = (!has_five).then(|| search.spoilers()).transpose()?;
            threat(search, defender, line, spoilers, &|search| search.wins(attacker, false))
                .map(Some)
        })
    }
}

impl Vct {
    /// As [`Vcf::threat`], for wins by threats within the depths. It searches once for each empty
    /// point, so it takes far longer than [`solve`](Self::solve).
    ///
    /// # Errors
    ///
    /// If the board already has a winner, or the searches together meet the limit.
    ///
    /// ```
    /// use pregame::gobang::{Board, Colour, Rule, Vct};
    ///
    /// let mut board = Board::new(15, Rule::Freestyle)?;
    /// for point in ["f8", "g8", "h9", "h10"] {
    ///     board.place(point.parse()?, Colour::Black)?;
    /// }
    /// let threat = Vct::new().depth(2).threat(&board, Colour::White)?.unwrap();
    /// assert!(threat.line.len() == 3 && !threat.defences.contains(&"a1".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn threat(&self, board: &Board, defender: Colour) -> Result<Option<Threat>, VcfError> {
        Search::run(board, self.max_positions, |search| {
            let attacker = defender.opponent();
            let Some(line) = self.line(search, attacker)? else { return Ok(None) };
            threat(search, defender, line, None, &|search| self.wins(search, attacker)).map(Some)
        })
    }
}

/// The answers to the threatened `line`. If there are `spoilers`, no other point is a defence.
fn threat(
    search: &mut Search,
    defender: Colour,
    line: Vec<Point>,
    spoilers: Option<PointSet>,
    attacker_wins: &dyn Fn(&mut Search) -> Result<bool, Exhausted>,
) -> Result<Threat, Exhausted> {
    let (rule, mut threat) =
        (search.rule, Threat { line, defences: Vec::new(), fours: Vec::new() });
    let fives = Fives::of(&search.lines, rule, defender.opponent());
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
            if !attacker_wins(search)? {
                threat.defences.push(point);
            }
            search.lines.toggle(point, defender);
        }
    }
    Ok(threat)
}

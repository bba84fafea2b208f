//! Where a game's forced wins came and went.

use super::renju::Exhausted;
use super::vcf::{Fives, Search};
use super::{Board, Colour, Point, Vcf, VcfError, Vct};

/// Plays a game through, and judges each move by the wins before and after it: those by fours,
/// or those [by threats](Self::by_threats).
///
/// ```
/// use pregame::gobang::Colour::{Black, White};
/// use pregame::gobang::{Board, Review, Rule};
///
/// let mut review = Review::new(Board::new(15, Rule::Renju)?);
/// for (colour, point) in [(Black, "g8"), (White, "a1"), (Black, "h8"), (White, "a3"), (Black, "i8")] {
///     review.play(colour, Some(point.parse()?))?;
/// }
/// // White ignores the open three, and so does Black.
/// assert!(review.play(White, Some("o1".parse()?))?.allowed_win);
/// assert!(review.play(Black, Some("o15".parse()?))?.missed_win);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Review {
    board: Board,
    max_positions: u64,
    by_threats: Option<Vct>,
    /// Who is next, and whether that player has a win: the last move's `allowed_win`.
    next: Option<(Colour, bool)>,
}

/// What a [`Review`] says of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Judgement {
    /// Before the move, its player had a win.
    pub had_win: bool,
    /// There was such a win, and the move does not carry it on: it is forbidden, or it makes no
    /// five and leaves no four that still wins by fours. By threats, it is no threat, or some defence
    /// to it leaves no win by threats. The player may yet win another way.
    pub missed_win: bool,
    /// After the move, the opponent has a win, whether or not any move could stop it.
    pub allowed_win: bool,
}

impl Review {
    /// A review of the moves that follow this position.
    #[must_use]
    pub const fn new(board: Board) -> Self {
        Self { board, max_positions: Vcf::DEFAULT_MAX_POSITIONS, by_threats: None, next: None }
    }

    /// Judges by the wins that `search` finds, and takes its limit for each move, in place of any
    /// that was set before.
    #[must_use]
    pub const fn by_threats(self, search: Vct) -> Self {
        Self { max_positions: search.max_positions, by_threats: Some(search), next: None, ..self }
    }

    /// How many positions the searches for each move may visit.
    #[must_use]
    pub const fn max_positions(self, max_positions: u64) -> Self {
        Self { max_positions, ..self }
    }

    /// The position after the moves so far.
    #[must_use]
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// Plays a move, or with no point a pass, and judges it.
    ///
    /// # Errors
    ///
    /// If the board already has a winner or the point cannot be played, which changes nothing. Or
    /// if a search meets the limit: the move is then played, so the review can go on.
    pub fn play(&mut self, colour: Colour, point: Option<Point>) -> Result<Judgement, VcfError> {
        let mut search = Search::of_unfinished(&self.board, self.max_positions)?;
        if let Some(point) = point {
            self.board.place(point, colour).map_err(VcfError::Move)?;
        }
        let known = self.next.take().filter(|next| next.0 == colour).map(|next| next.1);
        let judgement = judge(&mut search, self.by_threats.as_ref(), colour, point, known)
            .map_err(|_| VcfError::Limit(self.max_positions))?;
        self.next = Some((colour.opponent(), judgement.allowed_win));
        Ok(judgement)
    }
}

fn judge(
    search: &mut Search,
    by_threats: Option<&Vct>,
    colour: Colour,
    point: Option<Point>,
    had_win: Option<bool>,
) -> Result<Judgement, Exhausted> {
    let wins = |search: &mut Search, colour| match by_threats {
        Some(vct) => vct.wins(search, colour),
        None => search.wins(colour, false),
    };
    let had_win = had_win.map_or_else(|| wins(search, colour), Ok)?;
    let mut is_legal = true;
    if let Some(point) = point {
        if search.lines.makes_five(point, search.rule, colour) {
            return Ok(Judgement { had_win, missed_win: false, allowed_win: false });
        }
        is_legal = search.is_legal(point, colour)?;
        search.lines.toggle(point, colour);
    }
    if let Some(vct) = by_threats {
        // Both players cannot win, so a win that is carried on spares the longest search.
        let is_kept = had_win && is_legal && vct.carries_on(search, colour)?;
        let allowed_win = !is_kept && wins(search, colour.opponent())?;
        return Ok(Judgement { had_win, missed_win: had_win && !is_kept, allowed_win });
    }
    let allowed_win = wins(search, colour.opponent())?;
    let missed_win = had_win && (!is_legal || allowed_win || !wins_after_block(search, colour)?);
    Ok(Judgement { had_win, missed_win, allowed_win })
}

/// Whether `attacker` has a four, and wins by fours after it. The defender has no five to make.
fn wins_after_block(search: &mut Search, attacker: Colour) -> Result<bool, Exhausted> {
    match Fives::of(&search.lines, search.rule, attacker) {
        Fives::One(block) if search.is_legal(block, attacker.opponent())? => {
            search.lines.toggle(block, attacker.opponent());
            search.wins(attacker, false)
        }
        fives => Ok(fives != Fives::None),
    }
}

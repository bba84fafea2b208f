//! The points where one more stone might change a search's answer. Everywhere else it cannot, so
//! callers try these points alone and are still complete.

use super::Fives;
use super::search::{Search, Start};
use crate::gobang::Point;
use crate::gobang::gaps::Making;
use crate::gobang::point_set::PointSet;
use crate::gobang::renju::{self, Exhausted};

impl Search {
    /// Holds every point where a defender's stone spoils the win that was just found, except by
    /// making a four or five at once.
    ///
    /// The stone must take a point of the line or of its last fives, turn a block into a four,
    /// forbid one of Black's attacks, or allow Black's last block.
    pub fn spoilers(&mut self) -> Result<PointSet, Exhausted> {
        let (attacker, defender) = (self.attacker, self.attacker.opponent());
        let (mut lines, mut points) = (self.lines.clone(), PointSet::EMPTY);
        let positions_left = &mut self.positions_left;
        points.extend(self.line.iter().copied());
        for pair in self.line.chunks(2) {
            let attack = pair[0];
            if self.rule.restricts(attacker) && renju::is_suspect(&lines, attack) {
                renju::add_grounds(&mut lines, attack, &mut points, positions_left)?;
            }
            lines.toggle(attack, attacker);
            if let Some(&block) = pair.get(1) {
                lines.toggle(block, defender);
                lines.add_gaps(&mut points, block, defender, Making::Four);
                continue;
            }
            lines.add_gaps(&mut points, attack, attacker, Making::Five);
            if let Fives::One(forbidden) = Fives::through(&lines, attack, self.rule, attacker) {
                renju::add_grounds(&mut lines, forbidden, &mut points, positions_left)?;
            }
        }
        Ok(points)
    }

    /// `None` if the attacker wins by at most so many fours. Otherwise it holds every point that
    /// makes a four, or where one more attacking stone gives such a win.
    ///
    /// That win must leave this search's tree somewhere: by a four that uses the stone, because the
    /// stone stops a counter-four, or because it changes a ruling on a foul.
    pub fn helpers(&mut self, start: &Start, fours: usize) -> Result<Option<PointSet>, Exhausted> {
        self.helpers = Some(self.lines.gaps(start.attacker, Making::Three));
        let wins = self.wins_within(start, fours)?;
        Ok(self.helpers.take().filter(|_| !wins))
    }

    /// Follows a four and its block, which stand on the board and give the defender `counter`.
    #[inline]
    pub(super) fn note_exchange(&mut self, attack: Point, block: Point, counter: Fives) {
        if let Some(helpers) = &mut self.helpers {
            self.lines.add_gaps(helpers, attack, self.attacker, Making::Three);
            if counter != Fives::None {
                self.lines.add_gaps(helpers, block, self.attacker.opponent(), Making::Five);
            }
        }
    }

    /// Follows a ruling on `point` that one more stone might turn in the attacker's favour.
    pub(super) fn note_ruling(&mut self, point: Point) -> Result<(), Exhausted> {
        let Some(helpers) = &mut self.helpers else { return Ok(()) };
        renju::add_grounds(&mut self.lines, point, helpers, &mut self.positions_left)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gobang::{Board, Colour, Rule};

    const BOARDS: usize = 5000;

    /// A crowded board on which nobody has a four. Most are renju, whose fouls are the rare cases.
    fn random_search(rng: &mut fastrand::Rng) -> Search {
        let rule = [Rule::Freestyle, Rule::Standard].get(rng.usize(..8)).unwrap_or(&Rule::Renju);
        let board = Board::new(rng.usize(8..=11), *rule).unwrap();
        let (mut search, white_share) = (Search::new(&board, u64::MAX), rng.f64() * 0.6);
        for _ in 0..rng.usize(15..45) {
            let point = Point::new(rng.usize(..board.size()), rng.usize(..board.size())).unwrap();
            let colour = if rng.f64() < white_share { Colour::White } else { Colour::Black };
            if search.lines.is_empty(point) && search.fives_through(point, colour) == Fives::None {
                search.lines.toggle(point, colour);
            }
        }
        search
    }

    #[test]
    fn a_stone_outside_a_zone_changes_no_answer() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..BOARDS {
            let (mut search, fours) = (random_search(&mut rng), rng.usize(1..=3));
            let attacker = if rng.bool() { Colour::Black } else { Colour::White };
            let helpers = search.helpers(&search.start(attacker), fours).unwrap();
            let (wins, colour, zone) = match helpers {
                Some(helpers) => (false, attacker, helpers),
                None => (true, attacker.opponent(), search.spoilers().unwrap()),
            };
            for point in Point::all(search.lines.side()).filter(|&point| !zone.contains(point)) {
                if search.lines.is_empty(point)
                    && search.fives_through(point, colour) == Fives::None
                {
                    search.lines.toggle(point, colour);
                    let start = search.start(attacker);
                    assert_eq!(
                        search.wins_within(&start, fours).unwrap(),
                        wins,
                        "{colour} {point}"
                    );
                    search.lines.toggle(point, colour);
                }
            }
        }
    }
}

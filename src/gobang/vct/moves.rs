//! The moves worth trying in a position. Every move that is left out is sure to fail.

use super::guess::Candidate;
use super::prover::{Prover, ThreatNode};
use crate::gobang::Point;
use crate::gobang::alloc::vec;
use crate::gobang::alloc::vec::Vec;
use crate::gobang::point_set::PointSet;
use crate::gobang::renju::Exhausted;
use crate::gobang::vcf::Fives;

impl Prover<'_> {
    /// `None` if the player to move gets its way with no more search.
    pub fn moves(&mut self, node: ThreatNode) -> Result<Option<Vec<Candidate>>, Exhausted> {
        let is_attacking = node.mover == self.attacker;
        match node.fives {
            Fives::Many(_) => Ok(Some(vec![])),
            Fives::One(block) if !self.search.is_legal(block, node.mover)? => Ok(Some(vec![])),
            _ if node.moves_left == 0 => Ok(is_attacking.then(Vec::new)),
            Fives::One(point) => Ok(Some(vec![Candidate::forced(point)])),
            Fives::None if is_attacking => self.attacks(node),
            Fives::None => self.defences(node),
        }
    }

    /// How many fours a threat can usefully need, if so many moves are left after it.
    fn threat_depth_with(&self, moves_left: usize) -> usize {
        if moves_left < 2 { self.threat_depth.min(moves_left) } else { self.threat_depth }
    }

    /// A defence that loses to this many fours needs no node. Looking a little deeper than a threat
    /// does saves more than it costs.
    pub fn closing_fours(&self, node: ThreatNode) -> usize {
        self.threat_depth.saturating_add(2).min(node.moves_left)
    }

    /// Every legal threat, and some moves that [`defences`](Self::defences) will find to be none.
    fn attacks(&mut self, node: ThreatNode) -> Result<Option<Vec<Candidate>>, Exhausted> {
        let start = self.search.start(self.attacker);
        if node.moves_left == 1 {
            return Ok((!self.search.wins_within(&start, 1)?).then(Vec::new));
        }
        let fours = self.threat_depth_with(node.moves_left - 1);
        let candidates = match self.search.helpers(&start, fours)? {
            Some(helpers) => helpers,
            None if self.search.fours_in_line() <= node.moves_left => return Ok(None),
            None if self.search.wins_within(&start, node.moves_left)? => return Ok(None),
            // A win by fours that is too slow makes a threat of nearly any move.
            None => self.everywhere(),
        };
        let mut attacks = Vec::with_capacity(64);
        for point in candidates.points() {
            if self.search.lines.is_empty(point) && self.search.is_legal(point, node.mover)? {
                attacks.push(Candidate::attack(self.search, point, self.attacker));
            }
        }
        Ok(Some(attacks))
    }

    /// `None` also if the attacker's last move was no threat.
    fn defences(&mut self, node: ThreatNode) -> Result<Option<Vec<Candidate>>, Exhausted> {
        let (start, defender) = (self.search.start(self.attacker), node.mover);
        let threat_depth = self.threat_depth_with(node.moves_left);
        let fours = threat_depth.min(node.moves_left);
        let mut candidates = if self.search.wins_within(&start, fours)? {
            self.search.spoilers()?
        } else if fours < threat_depth
            && self.search.wins_within(&start, threat_depth)?
            && self.succeeds(node.after_pass())?
        {
            // The threatened fours are too slow, and nothing shows what stops the faster win.
            self.everywhere()
        } else {
            return Ok(None);
        };
        let counter = self.search.start(defender);
        // The search would find a counter-attack itself, but a short one is cheaper to see here.
        if self.search.wins_within(&counter, 2)? {
            return Ok(None);
        }
        candidates.extend(counter.fours.points());
        let mut defences = Vec::new();
        for point in candidates.points() {
            if !self.search.lines.is_empty(point) || !self.search.is_legal(point, defender)? {
                continue;
            }
            let is_four = self.search.fives_through(point, defender) != Fives::None;
            self.search.lines.toggle(point, defender);
            let loses = !is_four && self.search.wins_within(&start, self.closing_fours(node))?;
            self.search.lines.toggle(point, defender);
            if !loses {
                defences.push(Candidate::defence(self.search, point, is_four));
            }
        }
        Ok(Some(defences))
    }

    fn everywhere(&self) -> PointSet {
        let mut points = PointSet::EMPTY;
        points.extend(Point::all(self.search.lines.side()));
        points
    }
}

//! Depth-first proof-number search. Each level fills a point or passes, so the board bounds its
//! depth, and no position can come round again.

use super::guess::Candidate;
use super::proof_numbers::{BestChild, ProofNumbers};
use super::transpositions::{StoredMoves, TranspositionTable};
use crate::gobang::alloc::vec;
use crate::gobang::alloc::vec::Vec;
use crate::gobang::renju::{self, Exhausted};
use crate::gobang::vcf::{Fives, Key, Search, Start};
use crate::gobang::{Colour, Point};

/// A position in which the player to move has no five to make.
#[derive(Clone, Copy)]
pub(super) struct ThreatNode {
    /// The attacker's stones tell how many moves are left, so this settles the other fields.
    key: Key,
    pub mover: Colour,
    /// Where the other player would make five.
    pub fives: Fives,
    /// The attacker's moves.
    pub moves_left: usize,
}

impl ThreatNode {
    pub fn after_pass(self) -> Self {
        Self { key: self.key.turned(), mover: self.mover.opponent(), ..self }
    }

    fn key_after(self, point: Point) -> Key {
        self.key.with(point, self.mover).turned()
    }
}

pub(super) struct Prover<'a> {
    pub search: &'a mut Search,
    pub attacker: Colour,
    pub threat_depth: usize,
    table: TranspositionTable,
    /// The moves of each node on the path, end to end. Their numbers are kept here as well as in the
    /// table, so that the search gets on even if the table forgets them.
    children: Vec<(Point, ProofNumbers)>,
}

impl<'a> Prover<'a> {
    pub fn new(
        search: &'a mut Search,
        attacker: Colour,
        threat_depth: usize,
        table: TranspositionTable,
    ) -> Self {
        Self { search, attacker, threat_depth, table, children: Vec::new() }
    }

    /// The first position of a search. `Err` has a five that the `mover` can make at once.
    fn turn_of(&self, mover: Colour, moves_left: usize) -> Result<ThreatNode, Point> {
        let fives = |colour| Fives::of(&self.search.lines, self.search.rule, colour);
        let node =
            ThreatNode { key: Key::start(0), mover, fives: fives(mover.opponent()), moves_left };
        fives(mover).first().map_or(Ok(node), Err)
    }

    /// Whether `mover` gets its way, if the attacker has so many moves.
    pub fn gets_its_way(mut self, mover: Colour, depth: usize) -> Result<bool, Exhausted> {
        self.turn_of(mover, depth).map_or(Ok(true), |root| self.succeeds(root))
    }

    /// A winning line for the attacker, who is to move.
    pub fn solve(mut self, depth: usize) -> Result<Option<Vec<Point>>, Exhausted> {
        let root = match self.turn_of(self.attacker, depth) {
            Ok(root) => root,
            Err(five) => return Ok(Some(vec![five])),
        };
        let start = self.search.lines.clone();
        let line = self.succeeds(root)?.then(|| self.line(root)).transpose();
        self.search.lines = start;
        line
    }

    /// Whether the player to move gets its way.
    pub fn succeeds(&mut self, node: ThreatNode) -> Result<bool, Exhausted> {
        Ok(self.explore(node, ProofNumbers::UNBOUNDED)?.0 == ProofNumbers::PROVED)
    }

    /// Searches until a number meets its threshold. Gives the numbers, and the best move if any.
    fn explore(
        &mut self,
        node: ThreatNode,
        thresholds: ProofNumbers,
    ) -> Result<(ProofNumbers, Option<Point>), Exhausted> {
        let positions_before = self.search.positions_left;
        renju::visit(&mut self.search.positions_left)?;
        let known = self.table.get(node.key).copied().unwrap_or_default();
        let moves = match self.table.moves(known.moves) {
            Some(_) => Some(known.moves),
            None => self.moves(node)?.map(|moves| self.table.keep(&moves)),
        };
        let (numbers, best) = match moves {
            Some(moves) => self.explore_moves(node, moves, thresholds)?,
            None => (ProofNumbers::PROVED, None),
        };
        let work = known.work + (positions_before - self.search.positions_left);
        self.table.insert(node.key, numbers, work, moves.unwrap_or_default());
        Ok((numbers, best))
    }

    fn explore_moves(
        &mut self,
        node: ThreatNode,
        moves: StoredMoves,
        thresholds: ProofNumbers,
    ) -> Result<(ProofNumbers, Option<Point>), Exhausted> {
        let first = self.children.len();
        let child = |it: &Candidate| {
            let known = self.table.get(node.key_after(it.point));
            (it.point, known.map_or(it.guess(), |entry| entry.numbers))
        };
        self.children.extend(self.table.moves(moves).unwrap_or_default().iter().map(child));
        loop {
            let choice = BestChild::among(self.children[first..].iter().map(|child| child.1));
            let best = self.children.get(first + choice.index).map(|child| child.0);
            let Some(point) = best.filter(|_| choice.numbers.is_below(thresholds)) else {
                self.children.truncate(first);
                return Ok((choice.numbers, best));
            };
            let next = self.play(node, point);
            self.children[first + choice.index].1 =
                self.explore(next, choice.thresholds(thresholds))?.0;
            self.search.lines.toggle(point, node.mover);
        }
    }

    fn play(&mut self, node: ThreatNode, point: Point) -> ThreatNode {
        self.search.lines.toggle(point, node.mover);
        ThreatNode {
            key: node.key_after(point),
            mover: node.mover.opponent(),
            fives: self.search.fives_through(point, node.mover),
            moves_left: node.moves_left - usize::from(node.mover == self.attacker),
        }
    }

    /// One variation from a position that the attacker, to move, wins.
    fn line(&mut self, mut node: ThreatNode) -> Result<Vec<Point>, Exhausted> {
        let mut line = Vec::new();
        loop {
            // The defences leave out whatever loses to these fours.
            let start = Start { forced: node.fives.first(), ..self.search.start(self.attacker) };
            if self.search.wins_within(&start, self.closing_fours(node))? {
                return Ok([line, self.search.line.clone()].concat());
            }
            let Some(attack) = self.explore(node, ProofNumbers::UNBOUNDED)?.1 else {
                // It was settled by a win by fours, which the search still holds.
                return Ok([line, self.search.line.clone()].concat());
            };
            line.push(attack);
            node = self.play(node, attack);
            let Some(defence) = self.stubbornest_defence(node)? else { return Ok(line) };
            line.push(defence);
            node = self.play(node, defence);
        }
    }

    /// The defence that took the most work to beat, or else one that gets in the way of the threat.
    fn stubbornest_defence(&mut self, node: ThreatNode) -> Result<Option<Point>, Exhausted> {
        let defences = self.moves(node)?.unwrap_or_default();
        let work = |&point: &Point| self.table.get(node.key_after(point)).map(|it| it.work);
        let stubbornest = defences.iter().map(|it| it.point).max_by_key(work);
        if stubbornest.is_some() || node.fives != Fives::None {
            return Ok(stubbornest);
        }
        self.search.wins_within(&self.search.start(self.attacker), self.threat_depth)?;
        let threat = self.search.line.clone();
        for point in threat.into_iter().chain(Point::all(self.search.lines.side())) {
            if self.search.lines.is_empty(point) && self.search.is_legal(point, node.mover)? {
                return Ok(Some(point));
            }
        }
        Ok(None)
    }
}

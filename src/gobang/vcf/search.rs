//! The depth-first search. Each level fills two points, so it is at most 338 deep.

use core::ops::Range;

use super::failures::{Allowance, Failures};
use super::{Fives, Key};
use crate::gobang::alloc::vec::Vec;
use crate::gobang::gaps::Making;
use crate::gobang::lines::Lines;
use crate::gobang::point_set::PointSet;
use crate::gobang::renju::{self, Exhausted};
use crate::gobang::{Board, Colour, Direction, Point, Rule};

pub(super) const UNLIMITED: Allowance = Allowance::MAX;

/// What a pass of the search spends its budget on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cost {
    /// Fours that are neither forced nor built on the attacker's last stone.
    Jumps,
    /// Fours that are blocked.
    Fours,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Finding {
    Won,
    /// No budget would win.
    Failed,
    OverBudget,
}

/// A move that makes a four, and the points that then make five.
#[derive(Clone, Copy)]
struct Attack {
    point: Point,
    fives: Fives,
}

/// Where a search starts: the attacker is to move, and has no five to make.
pub(in crate::gobang) struct Start {
    pub attacker: Colour,
    /// Holds every point that makes a four. It stays true when the defender gains a stone.
    pub fours: PointSet,
    /// The point of the defender's four.
    pub forced: Option<Point>,
}

/// A position with the attacker to move, and no five for the attacker to make.
struct Node {
    key: Key,
    /// Where [`Search::attacks`] holds every move that makes a four here.
    attacks: Range<usize>,
    /// The attacks before this one are built on the attacker's last stone.
    first_jump: usize,
    /// The point of the defender's four.
    forced: Option<Point>,
}

/// A board on which any number of searches run, for either colour, from one stock of positions.
/// Once that is exhausted, the stones on `lines` mean nothing.
pub(in crate::gobang) struct Search {
    pub lines: Lines,
    pub rule: Rule,
    pub positions_left: u64,
    /// The win that the last search found.
    pub line: Vec<Point>,
    pub(super) attacker: Colour,
    /// While it is there, it gathers the points where one more attacking stone might matter.
    pub(super) helpers: Option<PointSet>,
    /// The attacks of each node on the path, end to end.
    attacks: Vec<Attack>,
    failures: Failures,
    cost: Cost,
}

impl Search {
    pub fn new(board: &Board, max_positions: u64) -> Self {
        Self {
            lines: board.lines.clone(),
            rule: board.rule(),
            positions_left: max_positions,
            line: Vec::new(),
            attacker: Colour::Black,
            helpers: None,
            attacks: Vec::with_capacity(256),
            failures: Failures::new(),
            cost: Cost::Jumps,
        }
    }

    /// For a position where neither player has a four.
    #[inline]
    pub fn start(&self, attacker: Colour) -> Start {
        Start { attacker, fours: self.lines.gaps(attacker, Making::Four), forced: None }
    }

    /// Whether the attacker wins under one of these rising budgets.
    pub(super) fn passes(
        &mut self,
        start: &Start,
        cost: Cost,
        budgets: impl IntoIterator<Item = Allowance>,
    ) -> Result<bool, Exhausted> {
        (self.attacker, self.cost) = (start.attacker, cost);
        self.attacks.clear();
        start.fours.points().for_each(|point| self.consider(point));
        let (key, attacks) = (self.failures.forget(), 0..self.attacks.len());
        let root = Node { key, first_jump: attacks.end, attacks, forced: start.forced };
        for budget in budgets {
            match self.attack(&root, budget)? {
                Finding::OverBudget => {}
                Finding::Failed => break,
                Finding::Won => {
                    self.line.reverse();
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// A win leaves its line last move first.
    fn attack(&mut self, node: &Node, budget: Allowance) -> Result<Finding, Exhausted> {
        renju::visit(&mut self.positions_left)?;
        let answers_four = |point| node.forced.is_none_or(|forced| forced == point);
        for index in node.attacks.clone() {
            let Attack { point, fives } = self.attacks[index];
            if answers_four(point)
                && self.is_unstoppable(point, fives)?
                && self.may_attack(point)?
            {
                self.line.clear();
                self.line.push(point);
                return Ok(Finding::Won);
            }
        }
        let mut outcome = Finding::Failed;
        for index in node.attacks.clone() {
            let Attack { point, fives: Fives::One(block) } = self.attacks[index] else { continue };
            if !answers_four(point) {
                continue;
            }
            let is_jump = index >= node.first_jump && node.forced.is_none();
            let is_charged = budget != UNLIMITED && (is_jump || self.cost == Cost::Fours);
            let Some(budget) = budget.checked_sub(is_charged.into()) else {
                return Ok(Finding::OverBudget);
            };
            match self.exchange(node, point, block, budget)? {
                Finding::Won => {
                    self.line.extend([block, point]);
                    return Ok(Finding::Won);
                }
                Finding::OverBudget => outcome = Finding::OverBudget,
                Finding::Failed => {}
            }
        }
        Ok(outcome)
    }

    /// Plays a four and its block, and attacks again.
    fn exchange(
        &mut self,
        node: &Node,
        point: Point,
        block: Point,
        budget: Allowance,
    ) -> Result<Finding, Exhausted> {
        let defender = self.attacker.opponent();
        let key = node.key.with(point, self.attacker).with(block, defender);
        match self.failures.get(key) {
            Some(UNLIMITED) => return Ok(Finding::Failed),
            Some(spent) if spent >= budget => return Ok(Finding::OverBudget),
            _ if !self.may_attack(point)? => return Ok(Finding::Failed),
            _ => {}
        }
        self.lines.toggle(point, self.attacker);
        self.lines.toggle(block, defender);
        let counter = self.fives_through(block, defender);
        self.note_exchange(point, block, counter);
        let outcome = match counter {
            Fives::Many(_) => Finding::Failed,
            _ => {
                let child = self.child(node, [point, block], key, counter.first());
                let outcome = self.attack(&child, budget)?;
                self.attacks.truncate(child.attacks.start);
                outcome
            }
        };
        self.lines.toggle(point, self.attacker);
        self.lines.toggle(block, defender);
        self.failures.insert(key, if outcome == Finding::Failed { UNLIMITED } else { budget });
        Ok(outcome)
    }

    /// A four that `parent` did not have must use the attacker's `last` stone.
    fn child(
        &mut self,
        parent: &Node,
        [last, block]: [Point; 2],
        key: Key,
        forced: Option<Point>,
    ) -> Node {
        let start = self.attacks.len();
        let patterns = self.lines.patterns(last, self.rule, self.attacker);
        for (direction, pattern) in Direction::ALL.into_iter().zip(patterns) {
            pattern.fours().for_each(|steps| self.consider(last.along(direction, steps)));
        }
        let first_jump = self.attacks.len();
        for index in parent.attacks.clone() {
            let old @ Attack { point, fives } = self.attacks[index];
            let is_unblocked = matches!(fives, Fives::One(five) if five != block && point != block);
            if is_unblocked && !point.sees(last) {
                self.attacks.push(old);
            } else if self.attacks[start..first_jump].iter().all(|new| new.point != point) {
                self.consider(point);
            }
        }
        Node { key, attacks: start..self.attacks.len(), first_jump, forced }
    }

    /// Adds `point` to the attacks if it makes a four.
    #[inline]
    fn consider(&mut self, point: Point) {
        if self.lines.is_empty(point) {
            let fives = self.fives_through(point, self.attacker);
            if fives != Fives::None {
                self.attacks.push(Attack { point, fives });
            }
        }
    }

    #[inline]
    pub fn fives_through(&self, point: Point, colour: Colour) -> Fives {
        Fives::through(&self.lines, point, self.rule, colour)
    }

    /// Whether `colour` may play on the empty `point`.
    #[inline]
    pub fn is_legal(&mut self, point: Point, colour: Colour) -> Result<bool, Exhausted> {
        Ok(!self.rule.restricts(colour)
            || renju::foul(&mut self.lines, point, &mut self.positions_left)?.is_none())
    }

    fn may_attack(&mut self, point: Point) -> Result<bool, Exhausted> {
        let is_legal = self.is_legal(point, self.attacker)?;
        if !is_legal {
            self.note_ruling(point)?;
        }
        Ok(is_legal)
    }

    #[inline]
    fn is_unstoppable(&mut self, point: Point, fives: Fives) -> Result<bool, Exhausted> {
        match fives {
            Fives::One(block) if self.rule.restricts(self.attacker.opponent()) => {
                // White's stone can only take away from Black's shapes.
                if !renju::is_suspect(&self.lines, block) {
                    return Ok(false);
                }
                self.lines.toggle(point, self.attacker);
                self.note_ruling(block)?;
                let is_legal = self.is_legal(block, Colour::Black)?;
                self.lines.toggle(point, self.attacker);
                Ok(!is_legal)
            }
            _ => Ok(matches!(fives, Fives::Many(_))),
        }
    }
}

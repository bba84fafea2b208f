//! The depth-first search. Each level fills two points, so it is at most 338 deep.

use core::ops::Range;

use super::failures::{Budget, Failures, Key};
use crate::gobang::alloc::vec;
use crate::gobang::alloc::vec::Vec;
use crate::gobang::lines::Lines;
use crate::gobang::renju::{self, Exhausted};
use crate::gobang::{Board, Colour, Direction, Point, Rule, Shape};

const UNLIMITED: Budget = Budget::MAX;

/// What a pass of the search spends its budget on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cost {
    /// Fours that are neither forced nor built on the attacker's last stone.
    Jumps,
    /// Fours that are blocked.
    Fours,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Won,
    /// No budget would win.
    Failed,
    OverBudget,
}

/// How many points make five for a player.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fives {
    None,
    One(Point),
    Many,
}

impl Fives {
    #[inline]
    fn and(self, point: Point) -> Self {
        if self == Self::None { Self::One(point) } else { Self::Many }
    }
}

/// A move that makes a four, and the points that then make five.
#[derive(Clone, Copy)]
struct Attack {
    point: Point,
    fives: Fives,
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

pub(super) struct Search<'a> {
    board: &'a Board,
    lines: Lines,
    rule: Rule,
    attacker: Colour,
    /// The attacks of each node on the path, end to end.
    attacks: Vec<Attack>,
    failures: Failures,
    cost: Cost,
    /// The winning line, last move first.
    line: Vec<Point>,
    positions_left: u64,
}

impl<'a> Search<'a> {
    pub fn new(board: &'a Board, attacker: Colour, max_positions: u64) -> Self {
        Self {
            board,
            lines: board.lines.clone(),
            rule: board.rule(),
            attacker,
            attacks: Vec::with_capacity(256),
            failures: Failures::new(),
            cost: Cost::Jumps,
            line: Vec::new(),
            positions_left: max_positions,
        }
    }

    pub fn run(mut self, shortest: bool) -> Result<Option<Vec<Point>>, Exhausted> {
        if let Some(five) = self.five_points(self.attacker).next() {
            return Ok(Some(vec![five]));
        }
        let forced = match self.five_points(self.attacker.opponent()).fold(Fives::None, Fives::and)
        {
            Fives::None => None,
            Fives::One(point) => Some(point),
            Fives::Many => return Ok(None),
        };
        self.board.points().for_each(|point| self.consider(point));
        let attacks = 0..self.attacks.len();
        let root = Node { key: Key::START, first_jump: attacks.end, attacks, forced };

        // Most wins need few jumps, and looking for those first avoids trying every subset of the
        // unrelated fours. Only the last pass is sure to be complete.
        if !self.passes(&root, [0, 1, UNLIMITED])? {
            return Ok(None);
        }
        if shortest {
            let any_line = core::mem::take(&mut self.line);
            (self.cost, self.failures) = (Cost::Fours, Failures::new());
            if !self.passes(&root, 0..(any_line.len() / 2) as Budget)? {
                self.line = any_line;
            }
        }
        self.line.reverse();
        Ok(Some(self.line))
    }

    fn five_points(&self, colour: Colour) -> impl Iterator<Item = Point> {
        self.board.points().filter(move |&point| {
            let patterns = || self.lines.patterns(point, self.rule, colour);
            self.lines.is_empty(point) && patterns().iter().any(|it| it.shape() == Shape::Five)
        })
    }

    /// Whether the attacker wins under one of these rising budgets.
    fn passes(
        &mut self,
        root: &Node,
        budgets: impl IntoIterator<Item = Budget>,
    ) -> Result<bool, Exhausted> {
        for budget in budgets {
            match self.attack(root, budget)? {
                Outcome::OverBudget => {}
                outcome => return Ok(outcome == Outcome::Won),
            }
        }
        Ok(false)
    }

    fn attack(&mut self, node: &Node, budget: Budget) -> Result<Outcome, Exhausted> {
        renju::visit(&mut self.positions_left)?;
        let answers_four = |point| node.forced.is_none_or(|forced| forced == point);
        for index in node.attacks.clone() {
            let Attack { point, fives } = self.attacks[index];
            if answers_four(point) && self.is_unstoppable(point, fives)? && self.is_legal(point)? {
                self.line.push(point);
                return Ok(Outcome::Won);
            }
        }
        let mut outcome = Outcome::Failed;
        for index in node.attacks.clone() {
            let Attack { point, fives: Fives::One(block) } = self.attacks[index] else { continue };
            if !answers_four(point) {
                continue;
            }
            let is_jump = index >= node.first_jump && node.forced.is_none();
            let is_charged = budget != UNLIMITED && (is_jump || self.cost == Cost::Fours);
            let Some(budget) = budget.checked_sub(is_charged.into()) else {
                return Ok(Outcome::OverBudget);
            };
            match self.exchange(node, point, block, budget)? {
                Outcome::Won => {
                    self.line.extend([block, point]);
                    return Ok(Outcome::Won);
                }
                Outcome::OverBudget => outcome = Outcome::OverBudget,
                Outcome::Failed => {}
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
        budget: Budget,
    ) -> Result<Outcome, Exhausted> {
        let key = node.key.after(point, block);
        match self.failures.get(key) {
            Some(UNLIMITED) => return Ok(Outcome::Failed),
            Some(spent) if spent >= budget => return Ok(Outcome::OverBudget),
            _ if !self.is_legal(point)? => return Ok(Outcome::Failed),
            _ => {}
        }
        let defender = self.attacker.opponent();
        self.lines.toggle(point, self.attacker);
        self.lines.toggle(block, defender);
        let outcome = match self.fives_after(block, defender) {
            Fives::Many => Outcome::Failed,
            counter => {
                let forced = if let Fives::One(five) = counter { Some(five) } else { None };
                let child = self.child(node, point, key, forced);
                let outcome = self.attack(&child, budget)?;
                self.attacks.truncate(child.attacks.start);
                outcome
            }
        };
        self.lines.toggle(point, self.attacker);
        self.lines.toggle(block, defender);
        self.failures.insert(key, if outcome == Outcome::Failed { UNLIMITED } else { budget });
        Ok(outcome)
    }

    /// A four that `parent` did not have must use the attacker's `last` stone.
    fn child(&mut self, parent: &Node, last: Point, key: Key, forced: Option<Point>) -> Node {
        let start = self.attacks.len();
        let patterns = self.lines.patterns(last, self.rule, self.attacker);
        for (direction, pattern) in Direction::ALL.into_iter().zip(patterns) {
            pattern.fours().for_each(|steps| self.consider(last.along(direction, steps)));
        }
        let first_jump = self.attacks.len();
        for index in parent.attacks.clone() {
            let point = self.attacks[index].point;
            if self.attacks[start..first_jump].iter().all(|new| new.point != point) {
                self.consider(point);
            }
        }
        Node { key, attacks: start..self.attacks.len(), first_jump, forced }
    }

    /// Adds `point` to the attacks if it makes a four.
    #[inline]
    fn consider(&mut self, point: Point) {
        if self.lines.is_empty(point) {
            let fives = self.fives_after(point, self.attacker);
            if fives != Fives::None {
                self.attacks.push(Attack { point, fives });
            }
        }
    }

    #[inline]
    fn fives_after(&self, point: Point, colour: Colour) -> Fives {
        let mut fives = Fives::None;
        let patterns = self.lines.patterns(point, self.rule, colour);
        for (direction, pattern) in Direction::ALL.into_iter().zip(patterns) {
            fives =
                pattern.fives().map(|steps| point.along(direction, steps)).fold(fives, Fives::and);
        }
        fives
    }

    fn is_legal(&mut self, point: Point) -> Result<bool, Exhausted> {
        Ok(!self.rule.restricts(self.attacker)
            || renju::foul(&mut self.lines, point, &mut self.positions_left)?.is_none())
    }

    #[inline]
    fn is_unstoppable(&mut self, point: Point, fives: Fives) -> Result<bool, Exhausted> {
        match fives {
            Fives::One(block) if self.rule.restricts(self.attacker.opponent()) => {
                let foul = |lines: &mut Lines| renju::foul(lines, block, &mut self.positions_left);
                Ok(self.lines.with(point, self.attacker, foul)?.is_some())
            }
            _ => Ok(fives == Fives::Many),
        }
    }
}

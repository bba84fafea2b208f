//! Fives, fouls and wins by fours on a bounded board, by counting stones.

use std::collections::{BTreeMap, BTreeSet};

use pregame::gobang::Colour::{Black, White};
use pregame::gobang::{Board, Colour, Foul, Point, Rule};

use super::DIRECTIONS;

type Spot = (i64, i64);
type Step = (i64, i64);

#[derive(Clone)]
pub struct Grid {
    size: i64,
    rule: Rule,
    cells: Vec<Option<Colour>>,
}

fn spot(point: Point) -> Spot {
    (point.column() as i64, point.row() as i64)
}

fn along((x, y): Spot, (dx, dy): Step, steps: i64) -> Spot {
    (x + dx * steps, y + dy * steps)
}

impl Grid {
    pub fn of(board: &Board) -> Self {
        let cells = board.points().map(|point| board.stone(point)).collect();
        Self { size: board.size() as i64, rule: board.rule(), cells }
    }

    fn holds(&self, (x, y): Spot, stone: Option<Colour>) -> bool {
        let is_inside = (0..self.size).contains(&x) && (0..self.size).contains(&y);
        is_inside && self.cells[(x * self.size + y) as usize] == stone
    }

    fn with(&self, (x, y): Spot, colour: Colour) -> Self {
        assert!(self.holds((x, y), None), "({x}, {y}) is not an empty point");
        let mut next = self.clone();
        next.cells[(x * self.size + y) as usize] = Some(colour);
        next
    }

    fn spots(&self, stone: Option<Colour>) -> impl Iterator<Item = Spot> {
        let all = (0..self.size).flat_map(|x| (0..self.size).map(move |y| (x, y)));
        all.filter(move |&spot| self.holds(spot, stone))
    }

    /// The steps to the two ends of the unbroken row that a stone on `spot` is part of.
    fn row(&self, spot: Spot, step: Step, colour: Colour) -> (i64, i64) {
        let reach = |sign: i64| {
            (1..).take_while(|n| self.holds(along(spot, step, sign * n), Some(colour))).count()
                as i64
        };
        (-reach(-1), reach(1))
    }

    fn row_wins(&self, spot: Spot, step: Step, colour: Colour) -> bool {
        let (first, last) = self.row(spot, step, colour);
        match (self.rule, colour) {
            (Rule::Freestyle, _) | (Rule::Renju, White) => last - first >= 4,
            _ => last - first == 4,
        }
    }

    fn makes_five(&self, spot: Spot, colour: Colour) -> bool {
        DIRECTIONS.iter().any(|&step| self.row_wins(spot, step, colour))
    }

    pub fn has_five(&self, colour: Colour) -> bool {
        self.spots(Some(colour)).any(|spot| self.makes_five(spot, colour))
    }

    fn five_points(&self, colour: Colour) -> Vec<Spot> {
        self.spots(None).filter(|&spot| self.makes_five(spot, colour)).collect()
    }

    /// The black fours through `spot` on one line: each set of four stones, and how many points
    /// make five of it.
    fn fours(&self, spot: Spot, step: Step) -> BTreeMap<BTreeSet<i64>, usize> {
        let mut fours = BTreeMap::new();
        for gap in -4..=4 {
            let at = along(spot, step, gap);
            let (first, last) = self.row(at, step, Black);
            let five = gap + first..=gap + last;
            if self.holds(at, None) && last - first == 4 && five.contains(&0) {
                *fours.entry(five.filter(|&stone| stone != gap).collect()).or_default() += 1;
            }
        }
        fours
    }

    fn foul_at(&self, spot: Spot) -> Option<Foul> {
        if self.rule != Rule::Renju || !self.holds(spot, None) || self.makes_five(spot, Black) {
            return None;
        }
        let played = self.with(spot, Black);
        let is_overline = |&step: &Step| {
            let (first, last) = self.row(spot, step, Black);
            last - first >= 5
        };
        let is_three = |&&step: &&Step| {
            (-4..=4).map(|steps| along(spot, step, steps)).any(|next| {
                played.holds(next, None)
                    && !played.makes_five(next, Black)
                    && played.with(next, Black).fours(spot, step).values().any(|&fives| fives == 2)
                    && played.fours(spot, step).is_empty()
                    && played.foul_at(next).is_none()
            })
        };
        if DIRECTIONS.iter().any(is_overline) {
            Some(Foul::Overline)
        } else if DIRECTIONS.iter().map(|&step| played.fours(spot, step).len()).sum::<usize>() > 1 {
            Some(Foul::DoubleFour)
        } else {
            (DIRECTIONS.iter().filter(is_three).count() > 1).then_some(Foul::DoubleThree)
        }
    }

    pub fn foul(&self, point: Point) -> Option<Foul> {
        self.foul_at(spot(point))
    }

    fn is_legal(&self, spot: Spot, colour: Colour) -> bool {
        colour == White || self.foul_at(spot).is_none()
    }

    /// Every empty point where `colour` may play.
    pub fn legal_moves(&self, colour: Colour) -> Vec<Point> {
        let legal = self.spots(None).filter(|&spot| self.is_legal(spot, colour));
        legal.map(|(x, y)| Point::new(x as usize, y as usize).unwrap()).collect()
    }

    pub fn can_make_five(&self, colour: Colour) -> bool {
        !self.five_points(colour).is_empty()
    }

    /// Whether a stone on `point` gives `colour` a new way to make five.
    pub fn makes_four(&self, point: Point, colour: Colour) -> bool {
        let (at, played) = (spot(point), self.with(spot(point), colour));
        DIRECTIONS.iter().any(|&step| {
            (-4..=4).any(|gap| {
                let five = along(at, step, gap);
                let (first, last) = played.row(five, step, colour);
                played.holds(five, None)
                    && played.row_wins(five, step, colour)
                    && (first..=last).contains(&-gap)
            })
        })
    }

    /// After a move of `attacker`: `None` unless it is a four that the defender cannot outrun, and
    /// otherwise every legal move that stops five.
    fn defences(&self, attacker: Colour) -> Option<Vec<Spot>> {
        let (fives, defender) = (self.five_points(attacker), attacker.opponent());
        let stops = |&spot: &Spot| {
            self.is_legal(spot, defender)
                && self.with(spot, defender).five_points(attacker).is_empty()
        };
        (!fives.is_empty() && self.five_points(defender).is_empty())
            .then(|| self.spots(None).filter(|spot| fives.contains(spot)).filter(stops).collect())
    }

    /// The fewest fours that win, by trying every order of moves. `None` if `work` runs out.
    pub fn fewest_fours(&self, attacker: Colour, work: &mut u32) -> Option<Option<usize>> {
        *work = work.checked_sub(1)?;
        if !self.five_points(attacker).is_empty() {
            return Some(Some(0));
        }
        let mut wins = Vec::new();
        for attack in self.spots(None) {
            let played = self.with(attack, attacker);
            match played.defences(attacker).filter(|_| self.is_legal(attack, attacker)).as_deref() {
                None => {}
                Some([]) => return Some(Some(1)),
                Some(&[block]) => wins
                    .extend(played.with(block, attacker.opponent()).fewest_fours(attacker, work)?),
                Some(several) => panic!("{several:?} each stop five"),
            }
        }
        Some(wins.into_iter().min().map(|fours| fours + 1))
    }

    /// Asserts that `line` wins by the rules, and gives its number of fours.
    #[track_caller]
    pub fn replay(&self, attacker: Colour, line: &[Point]) -> usize {
        assert_eq!(line.len() % 2, 1, "{line:?} must end with the attacker's move");
        if line.len() == 1
            && self.holds(spot(line[0]), None)
            && self.makes_five(spot(line[0]), attacker)
        {
            return 0;
        }
        let mut grid = self.clone();
        for pair in line.chunks(2) {
            let (attack, block) = (spot(pair[0]), pair.get(1).copied().map(spot));
            assert!(grid.is_legal(attack, attacker), "{} is forbidden in {line:?}", pair[0]);
            grid = grid.with(attack, attacker);
            assert_eq!(
                grid.defences(attacker),
                Some(Vec::from_iter(block)),
                "{} in {line:?}",
                pair[0]
            );
            grid = block.map_or(grid.clone(), |block| grid.with(block, attacker.opponent()));
        }
        line.len().div_ceil(2)
    }
}

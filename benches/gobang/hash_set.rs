//! LeetCode LCP 48 with the standard library's hash sets, and no table.

use std::collections::{HashMap, HashSet};

use pregame::gobang::{Colour, Stone};

type Point = (i64, i64);
/// Black's stones and White's.
type Sets = [HashSet<Point>; 2];

const DIRECTIONS: [Point; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// Calls `visit` with the empty points of each five through `(x, y)` that has no enemy stone and
/// lacks at most two. The enemy set is asked only about those points.
fn open_fives(sets: &Sets, (x, y): Point, side: usize, mut visit: impl FnMut(&[Point])) {
    for (dx, dy) in DIRECTIONS {
        let point = |at: usize| (x + (at as i64 - 4) * dx, y + (at as i64 - 4) * dy);
        let is_own: [bool; 9] =
            std::array::from_fn(|at| at == 4 || sets[side].contains(&point(at)));
        for start in 0..5 {
            if is_own[start..start + 5].iter().filter(|&&own| own).count() >= 3 {
                let (mut gaps, mut len) = ([(0, 0); 2], 0);
                for at in (start..start + 5).filter(|&at| !is_own[at]) {
                    (gaps[len], len) = (point(at), len + 1);
                }
                if !gaps[..len].iter().any(|gap| sets[1 - side].contains(gap)) {
                    visit(&gaps[..len]);
                }
            }
        }
    }
}

pub fn makes_four(sets: &Sets, point: Point, side: usize) -> bool {
    let mut found = false;
    open_fives(sets, point, side, |gaps| found |= gaps.len() < 2);
    found
}

pub fn winner(stones: &[Stone]) -> Option<Colour> {
    let mut sets: Sets = [(); 2].map(|()| HashSet::with_capacity(stones.len()));
    for stone in stones {
        sets[stone.colour as usize].insert((stone.x.into(), stone.y.into()));
    }
    let mut fives = Sets::default();
    let mut follow_ups = HashMap::<Point, Point>::new();
    let mut doubles = HashSet::new();
    for stone in stones {
        let side = stone.colour as usize;
        open_fives(&sets, (stone.x.into(), stone.y.into()), side, |gaps| match *gaps {
            [five] => drop(fives[side].insert(five)),
            [one, other] if side == 0 => {
                for (four, five) in [(one, other), (other, one)] {
                    if *follow_ups.entry(four).or_insert(five) != five {
                        doubles.insert(four);
                    }
                }
            }
            _ => {}
        });
    }
    match (fives[0].len(), fives[1].len()) {
        (1.., _) => Some(Colour::Black),
        (_, 2..) => Some(Colour::White),
        (_, 1) => (!doubles.is_disjoint(&fives[1])).then_some(Colour::Black),
        (_, 0) => (!doubles.is_empty()).then_some(Colour::Black),
    }
}

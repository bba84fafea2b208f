//! Forbidden points.

use std::collections::HashMap;

use fastrand::Rng;
use pregame::gobang::Foul::{DoubleFour, DoubleThree, Overline};
use pregame::gobang::{BoardError, Colour, Direction, Foul, Rule, Shape};

use crate::oracle::grid::Grid;
use crate::samples::{board, lattice, point, random_board};

#[track_caller]
fn foul_on_h8(black: &str, white: &str) -> Option<Foul> {
    let board = board(Rule::Renju, black, white);
    assert_eq!(board.foul(point("h8")), Grid::of(&board).foul(point("h8")));
    board.foul(point("h8"))
}

#[test]
fn each_foul_has_its_reason() {
    assert_eq!(foul_on_h8("e8 f8 g8 i8 j8", ""), Some(Overline));
    assert_eq!(foul_on_h8("e8 f8 g8 h5 h6 h7", "d8 h4"), Some(DoubleFour));
    for on_one_line in ["e8 g8 i8 k8", "e8 f8 i8 k8 l8", "d8 e8 f8 j8 k8 l8"] {
        assert_eq!(foul_on_h8(on_one_line, ""), Some(DoubleFour), "{on_one_line}");
    }
    assert_eq!(foul_on_h8("f8 g8 h10 h11", ""), Some(DoubleThree));
    assert_eq!(foul_on_h8("e8 f8 g8 h6 h7", ""), None, "a four and a three");
    assert_eq!(foul_on_h8("e8 f8 g8 h6 h7 f6 g7", ""), Some(DoubleThree), "a four and two threes");
}

#[test]
fn exactly_five_overrides_every_foul() {
    for foul in ["h5 h6 h7 h9 h10", "h5 h6 h7 e5 f6 g7", "h6 h7 f6 g7"] {
        assert!(foul_on_h8(foul, "").is_some());
        assert_eq!(foul_on_h8(&format!("{foul} d8 e8 f8 g8"), ""), None);
    }
}

#[test]
fn a_three_counts_only_if_it_can_become_an_open_four() {
    let threes = "f8 g8 h6 h7";
    assert_eq!(foul_on_h8(threes, "d8"), Some(DoubleThree));
    assert_eq!(foul_on_h8(threes, "d8 j8"), None, "no room");
    assert_eq!(foul_on_h8(&format!("{threes} k8"), "d8"), None, "one end would make six");
    assert_eq!(foul_on_h8(&format!("{threes} i10 i11 i12"), "d8"), None, "i8 is a double-four");
    assert_eq!(foul_on_h8(&format!("{threes} i9 i10 i11 i12"), "d8"), None, "i8 makes five");
    assert_eq!(foul_on_h8(&format!("{threes} i10 i11 j9 k10"), "d8"), None, "i8 is a double-three");
}

#[test]
fn a_four_left_from_an_earlier_move_is_no_part_of_a_foul() {
    assert_eq!(foul_on_h8("a1 b1 c1 d1 h5 h6 h7", ""), None);
    assert_eq!(foul_on_h8("c8 d8 e8 f8 h5 h6 h7", ""), None);
}

#[test]
fn only_renju_forbids() {
    for rule in [Rule::Freestyle, Rule::Standard] {
        assert_eq!(board(rule, "e8 f8 g8 i8 j8 h6 h7", "").forbidden().count(), 0);
    }
}

#[test]
fn crowded_boards_agree_with_the_oracle() {
    let mut rng = Rng::with_seed(5);
    let (mut fouls, mut false_double_threes) = (HashMap::new(), 0);
    for _ in 0..1000 {
        let (size, shares) = (rng.usize(7..=16), [0.15 + 0.3 * rng.f64(), 0.08 * rng.f64()]);
        let board = random_board(&mut rng, size, Rule::Renju, shares);
        let grid = Grid::of(&board);
        let expected: Vec<_> = board.points().filter_map(|it| Some((it, grid.foul(it)?))).collect();
        assert_eq!(Vec::from_iter(board.forbidden()), expected, "{board:?}");

        expected.iter().for_each(|&(_, foul)| *fouls.entry(foul).or_insert(0) += 1);
        for point in
            board.points().filter(|&it| board.stone(it).is_none() && board.foul(it).is_none())
        {
            let patterns =
                Direction::ALL.into_iter().filter_map(|it| board.pattern(point, it, Colour::Black));
            false_double_threes +=
                usize::from(patterns.filter(|it| it.shape() == Shape::OpenThree).count() > 1);
        }
    }
    assert!(fouls.len() == 3 && fouls.values().all(|&count| count > 1000), "{fouls:?}");
    assert!(false_double_threes > 1000, "{false_double_threes}");
}

#[test]
fn a_deep_recursion_gives_its_answer_or_says_that_it_met_the_limit() {
    let board = lattice();
    let cost = |point| {
        let mut left = u64::MAX;
        board.foul_within(point, &mut left).unwrap();
        u64::MAX - left
    };
    let hardest = board.points().max_by_key(|&point| cost(point)).unwrap();
    assert!(cost(hardest) > 1000);
    let within_reach =
        board.points().filter(|&it| cost(it) < 100).max_by_key(|&it| cost(it)).unwrap();
    assert_eq!(board.foul(within_reach), Grid::of(&board).foul(within_reach));
    assert_eq!(board.foul_within(hardest, &mut cost(hardest)), Ok(board.foul(hardest)));
    assert_eq!(
        board.foul_within(hardest, &mut (cost(hardest) - 1)),
        Err(BoardError::Limit(hardest))
    );
}

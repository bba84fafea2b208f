//! Wins by continuous fours.

use fastrand::Rng;
use pregame::gobang::Colour::{Black, White};
use pregame::gobang::{Board, Colour, Point, Rule, Vcf, VcfError};

use crate::oracle::grid::Grid;
use crate::samples::{RULES, board, point, points, random_board, sides};
use crate::support::effort;

/// The fewest fours that win, once both kinds of search have had their lines replayed.
#[track_caller]
pub fn fewest_fours(board: &Board, attacker: Colour) -> Option<usize> {
    let [any, fewest] = [false, true].map(|shortest| {
        let line = Vcf::new().shortest(shortest).solve(board, attacker).unwrap();
        line.map(|line| Grid::of(board).replay(attacker, &line))
    });
    assert!(any.is_some() == fewest.is_some() && any >= fewest, "{board:?}");
    fewest
}

#[test]
fn a_four_left_from_an_earlier_move_comes_first() {
    for rule in RULES {
        let own = board(rule, "a1 b1 c1 d1", "g8 h8 i8 j8");
        assert_eq!(Vcf::new().solve(&own, Black), Ok(Some(points("e1"))));
        assert_eq!(fewest_fours(&board(rule, "g8 h8 i8", ""), Black), Some(1));
        assert_eq!(fewest_fours(&board(rule, "g8 h8 i8", "a1 b1 c1 d1"), Black), None);
        assert_eq!(fewest_fours(&board(rule, "g8 h8 i8 j3", "j4 j5 j6 j7"), Black), Some(1));
        assert_eq!(fewest_fours(&board(rule, "g8 h8 i8", "j4 j5 j6 j7"), Black), None);
    }
}

#[test]
fn a_block_that_makes_a_four_must_be_answered() {
    for rule in RULES {
        let black = "e8 f8 g8 h9 h10";
        assert_eq!(fewest_fours(&board(rule, black, "d8 i3 i4"), Black), Some(2));
        assert_eq!(fewest_fours(&board(rule, black, "d8 i4 i5 i6"), Black), None);
    }
}

#[test]
fn black_may_not_attack_on_a_forbidden_point() {
    let fours = |rule| fewest_fours(&board(rule, "e8 f8 g8 h5 h6 h7", "d8 h4"), Black);
    assert_eq!(RULES.map(fours), [Some(1), Some(1), None]);
}

#[test]
fn white_wins_when_the_only_block_is_forbidden() {
    let line =
        |rule| Vcf::new().solve(&board(rule, "f8 g8 h6 h7 m13", "j10 k11 l12"), White).unwrap();
    assert_eq!(RULES.map(line), [None, None, Some(points("i9"))]);
}

#[test]
fn a_finished_board_is_an_error() {
    let won = board(Rule::Renju, "", "a1 a2 a3 a4 a5");
    assert_eq!(Vcf::new().solve(&won, Black), Err(VcfError::AlreadyWon(White)));
}

/// Closed threes that have nothing to do with each other, so their fours come in any subset.
fn unrelated_fours(count: usize) -> Board {
    let mut board = Board::new(26, Rule::Freestyle).unwrap();
    for three in 0..count {
        let (left, row) = (three % 3 * 8, three / 3 * 5);
        for column in 0..4 {
            let colour = if column == 0 { White } else { Black };
            board.place(Point::new(left + column, row).unwrap(), colour).unwrap();
        }
    }
    board
}

#[test]
fn a_search_that_meets_its_limit_says_so() {
    let board = unrelated_fours(9);
    for limit in [0, 1, 3_u64.pow(9) - 1] {
        assert_eq!(
            Vcf::new().max_positions(limit).solve(&board, Black),
            Err(VcfError::Limit(limit))
        );
    }
    // Each three is left alone or played in one of two ways, and the order does not matter.
    assert_eq!(Vcf::new().max_positions(2 * 3_u64.pow(9)).solve(&board, Black), Ok(None));
}

#[test]
fn a_short_win_is_found_among_many_unrelated_fours() {
    let mut board = unrelated_fours(15);
    for point in points("y21 y22 y23 x24 w24") {
        board.place(point, Black).unwrap();
    }
    board.place(point("y20"), White).unwrap();
    let line = Vcf::new().max_positions(1000).solve(&board, Black).unwrap().unwrap();
    assert_eq!(Grid::of(&board).replay(Black, &line), 2);
}

/// Blocks fives, and wins by one four: they would decide nearly every random board.
pub fn without_quick_wins(mut board: Board, attacker: Colour) -> Board {
    for (colour, longest) in [(attacker.opponent(), 0), (attacker, 1)] {
        while let Ok(Some(line)) = Vcf::new().shortest(true).solve(&board, colour)
            && Grid::of(&board).replay(colour, &line) <= longest
        {
            board.place(line[0], colour.opponent()).unwrap();
        }
    }
    board
}

#[test]
fn small_boards_agree_with_brute_force() {
    let mut rng = Rng::with_seed(5);
    for (rule, attacker) in sides() {
        let (mut long_wins, mut long_losses) = (0, 0);
        for _ in 0..200 * effort() {
            let (size, shares) =
                (rng.usize(7..=9), [0.2 + 0.08 * rng.f64(), 0.2 + 0.08 * rng.f64()]);
            let board = without_quick_wins(random_board(&mut rng, size, rule, shares), attacker);
            if board.winner().is_some() {
                continue;
            }
            let mut work = 300;
            let Some(expected) = Grid::of(&board).fewest_fours(attacker, &mut work) else {
                continue;
            };
            assert_eq!(fewest_fours(&board, attacker), expected, "{attacker} on {board:?}");
            long_wins += usize::from(expected >= Some(3));
            long_losses += usize::from(expected.is_none() && work < 290);
        }
        assert!(
            long_wins >= 3 * effort() && long_losses >= 3 * effort(),
            "{rule} {attacker}: {long_wins}, {long_losses}"
        );
    }
}

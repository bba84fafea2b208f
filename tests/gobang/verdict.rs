//! LeetCode LCP 48.

use std::collections::HashMap;

use fastrand::Rng;
use pregame::gobang::Colour::{Black, White};
use pregame::gobang::{Colour, Stone, VerdictError, verdict};

use crate::oracle::playout::Endless;
use crate::samples::COLOURS;

fn stones(pieces: &[[i32; 3]]) -> Vec<Stone> {
    pieces.iter().map(|&[x, y, colour]| Stone { x, y, colour: COLOURS[colour as usize] }).collect()
}

/// The winner, once the moves have been checked by playing them.
#[track_caller]
fn checked_winner(stones: &[Stone]) -> Option<Colour> {
    let (answer, mut board) = (verdict(stones).unwrap(), Endless::of(stones));
    assert_eq!(answer.winner(), board.winner(), "{stones:?}");
    assert_eq!(answer.winner().is_none(), answer.moves().is_empty());
    if let Some(&first) = answer.moves().first() {
        assert_eq!(board.winner_after(first), answer.winner(), "{stones:?}");
    }
    for (ply, &point) in answer.moves().iter().enumerate() {
        let (colour, is_last) = (COLOURS[ply % 2], ply + 1 == answer.moves().len());
        assert_eq!(board.makes_five(point, colour), is_last, "{stones:?}");
        assert!(!is_last || answer.winner() == Some(colour));
        board = board.with(point, colour);
    }
    answer.winner()
}

#[test]
fn the_judges_samples() {
    assert_eq!(checked_winner(&stones(&[[0, 0, 1], [1, 1, 1], [2, 2, 0]])), None);
    let second = [
        [1, 2, 1],
        [1, 4, 1],
        [1, 5, 1],
        [2, 1, 0],
        [2, 3, 0],
        [2, 4, 0],
        [3, 2, 1],
        [3, 4, 0],
        [4, 2, 1],
        [5, 2, 1],
    ];
    assert_eq!(checked_winner(&stones(&second)), Some(Black));
    assert_eq!(checked_winner(&[]), None);
}

#[test]
fn two_white_fours_that_share_their_point_are_one_threat() {
    let across = [[1, 0, 1], [2, 0, 1], [3, 0, 1], [4, 0, 1], [5, 0, 0]];
    let up = across.map(|[x, y, colour]| [y, x, colour]);
    assert_eq!(checked_winner(&stones(&[across, up].concat())), None);
    assert_eq!(checked_winner(&stones(&across[..4])), Some(White));
}

#[test]
fn a_forced_block_comes_before_an_open_three() {
    let three = [[0, 9, 0], [1, 9, 0], [2, 9, 0]];
    let four = [[1, 0, 1], [2, 0, 1], [3, 0, 1], [4, 0, 1], [5, 0, 0]];
    assert_eq!(checked_winner(&stones(&three)), Some(Black));
    assert_eq!(checked_winner(&stones(&[&three[..], &four].concat())), None);
}

#[test]
fn the_ends_of_i32_neither_block_nor_wrap() {
    const MAX: i32 = i32::MAX;
    let four = [
        [MAX - 4, MAX - 4, 1],
        [MAX - 3, MAX - 3, 0],
        [MAX - 2, MAX - 2, 0],
        [MAX - 1, MAX - 1, 0],
        [MAX, MAX, 0],
    ];
    assert_eq!(verdict(&stones(&four)).unwrap().moves(), [(1 << 31, 1 << 31)]);
    for (dx, dy) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
        let start = [MAX, if dy < 0 { i32::MIN } else { MAX }];
        let wrapped = |n: i32| [start[0].wrapping_add(n * dx), start[1].wrapping_add(n * dy), 0];
        assert_eq!(checked_winner(&stones(&[-1, 0, 1, 2].map(wrapped))), None);
    }
}

#[test]
fn lines_that_differ_by_a_power_of_two_stay_apart() {
    for far in [i32::MIN, 1 << 30] {
        assert_eq!(
            checked_winner(&stones(&[[0, 0, 0], [1, far, 0], [2, 0, 0], [0, far, 1]])),
            None
        );
    }
    let next_line = [[i32::MAX - 1, 0, 0], [i32::MAX, 0, 0], [i32::MIN, 1, 0]];
    assert_eq!(checked_winner(&stones(&next_line)), None);
}

#[test]
fn random_boards_agree_with_playing_the_moves_out() {
    let mut rng = Rng::with_seed(48);
    let mut lengths = HashMap::new();
    for _ in 0..200 * crate::support::effort() {
        let side = rng.i32(5..9);
        let corners = [0, -3, 1_000_000_000, i32::MIN, i32::MAX - side + 1];
        let [left, bottom] = [(); 2].map(|()| rng.choice(corners).unwrap());
        let shares = [rng.f64() * 0.35, rng.f64() * 0.5];
        let mut stones = Vec::new();
        for cell in 0..side * side {
            let (x, y, draw) = (left + cell / side, bottom + cell % side, rng.f64());
            let colour = COLOURS[usize::from(draw >= shares[0])];
            if draw < shares[0] + shares[1]
                && !Endless::of(&stones).makes_five((x.into(), y.into()), colour)
            {
                stones.push(Stone { x, y, colour });
            }
        }
        checked_winner(&stones);
        let in_order = verdict(&stones).unwrap();
        rng.shuffle(&mut stones);
        assert_eq!(verdict(&stones), Ok(in_order));
        *lengths.entry(in_order.moves().len()).or_insert(0) += 1;
    }
    assert!((0..=3).all(|moves| lengths[&moves] >= 10), "{lengths:?}");
}

#[test]
fn a_repeated_point_and_a_five_are_errors() {
    for colour in [0, 1] {
        let repeated = stones(&[[7, 7, 0], [0, 0, 0], [7, 7, colour]]);
        assert_eq!(verdict(&repeated), Err(VerdictError::Repeated(2)));
        let five = [
            [9, 9, 0],
            [0, 0, colour],
            [1, -1, colour],
            [2, -2, colour],
            [3, -3, colour],
            [4, -4, colour],
        ];
        assert!(matches!(verdict(&stones(&five)), Err(VerdictError::AlreadyWon(1..=5))));
    }
}

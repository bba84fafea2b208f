//! Points, placing and undoing, and the winner.

use fastrand::Rng;
use pregame::gobang::Colour::{Black, White};
use pregame::gobang::{Board, BoardError, Cell, Direction, Point, Rule, Window};

use crate::oracle::grid::Grid;
use crate::samples::{COLOURS, RULES, board, point};

#[test]
fn points_print_as_they_parse() {
    let all: Vec<_> = Board::new(26, Rule::Renju).unwrap().points().collect();
    assert!(all.len() == 676 && all.is_sorted());
    for each in all {
        assert_eq!(each.to_string().to_uppercase().parse(), Ok(each));
    }
    assert_eq!(format!("{:>4}|{}", point("h8"), Point::new(8, 9).unwrap()), "  h8|i10");
    for text in ["", "h", "8", "h0", "h27", "h100", "h+8", "8h", "é1", " h8", "{1"] {
        assert!(text.parse::<Point>().is_err(), "{text}");
    }
    for steps in [i32::MIN, -26, 26, 32, i32::MAX] {
        assert_eq!(Direction::ALL.map(|it| point("m13").offset(it, steps)), [None; 4]);
    }
    assert_eq!(point("a2").offset(Direction::Falling, 1), Some(point("b1")));
}

#[test]
fn bad_sizes_and_moves_are_errors_that_change_nothing() {
    for size in [0, 4, 27, usize::MAX] {
        assert_eq!(Board::new(size, Rule::Renju), Err(BoardError::Size(size)));
    }
    let mut played = board(Rule::Renju, "h8", "");
    assert_eq!(played.place(point("h8"), White), Err(BoardError::Taken(point("h8"))));
    for outside in ["p1", "a16", "z26"].map(point) {
        assert_eq!(played.place(outside, Black), Err(BoardError::OffBoard(outside)));
        assert_eq!((played.stone(outside), played.foul(outside)), (None, None));
        assert_eq!(played.pattern(outside, Direction::Rising, Black), None);
    }
    assert_eq!(played, board(Rule::Renju, "h8", ""));
    assert_eq!((played.undo(), played.undo()), (Some((point("h8"), Black)), None));
}

#[test]
fn six_in_a_row_wins_only_where_the_rule_says() {
    let winners = [[Some(Black), Some(White)], [None, None], [None, Some(White)]];
    for (rule, [black, white]) in RULES.into_iter().zip(winners) {
        // The second order passes through five on its way to six.
        for six in ["c3 d4 f6 g7 h8 e5", "c3 d4 e5 f6 g7 h8"] {
            assert_eq!(board(rule, six, "").winner(), black, "{rule}");
            assert_eq!(board(rule, "", six).winner(), white, "{rule}");
        }
    }
}

#[test]
fn every_five_wins_even_on_an_edge_or_in_a_corner() {
    for (size, rule, colour) in [5, 15, 26]
        .into_iter()
        .flat_map(|size| RULES.map(|rule| COLOURS.map(|it| (size, rule, it))))
        .flatten()
    {
        let mut board = Board::new(size, rule).unwrap();
        let mut fives = 0;
        for (start, direction) in
            board.points().flat_map(|start| Direction::ALL.map(|it| (start, it)))
        {
            for point in (0..5).filter_map(|steps| start.offset(direction, steps)) {
                assert_eq!(board.winner(), None);
                let _ = board.place(point, colour);
            }
            let is_five = board.stones().len() == 5;
            assert_eq!(board.winner(), is_five.then_some(colour), "{board:?}");
            fives += usize::from(is_five);
            while board.undo().is_some() {}
        }
        assert_eq!(fives, 2 * size * (size - 4) + 2 * (size - 4) * (size - 4));
    }
}

#[test]
fn rows_do_not_wrap_round_an_edge() {
    let mut board = Board::new(26, Rule::Freestyle).unwrap();
    for name in ["a24", "a25", "a26", "b1", "b2", "x9", "y9", "z9", "a10", "b10"] {
        board.place(point(name), Black).unwrap();
    }
    assert_eq!(board.winner(), None);
}

#[test]
fn a_win_outlasts_later_moves_and_goes_to_the_first_five() {
    let both = board(Rule::Standard, "a1 a2 a3 a4 a5 h8", "c1 c2 c3 c4 c5");
    assert_eq!(both.winner(), Some(Black));
    assert_eq!(board(Rule::Standard, "a1 a2 a3 a4 a5 a6", "c1 c2 c3 c4 c5").winner(), Some(White));
}

#[test]
fn placing_and_undoing_keep_everything_up_to_date() {
    let mut rng = Rng::with_seed(5);
    for (size, rule) in [5, 9, 15, 26].into_iter().flat_map(|size| RULES.map(|rule| (size, rule))) {
        let mut board = Board::new(size, rule).unwrap();
        let mut played = Vec::new();
        for step in 0..3 * size * size {
            let next = (
                Point::new(rng.usize(..size), rng.usize(..size)).unwrap(),
                COLOURS[rng.usize(..3) / 2],
            );
            if rng.usize(..3) == 0 {
                assert_eq!(board.undo(), played.pop());
            } else if board.place(next.0, next.1).is_ok() {
                played.push(next);
            }
            if step % size == 0 {
                assert!(board.stones().eq(played.iter().copied()));
                assert_agrees_with_its_stones(&board);
            }
        }
    }
}

fn assert_agrees_with_its_stones(board: &Board) {
    let grid = Grid::of(board);
    match board.winner() {
        Some(winner) => assert!(grid.has_five(winner), "{board:?}"),
        None => assert!(!grid.has_five(Black) && !grid.has_five(White), "{board:?}"),
    }
    for point in board.points() {
        assert_eq!(board.foul(point), grid.foul(point), "{point} of {board:?}");
        for (direction, colour) in
            Direction::ALL.into_iter().flat_map(|it| COLOURS.map(|colour| (it, colour)))
        {
            let cell = |steps| {
                let near = point
                    .offset(direction, steps)
                    .filter(|it| it.column().max(it.row()) < board.size());
                match near.map(|near| board.stone(near)) {
                    Some(None) => Cell::Empty,
                    Some(Some(stone)) if stone == colour => Cell::Own,
                    _ => Cell::Blocked,
                }
            };
            let window = Window::new([-5, -4, -3, -2, -1].map(cell), [1, 2, 3, 4, 5].map(cell));
            let expected = (cell(0) != Cell::Blocked).then(|| window.pattern(board.rule(), colour));
            assert_eq!(board.pattern(point, direction, colour), expected, "{point} of {board:?}");
        }
    }
}

//! Reviews of games.

use fastrand::Rng;
use pregame::gobang::Colour::{Black, White};
use pregame::gobang::{Board, BoardError, Colour, Review, Rule, Vcf, VcfError};

use crate::oracle::grid::Grid;
use crate::samples::{COLOURS, RULES, board, point, with};

/// Whether the move had a win, missed it, and allowed one.
fn judged(board: &Board, colour: Colour, name: &str) -> [bool; 3] {
    let judgement = Review::new(board.clone()).play(colour, name.parse().ok()).unwrap();
    [judgement.had_win, judgement.missed_win, judgement.allowed_win]
}

#[test]
fn only_a_move_that_carries_the_win_on_keeps_it() {
    for rule in RULES {
        let four_three = board(rule, "e8 f8 g8 h9 h10", "d8");
        assert_eq!(judged(&four_three, Black, "h8"), [true, false, false]);
        for other in ["i8", "h11", "a1", "pass"] {
            assert_eq!(judged(&four_three, Black, other), [true, true, false], "{other}");
        }
        assert_eq!(judged(&four_three, White, "a1"), [false, false, true]);
        assert_eq!(judged(&four_three, White, "h8"), [false, false, false]);

        let race = board(rule, "a1 b1 c1 d1 g8 h8 i8", "a3 b3 c3 d3");
        assert_eq!(judged(&race, Black, "e1"), [true, false, false]);
        assert_eq!(judged(&race, Black, "j8"), [true, true, true]);
    }
}

#[test]
fn a_foul_throws_a_win_away() {
    let missed = |rule| judged(&board(rule, "e8 f8 g8 h5 h6 h7", "d8"), Black, "h8")[1];
    assert_eq!(RULES.map(missed), [false, false, true]);
}

#[test]
fn a_review_goes_on_after_a_limit_or_a_bad_move() {
    let mut review = Review::new(board(Rule::Renju, "a1 b1 c1 d1", "")).max_positions(0);
    let taken = VcfError::Move(BoardError::Taken(point("a1")));
    assert_eq!(review.play(White, Some(point("a1"))), Err(taken));
    assert_eq!(review.play(White, Some(point("h8"))), Err(VcfError::Limit(0)));
    assert!(review.play(Black, Some(point("e1"))).unwrap().had_win);
    assert_eq!(review.play(White, None), Err(VcfError::AlreadyWon(Black)));
    assert_eq!(review.board().stones().len(), 6);
}

#[test]
fn random_games_agree_with_a_search_at_each_position() {
    let (mut rng, mut kept, mut missed) = (Rng::with_seed(3), 0, 0);
    let wins = |board: &Board, colour| Vcf::new().solve(board, colour).is_ok_and(|it| it.is_some());
    for rule in RULES.repeat(30) {
        let mut review = Review::new(Board::new(8, rule).unwrap());
        for colour in COLOURS.repeat(25) {
            let (before, opponent) = (review.board().clone(), colour.opponent());
            if before.winner().is_some() {
                break;
            }
            let point = rng.choice(Grid::of(&before).legal_moves(colour)).unwrap();
            let after = with(&before, point, colour);
            let grid = Grid::of(&after);
            let keeps = after.winner().is_some()
                || grid.can_make_five(colour)
                    && (grid.legal_moves(opponent).into_iter())
                        .all(|reply| wins(&with(&after, reply, opponent), colour));
            let (had_win, judgement) =
                (wins(&before, colour), review.play(colour, Some(point)).unwrap());
            assert_eq!(
                [judgement.had_win, judgement.missed_win, judgement.allowed_win],
                [had_win, had_win && !keeps, wins(&after, opponent)],
                "{colour} {point} on {before:?}"
            );
            (kept, missed) =
                (kept + usize::from(keeps), missed + usize::from(judgement.missed_win));
        }
    }
    assert!(kept > 100 && missed > 100, "{kept}, {missed}");
}

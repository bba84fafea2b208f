//! Threats, and the defences to them.

use fastrand::Rng;
use pregame::gobang::Colour::{Black, White};
use pregame::gobang::{Board, Colour, Point, Rule, Vcf, VcfError};

use crate::oracle::grid::Grid;
use crate::samples::{RULES, board, points, random_board, sides, with};
use crate::vcf::without_quick_wins;

fn answers(board: &Board, defender: Colour) -> Option<[Vec<Point>; 2]> {
    Vcf::new().threat(board, defender).unwrap().map(|threat| [threat.defences, threat.fours])
}

fn listed(defences: &str, fours: &str) -> Option<[Vec<Point>; 2]> {
    Some([points(defences), points(fours)])
}

#[test]
fn fours_are_listed_apart() {
    for rule in RULES {
        assert_eq!(answers(&board(rule, "a1 b1 c1", "g8 h8 i8"), Black), listed("f8 j8", "d1 e1"));
        assert_eq!(answers(&board(rule, "a1 b1 c1", "g8 h8 i8"), White), None);
    }
}

#[test]
fn a_four_leaves_only_its_block_or_a_five() {
    for rule in RULES {
        let answer = |black| answers(&board(rule, black, "h1 h2 h3 h4"), Black);
        assert_eq!(answer("a1 b1 c1"), listed("h5", ""));
        assert_eq!(answer("a1 b1 c1 d1"), listed("e1 h5", ""));
        assert_eq!(answer("e5 f5 g5"), listed("", "h5"));
        assert_eq!(answers(&board(rule, "a1 b1 c1", "h2 h3 h4 h5"), Black), listed("", ""));
    }
}

#[test]
fn a_forbidden_point_is_no_defence() {
    let answer = |rule| answers(&board(rule, "f5 g5 i6 j7", "h1 h2 h3 h4"), Black);
    assert_eq!(RULES.map(answer), [listed("h5", ""), listed("h5", ""), listed("", "")]);
}

#[test]
fn the_limit_covers_the_defences() {
    let board = board(Rule::Renju, "g8 h8 i8", "");
    assert_eq!(Vcf::new().max_positions(1).threat(&board, White), Err(VcfError::Limit(1)));
}

#[test]
fn random_boards_agree_with_trying_every_move() {
    let mut rng = Rng::with_seed(7);
    for (rule, defender) in sides() {
        let (attacker, mut defended) = (defender.opponent(), 0);
        for round in 0..600 {
            let size = rng.usize(7..=10);
            let mut board = random_board(&mut rng, size, rule, [0.24, 0.22]);
            if round % 4 != 0 {
                board = without_quick_wins(board, attacker);
            }
            let wins =
                |board: &Board| Vcf::new().solve(board, attacker).is_ok_and(|it| it.is_some());
            if board.winner().is_some() {
                continue;
            }
            let grid = Grid::of(&board);
            let expected = wins(&board).then(|| {
                let [mut defences, mut fours] = [vec![], vec![]];
                for point in grid.legal_moves(defender) {
                    let next = with(&board, point, defender);
                    if next.winner().is_none() && grid.makes_four(point, defender) {
                        fours.extend((!Grid::of(&next).can_make_five(attacker)).then_some(point));
                    } else if !wins(&next) {
                        defences.push(point);
                    }
                }
                defended += usize::from(defences.len() > 2);
                [defences, fours]
            });
            assert_eq!(answers(&board, defender), expected, "{defender} on {board:?}");
        }
        assert!(defended >= 20, "{rule} {defender}: {defended}");
    }
}

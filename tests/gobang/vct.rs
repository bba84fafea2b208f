//! Wins by continuous threats.

use std::collections::HashMap;

use fastrand::Rng;
use pregame::gobang::Colour::{Black, White};
use pregame::gobang::{Board, Colour, Point, Rule, Vcf, VcfError, Vct};

use crate::samples::{RULES, board, point, points, random_board, sides, with};
use crate::support::effort;
use crate::verifier::{Verifier, replay};

/// The least depth at which `attacker` wins, once that win has been verified.
#[track_caller]
fn least_depth(board: &Board, attacker: Colour, threat_depth: usize) -> Option<usize> {
    (0..=6).find(|&depth| {
        let line = Vct::new().depth(depth).threat_depth(threat_depth).solve(board, attacker);
        let Some(line) = line.unwrap() else { return false };
        replay(board, attacker, &line, depth, threat_depth);
        Verifier::new(attacker, threat_depth).assert_wins(board, depth);
        true
    })
}

const TWO_TWOS: &str = "f8 g8 h9 h10";

#[test]
fn the_last_four_counts_and_the_five_does_not() {
    for rule in RULES {
        assert_eq!(least_depth(&board(rule, "", "a1 b1 c1 d1"), White, 1), Some(0));
        assert_eq!(least_depth(&board(rule, "", "g8 h8 i8"), White, 1), Some(1));
        assert_eq!(least_depth(&board(rule, "", TWO_TWOS), White, 1), Some(2));
        assert_eq!(least_depth(&board(rule, "", TWO_TWOS), White, 0), None);
    }
}

#[test]
fn black_may_not_play_a_double_three() {
    let wins =
        |rule| Vct::new().depth(2).solve(&board(rule, TWO_TWOS, ""), Black).unwrap().is_some();
    assert_eq!(RULES.map(wins), [true, true, false]);
}

#[test]
fn a_block_of_a_counter_four_is_one_of_the_attackers_moves() {
    for rule in RULES {
        assert_eq!(least_depth(&board(rule, "a1 b1 c1", TWO_TWOS), White, 1), Some(3));
        assert_eq!(least_depth(&board(rule, "c2 d2 e2", TWO_TWOS), White, 1), None);
    }
}

#[test]
fn a_finished_board_and_a_limit_are_errors() {
    let won = board(Rule::Renju, "", "a1 a2 a3 a4 a5");
    assert_eq!(Vct::new().solve(&won, Black), Err(VcfError::AlreadyWon(White)));
    let open = board(Rule::Renju, TWO_TWOS, "");
    assert_eq!(Vct::new().max_positions(5).solve(&open, Black), Err(VcfError::Limit(5)));
}

#[test]
fn any_depth_may_be_asked_for() {
    let search = Vct::new().depth(usize::MAX).threat_depth(usize::MAX);
    assert_eq!(search.solve(&board(Rule::Renju, "h8 h9", "i9"), Black), Ok(None));
    let four = board(Rule::Renju, "a1 b1 c1 d1", "");
    assert_eq!(search.solve(&four, Black), Ok(Some(points("e1"))));
    assert_eq!(search.solve(&with(&four, point("h8"), White), White), Ok(None));
}

/// A few boards would take the definition far longer than all the others. They are skipped.
const MOST_POSITIONS: usize = 10_000;

/// The definition, with every legal move tried for both players.
struct Definition {
    attacker: Colour,
    threat_depth: usize,
    known: HashMap<(Vec<Option<Colour>>, usize), bool>,
}

fn legal_moves(board: &Board, colour: Colour) -> Vec<Point> {
    let is_legal = |&point: &Point| colour == White || board.foul(point).is_none();
    board.points().filter(|&point| board.stone(point).is_none()).filter(is_legal).collect()
}

/// The fewest fours that win. A five is none.
fn fours(board: &Board, attacker: Colour) -> Option<usize> {
    let line = Vcf::new().shortest(true).solve(board, attacker).unwrap()?;
    Some(if with(board, line[0], attacker).winner().is_some() { 0 } else { line.len().div_ceil(2) })
}

impl Definition {
    fn wins(&mut self, board: &Board, depth: usize) -> bool {
        let key = (board.points().map(|point| board.stone(point)).collect(), depth);
        if let Some(&wins) = self.known.get(&key) {
            return wins;
        }
        let wins = self.known.len() < MOST_POSITIONS
            && board.winner().is_none()
            && (fours(board, self.attacker).is_some_and(|fours| fours <= depth)
                || depth > 1
                    && legal_moves(board, self.attacker).into_iter().any(|attack| {
                        self.beats_every_defence(&with(board, attack, self.attacker), depth - 1)
                    }));
        self.known.insert(key, wins);
        wins
    }

    fn beats_every_defence(&mut self, board: &Board, depth: usize) -> bool {
        let defender = self.attacker.opponent();
        fours(board, self.attacker).is_some_and(|fours| fours <= self.threat_depth)
            && legal_moves(board, defender)
                .into_iter()
                .all(|defence| self.wins(&with(board, defence, defender), depth))
            && self.wins(board, depth)
    }
}

/// Blocks the attacker's wins by one or two fours, and the defender's by one.
fn quiet_board(rng: &mut Rng, rule: Rule, attacker: Colour) -> Board {
    // Fouls need a crowd of black stones, whoever attacks.
    let black = if rule == Rule::Renju || attacker == Black { 0.24 } else { 0.12 };
    let white = if attacker == White { 0.22 } else { 0.1 };
    let size = rng.usize(7..=9);
    let mut board = random_board(rng, size, rule, [black, white]);
    for (colour, most) in [(attacker.opponent(), 1), (attacker, 2)] {
        while board.winner().is_none() && fours(&board, colour).is_some_and(|fours| fours <= most) {
            let line = Vcf::new().shortest(true).solve(&board, colour).unwrap().unwrap();
            board.place(line[0], colour.opponent()).unwrap();
        }
    }
    board
}

#[test]
fn small_boards_agree_with_the_definition() {
    let (mut rng, mut wins) = (Rng::with_seed(13), 0);
    for (rule, attacker) in sides() {
        let mut losses = 0;
        for _ in 0..25 * effort() {
            let board = quiet_board(&mut rng, rule, attacker);
            let (depth, threat_depth) = (rng.usize(2..=4), [0, 1, 2, 3, 3, 999][rng.usize(..6)]);
            if board.winner().is_some() {
                continue;
            }
            let search = Vct::new().depth(depth).threat_depth(threat_depth);
            let line = search.solve(&board, attacker).unwrap();
            let mut definition = Definition { attacker, threat_depth, known: HashMap::new() };
            let expected = definition.wins(&board, depth);
            if definition.known.len() >= MOST_POSITIONS {
                continue;
            }
            assert_eq!(
                line.is_some(),
                expected,
                "{attacker} within {depth} and {threat_depth} on {board:?}"
            );
            match line {
                None => losses += 1,
                Some(line) => {
                    replay(&board, attacker, &line, depth, threat_depth);
                    Verifier::new(attacker, threat_depth).assert_wins(&board, depth);
                    wins += usize::from(fours(&board, attacker).is_none_or(|fours| fours > depth));
                }
            }
        }
        assert!(losses >= 5 * effort(), "{rule} {attacker}: {losses}");
    }
    assert!(wins >= 5 * effort(), "{wins}");
}

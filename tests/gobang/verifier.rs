//! Checks a win by threats against every legal defence. The library only proposes the attacker's
//! moves, and the oracle judges each of them.

use std::collections::HashSet;

use pregame::gobang::{Board, Colour, Point, Vcf, Vct};

use crate::oracle::grid::Grid;
use crate::samples::with;

/// Whether the library shows a win by at most so many fours, which the oracle then replays.
fn wins_by_fours(board: &Board, attacker: Colour, fours: usize) -> bool {
    let line = Vcf::new().shortest(true).solve(board, attacker).unwrap();
    line.is_some_and(|line| Grid::of(board).replay(attacker, &line) <= fours)
}

/// The board after `attack`, which must be a legal threat that leaves the defender no five.
#[track_caller]
fn threaten(board: &Board, attacker: Colour, attack: Point, threat_depth: usize) -> Board {
    assert!(Grid::of(board).legal_moves(attacker).contains(&attack), "{attack} on {board:?}");
    let next = with(board, attack, attacker);
    assert!(!Grid::of(&next).can_make_five(attacker.opponent()), "{attack} on {board:?}");
    assert!(wins_by_fours(&next, attacker, threat_depth), "{attack} is no threat on {board:?}");
    next
}

/// Asserts that `line` is legal, keeps to the depths, and ends in a win.
#[track_caller]
pub fn replay(board: &Board, attacker: Colour, line: &[Point], depth: usize, threat_depth: usize) {
    let (&last, exchanges) = line.split_last().unwrap();
    let (mut board, defender) = (board.clone(), attacker.opponent());
    for pair in exchanges.chunks(2) {
        board = threaten(&board, attacker, pair[0], threat_depth);
        assert!(Grid::of(&board).legal_moves(defender).contains(&pair[1]), "{line:?}");
        board.place(pair[1], defender).unwrap();
    }
    assert!(exchanges.len() / 2 + Grid::of(&board).replay(attacker, &[last]) <= depth, "{line:?}");
}

pub struct Verifier {
    attacker: Colour,
    threat_depth: usize,
    won: HashSet<(Vec<Option<Colour>>, usize)>,
}

impl Verifier {
    pub fn new(attacker: Colour, threat_depth: usize) -> Self {
        Self { attacker, threat_depth, won: HashSet::new() }
    }

    /// Asserts that the attacker, to move, wins within `depth` moves.
    pub fn assert_wins(&mut self, board: &Board, depth: usize) {
        let (attacker, defender) = (self.attacker, self.attacker.opponent());
        let stones = board.points().map(|point| board.stone(point)).collect();
        if !self.won.insert((stones, depth)) || wins_by_fours(board, attacker, depth) {
            return;
        }
        let search = Vct::new().depth(depth).threat_depth(self.threat_depth);
        let line = search.solve(board, attacker).unwrap();
        let line = line.unwrap_or_else(|| panic!("no win in {depth} for {attacker} on {board:?}"));
        let board = threaten(board, attacker, line[0], self.threat_depth);
        let left = depth.checked_sub(1).expect("the attacker has a move left");
        self.assert_wins(&board, left);
        for defence in Grid::of(&board).legal_moves(defender) {
            self.assert_wins(&with(&board, defence, defender), left);
        }
    }
}

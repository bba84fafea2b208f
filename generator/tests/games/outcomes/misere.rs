//! Misère play against its definition: a player wins who has no move, or one to a loss.

use std::collections::HashMap;

use pregame_generator::{Basis, ErrorKind, Game, Outcome, Solver};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::{after_each_move, positions_within, some_of, sorted};
use crate::{game, seeded};

struct Oracle<'a> {
    game: &'a Game,
    wins: HashMap<Vec<Vec<u64>>, bool>,
}

impl<'a> Oracle<'a> {
    fn new(game: &'a Game) -> Self {
        Self { game, wins: HashMap::new() }
    }

    fn moves(&self, sum: &[Vec<u64>]) -> Vec<Vec<Vec<u64>>> {
        let in_part = |at: usize| {
            let options = self.game.options(&sum[at]).unwrap().into_iter();
            options.map(move |left| sorted([&sum[..at], &left, &sum[at + 1..]].concat()))
        };
        (0..sum.len()).flat_map(in_part).collect()
    }

    fn wins(&mut self, sum: &[Vec<u64>]) -> bool {
        if let Some(&known) = self.wins.get(sum) {
            return known;
        }
        let moves = self.moves(sum);
        let wins = moves.is_empty() || moves.iter().any(|after| !self.wins(after));
        self.wins.insert(sum.to_vec(), wins);
        wins
    }

    fn check(&mut self, solver: &Solver<'_>, sum: &[Vec<u64>]) {
        let game = self.game;
        let verdict = solver.outcome(sum).unwrap_or_else(|error| panic!("{game} {sum:?}: {error}"));
        assert_eq!(verdict.outcome == Outcome::Win, self.wins(sum), "{game} {sum:?}");
        let after = after_each_move(game, sum, &verdict);
        assert!(after.iter().all(|it| !self.wins(it)), "{game} {sum:?}");
        assert_eq!(after.is_empty(), self.moves(sum).iter().all(|it| self.wins(it)), "{game}");
    }

    /// The table of `size`, and those of the `parts` that are in the game: alone and as a sum.
    fn check_all(&mut self, asked: &Game, size: &[u64], mut parts: Vec<Vec<u64>>) {
        let solver = Solver::new(asked).max_work(200_000_000);
        let is_in = |position: &Vec<u64>| solver.check_position(position).is_ok();
        let table = solver.table(size).unwrap_or_else(|error| panic!("{asked}: {error}"));
        for position in positions_within(size) {
            let wins = is_in(&position).then(|| self.wins(std::slice::from_ref(&position)).into());
            assert_eq!(table.get(&position), wins, "{asked} {position:?}");
        }
        parts.retain(is_in);
        parts.chunks(1).chain([&parts[..]]).for_each(|sum| self.check(&solver, sum));
    }
}

const ONE_HEAP: &[&str] = &[
    "n -> n-A",
    "n -> n-B",
    "n -> [] if n == A",
    "n -> m for m in 0..n",
    "n -> n-k*k for k in 1..=isqrt(n)",
    "n -> n/B if n > 0",
    "n -> d for d in divisors(n) if d < n",
    "n -> a, n-A-a for a in 0..=n-A",
    "n -> a, n-a for a in 1..=(n-1)/2",
    "n -> [n/B for i in 0..A] if n >= B",
    "n -> a, 1, n-B-a for a in 1..=(n-B)/2",
];

const TWO_COORDINATES: &[&str] = &[
    "(x,y) -> (x-A, y+1)",
    "(x,y) -> (x, y-k) for k in 1..=y",
    "(x,y) -> (x-k, y) for k in 1..=x",
    "(x,y) -> (x-k, y-k) for k in 1..=A",
    "(x,y) -> (x-p, y-s*p) for p in primes(x) for s in 0..=y/p",
    "(x,y) -> (x-k*y, y) if y > 0 for k in 1..=x/y",
    "(x,y) -> (x/2, y+x%B) if x > 0",
    "(x,y) -> (x-B, y/2), (0, y/3)",
];

fn as_a_closure(typed: Game) -> Game {
    Game::from_fn("the same", move |[n], options| {
        for parts in typed.options([n]).unwrap() {
            options.split(parts.iter().map(|part| [part[0]]));
        }
    })
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn games_on_heaps_agree_with_the_definition(
        rules in some_of(ONE_HEAP),
        domain in select(&["", "", "where n != 3\n", "where n >= 2\n"][..]),
        heaps in vec(vec(0..8_u64, 1), 0..4),
    ) {
        let typed = game(&format!("misere\n{domain}{rules}"));
        let mut oracle = Oracle::new(&typed);
        oracle.check_all(&typed, &[12], heaps.clone());
        if domain.is_empty() {
            oracle.check_all(&as_a_closure(typed.clone()).misere(), &[12], heaps);
        }
    }

    #[test]
    fn games_on_a_board_agree_with_the_definition(
        rules in some_of(TWO_COORDINATES),
        domain in select(&["", "where x + y != 4\n", "where y <= 2*x + 1\n"][..]),
        pieces in vec(vec(0..5_u64, 2), 1..3),
    ) {
        let typed = game(&format!("misere\n{domain}{rules}"));
        Oracle::new(&typed).check_all(&typed, &[7, 6], pieces);
    }

    #[test]
    fn sums_on_a_graph_agree_with_the_definition(
        edges in vec(any::<u8>(), 9),
        tokens in vec(vec(3..9_u64, 1), 2..4),
    ) {
        let graph = Game::from_fn("a graph", move |[node], options| {
            let below = (0..node).filter(|to| edges[node as usize] >> to & 1 == 1);
            below.for_each(|to| options.add([to]));
        });
        let graph = graph.misere();
        Oracle::new(&graph).check_all(&graph, &[9], tokens);
    }

    #[test]
    fn nim_is_proved_however_it_is_spelled(heaps in vec(0..5_u64, 4)) {
        let board = "(a,b) -> (t,b) for t in 0..a; (a,b) -> (a,b-k) for k in 1..=b";
        for (rules, width) in [("nim", 1), ("n -> n-k for k in 1..=n; n -> n-2", 1), (board, 2)] {
            let nim = game(rules).misere();
            let (solver, sum) = (Solver::new(&nim), Vec::from_iter(heaps.chunks(width).map(Vec::from)));
            Oracle::new(&nim).check(&solver, &sum);
            prop_assert_eq!(solver.outcome(&sum).unwrap().basis, Basis::Proved);
        }
    }
}

#[test]
fn nim_is_answered_at_any_size() {
    let nim = game("nim").misere();
    let solver = Solver::new(&nim).max_work(100_000);
    assert_eq!(solver.outcome([[u64::MAX], [u64::MAX]]).unwrap().outcome, Outcome::Lose);
    let moves = solver.outcome([[1], [u64::MAX], [1]]).unwrap().winning_moves;
    assert_eq!((moves.len(), moves[0].index, &moves[0].to[..]), (1, 1, &[vec![1]][..]));
    let many = std::iter::repeat_n([1], 50_001).chain([[9]]);
    let moves = Solver::new(&nim).max_work(1_000_000).outcome(many).unwrap().winning_moves;
    assert_eq!((moves.len(), moves[0].index, &moves[0].to[..]), (1, 50_001, &[vec![0]][..]));
    let period = solver.proved_pattern().unwrap().period().unwrap();
    assert_eq!((period.preperiod, period.period), (2, 1));
    assert_eq!(solver.table([5]).unwrap().histogram(), Some(vec![1, 4]));
}

#[test]
fn large_heaps_of_a_subtraction_game_are_summed_as_nim() {
    // The values are n % 3, so these are the heaps 1, 1 and 1 of Nim, and then 1, 2 and 0.
    let takes = Game::subtraction([1, 2]).unwrap().misere();
    let solver = Solver::new(&takes).max_work(200_000_000);
    assert_eq!(solver.outcome([[1000], [4000], [7000]]).unwrap().outcome, Outcome::Lose);
    let moves = solver.outcome([[1000], [2000], [3000]]).unwrap().winning_moves;
    assert!(moves.iter().any(|it| it.index == 1 && it.to == [[1998]]), "{moves:?}");
}

#[test]
fn a_fault_behind_a_winning_move_is_still_an_error() {
    for (rules, kind) in [
        ("n -> n-1; n -> n+1 if n == 2", ErrorKind::Cycle),
        ("n -> n-1; n -> n, 1 if n == 2", ErrorKind::Cycle),
        ("n -> n-1; n -> 1/(n-2) - 5", ErrorKind::Arithmetic),
    ] {
        let faulty = game(rules).misere();
        let solver = Solver::new(&faulty);
        assert_eq!(solver.table([6]).unwrap_err().kind(), kind, "{rules}");
        assert_eq!(solver.outcome([[5]]).unwrap_err().kind(), kind, "{rules}");
        assert_eq!(solver.outcome([[5], [2]]).unwrap_err().kind(), kind, "{rules}");
    }
}

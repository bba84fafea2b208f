//! `Retrograde`, on graphs.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use pregame_generator::{ErrorKind, Outcome, Play, Retrograde};
use proptest::collection::vec;
use proptest::prelude::*;

use super::oracle::{Node, reachable, verdicts};
use crate::seeded;

/// Keys are scattered, and 0 and `u64::MAX` are among them.
fn key_of(node: usize) -> u64 {
    if node == 1 { u64::MAX } else { (node as u64).wrapping_mul(0x2545_f491_4f6c_dd1d) }
}

struct Listed(Vec<Node>);

impl Play for Listed {
    type Position = usize;

    fn key(&self, node: &usize) -> u64 {
        key_of(*node)
    }

    fn ended(&self, node: &usize) -> Option<Outcome> {
        self.0[*node].0
    }

    fn moves(&self, node: &usize, next: &mut Vec<usize>) {
        assert!(next.is_empty() && self.ended(node).is_none());
        next.extend(&self.0[*node].1);
    }
}

/// A game of numbers with no ending but having no move. The key is the low 32 bits.
struct Numbers<F>(F);

impl<F: Fn(u64) -> I + Sync, I: IntoIterator<Item = u64>> Play for Numbers<F> {
    type Position = u64;

    fn key(&self, number: &u64) -> u64 {
        number & 0xffff_ffff
    }

    fn ended(&self, _: &u64) -> Option<Outcome> {
        None
    }

    fn moves(&self, number: &u64, next: &mut Vec<u64>) {
        next.extend(self.0(*number));
    }
}

fn graphs(len: usize) -> impl Strategy<Value = (Vec<Node>, Vec<usize>)> {
    let outcome = prop::sample::select(&[Outcome::Win, Outcome::Lose, Outcome::Draw][..]);
    let node = (prop::option::weighted(0.1, outcome), vec(0..len, 0..6));
    (vec(node, len), vec(0..len, 0..4))
}

fn agrees_with_the_oracle(nodes: Vec<Node>, starts: &[usize], threads: usize) {
    let (verdicts, reached) = (verdicts(&nodes), reachable(&nodes, starts));
    let game = Listed(nodes);
    let tablebase = Retrograde::new(&game).threads(threads).solve(starts.to_vec()).unwrap();
    assert_eq!(tablebase.len(), reached.iter().filter(|&&it| it).count());
    assert_eq!(tablebase.is_empty(), starts.is_empty());
    for (node, (ending, moves)) in game.0.iter().enumerate() {
        let key = key_of(node);
        let found = tablebase.outcome(key).map(|outcome| (outcome, tablebase.distance(key)));
        assert_eq!(found, reached[node].then_some(verdicts[node]), "position {node}");
        if reached[node] && ending.is_none() && !moves.is_empty() {
            let keys = Vec::from_iter(moves.iter().map(|&to| key_of(to)));
            let (reply, distance) = verdicts[moves[tablebase.best(&keys).unwrap()]];
            assert_eq!(reply == Outcome::Lose, verdicts[node].0 == Outcome::Win);
            assert_eq!(distance.map(|it| it + 1), verdicts[node].1);
        }
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn small_graphs_agree_with_the_oracle((nodes, starts) in (1..40usize).prop_flat_map(graphs)) {
        agrees_with_the_oracle(nodes, &starts, 1);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(2) })]

    #[test]
    fn large_graphs_agree_on_any_threads((nodes, _) in graphs(120_000), threads in 2..6usize) {
        agrees_with_the_oracle(nodes, &Vec::from_iter(0..20_000), threads);
    }
}

#[test]
fn positions_may_suddenly_have_very_many_moves() {
    let moves = |node: usize| match node {
        20_000..20_040 => Vec::from_iter((0..30_000).step_by(1 + node % 2)),
        _ => Vec::from_iter(node.checked_sub(1).filter(|_| !node.is_multiple_of(7))),
    };
    let nodes = Vec::from_iter((0..30_000).map(|node| (None, moves(node))));
    agrees_with_the_oracle(nodes, &Vec::from_iter(0..25_000), 3);
}

#[test]
fn distances_pass_16_bits() {
    let countdown = Numbers(|number: u64| number.checked_sub(1));
    let tablebase = Retrograde::new(&countdown).solve([200_001]).unwrap();
    assert_eq!(tablebase.outcome(200_001), Some(Outcome::Win));
    assert!(tablebase.keys().all(|key| tablebase.distance(key) == Some(key as u32)));
}

#[test]
fn threads_never_change_which_position_stands_for_a_key() {
    // The high bits are not in the key, yet they change the moves.
    let careless = Numbers(|number: u64| {
        let next = move |step: u64| key_of((number ^ step) as usize) & 0xff_0001_ffff;
        (0..number % 5).map(next)
    });
    let with = |threads| Retrograde::new(&careless).threads(threads).solve(0..100).unwrap();
    assert!(with(1).len() > 50_000);
    assert!((2..5).all(|threads| with(threads) == with(1)));
}

#[test]
fn several_threads_list_moves() {
    let (seen, deadline) = (Mutex::new(HashSet::new()), Instant::now() + Duration::from_secs(20));
    let waiting = Numbers(|_| {
        seen.lock().unwrap().insert(thread::current().id());
        while seen.lock().unwrap().len() < 3 && Instant::now() < deadline {
            thread::yield_now();
        }
        None
    });
    Retrograde::new(&waiting).threads(3).solve(0..200).unwrap();
    assert_eq!(seen.lock().unwrap().len(), 3);
}

#[test]
fn an_endless_game_meets_each_limit_at_the_same_place_on_any_threads() {
    let tree = Numbers(|number: u64| [2 * number + 1, 2 * number + 2]);
    let reports_with = |threads| {
        let reports = Mutex::new(Vec::new());
        let solver = Retrograde::new(&tree).threads(threads);
        let error = solver.clone().max_positions(5_000_000).solve([0]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::PositionLimit);
        let solver =
            solver.max_work(150_000_000).on_progress(|it| reports.lock().unwrap().push(it));
        assert_eq!(solver.solve([0]).unwrap_err().kind(), ErrorKind::WorkLimit);
        reports.lock().unwrap().clone()
    };
    let reports = reports_with(1);
    assert!(reports.len() > 1 && reports.is_sorted_by_key(|report| report.done));
    assert_eq!(reports_with(3), reports);

    let cancelled = Retrograde::new(&tree).try_on_progress(|_| ControlFlow::Break(())).solve([0]);
    assert_eq!(cancelled.unwrap_err().kind(), ErrorKind::Cancelled);

    let endless_starts = Retrograde::new(&tree).max_work(1_000_000).solve(std::iter::repeat(0));
    assert_eq!(endless_starts.unwrap_err().kind(), ErrorKind::WorkLimit);
}

#[test]
fn a_panic_in_the_rules_reaches_the_caller() {
    let faulty = Numbers(|number| if number == 9_999 { panic!("a fault") } else { None });
    let solve = || Retrograde::new(&faulty).threads(4).solve(0..50_000);
    let payload = catch_unwind(AssertUnwindSafe(solve)).unwrap_err();
    assert_eq!(payload.downcast_ref(), Some(&"a fault"));
}

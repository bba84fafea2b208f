//! `Retrograde::solve`, on graphs.

use std::collections::HashSet;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use pregame_generator::{ErrorKind, Outcome, Play, Retrograde};
use proptest::prelude::*;

use super::graphs::{ALL_KEYS, Keys, Listed, Numbers, graphs, without_cycles};
use super::oracle::{Node, reachable, verdicts};
use crate::seeded;

/// With unmoves and without.
fn agrees_with_the_oracle(nodes: &[Node], starts: &[usize], all_keys: &[Keys], threads: usize) {
    let (verdicts, reached) = (verdicts(nodes), reachable(nodes, starts));
    for (keys, has_unmoves) in all_keys.iter().flat_map(|&keys| [(keys, false), (keys, true)]) {
        let game = Listed::new(nodes.to_vec(), keys, has_unmoves);
        let tablebase = keys.solver(&game, nodes.len(), threads).solve(starts.to_vec()).unwrap();
        assert_eq!(tablebase.len(), reached.iter().filter(|&&it| it).count());
        assert_eq!(tablebase.is_empty(), starts.is_empty());
        assert!(tablebase.keys().is_sorted());
        for (node, (ending, moves)) in nodes.iter().enumerate() {
            let key = keys.of(node);
            let found = tablebase.outcome(key).map(|outcome| (outcome, tablebase.distance(key)));
            assert_eq!(found, reached[node].then_some(verdicts[node]), "position {node}");
            if reached[node] && ending.is_none() && !moves.is_empty() {
                let keys = Vec::from_iter(moves.iter().map(|&to| keys.of(to)));
                let (reply, distance) = verdicts[moves[tablebase.best(&keys).unwrap()]];
                assert_eq!(reply == Outcome::Lose, verdicts[node].0 == Outcome::Win);
                assert_eq!(distance.map(|it| it + 1), verdicts[node].1);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn small_graphs_agree_with_the_oracle(
        (nodes, starts) in (1..40usize).prop_flat_map(graphs),
        keys in Keys::any(),
        threads in 1..3usize,
    ) {
        agrees_with_the_oracle(&nodes, &starts, &[keys], threads);
        agrees_with_the_oracle(&without_cycles(nodes), &starts, &[keys], threads);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(2) })]

    #[test]
    fn large_graphs_agree_on_any_threads((nodes, _) in graphs(120_000), threads in 2..6usize) {
        let starts = Vec::from_iter(0..20_000);
        agrees_with_the_oracle(&nodes, &starts, &ALL_KEYS, threads);
        agrees_with_the_oracle(&without_cycles(nodes), &starts, &ALL_KEYS, threads);
    }
}

#[test]
fn positions_may_suddenly_have_very_many_moves() {
    let moves = |node: usize| match node {
        20_000..20_040 => Vec::from_iter((0..30_000).step_by(1 + node % 2)),
        _ => Vec::from_iter(node.checked_sub(1).filter(|_| !node.is_multiple_of(7))),
    };
    let nodes = Vec::from_iter((0..30_000).map(|node| (None, moves(node))));
    let starts = Vec::from_iter(0..25_000);
    agrees_with_the_oracle(&nodes, &starts, &[Keys::Scattered, Keys::Bounded], 3);
}

#[test]
fn a_cycle_that_only_a_late_start_reaches_loses_no_earlier_start() {
    let moves = |node: usize| if node == 49_999 { vec![node] } else { vec![] };
    let nodes = Vec::from_iter((0..60_000).map(|node| (None, moves(node))));
    agrees_with_the_oracle(&nodes, &Vec::from_iter(0..60_000), &[Keys::Dense], 2);
}

#[test]
fn cells_widen_under_unmoves() {
    let nodes =
        Vec::from_iter((0..70_000_usize).map(|node| (None, Vec::from_iter(node.checked_sub(1)))));
    let game = Listed::new(nodes, Keys::Bounded, true);
    let tablebase = game.keys.solver(&game, 70_000, 2).solve([69_999]).unwrap();
    assert!((0..70_000).all(|key| tablebase.distance(key) == Some(key as u32)));
    assert_eq!(tablebase.counts_by_distance(Outcome::Lose)[69_996..], [1, 0, 1]);
    assert_eq!(tablebase.counts_by_distance(Outcome::Draw), []);
}

#[test]
fn unmoves_must_not_decline_some_positions() {
    struct Fickle;

    impl Play for Fickle {
        type Position = u64;

        fn key(&self, heap: &u64) -> u64 {
            *heap
        }

        fn ended(&self, _: &u64) -> Option<Outcome> {
            None
        }

        fn moves(&self, heap: &u64, next: &mut Vec<u64>) {
            next.extend(heap.checked_sub(1));
        }

        fn unmoves(&self, heap: &u64, before: &mut Vec<u64>) -> bool {
            before.push(heap + 1);
            *heap != 2
        }
    }
    let solver = Retrograde::new(&Fickle);
    for error in [solver.solve([5]).unwrap_err(), solver.check([5]).unwrap_err()] {
        assert_eq!(error.kind(), ErrorKind::Argument);
        assert!(error.message().contains("must return true for all"), "{error}");
    }
}

#[test]
fn a_careless_key_without_cycles_still_gives_a_whole_table() {
    let careless = Numbers(|number: u64| {
        let (low, step) = (number & 0xffff_ffff, 1 + (number >> 32));
        (1..4).filter_map(move |way| Some(way << 32 | low.checked_sub(way * way * step)?))
    });
    for threads in 2..6 {
        let tablebase = Retrograde::new(&careless).threads(threads).solve([30_000]).unwrap();
        assert!(tablebase.keys().all(|key| tablebase.distance(key).is_some_and(|it| it <= 30_000)));
    }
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
        let next = move |step: u64| Keys::Scattered.of((number ^ step) as usize) & 0xff_0001_ffff;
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

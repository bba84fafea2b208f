//! `Retrograde::scores`, on graphs.

use pregame_generator::{ErrorKind, Retrograde, Scored, Turn};
use proptest::collection::vec;
use proptest::prelude::*;

use super::graphs::{ALL_KEYS, Keys, Numbers};
use crate::seeded;

type Node = (Option<i32>, Vec<Turn<usize>>);

struct Listed<'a>(&'a [Node], Keys);

impl Scored for Listed<'_> {
    type Position = usize;

    fn key(&self, node: &usize) -> u64 {
        self.1.of(*node)
    }

    fn ended(&self, node: &usize) -> Option<i32> {
        self.0[*node].0
    }

    fn moves(&self, node: &usize, next: &mut Vec<Turn<usize>>) {
        assert!(next.is_empty() && self.ended(node).is_none());
        next.extend(&self.0[*node].1);
    }
}

/// Each move leads up to `reach` positions on. A few numbers are as large as can be.
fn graphs(len: usize, reach: usize) -> impl Strategy<Value = Vec<Node>> {
    let points = || prop_oneof![60 => -9..9, 1 => Just(i32::MIN), 1 => Just(i32::MAX)];
    let turn =
        (1..=reach, points(), any::<bool>()).prop_map(|(to, gain, again)| Turn { to, gain, again });
    vec((prop::option::weighted(0.1, points()), vec(turn, 0..6)), len).prop_map(move |mut nodes| {
        for (from, (_, turns)) in nodes.iter_mut().enumerate() {
            turns.iter_mut().for_each(|turn| turn.to += from);
            turns.retain(|turn| turn.to < len);
        }
        nodes
    })
}

fn agrees_with_the_oracle(nodes: &[Node], starts: usize, threads: usize) {
    let (mut leads, mut reached) = (vec![0_i64; nodes.len()], vec![false; nodes.len()]);
    for (node, (ending, turns)) in nodes.iter().enumerate().rev() {
        let worth =
            |it: &Turn<usize>| i64::from(it.gain) + leads[it.to] * if it.again { 1 } else { -1 };
        leads[node] = ending.map(i64::from).or(turns.iter().map(worth).max()).unwrap_or(0);
    }
    for (node, (ending, turns)) in nodes.iter().enumerate() {
        reached[node] |= node < starts;
        if reached[node] && ending.is_none() {
            turns.iter().for_each(|turn| reached[turn.to] = true);
        }
    }
    for keys in ALL_KEYS {
        let table =
            keys.solver(&Listed(nodes, keys), nodes.len(), threads).scores(0..starts).unwrap();
        assert_eq!(table.len(), reached.iter().filter(|&&it| it).count());
        for node in 0..nodes.len() {
            assert_eq!(table.get(keys.of(node)), reached[node].then_some(leads[node]), "{node}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn small_graphs_agree_with_the_oracle(nodes in graphs(40, 9), starts in 0..4usize, threads in 1..3usize) {
        agrees_with_the_oracle(&nodes, starts, threads);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(2) })]

    #[test]
    fn large_graphs_agree_on_any_threads(nodes in graphs(100_000, 2000), threads in 2..6usize) {
        agrees_with_the_oracle(&nodes, 10, threads);
        agrees_with_the_oracle(&nodes, 50_000, threads);
    }
}

#[test]
fn a_chain_of_a_million_moves_needs_no_deep_stack() {
    let countdown = Numbers(|number: u64| number.checked_sub(1));
    let leads = Retrograde::new(&countdown).scores([1_000_000]).unwrap();
    assert!(leads.entries().eq((0..=1_000_000).map(|key| (key, key as i64))));
}

#[test]
fn a_long_game_with_many_moves_does_not_stack_them_all() {
    let takes = Numbers(|heap: u64| (heap.saturating_sub(200)..heap).rev());
    let leads = Retrograde::new(&takes).max_positions(12_000_000).scores([100_000]).unwrap();
    assert!(leads.entries().eq((0..=100_000).map(|key| (key, key as i64))));
}

#[test]
fn a_cycle_is_shown_the_same_on_any_threads() {
    let message = |back_to: u64, threads| {
        let game = Numbers(move |key: u64| {
            if key == 9 { vec![20, back_to] } else { Vec::from_iter((key < 9).then_some(key + 1)) }
        });
        let error = Retrograde::new(&game).threads(threads).scores([0]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Cycle);
        error.message().to_owned()
    };
    for threads in 1..4 {
        assert!(message(9, threads).contains("cycle: 9 -> 9. "));
        assert!(message(8, threads).contains("cycle: 8 -> 9 -> 8. "));
        assert!(
            message(0, threads)
                .contains("cycle: 0 -> 1 -> 2 -> 3 -> 4 -> 5 -> 6 -> 7 -> 8 -> 9 -> 0. ")
        );
    }
}

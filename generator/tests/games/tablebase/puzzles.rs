//! `Retrograde::distances`, on graphs.

use pregame_generator::{Puzzle, Retrograde};
use proptest::prelude::*;

use super::graphs::{ALL_KEYS, Keys, Listed, Numbers, graphs};
use super::oracle::Node;
use crate::seeded;

impl Puzzle for Listed {
    type Position = usize;

    fn key(&self, node: &usize) -> u64 {
        self.keys.of(*node)
    }

    fn unmoves(&self, node: &usize, before: &mut Vec<usize>) {
        assert!(before.is_empty());
        before.extend(&self.sources.as_ref().unwrap()[*node]);
    }
}

/// From the definition, and by forward moves: one more than the nearest successor.
fn distances(nodes: &[Node], goals: &[usize]) -> Vec<Option<i64>> {
    let mut distances = vec![None; nodes.len()];
    goals.iter().for_each(|&goal| distances[goal] = Some(0));
    loop {
        let nearest = |moves: &[usize]| moves.iter().filter_map(|&to| distances[to]).min();
        let next =
            nodes.iter().zip(&distances).map(|(it, own)| own.or(nearest(&it.1).map(|d| d + 1)));
        let next = Vec::from_iter(next);
        if next == distances {
            return next;
        }
        distances = next;
    }
}

fn agrees_with_the_oracle(nodes: &[Node], goals: &[usize], all_keys: &[Keys], threads: usize) {
    let distances = distances(nodes, goals);
    for &keys in all_keys {
        let puzzle = Listed::new(nodes.to_vec(), keys, true);
        let table = keys.solver(&puzzle, nodes.len(), threads).distances(goals.to_vec()).unwrap();
        assert!((0..nodes.len()).all(|node| table.get(keys.of(node)) == distances[node]));
        let entry = |node| Some((keys.of(node), distances[node]?));
        let mut entries = Vec::from_iter((0..nodes.len()).filter_map(entry));
        entries.sort_unstable();
        assert!(table.len() == entries.len() && table.entries().eq(entries));
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn small_graphs_agree_with_the_oracle((nodes, goals) in (1..40usize).prop_flat_map(graphs)) {
        agrees_with_the_oracle(&nodes, &goals, &ALL_KEYS, 1);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(2) })]

    #[test]
    fn large_graphs_agree_on_any_threads((nodes, _) in graphs(120_000), threads in 2..6usize) {
        agrees_with_the_oracle(&nodes, &[0, 1, 2, 3, 2], &ALL_KEYS, threads);
        agrees_with_the_oracle(&nodes, &Vec::from_iter(0..40_000), &[Keys::Dense], threads);
    }
}

#[test]
fn distances_pass_16_bits() {
    let line = Numbers(|number: u64| (number < 200_000).then_some(number + 1));
    let table = Retrograde::new(&line).keys_below(200_001).distances([0]).unwrap();
    assert!(table.entries().eq((0..=200_000).map(|key| (key, key as i64))));
}

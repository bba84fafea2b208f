//! Retrograde analysis as a textbook gives it: a `HashMap`, lists of predecessors, and a queue.

use std::collections::{HashMap, VecDeque};

use pregame_generator::{Outcome, Play};

use crate::by_hand::{Memo, entry_of};

#[derive(Default)]
pub struct Node {
    predecessors: Vec<u64>,
    open_moves: u32,
    /// `None` if play never ends.
    result: Option<(Outcome, u32)>,
}

impl Memo for HashMap<u64, Node> {
    fn get(&self, key: u64) -> Option<u8> {
        let result = HashMap::get(self, &key)?.result;
        Some(result.map_or(0, |(outcome, distance)| entry_of(outcome, distance)))
    }
}

pub fn solve<G: Play>(game: &G, start: G::Position) -> HashMap<u64, Node> {
    let mut nodes = HashMap::from([(game.key(&start), Node::default())]);
    let (mut unlisted, mut settled, mut next) = (vec![start], VecDeque::new(), Vec::new());
    while let Some(position) = unlisted.pop() {
        let (key, ending) = (game.key(&position), game.ended(&position));
        if ending.is_none() {
            game.moves(&position, &mut next);
        }
        let node = nodes.get_mut(&key).unwrap();
        node.open_moves = next.len() as u32;
        if next.is_empty() {
            node.result = Some((ending.unwrap_or(Outcome::Lose), 0));
            settled.push_back(key);
        }
        for child in next.drain(..) {
            let node = nodes.entry(game.key(&child)).or_insert_with(|| {
                unlisted.push(child);
                Node::default()
            });
            node.predecessors.push(key);
        }
    }
    while let Some(key) = settled.pop_front() {
        let node = nodes.get_mut(&key).unwrap();
        let Some((outcome @ (Outcome::Win | Outcome::Lose), distance)) = node.result else {
            continue;
        };
        for source in std::mem::take(&mut node.predecessors) {
            let node = nodes.get_mut(&source).unwrap();
            node.open_moves -= 1;
            if node.result.is_none() && (outcome == Outcome::Lose || node.open_moves == 0) {
                let reply = if outcome == Outcome::Lose { Outcome::Win } else { Outcome::Lose };
                node.result = Some((reply, distance + 1));
                settled.push_back(source);
            }
        }
    }
    nodes
}

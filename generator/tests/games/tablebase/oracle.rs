//! Outcomes and distances, straight from their definition.

use pregame_generator::Outcome;

/// A position's ending if it has one, and where its moves lead.
pub type Node = (Option<Outcome>, Vec<usize>);

/// The outcome, and the distance unless it is a draw.
pub type OutcomeAnswer = (Outcome, Option<u32>);

/// A position is won within `n` moves if some move leads to one that is lost within `n - 1`, and
/// lost within `n` if every move leads to one that is won within `n - 1`.
pub fn verdicts(nodes: &[Node]) -> Vec<OutcomeAnswer> {
    let mut verdicts = vec![(Outcome::Draw, None); nodes.len()];
    for within in 0.. {
        let before = verdicts.clone();
        for ((ending, moves), verdict) in nodes.iter().zip(&mut verdicts) {
            let replies = || moves.iter().map(|&to| before[to].0);
            let outcome = match ending {
                Some(outcome) => *outcome,
                None if replies().any(|reply| reply == Outcome::Lose) => Outcome::Win,
                None if replies().all(|reply| reply == Outcome::Win) => Outcome::Lose,
                None => Outcome::Draw,
            };
            if outcome != verdict.0 {
                *verdict = (outcome, Some(within));
            }
        }
        if verdicts == before {
            break;
        }
    }
    verdicts
}

pub fn reachable(nodes: &[Node], starts: &[usize]) -> Vec<bool> {
    let (mut reached, mut waiting) = (vec![false; nodes.len()], starts.to_vec());
    while let Some(node) = waiting.pop() {
        if !std::mem::replace(&mut reached[node], true) && nodes[node].0.is_none() {
            waiting.extend(&nodes[node].1);
        }
    }
    reached
}

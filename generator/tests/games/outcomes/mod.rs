//! The methods for outcomes, and for games that fall apart or subtract from a fixed set.

mod misere;
mod normal;
mod reach;

use pregame_generator::{Game, OutcomeAnswer};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

/// One to three of the `rules`, with small numbers for each `A` and `B`.
fn some_of(rules: &'static [&'static str]) -> impl Strategy<Value = String> {
    let rule = (select(rules), 1..5, 2..8)
        .prop_map(|(rule, a, b)| rule.replace('A', &format!("{a}")).replace('B', &format!("{b}")));
    vec(rule, 1..4).prop_map(|rules| rules.join("\n"))
}

fn sorted(mut parts: Vec<Vec<u64>>) -> Vec<Vec<u64>> {
    parts.sort();
    parts
}

/// The sum after each of the verdict's moves, which must be legal.
fn after_each_move(game: &Game, sum: &[Vec<u64>], verdict: &OutcomeAnswer) -> Vec<Vec<Vec<u64>>> {
    let after = |each: &pregame_generator::Move| {
        let mut options = game.options(&sum[each.index]).unwrap().into_iter().map(sorted);
        assert!(options.any(|it| it == sorted(each.to.clone())), "{game}: {sum:?} {each:?}");
        [&sum[..each.index], &each.to, &sum[each.index + 1..]].concat()
    };
    verdict.winning_moves.iter().map(after).collect()
}

fn positions_within(size: &[u64]) -> Vec<Vec<u64>> {
    size.iter().fold(vec![Vec::new()], |all, &side| {
        all.iter().flat_map(|start| (0..side).map(move |it| [start, &[it][..]].concat())).collect()
    })
}

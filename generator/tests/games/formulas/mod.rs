//! Claims, formulas and certificates.

mod certificates;
mod claims;
mod explain;

use pregame_generator::{Claim, Finding, Game, Solver};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::oracle::random::{COMPARISONS, nearly_linear};
use crate::oracle::rules::{Expr, apply};
use crate::seeded;

fn drawn<T: std::fmt::Debug>(count: u32, strategy: impl Strategy<Value = T>) -> Vec<T> {
    let mut runner = TestRunner::new(seeded(count));
    (0..runner.config().cases).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

fn claim(is_value: bool, formula: &str) -> Claim<'_> {
    if is_value { Claim::Value(formula) } else { Claim::Lose(formula) }
}

#[track_caller]
fn check(game: &Game, claim: Claim) -> Finding {
    Solver::new(game).check(claim).unwrap_or_else(|error| panic!("{game}, {claim:?}: {error}"))
}

/// The same formula, but wrong at one position.
fn changed(formula: &str, is_value: bool, game: &Game, position: &[u64]) -> String {
    let there = game.coordinate_names().zip(position).map(|(name, it)| format!("{name} == {it}"));
    let there = Vec::from_iter(there).join(" && ");
    let wrong = if is_value { format!("({formula}) ^ 1") } else { format!("!({formula})") };
    format!("{there} ? {wrong} : ({formula})")
}

/// A formula that a proof can speak of.
fn linear_formula(names: &'static [&'static str]) -> impl Strategy<Value = Expr> {
    nearly_linear(names).prop_recursive(2, 6, 2, |inner| {
        prop_oneof![
            4 => (inner.clone(), select(&["%", "%", "/"][..]), select(&[2_i128, 3, 4, 5, -3][..])).prop_map(|(a, it, b)| apply(a, it, b)),
            3 => (inner.clone(), select(COMPARISONS), inner.clone()).prop_map(|(a, it, b)| apply(a, it, b)),
            2 => (inner.clone(), select(&["&&", "||", "^", "&", "|"][..]), inner.clone()).prop_map(|(a, it, b)| apply(a, it, b)),
            1 => inner.clone().prop_map(|it| Expr::Prefix("abs", Box::new(it))),
            1 => vec(inner, 3).prop_map(|it| Expr::Choice(Box::new(it.try_into().unwrap()))),
        ]
    })
}

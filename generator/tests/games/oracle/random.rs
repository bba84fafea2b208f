//! Random expressions and rules.

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use super::rules::{Clause, Expr, Rule, Rules, Set, apply};

const PREFIXES: &[&str] = &["-", "!", "abs", "isqrt", "count_ones", "bit_length", "trailing_zeros"];
pub const COMPARISONS: &[&str] = &["==", "!=", "<", "<=", ">", ">="];
const OPERATORS: &[&str] = &[
    "+", "+", "-", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "==", "!=", "<", "<=", ">", ">=",
    "&&", "||", "min", "max", "gcd", "pow",
];

fn number(range: std::ops::Range<i128>) -> impl Strategy<Value = Expr> + Clone {
    range.prop_map(Expr::Number)
}

fn any_set(expr: impl Strategy<Value = Expr> + Clone) -> impl Strategy<Value = Set> {
    prop_oneof![
        4 => (number(-3..4), select(&["..", "..="][..]), expr.clone())
            .prop_map(|(first, dots, end)| Set::Range(first, dots, end)),
        1 => vec(expr.clone(), 0..6).prop_map(Set::Listed),
        1 => vec(number(-2..30), 0..9).prop_map(Set::Listed),
        1 => expr.clone().prop_map(Set::Divisors),
        1 => (expr.clone(), number(1..11)).prop_map(|(it, base)| Set::Digits(it, base)),
        1 => (prop_oneof![number(1..4), expr.clone()], expr.clone())
            .prop_map(|(base, most)| Set::Powers(base, most)),
        1 => expr.prop_map(Set::Primes),
    ]
}

pub fn any_expr(names: &'static [&'static str], depth: u32) -> BoxedStrategy<Expr> {
    let edges = &[1 << 31, 1 << 61, (1 << 63) - 1, 1 << 63, -(1 << 63), 1 << 64][..];
    let leaf = prop_oneof![
        12 => select(names).prop_map(Expr::Name),
        8 => number(-2..9),
        1 => select(edges).prop_map(Expr::Number),
    ];
    let tree = leaf.prop_recursive(depth, 12, 2, |inner| {
        prop_oneof![
            12 => (inner.clone(), select(OPERATORS), inner.clone()).prop_map(|(a, it, b)| apply(a, it, b)),
            1 => [inner.clone(), inner.clone(), inner.clone()].prop_map(|it| Expr::Choice(Box::new(it))),
            3 => (select(PREFIXES), inner.clone())
                .prop_map(|(operator, operand)| Expr::Prefix(operator, Box::new(operand))),
            1 => vec([inner.clone(), inner.clone()], 1..4).prop_map(Expr::PairIn),
            1 => (select(&["min", "max"][..]), any_set(inner.clone()))
                .prop_map(|(which, set)| Expr::Extreme(which, Box::new(set))),
            1 => (inner.clone(), any_set(inner)).prop_map(|(it, set)| Expr::In(Box::new(it), Box::new(set))),
        ]
    });
    tree.boxed()
}

/// `all` is the coordinates' names and then `a`.
pub fn any_rules(all: &'static [&'static str]) -> impl Strategy<Value = Rules> {
    let names = &all[..all.len() - 1];
    // Most parts are made smaller than the position, or nearly every game would have a cycle.
    let coordinate = move |name: &'static str| {
        (any_expr(all, 3), 0..12).prop_map(move |(expr, form)| match form {
            0 => expr,
            1..5 => apply(expr, "%", apply(name, "max", 1)),
            5..8 => apply(name, "-", "a"),
            _ => apply(apply(name, "-", 1), "-", Expr::Prefix("abs", Box::new(expr))),
        })
    };
    let part = Vec::from_iter(names.iter().map(|name| coordinate(name).boxed()));
    let rule = (vec(part, 0..4), any_set(any_expr(names, 1)), vec(any_expr(all, 3), 0..3));
    let rule = rule.prop_map(|(parts, set, conditions)| {
        let guard = Clause::If(apply(apply(names[0], ">", 0), "&&", apply("a", ">", 0)));
        let clauses = [Clause::For("a", set), guard]
            .into_iter()
            .chain(conditions.into_iter().map(Clause::If));
        Rule { parts, clauses: clauses.collect() }
    });
    let condition =
        (select(names), 2..9_i128).prop_map(|(name, it)| apply(apply(name, "%", it), "!=", 1));
    (option::weighted(0.2, condition), vec(rule, 1..3)).prop_map(|(condition, rules)| Rules {
        names,
        condition,
        rules,
    })
}

/// A linear expression, or one with `min`, `max` or a division, as ranges are often bounded.
pub fn nearly_linear(names: &'static [&'static str]) -> impl Strategy<Value = Expr> + Clone {
    let term = prop_oneof![
        3 => number(-1..5),
        4 => (select(names), -2..4_i128).prop_map(|(name, less)| apply(name, "-", less)),
        1 => (select(names), select(&["+", "-"][..]), select(names)).prop_map(|(a, it, b)| apply(a, it, b)),
        1 => (select(names), 2..4_i128).prop_map(|(name, times)| apply(times, "*", name)),
    ];
    prop_oneof![
        6 => term.clone(),
        2 => (term.clone(), -1..2_i128).prop_map(|(it, more)| apply(apply(it, "/", 2), "+", more)),
        1 => (term.clone(), select(&["min", "max"][..]), term).prop_map(|(a, it, b)| apply(a, it, b)),
    ]
}

fn comparisons(names: &'static [&'static str]) -> impl Strategy<Value = Vec<Clause>> {
    let comparison = (nearly_linear(names), select(COMPARISONS), nearly_linear(names));
    option::weighted(0.4, comparison.prop_map(|(a, it, b)| Clause::If(apply(a, it, b))))
        .prop_map(Vec::from_iter)
}

pub fn nearly_heap_rules() -> impl Strategy<Value = Rules> {
    let parts = (0..4_i128, 0..7).prop_map(|(take, form)| {
        let rest = apply(apply("n", "-", take), "-", "a");
        let parts = match form {
            0 => vec!["a".into()],
            1 | 2 => vec![rest],
            3 => vec![rest, "a".into()],
            _ => vec!["a".into(), rest],
        };
        Vec::from_iter(parts.into_iter().map(|part| vec![part]))
    });
    let first = prop_oneof![6 => number(-1..3), 1 => nearly_linear(&["n"])];
    let range = (first, select(&["..", "..="][..]), nearly_linear(&["n"]));
    let looping = (parts, range, comparisons(&["n", "a"])).prop_map(
        |(parts, (first, dots, end), conditions)| {
            let clauses =
                [vec![Clause::For("a", Set::Range(first, dots, end))], conditions].concat();
            Rule { parts, clauses }
        },
    );
    let fixed = (0..5_i128, 0..4_usize, comparisons(&["n"])).prop_map(|(take, count, clauses)| {
        Rule { parts: vec![vec![apply("n", "-", take + 1)]; [1, 1, 0, 2][count]], clauses }
    });
    let condition = (select(COMPARISONS), 0..4_i128).prop_map(|(it, least)| apply("n", it, least));
    (option::weighted(0.2, condition), vec(prop_oneof![3 => looping, 1 => fixed], 1..3))
        .prop_map(|(condition, rules)| Rules { names: &["n"], condition, rules })
}

pub fn nearly_leap_rules() -> impl Strategy<Value = Rules> {
    let rule = (-3..1_i128, -3..1_i128, 0..2_i128, comparisons(&["x", "y"])).prop_map(
        |(dx, dy, rise, clauses)| {
            let dy = if dx < -1 { dy + 2 * rise } else { dy - 1 };
            Rule { parts: vec![vec![apply("x", "+", dx), apply(dy, "+", "y")]], clauses }
        },
    );
    let corner = (0..3_i128, select(COMPARISONS), 0..3_i128)
        .prop_map(|(x, it, y)| apply(apply("x", ">=", x), "&&", apply("y", it, y)));
    (option::weighted(0.3, corner), vec(rule, 1..4)).prop_map(|(condition, rules)| Rules {
        names: &["x", "y"],
        condition,
        rules,
    })
}

//! Moves that leave several heaps.

use std::collections::BTreeSet;

use pregame_generator::{Game, Solver, Status};
use proptest::prelude::*;

use super::{proved, winning_moves};
use crate::oracle::Oracle;
use crate::{game, seeded};

/// The first `len` values of the hexadecimal game with these digits, the one before the dot first.
fn hexadecimal(digits: &[usize], len: usize) -> Vec<usize> {
    let mut values: Vec<usize> = Vec::new();
    // For each number of parts, and each total: the values of the sums.
    let mut sums: [Vec<Vec<usize>>; 4] = Default::default();
    for heap in 0..len {
        sums[0].push(Vec::from_iter((heap == 0).then_some(0)));
        for parts in [2, 3] {
            let mut seen = vec![false; 2048];
            for part in 1..=heap / parts {
                sums[parts - 1][heap - part]
                    .iter()
                    .for_each(|rest| seen[rest ^ values[part]] = true);
            }
            sums[parts].push((0..seen.len()).filter(|&value| seen[value]).collect());
        }
        let mut seen = BTreeSet::new();
        for (take, digit) in digits.iter().enumerate().take(heap + 1) {
            let allowed = (0..4).filter(|parts| digit >> parts & 1 == 1);
            seen.extend(allowed.flat_map(|parts: usize| sums[parts][heap - take].clone()));
        }
        values.push((0..).find(|value| !seen.contains(value)).unwrap());
        sums[1].push(Vec::from_iter((heap > 0).then_some(values[heap])));
    }
    values
}

#[test]
fn every_short_code_agrees_with_the_definition_past_its_proof() {
    let mut climbing = 0;
    for digits in (0..0x140).map(|it| [it >> 8 << 3, it & 15, it >> 4 & 15]) {
        let code = format!("{:X}.{:X}{:X}", digits[0], digits[1], digits[2]);
        let game = Game::hexadecimal(&code).unwrap();
        let (solver, expected) = (Solver::new(&game), hexadecimal(&digits, 400));
        let table = solver.table([400]).unwrap();
        assert!(
            (0..).zip(expected).all(|(heap, it)| table.get([heap]) == Some(it as u64)),
            "{code}"
        );
        let Some(pattern) =
            solver.pattern_within([300]).ok().filter(|it| it.status() == Status::Proved)
        else {
            continue;
        };
        climbing += u32::from(proved(&pattern)[2] > 0);
        for heaps in [[10_u64.pow(18), 3], [u64::MAX / 4, u64::MAX / 4 - 9], [1 << 40, 1 << 39]] {
            for (from, parts) in winning_moves(&game, &heaps) {
                let take = from - parts.iter().sum::<u64>();
                assert!(digits[take as usize] >> parts.len() & 1 == 1 && !parts.contains(&0));
            }
        }
    }
    assert!(climbing > 30, "{climbing}");
}

#[test]
fn a_code_and_its_spellings_have_one_proof() {
    let expected = proved(&Solver::new(&Game::hexadecimal("0.28").unwrap()).pattern().unwrap());
    assert_eq!(expected, [1, 53, 16]);
    for triples in [
        "n -> a, b, n-2-a-b for a in 1..=(n-2)/3 for b in a..=(n-2-a)/2",
        "n -> a, b, n-2-a-b for a in 1..n for b in 1..n-2-a",
        "n -> i, j-i, n-2-j for j in 2..n-2 for i in 1..j",
        "n -> n-2-a-b, a, b for a in 1..n for b in 1..=a if n-2-a-b >= a",
    ] {
        let game = game(&format!("n -> n-1 if n > 1; {triples}"));
        assert_eq!(proved(&Solver::new(&game).pattern().unwrap()), expected, "{triples}");
        assert!(!winning_moves(&game, &[10_u64.pow(18), 10_u64.pow(18) - 60]).is_empty());
    }
}

#[test]
fn a_move_at_a_huge_heap_is_written_as_the_rules_write_it() {
    let largest_first = game("n -> n-1-a-b, a, b for a in 1..n for b in 1..=a if n-1-a-b >= a");
    let moves = winning_moves(&largest_first, &[10_u64.pow(18), 10_u64.pow(15)]);
    assert!(!moves.is_empty() && moves.iter().all(|(_, parts)| parts.iter().rev().is_sorted()));
}

#[test]
fn a_value_that_only_heap_0_has_comes_from_two_equal_parts() {
    for (code, expected) in [("0.FF", [0, 1, 1]), ("0.0F", [0, 2, 1])] {
        let game = Game::hexadecimal(code).unwrap();
        assert_eq!(proved(&Solver::new(&game).pattern_within([100]).unwrap()), expected);
    }
}

#[test]
fn nim_with_splits_in_three_swaps_7_and_8() {
    let game = game("n -> m for m in 0..n; n -> a, b, n-a-b for a in 1..n for b in 1..n-a");
    let solver = Solver::new(&game);
    assert_eq!(proved(&solver.pattern().unwrap()), [1, 8, 8]);
    for (heap, value) in [(999_999_999, 1_000_000_000), (1_000_000_000, 999_999_999), (86, 86)] {
        assert_eq!(solver.value([[heap]]).unwrap().value, value);
        assert!(!winning_moves(&game, &[heap, heap - 1]).is_empty());
    }
}

#[test]
fn splits_within_a_window_are_proved() {
    let fives = game("n -> []; n -> n-a for a in 1..5; n -> n-a, n-b for a in 1..5 for b in 1..a");
    assert_eq!(proved(&Solver::new(&fives).pattern().unwrap()), [0, 5, 0]);
    let table = Solver::new(&fives).proved_table().unwrap();
    assert!((0..5).map(|heap| table.get([heap]).unwrap()).eq([1, 2, 4, 7, 8]));
    assert!(!winning_moves(&fives, &[10_u64.pow(18) + 4, 12]).is_empty());
}

#[test]
fn a_bad_code_says_what_is_wrong() {
    for (code, cause) in
        [("1.8", "0, 4, 8 or C"), ("0.G", "0 to F"), ("08", "no dot"), ("00.8", "before")]
    {
        assert!(Game::hexadecimal(code).unwrap_err().to_string().contains(cause), "{code}");
    }
    assert!(Game::octal("0.8").is_err() && Game::octal("8.0").is_err());
}

/// Rules that are a known shape, or just miss one.
fn rule() -> impl Strategy<Value = String> {
    let pick = |each: &'static [&'static str]| prop::sample::select(each);
    let three = pick(&[
        "",
        "",
        "",
        "if a <= b",
        "if a >= b",
        "if a < b",
        "if a != b",
        "if a+b < n-T",
        "if 2*a+b <= n-T",
        "if a <= b && a+2*b <= n-T",
        "if a+b > 0",
        "if b < 3",
        "if n > 4",
        "if a == b",
    ]);
    let two =
        pick(&["", "", "if 2*a < n-T", "if 2*a >= n-T", "if 2*a != n-T", "if a < n-T", "if a < 3"]);
    let one = pick(&[
        "",
        "if k != 3",
        "if !(k in {2, 5})",
        "if k < n",
        "if n > 2",
        "if k < 3 || k > 6",
        "if 2*k < n",
    ]);
    let fixed = pick(&[
        "n -> []",
        "n -> [] if n > T",
        "n -> 0 if n == T+1",
        "n -> n-1, n-2-T",
        "n -> T, n-T-2",
        "n -> n-T-1 if n > 5",
        "n -> n-2 if n < 9 && n != 4",
        "n -> 0, 0 if n > T",
    ]);
    let rules = prop_oneof![
        (0..2, 0..2, three).prop_map(|(a, b, it)| format!(
            "n -> a, b, n-T-a-b for a in {a}..=n for b in {b}..=n {it}"
        )),
        (0..2, two).prop_map(|(a, it)| format!("n -> a, n-T-a for a in {a}..=n {it}")),
        (pick(&["n", "7"]), one)
            .prop_map(|(last, it)| format!("n -> n-k for k in T..={last} {it}")),
        fixed.prop_map(str::to_owned),
    ];
    (rules, 1..4_u8).prop_map(|(rule, take)| rule.replace('T', &take.to_string()))
}

proptest! {
    #![proptest_config(seeded(300))]

    /// The options come from running the rules, which no shape has a part in.
    #[test]
    fn a_shape_has_exactly_the_moves_of_its_rules(
        least in prop_oneof![4 => Just(0), 1 => 0..3_u64],
        rules in prop::collection::vec(rule(), 1..4),
    ) {
        let game = game(&format!("where n >= {least}; {}", rules.join("; ")));
        let mut oracle = Oracle::new(|heap: &[u64]| Ok(game.options(heap).unwrap()));
        let table = Solver::new(&game).table([40]).unwrap();
        for heap in least..40 {
            prop_assert_eq!(table.get([heap]), oracle.value(&[heap]).ok());
        }
        // With a proof on hand, the moves are spelled from the shape.
        let solver = Solver::new(&game).max_work(2_000_000);
        if solver.proved_pattern().is_ok() {
            prop_assert_eq!(solver.proved_table().unwrap().get([39]), table.get([39]));
            solver.prepare([[1 << 50]]).unwrap();
            for heap in least..30 {
                let options = game.options([heap]).unwrap();
                // Rules may write one option in two orders, and it is listed once.
                let sorted = |parts: &[Vec<u64>]| {
                    let mut parts = parts.to_vec();
                    parts.sort();
                    parts
                };
                for each in solver.value([[heap], [least + 2]]).unwrap().winning_moves {
                    let is_listed = |it: &Vec<_>| sorted(it) == sorted(&each.to);
                    prop_assert!(each.index == 1 || options.iter().any(is_listed), "{:?}", each);
                }
            }
        }
    }
}

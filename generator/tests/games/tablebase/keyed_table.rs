//! `KeyedTable`, apart from what its emitted code answers.

use std::collections::BTreeMap;

use pregame_generator::{ErrorKind, KeyedTable, Packing, Retrograde};
use proptest::collection::btree_map;
use proptest::prelude::*;

use super::graphs::Numbers;
use crate::seeded;

fn table(entries: impl IntoIterator<Item = (u64, i64)>) -> KeyedTable {
    KeyedTable::from_entries("a test", entries).unwrap()
}

fn bytes(table: &KeyedTable) -> u64 {
    table.rust("f").unwrap().bytes()
}

fn scrambled(number: u64) -> u64 {
    let number = (number + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (number ^ number >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn it_holds_what_a_map_does(map in btree_map(any::<u64>(), any::<i64>(), 0..50), other: u64) {
        let table = table(map.clone().into_iter().rev().chain(map.clone()));
        assert_eq!((table.len(), table.is_empty()), (map.len(), map.is_empty()));
        assert!(table.entries().eq(map.clone()));
        assert!(map.keys().chain([&other]).all(|key| table.get(*key) == map.get(key).copied()));
    }
}

#[test]
fn what_cannot_be_a_table_is_refused() {
    let error = KeyedTable::from_entries("", [(7, 1), (3, 0), (7, 1), (7, -2)]).unwrap_err();
    assert_eq!(
        (error.kind(), error.message()),
        (ErrorKind::Argument, "the key 7 has two values, -2 and 1")
    );
    let endless = KeyedTable::from_entries("", (0..).map(|key| (key, 0)));
    assert_eq!(endless.unwrap_err().kind(), ErrorKind::FixedLimit);
    let empty = table([]);
    for error in [
        empty.rust("f").unwrap_err(),
        empty.cpp("f").unwrap_err(),
        table([(0, 0)]).python("def").unwrap_err(),
    ] {
        assert_eq!(error.kind(), ErrorKind::Argument);
    }
}

#[test]
fn a_summary_depends_on_the_entries_alone() {
    let line = Numbers(|number: u64| (number < 40).then_some(number + 1));
    let solved = Retrograde::new(&line).keys_below(100).distances([0]).unwrap();
    let summary = table(solved.entries()).compact().summary();
    assert_eq!(summary, solved.summary());
    assert!(
        summary.starts_with("entries: 41\nvalue 0: 1\n")
            && summary.contains("25 more values, up to 40: 25\n")
    );
    assert_ne!(table([(1, 5), (2, 6)]).summary(), table([(1, 6), (2, 5)]).summary());
    assert_ne!(table([(1, 5), (2, 6)]).summary(), table([(1, 5), (3, 6)]).summary());
}

#[test]
fn a_compact_table_is_never_larger_than_the_exact_one() {
    // The two pad different arrays, which shows in a table of a few bytes.
    const PADDING: u64 = 16;
    for len in [1, 2, 9, 100, 1000, 14_000] {
        for key_bits in [4, 10, 14, 15, 16, 18, 20, 24, 28, 32, 40, 64] {
            for value_bits in [1, 3, 5, 12, 64] {
                let entry = |at| {
                    (
                        scrambled(at) >> (64 - key_bits),
                        (scrambled(!at - 1) >> (64 - value_bits)) as i64,
                    )
                };
                let exact = table(BTreeMap::from_iter((0..len).map(entry)));
                let case = format!("{len} keys of {key_bits} bits, and values of {value_bits}");
                for exact in [exact.clone(), exact.packing(Packing::Fastest)] {
                    assert!(bytes(&exact.compact()) <= bytes(&exact) + PADDING, "{case}");
                }
                let is_scattered = key_bits > len.ilog2() + 3;
                let fastest = exact.compact().packing(Packing::Fastest);
                assert!(!is_scattered || bytes(&fastest) <= bytes(&exact) + PADDING, "{case}");
            }
        }
    }
}

#[test]
fn a_compact_table_takes_little_more_than_its_values() {
    for bits in [1, 4, 8, 20, 31] {
        let entries =
            (0..30_000).map(|at| (scrambled(at), (scrambled(at + 77_777) >> (64 - bits)) as i64));
        let taken = 8.0 * bytes(&table(entries).compact()) as f64 / 30_000.0;
        assert!(taken < 1.15 * f64::from(bits), "{taken} bits for {bits}");
    }
}

#[test]
fn a_few_entries_make_a_small_table_even_for_speed() {
    for key_bits in 8..=64 {
        let few = table((0..4).map(|at| (scrambled(at) >> (64 - key_bits), 7)));
        assert!(bytes(&few.packing(Packing::Fastest)) < 1000, "{key_bits}");
    }
}

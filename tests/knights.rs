//! The Hyper Knights tables, against the game's definition.

mod support;

use std::fmt::Write;
use std::sync::LazyLock;

use pregame::knights::{Player, TABLE_SIDE, lookup, value, winner, winning_move};
use proptest::collection::vec;
use proptest::prelude::*;

/// As the problem states them, apart from the library's own list.
const LEAPS: [(i64, i64); 6] = [(-2, 1), (-3, -1), (-2, -1), (-1, -2), (-1, -3), (1, -2)];
const ORACLE_REACH: u64 = 4000;

fn leaps_from((x, y): (u64, u64)) -> impl Iterator<Item = (u64, u64)> {
    LEAPS
        .into_iter()
        .filter_map(move |(dx, dy)| x.checked_add_signed(dx).zip(y.checked_add_signed(dy)))
}

fn mex(values: impl Iterator<Item = u8>) -> u8 {
    let values = Vec::from_iter(values);
    (0..).find(|value| !values.contains(value)).unwrap()
}

/// Every leap lowers x + y, so the diagonals can be solved in order, with no recursion.
fn oracle((x, y): (u64, u64)) -> u8 {
    static DIAGONALS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
        let mut diagonals: Vec<Vec<u8>> = Vec::new();
        for sum in 0..ORACLE_REACH {
            let known = |(x, y)| diagonals[(x + y) as usize][x as usize];
            let diagonal = (0..=sum).map(|x| mex(leaps_from((x, sum - x)).map(known))).collect();
            diagonals.push(diagonal);
        }
        diagonals
    });
    DIAGONALS[(x + y) as usize][x as usize]
}

fn cells() -> impl Iterator<Item = (usize, usize)> {
    (0..TABLE_SIDE).flat_map(|x| (0..TABLE_SIDE).map(move |y| (x, y)))
}

#[test]
fn every_cell_of_the_table_is_the_oracles() {
    let mut counts = [0; 7];
    for (x, y) in cells() {
        let truth = oracle((x as u64, y as u64));
        assert_eq!((lookup(x, y), value(x as u64, y as u64)), (Some(truth), truth), "({x}, {y})");
        counts[usize::from(truth)] += 1;
    }
    assert_eq!(counts, [62501, 62252, 61161, 60792, 2664, 620, 10]);
    for (x, y) in [(500, 0), (0, 500), (499, 500), (usize::MAX, usize::MAX)] {
        assert_eq!(lookup(x, y), None);
    }
}

#[test]
fn the_fold_is_the_oracles_far_beyond_the_table() {
    for (x, y) in (0..ORACLE_REACH).flat_map(|x| (0..ORACLE_REACH - x).map(move |y| (x, y))) {
        assert_eq!(value(x, y), oracle((x, y)), "({x}, {y})");
    }
}

#[test]
fn the_tables_are_small() {
    assert_eq!(support::generated("knights_table.bin").len(), 125_000);
    assert_eq!(support::generated("knights_fold.bin").len(), 770);
}

#[test]
fn the_only_winning_move_may_leave_the_table() {
    let winning = Vec::from_iter(leaps_from((250, 499)).filter(|&to| oracle(to) == 0));
    assert_eq!(winning, [(248, 500)]);
    assert_eq!(winning_move(&[(250, 499)]).unwrap().to, (248, 500));
    assert_eq!(winning_move(&[]), None);
}

/// A winner can always lower some knight's value, so this leaves a move within `u64`. Away from
/// the rays the edge only repeats what these stretches hold.
#[test]
fn at_the_end_of_u64_every_smaller_value_is_still_an_option() {
    let along =
        [0, u64::MAX / 2 - 500, u64::MAX - 1000].into_iter().flat_map(|from| from..=from + 1000);
    for (x, y) in along.flat_map(|it| [(u64::MAX, it), (it, u64::MAX)]) {
        assert!(mex(leaps_from((x, y)).map(|(x, y)| value(x, y))) >= value(x, y), "({x}, {y})");
    }
}

#[test]
fn snapshots() {
    insta::assert_snapshot!("table_accessor", support::generated_source("knights_table.rs"));
    insta::assert_snapshot!("fold_accessor", support::generated_source("knights_fold.rs"));

    let mut text = "x across, y down\n".to_owned();
    for y in 0..40 {
        writeln!(
            text,
            "{}",
            String::from_iter((0..40).map(|x| format!("{} ", lookup(x, y).unwrap()))).trim_end()
        )
        .unwrap();
    }
    insta::assert_snapshot!("corner", text);

    let values = Vec::from_iter(cells().map(|(x, y)| lookup(x, y).unwrap()));
    let count = |value| {
        format!("value {value}: {} cells\n", values.iter().filter(|&&it| it == value).count())
    };
    let mut text = String::from_iter((0..=*values.iter().max().unwrap()).map(count));
    writeln!(text, "table digest: {}", support::digest(values)).unwrap();
    writeln!(text, "fold digest: {}", support::digest(support::generated("knights_fold.bin")))
        .unwrap();
    insta::assert_snapshot!("summary", text);
}

proptest! {
    #![proptest_config(support::seeded(5000))]

    #[test]
    fn a_winning_move_is_legal_and_wins(mut knights in vec((0..1500_u64, 0..1500_u64), 0..8)) {
        let sum = |knights: &[(u64, u64)]| knights.iter().fold(0, |sum, &it| sum ^ oracle(it));
        prop_assert_eq!(winner(&knights) == Player::Alice, sum(&knights) != 0);
        prop_assert_eq!(winning_move(&knights).is_some(), sum(&knights) != 0);
        if let Some(best) = winning_move(&knights) {
            prop_assert!(leaps_from(knights[best.index]).any(|to| to == best.to));
            knights[best.index] = best.to;
            prop_assert_eq!(sum(&knights), 0);
        }
    }

    /// Near the rays, where the sectors meet.
    #[test]
    fn huge_positions_obey_the_recurrence(
        steps in 1..u64::MAX / 2 - 100,
        ray in proptest::sample::select(&[(1, 0), (2, 1), (1, 1), (1, 2), (0, 1), (2, 0)][..]),
        offset in (0..60_u64, 0..60_u64),
    ) {
        let (x, y) = (steps * ray.0 + offset.0, steps * ray.1 + offset.1);
        prop_assert_eq!(value(x, y), mex(leaps_from((x, y)).map(|(x, y)| value(x, y))));
    }
}

//! Random rules against the oracle: any at all, and those on the edge of a shape that is proved.

use std::cell::Cell;

use pregame_generator::{Basis, ErrorKind, Game, Solver};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::oracle::random::{any_rules, nearly_heap_rules, nearly_leap_rules};
use crate::oracle::rules::Rules;
use crate::oracle::{Oracle, Position, Trouble};
use crate::seeded;

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    solved: u32,
    refused: u32,
    proved: u32,
}

pub fn positions(size: &[u64]) -> Vec<Position> {
    size.iter().fold(vec![Vec::new()], |shorter, &side| {
        shorter.iter().flat_map(|it| (0..side).map(|last| [&it[..], &[last]].concat())).collect()
    })
}

/// Compares every route to the values within `size`, and the winning moves, with the oracle.
fn compare(rules: &Rules, size: &[u64], tally: &mut Tally) {
    let game: Game = format!("{rules:?}").parse().unwrap();
    let solver = || Solver::new(&game).max_work(20_000_000).max_positions(10_000_000);
    let mut oracle = Oracle::new(|position: &[u64]| rules.options(position));
    let positions = positions(size);
    let truth = positions.iter().map(|position| {
        let is_allowed = rules.allows(&Vec::from_iter(position.iter().map(|&it| it.into())))?;
        is_allowed.then(|| oracle.value(position)).transpose()
    });
    let truth: Vec<Option<u64>> = match truth.collect() {
        Ok(truth) => truth,
        Err(Trouble::TooBig) => return,
        Err(_) => {
            // A game may have several faults, and either may be met first.
            assert!(solver().table(size).is_err() && solver().proved_table().is_err());
            return tally.refused += 1;
        }
    };
    let proved =
        solver().proved_table().inspect_err(|it| assert_ne!(it.kind(), ErrorKind::Syntax)).ok();
    tally.solved += 1;
    tally.proved += u32::from(proved.is_some());
    let dense = [solver().table(size).unwrap(), solver().table_by_recursion(size).unwrap()];
    for table in dense.iter().chain(&proved) {
        assert_eq!(Vec::from_iter(positions.iter().map(|it| table.get(it))), truth);
    }

    let in_the_game = positions.iter().zip(&truth).filter_map(|(it, value)| Some((it, (*value)?)));
    for (position, value) in in_the_game.rev().take(3) {
        // So little work leaves a recognised game to its sweep or its proof.
        let short_cut = Solver::new(&game).max_work(400_000).value([position]).ok();
        for answer in
            short_cut.into_iter().chain([solver().max_work(1 << 30).value([position]).unwrap()])
        {
            assert_ne!(answer.basis, Basis::Observed);
            assert_eq!((answer.value, answer.winning_moves.is_empty()), (value, value == 0));
            for found in answer.winning_moves {
                assert!(rules.options(position).unwrap().contains(&found.to), "{found:?}");
                assert_eq!(found.to.iter().fold(0, |sum, it| sum ^ oracle.value(it).unwrap()), 0);
            }
        }
    }
}

fn run(cases: u32, rules: impl Strategy<Value = Rules>, size: &[u64]) -> Tally {
    let tally = Cell::new(Tally::default());
    let outcome = TestRunner::new(seeded(cases)).run(&rules, |rules| {
        let mut counts = tally.get();
        compare(&rules, size, &mut counts);
        tally.set(counts);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    println!("{:?}", tally.get());
    tally.get()
}

#[test]
fn any_rules_give_the_oracles_values_or_an_error() {
    for (names, size) in [
        (&["n", "a"][..], &[40][..]),
        (&["x", "y", "a"], &[9, 7]),
        (&["x", "y", "z", "a"], &[7, 3, 4]),
    ] {
        let tally = run(500, any_rules(names), size);
        assert!(tally.solved > 166 && tally.refused > 33, "{tally:?}");
    }
}

#[test]
fn rules_near_an_octal_game_are_recognised_only_if_they_are_one() {
    let tally = run(600, nearly_heap_rules(), &[90]);
    assert!(tally.proved > 60 && tally.solved > tally.proved + 60, "{tally:?}");
}

#[test]
fn rules_near_a_set_of_leaps_are_recognised_only_if_they_are_one() {
    let tally = run(400, nearly_leap_rules(), &[30, 30]);
    assert!(tally.proved > 100 && tally.solved > tally.proved + 50, "{tally:?}");
}

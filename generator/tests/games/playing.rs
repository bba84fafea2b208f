//! What the page needs of a game: its parameters, some of its moves, and whether a move is one.

use pregame_generator::{Game, Parameters};
use proptest::prelude::*;

use crate::oracle::random::any_rules;
use crate::random_rules::positions;
use crate::{game, seeded};

fn sorted(parts: &[Vec<u64>]) -> Vec<Vec<u64>> {
    let mut parts = parts.to_vec();
    parts.sort();
    parts
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_move_is_allowed_just_if_the_oracle_lists_it(rules in any_rules(&["x", "y", "a"]), x in 0..9_u64, y in 0..9_u64) {
        let game = game(&format!("{rules:?}"));
        let (Ok(true), Ok(options)) = (rules.allows(&[x.into(), y.into()]), rules.options(&[x, y])) else {
            return Ok(());
        };
        let options = Vec::from_iter(options.iter().map(|it| sorted(it)));
        let guesses = positions(&[10, 10]).into_iter().map(|it| vec![it]);
        for parts in guesses.chain(options.iter().take(50).cloned()) {
            // A guess may lie where a condition has no value.
            let is_allowed = game.has_option(&[x, y], &parts).unwrap_or(false);
            prop_assert_eq!(is_allowed, options.contains(&parts), "{:?}", parts);
        }
        let first = game.first_options(&[x, y], 3).unwrap();
        prop_assert!(first.iter().all(|it| options.contains(&sorted(it))));
        prop_assert_eq!(first.is_empty(), options.is_empty());
    }
}

#[test]
fn a_long_range_is_judged_without_listing_it() {
    const HEAP: u64 = 1_000_000_000_000_000_000;
    let allows = |game: &Game, parts: &[u64]| {
        game.has_option(&[HEAP], &Vec::from_iter(parts.iter().map(|&it| vec![it]))).unwrap()
    };
    let [nim, thirds, kayles] = ["nim", "n -> n-3*k for k in 2..=n/3", "kayles"].map(game);
    assert_eq!(
        [0, HEAP - 1, HEAP, HEAP + 1].map(|it| allows(&nim, &[it])),
        [true, true, false, false]
    );
    assert_eq!(
        [1, 2, HEAP - 6, HEAP - 3].map(|it| allows(&thirds, &[it])),
        [true, false, true, false]
    );
    let cuts =
        [[HEAP / 2, HEAP / 2 - 2], [7, HEAP - 8], [HEAP - 8, 7], [7, HEAP - 10], [0, HEAP - 1]];
    assert_eq!(cuts.map(|it| allows(&kayles, &it)), [true, true, true, false, false]);
    assert_eq!(nim.first_options(&[u64::MAX], 2).unwrap(), [[[0]], [[1]]]);
    assert_eq!(kayles.first_options(&[HEAP], 200).unwrap().len(), 200);
}

#[test]
fn the_parameters_are_the_names_that_nothing_binds() {
    let rules = "where n < N; n -> n-s*k for s in S for (a, b) in E if a == n && k > min(T) / 0";
    let wanted = [("N", None), ("S", Some(1)), ("E", Some(2)), ("k", None), ("T", Some(1))];
    assert_eq!(
        Parameters::wanted_by(rules).unwrap(),
        wanted.map(|(name, it)| (name.to_owned(), it))
    );
    let error = Parameters::wanted_by("n -> n-k unless k").unwrap_err();
    assert_eq!([error.line(), error.column(), error.width()], [1, 10, 6].map(Some));
}

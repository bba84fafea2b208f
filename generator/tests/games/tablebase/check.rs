//! `Retrograde::check`.

use pregame_generator::{ErrorKind, Outcome, Play, Retrograde};
use proptest::prelude::*;

use super::graphs::{Keys, Listed, Numbers, graphs};
use super::oracle::{reachable, verdicts};
use crate::seeded;

/// A graph in which the first of two positions has the key of the second.
struct Merged(Listed, [usize; 2]);

impl Play for Merged {
    type Position = usize;

    fn key(&self, &node: &usize) -> u64 {
        self.0.key(&if node == self.1[0] { self.1[1] } else { node })
    }

    fn ended(&self, node: &usize) -> Option<Outcome> {
        self.0.ended(node)
    }

    fn moves(&self, node: &usize, next: &mut Vec<usize>) {
        self.0.moves(node, next);
    }
}

/// Whether a solve gives the right answer for every position that can be reached.
fn is_right(game: &impl Play<Position = usize>, truth: &Listed, starts: &[usize]) -> bool {
    let tablebase = Retrograde::new(game).threads(1).solve(starts.to_vec()).unwrap();
    let (verdicts, reached) = (verdicts(&truth.nodes), reachable(&truth.nodes, starts));
    (0..reached.len()).filter(|&node| reached[node]).all(|node| {
        let key = game.key(&node);
        (tablebase.outcome(key), tablebase.distance(key))
            == (Some(verdicts[node].0), verdicts[node].1)
    })
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn sound_rules_pass((nodes, starts) in graphs(20), has_unmoves: bool) {
        Retrograde::new(&Listed::new(nodes, Keys::Scattered, has_unmoves)).check(starts).unwrap();
    }

    #[test]
    fn a_collision_is_found_or_does_no_harm((nodes, starts) in graphs(12), pair in [0..12usize, 0..12]) {
        let game = Merged(Listed::new(nodes, Keys::Scattered, false), pair);
        assert!(Retrograde::new(&game).check(starts.clone()).is_err() || is_right(&game, &game.0, &starts));
    }

    #[test]
    fn a_wrong_unmove_is_found_or_does_no_harm((nodes, starts) in graphs(12), to in 0..12usize, from in 0..12usize) {
        let mut game = Listed::new(nodes, Keys::Dense, true);
        let sources = &mut game.sources.as_mut().unwrap()[to];
        if sources.contains(&from) { sources.retain(|&it| it != from) } else { sources.push(from) }
        assert!(Retrograde::new(&game).check(starts.clone()).is_err() || is_right(&game, &game, &starts));
    }
}

fn fault(game: &impl Play<Position: std::fmt::Debug + From<u8>>, start: u8) -> String {
    let error = Retrograde::new(game).check([start.into()]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Argument);
    error.to_string()
}

#[test]
fn each_fault_shows_its_positions() {
    let nodes = vec![
        (None, vec![1, 2, 3]),
        (None, vec![3, 4]),
        (None, vec![3]),
        (Some(Outcome::Draw), vec![]),
        (None, vec![]),
    ];
    let merged = |pair| fault(&Merged(Listed::new(nodes.clone(), Keys::Dense, false), pair), 0);
    assert_eq!(
        merged([2, 1]),
        "two positions have the key 1, but play differs from them\n  \
         1 has a move to the key 4, which the other lacks\n  2 has no move that the other lacks"
    );
    assert!(merged([3, 2]).ends_with("\n  2 goes on\n  3 ends in `Draw`"));

    let with_sources_of_4 = |sources| {
        let mut game = Listed::new(nodes.clone(), Keys::Dense, true);
        game.sources.as_mut().unwrap()[4] = sources;
        fault(&game, 0)
    };
    let (missing, spurious) = (with_sources_of_4(vec![]), with_sources_of_4(vec![1, 2]));
    assert!(missing.starts_with("`unmoves` does not undo") && missing.ends_with("\n  1\n  4"));
    assert!(spurious.contains("no move to it") && spurious.ends_with("\n  2\n  4"));
}

#[test]
fn a_fault_is_found_behind_positions_that_agree() {
    // The key leaves out a flag, which matters only five moves after it is set.
    const FLAG: u64 = 1 << 32;
    let game = Numbers(|number: u64| match number {
        9 => vec![8, FLAG + 8],
        0 => vec![],
        _ if number == FLAG + 3 => vec![0],
        _ => vec![number - 1],
    });
    assert!(fault(&game, 9).contains("the key 3"));
}

#[test]
fn a_move_counter_is_no_fault_and_does_not_make_the_check_endless() {
    let ring =
        Numbers(|number: u64| [((number >> 32) + 1) << 32 | ((number as u32 + 1) % 5) as u64]);
    Retrograde::new(&ring).max_work(1_000_000).check([0]).unwrap();
}

#[test]
fn an_unmove_that_forgets_the_turn_is_found() {
    /// A heap and whose turn it is, which the heap shows. The first player takes 1, and the other 3.
    struct Forgetful;

    impl Play for Forgetful {
        type Position = (u64, bool);

        fn key(&self, &(heap, _): &(u64, bool)) -> u64 {
            heap
        }

        fn ended(&self, _: &(u64, bool)) -> Option<Outcome> {
            None
        }

        fn moves(&self, &(heap, is_first): &(u64, bool), next: &mut Vec<(u64, bool)>) {
            next.extend(heap.checked_sub(if is_first { 1 } else { 3 }).map(|it| (it, !is_first)));
        }

        fn unmoves(&self, &(heap, is_first): &(u64, bool), before: &mut Vec<(u64, bool)>) -> bool {
            before.push((heap + if is_first { 3 } else { 1 }, is_first));
            true
        }
    }
    let error = Retrograde::new(&Forgetful).check([(20, true)]).unwrap_err();
    assert!(
        error.message().ends_with("(20, false) has a move to the key 17, which the other lacks"),
        "{error}"
    );
}

//! What the command says and does at its limits.

use super::{assert_untouched, shell};
use crate::run::pregame;
use crate::support::effort;

#[test]
fn packing_keeps_to_the_limit_on_memory() {
    // The machine's limit comes first in one case, and ours in the other, which takes far longer.
    let cases = [("6e6", 100_000, "no room"), ("6e7", 2_000_000, "packing the table")];
    for (size, kilobytes, cause) in cases.into_iter().take(effort()) {
        let emit = format!("emit 'n -> n-1' --size {size} --packing smallest --lang python -o out");
        let (run, folder) = shell(&format!("ulimit -v {kilobytes}; $0 {emit}"));
        run.refused(3, &[cause]);
        assert_untouched(folder.path());
    }
}

#[test]
fn a_refusal_names_the_limit_that_would_help() {
    let counts = ["table", "hyper-knights", "--size", "1e5x1e5", "--summary", "--max-work", "1e7"];
    let run = pregame(&counts);
    assert!(!run.stderr.contains("--max-positions"), "{}", run.stderr);
    run.refused(3, &["--max-work"]);
    pregame(&["table", "0.6", "--size", "1e6", "--max-positions", "1000"])
        .refused(3, &["--max-positions"]);
}

#[test]
fn a_turn_quotes_a_limit_only_if_it_reached_that() {
    let number = |text: &str| text.split(' ').next().unwrap().parse::<u64>().unwrap();
    let (mut turns, mut at_the_limit) = (0, 0);
    for game in ["subtract-a-square", "officers", "n -> n+1", "n -> n-d for d in divisors(n)"] {
        let run = pregame(&["value", game, "1e9", "--max-work", "5e6", "--verbose"]);
        for (_, turn) in run.stderr.lines().filter_map(|it| it.split_once("gave up after ")) {
            turns += 1;
            if let Some((_, limit)) = turn.split_once("work limit of ") {
                at_the_limit += 1;
                assert_eq!(number(turn), number(limit), "{turn}");
            }
        }
    }
    assert!(0 < at_the_limit && at_the_limit < turns, "{at_the_limit} of {turns}");
}

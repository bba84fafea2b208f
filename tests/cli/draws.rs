//! Draws, `--best` and `--from`.

use serde_json::{Value, json};

use crate::run::pregame;

/// 0 has no move, and 3 and 4 may go round for ever.
const LOOP: &str = "draws; n -> n-1 if n != 3; n -> 4 if n == 3; n -> 2 if n == 5";

fn best(args: &[&str]) -> Value {
    pregame(&[&["value", "--json", "--best"], args].concat()).json()
}

#[test]
fn a_draw_has_no_value_and_no_distance() {
    let answer = best(&[LOOP, "4"]);
    let expected = json!({
        "outcome": "draw",
        "first_player_wins": false,
        "winning_moves": [],
        "best_moves": [{"index": 0, "to": [[3]]}],
        "basis": "search",
    });
    assert_eq!(answer, expected);
    assert_eq!(pregame(&["value", LOOP, "4"]).answer(), "It is a draw.\n");
    let table = pregame(&["table", LOOP, "--size", "7", "--json"]).json();
    assert_eq!(table, json!({"values": [0, 1, 0, 2, 2, 1, 0]}));
}

#[test]
fn the_winner_hurries_and_the_loser_delays() {
    let rules = "n -> n-s for s in {1, 3}";
    for (heap, distance, to) in [("3", 1, 0), ("4", 2, 1)] {
        let answer = best(&[rules, heap]);
        assert_eq!(answer["distance"], distance);
        assert!(
            answer["best_moves"].as_array().unwrap().contains(&json!({"index": 0, "to": [[to]]}))
        );
    }
    let nim = best(&["nim", "2", "2"]);
    assert_eq!((&nim["value"], &nim["distance"]), (&json!(0), &json!(4)));
    assert_eq!(nim["best_moves"], json!([{"index": 0, "to": [[1]]}, {"index": 1, "to": [[1]]}]));
}

#[test]
fn a_position_with_no_move_has_no_best_move() {
    for (args, outcome) in [(&["nim", "0"][..], "lose"), (&["nim", "0", "--misere"], "win")] {
        let answer = best(args);
        let found = [&answer["outcome"], &answer["distance"], &answer["best_moves"]];
        assert_eq!(found, [&json!(outcome), &json!(0), &json!([])]);
    }
}

#[test]
fn each_position_gets_its_own_best_play() {
    let printed = pregame(&["value", LOOP, "--each", "--best", "0", "3", "5", "6"]).answer();
    let expected =
        "0: lose in 0\n3: draw, move to 4\n5: win in 3, move to 2\n6: lose in 4, move to 5\n";
    assert_eq!(printed, expected);
}

#[test]
fn best_play_is_refused_for_a_cycle_or_past_a_limit() {
    pregame(&["value", "n -> n/2", "9", "--best"]).refused(2, &["0 -> 0", "`draws`"]);
    pregame(&["value", "kayles", "1e18", "--best", "--max-work", "1e7"]).refused(3, &["--best"]);
}

#[test]
fn from_covers_what_play_reaches() {
    let table = |more: &[&str]| pregame(&[&["table", LOOP, "--from", "1"], more].concat());
    assert_eq!(table(&["--summary", "--json"]).json(), json!({"histogram": [1, 1, 0]}));
    assert_eq!(table(&["--from", "3"]).answer(), "0: lose in 0\n1: win in 1\n3: draw\n4: draw\n");
    let csv = table(&["--from", "3", "--csv"]).answer();
    assert_eq!(csv, "n,value,distance\n0,0,0\n1,1,1\n3,2,\n4,2,\n");
    let won = json!({"position": [1], "value": 1, "outcome": "win", "distance": 1});
    assert_eq!(table(&["--json"]).json()["positions"][1], won);
    table(&["--size", "5"]).refused(2, &["--from", "--size"]);
    table(&["--from", "1,2"]).refused(2, &["1,2", "1 coordinate"]);
    pregame(&["table", "n -> n/2", "--from", "9"]).refused(2, &["cycle"]);
}

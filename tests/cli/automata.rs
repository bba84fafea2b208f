//! Questions that a digit automaton answers.

use serde_json::{Value, json};

use crate::run::pregame;
use crate::support::{json_lines, read_data};

const MOCK_TURTLES: &str = "n -> []; n -> a for a in 0..n; n -> a, b for b in 0..n for a in 0..b";

#[test]
fn period_says_what_was_proved() {
    let wythoff = |more: &[&str]| pregame(&[&["period", "wythoff", "--outcomes"], more].concat());
    let expected = json!({"status": "proved", "numeration": "zeckendorf", "states": 14});
    assert_eq!(wythoff(&["--json"]).json(), expected);
    assert_eq!(
        wythoff(&[]).answer(),
        "Proved: an automaton with 14 states reads the digits in Zeckendorf's numeration \
         (places 1, 2, 3, 5, 8, ...), and gives 0 for a loss and 1 for a win.\n"
    );
    let expected = json!({"status": "proved", "numeration": "base 2", "states": 5});
    assert_eq!(pregame(&["period", MOCK_TURTLES, "--json"]).json(), expected);
    assert_eq!(wythoff(&["--size", "9x9", "--json"]).json()["status"], "unknown");
}

#[test]
fn dot_draws_the_automaton_or_says_that_there_is_none() {
    let odd_steps = "(x, y) -> (x-k, y) for k in 1..=x if k % 2; (x, y) -> (x, y-1)";
    let drawn = pregame(&["period", odd_steps, "--outcomes", "--dot"]).answer();
    let lines: Vec<&str> = drawn.lines().map(str::trim).collect();
    assert!(lines[0].starts_with("// Proved: an automaton with 2 states"), "{drawn}");
    for line in
        ["digraph automaton {", r#"s1 [label="1"];"#, r#"s0 -> s1 [label="0,1\n1,0"];"#, "}"]
    {
        assert!(lines.contains(&line), "no {line} in {drawn}");
    }
    let json = pregame(&["period", odd_steps, "--outcomes", "--dot", "--json"]).json();
    assert_eq!((&json["dot"], &json["states"]), (&json!(drawn), &json!(2)));
    pregame(&["period", "0.77", "--dot"]).refused(3, &["--dot", "period 12"]);
}

#[test]
fn value_finds_a_winning_move_among_10_to_the_18() {
    // Two neighbouring Fibonacci numbers lose.
    let lost = [420_196_140_727_489_673_u64, 679_891_637_638_612_258];
    let ask = |[x, y]: [u64; 2]| {
        pregame(&["value", "wythoff", &format!("{x},{y}"), "--outcomes", "--json"]).json()
    };
    let [at, beyond] = [lost, lost.map(|it| it + 10_u64.pow(18))].map(ask);
    assert_eq!((&at["outcome"], &at["basis"]), (&json!("lose"), &json!("proved")));
    let moves = beyond["winning_moves"].as_array().unwrap();
    assert!(moves.iter().any(|it| it["to"] == json!([lost])), "{beyond}");
}

#[test]
#[ignore = "reads the published data in PREGAME_DATA"]
fn most_of_the_synthesis_benchmark_is_proved() {
    let is_proved = |game: &&Value| {
        let rules = game["rules"].as_str().unwrap();
        pregame(&["period", rules, "--outcomes", "--json"]).json()["status"] == "proved"
    };
    let games = json_lines(&read_data("impartial/synthesis.jsonl"));
    assert!(games.iter().filter(is_proved).count() >= 75);
}

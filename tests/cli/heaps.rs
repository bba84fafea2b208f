//! Games on one heap: long ranges, hexadecimal codes, and periods that climb.

use serde_json::{Value, json};

use crate::run::pregame;
use crate::support::{json_lines, read_data};

fn period(game: &str, more: &[&str]) -> Value {
    pregame(&[&["period", game, "--json"], more].concat()).json()
}

fn figures(found: &Value) -> Value {
    json!([found["preperiod"], found["period"], found["saltus"]])
}

#[test]
fn a_long_range_is_proved_with_little_work() {
    let found = period("n -> n-k for k in 2000..=41000", &["--max-work", "1e9"]);
    assert_eq!((&found["status"], figures(&found)), (&json!("proved"), json!([0, 43_000, 0])));
    let answer = pregame(&["value", "n -> n-k for k in 1..=100000", "100001", "100000", "--json"]);
    assert_eq!(answer.json()["value"], 100_000);
}

#[test]
fn a_hexadecimal_code_is_a_game() {
    let found = period("0.b8", &[]);
    assert_eq!((&found["status"], figures(&found)), (&json!("proved"), json!([9, 7, 4])));
    let kenyon = period("0.3F", &["--size", "500"]);
    assert_eq!((&kenyon["status"], figures(&kenyon)), (&json!("observed"), json!([0, 6, 3])));
    for (code, same) in [("C.3", "c.3"), ("8.F", "8.f")] {
        assert_eq!(period(code, &["--size", "200"]), period(same, &["--size", "200"]));
    }
    let values = pregame(&["table", "C.3", "--size", "5", "--json"]).json();
    assert_eq!(values["values"], json!([0, 1, 2, 0, 3]));
    pregame(&["period", "2.8"]).refused(2, &["hexadecimal", "before the dot"]);
}

#[test]
fn a_climb_that_breaks_is_never_proved() {
    for size in ["1500", "1929", "1930", "8000"] {
        assert_ne!(period("0.F6", &["--size", size])["status"], "proved");
    }
}

#[test]
#[ignore = "reads the published data in PREGAME_DATA"]
fn published_periods_are_found_and_published_values_reproduced() {
    let (mut periods, mut lists) = (0, 0);
    for row in json_lines(&read_data("impartial/published.jsonl")) {
        let (game, claim) = (row["game"].as_str().unwrap(), &row["claim"]);
        if claim["period"].is_u64() {
            let found = period(game, &[]);
            assert_eq!(figures(&found), figures(claim), "{game}");
            assert!(found["status"] == "proved" || game == "0.3F", "{game}");
            periods += 1;
        }
        if let Some(values) = claim["values"].as_array() {
            let columns = values[0].as_array().map(|row| format!("x{}", row.len()));
            let size = format!("{}{}", values.len(), columns.unwrap_or_default());
            let table = pregame(&["table", game, "--size", &size, "--json"]).json();
            assert!(table["values"] == claim["values"], "{game}");
            lists += 1;
        }
    }
    assert_eq!((periods, lists), (12, 8));
}

#[test]
#[ignore = "reads the published data in PREGAME_DATA"]
fn problems_on_one_heap_are_proved_at_full_size() {
    let problems = json_lines(&read_data("full_size.jsonl"));
    for name in ["bash-game", "one-two-k", "childhood-game"] {
        let problem = problems.iter().find(|problem| problem["name"] == name).unwrap();
        let set = problem["set"].as_object().unwrap().iter();
        let set = Vec::from_iter(set.map(|(name, value)| format!("--set={name}={value}")));
        for far in problem["far"].as_array().unwrap() {
            let heap = far["position"][0].to_string();
            let mut args = vec!["value", problem["rules"].as_str().unwrap(), &heap];
            args.extend(set.iter().map(String::as_str));
            for flags in [&["--json"][..], &["--json", "--outcomes"]] {
                let answer = pregame(&[&args, flags].concat()).json();
                assert_eq!(
                    (&answer["outcome"], &answer["basis"]),
                    (&far["outcome"], &json!("proved"))
                );
            }
        }
    }
}

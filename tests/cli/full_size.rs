//! Real problems at the size that their judges set, with the default limits.

use serde_json::{Value, json};

use crate::run::{Run, pregame};
use crate::support::{json_lines, read_data};

/// Those that are marked `open`, for which no general method was known, and are answered.
const ALSO_ANSWERED: [&str; 8] = [
    "tricolore",
    "take-and-multiple",
    "euclids-game",
    "stair-game",
    "coin-circle",
    "doubling-game",
    "slime-and-stones",
    "simple-nim",
];

/// A command on the rules of `problem`, with the parameters in its field `set`.
pub fn ask(
    command: &str,
    problem: &Value,
    set: &str,
    more: impl IntoIterator<Item = String>,
) -> Run {
    let mut args =
        [command, "--json", problem["rules"].as_str().unwrap()].map(str::to_owned).to_vec();
    for (name, value) in
        problem.get(set).unwrap_or(&problem["set"]).as_object().into_iter().flatten()
    {
        args.push(format!("--set={name}={}", value.to_string().trim_matches('"')));
    }
    args.extend(more);
    pregame(&Vec::from_iter(args.iter().map(String::as_str)))
}

fn value(problem: &Value, set: &str, positions: &[&Value], more: &[&str]) -> Vec<Value> {
    let outcomes = (problem["asks"] == "outcome").then_some("--outcomes");
    let flags = more.iter().copied().chain(outcomes).map(str::to_owned);
    json_lines(
        &ask("value", problem, set, positions.iter().map(|it| it.to_string()).chain(flags))
            .answer(),
    )
}

fn check(problem: &Value, set: &str, checks: &str) {
    let name = &problem["name"];
    let Some(checks) = problem[checks].as_array() else { return };
    let answers =
        value(problem, set, &Vec::from_iter(checks.iter().map(|it| &it["position"])), &["--each"]);
    assert_eq!(answers.len(), checks.len(), "{name}");
    for (check, answer) in checks.iter().zip(&answers) {
        assert_eq!(answer["outcome"], check["outcome"], "{name} {check}");
        assert!(check["value"].is_null() || answer["value"] == check["value"], "{name} {check}");
        let may_be_stuck = problem["rules"].as_str().unwrap().contains("misere");
        let has_moves = answer["winning_moves"] != json!([]);
        assert!(
            has_moves == (check["outcome"] == "win") || may_be_stuck && !has_moves,
            "{name} {check}"
        );
    }
}

#[test]
#[ignore = "reads the published data in PREGAME_DATA"]
fn every_problem_gives_its_small_checks() {
    let problems = json_lines(&read_data("full_size.jsonl"));
    assert_eq!(problems.len(), 39);
    problems.iter().for_each(|problem| check(problem, "small_set", "small"));
}

#[test]
#[ignore = "reads the published data in PREGAME_DATA"]
fn problems_with_a_general_method_are_answered_at_full_size() {
    let mut problems = json_lines(&read_data("full_size.jsonl"));
    problems
        .retain(|it| it["by"] != "open" || ALSO_ANSWERED.iter().any(|name| it["name"] == *name));
    assert_eq!(problems.len(), 19 + ALSO_ANSWERED.len());
    for problem in &problems {
        check(problem, "set", "far");
        for sum in problem["far_sums"].as_array().into_iter().flatten() {
            let answer =
                &value(problem, "set", &Vec::from_iter(sum["positions"].as_array().unwrap()), &[])
                    [0];
            assert_eq!((&answer["outcome"], &answer["value"]), (&sum["outcome"], &sum["value"]));
        }
    }
}

#[test]
#[ignore = "reads the published data in PREGAME_DATA"]
fn losing_positions_are_counted_in_huge_boxes() {
    let problems = json_lines(&read_data("counts.jsonl"));
    assert_eq!(problems.len(), 5);
    for problem in &problems {
        for (size, losing) in [("small_size", "small_losing"), ("size", "losing")] {
            let flags = ["--outcomes", "--summary", "--size", problem[size].as_str().unwrap()];
            let answer = ask("table", problem, "set", flags.map(str::to_owned)).json();
            assert_eq!(answer["histogram"][0], problem[losing], "{}", problem["name"]);
        }
    }
}

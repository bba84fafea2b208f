//! `pregame check` and `pregame explain`.

use serde_json::{Value, json};

use crate::run::pregame;
use crate::support::{json_lines, read_data};

const BASH: &str = "n -> n-k for k in 1..=K";

#[test]
fn each_status_has_its_fields() {
    let answer = |args: &[&str]| pregame(&[args, &["--json", "--max-work", "1e9"]].concat()).json();
    assert_eq!(answer(&["check", "0.33", "--value", "n % 3"]), json!({"status": "proved"}));
    assert_eq!(
        answer(&["check", BASH, "--free", "K=1..31", "--lose", "n % (min(K, 16) + 1) == 0"]),
        json!({"status": "refuted", "counterexample": [17], "parameters": {"K": 17}})
    );
    assert_eq!(
        answer(&["check", "nim", "--value", "n % 1e20"])["counterexample"],
        json!(["100000000000000000000"])
    );
    assert_eq!(
        answer(&["check", "nim", "--value", "-n", "--if", "n < 0"]),
        json!({"status": "unknown"})
    );
    assert_eq!(
        answer(&["explain", BASH, "--free", "K=1..=9", "--misere"]),
        json!({"status": "proved", "formula": "n % (K + 1) == 1"})
    );
    let observed = answer(&["explain", "n -> n-d for d in digits(n) if d > 0", "--outcomes"]);
    assert_eq!(
        (&observed["status"], &observed["formula"]),
        (&json!("observed"), &json!("n % 10 == 0"))
    );
    assert!(observed["searched"][0].as_u64() > Some(1000));
    assert_eq!(answer(&["explain", "grundy"]), json!({"status": "unknown"}));
    assert!(
        answer(&["check", "nim", "--value", "n + 1", "--mona"])["mona"]
            .as_str()
            .unwrap()
            .contains("ws1s;")
    );
    assert_eq!(answer(&["period", "0.33", "--walnut"])["period"], 3);
}

#[test]
fn bad_usage_names_its_cause() {
    let check = |more: &[&str]| pregame(&[&["check", BASH, "--lose", "n == 0"], more].concat());
    check(&[]).refused(2, &["`K` is a parameter with no value"]);
    check(&["--free", "K=9..=1"]).refused(2, &["the range is empty"]);
    check(&["--free", "K=3"]).refused(2, &["like K=1..=30"]);
    check(&["--free", "K=1..=3", "--set", "K=2"]).refused(2, &["given twice"]);
    check(&["--free", "K=1..=1e9"]).refused(3, &["10000 combinations"]);
    check(&["--free", "K=1..=3", "--if", "k > 1"]).refused(2, &["the condition", "`k` is unknown"]);
    check(&["--free", "K=1..=3", "--mona"]).refused(3, &["each parameter needs a value"]);
    check(&["--set", "K=3", "--value", "n"]).refused(2, &["--value"]);
    pregame(&["check", "nim", "--misere", "--value", "n"]).refused(2, &["no Grundy values"]);
    pregame(&["check", "nim", "--value", "1 / n", "--mona"]).refused(2, &["divides by zero"]);
    pregame(&["explain", "nim", "--free", "K=1..=3"]).refused(2, &["drop --free"]);
    pregame(&["period", "nim", "--mona", "--walnut"]).refused(2, &["--walnut"]);
    pregame(&["period", "grundy", "--mona", "--size", "99"]).refused(3, &["no pattern"]);
}

/// Names, numbers, operators and brackets.
fn tokens(formula: &str) -> usize {
    let is_word = |it: &char| it.is_alphanumeric() || *it == '_';
    let is_sign = |it: &char| "=!<>&|.".contains(*it);
    let characters = Vec::from_iter(formula.chars());
    characters
        .chunk_by(|a, b| is_word(a) && is_word(b) || is_sign(a) && is_sign(b))
        .filter(|it| it[0] != ' ')
        .count()
}

#[test]
#[ignore = "reads the published data in PREGAME_DATA"]
fn known_formulas_are_found_and_proved_where_they_can_be() {
    let (games, mut short) = (json_lines(&read_data("formulas.jsonl")), 0);
    for game in &games {
        let text = |field: &str| game[field].as_str().map(str::to_owned);
        let ask = |command: &str, stretch: i64, more: &[&str]| {
            let mut args = vec![command.to_owned(), text("rules").unwrap(), "--json".to_owned()];
            for (name, range) in game["free"].as_object().unwrap() {
                args.push(format!(
                    "--free={name}={}..={}",
                    range[0],
                    stretch * range[1].as_i64().unwrap()
                ));
            }
            args.extend(text("if").map(|it| format!("--if={it}")));
            pregame(&Vec::from_iter(args.iter().map(String::as_str).chain(more.iter().copied())))
                .json()
        };
        let is_loss = game["of"] == "loss";
        let found: Value = ask("explain", 1, if is_loss { &["--outcomes"] } else { &[] });
        let formula = found["formula"].as_str().unwrap_or_else(|| panic!("{game}"));
        assert!(game["provable"] == false || found["status"] == "proved", "{game}: {found}");
        let further = ask("check", 2, &[if is_loss { "--lose" } else { "--value" }, formula]);
        assert_ne!(further["status"], "refuted", "{game}: {found}");
        short += usize::from(2 * tokens(formula) <= 3 * tokens(&text("formula").unwrap()));
    }
    assert!(short + 1 >= games.len(), "{short}");
}

#[test]
fn a_formula_that_fits_its_range_by_accident_says_so_to_programs_too() {
    let question = ["n -> n-s for s in {1, 2, k}", "--free", "k=4..=5", "--outcomes"];
    let found = pregame(&[&["explain", "--json"], &question[..]].concat()).json();
    assert_eq!(found["fails_for"], serde_json::json!({"k": 6}));
    let written = pregame(&[&["emit", "--lang", "cpp"], &question[..], &["--formula"]].concat());
    assert!(written.status == 0 && written.stderr.contains("wrong for k = 6"), "{written:?}");
}

#[test]
fn a_cpp_formula_that_may_have_no_answer_says_what_it_returns() {
    let source = |flags: &[&str]| {
        pregame(&[&["emit", "nim", "--lang", "cpp", "--outcomes", "--formula"], flags].concat())
            .answer()
    };
    assert!(
        source(&["--if", "n < 9"]).contains("// It returns -1 where")
            && !source(&[]).contains("-1")
    );
}

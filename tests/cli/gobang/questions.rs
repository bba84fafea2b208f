//! What `forbidden`, `vcf` and `show` answer, and the flags that they share.

use serde_json::json;

use super::gobang;
use crate::support::json_lines;

const DOUBLE_THREE: &str = "d5 a1 f5 a3 e4 a7 e6 a9";
const FOUR_THREE: &str = "b5 a5 c5 a1 d5 i1 e6 i9 e7 a9";
const FIVE: &str = "a1 b1 a2 b2 a3 b3 a4 b4 a5";

#[test]
fn answers_as_json() {
    let forbidden = json!({"forbidden": ["e5"], "reasons": {"e5": "double-three"}});
    assert_eq!(gobang("forbidden --json", DOUBLE_THREE).json(), forbidden);
    let win = json!({"vcf": true, "line": ["e5", "f5", "e4"]});
    assert_eq!(gobang("vcf --json --rule renju --shortest", FOUR_THREE).json(), win);
    assert_eq!(
        gobang("vcf --json --rule renju --after 9", FOUR_THREE).json(),
        json!({"vcf": false})
    );
    assert_eq!(
        gobang("show --json --board 11 --moves h10a1h9", "").json(),
        json!({"size": 11, "rule": null, "to_move": "white", "black": ["h9", "h10"], "white": ["a1"]})
    );
}

#[test]
fn answers_as_text() {
    let answers = [
        gobang("forbidden", DOUBLE_THREE),
        gobang("forbidden", "h8"),
        gobang("show --board 9", DOUBLE_THREE),
        gobang("show --board 9 --rule renju", DOUBLE_THREE),
        gobang("show --board 5 --rule standard", FIVE),
        gobang("vcf --board 9 --rule freestyle", FOUR_THREE),
        gobang("vcf --rule freestyle", "h8"),
    ];
    insta::assert_snapshot!(answers.map(|run| run.answer()).join("\n"));
}

#[test]
fn show_prints_what_the_others_read() {
    let position = gobang("show --json --rule standard", FOUR_THREE).answer();
    assert_eq!(gobang("show --json", &position).answer(), position);
    assert_eq!(gobang("vcf --json", &position).json()["vcf"], true);
}

#[test]
fn forbidden_always_means_renju() {
    let position = gobang("show --json --rule freestyle", DOUBLE_THREE).answer();
    assert_eq!(gobang("forbidden --json", position).json()["forbidden"], json!(["e5"]));
    gobang("forbidden --rule standard", DOUBLE_THREE).refused(2, &["only renju"]);
}

#[test]
fn what_has_no_meaning_is_refused() {
    let position = r#"{"size": 9, "rule": "renju", "to_move": "white", "black": [], "white": []}"#;
    gobang("show --board 15", position).refused(2, &["--board 15 contradicts", "says 9"]);
    gobang("vcf --rule standard", position).refused(2, &["--rule standard contradicts"]);
    gobang("vcf --to-move black", position).refused(2, &["--to-move black contradicts"]);
    gobang("show --after 0", position).refused(2, &["no moves"]);
    gobang("show --after 3", "h8 i9").refused(2, &["past the record's last move, number 2"]);
    gobang("show --board 27", "h8").refused(2, &["5 to 26"]);
    gobang("show game.psq --moves h8", "").refused(2, &["--moves"]);
    gobang("vcf", "h8").refused(2, &["--rule"]);
    gobang("vcf --rule renju", r#"{"black": [], "white": []}"#).refused(2, &["--to-move"]);
    for question in ["forbidden", "vcf --rule renju"] {
        gobang(question, FIVE).refused(2, &["Black already has five"]);
    }
    gobang("show", format!("{position}\n{}", position.replace('9', "4")))
        .refused(2, &["line 2", "5 to 26"]);
}

#[test]
fn a_limit_on_one_position_leaves_the_others_answered() {
    let [hard, easy] =
        [FOUR_THREE, "h8"].map(|moves| gobang("show --json --rule renju", moves).answer());
    let run = gobang("vcf --json --max-positions 1", [&*easy, &hard, &easy].concat());
    let answers = json_lines(&run.stdout);
    assert_eq!((run.status, answers.len()), (3, 3));
    assert_eq!([&answers[0], &answers[2]], [&json!({"vcf": false}); 2]);
    assert!(answers[1]["error"].as_str().unwrap().contains("--max-positions"));
    assert!(run.stderr.contains("line 2"), "{}", run.stderr);

    let two_fouls =
        r#"{"black": ["d5", "f5", "e4", "e6", "j11", "l11", "k10", "k12"], "white": []}"#;
    let run = gobang("forbidden --json --max-positions 1", two_fouls);
    assert!(run.status == 3 && json_lines(&run.stdout)[0]["error"].is_string(), "{run:?}");
}

//! What the commands for a bounded board answer, and the flags that they share.

use serde_json::json;

use super::gobang;
use crate::run::pregame_with;
use crate::support::json_lines;

const DOUBLE_THREE: &str = "d5 a1 f5 a3 e4 a7 e6 a9";
const FOUR_THREE: &str = "b5 a5 c5 a1 d5 i1 e6 i9 e7 a9";
const OPEN_THREE: &str = "d5 a1 e5 b1 h8 c1 f5";
const TWO_TWOS: &str = "c5 a1 d5 a9 e6 i1 e7 i9";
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
        gobang("threats --board 9 --rule renju", OPEN_THREE),
        gobang("threats --rule renju", "h8"),
        gobang("vct --board 9 --rule standard --depth 2", TWO_TWOS),
        gobang("vct --rule renju --depth 2", TWO_TWOS),
        gobang("review --board 9 --rule renju", format!("{OPEN_THREE} i9 a9 i7 g5 h5 c5")),
        gobang("review --rule renju", "h8"),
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
    gobang("review", position).refused(2, &["no moves"]);
    gobang("review", "h8").refused(2, &["--rule"]);
    for question in ["forbidden", "vcf --rule renju", "vct --rule renju", "threats --rule renju"] {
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

#[test]
fn threats_and_vct_as_json() {
    assert_eq!(
        gobang("threats --json --rule renju", OPEN_THREE).json(),
        json!({"threat": ["c5"], "defences": ["c5", "g5"], "fours": ["d1", "e1"]})
    );
    assert_eq!(gobang("threats --json --rule renju", "h8").json(), json!({"threat": null}));
    let win = gobang("vct --json --rule standard --depth 2", TWO_TWOS).json();
    assert_eq!((&win["vct"], &win["line"][0]), (&json!(true), &json!("e5")));
    assert_eq!(
        gobang("vct --json --rule renju --depth 2 --threat-depth 1", TWO_TWOS).json(),
        json!({"vct": false, "depth": 2, "threat_depth": 1})
    );
    let run = gobang("vct --json --rule renju --max-positions 3", TWO_TWOS);
    assert!(run.status == 3 && json_lines(&run.stdout)[0]["error"].is_string(), "{run:?}");
}

#[test]
fn review_follows_passes_and_setup() {
    let entry = |number, point: Option<&str>, [had, missed, allowed]: [bool; 3]| json!({"number": number, "point": point, "had_win": had, "missed_win": missed, "allowed_win": allowed});
    let game = "(;RU[renju]AB[gh][hh][ih];W[];B[aa];AE[hh];W[oo];B[hh])";
    let moves = [
        entry(1, None, [false, false, true]),
        entry(2, Some("a15"), [true, true, false]),
        entry(3, Some("o1"), [false; 3]),
        entry(4, Some("h8"), [false; 3]),
    ];
    assert_eq!(gobang("review --json", game).json(), json!({"moves": moves}));
    assert_eq!(gobang("review --json --after 1", game).json(), json!({"moves": moves[..1]}));

    let run = gobang("review --json --rule renju", format!("{FIVE} h8"));
    assert_eq!(json_lines(&run.stdout)[0]["moves"].as_array().unwrap().len(), 9);
    assert!(run.status == 0 && run.stderr.contains("before move 10"), "{run:?}");

    let run = gobang("review --json --rule renju --max-positions 1", FOUR_THREE);
    let moves = &json_lines(&run.stdout)[0]["moves"];
    assert!(run.status == 3 && moves[9]["error"].is_string(), "{run:?}");
}

#[test]
fn the_other_side_can_be_asked_about() {
    let wins = |flags| {
        gobang(&format!("vcf --json --rule renju{flags}"), OPEN_THREE).json()["vcf"] == true
    };
    assert_eq!(
        ["", " --other-side", " --other-side --to-move black"].map(wins),
        [false, true, true]
    );
    gobang("show --to-move black", OPEN_THREE).refused(2, &["contradicts", "--other-side"]);
    gobang("show --to-move white --other-side", OPEN_THREE).refused(2, &["drop one"]);
}

#[test]
fn each_command_takes_several_files() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("first");
    let searches = ["show", "forbidden", "vcf", "threats", "vct --depth 2", "review"];
    let searches = searches.map(|it| (format!("{it} --rule renju"), [OPEN_THREE, FOUR_THREE]));
    let verdict = ("verdict".to_owned(), ["[[0,0,1]]", "[[1,0,0],[2,0,0],[3,0,0]]"]);
    for (command, inputs @ [first, second]) in searches.into_iter().chain([verdict]) {
        std::fs::write(&path, first).unwrap();
        let run = |flags: &[&str], second| {
            let mut args = Vec::from_iter(["gobang"].into_iter().chain(command.split(' ')));
            args.extend([path.to_str().unwrap(), "-"].iter().chain(flags));
            pregame_with(&args, second)
        };
        assert_eq!(
            run(&[], second).answer(),
            inputs.map(|it| gobang(&command, it).answer()).concat()
        );
        let labelled = json_lines(&run(&["--json", "--label"], second).answer());
        assert_eq!((&labelled[0]["file"], &labelled[1]["game"]), (&json!(path), &json!(1)));
        run(&[], "?").refused(2, &["standard input"]);
    }
}

#[test]
fn a_game_that_was_lost_to_threats_is_reviewed_by_them() {
    let ask = |question: &str, more: &[&str]| {
        let game = ["--rule", "renju", "--moves", "h8h7g6g8i5f7e6f9i6f6f8i7j7h6h5g4k8l9j8l8l5"];
        crate::run::pregame(&[&["gobang", question], &game[..], more].concat())
    };
    let by_threats = ["--by", "threats"];
    assert!(ask("review", &[]).answer().contains("fours alone"));
    assert!(ask("review", &by_threats).answer().contains("Move 20 lost the game for White"));
    assert_eq!(ask("threats", &["--json"]).json()["defences"].as_array().unwrap().len(), 5);
    assert_eq!(
        ask("threats", &[&by_threats[..], &["--json"]].concat()).json()["defences"],
        serde_json::json!([])
    );
    ask("review", &["--depth", "4"]).refused(2, &["add --by threats"]);

    let game = "h8i9i7g9h9h10j8g11f12i8j7i10i12g10f10g8";
    let review =
        ["gobang", "review", "--rule=freestyle", "--by=threats", "--depth=6", "--moves", game];
    assert!(crate::run::pregame(&review).answer().contains("Move 11 lost the game for Black"));
    let hurried = crate::run::pregame(&[&review[..], &["--max-positions=1000"]].concat());
    assert!(hurried.stdout.contains("or one before it that met the limit"), "{hurried:?}");

    let run = ask("review", &[&by_threats[..], &["--max-positions", "500", "--json"]].concat());
    assert!(
        run.status == 3 && run.stdout.contains("\"error\"") && run.stdout.contains("\"had_win\""),
        "{run:?}"
    );
}

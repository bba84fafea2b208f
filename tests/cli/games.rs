//! `table`, `value` and `period`, and how they read a game.

use serde_json::json;

use crate::run::{pregame, pregame_with};

#[test]
fn project_euler_306_has_40_winning_strips_up_to_50() {
    let answer =
        pregame(&["table", "0.07", "--size", "51", "--outcomes", "--summary", "--json"]).json();
    assert_eq!(answer, json!({"histogram": [11, 40]}));
}

#[test]
fn values_nest_by_coordinate_with_null_where_excluded() {
    let rules = "where x + z > 0; (x,y,z) -> (x,y-1,z)";
    let answer = pregame(&["table", rules, "--size", "2x3x1", "--json"]).json();
    assert_eq!(answer, json!({"values": [[[null], [null], [null]], [[0], [1], [0]]]}));
}

#[test]
fn a_game_is_rules_a_code_a_file_or_a_name() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("kayles.txt");
    let rules = "n -> a, n\u{2212}k\u{2212}a for k in\u{a0}S for a in 0..=n-k";
    let saved = format!("\u{feff}# Kayles\r\n{rules}");
    std::fs::write(&file, Vec::from_iter(saved.encode_utf16().flat_map(u16::to_le_bytes))).unwrap();
    let table = |game: &[&str]| pregame(&[&["table", "--size", "1_0e1"], game].concat()).answer();
    let with_set = ["--set", "S={1,\u{a0}2}"];
    let expected = table(&["kayles"]);
    assert_eq!(table(&["0.77"]), expected);
    assert_eq!(table(&[".77"]), expected);
    assert_eq!(table(&[&[rules][..], &with_set].concat()), expected);
    assert_eq!(table(&[&[file.to_str().unwrap()][..], &with_set].concat()), expected);

    std::fs::write(&file, "n -> n-1\nn -> n/(n-n)").unwrap();
    pregame(&["value", file.to_str().unwrap(), "3"]).refused(2, &["kayles.txt, line 2, column 6"]);
}

#[test]
fn positions_are_read_from_a_file_as_people_save_it() {
    let expected = pregame(&["value", "wythoff", "3,5", "(10, 6)", "1e1,0"]).answer();
    let files = [
        "3,5\n10,6\n10,0",
        "note,Y,X\nfirst,5,3\nsecond,6,10\nthird,0,10",
        "\u{feff}x;y\r\n3;5\r\n\r\n10;6\r\n10;0\r\n;\r\n",
        "# a sum\n(3, 5)\n[10,\u{a0}6]  # the second\n\"10\"\t\"0\"\n",
    ];
    for file in files {
        assert_eq!(pregame_with(&["value", "wythoff", "--file", "-"], file).answer(), expected);
    }
    for (file, words) in [
        ("3,5\n7\n", &["line 2", "2 coordinates"][..]),
        ("3,5\nx,y\n", &["line 2", "`x` is not a whole number"]),
        ("3,5\n1,000\n", &["line 2", "grouped digits"]),
        ("3,5\n3,-5\n", &["line 2", "negative"]),
        ("x,y\n", &["no position"]),
        ("3,5\n#N/A,5\n", &["line 2", "`#N/A` is not a whole number"]),
        ("row,column\n3,5\n", &["line 1", "names x and y"]),
        ("x,y,note\n3,,5\n", &["line 2", "empty"]),
    ] {
        pregame_with(&["value", "wythoff", "--file"], file).refused(2, words);
    }
}

#[test]
fn winning_moves_are_spelled_as_the_rules_spell_them() {
    let to =
        |game| pregame(&["value", game, "2", "--json"]).json()["winning_moves"][0]["to"].clone();
    assert_eq!(to("0.07"), json!([]));
    assert_eq!(to("n -> a, n-2-a for a in 0..=n-2"), json!([[0], [0]]));
    let many = pregame(&[&["value", "nim", "--json"][..], &["1"; 99]].concat()).json();
    assert_eq!(many["winning_moves"].as_array().unwrap().len(), 10);
    let equal = pregame(&["value", "n -> n-1; n -> n-k for k in {1, 1}", "1", "--json"]).json();
    assert_eq!(equal["winning_moves"], json!([{"index": 0, "to": [[0]]}]));
}

#[test]
fn a_caret_that_looks_like_a_power_gets_a_note() {
    let run = pregame(&["value", "n -> n-1 if n <= 10^9", "3"]);
    assert!(run.status == 0 && run.stderr.contains("`^` is XOR"), "{run:?}");
    assert_eq!(pregame(&["value", "n -> n-1 if n <= 10 ^ 9 # not 10^9", "3"]).answer(), run.stdout);
}

#[test]
fn bad_usage_has_status_2() {
    let cases: [(&[&str], &str); 16] = [
        (&["table", "nim", "--size", "0"], "at least 1"),
        (&["table", "nim", "--size", "5x5"], "1 coordinate"),
        (&["table", "nim", "--size", "1e20"], "64 bits"),
        (&["table", "nim", "--size", "1.5"], "not a whole number"),
        (&["table", "nim", "--size", "5", "--csv", "--json"], "contradict"),
        (&["table", "nim", "--size", "5", "--max-work", "0"], "at least 1"),
        (&["table", "nimm", "--size", "5"], "kayles"),
        (&["table", "", "--size", "5"], "empty"),
        (&["table", "1.7", "--size", "5"], "only 0 or 4"),
        (&["table", "n -> n-k", "--size", "5"], "`k` is a parameter"),
        (&["table", "nim", "--size", "5", "--set", "k=1"], "no parameters"),
        (&["table", "n -> n/2", "--size", "5"], "0 -> 0"),
        (&["value", "nim", "-3"], "negative"),
        (&["value", "nim"], "POS"),
        (&["value", "where n > 2; n -> n-1", "5", "1"], "exclude the position 1"),
        (&["period", "n -> n-k", "--set", "k"], "like `k=3`"),
    ];
    cases.iter().for_each(|(args, words)| pregame(args).refused(2, &[words]));
    pregame(&["table", "no/such/rules", "--size", "5"]).refused(1, &["no/such/rules"]);
}

#[test]
fn a_limit_has_status_3_and_names_the_flag_that_raises_it() {
    pregame(&["table", "wythoff", "--size", "1e9x1e9"]).refused(3, &["--max-positions"]);
    pregame(&["value", "n -> n-1 for k in 0..1e18 if gcd(n, k)", "3"]).refused(3, &["--max-work"]);
    pregame(&["value", "subtract-a-square", "1e5", "--max-work", "1e6"])
        .refused(3, &["1000000 steps"]);
    pregame(&["emit", "subtract-a-square", "--lang", "rust"]).refused(3, &["--size"]);

    pregame(&["table", "nim", "--size", "2e7", "--summary"]).refused(3, &["--outcomes"]);
    pregame(&["emit", "nim", "--size", "1e7", "--lang", "cpp"]).refused(3, &["32 MiB"]);

    let far = ["value", "n -> n-1 if n*n > 0", "1e18", "--max-work", "1e7"];
    pregame(&far).refused(3, &["period 2", "--trust-observed"]);
    let trusted = [&far[..], &["--trust-observed"]].concat();
    assert!(pregame(&trusted).answer().contains("not proved"));
    assert_eq!(pregame(&[&trusted[..], &["--json"]].concat()).json()["basis"], "observed");
}

#[test]
fn a_message_at_a_limit_is_made_of_true_sentences() {
    let run = pregame(&["value", "n -> n-1 if n*n > 0; n -> n-1e9", "1e12", "--max-work", "1e6"]);
    let expected = "error: would pass the work limit of 1000000 steps\n\
        --max-work raises this limit, which helps if the game ends.\n\
        --outcomes asks only who wins, which is often far cheaper.\n";
    assert_eq!((run.status, run.stderr.as_str()), (3, expected));
    let short = pregame(&["period", "n -> n-1 if n*n > 0; n -> n-700", "--size", "2000"]).answer();
    assert!(short.contains("too little for rules whose numbers reach 700"), "{short}");
}

#[test]
fn each_position_is_answered_alone_from_one_solve() {
    let run = pregame(&["value", "subtract-a-square", "--each", "34", "9000", "1", "--verbose"]);
    let lines = Vec::from_iter(run.stdout.lines());
    assert_eq!([lines[0], lines[2]], ["34: lose, value 0", "1: win, value 1, move to 0"]);
    assert_eq!(run.stderr.matches("answered").count(), 1, "{}", run.stderr);
    assert!(run.stderr.contains("bouton: declined, since"), "{}", run.stderr);
}

#[test]
fn outcomes_leave_out_the_value() {
    let answer = pregame(&["value", "n -> n-k for k in {1, 2}", "1", "--misere", "--json"]).json();
    assert_eq!((answer.get("value"), &answer["outcome"]), (None, &json!("lose")));
    let answer = pregame(&["value", "wythoff", "1,3", "--outcomes", "--json"]).json();
    assert_eq!(answer["winning_moves"], json!([{"index": 0, "to": [[1, 2]]}]));
    assert_eq!((answer.get("value"), &answer["first_player_wins"]), (None, &json!(true)));
}

#[test]
fn a_part_repeated_a_billion_times_cancels_in_pairs() {
    let rules = "n -> [n/2 for i in 0..k] if n > 0";
    let answer = pregame(&["value", rules, "--set", "k=1000000001", "4", "--json"]).json();
    let only = json!({"index": 0, "to": [[2]], "pairs_left_out": 500_000_000});
    assert_eq!((&answer["value"], &answer["winning_moves"]), (&json!(1), &json!([only])));
    let few = pregame(&["value", rules, "--set", "k=4", "2", "--json"]).json();
    assert_eq!(few["winning_moves"], json!([{"index": 0, "to": [[1], [1], [1], [1]]}]));
}

#[test]
fn the_column_of_values_is_never_named_as_a_coordinate_is() {
    let header = |rules, size| pregame(&["table", rules, "--size", size, "--csv"]).answer();
    assert_eq!(header("value -> value-1", "2"), "value,game_value\n0,0\n1,1\n");
    let both = header("(Value, game_value) -> (Value-1, game_value)", "1x1");
    assert_eq!(both, "Value,game_value,game_game_value\n0,0,0\n");
}

#[test]
fn a_rule_that_fails_somewhere_is_not_proved() {
    for rules in [
        "n -> n-1; n -> n-k for k in 1..=min(0, 1/(n-2))",
        "n -> n-1; n -> n-2 if 0 * (1/(n-2))",
        "n -> n-1; n -> n-k for k in {1, 1/(n-2)} if 0",
        "n -> n-1; n -> [1/(n-2) for i in 0..1], -1",
    ] {
        pregame(&["period", rules]).refused(2, &["divides by zero at the position 2"]);
    }
}

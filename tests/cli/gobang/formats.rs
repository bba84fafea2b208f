//! The formats of a bounded board.

use serde_json::{Value, json};

use super::{as_saved, gobang};
use crate::run::pregame;
use crate::support::{data_file, json_lines, read_data, tsv_rows};

/// Black, White and the side to move.
#[track_caller]
fn shown(input: impl AsRef<[u8]>) -> Value {
    let position = gobang("show --json", input).json();
    json!([position["black"], position["white"], position["to_move"]])
}

fn three_moves() -> Value {
    json!([["h8", "j10"], ["i9"], "white"])
}

#[test]
fn every_format_gives_the_same_position() {
    for text in [
        "h8 i9 j10",
        "H8I9J10",
        "h8,i9;\nj10",
        "1. h8 2. i9 3. j10",
        "1.H8 I9\n2.J10",
        "1) h8\n2) i9\n3) j10",
        "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,15\n10,6,0\npbrain-a.exe\n2b.zip\n-1\n1,Fastgame",
        "Piskvorky 15x15, 11:11, 0\n8,8\n9,7\n10,6\n0",
        "(;GM[4]SZ[15];B[hh]\n;W[ig];B[jf])",
        "(;GM[4]B[hh]W[ig]B[jf]SZ[15:15])",
        "(;GaMe[4]C[a \\] ;B[aa\\] (\\\\];Black[hh](;W[ig](;B[jf])))",
        "(;GM[4]AB[hh][jf][aa:bb]AW[ig];AE[aa:bb])",
        "{\"id\": {\"a\": [1]}, \"to_move\": \"White\",\n \"black\": [\"J10\", \"h8\"], \"white\": [\"i9\"]}",
    ] {
        for bytes in as_saved(text) {
            assert_eq!(shown(bytes), three_moves(), "{text}");
        }
    }
}

#[test]
fn sgf_comments_may_be_in_any_encoding() {
    let comments: [&[u8]; 7] = [
        b"caf\xe9",
        b"\x95\x5c",
        b"\x83\x5d",
        b"\x83\x5d) and \x95\x5c\\] more",
        b"\xb3\x5c\x81\x5d\x81\x5d;",
        b"\x1b$B%]%\\\x1b(B",
        "é\\];B[aa\\]".as_bytes(),
    ];
    for comment in comments {
        let game =
            [b"(;GM[4]C[", comment, b"];B[hh]C[", comment, b"]\n;W[ig];B[jf]C[", comment, b"])"];
        assert_eq!(shown(game.concat()), three_moves(), "{}", comment.escape_ascii());
    }
}

#[test]
fn sgf_gives_the_rule_the_turn_and_every_game() {
    let games =
        "(;GM[4]RU[Soosyrv-8]AB[aa]PL[B])\n(;GM[4]SZ[9]RU[house];B[aa];W[])(;GM[4]AB[aa][bb])";
    let answers = json_lines(&gobang("show --json", games).answer());
    let found =
        Vec::from_iter(answers.iter().map(|it| json!([it["size"], it["rule"], it["to_move"]])));
    assert_eq!(json!(found), json!([[15, "renju", "black"], [9, null, "black"], [15, null, null]]));
    assert_eq!(
        gobang("show --json --after 0", "(;GM[4]AB[aa][bb];W[cc])").json()["to_move"],
        "white"
    );
}

#[test]
fn a_damaged_record_names_its_line_and_move() {
    let psq = |moves| format!("Piskvorky 15x15, 11:11, 0\n8,8,0\n{moves}");
    for (text, words) in [
        ("h8\ni9 h8".to_owned(), ["line 2", "move 3", "already taken"]),
        ("h8\np9".to_owned(), ["line 2", "move 2", "off the 15x15 board"]),
        ("h8 i99999999999999999999999".to_owned(), ["line 1", "move 2", "off the"]),
        ("h8 i0".to_owned(), ["line 1", "move 2", "off the"]),
        ("h8 i 9".to_owned(), ["line 1", "move 2", "`i`"]),
        ("1. h8 3. j10".to_owned(), ["line 1", "move 2", "`3`"]),
        ("h8 é9".to_owned(), ["line 1", "move 2", "`é9`"]),
        (psq("16,1,0"), ["line 3", "move 2", "off the"]),
        (psq("1,0,0"), ["line 3", "move 2", "off the"]),
        (psq("-1,5,0"), ["line 3", "move 2", "x,y,time"]),
        (psq("9,1"), ["line 3", "move 2", "x,y,time"]),
        (psq("lost\n9,9,0"), ["line 3", "move 2", "`lost`"]),
        (psq("-1\nPiskvorky 15x15, 11:11, 0"), ["line 4", "second game", "psq"]),
        ("Piskvorky 15x20, 11:11, 0".to_owned(), ["line 1", "15x20", "square"]),
        ("(;GM[1]SZ[19];B[pd])".to_owned(), ["line 1", "GM[1]", "Go"]),
        ("(;GM[4];B[hh]\n;W[hh])".to_owned(), ["line 2", "move 2", "already taken"]),
        ("(;GM[4];B[hh]\r;W[ap])".to_owned(), ["line 2", "move 2", "off the"]),
        ("(;GM[4];B[hh];W[h8])".to_owned(), ["line 1", "move 2", "not a point"]),
        ("(;GM[4];B[hh]".to_owned(), ["line 1", "closing", "cut short"]),
        ("(;GM[4]\nC[oops)".to_owned(), ["line 2", "never closed", "cut short"]),
        ("(;GM[4];B[hh]);W[ii])".to_owned(), ["line 1", "outside", "parentheses"]),
        ("(;GM[4];B)".to_owned(), ["line 1", "`B)`", "not SGF"]),
        ("\n{\"black\": [\"h8\"], \"white\": [\"h8\"]}".to_owned(), ["line 2", "White", "taken"]),
        ("{\"black\": [8], \"white\": []}".to_owned(), ["line 1", "\"black\"", "not a point"]),
        ("{\"black\": []}".to_owned(), ["line 1", "\"white\"", "list"]),
        ("{\"black\": [],\n\"black\": []}".to_owned(), ["line 2", "duplicate", "black"]),
        ("{\"rule\": \"caro\"}".to_owned(), ["line 1", "`caro`", "renju"]),
        ("[{}]".to_owned(), ["line 1", "not a position", "one a line"]),
    ] {
        gobang("show", text).refused(2, &words);
    }
}

#[test]
fn hostile_sizes_are_answered_or_refused() {
    let nested = ["(;GM[4];B[hh]", &"(;".repeat(1 << 20), &")".repeat(1 << 20), ")"].concat();
    assert_eq!(shown(nested), json!([["h8"], [], "white"]));
    gobang("show --board 5", "(;B[])".repeat(1_000_001)).refused(3, &["1000000 positions"]);
    gobang("show", "h8".repeat(10_001)).refused(3, &["limit of 10000"]);
    gobang("show", format!("(;{})", "AB[aa:zz]".repeat(15))).refused(3, &["limit of 10000"]);
    gobang("show", format!("{{\"id\": {}", "[".repeat(1 << 21))).refused(3, &["limit of 1 MiB"]);
    gobang("show", format!("{{\"black\": {}", "[".repeat(1000))).refused(2, &["recursion limit"]);
}

#[test]
#[ignore = "reads the published data in PREGAME_DATA"]
fn published_records_open_as_their_index_says() {
    let index = read_data("gomoku/records/records.tsv");
    assert_eq!(tsv_rows(&index).len(), 10);
    for row in tsv_rows(&index) {
        let [file, size, moves, first_three, last, last_makes_five, ..] = row[..] else {
            panic!("{row:?}")
        };
        let path = data_file(&format!("gomoku/records/{file}"));
        let run = |args: &[&str]| {
            pregame(&[&["gobang"], args, &["--json", path.to_str().unwrap()]].concat())
        };
        let stones = |after: usize| {
            let position = run(&["show", "--after", &after.to_string()]).json();
            [&position["black"], &position["white"]]
                .map(|it| it.as_array().unwrap().clone())
                .concat()
        };
        let nth_move = |number: usize| {
            let before = stones(number - 1);
            stones(number).into_iter().find(|stone| !before.contains(stone)).unwrap()
        };
        let (whole, moves) = (run(&["show"]).json(), moves.parse().unwrap());
        assert_eq!(whole["size"].to_string(), size, "{file}");
        assert_eq!(run(&["show", "--after", &format!("{moves}")]).json(), whole, "{file}");
        if moves == 0 {
            assert_eq!(json!(stones(0)), json!(["g9", "h8", "i9", "g7", "g8"]));
        } else {
            assert_eq!(
                json!([1, 2, 3].map(nth_move)),
                json!(Vec::from_iter(first_three.split(' '))),
                "{file}"
            );
            assert_eq!(nth_move(moves), last, "{file}");
        }
        assert_eq!(
            run(&["forbidden"]).stderr.contains("already has five"),
            last_makes_five == "yes",
            "{file}"
        );
    }
}

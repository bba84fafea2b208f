//! Records in the forms that sites and programs save. The samples in `saved/` are model-written,
//! with invented moves and names.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{as_saved, gobang};
use crate::run::{Run, pregame_with};
use crate::support::json_lines;

fn sample(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/gobang/saved").join(file)
}

fn text(file: &str) -> String {
    std::fs::read_to_string(sample(file)).unwrap().replace('\r', "")
}

#[track_caller]
fn assert_games(run: &Run, expected: &Value, file: &str) {
    let mut expected = expected.as_array().unwrap().clone();
    for game in &mut expected {
        game["rule"] = game["rule"].take();
    }
    let mut found = json_lines(&run.stdout);
    if file.starts_with("sgf-gm") {
        found.iter_mut().for_each(|game| assert_eq!(game["rule"].take(), "renju"));
    }
    assert_eq!((run.status, found), (0, expected), "{file}: {}", run.stderr);
}

#[test]
fn every_sample_gives_its_stones() {
    let index = json_lines(&text("expected.jsonl"));
    assert_eq!(index.len(), 23);
    for row in index {
        let file = row["file"].as_str().unwrap();
        let mut args = vec!["gobang", "show", "--json"];
        args.extend(row["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap()));
        let games = match (&row["games"], &row["games_if_one_a_line"]) {
            (Value::Null, Value::Null) => {
                pregame_with(&args, text(file)).refused(2, &["GM[1]", "--rule"]);
                continue;
            }
            (Value::Null, games) => {
                args.push("--game-per-line");
                games
            }
            (games, _) => games,
        };
        for bytes in as_saved(&text(file)) {
            let run = pregame_with(&args, bytes);
            assert_games(&run, games, file);
            let is_silent = run.stderr.lines().all(|note| note.contains("has variations"));
            assert_eq!(is_silent, file != "game-a-line-a.txt", "{}", run.stderr);
        }
    }
}

/// How many stones each game has, and the notes.
#[track_caller]
fn counts(args: &str, input: impl AsRef<[u8]>) -> (Vec<usize>, String) {
    let run = gobang(format!("show --json {args}").trim_end(), input);
    assert_eq!(run.status, 0, "{}", run.stderr);
    let count =
        |game: &Value| ["black", "white"].map(|it| game[it].as_array().unwrap().len()).iter().sum();
    (json_lines(&run.stdout).iter().map(count).collect(), run.stderr)
}

#[test]
fn lines_are_one_game_where_they_can_be() {
    for (input, stones, note) in [
        (&*text("game-a-line-disjoint-a.txt"), &[16][..], "if so, add --game-per-line"),
        ("h8 i9 j10\nh8 g7", &[3, 2], "cannot be one game"),
        ("1. h8 i9 2. j10\n1. a1 b2", &[3, 2], "cannot be one game"),
        ("h8 i9\nh8 h9", &[2, 2], "cannot be one game"),
        ("h8 i9 j10 1-0\n\na1 b2 1/2-1/2\nh8 *", &[3, 2, 1], ""),
        ("h8 i9\nj10 k11\nl12", &[5], ""),
        ("1. h8 i9 2. j10\nk11 3. a1\n0-1", &[5], ""),
    ] {
        let (found, notes) = counts("", input);
        assert_eq!(found, stones, "{input}");
        assert!(notes.contains(note) && notes.is_empty() == note.is_empty(), "{input}: {notes}");
    }
    assert_eq!(counts("--game-per-line", "h8 i9 j10\nh8 g7"), (vec![3, 2], String::new()));
    gobang("show", "h8 i9 j10\nh8 g7 g7").refused(2, &["line 2", "already taken"]);
}

#[test]
fn an_sgf_is_decoded_as_it_says() {
    let sgfs: [&[u8]; 6] = [
        b"(;GM[4]CA[ISO-8859-1];B[hh]C[[Jos\xe9\\] B[aa\\] is better])",
        b"(;GM[4]C[\x83\x5d;B[aa\\]]CA[Shift_JIS];B[hh])",
        b"(;GM[4]CA[gb2312]C[\xb3\x5c];B[hh])",
        // What it says may be stale, or mean nothing.
        "(;GM[4]CA[Shift_JIS]C[あ];B[hh])".as_bytes(),
        b"(;GM[4]CA[UTF-8]C[\x95\x5c];B[hh])",
        b"(;GM[4]CA[house]C[\x95\x5c];B[hh])",
    ];
    for sgf in sgfs {
        assert_eq!(
            gobang("show --json", sgf).json()["black"],
            json!(["h8"]),
            "{}",
            sgf.escape_ascii()
        );
    }
}

#[test]
fn points_that_are_not_read_get_a_note() {
    for property in
        ["XS[aa]", "QSLB[gg,ii]", "OPEN[h8 i9]", "XS[B:aa]", "XS[aabbcc]", "C[oops;W[aa]"]
    {
        let (stones, notes) = counts("", format!("(;GM[4];B[hh]\n{property})").repeat(2));
        assert_eq!((stones, notes.lines().count()), (vec![1, 1], 1), "{property}");
        assert!(notes.contains("line 2") && notes.contains(property.split('[').next().unwrap()));
    }
    let harmless = "(;GM[4]PB[li]TR[aa]LB[bb:1]XS[some words of text]XT[12];B[hh]C[ok])";
    assert_eq!(counts("", harmless), (vec![1], String::new()));
}

#[test]
fn text_may_stand_around_and_between_games() {
    for (before, between) in
        [("(board 4) ", "\nnext (;-)\n"), ("[sgf]", "[/sgf] [sgf]"), ("<p>", "")]
    {
        let input = format!("{before}(;GM[4];B[hh]){between}(;B[hh];W[aa]) bye");
        assert_eq!(counts("", input), (vec![1, 2], String::new()));
    }
    for stray in [")", "W[ii])", "\nand ;W[ii])"] {
        gobang("show", format!("(;GM[4];B[hh]){stray}")).refused(2, &["outside any game"]);
    }
    gobang("show", "(;GM[4];B[hh])\n(;G").refused(2, &["line 2"]);
}

#[test]
fn the_size_decides_what_tt_and_offsets_mean() {
    assert_eq!(counts("--board 19", "(;B[hh];W[tt])").0, [1]);
    assert_eq!(counts("--board 20", "(;B[hh];W[tt])").0, [2]);
    assert_eq!(counts("", "(;B[hh]W[tt]SZ[20])").0, [2]);
    let run = gobang("show --json", "0,0, -1,2");
    assert_eq!(json_lines(&run.stdout)[0]["white"], json!(["g6"]));
    assert!(run.stderr.contains("15x15") && run.stderr.contains("--board"), "{}", run.stderr);
}

#[test]
fn show_reads_its_own_diagrams() {
    let games = "(;SZ[26]AB[aa][zz]AW[az]PL[W])(;SZ[5]RU[4];B[cc])(;RU[4]AB[gh][ih][hg][hi]PL[B])";
    let diagrams = gobang("show", games).answer();
    let without_rule = |text: String| text.replace("\"renju\"", "null");
    assert_eq!(
        gobang("show --json", diagrams).answer(),
        without_rule(gobang("show --json", games).answer())
    );
}

#[test]
fn playok_and_rif_files_hold_many_games() {
    let playok = ["playok-plain-a.txt", "playok-swap-white-a.txt"].map(text).join("\n");
    assert_eq!(counts("", playok), (vec![17, 17], String::new()));

    let game = "<game rule='1'><move>h8 h9&#32;h10</move><info>B & W</info></game>\n";
    let games = 40_000 * crate::support::effort();
    let rif = format!("<database>{}<game><move/></game></database>", game.repeat(games));
    let (stones, _) = counts("--board 15", rif);
    assert_eq!((stones.len(), stones[games - 1], stones[games]), (games + 1, 3, 0));
}

#[test]
fn a_damaged_sample_names_its_line() {
    for (file, [old, new], words) in [
        ("diagram-a.txt", ["X X *", "X X"], ["line 8", "row 8 has 14 points"]),
        ("diagram-a.txt", ["X X *", "X X 1"], ["line 8", "`1` on j8"]),
        ("diagram-a.txt", [" 7 . .", " 6 . ."], ["line 9", "is not row 7"]),
        ("list-result-a.txt", ["1-0", "1-0 a1"], ["line 1", "follows the result"]),
        ("offsets-a.txt", [", 6,3", ", 6"], ["line 3", "move 5"]),
        ("offsets-a.txt", ["-1,2", "-11,2"], ["line 1", "off the 15x15 board"]),
        ("playok-plain-a.txt", ["61,15", "20,0"], ["line 10", "not gomoku"]),
        ("playok-plain-a.txt", ["3. f4 g8 ", ""], ["line 14", "`4`"]),
        ("quest-opening-a.sgf", ["ig,", "i,"], ["line 3", "move 2"]),
        ("rif-a.rif", ["</database>", ""], ["cut short", "never closed"]),
        ("rif-a.rif", ["</rules>", "</rule>"], ["line 19", "damaged"]),
        ("rif-a.rif", ["h9 h10", "h9 ??"], ["line 34", "move 3"]),
    ] {
        gobang("show", text(file).replace(old, new)).refused(2, &words);
    }
    gobang("show", "<?xml version='1.0'?><a/>").refused(2, &["no `game`"]);
    gobang("show --rule renju", "(;GM[2];B[dd])").refused(2, &["Othello"]);
}

#[test]
fn keep_going_answers_the_games_that_can_be() {
    let run = gobang("show --json --keep-going", text("rif-a.rif").replace("h9 h10", "h9 ??"));
    let answers = json_lines(&run.stdout);
    assert_eq!((run.status, answers.len()), (2, 2));
    assert!(answers[0]["error"].as_str().unwrap().contains("line 34"));
    assert_eq!(answers[1]["to_move"], "white");
}

fn shown(file: impl AsRef<[u8]>) -> crate::run::Run {
    crate::run::pregame_with(&["gobang", "show", "--json"], file)
}

#[test]
fn an_empty_cell_in_a_table_of_moves_is_a_missing_move() {
    for file in [
        "h8,i9\n,j10\nk11,l12",
        "h8;i9\nj10;\nk11;l12",
        "h8,i9\n,j10 1-0",
        "h8,i9\n,pass\nk11,l12,\na1,a2",
        "h8\ti9\n\tj10",
        "a1,a2\r\n\"\",j10\r\nk11",
    ] {
        shown(file).refused(2, &["line 2", "a move is missing"]);
    }
    let expected = shown("h8 i9 j10").answer();
    for file in [
        "h8,i9\nj10,",
        "h8, i9,\nj10,,",
        ",h8,,i9\n,j10,,",
        "h8,i9\n,\nj10",
        "h8,\ni9,\nj10",
        "h8,\ni9, j10",
        "h8\t\ti9\nj10",
    ] {
        assert_eq!(shown(file).answer(), expected, "{file}");
    }
}

#[test]
fn sgf_is_read_to_the_letter_where_no_other_reading_parses() {
    let expected = shown("h8 i9").answer();
    let files: [&[u8]; 4] = [
        b"(;GM[4]\x0b;B[hh]\x0b;\x0bW\x0b[ig])",
        b"(;C[caf\xe9\\]; (really)];B[hh];W[ig])",
        b"(;C[caf\xe9\\] [1\\]) more];B[hh];W[ig])",
        b"(;C[\x95\x5c];B[hh];W[ig]C[\x83\x5d here])",
    ];
    for file in files {
        assert_eq!(shown(file).answer(), expected, "{}", file.escape_ascii());
    }
    let run = shown("(;B[hh](;W[ig])\n(;W[aa](;B[zz])(;B[bb])))");
    assert!(
        run.stdout == expected && run.stderr.contains("line 2: the game has variations"),
        "{run:?}"
    );
    assert_eq!(shown("(;B[hh](;W[ig]))").answer(), expected);
}

#[test]
fn playok_lists_both_fifth_moves_of_renju_and_one_stands() {
    let record =
        |moves: &str| shown(format!("[GameType \"60,15\"]\n\n1. h8 -- 2. i9 -- 3. j6 {moves}"));
    for (moves, played) in [
        ("white 4. -- g7 5. i7 -- 6. k5 k5 7. -- i7 8. g9 f10", "k5 i7 g9 f10"),
        ("white 4. -- g7 5. i7 -- 6. k5 i7 7. -- k5 0-1", "i7 k5"),
        ("black 4. g7 i7 5. -- k5 6. k5 -- 7. a1 a2", "k5 a1 a2"),
    ] {
        assert_eq!(
            record(moves).answer(),
            shown(format!("h8 i9 j6 g7 {played}")).answer(),
            "{moves}"
        );
    }
    assert_eq!(record("g7 4. -- i7 5. white k5 1-0").answer(), shown("h8 i9 j6 g7 i7 k5").answer());
    let run = record("white 4. -- g7 5. i7 -- 6. k5 1-0");
    assert!(
        run.stdout == shown("h8 i9 j6 g7").answer() && run.stderr.contains("neither is played"),
        "{run:?}"
    );
    shown("[GameType \"61,15\"]\n1. h8 i9 2. j6 g7 3. i7 k5 4. k5")
        .refused(2, &["k5 is already taken"]);
}

#[test]
fn a_renlib_library_is_named() {
    shown(b"\xffRenLib\xff\x03\x00\xff\xff\x78\x00").refused(2, &["RenLib library", "SGF"]);
}

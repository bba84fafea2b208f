//! `pregame gobang verdict`.

use serde_json::json;

use super::{as_saved, gobang};

const NOBODY: &str = "[[0,0,1],[1,1,1],[2,2,0]]";
const BLACK: &str =
    "[[1,2,1],[1,4,1],[1,5,1],[2,1,0],[2,3,0],[2,4,0],[3,2,1],[3,4,0],[4,2,1],[5,2,1]]";
const WHITE: &str = "[[-1,0,1],[0,0,1],[1,0,1],[2,0,1]]";

#[test]
fn answers_each_board_of_a_file() {
    let laid_out = WHITE.replace("],", "],\n  ").replace('-', "\u{2212}");
    let text =
        format!("{NOBODY}\npieces = {BLACK}\n输入：pieces =\u{a0}{laid_out}\nInput: pieces = []");
    for bytes in as_saved(&text) {
        assert_eq!(gobang("verdict", bytes).answer(), "None\nBlack\nWhite\nNone\n");
    }
}

#[test]
fn rows_are_one_board() {
    for text in [
        "1 0 0\n2\t0\t0\n\n3, 0, 0",
        "x,y,colour\n1,0,0\n2,0,0\n3,0,0\n,,\n",
        "sep=;\n\"X\";\"Y\";\"Color\";\n\"1\";\"0\";\"0\";\n2;0;0;\n3;0;0;",
        ",x,y,colour,note 1\n0,1.0,0,0,\"first, of three\"\n1,2.0,0,0,\n2,3.0,0,0,last",
        "# three [open]\ncolour y x\n0 0 1\n0 0 2\n0 0 3",
        "player,x,y,colour\n1,1,0,0\n1,2,0,0\n1,3,0,0",
        "x,y,side,Color\n1,0,left,0\n2,0,left,0\n3,0,right,0",
        "x,y,colour,note\n1,0,0,see [1]\n2,0,0,\"two\nlines\"\n3,0,0,[[1]]",
        "[Draft] game 1\n\nrow col who\n1 0 0\n2 0 0 # the second\n3 0 0",
        "# from the statement\n[\n[1,0,0],[2,0,0],[3,0,0]]",
    ] {
        for bytes in as_saved(text) {
            let answer = json!({"winner": "Black", "moves": [[0, 0], [-1, 0], [4, 0]]});
            assert_eq!(gobang("verdict --json", bytes).json(), answer, "{text}");
        }
    }
}

#[test]
fn explains_with_moves_and_pictures() {
    let four = |x: i64, y| Vec::from_iter((0..4).map(|n| json!([x + n, y, 1])));
    let far_apart = json!(
        [four(0, 0), vec![json!([4, 0, 0])], four(2147483644, 9), vec![json!([2147483643, 9, 0])]]
            .concat()
    );
    let boards = format!("{NOBODY} {BLACK} {far_apart}");
    insta::assert_snapshot!(gobang("verdict --explain", boards).answer());
}

#[test]
fn bad_input_names_its_line_and_prints_no_answer() {
    for (board, words) in [
        ("[[1,1,0],[1,1,1]]", "(1, 1) is given twice"),
        ("[[1,1,2]]", "`2` is not a colour"),
        ("[[0,0,0],[0,1,0],[0,2,0],[0,3,0],[0,4,0]]", "five in a row"),
        ("[[2147483648,0,0]]", "does not fit 32 bits"),
        ("[[1.5,0,0]]", "not a whole number"),
        ("[[1,0]]", "expected `,` in a stone"),
        ("[[1,0,0,0]]", "expected `]` in a stone"),
        ("[[1,0,0]\n\n", "the end of the input"),
        ("[[[1,0,0]]]", "expected a number"),
        ("pieces =", "the end of the input"),
        ("1 2 0", "to start a board"),
    ] {
        gobang("verdict", format!("{BLACK}\n{board}")).refused(2, &["line 2", words]);
    }
    for (row, words) in [
        ("1 2", "three fields"),
        ("1,,2,0", "three fields"),
        ("1 2 0 0", "three fields"),
        ("x y colour", "`x` is not"),
    ] {
        gobang("verdict", format!("0 0 0\n{row}")).refused(2, &["line 2", words]);
    }
    gobang("verdict", "x,y,colour\n#N/A,2,0").refused(2, &["line 2", "`#N/A`"]);
    gobang("verdict", "id,x,y,colour\n1,2,0").refused(2, &["line 2", "as many fields"]);
    gobang("verdict", "y,a,b\n1,2,0").refused(2, &["line 1", "header"]);
    gobang("verdict", "x,y,player,side\n1,2,0,1").refused(2, &["line 1", "`player` and `side`"]);
    gobang("verdict", "x,y,colour\n").refused(2, &["no stones"]);
    gobang("verdict", " \n").refused(2, &["empty"]);
}

#[test]
fn input_past_a_limit_is_refused() {
    gobang("verdict", "[]".repeat(1_000_001)).refused(3, &["1000000 boards"]);
    gobang("verdict", "0 0 0\n".repeat(1_000_001))
        .refused(3, &["line 1000001", "limit of 1000000"]);
}

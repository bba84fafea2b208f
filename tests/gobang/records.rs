//! The library's reader of records. The command's tests cover each format.

use pregame::gobang::Colour::{Black, White};
use pregame::gobang::{RecordReader, Rule};

#[test]
fn each_game_comes_with_its_moves_or_its_fault() {
    let file = b"(;SZ[9]AB[aa]AW[bb];B[ee];W[](;B[cc])(;B[dd]))\n(;B[hh];W[hh])\n(;RU[standard];B[hh])\n(;B[hh]";
    let [first, taken, other_rule, cut_short] =
        Vec::from_iter(RecordReader::new().rule(Rule::Renju).read("games.sgf", file))
            .try_into()
            .unwrap();
    let first = first.unwrap();
    assert_eq!(
        (first.line(), first.rule(), first.to_move(), first.board().stones().len()),
        (1, Some(Rule::Renju), Some(White), 4)
    );
    assert_eq!(
        Vec::from_iter(first.notes()),
        ["games.sgf, line 1: the game has variations, and only its main line is read"]
    );
    let stretches = first.stretches().map(|(start, moves)| (start, Vec::from_iter(moves)));
    let [(start, moves)] = Vec::from_iter(stretches).try_into().unwrap();
    assert_eq!(other_rule.unwrap().rule(), Some(Rule::Standard));
    assert_eq!((start.size(), start.stones().len()), (9, 2));
    assert_eq!(moves, [(Black, "e5".parse().ok()), (White, None), (Black, "c7".parse().ok())]);
    for (fault, words) in
        [(taken, "line 2: move 2"), (cut_short, "line 4: the game has no closing")]
    {
        assert!(fault.clone().unwrap_err().to_string().contains(words), "{fault:?}");
    }
}

#[test]
fn a_board_of_no_such_size_is_an_error() {
    for (size, file) in [(0, "h8"), (usize::MAX, "0,0, 1,1"), (99, "(;B[hh])")] {
        assert!(
            RecordReader::new().size(size).read("game", file.as_bytes()).next().unwrap().is_err()
        );
    }
}

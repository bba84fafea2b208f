//! Positions that other renju programs publish, with their answers.

use pregame::gobang::{Board, Colour, Rule};
use serde_json::Value;

use crate::oracle::grid::Grid;
use crate::samples::board;
use crate::support::{json_lines, read_data};
use crate::vcf::fewest_fours;

fn names(list: &Value) -> String {
    Vec::from_iter(list.as_array().unwrap().iter().map(|name| name.as_str().unwrap())).join(" ")
}

fn positions(file: &str) -> Vec<(Board, Value)> {
    let with_board = |line: Value| {
        assert_eq!((&line["size"], &line["rule"]), (&15.into(), &"renju".into()));
        (board(Rule::Renju, &names(&line["black"]), &names(&line["white"])), line)
    };
    json_lines(&read_data(file)).into_iter().map(with_board).collect()
}

#[test]
#[ignore = "reads the published data in PREGAME_DATA"]
fn forbidden_points_agree() {
    let positions = positions("gomoku/forbidden.jsonl");
    assert!(positions.len() > 20);
    for (board, line) in positions {
        let found = Vec::from_iter(board.forbidden().map(|(point, _)| point.to_string()));
        assert_eq!(found.join(" "), names(&line["forbidden"]), "{}", line["id"]);
        let grid = Grid::of(&board);
        assert!(
            board.points().all(|point| grid.foul(point) == board.foul(point)),
            "{}",
            line["id"]
        );
    }
}

#[test]
#[ignore = "reads the published data in PREGAME_DATA"]
fn wins_by_fours_agree_and_replay() {
    let positions = positions("gomoku/vcf.jsonl");
    assert_eq!(positions.len(), 197);
    for (board, line) in positions {
        let attacker = if line["to_move"] == "black" { Colour::Black } else { Colour::White };
        let fours = fewest_fours(&board, attacker).map(|fours| fours as u64);
        assert_eq!(
            (fours.is_some(), fours),
            (line["vcf"] == true, line["fours"].as_u64()),
            "{}",
            line["id"]
        );
    }
}

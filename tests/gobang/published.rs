//! Positions that other renju programs publish, with their answers.

use pregame::gobang::{Board, Colour, Point, Vcf, Vct};
use serde_json::Value;

use crate::oracle::grid::Grid;
use crate::samples::{board, points};
use crate::support::{json_lines, read_data};
use crate::vcf::fewest_fours;
use crate::verifier::{Verifier, replay};

fn names(list: &Value) -> String {
    Vec::from_iter(list.as_array().unwrap().iter().map(|name| name.as_str().unwrap())).join(" ")
}

fn mover(line: &Value) -> Colour {
    line["to_move"].as_str().unwrap().parse().unwrap()
}

fn positions(file: &str) -> Vec<(Board, Value)> {
    let with_board = |line: Value| {
        assert_eq!(line["size"], 15);
        let rule = line["rule"].as_str().unwrap().parse().unwrap();
        (board(rule, &names(&line["black"]), &names(&line["white"])), line)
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
        let attacker = mover(&line);
        let fours = fewest_fours(&board, attacker).map(|fours| fours as u64);
        assert_eq!(
            (fours.is_some(), fours),
            (line["vcf"] == true, line["fours"].as_u64()),
            "{}",
            line["id"]
        );
    }
}

#[test]
#[ignore = "reads the published data in PREGAME_DATA"]
fn defences_agree() {
    let positions = positions("gomoku/defences.jsonl");
    assert_eq!(positions.len(), 20);
    for (board, line) in positions {
        let threat = Vcf::new().shortest(true).threat(&board, mover(&line)).unwrap().unwrap();
        let listed = |field: &str| -> Vec<Point> { points(&names(&line[field])) };
        assert_eq!(
            (threat.line.len(), threat.defences, threat.fours),
            (listed("threat").len(), listed("defences"), listed("fours")),
            "{}",
            line["id"]
        );
        Grid::of(&board).replay(mover(&line).opponent(), &threat.line);
    }
}

/// The published limit lets an ignored threat overrun it by one.
fn depths(line: &Value) -> [usize; 2] {
    [line["limit"].as_u64().unwrap() + 1, line["threat_limit"].as_u64().unwrap()]
        .map(|it| it as usize)
}

#[test]
#[ignore = "reads the published data in PREGAME_DATA"]
fn wins_by_threats_agree_and_replay() {
    let positions = positions("gomoku/vct.jsonl");
    assert_eq!(positions.len(), 60);
    for (board, line) in positions {
        let [depth, threat_depth] = depths(&line);
        let search = Vct::new().depth(depth).threat_depth(threat_depth);
        let found = search.solve(&board, mover(&line)).unwrap();
        assert_eq!(found.is_some(), line["vct"] == true, "{}", line["id"]);
        if let Some(found) = found {
            replay(&board, mover(&line), &found, depth, threat_depth);
            let hopeless = points(&names(&line["losing_at_any_limit"]));
            assert!(!hopeless.contains(&found[0]), "{}", line["id"]);
        }
    }
}

#[test]
#[ignore = "reads the published data in PREGAME_DATA"]
fn short_wins_by_threats_hold_against_every_defence() {
    let mut positions = positions("gomoku/vct.jsonl");
    positions.retain(|(_, line)| depths(line)[0] <= 6);
    assert_eq!(positions.len(), 7);
    for (board, line) in positions {
        let [depth, threat_depth] = depths(&line);
        Verifier::new(mover(&line), threat_depth).assert_wins(&board, depth);
    }
}

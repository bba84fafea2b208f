//! Board games against figures from other solvers.

#[path = "support/board_games.rs"]
mod board_games;
mod support;

use board_games::{BoardGame, Dodgem, TicTacToe, solved};
use pregame_generator::{Outcome, Retrograde, Tablebase};
use serde_json::{Value, json};

fn count(tablebase: &Tablebase, outcome: Outcome) -> usize {
    tablebase.keys().filter(|&key| tablebase.outcome(key) == Some(outcome)).count()
}

#[test]
#[ignore = "reads the reference data"]
fn every_game_gives_its_counts_and_distances() {
    let games = support::json_lines(&support::read_data("tablebases.jsonl"));
    assert_eq!(games.len(), 11);
    for game in games {
        let (tablebase, start) = solved(game["name"].as_str().unwrap());
        let distances = || tablebase.keys().filter_map(|key| tablebase.distance(key));
        let found = json!({
            "positions": tablebase.len(),
            "wins": count(&tablebase, Outcome::Win),
            "losses": count(&tablebase, Outcome::Lose),
            "draws": count(&tablebase, Outcome::Draw),
            "start": match tablebase.outcome(start).unwrap() {
                Outcome::Win => "win",
                Outcome::Lose => "loss",
                Outcome::Draw => "draw",
            },
            "start_distance": tablebase.distance(start),
            "longest": distances().max(),
            "distance_sum": distances().map(u64::from).sum::<u64>(),
        });
        let Value::Object(found) = found else { unreachable!() };
        for (field, value) in found {
            assert_eq!(value, game[&field], "{field} of {}", game["name"]);
        }
    }
}

#[test]
fn well_known_games_give_their_well_known_results() {
    for (name, positions, outcome) in [
        ("tic-tac-toe", 5478, Outcome::Draw),
        ("connect-four-4x4", 161_029, Outcome::Draw),
        ("hexapawn-3x3", 135, Outcome::Lose),
        ("chopsticks-folded", 204, Outcome::Draw),
        ("mu-torere", 1180, Outcome::Draw),
        ("dodgem-3x3", 1963, Outcome::Win),
    ] {
        let (tablebase, start) = solved(name);
        assert_eq!(
            (tablebase.len(), tablebase.outcome(start)),
            (positions, Some(outcome)),
            "{name}"
        );
    }
    assert_eq!(count(&TicTacToe.solved(), Outcome::Draw), 1068);
}

#[test]
fn any_number_of_threads_gives_the_same_tablebase() {
    let game = Dodgem { side: 4, blocked: Outcome::Win };
    let with = |threads| Retrograde::new(&game).threads(threads).solve([game.start()]).unwrap();
    assert_eq!(with(1), with(5));
}

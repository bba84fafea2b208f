//! Board games and puzzles against figures from other solvers.

#[path = "support/board_games.rs"]
mod board_games;
#[path = "support/chess.rs"]
mod chess;
#[path = "support/puzzles.rs"]
mod puzzles;
#[path = "support/scored_games.rs"]
mod scored_games;
mod support;

use board_games::{BoardGame, Dodgem, TicTacToe, solved};
use chess::Ending;
use pregame_generator::{Outcome, Play, Retrograde, Scored, Tablebase};
use puzzles::{Cube, EightPuzzle};
use scored_games::{DotsAndBoxes, Othello};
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

#[test]
fn the_eight_puzzle_takes_at_most_31_moves() {
    let distances = Retrograde::new(&EightPuzzle).distances([EightPuzzle::SOLVED]).unwrap();
    assert_eq!((distances.len(), distances.entries().map(|it| it.1).max()), (181_440, Some(31)));
}

#[test]
fn the_small_cube_has_its_counts_and_packs_into_two_bits() {
    let distances =
        Retrograde::new(&Cube::new()).keys_below(Cube::KEYS).distances([Cube::SOLVED]).unwrap();
    let mut counts = [0; 12];
    distances.entries().for_each(|(_, distance)| counts[distance as usize] += 1);
    assert_eq!(
        counts,
        [1, 9, 54, 321, 1847, 9992, 50136, 227_536, 870_072, 1_887_748, 623_800, 2644]
    );
    assert!(8 * distances.rust("cube").unwrap().bytes() < 2 * Cube::KEYS);
}

#[test]
fn games_with_a_score_have_their_margins() {
    for (rows, columns, margin) in [(2, 2, 2), (2, 3, -2), (3, 3, -3)] {
        let game = DotsAndBoxes::new(rows, columns);
        let leads = Retrograde::new(&game).keys_below(game.keys()).scores([0]).unwrap();
        assert_eq!(leads.get(0), Some(margin));
    }
    let leads = Retrograde::new(&Othello).scores([Othello::START]).unwrap();
    assert_eq!(leads.get(Othello.key(&Othello::START)), Some(-8));
}

#[test]
fn chess_endings_have_their_longest_mates() {
    for (name, moves) in [("KQK", 10), ("KRK", 16), ("KBNK", 33), ("KQKR", 35)] {
        let ending = Ending::new(name, true);
        let tablebase =
            Retrograde::new(&ending).keys_below(Ending::KEYS).solve(ending.starts()).unwrap();
        // A mate in n moves is a win at the distance 2n - 1.
        assert_eq!(tablebase.counts_by_distance(Outcome::Win).len(), 2 * moves, "{name}");
    }
}

#[test]
fn unmoves_under_a_symmetry_give_what_stored_moves_do() {
    struct Forward<'a>(&'a Ending);

    impl Play for Forward<'_> {
        type Position = chess::Board;

        fn key(&self, board: &chess::Board) -> u64 {
            self.0.key(board)
        }

        fn ended(&self, board: &chess::Board) -> Option<Outcome> {
            self.0.ended(board)
        }

        fn moves(&self, board: &chess::Board, next: &mut Vec<chess::Board>) {
            self.0.moves(board, next);
        }
    }
    let ending = Ending::new("KRK", true);
    let by_unmoves = Retrograde::new(&ending).solve(ending.starts()).unwrap();
    let stored = Retrograde::new(&Forward(&ending)).solve(ending.starts()).unwrap();
    assert_eq!(by_unmoves.summary(), stored.summary());
}

#[test]
fn true_symmetries_pass_the_check() {
    let game = board_games::Chopsticks { folded: true, cutoff: false };
    Retrograde::new(&game).check([game.start()]).unwrap();
}

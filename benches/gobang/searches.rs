//! The searches. Those that read `PREGAME_DATA` run with `-- --include-ignored`.

use divan::Bencher;
use pregame::gobang::{Board, Colour, Review, Rule, Vcf, Vct};
use serde_json::Value;

use crate::{COLOURS, games, over, support};

/// Each renju position of a file, its side to move, and its other fields.
fn published(file: &str) -> Vec<(Board, Colour, Value)> {
    let position = |line: Value| {
        let mut board = Board::new(15, Rule::Renju).unwrap();
        for (field, colour) in ["black", "white"].into_iter().zip(COLOURS) {
            for name in line[field].as_array().unwrap() {
                board.place(name.as_str().unwrap().parse().unwrap(), colour).unwrap();
            }
        }
        (board, line["to_move"].as_str().unwrap().parse().unwrap(), line)
    };
    support::json_lines(&support::read_data(file)).into_iter().map(position).collect()
}

#[divan::bench(args = [false, true], sample_count = 20, ignore)]
fn published_vcf(bencher: Bencher, shortest: bool) {
    over(bencher, &published("gomoku/vcf.jsonl"), |(board, attacker, _)| {
        Vcf::new().shortest(shortest).solve(board, *attacker)
    });
}

/// The file's limit lets an ignored threat overrun it by one.
#[divan::bench(sample_count = 3, ignore)]
fn published_vct(bencher: Bencher) {
    over(bencher, &published("gomoku/vct.jsonl"), |(board, attacker, line)| {
        let [limit, threat_limit] =
            ["limit", "threat_limit"].map(|it| line[it].as_u64().unwrap() as usize);
        let search = Vct::new().depth(limit + 1).threat_depth(threat_limit);
        assert_eq!(search.solve(board, *attacker).unwrap().is_some(), line["vct"] == true);
    });
}

const MOVES: [usize; 2] = [40, 80];

#[divan::bench(args = MOVES, sample_count = 20)]
fn review_of_a_game(bencher: Bencher, moves: usize) {
    over(bencher, &games(moves), |game| {
        let mut review = Review::new(Board::new(15, Rule::Renju).unwrap());
        Vec::from_iter(
            game.stones().map(|(point, colour)| review.play(colour, Some(point)).unwrap()),
        )
    });
}

#[divan::bench(args = MOVES, sample_count = 20)]
fn review_by_vcf_for_both_sides(bencher: Bencher, moves: usize) {
    over(bencher, &games(moves), |game| {
        let mut board = Board::new(15, Rule::Renju).unwrap();
        Vec::from_iter(game.stones().map(|(point, colour)| {
            board.place(point, colour).unwrap();
            COLOURS.map(|attacker| Vcf::new().solve(&board, attacker).unwrap().is_some())
        }))
    });
}

//! The games that are timed, each with both of its solvers.

use std::collections::HashMap;

use pregame_generator::{KeyedTable, Puzzle, Retrograde, Scored, Tablebase};

use crate::board_games::{BoardGame, ConnectFour, Dodgem};
use crate::by_hand::{self, EVEN, Memo, array, entry_of};
use crate::chess::Ending;
use crate::puzzles::{Cube, EightPuzzle};
use crate::scored_games::{DotsAndBoxes, Kalah, Othello};
use crate::textbook;

pub const NAMES: [&str; 10] = [
    "cube",
    "dots",
    "connect-four",
    "KQKR",
    "8-puzzle",
    "othello",
    "kalah",
    "connect-four-hashed",
    "connect-four-textbook",
    "dodgem-textbook",
];

pub enum Solved {
    /// With what a solver by hand adds to each value.
    Values(KeyedTable, i32),
    Verdicts(Tablebase),
}

pub struct Job {
    /// On so many threads.
    pub ours: Box<dyn Fn(usize) -> Solved>,
    pub by_hand: Box<dyn Fn() -> Box<dyn Memo>>,
}

fn solver<G>(game: &G, keys: Option<u64>, threads: usize) -> Retrograde<'_, G> {
    keys.into_iter().fold(Retrograde::new(game).threads(threads), Retrograde::keys_below)
}

impl Job {
    fn new<G: 'static>(
        game: G,
        ours: impl Fn(&G, usize) -> Solved + 'static,
        by_hand: impl Fn(&G) -> Box<dyn Memo> + 'static,
    ) -> Self {
        let game = &*Box::leak(Box::new(game));
        Self {
            ours: Box::new(move |threads| ours(game, threads)),
            by_hand: Box::new(move || by_hand(game)),
        }
    }

    fn puzzle<G: Puzzle<Position: Copy> + 'static>(
        puzzle: G,
        goal: G::Position,
        keys: Option<u64>,
    ) -> Self {
        Self::new(
            puzzle,
            move |it, threads| {
                Solved::Values(solver(it, keys, threads).distances([goal]).unwrap(), 0)
            },
            move |it| match keys {
                Some(keys) => Box::new(by_hand::distances(it, goal, array(keys))),
                None => Box::new(by_hand::distances(it, goal, HashMap::new())),
            },
        )
    }

    fn scored<G: Scored<Position: Copy> + 'static>(
        game: G,
        start: G::Position,
        keys: Option<u64>,
    ) -> Self {
        Self::new(
            game,
            move |it, threads| {
                Solved::Values(solver(it, keys, threads).scores([start]).unwrap(), EVEN)
            },
            move |it| match keys {
                Some(keys) => Box::new(by_hand::scores(it, start, array(keys))),
                None => Box::new(by_hand::scores(it, start, HashMap::new())),
            },
        )
    }

    fn played<G: BoardGame + 'static>(
        game: G,
        keys: Option<u64>,
        by_hand: fn(&G) -> Box<dyn Memo>,
    ) -> Self {
        let ours = move |it: &G, threads| solver(it, keys, threads).solve([it.start()]).unwrap();
        Self::new(game, move |it, threads| Solved::Verdicts(ours(it, threads)), by_hand)
    }

    pub fn named(name: &str) -> Self {
        const FIVE_COLUMNS: u64 = 1 << 25;
        let connect_four = ConnectFour::new(5, 4);
        match name {
            "cube" => Self::puzzle(Cube::new(), Cube::SOLVED, Some(Cube::KEYS)),
            "8-puzzle" => Self::puzzle(EightPuzzle, EightPuzzle::SOLVED, None),
            "dots" => Self::scored(DotsAndBoxes::new(3, 3), 0, Some(1 << 24)),
            "othello" => Self::scored(Othello, Othello::START, None),
            "kalah" => Self::scored(Kalah, [3; 8], None),
            "connect-four" => Self::played(connect_four, Some(FIVE_COLUMNS), |it| {
                Box::new(by_hand::entries(it, it.start(), array(FIVE_COLUMNS)))
            }),
            "connect-four-hashed" => Self::played(connect_four, None, |it| {
                Box::new(by_hand::entries(it, it.start(), HashMap::new()))
            }),
            "connect-four-textbook" => {
                Self::played(connect_four, None, |it| Box::new(textbook::solve(it, it.start())))
            }
            "dodgem-textbook" => {
                let dodgem = Dodgem { side: 4, blocked: pregame_generator::Outcome::Win };
                Self::played(dodgem, None, |it| Box::new(textbook::solve(it, it.start())))
            }
            _ => Self::new(
                Ending::new(name, false),
                |it, threads| {
                    Solved::Verdicts(
                        solver(it, Some(Ending::KEYS), threads).solve(it.starts()).unwrap(),
                    )
                },
                |it| Box::new(by_hand::entries_by_unmoves(it, it.starts(), Ending::KEYS)),
            ),
        }
    }

    pub fn assert_agreement(&self) {
        let theirs = (self.by_hand)();
        let agrees = |key, ours: i64| theirs.get(key).map(i64::from) == Some(ours);
        assert!(match (self.ours)(0) {
            Solved::Values(table, added) => {
                table.entries().all(|(key, value)| agrees(key, value + i64::from(added)))
            }
            Solved::Verdicts(it) => it.keys().all(|key| {
                agrees(
                    key,
                    entry_of(it.outcome(key).unwrap(), it.distance(key).unwrap_or(0)).into(),
                )
            }),
        });
    }
}

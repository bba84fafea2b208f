//! Emitted tablebases of connect four: their sizes, and their lookups beside `phf::Map`.
//!
//! Emitted code must be compiled, so the lookups run in a second process. One sample is one pass of
//! it over every key, in a shuffled order.

#[path = "../../tests/support/board_games.rs"]
mod board_games;
mod reader;

use std::sync::{LazyLock, Mutex};
use std::time::Instant;

use board_games::{BoardGame, ConnectFour};
use divan::Bencher;
use divan::counter::ItemsCount;
use pregame_generator::{Export, Outcome, Packing, Play, Tablebase};
use reader::Reader;

/// A game whose keys look like hashes.
struct Scattered(ConnectFour);

impl Play for Scattered {
    type Position = <ConnectFour as Play>::Position;

    fn key(&self, position: &Self::Position) -> u64 {
        let key = self.0.key(position).wrapping_mul(0xd6e8_feb8_6659_fd93);
        (key ^ key >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93)
    }

    fn ended(&self, position: &Self::Position) -> Option<Outcome> {
        self.0.ended(position)
    }

    fn moves(&self, position: &Self::Position, next: &mut Vec<Self::Position>) {
        self.0.moves(position, next);
    }
}

impl BoardGame for Scattered {
    fn start(&self) -> Self::Position {
        self.0.start()
    }
}

const KEYS: [&str; 2] = ["column", "scattered"];
const TABLES: [&str; 5] = ["exact", "exact_fastest", "compact", "compact_fastest", "distances"];

fn solved(columns: u32, keys: &str) -> Tablebase {
    let game = ConnectFour::new(columns, 4);
    if keys == "column" { game.solved() } else { Scattered(game).solved() }
}

fn export<'a>(tablebase: &'a Tablebase, table: &str) -> Export<'a> {
    match table {
        "exact" => tablebase.exact(),
        "exact_fastest" => tablebase.exact().packing(Packing::Fastest),
        "compact" => tablebase.compact(),
        "compact_fastest" => tablebase.compact().packing(Packing::Fastest),
        _ => tablebase.compact().with_distances(),
    }
}

fn main() {
    // `cargo test --benches` only lists or tries the benchmarks.
    if std::env::args().any(|argument| argument == "--bench") {
        print_sizes();
    }
    divan::main();
}

fn print_sizes() {
    println!("board  keys       table            bits a position  packed in");
    for (columns, keys) in [4, 5].into_iter().flat_map(|columns| KEYS.map(|keys| (columns, keys))) {
        let tablebase = solved(columns, keys);
        for table in TABLES.into_iter().filter(|it| columns == 4 || !it.ends_with("fastest")) {
            let start = Instant::now();
            let bytes = export(&tablebase, table).rust(table).unwrap().bytes();
            let (bits, time) = (8.0 * bytes as f64 / tablebase.len() as f64, start.elapsed());
            println!("{columns}x4    {keys:<10} {table:<16} {bits:>15.2}  {time:.0?}");
        }
    }
}

static READERS: LazyLock<[Mutex<Reader>; 2]> = LazyLock::new(|| {
    KEYS.map(|keys| {
        let tablebase = solved(4, keys);
        let modules = TABLES.map(|table| (table, export(&tablebase, table).rust(table).unwrap()));
        Mutex::new(Reader::start(keys, &tablebase, &modules))
    })
});

fn lookups(bencher: Bencher, reader: &Mutex<Reader>, table: &str) {
    let mut reader = reader.lock().unwrap();
    bencher.counter(ItemsCount::new(reader.keys)).bench_local(|| reader.pass(table));
}

#[divan::bench(args = ["phf"].iter().chain(&TABLES), sample_count = 100, sample_size = 1)]
fn with_column_keys(bencher: Bencher, table: &str) {
    lookups(bencher, &READERS[0], table);
}

#[divan::bench(args = ["phf"].iter().chain(&TABLES), sample_count = 100, sample_size = 1)]
fn with_scattered_keys(bencher: Bencher, table: &str) {
    lookups(bencher, &READERS[1], table);
}

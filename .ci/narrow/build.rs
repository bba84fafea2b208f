//! Emits a table of each layout, with a `const` assertion for each of some arguments.

use std::fmt::Write;
use std::{env, fs};

use pregame_generator::{Game, Packing, RustCode, Solver, Table};
use pregame_generator::{KeyedTable, Outcome, Play, Retrograde};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Some are small numbers again when cut to 32 bits.
const COORDINATES: [u64; 9] =
    [0, 1, 7, 38, 1 << 32, (1 << 32) + 7, 1_000_000_000_000_000_000, 1 << 63, u64::MAX];

/// Take a square from a heap, whose key is its product with this number.
struct Squares(u64);

impl Play for Squares {
    type Position = u64;

    fn key(&self, heap: &u64) -> u64 {
        heap.wrapping_mul(self.0)
    }

    fn ended(&self, heap: &u64) -> Option<Outcome> {
        (heap % 100 == 50).then_some(Outcome::Draw)
    }

    fn moves(&self, heap: &u64, next: &mut Vec<u64>) {
        next.extend((1..=heap.isqrt().min(3)).map(|side| heap - side * side));
    }
}

#[derive(Default)]
struct Checks(String);

impl Checks {
    /// `array` is one that only the intended layout has.
    fn include(&mut self, name: &str, array: &str, code: &RustCode) -> Result {
        let text = code.to_string();
        let arrays =
            Vec::from_iter(text.split("const fn ").skip(2).filter_map(|it| it.split('(').next()));
        assert!(arrays.contains(&array), "{name} has another layout: {arrays:?}");
        code.write_to_out_dir()?;
        Ok(writeln!(self.0, "include!(\"{name}.rs\");")?)
    }

    fn assert(&mut self, call: &str, expected: &str) -> Result {
        Ok(writeln!(self.0, "const _: () = assert!(matches!({call}, {expected}));")?)
    }

    fn table(&mut self, name: &str, array: &str, table: &Table, dimensions: u32) -> Result {
        let code = table.rust(name)?;
        self.include(name, array, &code)?;
        let is_partial = code.to_string().contains("Option<u64>");
        let len = COORDINATES.len();
        for index in 0..len.pow(dimensions) {
            let position = (0..dimensions).map(|axis| COORDINATES[index / len.pow(axis) % len]);
            let position: Vec<u64> = position.collect();
            let arguments = Vec::from_iter(position.iter().map(u64::to_string)).join(", ");
            match (table.get(&position), is_partial) {
                (value, true) => {
                    self.assert(&format!("{name}({arguments})"), &format!("{value:?}"))?
                }
                (Some(value), false) => {
                    self.assert(&format!("{name}({arguments})"), &value.to_string())?
                }
                (None, false) => {}
            }
            if table.reached().is_some() {
                let distance = table.distance(&position);
                self.assert(&format!("{name}_distance({arguments})"), &format!("{distance:?}"))?;
            }
        }
        Ok(())
    }

    fn tablebase(&mut self, name: &str, arrays: [&str; 2], game: &Squares) -> Result {
        let tablebase = Retrograde::new(game).solve([5000])?;
        let (exact, compact) = (format!("{name}_exact"), format!("{name}_compact"));
        self.include(&exact, arrays[0], &tablebase.rust(&exact)?)?;
        self.include(&compact, arrays[1], &tablebase.compact().rust(&compact)?)?;
        for key in tablebase.keys().step_by(50).chain(COORDINATES) {
            let distance = tablebase.distance(key);
            self.assert(&format!("{exact}::distance({key})"), &format!("{distance:?}"))?;
            let Some(outcome) = tablebase.outcome(key) else {
                self.assert(&format!("{exact}::outcome({key})"), "None")?;
                self.assert(&format!("{compact}::outcome({key})"), "_")?;
                continue;
            };
            let expected = format!("Some({exact}::Outcome::{outcome:?})");
            self.assert(&format!("{exact}::outcome({key})"), &expected)?;
            let expected = format!("{compact}::Outcome::{outcome:?}");
            self.assert(&format!("{compact}::outcome({key})"), &expected)?;
        }
        Ok(())
    }

    fn keyed(&mut self, name: &str, arrays: [&str; 2], table: &KeyedTable) -> Result {
        let (exact, compact) = (format!("{name}_exact"), format!("{name}_compact"));
        self.include(&exact, arrays[0], &table.rust(&exact)?)?;
        self.include(&compact, arrays[1], &table.compact().rust(&compact)?)?;
        for key in table.entries().map(|(key, _)| key).step_by(50).chain(COORDINATES) {
            let value = table.get(key);
            self.assert(&format!("{exact}({key})"), &format!("{value:?}"))?;
            let expected = value.map_or("_".to_owned(), |value| value.to_string());
            self.assert(&format!("{compact}({key})"), &expected)?;
        }
        Ok(())
    }
}

fn main() -> Result {
    println!("cargo::rerun-if-changed=build.rs");
    let mut checks = Checks::default();
    let proved = [
        ("periodic", "values", "kayles", false),
        ("growing", "values", "laskers-nim", false),
        ("stretches", "values", "n -> n-s for s in {1, 2, 300000000}", false),
        ("fold", "values", "hyper-knights", false),
        ("binary", "next", "(x, y) -> (x/2, y) if x > 0; (x, y) -> (x, y/2) if y > 0", true),
        ("zeckendorf", "places", "wythoff", true),
        (
            "relation",
            "down",
            "(x, y) -> (a, y) for a in 0..x; (x, y) -> (x, b) for b in 0..y",
            false,
        ),
    ];
    for (name, array, rules, outcomes) in proved {
        let game: Game = rules.parse()?;
        let table = Solver::new(&game).outcomes(outcomes).proved_table()?;
        checks.table(name, array, &table, game.dimensions() as u32)?;
    }

    let plain = Table::from_fn("stripes", [100, 100], |[x, y]| (x / 8 + y / 8) % 3 * 70_000)?;
    checks.table("plain", "values", &plain, 2)?;
    checks.table("shared", "root", &plain.packing(Packing::Smallest), 2)?;

    let halving: Game = "(x, y) -> (x/2, y) if x > 0; (x, y) -> (x, y/2) if y > 0".parse()?;
    checks.table("reached", "palette", &Solver::new(&halving).table_from([[38, 1 << 32]])?, 2)?;
    checks.table("wide", "entries", &Solver::new(&halving).table_from([[u64::MAX; 2]])?, 2)?;

    checks.tablebase("dense", ["root", "root"], &Squares(1))?;
    checks.tablebase("scattered", ["rests", "windows"], &Squares(0x9e37_79b9_7f4a_7c15))?;

    let mixed = |number: u64| (number ^ number >> 3).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let small =
        (0..20_000).map(|key| (key, i64::from((mixed(mixed(key)) >> 40).trailing_zeros()) - 2));
    checks.keyed("small", ["windows", "windows"], &KeyedTable::from_entries("small", small)?)?;
    let large = (0..5000).map(|at| (mixed(at), mixed(mixed(at)) as i64));
    checks.keyed("large", ["rests", "windows"], &KeyedTable::from_entries("large", large)?)?;
    Ok(fs::write(format!("{}/checks.rs", env::var("OUT_DIR")?), checks.0)?)
}

//! A program that holds emitted modules and a static `phf::Map`, and reads all keys on request.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use pregame_generator::{Outcome, RustCode, Tablebase};

const MANIFEST: &str = r#"[package]
name = "reader"
edition = "2024"

[dependencies]
phf = { version = "0.14", default-features = false }

[workspace]"#;

/// Each line names a table. The answer is a sum that depends on the outcome of every key.
const MAIN: &str = r#"
fn pass(keys: &[u64], outcome: impl Fn(u64) -> u64) -> u64 {
    keys.iter().fold(0, |sum, &key| sum.wrapping_add(key.wrapping_mul(outcome(key))))
}

fn main() {
    let keys = include_bytes!("keys.bin").as_chunks().0.iter().map(|&it| u64::from_le_bytes(it));
    let keys: Vec<u64> = std::hint::black_box(keys.collect());
    for line in std::io::stdin().lines() {
        let sum = match line.unwrap().as_str() {
            ARMS
            _ => pass(&keys, |key| (*MAP.get(&key).unwrap()).into()),
        };
        println!("{sum}");
    }
}"#;

pub struct Reader {
    pub keys: usize,
    expected: String,
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Reader {
    pub fn start(name: &str, tablebase: &Tablebase, modules: &[(&str, RustCode)]) -> Self {
        let scratch = Path::new(env!("CARGO_TARGET_TMPDIR")).join("layouts");
        let (folder, sources) = (scratch.join(name), scratch.join(name).join("src"));
        fs::create_dir_all(&sources).unwrap();
        fs::write(folder.join("Cargo.toml"), MANIFEST).unwrap();

        let mut keys: Vec<u64> = tablebase.keys().collect();
        fastrand::Rng::with_seed(1).shuffle(&mut keys);
        let bytes: Vec<u8> = keys.iter().flat_map(|key| key.to_le_bytes()).collect();
        fs::write(sources.join("keys.bin"), bytes).unwrap();
        // In the order of the emitted `Outcome`.
        let number = |key: u64| match tablebase.outcome(key).unwrap() {
            Outcome::Win => 0,
            Outcome::Lose => 1,
            Outcome::Draw => 2,
        };

        let (mut main, mut arms) = (map(&keys, number), String::new());
        for (table, code) in modules {
            code.write_to(&sources).unwrap();
            main += &format!("include!(\"{table}.rs\");\n");
            let unwrap = if table.starts_with("exact") { ".unwrap()" } else { "" };
            arms +=
                &format!("{table:?} => pass(&keys, |key| {table}::outcome(key){unwrap} as u64),");
        }
        fs::write(sources.join("main.rs"), main + &MAIN.replace("ARMS", &arms)).unwrap();

        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["run", "--release", "--quiet"]).current_dir(folder);
        cargo.env("CARGO_TARGET_DIR", scratch.join("target").join(name));
        let mut child = cargo.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap());
        let add = |sum: u64, &key: &u64| sum.wrapping_add(key.wrapping_mul(number(key)));
        let expected = format!("{}\n", keys.iter().fold(0, add));
        let mut reader = Self { keys: keys.len(), expected, child, answers };
        reader.pass("phf");
        reader
    }

    pub fn pass(&mut self, table: &str) {
        self.child.stdin.as_ref().unwrap().write_all(format!("{table}\n").as_bytes()).unwrap();
        let mut answer = String::new();
        self.answers.read_line(&mut answer).unwrap();
        assert_eq!(answer, self.expected, "{table}");
    }
}

/// The static map that `phf_codegen` would write.
fn map(keys: &[u64], number: impl Fn(u64) -> u64) -> String {
    let hash = phf_generator::generate_hash(keys);
    let entries: Vec<_> = hash.map.iter().map(|&at| (keys[at], number(keys[at]))).collect();
    let fields = format!("key: {}, disps: &{:?}, entries: &{entries:?}", hash.key, hash.disps);
    format!("static MAP: phf::Map<u64, u8> = phf::Map {{ {fields} }};\n")
}

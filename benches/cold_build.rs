//! The CPU time of a dependant's cold debug build, beside that of a crate with only our build
//! dependencies. It needs `bash`, whose `times` counts the compilers that cargo starts.

use std::fs;
use std::process::Command;

const SAMPLES: usize = 3;

/// The features are the generator's own, so the baseline builds no more of them than we do.
const BASELINE: &str = r#"[build-dependencies]
prettyplease = { version = "0.3", default-features = false }
proc-macro2 = { version = "1.0", default-features = false }
quote = { version = "1.0", default-features = false }
syn = { version = "3.0", default-features = false, features = ["full", "parsing"] }"#;

const NOTHING: &str = "fn main() {}";
const PUZZLE: &str = include_str!("../examples/sliding-puzzle/build.rs");
const FORMULA: &str = r#"use pregame_generator::{Error, Game, Solver};
fn main() -> Result<(), Error> {
    let game: Game = "n -> n-s for s in {1, 3, 4}".parse()?;
    Solver::new(&game).outcomes(true).explain()?.rust("wins")?.write_to_out_dir()
}"#;

/// The seconds of one build.
fn cold_build(dependencies: &str, script: &str) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    let write = |file: &str, text: &str| fs::write(folder.path().join(file), text).unwrap();
    fs::create_dir(folder.path().join("src")).unwrap();
    let manifest = format!("[package]\nname = \"dependant\"\nedition = \"2024\"\n{dependencies}");
    write("Cargo.toml", &manifest);
    write("src/main.rs", NOTHING);
    write("src/rules.rs", include_str!("../examples/sliding-puzzle/src/rules.rs"));
    write("build.rs", script);
    let shell = |script: &str| {
        let mut command = Command::new("bash");
        command.args(["-ec", script, env!("CARGO")]).current_dir(&folder);
        command.envs([("CARGO_TARGET_DIR", "target"), ("CARGO_INCREMENTAL", "0"), ("LC_ALL", "C")]);
        let output = command.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    shell("$0 fetch");
    let seconds = |time: &str| {
        let (minutes, seconds) = time.trim_end_matches('s').split_once('m').unwrap();
        60.0 * minutes.parse::<f64>().unwrap() + seconds.parse::<f64>().unwrap()
    };
    shell("$0 build --offline; times").split_whitespace().map(seconds).sum()
}

fn main() {
    let root = env!("CARGO_MANIFEST_DIR");
    let generator = |feature: &str| {
        let path = format!("{root}/generator");
        let source = format!("path = {path:?}, default-features = false, features = [{feature:?}]");
        format!("[build-dependencies]\npregame-generator = {{ {source} }}")
    };
    let builds = [
        ("quote, syn and prettyplease", BASELINE.to_owned(), NOTHING),
        ("pregame", format!("[dependencies]\npregame = {{ path = {root:?} }}"), NOTHING),
        ("the 8-puzzle, with `tablebase`", generator("tablebase"), PUZZLE),
        ("a formula, with `full`", generator("full"), FORMULA),
    ];
    // The builds take turns, so that a drift of the host falls on all alike.
    let mut fastest = [f64::INFINITY; 4];
    for _ in 0..SAMPLES {
        for ((_, dependencies, script), fastest) in builds.iter().zip(&mut fastest) {
            *fastest = fastest.min(cold_build(dependencies, script));
        }
    }
    for ((name, ..), seconds) in builds.iter().zip(fastest) {
        println!("{name:<32} {seconds:5.1} s  {:.2}", seconds / fastest[0]);
    }
}

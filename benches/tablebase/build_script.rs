//! Connect four 4x4 from an unoptimised build script, beside the build of `syn`.

use std::fs;
use std::process::Command;

use divan::Bencher;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// With only the features that the generator uses, which build sooner than the default ones.
const SYN: &str =
    r#"syn = { version = "3.0", default-features = false, features = ["full", "parsing"] }"#;

/// Times what the debug build of a crate with a tablebase spends in `rebuilt`.
fn build(bencher: Bencher, rebuilt: &str) {
    let folder = tempfile::tempdir().unwrap();
    let write = |file: &str, text: String| fs::write(folder.path().join(file), text).unwrap();
    let (generator, games) =
        (format!("{ROOT}/generator"), format!("{ROOT}/tests/support/board_games.rs"));
    write(
        "Cargo.toml",
        format!(
            "[package]\nname = \"dependant\"\nedition = \"2024\"\n[lib]\npath = \"lib.rs\"\n\
             [dependencies]\n{SYN}\n[build-dependencies]\npregame-generator = {{ path = {generator:?} }}"
        ),
    );
    write("lib.rs", r#"include!(concat!(env!("OUT_DIR"), "/table.rs"));"#.to_owned());
    write(
        "build.rs",
        format!(
            "#[path = {games:?}] mod games;
             fn main() -> Result<(), pregame_generator::Error> {{
                 games::solved(\"connect-four-4x4\").0.rust(\"table\")?.write_to_out_dir()
             }}"
        ),
    );
    let cargo = |action: &str| {
        let mut command = Command::new(env!("CARGO"));
        command.args([action, "--quiet", "--package", rebuilt]).current_dir(&folder);
        command.env("CARGO_TARGET_DIR", folder.path().join("target"));
        assert!(command.status().unwrap().success());
    };
    cargo("build");
    bencher.with_inputs(|| cargo("clean")).bench_local_values(|()| cargo("build"));
}

/// Compiles the script, solves, packs, and compiles the table.
#[divan::bench(sample_count = 3, sample_size = 1)]
fn with_an_exact_4x4_table(bencher: Bencher) {
    build(bencher, "dependant");
}

#[divan::bench(sample_count = 3, sample_size = 1)]
fn syn_alone(bencher: Bencher) {
    build(bencher, "syn");
}

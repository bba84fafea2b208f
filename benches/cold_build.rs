//! A dependant's cold debug build, beside that of a crate with only our build dependencies.

use std::fs;
use std::process::Command;

use divan::Bencher;

fn main() {
    divan::main();
}

/// The features are the generator's own, so the baseline builds no more of them than we do.
const BUILD_DEPENDENCIES: &str = r#"[build-dependencies]
prettyplease = { version = "0.3", default-features = false }
proc-macro2 = { version = "1.0", default-features = false }
quote = { version = "1.0", default-features = false }
syn = { version = "3.0", default-features = false, features = ["full", "parsing"] }"#;

fn cold_build(bencher: Bencher, dependencies: &str, extra_file: Option<&str>) {
    let folder = tempfile::tempdir().unwrap();
    let write = |file: &str, text: &str| fs::write(folder.path().join(file), text).unwrap();
    fs::create_dir(folder.path().join("src")).unwrap();
    write(
        "Cargo.toml",
        &format!("[package]\nname = \"dependant\"\nedition = \"2024\"\n{dependencies}"),
    );
    ["src/main.rs"].into_iter().chain(extra_file).for_each(|file| write(file, "fn main() {}"));
    let cargo = |args: &[&str]| {
        let mut command = Command::new(env!("CARGO"));
        command.args(args).arg("--quiet").env("CARGO_TARGET_DIR", folder.path().join("target"));
        assert!(command.current_dir(folder.path()).status().unwrap().success());
    };
    cargo(&["fetch"]);
    bencher
        .with_inputs(|| cargo(&["clean"]))
        .bench_local_values(|()| cargo(&["build", "--offline"]));
}

#[divan::bench(sample_count = 5, sample_size = 1)]
fn with_pregame(bencher: Bencher) {
    let dependency =
        format!("[dependencies]\npregame = {{ path = {:?} }}", env!("CARGO_MANIFEST_DIR"));
    cold_build(bencher, &dependency, None);
}

#[divan::bench(sample_count = 5, sample_size = 1)]
fn with_only_its_build_dependencies(bencher: Bencher) {
    cold_build(bencher, BUILD_DEPENDENCIES, Some("build.rs"));
}

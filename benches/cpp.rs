//! Builds a benchmark's C++ baseline.

use std::path::{Path, PathBuf};
use std::process::Command;

/// The program from `source`, a path within `benches`, by `g++ -O2` with the `flags`.
pub fn compiled(source: &str, flags: &[&str]) -> PathBuf {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches").join(source);
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(source.file_stem().unwrap());
    let status =
        Command::new("g++").arg("-O2").args(flags).arg(&source).arg("-o").arg(&program).status();
    assert!(status.expect("g++ is installed").success());
    program
}

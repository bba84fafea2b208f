//! What several test programs share.

#![allow(dead_code, reason = "each test program uses its own part")]

use std::path::{Path, PathBuf};

/// A file of the published reference data, which is not part of the repository.
pub fn data_file(path: &str) -> PathBuf {
    let folder = std::env::var_os("PREGAME_DATA").expect("PREGAME_DATA names the data folder");
    Path::new(&folder).join(path)
}

pub fn read_data(path: &str) -> String {
    std::fs::read_to_string(data_file(path)).unwrap_or_else(|cause| panic!("{path}: {cause}"))
}

pub fn json_lines(text: &str) -> Vec<serde_json::Value> {
    text.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
}

/// The rows of a tab-separated table, without its header.
pub fn tsv_rows(text: &str) -> Vec<Vec<&str>> {
    text.lines().skip(1).map(|line| line.split('\t').collect()).collect()
}

/// A file that our own build script wrote.
pub fn generated(file: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("OUT_DIR")).join(file)).expect(file)
}

/// Generated source without the version, so that a release does not change every snapshot.
pub fn generated_source(file: &str) -> String {
    String::from_utf8(generated(file)).unwrap().replace(env!("CARGO_PKG_VERSION"), "VERSION")
}

/// FNV-1a, under which any one changed byte changes the digest.
pub fn digest(bytes: impl IntoIterator<Item = u8>) -> String {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    format!("{:016x}", bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, step))
}

/// Property tests run the same cases every time.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1315),
        failure_persistence: None,
        ..Default::default()
    }
}

/// How many times as many random cases to try. The longer run is for a release.
pub fn effort() -> usize {
    if std::env::var_os("PREGAME_THOROUGH").is_some() { 4 } else { 1 }
}

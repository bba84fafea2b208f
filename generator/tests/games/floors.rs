//! The source keeps to the floors that `docs/architecture.md` draws.

use std::fs;
use std::path::Path;

/// From the ground up. A module may import only from those before it.
const FLOORS: [&str; 14] = [
    "base",
    "emit",
    "table",
    "tablebase",
    "gobang",
    "pattern",
    "moves",
    "rules",
    "game",
    "proof",
    "certificate",
    "methods",
    "formula",
    "solver",
];

/// The code of every file in `folder`, without the comments, whose links may point anywhere.
fn code_in(folder: &Path) -> String {
    let read = |path: &Path| {
        let text = fs::read_to_string(path).unwrap();
        // A unit test may build its input with any part of the crate.
        let code = text.split("\nmod tests {").next().unwrap().lines();
        code.filter(|line| !line.trim_start().starts_with("//")).collect::<String>()
    };
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| !path.ends_with("tests.rs"));
    paths.map(|path| if path.is_dir() { code_in(&path) } else { read(&path) }).collect()
}

#[test]
fn no_module_imports_from_a_floor_above_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    assert_eq!(fs::read_dir(&source).unwrap().count(), FLOORS.len() + 1, "each has its floor");
    for (height, floor) in FLOORS.iter().enumerate() {
        for path in code_in(&source.join(floor)).split("crate::").skip(1) {
            let module = path.split(|it: char| !it.is_ascii_lowercase()).next().unwrap();
            assert!(FLOORS[..=height].contains(&module), "{floor} uses crate::{path:.40}");
        }
    }
}

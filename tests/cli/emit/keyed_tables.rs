//! Keyed tables are compiled in each language, and asked about their keys and many others.
//!
//! Each program reads lines of a table's number, whether to show the answer, and a key.

use std::fs;
use std::process::Command;
use std::sync::LazyLock;

use pregame_generator::{KeyedTable, Packing};

use super::{assert_prints, check_cpp, check_rust, python};

/// Each with whether it is exact.
static TABLES: LazyLock<Vec<(KeyedTable, bool)>> = LazyLock::new(|| {
    let mut random = fastrand::Rng::with_seed(1315);
    let mut table = |len: u64, entry: fn(u64, &mut fastrand::Rng) -> (u64, i64)| {
        let entries = (0..len).map(|at| entry(at, &mut random));
        KeyedTable::from_entries("a \"test\" */ \\\n```\n\u{202e}", entries).unwrap()
    };
    fn skewed(random: &mut fastrand::Rng) -> i64 {
        random.u32(..).trailing_zeros().into()
    }
    let tables = [
        table(1, |_, _| (0, 0)),
        table(1, |_, _| (u64::MAX, i64::MIN)),
        table(2, |at, _| [(0, i64::MAX), (u64::MAX, i64::MIN)][at as usize]),
        table(3, |at, _| (at << 40, i64::MAX - at as i64)),
        table(500, |_, random| (random.u64(..), -7)),
        table(3000, |at, _| (at, (at / 64 % 5) as i64 - 2)),
        table(3000, |at, random| (at + 77, random.i64(-500_000..500_000))),
        table(700, |at, random| (at * 3, random.i64(..))),
        table(700, |_, random| (random.u64(..), random.i64(..))),
        table(3000, |_, random| (random.u64(..), random.i64(-300..300))),
        table(3000, |_, random| (random.u64(..), random.i64(0..3) << 40)),
        table(9000, |at, random| (at / 7 * 16 + at % 7, skewed(random) - 3)),
        // These have several segments, with a window for each key and one for each bit.
        table(80_000, |at, random| (at, skewed(random))),
        table(20_000, |at, random| (at * at, random.i64(0..1000))),
    ];
    let kinds = tables.iter().flat_map(|it| [(it.clone(), true), (it.compact(), false)]);
    kinds
        .flat_map(|(it, is_exact)| [(it.packing(Packing::Fastest), is_exact), (it, is_exact)])
        .collect()
});

/// One piece of text for each table, from its number, its name and itself.
fn for_each_table(text: impl Fn(usize, &str, &KeyedTable) -> String) -> String {
    let tables = TABLES.iter().enumerate();
    tables
        .map(|(number, (table, _))| text(number, &format!("table{number}"), table) + "\n")
        .collect()
}

fn compare(program: &mut Command) {
    let (mut random, mut questions) = (fastrand::Rng::with_seed(7), Vec::new());
    for (number, (table, is_exact)) in TABLES.iter().enumerate() {
        let keys = Vec::from_iter(table.entries().map(|entry| entry.0));
        let (first, last) = (keys[0], keys[keys.len() - 1]);
        let ends = [0, u64::MAX, first.wrapping_sub(1), last, last.wrapping_add(1)];
        let near = (0..256).map(|bit| keys[random.usize(..keys.len())] ^ 1 << (bit % 64));
        for key in keys.iter().copied().step_by(keys.len().div_ceil(1000)).chain(ends).chain(near) {
            let expected = match table.get(key) {
                Some(value) => value.to_string(),
                None => if *is_exact { "None" } else { "anything" }.to_owned(),
            };
            questions
                .push((format!("{number} {} {key}", u8::from(expected != "anything")), expected));
        }
    }
    assert_prints(program, &questions);
}

#[test]
fn the_tables_reach_every_layout() {
    let sources = Vec::from_iter(TABLES.iter().map(|(table, _)| table.python("f").unwrap()));
    let has = |markers: &[&str]| {
        sources.iter().any(|it| markers.iter().all(|marker| it.contains(marker)))
    };
    assert!(has(&["_f_root", "_f_windows"]) && has(&["_f_rests", "_f_palette"]));
    assert!(has(&["shard +=", "\n    window ="]) && has(&["shard +=", "\n        window ="]));
}

#[test]
fn rust_answers() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let includes = for_each_table(|_, name, table| {
        table.rust(name).unwrap().write_to(folder).unwrap();
        format!("include!(\"{name}.rs\");")
    });
    let private = TABLES[0].0.rust("hidden").unwrap().private();
    let constants = "const _: (Option<i64>, i64, Option<i64>) = (table1(9), table3(9), hidden(9));";
    let arms = for_each_table(|number, name, _| format!("{number} => Option::from({name}(key)),"));
    let main = format!(
        r#"use games::*;
        fn main() {{
            assert_eq!(TABLE23_SUMMARY, {:?});
            for line in std::io::stdin().lines() {{
                let numbers: Vec<u64> = line.unwrap().split(' ').map(|it| it.parse().unwrap()).collect();
                let [table, is_shown, key] = numbers[..] else {{ panic!() }};
                let value: Option<i64> = match table {{ {arms} _ => panic!() }};
                let value = value.map_or("None".to_owned(), |it| it.to_string());
                println!("{{}}", if is_shown == 1 {{ &value }} else {{ "anything" }});
            }}
        }}"#,
        TABLES[23].0.summary()
    );
    check_rust(folder, &format!("{includes}{private}{constants}"), &main);
    compare(&mut Command::new(folder.join("main")));
}

#[test]
fn cpp_answers() {
    let folder = tempfile::tempdir().unwrap();
    let headers = for_each_table(|_, name, table| table.cpp(name).unwrap());
    let functions = for_each_table(|_, name, _| format!("{name},"));
    let main = format!(
        r#"{headers}#include <iostream>
        std::optional<int64_t> (*const tables[])(uint64_t) = {{ {functions} }};
        int main() {{
            std::cin.tie(nullptr);
            for (uint64_t table, is_shown, key; std::cin >> table >> is_shown >> key;) {{
                const auto value = tables[table](key);
                std::cout << (!value ? "None" : is_shown ? std::to_string(*value) : "anything") << '\n';
            }}
        }}"#
    );
    check_cpp(folder.path(), &main);
    compare(&mut Command::new(folder.path().join("main")));
}

#[test]
fn python_answers() {
    let folder = tempfile::tempdir().unwrap();
    let imports = for_each_table(|_, name, table| {
        fs::write(folder.path().join(name).with_extension("py"), table.python(name).unwrap())
            .unwrap();
        format!("from {name} import {name}")
    });
    let functions = for_each_table(|_, name, _| format!("{name},"));
    let main = format!(
        "{imports}import sys\ntables = [{functions}]\n\
         assert all(table(-1) is None and table(2**64) is None for table in tables)\n\
         for table, is_shown, key in (map(int, line.split()) for line in sys.stdin):\n  \
         value = tables[table](key)\n  print(value if is_shown or value is None else 'anything')\n"
    );
    compare(&mut python(folder.path(), &main));
}

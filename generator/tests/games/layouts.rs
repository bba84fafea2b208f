//! Tables as they are packed, counted and summarised. Emitted code is run in the command's tests.

use std::collections::HashSet;

use pregame_generator::{ErrorKind, Language, Outcome, Packing, Play, Retrograde, Solver, Table};

use crate::{game, table};

#[test]
fn a_function_is_tabulated_with_its_gaps() {
    let table = Table::from_fn("difference", [5, 9], |[x, y]| y.checked_sub(x)).unwrap();
    for (x, y) in (0..7).flat_map(|x| (0..11).map(move |y| (x, y))) {
        assert_eq!(table.get([x, y]), y.checked_sub(x).filter(|_| x < 5 && y < 9));
    }
    let largest = u64::from(u32::MAX) - 3;
    let wide = Table::from_fn("wide", [2], |[n]| n * largest).unwrap();
    assert_eq!((wide.get([1]), wide.histogram()), (Some(largest), None));
}

#[test]
fn a_function_that_cannot_be_a_table_is_refused() {
    let refusals = [
        (Table::from_fn("", [], |[]| 0), ErrorKind::Argument, "1 to 8"),
        (Table::from_fn("", [1; 9], |_| 0), ErrorKind::Argument, "1 to 8"),
        (Table::from_fn("", [3, 0], |_| 0), ErrorKind::Argument, "3x0"),
        (Table::from_fn("", [u64::MAX; 2], |_| 0), ErrorKind::PositionLimit, "limit"),
        (Table::from_fn("", [4, 4], |[x, y]| (x * y) << 31), ErrorKind::FixedLimit, "(1, 2)"),
    ];
    for (refusal, kind, words) in refusals {
        let error = refusal.unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(words), "{error}");
    }
}

#[test]
fn the_header_gives_the_call_or_the_command() {
    let wythoff = game("wythoff");
    let table = Solver::new(&wythoff).outcomes(true).table([8, 9]).unwrap();
    let call = "Solver::new(&game).outcomes(true).table([8, 9])?";
    assert!(table.rust("f").unwrap().to_string().contains(&format!("{call}.rust(\"f\")")));
    let smallest = table.clone().packing(Packing::Smallest).cpp("f").unwrap();
    assert!(smallest.contains(&format!("{call}.packing(Packing::Smallest).cpp(\"f\")")));
    let code = table.made_by("make \\\n  ```tables").python("f").unwrap();
    assert!(code.contains("# | make \\u{5c}\n# |   \\u{60}\\u{60}\\u{60}tables\n"), "{code}");
}

#[test]
fn a_name_is_checked_as_emitting_checks_it() {
    let table = table("nim", &[3]);
    for name in ["value", "fn", "class", "lambda", "size_t", "a-b", ""] {
        assert_eq!(Language::Rust.check_name(name).err(), table.rust(name).err());
        assert_eq!(Language::Cpp.check_name(name).err(), table.cpp(name).err());
        assert_eq!(Language::Python.check_name(name).err(), table.python(name).err());
    }
}

#[test]
fn the_smallest_packing_is_never_larger_and_bytes_are_those_written() {
    let folder = tempfile::tempdir().unwrap();
    for (rules, size) in [("nim", &[3][..]), ("wythoff", &[40, 40]), ("hyper-knights", &[99, 99])] {
        let plain = table(rules, size);
        let smallest = plain.clone().packing(Packing::Smallest);
        assert!(smallest.bytes() <= plain.bytes());
        smallest.rust("f").unwrap().write_to(&folder).unwrap();
        assert_eq!(std::fs::metadata(folder.path().join("f.bin")).unwrap().len(), smallest.bytes());
    }
}

#[test]
fn automata_are_small_and_take_several_digits_a_step() {
    let outcomes = |rules| Solver::new(&game(rules)).outcomes(true).proved_table().unwrap();
    assert!(outcomes("wythoff").bytes() < 1024);
    let halving = "(x,y) -> (x/2,y) if x > 0; (x,y) -> (x,y/2) if y > 0";
    let three_heaps = "(x,y,z) -> (a,y,z) for a in 0..x; (x,y,z) -> (x,a,z) for a in 0..y
        (x,y,z) -> (x,y,a) for a in 0..z";
    for rules in ["n -> n-1; n -> n/2 if n > 0", halving, three_heaps] {
        // Each call of an array's function is one read.
        let code = outcomes(rules).python("f").unwrap();
        let rounds = code.lines().find_map(|line| line.strip_prefix("    round = ")).unwrap();
        assert_eq!(code.matches("def _f_").count(), 2);
        assert!(rounds.parse::<u32>().unwrap() < 20, "{rules}");
    }
}

#[test]
fn counts_from_a_period_are_those_of_the_table() {
    let games = [
        "kayles",
        "where n >= 5000; n -> n-k for k in 3..=2000",
        "n -> n-k for k in 3000..=50000",
        "n -> n-k for k in {1, 2, 30000}",
    ];
    for (rules, outcomes) in games.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let game = game(rules);
        let solver = Solver::new(&game).outcomes(outcomes);
        let proved = solver.proved_table().unwrap();
        for heaps in [2_000_003, 2_345_678] {
            let mut expected = vec![0; proved.max_value().unwrap() as usize + 1];
            (0..heaps).filter_map(|it| proved.get([it])).for_each(|it| expected[it as usize] += 1);
            // There is no room for a table.
            let counts = solver.clone().max_positions(240_000).histogram([heaps]).unwrap();
            assert_eq!(
                Vec::from_iter(counts.iter().map(|it| it.to_string().parse::<u64>().unwrap())),
                expected
            );
        }
    }
}

#[test]
fn a_summary_is_short_and_changes_with_any_entry() {
    let swapped = |at: u64| {
        let value = |[n]: [u64; 1]| {
            if n == at {
                n + 1
            } else if n == at + 1 {
                at
            } else {
                n
            }
        };
        Table::from_fn("a swap keeps the counts", [300], value).unwrap().summary()
    };
    let mut summaries: Vec<String> = (0..=300).map(swapped).collect();
    summaries
        .extend([[3, 4], [4, 3]].map(|size| Table::from_fn("", size, |_| 0).unwrap().summary()));
    let proved = ["kayles", "0.07", "nim", "0.0", "hyper-knights", "n -> n-k for k in 1..=1e9"];
    let proved = proved.into_iter().chain(["n -> n-k for k in 1..1e9", "n -> n/2 if n > 0"]);
    summaries.extend(proved.map(|it| Solver::new(&game(it)).proved_table().unwrap().summary()));
    let reached = |start| Solver::new(&game("n -> n-2")).table_from([[start]]).unwrap().summary();
    summaries.extend([8, 9].map(reached));
    assert!(summaries.iter().all(|summary| summary.lines().count() <= 20));
    assert_eq!(HashSet::<&String>::from_iter(&summaries).len(), summaries.len());
}

/// A chain whose keys are listed, from the lost end up.
struct Chain([u64; 4]);

impl Play for Chain {
    type Position = usize;

    fn key(&self, &link: &usize) -> u64 {
        self.0[link]
    }

    fn ended(&self, _: &usize) -> Option<Outcome> {
        None
    }

    fn moves(&self, link: &usize, next: &mut Vec<usize>) {
        next.extend(link.checked_sub(1));
    }
}

#[test]
fn a_tablebases_summary_changes_with_a_key_or_a_distance() {
    let summary = |keys| Retrograde::new(&Chain(keys)).solve([3]).unwrap().summary();
    let summaries = [[1, 2, 3, 4], [3, 2, 1, 4], [1, 2, 3, 5]].map(summary);
    let counts = "positions: 4\nwins: 2, the longest in 3\nlosses: 2, the longest in 2\ndraws: 0\n";
    assert!(summaries.iter().all(|summary| summary.starts_with(counts)));
    assert_eq!(HashSet::from(summaries).len(), 3);
}

#[test]
fn an_empty_tablebase_is_not_emitted() {
    let empty = Retrograde::new(&Chain([0; 4])).solve([]).unwrap();
    assert!(empty.rust("f").unwrap_err().to_string().contains("no position"));
}

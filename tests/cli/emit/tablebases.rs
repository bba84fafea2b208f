//! A tablebase's modules are compiled, and asked about every key and many that were not reached.

use std::fmt::Write;
use std::fs;
use std::process::Command;

use pregame_generator::{Export, Outcome, Packing, Play, Retrograde, Tablebase};

use super::{assert_prints, board_games, check_cpp, check_rust, python};
use crate::run::Run;

/// Position N has the Nth key. Moves lead a little way on, and a few lead back.
struct Maze {
    keys: Vec<u64>,
    is_one_line: bool,
}

impl Play for Maze {
    type Position = usize;

    fn key(&self, &position: &usize) -> u64 {
        self.keys[position]
    }

    fn ended(&self, &position: &usize) -> Option<Outcome> {
        let endings = [Outcome::Win, Outcome::Lose, Outcome::Draw];
        let ending = endings.get(fastrand::Rng::with_seed(!position as u64).usize(..20));
        ending.copied().filter(|_| !self.is_one_line)
    }

    fn moves(&self, &position: &usize, next: &mut Vec<usize>) {
        let mut random = fastrand::Rng::with_seed(position as u64);
        match self.is_one_line {
            true => next.push(position + 1),
            false => next.extend([0; 3].map(|_| (position + random.usize(..30)).saturating_sub(3))),
        }
        next.retain(|&position| position < self.keys.len());
    }
}

fn solved(keys: impl IntoIterator<Item = u64>, is_one_line: bool) -> Tablebase {
    let mut keys = Vec::from_iter(keys);
    keys.sort_unstable();
    keys.dedup();
    let maze = Maze { keys, is_one_line };
    Retrograde::new(&maze).solve(0..maze.keys.len()).unwrap()
}

fn tablebases() -> Vec<Tablebase> {
    let mut random = fastrand::Rng::with_seed(1315);
    let mut drawn = |count, mask: u64| Vec::from_iter((0..count).map(|_| random.u64(..) & mask));
    let mut all = vec![
        solved([0], false),
        solved([u64::MAX], false),
        solved([0, u64::MAX], false),
        solved(0..3000, false),
        solved((1 << 63) - 900..(1 << 63) + 900, false),
        solved(u64::MAX - 2000..=u64::MAX, false),
        solved((0..4000).map(|it| it * it * 3 + 5), false),
        solved((0..9000).map(|it| ((it / 7) << 9) + it % 7 + 77_777), false),
        solved(drawn(5, u64::MAX), false),
        solved(drawn(3000, u64::MAX), false),
        solved(drawn(3000, 0x3fff), false),
        solved(drawn(3000, 0xf_ffff), false),
        solved(drawn(3000, 0x7c00_003f_0000_0780), false),
        solved(
            drawn(3000, 0x5555_0105_1111_5001).iter().map(|key| key | 0x8000_0000_0000_0002),
            false,
        ),
        // Distances past 16 bits.
        solved(0..70_000, true),
        solved(drawn(70_000, u64::MAX), true),
    ];
    all.extend(["tic-tac-toe", "connect-four-4x4"].map(|it| board_games::solved(it).0));
    all
}

fn exports(tablebase: &Tablebase) -> impl Iterator<Item = (&'static str, Export<'_>)> {
    let (exact, compact) = (tablebase.exact(), tablebase.compact());
    let kinds = [("exact", exact), ("compact", compact), ("distances", compact.with_distances())];
    kinds.into_iter().flat_map(|(kind, it)| [(kind, it), (kind, it.packing(Packing::Fastest))])
}

/// Each line is a module's number and some keys. It answers about the first, and picks the best.
const MAIN: &str = r#"
macro_rules! exact { ($it:ident, $keys:ident) => {
    format!("{:?} {:?} {:?}", $it::outcome($keys[0]), $it::distance($keys[0]), $it::best($keys))
} }
macro_rules! distances { ($it:ident, $keys:ident) => {
    format!("Some({:?}) {:?} {:?}", $it::outcome($keys[0]), $it::distance($keys[0]), $it::best($keys))
} }
macro_rules! compact { ($it:ident, $keys:ident) => { format!("Some({:?})", $it::outcome($keys[0])) } }

use games::*;
use std::io::Write;

fn main() {
    let mut output = std::io::BufWriter::new(std::io::stdout().lock());
    for line in std::io::stdin().lines() {
        let numbers: Vec<u64> = line.unwrap().split(' ').map(|it| it.parse().unwrap()).collect();
        let (is_shown, keys) = (numbers[1] == 1, &numbers[2..]);
        let answer = match numbers[0] { ARMS _ => panic!() };
        writeln!(output, "{}", if is_shown { &answer } else { "anything" }).unwrap();
    }
}"#;

#[test]
fn every_kind_of_table_answers_as_its_tablebase_does() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, mut random) = (folder.path(), fastrand::Rng::with_seed(7));
    let (mut includes, mut arms, mut sources) = (String::new(), String::new(), String::new());
    let (mut questions, mut number) = (Vec::new(), 0);
    for tablebase in tablebases() {
        let keys: Vec<u64> = tablebase.keys().collect();
        let mut probes: Vec<u64> =
            keys.iter().copied().step_by(keys.len().div_ceil(3000)).collect();
        probes.extend([0, u64::MAX, keys[0].wrapping_sub(1), keys[keys.len() - 1].wrapping_add(1)]);
        probes.extend((0..640).map(|bit| keys[random.usize(..keys.len())] ^ 1 << (bit % 64)));
        for (kind, export) in exports(&tablebase) {
            let name = format!("game{number}");
            export.rust(&name).unwrap().write_to(folder).unwrap();
            sources += &fs::read_to_string(folder.join(&name).with_extension("rs")).unwrap();
            writeln!(includes, "include!(\"{name}.rs\");").unwrap();
            writeln!(arms, "{number} => {kind}!({name}, keys),").unwrap();
            for &key in &probes {
                let others = [0; 2].map(|_| keys[random.usize(..keys.len())]);
                let outcome = tablebase.outcome(key);
                let (distance, best) =
                    (tablebase.distance(key), tablebase.best(&[key, others[0], others[1]]));
                let is_shown = outcome.is_some() || kind == "exact";
                let expected = match kind {
                    _ if !is_shown => "anything".to_owned(),
                    "compact" => format!("{outcome:?}"),
                    _ => format!("{outcome:?} {distance:?} {best:?}"),
                };
                let shown = u8::from(is_shown);
                questions.push((
                    format!("{number} {shown} {key} {} {}", others[0], others[1]),
                    expected,
                ));
            }
            number += 1;
        }
    }
    for array in ["root", "leaves", "twigs", "branches", "rests", "windows", "palette"] {
        assert!(sources.contains(&format!("fn {array}(")), "no table has {array}");
    }
    let constants =
        "const _: () = assert!(game0::best(&[]).is_none() && game0::best(&[1, 0]).is_some());
        const _: (Option<game0::Outcome>, game2::Outcome, Option<u32>) =
            (game0::outcome(0), game2::outcome(0), game4::distance(0));";
    check_rust(folder, &(includes + constants), &MAIN.replace("ARMS", &arms));
    assert_prints(&mut Command::new(folder.join("main")), &questions);
}

#[test]
fn cpp_and_python_answer_as_their_tablebase_does() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, mut random) = (folder.path(), fastrand::Rng::with_seed(7));
    let all = [
        solved([u64::MAX], false),
        solved(0..3000, false),
        solved((0..3000).map(|_| random.u64(..)), false),
        solved(0..1000, true),
    ];
    let (mut cpp, mut script, mut questions) = (String::new(), String::new(), Vec::new());
    let (mut cpp_arms, mut python_arms) = (String::new(), String::new());
    let exports =
        all.iter().flat_map(|it| exports(it).map(move |(kind, export)| (it, kind, export)));
    for (number, (tablebase, kind, export)) in exports.enumerate() {
        let name = format!("game{number}");
        cpp += &export.cpp(&name).unwrap();
        script += &export.python(&name).unwrap();
        let calls = |list: &str| {
            let calls =
                ["(keys[0])".to_owned(), "_distance(keys[0])".to_owned(), format!("_best({list})")];
            calls.map(|call| format!("{name}{call}"))[..if kind == "compact" { 1 } else { 3 }]
                .to_vec()
        };
        let printed = calls("keys, 3").join(" << ' ' << ");
        writeln!(cpp_arms, "if (game == {number}) std::cout << {printed};").unwrap();
        writeln!(python_arms, "lambda keys: [{}],", calls("keys").join(", ")).unwrap();

        let mut keys = Vec::from_iter(tablebase.keys());
        keys.extend([5000, 5001, u64::MAX - 1].iter().filter(|_| kind == "exact"));
        for &key in keys.iter().rev().take(300) {
            let asked = [key, keys[random.usize(..keys.len())], keys[random.usize(..keys.len())]];
            let code = |outcome| {
                [Outcome::Lose, Outcome::Win, Outcome::Draw].iter().position(|&it| it == outcome)
            };
            let answers = [
                tablebase.outcome(key).and_then(code),
                tablebase.distance(key).map(|it| it as usize),
                tablebase.best(&asked),
            ];
            let answers = answers.map(|it| it.map_or(-1, |it| it as i64).to_string());
            let question = format!("{number} {key} {} {}", asked[1], asked[2]);
            questions.push((question, answers[..calls("").len()].join(" ")));
        }
    }
    cpp += &format!(
        "#include <iostream>
        int main() {{
            for (uint64_t game, keys[3]; std::cin >> game >> keys[0] >> keys[1] >> keys[2]; std::cout << '\\n') {{\n{cpp_arms}}}
        }}"
    );
    check_cpp(folder, &cpp);
    assert_prints(&mut Command::new(folder.join("main")), &questions);
    script += &format!(
        "import sys\ngames = [{python_arms}]\n\
         for game, *keys in (map(int, line.split()) for line in sys.stdin):\n  \
         print(*(-1 if it is None else it for it in games[game](keys)))\n"
    );
    assert_prints(&mut python(folder, &script), &questions);
}

#[test]
fn connect_four_is_small() {
    let (tablebase, _) = board_games::solved("connect-four-4x4");
    let scattered =
        solved(tablebase.keys().map(|key| key.wrapping_mul(0xd6e8_feb8_6659_fd93)), false);
    let bits = |export: Export<'_>| {
        8.0 * export.rust("game").unwrap().bytes() as f64 / tablebase.len() as f64
    };
    assert!(bits(tablebase.exact()) < 6.0);
    assert!(bits(tablebase.compact()) < 1.4);
    assert!(bits(scattered.compact()) < 1.9);
}

#[test]
fn a_private_module_says_what_it_cannot_answer_and_leaves_no_warning() {
    let (tablebase, _) = board_games::solved("hexapawn-3x3");
    let code = tablebase.compact().with_distances().rust("Pawns").unwrap().private().to_string();
    assert!(code.contains("\nmod Pawns {") && code.contains("means nothing"));
    assert!(code.contains("solve(starts)?.compact().with_distances().rust(\"Pawns\")"));
    check_rust(tempfile::tempdir().unwrap().path(), &code, "fn main() {}");
}

#[test]
fn a_module_carries_the_summary() {
    let (folder, (tablebase, _)) =
        (tempfile::tempdir().unwrap(), board_games::solved("hexapawn-3x3"));
    let code = tablebase.compact().rust("pawns").unwrap().to_string();
    check_rust(folder.path(), &code, r#"fn main() { print!("{}", games::pawns::SUMMARY) }"#);
    assert_eq!(
        Run::of(&mut Command::new(folder.path().join("main")), b"").answer(),
        tablebase.summary()
    );
}

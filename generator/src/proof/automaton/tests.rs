use std::any::Any;

use super::*;

use crate::base::{Error, Limits, Size};
use crate::methods::{Question, automaton, recursion};

const NUMERATIONS: [Numeration; 7] = [
    Numeration::BINARY,
    Numeration::base(3),
    Numeration::ZECKENDORF,
    Numeration { a: 2, b: 1 },
    Numeration { a: 3, b: 2 },
    Numeration { a: 3, b: -1 },
    Numeration { a: 4, b: -1 },
];

const WYTHOFF: &str = "wythoff";
const MISERE_NIM: &str = "misere; (a, b) -> (t, b) for t in 0..a; (a, b) -> (a, t) for t in 0..b";
const HALVING: &str = "n -> n-1; n -> n/2, n/2, n/2 if n > 0 && n % 2 == 0";
const MOCK_TURTLES: &str = "n -> []; n -> a for a in 0..n; n -> a, b for b in 0..n for a in 0..b";
const RING: &str = "where ring <= 1; (n, ring) -> (n-k, 0) for k in 1..=5 if ring == 1
    (n, ring) -> (a, 0), (n-k-a, 0) if ring == 0 for k in 1..=5 for a in 0..=n-k";

fn proved(rules: &str, subject: Subject) -> Automaton {
    let game: Game = rules.parse().unwrap();
    let question = Question::of(&game, subject, &[&automaton::METHOD, &recursion::METHOD]);
    let proof = question.prove(None, &mut Limits::DEFAULT.meter()).map_err(Error::from).unwrap();
    (&**proof.pattern.pattern() as &dyn Any).downcast_ref::<Automaton>().expect(rules).clone()
}

fn accepts(rules: &str, table: &Automaton, subject: Subject) -> bool {
    let (game, meter) = (rules.parse().unwrap(), &mut Limits::DEFAULT.meter());
    let checker = Checker::new(&game, Numeration::BINARY, meter);
    checker.is_ok_and(|mut it| it.check(table.clone(), subject, meter).unwrap().is_some())
}

/// Compares the machine for `where CONDITION` with running the condition, near 0 and `far` out.
fn assert_reads(condition: &str, numerations: &[Numeration], far: u64) {
    let game: Game = format!("where {condition}; (x, y) -> (x-1, y)").parse().unwrap();
    for &numeration in numerations {
        let logic = &mut Logic { numeration, meter: &mut Limits::DEFAULT.meter() };
        let domain = CompiledMoves::compile(logic, game.relation().unwrap()).unwrap().domain;
        let table = logic.export(&domain, 2).unwrap();
        for near in Size::of(&[45, 45]).points() {
            for [x, y] in [[0, 0], [far, 0], [far, far]] {
                let position = [x + near[0], y + near[1]];
                let holds = game.moves().contains(&position, logic.meter).unwrap();
                assert_eq!(
                    table.value(&position).is_some(),
                    holds,
                    "{condition} in {numeration} at {position:?}"
                );
            }
        }
    }
}

#[test]
fn reads_arithmetic_in_every_numeration() {
    for condition in [
        "x <= y",
        "2*x - 3*y == -7",
        "x + y > 31 || 3*y < x",
        "x - y >= 1000000000000007",
        "x != 1000000000000020 && y != 40",
        "(x - y) % 3 == 1",
        "(x - 20) / -3 < y - 9",
        "x % -4 == -(y / 7)",
        "abs(x - y) in {0, 3, 35}",
        "min(x, 9) + max(y, 2*x) - (x > y) * y != 20",
        "!(x % 2) == (y < 4)",
    ] {
        assert_reads(condition, &NUMERATIONS, 1_000_000_000_000_000);
    }
}

#[test]
fn reads_bits_of_either_sign() {
    for condition in
        ["x & (x - 1) == 0", "(x - 9) ^ (7 - y) < -3", "(x | -y) + 5 >= y >> 1", "x ^ y"]
    {
        assert_reads(condition, &[Numeration::BINARY], (1 << 63) - 20);
    }
}

#[test]
fn refuses_every_corruption_that_changes_an_answer() {
    use Subject::{Outcomes, Values};
    for (rules, subject) in [
        (WYTHOFF, Outcomes),
        (MISERE_NIM, Outcomes),
        (RING, Outcomes),
        (HALVING, Values),
        (MOCK_TURTLES, Values),
    ] {
        let (game, right) = (rules.parse().unwrap(), proved(rules, subject));
        let mut checker =
            Checker::new(&game, Numeration::BINARY, &mut Limits::DEFAULT.meter()).unwrap();
        let mut corrupted = Vec::new();
        for (at, shift) in (0..right.next.len()).flat_map(|at| [(at, 1), (at, 3)]) {
            let mut table = right.clone();
            table.next[at] = (table.next[at] + shift) % right.states() as u32;
            corrupted.push(table);
        }
        for (at, output) in (0..right.states())
            .flat_map(|at| [None, Some(0), Some(1), Some(2), Some(64)].map(|it| (at, it)))
        {
            let mut table = right.clone();
            table.outputs[at] = output;
            corrupted.push(table);
        }
        let (total, mut refused) = (corrupted.len(), 0);
        for table in corrupted {
            let logic =
                &mut Logic { numeration: right.numeration, meter: &mut Limits::DEFAULT.meter() };
            let [machine, original] = [&table, &right].map(|it| logic.import(it).unwrap());
            let is_harmless =
                machine.is_some_and(|it| logic.same(&it, &original.unwrap()).unwrap());
            // Some wrong tables take very long to refute, and meeting the limit proves nothing.
            let checked = checker.check(table.clone(), subject, &mut logic.meter.fork(1 << 24));
            let is_accepted = checked.is_ok_and(|proved| proved.is_some());
            assert!(is_harmless || !is_accepted, "{rules}: {table:?}");
            refused += usize::from(!is_accepted);
        }
        assert!(accepts(rules, &right, subject));
        assert!(2 * refused > total, "{rules}: {refused} of {total}");
    }
}

#[test]
fn refuses_a_table_that_is_wrong_only_far_out() {
    let near = "(n, m) -> (n-k, m) for k in 1..=n if k % 2";
    let parity = proved(&format!("misere; {near}"), Subject::Outcomes);
    let accepts_with =
        |more: &str| accepts(&format!("misere; {near}; {more}"), &parity, Subject::Outcomes);
    assert!(accepts_with("(n, m) -> (n-3, m) if n == 1000000000000002"));
    for more in [
        "(n, m) -> (n-2, m) if n == 1000000000000003",
        "(n, m) -> (n-2, m) if n == (1 << 100) + 1",
        "where n != 1000000000000002",
        // Cycles whose moves agree with the table.
        "(n, m) -> (n+1, m) if n == 1000000000000002",
        "(n, m) -> (n, m) if n == 1000000000000002",
        // Play that never ends, and never repeats.
        "(n, m) -> (n+1, m+1) if n > 1000000000000002",
        "(n, m) -> (n-1, m) if n * (1 << 64) < 0",
        "(n, m) -> (n-1, m) if 6 / (n - 1000000000000002) == 7",
    ] {
        assert!(!accepts_with(more), "{more}");
    }
}

#[test]
fn refuses_the_table_of_another_question() {
    let normal = MISERE_NIM.replace("misere;", "");
    let outcomes = proved(MISERE_NIM, Subject::Outcomes);
    assert!(accepts(MISERE_NIM, &outcomes, Subject::Outcomes));
    assert!(!accepts(&normal, &outcomes, Subject::Outcomes));
    assert!(!accepts(WYTHOFF, &proved(WYTHOFF, Subject::Outcomes), Subject::Values));
    // Two won parts can make a lost option, so outcomes alone do not always settle a split.
    let one_part = "(n, m) -> (t, 0) for t in 0..n; (n, m) -> (0, 0) if m > 0 && n > 0";
    let nim = proved(one_part, Subject::Outcomes);
    let with_split = |parts| format!("{one_part}; (n, m) -> {parts} if n == 0 && m == 9");
    assert!(accepts(&with_split("(1, 0), (0, 0)"), &nim, Subject::Outcomes));
    for parts in ["(1, 0), (1, 0)", "(1, 0), (1, 1)", "(1, 0), (2, 0), (3, 0)"] {
        assert!(!accepts(&with_split(parts), &nim, Subject::Outcomes), "{parts}");
    }
}

#[test]
fn powers_must_leave_no_value_out() {
    // Pairs 0 with 1, and any other heap with the least power of 2 that is above it.
    let mut table = Automaton {
        counts_digits: false,
        numeration: Numeration::BINARY,
        dimensions: 1,
        next: vec![0, 1, 3, 3, 3, 3, 2, 3, 2, 3, 2, 3, 3, 3, 3, 3],
        outputs: vec![None, Some(0), Some(0), None],
        relation: None,
    };
    table.relation = crate::table::automaton::Suffixes::of(&table);
    let accepts = |rules: &str| {
        let (game, meter) = (rules.parse().unwrap(), &mut Limits::DEFAULT.meter());
        let mut checker = Checker::new(&game, Numeration::BINARY, meter).unwrap();
        checker.check_powers(&table, meter).unwrap().is_some()
    };
    assert!(accepts("n -> m for m in 0..=n/2 if n > 0"));
    assert!(!accepts("n -> m for m in 0..=n/2 if n > 0 && (n != 1 << 70 || m > 0)"));
    assert!(!accepts("n -> m for m in 0..=n/2 if n > 0; n -> n-1 if n == (1 << 70) + 1"));
}

#[test]
fn checks_a_period_at_every_heap() {
    use crate::table::Repeat;
    let meter = &mut Limits::DEFAULT.meter();
    let rules = "n -> n-1; n -> n-2 if n == 1000000000000002";
    let table = Proved(proved(rules, Subject::Outcomes));
    for (start, period) in [(0, 2), (5, 2), (0, 4)] {
        assert_eq!(check_period(&table, Repeat { start, period }, 0, meter).unwrap(), None);
    }
    let turtles = Proved(proved(MOCK_TURTLES, Subject::Values));
    assert_eq!(check_period(&turtles, Repeat { start: 0, period: 4 }, 8, meter).unwrap(), None);
}

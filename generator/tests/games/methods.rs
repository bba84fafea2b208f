//! The list of methods as a whole: no answer depends on which of them gives it.

use std::fmt::Write;
use std::sync::Mutex;

use pregame_generator::{Ending, Error, ErrorKind, Game, Move, Outcome, Solver};

use crate::game;

const FAR: u64 = 1_000_000_000_000_000_003;
const EUCLID: &str =
    "(a,b) -> (a-k*b, b) if b > 0 for k in 1..=a/b; (a,b) -> (a, b-k*a) if a > 0 for k in 1..=b/a";
const SHEETS: &str = "where w >= 2 && h >= 2; (w,h) -> (a,h), (w-a,h) for a in 1..w
    (w,h) -> (w,b), (w,h-b) for b in 1..h";
const TWO_HEAPS: &str = "(x,y) -> (x-k,y) for k in {1,3,4}; (x,y) -> (x,t) for t in 0..y";
const RING: &str = "draws; where n < 60; n -> n-3; n -> n+2 if n % 7 > 1";

/// Games of every kind that some method is made for, each with a size that all can solve.
const CORPUS: [(&str, &[u64]); 24] = [
    ("nim", &[70]),
    ("misere; n -> m for m in 0..n", &[12]),
    ("laskers-nim", &[60]),
    ("kayles", &[90]),
    ("0.FF", &[40]),
    ("grundy", &[80]),
    ("misere; n -> a, n-k-a for k in {1, 2} for a in 0..=n-k", &[11]),
    ("draws; n -> a, n-k-a for k in {1, 2} for a in 0..=n-k", &[11]),
    ("where n >= 2; n -> n-s for s in {2, 5, 7}", &[100]),
    ("misere; n -> n-s for s in {1, 4}", &[30]),
    ("n -> n-1; n -> n-2; n -> n-3000", &[7000]),
    ("n -> n-k for k in 3..=2000", &[2100]),
    ("n -> n-p for p in primes(n)", &[600]),
    ("subtract-a-square", &[600]),
    ("n -> n/2 if n > 0; n -> n/3 if n > 0", &[200]),
    ("n -> n-1; n -> n/2, n/2, n/2 if n > 0 && n % 2 == 0", &[70]),
    (RING, &[62]),
    ("hyper-knights", &[40, 30]),
    ("misere; (x,y) -> (x-1,y); (x,y) -> (x+1,y-2)", &[6, 7]),
    ("wythoff", &[30, 40]),
    (EUCLID, &[20, 30]),
    (SHEETS, &[14, 12]),
    (TWO_HEAPS, &[20, 9]),
    ("(x,y,z) -> (x-k,y+k,z) for k in 1..=x; (x,y,z) -> (x,y-1,z-1)", &[5, 6, 7]),
];

/// The outcome of a sum. Each winning move must be an option, after which the referee loses.
fn checked_outcome(solver: &Solver<'_>, game: &Game, sum: &[Vec<u64>]) -> Result<Outcome, Error> {
    let (answer, referee) = (solver.outcome(sum)?, Solver::new(game));
    assert_eq!(answer.outcome == Outcome::Win, !answer.winning_moves.is_empty(), "{game} {sum:?}");
    for Move { index, to, .. } in answer.winning_moves.iter().take(2) {
        let after = [&sum[..*index], to, &sum[index + 1..]].concat();
        assert_eq!(referee.outcome(&after).unwrap().outcome, Outcome::Lose, "{game} {after:?}");
    }
    Ok(answer.outcome)
}

/// One question of each kind, with the answer as text.
fn answers(solver: &Solver<'_>, game: &Game, size: &[u64]) -> Vec<Result<String, Error>> {
    let less = |by: u64| Vec::from_iter(size.iter().map(|side| side - by));
    let (near, sum, far) = ([less(3)], [less(3), less(4)], [vec![FAR; size.len()]]);
    let mut answers = Vec::new();
    for outcomes in [false, true] {
        let solver = || solver.clone().outcomes(outcomes);
        answers.push(solver().table(size).map(|table| table.summary()));
        answers.push(solver().histogram(size).map(|counts| format!("{counts:?}")));
        let proved = solver().proved_table();
        answers
            .push(proved.map(|table| format!("{:?}", [table.get(&near[0]), table.get(&far[0])])));
    }
    for sum in [&near[..], &sum, &far] {
        if sum.iter().all(|position| solver.check_position(position).is_ok()) {
            answers.push(checked_outcome(&solver.clone(), game, sum).map(|it| it.to_string()));
            if game.has_values() {
                answers.push(solver.clone().value(sum).map(|it| it.value.to_string()));
            }
        }
    }
    answers
}

#[test]
fn with_any_method_off_the_answer_is_the_same_or_a_limit() {
    let (mut answered, mut lost) = (0, 0);
    for (rules, size) in CORPUS {
        let game = game(rules);
        let solver = Solver::new(&game).max_work(12_000_000).max_positions(10_000_000);
        let mut known = vec![None; 12];
        let each_off = Solver::methods().map(|name| (name, solver.clone().without_method(name)));
        for (off, solver) in [("nothing", solver.clone())].into_iter().chain(each_off) {
            for (question, answer) in answers(&solver, &game, size).into_iter().enumerate() {
                let context = format!("{rules}: question {question}, with {off} off");
                match answer {
                    Ok(answer) => {
                        assert_eq!(
                            known[question].get_or_insert(answer.clone()),
                            &answer,
                            "{context}"
                        );
                        answered += 1;
                    }
                    Err(error) => {
                        use ErrorKind::{PositionLimit, Unproved, WorkLimit};
                        let is_limit = matches!(error.kind(), PositionLimit | WorkLimit | Unproved);
                        assert!(is_limit, "{context}: {error}");
                        lost += usize::from(known[question].is_some());
                    }
                }
            }
        }
    }
    // The methods overlap, but not everywhere.
    assert!(lost > 0 && answered > 10 * lost, "{answered} answered, {lost} lost");
}

/// A change here is a change in speed: review it as one.
#[test]
fn the_steps_of_typical_questions() {
    type Question = fn(Solver<'_>, &[u64]) -> Result<(), Error>;
    let value: (&str, Question) = ("value", |solver, at| solver.value([at]).map(drop));
    let outcome: (&str, Question) = ("outcome", |solver, at| solver.outcome([at]).map(drop));
    let table: (&str, Question) = ("table", |solver, size| solver.table(size).map(drop));
    let losses: (&str, Question) =
        ("table of outcomes", |solver, size| solver.outcomes(true).table(size).map(drop));
    let counts: (&str, Question) = ("counts", |solver, size| solver.histogram(size).map(drop));
    let pattern: (&str, Question) = ("pattern", |solver, _| solver.proved_pattern().map(drop));
    let questions: [(&str, _, &[u64]); 24] = [
        ("hyper-knights", table, &[500, 500]),
        ("hyper-knights", pattern, &[]),
        ("hyper-knights", value, &[FAR, 7]),
        ("kayles", pattern, &[]),
        ("kayles", counts, &[FAR]),
        ("officers", value, &[30_000]),
        ("0.28", value, &[FAR]),
        ("laskers-nim", value, &[FAR]),
        ("misere; n -> m for m in 0..n", outcome, &[FAR]),
        ("misere; n -> a, n-k-a for k in {1, 2} for a in 0..=n-k", outcome, &[25]),
        ("n -> n-1; n -> n-2; n -> n-300000000", outcome, &[962_143_795]),
        ("n -> n/2 if n > 0; n -> n/3 if n > 0", value, &[FAR]),
        ("subtract-a-square", value, &[20_000]),
        ("subtract-a-square", losses, &[1_000_000]),
        ("n -> n-p for p in primes(n)", table, &[20_000]),
        ("wythoff", value, &[3, 5]),
        ("wythoff", value, &[600, 700]),
        ("wythoff", outcome, &[1_000_000_000, 618_033_989]),
        ("wythoff", losses, &[3000, 3000]),
        (EUCLID, outcome, &[2_147_483_647, 1_000_003]),
        (SHEETS, value, &[200, 200]),
        (TWO_HEAPS, value, &[FAR, FAR]),
        (TWO_HEAPS, counts, &[1_000_000_000, 1000]),
        (RING, table, &[60]),
    ];
    let report = Mutex::new(String::new());
    for (rules, (name, ask), at) in questions {
        let rules_in_a_line = rules.replace("\n    ", "; ");
        writeln!(report.lock().unwrap(), "{name} {at:?} of {rules_in_a_line}").unwrap();
        let game = game(rules);
        let solver = Solver::new(&game).on_attempt(|attempt| {
            if attempt.ending != Ending::Declined {
                let (name, steps, ending) = (attempt.strategy, attempt.steps, attempt.ending);
                writeln!(report.lock().unwrap(), "  {name:<10} {steps:>11}  {ending:?}").unwrap();
            }
        });
        ask(solver, at).unwrap_or_else(|error| panic!("{rules}: {error}"));
    }
    insta::assert_snapshot!(report.into_inner().unwrap());
}

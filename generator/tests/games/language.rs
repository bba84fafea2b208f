//! The rule language, clause by clause of its definition.

mod sets;

use pregame_generator::{Error, ErrorKind, Game, Parameters, Solver};
use proptest::prelude::*;

use crate::{game, seeded, table};

fn fault(text: &str) -> Error {
    text.parse()
        .and_then(|game: Game| Solver::new(&game).table(vec![9; game.dimensions()]))
        .unwrap_err()
}

fn values(text: &str, len: u64) -> Vec<Option<u64>> {
    let table = table(text, &[len]);
    (0..len).map(|heap| table.get([heap])).collect()
}

#[test]
fn expressions_have_rusts_precedence_and_floor_division() {
    let truths = [
        "1 + 2 * 3 == 7",
        "2 - 3 - 4 == -5",
        "1 << 2 + 1 == 8",
        "6 & 3 == 2",
        "1 | 6 ^ 3 & 2 == 5",
        "1 || 0 && 0",
        "!0 + 1 == 2",
        "- -3 == 3",
        "-7 / 2 == -4 && -7 % 2 == 1 && 7 / -2 == -4 && 7 % -2 == -1",
        "-7 >> 1 == -4",
        "1 || 1/0",
        "!(0 && 1/0)",
        "(5 && 7) == 1",
        "3 in 1..4 && !(4 in 1..4) && 4 in 1..=2+2",
        "1 + 1 in {2, 5} && 7 in primes(7) && !(7 in primes(6)) && 3 in divisors(6)",
        "!(0 in divisors(0)) && !(1 in divisors(0)) && !(1 in {})",
        "min(3, 1, 2) == 1 && max(-1, -2) == -1 && gcd(-4, 6) == 2 && gcd(0, 0) == 0",
        "abs(-3) == 3 && isqrt(99) == 9 && pow(0, 0) == 1 && pow(-1, 1e30 + 1) == -1",
        "pow(2, 126) / pow(2, 125) == 2 && 1_000 == 1e3",
    ];
    for truth in truths {
        assert_eq!(values(&format!("n -> n-1 if {truth}"), 2), [Some(0), Some(1)], "{truth}");
    }
}

#[test]
fn spellings_of_one_game_agree() {
    let kayles = values("kayles", 60);
    let spellings = [
        "n -> a, n-k-a for k in {1, 2} for a in 0..=n-k",
        "# Kayles\r\n\r\nn -> a, n-1-a for a in 0..n  # one pin\r\nm -> a, m-2-a for a in 0..m\r\n",
        "n -> a, n-k-a for k in {\n  1,\n  2,\n} for a in 0..n;;",
        "\u{feff}n\u{a0}\u{2192} a, n\u{2212}k\u{2212}a for k in 1..3 for a in 0..n if a \u{2264} n",
        "n -> [p for p in {a, n-k-a}], [a if a == n-k-a], [] for k in {1, 2} for a in 0..=n-k",
        "n -> [[a*i + (n-k-a)*(1-i) for j in 0..3] for i in 0..2] for k in {1, 2} for a in 0..=n-k",
        "min -> max, min-abs-max for abs in {1, 2} for max in 0..=min",
        "n -> a, n-a for n in {n-1, n-2} for a in 0..=n",
        "# one\u{2028}n -> a, n-1-a for a in 0..n # two\u{85}n -> a, n-2-a for a in 0..n",
        "draws -> and, draws-or-and for or in digits(12) for and in 0..=draws",
        "n -> a, n-k-a for k in {1,2,100, 200,300, 400, 050+50, 0e99+1} for a in 0..=n-k",
    ];
    spellings.iter().for_each(|text| assert_eq!(values(text, 60), kayles, "{text}"));
}

#[test]
fn statements_change_who_wins() {
    let outcomes = |text: &str| Vec::from_iter(values(text, 5).into_iter().flatten());
    assert_eq!(outcomes("misere; n -> n-1; n -> n-2"), [1, 0, 1, 1, 0]);
    assert_eq!(outcomes("n -> n-1\nn -> n-2\nmisere # at the end"), [1, 0, 1, 1, 0]);
    assert!(!game("n -> n-1\ndraws").has_values());
    let parameter = Parameters::new().integer("draws", 2);
    assert!(Game::rules("n -> n-draws", &parameter).unwrap().has_values());
}

#[test]
fn a_position_has_up_to_eight_coordinates() {
    let rule = "(a,b,c,d,e,f,g,h) -> (a-i,b,c,d,e,f,g,h-j) for (i,j) in {(1,0), (0,1), (0,2)}";
    let table = table(rule, &[2, 1, 1, 2, 1, 1, 1, 3]);
    assert_eq!([0, 1, 2].map(|h| table.get([1, 0, 0, 1, 0, 0, 0, h])), [1, 0, 3].map(Some));
}

#[test]
fn an_option_with_an_excluded_part_reaches_nothing() {
    let some =
        |values: &[u64]| Vec::from_iter([None].into_iter().chain(values.iter().copied().map(Some)));
    assert_eq!(values("where n*n >= 1; n -> a, n-a for a in 0..=n", 5), some(&[0, 1, 0, 1]));
    assert_eq!(
        values("where n > 0\nwhere n < 100; n -> n*1e30; n -> n+1, 0; n -> n*1e30, -1", 3),
        some(&[0, 0])
    );
}

#[test]
fn parameters_are_integers_or_sets() {
    let given = ["k = 2*2", "L={(-1, 0), (0, -2)}", "E={}"];
    let parameters = given.iter().try_fold(Parameters::new(), |all, it| all.assign(it)).unwrap();
    let text = "(x,y) -> (x+a, y+b) for (a,b) in L if !(k in E)";
    let typed = Solver::new(&Game::rules(text, &parameters).unwrap()).table([5, 5]).unwrap();
    let direct = Solver::new(&Game::leaps([(-1, 0), (0, -2)])).table([5, 5]).unwrap();
    assert!((0..25).all(|at| typed.get([at / 5, at % 5]) == direct.get([at / 5, at % 5])));

    for (text, words) in [
        ("n -> n-k-j", "`j` is a parameter with no value"),
        ("n -> n-a for a in k", "`k` must be a set of integers"),
        ("n -> n-a for a in L", "`L` must be a set of integers"),
        ("n -> n-E", "`E` is a set"),
        ("n -> n-a for a in n", "`n` is a number"),
        ("n -> n-k for (a,b) in L", "no parameter \"E\""),
    ] {
        let error = Game::rules(text, &parameters).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Parameter && error.to_string().contains(words),
            "{error}"
        );
    }
    for wrong in ["k", "=3", "if=3", "k=", "k=j", "k={1", "k={1,(2,3)}", "k=1 2", "k=1/0", "k=1.5"]
    {
        assert!(Parameters::new().assign(wrong).is_err(), "{wrong}");
    }
    assert!(parameters.assign("k=1").unwrap_err().to_string().contains("twice"));
}

#[test]
fn a_syntax_error_points_at_its_place() {
    let shown =
        "line 2, column 10: expected an expression, found `)`\n  n -> (n -) if n\n           ^";
    assert_eq!(fault("n -> n-1\nn -> (n -) if n").to_string(), shown);
    for (text, words) in [
        ("n ->", "column 5: expected an expression, found the end of the text"),
        ("n -> n-1 for", "expected a name"),
        ("n -> n-k for k in 3", "expected `..` or `..=`"),
        ("n -> n-1 if 1 < n < 5", "do not chain"),
        ("n -> n-1 if n in {1} == 1", "do not chain"),
        ("n -> n-1 if n = 1", "`==`"),
        ("n -> 2n", "`*`"),
        ("n -> n-1.5", "whole"),
        ("n -> sqrt(n)", "isqrt"),
        ("n -> min(n)", "expected `,`"),
        ("n -> 1e39", "128 bits"),
        ("n -> n-1 misere", "stand alone"),
        ("misere n -> n-1", "the end of the line"),
        ("n -> n & ~1", "write `-1 - x`"),
        ("n -> n > 5 ? n-2", "expected `:`"),
        ("n -> n-2 if n > 5 else n-1", "write `c ? a : b`"),
        ("n -> n-1 if n > 1 and n < 5", "found `and`: write `a && b`"),
        ("n -> n-1 if (n in {1} or (n < 5))", "found `or`: write `a || b`"),
        ("n -> n-1 if not n", "write `!(c)`"),
        ("n -> n-1 if not (n > 1)", "write `!(c)`"),
        ("n -> n-1 if n not in {1}", "`!(x in S)`"),
        ("n -> n - 2**3", "a power is `pow(a, b)`"),
        ("n -> n-k for k in {3, 1,024}", "column 23: this looks like a number with grouped digits"),
        ("n -> n-k for k in {3, 1,500}", "write 1_500"),
        ("n -> n-1,000", "grouped digits"),
        ("n -> n-1 # one\u{2028}\r\nn -> )", "line 3, column 6"),
        ("n -> (n, 1)", "expected `in`"),
        ("n -> n-1 if (n, 1) in 1..3", "tuples of 2"),
        ("n -> n - digits(n)", "gives a set"),
        ("n -> n-k for k in powers(2)", "the bound"),
        ("n -> n-1; (x,y) -> (x,y)", "1 coordinate, as the first rule has"),
        ("(x,y) -> x-1", "a tuple of 2"),
        ("(x,y) -> (x,y,1)", "a tuple of 2"),
        ("(x,x) -> (x,x)", "already"),
        ("(a,b,c,d,e,f,g,h,i) -> []", "at most 8"),
        ("n -> a for (a,b) in 0..n", "tuples of 2"),
        ("where n > 0 # ->", "expected a rule"),
        ("0.8.1", "hexadecimal"),
        ("1.7", "only 0 or 4"),
        (".", "no digit"),
    ] {
        let error = fault(text);
        assert!(
            error.kind() == ErrorKind::Syntax && error.to_string().contains(words),
            "{text}: {error}"
        );
    }
}

#[test]
fn arithmetic_faults_name_the_expression_and_the_position() {
    for (text, words) in [
        ("n -> n-1 if 6/(n-3) < 9", "`6/(n-3)` divides by zero at the position 3"),
        ("(x,y) -> (x-k,y) for k in 1..=9 if x%(k-7)<99", "divides by zero at the position (0, 0)"),
        ("n -> n-1 if pow(n, 100) > 0", "`pow(n, 100)` overflows 128 bits at the position 3"),
        ("n -> n << 64 if n > 0", "overflows the 64 bits of a coordinate at the position 1"),
        ("n -> n-1 if isqrt(3-n) < 9", "negative number at the position 4"),
        ("where 1/n >= 0; n -> n-1", "`1/n` divides by zero at the position 0"),
    ] {
        let error = fault(text);
        assert!(
            error.kind() == ErrorKind::Arithmetic && error.to_string().contains(words),
            "{error}"
        );
    }
}

#[test]
fn a_cycle_is_shown() {
    for (text, cycle) in [
        ("n -> n/2", "0 -> 0."),
        ("n -> (n+1) % 3", "0 -> 1 -> 2 -> 0."),
        ("n -> 1 if n == 0; n -> 2 if n < 2; n -> 1 if n == 2", "2 -> 1 -> 2."),
        ("n -> (n+1) % 1000", "4 -> 5 -> ... -> 995 -> 996"),
        ("(x,y) -> (x+1,y-1); (x,y) -> (x-1,y+1)", "(0, 1) -> (1, 0) -> (0, 1)."),
    ] {
        let error = fault(text);
        assert!(error.kind() == ErrorKind::Cycle && error.to_string().contains(cycle), "{error}");
    }
}

#[test]
fn a_cycle_that_play_cannot_reach_is_no_error() {
    let wide_swings = game("(x,y) -> (x,y-1); (x,y) -> (x-3e4,y+9e4); (x,y) -> (x+3e4,y-9e4)");
    assert_eq!(Solver::new(&wide_swings).value([[0, 80_001]]).unwrap().value, 1);
}

#[test]
fn long_sets_are_batched_whole() {
    let text =
        "n -> n-p for p in primes(n) if p > 4000; n -> n-d for d in divisors(720720) if d > 4999";
    let lists = Game::from_fn("the same", |[n], options| {
        let is_prime = |it: u64| it > 4000 && (2..=it.isqrt()).all(|d| !it.is_multiple_of(d));
        let is_take = |&it: &u64| is_prime(it) || (it > 4999 && 720_720 % it == 0);
        (1..=n).filter(is_take).for_each(|take| options.add([n - take]));
    });
    let value = |game: &Game| Solver::new(game).value([[16_000]]).unwrap();
    assert_eq!(value(&game(text)).value, value(&lists).value);
}

const WORDS: &[&str] = &[
    "n",
    "x",
    "y",
    "k",
    "->",
    "->",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ",",
    ";",
    "\n",
    "for",
    "in",
    "if",
    "where",
    "..",
    "..=",
    "0",
    "1",
    "2",
    "1e38",
    "+",
    "-",
    "*",
    "/",
    "%",
    "<<",
    "==",
    "<",
    "&&",
    "!",
    "min(",
    "pow(",
    "isqrt(",
    "primes(",
    "divisors(",
    "digits(",
    "powers(",
    "max(",
    "draws",
    "misere",
    "#",
    "\u{2212}",
    "\u{e9}",
    "n -> n-1",
    "for k in",
];

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn any_text_is_solved_or_refused_with_a_message(
        words in proptest::collection::vec(proptest::sample::select(WORDS), 0..9),
    ) {
        let text = format!("n -> n {}", words.join(" "));
        match text.parse().and_then(|game| Solver::new(&game).max_work(100_000).table([6])) {
            Ok(table) => prop_assert_eq!(table.size(), Some(&[6][..])),
            Err(error) if error.kind() == ErrorKind::Syntax => prop_assert!(error.to_string().contains('^')),
            Err(error) => prop_assert!(error.to_string().len() > 20),
        }
    }
}

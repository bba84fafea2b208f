//! A pattern is called observed only where there is reason to expect it to go on.

use pregame_generator::{Solver, Status};

use crate::game;

#[test]
fn nothing_is_observed_of_rules_with_a_constant_far_past_what_was_solved() {
    let far_rules: [(&str, &[u64]); 8] = [
        ("n -> n-k for k in 1..=n if !((n, k) in {(1000000, 1)})", &[2000]),
        ("n -> n-1 if gcd(n, 1) > 0; n -> n-2 if n == 1000000", &[2000]),
        ("n -> n-1 if gcd(n, 1) > 0; n -> n-2 if n / 1000 == 1000", &[2000]),
        ("n -> n-1 if gcd(n, 1) > 0; n -> n-2 if isqrt(n) == 400", &[2000]),
        ("n -> n-k for k in {1, 3, 4} if n < pow(100, k) && gcd(n, n) > 0", &[5000]),
        ("n -> n-k for k in {1, 3, 4} if n != (k << 20) + 1 && gcd(n, n) > 0", &[5000]),
        ("where n != 1000000; n -> n-1 if gcd(n, 1) > 0", &[2000]),
        ("(x, y) -> (x-1, y) if x*y != 1000000; (x, y) -> (x, y-1)", &[100, 100]),
    ];
    for (text, size) in far_rules {
        let pattern = Solver::new(&game(text)).pattern_within(size).unwrap();
        assert_eq!(pattern.status(), Status::Unknown, "{text}: {pattern}");
        assert!(pattern.to_string().contains("too little for rules whose numbers reach"), "{text}");
    }
    let near = game("n -> n-1 if gcd(n, 1) > 0; n -> n-2 if n == 100");
    assert_eq!(Solver::new(&near).pattern_within([2000]).unwrap().status(), Status::Observed);
}

#[test]
fn no_period_is_observed_whose_start_moves_with_the_size() {
    // The losses are the odd heaps and 2, 8, 32, 128 and so on.
    let game = game("n -> n-d for d in divisors(n) if d != 1 && d != n");
    for size in [128, 2048, 5000, 8192, 32_768, 131_072] {
        let pattern = Solver::new(&game).outcomes(true).pattern_within([size]).unwrap();
        assert_eq!(pattern.period(), None, "{size}: {pattern}");
    }
}

#[test]
fn exceptions_that_thin_out_are_not_listed_as_an_automaton() {
    for (base, size) in [(10, 1000), (10, 10_000), (7, 16_807)] {
        let game = game(&format!("n -> 0 if n in powers({base}, n) && gcd(n, n) > 0"));
        let pattern = Solver::new(&game).pattern_within([size]).unwrap();
        let is_in_that_base = pattern.to_string().contains(&format!("base {base}"));
        assert!(pattern.status() == Status::Unknown || is_in_that_base, "{size}: {pattern}");
    }
}

//! The sweep against the recursion and the definition, on rules that it takes.

use std::collections::HashMap;

use pregame_generator::{ErrorKind, Game, Outcome, Solver};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::{game, only, seeded};

fn points(size: &[u64]) -> Vec<Vec<u64>> {
    size.iter().fold(vec![Vec::new()], |all, &side| {
        all.iter().flat_map(|it| (0..side).map(move |at| [&it[..], &[at]].concat())).collect()
    })
}

/// By the definition of misère play, for moves that leave one part at most.
fn wins_misere(game: &Game, position: &[u64], known: &mut HashMap<Vec<u64>, bool>) -> bool {
    if let Some(&wins) = known.get(position) {
        return wins;
    }
    let options = game.options(position).unwrap();
    let mut is_lost =
        |parts: &Vec<Vec<u64>>| parts.first().is_some_and(|it| !wins_misere(game, it, known));
    let wins = options.is_empty() || options.iter().any(&mut is_lost);
    known.insert(position.to_vec(), wins);
    wins
}

/// Values, outcomes and misère outcomes. Returns how many of the three the sweep gave.
#[track_caller]
fn check(text: &str, size: &[u64]) -> usize {
    let (normal, misere) = (game(text), game(text).misere());
    let mut swept = 0;
    for outcomes in [false, true] {
        let table = only(&normal, &["sweep"]).outcomes(outcomes).table(size);
        if !table.as_ref().is_err_and(|it| it.kind() == ErrorKind::Unproved) {
            assert!(
                table == Solver::new(&normal).outcomes(outcomes).table_by_recursion(size),
                "{text}"
            );
            swept += 1;
        }
    }
    if let Ok(table) = only(&misere, &["sweep"]).table(size) {
        let mut known = HashMap::new();
        for position in points(size).iter().take(1500) {
            let is_in_the_game = Solver::new(&misere).check_position(position).is_ok();
            let expected =
                is_in_the_game.then(|| wins_misere(&misere, position, &mut known).into());
            assert_eq!(table.get(position), expected, "{text} {position:?}");
        }
        swept += 1;
    }
    swept
}

#[test]
fn lines_windows_levels_and_rising_moves_are_swept() {
    let games: [(&str, &[u64]); 12] = [
        ("wythoff", &[70, 200]),
        ("n -> n-k for k in 1..=n/2", &[20_000]),
        ("n -> m for m in isqrt(n)..n-n/3; n -> n/2 if n > 0; n -> [] if n % 5 == 0", &[3000]),
        ("where c <= s; (s,c) -> (s, c+k) for k in 1..=min(c*c, s-c)", &[90, 90]),
        ("where k >= 1; (n,k) -> (n-t, k) for t in 1..=n/k", &[300, 7]),
        ("(n,most) -> (n-k, 2*k) for k in 1..=min(n, most)", &[60, 60]),
        ("(x,y) -> (x+a,y+b) for (a,b) in {(1,-2),(-2,1),(-1,-2)} if (x*y+a) % 7 != 3", &[80, 60]),
        ("(x,y) -> (x-k,y+k) for k in 1..=x; (x,y) -> (x+k,y-2*k) for k in 1..=y", &[30, 30]),
        (
            "(x,y) -> (x-k,y-k) for k in 1..=x if k % 3 == 1; (x,y) -> (x,y-k) for k in 1..=y if k % 2",
            &[70, 130],
        ),
        (
            "(x,y) -> (x-k,y-k) for k in 1..=x; (x,y) -> (x-1,y-2); (x,y) -> (x,y-70); (x,y) -> (x-2,y-65)",
            &[40, 200],
        ),
        (
            "where a < b && b < c; (a,b,c) -> (a,t,c) for t in 0..b; (a,b,c) -> (a,b-1,t) for t in 0..c",
            &[9, 12, 14],
        ),
        (
            "where (x+y) % 5 != 2; (x,y) -> (x-k,y-k) for k in 2..=9; (x,y) -> (x,t) for t in 0..y",
            &[50, 60],
        ),
    ];
    for (text, size) in games {
        assert!(check(text, size) >= 2, "{text}");
    }
}

#[test]
fn seven_lines_get_their_flags_however_they_are_spelled() {
    let spellings = [
        "(x,y,z) -> (x-a*k, y-b*k, z-c*k) for a in 0..2 for b in 0..2 for c in 0..2 if a+b+c > 0 for k in 1..=max(x,y,z)",
        "(x,y,z) -> (x-a*k, y-b*k, z-c*k) for k in 1..=x+y+z for (a,b,c) in {(1,0,0),(0,1,0),(0,0,1),(1,1,0),(1,0,1),(0,1,1),(1,1,1)}",
        "(x,y,z) -> (x-k*(m&1), y-k*(m>>1&1), z-k*(m>>2)) for m in 1..8 for k in 1..=1000",
        "(x,y,z) -> (t,y,z) for t in 0..x; (x,y,z) -> (x,t,z) for t in 0..y; (x,y,z) -> (x,y,t) for t in 0..z if z > 0\n\
         (x,y,z) -> (t,y-x+t,z) for t in 0..x; (x,y,z) -> (x-k-1,y,z-k-1) for k in 0..min(x,z)\n\
         (x,y,z) -> (x,y-k,z-k) for k in 1..=y if k <= z; (x,y,z) -> (x+k,y+k,z+k) for k in -min(x,y,z)..0",
    ];
    for text in spellings {
        assert_eq!(check(text, &[11; 3]), 3);
        // A byte a position would not fit.
        let game = game(text);
        let table =
            Solver::new(&game).outcomes(true).max_positions(200_000).table([101; 3]).unwrap();
        let ordered =
            points(&[101; 3]).into_iter().filter(|it| it.is_sorted() && table.get(it) == Some(0));
        assert_eq!(ordered.flatten().sum::<u64>(), 173_895, "Project Euler 260 states this sum");
    }
}

#[test]
fn a_window_with_a_million_cells_costs_what_a_short_one_does() {
    let boxes = game("where c <= s; (s,c) -> (s, c+k) for k in 1..=min(c*c, s-c)");
    let solver = Solver::new(&boxes).max_work(1_000_000_000);
    solver.prepare([[999_941, 1665], [999_090, 999]]).unwrap();
    // While one move can fill the box, the room that is left is a heap of Nim.
    let answer = solver.value([[999_941, 1665]]).unwrap();
    assert_eq!(
        (answer.value, &answer.winning_moves[0].to),
        (999_941 - 1665, &vec![vec![999_941; 2]])
    );
    assert_eq!(solver.value([[999_090, 999]]).unwrap().outcome, Outcome::Lose);
}

/// A move in a direction, fixed or over a range, perhaps under a condition.
fn rule() -> impl Strategy<Value = String> {
    let direction = select(&[(1, 0), (0, 1), (1, 1), (2, 1), (1, 3), (0, 2), (-1, 2), (1, -1)][..]);
    let first = select(&["1", "1", "1", "2", "1+y%3", "x/3+1"][..]);
    let last = select(&["x+y", "max(x,y)", "300", "x", "1", "2", "7", "y/2", "isqrt(x*y)"][..]);
    let condition =
        select(&["1", "1", "1", "1", "k % 2 == 1", "x > 0", "(x^y) % 3", "k <= x-y"][..]);
    (direction, first, last, condition, select(&[0, 0, 0, 1][..])).prop_map(
        |((a, b), first, last, condition, more)| {
            format!("(x,y) -> (x-k*{a}, y-k*{b}-{more}) for k in {first}..={last} if {condition}")
        },
    )
}

#[test]
fn random_lines_match_the_recursion() {
    let domain = select(&["1", "1", "1", "x > 1", "x <= y+9", "x*y % 7 != 1", "y < 30"][..]);
    let size = select(&[[9, 70], [30, 30], [66, 5], [1, 140]][..]);
    let swept = std::cell::Cell::new(0);
    let mut runner = proptest::test_runner::TestRunner::new(seeded(100));
    let outcome = runner.run(&(vec(rule(), 1..4), domain, size), |(rules, domain, size)| {
        swept.set(swept.get() + check(&format!("where {domain}; {}", rules.join("; ")), &size));
        Ok(())
    });
    outcome.unwrap();
    assert!(swept.get() > 150, "only {} tables were swept", swept.get());
}

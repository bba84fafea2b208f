//! Moves that leave many parts.

use pregame_generator::{Game, Solver};

use crate::game;
use crate::oracle::{Oracle, Position};

/// Every way to cut a box once along each axis, less the cuts that `is_barred`.
fn cuts(sides: &[u64], is_barred: fn(&[u64]) -> bool) -> Vec<Vec<Position>> {
    let product = |choices: Vec<Vec<u64>>| {
        choices.iter().fold(vec![Vec::new()], |shorter: Vec<Position>, own| {
            shorter
                .iter()
                .flat_map(|it| own.iter().map(|&last| [&it[..], &[last]].concat()))
                .collect()
        })
    };
    let places = product(sides.iter().map(|&side| (0..side).collect()).collect());
    let pieces =
        |at: &Position| product(at.iter().zip(sides).map(|(&a, n)| vec![a, n - 1 - a]).collect());
    places.iter().filter(|it| !is_barred(it)).map(pieces).collect()
}

#[test]
fn a_box_that_is_cut_along_each_axis_has_the_oracles_values() {
    const FOUR: &str =
        "(w,h) -> (a,b), (a,h-1-b), (w-1-a,b), (w-1-a,h-1-b) for a in 0..w for b in 0..h";
    const EIGHT: &str = "(x,y,z) -> (a,b,c), (a,b,z-1-c), (a,y-1-b,c), (a,y-1-b,z-1-c), (x-1-a,b,c), \
        (x-1-a,b,z-1-c), (x-1-a,y-1-b,c), (x-1-a,y-1-b,z-1-c) for a in 0..x for b in 0..y for c in 0..z";
    type Condition = fn(&[u64]) -> bool;
    let barred: [(&str, Condition); 2] =
        [("", |_| false), (" if (a + 2*b) % 3 != 1", |at| (at[0] + 2 * at[1]) % 3 == 1)];
    for (rules, size) in [(FOUR, &[13, 37][..]), (EIGHT, &[6, 5, 19])] {
        for (condition, is_barred) in barred {
            let table = Solver::new(&game(&format!("{rules}{condition}"))).table(size).unwrap();
            let mut oracle = Oracle::new(|sides: &[u64]| Ok(cuts(sides, is_barred)));
            for place in 0..size.iter().product() {
                let stride = |axis: usize| size[axis + 1..].iter().product::<u64>();
                let at = Vec::from_iter((0..size.len()).map(|it| place / stride(it) % size[it]));
                assert_eq!(table.get(&at), oracle.value(&at).ok(), "{rules}{condition} at {at:?}");
            }
        }
    }
}

#[test]
fn a_proved_win_of_a_hexadecimal_game_always_has_its_move() {
    let mut proved = 0;
    let codes = (1..=0xff).map(|code| format!("0.{code:02X}"));
    for code in codes.chain(["0.FFFF", "C.3", "8.F", "4.F"].map(String::from)) {
        let game: Game = code.parse().unwrap();
        let solver = Solver::new(&game).max_work(3_000_000);
        let Ok(values) = solver.proved_table() else { continue };
        proved += 1;
        let solver = solver.max_work(Solver::DEFAULT_MAX_WORK);
        for heap in (299..303).chain(999_999_999_999_999_998..1_000_000_000_000_000_002) {
            // A second heap asks for a move to a value other than 0.
            for beside in [0, 5] {
                let answer =
                    solver.value([[heap], [beside]]).unwrap_or_else(|it| panic!("{code}: {it}"));
                assert_eq!(answer.value == 0, answer.winning_moves.is_empty(), "{code} at {heap}");
                for found in answer.winning_moves {
                    let parts =
                        found.to.iter().map(|it| it[0]).chain([[beside, heap][found.index]]);
                    assert_eq!(parts.fold(0, |sum, it| sum ^ values.get([it]).unwrap()), 0);
                }
            }
        }
    }
    assert!(proved > 100, "{proved}");
    let halves = Solver::new(&game("0.FF")).value([[300]]).unwrap();
    assert_eq!(halves.value, 300);
    assert!(halves.winning_moves.iter().any(|it| it.to == [[149], [149]]));
}

#[test]
fn nested_ranges_have_the_options_of_their_rounds() {
    // A condition keeps the loops from being run as one rectangle.
    for rules in [
        "(x,y) -> (x-1-a, y-2*b+a) for a in 0..5 for b in 3..=y",
        "(x,y) -> (a, b), (x-1-a, 3*b-a), (x-2-a, y-b) for a in -2..x for b in 0..y/3",
        "where x+y != 9; (x,y) -> (a, b), (a, y-b), (x-1-a, y) for a in 0..x for b in 0..=y",
        "(x,y) -> (a*b % x, y), (a, b) for a in 0..x for b in 0..y",
        "(x,y) -> (x-1, y + (a-b)*4e18 - (a-b)*4e18) for a in 0..4 for b in 0..3",
        "misere; (x,y) -> (x-a, y-b) for a in 1..5 for b in 0..4",
    ] {
        let [plain, by_rounds] = ["", " if gcd(a, 1) > 0"].map(|it| game(&format!("{rules}{it}")));
        assert_eq!(
            plain.options([11, 70]).unwrap(),
            by_rounds.options([11, 70]).unwrap(),
            "{rules}"
        );
        let [plain, by_rounds] = [&plain, &by_rounds].map(|it| {
            let table = crate::only(it, &["search", "recursion"]).table([12, 80]).unwrap();
            Vec::from_iter((0..12 * 80).map(|at| table.get([at / 80, at % 80])))
        });
        assert!(plain == by_rounds, "{rules}");
    }
}

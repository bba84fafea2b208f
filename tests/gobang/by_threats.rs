//! Reviews, threats and shortest wins by threats, against their definitions in terms of `Vct::solve`.

use pregame::gobang::{Board, Colour, Point, Review, Rule, Vcf, Vct};

const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];
const THREAT_DEPTH: usize = 2;

fn search() -> Vct {
    Vct::new().depth(3).threat_depth(THREAT_DEPTH)
}

fn wins(board: &Board, attacker: Colour) -> bool {
    search().solve(board, attacker).unwrap().is_some()
}

fn after(board: &Board, point: Point, colour: Colour) -> Board {
    let mut board = board.clone();
    board.place(point, colour).unwrap();
    board
}

fn legal(board: &Board, colour: Colour) -> Vec<Point> {
    let is_legal = |&point: &Point| {
        board.stone(point).is_none() && (colour == Colour::White || board.foul(point).is_none())
    };
    board.points().filter(is_legal).collect()
}

/// The moves of seeded games on a small board, each with the position before it. The players often
/// follow a win that they have.
fn moves() -> Vec<(Board, Colour, Point)> {
    let (mut random, mut all) = (fastrand::Rng::with_seed(48), Vec::new());
    for rule in RULES.repeat(4) {
        let (mut board, mut colour) = (Board::new(8, rule).unwrap(), Colour::Black);
        while board.winner().is_none() && board.stones().len() < 24 {
            let winning = search().solve(&board, colour).unwrap().filter(|_| random.bool());
            let inner = Vec::from_iter(
                legal(&board, colour)
                    .into_iter()
                    .filter(|it| (1..7).contains(&it.column()) && (1..7).contains(&it.row())),
            );
            let point = winning.map_or_else(|| random.choice(inner).unwrap(), |line| line[0]);
            all.push((board.clone(), colour, point));
            (board, colour) = (after(&board, point, colour), colour.opponent());
        }
    }
    all
}

#[test]
fn a_win_is_missed_just_if_the_move_is_no_threat_or_has_a_defence() {
    let mut counts = [0; 2];
    for (board, colour, point) in moves() {
        let judged =
            Review::new(board.clone()).by_threats(search()).play(colour, Some(point)).unwrap();
        let (next, other) = (after(&board, point, colour), colour.opponent());
        assert_eq!(judged.had_win, wins(&board, colour));
        assert_eq!(judged.allowed_win, next.winner().is_none() && wins(&next, other));
        let carries_on = || {
            let fours = Vcf::new().shortest(true).solve(&next, colour).unwrap();
            let loses = |point| {
                Some(after(&next, point, other))
                    .is_some_and(|it| it.winner().is_none() && wins(&it, colour))
            };
            fours.is_some_and(|line| line.len() < 2 * THREAT_DEPTH)
                && legal(&next, other).into_iter().all(loses)
        };
        assert_eq!(
            judged.missed_win,
            judged.had_win && next.winner().is_none() && !carries_on(),
            "{board:?} {point}"
        );
        counts[usize::from(judged.missed_win)] += usize::from(judged.had_win);
    }
    assert!(counts.iter().all(|&count| count >= 10), "{counts:?}");
}

#[test]
fn the_defences_are_the_quiet_moves_that_leave_no_win() {
    let mut threats = 0;
    for (board, defender, _) in moves().into_iter().step_by(3) {
        let Some(threat) = search().threat(&board, defender).unwrap() else {
            assert!(!wins(&board, defender.opponent()));
            continue;
        };
        let defends = |&point: &Point| {
            let next = after(&board, point, defender);
            next.winner().is_some()
                || !threat.fours.contains(&point) && !wins(&next, defender.opponent())
        };
        let mut expected = Vec::from_iter(legal(&board, defender).into_iter().filter(defends));
        expected.sort_by_key(|it| (it.column(), it.row()));
        assert_eq!(threat.defences, expected, "{board:?}");
        threats += 1;
    }
    assert!(threats >= 10, "{threats}");
}

#[test]
fn the_shortest_line_fits_the_least_depth_that_wins() {
    let mut deep = 0;
    for (board, colour, _) in moves() {
        let least =
            (0..=6).find(|&depth| search().depth(depth).solve(&board, colour).unwrap().is_some());
        let line = search().depth(6).shortest(true).solve(&board, colour).unwrap();
        assert_eq!(line.is_some(), least.is_some());
        assert!(
            line.zip(least).is_none_or(|(line, least)| line.len() < 2 * least.max(1)),
            "{board:?}"
        );
        deep += usize::from(least > Some(2));
    }
    assert!(deep >= 5, "{deep}");
}

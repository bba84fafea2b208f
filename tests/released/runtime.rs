//! The crate `pregame`. A `const` holds a function to being `const`, and a `match` with no
//! wildcard holds an enum to its variants.

use std::error::Error;
use std::fmt::Display;
use std::hash::Hash;
use std::iter::FusedIterator;
use std::ops::RangeInclusive;
use std::str::FromStr;

use pregame::gobang::{
    Board, BoardError, Cell, Colour, Direction, Foul, Offsets, ParsePointError, Pattern, Point,
    Rule, Shape, Window,
};
use pregame::knights::{self, Move, Player};

use crate::{Plain, has_traits};

fn point(text: &str) -> Point {
    text.parse().unwrap()
}

fn board(rule: Rule, black: &[&str]) -> Board {
    let mut board = Board::new(15, rule).unwrap();
    black.iter().for_each(|text| board.place(point(text), Colour::Black).unwrap());
    board
}

#[test]
fn types_keep_their_traits() {
    has_traits!(Player, Move, Cell, Colour, Direction, Foul, Pattern => Plain + Copy + Eq + Hash);
    has_traits!(Point, Rule, Shape, Window => Plain + Copy + Eq + Hash);
    has_traits!(Player, Colour, Foul, Point, Rule => Display);
    has_traits!(Colour, Point => Ord);
    has_traits!(Point => FromStr<Err = ParsePointError>);
    has_traits!(BoardError, ParsePointError => Plain + Copy + Eq + Error);
    has_traits!(Board, Offsets => Plain + Clone + Eq);
    has_traits!(Offsets => Hash + ExactSizeIterator<Item = i32> + FusedIterator);
}

#[test]
fn closed_enums_keep_their_variants() {
    let _ = |(Player::Alice | Player::Bob)| ();
    let _ = |(Colour::Black | Colour::White)| ();
    let _ = |(Cell::Empty | Cell::Own | Cell::Blocked)| ();
    let _ = |(Foul::Overline | Foul::DoubleFour | Foul::DoubleThree)| ();
    let _ =
        |(Direction::Horizontal | Direction::Vertical | Direction::Rising | Direction::Falling)| ();

    use Shape::*;
    let weak = [Nothing, ClosedTwo, OpenTwo, ClosedThree, OpenThree];
    let shapes = [weak, [Four, DoubleFour, OpenFour, Overline, Five]].concat();
    assert!(shapes.into_iter().map(|shape| shape as u8).eq(0..10));
}

#[test]
fn knights() {
    const CELLS: [Option<u8>; 2] = [knights::lookup(2, 5), knights::lookup(500, 0)];
    const FAR: u8 = knights::value(1_000_000_000_000_000_000, 7);
    assert_eq!((CELLS, FAR), ([Some(knights::value(2, 5)), None], 3));
    let (leaps, side): ([(i64, i64); 6], usize) = (knights::LEAPS, knights::TABLE_SIDE);
    assert_eq!((leaps, side), ([(1, -2), (-1, -3), (-1, -2), (-2, -1), (-3, -1), (-2, 1)], 500));

    let winner: fn(&[(u64, u64)]) -> Player = knights::winner;
    assert_eq!([winner(&[(1, 0)]), winner(&[(2, 5), (3, 5)])], [Player::Bob, Player::Alice]);
    let found: Option<Move> = knights::winning_move(&[(0, 0), (2, 0)]);
    let Move { index, to, .. } = found.unwrap();
    assert_eq!((index, to), (1_usize, (0_u64, 1_u64)));
}

#[test]
fn windows() {
    use Cell::{Blocked, Empty, Own};
    const WINDOW: Window = Window::from_bits(0b11 << 6, 1_u32);
    const SAME: Window =
        Window::new([Blocked, Empty, Empty, Empty, Empty], [Own, Own, Empty, Empty, Empty]);
    const PATTERN: Pattern = WINDOW.pattern(Rule::Renju, Colour::White.opponent());
    const SHAPE: Shape = PATTERN.shape();
    const OFFSETS: [Offsets; 3] = [PATTERN.completions(), PATTERN.stops(), PATTERN.fours()];
    const FACTS: [bool; 2] = [OFFSETS[0].contains(-1), OFFSETS[0].is_empty()];
    assert_eq!((WINDOW, SHAPE, FACTS), (SAME, Shape::OpenThree, [true, false]));
    assert_eq!(OFFSETS.map(Vec::from_iter), [vec![-1, 3], vec![-1, 3], vec![-2, -1, 3, 4]]);
}

#[test]
fn points() {
    const CENTRE: Point = Point::new(7, 7).unwrap();
    const PLACE: (usize, usize) = (CENTRE.column(), CENTRE.row());
    const NEXT: Option<Point> = CENTRE.offset(Direction::Rising, 1_i32);
    assert_eq!((CENTRE.to_string().as_str(), PLACE, NEXT), ("h8", (7, 7), Some(point("i9"))));
    let all: [Direction; 4] = Direction::ALL;
    assert_eq!(all.map(|it| CENTRE.offset(it, 1).unwrap()), ["i8", "h9", "i9", "i7"].map(point));
    assert!(matches!("8h".parse::<Point>(), Err(ParsePointError { .. })));
}

#[test]
fn boards() {
    const fn facts(board: &Board, point: Point) -> (usize, Rule, Option<Colour>, Option<Pattern>) {
        let pattern = board.pattern(point, Direction::Vertical, Colour::Black);
        (board.size(), board.rule(), board.stone(point), pattern)
    }
    let sizes: RangeInclusive<usize> = Board::SIZES;
    assert!(sizes.contains(&5) && sizes.contains(&26));
    assert_eq!(Board::new(4, Rule::Standard), Err(BoardError::Size(4)));

    let (mut board, centre) = (board(Rule::Renju, &["g8", "i8", "h7", "h9"]), point("h8"));
    let (size, rule, stone, pattern) = facts(&board, centre);
    assert_eq!((size, rule, stone), (15, Rule::Renju, None));
    assert_eq!(pattern.map(Pattern::shape), Some(Shape::OpenThree));
    assert_eq!(board.foul(centre), Some(Foul::DoubleThree));
    assert_eq!(board.foul_within(centre, &mut 1000_u64), Ok(Some(Foul::DoubleThree)));
    assert_eq!(Vec::from_iter(board.forbidden()), [(centre, Foul::DoubleThree)]);
    assert_eq!(board.winner(), None::<Colour>);
    assert_eq!(board.stones().len(), 4);
    assert_eq!(board.stones().next_back(), Some((point("h9"), Colour::Black)));

    // The points do not borrow the board.
    let points = board.points();
    assert_eq!(board.place(point("g8"), Colour::White), Err(BoardError::Taken(point("g8"))));
    assert_eq!(board.place(point("p1"), Colour::White), Err(BoardError::OffBoard(point("p1"))));
    assert_eq!(board.undo(), Some((point("h9"), Colour::Black)));
    assert_eq!(points.count(), 225);
    let _: fn(Point) -> BoardError = BoardError::Limit;
}

#[cfg(feature = "alloc")]
#[test]
fn wins_by_fours() {
    use pregame::gobang::{Vcf, VcfError};
    has_traits!(Vcf => Plain + Clone + Eq + Default);
    has_traits!(VcfError => Plain + Copy + Eq + Error);
    let _: fn(u64) -> VcfError = VcfError::Limit;

    const SEARCH: Vcf = Vcf::new().shortest(true).max_positions(Vcf::DEFAULT_MAX_POSITIONS);
    let four = board(Rule::Freestyle, &["a1", "b1", "c1", "d1"]);
    let line: Result<Option<Vec<Point>>, VcfError> = SEARCH.solve(&four, Colour::Black);
    assert_eq!(line, Ok(Some(vec![point("e1")])));
    assert_eq!(SEARCH.solve(&four, Colour::White), Ok(None));
    let five = board(Rule::Freestyle, &["a1", "b1", "c1", "d1", "e1"]);
    assert_eq!(SEARCH.solve(&five, Colour::White), Err(VcfError::AlreadyWon(Colour::Black)));
}

#[cfg(feature = "alloc")]
#[test]
fn verdicts() {
    use pregame::gobang::{Stone, Verdict, VerdictError, verdict};
    has_traits!(Stone, Verdict => Plain + Copy + Eq + Hash);
    has_traits!(VerdictError => Plain + Copy + Eq + Error);
    const fn facts(verdict: &Verdict) -> (Option<Colour>, &[(i64, i64)]) {
        (verdict.winner(), verdict.moves())
    }

    let row = |xs: &[i32]| -> Result<Verdict, VerdictError> {
        verdict(&Vec::from_iter(xs.iter().map(|&x| Stone { x, y: 0_i32, colour: Colour::Black })))
    };
    assert_eq!(facts(&row(&[1, 2, 4, 5]).unwrap()), (Some(Colour::Black), &[(3, 0)][..]));
    assert_eq!(facts(&row(&[1]).unwrap()), (None, &[][..]));
    assert_eq!(row(&[1, 1]), Err(VerdictError::Repeated(1_usize)));
    assert!(matches!(row(&[1, 2, 3, 4, 5]), Err(VerdictError::AlreadyWon(0_usize..5))));
}

#[test]
fn rules_and_colours_as_text() {
    use pregame::gobang::{ParseColourError, ParseRuleError};
    has_traits!(ParseColourError, ParseRuleError => Plain + Copy + Eq + Error);
    assert_eq!("renju".parse::<Rule>(), Ok::<_, ParseRuleError>(Rule::Renju));
    assert_eq!("white".parse::<Colour>(), Ok::<_, ParseColourError>(Colour::White));
    assert!("red".parse::<Colour>().is_err() && "red".parse::<Rule>().is_err());
    assert_eq!(Rule::Standard.to_string(), "standard");
}

#[cfg(feature = "alloc")]
#[test]
fn threats_and_reviews() {
    use pregame::gobang::{Judgement, Review, Threat, Vcf, Vct};
    has_traits!(Threat, Vct => Plain + Clone + Eq);
    has_traits!(Judgement => Plain + Copy + Eq + Hash);
    has_traits!(Review => Plain + Clone);
    has_traits!(Vct => Default);
    const SEARCH: Vct = Vct::new()
        .depth(Vct::DEFAULT_DEPTH)
        .threat_depth(Vct::DEFAULT_THREAT_DEPTH)
        .max_positions(Vct::DEFAULT_MAX_POSITIONS);

    let three = board(Rule::Freestyle, &["f8", "g8", "h8"]);
    let line: Option<Vec<Point>> = SEARCH.solve(&three, Colour::Black).unwrap();
    assert!(line.is_some() && SEARCH.solve(&three, Colour::White) == Ok(None));
    let Threat { line, defences, fours, .. } =
        Vcf::new().threat(&three, Colour::White).unwrap().unwrap();
    assert_eq!((line.is_empty(), defences.len(), fours), (false, 2, Vec::<Point>::new()));
    let mut review = Review::new(three).max_positions(1 << 20);
    let Judgement { had_win, missed_win, allowed_win, .. } =
        review.play(Colour::Black, None).unwrap();
    assert_eq!((had_win, missed_win, allowed_win), (true, true, false));
    let _: &Board = review.board();
}

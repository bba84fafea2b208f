//! What the second release added to `pregame-generator`: outcomes, best play, counts, tablebases
//! and packing.

use std::fmt::Display;
use std::hash::Hash;
use std::ops::ControlFlow;
use std::sync::Mutex;

use pregame_generator::{
    Attempt, Basis, BestPlay, Count, Ending, Error, ErrorKind, Export, Game, Language, Outcome,
    OutcomeAnswer, Packing, Parameters, Play, Progress, Retrograde, RustCode, Solver, Table,
    Tablebase,
};

use crate::{Plain, has_traits};

type Result<T> = std::result::Result<T, Error>;

/// Add 1 to 3 to a total. Who says 21 or more loses.
struct TwentyOne;

impl Play for TwentyOne {
    type Position = u8;

    fn key(&self, total: &u8) -> u64 {
        u64::from(*total)
    }

    fn ended(&self, total: &u8) -> Option<Outcome> {
        (*total >= 21).then_some(Outcome::Win)
    }

    fn moves(&self, total: &u8, next: &mut Vec<u8>) {
        next.extend(total + 1..=total + 3);
    }
}

#[test]
fn types_keep_their_traits() {
    has_traits!(Count, Ending, Language, Outcome, Packing => Plain + Copy + Eq + Hash);
    has_traits!(BestPlay, OutcomeAnswer => Plain + Clone + Eq + Hash);
    has_traits!(Attempt, Tablebase => Plain + Clone + Eq);
    has_traits!(Export<'static> => Plain + Copy);
    has_traits!(Retrograde<'static, TwentyOne> => std::fmt::Debug + Clone + Send + Sync + Unpin);
    has_traits!(Attempt, Count, Outcome => Display);
    has_traits!(Count => Ord + Default + From<u64>);
    let _ = [Ending::Declined, Ending::Limit(ErrorKind::WorkLimit), Ending::NoProof];
    let _: &dyn Play<Position = u8> = &TwentyOne;
    // `Outcome` may be matched without a wildcard.
    let _ = |outcome| match outcome {
        Outcome::Win | Outcome::Lose | Outcome::Draw => (),
    };
}

#[test]
fn more_ways_to_state_a_game() -> Result<()> {
    assert_eq!(Solver::new(&Game::hexadecimal("0.8")?).value([[10]])?.value, 3);
    let edges = Parameters::new().set_of_tuples("E", [[0, 1], [0, 2], [1, 2]])?;
    let graph = Game::rules("v -> b for (a, b) in E if a == v", &edges)?;
    assert_eq!(graph.options([0])?, [[[1]], [[2]]]);
    assert!(graph.coordinate_names().eq(["v"]) && graph.has_values());
    assert!(!graph.clone().misere().has_values() && !graph.draws().has_values());
    assert_eq!(Parameters::parse_number("2_5e2"), Ok(2500_i128));
    let eight = Game::from_fn("eight", |heaps: [u64; 8], options| {
        if heaps[7] > 0 && !options.has_enough() {
            options.add([0; 8]);
        }
    });
    assert_eq!(Solver::new(&eight).outcome([[1; 8]])?.outcome, Outcome::Win);
    let fault = "n -> n-1\nn -> n $ 2".parse::<Game>().unwrap_err();
    assert_eq!((fault.line(), fault.column()), (Some(2_usize), Some(8_usize)));
    Ok(())
}

#[test]
fn outcomes_and_best_play() -> Result<()> {
    let game = Game::subtraction([1, 3])?;
    let solver = Solver::new(&game);
    solver.check_position([7])?;
    solver.prepare([[7], [4]])?;
    let OutcomeAnswer { outcome, winning_moves, basis, .. } = solver.outcome([[7]])?;
    assert_eq!((outcome, winning_moves[0].pairs_left_out), (Outcome::Win, 0_u64));
    assert!(basis != Basis::Observed && solver.value([[4]])?.outcome == Outcome::Lose);
    let BestPlay { outcome, distance, best_moves, .. } = solver.best([[7]])?;
    assert_eq!((outcome, distance, best_moves.is_empty()), (Outcome::Win, Some(3_u32), false));
    let each: Vec<BestPlay> = solver.best_of_each([[0], [1]])?;
    assert_eq!((each[0].distance, each[1].distance), (Some(0), Some(1)));
    let reached: Table = solver.table_from([[3]])?;
    assert_eq!((reached.get([3]), reached.distance([2])), (Some(1), Some(2)));
    assert!(reached.reached().unwrap().eq([[0], [1], [2], [3]]));
    Ok(())
}

#[test]
fn counts_and_automata() -> Result<()> {
    let wythoff: Game = "wythoff".parse()?;
    let solver = Solver::new(&wythoff).outcomes(true);
    let counts: Vec<Count> = solver.histogram([1_000_000_000; 2])?;
    assert_eq!(u64::try_from(counts[0]), Ok(763_932_023));
    assert_eq!(counts.iter().sum::<Count>().to_string(), "1000000000000000000");
    let pattern = solver.proved_pattern()?;
    assert_eq!(pattern.numeration().as_deref(), Some("zeckendorf"));
    assert!(pattern.states() > Some(1_u64) && pattern.dot().unwrap().starts_with("digraph"));
    Ok(())
}

#[test]
fn listeners() -> Result<()> {
    let (game, heard) = (Game::octal("0.6")?, Mutex::new(Vec::new()));
    let solver = Solver::new(&game).on_attempt(|attempt: &Attempt| {
        let _: (&'static str, u64) = (attempt.strategy, attempt.steps);
        heard.lock().unwrap().push(attempt.ending);
    });
    solver.table([100])?;
    assert_eq!(heard.lock().unwrap().last(), Some(&Ending::Answered));
    let cancelled = Solver::new(&game).try_on_progress(|_: Progress| ControlFlow::Break(()));
    assert_eq!(cancelled.pattern().unwrap_err().kind(), ErrorKind::Cancelled);
    Ok(())
}

#[test]
fn tables_of_any_function() -> Result<()> {
    let board = Table::from_fn("a chessboard", [256, 256], |[x, y]| (x / 32 + y / 32) % 2)?;
    assert_eq!(board.clone().packing(Packing::Fastest).bytes(), 8192);
    assert!(board.clone().packing(Packing::Smallest).bytes() < 100);
    let code: RustCode = board.made_by("cargo xtask").rust("colour")?.private();
    assert!(code.bytes() == 8192 && code.to_string().contains("\nconst fn colour(x: u64, y: u64)"));
    assert_eq!(Table::from_fn("odd", [4], |[n]| (n % 2 == 1).then_some(n))?.get([2]), None);
    assert!(Language::Rust.check_name("fn").is_err());
    [Language::Cpp, Language::Python].into_iter().try_for_each(|it| it.check_name("fn"))
}

#[test]
fn tablebases() -> Result<()> {
    let solver = Retrograde::new(&TwentyOne).max_positions(1 << 20).max_work(1 << 20).threads(2);
    let solver = solver.on_progress(|_| {}).try_on_progress(|_| ControlFlow::Continue(()));
    let solved: Tablebase = solver.solve([0])?;
    assert_eq!((solved.len(), solved.is_empty()), (24_usize, false));
    assert_eq!((solved.outcome(0), solved.distance(0)), (Some(Outcome::Lose), Some(11_u32)));
    assert!(solved.best(&[2, 3, 4]) == Some(2_usize) && solved.keys().eq(0..24));
    let compact: Export<'_> = solved.compact().with_distances().packing(Packing::Fastest);
    for code in [solved.rust("t")?, solved.exact().rust("t")?, compact.rust("t")?] {
        assert!(code.to_string().contains("pub const fn best(successors: &[u64])"));
    }
    Ok(())
}

/// Users keep these texts in snapshots of their own.
#[test]
fn summaries_stay_the_same() -> Result<()> {
    let digest = |summary: String| summary.lines().last().unwrap().to_owned();
    let mut digests = vec![digest(Retrograde::new(&TwentyOne).solve([0])?.summary())];
    for (rules, outcomes) in [
        ("kayles", false),
        ("hyper-knights", false),
        ("wythoff", true),
        ("n -> n-k for k in 3..=1e9", false),
    ] {
        let game: Game = rules.parse()?;
        let solver = Solver::new(&game).outcomes(outcomes);
        let size = &[20, 20][..game.dimensions()];
        let tables = [solver.proved_table()?, solver.table(size)?, solver.table_from([size])?];
        digests.extend(tables.map(|table| digest(table.summary())));
    }
    insta::assert_snapshot!(digests.join("\n"));
    Ok(())
}

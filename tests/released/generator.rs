//! The crate `pregame-generator`, as a build script uses it.

use std::collections::BTreeSet;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering};

use pregame_generator::{
    Answer, Basis, Error, ErrorKind, Game, Move, Options, Parameters, Pattern, Period, Progress,
    Ruleset, RustCode, Sector, Solver, Status, Table,
};

use crate::{Plain, has_traits};

type Result<T> = std::result::Result<T, Error>;

fn values(game: &Game, size: u64) -> Vec<u64> {
    let table: Table = Solver::new(game).table([size]).unwrap();
    (0..size).map(|n| table.get([n]).unwrap()).collect()
}

fn kind<T: Debug>(result: Result<T>) -> ErrorKind {
    result.unwrap_err().kind()
}

#[test]
fn types_keep_their_traits() {
    has_traits!(Basis, ErrorKind, Period, Progress, Sector, Status => Plain + Copy + Eq + Hash);
    has_traits!(Answer, Move => Plain + Clone + Eq + Hash);
    has_traits!(Error, Parameters, Pattern, RustCode, Table => Plain + Clone + Eq);
    has_traits!(Game, Solver<'static> => Debug + Clone + Send + Sync + Unpin);
    has_traits!(Game, Pattern, RustCode => Display);
    has_traits!(Game => FromStr<Err = Error>);
    has_traits!(Error => std::error::Error);
    has_traits!(Parameters => Default);
    has_traits!(Options<'static, 2> => Debug + Unpin);
    let _ = [Basis::Search, Basis::Proved, Basis::Observed];
    let _ = [Status::Proved, Status::Observed, Status::Unknown];
    let _ = [ErrorKind::PositionLimit, ErrorKind::WorkLimit, ErrorKind::FixedLimit];
    let _: fn() -> Result<Table> = pregame_generator::gobang_windows;
    let _: fn(&RustCode) -> Result<()> = RustCode::write_to_out_dir;
}

#[test]
fn every_way_to_state_a_game() -> Result<()> {
    struct Takes;
    impl Ruleset<1> for Takes {
        fn options(&self, [n]: [u64; 1], options: &mut Options<'_, 1>) {
            [1, 3, 4].into_iter().filter(|&s| s <= n).for_each(|s| options.add([n - s]));
        }
    }
    let _: &dyn Ruleset<1> = &Takes;
    let rules = "n -> n-s for s in S if s != k";
    let games: [Game; 7] = [
        "n -> n-s for s in {1, 3, 4}".parse()?,
        Game::octal("0.3033")?,
        Game::subtraction(BTreeSet::from([1_u64, 3, 4]))?,
        Game::rules(rules, &Parameters::new().integer("k", 2_u8).set_of("S", 1..=4_u64))?,
        Game::rules(rules, &Parameters::new().assign("k=2")?.assign("S={1,2,3,4}")?)?,
        Game::new("takes", Takes),
        Game::from_fn("takes", |position, options| Takes.options(position, options)),
    ];
    for game in &games {
        assert_eq!(values(game, 9), [0, 1, 0, 1, 2, 3, 2, 0, 1], "{game}");
        assert_eq!(game.dimensions(), 1_usize);
    }

    let sheets: Game = "(w, h) -> (w-1, h)".parse()?;
    assert_eq!(sheets.coordinate_names().len(), 2);
    assert!(sheets.coordinate_names().eq(["w", "h"]));
    let built_in: Vec<(&'static str, &'static str)> = Game::built_in().collect();
    let names = "hyper-knights nim laskers-nim kayles dawsons-chess dawsons-kayles officers \
                 treblecross grundy subtract-a-square wythoff";
    assert!(names.split(' ').all(|name| built_in.iter().any(|game| game.0 == name)));
    Ok(())
}

#[test]
fn a_ruleset_splits_and_excludes() -> Result<()> {
    struct Cutting;
    impl Ruleset<2> for Cutting {
        fn options(&self, [w, h]: [u64; 2], options: &mut Options<'_, 2>) {
            (1..w).for_each(|a| options.split([[a, h], [w - a, h]]));
            (1..h).for_each(|b| options.split(vec![[w, b], [w, h - b]]));
        }

        fn contains(&self, [w, h]: [u64; 2]) -> bool {
            w >= 2 && h >= 2
        }
    }
    let game = Game::new("cutting", Cutting);
    let solver = Solver::new(&game);
    let table = solver.table(vec![10, 10])?;
    assert_eq!([table.get([4, 2]), table.get([4, 1]), table.get([10, 2])], [Some(1), None, None]);
    assert_eq!(solver.check_position([4, 2]), Ok(()));
    assert_eq!(kind(solver.check_position([4, 1])), ErrorKind::Argument);
    assert_eq!(kind(solver.proved_table()), ErrorKind::Unproved);
    Ok(())
}

#[test]
fn tables() -> Result<()> {
    let game = Game::leaps(pregame::knights::LEAPS);
    let done = AtomicU64::new(0);
    let solver = Solver::new(&game)
        .max_positions(Solver::DEFAULT_MAX_POSITIONS)
        .max_work(Solver::DEFAULT_MAX_WORK)
        .trust_observed(false)
        .on_progress(|progress: Progress| done.store(progress.done.min(progress.total), RELAXED));
    const RELAXED: Ordering = Ordering::Relaxed;

    let histogram = vec![62501, 62252, 61161, 60792, 2664, 620, 10];
    for table in [solver.table([500, 500])?, solver.table_by_recursion([500, 500])?] {
        assert_eq!(table.size(), Some(&[500_u64, 500][..]));
        assert_eq!((table.max_value(), table.histogram()), (Some(6_u64), Some(histogram.clone())));
        assert!((1..=250_000_u64).contains(&table.cells()) && table.bytes() <= 125_000_u64);
    }
    let everywhere = solver.proved_table()?;
    assert_eq!((everywhere.size(), everywhere.get([10_u64.pow(18), 7])), (None, Some(3)));
    let outcomes = solver.outcomes(true).table([500, 500])?;
    assert_eq!(outcomes.histogram(), Some(vec![62501, 250_000 - 62501]));
    Ok(())
}

#[test]
fn patterns() -> Result<()> {
    let game: Game = "laskers-nim".parse()?;
    let solver = Solver::new(&game);
    for pattern in [solver.pattern()?, solver.proved_pattern()?, solver.pattern_within([1000])?] {
        let Period { preperiod, period, saltus, .. } = pattern.period().unwrap();
        assert_eq!(
            (pattern.status(), [preperiod, period, saltus]),
            (Status::Proved, [1_u64, 4, 4])
        );
    }

    let game: Game = "grundy".parse()?;
    let pattern: Pattern = Solver::new(&game).pattern_within([1000])?;
    assert_eq!((pattern.status(), pattern.searched()), (Status::Unknown, &[1000_u64][..]));

    let game: Game = "hyper-knights".parse()?;
    let pattern = Solver::new(&game).proved_pattern()?;
    let sectors: Vec<Sector> = pattern.sectors();
    let Sector { corner, rays, preperiods, periods, .. } = sectors[0];
    let _: [[u64; 2]; 3] = [corner, preperiods, periods];
    assert_eq!(rays[0], [1_u64, 0]);
    assert!(pattern.cells().is_some_and(|cells: u64| cells <= 1540));
    Ok(())
}

#[test]
fn answers() -> Result<()> {
    let game: Game = "nim".parse()?;
    let Answer { value, winning_moves, basis, .. } = Solver::new(&game).value([[1], [6]])?;
    let _: Basis = basis;
    let [Move { index, to, .. }]: [Move; 1] = winning_moves.try_into().unwrap();
    assert_eq!((value, index, to), (7_u64, 1_usize, vec![vec![1_u64]]));
    let answer = Solver::new(&game).value(vec![vec![5], vec![5]])?;
    assert_eq!((answer.value, answer.winning_moves), (0, Vec::new()));
    Ok(())
}

#[test]
fn emitted_code() -> Result<()> {
    let game: Game = "kayles".parse()?;
    let table = Solver::new(&game).proved_table()?;
    let (cpp, python): (String, String) = (table.cpp("grundy")?, table.python("grundy")?);
    assert!(cpp.contains("int64_t grundy(") && python.contains("def grundy(n: int)"));
    let code: RustCode = table.rust("grundy")?;
    assert!(code.to_string().contains("pub const fn grundy(n: u64) -> u64"));
    let bounded = Solver::new(&game).table([9])?.rust("grundy")?.to_string();
    assert!(bounded.contains("pub const fn grundy(n: u64) -> ") && bounded.contains("Option<u64>"));

    let folder = tempfile::tempdir().unwrap();
    code.write_to(folder.path())?;
    assert!(folder.path().join("grundy.rs").is_file());
    assert_eq!(kind(code.write_to(folder.path().join("grundy.rs"))), ErrorKind::Io);
    Ok(())
}

#[test]
fn errors_keep_their_kinds() {
    let table = |text: &str| Solver::new(&text.parse()?).table([9]);
    assert_eq!(kind(table("n -> n-")), ErrorKind::Syntax);
    assert_eq!(kind(table("n -> n-k")), ErrorKind::Parameter);
    assert_eq!(kind(table("wythoff")), ErrorKind::Argument);
    assert_eq!(kind(table("n -> n-1 if 6 % (n-3) == 0")), ErrorKind::Arithmetic);
    assert_eq!(kind(table("n -> n/2")), ErrorKind::Cycle);

    let endless = Game::from_fn("endless", |[n], options| options.add([n + 1]));
    let solver = Solver::new(&endless);
    assert_eq!(kind(solver.clone().max_positions(1000).table([1])), ErrorKind::PositionLimit);
    assert_eq!(kind(solver.max_work(1000).value([[0]])), ErrorKind::WorkLimit);
}

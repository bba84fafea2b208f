//! A table of every layout, with the positions to ask it about.

use pregame_generator::{Game, Packing, Solver, Table};

const EIGHT_HEAPS: &str = "(a,b,c,d,e,f,g,h) -> (a-1,b,c,d,e,f,g,h); \
    (a,b,c,d,e,f,g,h) -> (a,b,c,d-1,e,f,g,h-1); (a,b,c,d,e,f,g,h) -> (a,b,c-1,d,e-1,f,g,h)";

/// A comment that tries to end the emitted one in every language.
const HOSTILE: &str = "n -> n-1 # */ \" ''' \"\"\" \u{202e} \u{2028}# \u{c}# ??/\n\
                       # ```\n#     compile_error!();\n# type: int\n# coding: nothing \\\n# \\";

/// Every width of storage, number of coordinates and kind of pattern.
const VALUES: &[(&str, &[u64])] = &[
    ("n -> n-1", &[1]),
    ("n -> n-1", &[67]),
    ("n -> n-k for k in 1..4", &[70]),
    ("where n % 3 > 0; n -> n-k for k in 1..5", &[70]),
    ("where n > 9; n -> n-1", &[5]),
    ("nim", &[256]),
    ("nim", &[300]),
    ("nim", &[66_000]),
    ("wythoff", &[13, 29]),
    ("wythoff", &[1, 9]),
    ("where x != z; (x,y,z) -> (x-1,y+1,z); (x,y,z) -> (x,y-2,z-1)", &[4, 1, 6]),
    (EIGHT_HEAPS, &[2, 1, 2, 3, 2, 1, 2, 2]),
    (HOSTILE, &[9]),
    ("kayles", &[]),
    ("0.0", &[]),
    ("0.51", &[]),
    ("where n >= 3; n -> n-2", &[]),
    ("nim", &[]),
    ("laskers-nim", &[]),
    ("hyper-knights", &[]),
    // A saltus below the period, above it, and with holes.
    ("n -> n-k for k in 3..=n", &[]),
    ("n -> []; n -> a for a in 0..n; n -> a, b for b in 0..n for a in 0..b", &[]),
    ("n -> a for a in 0..n; n -> a, b, n-a-b for a in 1..n for b in 1..n-a", &[]),
    ("where n >= 5; n -> n-k for k in 1..=n", &[]),
    // Periods that are too long to store.
    ("n -> n-k for k in 1e9..=1e18", &[]),
    ("n -> n-k for k in 1..=1e19", &[]),
    ("where n >= 5000; n -> n-k for k in 3..=2000", &[]),
    ("n -> n-k for k in {1, 2, 300000000}", &[]),
    ("n -> n-k for k in 5000..=n", &[]),
    // Automata, and those that give the digits of a value.
    ("n -> n-1; n -> n/2 if n > 0", &[]),
    ("n -> n-1; n -> n/3 if n > 0", &[]),
    ("where y <= 1; (x,y) -> (x-1,0); (x,y) -> (x/2,1) if x > 0 && y == 0", &[]),
    ("(x,y) -> (a,y) for a in 0..x; (x,y) -> (x,b) for b in 0..y", &[]),
    ("where y <= 1; (x,y) -> (a,y) for a in 0..x; (x,y) -> (x,0) if y == 1 && x > 0", &[]),
    ("(x,y) -> (x,y-2)", &[]),
    ("(x,y) -> (x-3,y-2); (x,y) -> (x-2,y-2)", &[]),
    ("(x,y) -> (x-3,y-1); (x,y) -> (x-1,y-1)", &[]),
    ("where x >= 1 && y >= 2; (x,y) -> (x-1,y); (x,y) -> (x,y-1); (x,y) -> (x-2,y-2)", &[]),
];

const OUTCOMES: &[(&str, &[u64])] = &[
    ("wythoff", &[70, 9]),
    ("where x != y; (x,y) -> (x-1,y)", &[9, 9]),
    ("draws; n -> (n+2) % 7 if n > 0; n -> n-7", &[30]),
    ("n -> n-k for k in 1..=1e9", &[]),
    // Automata in Zeckendorf's numeration, in another recurrence, and in bases 2 and 3.
    ("wythoff", &[]),
    ("where x > 0; (x,y) -> (x-k,2*k) for k in 1..=min(x,y)", &[]),
    (
        "(x,y) -> (a,y) for a in 0..x; (x,y) -> (x,b) for b in 0..y
         (x,y) -> (x-k,y-k+d) for k in 1..=x for d in -1..=1 if k > d",
        &[],
    ),
    (
        "misere; (x,y,z) -> (a,y,z) for a in 0..x; (x,y,z) -> (x,a,z) for a in 0..y
      (x,y,z) -> (x,y,a) for a in 0..z",
        &[],
    ),
    ("(x,y) -> (x/3,y) if x > 0; (x,y) -> (x,y/3) if y > 0", &[]),
];

const HALVING: &str = "(x,y) -> (x/2,y) if x > 0; (x,y) -> (x,y/2) if y > 0";
const MOST: u64 = u64::MAX;

/// Keys that are dense, scattered, single, at the top of their range, and too wide for 64 bits.
const REACHED: &[(&str, &[&[u64]])] = &[
    ("wythoff", &[&[40, 70]]),
    ("n -> n-1", &[&[0]]),
    ("where n > 18446744073709551000; n -> n-3; n -> n-7", &[&[MOST]]),
    ("draws; n -> (n*31+1) % 1009 if n % 10 > 0; n -> n/3 if n % 4 == 1", &[&[7], &[500], &[MOST]]),
    (HALVING, &[&[1 << 31, 1 << 31], &[99, 7]]),
    (HALVING, &[&[0, MOST]]),
    (HALVING, &[&[MOST, MOST - 1]]),
    (EIGHT_HEAPS, &[&[3, 9, 2, 2, 4, 1 << 63, 0, 5]]),
    (EIGHT_HEAPS, &[&[3, MOST, 2, 2, 4, 1 << 63, 0, 5], &[1; 8]]),
];

pub struct Case {
    pub table: Table,
    pub dimensions: usize,
}

fn from_rules(
    rules: &str,
    solve: impl Fn(Solver<'_>) -> Result<Table, pregame_generator::Error>,
) -> Case {
    let game: Game = rules.parse().unwrap();
    let table = solve(Solver::new(&game)).unwrap_or_else(|error| panic!("{rules}: {error}"));
    Case { table, dimensions: game.dimensions() }
}

/// Functions whose smallest tables are not plain arrays.
fn functions() -> Vec<Case> {
    let tables = [
        Table::from_fn("steps", [5000], |[n]| n / 300),
        Table::from_fn("noise in three bits", [3000], |[n]| n * n * n % 1009 % 7),
        Table::from_fn("few wide values", [60, 70], |[x, y]| (x / 4 + y / 4) % 3 * 2_000_000_000),
        Table::from_fn("a triangle", [90, 90], |[x, y]| x.checked_sub(y).map(|it| it % 4)),
        Table::from_fn("a few cells", [100, 1, 99], |[x, _, z]| (x * z % 991 == 1).then_some(x)),
        Table::from_fn(HOSTILE, [4; 7], |position| position[1] % 2 + position[6]),
    ];
    let case = |table: Result<Table, _>| {
        let (plain, table) = (table.clone().unwrap(), table.unwrap().packing(Packing::Smallest));
        assert!(table.bytes() < plain.bytes(), "{table:?}");
        Case { dimensions: table.size().unwrap().len(), table }
    };
    tables.map(case).into()
}

pub fn all() -> Vec<Case> {
    let mut cases = functions();
    for (games, outcomes) in [(VALUES, false), (OUTCOMES, true)] {
        cases.extend(games.iter().map(|&(rules, size)| {
            from_rules(rules, |solver| match solver.outcomes(outcomes) {
                solver if size.is_empty() => solver.proved_table(),
                solver => solver.table(size),
            })
        }));
    }
    for &(rules, starts) in REACHED {
        for packing in [Packing::Smallest, Packing::Fastest] {
            cases.push(from_rules(rules, |it| Ok(it.table_from(starts)?.packing(packing))));
        }
    }
    cases
}

impl Case {
    /// Every position of a box, or else those near the origin; their neighbours; and far ones.
    pub fn probes(&self) -> Vec<Vec<u64>> {
        let (dimensions, mut random) = (self.dimensions, fastrand::Rng::with_seed(1315));
        let near = vec![[500, 50, 10, 6, 4, 3, 3, 3][dimensions - 1]; dimensions];
        let mut probes: Vec<Vec<u64>> = match self.table.reached() {
            Some(reached) => reached.map(Vec::from).collect(),
            None => {
                self.table.size().unwrap_or(&near).iter().fold(vec![vec![]], |shorter, &side| {
                    let longer = |last| shorter.iter().map(move |it| [&it[..], &[last]].concat());
                    (0..side).flat_map(longer).collect()
                })
            }
        };
        let (inside, far) = (probes.len(), [1 << 32, 10_u64.pow(18), 1 << 62, 1 << 63, 0]);
        for round in 0..900 {
            let mut probe = probes[random.usize(..inside)].clone();
            let axis = random.usize(..dimensions);
            let edge = far[random.usize(..far.len())].wrapping_add_signed(random.i64(-9..9));
            match round % 6 {
                0 => probe[axis] = probe[axis].wrapping_add(1),
                1 => probe[axis] = probe[axis].wrapping_sub(1),
                2 => probe[axis] = edge,
                3 => probe.fill(edge),
                _ => probe.fill_with(|| random.u64(..) >> (round % 2 * random.u32(..64))),
            }
            probes.push(probe);
        }
        probes
    }
}

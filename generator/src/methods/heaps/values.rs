//! Solves the heaps of a take-and-break game in order, at a cell each.

use super::{Prefix, cost};
use crate::base::{Meter, Result, Size};
use crate::methods::mex::Mex;
use crate::moves::Digits;
use crate::table::{Cells, Code, Dense, EXCLUDED, Grid, SOLVED, code_of, code_of_sum, value_of};

/// Heaps solved between looks at the limits.
const STRIDE: usize = 1024;

/// Each gives a way to the mex that is quicker than marking every option, if it has one.
const QUICKER: &[Suited] = &[
    #[cfg(feature = "full")]
    super::many_takes::suited,
    #[cfg(feature = "full")]
    super::sparse::suited,
    #[cfg(feature = "full")]
    super::triples::suited,
];

type Suited = fn(&Digits) -> Option<Box<dyn HeapMex>>;

/// A way to find the least value that no option of a heap has.
pub(super) trait HeapMex {
    /// It is called for each heap in turn, with the `cells` of those before.
    fn mex(&mut self, game: &Digits, cells: &Cells, heap: usize, meter: &mut Meter) -> Result<u32>;
}

pub(super) struct HeapValues<'a> {
    digits: &'a Digits,
    cells: Cells,
    method: Box<dyn HeapMex>,
}

impl<'a> HeapValues<'a> {
    /// Under misère play it finds outcomes, and no option may be a sum.
    pub fn new(digits: &'a Digits, is_misere: bool) -> Self {
        let quicker = QUICKER.iter().filter(|_| !is_misere).find_map(|suited| suited(digits));
        let method = quicker.unwrap_or_else(|| Box::new(Marking { mex: Mex::new(), is_misere }));
        Self { digits, cells: Cells::default(), method }
    }
}

impl Prefix for HeapValues<'_> {
    fn len(&self) -> u64 {
        self.cells.len() as u64
    }

    #[inline]
    fn at(&self, heap: u64) -> Option<u32> {
        value_of(self.cells.get(heap as usize))
    }

    fn extend_to(&mut self, len: u64, meter: &mut Meter) -> Result<()> {
        while self.len() < len {
            let mut solved = self.cells.len();
            let end = solved + (len - self.len()).min(STRIDE as u64) as usize;
            self.cells.resize(end, meter)?;
            let outcome: Result<()> = (solved..end).try_for_each(|heap| {
                let value = self.method.mex(self.digits, &self.cells, heap, meter)?;
                let code =
                    if (heap as u64) < self.digits.least { EXCLUDED } else { code_of(value)? };
                self.cells.set(heap, code, meter)?;
                meter.solved_one();
                solved += 1;
                Ok(())
            });
            self.cells.resize(solved, meter)?;
            meter.reached(solved as u64);
            outcome?;
        }
        Ok(())
    }

    fn finish(self: Box<Self>, _: &Meter) -> Result<Dense> {
        Ok(Dense::Cells(Grid { size: Size::of(&[self.len()]), cells: self.cells }))
    }
}

/// Marks every option.
struct Marking {
    mex: Mex,
    is_misere: bool,
}

impl HeapMex for Marking {
    fn mex(&mut self, game: &Digits, cells: &Cells, heap: usize, meter: &mut Meter) -> Result<u32> {
        let (mex, nothing) = (&mut self.mex, SOLVED + u32::from(self.is_misere));
        mark_options(game, cells, heap, nothing, mex, meter)?;
        let value = mex.least_missing();
        if !self.is_misere {
            return Ok(value);
        }
        // With a loss marked too, only a heap that has no move lacks an option that wins.
        mex.marker()(SOLVED);
        Ok(u32::from(value > 0 || mex.least_missing() == 1))
    }
}

/// `nothing` is the code of an option that leaves no tokens.
#[inline]
fn mark_options(
    digits: &Digits,
    cells: &Cells,
    heap: usize,
    nothing: Code,
    mex: &mut Mex,
    meter: &mut Meter,
) -> Result<()> {
    mex.clear();
    let (mut mark, mut marks) = (mex.marker(), 0);
    if digits.clears.contains(heap as u64) {
        mark(nothing);
    }
    for take in digits.shrinks.below(heap as u64) {
        mark(cells.get(heap - take as usize));
        marks += 1;
    }
    for jump in &digits.jumps {
        let parts = jump.parts_from(heap as u64).map(|it| it.map(|part| cells.get(part as usize)));
        let code = |parts| if jump.parts.is_empty() { nothing } else { code_of_sum(parts) };
        parts.map(code).into_iter().for_each(&mut mark);
        marks += 2 + jump.parts.len();
    }
    let mut mark_pairs = |left: usize, may_be_equal: bool, beside: Code| {
        for small in 1..=(left - usize::from(!may_be_equal)) / 2 {
            mark(code_of_sum([cells.get(small), cells.get(left - small), beside]));
        }
        meter.spend(cost::MARK * left as u64)
    };
    for &(take, may_be_equal) in digits.splits.iter().take_while(|(take, _)| *take < heap as u64) {
        mark_pairs(heap - take as usize, may_be_equal, SOLVED)?;
    }
    for left in digits.triples.iter().map_while(|&take| (heap as u64).checked_sub(take)) {
        let left = left as usize;
        (1..=left / 3).try_for_each(|least| mark_pairs(left - least, true, cells.get(least)))?;
    }
    meter.spend(cost::HEAP + cost::MARK * marks as u64)
}

#[cfg(all(test, feature = "full"))]
mod tests {
    use super::super::many_takes::{Shifted, Sliding};
    use super::super::sparse::Sparse;
    use super::super::triples;
    use super::*;
    use crate::base::Limits;
    use crate::base::simd::Vectors;
    use crate::game::Game;
    use crate::moves::Shape;

    fn marked(digits: &Digits, len: u64) -> Cells {
        swept(digits, Box::new(Marking { mex: Mex::new(), is_misere: false }), len)
    }

    fn digits(rules: &str) -> Digits {
        let game = Game::hexadecimal(rules).or_else(|_| rules.parse()).unwrap();
        let Shape::Heaps(heaps) = game.shape() else { panic!("{rules} is a heap game") };
        heaps.digits()
    }

    fn swept(digits: &Digits, method: Box<dyn HeapMex>, len: u64) -> Cells {
        let mut sweep = HeapValues { digits, cells: Cells::default(), method };
        sweep.extend_to(len, &mut Limits::DEFAULT.meter()).unwrap();
        sweep.cells
    }

    #[test]
    fn the_sparse_method_matches_plain_marking_on_every_processor_level() {
        let games = ["0.6", "0.007", "0.104", "0.376", "4.064", "0.00000074", "grundy"];
        let unequal_among_others =
            "n -> a, n-k-a for k in {1, 4} for a in 0..n if 2*a < n-k; n -> n-3";
        for rules in games.into_iter().chain([unequal_among_others]) {
            let digits = &digits(rules);
            let expected = marked(digits, 14_000);
            for vectors in Vectors::available() {
                let method = Box::new(Sparse::new(digits, vectors));
                assert!(swept(digits, method, 14_000) == expected, "{rules} {vectors:?}");
            }
        }
    }

    #[test]
    fn sliding_and_shifting_match_plain_marking() {
        for rules in [
            "n -> n-k for k in 1..=5000",
            "n -> n-k for k in 3..=70; n -> n-k for k in 4100..=4500; n -> n-9000",
            "where n >= 70; n -> n-k for k in 1..=6000 if k*k % 7 < 2",
            "n -> n-k for k in 2..=300 if k < n; n -> [] if n > 4200 || n == 5",
        ] {
            let digits = &digits(rules);
            let expected = marked(digits, 13_000);
            let shifted =
                Vectors::available().map(|it| Box::new(Shifted::new(it)) as Box<dyn HeapMex>);
            for method in shifted.chain([Box::<Sliding>::default() as _]) {
                assert!(swept(digits, method, 13_000) == expected, "{rules}");
            }
        }
    }

    #[test]
    fn the_sets_of_pairs_match_plain_marking() {
        for code in ["0.8", "0.F6", "0.28", "0.205200C", "C.0F", "0.FFF"] {
            let digits = &digits(code);
            let method = triples::suited(digits).unwrap();
            assert!(swept(digits, method, 500) == marked(digits, 500));
        }
    }
}

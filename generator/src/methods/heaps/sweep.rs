//! Solves the heaps of a take-and-break game in order, as far as is asked.

use super::cost;
#[cfg(feature = "full")]
use super::{shifted::Shifted, sliding::Sliding, splits::Splitter, triples::Triples};
use crate::base::error::Result;
use crate::base::meter::Meter;
#[cfg(feature = "full")]
use crate::base::simd::Vectors;
use crate::base::space::Size;
use crate::methods::mex::Mex;
use crate::moves::Shape;
use crate::moves::heaps::Digits;
use crate::table::grid::{Cells, Code, EXCLUDED, Grid, SOLVED, code_of, code_of_sum};

/// Heaps solved between looks at the limits.
const STRIDE: usize = 1024;

pub(crate) struct HeapSweep<'a> {
    digits: &'a Digits,
    /// The heaps solved so far. They stay valid after an error, but the sweep cannot go on.
    pub cells: Cells,
    method: Method,
}

enum Method {
    /// Marks every option.
    Plain(Mex),
    /// The same for misère outcomes, where no option is a sum.
    Misere(Mex),
    #[cfg(feature = "full")]
    Sparse(Box<Splitter>),
    #[cfg(feature = "full")]
    Triples(Triples),
    #[cfg(feature = "full")]
    Sliding(Sliding),
    #[cfg(feature = "full")]
    Shifted(Shifted),
}

impl Method {
    /// A method that is quicker for this game than marking every option.
    #[cfg(feature = "full")]
    fn quicker(digits: &Digits) -> Option<Self> {
        if !digits.only_takes() {
            let sparse = Splitter::new(digits, Vectors::widest()).map(Box::new).map(Self::Sparse);
            return sparse.or_else(|| Triples::new(digits).map(Self::Triples));
        }
        let lengths = digits.shrinks.iter().map(|[first, last]| last - first + 1);
        let plain = lengths.sum::<u64>().saturating_mul(cost::MARK);
        let sliding = cost::SLIDING_RANGE * (1 + digits.shrinks.len() as u64);
        let shifted = digits.shrinks.last().map_or(0, |&[_, last]| last / 64) + cost::HEAP;
        if plain <= sliding.min(shifted) {
            return None;
        }
        Some(match sliding <= shifted {
            true => Self::Sliding(Sliding::default()),
            false => Self::Shifted(Shifted::new(Vectors::widest())),
        })
    }
}

impl<'a> HeapSweep<'a> {
    pub fn new(digits: &'a Digits, is_misere: bool) -> Self {
        let method = match is_misere {
            true => Method::Misere(Mex::new()),
            #[cfg(feature = "full")]
            false if let Some(quicker) = Method::quicker(digits) => quicker,
            false => Method::Plain(Mex::new()),
        };
        Self { digits, cells: Cells::Bytes(Vec::new()), method }
    }

    pub fn len(&self) -> u64 {
        self.cells.len() as u64
    }

    /// What the sweep holds, in bytes.
    pub fn bytes(&self) -> u64 {
        self.cells.bytes()
            + match &self.method {
                Method::Plain(_) | Method::Misere(_) => 0,
                #[cfg(feature = "full")]
                Method::Sparse(splitter) => splitter.bytes(),
                #[cfg(feature = "full")]
                Method::Triples(triples) => triples.bytes(),
                #[cfg(feature = "full")]
                Method::Sliding(sliding) => sliding.bytes(),
                #[cfg(feature = "full")]
                Method::Shifted(shifted) => shifted.bytes(),
            }
    }

    pub fn extend_to(&mut self, len: u64, meter: &mut Meter<'_>) -> Result<()> {
        while self.len() < len {
            let mut solved = self.cells.len();
            let end = solved + (len - self.len()).min(STRIDE as u64) as usize;
            meter.hold(self.bytes())?;
            self.cells.resize(end, self.bytes() - self.cells.bytes(), meter)?;
            let outcome = (solved..end).try_for_each(|heap| {
                let code = self.solve(heap, meter)?;
                self.cells.set(heap, code, meter)?;
                meter.solved_one();
                solved += 1;
                Ok(())
            });
            self.cells.resize(solved, 0, meter)?;
            meter.reached(solved as u64);
            outcome?;
        }
        Ok(())
    }

    #[inline]
    fn solve(&mut self, heap: usize, meter: &mut Meter<'_>) -> Result<u32> {
        let (digits, cells) = (self.digits, &self.cells);
        let value = match &mut self.method {
            Method::Plain(mex) => {
                mark_options(digits, cells, heap, SOLVED, mex, meter)?;
                mex.least_missing()
            }
            Method::Misere(mex) => {
                mark_options(digits, cells, heap, SOLVED + 1, mex, meter)?;
                let can_leave_a_loss = mex.least_missing() > 0;
                // With that marked too, only a heap that has no move lacks an option that wins.
                mex.marker()(SOLVED);
                u32::from(can_leave_a_loss || mex.least_missing() == 1)
            }
            #[cfg(feature = "full")]
            Method::Sparse(splitter) => splitter.solve_next(meter)?.into(),
            #[cfg(feature = "full")]
            Method::Triples(triples) => triples.solve_next(digits, meter)?,
            #[cfg(feature = "full")]
            Method::Sliding(sliding) => sliding.solve(digits, cells, heap as u64, meter)?,
            #[cfg(feature = "full")]
            Method::Shifted(shifted) => shifted.solve(digits, cells, heap, meter)?,
        };
        if (heap as u64) < digits.least { Ok(EXCLUDED) } else { code_of(value) }
    }

    pub fn into_grid(self) -> Grid {
        Grid { size: Size::of(&[self.len()]), cells: self.cells }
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
    meter: &mut Meter<'_>,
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
        parts.into_iter().for_each(|parts| mark(parts.reduce(code_of_sum).unwrap_or(nothing)));
        marks += 2 + jump.parts.len();
    }
    let mut mark_pairs = |left: usize, may_be_equal: bool, beside: Code| {
        for small in 1..=(left - usize::from(!may_be_equal)) / 2 {
            mark(code_of_sum(code_of_sum(cells.get(small), cells.get(left - small)), beside));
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
    use super::*;
    use crate::game::Game;

    fn digits(rules: &str) -> Digits {
        let game = Game::hexadecimal(rules).or_else(|_| rules.parse()).unwrap();
        let Shape::Heaps(heaps) = game.shape() else { panic!("{rules} is a heap game") };
        heaps.digits()
    }

    fn swept(digits: &Digits, method: Method, len: u64) -> Cells {
        let mut sweep = HeapSweep { method, ..HeapSweep::new(digits, false) };
        sweep.extend_to(len, &mut Meter::for_tests()).unwrap();
        sweep.cells
    }

    #[test]
    fn the_sparse_method_matches_plain_marking_on_every_processor_level() {
        let games = ["0.6", "0.007", "0.104", "0.376", "4.064", "0.00000074", "grundy"];
        let unequal_among_others =
            "n -> a, n-k-a for k in {1, 4} for a in 0..n if 2*a < n-k; n -> n-3";
        for rules in games.into_iter().chain([unequal_among_others]) {
            let digits = &digits(rules);
            let expected = swept(digits, Method::Plain(Mex::new()), 14_000);
            for vectors in Vectors::available() {
                let method = Method::Sparse(Box::new(Splitter::new(digits, vectors).unwrap()));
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
            let expected = swept(digits, Method::Plain(Mex::new()), 13_000);
            let shifted = Vectors::available().map(Shifted::new).map(Method::Shifted);
            for method in shifted.chain([Method::Sliding(Sliding::default())]) {
                assert!(swept(digits, method, 13_000) == expected, "{rules}");
            }
        }
    }

    #[test]
    fn the_sets_of_pairs_match_plain_marking() {
        for code in ["0.8", "0.F6", "0.28", "0.205200C", "C.0F", "0.FFF"] {
            let digits = &digits(code);
            let method = Method::Triples(Triples::new(digits).unwrap());
            assert!(swept(digits, method, 500) == swept(digits, Method::Plain(Mex::new()), 500));
        }
    }
}

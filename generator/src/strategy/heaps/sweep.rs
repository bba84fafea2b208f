//! Solves the heaps of a take-and-break game in order, as far as is asked.

#[cfg(feature = "full")]
use super::splits::Splitter;
use crate::error::Result;
use crate::game::heaps::Digits;
use crate::meter::Meter;
#[cfg(feature = "full")]
use crate::simd::Vectors;
use crate::space::Size;
use crate::strategy::mex::Mex;
use crate::table::grid::{Cells, EXCLUDED, Grid, SOLVED, code_of, code_of_sum};

/// Heaps solved between looks at the limits.
const STRIDE: usize = 1024;

pub(crate) struct HeapSweep<'a> {
    digits: &'a Digits,
    /// The heaps solved so far. They stay valid after an error.
    pub cells: Cells,
    method: Method,
}

enum Method {
    /// Marks every option.
    Plain(Mex),
    #[cfg(feature = "full")]
    Sparse(Box<Splitter>),
}

impl<'a> HeapSweep<'a> {
    /// The game must not have the move `any_smaller`.
    pub fn new(digits: &'a Digits) -> Self {
        let method = Method::Plain(Mex::new());
        #[cfg(feature = "full")]
        let method =
            Splitter::new(digits, Vectors::widest()).map(Box::new).map_or(method, Method::Sparse);
        Self { digits, cells: Cells::Bytes(Vec::new()), method }
    }

    pub fn len(&self) -> u64 {
        self.cells.len() as u64
    }

    /// What the sweep holds, in bytes.
    pub fn bytes(&self) -> u64 {
        match &self.method {
            Method::Plain(_) => self.cells.bytes(),
            #[cfg(feature = "full")]
            Method::Sparse(splitter) => self.cells.bytes() + splitter.bytes(),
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
        let value = match &mut self.method {
            #[cfg(feature = "full")]
            Method::Sparse(splitter) => splitter.solve_next(meter)?.into(),
            Method::Plain(mex) => plain(self.digits, &self.cells, heap, mex, meter)?,
        };
        if (heap as u64) < self.digits.least { Ok(EXCLUDED) } else { code_of(value) }
    }

    pub fn into_grid(self) -> Grid {
        Grid { size: Size::of(&[self.len()]), cells: self.cells }
    }
}

#[inline]
fn plain(
    digits: &Digits,
    cells: &Cells,
    heap: usize,
    mex: &mut Mex,
    meter: &mut Meter<'_>,
) -> Result<u32> {
    mex.clear();
    let mut mark = mex.marker();
    let mut steps = 60;
    if digits.clears.binary_search(&(heap as u64)).is_ok() {
        mark(SOLVED);
    }
    for &take in digits.shrinks.iter().take_while(|&&take| take < heap as u64) {
        mark(cells.get(heap - take as usize));
        steps += 3;
    }
    for &(take, may_be_equal) in digits.splits.iter().take_while(|(take, _)| *take < heap as u64) {
        let left = heap - take as usize;
        for small in 1..=(left - usize::from(!may_be_equal)) / 2 {
            mark(code_of_sum(cells.get(small), cells.get(left - small)));
        }
        steps += 2 * left as u64;
    }
    drop(mark);
    meter.spend(steps)?;
    Ok(mex.least_missing())
}

#[cfg(all(test, feature = "full"))]
mod tests {
    use super::*;
    use crate::game::{Game, Shape};

    #[test]
    fn the_sparse_method_matches_plain_marking_on_every_processor_level() {
        let games = ["0.6", "0.007", "0.104", "0.376", "4.064", "0.00000074", "grundy"];
        let unequal_among_others =
            "n -> a, n-k-a for k in {1, 4} for a in 0..n if 2*a < n-k; n -> n-3";
        for name in games.into_iter().chain([unequal_among_others]) {
            let game: Game = name.parse().unwrap();
            let Shape::Heaps(heaps) = game.shape() else { panic!("{name} is a heap game") };
            let digits = heaps.digits();
            let sweep = |method| {
                let mut sweep = HeapSweep { method, ..HeapSweep::new(&digits) };
                let mut meter = Meter::for_tests();
                sweep.extend_to(14_000, &mut meter).unwrap();
                sweep.cells
            };
            let expected = sweep(Method::Plain(Mex::new()));
            for vectors in Vectors::available() {
                let splitter = Splitter::new(&digits, vectors).unwrap();
                assert!(
                    sweep(Method::Sparse(Box::new(splitter))) == expected,
                    "{name} {vectors:?}"
                );
            }
        }
    }
}

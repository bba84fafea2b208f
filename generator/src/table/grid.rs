//! A box of values, each stored in as few bytes as the largest needs.

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::meter::{Meter, out_of_memory};
use crate::base::space::Size;

/// What a cell holds: one of these states, or a value plus [`SOLVED`].
pub(crate) type Code = u32;
/// Zero, so that memory which is never touched is never really allocated.
pub(crate) const UNKNOWN: Code = 0;
/// On the recursion's stack, waiting for its options.
pub(crate) const OPEN: Code = 1;
pub(crate) const EXCLUDED: Code = 2;
pub(crate) const SOLVED: Code = 3;

#[inline(always)]
pub(crate) fn value_of(code: Code) -> Option<u32> {
    code.checked_sub(SOLVED)
}

#[inline(always)]
pub(crate) fn code_of(value: u32) -> Result<Code> {
    (value.checked_add(SOLVED))
        .ok_or_else(|| Error::new(ErrorKind::FixedLimit, "a stored value does not fit 32 bits"))
}

/// `UNKNOWN` unless both parts are solved.
#[inline(always)]
pub(crate) fn code_of_sum(first: Code, second: Code) -> Code {
    if first.min(second) < SOLVED {
        UNKNOWN
    } else {
        ((first - SOLVED) ^ (second - SOLVED)) + SOLVED
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cells {
    Bytes(Vec<u8>),
    Halves(Vec<u16>),
    Words(Vec<u32>),
}

/// Compiles `$body` once for each width of cell.
macro_rules! each_width {
    ($cells:expr, $each:ident => $body:expr) => {
        match $cells {
            $crate::table::grid::Cells::Bytes($each) => $body,
            $crate::table::grid::Cells::Halves($each) => $body,
            $crate::table::grid::Cells::Words($each) => $body,
        }
    };
}
pub(crate) use each_width;

#[inline(always)]
pub(crate) fn widen(cell: impl Into<Code>) -> Code {
    cell.into()
}

impl Cells {
    pub fn len(&self) -> usize {
        each_width!(self, cells => cells.len())
    }

    pub fn bytes(&self) -> u64 {
        each_width!(self, cells => size_of_val(&cells[..]) as u64)
    }

    #[inline]
    pub fn get(&self, index: usize) -> Code {
        each_width!(self, cells => widen(cells[index]))
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, code: Code, meter: &Meter<'_>) -> Result<()> {
        match self {
            Self::Bytes(cells) if code <= 0xff => cells[index] = code as u8,
            Self::Halves(cells) if code <= 0xffff => cells[index] = code as u16,
            Self::Words(cells) => cells[index] = code,
            _ => return self.widen_and_set(index, code, meter),
        }
        Ok(())
    }

    #[cold]
    fn widen_and_set(&mut self, index: usize, code: Code, meter: &Meter<'_>) -> Result<()> {
        // The old cells and the new are held together.
        meter.hold(self.bytes() * 3)?;
        match self {
            Self::Bytes(cells) => *self = Self::Halves(widened(cells)?),
            Self::Halves(cells) => *self = Self::Words(widened(cells)?),
            Self::Words(_) => {}
        }
        self.set(index, code, meter)
    }

    /// Cuts the cells to `len`, or adds unknown ones, while `beside` bytes are held elsewhere.
    pub fn resize(&mut self, len: usize, beside: u64, meter: &Meter<'_>) -> Result<()> {
        let extra = len.saturating_sub(self.len());
        each_width!(self, cells => {
            meter.reserve(cells, extra, beside)?;
            cells.resize(len, 0);
        });
        Ok(())
    }
}

pub(crate) fn zeroed<T: Clone + Default>(len: u64) -> Result<Vec<T>> {
    let refusal = || out_of_memory(len.saturating_mul(size_of::<T>() as u64));
    let len = usize::try_from(len).map_err(|_| refusal())?;
    // `vec!` gets untouched zero pages but aborts on failure, so ask politely first.
    let mut trial = Vec::<T>::new();
    trial.try_reserve_exact(len).map_err(|_| refusal())?;
    drop(std::hint::black_box(trial));
    Ok(vec![T::default(); len])
}

fn widened<N: Copy + Default + PartialEq, W: Clone + Default + From<N>>(
    narrow: &[N],
) -> Result<Vec<W>> {
    let mut wide = zeroed(narrow.len() as u64)?;
    for (wide, &narrow) in wide.iter_mut().zip(narrow) {
        if narrow != N::default() {
            *wide = narrow.into();
        }
    }
    Ok(wide)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    pub size: Size,
    pub cells: Cells,
}

impl Grid {
    pub fn unknown(size: Size, meter: &Meter<'_>) -> Result<Self> {
        meter.hold(size.volume())?;
        let cells = Cells::Bytes(zeroed(size.volume())?);
        Ok(Self { size, cells })
    }

    /// A grid of what `value` gives, where `None` excludes a position.
    pub fn tabulate(
        size: Size,
        meter: &Meter<'_>,
        mut value: impl FnMut(&[u64]) -> Option<u32>,
    ) -> Result<Self> {
        let mut grid = Self::unknown(size, meter)?;
        size.each(|index, position| {
            grid.cells.set(index, value(position).map_or(Ok(EXCLUDED), code_of)?, meter)
        })?;
        Ok(grid)
    }

    /// `None` outside the grid, and where a position is excluded.
    #[inline(always)]
    pub fn value(&self, position: &[u64]) -> Option<u32> {
        value_of(self.cells.get(self.size.index(position)?))
    }

    pub fn values(&self) -> impl ExactSizeIterator<Item = Option<u32>> + Clone {
        (0..self.cells.len()).map(|index| value_of(self.cells.get(index)))
    }

    pub fn max_value(&self) -> Option<u32> {
        each_width!(&self.cells, cells => value_of(widen(cells.iter().copied().max()?)))
    }

    /// Turns every value above 0 into 1.
    pub fn reduce_to_outcomes(&mut self) {
        each_width!(&mut self.cells, cells => {
            cells.iter_mut().for_each(|cell| *cell = (*cell).min((SOLVED + 1) as _));
        });
    }
}

//! A box of values, each stored in as few bytes as the largest needs.

use crate::base::{Counted, Error, ErrorKind, Meter, Result, Room, Size};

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

/// A value that does not fit becomes one that a grid refuses.
pub(crate) fn narrowed(value: u128) -> u32 {
    value.try_into().unwrap_or(u32::MAX)
}

/// `UNKNOWN` unless all the parts are solved.
#[inline(always)]
pub(crate) fn code_of_sum(parts: impl IntoIterator<Item = Code>) -> Code {
    let add =
        |(sum, least): (Code, Code), code: Code| (sum ^ code.wrapping_sub(SOLVED), least.min(code));
    let (sum, least) = parts.into_iter().fold((0, SOLVED), add);
    if least < SOLVED { UNKNOWN } else { sum + SOLVED }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cells {
    Bytes(Counted<u8>),
    Halves(Counted<u16>),
    Words(Counted<u32>),
}

/// Compiles `$body` once for each width of cell.
macro_rules! each_width {
    ($cells:expr, $each:ident => $body:expr) => {
        match $cells {
            $crate::table::Cells::Bytes($each) => $body,
            $crate::table::Cells::Halves($each) => $body,
            $crate::table::Cells::Words($each) => $body,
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

    #[inline]
    pub fn get(&self, index: usize) -> Code {
        each_width!(self, cells => widen(cells[index]))
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, code: Code, meter: &Meter) -> Result<()> {
        match self {
            Self::Bytes(cells) if code <= 0xff => cells[index] = code as u8,
            Self::Halves(cells) if code <= 0xffff => cells[index] = code as u16,
            Self::Words(cells) => cells[index] = code,
            _ => return self.widen_and_set(index, code, meter),
        }
        Ok(())
    }

    #[cold]
    fn widen_and_set(&mut self, index: usize, code: Code, meter: &Meter) -> Result<()> {
        match self {
            Self::Bytes(cells) => *self = Self::Halves(widened(cells, &meter.room)?),
            Self::Halves(cells) => *self = Self::Words(widened(cells, &meter.room)?),
            Self::Words(_) => {}
        }
        self.set(index, code, meter)
    }

    /// Cuts the cells to `len`, or adds unknown ones.
    pub fn resize(&mut self, len: usize, meter: &Meter) -> Result<()> {
        let extra = len.saturating_sub(self.len());
        each_width!(self, cells => {
            meter.room.reserve(cells, extra)?;
            cells.resize(len, 0);
        });
        Ok(())
    }

    /// Stops counting their memory.
    pub fn release(&mut self) {
        each_width!(self, cells => cells.release());
    }
}

impl Default for Cells {
    fn default() -> Self {
        Self::Bytes(Counted::default())
    }
}

fn widened<N: Copy + Default + PartialEq, W: Clone + Default + From<N>>(
    narrow: &[N],
    room: &Room,
) -> Result<Counted<W>> {
    let mut wide = room.zeroed(narrow.len() as u64)?;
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
    pub fn unknown(size: Size, meter: &Meter) -> Result<Self> {
        Ok(Self { size, cells: Cells::Bytes(meter.room.zeroed(size.volume())?) })
    }

    /// A finished grid of what `value` gives, where `None` excludes a position.
    pub fn tabulate(
        size: Size,
        meter: &Meter,
        value: &mut dyn FnMut(&[u64]) -> Option<u32>,
    ) -> Result<Self> {
        let mut grid = Self::unknown(size, meter)?;
        size.each(|index, position| {
            grid.cells.set(index, value(position).map_or(Ok(EXCLUDED), code_of)?, meter)
        })?;
        grid.cells.release();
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

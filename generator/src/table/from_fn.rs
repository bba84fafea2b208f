//! A table of values that come from no game.

use std::sync::Arc;

use super::dense::Dense;
use super::grid::{Grid, SOLVED, narrowed};
use super::{Maker, Table};
use crate::base::{Error, ErrorKind, Limits, MAX_DIMENSIONS, Result, Size, plain_names, spell};

const LARGEST: u32 = u32::MAX - SOLVED;

impl Table {
    /// The table of any function of 1 to 8 integers, each from 0 to one less than its side of
    /// `size`. It is packed and emitted as a game's table is.
    ///
    /// `value` returns a `u64`, or an `Option<u64>` if some arguments have no value. `description`
    /// is quoted in the emitted comment.
    ///
    /// # Errors
    ///
    /// If a side is 0, the size is past the default of
    /// [`max_positions`](crate::Solver::max_positions), or a value is 2^32 - 3 or more.
    ///
    /// ```
    /// use pregame_generator::Table;
    ///
    /// let table = Table::from_fn("king moves from a to b", [64, 64], |[a, b]| {
    ///     (a / 8).abs_diff(b / 8).max((a % 8).abs_diff(b % 8))
    /// })?;
    /// assert_eq!((table.get([0, 63]), table.bytes()), (Some(7), 2048));
    /// assert!(table.rust("distance")?.to_string().contains("fn distance(x: u64, y: u64)"));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn from_fn<const N: usize, V: Into<Option<u64>>>(
        description: &str,
        size: [u64; N],
        mut value: impl FnMut([u64; N]) -> V,
    ) -> Result<Self> {
        Self::tabulate(description, &size, &mut |position| {
            let mut arguments = [0; N];
            arguments.copy_from_slice(position);
            value(arguments).into()
        })
    }

    fn tabulate(
        description: &str,
        sides: &[u64],
        value: &mut dyn FnMut(&[u64]) -> Option<u64>,
    ) -> Result<Self> {
        if !(1..=MAX_DIMENSIONS).contains(&sides.len()) {
            let message =
                format!("a table has 1 to {MAX_DIMENSIONS} coordinates, not {}", sides.len());
            return Err(Error::argument(message));
        }
        let (size, meter) = (Size::checked(sides, sides.len())?, Limits::DEFAULT.meter());
        let mut too_large = None;
        let grid = Grid::tabulate(size, &meter, &mut |position| {
            let value = value(position)?;
            if value > LARGEST.into() {
                too_large = Some(format!("the value at {} is {value}", spell(position)));
            }
            Some(narrowed(value.into()))
        });
        if let Some(fault) = too_large {
            let message = format!("{fault}, but a table holds none above {LARGEST}");
            return Err(Error::new(ErrorKind::FixedLimit, message));
        }
        let maker = Maker::Call(format!("Table::from_fn(description, {sides:?}, value)"));
        let (meaning, source) = ("The value of a function, from a table.", description.to_owned());
        let layout = Arc::new(Dense::Cells(grid?));
        let arguments = plain_names(sides.len()).to_vec();
        // No call could raise a limit on packing it, so only the machine sets one.
        Ok(Self { meaning, source, layout, arguments, maker, packing: None, room: u64::MAX })
    }
}

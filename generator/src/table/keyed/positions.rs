//! Positions as keys, and a box as a map from them.

use super::Keyed;
use crate::base::Result;
use crate::emit::Operator::{Or, ShiftLeft, Subtract};
use crate::emit::{Accessor, Expr, Others, Variable, apply};
use crate::table::source::room_to_pack;
use crate::table::{Packing, Table};

/// The least and the greatest value of each coordinate.
pub(crate) struct KeyFields(pub Vec<[u64; 2]>);

impl KeyFields {
    pub fn widths(&self) -> impl Iterator<Item = u32> {
        self.0.iter().map(|[least, most]| u64::BITS - (most - least).leading_zeros())
    }

    /// The coordinates side by side, if their widths add up to at most 64. It keeps their order.
    pub fn key(&self, position: &[u64]) -> u64 {
        let fields = position.iter().zip(&self.0).zip(self.widths());
        fields.fold(0, |key, ((at, [least, _]), width)| key.unbounded_shl(width) | (at - least))
    }

    pub fn key_expr(&self, arguments: &[Variable]) -> Expr {
        let fields = arguments.iter().zip(&self.0).zip(self.widths()).filter(|field| field.1 > 0);
        fields.fold(Expr::Constant(0), |key, ((&at, &[least, _]), width)| {
            key.then(ShiftLeft, u64::from(width)).then(Or, apply(at, Subtract, least))
        })
    }
}

/// Looking for shared blocks takes about a second for every few million cells.
const MOST_SHARED_CELLS: u64 = 1 << 26;

impl Table {
    /// Chooses between the fastest emitted code and the smallest. The answers are the same.
    ///
    /// A size is the fastest by default: a plain array. It stays one if that is also the smallest,
    /// or has more than 2^26 positions. The positions that play can reach are the smallest by
    /// default. A proved pattern has one form.
    ///
    /// Finding the smallest takes about 25 bytes a position. If that is more than both a gigabyte
    /// and the limit that the table was solved under, emitting it fails.
    ///
    /// ```
    /// use pregame_generator::{Packing, Table};
    ///
    /// let table = Table::from_fn("a chessboard", [256, 256], |[x, y]| (x / 32 + y / 32) % 2)?;
    /// assert_eq!(table.bytes(), 8192);
    /// assert!(table.packing(Packing::Smallest).bytes() < 100);
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    #[must_use]
    pub fn packing(self, packing: Packing) -> Self {
        Self { packing: Some(packing), ..self }
    }
}

/// A box as a keyed map, if the smallest table was asked for and that is smaller than a plain array.
pub(crate) fn shared_blocks(table: &Table) -> Result<Option<Accessor>> {
    let size = table.layout.size().filter(|size| size.volume() <= MOST_SHARED_CELLS);
    let (Some(size), Some(Packing::Smallest)) = (size, table.packing) else { return Ok(None) };
    let others = match table.layout.stored().flatten().count() as u64 {
        0 => return Ok(None),
        len if len < size.volume() => Others::Absent,
        _ => Others::Anything,
    };
    let fields = KeyFields(size.sides().iter().map(|side| [0, side - 1]).collect());
    let cells = size.points().zip(table.layout.stored());
    let mut pairs =
        cells.filter_map(|(position, value)| Some((fields.key(&position), value?.into())));
    let keyed = Keyed::of(&mut pairs, others, Packing::Smallest, &room_to_pack(table.room))
        .map_err(|it| it.during("packing the table in the fewest bytes"))?;
    let mut plan = Accessor::new(&table.arguments);
    plan.within(size);
    plan.bind("key", fields.key_expr(&plan.arguments));
    plan.lookup.result = plan.keyed(keyed);
    Ok(((plan.data.bytes.len() as u64) < table.plain_bytes()).then_some(plan))
}

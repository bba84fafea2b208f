//! The lookups that make a key of a position's coordinates.

use super::keyed::folded;
use crate::base::space::{MAX_DIMENSIONS, plain_names};
use crate::emit::accessor::{Accessor, Function, View};
use crate::emit::expr::Operator::{
    Above, Add, Below, Differs, Divide, Equal, Or, Remainder, Scramble, ShiftLeft, Subtract, Xor,
};
use crate::emit::expr::{Expr, Variable, apply, read, select};
use crate::emit::statement::Statement;
use crate::table::export::entry_of;
use crate::table::keyed::{Keyed, MIXERS, Others};
use crate::table::packed::{Packed, width_of};
use crate::table::reached::Reached;
use crate::table::{Packing, Table};

/// Looking for shared blocks takes about 50 bytes a cell.
const MOST_SHARED_CELLS: u64 = 1 << 26;

const COLUMNS: [Variable; MAX_DIMENSIONS] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];

/// The least and the greatest value of each coordinate.
struct Ranges(Vec<[u64; 2]>);

impl Ranges {
    fn widths(&self) -> impl Iterator<Item = u32> {
        self.0.iter().map(|[least, most]| u64::BITS - (most - least).leading_zeros())
    }

    /// The coordinates side by side, if their widths add up to at most 64. It keeps their order.
    fn key(&self, position: &[u64]) -> u64 {
        let fields = position.iter().zip(&self.0).zip(self.widths());
        fields.fold(0, |key, ((at, [least, _]), width)| key.unbounded_shl(width) | (at - least))
    }

    fn key_expr(&self, arguments: &[Variable]) -> Expr {
        let fields = arguments.iter().zip(&self.0).zip(self.widths()).filter(|field| field.1 > 0);
        fields.fold(Expr::Constant(0), |key, ((&at, &[least, _]), width)| {
            key.then(ShiftLeft, u64::from(width)).then(Or, apply(at, Subtract, least))
        })
    }
}

/// A key for a position whose coordinates do not fit in one.
fn hash(position: &[u64], seed: u64) -> u64 {
    position.iter().fold(seed, |key, at| {
        let key = (key ^ at).wrapping_mul(MIXERS[2]);
        key ^ key >> 32
    })
}

impl Accessor {
    /// A box as a keyed map, if that was asked for and takes less than `bytes`.
    pub(super) fn shared_blocks(table: &Table, bytes: u64) -> Option<Self> {
        let size = table.layout.size().filter(|size| size.volume() <= MOST_SHARED_CELLS)?;
        if table.packing != Some(Packing::Smallest) {
            return None;
        }
        let ranges = Ranges(size.sides().iter().map(|side| [0, side - 1]).collect());
        let cells = size.points().zip(table.layout.stored());
        let (keys, values): (Vec<_>, Vec<_>) =
            cells.filter_map(|(position, value)| Some((ranges.key(&position), value?))).unzip();
        let others = match keys.len() as u64 {
            0 => return None,
            len if len < size.volume() => Others::Absent,
            _ => Others::Anything,
        };
        let mut plan = Self::new(plain_names(size.sides().len()));
        plan.within(size);
        plan.bind("key", ranges.key_expr(plan.arguments));
        plan.lookup.result = plan.keyed(Keyed::of(&keys, &values, others, Packing::Smallest));
        ((plan.data.bytes.len() as u64) < bytes).then_some(plan)
    }

    /// Gives the entry of a reached position, and adds the views of its outcome and distance.
    pub(super) fn reached(&mut self, reached: &Reached, packing: Option<Packing>) -> Expr {
        self.needs_narrow_arguments = true;
        self.views = views();
        let packing = packing.unwrap_or(Packing::Smallest);
        let range = |axis| {
            let along = || reached.positions().map(|position| position[axis]);
            [along().min().unwrap_or(0), along().max().unwrap_or(0)]
        };
        let ranges = Ranges((0..self.arguments.len()).map(range).collect());
        let entries: Vec<u32> = reached.codes.iter().map(|&code| entry_of(code)).collect();
        if ranges.widths().sum::<u32>() > u64::BITS {
            let rows = self.rows(reached, packing);
            let bits = packing.width(entries.iter().copied().max().unwrap_or(0).into());
            self.data.add("entries", Packed::of(bits, rows.iter().map(|&row| entries[row].into())));
            return read("entries", "row");
        }
        for (&argument, &[least, most]) in self.arguments.iter().zip(&ranges.0) {
            let ends = [
                (least == most, Differs, least),
                (0 < least && least < most, Below, least),
                (least < most && most < u64::MAX, Above, most),
            ];
            self.refuse(ends.iter().filter(|it| it.0).map(|it| apply(argument, it.1, it.2)));
        }
        self.bind("key", ranges.key_expr(self.arguments));
        let keys: Vec<u64> = reached.positions().map(|position| ranges.key(position)).collect();
        self.keyed(Keyed::of(&keys, &entries, Others::Absent, packing))
    }

    /// Finds `row` by the position's hash, and compares each coordinate with the stored one. Gives
    /// the position in each row.
    fn rows(&mut self, reached: &Reached, packing: Packing) -> Vec<usize> {
        let mut seed = MIXERS[0];
        let (keys, rows): (Vec<u64>, Vec<usize>) = loop {
            let mut hashed: Vec<_> =
                reached.positions().map(|it| hash(it, seed)).zip(0..).collect();
            hashed.sort_unstable();
            if hashed.windows(2).all(|pair| pair[0].0 != pair[1].0) {
                break hashed.into_iter().unzip();
            }
            seed = hash(&[1], seed);
        };
        self.bind("key", seed);
        for &argument in self.arguments {
            self.set("key", apply("key", Xor, argument));
            self.set("key", apply("key", Scramble, MIXERS[2]));
            self.set("key", folded("key", 32));
        }
        let numbers: Vec<u32> = (0..keys.len() as u32).collect();
        let row = self.keyed(Keyed::of(&keys, &numbers, Others::Absent, packing));
        self.bind("row", row);
        for (axis, (&argument, column)) in self.arguments.iter().zip(COLUMNS).enumerate() {
            let along = rows.iter().map(|&row| reached.position(row)[axis]);
            self.data.add(column, Packed::of(width_of(along.clone().max().unwrap_or(0)), along));
            self.refuse([read(column, "row").then(Differs, argument)]);
        }
        rows
    }
}

/// They undo [`entry_of`].
fn views() -> Vec<View> {
    let is_draw = || apply("entry", Equal, 0);
    let outcome = select(is_draw(), 2, apply("entry", Add, 1).then(Remainder, 2));
    let distance = apply("entry", Subtract, 1).then(Divide, 2);
    let meaning = "The moves left when the winner hurries and the loser delays. A draw has none.";
    vec![
        View {
            suffix: "",
            meaning: None,
            function: Function { body: Vec::new(), result: outcome },
        },
        View {
            suffix: "_distance",
            meaning: Some(meaning),
            function: Function {
                body: vec![Statement::Outside(vec![is_draw()])],
                result: distance,
            },
        },
    ]
}

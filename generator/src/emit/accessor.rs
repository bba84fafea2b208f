//! The function that reads a table, planned once for all languages.

use super::comment::Comment;
use super::expr::Operator::{Add, AtLeast, Below, Cross, Divide, Multiply, Remainder, Subtract};
use super::expr::{Block, Expr, Variable, apply, assign, select};
use crate::space::plain_names;
use crate::table::bits::Bits;
use crate::table::forms::{Cone, Periodic, Repeat};
use crate::table::grid::Grid;
use crate::table::packed::Format;
use crate::table::{Layout, Table};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Accessor {
    pub comment: Comment,
    pub arguments: &'static [Variable],
    /// If any of these holds, the position has no value.
    pub outside: Vec<Expr>,
    /// Which stored value to read.
    pub index: Block,
    pub format: Format,
    pub data: Vec<u8>,
    pub growth: Option<Growth>,
}

/// For values that grow without bound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Growth {
    /// What to add to the stored value.
    pub rise: Expr,
    /// The first heap whose value does not fit 64 bits, if there is one.
    pub first_too_large: Option<u64>,
}

impl Accessor {
    pub fn of(table: &Table) -> Self {
        let arguments = plain_names(table.layout.dimensions());
        let (mut outside, mut growth) = (Vec::new(), None);
        let index = match &table.layout {
            Layout::Dense(Grid { size, .. }) | Layout::Bits(Bits { size, .. }) => {
                let mut index = Expr::Constant(0);
                for (&argument, &side) in arguments.iter().zip(size.sides()) {
                    outside.push(apply(argument, AtLeast, side));
                    index = apply(apply(index, Multiply, side), Add, argument);
                }
                Block::Value(index)
            }
            Layout::Periodic(periodic) => {
                growth = (periodic.saltus > 0).then(|| Growth::of(periodic));
                Block::Value(reduce("n", periodic.repeat))
            }
            Layout::Fold(fold) => {
                let mut index = descend(&fold.root, &mut 0);
                for (&argument, least) in arguments.iter().zip(fold.corner) {
                    outside.extend((least > 0).then(|| apply(argument, Below, least)));
                    index = assign(argument, apply(argument, Subtract, least), index);
                }
                index
            }
        };
        let format = Format::of(&table.layout);
        Self {
            comment: Comment::of(table),
            arguments,
            outside,
            index,
            format,
            data: format.pack(&table.layout),
            growth,
        }
    }

    /// Whether some positions have no value.
    pub fn is_partial(&self) -> bool {
        !self.outside.is_empty() || self.format.hole.is_some()
    }

    pub fn uses(&self, argument: Variable) -> bool {
        let rise = self.growth.as_ref().map(|growth| &growth.rise);
        self.index.uses(argument) || self.outside.iter().chain(rise).any(|expr| expr.uses(argument))
    }
}

impl Growth {
    fn of(periodic: &Periodic) -> Self {
        let Repeat { start, period } = periodic.repeat;
        let laps = apply(apply("n", Subtract, start), Divide, period);
        let mut rise = apply(laps, Multiply, periodic.saltus);
        if start > 0 {
            rise = select(apply("n", Below, start), 0, rise);
        }
        // The proved patterns grow as the heap does, so only the last period can overflow.
        let is_too_large = |&heap: &u64| periodic.value(heap) > Some(u64::MAX.into());
        let first_too_large = (u64::MAX - period..=u64::MAX).find(is_too_large);
        Self { rise, first_too_large }
    }
}

fn reduce(place: Variable, Repeat { start, period }: Repeat) -> Expr {
    let past = apply(apply(place, Subtract, start), Remainder, period);
    if start == 0 {
        return past;
    }
    select(apply(place, Below, start), place, apply(start, Add, past))
}

/// The lookup of [`Cone::locate`], with `x` and `y` as its `a` and `b`.
fn descend(cone: &Cone, stored: &mut u64) -> Block {
    match cone {
        Cone::Split(cones) => {
            let first = assign("x", apply("x", Cross, "y"), descend(&cones[0], stored));
            let second = assign("y", apply("y", Cross, "x"), descend(&cones[1], stored));
            Block::If(apply("x", AtLeast, "y"), Box::new([first, second]))
        }
        Cone::Leaf(leaf) => {
            let [along_x, along_y] = leaf.repeats;
            let term = |name: Variable, repeat: Repeat| match repeat.len() {
                1 => Expr::Constant(0),
                _ => name.into(),
            };
            let row = apply(*stored, Add, apply(term("x", along_x), Multiply, along_y.len()));
            let index = Block::Value(apply(row, Add, term("y", along_y)));
            *stored += leaf.values.size.volume();
            assign("x", reduce("x", along_x), assign("y", reduce("y", along_y), index))
        }
    }
}

//! The lookup of a quadrant that is cut into periodic sectors.

use super::heaps::reduce;
use crate::emit::accessor::Accessor;
use crate::emit::expr::Operator::{Add, AtLeast, Below, Cross, Multiply, Subtract};
use crate::emit::expr::{Expr, Variable, apply};
use crate::emit::statement::{Block, assign, branch};
use crate::table::Layout;
use crate::table::forms::{Cone, Fold, Repeat};

impl Accessor {
    pub(super) fn fold(&mut self, layout: &Layout, fold: &Fold) -> Expr {
        let (mut index, mut outside) = (descend(&fold.root, &mut 0), Vec::new());
        for (&argument, least) in self.arguments.iter().zip(fold.corner) {
            outside.extend((least > 0).then(|| apply(argument, Below, least)));
            index = assign(argument, apply(argument, Subtract, least), index);
        }
        self.refuse(outside);
        self.cell(layout, index)
    }
}

/// The lookup of [`Cone::locate`], with `x` and `y` as its `a` and `b`.
fn descend(cone: &Cone, stored: &mut u64) -> Block {
    match cone {
        Cone::Split(cones) => {
            let first = assign("x", apply("x", Cross, "y"), descend(&cones[0], stored));
            let second = assign("y", apply("y", Cross, "x"), descend(&cones[1], stored));
            branch(apply("x", AtLeast, "y"), first, second)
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

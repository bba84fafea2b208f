//! A quadrant that is cut by rays into periodic sectors.

use super::grid::Grid;
use super::layout::{PatternLayout, Stored};
use super::periodic::{Repeat, reduce};
use super::{Layout, Packing, summary};
use crate::base::{Result, Room, count_of, spell};
use crate::emit::Operator::{Add, AtLeast, Below, Cross, Multiply, Subtract};
use crate::emit::{Accessor, Block, Expr, Variable, apply, assign, branch};

/// The values of a quadrant, which is cut by rays from its corner into periodic sectors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fold {
    /// The least coordinates on the board.
    pub corner: [u64; 2],
    pub root: Cone,
}

/// The points `a*u + b*v` for whole `a, b >= 0`, where the rays `u` and `v` have determinant 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cone {
    Leaf(Leaf),
    /// The cones `(u, u+v)` and `(u+v, v)`. The first takes the points on `u+v`.
    Split(Box<[Cone; 2]>),
}

/// A cone whose values repeat in `a` and, separately, in `b`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Leaf {
    pub repeats: [Repeat; 2],
    /// The value at `(a, b)`, for those that the repeats reduce to.
    pub values: Grid,
}

pub(crate) type Ray = [u64; 2];

pub(crate) const QUADRANT: [Ray; 2] = [[1, 0], [0, 1]];

pub(crate) fn halves([u, v]: [Ray; 2]) -> [[Ray; 2]; 2] {
    let middle = [u[0] + v[0], u[1] + v[1]];
    [[u, middle], [middle, v]]
}

/// Where the lookup sends a point.
pub(crate) struct Place<'a> {
    pub leaf: &'a Leaf,
    pub rays: [Ray; 2],
    /// The point's `a` and `b` in that leaf.
    pub along: [u64; 2],
}

impl Place<'_> {
    #[inline]
    pub fn value(&self) -> Option<u32> {
        let [a, b] = [0, 1].map(|ray| self.leaf.repeats[ray].reduce(self.along[ray]));
        self.leaf.values.value(&[a, b])
    }
}

impl Cone {
    /// Follows a point down from the quadrant.
    #[inline]
    pub fn locate(&self, [mut a, mut b]: [u64; 2]) -> Place<'_> {
        let (mut cone, mut rays) = (self, QUADRANT);
        loop {
            let along = [a, b];
            match cone {
                Self::Leaf(leaf) => return Place { leaf, rays, along },
                Self::Split(cones) if a >= b => {
                    (cone, rays, a) = (&cones[0], halves(rays)[0], a - b)
                }
                Self::Split(cones) => (cone, rays, b) = (&cones[1], halves(rays)[1], b - a),
            }
        }
    }

    /// The leaves of the quadrant with their rays, from the x axis round to the y axis.
    pub fn leaves(&self) -> Vec<(&Leaf, [Ray; 2])> {
        let (mut leaves, mut pending) = (Vec::new(), vec![(self, QUADRANT)]);
        while let Some((cone, rays)) = pending.pop() {
            match cone {
                Self::Leaf(leaf) => leaves.push((leaf, rays)),
                Self::Split(cones) => pending.extend(cones.iter().zip(halves(rays)).rev()),
            }
        }
        leaves
    }
}

impl Fold {
    /// `None` for an excluded position.
    pub fn value(&self, [x, y]: [u64; 2]) -> Option<u32> {
        let shifted = [x.checked_sub(self.corner[0])?, y.checked_sub(self.corner[1])?];
        self.root.locate(shifted).value()
    }
}

impl Layout for Fold {
    fn dimensions(&self) -> usize {
        2
    }

    fn value(&self, position: &[u64]) -> Option<u128> {
        self.value([position[0], position[1]]).map(u128::from)
    }

    fn stored(&self) -> Stored<'_> {
        Box::new(self.root.leaves().into_iter().flat_map(|(leaf, _)| leaf.values.values()))
    }

    fn cells(&self) -> u64 {
        self.root.leaves().iter().map(|(leaf, _)| leaf.values.size.volume()).sum()
    }

    fn summary(&self) -> String {
        let (leaves, mut shape) = (self.root.leaves(), self.corner.to_vec());
        for (Leaf { repeats: [a, b], .. }, [u, v]) in &leaves {
            shape.extend([u[0], u[1], v[0], v[1], a.start, a.period, b.start, b.period]);
        }
        summary::of(self, count_of(leaves.len(), "periodic sector"), &shape)
    }

    fn plan(&self, plan: &mut Accessor, _: Option<Packing>, _: &Room) -> Result<Expr> {
        let (mut index, mut outside) =
            (descend(&self.root, [plan.arguments[0], plan.arguments[1]], &mut 0), Vec::new());
        for (&argument, least) in plan.arguments.clone().iter().zip(self.corner) {
            outside.extend((least > 0).then(|| apply(argument, Below, least)));
            index = assign(argument, apply(argument, Subtract, least), index);
        }
        plan.refuse(outside);
        Ok(plan.cell(self, index))
    }
}

impl PatternLayout for Fold {
    fn in_words(&self) -> String {
        let leaves = self.root.leaves();
        let (count, stored) =
            (count_of(leaves.len(), "sector"), count_of(self.cells(), "stored value"));
        let mut words = format!("periodic in {count}, with {stored}.");
        for (leaf, rays) in leaves {
            for (before, side) in [("\n  ", 0), ("; ", 1)] {
                let (Repeat { start, period }, ray) = (leaf.repeats[side], spell(&rays[side]));
                words += &format!("{before}along {ray} period {period} from step {start}");
            }
        }
        if self.corner != [0, 0] {
            words += &format!("\nThe rays start at {}.", spell(&self.corner));
        }
        words
    }
}

/// The lookup of [`Cone::locate`], with `x` and `y` as its `a` and `b`.
fn descend(cone: &Cone, [x, y]: [Variable; 2], stored: &mut u64) -> Block {
    match cone {
        Cone::Split(cones) => {
            let first = assign(x, apply(x, Cross, y), descend(&cones[0], [x, y], stored));
            let second = assign(y, apply(y, Cross, x), descend(&cones[1], [x, y], stored));
            branch(apply(x, AtLeast, y), first, second)
        }
        Cone::Leaf(leaf) => {
            let [along_x, along_y] = leaf.repeats;
            let term = |name: Variable, repeat: Repeat| match repeat.len() {
                1 => Expr::Constant(0),
                _ => name.into(),
            };
            let row = apply(*stored, Add, apply(term(x, along_x), Multiply, along_y.len()));
            let index = Block::Value(apply(row, Add, term(y, along_y)));
            *stored += leaf.values.size.volume();
            assign(x, reduce(x, along_x), assign(y, reduce(y, along_y), index))
        }
    }
}
